//! A few lines of source with carets under a span.

use crate::syntax::notebook::as_shown;
use crate::syntax::{Program, Span};
use crate::text::cells::{clean, covered, width, window};

const MOST_LINES: u32 = 3;
/// Of the source, beside its line number.
const WIDTH: usize = 70;
/// How much of a long line is kept before the carets.
const LEAD: usize = 20;

/// Pairs of lines, source then carets. `remark` follows the last carets.
pub(super) fn excerpt(program: &Program, span: Span, remark: &str) -> Vec<String> {
    let text = as_shown(&program.file(span.file).text);
    let source = text.lines().zip(1..);
    let shown = span.line..=span.end_line.min(span.line + MOST_LINES - 1);
    let gutter = shown.end().to_string().len().max(3);
    let mut lines = Vec::new();
    for (line, number) in source.skip(span.line.saturating_sub(1) as usize).take(shown.count()) {
        let indent = line.chars().take_while(|character| character.is_whitespace()).count() as u32;
        let first = if number == span.line { span.column } else { indent + 1 };
        let end = if number == span.end_line { span.end_column } else { u32::MAX };
        let (text, carets) = fitted(&clean(line), covered(line, first..end));
        let number = program.line(Span { line: number, ..span }).line;
        lines.push(format!("{number:>gutter$} | {text}").trim_end().to_owned());
        lines.push(format!(
            "{:gutter$} | {}{}",
            "",
            " ".repeat(carets.start),
            "^".repeat(carets.len().max(1))
        ));
    }
    if let Some(last) = lines.last_mut().filter(|_| !remark.is_empty()) {
        *last += &format!(" {remark}");
    }
    lines
}

/// Cuts a long line down to the part around its carets.
fn fitted(text: &str, carets: std::ops::Range<usize>) -> (String, std::ops::Range<usize>) {
    let cut = if carets.end > WIDTH { carets.start.saturating_sub(LEAD) } else { 0 };
    // A method is told by the name at its end, however long its owner is.
    let cut = if window(text, carets.clone()).ends_with(char::is_alphanumeric) {
        cut.max(carets.end.saturating_sub(WIDTH))
    } else {
        cut
    };
    let before = if cut > 0 { "..." } else { "" };
    let after = if width(text) > cut + WIDTH { "..." } else { "" };
    let moved = |cell: usize| cell.saturating_sub(cut).min(WIDTH) + before.len();
    (format!("{before}{}{after}", window(text, cut..cut + WIDTH)), moved(carets.start)..moved(carets.end))
}

#[cfg(test)]
mod tests {
    use super::fitted;

    #[test]
    fn a_long_line_is_cut_around_its_carets() {
        let line = format!("{}culprit{}", "a".repeat(200), "b".repeat(200));
        let (text, carets) = fitted(&line, 200..207);
        assert_eq!(&text[carets], "culprit");
        assert!(text.starts_with("...a") && text.ends_with("b..."));
    }

    #[test]
    fn a_long_method_keeps_its_name() {
        let (text, carets) = fitted(&format!("input('{}').lower()", "a".repeat(90)), 0..105);
        assert!(text[carets].ends_with("').lower"));
    }
}
