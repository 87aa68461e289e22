//! The memory, the calls or a loop's table, at the present step.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::slice::{Tone, View};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, key_for};
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

/// The box and the cursor.
pub(super) const MARGINS: u16 = 4;

/// What a hint says of its picture.
pub(super) fn invitation(view: View) -> String {
    format!("{} to see {}", key_for(Action::Draw(view)), view.subject())
}

/// Draws its own box, since only the picture knows its title.
pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let Some(picture) = app.picture() else { return };
    let has_focus = app.focus == Pane::Picture;
    let inner = canvas.frame(area, Pane::Picture, &picture.title, has_focus);
    let picked = app.picked(&picture).filter(|_| has_focus).map(|(row, place, _)| (row, place));
    let mut list =
        app.list(Pane::Picture, picture.rows.len(), picked.map_or(picture.present, |(row, _)| row));
    // One value is highlighted, not its whole row.
    list.has_focus = false;
    let line = |canvas: &Canvas, row: usize| {
        let pieces = picture.rows[row].iter().enumerate();
        Line::from_iter(pieces.map(|(place, piece)| {
            canvas.span(
                if picked == Some((row, place)) { Ink::Highlight } else { ink(piece.tone) },
                &piece.text,
            )
        }))
    };
    canvas.list(list, inner, |canvas, row, _| line(canvas, row));
    if picture.has_headings {
        canvas.put(inner, &" ".repeat(inner.width.into()).into());
        canvas.put(Rect { x: inner.x + 2, width: inner.width - 2, ..inner }, &line(canvas, 0));
    }
    let key = |view| format!("{} {}", key_for(Action::Draw(view)), <&str>::from(view));
    canvas.caption(inner, Ink::Dim, &[View::Memory, View::Calls, View::Table].map(key).join("  "));
}

fn ink(tone: Tone) -> Ink {
    match tone {
        Tone::Plain => Ink::Text,
        Tone::Faint => Ink::Dim,
        Tone::Heading => Ink::Key,
        Tone::Value => Ink::Value,
        Tone::Changed => Ink::Suspect,
        Tone::Warning => Ink::Warning,
    }
}
