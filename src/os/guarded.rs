//! What a fork server and its children need of the system.

use std::fs::{File, Permissions};
use std::io::{self, IoSlice, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use nix::sys::socket::{ControlMessage, MsgFlags, sendmsg};
use tempfile::TempDir;

use super::handles::Channel;

/// A temporary folder that no other user can look into.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("rootward-").permissions(Permissions::from_mode(0o700)).tempdir()
}

/// A stream that forgets all that is written to it.
pub(crate) fn nowhere() -> io::Result<File> {
    File::options().write(true).open("/dev/null")
}

/// Sends `message`, and with it copies of the handles.
pub(crate) fn send_with_handles(
    channel: &mut Channel,
    message: &[u8],
    handles: &[OwnedFd],
) -> io::Result<()> {
    let numbers: Vec<_> = handles.iter().map(AsRawFd::as_raw_fd).collect();
    let rights = [ControlMessage::ScmRights(&numbers)];
    let sent =
        sendmsg::<()>(channel.as_raw_fd(), &[IoSlice::new(message)], &rights, MsgFlags::empty(), None)?;
    channel.write_all(&message[sent..])
}

/// From what Python's `os.waitpid` gave.
pub(crate) fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw)
}

/// Whether any of a process's threads is running or ready to, where the system can tell.
pub(crate) fn wants_a_core(pid: i32) -> bool {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let mut states = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("stat")).ok());
    states.any(|state| state.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D'])))
}

/// Input can hold a password, so it stays in memory where the system allows.
pub(crate) fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(memory) = nix::sys::memfd::memfd_create("rootward", nix::sys::memfd::MFdFlags::MFD_CLOEXEC) {
        return Ok(memory.into());
    }
    tempfile::tempfile()
}
