//! Reading each student's attempts in order, from git or from numbered files and folders.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::names::{entries, files_under, has_extension, is_clutter, is_folder, is_named, is_test, name_of};
use super::sites::{self, Site};
use crate::error::{Doing, Error, Result};
use crate::suite::natural_order;
use crate::syntax::read_source;

/// How far below a given folder repositories are looked for.
const DEEPEST: usize = 3;
/// In bytes. Anything longer is no beginner's exercise.
const LONGEST: usize = 20_000;

/// One student, whose name never leaves the process.
pub(crate) struct Learner {
    pub(super) name: String,
    record: Record,
}

enum Record {
    Git(PathBuf),
    /// For each program, its files by a key that sorts them by time.
    Numbered(BTreeMap<PathBuf, BTreeMap<String, PathBuf>>),
}

/// The attempts at one program, the oldest first.
pub(super) struct History {
    pub(super) program: PathBuf,
    pub(super) attempts: Vec<String>,
}

impl Learner {
    /// Those in `folder`, which may also be one student's own.
    pub(crate) fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let top = crate::os::real_path(folder).doing(|| format!("read {}", folder.display()))?;
        if !top.is_dir() {
            return Err(Error::BadFile(format!(
                "{} is a file; unpack it, or give a folder",
                folder.display()
            )));
        }
        let mut repositories = Vec::new();
        find_repositories(&top, 0, &mut repositories)?;
        let mut numbered = BTreeMap::<String, BTreeMap<_, BTreeMap<_, _>>>::new();
        for file in files_under(&top)?.into_iter().filter(|file| has_extension(file, "py")) {
            let Some((student, program, attempt)) = attempt_at(file.strip_prefix(&top).unwrap_or(&file))
            else {
                continue;
            };
            if !repositories.iter().any(|(work, _)| file.starts_with(work)) {
                let student = if student.is_empty() { top.display().to_string() } else { student };
                numbered.entry(student).or_default().entry(program).or_default().insert(attempt, file);
            }
        }
        let in_git = repositories.into_iter().map(|(work, git)| {
            let within = work.strip_prefix(&top).ok().filter(|_| work != top);
            Self { name: within.unwrap_or(&work).display().to_string(), record: Record::Git(git) }
        });
        let numbered =
            numbered.into_iter().map(|(name, files)| Self { name, record: Record::Numbered(files) });
        Ok(in_git.chain(numbered).collect())
    }

    /// Gives one history at a time, since a repository of autosaves can be large.
    pub(super) fn each_history(
        &self,
        script: Option<&str>,
        read: &mut dyn FnMut(History) -> Result<()>,
    ) -> Result<()> {
        let is_wanted = |program: &Path| match script {
            Some(script) => is_named(program, script),
            None => !is_test(program) && !program.iter().any(|part| is_clutter(&part.to_string_lossy())),
        };
        let mut give = |program: &PathBuf, mut attempts: Vec<String>| {
            attempts.retain(|text| text.len() <= LONGEST);
            read(History { program: program.clone(), attempts })
        };
        match &self.record {
            Record::Numbered(programs) => {
                // A file that is only a number has no name to be chosen by.
                for (program, files) in programs.iter().filter(|it| it.0.ends_with(".py") || is_wanted(it.0))
                {
                    give(program, files.values().filter_map(|file| read_source(file).ok()).collect())?;
                }
            }
            Record::Git(git) => {
                for (program, blobs) in blobs_in(git)?.iter().filter(|it| it.1.len() > 1 && is_wanted(it.0)) {
                    give(program, texts_of(git, blobs)?)?;
                }
            }
        }
        Ok(())
    }
}

/// Each with its git directory, which is itself if it is bare.
fn find_repositories(folder: &Path, depth: usize, found: &mut Vec<(PathBuf, PathBuf)>) -> Result<()> {
    let is_git = |path: &PathBuf| path.join("HEAD").is_file() && path.join("objects").is_dir();
    if let Some(git) = [folder.join(".git"), folder.into()].into_iter().find(is_git) {
        found.push((folder.into(), git));
    } else if depth < DEEPEST {
        for inner in entries(folder)?.iter().filter(|path| is_folder(path)) {
            find_repositories(inner, depth + 1, found)?;
        }
    }
    Ok(())
}

/// The student, the program and a key for the attempt, if some part of the path numbers one. The
/// student is the first folder, or else what stands before the number.
fn attempt_at(path: &Path) -> Option<(String, PathBuf, String)> {
    static NUMBERED: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(?i)^(.*?)(?:(?:^|[ _.-])(?:attempt|try|version|submission|revision|rev|v)[ _-]?|^)(\d[\d_:T.-]*?)(\.py|[ _-]\D.*\.py)?$",
            r"^(.+?)(?:[_.-]| ?\()(\d{1,3})\)?(\.py)$",
        ]
        .map(|pattern| Regex::new(pattern).expect("the patterns are fixed"))
    });
    if let Some(label) = sites::label(&name_of(path)).filter(|label| label.site == Site::Blackboard) {
        return Some((label.student, Path::new(&label.id).join(label.file), label.attempt));
    }
    let mut parts: Vec<_> = path.iter().map(|part| part.to_string_lossy().into_owned()).collect();
    let (at, found) = NUMBERED.iter().find_map(|pattern| {
        parts.iter().enumerate().rev().find_map(|(at, part)| Some((at, pattern.captures(part)?)))
    })?;
    let [before, number, after] =
        [1, 2, 3].map(|index| found.get(index).map_or("", |it| it.as_str()).to_owned());
    // At the top, a long number alone is a student's.
    if at == 0 && before.is_empty() && number.len() > 3 && number.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let student = if at == 0 { before.clone() } else { parts[0].clone() };
    parts[at] = if at == 0 { after } else { before + &after };
    let program = parts[usize::from(at > 0)..].iter().filter(|part| !part.is_empty()).collect();
    Some((student, program, natural_order(&number)))
}

/// A repository's own settings can name programs, so nothing is asked of git that would start one.
fn git(directory: &Path, arguments: &[&str], input: Stdio) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    command
        .args(["--no-pager", "-c", "core.fsmonitor=false", "--git-dir=."])
        .current_dir(directory)
        .args(arguments);
    let output = command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").stdin(input).output();
    let output = output.doing(|| "start git, which is needed to read repositories")?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let said = said.lines().next().unwrap_or_default();
        return Err(Error::BadFile(format!("git could not read {}: {said}", directory.display())));
    }
    Ok(output.stdout)
}

/// The versions of each Python file, the oldest first.
fn blobs_in(directory: &Path) -> Result<BTreeMap<PathBuf, Vec<String>>> {
    let arguments = "log --all --reverse --date-order --root --raw -z --no-abbrev --no-renames --no-ext-diff \
        --no-textconv --no-show-signature --diff-filter=AM --format= -- *.py";
    let log = git(directory, &Vec::from_iter(arguments.split_whitespace()), Stdio::null())?;
    let (log, mut blobs) = (String::from_utf8_lossy(&log), BTreeMap::<_, Vec<_>>::new());
    let mut fields = log.split('\0').filter(|field| !field.trim().is_empty());
    while let (Some(change), Some(path)) = (fields.next(), fields.next()) {
        blobs.entry(path.into()).or_default().extend(change.split(' ').nth(3).map(String::from));
    }
    Ok(blobs)
}

fn texts_of(directory: &Path, blobs: &[String]) -> Result<Vec<String>> {
    let asked = || -> std::io::Result<_> {
        let mut file = tempfile::tempfile()?;
        writeln!(file, "{}", blobs.join("\n"))?;
        file.rewind().map(|()| file)
    };
    let output = git(directory, &["cat-file", "--batch"], asked().doing(|| "make a temporary file")?.into())?;
    let (mut rest, mut texts) = (&output[..], Vec::new());
    // Each is `NAME blob SIZE`, its bytes and a line end, or else `NAME missing`.
    while let Some(end) = rest.iter().position(|&byte| byte == b'\n') {
        let size =
            String::from_utf8_lossy(&rest[..end]).rsplit(' ').next().and_then(|size| size.parse().ok());
        rest = &rest[end + 1..];
        if let Some((bytes, later)) = size.and_then(|size| rest.split_at_checked(size)) {
            let text = str::from_utf8(bytes).ok();
            texts.extend(text.map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n")));
            rest = later.get(1..).unwrap_or_default();
        }
    }
    Ok(texts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_gives_the_student_the_program_and_the_attempt() {
        for (path, student, program, attempt) in [
            ("ann/2.py", "ann", ".py", "2"),
            ("1001/lab3/attempt10.py", "1001", "lab3/.py", "10"),
            ("student01/attempt-2/lab_3.py", "student01", "lab_3.py", "2"),
            ("ann/sums_v3.py", "ann", "sums.py", "3"),
            ("ann/sums (3).py", "ann", "sums.py", "3"),
            ("ann/2025-03-04T10-15/sums.py", "ann", "sums.py", "2025-03-04T10-15"),
            ("ann_attempt2.py", "ann", ".py", "2"),
            ("3/main.py", "", "main.py", "3"),
        ] {
            let wanted = (student.into(), program.into(), natural_order(attempt));
            assert_eq!(attempt_at(path.as_ref()), Some(wanted), "{path}");
        }
        assert_eq!(["student01/lab3.py", "1001/main.py"].map(|path| attempt_at(path.as_ref())), [None, None]);
    }
}
