//! Every key, and what the marks mean.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::tui::canvas::{Canvas, fit, padded};
use crate::tui::keys::BINDINGS;
use crate::tui::state::Pane;
use crate::tui::theme::Ink;

const KEY_WIDTH: usize = 10;
const COLUMN_WIDTH: usize = 38;
const MARKS: [(&str, Ink, &str); 6] = [
    ("✗", Ink::Failure, "where it went wrong"),
    ("1 2 3", Ink::Suspect, "suspects, likeliest first"),
    ("·", Ink::Text, "this line played a part"),
    ("L5", Ink::Dim, "line 5"),
    ("▂▄▆█", Ink::Warning, "run more by failing tests"),
    ("*", Ink::Suspect, "changed in this step"),
];

pub(super) fn draw(canvas: &mut Canvas, area: Rect) {
    let area = padded(canvas.frame(area, Pane::Hint, "Help", true));
    let entry = |ink, key: &str, words: &str| {
        vec![
            canvas.span(ink, fit(key, KEY_WIDTH)),
            canvas.span(Ink::Text, fit(words, COLUMN_WIDTH - KEY_WIDTH)),
        ]
    };
    let described = BINDINGS.iter().filter(|binding| !binding.help.is_empty());
    let keys: Vec<_> =
        described.map(|binding| entry(Ink::Key, &binding.keys.join(" "), binding.help)).collect();
    let marks = MARKS.map(|(mark, ink, words)| entry(ink, mark, words));
    let columns = (usize::from(area.width) / COLUMN_WIDTH).clamp(1, 2);
    let mut lines = in_columns(&keys, columns);
    lines.push(Line::default());
    lines.extend(in_columns(&marks, columns));
    let mouse = "The mouse works too. To select text, hold Shift while you drag.";
    lines.extend(canvas.wrap(Ink::Dim, mouse, area.width));
    canvas.page(Pane::Hint, area, lines, 0);
}

fn in_columns(entries: &[Vec<Span<'static>>], columns: usize) -> Vec<Line<'static>> {
    let rows = entries.len().div_ceil(columns);
    (0..rows).map(|row| entries.iter().skip(row).step_by(rows).flatten().cloned().collect()).collect()
}
