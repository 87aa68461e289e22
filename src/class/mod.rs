//! A whole class at once: diagnosing every submission under the guards, and grouping them by cause.

mod anonymous;
mod archive;
mod cause;
mod change;
mod feedback;
mod groups;
mod harvest;
mod history;
mod names;
mod results;
mod roster;
mod row;
mod sites;
mod submissions;
mod tables;

pub(crate) use anonymous::without_names;
pub(crate) use feedback::Feedback;
pub(crate) use harvest::Harvest;
pub(crate) use history::Learner;
pub(crate) use results::{Class, Runs};
pub(crate) use roster::Roster;
pub(crate) use submissions::reference;
pub(crate) use tables::{csv, json, test_lines, text, totals};

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use self::cause::Cause;
use self::results::Tally;
use self::row::{INTERRUPTED, Row, cell};
use self::submissions::Submission;
use crate::diagnosis::{Diagnosis, RUNGS};
use crate::error::{Error, Result};
use crate::experiments::Reference;
use crate::sandbox::{Pool, Scratch};
use crate::suite::{Suite, TIMEOUT, TestOutcome, natural_order};
use crate::text::cells::clean;
use crate::tracer::{Control, Job};
use crate::{Request, STACK_SIZE};

/// What every submission is put to.
pub(crate) struct Assignment {
    /// Its job's control stops the whole class.
    pub(crate) request: Request,
    pub(crate) suite: Option<Suite>,
    pub(crate) reference: Option<Reference>,
    pub(crate) stdin: Vec<u8>,
    /// The name of the file to run, in a submission that is a folder.
    pub(crate) script: Option<String>,
    /// The course's own files and folders, which are put beside each script.
    pub(crate) handouts: Vec<PathBuf>,
    /// The course's. Grouping reads every hint, and only what is kept is capped.
    pub(crate) hint_cap: u8,
}

/// By a key that sorts them.
type Tallies = Mutex<BTreeMap<String, Tally>>;

impl Assignment {
    /// One row for each submission, in order, also after Ctrl-C. A diagnosis is put in `runs` or
    /// dropped, so memory stays flat. `finished` hears of each one.
    pub(crate) fn mark(
        &self,
        roster: &Roster,
        runs: Option<&Runs>,
        finished: &(dyn Fn() + Sync),
    ) -> Result<Class> {
        let (pool, submissions) = (Pool::new(&self.request.python), &roster.submissions);
        pool.check()?;
        let (next, stop, tallies) = (AtomicUsize::new(0), &self.request.job.control.stop, Tallies::default());
        let marks: Vec<OnceLock<(Row, Cause)>> = submissions.iter().map(|_| OnceLock::new()).collect();
        let work = |control: &Arc<Control>| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in indices.take_while(|&index| index < marks.len() && !stop.load(Relaxed)) {
                let (submission, mut notes) = (&submissions[index], submissions[index].notes.clone());
                let examined = catch_unwind(AssertUnwindSafe(|| {
                    let scratch = submission.scratch(self.script.as_deref(), &self.handouts, &mut notes)?;
                    let diagnosis = self.diagnose(&pool, scratch, control)?;
                    Ok((Row::of(&diagnosis), Cause::of(&diagnosis), diagnosis))
                }));
                // What was cut short would seem to hang.
                if stop.load(Relaxed) {
                    break;
                }
                let failure = || Err(Error::Internal("rootward itself failed on this one".into()));
                let (row, cause) = match examined.unwrap_or_else(|_| failure()) {
                    Ok((row, cause, diagnosis)) => {
                        count_tests(&diagnosis, &tallies);
                        let kept = runs.map(|runs| runs.keep(index, diagnosis.capped(self.hint_cap)));
                        notes.extend(kept.and_then(Result::err).map(|error| error.to_string()));
                        (row, cause)
                    }
                    Err(error) => (Row::not_run(), Cause::of_ending(&format!("not run: {error}"))),
                };
                let note = (!notes.is_empty()).then(|| cell(&notes.join("; ")));
                marks[index].get_or_init(|| (Row { note, ..row }, cause));
                finished();
            }
        };
        on_every_core(&work, stop)?;
        let named = |(mark, submission): (OnceLock<_>, &Submission)| {
            let (row, cause) =
                mark.into_inner().unwrap_or_else(|| (Row::not_run(), Cause::of_ending(INTERRUPTED)));
            let (name, student) = (clean(&submission.name), clean(&submission.student));
            (Row { submission: name, student, late: submission.is_late, ..row }, cause)
        };
        let (mut rows, causes): (Vec<_>, Vec<_>) = marks.into_iter().zip(submissions).map(named).unzip();
        let groups = groups::groups(&mut rows, &causes, self.hint_cap == RUNGS);
        let tests = tallies.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect();
        Ok(Class { rows, groups, tests }.capped(self.hint_cap))
    }

    fn diagnose(&self, pool: &Pool, scratch: Scratch, control: &Arc<Control>) -> Result<Diagnosis> {
        let job = Job { control: control.clone(), random_seed: Some(0), ..self.request.job.clone() };
        let request = Request { job, ..self.request.clone() };
        if let Some(reference) = &self.reference {
            return crate::explain_difference(&request, pool, reference, (&scratch, &self.stdin), &|_| {});
        }
        match &self.suite {
            Some(suite) => {
                let results = suite.run(pool, &scratch, &request.job, &|_, _| {})?;
                crate::explain_tests(&request, pool, &results, &|_| {})
            }
            None => {
                let run = pool.trace(
                    &scratch,
                    &Job { timeout: request.job.timeout.or(Some(TIMEOUT)), ..request.job.clone() },
                    &self.stdin,
                )?;
                crate::explain_run(&request, pool, run, &|_| Ok(scratch.clone()), &|_| {})
            }
        }
    }
}

/// Those that a reference gives are found for each student, and cannot be added up.
fn count_tests(diagnosis: &Diagnosis, tallies: &Tallies) {
    if diagnosis.asked.is_some() {
        return;
    }
    let mut tallies = tallies.lock().unwrap_or_else(PoisonError::into_inner);
    for test in diagnosis.tests.iter().filter(|test| test.outcome != TestOutcome::Skipped) {
        let fresh = || Tally { name: cell(&test.name), ..Tally::default() };
        let tally = tallies.entry(natural_order(&test.name)).or_insert_with(fresh);
        tally.failed += usize::from(test.outcome.is_failure());
        tally.run += 1;
        if tally.given.is_empty() {
            tally.given = cell(test.given.trim());
        }
    }
}

/// Each thread is a pool of one, so its tests run in turn and no program waits for a core. Each has a
/// control of its own, since a diagnosis may take a stop back, and hears of `stop` for as long as it works.
fn on_every_core(work: &(dyn Fn(&Arc<Control>) + Sync), stop: &AtomicBool) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads =
        (0..cores).map(|_| rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_SIZE).build());
    let threads: Vec<_> = threads
        .collect::<std::result::Result<_, _>>()
        .map_err(|error| Error::Internal(format!("could not start a thread: {error}")))?;
    std::thread::scope(|scope| {
        let started = threads.iter().map(|thread| {
            let control = Arc::<Control>::default();
            let shared = control.clone();
            (control, scope.spawn(move || thread.install(|| work(&shared))))
        });
        let started: Vec<_> = started.collect();
        while started.iter().any(|(_, worker)| !worker.is_finished()) {
            started.iter().for_each(|(control, _)| control.stop.store(stop.load(Relaxed), Relaxed));
            std::thread::sleep(Duration::from_millis(20));
        }
    });
    Ok(())
}
