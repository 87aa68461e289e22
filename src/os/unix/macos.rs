//! What macOS lacks, or does in another way than Linux.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::poll::{PollFd, PollFlags};
use nix::sys::select::{FdSet, select};
use nix::sys::signal::{Signal, killpg};
use nix::sys::time::{TimeVal, TimeValLike};
use nix::unistd::Pid;

const MEMORY_TICK: Duration = Duration::from_millis(20);

/// By `select`, since `poll` does not support devices there, and a terminal is one.
pub(super) fn ready(wanted: Vec<PollFd>, patience: Duration) -> impl Iterator<Item = bool> {
    let side = |one: &PollFd| usize::from(one.events().contains(PollFlags::POLLOUT));
    let mut sets = [FdSet::new(), FdSet::new()];
    wanted.iter().for_each(|one| sets[side(one)].insert(one.as_fd()));
    let ([readers, writers], mut left) = (&mut sets, TimeVal::microseconds(patience.as_micros() as i64));
    let has_answered = select(None, readers, writers, None, &mut left).is_ok();
    let is_ready = |one: &PollFd| has_answered && sets[side(one)].contains(one.as_fd());
    wanted.iter().map(is_ready).collect::<Vec<_>>().into_iter()
}

/// Unset once the process has ended.
fn task(id: i32) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: the structure is plain data, and the call is given its size.
    unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        (libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) == size)
            .then_some(task)
    }
}

pub(super) fn wants_a_core(id: i32) -> bool {
    task(id).is_some_and(|task| task.pti_numrunning > 0)
}

/// Kills a process that holds more. `RLIMIT_DATA` will not do: macOS counts all that is mapped, and
/// refuses a limit below that.
pub(super) fn limit_memory(id: i32, most: u64) -> io::Result<()> {
    let watch = move || {
        while let Some(task) = task(id) {
            if task.pti_resident_size > most {
                let _ = killpg(Pid::from_raw(id), Signal::SIGKILL);
            }
            std::thread::sleep(MEMORY_TICK);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// A shell that kills a process when its own input closes, as that does however rootward ends.
pub(super) struct Watchdog(Child);

impl Watchdog {
    pub(super) fn over(id: i32) -> Option<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(format!("read _; kill -KILL {id}")).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok().map(Self)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}
