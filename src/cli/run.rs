//! `rootward SCRIPT`: turns flags and settings into a request, and shows its diagnosis.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, ValueHint};

use super::console::{self, Relay};
use super::settings::{Settings, seconds};
use super::view::{self, Format, View};
use crate::diagnosis::Diagnosis;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::suite::Compare;
use crate::tracer::{Job, Python};
use crate::{Request, tui};

/// With no terminal, nobody is there to press Ctrl-C.
const UNATTENDED_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[command(flatten)]
    view: view::Arguments,
    /// The interpreter [default: the active virtual environment's, then python3 or python]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// Take the program's input from a file
    #[arg(long, value_name = "FILE", conflicts_with = "tests")]
    stdin: Option<PathBuf>,
    /// Input/output pairs, or doctest, unittest, pytest, check50 or autograding tests
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// What to forgive in an output: case, space, float[=TOLERANCE], echo
    #[arg(long, value_name = "RULE[,RULE]")]
    compare: Option<Compare>,
    /// Stop the program after this long [default: none on a terminal, 30 without, 10 for each test]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Stay open after a run with no errors, to ask about its output and variables
    #[arg(long, conflicts_with = "why_output")]
    why: bool,
    /// Explain line N of the output instead of a failure
    #[arg(long, value_name = "N", conflicts_with = "tests", value_parser = clap::value_parser!(u64).range(1..))]
    why_output: Option<u64>,
    /// Rank with a model made by `rootward train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Save the run for `rootward show`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Do not try small edits on a copy of the program
    #[arg(long)]
    no_experiments: bool,
    /// The Python program, then its own arguments
    #[arg(value_names = ["SCRIPT", "ARGS"], num_args = 1.., required = true, trailing_var_arg = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    command_line: Vec<OsString>,
}

pub(super) fn main(arguments: Arguments) -> Result<ExitCode> {
    let mut words = arguments.command_line.into_iter();
    let script = PathBuf::from(words.next().unwrap_or_default());
    let script_arguments: Vec<_> = words.collect();
    note_misplaced_option(&script, &script_arguments);

    let settings = Settings::for_file(&script)?;
    let view = arguments.view.resolve(&settings)?;
    arguments.save.as_deref().map(Diagnosis::check_save_path).transpose()?;
    let input = arguments.stdin.as_deref().map(console::read_input_file).transpose()?;
    let timeout = arguments.timeout.or(settings.timeout).or(default_timeout(arguments.tests.is_some()));
    let model = arguments.model.or(settings.model).as_deref().map(Model::load).transpose()?;
    let request = Request {
        job: Job { script, arguments: script_arguments, timeout, ..Job::default() },
        python: Python::find(arguments.python.or(settings.python).as_deref())?,
        tests: arguments.tests,
        compare: arguments.compare.unwrap_or_default(),
        experiments: !arguments.no_experiments && settings.experiments.unwrap_or(true),
        advice: settings.advice.unwrap_or(true),
        model: model.map(Arc::new),
        hint_cap: view.hint_cap,
        why_output: arguments.why_output,
    };

    let diagnosis = match view.format {
        Format::Tui => {
            let has_input = input.is_some() || request.tests.is_some();
            let options = view.tui_options(if has_input { input } else { console::read_piped_input()? })?;
            tui::run(request, &tui::Options { asks_why: arguments.why, ..options })?
        }
        _ if arguments.why => {
            return Err(Error::Usage("--why needs the full-screen view; here, use --why-output N".into()));
        }
        Format::Text | Format::Json => report(&request, input, &view)?,
    };
    let status = view::status(&diagnosis);
    match arguments.save {
        Some(path) => diagnosis.save(&path)?,
        // Freeing a long recording piece by piece only delays the exit.
        None => std::mem::forget(diagnosis),
    }
    Ok(status)
}

fn report(request: &Request, input: Option<Vec<u8>>, view: &View) -> Result<Diagnosis> {
    let mut relay = Relay::new(&request.job.control, view.format)?;
    let progress = console::ProgressBar::default();
    let diagnosis = crate::diagnose(request, relay.console(input)?, &|step| progress.show(&step));
    drop(progress);
    relay.finish()?;
    let diagnosis = diagnosis?;
    view.print(&diagnosis)?;
    Ok(diagnosis)
}

fn default_timeout(has_tests: bool) -> Option<Duration> {
    let is_attended = stdin().is_terminal() || stdout().is_terminal();
    (!has_tests && !is_attended).then_some(UNATTENDED_TIMEOUT)
}

pub(super) fn parse_seconds(text: &str) -> std::result::Result<Duration, String> {
    seconds(text.parse().unwrap_or(f64::NAN))
}

fn note_misplaced_option(script: &Path, arguments: &[OsString]) {
    let mut names = arguments.iter().filter_map(|word| word.to_str()?.strip_prefix("--")?.split('=').next());
    let ours = Arguments::augment_args(clap::Command::new("rootward"));
    let is_ours = |name: &&str| ours.get_arguments().any(|known| known.get_long() == Some(name));
    if let Some(name) = names.find(is_ours) {
        let script = script.display();
        super::warn(&format!(
            "--{name} goes to {script}; if it is meant for rootward, put it before {script}"
        ));
    }
}
