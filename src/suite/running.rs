//! Running a script's tests in parallel, each traced in a sandbox.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::find::{TestFile, check_count};
use super::matching::{Observed, tidied};
use super::plan::{PlacedFile, Test, folder_of};
use super::{Format, Results, Suite, TestOutcome, TestResult, start, state};
use crate::error::{Error, Result};
use crate::run::{Ending, Run};
use crate::sandbox::{Pool, Scratch, Trial, imported_by};
use crate::spectrum::{Coverage, Spectrum};
use crate::syntax::FileId;
use crate::tracer::Job;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
/// Once a test has run out of time, later ones get this many steps, as the script has failed anyway.
const STEPS_AFTER_A_HANG: u64 = 200_000;
/// The runs of further failing tests are dropped once the kept ones hold this many events.
const MOST_EVENTS_KEPT: usize = 200_000;
/// How many runs are in memory before the unwanted ones are dropped.
const BATCH: usize = 16;
const MOST_RERUNS: usize = 8;
const NO_PYTEST: &str = "no pytest";

impl Suite {
    /// Traces every test, in parallel. `job` gives each its timeout (2 seconds if it sets no limit)
    /// and seeds, and its control stops them all. `progress` hears how many are done, of how many.
    pub(crate) fn run(
        &self,
        pool: &Pool,
        scratch: &Scratch,
        job: &Job,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Results> {
        let timeout = job.timeout.or(Some(DEFAULT_TIMEOUT));
        let job = Job { timeout, random_seed: job.random_seed.or(Some(0)), ..job.clone() };
        let control = job.control.clone();
        let mut runner =
            Runner { pool, job, scratch: Mutex::new(scratch.clone()), first_hang: usize::MAX.into() };
        let plan = self.plan(&mut runner)?;
        check_count(plan.len())?;
        let results = runner.run_all(plan, progress)?;
        if control.stop.load(Relaxed) && results.first_failure().is_none() {
            return Err(Error::Cancelled("stopped before all the tests had run"));
        }
        self.check_script_ran(&results)?;
        Ok(results)
    }

    fn plan(&self, runner: &mut Runner) -> Result<Vec<Test>> {
        let scratch = runner.scratch.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (tests, data_folder): (Vec<_>, _) = match &self.format {
            Format::Functions(files) => return runner.list(files),
            Format::Pairs(pairs) => (pairs.iter().map(Test::of_pair).collect(), self.path.as_deref()),
            Format::Doctests(groups) => {
                let code: String = groups.iter().flatten().map(|example| &*example.source).collect();
                scratch.add_named(&code);
                let remembers = state::remembers(scratch);
                let tests =
                    groups.iter().flat_map(|examples| Test::of_examples(examples, scratch, remembers));
                (tests.collect(), self.path.as_deref().map(folder_of))
            }
        };
        if let Some(folder) = data_folder {
            // Imports are left out, or a model solution beside the tests would answer for the script.
            let lines = tests.iter().flat_map(|test| test.given.lines());
            let given: Vec<_> = lines.filter(|line| imported_by(line).next().is_none()).collect();
            scratch.add_named(&given.join("\n"));
            scratch.borrow_named(folder, Path::new(""), &given.join("\n"));
        }
        Ok(tests)
    }

    /// Tests that import some other file would pass or fail whatever the student wrote.
    fn check_script_ran(&self, results: &Results) -> Result<()> {
        let Format::Functions(files) = &self.format else { return Ok(()) };
        let (script, failure) = (results.scratch.script_name(), results.first_failure());
        let Some(run) = failure.map_or(results.passing_run.as_ref(), |test| test.run.as_ref()) else {
            return Ok(());
        };
        let in_script = |id| run.program[id].span.file == FileId::SCRIPT;
        let mut blocks =
            results.spectrum.blocks.iter().filter(|block| in_script(block.statements[0])).peekable();
        let ran = blocks.peek().is_none() || blocks.any(|block| block.reached.contains(&true));
        if ran || (failure.is_none() && files.iter().any(|file| file.text.contains(&script))) {
            return Ok(());
        }
        Err(Error::Untestable(match &run.exception {
            Some(error) => format!(
                "the tests failed before they ran {script}, with {}: {}",
                error.type_name, error.message
            ),
            None => format!("the tests never ran {script}: they import some other file in its place"),
        }))
    }
}

struct Runner<'a> {
    pool: &'a Pool,
    job: Job,
    /// It grows when a test turns out to need another file.
    scratch: Mutex<Scratch>,
    first_hang: AtomicUsize,
}

impl Runner<'_> {
    /// Loads each file to learn its tests. Where that fails, loading it is the one test.
    fn list(&mut self, files: &[TestFile]) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        for file in files {
            let placed = PlacedFile::new(file, &mut self.scratch());
            let listing = placed.listing();
            let run = self.trace(&listing, None)?;
            if run.reports == [NO_PYTEST] {
                let path = file.path.display();
                return Err(Error::Untestable(format!(
                    "{path} needs pytest, which this Python lacks (pip install pytest)"
                )));
            }
            match listing.judge(&Observed::from(&run)) {
                TestOutcome::Passed => tests.extend(run.reports.iter().map(|name| placed.test(name))),
                _ => tests.push(listing),
            }
        }
        match (&tests[..], files) {
            ([], [file, ..]) => Err(Error::Untestable(format!(
                "no tests found in {}: it has no test_ functions and no unittest cases",
                file.path.display()
            ))),
            _ => Ok(tests),
        }
    }

    fn run_all(self, plan: Vec<Test>, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Results> {
        let (mut tests, mut coverage, mut passing_run, mut kept) = (Vec::new(), Vec::new(), None, 0);
        let done = AtomicUsize::new(0);
        progress(0, plan.len());
        for batch in plan.chunks(BATCH) {
            let results = batch.par_iter().enumerate().map(|(index, test)| {
                let result = self.run_one(tests.len() + index, test);
                progress(done.fetch_add(1, Relaxed) + 1, plan.len());
                result
            });
            for mut result in results.collect::<Result<Vec<_>>>()? {
                if let Some(run) = result.run.take().filter(|_| result.outcome != TestOutcome::Skipped) {
                    coverage.push(Coverage::new(&run, result.outcome.is_failure()));
                    if !result.outcome.is_failure() {
                        passing_run.get_or_insert(run);
                    } else if kept == 0 || kept + run.recording.events.len() <= MOST_EVENTS_KEPT {
                        kept += run.recording.events.len() + 1;
                        result.run = Some(run);
                    }
                }
                result.start = result.start.filter(|_| result.run.is_some());
                tests.push(result);
            }
        }
        let shown = tests.iter().find_map(|test| test.run.as_ref()).or(passing_run.as_ref());
        let spectrum = shown.map(|run| Spectrum::new(&run.program, &coverage)).unwrap_or_default();
        Ok(Results { tests, spectrum, passing_run, plan, scratch: self.scratch().clone() })
    }

    fn run_one(&self, index: usize, test: &Test) -> Result<TestResult> {
        let mut result = TestResult {
            name: test.name.clone(),
            outcome: TestOutcome::Skipped,
            given: test.given.clone(),
            expected: tidied(test.expectation.text()),
            actual: String::new(),
            run: None,
            start: None,
        };
        if test.skipped || self.job.control.stop.load(Relaxed) {
            return Ok(result);
        }
        let run = self.trace(test, (self.first_hang.load(Relaxed) < index).then_some(STEPS_AFTER_A_HANG))?;
        if run.ending == Ending::Stopped {
            self.first_hang.fetch_min(index, Relaxed);
        }
        result.outcome = self.judge(test, &run)?;
        start::describe(&mut result, &test.expectation, &run);
        Ok(TestResult { run: Some(run), ..result })
    }

    /// A traced run keeps only the ends of a long output, so an untraced one has the last word.
    fn judge(&self, test: &Test, run: &Run) -> Result<TestOutcome> {
        let outcome = test.judge(&Observed::from(run));
        if outcome != TestOutcome::Wrong || !run.stdout.truncated {
            return Ok(outcome);
        }
        let (scratch, stdin, driver) = (&self.scratch().clone(), test.stdin.as_bytes(), test.driver.as_ref());
        let trial = Trial { scratch, stdin, driver, budget: 10 * run.steps, wants_lines: false };
        let passed = self
            .pool
            .bench(run)?
            .attempt(trial)
            .is_ok_and(|all| test.judge(&Observed::from(&all)) == TestOutcome::Passed);
        Ok(if passed { TestOutcome::Passed } else { outcome })
    }

    fn trace(&self, test: &Test, step_limit: Option<u64>) -> Result<Run> {
        let job = Job {
            driver: test.driver.clone(),
            step_limit: self.job.step_limit.or(step_limit),
            ..self.job.clone()
        };
        let (mut scratch, mut reruns) = (self.scratch().clone(), 0);
        loop {
            let run = self.pool.trace(&scratch, &job, test.stdin.as_bytes())?;
            if reruns == MOST_RERUNS || !scratch.add_missed(&run)? {
                return Ok(run);
            }
            self.scratch().add_missed(&run)?;
            reruns += 1;
        }
    }

    fn scratch(&self) -> std::sync::MutexGuard<'_, Scratch> {
        self.scratch.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
