//! Tests of the tracer and the replay, on real runs. `ROOTWARD_TEST_PYTHON` chooses the interpreter.

mod behaviour;
mod damage;
mod endless;
mod generated;
mod limits;
mod recorders;
mod slices;

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::launch::trace_command;
use super::{Console, Job, Python};
use crate::run::Run;
use crate::slice::Slice;
use crate::syntax::FileId;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn python_in(folder: &TempDir) -> Command {
    let mut command = Command::new(Python::for_tests().path);
    command
        .current_dir(folder)
        .env("PYTHONHASHSEED", "0")
        .env("PYTHONUTF8", "1")
        .env("PYTHONDONTWRITEBYTECODE", "1");
    command
}

fn job() -> Job {
    let timeout = Some(Duration::from_secs(120));
    Job { script: "main.py".into(), timeout, hash_seed: Some(0), random_seed: Some(0), ..Job::default() }
}

fn trace_in(folder: &TempDir, job: &Job, stdin: &str) -> Run {
    trace_command(python_in(folder), job, Console::Given(stdin.into())).unwrap()
}

/// Traces `source` as `main.py` in a temporary folder. One that never ends is soon stopped.
pub(crate) fn trace_source(source: &str, stdin: &str) -> Run {
    trace_in(&folder_with(&[("main.py", source)]), &Job { step_limit: Some(400_000), ..job() }, stdin)
}

fn python_minor() -> u8 {
    static MINOR: LazyLock<u8> = LazyLock::new(|| trace_source("", "").python_version.1);
    *MINOR
}

/// The cases of a fixture that the interpreter is new enough for.
fn cases(lines: &str) -> Vec<Value> {
    let cases = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let minor = |case: &Value| case["python"].as_str().map_or(9, |version| version[2..].parse().unwrap());
    cases.filter(|case| minor(case) <= python_minor()).collect()
}

fn files_of(case: &Value) -> Vec<(&str, &str)> {
    let files = case["files"].as_object().unwrap();
    files.iter().map(|(name, text)| (name.as_str(), text.as_str().unwrap())).collect()
}

/// Puts a loop on a new first line, long enough that names are no longer logged after it.
fn aged(source: &str) -> String {
    format!("[0 for _ in range(20300)]\n{source}")
}

/// The lines of the script that the failure depends on.
fn sliced_lines(run: &Run) -> BTreeSet<u32> {
    let slice = Slice::new(&run.program, &run.recording, run.recording.failure.as_slice());
    let spans = slice.terms.keys().map(|&term| run.program[term].span);
    spans.filter(|span| span.file == FileId::SCRIPT).map(|span| span.line).collect()
}
