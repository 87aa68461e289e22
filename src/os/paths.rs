//! Paths in text, and programs by name.

use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use super::system::files::{PROGRAM_ENDINGS, is_program, real_path};

/// Each program of this name, in the order of `PATH`.
pub(crate) fn on_path(name: &Path) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<_> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    let with_ending = move |folder: &Path, ending| {
        let mut path = folder.join(name).into_os_string();
        path.push(ending);
        PathBuf::from(path)
    };
    let within = move |folder: PathBuf| {
        PROGRAM_ENDINGS.iter().map(|ending| with_ending(&folder, ending)).find(|path| is_program(path))
    };
    folders.into_iter().filter_map(within)
}

/// With the file's name as the disk has it. Where case is ignored, two names would pass for two files.
pub(crate) fn as_on_disk(typed: PathBuf) -> PathBuf {
    let real = real_path(&typed).ok().filter(|_| !typed.is_symlink());
    match real.as_deref().and_then(Path::file_name) {
        Some(name) if Some(name) != typed.file_name() && typed.with_file_name(name).is_file() => {
            typed.with_file_name(name)
        }
        _ => typed,
    }
}

/// A relative path as reports give it on every system.
pub(crate) fn portable_name(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Whether code or input holds a folder's full path.
pub(crate) fn spells(text: &str, folder: &Path) -> bool {
    spellings(folder.to_string_lossy().trim_end_matches(is_separator)).iter().any(|path| text.contains(path))
}

/// As it is, in a literal, in a literal within JSON, and with slashes.
fn spellings(path: &str) -> Vec<String> {
    let mut spellings = [r"\", r"\\", r"\\\\", "/"].map(|separator| path.replace('\\', separator)).to_vec();
    spellings.dedup();
    spellings
}

/// The user's home folder, unless it is the root and so would match every path.
fn home_folder() -> Option<PathBuf> {
    env::home_dir().filter(|home| home.is_absolute() && home.parent().is_some())
}

pub(crate) fn spells_home(text: &str) -> bool {
    home_folder().is_some_and(|home| spells(text, &home))
}

/// `text` with `~` for the home folder, whose path gives away the user's name.
pub(crate) fn without_home(text: &str) -> String {
    let given = home_folder();
    let real = given.as_ref().and_then(|home| real_path(home).ok());
    let homes = real.iter().chain(&given).filter_map(|home| home.to_str());
    let written = homes.flat_map(|home| spellings(home.trim_end_matches(is_separator)));
    written.fold(text.to_owned(), |text, home| with_tilde(&text, &home))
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

    #[test]
    fn a_path_with_backslashes_is_also_known_escaped_and_with_slashes() {
        let known = super::spellings(r"C:\ana");
        assert_eq!(known, [r"C:\ana", r"C:\\ana", r"C:\\\\ana", "C:/ana"]);
        assert_eq!(super::spellings("/home/ana"), ["/home/ana"]);
    }
}
