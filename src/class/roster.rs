//! Finding the students in a folder or a zip, and the files of each one's latest attempt.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::archive::{FOR_A_CLASS, Unpacked};
use super::names::{entries, has_extension, is_folder, is_named, is_program, name_of};
use super::sites::{self, GRADESCOPE_LIST, Label, Site};
use super::submissions::{Part, Submission};
use crate::error::{Doing, Error, Result};
use crate::sandbox::{is_imported, private_folder};
use crate::suite::natural_order;
use crate::syntax::read_source;
use crate::text::words::{count, list};

const STRAYS_NAMED: usize = 5;

pub(crate) struct Roster {
    pub(crate) submissions: Vec<Submission>,
    /// What was passed over that might have been a student's.
    pub(crate) warnings: Vec<String>,
    _unpacked_into: Option<TempDir>,
}

type Labelled = (PathBuf, Label);

impl Roster {
    /// Everything in `export` but the course's own files, which `reserved` names.
    pub(crate) fn find(export: &Path, reserved: &[&Path], script: Option<&str>) -> Result<Self> {
        let (shown, mut unpacked) = (export.display().to_string(), Unpacked::default());
        let real = crate::os::real_path(export).doing(|| format!("read {shown}"))?;
        if real.is_file() && !has_extension(&real, "zip") {
            return Err(Error::BadFile(format!(
                "{shown} is a file; give the folder of submissions, a zip of them or a saved class"
            )));
        }
        let temporary = real.is_file().then(private_folder).transpose()?;
        let top = temporary.as_ref().map_or(&*real, TempDir::path);
        if temporary.is_some() {
            unpacked.add(&real, &shown, top, &FOR_A_CLASS)?;
        }
        let mut warnings = Vec::from_iter(about_strays(&unpacked.strays));
        let paths = unwrapped(without(entries(top)?, reserved, &mut warnings), temporary.is_some(), script)?;
        let is_work = |path: &PathBuf| holds_code(path) || sites::label(&name_of(path)).is_some();
        if !paths.iter().any(is_work) {
            return Err(Error::BadFile(format!("{shown} holds no .py files and no folders")));
        }
        let mut submissions = gathered(paths);
        for submission in &mut submissions {
            let within = |top: &PathBuf| {
                let later = unpacked.faults.range(top.clone()..);
                Vec::from_iter(later.take_while(|(path, _)| path.starts_with(top)))
            };
            let faults = submission.parts.iter().flat_map(|part| within(&part.real));
            submission.faults = faults.map(|(path, why)| (path.clone(), why.clone())).collect();
        }
        Ok(Self { submissions, warnings, _unpacked_into: temporary })
    }
}

fn holds_code(path: &Path) -> bool {
    is_program(path) || has_extension(path, "zip") || path.is_dir()
}

fn about_strays(strays: &[String]) -> Option<String> {
    let (all, named) = (count(strays.len() as u64, "file"), &strays[..strays.len().min(STRAYS_NAMED)]);
    let why = "whose names lead out of it, are taken or cannot be used";
    (!strays.is_empty()).then(|| format!("left out {all} of the zip {why}, such as {}", list(named)))
}

fn without(mut paths: Vec<PathBuf>, reserved: &[&Path], warnings: &mut Vec<String>) -> Vec<PathBuf> {
    for own in reserved.iter().filter_map(|path| crate::os::real_path(path).ok()) {
        for holder in paths.extract_if(.., |path| own.starts_with(path)).filter(|path| *path != own) {
            let (holder, own) = (name_of(&holder), name_of(&own));
            warnings.push(format!("{holder} holds the course's {own}, so it is not taken for a submission"));
        }
    }
    paths
}

/// What is inside the one folder that a site, or whoever made the zip, put around the class.
fn unwrapped(paths: Vec<PathBuf>, is_zipped: bool, script: Option<&str>) -> Result<Vec<PathBuf>> {
    let is_labelled = |path: &Path| sites::label(&name_of(path)).is_some();
    let work: Vec<_> = paths.iter().filter(|path| holds_code(path) || is_labelled(path)).collect();
    let is_listed = |paths: &[PathBuf]| paths.iter().any(|path| name_of(path) == GRADESCOPE_LIST);
    let only = match work[..] {
        [only] if is_folder(only) && !is_labelled(only) && !is_listed(&paths) => only.clone(),
        _ => return Ok(paths),
    };
    let inside = entries(&only)?;
    let is_export = is_listed(&inside)
        || inside.iter().any(|path| is_labelled(path))
        || classroom_prefix(&only).is_some();
    let script_name = script.unwrap_or("main.py");
    // Beside folders that each have the script, it is the course's starter.
    let is_one_students = inside.iter().any(|path| is_named(path, script_name))
        && inside.iter().filter(|path| path.join(script_name).is_file()).count() < 2;
    if !is_export && (!is_zipped || is_one_students) {
        return Ok(paths);
    }
    let beside = paths.into_iter().filter(|path| *path != only);
    Ok(unwrapped(inside, is_zipped, script)?.into_iter().chain(beside).collect())
}

/// GitHub Classroom clones `lab-3-ann` into `lab-3-submissions`.
fn classroom_prefix(folder: &Path) -> Option<String> {
    name_of(folder).strip_suffix("-submissions").map(|assignment| format!("{assignment}-"))
}

fn gathered(mut paths: Vec<PathBuf>) -> Vec<Submission> {
    let lists = paths.extract_if(.., |path| name_of(path) == GRADESCOPE_LIST);
    let mut submitters: HashMap<_, _> = lists.flat_map(|list| sites::gradescope_submitters(&list)).collect();
    let (mut students, mut submissions) = (BTreeMap::<_, Vec<Labelled>>::new(), Vec::new());
    for path in paths {
        match sites::label(&name_of(&path)).filter(|label| label.site == Site::Moodle || !path.is_dir()) {
            Some(label) => {
                students.entry((label.student.clone(), label.id.clone())).or_default().push((path, label));
            }
            None => submissions.push(unlabelled(path, &mut submitters)),
        }
    }
    let lowered = students.keys().map(|(student, id)| (student.to_lowercase(), id.clone()));
    let is_alone = lowered.collect::<HashSet<_>>().len() == 1;
    for labelled in students.into_values() {
        if is_alone && is_coincidence(&labelled) {
            submissions.extend(labelled.into_iter().map(|(path, _)| Submission::at(path)));
        } else {
            submissions.push(latest(labelled));
        }
    }
    submissions.extend(submitters.into_iter().map(|(folder, student)| Submission {
        name: format!("{student} ({folder})"),
        student,
        ..Submission::default()
    }));
    submissions.sort_by_cached_key(|submission| natural_order(&submission.name));
    tell_namesakes_apart(&mut submissions);
    submissions
}

/// `hw_1_1001_ann.py` and `hw_1_1002_bo.py` only look like two files of one student on Canvas.
fn is_coincidence(labelled: &[Labelled]) -> bool {
    let programs = labelled.iter().filter(|(path, label)| label.site == Site::Canvas && holds_code(path));
    let code: String = programs
        .clone()
        .filter(|(path, _)| is_program(path))
        .filter_map(|(path, _)| Some(read_source(path).ok()? + "\n"))
        .collect();
    let names: HashSet<_> = programs.map(|(_, label)| sites::without_copy_number(&label.file)).collect();
    names.len() > 1
        && !names.iter().any(|name| name == "main.py" || is_imported(&code, name.trim_end_matches(".py")))
}

fn unlabelled(path: PathBuf, submitters: &mut HashMap<String, String>) -> Submission {
    let prefix = path.parent().and_then(classroom_prefix).unwrap_or_default();
    let plain = Submission::at(path);
    match submitters.remove(&plain.name) {
        Some(student) => Submission { name: format!("{student} ({})", plain.name), student, ..plain },
        None => {
            Submission { student: plain.name.strip_prefix(&prefix).unwrap_or(&plain.name).into(), ..plain }
        }
    }
}

/// The last attempt that holds any code.
fn latest(mut labelled: Vec<Labelled>) -> Submission {
    let attempts: HashSet<_> = labelled.iter().map(|(_, label)| label.attempt.clone()).collect();
    let rank = |(path, label): &Labelled| (holds_code(path), label.attempt.clone());
    let (_, chosen) = labelled.iter().map(rank).max().unwrap_or_default();
    labelled.retain(|(_, label)| label.attempt == chosen);
    let note = match attempts.len() {
        1 => None,
        _ if attempts.iter().any(|other| *other > chosen) => Some("a later attempt holds no code".into()),
        all => Some(format!("the latest of {all} attempts")),
    };
    let receipts =
        labelled.iter().filter(|(_, label)| label.site == Site::Blackboard && label.file.is_empty());
    let full_name = receipts.filter_map(|(path, _)| sites::name_in_receipt(path)).next();
    let (path, label) = labelled.iter().find(|(path, _)| holds_code(path)).unwrap_or(&labelled[0]);
    let part = |(path, label): &Labelled| {
        let is_own = !label.file.is_empty() || path.is_dir();
        is_own.then(|| Part {
            real: path.clone(),
            name: label.file.clone(),
            may_be_copy: label.site == Site::Canvas,
        })
    };
    Submission {
        name: name_of(path),
        student: full_name
            .unwrap_or_else(|| if label.student.is_empty() { &label.id } else { &label.student }.clone()),
        is_late: label.is_late,
        // Canvas numbers files as they come, and the newest of a name is wanted.
        parts: labelled.iter().rev().filter_map(part).collect(),
        notes: Vec::from_iter(note),
        ..Submission::default()
    }
}

fn tell_namesakes_apart(submissions: &mut [Submission]) {
    let mut bearers = HashMap::<_, usize>::new();
    submissions.iter().for_each(|one| *bearers.entry(one.student.clone()).or_default() += 1);
    for one in submissions.iter_mut().filter(|one| bearers[&one.student] > 1) {
        let id = sites::label(&one.name).map(|label| format!("{} ({})", one.student, label.id));
        one.student = id.unwrap_or_else(|| one.name.clone());
    }
}
