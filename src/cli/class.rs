//! `rootward class DIR`: diagnoses a folder of submissions, and groups them by cause.

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::{ValueEnum, ValueHint};

use super::console::{self, ProgressBar};
use super::run::parse_seconds;
use super::settings::Settings;
use crate::class::{self, Assignment, Row, Submission};
use crate::diagnosis::{Diagnosis, RUNGS};
use crate::error::{Doing, Error, Result};
use crate::model::Model;
use crate::suite::{Compare, Suite};
use crate::tracer::{Job, Python};
use crate::{Request, sandbox, tui};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Tui,
    Text,
    Json,
    Csv,
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// One .py file or one subfolder for each student
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Input/output pairs, or doctest, unittest, pytest, check50 or autograding tests
    #[arg(long, value_name = "PATH", group = "standard")]
    tests: Option<PathBuf>,
    /// A correct solution: search for an input on which each program differs from it
    #[arg(long, value_name = "FILE", group = "standard")]
    reference: Option<PathBuf>,
    /// What to forgive in an output: case, space, float[=TOLERANCE], echo
    #[arg(long, value_name = "RULE[,RULE]", requires = "standard")]
    compare: Option<Compare>,
    /// Give every program this input
    #[arg(long, value_name = "FILE", conflicts_with = "tests")]
    stdin: Option<PathBuf>,
    /// Put a data file, module or folder of the course's beside every script (repeatable)
    #[arg(long = "with", value_name = "PATH")]
    handouts: Vec<PathBuf>,
    /// The file to run in each subfolder [default: main.py, or the only one that nothing imports]
    #[arg(long, value_name = "NAME")]
    script: Option<String>,
    /// How to show the result [default: tui on a terminal, otherwise text]
    #[arg(long)]
    format: Option<Format>,
    /// Stop each run or test after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The interpreter [default: the active virtual environment's, then python3 or python]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// A built-in theme or a theme file
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<String>,
    /// Rank with a model made by `rootward train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Do not try small edits on copies of the programs
    #[arg(long)]
    no_experiments: bool,
    /// Run even though this kernel cannot confine the programs
    #[arg(long)]
    without_landlock: bool,
}

pub(super) fn main(arguments: Arguments) -> Result<ExitCode> {
    check_guards(sandbox::guards(), arguments.without_landlock)?;
    let format = format_for(arguments.format)?;
    let own =
        arguments.tests.iter().chain(&arguments.stdin).chain(&arguments.handouts).chain(&arguments.reference);
    let submissions =
        class::find_submissions(&arguments.folder, &own.map(PathBuf::as_path).collect::<Vec<_>>())?;
    let settings = Settings::for_folder(&arguments.folder)?;
    let assignment = arguments.assignment(&settings)?;
    let rows = match format {
        Format::Tui => browse(&arguments, &settings, &assignment, &submissions)?,
        _ => mark(&assignment, &submissions, &|_, _| {})?,
    };
    super::print(match format {
        Format::Tui | Format::Text => class::text(&rows).into_bytes(),
        Format::Json => class::json(&rows).into_bytes(),
        Format::Csv => class::csv(&rows)?,
    })?;
    Ok(if rows.iter().all(|row| row.succeeded) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Arguments {
    fn assignment(&self, settings: &Settings) -> Result<Assignment> {
        let python = Python::find(self.python.as_deref().or(settings.python.as_deref()))?;
        let job = Job { timeout: self.timeout.or(settings.timeout), ..Job::default() };
        let model = self.model.as_deref().or(settings.model.as_deref()).map(Model::load).transpose()?;
        let experiments = !self.no_experiments && settings.experiments.unwrap_or(true);
        let found = |path: &PathBuf| path.canonicalize().doing(|| format!("read {}", path.display()));
        let suite = self.tests.as_deref().map(Suite::find).transpose()?;
        let handouts: Vec<_> = self.handouts.iter().map(found).collect::<Result<_>>()?;
        Ok(Assignment {
            reference: self
                .reference
                .as_ref()
                .map(|path| class::reference(found(path)?, &handouts))
                .transpose()?,
            request: Request {
                experiments,
                compare: self.compare.unwrap_or_default(),
                advice: settings.advice.unwrap_or(true),
                model: model.map(Arc::new),
                ..Request::new(python, job)
            },
            suite: suite.map(|suite| suite.comparing(self.compare.unwrap_or_default())),
            stdin: self.stdin.as_deref().map(console::read_input_file).transpose()?.unwrap_or_default(),
            script: self.script.clone(),
            handouts,
        })
    }
}

fn check_guards(guards: sandbox::Guards, accepted: bool) -> Result<()> {
    let warning =
        "this kernel has no Landlock, so a submission that tries to could read or change your files";
    match (guards.landlock, accepted) {
        (Some(_), _) => {}
        (None, true) => super::warn(warning),
        (None, false) => {
            return Err(Error::Usage(format!("{warning}; add --without-landlock to accept that")));
        }
    }
    Ok(())
}

fn format_for(chosen: Option<Format>) -> Result<Format> {
    let has_screen = stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    match chosen.unwrap_or(if has_screen { Format::Tui } else { Format::Text }) {
        Format::Tui if !has_screen => {
            Err(Error::Usage("--format tui needs a terminal; use --format text, csv or json".into()))
        }
        format => Ok(format),
    }
}

fn mark(
    assignment: &Assignment,
    submissions: &[Submission],
    keep: &(dyn Fn(usize, Diagnosis) + Sync),
) -> Result<Vec<Row>> {
    console::stop_on_interrupt(&assignment.request.job.control)?;
    let progress = ProgressBar::default();
    let bar = progress.start("Running submissions", submissions.len());
    assignment.mark(submissions, &|index, diagnosis| {
        diagnosis.into_iter().for_each(|diagnosis| keep(index, diagnosis));
        bar.inc(1);
    })
}

/// Diagnoses wait on disk until they are opened, so that a large class takes no more memory.
fn browse(
    arguments: &Arguments,
    settings: &Settings,
    assignment: &Assignment,
    submissions: &[Submission],
) -> Result<Vec<Row>> {
    let theme = arguments.theme.as_deref().or(settings.theme.as_deref()).map(tui::Theme::load).transpose()?;
    let store = sandbox::private_folder()?;
    let (path, cap) =
        (|index: usize| store.path().join(index.to_string()), settings.hint_cap.unwrap_or(RUNGS));
    // One that could not be saved still has its row, and says so when it is opened.
    let rows =
        mark(assignment, submissions, &|index, diagnosis| drop(diagnosis.capped(cap).save(&path(index))))?;
    let member = |index: usize| tui::Member {
        index,
        name: rows[index].submission.clone(),
        detail: rows[index].detail(),
    };
    let groups = class::groups(&rows).into_iter().map(|group| tui::Group {
        cause: group.cause.into(),
        members: group.members.into_iter().map(member).collect(),
    });
    let open = |index| match path(index) {
        path if path.exists() => Diagnosis::load(&path),
        _ => Err(Error::Usage("there is no run to show".into())),
    };
    let options = tui::Options { theme: theme.unwrap_or_default(), ..tui::Options::default() };
    tui::browse(&arguments.folder.display().to_string(), &groups.collect::<Vec<_>>(), &open, &options)?;
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_without_landlock_needs_the_flag() {
        let (with, without) = (sandbox::Guards { landlock: Some(1) }, sandbox::Guards { landlock: None });
        assert!(check_guards(without, false).unwrap_err().to_string().contains("--without-landlock"));
        assert!(check_guards(without, true).is_ok() && check_guards(with, false).is_ok());
    }
}
