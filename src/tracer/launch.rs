//! Starts a traced run, connected to pipes or to a terminal of its own.

use std::io;
use std::process::{Command, ExitStatus};

use super::feed::{Feed, Source};
use super::interpreter::{MODULES, Python, start};
use super::job::{Console, Job};
use super::lookahead::Lookahead;
use super::session::{Session, Wires};
use super::stream::Stream;
use super::typist::Typist;
use crate::error::{Doing, Result};
use crate::os::{self, Channel, Handle, Process, PseudoTerminal};
use crate::run::{Place, Run};

/// A process that is in `session.main`, waiting for its job.
pub(crate) struct Child<'a> {
    pub(crate) process: Process,
    pub(crate) channel: Channel,
    pub(crate) stdin: Handle,
    pub(crate) stdout: Handle,
    pub(crate) stderr: Handle,
    pub(crate) wait: Box<dyn FnOnce() -> io::Result<ExitStatus> + 'a>,
}

/// Runs the job in a process that a sandbox started.
pub(crate) fn trace_child(child: Child, job: &Job, stdin: &[u8]) -> Result<Run> {
    let streams = [Stream::new(child.stdout, None), Stream::new(child.stderr, None), Stream::default()];
    let feed = Feed::new(child.stdin, stdin, Source::Ended);
    let wires = Wires { streams, feed, is_own: false, lookahead: None };
    Session::new(child.process, child.channel, wires, job).attend(child.wait)
}

/// Runs the job in a fresh interpreter, in the current folder, with no guards.
pub(crate) fn trace(python: &Python, job: &Job, console: Console) -> Result<Run> {
    crate::syntax::read_source(&job.script)?;
    let mut run = trace_command(Command::new(&python.path), job, console)?;
    run.surroundings.place = Place::of(&job.script, &python.path);
    Ok(run)
}

pub(super) fn trace_command(mut command: Command, job: &Job, console: Console) -> Result<Run> {
    let inherited = std::env::var("PYTHONHASHSEED").ok().and_then(|seed| seed.parse().ok());
    let hash_seed = job.hash_seed.or(inherited).unwrap_or_else(|| fastrand::u32(1..));
    command.env("PYTHONHASHSEED", hash_seed.to_string());
    os::die_with_us(&mut command);
    let wires = connect(&mut command, console).doing(|| "connect the program's input and output")?;
    let (mut child, process, channel) = start(command, MODULES)?;
    let (job, _tether) = (Job { hash_seed: Some(hash_seed), ..job.clone() }, process.tether());
    *job.control.process() = Some(process.clone());
    Session::new(process, channel, wires, &job).attend(|| {
        *job.control.process() = None;
        child.wait()
    })
}

fn connect(command: &mut Command, console: Console) -> io::Result<Wires> {
    let mut streams = <[Stream; 3]>::default();
    let (feed, echoes) = match console {
        Console::Given(input) => (piped_input(command, &input, Source::Ended)?, Some([None, None])),
        Console::Piped { input, stdout, stderr } => {
            (piped_input(command, &[], Source::Stream(input.into()))?, Some([stdout, stderr]))
        }
        Console::Terminal { size, replay, keys, screen, redirected } => {
            let PseudoTerminal(ours) = PseudoTerminal::open(size, command)?;
            streams[2] = Stream::new(ours.try_clone()?.into(), Some(screen));
            (Feed::new(ours.into(), &[], Source::Terminal(Box::new(Typist::new(keys, replay)))), redirected)
        }
    };
    if let Some([echo_stdout, echo_stderr]) = echoes {
        let ((stdout, their_stdout), (stderr, their_stderr)) = (os::pipe()?, os::pipe()?);
        command.stdout(their_stdout).stderr(their_stderr);
        (streams[0], streams[1]) =
            (Stream::new(stdout.into(), echo_stdout), Stream::new(stderr.into(), echo_stderr));
    }
    Ok(Wires { streams, feed, is_own: true, lookahead: Some(Lookahead::beside(command)) })
}

fn piped_input(command: &mut Command, given: &[u8], source: Source) -> io::Result<Feed> {
    let (theirs, ours) = os::pipe()?;
    command.stdin(theirs);
    Ok(Feed::new(ours.into(), given, source))
}
