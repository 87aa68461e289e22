//! Connects a program to rootward's own input and output, for the text and JSON formats.

use std::io::{self, ErrorKind, IsTerminal, Read, Write, stderr, stdin, stdout};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::keyboard::{Keyboard, window_size};
use super::view::Format;
use crate::Progress;
use crate::error::{Doing, Error, Result};
use crate::os::{self, Handle};
use crate::tracer::{Console, Control, Echo};

const LARGEST_INPUT: u64 = 64 << 20;

/// The program sees what the file says, however an editor saved it.
pub(super) fn read_input_file(path: &Path) -> Result<Vec<u8>> {
    crate::syntax::read_text(path).map(String::into_bytes)
}

/// All that was piped in, or nothing if standard input is the keyboard.
pub(super) fn read_piped_input() -> Result<Option<Vec<u8>>> {
    if stdin().is_terminal() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    stdin().take(LARGEST_INPUT + 1).read_to_end(&mut bytes).doing(|| "read the piped input")?;
    if bytes.len() as u64 > LARGEST_INPUT {
        let limit = LARGEST_INPUT >> 20;
        return Err(Error::TooLarge(format!("the piped input is larger than {limit} MB; use --format text")));
    }
    Ok(Some(bytes))
}

pub(super) fn stop_on_interrupt(control: &Arc<Control>) -> Result<()> {
    let interrupted = Arc::clone(control);
    os::on_interrupt(move || interrupted.interrupt()).doing(|| "listen for Ctrl-C")
}

/// Passes the program's output on as it comes, and Ctrl-C back to it.
pub(super) struct Relay {
    control: Arc<Control>,
    format: Format,
    echoed: Arc<Mutex<Echoed>>,
    keyboard: Keyboard,
}

#[derive(Default)]
struct Echoed {
    last_byte: Option<u8>,
    error: Option<io::Error>,
}

impl Relay {
    pub(super) fn new(control: &Arc<Control>, format: Format) -> Result<Self> {
        stop_on_interrupt(control)?;
        let keyboard = Keyboard::default();
        let (lent, paused) = (keyboard.clone(), Arc::clone(control));
        os::on_suspend(move || lent.release_during(|| paused.suspend())).doing(|| "listen for Ctrl-Z")?;
        Ok(Self { control: Arc::clone(control), format, echoed: Arc::default(), keyboard })
    }

    /// The program reads `input`, or else rootward's own standard input.
    pub(super) fn console(&mut self, input: Option<Vec<u8>>) -> Result<Console> {
        let is_text = self.format == Format::Text;
        let (mut to_report, errors) = (is_text.then(|| self.echo()), is_text.then(|| self.error_echo()));
        if input.is_some() || !stdin().is_terminal() {
            let input =
                input.map_or_else(os::standard_input, piped).doing(|| "pass on the program's input")?;
            return Ok(Console::Piped { input, stdout: to_report, stderr: errors });
        }
        let (size, keys) = (window_size(), self.keyboard.take().doing(|| "read the keyboard")?);
        if is_text && stdout().is_terminal() {
            return Ok(Console::Terminal {
                size,
                replay: Vec::new(),
                keys,
                screen: self.echo(),
                redirected: None,
            });
        }
        // Whoever types must see the prompts, even when the report goes elsewhere.
        let shows_prompts = stderr().is_terminal();
        let output: Echo = Box::new(move |bytes| {
            to_report.iter_mut().for_each(|echo| echo(bytes));
            if shows_prompts {
                to_stderr(bytes);
            }
        });
        let mut terminal = os::users_screen();
        let screen: Echo = Box::new(move |bytes| {
            drop(terminal.as_mut().map(|it| it.write_all(bytes).and_then(|()| it.flush())))
        });
        Ok(Console::Terminal {
            size,
            replay: Vec::new(),
            keys,
            screen,
            redirected: Some([Some(output), errors]),
        })
    }

    /// Output that cannot be written breaks the program's pipe, as under plain Python, and then stops it.
    fn echo(&self) -> Echo {
        let (control, echoed) = (Arc::clone(&self.control), Arc::clone(&self.echoed));
        Box::new(move |bytes| {
            let mut echoed = echoed.lock().unwrap_or_else(PoisonError::into_inner);
            echoed.last_byte = bytes.last().copied().or(echoed.last_byte);
            if let Err(error) = stdout().write_all(&os::displayable(bytes)).and_then(|()| stdout().flush()) {
                echoed.error = Some(error);
                control.is_unread.store(true, Ordering::Relaxed);
                control.stop.store(true, Ordering::Relaxed);
            }
        })
    }

    fn error_echo(&self) -> Echo {
        let (echoed, shares_screen) =
            (Arc::clone(&self.echoed), stdout().is_terminal() && stderr().is_terminal());
        Box::new(move |bytes| {
            let mut echoed = echoed.lock().unwrap_or_else(PoisonError::into_inner);
            // A broken pipe is not worth a traceback.
            if echoed.error.is_none() {
                to_stderr(bytes);
            }
            echoed.last_byte = bytes.last().copied().filter(|_| shares_screen).or(echoed.last_byte);
        })
    }

    /// Leaves a blank line between the program's output and the report.
    pub(super) fn finish(self) -> Result<()> {
        let mut echoed = self.echoed.lock().unwrap_or_else(PoisonError::into_inner);
        match (echoed.error.take(), echoed.last_byte) {
            (Some(error), _) if error.kind() != ErrorKind::BrokenPipe => {
                Err(error).doing(|| "write to standard output")
            }
            (_, Some(b'\n')) => super::print("\n"),
            (_, Some(_)) => super::print("\n\n"),
            (_, None) => Ok(()),
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.keyboard.give_back();
    }
}

fn to_stderr(bytes: &[u8]) {
    // The report is still worth making if standard error is gone.
    let _ = stderr().write_all(&os::displayable(bytes));
}

fn piped(bytes: Vec<u8>) -> io::Result<Handle> {
    let (reader, mut writer) = os::pipe()?;
    std::thread::Builder::new().spawn(move || writer.write_all(&bytes))?;
    Ok(reader.into())
}

/// Shows tests and experiments going by, if standard error is a terminal, and leaves no trace.
#[derive(Default)]
pub(super) struct ProgressBar(OnceLock<indicatif::ProgressBar>);

impl ProgressBar {
    pub(super) fn show(&self, progress: &Progress) {
        let (message, done, total) = match *progress {
            Progress::Tests { done, total } => ("Running tests", done, total),
            Progress::Experiments { done, total } => ("Trying small edits", done, total),
            Progress::FirstAnswer(_) => return,
        };
        self.start(message, total).set_position(done as u64);
    }

    pub(super) fn start(&self, message: &'static str, total: usize) -> &indicatif::ProgressBar {
        let bar = self.0.get_or_init(|| {
            let style = indicatif::ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
            let style = style.expect("the template is fixed").progress_chars("=> ");
            indicatif::ProgressBar::no_length()
                .with_style(style)
                .with_finish(indicatif::ProgressFinish::AndClear)
        });
        bar.set_message(message);
        bar.set_length(total as u64);
        bar
    }
}
