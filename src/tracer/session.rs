//! Attends to a running child: its output, its input, its records and its time limit.

use std::io::{ErrorKind, Read, Write};
use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::conversation::Conversation;
use super::feed::Feed;
use super::job::Job;
use super::leave::Leave;
use super::lookahead::Lookahead;
use super::marshal::Data;
use super::stopping::{Stopper, Tick};
use super::stream::Stream;
use crate::error::{Doing, Result};
use crate::os::{self, Channel, Process, Wanted, never_block};
use crate::run::Run;

/// How often the clock, the keys and the stop button are looked at.
const TICK: Duration = Duration::from_millis(10);
/// After a longer one, rootward was most likely suspended, and the program with it.
const LONGEST_TICK: Duration = Duration::from_millis(500);
const LARGEST_MESSAGE: usize = 128 << 20;

/// How a child is connected to rootward.
pub(super) struct Wires {
    /// Standard output, standard error and its terminal, as far as it has them.
    pub(super) streams: [Stream; 3],
    pub(super) feed: Feed,
    /// Whether it is the user's own run, with real files and real passwords.
    pub(super) is_own: bool,
    pub(super) lookahead: Option<Lookahead>,
}

pub(super) struct Session<'a> {
    process: Process,
    job: &'a Job,
    channel: Option<Channel>,
    received: Vec<u8>,
    streams: [Stream; 3],
    feed: Feed,
    conversation: Conversation<'a>,
    stopper: Stopper,
    leave: Leave,
    lookahead: Option<Lookahead>,
    writes_to_terminal: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(process: Process, channel: Channel, wires: Wires, job: &'a Job) -> Self {
        let Wires { streams, feed, is_own, lookahead } = wires;
        let (writes_to_terminal, mut leave) = (streams[0].file.is_none(), Leave::default());
        leave.has_replayed = !feed.is_terminal();
        Self {
            process,
            job,
            channel: Some(channel),
            received: Vec::new(),
            streams,
            feed,
            conversation: Conversation::new(job, is_own, writes_to_terminal),
            stopper: Stopper::new(is_own),
            leave,
            lookahead,
            writes_to_terminal,
        }
    }

    /// Runs until the child ends. `wait` collects its status.
    pub(super) fn attend(mut self, wait: impl FnOnce() -> std::io::Result<ExitStatus>) -> Result<Run> {
        let outcome = self.pump();
        self.lookahead = None;
        if outcome.is_err() || self.stopper.has_begun() || self.conversation.has_stopped() {
            // The group is gone already unless the program left children behind.
            self.process.kill();
        }
        if let Err(error) = outcome {
            // On macOS a process cannot end while its terminal is open with output unread.
            drop((self.streams, self.feed));
            return wait().doing(|| "wait for Python").and(Err(error));
        }
        let status = wait().doing(|| "wait for Python")?;
        let mut buffer = vec![0; 1 << 16];
        for stream in &mut self.streams {
            // A child that it left running may write for ever.
            (0..64).find(|_| stream.read(&mut buffer).is_empty());
        }
        let [mut stdout, stderr, shown] = self.streams.map(|stream| stream.capture.finish());
        if self.writes_to_terminal {
            (stdout.text, stdout.truncated) = (shown.text.replace("\r\n", "\n"), shown.truncated);
        }
        self.conversation.surroundings.had_screen = self.writes_to_terminal;
        self.feed.finish(&mut self.conversation.surroundings);
        self.conversation.into_run(status, self.stopper.has_begun(), [stdout, stderr])
    }

    fn pump(&mut self) -> Result<()> {
        let (mut buffer, mut last_tick) = (vec![0; 1 << 18], Instant::now());
        self.feed.write();
        loop {
            let [channel, outputs @ .., input, _] = self.ready();
            if channel {
                self.receive(&mut buffer)?;
            }
            for (stream, _) in self.streams.iter_mut().zip(outputs).filter(|(_, is_ready)| *is_ready) {
                self.feed.notice(stream.read(&mut buffer));
            }
            if input {
                self.feed.read();
            }
            let is_idle = !(channel || input || outputs.contains(&true));
            self.tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed(), is_idle, !channel)?;
            self.feed.write();
            let is_silent = self.channel.is_none() && self.streams.iter().all(|stream| stream.file.is_none());
            if (is_idle || self.channel.is_none()) && self.has_ended(is_silent) {
                // Its last words may have come since the poll.
                self.channel.iter().for_each(never_block);
                while self.channel.is_some() {
                    self.receive(&mut buffer)?;
                }
                return Ok(());
            }
        }
    }

    /// Waits one tick at most, and says which of the channel, the outputs and the input are ready.
    fn ready(&self) -> [bool; 6] {
        let [stdout, stderr, terminal] =
            self.streams.each_ref().map(|stream| stream.file.as_ref().map(Wanted::readable));
        let channel = self.channel.as_ref().map(Wanted::readable);
        os::wait_for([channel, stdout, stderr, terminal, self.feed.readable(), self.feed.writable()], TICK)
    }

    /// Whether the process is over. Its descriptors can close before it ends, or outlive it.
    fn has_ended(&self, is_silent: bool) -> bool {
        // Having said goodbye and closed everything, it is exiting.
        (is_silent && self.conversation.is_over()) || self.process.has_ended().unwrap_or(is_silent)
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Result<()> {
        let Some(channel) = &mut self.channel else { return Ok(()) };
        match channel.read(buffer) {
            Ok(count @ 1..) => self.received.extend(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            _ => {
                self.channel = None;
                return Ok(());
            }
        }
        let mut unread = &self.received[..];
        while let Some((size, rest)) = unread.split_first_chunk() {
            let size = u32::from_le_bytes(*size) as usize;
            let Some((message, rest)) = rest.split_at_checked(size) else {
                // The program must have written to the channel itself.
                unread = if size > LARGEST_MESSAGE { &[] } else { unread };
                break;
            };
            let reply = self.conversation.hear(message)?.or_else(|| {
                Some(self.lookahead.as_mut()?.answer(
                    self.conversation.orders_ahead.take()?,
                    &self.feed,
                    &self.job.control,
                ))
            });
            if let Some(reply) = reply {
                // If it has died, the next read says so.
                let _ = channel.write_all(&reply.framed());
            }
            (self.feed.is_asked, self.feed.is_hidden) =
                (self.conversation.is_asking, self.conversation.is_hiding);
            unread = rest;
        }
        self.received.drain(..self.received.len() - unread.len());
        self.job.control.steps.store(self.conversation.steps(), Relaxed);
        Ok(())
    }

    fn tick(&mut self, length: Duration, is_idle: bool, is_quiet: bool) -> Result<()> {
        let control = &self.job.control;
        self.leave.awaited = self.leave.awaited.take().or(self.conversation.change.take());
        if let (Some(asks_again), Some(channel)) = (self.leave.grant(control)?, &mut self.channel) {
            let _ = channel.write_all(&Data::Bool(asks_again).framed());
        }
        if self.leave.awaited.is_some() {
            return Ok(());
        }
        if control.is_unread.load(Relaxed) {
            self.streams[0].file = None;
        }
        let is_waiting = self.feed.is_awaited(&self.process, is_idle);
        control.waiting_for_input.store(is_waiting, Relaxed);
        self.feed.take_keys(is_waiting, control, || self.leave.may_replay(control, &self.process));
        let tick = Tick {
            length: length.min(LONGEST_TICK),
            is_running: !is_waiting && self.conversation.has_begun(),
            is_quiet,
            has_answered: self.conversation.has_stopped(),
            is_endless: self.conversation.surroundings.endless_loop.is_some(),
        };
        self.stopper.tick(&tick, self.job, &self.process);
        if self.stopper.has_begun() {
            self.conversation.expect_stop();
        }
        Ok(())
    }
}
