//! Taking over the terminal, and giving it back on quit, panic or signal.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossterm::event::{self, Event};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;
use ratatui::{Frame, Terminal};

use super::abilities::{Abilities, Colours};
use super::theme::Theme;
use crate::error::{Doing, Error, Result};
use crate::os;

/// How long the interface has to end by itself after a signal.
const GRACE: Duration = Duration::from_secs(2);

static TAKEN: AtomicBool = AtomicBool::new(false);
static LENT: AtomicBool = AtomicBool::new(false);
static SIGNALLED: AtomicBool = AtomicBool::new(false);

pub(super) struct Screen {
    terminal: Terminal<CrosstermBackend<Output>>,
    abilities: Abilities,
    theme: Theme,
}

impl Screen {
    pub(super) fn open(theme: &Theme) -> Result<Self> {
        if !os::can_be_drawn_on() {
            return Err(Error::Usage("the full-screen view needs a terminal; use --format text".into()));
        }
        static GUARDS: Once = Once::new();
        GUARDS.call_once(install_guards);
        let abilities = Abilities::detect();
        let output = Output { frame: Vec::new(), colours: abilities.colours };
        let terminal = Terminal::new(CrosstermBackend::new(output)).doing(|| "measure the terminal")?;
        let screen = Self { terminal, abilities, theme: theme.fitted(abilities.colours) };
        take().doing(|| "take over the terminal")?;
        Ok(screen)
    }

    pub(super) fn size(&self) -> Size {
        self.terminal.size().unwrap_or(Size::new(80, 24))
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Frame, &Theme)) -> Result<()> {
        let drawn = self.terminal.draw(|frame| {
            paint(frame, &self.theme);
            self.abilities.fit(frame.buffer_mut());
        });
        drawn.map(drop).doing(|| "draw on the terminal")
    }

    /// The next key, click or resize, if one comes in time. A signal to end is an error, so that
    /// everything unwinds and cleans up.
    pub(super) fn next_event(&self, mut patience: Duration) -> Result<Option<Event>> {
        if SIGNALLED.load(SeqCst) {
            return Err(Error::Cancelled("ended by a signal"));
        }
        while event::poll(patience).doing(|| "read the keyboard")? {
            if let Some(event) = os::as_typed(event::read().doing(|| "read the keyboard")?) {
                return Ok(Some(event));
            }
            patience = Duration::ZERO;
        }
        Ok(None)
    }

    /// Gives the terminal to another program for a while.
    pub(super) fn lend<T>(&mut self, borrower: impl FnOnce() -> T) -> Result<T> {
        LENT.store(true, SeqCst);
        restore();
        let result = borrower();
        take().doing(|| "take the terminal back")?;
        LENT.store(false, SeqCst);
        self.terminal.resize(self.size().into()).doing(|| "redraw the terminal")?;
        Ok(result)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn take() -> io::Result<()> {
    TAKEN.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    let clear = terminal::Clear(terminal::ClearType::All);
    execute!(io::stdout(), terminal::EnterAlternateScreen, clear)?;
    os::report_clicks(true)
}

fn restore() {
    if TAKEN.swap(false, SeqCst) {
        // The terminal may be gone, and then there is nobody to tell.
        let _ = os::report_clicks(false);
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

fn install_guards() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    // Without this the screen still works, and only a signal would leave it untidy.
    let _ = os::listen(|signal| {
        // A key pressed in the editor is the editor's business.
        if LENT.load(SeqCst) && signal.is_typed() {
            return;
        }
        SIGNALLED.store(true, SeqCst);
        if TAKEN.load(SeqCst) {
            std::thread::sleep(GRACE);
        }
        restore();
        os::die_of(signal);
    });
}

/// Writes each frame at once, so that it never flickers.
struct Output {
    frame: Vec<u8>,
    colours: Colours,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.colours == Colours::Sixteen {
            frame = with_basic_colour_codes(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        // Once the terminal is given back, a late frame would land in the scrollback.
        if TAKEN.load(SeqCst) {
            io::stdout().write_all(&frame)?;
            io::stdout().flush()?;
        }
        Ok(())
    }
}

/// crossterm spells even the first sixteen colours as entries of the 256-colour palette.
fn with_basic_colour_codes(frame: &str) -> String {
    let rewrite = |sequence: &str| {
        let (codes, rest) = sequence.split_once('m')?;
        let codes: Vec<u8> = codes.split(';').map(|code| code.parse::<u8>().ok()).collect::<Option<_>>()?;
        let (mut codes, mut basic) = (&codes[..], Vec::new());
        while !codes.is_empty() {
            let (code, length) = match *codes {
                [layer @ (38 | 48), 5, index @ 0..16, ..] => (layer - 8 + index % 8 + index / 8 * 60, 3),
                _ => (codes[0], 1),
            };
            basic.push(code.to_string());
            codes = &codes[length..];
        }
        Some(format!("{}m{rest}", basic.join(";")))
    };
    let sequences: Vec<_> =
        frame.split("\x1b[").map(|sequence| rewrite(sequence).unwrap_or_else(|| sequence.into())).collect();
    sequences.join("\x1b[")
}

#[cfg(test)]
mod tests {
    #[test]
    fn sixteen_colours_use_the_original_codes() {
        let frame = "\x1b[2;1H\x1b[38;5;9;48;5;0m38;5;9m\x1b[0m";
        assert_eq!(super::with_basic_colour_codes(frame), "\x1b[2;1H\x1b[91;40m38;5;9m\x1b[0m");
    }
}
