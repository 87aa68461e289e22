//! Putting a script to a suite: verdicts first, then traces of the tests that failed.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rayon::prelude::*;

use super::alone::{Audition, choose_drivers};
use super::compare::tidied;
use super::course::{Form, TestFile};
use super::find::{Suite, check_count, none_in};
use super::judging::{Judge, Judged, Sitting, TIMEOUT, Verdict};
use super::outcome::{TestOutcome, TestResult};
use super::start;
use super::test::{Exit, Rule, Test};
use crate::error::{Error, Result};
use crate::run::Run;
use crate::sandbox::{Pool, Scratch, repeatable_job};
use crate::tracer::Job;

/// How far a test is traced, unless it is the first to fail and that would not reach its failure.
const TRACED_STEPS: u64 = 200_000;
/// Further failing tests are traced until there are this many, or their runs hold this many events.
const MOST_TRACED: usize = 32;
const MOST_EVENTS_KEPT: usize = 200_000;
const TRACING_SLOWDOWN: u32 = 10;
/// Past this many characters, the rest of what a test printed is not shown.
const LONGEST_ACTUAL: usize = 100_000;

/// How one script fared.
pub(crate) struct Results {
    pub(crate) tests: Vec<TestResult>,
    /// For each of `tests`, the lines that it reached, by file.
    pub(crate) lines: Vec<BTreeSet<(String, u32)>>,
    /// The first failing test's run is in `tests`. If none failed, this is the first test's.
    pub(crate) passing_run: Option<Run>,
    /// How to repeat each of `tests`, and in what surroundings.
    pub(crate) plan: Vec<Test>,
    pub(crate) scratch: Scratch,
}

impl Results {
    /// It always has its run.
    pub(crate) fn first_failure(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.outcome.is_failure())
    }

    /// Traces the first failing test on another copy of the files, about as far as it went before.
    pub(crate) fn trace_failure_again(&self, pool: &Pool, scratch: &Scratch) -> Option<Run> {
        let (result, test) = self.tests.iter().zip(&self.plan).find(|(it, _)| it.outcome.is_failure())?;
        let run = result.run.as_ref()?;
        let job = Job {
            driver: test.driver.clone(),
            random_seed: Some(run.random_seed),
            ..repeatable_job(2 * run.steps)
        };
        pool.trace(scratch, &job, test.stdin.as_bytes()).ok()
    }

    /// For each test that was not skipped, whether it failed and the lines that it reached.
    pub(crate) fn coverage(&self) -> Vec<(bool, &BTreeSet<(String, u32)>)> {
        let ran = self.tests.iter().zip(&self.lines).filter(|(test, _)| test.outcome != TestOutcome::Skipped);
        ran.map(|(test, lines)| (test.outcome.is_failure(), lines)).collect()
    }
}

impl Suite {
    /// `job` gives each test its timeout and seeds, and its control stops them all. With a step limit,
    /// no verdict depends on time. `progress` hears how many pairs or files are done, of how many.
    pub(crate) fn run(
        &self,
        pool: &Pool,
        scratch: &Scratch,
        job: &Job,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Results> {
        let (job, mut scratch) =
            (&Job { random_seed: job.random_seed.or(Some(0)), ..job.clone() }, scratch.clone());
        let sittings = self.sittings(&mut scratch);
        let mut judged = Judge { pool, job, progress }.all(&sittings, &mut scratch)?;
        let has_failed =
            judged.iter().flat_map(|one| &one.verdicts).any(|verdict| verdict.tried.outcome.is_failure());
        if job.control.stop.load(Relaxed) && !has_failed {
            return Err(Error::Cancelled("stopped before all the tests had run"));
        }
        self.check_script_ran(&judged, &scratch)?;
        for Judged { sitting, verdicts, .. } in &mut judged {
            if let Sitting::File(file) = sitting {
                let bench = has_failed.then(|| pool.bench_for(job)).transpose()?;
                choose_drivers(bench.map(|bench| Audition { bench, scratch: &scratch, job }), file, verdicts);
            }
        }
        let verdicts: Vec<_> = judged.into_iter().flat_map(|one| one.verdicts).collect();
        check_count(verdicts.len())?;
        // What was asked to stop is the tests, and not the account of them.
        let control = if job.control.stop.load(Relaxed) { Arc::default() } else { job.control.clone() };
        explain(pool, scratch, &Job { control, ..job.clone() }, verdicts)
    }

    fn sittings(&self, scratch: &mut Scratch) -> Vec<Sitting<'_>> {
        let folder = self.folder.as_deref();
        let given: Vec<_> = self.runs.iter().map(|test| &*test.given).collect();
        scratch.add_named(&given.join("\n"));
        if let (Some(folder), false) = (folder, self.runs.is_empty()) {
            scratch.borrow_named(folder, Path::new(""), &given.join("\n"));
        }
        // No runner takes the examples in a file of other tests, unless that is the script.
        let is_aside = |file: &TestFile| {
            let has_others =
                self.files.iter().any(|other| other.path == file.path && other.form != file.form);
            let is_script = scratch.name_of(&file.path) == Some(scratch.script_name().into());
            file.form == Form::Examples && has_others && !is_script
        };
        let files: Vec<_> = self.files.iter().filter(|file| !is_aside(file)).collect();
        let files: Vec<_> = files.iter().map(|file| Sitting::File(file.place(folder, scratch))).collect();
        scratch.add_bystanders(folder, &self.halves);
        self.runs.iter().map(Sitting::Run).chain(files).collect()
    }

    /// Tests that import some other file would pass or fail whatever the student wrote.
    fn check_script_ran(&self, judged: &[Judged], scratch: &Scratch) -> Result<()> {
        let (script, mut verdicts) =
            (scratch.script_name(), judged.iter().flat_map(|one| &one.verdicts).peekable());
        if let (None, Some(file)) = (verdicts.peek(), self.files.first()) {
            return Err(none_in(&file.path, "test that its runner collects"));
        }
        let is_beyond_doubt = |one: &Judged| match &one.sitting {
            Sitting::File(file) => file.names_script || file.form == Form::Examples,
            Sitting::Run(_) => true,
        };
        let ran = |verdict: &Verdict| {
            let attempt = &verdict.tried.attempt;
            attempt.exhausted
                || attempt.failure.as_ref().is_some_and(|failure| failure.is_syntax_error())
                || verdict.lines.iter().any(|(file, _)| *file == script)
        };
        let is_empty =
            scratch.script_text().lines().all(|line| line.trim().is_empty() || line.starts_with('#'));
        if is_empty || judged.iter().any(is_beyond_doubt) || verdicts.any(ran) {
            return Ok(());
        }
        Err(Error::Untestable(format!(
            "the tests never ran {script}: they import some other file in its place"
        )))
    }
}

fn explain(pool: &Pool, scratch: Scratch, job: &Job, verdicts: Vec<Verdict>) -> Result<Results> {
    let mut tests: Vec<_> = verdicts.iter().map(untraced).collect();
    let failing: Vec<_> =
        (0..tests.len()).filter(|&index| tests[index].outcome.is_failure()).take(MOST_TRACED).collect();
    let trace = |verdict: &Verdict, is_first: bool| {
        let is_bounded = !is_first || verdict.tried.attempt.looped_early;
        let job = Job {
            driver: verdict.test.driver.clone(),
            step_limit: job.step_limit.or(is_bounded.then_some(TRACED_STEPS)),
            timeout: Some(patience(job, verdict)),
            ..job.clone()
        };
        pool.trace(&scratch, &job, verdict.test.stdin.as_bytes())
    };
    let mut kept = 0;
    for batch in failing.chunks(2 * rayon::current_num_threads()) {
        if kept > MOST_EVENTS_KEPT || (kept > 0 && job.control.stop.load(Relaxed)) {
            break;
        }
        let runs: Result<Vec<_>> =
            batch.par_iter().map(|&index| trace(&verdicts[index], index == failing[0])).collect();
        for (&index, run) in batch.iter().zip(runs?) {
            kept += run.recording.events.len() + 1;
            let judgement = verdicts[index].test.judge_run(&run);
            let is_alike = judgement.outcome.is_failure()
                && (judgement.outcome == TestOutcome::Stopped)
                    == (tests[index].outcome == TestOutcome::Stopped);
            if is_alike || index == failing[0] {
                start::describe(&mut tests[index], &verdicts[index].test, &judgement, &run);
                tests[index].run = Some(run);
            }
        }
    }
    let passed = verdicts.iter().filter(|verdict| verdict.tried.outcome == TestOutcome::Passed);
    let passed = passed.min_by_key(|verdict| verdict.is_long()).filter(|_| failing.is_empty());
    let passing_run = passed.map(|verdict| trace(verdict, false)).transpose()?;
    let (plan, lines) = verdicts.into_iter().map(|verdict| (verdict.test, verdict.lines)).unzip();
    Ok(Results { tests, lines, passing_run, plan, scratch })
}

/// Tracing is slow, so a test that is known to end may take longer. One that is stuck is soon stuck again.
fn patience(job: &Job, verdict: &Verdict) -> Duration {
    let limit = job.timeout.unwrap_or(TIMEOUT);
    match verdict.tried.outcome {
        TestOutcome::Stopped => limit.min(TIMEOUT / 2),
        _ => limit.saturating_mul(TRACING_SLOWDOWN),
    }
}

fn untraced(Verdict { test, tried, .. }: &Verdict) -> TestResult {
    let ending = match &tried.attempt.failure {
        _ if tried.outcome == TestOutcome::Stopped => "(stopped: it was still running)".into(),
        Some(error) if error.message.is_empty() => error.type_name.clone(),
        Some(error) => format!("{}: {}", error.type_name, error.message),
        None => String::new(),
    };
    let is_asserted = matches!(test.rule, Rule::Reported) && test.expected.is_empty() && !ending.is_empty();
    let printed = tried.actual.chars().take(if is_asserted { 0 } else { LONGEST_ACTUAL }).collect();
    let statuses = match test.exit {
        Exit::With(status) if status != tried.attempt.status && ending.is_empty() => {
            [status, tried.attempt.status].map(|status| format!("(exit status {status})"))
        }
        _ => [String::new(), ending],
    };
    let [expected, actual] = statuses;
    let lines = |first: String, second: String| {
        if first.is_empty() || second.is_empty() { first + &second } else { first + "\n" + &second }
    };
    TestResult {
        name: test.name.clone(),
        outcome: tried.outcome,
        given: test.given.clone(),
        expected: lines(tidied(&test.expected), expected),
        actual: lines(printed, actual),
        run: None,
        start: None,
    }
}
