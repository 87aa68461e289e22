//! Passes input to the program, records it, and tells when the program is waiting for more.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::sync::mpsc::Receiver;

use super::job::Keys;
use crate::os::{self, Handle, Process, Wanted};

const MOST_RECORDED: usize = 16 << 20;
const CONTROL_C: u8 = 3;

pub(super) enum Source {
    /// Nothing more will come.
    Ended,
    Stream(File),
    Terminal {
        keys: Receiver<Keys>,
        replay: VecDeque<u8>,
    },
}

pub(super) struct Feed {
    source: Source,
    /// The program's end. It is closed once all the input has been passed on.
    sink: Option<File>,
    unsent: VecDeque<u8>,
    recorded: Vec<u8>,
    is_recorded_whole: bool,
    /// Whether the program said that it is asking, and has not been answered.
    pub(super) is_asked: bool,
}

impl Feed {
    pub(super) fn new(sink: Handle, given: &[u8], source: Source) -> Self {
        os::never_block(&sink);
        let (unsent, recorded) = Default::default();
        let mut feed = Self {
            source,
            sink: Some(sink.into()),
            unsent,
            recorded,
            is_recorded_whole: true,
            is_asked: false,
        };
        feed.queue(given);
        feed
    }

    fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.is_recorded_whole &= self.recorded.len() + bytes.len() <= MOST_RECORDED;
        if self.is_recorded_whole {
            self.recorded.extend(bytes);
        }
        self.is_asked &= !bytes.iter().any(|byte| b"\r\n".contains(byte));
    }

    /// The stream to wait on for more, unless there is enough to be going on with.
    pub(super) fn readable(&self) -> Option<Wanted<'_>> {
        let Source::Stream(stream) = &self.source else { return None };
        self.unsent.is_empty().then(|| Wanted::readable(stream))
    }

    pub(super) fn writable(&self) -> Option<Wanted<'_>> {
        self.sink.as_ref().filter(|_| !self.unsent.is_empty()).map(Wanted::writable)
    }

    pub(super) fn read(&mut self) {
        let (Source::Stream(stream), mut buffer) = (&mut self.source, [0; 8192]) else { return };
        match stream.read(&mut buffer) {
            Ok(count @ 1..) => self.queue(&buffer[..count]),
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
            _ => self.source = Source::Ended,
        }
    }

    pub(super) fn write(&mut self) {
        let Some(sink) = &mut self.sink else { return };
        match sink.write(self.unsent.as_slices().0) {
            Ok(count) => drop(self.unsent.drain(..count)),
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
            Err(_) => (self.source, self.sink) = (Source::Ended, None),
        }
        if self.unsent.is_empty() && matches!(self.source, Source::Ended) {
            self.sink = None;
        }
    }

    /// Passes on what the user did at the terminal. Returns whether that included Ctrl-C.
    pub(super) fn take_keys(&mut self, is_waiting: bool) -> bool {
        let Source::Terminal { keys, replay } = &mut self.source else { return false };
        let line = replay.iter().position(|&byte| byte == b'\n').map_or(replay.len(), |end| end + 1);
        let mut typed: Vec<u8> = replay.drain(..if is_waiting { line } else { 0 }).collect();
        for event in keys.try_iter() {
            match (event, &self.sink) {
                (Keys::Typed(bytes), _) => typed.extend(bytes),
                (Keys::Resized(rows, columns), Some(terminal)) => {
                    os::resize_terminal(terminal, (rows, columns))
                }
                _ => {}
            }
        }
        let is_interrupt = typed.contains(&CONTROL_C);
        typed.retain(|&byte| byte != CONTROL_C);
        self.queue(&typed);
        is_interrupt
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self.source, Source::Terminal { .. })
    }

    /// Whether the program is held up by input that may yet come.
    pub(super) fn is_awaited(&self, process: Process, is_idle: bool) -> bool {
        let may_come = !matches!(self.source, Source::Ended) && self.unsent.is_empty();
        may_come && is_idle && process.is_reading_input().unwrap_or(self.is_asked)
    }

    /// What the program was given, or `None` if that was too much to keep.
    pub(super) fn finish(self) -> Option<Vec<u8>> {
        let is_terminal = self.is_terminal();
        self.is_recorded_whole.then(|| if is_terminal { as_lines(&self.recorded) } else { self.recorded })
    }
}

/// The lines that a terminal makes of these keys, after erasing.
fn as_lines(keys: &[u8]) -> Vec<u8> {
    let (mut lines, mut line) = (String::new(), String::new());
    for key in String::from_utf8_lossy(keys).chars() {
        match key {
            '\r' | '\n' => lines += &(std::mem::take(&mut line) + "\n"),
            '\x7f' => drop(line.pop()),
            '\x15' => line.clear(),
            '\x17' => line.truncate(line.trim_end().rfind(' ').map_or(0, |space| space + 1)),
            '\x04' => lines += &std::mem::take(&mut line),
            _ => line.push(key),
        }
    }
    lines.into_bytes()
}
