//! A terminal of its own for a child, and the modes of the user's.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write, stdin, stdout};
use std::os::fd::AsRawFd;
use std::process::Command;
use std::time::Duration;

use crossterm::event::Event;
use nix::pty::{Winsize, openpty};
use nix::sys::termios::{InputFlags, LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};

use super::handles::{Wanted, standard_input, wait_for};

/// What `TERM` is taken to be when it is unset.
pub(crate) const USUAL_TERMINAL: &str = "";

/// Our end of it, which takes keys and gives what is shown.
pub(crate) struct PseudoTerminal(pub(crate) File);

impl PseudoTerminal {
    /// Makes a new one all three of the command's streams.
    pub(crate) fn open(size: (u16, u16), command: &mut Command) -> io::Result<Self> {
        let terminal = openpty(&window(size), None)?;
        // So that Backspace erases a whole character.
        let mut settings = tcgetattr(&terminal.slave)?;
        settings.input_flags |= InputFlags::IUTF8;
        tcsetattr(&terminal.slave, SetArg::TCSANOW, &settings)?;
        // The copies close on exec, unlike the descriptors that `openpty` gives.
        let theirs = || terminal.slave.try_clone();
        command.stdin(theirs()?).stdout(theirs()?).stderr(theirs()?);
        Ok(Self(terminal.master.try_clone()?.into()))
    }
}

fn window((ws_row, ws_col): (u16, u16)) -> Winsize {
    Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }
}

/// To rows and columns. The program in it is told.
pub(crate) fn resize_terminal(terminal: &File, size: (u16, u16)) {
    // SAFETY: the request takes a pointer to a `winsize`, and this one outlives the call.
    unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCSWINSZ, &window(size)) };
}

/// Whether the program in it lets typing be seen.
pub(crate) fn echoes(terminal: &File) -> bool {
    tcgetattr(terminal).is_ok_and(|settings| settings.local_flags.contains(LocalFlags::ECHO))
}

/// The user's own, wherever the standard streams lead.
pub(crate) fn users_keyboard() -> io::Result<File> {
    File::options().read(true).write(true).open("/dev/tty")
}

pub(crate) fn users_screen() -> io::Result<File> {
    users_keyboard()
}

/// Whether standard output will do for a full-screen view that was asked for.
pub(crate) fn can_be_drawn_on() -> bool {
    stdout().is_terminal()
}

/// A program's output, as the user's terminal will take it.
pub(crate) fn displayable(output: &[u8]) -> Cow<'_, [u8]> {
    output.into()
}

/// Clicks and the wheel only. Reports of every movement would wake the program for nothing.
pub(crate) fn report_clicks(is_wanted: bool) -> io::Result<()> {
    stdout().write_all(if is_wanted { b"\x1b[?1000h\x1b[?1006h" } else { b"\x1b[?1006l\x1b[?1000l" })?;
    stdout().flush()
}

/// An event as the user meant it, if it means anything.
pub(crate) fn as_typed(event: Event) -> Option<Event> {
    Some(event)
}

/// What is typed at the terminal that is standard input.
pub(crate) struct TypedKeys(File);

impl TypedKeys {
    pub(crate) fn open() -> io::Result<Self> {
        Ok(Self(standard_input()?.into()))
    }

    pub(crate) fn wait(&self, patience: Duration) -> bool {
        wait_for([Some(Wanted::readable(&self.0))], patience) == [true]
    }

    /// Unset once the terminal has gone.
    pub(crate) fn read(&mut self) -> Option<Vec<u8>> {
        let mut typed = [0; 1024];
        self.0.read(&mut typed).ok().filter(|&count| count > 0).map(|count| typed[..count].to_vec())
    }
}

/// Whether a shell has given the keyboard to some other job.
pub(crate) fn is_in_background() -> bool {
    nix::unistd::tcgetpgrp(stdin()).is_ok_and(|owner| owner != nix::unistd::getpgrp())
}

/// While this lives, the user's terminal hands over each key at once, and does not echo it.
pub(crate) struct KeyByKey(Termios);

impl KeyByKey {
    pub(crate) fn begin() -> io::Result<Self> {
        let before = tcgetattr(stdin())?;
        for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
            let before = libc::termios::from(before.clone());
            let restore_and_end = move || {
                // SAFETY: `tcsetattr` is async-signal-safe, and `before` came from `tcgetattr`.
                unsafe { libc::tcsetattr(0, libc::TCSANOW, &before) };
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            };
            // SAFETY: the handler makes only async-signal-safe calls.
            unsafe { signal_hook::low_level::register(signal, restore_and_end) }?;
        }
        let mut direct = before.clone();
        direct.local_flags -= LocalFlags::ICANON | LocalFlags::ECHO;
        direct.control_chars[libc::VMIN] = 1;
        tcsetattr(stdin(), SetArg::TCSANOW, &direct)?;
        Ok(Self(before))
    }
}

impl Drop for KeyByKey {
    fn drop(&mut self) {
        // This fails only if the terminal has gone.
        let _ = tcsetattr(stdin(), SetArg::TCSANOW, &self.0);
    }
}
