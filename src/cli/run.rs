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
use crate::diagnosis::{Diagnosis, Question};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::suite::{Change, Compare, Expectation};
use crate::syntax::{LineNumber, read_source, read_text};
use crate::tracer::{Job, Python};
use crate::{Request, tui};

/// A run that ends sooner is spared the search for a loop that cannot end.
const LONG_RUN: Duration = Duration::from_secs(3);
const MODULE_HELP: &str = "-m takes a name such as shop.till, for shop/till.py";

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
    #[arg(long, value_name = "PATH", group = "question")]
    tests: Option<PathBuf>,
    /// What to forgive in an output: case, space, float[=TOLERANCE], echo
    #[arg(long, value_name = "RULE[,RULE]")]
    compare: Option<Compare>,
    /// Stop the program after this long [default: none, but 10 for each test]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Stay open after a run with no errors, to ask about its output and variables
    #[arg(long, conflicts_with = "why_output")]
    why: bool,
    /// Explain line N of the output instead of a failure
    #[arg(long, value_name = "N", group = "question", value_parser = clap::value_parser!(u64).range(1..))]
    why_output: Option<u64>,
    /// With --why-output: what that line should have been
    #[arg(long, value_name = "TEXT", requires = "why_output", allow_hyphen_values = true)]
    should_be: Option<String>,
    /// What the whole output should have been
    #[arg(long, value_name = "FILE", group = "question")]
    expect: Option<PathBuf>,
    /// Explain why this line of the script never ran; in a notebook, CELL:LINE
    #[arg(long, value_name = "LINE", group = "question")]
    why_not: Option<LineNumber>,
    /// A correct solution: search for an input on which the two differ
    #[arg(long, value_name = "FILE", group = "question", conflicts_with = "is_module")]
    reference: Option<PathBuf>,
    /// Rank with a model made by `rootward train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Save the run for `rootward show`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Do not try small edits on a copy of the program
    #[arg(long)]
    no_experiments: bool,
    /// Take SCRIPT for a module's name, as `python -m` does
    #[arg(short = 'm', conflicts_with = "tests")]
    is_module: bool,
    /// The Python program or notebook, or a folder with a __main__.py; then its own arguments
    #[arg(value_names = ["SCRIPT", "ARGS"], num_args = 1.., required = true, trailing_var_arg = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    command_line: Vec<OsString>,
}

impl Arguments {
    fn question(&self, script: &Path) -> Result<Option<Question>> {
        Ok(match (self.why_output, &self.should_be, &self.expect) {
            (_, Some(text), _) if text.contains('\n') => {
                return Err(Error::Usage("--should-be takes one line; for more, use --expect FILE".into()));
            }
            (Some(line), Some(text), _) => {
                let (number, change) = (line as usize, Change::To(text.clone()));
                Some(Question::Expect(Expectation::Line { number, change, ends_at_prompts: false }))
            }
            (Some(line), ..) => Some(Question::WhyOutput(line)),
            (.., Some(path)) => Some(Question::Expect(Expectation::Whole(read_text(path)?))),
            _ => match self.why_not {
                Some(line) => {
                    Some(Question::WhyNot(line.in_script(&read_source(script)?).map_err(Error::Usage)?))
                }
                None => self.reference.clone().map(Question::Reference),
            },
        })
    }
}

pub(super) fn main(arguments: Arguments) -> Result<ExitCode> {
    let mut words = arguments.command_line.iter().cloned();
    let (script, module) = locate(words.next().unwrap_or_default().into(), arguments.is_module)?;
    let script_arguments: Vec<_> = words.collect();
    let question = arguments.question(&script)?;
    note_misplaced_option(&script, &script_arguments);

    let settings = Settings::for_file(&script)?;
    let view = arguments.view.resolve(&settings)?;
    view.check_line(&script)?;
    arguments.save.as_deref().map(Diagnosis::check_save_path).transpose()?;
    let input = arguments.stdin.as_deref().map(console::read_input_file).transpose()?;
    let timeout = arguments.timeout.or(settings.timeout);
    // With no terminal, nobody is there to press Ctrl-C.
    let is_unattended = timeout.is_none() && !stdin().is_terminal() && !stdout().is_terminal();
    let proves_endless_after = is_unattended.then_some(LONG_RUN);
    let is_examined =
        arguments.why || arguments.save.is_some() || view.picture.is_some() || question.is_some();
    let model = arguments.model.or(settings.model).as_deref().map(Model::load).transpose()?;
    let request = Request {
        job: Job {
            script,
            module,
            arguments: script_arguments,
            timeout,
            proves_endless_after,
            looks_ahead: !is_examined,
            ..Job::default()
        },
        python: Python::find(arguments.python.or(settings.python).as_deref())?,
        tests: arguments.tests,
        compare: arguments.compare.unwrap_or_default(),
        experiments: !arguments.no_experiments
            && (view.picture.is_none() || arguments.save.is_some())
            && settings.experiments.unwrap_or(true),
        advice: settings.advice.unwrap_or(true),
        model: model.map(Arc::new),
        hint_cap: view.hint_cap,
        question,
    };

    let (diagnosis, first) = match view.format {
        Format::Tui => {
            let has_input = input.is_some() || request.tests.is_some();
            let options = view.tui_options(if has_input { input } else { console::read_piped_input()? })?;
            tui::run(request, &tui::Options { asks_why: arguments.why, ..options })?
        }
        _ if arguments.why => {
            return Err(Error::Usage("--why needs the full-screen view; here, use --why-output N".into()));
        }
        Format::Gradescope if request.tests.is_none() => {
            return Err(Error::Usage("--format gradescope is for a run with --tests".into()));
        }
        _ => (report(&request, input, &view)?, None),
    };
    let status = view::status(&diagnosis);
    match arguments.save {
        Some(path) => first.unwrap_or(diagnosis).save(&path)?,
        // Freeing a long recording piece by piece only delays the exit.
        None => std::mem::forget(diagnosis),
    }
    Ok(status)
}

/// The file that Python would run, and its name as a module if it would be run as one.
fn locate(named: PathBuf, is_module: bool) -> Result<(PathBuf, Option<String>)> {
    let name = named.to_string_lossy().into_owned();
    if !is_module {
        return match named.join("__main__.py") {
            main if main.is_file() => Ok((main, Some("__main__".into()))),
            _ if named.is_dir() => Err(Error::BadFile(format!(
                "{name} is a folder with no __main__.py; name one of the files in it"
            ))),
            _ => Ok((crate::os::as_on_disk(named), None)),
        };
    }
    let path: PathBuf = name.split('.').collect();
    let is_name = name.split('.').all(|part| !part.is_empty() && !part.contains(std::path::is_separator));
    [(path.join("__main__.py"), format!("{name}.__main__")), (path.with_extension("py"), name.clone())]
        .into_iter()
        .find(|(file, _)| is_name && file.is_file())
        .map(|(file, module)| (file, Some(module)))
        .ok_or_else(|| {
            Error::BadFile(format!("there is no module {name} to run in this folder; {MODULE_HELP}"))
        })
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
