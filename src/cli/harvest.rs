//! `rootward harvest DIR... -o PAIRS.jsonl`: turns a course's history of attempts into pairs for `train`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use clap::ValueHint;

use super::console::{self, ProgressBar};
use super::settings::Settings;
use crate::class::{Harvest, Learner};
use crate::error::{Doing, Error, Result};
use crate::suite::Compare;
use crate::syntax::read_text;
use crate::text::words::count;
use crate::tracer::Python;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Git repositories, or numbered attempts such as ann/1.py and ann/2.py, or folders that hold them
    #[arg(value_name = "DIR", required = true, value_hint = ValueHint::DirPath)]
    folders: Vec<PathBuf>,
    /// Where to write the pairs
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The course's tests, or a folder with a folder of them for each program [default: find only crashes]
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// What to forgive in an output: case, space, float[=TOLERANCE], echo
    #[arg(long, value_name = "RULE[,RULE]", requires = "tests")]
    compare: Option<Compare>,
    /// An input to try (repeatable) [default: a few numbers and words]
    #[arg(long, value_name = "FILE", conflicts_with = "tests")]
    stdin: Vec<PathBuf>,
    /// Put a data file or module of the course's beside every attempt (repeatable)
    #[arg(long = "with", value_name = "FILE")]
    handouts: Vec<PathBuf>,
    /// Take only the programs of this name
    #[arg(long, value_name = "NAME")]
    script: Option<String>,
    /// The interpreter [default: the active virtual environment's, then python3 or python]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// Run even though this kernel cannot confine the programs
    #[arg(long)]
    without_landlock: bool,
}

pub(super) fn main(arguments: Arguments) -> Result<ExitCode> {
    super::class::check_guards(crate::sandbox::guards(), arguments.without_landlock)?;
    let (output, writing) = (&arguments.output, || format!("write {}", arguments.output.display()));
    if output.exists() && !holds_pairs(output) {
        let shown = output.display();
        return Err(Error::BadFile(format!("{shown} exists and is not a harvest, so it was left alone")));
    }
    let folder = output.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut file = crate::os::shareable_file(folder).doing(writing)?;
    let mut learners = Vec::new();
    for folder in &arguments.folders {
        let found = Learner::all_in(folder)?;
        if found.is_empty() {
            let lack = "holds no git repositories, and no numbered attempts such as ann/1.py";
            return Err(Error::BadFile(format!("{} {lack}", folder.display())));
        }
        learners.extend(found);
    }
    let harvest = arguments.harvest()?;
    console::stop_on_interrupt(&harvest.control)?;
    let progress = ProgressBar::default();
    let bar = progress.start("Running each student's attempts", learners.len());
    let crop = harvest.reap(&learners, &|| bar.inc(1))?;
    drop(progress);
    crop.troubles.iter().for_each(|trouble| super::warn(trouble));
    let (crashes, failures) = crop.counts();
    let read =
        format!("{} by {}", count(crop.attempts as u64, "attempt"), count(learners.len() as u64, "student"));
    if crashes + failures == 0 {
        let remedy = if harvest.tests.is_some() { "" } else { "; give --tests to find wrong answers too" };
        return Err(Error::BadFile(format!(
            "of {read}, none that failed was followed by a small fix{remedy}"
        )));
    }
    file.write_all(crop.lines().as_bytes()).doing(writing)?;
    let output = &super::class::sparing(output, harvest.control.stop.load(Relaxed));
    file.persist(output).doing(writing)?;
    let (pairs, shown) = (count((crashes + failures) as u64, "pair"), output.display());
    super::print(format!(
        "Read {read}. Wrote {pairs} to {shown}: {crashes} crashing, {failures} failing tests.\n"
    ))?;
    if harvest.control.stop.load(Relaxed) {
        return Err(Error::Cancelled("stopped before every attempt had been run"));
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn harvest(&self) -> Result<Harvest> {
        let handout = |path: &PathBuf| {
            Ok((path.file_name().unwrap_or_default().display().to_string(), read_text(path)?))
        };
        let settings = Settings::for_folder(&self.folders[0])?;
        if let Some(tests) = &self.tests {
            tests.metadata().doing(|| format!("read the tests at {}", tests.display()))?;
        }
        Ok(Harvest {
            python: Python::find(self.python.as_deref().or(settings.python.as_deref()))?,
            control: Arc::default(),
            tests: self.tests.clone(),
            compare: self.compare.unwrap_or_default(),
            inputs: self.stdin.iter().map(|path| read_text(path)).collect::<Result<_>>()?,
            files: self.handouts.iter().map(handout).collect::<Result<_>>()?,
            script: self.script.clone(),
        })
    }
}

/// An earlier harvest can be made again. A corpus from anywhere else may not be.
fn holds_pairs(path: &Path) -> bool {
    let is_harvested = |line: &str| line.starts_with("{\"exercise\":") && line.contains("\"buggy\":");
    path.is_file() && std::fs::read_to_string(path).is_ok_and(|text| text.lines().all(is_harvested))
}
