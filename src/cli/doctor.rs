//! `rootward doctor`: what rootward will use on this machine, proved on a built-in sample.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use super::settings::{Settings, user_file};
use crate::diagnosis::Diagnosis;
use crate::error::{Doing, Error, Result};
use crate::model::Model;
use crate::slice::label;
use crate::syntax::place;
use crate::text::cells::clean;
use crate::tracer::{Console, Job, Python};
use crate::{Request, sandbox, tui};

const SAMPLE: &str = include_str!("../../samples/ages.py");
const SAMPLE_INPUT: &[u8] = b"19\n";
const SAMPLE_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The interpreter to check [default: the one that a run would use]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

pub(super) fn main(arguments: Arguments) -> Result<ExitCode> {
    let mut checks = Checks { failed: false };
    checks.report("rootward", Ok(env!("CARGO_PKG_VERSION").into()))?;
    checks.report("Terminal", Ok(tui::describe_terminal()))?;
    checks.report("Guards", Ok(sandbox::guards().to_string()))?;
    let settings = checks.passed("Settings", Settings::for_folder(Path::new(".")))?;
    if let Some(settings) = &settings {
        checks.report("Settings", describe_settings(settings))?;
    }
    let settings = settings.unwrap_or_default();
    let chosen = arguments.python.or(settings.python);
    if let Some(python) = checks.passed("Python", Python::find(chosen.as_deref()))? {
        checks.report("Python", Ok(format!("{} ({})", python.path.display(), python.reason)))?;
        checks.report("Sample", diagnose_sample(python, settings.model.as_deref()))?;
    }
    super::print(if checks.failed {
        "\nrootward is not ready: see the problem above.\n"
    } else {
        "\nrootward is ready.\n"
    })?;
    Ok(ExitCode::from(if checks.failed { 2 } else { 0 }))
}

/// Prints each check as it is made, and goes on after one fails.
struct Checks {
    failed: bool,
}

impl Checks {
    fn report(&mut self, title: &str, finding: Result<String>) -> Result<()> {
        self.failed |= finding.is_err();
        let text = finding.unwrap_or_else(|error| format!("PROBLEM: {error}"));
        let titles = [title].into_iter().chain(std::iter::repeat(""));
        titles
            .zip(text.lines())
            .try_for_each(|(title, line)| super::print(format!("{title:10}{}\n", clean(line))))
    }

    fn passed<T>(&mut self, title: &str, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => self.report(title, Err(error)).map(|()| None),
        }
    }
}

fn describe_settings(settings: &Settings) -> Result<String> {
    settings.theme.as_deref().map(tui::Theme::load).transpose()?;
    let own = user_file().map(|file| format!(", or in {}", file.display())).unwrap_or_default();
    let mut lines = settings.sources.clone();
    if lines.is_empty() {
        lines.push(format!("the defaults\nnone are set in a rootward.toml here or above{own}"));
    }
    lines.extend(settings.hint_cap.map(|cap| format!("hints stop at {cap}")));
    Ok(lines.join("\n"))
}

fn diagnose_sample(python: Python, model: Option<&Path>) -> Result<String> {
    let folder = tempfile::tempdir().doing(|| "make a temporary folder")?;
    let script = folder.path().join("ages.py");
    std::fs::write(&script, SAMPLE).doing(|| "write the sample")?;
    let job = Job { script, timeout: Some(SAMPLE_TIMEOUT), ..Job::default() };
    let request =
        Request { model: model.map(Model::load).transpose()?.map(Into::into), ..Request::new(python, job) };
    describe_sample(&crate::diagnose(&request, Console::Given(SAMPLE_INPUT.into()), &|_| {})?)
}

fn describe_sample(diagnosis: &Diagnosis) -> Result<String> {
    let (program, (major, minor)) = (&diagnosis.run.program, diagnosis.run.python_version);
    let happened = format!("ages.py under Python {major}.{minor}: {}", diagnosis.headline());
    let first = diagnosis
        .suspects
        .first()
        .ok_or_else(|| Error::Internal(format!("{happened}, but no suspect was found")))?;
    let suspect = format!(
        "first suspect: {} on {}",
        label(program, first.term),
        place(program, program[first.term].span)
    );
    Ok([happened, suspect].into_iter().chain(diagnosis.notes.iter().cloned()).collect::<Vec<_>>().join("\n"))
}
