//! A whole class at once: diagnosing every submission under the guards, and grouping them by cause.

mod row;
mod submissions;
mod tables;

pub(crate) use row::{Row, groups};
pub(crate) use submissions::{Submission, find_submissions, reference};
pub(crate) use tables::{csv, json, text};

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::diagnosis::Diagnosis;
use crate::error::{Error, Result};
use crate::experiments::Reference;
use crate::sandbox::Pool;
use crate::suite::{Suite, TIMEOUT};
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
}

/// Hears of each submission by its index, with its diagnosis if it could be run.
pub(crate) type Finished<'a> = &'a (dyn Fn(usize, Option<Diagnosis>) + Sync);

impl Assignment {
    /// One row for each submission, in order. Only rows are kept, so memory stays flat.
    pub(crate) fn mark(&self, submissions: &[Submission], finished: Finished) -> Result<Vec<Row>> {
        let pool = Pool::new(&self.request.python);
        pool.check()?;
        let (next, stop) = (AtomicUsize::new(0), &self.request.job.control.stop);
        let rows: Vec<OnceLock<Row>> = submissions.iter().map(|_| OnceLock::new()).collect();
        let work = |control: &Arc<Control>| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in indices.take_while(|&index| index < rows.len() && !stop.load(Relaxed)) {
                let diagnosis =
                    catch_unwind(AssertUnwindSafe(|| self.diagnose(&pool, &submissions[index], control)))
                        .unwrap_or_else(|_| {
                            Err(Error::Internal("rootward itself failed on this one".into()))
                        });
                rows[index].get_or_init(|| Row::new(&submissions[index].name, &diagnosis));
                finished(index, diagnosis.ok());
            }
        };
        on_every_core(&work, stop)?;
        let rows =
            rows.into_iter().map(OnceLock::into_inner).collect::<Option<_>>().filter(|_| !stop.load(Relaxed));
        rows.ok_or(Error::Cancelled("stopped before every submission had been run"))
    }

    fn diagnose(&self, pool: &Pool, submission: &Submission, control: &Arc<Control>) -> Result<Diagnosis> {
        let scratch = submission.scratch(self.script.as_deref(), &self.handouts)?;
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
