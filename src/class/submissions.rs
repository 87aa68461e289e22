//! Finding the submissions in a folder, as course sites export them, and the script in each.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Doing, Error, Result};
use crate::experiments::Reference;
use crate::sandbox::{Scratch, imported_by};
use crate::suite::natural_order;
use crate::syntax::read_source;

const DEEPEST: usize = 8;
/// What editors, archivers and course sites leave among the students' work.
const CLUTTER: &[&str] =
    &["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "index.html", "rootward.toml"];

/// One student's file or folder.
pub(crate) struct Submission {
    pub(crate) name: String,
    path: PathBuf,
}

/// Everything in `folder` but the course's own files, which `reserved` names.
pub(crate) fn find_submissions(folder: &Path, reserved: &[&Path]) -> Result<Vec<Submission>> {
    if folder.is_file() {
        return Err(Error::BadFile(format!(
            "{} is a file; give the folder of submissions",
            folder.display()
        )));
    }
    let reserved: Vec<_> = reserved.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut paths = entries(&folder.canonicalize().doing(|| format!("read {}", folder.display()))?)?;
    paths.retain(|path| !reserved.iter().any(|own| own.starts_with(path)));
    if !paths.iter().any(|path| is_python(path) || path.is_dir()) {
        return Err(Error::BadFile(format!("{} holds no .py files and no folders", folder.display())));
    }
    Ok(paths.into_iter().map(|path| Submission { name: name_of(&path), path }).collect())
}

/// A correct solution, which runs as a submission does.
pub(crate) fn reference(path: PathBuf, handouts: &[PathBuf]) -> Result<Reference> {
    if handouts.iter().any(|handout| path.starts_with(handout)) {
        return Err(Error::Usage(
            "--with would hand the reference to every submission; keep the two apart".into(),
        ));
    }
    let scratch = Submission { name: String::new(), path }.scratch(None, handouts);
    scratch.map(Reference).map_err(|error| Error::BadFile(format!("the reference cannot be used: {error}")))
}

impl Submission {
    /// All of the submission and the handouts, and nothing else of the TA's.
    pub(super) fn scratch(&self, script_name: Option<&str>, handouts: &[PathBuf]) -> Result<Scratch> {
        let files = files_under(&self.path, 0)?;
        let script = match &files[..] {
            [file] if *file == self.path && is_python(file) => file,
            _ if self.path.is_symlink() => return Err(Error::BadFile("it is a link".into())),
            _ if self.path.is_file() => return Err(Error::BadFile("it is not a .py file".into())),
            _ => choose_script(&files, script_name)?,
        };
        // Python would refuse it too, with less to say. The group's name must not hold the file's.
        read_source(script)
            .map_err(|error| Error::BadFile(error.to_string().replace(&*script.to_string_lossy(), "it")))?;
        let top = if self.path.is_dir() { &self.path } else { script.parent().unwrap_or(&self.path) };
        let mut scratch = Scratch::sealed(top, script)?;
        for handout in handouts {
            for file in files_under(handout, 0)? {
                scratch.add_handout(
                    file.strip_prefix(handout.parent().unwrap_or(handout)).unwrap_or(&file),
                    &file,
                )?;
            }
        }
        let mut smallest_first: Vec<_> = files.iter().collect();
        smallest_first
            .sort_by_cached_key(|file| (!is_python(file), file.metadata().map_or(0, |found| found.len())));
        for file in smallest_first {
            scratch.add_submitted(file.strip_prefix(top).unwrap_or(file), file)?;
        }
        Ok(scratch)
    }
}

fn choose_script<'a>(files: &'a [PathBuf], name: Option<&str>) -> Result<&'a PathBuf> {
    let mut scripts: Vec<_> = files.iter().filter(|file| is_python(file)).collect();
    scripts.sort_by_key(|file| file.iter().count());
    let wanted = name.unwrap_or("main.py");
    if let Some(named) = scripts.iter().find(|file| name_of(file).eq_ignore_ascii_case(wanted)) {
        return Ok(named);
    }
    if scripts.len() > 1 && name.is_none() {
        let code: String = scripts
            .iter()
            .filter(|file| !is_test(file))
            .filter_map(|file| Some(read_source(file).ok()? + "\n"))
            .collect();
        let top = scripts[0].iter().count();
        let is_imported =
            |file: &Path| imported_by(&code).any(|module| Some(module.as_ref()) == file.file_stem());
        scripts.retain(|file| file.iter().count() == top && !is_test(file) && !is_imported(file));
    } else if scripts.is_empty() {
        return Err(Error::BadFile("it holds no .py file".into()));
    }
    match (&scripts[..], name) {
        ([only], _) => Ok(only),
        (_, Some(name)) => Err(Error::BadFile(format!("it holds no {name}"))),
        (_, None) => Err(Error::BadFile("it holds several programs; choose one with --script".into())),
    }
}

/// Links are left out, since a student's could lead to any file of the TA's.
fn files_under(path: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let kind = fs::symlink_metadata(path).doing(|| format!("read {}", path.display()))?.file_type();
    if !kind.is_dir() || depth > DEEPEST || path.join("pyvenv.cfg").exists() {
        return Ok(kind.is_file().then(|| path.into()).into_iter().collect());
    }
    Ok(entries(path)?.iter().map(|entry| files_under(entry, depth + 1)).collect::<Result<Vec<_>>>()?.concat())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).doing(|| format!("read {}", folder.display()))?;
    let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !name_of(path).starts_with('.') && !CLUTTER.contains(&&*name_of(path)));
    paths.sort_by_cached_key(|path| natural_order(&name_of(path)));
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

fn is_test(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with("test") || name.ends_with("_test.py") || name == "conftest.py"
}
