//! A terminal of its own for a child, and the modes of the user's.

use std::fs::File;
use std::io::{self, stdin};
use std::os::fd::AsRawFd;

use nix::pty::{Winsize, openpty};
use nix::sys::termios::{InputFlags, LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};

pub(crate) struct PseudoTerminal {
    /// Takes keys and gives what is shown.
    pub(crate) ours: File,
    pub(crate) theirs: File,
}

impl PseudoTerminal {
    pub(crate) fn open(size: (u16, u16)) -> io::Result<Self> {
        let terminal = openpty(&window(size), None)?;
        // So that Backspace erases a whole character.
        let mut settings = tcgetattr(&terminal.slave)?;
        settings.input_flags |= InputFlags::IUTF8;
        tcsetattr(&terminal.slave, SetArg::TCSANOW, &settings)?;
        // The copies close on exec, unlike the descriptors that `openpty` gives.
        Ok(Self { ours: terminal.master.try_clone()?.into(), theirs: terminal.slave.try_clone()?.into() })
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
pub(crate) fn users_terminal() -> io::Result<File> {
    File::options().read(true).write(true).open("/dev/tty")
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
