//! Small changes to source text. They are only ever applied to copies.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{FileId, Program};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub(crate) file: FileId,
    pub(crate) bytes: Range<usize>,
    pub(crate) text: String,
}

impl Edit {
    /// Turns `old`, which begins at `start`, into `new`, without the text that its two ends keep.
    pub(crate) fn between(file: FileId, start: usize, old: &str, new: &str) -> Self {
        let alike = |(old, new): (char, char)| (old == new).then(|| old.len_utf8());
        let head: usize = old.chars().zip(new.chars()).map_while(alike).sum();
        let tail: usize = old[head..].chars().rev().zip(new[head..].chars().rev()).map_while(alike).sum();
        Self { file, bytes: start + head..start + old.len() - tail, text: new[head..new.len() - tail].into() }
    }
}

/// A file's text with its share of `edits` applied, or `None` if they overlap.
pub(crate) fn apply_edits(program: &Program, file: FileId, edits: &[Edit]) -> Option<String> {
    let original = &program.file(file).text;
    let mut edits: Vec<_> = edits.iter().filter(|edit| edit.file == file).collect();
    edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
    let (mut text, mut copied) = (String::new(), 0);
    for edit in edits {
        text += original.get(copied..edit.bytes.start)?;
        text += &edit.text;
        copied = edit.bytes.end;
    }
    Some(text + original.get(copied..)?)
}
