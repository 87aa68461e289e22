//! What the names of files say, and names that every system accepts.

use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::error::{Doing, Result};
use crate::suite::natural_order;

const DEEPEST: usize = 8;
/// What editors, archivers and course sites leave among the students' work.
const CLUTTER: &[&str] =
    &["__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini", "index.html", "rootward.toml"];

pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

/// What a folder holds, but for clutter, in the order of a class list.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).doing(|| format!("read {}", folder.display()))?;
    let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !is_clutter(&name_of(path)));
    paths.sort_by_cached_key(|path| natural_order(&name_of(path)));
    Ok(paths)
}

/// Links are left out, since a student's could lead to any file of the TA's.
pub(super) fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut waiting) = (Vec::new(), vec![(path.to_path_buf(), 0)]);
    while let Some((path, depth)) = waiting.pop() {
        let kind = fs::symlink_metadata(&path).doing(|| format!("read {}", path.display()))?.file_type();
        if kind.is_file() {
            files.push(path);
        } else if kind.is_dir() && depth <= DEEPEST {
            // A virtual environment may have been made in the folder of the work itself.
            let is_environment = path.join("pyvenv.cfg").exists();
            let own = entries(&path)?.into_iter().filter(|entry| !is_environment || is_program(entry));
            waiting.extend(own.rev().map(|entry| (entry, depth + 1)));
        }
    }
    Ok(files)
}

pub(super) fn is_folder(path: &Path) -> bool {
    path.is_dir() && !path.is_symlink()
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn is_program(path: &Path) -> bool {
    has_extension(path, "py") || has_extension(path, "ipynb")
}

pub(super) fn is_test(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with("test") || name.ends_with("_test.py") || name == "conftest.py"
}

/// Whether a path ends as `--script` does, in any case.
pub(super) fn is_named(path: &Path, wanted: &str) -> bool {
    let mut parts = path.iter().rev();
    let mut wanted = wanted.rsplit(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    wanted.all(|wanted| parts.next().is_some_and(|part| part.eq_ignore_ascii_case(wanted)))
}

/// One part of a path, as Windows too would take it. A Mac stores accents apart from their letters.
pub(super) fn portable(name: &str) -> String {
    let is_refused = |letter: char| letter.is_control() || "<>:\"/\\|?*".contains(letter);
    let name: String = name.nfc().map(|letter| if is_refused(letter) { '_' } else { letter }).collect();
    let name = name.trim_end_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = match stem.strip_suffix(|digit: char| digit.is_ascii_digit()) {
        Some(port) => matches!(port, "com" | "lpt"),
        None => matches!(&*stem, "con" | "prn" | "aux" | "nul"),
    };
    if is_device || name.is_empty() { format!("_{name}") } else { name.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_made_fit_for_windows() {
        let names = ["C:a?.py", "nul.py", "COM1", "Ann Jr.", "..", "e\u{301}.py", "console.py"];
        assert_eq!(names.map(portable), ["C_a_.py", "_nul.py", "_COM1", "Ann Jr", "_", "é.py", "console.py"]);
    }
}
