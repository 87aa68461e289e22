//! `rootward class DIR|ZIP`: diagnoses a class's submissions, and groups them by cause.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::{ValueEnum, ValueHint};

use super::console::{self, ProgressBar};
use super::run::parse_seconds;
use super::settings::Settings;
use crate::class::{self, Assignment, Class, Feedback, Roster, Runs};
use crate::diagnosis::{Diagnosis, RUNGS};
use crate::error::{Doing, Error, Result};
use crate::model::Model;
use crate::suite::{Compare, Suite};
use crate::text::cells::clean;
use crate::text::words::count;
use crate::tracer::{Job, Python};
use crate::{Request, report, sandbox, tui};

/// Without a cap, feedback says why and leaves the edit to the student.
const FEEDBACK_RUNGS: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Tui,
    Text,
    Json,
    Csv,
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A course site's export, or one file or subfolder for each student, zipped or not; or a saved class
    #[arg(value_name = "DIR|ZIP|FILE", value_hint = ValueHint::AnyPath)]
    export: PathBuf,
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
    /// The file to run in each submission [default: main.py, or the only one that nothing imports]
    #[arg(long, value_name = "NAME")]
    script: Option<String>,
    /// How to show the result [default: tui on a terminal, otherwise text]
    #[arg(long)]
    format: Option<Format>,
    /// Print a CSV that a spreadsheet opens with its accents whole
    #[arg(long)]
    excel: bool,
    /// Write a page of Markdown for each student in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
    /// How far the feedback's hints go [default: the course's cap, or else 3]
    #[arg(long, value_name = "1..4", requires = "feedback")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=RUNGS as i64))]
    hints: Option<u8>,
    /// Show numbers for names, and no comments, as for a projector
    #[arg(long)]
    hide_names: bool,
    /// Save the class's run, for `rootward class FILE` to open
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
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
    let (format, export) = (format_for(arguments.format, arguments.excel)?, &arguments.export);
    let settings = if export.is_file() { Settings::for_file(export)? } else { Settings::for_folder(export)? };
    let cap = settings.hint_cap.unwrap_or(RUNGS);
    let theme = arguments.theme.as_deref().or(settings.theme.as_deref()).filter(|_| format == Format::Tui);
    let options = tui::Options {
        theme: theme.map(tui::Theme::load).transpose()?.unwrap_or_default(),
        ..Default::default()
    };
    arguments.save.as_deref().map(Class::check_save_path).transpose()?;
    let feedback =
        arguments.feedback.as_deref().map(|folder| Feedback::prepare(folder, export)).transpose()?;
    let (class, runs) = if Class::is_saved_at(export) {
        arguments.reopen(cap)?
    } else {
        arguments.mark(&settings, format, feedback.as_ref())?
    };
    let is_partial = class.rows.iter().any(|row| row.was_interrupted());
    arguments.save.as_deref().map(|path| class.save(&runs, &sparing(path, is_partial))).transpose()?;
    if let Some(feedback) = feedback {
        let rungs = arguments.hints.or(settings.hint_cap).unwrap_or(FEEDBACK_RUNGS);
        if rungs > cap {
            super::warn(&format!("this course's settings stop at hint {cap}"));
        }
        let report = |diagnosis: Diagnosis| report::text(&diagnosis.capped(rungs.min(cap)), RUNGS);
        super::warn(&format!(
            "wrote feedback for {}",
            count(feedback.write(&class, &runs, &report)? as u64, "student")
        ));
    }
    let hides_names = match format {
        Format::Tui => browse(&class, &runs, (cap, arguments.hide_names), &options)?,
        _ => arguments.hide_names,
    };
    let class = if hides_names { class.anonymous().by_group() } else { class };
    super::print(match format {
        Format::Tui | Format::Text => class::text(&class).into_bytes(),
        Format::Json => class::json(&class).into_bytes(),
        Format::Csv => class::csv(&class, arguments.excel)?,
    })?;
    if is_partial {
        return Err(Error::Cancelled(
            "stopped before every submission had been run; the finished ones are kept",
        ));
    }
    Ok(if class.rows.iter().all(|row| row.succeeded) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Where to write, so that the results of an interrupted run replace nothing.
pub(super) fn sparing(path: &Path, is_partial: bool) -> PathBuf {
    if !is_partial || !path.exists() {
        return path.into();
    }
    let beside = |number| PathBuf::from(format!("{}.partial{number}", path.display()));
    let free = (1..).map(beside).find(|it| !it.exists()).expect("there is no end of names");
    super::warn(&format!("{} is kept as it was; what was finished is in {}", path.display(), free.display()));
    free
}

impl Arguments {
    /// The course's own files.
    fn given(&self) -> impl Iterator<Item = &PathBuf> {
        self.tests.iter().chain(&self.stdin).chain(&self.handouts).chain(&self.reference)
    }

    fn reopen(&self, cap: u8) -> Result<(Class, Runs)> {
        if let Some(given) = self.given().next() {
            let (saved, given) = (self.export.display(), given.display());
            return Err(Error::Usage(format!(
                "{saved} is a saved class, and nothing is run again; leave out {given}"
            )));
        }
        Class::load(&self.export).map(|(class, runs)| (class.capped(cap), runs))
    }

    fn mark(
        &self,
        settings: &Settings,
        format: Format,
        feedback: Option<&Feedback>,
    ) -> Result<(Class, Runs)> {
        check_guards(sandbox::guards(), self.without_landlock)?;
        let own: Vec<&Path> =
            self.given().chain(&self.feedback).chain(&self.save).map(AsRef::as_ref).collect();
        let roster = Roster::find(&self.export, &own, self.script.as_deref())?;
        roster.warnings.iter().for_each(|warning| super::warn(&clean(warning)));
        // Found out before any time is spent.
        feedback.map(|it| it.places(roster.submissions.iter().map(|one| &*one.student))).transpose()?;
        let keeps_runs = format == Format::Tui || feedback.is_some() || self.save.is_some();
        let (assignment, runs) = (self.assignment(settings)?, Runs::new()?);
        console::stop_on_interrupt(&assignment.request.job.control)?;
        let progress = ProgressBar::default();
        let bar = progress.start("Running submissions", roster.submissions.len());
        bar.enable_steady_tick(Duration::from_secs(1));
        let class = assignment.mark(&roster, keeps_runs.then_some(&runs), &|| bar.inc(1));
        bar.finish_and_clear();
        Ok((class?, runs))
    }

    fn assignment(&self, settings: &Settings) -> Result<Assignment> {
        let python = Python::find(self.python.as_deref().or(settings.python.as_deref()))?;
        let job = Job { timeout: self.timeout.or(settings.timeout), ..Job::default() };
        let model = self.model.as_deref().or(settings.model.as_deref()).map(Model::load).transpose()?;
        let experiments = !self.no_experiments && settings.experiments.unwrap_or(true);
        let found = |path: &PathBuf| crate::os::real_path(path).doing(|| format!("read {}", path.display()));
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
            hint_cap: settings.hint_cap.unwrap_or(RUNGS),
        })
    }
}

pub(super) fn check_guards(guards: sandbox::Guards, accepted: bool) -> Result<()> {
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

fn format_for(chosen: Option<Format>, for_excel: bool) -> Result<Format> {
    if for_excel && chosen.is_some_and(|format| format != Format::Csv) {
        return Err(Error::Usage("--excel prints a CSV, so leave out --format".into()));
    }
    let chosen = chosen.or(for_excel.then_some(Format::Csv));
    let has_screen = stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    match chosen.unwrap_or(if has_screen { Format::Tui } else { Format::Text }) {
        Format::Tui if !has_screen => {
            Err(Error::Usage("--format tui needs a terminal; use --format text, csv or json".into()))
        }
        format => Ok(format),
    }
}

/// Says whether names were hidden at the end.
fn browse(
    class: &Class,
    runs: &Runs,
    (cap, hides_names): (u8, bool),
    options: &tui::Options,
) -> Result<bool> {
    let listed = |class: &Class| {
        let member = |&index: &usize| tui::Member {
            index,
            name: class.rows[index].student.clone(),
            detail: class.rows[index].detail(),
        };
        let groups = class.groups.iter().map(|group| tui::Group {
            cause: group.cause.clone(),
            example: group.example.iter().flat_map(|example| example.lines()).collect(),
            members: group.members.iter().map(member).collect(),
        });
        groups.collect()
    };
    let (title, tests) = (class::totals(class), class::test_lines(class));
    let roll =
        tui::Roll { title, groups: listed(class), anonymous: listed(&class.anonymous()), hides_names, tests };
    let open = |index, hides_names| {
        let diagnosis =
            runs.open(index)?.ok_or_else(|| Error::Usage("there is no run to show".into()))?.capped(cap);
        Ok(if hides_names { class::without_names(diagnosis) } else { diagnosis })
    };
    tui::browse(&roll, &open, options)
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
