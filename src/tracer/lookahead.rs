//! The plain copy that runs beside a long traced run: `python/lookahead.py` says why.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread::JoinHandle;

use super::Control;
use super::feed::{Feed, Source};
use super::interpreter::{MODULES, start};
use super::marshal::Data;
use crate::os::{self, Channel, Limits, Process};

/// A copy that never ends must not take the machine with it.
const LIMITS: Limits = Limits { memory: 512 << 20, file_size: MOST_OUTPUT, processor_seconds: 300 };
const MOST_OUTPUT: u64 = 16 << 20;

pub(super) struct Lookahead {
    command: Option<Command>,
    copy: Option<PlainCopy>,
}

struct PlainCopy {
    child: Child,
    process: Process,
    control: Arc<Control>,
    feed: Feed,
    output: Option<JoinHandle<Option<String>>>,
    _held: (Channel, Box<dyn std::any::Any>),
}

impl Lookahead {
    /// For the same interpreter, folder and environment as `traced`.
    pub(super) fn beside(traced: &Command) -> Self {
        let mut command = Command::new(traced.get_program());
        command.envs(traced.get_envs().filter_map(|(name, value)| Some((name, value?))));
        traced.get_current_dir().map(|folder| command.current_dir(folder));
        Self { command: Some(command), copy: None }
    }

    /// The copy's whole output once it has ended well. Until then, whether it still may.
    /// The first call starts it, with these arguments, seed and mark for prompts.
    pub(super) fn answer(&mut self, orders: [Data; 3], input: &Feed, control: &Arc<Control>) -> Data {
        if let Some(command) = self.command.take() {
            self.copy = PlainCopy::start(command, orders, Arc::clone(control));
        }
        let answer = self.copy.as_mut().and_then(|copy| copy.answer(input));
        self.copy.take_if(|_| answer != Some(Data::Bool(true)));
        answer.unwrap_or(Data::Bool(false))
    }
}

impl PlainCopy {
    fn start(mut command: Command, orders: [Data; 3], control: Arc<Control>) -> Option<Self> {
        let (theirs, ours) = os::pipe().ok()?;
        command.stdin(theirs).stdout(Stdio::piped()).stderr(Stdio::null());
        os::die_with_us(&mut command);
        let modules = [MODULES, &[("plain", include_str!("python/plain.py"))]].concat();
        let (child, process, mut channel) = start(command, &modules).ok()?;
        let Limits { memory, file_size, processor_seconds } = LIMITS;
        let limits = [("memory", memory), ("file_size", file_size), ("processor_seconds", processor_seconds)];
        let limits =
            Data::Items(limits.map(|(name, most)| Data::Items(vec![name.into(), most.into()])).into());
        let orders = Data::Items(orders.into_iter().chain([limits]).collect()).framed();
        let is_ready = process.limit(&LIMITS).is_ok() && channel.write_all(&orders).is_ok();
        let (feed, tether) = (Feed::new(ours.into(), &[], Source::Following), Box::new(process.tether()));
        *control.plain_copy() = Some(process.clone());
        let mut copy = Self { child, process, control, feed, output: None, _held: (channel, tether) };
        let stdout = copy.child.stdout.take().filter(|_| is_ready)?;
        let read = move || std::io::read_to_string(stdout.take(MOST_OUTPUT)).ok();
        copy.output = Some(std::thread::Builder::new().spawn(read).ok()?);
        Some(copy)
    }

    fn answer(&mut self, input: &Feed) -> Option<Data> {
        self.feed.follow(input)?;
        if !self.output.as_ref()?.is_finished() || !self.process.has_ended()? {
            return Some(Data::Bool(true));
        }
        let output = self.output.take()?.join().ok()??;
        (self.child.wait().ok()?.success() && (output.len() as u64) < MOST_OUTPUT)
            .then_some(Data::Str(output))
    }
}

impl Drop for PlainCopy {
    fn drop(&mut self) {
        *self.control.plain_copy() = None;
        if let Ok(None) = self.child.try_wait() {
            self.process.kill();
            let _ = self.child.wait();
        }
    }
}
