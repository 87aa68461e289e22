//! A page of Markdown for each student. It is made from their own diagnosis alone, never from their group.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::names::{entries, has_extension, is_program, portable};
use super::results::{Class, Runs, folder_of};
use super::row::Row;
use crate::diagnosis::Diagnosis;
use crate::error::{Doing, Error, Result};
use crate::syntax::notebook::as_shown;
use crate::syntax::{LineNumber, SourceFile};
use crate::text::cells::clean;

const SEAL: &str = "<!-- written by rootward";

const LONGEST_LISTING: usize = 400;
/// In characters, of which a file's name can hold 63 at the least.
const LONGEST_NAME: usize = 55;

/// The folder that `--feedback` names.
pub(crate) struct Feedback<'a>(&'a Path);

impl<'a> Feedback<'a> {
    /// Makes it, unless it is a student's or lies in one.
    pub(crate) fn prepare(folder: &'a Path, export: &Path) -> Result<Self> {
        let refuse = |folder: &Path| {
            let folder = folder.display();
            Err(Error::BadFile(format!("{folder} is among the students' files; put the feedback elsewhere")))
        };
        let whole = std::path::absolute(folder).doing(|| format!("find {}", folder.display()))?;
        let nearest = whole.ancestors().find_map(|path| crate::os::real_path(path).ok()).unwrap_or_default();
        let holder = if folder.exists() { folder_of(&nearest) } else { &nearest };
        let export = crate::os::real_path(export).doing(|| format!("read {}", export.display()))?;
        if (folder.exists() && nearest == export) || (holder.starts_with(&export) && holder != export) {
            return refuse(folder);
        }
        fs::create_dir_all(folder).doing(|| format!("make the folder {}", folder.display()))?;
        // Beside the students' folders, one that holds anything else is a student's.
        if holder == export && !entries(folder)?.iter().all(|path| is_page(path)) {
            return refuse(folder);
        }
        Ok(Self(folder))
    }

    /// Where each student's page goes, if nothing would be lost by writing it.
    pub(crate) fn places<'s>(&self, students: impl Iterator<Item = &'s str>) -> Result<Vec<PathBuf>> {
        let mut taken = HashSet::new();
        let paths: Vec<_> = students.map(|student| self.0.join(file_name(student, &mut taken))).collect();
        match paths.iter().find(|path| path.symlink_metadata().is_ok() && !is_untouched(path)) {
            Some(path) => Err(Error::BadFile(format!(
                "{} is not as rootward wrote it; move it, or choose another folder for the feedback",
                path.display()
            ))),
            None => Ok(paths),
        }
    }

    /// `report` gives the text for a diagnosis. Those that Ctrl-C kept from running get no page.
    pub(crate) fn write(
        &self,
        class: &Class,
        runs: &Runs,
        report: &dyn Fn(Diagnosis) -> String,
    ) -> Result<usize> {
        let (places, mut written) = (self.places(class.rows.iter().map(|row| &*row.student))?, 0);
        for ((index, row), path) in
            class.rows.iter().enumerate().zip(places).filter(|it| !it.0.1.was_interrupted())
        {
            let page = page(row, runs.open(index)?, report);
            let write = || {
                let mut file = crate::os::shareable_file(self.0)?;
                file.write_all((page.clone() + &seal(&page)).as_bytes())?;
                file.persist(&path).map_err(std::io::Error::from)
            };
            write().doing(|| format!("write {}", path.display()))?;
            written += 1;
        }
        Ok(written)
    }
}

/// Some systems take two names for one if they differ only in case.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let is_file = is_program(student.as_ref()) || has_extension(student.as_ref(), "zip");
    let stem = student.rsplit_once('.').filter(|_| is_file).map_or(student, |(stem, _)| stem);
    let stem = portable(&stem.trim_start_matches('.').chars().take(LONGEST_NAME).collect::<String>());
    let mut names =
        (1..).map(|nth| if nth == 1 { format!("{stem}.md") } else { format!("{stem} ({nth}).md") });
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn page(row: &Row, diagnosis: Option<Diagnosis>, report: &dyn Fn(Diagnosis) -> String) -> String {
    let mut page = format!("# Feedback for {}\n\n", escaped(&row.student));
    page.extend(row.note.iter().map(|note| format!("About what you handed in: {}.\n\n", escaped(note))));
    let Some(diagnosis) = diagnosis else {
        let why = row.cause.strip_prefix("not run: ").unwrap_or(&row.summary);
        return page + &format!("Your submission was not checked: {}.\n\n", escaped(why));
    };
    let own = diagnosis.run.program.files.iter().filter(|file| !file.is_test && !diagnosis.succeeded());
    let listing = |file: &SourceFile| {
        let text = as_shown(&file.text);
        let numbered = |(line, at)| match LineNumber::of(&file.text, at).line {
            0 => format!("{line}\n"),
            number => format!("{number:>3} | {}\n", clean(line)),
        };
        let lines: String = text.lines().zip(1..).take(LONGEST_LISTING).map(numbered).collect();
        format!("## {}\n\n{}", escaped(&clean(&file.name)), fenced(&lines))
    };
    let listings: String = own.map(listing).collect();
    page + &fenced(&report(diagnosis)) + &listings
}

/// The fence is longer than any that the text holds, so nothing in it becomes markup.
fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}text\n{text}{fence}\n\n")
}

fn escaped(text: &str) -> String {
    text.chars()
        .flat_map(|letter| "\\`*[]<>&".contains(letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}

/// The last line, which shows whether a TA has since written in the page. The sum is FNV-1a.
fn seal(page: &str) -> String {
    let sum =
        page.bytes().fold(0x811c_9dc5_u32, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{SEAL} {sum:08x} -->\n")
}

fn is_page(path: &Path) -> bool {
    has_extension(path, "md") && fs::read_to_string(path).is_ok_and(|text| text.contains(SEAL))
}

fn is_untouched(path: &Path) -> bool {
    let text = if path.is_file() { fs::read_to_string(path).unwrap_or_default() } else { String::new() };
    text.rfind("<!--").map(|at| text.split_at(at)).is_some_and(|(page, last)| last == seal(page))
}
