//! Lends the user's terminal to the program in the text and JSON formats, so that it hides a password,
//! follows a resize and pauses at Ctrl-Z just as it would under plain Python.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::os::{self, KeyByKey, TypedKeys};
use crate::tracer::Keys;

/// How often the window's size is looked at, and whether the shell has given the keyboard back.
const TICK: Duration = Duration::from_millis(50);

/// The terminal's modes are changed only while it is wanted, and rootward is in the foreground.
#[derive(Clone, Default)]
pub(super) struct Keyboard(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_wanted: bool,
    mode: Option<KeyByKey>,
}

/// Rows, then columns.
pub(super) fn window_size() -> (u16, u16) {
    crossterm::terminal::size().map_or((24, 80), |(columns, rows)| (rows, columns))
}

impl Keyboard {
    /// Passes on each key as it is pressed. The program's own terminal echoes and edits the line.
    pub(super) fn take(&self) -> io::Result<Receiver<Keys>> {
        self.state().is_wanted = true;
        self.hold()?;
        let (keyboard, input, (sender, keys)) = (self.clone(), TypedKeys::open()?, channel());
        std::thread::Builder::new().spawn(move || keyboard.pass_on(input, &sender))?;
        Ok(keys)
    }

    pub(super) fn give_back(&self) {
        *self.state() = State::default();
    }

    /// Leaves the terminal as the shell expects it for a while.
    pub(super) fn release_during(&self, pause: impl FnOnce()) {
        let mut state = self.state();
        state.mode = None;
        pause();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether keys can be read.
    fn hold(&self) -> io::Result<bool> {
        let mut state = self.state();
        if state.is_wanted && state.mode.is_none() && !os::is_in_background() {
            state.mode = Some(KeyByKey::begin()?);
        }
        Ok(state.mode.is_some())
    }

    fn pass_on(&self, mut input: TypedKeys, sender: &Sender<Keys>) -> Option<()> {
        let mut size = window_size();
        while self.state().is_wanted {
            if !self.hold().ok()? {
                std::thread::sleep(TICK);
            } else if input.wait(TICK) && self.hold().ok()? {
                sender.send(Keys::Typed(input.read()?)).ok()?;
            }
            if std::mem::replace(&mut size, window_size()) != size {
                sender.send(Keys::Resized(size.0, size.1)).ok()?;
            }
        }
        None
    }
}
