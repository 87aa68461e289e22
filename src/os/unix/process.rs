//! Starting a child apart from rootward's terminal, and watching and ending it.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::socket::{setsockopt, sockopt};
use nix::unistd::Pid;

use super::handles::Channel;
#[cfg(target_os = "macos")]
use super::macos;
use crate::os::words::{CHANNEL_NUMBER, Limits, Pulse};

/// Python code that opens the channel. Here a child is born with it.
pub(crate) const OPEN_CHANNEL: &str = "";
/// The editors to look for when the user has named none.
pub(crate) const EDITORS: &[&str] = &["nano", "vi"];

/// Starts `command` in a session of its own.
pub(crate) fn spawn_with_channel(mut command: Command) -> io::Result<(Child, Process, Channel)> {
    let (channel, theirs) = Channel::pair()?;
    // Room for the program to run on while rootward is busy. The system may grant less.
    let _ = setsockopt(&theirs, sockopt::SndBuf, &(4 << 20));
    let descriptor = theirs.as_raw_fd();
    // SAFETY: only async-signal-safe calls are made between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::setsid();
            // A shell ignores it for a background job, but it is how a run is stopped.
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            // This succeeds only if standard input is a fresh terminal, which then serves `/dev/tty`.
            libc::ioctl(0, libc::TIOCSCTTY as _, 0);
            if libc::dup2(descriptor, CHANNEL_NUMBER) < 0 || libc::fcntl(CHANNEL_NUMBER, libc::F_SETFD, 0) < 0
            {
                return Err(io::Error::last_os_error());
            }
            Ok(())
        });
    }
    let child = command.spawn()?;
    let process = Process::new(child.id() as i32);
    Ok((child, process, channel))
}

/// A command as the user would type it, with options of its own, to which arguments can be added.
pub(crate) fn shell_command(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(format!("{line} \"$@\"")).arg("sh");
    command
}

/// Has the system end the child if rootward is killed. Where it cannot, [`Process::tether`] does.
pub(crate) fn die_with_us(command: &mut Command) {
    #[cfg(target_os = "linux")]
    // SAFETY: `prctl` is async-signal-safe.
    unsafe {
        command.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?))
    };
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}

/// A process that leads a group of its own. Signalling it fails only if it has just ended, so no
/// result is given.
#[derive(Clone, Debug)]
pub(crate) struct Process(Pid);

impl Process {
    pub(super) fn new(id: i32) -> Self {
        Self(Pid::from_raw(id))
    }

    /// While the result is kept, it ends if rootward is killed.
    pub(crate) fn tether(&self) -> impl Sized + use<> {
        #[cfg(target_os = "macos")]
        macos::Watchdog::over(self.0.as_raw())
    }

    /// Holds it to those limits that it cannot set for itself.
    pub(crate) fn limit(&self, _limits: &Limits) -> io::Result<()> {
        #[cfg(target_os = "macos")]
        macos::limit_memory(self.0.as_raw(), _limits.memory)?;
        Ok(())
    }

    /// Tells what it is doing, each time that it is called. A timer of its own keeps it to its allowance.
    pub(crate) fn pulse(&self, _allowance: Duration) -> impl FnMut() -> Pulse + use<> {
        #[cfg(target_os = "macos")]
        use macos::wants_a_core;

        let id = self.0.as_raw();
        move || if wants_a_core(id) { Pulse::Busy } else { Pulse::Idle }
    }

    /// Has the embedded Python note its state and interrupt the program. It may be repeated.
    pub(crate) fn ask_to_stop(&self) {
        let _ = kill(self.0, Signal::SIGURG);
    }

    /// Has the embedded Python note its state, flush its files and exit.
    pub(crate) fn order_to_end(&self) {
        let _ = kill(self.0, Signal::SIGUSR2);
    }

    /// Sends Ctrl-C to it and to whatever it started.
    pub(crate) fn interrupt(&self) {
        let _ = killpg(self.0, Signal::SIGINT);
    }

    /// Keeps it, and whatever it started, still for a while.
    pub(crate) fn pause_during(&self, pause: impl FnOnce()) {
        let _ = killpg(self.0, Signal::SIGSTOP);
        pause();
        let _ = killpg(self.0, Signal::SIGCONT);
    }

    /// Whether it has the file open, or may have.
    pub(crate) fn may_hold(&self, file: &Path) -> bool {
        let Ok(descriptors) = std::fs::read_dir(format!("/proc/{}/fd", self.0)) else { return true };
        let file = file.canonicalize().ok();
        file.is_some() && descriptors.flatten().any(|descriptor| descriptor.path().read_link().ok() == file)
    }

    /// Ends it, and whatever it started.
    pub(crate) fn kill(&self) {
        let _ = killpg(self.0, Signal::SIGKILL);
    }

    /// Leaves its status to be collected. Unset if it is there but is not our own child, which
    /// may have ended unnoticed.
    pub(crate) fn has_ended(&self) -> Option<bool> {
        // SAFETY: `siginfo_t` is plain data, which `waitid` fills in without reaping the child.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            match libc::waitid(libc::P_PID, self.0.as_raw() as _, &mut info, flags) {
                0 => Some(info.si_signo != 0),
                _ => kill(self.0, None).is_err().then_some(true),
            }
        }
    }

    /// Whether it is blocked reading its input, where the system can tell.
    #[cfg(target_os = "linux")]
    pub(crate) fn is_reading_input(&self) -> Option<bool> {
        let call = std::fs::read_to_string(format!("/proc/{}/syscall", self.0)).ok()?;
        let mut fields = call.split_whitespace();
        match fields.next()?.parse() {
            Ok(libc::SYS_read) => {}
            Err(_) => return Some(false),
            // A line editor waits in some other call.
            Ok(_) => return None,
        }
        let descriptor = u32::from_str_radix(fields.next()?.trim_start_matches("0x"), 16).ok()?;
        let target = |descriptor| std::fs::read_link(format!("/proc/{}/fd/{descriptor}", self.0)).ok();
        Some(target(descriptor).is_some_and(|path| path.as_os_str() == "/dev/tty" || Some(path) == target(0)))
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn is_reading_input(&self) -> Option<bool> {
        None
    }
}

/// Whether any of a process's threads is running or ready to, where the system can tell.
#[cfg(not(target_os = "macos"))]
fn wants_a_core(pid: i32) -> bool {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let mut states = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("stat")).ok());
    states.any(|state| state.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D'])))
}
