//! Files' modes, programs, and paths as bytes.

use std::ffi::OsStr;
use std::fs::{File, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

pub(crate) const HOME_VARIABLE: &str = "HOME";
/// Where a virtual environment keeps its interpreter.
pub(crate) const PYTHON_IN_ENVIRONMENT: &[&str] = &["bin/python"];
/// What a student types to start Python, likeliest first.
pub(crate) const PYTHON_NAMES: &[&str] = &["python3", "python"];
/// What the name of a program may leave out.
pub(in crate::os) const PROGRAM_ENDINGS: &[&str] = &[""];

/// The Python to start for one that was found. A launcher does as well as the interpreter here.
pub(crate) fn behind_launcher(found: PathBuf) -> Option<PathBuf> {
    Some(found)
}

/// With links resolved, and written as Python would write it.
pub(crate) fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    path.as_ref().canonicalize()
}

pub(crate) fn is_program(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

/// A temporary file that others may read once it is kept, as far as the user's umask allows.
pub(crate) fn shareable_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".rootward-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
}

/// As Python's `os.fsdecode` reads them.
pub(crate) fn bytes_of(text: &OsStr) -> Vec<u8> {
    text.as_bytes().to_vec()
}

/// From what Python's `os.fsencode` gave.
pub(crate) fn path_from(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// A temporary folder that no other user can look into.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("rootward-").permissions(Permissions::from_mode(0o700)).tempdir()
}

/// A stream that forgets all that is written to it.
pub(crate) fn nowhere() -> io::Result<File> {
    File::options().write(true).open("/dev/null")
}

/// Input can hold a password, so it stays in memory where the system allows.
pub(crate) fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    // SAFETY: the name ends in a zero, and nothing else owns the descriptor. Old C libraries lack the function.
    unsafe {
        let memory = libc::syscall(libc::SYS_memfd_create, c"rootward".as_ptr(), libc::MFD_CLOEXEC);
        if memory >= 0 {
            return Ok(std::os::fd::FromRawFd::from_raw_fd(memory as i32));
        }
    }
    tempfile::tempfile()
}
