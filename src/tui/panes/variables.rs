//! The variables at the present step, with names that share one object marked.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::text::cells;
use crate::text::words::list;
use crate::tui::canvas::{Canvas, fit, padded};
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

pub(super) fn title(app: &App) -> String {
    app.place()
        .map_or("Variables".into(), |span| format!("Variables after line {}", app.run().program.line(span)))
}

pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let Some(stepper) = &app.stepper else { return };
    let bindings = &stepper.bindings;
    if bindings.is_empty() {
        return canvas.put(padded(area), &canvas.span(Ink::Dim, "None yet.").into());
    }
    let name_width = bindings
        .iter()
        .map(|binding| cells::width(&binding.name))
        .max()
        .unwrap_or(0)
        .min(usize::from(area.width) / 3);
    canvas.list(app.list(Pane::Variables, bindings.len(), stepper.variable), area, |canvas, index, width| {
        let binding = &bindings[index];
        let Some(value) = &app.run().recording[binding.picture].value else { return Line::default() };
        let room = width.saturating_sub(name_width + 2);
        let text = cells::clean(&value.text);
        let (ink, remark) = match &binding.aliases[..] {
            _ if binding.is_stale => (Ink::Warning, " may have changed".into()),
            [] if binding.is_global => (Ink::Dim, " global".into()),
            [] if text.starts_with(&value.type_name) => (Ink::Dim, String::new()),
            [] => (Ink::Dim, format!(" {}", value.type_name)),
            aliases => {
                let long = format!(" same {} as {}", value.type_name, list(aliases));
                let fits = cells::width(&long) + cells::width(&text) <= room;
                (
                    Ink::Warning,
                    if fits {
                        long
                    } else {
                        cells::truncate(&format!(" same as {}", list(aliases)), room * 2 / 3)
                    },
                )
            }
        };
        let remark = if ink == Ink::Dim && cells::width(&remark) + cells::width(&text) > room {
            String::new()
        } else {
            remark
        };
        Line::from(vec![
            canvas.span(
                if stepper.has_just_changed(binding) { Ink::Suspect } else { Ink::Text },
                fit(&binding.name, name_width),
            ),
            canvas.span(Ink::Suspect, if stepper.has_just_changed(binding) { "* " } else { "  " }),
            canvas.span(Ink::Value, cells::truncate(&text, room.saturating_sub(cells::width(&remark)))),
            canvas.span(ink, remark),
        ])
    });
}
