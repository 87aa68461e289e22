//! Programs, temporary files, and paths as Python writes them.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::{NamedTempFile, TempDir};

pub(crate) const HOME_VARIABLE: &str = "USERPROFILE";
/// The second is conda's.
pub(crate) const PYTHON_IN_ENVIRONMENT: &[&str] = &[r"Scripts\python.exe", "python.exe"];
pub(crate) const PYTHON_NAMES: &[&str] = &["python", "py", "python3"];
pub(in crate::os) const PROGRAM_ENDINGS: &[&str] = &["", ".exe", ".cmd", ".bat"];

/// A batch file cannot pass on our arguments, and what lies in `WindowsApps` may only be an advertisement
/// for the Store. Given arguments, that fails without opening anything.
pub(crate) fn behind_launcher(found: PathBuf) -> Option<PathBuf> {
    let is_from_store = found.iter().any(|part| part.eq_ignore_ascii_case("WindowsApps"));
    if has_ending(&found, "exe") && !is_from_store {
        return Some(found);
    }
    let question = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
    let answer = Command::new(found).args(["-c", question]).stdin(Stdio::null()).output().ok()?;
    Some(path_from(&answer.stdout)).filter(|path| answer.status.success() && is_program(path))
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

pub(crate) fn is_program(path: &Path) -> bool {
    ["exe", "cmd", "bat"].iter().any(|ending| has_ending(path, ending)) && path.is_file()
}

/// Without the `\\?\` that Rust adds, under which `..` and `/` lose their meanings.
pub(crate) fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = path.as_ref().canonicalize()?;
    let plain = real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).map(|rest| {
        rest.strip_prefix(r"UNC\").map_or_else(|| rest.into(), |share| PathBuf::from(format!(r"\\{share}")))
    });
    Ok(plain.filter(|plain| plain.is_absolute()).unwrap_or(real))
}

/// It takes its permissions from the folder.
pub(crate) fn shareable_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".rootward-").tempfile_in(folder)
}

/// Rust and Python both use UTF-8, extended to lone surrogates.
pub(crate) fn bytes_of(text: &OsStr) -> Vec<u8> {
    text.as_encoded_bytes().to_vec()
}

pub(crate) fn path_from(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// Each user has a temporary folder that is closed to the others.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("rootward-").tempdir()
}

pub(crate) fn nowhere() -> io::Result<File> {
    File::options().write(true).open("NUL")
}

/// The system deletes it when its last handle closes.
pub(crate) fn nameless_file() -> io::Result<File> {
    tempfile::tempfile()
}
