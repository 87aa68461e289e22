//! Drawing that every screen shares: boxes, lists, wrapped text, and where a click leads.

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use rustc_hash::FxHashMap;

use super::colouring::Colouring;
use super::keys::{self, Action};
use super::state::Pane;
use super::theme::{Ink, Theme};
use crate::text::cells;

pub(super) const SMALLEST: Size = Size::new(60, 16);
const WHEEL_ROWS: isize = 3;

/// What is remembered from one frame to the next.
#[derive(Default)]
pub(super) struct Surface {
    /// Later ones lie on top.
    targets: Vec<(Rect, Action)>,
    /// Each pane's first row, and a digest of what it was showing.
    views: FxHashMap<Pane, (usize, u64)>,
    /// Whether the last frame was drawn before its colouring was ready.
    pub(super) lacks_colours: bool,
    /// By file name.
    pub(super) colourings: FxHashMap<String, Colouring>,
}

impl Surface {
    pub(super) fn action_of(&self, event: &Event) -> Option<Action> {
        let mouse = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => return keys::action_of(*key),
            Event::Mouse(mouse) => mouse,
            _ => return None,
        };
        let is_under = |target: &&(Rect, Action)| target.0.contains(Position::new(mouse.column, mouse.row));
        match (mouse.kind, self.targets.iter().rfind(is_under)?.1) {
            (MouseEventKind::Down(MouseButton::Left), action) => Some(action),
            (MouseEventKind::ScrollUp, Action::Click(pane, _)) => Some(Action::Scroll(pane, -WHEEL_ROWS)),
            (MouseEventKind::ScrollDown, Action::Click(pane, _)) => Some(Action::Scroll(pane, WHEEL_ROWS)),
            _ => None,
        }
    }

    pub(super) fn colours_have_arrived(&self) -> bool {
        self.lacks_colours && self.colourings.values().all(Colouring::is_ready)
    }
}

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: &'a Theme,
    pub(super) surface: &'a mut Surface,
    /// Rows that the student scrolled each pane by since the last frame.
    pub(super) scrolled: FxHashMap<Pane, isize>,
}

impl<'a> Canvas<'a> {
    /// Clears the screen. If it is too small to use, says so and gives nothing to draw on.
    pub(super) fn new(buffer: &'a mut Buffer, theme: &'a Theme, surface: &'a mut Surface) -> Option<Self> {
        let area = buffer.area;
        buffer.set_style(area, theme[Ink::Text]);
        surface.targets.clear();
        surface.lacks_colours = false;
        let mut canvas = Self { buffer, theme, surface, scrolled: FxHashMap::default() };
        if area.width >= SMALLEST.width && area.height >= SMALLEST.height {
            return Some(canvas);
        }
        let text = format!(
            "This window is {}, and rootward needs {SMALLEST}. Make it larger, or press Ctrl-C to quit.",
            area.as_size()
        );
        let lines = canvas.wrap(Ink::Text, &text, area.width);
        canvas.put_lines(area, lines);
        None
    }

    /// Any text at all, made safe to show.
    pub(super) fn span(&self, ink: Ink, text: impl AsRef<str>) -> Span<'static> {
        // Plain text takes the ground that it is put on.
        let style = if ink == Ink::Text { Style::new() } else { self.theme[ink] };
        Span::styled(cells::clean(text.as_ref()), style)
    }

    pub(super) fn wrap(&self, ink: Ink, text: &str, width: u16) -> Vec<Line<'static>> {
        let options = textwrap::Options::new(usize::from(width).max(1))
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&cells::clean_lines(text), options)
            .into_iter()
            .map(|line| self.span(ink, line).into())
            .collect()
    }

    /// Wrapped sentences, with the code that they quote in backticks set apart.
    pub(super) fn prose(&self, text: &str, width: u16) -> Vec<Line<'static>> {
        let mut is_code = false;
        let mut mark = |line: Line| {
            let mut spans = Vec::new();
            for (index, piece) in line.to_string().split('`').enumerate() {
                if index > 0 {
                    is_code = !is_code;
                    spans.push(self.span(Ink::Dim, "`"));
                }
                spans.push(self.span(if is_code { Ink::Value } else { Ink::Text }, piece));
            }
            Line::from(spans)
        };
        self.wrap(Ink::Text, text, width).into_iter().map(&mut mark).collect()
    }

    /// Puts a line on the first row of `area`, ending in `…` if it is cut.
    pub(super) fn put(&mut self, area: Rect, line: &Line) {
        if area.is_empty() {
            return;
        }
        self.buffer.set_line(area.x, area.y, line, area.width);
        if line.width() > area.width.into() && area.width > 1 {
            if cells::width(self.buffer[(area.right() - 2, area.y)].symbol()) > 1 {
                self.buffer[(area.right() - 2, area.y)].set_char(' ');
            }
            self.buffer[(area.right() - 1, area.y)].set_char('…');
        }
    }

    pub(super) fn blank(&mut self, area: Rect) {
        area.intersection(self.buffer.area).positions().for_each(|position| {
            self.buffer[position].set_symbol(" ");
        });
    }

    pub(super) fn put_lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        area.rows().zip(lines).for_each(|(row, line)| self.put(row, &line));
    }

    /// Puts a line at the right end of the first row of `area`, and says where.
    pub(super) fn put_right(&mut self, area: Rect, line: &Line) -> Rect {
        let width = line.width().min(area.width.into()) as u16;
        let place = Rect::new(area.right() - width, area.y, width, 1);
        self.put(place, line);
        place
    }

    pub(super) fn on_click(&mut self, area: Rect, action: Action) {
        self.surface.targets.push((area, action));
    }

    /// Draws a pane's box and gives the room inside. The pane with the keyboard has a bold title.
    pub(super) fn frame(&mut self, area: Rect, pane: Pane, title: &str, has_focus: bool) -> Rect {
        let border = self.theme[if has_focus { Ink::Focus } else { Ink::Border }];
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        let inner = block.inner(area);
        block.render(area, self.buffer);
        let style = if has_focus { self.theme[Ink::Focus] } else { self.theme[Ink::Text].not_dim() };
        let title = Line::styled(format!(" {} ", cells::clean(title)), style.not_dim());
        self.put(Rect { y: area.y, ..inner }, &title);
        self.on_click(area, Action::Click(pane, None));
        inner
    }

    /// Writes on the lower border of the box around `inner`, at the left.
    pub(super) fn caption(&mut self, inner: Rect, ink: Ink, text: &str) {
        let mut span = self.span(ink, format!(" {text} "));
        span.style = Style::new().not_bold().not_dim().patch(span.style);
        self.put(Rect { y: inner.bottom(), height: 1, ..inner }, &span.into());
    }

    /// The first row to show. `choose` gives it, from the last one, whenever `subject` changes;
    /// otherwise the view stays where the student scrolled it.
    pub(super) fn view(
        &mut self,
        pane: Pane,
        subject: impl std::hash::Hash,
        last: usize,
        choose: impl FnOnce(usize) -> usize,
    ) -> usize {
        use std::hash::BuildHasher;
        let digest = rustc_hash::FxBuildHasher.hash_one((subject, pane));
        let (top, shown) = self.surface.views.get(&pane).copied().unwrap_or_default();
        let top = if shown == digest { top } else { choose(top) };
        let top = top.saturating_add_signed(self.scrolled.remove(&pane).unwrap_or(0)).min(last);
        self.surface.views.insert(pane, (top, digest));
        top
    }

    /// A list that keeps its cursor in view. Only the rows that fit are asked for.
    pub(super) fn list(
        &mut self,
        list: List,
        area: Rect,
        row: impl Fn(&Self, usize, usize) -> Line<'static>,
    ) {
        let height = usize::from(area.height);
        let (margin, aim) = (height.saturating_sub(1).min(4) / 2, list.cursor.unwrap_or(list.length));
        let in_view =
            |top: usize| top.max((aim + margin + 1).saturating_sub(height)).min(aim.saturating_sub(margin));
        let top = self.view(list.pane, (aim, list.length, area), list.length.saturating_sub(height), in_view);
        for (index, place) in (top..list.length).zip(area.rows()) {
            let is_chosen = list.cursor == Some(index);
            let mut line = row(self, index, usize::from(area.width).saturating_sub(2));
            line.spans.insert(
                0,
                self.span(
                    if list.has_focus { Ink::Focus } else { Ink::Dim },
                    if is_chosen { "> " } else { "  " },
                ),
            );
            self.put(place, &line);
            if is_chosen && list.has_focus {
                self.buffer.set_style(place, self.theme[Ink::Selected]);
            }
            self.on_click(place, Action::Click(list.pane, Some(index)));
        }
        self.mark_overflow(area, top, list.length);
    }

    /// Text that scrolls. It starts at the row `first` whenever it changes.
    pub(super) fn page(&mut self, pane: Pane, area: Rect, lines: Vec<Line<'static>>, first: usize) {
        let top = self.view(pane, (&lines, area), lines.len().saturating_sub(area.height.into()), |_| first);
        self.mark_overflow(area, top, lines.len());
        self.put_lines(area, lines.into_iter().skip(top));
    }

    /// Says on the lower border how many rows are out of sight.
    fn mark_overflow(&mut self, area: Rect, top: usize, length: usize) {
        let text = match (top, length.saturating_sub(top + usize::from(area.height))) {
            (0, 0) => return,
            (0, below) => format!(" ↓ {below} more "),
            (above, 0) => format!(" ↑ {above} more "),
            (above, below) => format!(" ↑ {above}  ↓ {below} "),
        };
        let line = Line::styled(text, self.theme[Ink::Dim].not_bold());
        self.put_right(Rect { y: area.bottom(), height: 1, ..area }, &line);
    }

    /// Keys and what they do, each of which can be clicked.
    pub(super) fn footer(&mut self, mut area: Rect, items: &[FooterItem]) {
        let mut gap = if footer_width(items) < area.width.into() { " " } else { "" };
        for &(key, label, action) in items {
            let line = Line::from(vec![
                gap.into(),
                self.span(Ink::Key, key),
                self.span(Ink::Dim, format!(" {label}")),
            ]);
            let place = Rect { width: area.width.min(line.width() as u16), ..area };
            self.put(place, &line);
            self.surface.targets.extend(action.map(|action| (place, action)));
            (area.x, area.width, gap) = (place.right(), area.width - place.width, "  ");
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct List {
    pub(super) pane: Pane,
    pub(super) length: usize,
    /// Without one, the list shows its end.
    pub(super) cursor: Option<usize>,
    pub(super) has_focus: bool,
}

/// A key, what it does, and the action of a click on it.
pub(super) type FooterItem<'a> = (&'a str, &'a str, Option<Action>);

pub(super) fn footer_width(items: &[FooterItem]) -> usize {
    items
        .iter()
        .map(|(key, label, _)| cells::width(key) + cells::width(label) + 3)
        .sum::<usize>()
        .saturating_sub(2)
}

/// A blank cell at each side.
pub(super) fn padded(area: Rect) -> Rect {
    area.inner(ratatui::layout::Margin::new(1, 0))
}

/// Clean text in exactly this many cells.
pub(super) fn fit(text: &str, width: usize) -> String {
    let text = cells::truncate(&cells::clean(text), width);
    let spare = width.saturating_sub(cells::width(&text));
    text + &" ".repeat(spare)
}

/// Shares a row between a label and its value. Values line up at `column` where both fit.
pub(super) fn share(label: &str, value: &str, width: usize, column: usize) -> (String, String) {
    let (label, value) = (cells::clean(label), cells::clean(value));
    if value.is_empty() {
        return (cells::truncate(&label, width), value);
    }
    let room = width.saturating_sub(2);
    let most = room - cells::width(&value).min(room * 2 / 5);
    let aligned = column.min(room.saturating_sub(cells::width(&value)));
    let label_width = cells::width(&label).max(aligned).min(most);
    (fit(&label, label_width) + "  ", cells::truncate(&value, room - label_width))
}
