//! The pieces of an f-string, which are too small to be terms but large enough to point at.

use std::ops::Range;

use super::{Edit, Kind, Program, TermId};

/// The run of fixed text, the field or the format spec of an f-string that holds all that `edit` changes.
pub(crate) fn edited_piece(program: &Program, string: TermId, edit: &Edit) -> Option<Range<usize>> {
    let source = &program.file_of(string).text;
    let is_own = program[string].kind == Kind::JoinedStr && program[string].span.file == edit.file;
    let (old, new) = (source.get(edit.bytes.clone()).filter(|_| is_own)?.as_bytes(), edit.text.as_bytes());
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let changed = edit.bytes.start + start..edit.bytes.end - end;
    let holds = |piece: &Range<usize>| piece.start <= changed.start && changed.end <= piece.end;
    pieces(program, string)?.into_iter().filter(|piece| !piece.is_empty()).find(holds)
}

/// Fixed text comes first, since it takes what is written at the edge of a field.
fn pieces(program: &Program, string: TermId) -> Option<Vec<Range<usize>>> {
    let (source, whole) = (&program.file_of(string).text, &program[string].bytes);
    let quote = program.text(string).chars().next_back()?;
    let opening = program.text(string).find(quote)?;
    let quotes =
        if program.text(string)[opening..].starts_with(&quote.to_string().repeat(3)) { 3 } else { 1 };
    let (mut texts, mut fields, mut done) = (Vec::new(), Vec::new(), whole.start + opening + quotes);
    for value in program[string].children.iter().map(|&id| &program[id].bytes) {
        // A field inside a format spec belongs to that spec.
        let Some(before) = source.get(done..value.start) else { continue };
        let (start, mut depth) = (done + before.rfind('{')?, 1);
        let after = source.get(value.end..whole.end)?;
        let length = after.find(|mark| {
            depth += i32::from(mark == '{') - i32::from(mark == '}');
            depth == 0
        })?;
        texts.push(done..start);
        done = value.end + length + 1;
        fields.extend(after[..length].find(':').map(|colon| value.end + colon + 1..done - 1));
        fields.push(start..done);
    }
    texts.push(done..whole.end.checked_sub(quotes)?);
    Some([texts, fields].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::FileId;

    #[test]
    fn an_edit_is_narrowed_to_the_text_field_or_spec_that_it_changes() {
        let source = "f'Totl: {a} of {b:.2} {c:>{w}}!'";
        let program = crate::syntax::tests::program(source);
        let string = program.ids().find(|&id| program[id].kind == Kind::JoinedStr).unwrap();
        let piece = |old: &str, new: &str| {
            let edit = Edit { file: FileId::SCRIPT, bytes: 0..source.len(), text: source.replace(old, new) };
            edited_piece(&program, string, &edit).map(|bytes| &source[bytes])
        };
        assert_eq!(piece("Totl", "Total"), Some("Totl: "));
        assert_eq!(piece("{a}", "{a:.1f}"), Some("{a}"));
        assert_eq!(piece(".2", ".2f"), Some(".2"));
        assert_eq!(piece("!", "?"), Some("!"));
        assert_eq!(piece("l: {a} of", "al: {a} in"), None);
    }
}
