//! The screen of a diagnosis: where each pane goes. Each pane draws itself in a file of its own.

mod bars;
mod console;
mod error;
mod help;
mod hint;
mod listing;
mod picture;
mod source;
mod steps;
mod suspects;
mod tests_list;
mod trail;
mod variables;
mod verdict;

pub(super) use bars::{banner, trust};

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::canvas::{Canvas, List, Surface};
use super::keys::{Action, key_for};
use super::state::{App, Notice, Pane};
use super::theme::{Ink, Theme};
use crate::text::cells;

/// From this width the hint has a pane beside it.
const WIDE: u16 = 150;
const TABS: [Pane; 5] = [Pane::Hint, Pane::Console, Pane::Error, Pane::Verdict, Pane::Tests];

/// `guide` is a line of the tour, if one is under way.
pub(super) fn draw(
    buffer: &mut Buffer,
    theme: &Theme,
    surface: &mut Surface,
    app: &mut App,
    guide: Option<&Notice>,
) {
    let Some(canvas) = &mut Canvas::new(buffer, theme, surface) else { return };
    canvas.scrolled = std::mem::take(&mut app.scrolled);
    let [header, mut body, footer] =
        Layout::vertical([Length(1), Fill(1), Length(1)]).areas(canvas.buffer.area);
    bars::header(canvas, app, header);
    bars::footer(canvas, app, footer);
    if app.shows_help {
        return help::draw(canvas, body);
    }
    for notice in guide.into_iter().chain(&app.news) {
        body = banner(canvas, notice, body);
    }
    app.picture_width = (body.width - picture::MARGINS).into();
    if let Some(pane) = app.zoomed.filter(|&pane| app.offers(pane)) {
        let steers_picture = pane == Pane::Steps && app.tab == Pane::Picture;
        return draw_pane(canvas, app, if steers_picture { Pane::Picture } else { pane }, body);
    }
    let [upper, lower] = Layout::vertical([Fill(1), Length(lower_height(canvas, app, body))]).areas(body);
    draw_upper(canvas, app, upper);
    draw_lower(canvas, app, lower);
    draw_search(canvas, app, Rect::new(lower.x + 1, lower.bottom() - 1, lower.width.saturating_sub(3), 1));
}

/// On a border, so that no row moves when it comes and goes.
fn draw_search(canvas: &mut Canvas, app: &App, border: Rect) {
    let (ink, text) = match (&app.revised, app.search) {
        (Some(_), _) => (Ink::Warning, " Small edits changed the list. Press u ".into()),
        (None, Some((done, total))) => (Ink::Dim, format!(" Trying small edits: {done} of {total} ")),
        (None, None) => return,
    };
    canvas.put_right(border, &canvas.span(ink, text).into());
}

fn draw_pane(canvas: &mut Canvas, app: &App, pane: Pane, area: Rect) {
    let draw = match pane {
        Pane::Suspects => suspects::draw,
        Pane::Trail => trail::draw,
        Pane::Steps => steps::draw,
        Pane::Variables => variables::draw,
        Pane::Picture => return picture::draw(canvas, app, area),
        Pane::Source => source::draw,
        Pane::Hint => hint::draw,
        Pane::Console => console::draw,
        Pane::Error => error::draw,
        Pane::Verdict => verdict::draw,
        Pane::Tests => tests_list::draw,
    };
    let inner = canvas.frame(area, pane, &title(app, pane), app.focus == pane);
    draw(canvas, app, inner);
}

fn title(app: &App, pane: Pane) -> String {
    match pane {
        Pane::Trail => app.walk.question.clone().unwrap_or_else(|| "Trail".into()),
        Pane::Steps => steps::title(app),
        Pane::Variables => variables::title(app),
        Pane::Source => source::title(app),
        Pane::Hint => hint::title(app),
        Pane::Console if app.stepper.is_some() => "Console so far".into(),
        _ => name(app, pane).into(),
    }
}

fn name(app: &App, pane: Pane) -> &'static str {
    match pane {
        Pane::Error => "Python's error",
        Pane::Verdict if app.diagnosis.verdict.is_none() => "Notes",
        _ => pane.into(),
    }
}

fn draw_upper(canvas: &mut Canvas, app: &App, area: Rect) {
    let side: Vec<_> = [Pane::Suspects, Pane::Trail, Pane::Steps, Pane::Variables]
        .into_iter()
        .filter(|&pane| app.offers(pane))
        .collect();
    if side.is_empty() {
        return draw_pane(canvas, app, Pane::Source, area);
    }
    let source_width = source::width_wanted(app).clamp(area.width * 9 / 20, area.width * 14 / 25);
    let [left, right] = Layout::horizontal([Length(source_width), Fill(1)]).areas(area);
    draw_pane(canvas, app, Pane::Source, left);
    let (small, large, rows) = match (&side[..], &app.stepper) {
        ([only], _) => return draw_pane(canvas, app, *only, right),
        (_, Some(_)) => (Pane::Variables, Pane::Steps, right.height * 2 / 5 - 1),
        _ => {
            let room = (right.height / 2).saturating_sub(4).max(3);
            (Pane::Suspects, Pane::Trail, room.min(app.diagnosis.suspects.len() as u16))
        }
    };
    let rows = Length((rows + 2).min(right.height.saturating_sub(3)));
    let trail_leads = app.is_distrusted() || app.stepper.is_some();
    let [first, second] =
        Layout::vertical(if trail_leads { [Fill(1), rows] } else { [rows, Fill(1)] }).areas(right);
    draw_pane(canvas, app, if trail_leads { large } else { small }, first);
    draw_pane(canvas, app, if trail_leads { small } else { large }, second);
}

/// Tall enough for its text, but steady while the student moves among suspects.
fn lower_height(canvas: &Canvas, app: &App, body: Rect) -> u16 {
    let is_wide = body.width >= WIDE;
    let text_width = if is_wide { body.width / 2 } else { body.width } - 4;
    let rows = match app.tab {
        Pane::Picture => body.height,
        _ if is_wide => hint::rows_wanted(canvas, app, text_width).max(verdict::ROWS.min(body.height / 4)),
        Pane::Hint => hint::rows_wanted(canvas, app, text_width),
        Pane::Console if app.stepper.is_some() => body.height / 7,
        Pane::Console => (app.output.len().min(100) as u16).clamp(3, body.height / 3),
        Pane::Error => error::lines(canvas, app, text_width).len().min(100) as u16,
        Pane::Tests if app.focus != Pane::Tests => tests_list::rows_wanted(app).min(body.height / 4),
        Pane::Tests => tests_list::rows_wanted(app),
        _ => verdict::ROWS,
    };
    (rows.max(3) + 2).min(body.height * 3 / 5)
}

fn draw_lower(canvas: &mut Canvas, app: &App, mut area: Rect) {
    if app.tab == Pane::Picture {
        return picture::draw(canvas, app, area);
    }
    let mut shown = vec![app.tab];
    if area.width >= WIDE && app.offers(Pane::Hint) {
        let [left, right] = Layout::horizontal([Fill(1), Fill(1)]).areas(area);
        draw_pane(canvas, app, Pane::Hint, left);
        shown = vec![if app.tab == Pane::Hint { Pane::Console } else { app.tab }, Pane::Hint];
        area = right;
    }
    draw_pane(canvas, app, shown[0], area);
    let taken = cells::width(&title(app, shown[0])) as u16 + 4;
    let mut room = Rect::new(area.x + taken, area.y, area.width.saturating_sub(taken + 2), 1);
    let has_hints = app.can(Action::Hint);
    for pane in TABS
        .into_iter()
        .rev()
        .filter(|&pane| !shown.contains(&pane) && app.offers(pane) && (has_hints || pane != Pane::Hint))
    {
        let action = if pane == Pane::Hint { Action::Hint } else { Action::Show(pane) };
        let words = [
            canvas.span(Ink::Key, format!(" {}", key_for(action))),
            canvas.span(Ink::Dim, format!(" {} ", name(app, pane))),
        ];
        let line = Line::from_iter(words).style(ratatui::style::Style::new().not_bold().not_dim());
        if line.width() < room.width.into() {
            let place = canvas.put_right(room, &line);
            canvas.on_click(place, action);
            room.width -= place.width + 1;
        }
    }
}

impl App {
    fn list(&self, pane: Pane, length: usize, cursor: usize) -> List {
        List { pane, length, cursor: Some(cursor), has_focus: self.focus == pane }
    }
}
