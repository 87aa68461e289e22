//! Starts a traced run, connected to pipes or to a terminal of its own.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, ExitStatus};

use nix::pty::{Winsize, openpty};

use super::feed::{Feed, Source};
use super::session::{Session, Stream};
use super::{Console, Echo, Job, MODULES, Python, start};
use crate::error::{Doing, Result};
use crate::run::Run;

/// A process that is in `session.main`, waiting for its job.
pub(crate) struct Child<'a> {
    /// It leads a process group, which is killed if the run is stopped.
    pub(crate) pid: i32,
    pub(crate) channel: UnixStream,
    pub(crate) stdin: OwnedFd,
    pub(crate) stdout: OwnedFd,
    pub(crate) stderr: OwnedFd,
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
    die_with_us(&mut command);
    let (streams, feed) =
        connect(&mut command, console).doing(|| "connect the program's input and output")?;
    let (mut child, channel) = start(command, MODULES)?;
    let job = Job { hash_seed: Some(hash_seed), ..job.clone() };
    Session::new(child.id() as i32, channel, streams, feed, &job).attend(|| child.wait())
}

#[cfg(target_os = "linux")]
fn die_with_us(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: `prctl` is async-signal-safe.
    unsafe { command.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGKILL)?)) };
}

#[cfg(not(target_os = "linux"))]
fn die_with_us(_: &mut Command) {}

fn connect(command: &mut Command, console: Console) -> io::Result<([Stream; 2], Feed)> {
    match console {
        Console::Given(input) => pipes(command, &input, Source::Ended, [None, None]),
        Console::Piped { input, stdout, stderr } => {
            pipes(command, &[], Source::Stream(input.into()), [stdout, stderr])
        }
        Console::Terminal { size: (ws_row, ws_col), replay, keys, screen } => {
            let terminal = openpty(&Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }, None)?;
            erase_whole_characters(&terminal.slave)?;
            // The copies close on exec, unlike the descriptors that `openpty` gives.
            let (ours, theirs) = (File::from(terminal.master), File::from(terminal.slave));
            command.stdin(theirs.try_clone()?).stdout(theirs.try_clone()?).stderr(theirs.try_clone()?);
            let feed =
                Feed::new(ours.try_clone()?.into(), &[], Source::Terminal { keys, replay: replay.into() });
            Ok(([Stream::new(ours.try_clone()?.into(), Some(screen)), Stream::default()], feed))
        }
    }
}

fn erase_whole_characters(terminal: &OwnedFd) -> nix::Result<()> {
    use nix::sys::termios::{InputFlags, SetArg, tcgetattr, tcsetattr};
    let mut settings = tcgetattr(terminal)?;
    settings.input_flags |= InputFlags::IUTF8;
    tcsetattr(terminal, SetArg::TCSANOW, &settings)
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
