//! Runs the real binary in a pseudo-terminal, and reads its screen as a user would.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tui_term::vt100::Parser;

use crate::support::{Folder, ROOTWARD};

/// Only a test that is failing ever waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Terminal {
    child: Box<dyn Child>,
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write>,
    output: Receiver<Vec<u8>>,
    emulator: Parser,
    modes_at_start: String,
    /// Every byte that rootward has written.
    pub written: Vec<u8>,
}

impl Terminal {
    pub fn start(folder: &Folder, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        Self::start_program(folder, &ROOTWARD, arguments, variables)
    }

    /// A shell with job control, in which `$ROOTWARD` is the binary.
    pub fn shell(folder: &Folder) -> Self {
        let variables = [("ROOTWARD", &**ROOTWARD), ("PS1", "ready> "), ("ENV", "")];
        let mut terminal = Self::start_program(folder, "sh", &["-i"], &variables);
        terminal.sees("ready>");
        terminal
    }

    fn start_program(folder: &Folder, program: &str, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        let plain = folder.command(arguments);
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(folder.path());
        ["NO_COLOR", "COLORTERM", "VISUAL", "LC_ALL", "LC_CTYPE"]
            .iter()
            .for_each(|name| command.env_remove(name));
        for (name, value) in plain.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            }
        }
        for (name, value) in [("TERM", "xterm-256color"), ("LANG", "C.UTF-8")].iter().chain(variables) {
            command.env(name, value);
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_at_start = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self {
            child,
            master: pty.master,
            keyboard,
            output,
            emulator: Parser::new(24, 80, 0),
            modes_at_start,
            written: Vec::new(),
        }
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.screen().contains(text) {
            assert!(self.read(deadline), "no {text:?} in\n{}", self.screen());
        }
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn process(&self) -> nix::unistd::Pid {
        nix::unistd::Pid::from_raw(self.child.process_id().unwrap() as i32)
    }

    /// Waits for the exit status, and asserts that the terminal is as it was found.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        assert!(Instant::now() < deadline, "still running:\n{}", self.screen());
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), tui_term::vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_at_start);
        self.child.wait().unwrap().exit_code()
    }

    fn read(&mut self, deadline: Instant) -> bool {
        let left = deadline.checked_duration_since(Instant::now());
        let Some(bytes) = left.and_then(|left| self.output.recv_timeout(left).ok()) else { return false };
        self.emulator.process(&bytes);
        self.written.extend(bytes);
        true
    }
}

pub fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
