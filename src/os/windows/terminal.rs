//! A terminal for a child, and the user's console.
//!
//! A child's terminal is a two-way pipe, whose echo and line editing are in `tracer/python/keyboard.py`.
//! The system's pseudo-console would give a picture of the screen, and not the text that was printed.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, stdout};
use std::process::Command;
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyModifiers};
use crossterm::execute;

use super::handles::named_pipe;

/// Windows sets no `TERM`, and its consoles have had full colour since Windows 10.
pub(crate) const USUAL_TERMINAL: &str = "xterm-direct";

pub(crate) struct PseudoTerminal(pub(crate) File);

impl PseudoTerminal {
    pub(crate) fn open((rows, columns): (u16, u16), command: &mut Command) -> io::Result<Self> {
        let (ours, name) = named_pipe()?;
        let theirs = File::options().read(true).write(true).open(name)?;
        command.stdin(theirs.try_clone()?).stdout(theirs.try_clone()?).stderr(theirs);
        command.env("ROOTWARD_TERMINAL", format!("{columns} {rows}"));
        Ok(Self(ours))
    }
}

/// A program keeps the size that it started with.
pub(crate) fn resize_terminal(_: &File, _: (u16, u16)) {}

/// The embedded Python says when it does not.
pub(crate) fn echoes(_: &File) -> bool {
    true
}

pub(crate) fn users_keyboard() -> io::Result<File> {
    File::options().read(true).write(true).open("CONIN$")
}

/// Rust writes Unicode to a console only through the standard streams, whatever its code page.
pub(crate) fn users_screen() -> io::Result<Box<dyn io::Write + Send>> {
    match (io::stderr().is_terminal(), stdout().is_terminal()) {
        (true, _) => Ok(Box::new(io::stderr())),
        (_, true) => Ok(Box::new(stdout())),
        _ => Ok(Box::new(File::options().write(true).open("CONOUT$")?)),
    }
}

/// Wine's console shows escape sequences only when they come through a pipe, which `TERM` then describes.
pub(crate) fn can_be_drawn_on() -> bool {
    stdout().is_terminal() || (io::stdin().is_terminal() && std::env::var_os("TERM").is_some())
}

/// Rust refuses to write anything but UTF-8 to a console, and other programs write in its code page.
pub(crate) fn displayable(output: &[u8]) -> Cow<'_, [u8]> {
    let is_split = |byte: &&u8| **byte & 0xC0 == 0x80;
    let (rest_of_last, whole) = output.split_at(output.iter().take(3).take_while(is_split).count());
    match str::from_utf8(whole) {
        Err(error) if error.error_len().is_some() && stdout().is_terminal() => {
            [rest_of_last, String::from_utf8_lossy(whole).as_bytes()].concat().into()
        }
        _ => output.into(),
    }
}

pub(crate) fn report_clicks(is_wanted: bool) -> io::Result<()> {
    if is_wanted { execute!(stdout(), EnableMouseCapture) } else { execute!(stdout(), DisableMouseCapture) }
}

/// The console also reports releases and movements, and gives AltGr as Ctrl with Alt.
pub(crate) fn as_typed(mut event: Event) -> Option<Event> {
    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
    match &mut event {
        Event::Key(key) if key.is_release() => return None,
        Event::Key(key) if key.modifiers.contains(ALT_GR) => key.modifiers -= ALT_GR,
        Event::Mouse(mouse) if mouse.kind.is_moved() => return None,
        _ => {}
    }
    Some(event)
}

/// Keys are read as events, so the console's code page does not matter.
pub(crate) struct TypedKeys;

impl TypedKeys {
    pub(crate) fn open() -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn wait(&self, patience: Duration) -> bool {
        event::poll(patience).unwrap_or(true)
    }

    pub(crate) fn read(&mut self) -> Option<Vec<u8>> {
        let Some(Event::Key(key)) = as_typed(event::read().ok()?) else { return Some(Vec::new()) };
        Some(match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('z'), true) => b"\x04".into(),
            (KeyCode::Char(letter @ 'a'..='y'), true) => vec![letter as u8 & 0x1f],
            (KeyCode::Char(letter), false) => letter.to_string().into(),
            (KeyCode::Enter, _) => b"\r".into(),
            (KeyCode::Backspace, _) => b"\x7f".into(),
            (KeyCode::Tab, _) => b"\t".into(),
            (KeyCode::Esc, _) => b"\x1b".into(),
            _ => Vec::new(),
        })
    }
}

pub(crate) fn is_in_background() -> bool {
    false
}

/// The console echoes only what is read as text, so no mode of the keyboard's need change.
pub(crate) struct KeyByKey;

impl KeyByKey {
    pub(crate) fn begin() -> io::Result<Self> {
        // Asking switches on the escape sequences with which a program colours and clears the screen.
        crossterm::ansi_support::supports_ansi();
        Ok(Self)
    }
}
