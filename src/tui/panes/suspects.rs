//! The ranked list of suspects.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::slice::label;
use crate::syntax::{FileId, LineNumber, Program, TermId};
use crate::text::cells;
use crate::text::words::percent;
use crate::tui::canvas::{Canvas, fit};
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let (suspects, program) = (&app.diagnosis.suspects, &app.diagnosis.run.program);
    let place_width =
        suspects.iter().map(|suspect| cells::width(&place(program, suspect.term))).max().unwrap_or(0);
    canvas.list(app.list(Pane::Suspects, suspects.len(), app.suspect), area, |canvas, index, width| {
        let suspect = &suspects[index];
        let text_width = width.saturating_sub(place_width + 9);
        Line::from(vec![
            canvas.span(Ink::Suspect, format!("{:<3}", index + 1)),
            canvas.span(Ink::Text, fit(&label(program, suspect.term), text_width)),
            canvas.span(Ink::Dim, format!(" {}", fit(&place(program, suspect.term), place_width))),
            canvas.span(Ink::Text, format!("{:>4}", percent(suspect.probability))),
        ])
    });
}

/// "L5", "C4:5" in a cell, or "shapes:5" in another file than the script.
pub(super) fn place(program: &Program, term: TermId) -> String {
    if let LineNumber { cell: Some(cell), line } = program.line(program[term].span) {
        return format!("C{cell}:{line}");
    }
    match program[term].span {
        span if span.file == FileId::SCRIPT => format!("L{}", span.line),
        span => {
            let name = cells::clean(program.file(span.file).name.trim_end_matches(".py"));
            format!("{}:{}", cells::truncate(&name, 10), span.line)
        }
    }
}
