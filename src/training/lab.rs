//! Runs a corpus's programs and experiments under the guards, and remembers what happened.

use std::mem::take;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use tempfile::TempDir;

use super::cache::{Cache, digest};
use super::corpus::{Case, Setting};
use crate::Subject;
use crate::diagnosis::{Diagnosis, Outcome, RUNGS, Stored};
use crate::error::Result;
use crate::experiments::{Experiment, Leads, UNWATCHED};
use crate::mistakes::Scene;
use crate::run::Surroundings;
use crate::sandbox::{self, Pool, Scratch};
use crate::suite::{Results, Suite};
use crate::tracer::Python;

/// Enough for any exercise's tests, and few enough that an endless loop costs little.
const STEP_LIMIT: u64 = 100_000;

/// What experiments need of a failure, beyond what the cache keeps of it.
struct Repeat {
    surroundings: Surroundings,
    /// Without the runs.
    results: Option<Results>,
}

pub(super) struct Lab {
    pool: Pool,
    traces: Cache,
    experiments: Cache,
    pub(super) features: Cache,
    pub(super) rankers: Cache,
    /// For each failure that this process traced.
    repeats: Mutex<FxHashMap<u64, Repeat>>,
    /// Holds the cache if the user keeps none, so that still nothing is run twice.
    _passing_cache: TempDir,
}

impl Lab {
    pub(super) fn open(python: &Python, cache: Option<&Path>) -> Result<Self> {
        let (pool, passing) = (Pool::new(python), sandbox::private_folder()?);
        let (named, _) = trace(&pool, "import sys\nprint(sys.version, sys.prefix)\n", &Setting::default())?;
        let shelf = |name, code| {
            Cache::open(cache.unwrap_or(passing.path()), name, digest(&(code, &named.run.stdout.text)))
        };
        Ok(Self {
            traces: shelf("traces", env!("TRACES_CODE"))?,
            experiments: shelf("experiments", env!("EXPERIMENTS_CODE"))?,
            features: shelf("features", env!("FEATURES_CODE"))?,
            rankers: shelf("rankers", env!("RANKERS_CODE"))?,
            pool,
            repeats: Mutex::default(),
            _passing_cache: passing,
        })
    }

    /// What happens when a program is run, or put to its tests, with nothing blamed yet.
    pub(super) fn observe(&self, source: &str, setting: &Setting) -> Result<Diagnosis> {
        let key = digest(&(source, setting));
        let stored = self.traces.remember(key, || {
            let (bare, repeat) = trace(&self.pool, source, setting)?;
            if bare.outcome != Outcome::Finished {
                self.repeats().insert(key, repeat);
            }
            Ok(Stored::of(&bare))
        });
        stored.map(Stored::unchecked)
    }

    /// The experiments that a diagnosis makes from these leads.
    pub(super) fn experiment(&self, case: &Case, leads: Leads) -> Result<Vec<Experiment>> {
        let key = digest(&(&case.buggy, &case.setting));
        let weights: f64 = leads.preference.0.values().sum();
        self.experiments.remember(digest(&(key, leads.shares, weights)), || {
            let known = self.repeats().remove(&key);
            let again = || trace(&self.pool, &case.buggy, &case.setting).map(|(_, repeat)| repeat);
            let Repeat { surroundings, mut results } = known.map_or_else(again, Ok)?;
            let run = crate::run::Run { surroundings, ..leads.scene.run.clone() };
            let leads = Leads { scene: Scene { run: &run, ..leads.scene }, ..leads };
            if let Some(results) = &mut results {
                results.tests = leads.tests.to_vec();
                let first_failure = results.tests.iter_mut().find(|test| test.outcome.is_failure());
                first_failure.into_iter().for_each(|test| test.run = Some(run.clone()));
            }
            let scratch = |_: &_| Ok(Scratch::from_texts(&case.buggy, &case.setting.files));
            let subject = results.as_ref().map_or(Subject::Run(&scratch), Subject::Tests);
            crate::experiment(&self.pool, subject, leads, UNWATCHED)
        })
    }

    fn repeats(&self) -> MutexGuard<'_, FxHashMap<u64, Repeat>> {
        self.repeats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn trace(pool: &Pool, source: &str, setting: &Setting) -> Result<(Diagnosis, Repeat)> {
    let (scratch, job) = (Scratch::from_texts(source, &setting.files), sandbox::repeatable_job(STEP_LIMIT));
    let (mut bare, results) = if setting.tests.is_empty() {
        (Diagnosis::of_run(pool.trace(&scratch, &job, setting.stdin.as_bytes())?, RUNGS), None)
    } else {
        let results = Suite::from_corpus(&setting.tests).run(pool, &scratch, &job, &|_, _| {})?;
        (
            Diagnosis::of_tests(&results, RUNGS)?,
            Some(Results { tests: Vec::new(), passing_run: None, ..results }),
        )
    };
    let surroundings = take(&mut bare.run.surroundings);
    Ok((bare, Repeat { surroundings, results }))
}
