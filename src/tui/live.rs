//! The screen while the program runs: its console, a sign of life, and how to stop it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use tui_term::vt100::Parser;
use tui_term::widget::{Cursor, PseudoTerminal};

use super::attempt::Attempt;
use super::canvas::{Canvas, SMALLEST, padded};
use super::state::Notice;
use super::theme::Ink;
use super::transcript::Transcript;
use crate::text::words::count;

/// The header, two rules and the footer. There are no side borders, so that output laid out for
/// the terminal's width still fits.
const FRAME_ROWS: u16 = 4;
const SCROLLBACK_ROWS: usize = 1000;
/// When a program prints more than this between frames, only the end of it is drawn.
const MOST_BYTES_A_FRAME: usize = 32 << 10;
/// After this long without a question, the student may wonder whether it will ever end.
const LONG_RUN: Duration = Duration::from_secs(3);

pub(super) struct Live {
    script: String,
    terminal: Parser,
    /// How much of the transcript the terminal has seen.
    shown: usize,
    busy_since: Instant,
}

/// Rows and columns for the program, in a window of this size.
pub(super) fn console_size(window: Size) -> (u16, u16) {
    (window.height.max(SMALLEST.height) - FRAME_ROWS, window.width.max(SMALLEST.width))
}

impl Live {
    pub(super) fn new(script: String, (rows, columns): (u16, u16)) -> Self {
        Self {
            script,
            terminal: Parser::new(rows, columns, SCROLLBACK_ROWS),
            shown: 0,
            busy_since: Instant::now(),
        }
    }

    /// Starts again from the transcript, since the emulator would cut lines rather than wrap them.
    pub(super) fn resize(&mut self, (rows, columns): (u16, u16)) {
        (self.terminal, self.shown) = (Parser::new(rows, columns, SCROLLBACK_ROWS), 0);
    }

    /// Towards the end if positive.
    pub(super) fn scroll(&mut self, rows: isize) {
        let back = self.terminal.screen().scrollback().saturating_add_signed(-rows);
        self.terminal.screen_mut().set_scrollback(back);
    }

    pub(super) fn catch_up(&mut self, attempt: &Attempt) {
        if attempt.control.waiting_for_input.load(Relaxed) || attempt.question().is_some() {
            self.busy_since = Instant::now();
        }
        let unseen = self.unseen(&attempt.transcript());
        self.terminal.process(&unseen);
    }

    fn unseen(&mut self, transcript: &Transcript) -> Vec<u8> {
        match transcript.length() - std::mem::replace(&mut self.shown, transcript.length()) {
            count @ ..=MOST_BYTES_A_FRAME => transcript.last(count).to_vec(),
            _ => [b"\r\n", transcript.tail(MOST_BYTES_A_FRAME)].concat(),
        }
    }

    /// Gives the place for the terminal's cursor, if the program shows one.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        attempt: &Attempt,
        guide: Option<&Notice>,
    ) -> Option<Position> {
        let [header, above, console, below, footer] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(1), Length(1)]).areas(canvas.buffer.area);
        let (ink, status) = self.status(attempt);
        let title = [
            canvas.span(Ink::Dim, "rootward  "),
            canvas.span(Ink::Text, &self.script).bold(),
            canvas.span(ink, format!("  {status}")),
        ];
        canvas.put(padded(header), &Line::from_iter(title));
        for (place, name) in [(above, "─ Console "), (below, "")] {
            let rule = name.chars().chain(std::iter::repeat('─')).take(place.width.into());
            canvas.put(place, &canvas.span(Ink::Focus, String::from_iter(rule)).into());
        }
        self.draw_footer(canvas, attempt, footer);
        if let Some((done, total)) = attempt.tests {
            draw_progress(canvas, console, done, total);
            return None;
        }
        self.draw_terminal(canvas, console);
        let question = attempt.question().map(|text| Notice { ink: Ink::Warning, text: text + " Go on?" });
        if let Some(notice) = question.as_ref().or(guide) {
            let bottom = Rect { y: console.bottom() - 3, height: 3, ..console };
            question.iter().for_each(|_| canvas.blank(bottom));
            super::panes::banner(canvas, notice, Rect { y: bottom.y, ..console });
        }
        let screen = self.terminal.screen();
        let (row, column) = screen.cursor_position();
        (!screen.hide_cursor() && screen.scrollback() == 0).then(|| Position::new(column, console.y + row))
    }

    fn draw_footer(&self, canvas: &mut Canvas, attempt: &Attempt, area: Rect) {
        let control = &attempt.control;
        let warning = if attempt.question().is_some() {
            let keys = [("y", "yes", None), ("a", "yes, and do not ask again", None), ("n", "no", None)];
            return canvas.footer(area, &keys);
        } else if control.stop.load(Relaxed) && attempt.tests.is_none() {
            return canvas.footer(area, &[("Ctrl-C", "end it without waiting", None)]);
        } else if control.asks_anew.load(Relaxed) {
            "This question is not the one you answered last time, so answer it now."
        } else if self.busy_since.elapsed() > LONG_RUN && attempt.tests.is_none() {
            "Stuck? Press Ctrl-C to stop it and see where it is."
        } else {
            return canvas.footer(area, &[("Ctrl-C", "stop the program", None)]);
        };
        canvas.put(padded(area), &canvas.span(Ink::Warning, warning).into());
    }

    fn status(&self, attempt: &Attempt) -> (Ink, String) {
        let seconds = self.busy_since.elapsed().as_secs();
        match attempt.tests {
            _ if attempt.question().is_some() => (Ink::Warning, "Paused".into()),
            _ if attempt.control.stop.load(Relaxed) => (Ink::Warning, "Stopping…".into()),
            Some(_) => (Ink::Success, "Running the tests".into()),
            None if attempt.control.waiting_for_input.load(Relaxed) => {
                (Ink::Success, "Waiting for you to type".into())
            }
            None if seconds == 0 => (Ink::Success, "Running".into()),
            None => (
                Ink::Success,
                format!("Running for {seconds} s, {}", count(attempt.control.steps.load(Relaxed), "step")),
            ),
        }
    }

    fn draw_terminal(&self, canvas: &mut Canvas, area: Rect) {
        let terminal =
            PseudoTerminal::new(self.terminal.screen()).cursor(Cursor::default().visibility(false));
        terminal.render(area, canvas.buffer);
        // The program's default colours are the theme's.
        let text = canvas.theme[Ink::Text];
        let or_default =
            |colour, default: Option<Color>| default.filter(|_| colour == Color::Reset).unwrap_or(colour);
        for position in area.positions() {
            let cell = &mut canvas.buffer[position];
            (cell.fg, cell.bg) = (or_default(cell.fg, text.fg), or_default(cell.bg, text.bg));
        }
    }
}

fn draw_progress(canvas: &mut Canvas, area: Rect, done: usize, total: usize) {
    const WIDTH: usize = 30;
    let filled = (WIDTH * done / total.max(1)).min(WIDTH);
    let line = Line::from(vec![
        canvas.span(Ink::Success, "█".repeat(filled)),
        canvas.span(Ink::Border, "░".repeat(WIDTH - filled)),
        canvas.span(Ink::Text, format!(" {done} of {}", count(total as u64, "test"))),
    ]);
    canvas.put(padded(Rect { y: area.y + 1, ..area }), &line);
}
