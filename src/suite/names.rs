//! The names of files, and their order.

use std::path::Path;

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A sort key that puts `2` before `10`.
pub(crate) fn natural_order(name: &str) -> String {
    let letters: Vec<_> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let padded = runs.map(|run| match (run[0].is_ascii_digit(), String::from_iter(run)) {
        (true, digits) => format!("{digits:0>20}"),
        (false, text) => text,
    });
    padded.collect::<String>() + "\0" + name
}
