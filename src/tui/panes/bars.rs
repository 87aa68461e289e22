//! The header, the notices beneath it, and the footer.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::oracle::{Level, Verdict};
use crate::text::cells;
use crate::text::words::percent;
use crate::tui::canvas::{Canvas, footer_width, padded};
use crate::tui::keys::{Action, BINDINGS};
use crate::tui::state::{App, Notice, Pane};
use crate::tui::theme::Ink;

const MOST_BANNER_ROWS: usize = 3;

pub(super) fn header(canvas: &mut Canvas, app: &App, area: Rect) {
    let mut area = padded(area);
    if let Some(verdict) = &app.diagnosis.verdict {
        let (ink, words) = trust(verdict);
        let place = canvas.put_right(area, &canvas.span(ink, words).into());
        canvas.on_click(place, Action::Show(Pane::Verdict));
        area.width -= place.width + 2;
    }
    let script = app.run().program.files.first().map_or("", |file| &file.name);
    let went_well = !app.has_failed();
    let mut spans = vec![
        canvas.span(Ink::Dim, "rootward  "),
        canvas.span(Ink::Text, cells::truncate(&cells::clean(script), usize::from(area.width) / 3)).bold(),
        canvas.span(
            if went_well { Ink::Success } else { Ink::Failure },
            format!("  {}", app.diagnosis.headline()),
        ),
    ];
    if spans.iter().map(|span| span.width()).sum::<usize>() > area.width.into() {
        spans.remove(0);
    }
    canvas.put(area, &Line::from(spans));
}

pub(in crate::tui) fn trust(verdict: &Verdict) -> (Ink, String) {
    let (ink, level) = match verdict.level {
        Level::Trust => (Ink::Success, "high"),
        Level::Unsure => (Ink::Warning, "unsure"),
        Level::Distrust => (Ink::Failure, "low"),
    };
    (ink, format!("Trust: {level} ({})", percent(verdict.probability)))
}

/// Draws a notice at the top of `area`, and gives what is left.
pub(in crate::tui) fn banner(canvas: &mut Canvas, notice: &Notice, area: Rect) -> Rect {
    let lines = canvas.wrap(notice.ink, &notice.text, area.width - 2);
    let height = lines.len().min(MOST_BANNER_ROWS).min(usize::from(area.height) / 4) as u16;
    canvas.put_lines(Rect { height, ..padded(area) }, lines);
    Rect { y: area.y + height, height: area.height - height, ..area }
}

pub(super) fn footer(canvas: &mut Canvas, app: &App, area: Rect) {
    if let Some(reply) = &app.reply {
        return canvas.put(padded(area), &canvas.span(Ink::Warning, reply).into());
    }
    if app.shows_help {
        return canvas.footer(area, &[("esc", "close the help", Some(Action::Back))]);
    }
    let usable = BINDINGS.iter().filter(|binding| app.can(binding.action));
    let mut items: Vec<_> = usable
        .filter_map(|binding| {
            binding.in_footer(app.focus).map(|(key, label)| (key, label, Some(binding.action)))
        })
        .collect();
    if app.zoomed.is_some() {
        items.retain(|item| !matches!(item.2, Some(Action::Zoom | Action::Back)));
        items.insert(0, ("z", "unzoom", Some(Action::Zoom)));
    }

    // Help and quit, which come last, always stay.
    while footer_width(&items) > area.width.into() && items.len() > 2 {
        items.remove(items.len() - 3);
    }
    canvas.footer(area, &items);
}
