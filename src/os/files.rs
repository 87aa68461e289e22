//! Files' modes, and paths as bytes.

use std::ffi::OsStr;
use std::fs::Permissions;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Where a virtual environment keeps its interpreter.
pub(crate) const PYTHON_IN_ENVIRONMENT: &str = "bin/python";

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

/// The user's home folder, unless it is the root and so would match every path.
pub(crate) fn home_folder() -> Option<String> {
    let home = std::env::home_dir()?.into_os_string().into_string().ok()?;
    Some(home.trim_end_matches('/').to_owned()).filter(|home| home.starts_with('/'))
}

/// `text` with `~` for the home folder, whose path gives away the user's name.
pub(crate) fn without_home(text: &str) -> String {
    let given = home_folder();
    let real =
        given.as_ref().and_then(|home| std::fs::canonicalize(home).ok()?.into_os_string().into_string().ok());
    real.into_iter().chain(given).fold(text.to_owned(), |text, home| with_tilde(&text, &home))
}

fn with_tilde(text: &str, home: &str) -> String {
    let is_in_name = |character: char| character.is_alphanumeric() || "_-".contains(character);
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(home) {
        // In JSON or a `repr`, a path may follow the letter of an escape such as `\n`.
        let before = text[..start].strip_suffix(is_in_name);
        if before.is_none_or(|before| before.ends_with('\\'))
            && !text[start + home.len()..].starts_with(is_in_name)
        {
            result += &text[copied..start];
            result.push('~');
            copied = start + home.len();
        }
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_home_folder_itself_becomes_a_tilde() {
        let text = r#""/home/ana/a.py" /home/anabel /old/home/ana x\n/home/ana"#;
        assert_eq!(super::with_tilde(text, "/home/ana"), r#""~/a.py" /home/anabel /old/home/ana x\n~"#);
    }
}
