//! Which files of a folder a piece of text names: a guess at what a program will need.

use std::fs;
use std::path::{Path, PathBuf};

const DEEPEST: usize = 4;

/// The files and folders, from `folder`, that `text` imports or holds as a whole word.
pub(super) fn named_in(folder: &Path, text: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    search(folder, Path::new(""), text, &mut found);
    found
}

pub(super) fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "py")
}

fn search(top: &Path, within: &Path, text: &str, found: &mut Vec<PathBuf>) {
    let depth = within.iter().count();
    for entry in fs::read_dir(top.join(within)).into_iter().flatten().flatten() {
        let path = within.join(entry.file_name());
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_wanted = match depth {
            0 => is_imported(text, &stem),
            _ => stem == "__init__" || has_word(text, &stem),
        };
        if (is_module(&path) && is_wanted) || has_word(text, &entry.file_name().to_string_lossy()) {
            if depth < DEEPEST && entry.path().is_dir() {
                search(top, &path, text, found);
            }
            found.push(path);
        }
    }
}

/// Whether a line that imports holds the name, in any of its parts.
pub(crate) fn is_imported(code: &str, name: &str) -> bool {
    let imports = |line: &&str| {
        ["import ", "from "].iter().any(|word| {
            line.trim_start().starts_with(word)
                || line.contains(&format!(": {word}"))
                || line.contains(&format!("; {word}"))
        })
    };
    code.trim_start_matches('\u{feff}')
        .split(['\n', '\r'])
        .filter(|line| line.contains(name))
        .filter(imports)
        .any(|line| has_word(line, name))
}

pub(crate) fn has_word(text: &str, word: &str) -> bool {
    let joins = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(word)
        .any(|(start, _)| !text[..start].ends_with(joins) && !text[start + word.len()..].starts_with(joins))
}
