//! What goes into a scratch folder: a program's modules and the files it uses, and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::Arc;
use std::{env, fs};

use super::imports::{imported_by, is_known_library};
use super::mentions::{has_word, is_module, named_in};
use crate::error::{Doing, Error, Result};
use crate::os;
use crate::run::Run;
use crate::syntax::{has_notebook_name, read_source};
use crate::tracer::Job;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 2000;

/// By path from the top of the copy. A folder has no contents.
pub(super) type Entries = BTreeMap<PathBuf, Option<Arc<[u8]>>>;

/// What a guarded run finds in its folder, and how it is started. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub(super) entries: Entries,
    /// What else lay around the program, which nothing names. An entry hides one of these.
    pub(super) bystanders: Arc<Entries>,
    /// The folders whose real paths the program or its input spells out.
    named_in_full: BTreeSet<PathBuf>,
    /// The files that the run itself made, which a repeat must not find.
    made: BTreeSet<PathBuf>,
    /// The real folder that the top of the copy stands for.
    pub(super) original: Option<PathBuf>,
    pub(super) working_folder: PathBuf,
    /// From the top of the copy.
    pub(super) script: PathBuf,
    pub(super) arguments: Vec<OsString>,
    /// The course's own files, which are never the student's work.
    pub(super) handouts: BTreeSet<PathBuf>,
}

impl Scratch {
    /// `source` as `main.py`, beside `files` given by name and text.
    pub(crate) fn from_texts<'a>(
        source: &str,
        files: impl IntoIterator<Item = (&'a String, &'a String)>,
    ) -> Self {
        let mut scratch = Self { script: "main.py".into(), ..Self::default() };
        for (name, text) in files {
            scratch.put(name, text.as_bytes());
        }
        scratch.put("main.py", source.as_bytes());
        scratch
    }

    /// The student's modules and the files that an unguarded run opened, as they were before it.
    pub(crate) fn of_run(job: &Job, run: &Run) -> Result<Self> {
        let mut scratch = Self::around(job)?;
        // The files may have been saved again since, and edits are made to the text that ran.
        for file in &run.program.files {
            scratch.put_source(&file.name, &file.text);
        }
        // Changed files come last, since a listed folder brings its files as they are now.
        let (changed, read): (Vec<_>, Vec<_>) =
            run.surroundings.files.iter().partition(|opened| opened.changed);
        for opened in read.into_iter().chain(changed) {
            let Some(path) = scratch.place_of(&opened.path) else { continue };
            match (opened.changed, &opened.before) {
                (false, _) => scratch.copy_opened(&path, &opened.path)?,
                (true, Some(before)) => drop(scratch.entries.insert(path, Some(before[..].into()))),
                (true, None) => {
                    scratch.entries.remove(&path);
                    scratch.copy_folders_above(&path);
                    scratch.made.insert(path);
                }
            }
        }
        scratch.checked()
    }

    /// A script that has not run yet, with the modules and files around it that it names.
    pub(crate) fn around(job: &Job) -> Result<Self> {
        let here = env::current_dir().doing(|| "find the current folder")?;
        read_source(&job.script)?;
        // One level higher, since programs do open `../data.txt`.
        let mut scratch = Self::within(here.parent().unwrap_or(&here), &here, &job.script)?;
        scratch.arguments = job.arguments.clone();
        let arguments: Vec<_> = job.arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        scratch.add_named(&arguments.join(" "));
        Ok(scratch)
    }

    /// A stranger's script, to be run from its own folder. Nothing else is taken from there unasked.
    pub(crate) fn sealed(top: &Path, script: &Path) -> Result<Self> {
        Ok(Self { original: None, ..Self::within(top, script.parent().unwrap_or(script), script)? })
    }

    /// Without a real file, and with no way to bring in that or any other later.
    pub(crate) fn closed_to(mut self, real: &Path) -> Self {
        let place = os::real_path(real).ok().and_then(|real| self.place_of(&real));
        self.entries.retain(|path, _| Some(path) != place.as_ref() || *path == self.script);
        Self { original: None, ..self }
    }

    /// Takes in a file of a submission, by its path from the top. One that does not fit is left out,
    /// unless the code names it.
    pub(crate) fn add_submitted(&mut self, place: &Path, real: &Path) -> Result<()> {
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        self.copy(place, real)
            .or_else(|error| if has_word(&self.code(), &name) { Err(error) } else { Ok(()) })
    }

    /// Takes in a file of the course's, by its path from the script's folder.
    pub(crate) fn add_handout(&mut self, name: &Path, real: &Path) -> Result<()> {
        let place = self.script_folder().join(name);
        self.handouts.extend((place != self.script).then(|| place.clone()));
        self.copy(&place, real)
    }

    /// The script alone. The top of the copy is `top`, or as far above it as the script needs.
    fn within(top: &Path, working_folder: &Path, script: &Path) -> Result<Self> {
        let real = |path: &Path| os::real_path(path).doing(|| format!("read {}", path.display()));
        let (top, working_folder, script) = (real(top)?, real(working_folder)?, real(script)?);
        let Some(top) = top.ancestors().find(|folder| script.starts_with(folder)) else {
            // It is on another drive, and one copy cannot stand for two.
            let own = script.parent().unwrap_or(&script);
            return Self::within(own.parent().unwrap_or(own), own, &script);
        };
        let within = |path: &Path| path.strip_prefix(top).unwrap_or(path).to_path_buf();
        let mut scratch = Self {
            original: Some(top.into()),
            working_folder: within(&working_folder),
            script: within(&script),
            ..Self::default()
        };
        scratch.entries.insert(within(&working_folder), None);
        if has_notebook_name(&script) {
            scratch.entries.insert(within(&script), Some(read_source(&script)?.as_bytes().into()));
        }
        scratch.copy(&within(&script), &script)?;
        Ok(scratch)
    }

    /// Adds what lies in the working folder or beside the script and is named by a module or by `text`.
    pub(crate) fn add_named(&mut self, text: &str) {
        let Some(top) = self.original.clone() else { return };
        for place in [self.script_folder().to_path_buf(), self.working_folder.clone()] {
            self.add_named_from(&top.join(&place), &place, self.code() + text);
            let real = top.join(&place);
            if real.parent().is_some() && os::spells(&(self.code() + text), &real) {
                self.named_in_full.insert(place);
            }
        }
    }

    /// Adds the files of a course's `folder` that `text` names, at a `place` from the script's folder.
    pub(crate) fn borrow_named(&mut self, folder: &Path, place: &Path, text: &str) {
        // The code in a sealed copy is a stranger's, and must not choose what it is given.
        let code = if self.original.is_some() { self.code() } else { String::new() };
        self.add_named_from(folder, &tidy(&self.script_folder().join(place)), code + text);
    }

    fn add_named_from(&mut self, folder: &Path, place: &Path, mut text: String) {
        loop {
            let known = text.len();
            for name in named_in(folder, &text) {
                let path = place.join(&name);
                // A name is only a guess. A file that is really needed is refused when it is missed.
                let is_free = !self.entries.contains_key(&path) && !self.made.contains(&path);
                let is_new = is_free && self.copy(&path, &folder.join(&name)).is_ok();
                if let (true, Some(Some(source))) = (is_new && is_module(&name), self.entries.get(&path)) {
                    text = text + "\n" + &String::from_utf8_lossy(source);
                }
            }
            if text.len() == known {
                return;
            }
        }
    }

    /// Where a real file lies, from the script's folder, if it is under the top of the copy.
    pub(crate) fn name_of(&self, real: &Path) -> Option<PathBuf> {
        Some(relative(&self.place_of(&os::real_path(real).ok()?)?, self.script_folder()))
    }

    /// The working folder, from the script's.
    pub(crate) fn working_place(&self) -> PathBuf {
        relative(&self.working_folder, self.script_folder())
    }

    pub(crate) fn top_place(&self) -> PathBuf {
        relative(Path::new(""), self.script_folder())
    }

    /// Sets a file, named from the script's folder. A name that leads out of the copy gives false.
    pub(crate) fn put(&mut self, name: impl AsRef<Path>, contents: &[u8]) -> bool {
        let path = tidy(&self.script_folder().join(name));
        let fits = is_inside(&path);
        self.entries.extend(fits.then(|| (path, Some(contents.into()))));
        fits
    }

    /// Sets a module from decoded text, which a coding line would make Python decode wrongly.
    pub(crate) fn put_source(&mut self, name: &str, text: &str) {
        let lines = text.split_inclusive('\n').enumerate().map(|(index, line)| match index {
            0 | 1 if line.trim_start().starts_with('#') => line.replace("coding", "CODING").into(),
            _ => std::borrow::Cow::from(line),
        });
        self.put(name, lines.collect::<String>().as_bytes());
    }

    pub(crate) fn script_name(&self) -> String {
        self.script.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Good enough to scan or parse; Python itself gets the bytes.
    pub(crate) fn script_text(&self) -> String {
        self.text_at(&self.script)
    }

    pub(super) fn text_at(&self, place: &Path) -> String {
        let bytes = self.entries.get(place).and_then(Option::as_deref).unwrap_or_default();
        String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
    }

    /// The script's path from the working folder.
    pub(super) fn script_argument(&self) -> PathBuf {
        relative(&self.script, &self.working_folder)
    }

    pub(super) fn script_folder(&self) -> &Path {
        self.script.parent().unwrap_or(Path::new(""))
    }

    /// The top-level modules that its code imports, other than its own.
    pub(super) fn imports(&self) -> BTreeSet<String> {
        let mut imports = BTreeSet::<String>::new();
        for source in self.sources() {
            imports.extend(imported_by(&source).map(String::from));
            // It is slow to import, and not a part of its package until it is.
            if source.contains("mock") && imports.contains("unittest") {
                imports.insert("unittest.mock".into());
            }
        }
        if imports.contains("matplotlib") {
            imports.insert("matplotlib.pyplot".into());
        }
        imports.retain(|module| !self.holds_module(module));
        imports
    }

    pub(super) fn holds_module(&self, name: &str) -> bool {
        let is_in = |path: &PathBuf| path.with_extension("").iter().any(|part| part == name);
        !is_known_library(name) && self.entries.keys().filter(|path| is_module(path)).any(is_in)
    }

    /// Each real folder that the program names in full, with its copy in `folder`. Unset if no path
    /// needs leading elsewhere.
    pub(super) fn copies_in(&self, folder: &Path) -> Option<BTreeMap<String, String>> {
        let text = |path: PathBuf| path.to_string_lossy().trim_end_matches(is_separator).to_owned();
        let copy =
            |place: &PathBuf| Some((text(self.original.as_ref()?.join(place)), text(folder.join(place))));
        let is_needed = !self.named_in_full.is_empty() || self.code().contains("/dev/std");
        is_needed.then(|| self.named_in_full.iter().filter_map(copy).collect())
    }

    fn sources(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        let modules = self.entries.iter().filter(|(path, _)| is_module(path) || **path == self.script);
        modules.filter_map(|(_, contents)| Some(String::from_utf8_lossy(contents.as_deref()?)))
    }

    pub(super) fn code(&self) -> String {
        self.sources().map(|source| source + "\n").collect()
    }

    /// A listed folder brings its files, unless it holds the program: that may be a whole home.
    fn copy_opened(&mut self, place: &Path, real: &Path) -> Result<()> {
        if !self.script.starts_with(place) && !self.working_folder.starts_with(place) {
            for entry in fs::read_dir(real).into_iter().flatten().flatten() {
                self.copy(&place.join(entry.file_name()), &entry.path())?;
            }
        }
        self.copy(place, real)
    }

    pub(super) fn place_of(&self, real: &Path) -> Option<PathBuf> {
        Some(tidy(real).strip_prefix(self.original.as_ref()?).ok()?.into())
    }

    fn copy_folders_above(&mut self, path: &Path) {
        if let (Some(top), Some(parent)) = (&self.original, path.parent())
            && top.join(parent).is_dir()
        {
            self.entries.entry(parent.into()).or_default();
        }
    }

    /// Takes in a real file or empty folder, if it exists and its place is still free.
    pub(super) fn copy(&mut self, place: &Path, real: &Path) -> Result<()> {
        let (false, Ok(metadata)) = (self.entries.contains_key(place), fs::metadata(real)) else {
            return Ok(());
        };
        if metadata.is_dir() {
            self.entries.insert(place.into(), None);
        } else if metadata.is_file() {
            self.check_room(metadata.len())?;
            let contents = fs::read(real).doing(|| format!("read {}", real.display()))?;
            self.entries.insert(place.into(), Some(contents.into()));
        }
        Ok(())
    }

    fn checked(self) -> Result<Self> {
        self.check_room(0).map(|()| self)
    }

    fn check_room(&self, more: u64) -> Result<()> {
        let bytes: u64 = self.entries.values().flatten().map(|contents| contents.len() as u64).sum();
        if bytes + more > MOST_BYTES || self.entries.len() > MOST_FILES {
            let limit = format!("{} MB or {MOST_FILES} files", MOST_BYTES >> 20);
            return Err(Error::TooLarge(format!("the program's files are too large to copy (over {limit})")));
        }
        Ok(())
    }
}

pub(super) fn is_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// Resolves `.` and `..` without asking the file system.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// The way from `folder` to `path`, both of which start at the same place.
pub(super) fn relative(path: &Path, folder: &Path) -> PathBuf {
    let path = tidy(path);
    let shared = folder.iter().zip(&path).take_while(|(left, right)| left == right).count();
    folder.iter().skip(shared).map(|_| "..".as_ref()).chain(path.iter().skip(shared)).collect()
}
