//! What a guarded interpreter needs of the system. The kernel's share of the guards is a job's limits.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::os::words::Guards;

/// `PYTHONUTF8` decides how files are read, which must be as in the user's own run.
pub(crate) const INHERITED: &[&str] = &["SYSTEMROOT", "WINDIR", "PROCESSOR_ARCHITECTURE", "PYTHONUTF8"];
pub(crate) const SETTINGS: &[(&str, &str)] = &[];
pub(crate) const PYTHON_FOLDERS: &[&str] = &["Lib", "DLLs", "Library", "tcl"];
pub(crate) const SYSTEM_FILES: &[&str] = &[r"C:\Windows\Fonts"];

pub(crate) fn guards() -> Guards {
    Guards { landlock: None }
}

pub(crate) fn confine(_: &mut Command, _: &Path, _: &[PathBuf]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
