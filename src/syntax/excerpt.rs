//! Edits as a student reads them: the lines that go, and the lines that come.

use similar::{ChangeTag, TextDiff};

use super::notebook::{LineNumber, as_shown};
use super::{Edit, FileId, Program, apply_edits};

/// One line for each line removed (`- 3 | old`) or added (`+ 3 | new`). Numbers are those of the
/// file before and after the edit, and a cell, or a file other than the script, is named above its lines.
pub(crate) fn as_diff(program: &Program, edits: &[Edit]) -> String {
    let mut shown = Vec::new();
    for (file, source) in (0..).map(FileId).zip(&program.files) {
        let edited = apply_edits(program, file, edits).unwrap_or_default();
        let (before, after) = (as_shown(&source.text), as_shown(&edited));
        let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
        let diff = TextDiff::from_slices(&old, &new);
        // New lines are numbered from where they go in the file that the student has.
        let changes = diff.ops().iter().flat_map(|op| diff.iter_changes(op).map(move |line| (op, line)));
        let changes: Vec<_> = changes.filter(|(_, line)| line.tag() != ChangeTag::Equal).collect();
        if file != FileId::SCRIPT && !changes.is_empty() {
            shown.push(format!("In {}:", source.name));
        }
        let width = old.len().max(new.len()).to_string().len();
        let mut named = None;
        for (op, line) in changes {
            let text = if line.tag() == ChangeTag::Delete { &source.text } else { &edited };
            let index = line.old_index().or(line.new_index()).unwrap_or_default();
            let LineNumber { cell, line: number } = LineNumber::of(text, index as u32 + 1);
            let shift = op.old_range().start as i32 - op.new_range().start as i32;
            let is_shifted = line.tag() == ChangeTag::Insert && cell.is_none();
            let number = number.saturating_add_signed(if is_shifted { shift } else { 0 });
            shown.extend(
                cell.filter(|&cell| named.replace(cell) != Some(cell)).map(|it| format!("In cell {it}:")),
            );
            shown.push(format!("{} {number:width$} | {}", line.tag(), line.value()).trim_end().to_owned());
        }
    }
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tests::program;

    #[test]
    fn lines_keep_their_numbers_and_their_indentation() {
        let program = program("if a:\n    b = 1\nc = 2\n");
        let edit = |bytes, text: &str| Edit { file: FileId::SCRIPT, bytes, text: text.into() };
        assert_eq!(as_diff(&program, &[edit(16..16, "    ")]), "- 3 | c = 2\n+ 3 |     c = 2");
        assert_eq!(as_diff(&program, &[edit(0..0, "a = 0\n")]), "+ 1 | a = 0");
    }
}
