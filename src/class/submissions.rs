//! One student's files, and the scratch copy in which their script runs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::archive::{FOR_A_STUDENT, Unpacked};
use super::names::{files_under, has_extension, is_folder, is_named, is_program, is_test, name_of};
use super::sites::without_copy_number;
use crate::error::{Doing, Error, Result};
use crate::experiments::Reference;
use crate::sandbox::{Scratch, imported_by, private_folder};
use crate::syntax::read_source;

const MOST_NESTED_ZIPS: usize = 3;

#[derive(Default)]
pub(crate) struct Submission {
    /// Of its file or folder in the export.
    pub(super) name: String,
    pub(crate) student: String,
    pub(super) is_late: bool,
    /// Where two would have one place, the earlier has it.
    pub(super) parts: Vec<Part>,
    /// Its files that could not be unpacked, each with why.
    pub(super) faults: BTreeMap<PathBuf, String>,
    pub(super) notes: Vec<String>,
}

/// A file, or a folder of them.
pub(super) struct Part {
    pub(super) real: PathBuf,
    /// What the student called a file.
    pub(super) name: String,
    /// Whether a number may have been added to that on the way.
    pub(super) may_be_copy: bool,
}

/// Real files, by their places from the top of the submission.
type Files = BTreeMap<PathBuf, PathBuf>;

/// A correct solution, which runs as a submission does.
pub(crate) fn reference(path: PathBuf, handouts: &[PathBuf]) -> Result<Reference> {
    if handouts.iter().any(|handout| path.starts_with(handout)) {
        return Err(Error::Usage(
            "--with would hand the reference to every submission; keep the two apart".into(),
        ));
    }
    let scratch = Submission::at(path).scratch(None, handouts, &mut Vec::new());
    scratch.map(Reference).map_err(|error| Error::BadFile(format!("the reference cannot be used: {error}")))
}

impl Submission {
    pub(super) fn at(real: PathBuf) -> Self {
        let name = name_of(&real);
        let parts = vec![Part { real, name: name.clone(), may_be_copy: false }];
        Self { student: name.clone(), name, parts, ..Self::default() }
    }

    /// All of the submission and the handouts, and nothing else of the TA's. `notes` hears what was
    /// left out. An error is also the title of a group, so it names nobody.
    pub(super) fn scratch(
        &self,
        wanted: Option<&str>,
        handouts: &[PathBuf],
        notes: &mut Vec<String>,
    ) -> Result<Scratch> {
        let stage = private_folder()?;
        let mut files = self.files(wanted, notes)?;
        let mut unpacked = Unpacked::default();
        unpacked.faults = self.faults.clone();
        open_zips(&mut files, wanted, stage.path(), &mut unpacked)?;
        notes.extend(unpacked.strays.first().map(|name| format!("{name} was left out of its zip")));
        let place = choose_script(&files, wanted).map_err(|error| match &self.parts[..] {
            [] => Error::BadFile("no file was handed in".into()),
            [only] if only.real.is_symlink() => Error::BadFile("it is a link".into()),
            [only] if files.values().eq([&only.real]) => Error::BadFile("it is not a .py file".into()),
            _ => error,
        })?;
        let (real, top) = (&files[place], stage.path().join("script"));
        if let Some(why) = unpacked.faults.get(real) {
            return Err(Error::BadFile(format!("its script {why}")));
        }
        // Python would refuse it too, with less to say.
        read_source(real)
            .map_err(|error| Error::BadFile(error.to_string().replace(&*real.to_string_lossy(), "it")))?;
        let script = top.join(place);
        let copy = || fs::create_dir_all(script.parent().unwrap_or(&top)).and(fs::read(real));
        copy().and_then(|bytes| fs::write(&script, bytes)).doing(|| "copy its script")?;
        let mut scratch = Scratch::sealed(&top, &script)?;
        for handout in handouts {
            for file in files_under(handout)? {
                let name = file.strip_prefix(handout.parent().unwrap_or(handout)).unwrap_or(&file);
                scratch.add_handout(name, &file)?;
                if files
                    .get(&place.with_file_name(name))
                    .is_some_and(|own| fs::read(own).ok() != fs::read(&file).ok())
                {
                    notes.push(format!("{} was replaced by the course's", name_of(name)));
                }
            }
        }
        let mut smallest_first: Vec<_> = files.iter().collect();
        smallest_first.sort_by_cached_key(|(place, real)| {
            (!is_program(place), real.metadata().map_or(0, |it| it.len()))
        });
        for (place, real) in smallest_first {
            match unpacked.faults.get(real) {
                Some(why) => notes.push(format!("{} {why}, and was left out", name_of(place))),
                None => scratch.add_submitted(place, real)?,
            }
        }
        Ok(scratch)
    }

    fn files(&self, wanted: Option<&str>, notes: &mut Vec<String>) -> Result<Files> {
        let mut files = Files::new();
        for Part { real, name, may_be_copy } in &self.parts {
            for file in files_under(real)? {
                let given =
                    if is_folder(real) { file.strip_prefix(real).unwrap_or(&file) } else { name.as_ref() };
                let is_exact = !may_be_copy || wanted.is_some_and(|wanted| is_named(given, wanted));
                let first = given.with_file_name(without_copy_number(&name_of(given)));
                // The number of `data-2.csv` may be its own, but no module can have one.
                if is_exact || !is_program(given) {
                    files.entry(given.into()).or_insert_with(|| file.clone());
                }
                if !is_exact
                    && *files.entry(first).or_insert_with(|| file.clone()) != file
                    && is_program(given)
                {
                    notes.push(format!("{} was passed over for another copy", name_of(given)));
                }
            }
        }
        Ok(files)
    }
}

/// Puts what the zips hold in their place, until the script is in sight.
fn open_zips(files: &mut Files, wanted: Option<&str>, stage: &Path, unpacked: &mut Unpacked) -> Result<()> {
    let is_script = |place: &PathBuf| wanted.map_or(is_program(place), |wanted| is_named(place, wanted));
    for depth in 0.. {
        let mut zips: Vec<_> =
            files.clone().into_iter().filter(|(place, _)| has_extension(place, "zip")).collect();
        if zips.is_empty() || files.keys().any(is_script) {
            break;
        } else if depth == MOST_NESTED_ZIPS {
            return Err(Error::TooLarge(format!("its zips are nested more than {MOST_NESTED_ZIPS} deep")));
        }
        zips.iter().for_each(|(place, _)| drop(files.remove(place)));
        zips.sort_by(|one, other| other.1.cmp(&one.1));
        zips.dedup_by(|one, other| one.1 == other.1);
        for (index, (place, zip)) in zips.iter().enumerate() {
            if let Some(why) = unpacked.faults.get(zip) {
                return Err(Error::BadFile(format!("its zip {why}")));
            }
            let folder = stage.join(format!("{depth}-{index}"));
            fs::create_dir(&folder).doing(|| "unpack its zip")?;
            unpacked.add(zip, "its zip", &folder, &FOR_A_STUDENT)?;
            for file in files_under(&folder)? {
                files
                    .entry(place.with_file_name(file.strip_prefix(&folder).unwrap_or(&file)))
                    .or_insert(file);
            }
        }
    }
    Ok(())
}

fn choose_script<'a>(files: &'a Files, name: Option<&str>) -> Result<&'a PathBuf> {
    let mut scripts: Vec<_> = files.keys().filter(|place| is_program(place)).collect();
    scripts.sort_by_key(|place| place.iter().count());
    if let Some(named) = scripts.iter().find(|place| is_named(place, name.unwrap_or("main.py"))) {
        return Ok(named);
    } else if scripts.is_empty() {
        return Err(Error::BadFile("it holds no .py file".into()));
    }
    if scripts.len() > 1 {
        scripts.retain(|place| !is_test(place) && !matches!(&*name_of(place), "__init__.py" | "setup.py"));
    }
    if scripts.len() > 1 && name.is_none() {
        let code: String =
            scripts.iter().filter_map(|&it| Some(read_source(&files[it]).ok()? + "\n")).collect();
        let top = scripts[0].iter().count();
        let is_imported =
            |place: &Path| imported_by(&code).any(|module| Some(module.as_ref()) == place.file_stem());
        scripts.retain(|place| place.iter().count() == top && !is_imported(place));
        // A notebook beside its own export as a script.
        let is_exported = |place: &Path| files.contains_key(&place.with_extension("py"));
        scripts.retain(|place| has_extension(place, "py") || !is_exported(place));
    }
    match (&scripts[..], name) {
        ([only], _) => Ok(only),
        (_, Some(name)) => Err(Error::BadFile(format!("it holds no {name}"))),
        (_, None) => Err(Error::BadFile("it holds several programs; choose one with --script".into())),
    }
}
