//! Opening the student's editor at a place, and noticing a save from any editor.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;

use crate::error::{Doing, Error, Result};
use crate::os;
use crate::syntax::{Program, Span, has_notebook_name, read_source};

/// What the shell exits with when it cannot find a command.
const NOT_FOUND: i32 = 127;

/// Where a file of the program is on disk.
pub(super) fn path_of(script: &Path, program: &Program, file: usize) -> PathBuf {
    match program.files.get(file).filter(|_| file > 0) {
        Some(file) => {
            // A module of a package is named from the folder above the package.
            let depth = Path::new(&program.files[0].name).components().count();
            script.ancestors().nth(depth).unwrap_or(Path::new("")).join(&file.name)
        }
        None => script.into(),
    }
}

/// Returns when the editor does.
pub(super) fn edit(path: &Path, place: Option<Span>) -> Result<()> {
    if has_notebook_name(path) {
        return Err(Error::Usage("this is a notebook. Change and save it in Jupyter or VS Code".into()));
    }
    let chosen = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
    let editor = chosen
        .filter(|editor| !editor.trim().is_empty())
        .chain(
            os::EDITORS
                .iter()
                .filter(|name| os::on_path(name.as_ref()).next().is_some())
                .map(|&name| name.into()),
        )
        .next();
    let editor = editor.ok_or_else(|| {
        Error::Usage("no editor was found. Edit the file in another window, or set EDITOR".into())
    })?;
    let path = std::path::absolute(path).doing(|| "find the file")?;
    let (line, column) = place.map_or((1, 1), |span| (span.line, span.column));
    let mut command = os::shell_command(&editor);
    command.args(arguments(&editor, &path, line, column));
    if !std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        command.stdin(os::users_keyboard().map_or_else(|_| Stdio::null(), Stdio::from));
    }
    match command.status().doing(|| format!("start {editor}"))?.code() {
        Some(NOT_FOUND) => {
            Err(Error::Usage(format!("the editor {editor} was not found. Check VISUAL and EDITOR")))
        }
        _ => Ok(()),
    }
}

/// Each editor has its own way of being told a place. Most of the rest know `+LINE`.
fn arguments(editor: &str, path: &Path, line: u32, column: u32) -> Vec<std::ffi::OsString> {
    let quoted = editor.trim().strip_prefix('"').and_then(|rest| rest.split('"').next());
    let program = quoted.or(editor.split_whitespace().next()).unwrap_or_default().to_lowercase();
    let mut with_place = path.as_os_str().to_owned();
    with_place.push(format!(":{line}:{column}"));
    match Path::new(&program).file_stem().and_then(|name| name.to_str()).unwrap_or_default() {
        "code" | "codium" | "code-insiders" => vec!["--goto".into(), with_place],
        "subl" | "hx" | "zed" => vec![with_place],
        "kate" | "pycharm" => vec!["--line".into(), line.to_string().into(), path.into()],
        "idle" | "idle3" | "thonny" | "open" | "xdg-open" | "mousepad" | "notepad" => vec![path.into()],
        "notepad++" => vec![format!("-n{line}").into(), path.into()],
        "nano" => vec![format!("+{line},{column}").into(), path.into()],
        _ => vec![format!("+{line}").into(), path.into()],
    }
}

/// The files of a run, watched by their times. Polling works on network homes too.
pub(super) struct Watch(Vec<Watched>);

struct Watched {
    name: String,
    path: PathBuf,
    text: String,
    stamp: Option<(SystemTime, u64)>,
}

impl Watch {
    pub(super) fn new(script: &Path, program: &Program) -> Self {
        let own = program.files.iter().enumerate().filter(|(_, file)| !file.is_test);
        let watched = own.map(|(index, file)| {
            let path = path_of(script, program, index);
            // In another encoding than UTF-8, our own reading is what a later one must be compared with.
            let loose = read_source(&path).ok().filter(|text| text.contains(char::REPLACEMENT_CHARACTER));
            Watched {
                name: file.name.clone(),
                path,
                text: loose.unwrap_or_else(|| file.text.clone()),
                stamp: None,
            }
        });
        Self(watched.collect())
    }

    /// The name of a file whose text has changed since the run, or since it was last named.
    pub(super) fn saved(&mut self) -> Option<&str> {
        self.0.iter_mut().find_map(|file| {
            let stamp = file.path.metadata().and_then(|now| Ok((now.modified()?, now.len()))).ok()?;
            if file.stamp.replace(stamp) == Some(stamp) {
                return None;
            }
            file.text = read_source(&file.path).ok().filter(|text| *text != file.text)?;
            Some(file.name.as_str())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_is_told_the_place_in_its_own_way() {
        let told = |editor| arguments(editor, Path::new("/a b.py"), 3, 7).join("|".as_ref());
        assert_eq!(told("/usr/bin/nano -w"), "+3,7|/a b.py");
        assert_eq!(told("code --wait"), "--goto|/a b.py:3:7");
        assert_eq!(told("vim"), "+3|/a b.py");
    }
}
