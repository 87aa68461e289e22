//! Attends to a running child: its output, its input, its records and its time limit.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::conversation::Conversation;
use super::feed::Feed;
use super::job::{Echo, Job};
use crate::error::{Doing, Result};
use crate::os::{self, Channel, Handle, Process, Wanted, never_block};
use crate::run::Run;

/// How often the clock, the keys and the stop button are looked at.
const TICK: Duration = Duration::from_millis(10);
/// How long a program has to stop by itself before it is killed.
const GRACE: Duration = Duration::from_secs(1);
const LARGEST_MESSAGE: usize = 128 << 20;

/// One of the program's streams of output.
#[derive(Default)]
pub(super) struct Stream {
    file: Option<File>,
    echo: Option<Echo>,
    capture: Capture,
}

impl Stream {
    pub(super) fn new(descriptor: Handle, echo: Option<Echo>) -> Self {
        never_block(&descriptor);
        Self { file: Some(descriptor.into()), echo, capture: Capture::default() }
    }

    /// Returns whether there may be more to read at once.
    fn read(&mut self, buffer: &mut [u8]) -> bool {
        let Some(file) = &mut self.file else { return false };
        match file.read(buffer) {
            Ok(count @ 1..) => {
                self.capture.add(&buffer[..count]);
                self.echo.iter_mut().for_each(|echo| echo(&buffer[..count]));
                return true;
            }
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
            _ => self.file = None,
        }
        false
    }
}

pub(super) struct Session<'a> {
    process: Process,
    job: &'a Job,
    channel: Option<Channel>,
    received: Vec<u8>,
    streams: [Stream; 2],
    feed: Feed,
    conversation: Conversation<'a>,
    running_time: Duration,
    asked_to_stop: Option<Instant>,
}

impl<'a> Session<'a> {
    pub(super) fn new(pid: i32, channel: Channel, streams: [Stream; 2], feed: Feed, job: &'a Job) -> Self {
        let conversation = Conversation::new(job, feed.is_terminal());
        let (process, channel, received) = (Process::new(pid), Some(channel), Vec::new());
        Self {
            process,
            job,
            channel,
            received,
            streams,
            feed,
            conversation,
            running_time: Duration::ZERO,
            asked_to_stop: None,
        }
    }

    /// Runs until the child ends. `wait` collects its status.
    pub(super) fn attend(mut self, wait: impl FnOnce() -> std::io::Result<ExitStatus>) -> Result<Run> {
        let outcome = self.pump();
        if outcome.is_err() || self.asked_to_stop.is_some() || self.conversation.has_stopped() {
            // The group is gone already unless the program left children behind.
            self.process.kill();
        }
        let status = wait().doing(|| "wait for Python")?;
        outcome?;
        let mut buffer = vec![0; 1 << 16];
        for stream in &mut self.streams {
            // A child that it left running may write for ever.
            (0..64).find(|_| !stream.read(&mut buffer));
        }
        let is_terminal = self.feed.is_terminal();
        let [mut stdout, stderr] = self.streams.map(|stream| stream.capture.finish());
        if is_terminal {
            stdout.text = stdout.text.replace("\r\n", "\n");
        }
        self.conversation.into_run(status, self.asked_to_stop.is_some(), [stdout, stderr], self.feed.finish())
    }

    fn pump(&mut self) -> Result<()> {
        let (mut buffer, mut last_tick) = (vec![0; 1 << 18], Instant::now());
        self.feed.write();
        loop {
            let [channel, stdout, stderr, input, _] = self.ready();
            if channel {
                self.receive(&mut buffer)?;
            }
            for (stream, _) in self.streams.iter_mut().zip([stdout, stderr]).filter(|(_, is_ready)| *is_ready)
            {
                stream.read(&mut buffer);
            }
            if input {
                self.feed.read();
            }
            let is_idle = !(channel || stdout || stderr || input);
            self.mind_the_clock(std::mem::replace(&mut last_tick, Instant::now()).elapsed(), is_idle);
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
    fn ready(&self) -> [bool; 5] {
        let [stdout, stderr] =
            self.streams.each_ref().map(|stream| stream.file.as_ref().map(Wanted::readable));
        let channel = self.channel.as_ref().map(Wanted::readable);
        os::wait_for([channel, stdout, stderr, self.feed.readable(), self.feed.writable()], TICK)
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
            if let Some(reply) = self.conversation.hear(message)? {
                // If it has died, the next read says so.
                let _ = channel.write_all(&reply.framed());
            }
            self.feed.is_asked = self.conversation.is_asking;
            unread = rest;
        }
        self.received.drain(..self.received.len() - unread.len());
        self.job.control.steps.store(self.conversation.steps(), Relaxed);
        Ok(())
    }

    fn mind_the_clock(&mut self, elapsed: Duration, is_idle: bool) {
        let is_waiting = self.feed.is_awaited(self.process, is_idle);
        self.job.control.waiting_for_input.store(is_waiting, Relaxed);
        if !is_waiting && self.conversation.has_begun() {
            self.running_time += elapsed;
        }
        let is_interrupted = self.feed.take_keys(is_waiting);
        let is_overdue = self.job.timeout.is_some_and(|timeout| self.running_time > timeout);
        match self.asked_to_stop {
            Some(since) if since.elapsed() > GRACE => self.process.kill(),
            None if is_interrupted || is_overdue || self.job.control.stop.load(Relaxed) => {
                self.asked_to_stop = Some(Instant::now());
                self.conversation.expect_stop();
                self.process.ask_to_stop();
            }
            _ => {}
        }
    }
}
