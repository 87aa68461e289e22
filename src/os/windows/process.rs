//! Starting a child apart from rootward's console, in a job that ends when rootward does.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::ptr::null;
use std::sync::Arc;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{ERROR_SHARING_VIOLATION, FILETIME, WAIT_OBJECT_0};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::GetNamedPipeClientProcessId;
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, GetProcessTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SET_QUOTA,
    PROCESS_SYNCHRONIZE, PROCESS_TERMINATE, WaitForSingleObject,
};

use super::handles::{Channel, Handle, check, named_pipe, never_block, waiting_bytes};
use super::signals::KILLED;
use crate::os::paths::on_path;
use crate::os::words::{Limits, Pulse};

/// Opens the channel, and the bell as the next descriptor. They go by name because `py` and a virtual
/// environment's `python` are launchers, which pass on no handles but the standard ones.
pub(crate) const OPEN_CHANNEL: &str = "for n in 1, 0:
    pipe = os.open(sys.argv[3 + n], os.O_RDWR | os.O_BINARY)
    os.dup2(pipe, int(sys.argv[2]) + n)
    os.close(pipe)
";
pub(crate) const EDITORS: &[&str] = &["code", "notepad"];

const LONGEST_START: Duration = Duration::from_secs(60);
const LATELY: Duration = Duration::from_millis(500);
const START_TICK: Duration = Duration::from_millis(2);

/// Starts `command` with a hidden console of its own, and waits for it to open its channel. If it never
/// does, the error is `UnexpectedEof`.
pub(crate) fn spawn_with_channel(mut command: Command) -> io::Result<(Child, Process, Channel)> {
    let ((channel, channel_name), (bell, bell_name)) = (named_pipe()?, named_pipe()?);
    let mut child = command.args([channel_name, bell_name]).creation_flags(CREATE_NO_WINDOW).spawn()?;
    match client_of(&channel, &mut child).and_then(|id| Process::enrol(id, bell)) {
        Ok(process) => Ok((child, process, Channel::new(channel))),
        Err(error) => {
            let _ = (child.kill(), child.wait());
            Err(error)
        }
    }
}

/// The id of the interpreter itself, behind any launcher.
fn client_of(channel: &File, child: &mut Child) -> io::Result<u32> {
    let (began, mut id) = (Instant::now(), 0);
    while waiting_bytes(channel.as_handle()).is_err() {
        if child.try_wait()?.is_some() || began.elapsed() > LONGEST_START {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        std::thread::sleep(START_TICK);
    }
    // SAFETY: the handle is open, and only the id is written.
    check(unsafe { GetNamedPipeClientProcessId(channel.as_raw_handle(), &mut id) })?;
    Ok(id)
}

/// A command as the user would type it, with options of its own, to which arguments can be added.
/// It does not go through `cmd`, which would read an `&` or a `%` in a file's name.
pub(crate) fn shell_command(line: &str) -> Command {
    let line = line.trim();
    let (program, options) = match line.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None if Path::new(line).is_file() => (line, ""),
        None => line.split_once(' ').unwrap_or((line, "")),
    };
    let mut command = Command::new(on_path(program.as_ref()).next().unwrap_or_else(|| program.into()));
    command.args(options.split_whitespace());
    command
}

/// Every child's job sees to this.
pub(crate) fn die_with_us(_: &mut Command) {}

/// An interpreter, and whatever it starts. They all end when the last clone of this is dropped.
#[derive(Clone, Debug)]
pub(crate) struct Process(Arc<Handles>);

#[derive(Debug)]
struct Handles {
    process: Handle,
    job: Handle,
    /// Stands in for signals: `tracer/python/windows.py` listens to it.
    bell: File,
}

/// # Safety
/// `raw` is null, or a new handle that nothing else owns.
unsafe fn owned(raw: RawHandle) -> io::Result<Handle> {
    unsafe { HandleOrNull::from_raw_handle(raw) }.try_into().map_err(|_| io::Error::last_os_error())
}

impl Process {
    fn enrol(id: u32, bell: File) -> io::Result<Self> {
        let rights =
            PROCESS_SET_QUOTA | PROCESS_TERMINATE | PROCESS_SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION;
        never_block(&bell);
        // SAFETY: each call gives a new handle or null.
        let (process, job) =
            unsafe { (owned(OpenProcess(rights, 0, id))?, owned(CreateJobObjectW(null(), null()))?) };
        let this = Self(Arc::new(Handles { process, job, bell }));
        this.set_rules(JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default())?;
        // SAFETY: both handles are open.
        check(unsafe {
            AssignProcessToJobObject(this.0.job.as_raw_handle(), this.0.process.as_raw_handle())
        })?;
        Ok(this)
    }

    /// Besides these, a crash opens no dialogue, and closing the job ends all that is in it.
    fn set_rules(&self, mut rules: JOBOBJECT_EXTENDED_LIMIT_INFORMATION) -> io::Result<()> {
        rules.BasicLimitInformation.LimitFlags |=
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (job, size) = (self.0.job.as_raw_handle(), size_of_val(&rules) as u32);
        // SAFETY: the structure is of the kind and size that are named.
        check(unsafe {
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const rules).cast(), size)
        })
    }

    pub(crate) fn tether(&self) -> impl Sized + use<> {
        self.clone()
    }

    /// Holds it to its memory, and lets it start no other process.
    pub(crate) fn limit(&self, limits: &Limits) -> io::Result<()> {
        let mut rules = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            ProcessMemoryLimit: limits.memory as usize,
            ..Default::default()
        };
        rules.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        rules.BasicLimitInformation.ActiveProcessLimit = 1;
        self.set_rules(rules)
    }

    /// Windows does not say who is waiting for a core, so it is busy if it has lately had one. While it beats
    /// on the bell, its own timer is in charge.
    pub(crate) fn pulse(&self, allowance: Duration) -> impl FnMut() -> Pulse + use<> {
        let (this, began) = (self.clone(), self.processor_time());
        let (mut used, mut last_busy) = (began, Instant::now());
        move || {
            let has_beaten = (&this.0.bell).read(&mut [0; 256]).is_ok_and(|count| count > 0);
            let before = std::mem::replace(&mut used, this.processor_time());
            if has_beaten || used > before {
                last_busy = Instant::now();
            }
            match last_busy.elapsed() < LATELY {
                _ if !has_beaten && used > began + allowance => Pulse::Spent,
                true => Pulse::Busy,
                false => Pulse::Idle,
            }
        }
    }

    fn processor_time(&self) -> Duration {
        let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: the handle is open, and only the four times are written.
        unsafe {
            GetProcessTimes(self.0.process.as_raw_handle(), &mut start, &mut end, &mut kernel, &mut user)
        };
        let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
    }

    pub(crate) fn ask_to_stop(&self) {
        let _ = (&self.0.bell).write(b"?");
    }

    pub(crate) fn order_to_end(&self) {
        let _ = (&self.0.bell).write(b"!");
    }

    /// Ctrl-C cannot be sent to another console, so a program that hears no bell is killed soon after.
    pub(crate) fn interrupt(&self) {}

    pub(crate) fn pause_during(&self, pause: impl FnOnce()) {
        pause();
    }

    /// Whether anything has the file open.
    pub(crate) fn may_hold(&self, file: &Path) -> bool {
        let alone = File::options().read(true).share_mode(0).open(file);
        alone.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
    }

    pub(crate) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.job.as_raw_handle(), KILLED) };
    }

    pub(crate) fn has_ended(&self) -> Option<bool> {
        // SAFETY: the handle is open.
        Some(unsafe { WaitForSingleObject(self.0.process.as_raw_handle(), 0) } == WAIT_OBJECT_0)
    }

    /// The embedded Python says so instead.
    pub(crate) fn is_reading_input(&self) -> Option<bool> {
        None
    }
}
