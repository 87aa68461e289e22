//! Passes input to the program, records it, and tells when the program is waiting for more.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};

use super::Control;
use super::typist::Typist;
use crate::os::{self, Handle, Process, Wanted};
use crate::run::Surroundings;

const MOST_RECORDED: usize = 16 << 20;
const LARGEST_WRITE: usize = 64 << 10;

pub(super) enum Source {
    /// Nothing more will come.
    Ended,
    Stream(File),
    Terminal(Box<Typist>),
    /// Whatever another feed is given.
    Following,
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
    /// Whether it said that it will not show the answer.
    pub(super) is_hidden: bool,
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
            is_hidden: false,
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
        // On Windows an empty write can look like the end, and one that does not fit whole is refused.
        match self.unsent.as_slices().0.chunks(LARGEST_WRITE).next().map_or(Ok(0), |piece| sink.write(piece))
        {
            Ok(count) => drop(self.unsent.drain(..count)),
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
            Err(_) if self.is_terminal() => self.unsent.clear(),
            Err(_) => (self.source, self.sink) = (Source::Ended, None),
        }
        if self.unsent.is_empty() && matches!(self.source, Source::Ended) {
            self.sink = None;
        }
    }

    /// Passes on what `leader` has been given since the last call, unless it may have been read otherwise.
    pub(super) fn follow(&mut self, leader: &Self) -> Option<()> {
        // Only the terminal itself knows for sure what its rarer editing keys did.
        let is_edited =
            || leader.recorded.iter().any(|key| key.is_ascii_control() && !b"\r\n\x7f".contains(key));
        let lines = leader.is_terminal().then(|| as_lines(&leader.recorded));
        let new = lines.as_ref().unwrap_or(&leader.recorded).get(self.recorded.len()..)?;
        (leader.is_recorded_whole && new.is_ascii() && !(leader.is_terminal() && is_edited()))
            .then_some(())?;
        self.queue(new);
        if matches!(leader.source, Source::Ended) {
            self.source = Source::Ended;
        }
        self.write();
        Some(())
    }

    pub(super) fn notice(&mut self, output: &[u8]) {
        if let Source::Terminal(typist) = &mut self.source {
            typist.notice(output);
        }
    }

    /// Passes on what the user did at the terminal, or else an old answer.
    pub(super) fn take_keys(
        &mut self,
        is_waiting: bool,
        control: &Control,
        may_replay: impl FnOnce() -> Option<bool>,
    ) {
        if let (Source::Terminal(typist), Some(terminal)) = (&mut self.source, &self.sink) {
            typist.is_hidden = self.is_hidden;
            let keys = typist.next_keys(terminal, is_waiting, control, may_replay);
            self.queue(&keys);
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self.source, Source::Terminal(_))
    }

    /// Whether the program is held up by input that may yet come.
    pub(super) fn is_awaited(&self, process: &Process, is_idle: bool) -> bool {
        let may_come = !matches!(self.source, Source::Ended) && self.unsent.is_empty();
        may_come && is_idle && process.is_reading_input().unwrap_or(self.is_asked)
    }

    /// Notes what the program was given.
    pub(super) fn finish(self, surroundings: &mut Surroundings) {
        (surroundings.stdin, surroundings.answers) = match self.source {
            Source::Terminal(typist) => (as_lines(&self.recorded), typist.finish()),
            _ => (self.recorded, Vec::new()),
        };
        if !self.is_recorded_whole {
            surroundings.unrepeatable = Some("its input was too large to keep".into());
        }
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
