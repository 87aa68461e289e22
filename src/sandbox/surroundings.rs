//! What a copy needs beyond the files that its code names, when no real run has shown what is used.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::attempt::Attempt;
use super::mentions::{has_word, is_imported, is_module};
use super::scratch::{Entries, Scratch, is_inside, relative, tidy};
use crate::error::Result;
use crate::os;

/// The bounds on what is copied unasked, since the program may lie in a whole home folder.
const MOST_BYSTANDERS: usize = 300;
const LARGEST_BYSTANDER: u64 = 256 << 10;
const MOST_BYSTANDING_BYTES: u64 = 4 << 20;

impl Scratch {
    /// Adds the small files in and under the program's folders and `tests`, the nearest first.
    pub(crate) fn add_bystanders(&mut self, tests: Option<&Path>, unwanted: &[PathBuf]) {
        let Some(top) = &self.original else { return };
        let code = self.code();
        let tests = tests.and_then(|folder| self.place_of(&os::real_path(folder).ok()?));
        let above = entries_of(top, Path::new("")).into_iter().filter(|_| code.contains("../"));
        let above = above.filter(|place| has_word(&code, &place.to_string_lossy()));
        let own = [self.script_folder().into(), self.working_folder.clone()];
        let mut waiting: VecDeque<PathBuf> = own.into_iter().chain(tests).chain(above).collect();
        let (mut found, mut room, unwanted) =
            (Entries::new(), MOST_BYSTANDING_BYTES, BTreeSet::from_iter(unwanted));
        while let Some(place) = waiting.pop_front().filter(|_| found.len() < MOST_BYSTANDERS) {
            let real = top.join(&place);
            let (Ok(metadata), false) = (fs::metadata(&real), found.contains_key(&place)) else { continue };
            if metadata.is_dir() && !real.join("pyvenv.cfg").exists() {
                waiting.extend(entries_of(top, &place));
                found.insert(place, None);
            } else if metadata.is_file()
                && metadata.len() <= room.min(LARGEST_BYSTANDER)
                && !self.entries.contains_key(&place)
                && !unwanted.contains(&real)
            {
                room -= metadata.len();
                found.extend(fs::read(&real).ok().map(|contents| (place, Some(contents.into()))));
            }
        }
        self.bystanders = Arc::new(found);
    }

    /// Adds what a run looked for in vain, or listed, and the real folder has. False if there is nothing.
    pub(crate) fn add_missed(&mut self, attempt: &Attempt) -> Result<bool> {
        let (Some(top), known) = (self.original.clone(), self.entries.len()) else { return Ok(false) };
        for place in attempt.missed.iter().filter(|place| is_inside(place)) {
            // Of a folder, what does not fit may never be opened.
            for listed in entries_of(&top, place)
                .iter()
                .filter(|listed| !self.bystanders.contains_key(*listed))
                .collect::<Vec<_>>()
            {
                let _ = self.copy(listed, &top.join(listed));
            }
            if !self.bystanders.contains_key(place) && place.file_name().is_some() {
                self.copy(place, &top.join(place))?;
            }
        }
        Ok(self.entries.len() > known)
    }

    pub(crate) fn could_add_missed(&self, attempt: &Attempt) -> bool {
        self.clone().add_missed(attempt).unwrap_or(true)
    }

    /// The script, what it imports and what the file of `tests` is named for. All from the script's folder.
    pub(crate) fn students_modules(&self, tests: &Path) -> BTreeSet<PathBuf> {
        let (folder, tests) = (self.script_folder(), tidy(&self.script_folder().join(tests)));
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let tests_folder = tests.parent().unwrap_or(&tests);
        let is_courses = |path: &PathBuf| {
            let is_with_tests = path.starts_with(tests_folder) && !folder.starts_with(tests_folder);
            is_with_tests || *path == tests || stem(path) == "conftest" || self.handouts.contains(path)
        };
        // A folder such as `src` holds nothing but the student's work.
        let is_apart = folder != self.working_folder && !tests.starts_with(folder);
        let is_tested = |path: &Path| {
            [format!("test_{}", stem(path)), format!("{}_test", stem(path))].contains(&stem(&tests))
        };
        let mut others: Vec<_> =
            self.entries.keys().filter(|path| is_module(path) && !is_courses(path)).collect();
        let (mut students, mut code) = (BTreeSet::from([&self.script]), self.script_text());
        loop {
            let is_own = |path: &&PathBuf| {
                let package = path.parent().filter(|_| stem(path) == "__init__");
                let name = package.map_or_else(|| stem(path), stem);
                is_imported(&code, &name)
                    || is_tested(path)
                    || (is_apart && path.starts_with(folder))
                    || package.is_some_and(|package| folder.starts_with(package))
            };
            let (own, rest): (Vec<_>, Vec<_>) = others.iter().copied().partition(is_own);
            if own.is_empty() {
                return students.into_iter().map(|path| relative(path, folder)).collect();
            }
            code.extend(own.iter().map(|path| "\n".to_owned() + &self.text_at(path)));
            students.extend(own);
            others = rest;
        }
    }

    pub(crate) fn code_apart_from(&self, modules: &BTreeSet<PathBuf>) -> String {
        let is_other =
            |path: &&PathBuf| is_module(path) && !modules.contains(&relative(path, self.script_folder()));
        self.entries.keys().filter(is_other).map(|path| self.text_at(path) + "\n").collect()
    }
}

/// What a folder holds, from `top`, less what tools keep there.
fn entries_of(top: &Path, folder: &Path) -> Vec<PathBuf> {
    let names = fs::read_dir(top.join(folder)).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_clutter = |name: &str| name.starts_with('.') || ["__pycache__", "node_modules"].contains(&name);
    let mut places: Vec<_> =
        names.filter(|name| !is_clutter(&name.to_string_lossy())).map(|name| folder.join(name)).collect();
    places.sort();
    places
}
