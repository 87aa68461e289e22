//! Starts a traced run, connected to pipes or to a terminal of its own.

use std::io;
use std::process::{Command, ExitStatus};

use super::feed::{Feed, Source};
use super::interpreter::{MODULES, Python, start};
use super::job::{Console, Echo, Job};
use super::session::{Session, Stream};
use crate::error::{Doing, Result};
use crate::os::{self, Channel, Handle, PseudoTerminal};
use crate::run::Run;

/// A process that is in `session.main`, waiting for its job.
pub(crate) struct Child<'a> {
    /// It leads a process group, which is killed if the run is stopped.
    pub(crate) pid: i32,
    pub(crate) channel: Channel,
    pub(crate) stdin: Handle,
    pub(crate) stdout: Handle,
    pub(crate) stderr: Handle,
    pub(crate) wait: Box<dyn FnOnce() -> io::Result<ExitStatus> + 'a>,
}

/// Runs the job in a process that a sandbox started.
pub(crate) fn trace_child(child: Child, job: &Job, stdin: &[u8]) -> Result<Run> {
    let streams = [Stream::new(child.stdout, None), Stream::new(child.stderr, None)];
    Session::new(child.pid, child.channel, streams, Feed::new(child.stdin, stdin, Source::Ended), job)
        .attend(child.wait)
}

/// Runs the job in a fresh interpreter, in the current folder, with no guards.
pub(crate) fn trace(python: &Python, job: &Job, console: Console) -> Result<Run> {
    crate::syntax::read_source(&job.script)?;
    trace_command(Command::new(&python.path), job, console)
}

pub(super) fn trace_command(mut command: Command, job: &Job, console: Console) -> Result<Run> {
    let inherited = std::env::var("PYTHONHASHSEED").ok().and_then(|seed| seed.parse().ok());
    let hash_seed = job.hash_seed.or(inherited).unwrap_or_else(|| fastrand::u32(1..));
    command.env("PYTHONHASHSEED", hash_seed.to_string());
    os::die_with_us(&mut command);
    let (streams, feed) =
        connect(&mut command, console).doing(|| "connect the program's input and output")?;
    let (mut child, channel) = start(command, MODULES)?;
    let job = Job { hash_seed: Some(hash_seed), ..job.clone() };
    Session::new(child.id() as i32, channel, streams, feed, &job).attend(|| child.wait())
}

fn connect(command: &mut Command, console: Console) -> io::Result<([Stream; 2], Feed)> {
    match console {
        Console::Given(input) => pipes(command, &input, Source::Ended, [None, None]),
        Console::Piped { input, stdout, stderr } => {
            pipes(command, &[], Source::Stream(input.into()), [stdout, stderr])
        }
        Console::Terminal { size, replay, keys, screen } => {
            let PseudoTerminal { ours, theirs } = PseudoTerminal::open(size)?;
            command.stdin(theirs.try_clone()?).stdout(theirs.try_clone()?).stderr(theirs.try_clone()?);
            let feed =
                Feed::new(ours.try_clone()?.into(), &[], Source::Terminal { keys, replay: replay.into() });
            Ok(([Stream::new(ours.try_clone()?.into(), Some(screen)), Stream::default()], feed))
        }
    }
}

fn pipes(
    command: &mut Command,
    given: &[u8],
    source: Source,
    echoes: [Option<Echo>; 2],
) -> io::Result<([Stream; 2], Feed)> {
    let ((their_input, input), (stdout, their_stdout), (stderr, their_stderr)) =
        (io::pipe()?, io::pipe()?, io::pipe()?);
    command.stdin(their_input).stdout(their_stdout).stderr(their_stderr);
    let [echo_stdout, echo_stderr] = echoes;
    let streams = [Stream::new(stdout.into(), echo_stdout), Stream::new(stderr.into(), echo_stderr)];
    Ok((streams, Feed::new(input.into(), given, source)))
}
