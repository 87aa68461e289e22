//! Giving each test its verdict, on runs that are not traced.
//!
//! All first get a budget of lines, which is enough for most. Those that need more run again at the speed
//! of plain Python, against a limit on processor time, so that a busy machine fails nobody.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::course::{Form, Placed, Selection};
use super::find::check_count;
use super::outcome::TestOutcome;
use super::test::{Rule, Test, Tried};
use crate::error::{Error, Result};
use crate::sandbox::{Attempt, Bench, Fate, Pool, Scratch, Trial};
use crate::tracer::Job;

/// For each test, unless the job has its own.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(10);
/// In its place once a test has failed outright, as the script is then known to be wrong.
const TIMEOUT_AFTER_A_FAILURE: Duration = Duration::from_secs(1);
/// Once a test has run out of time, the next few get this much, and the rest only their lines.
const TIMEOUT_AFTER_A_HANG: Duration = Duration::from_millis(250);
const MOST_HANGS_TIMED: usize = 3;
pub(super) const FIRST_LINES: u64 = 50_000;
/// A line that reaches a limit after running this often has run away; one that does so sooner needed more.
const RUNAWAY_TURNS: u64 = 20;
/// Output that is this much longer than expected is wrong however the run would have ended.
const FLOOD: usize = 10_000;
const MOST_RERUNS: usize = 8;

/// What one process runs.
#[derive(Clone)]
pub(super) enum Sitting<'a> {
    Run(&'a Test),
    File(Placed),
}

pub(super) struct Verdict {
    pub(super) test: Test,
    pub(super) tried: Tried,
    /// Its place among its file's tests, unless it is a whole run or a whole file.
    pub(super) place: Option<usize>,
    /// The lines that it reached, by file, with those that loading its file did.
    pub(super) lines: BTreeSet<(String, u32)>,
}

pub(super) struct Judged<'a> {
    pub(super) sitting: Sitting<'a>,
    pub(super) verdicts: Vec<Verdict>,
    /// Whether every test has a verdict.
    is_over: bool,
}

impl Judged<'_> {
    /// Whether what is still to run can do without the tests that were cut short.
    fn may_go_on(&self) -> bool {
        let is_lone_call =
            |verdict: &Verdict| !verdict.test.expected.is_empty() && !verdict.test.given.contains('\n');
        self.verdicts.iter().all(is_lone_call)
    }

    fn start_again(&mut self) {
        self.is_over = false;
        if let Sitting::File(file) = &mut self.sitting {
            file.left_out.clear();
        }
    }
}

pub(super) struct Judge<'a> {
    pub(super) pool: &'a Pool,
    pub(super) job: &'a Job,
    pub(super) progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Judge<'_> {
    /// `scratch` grows when a test turns out to need another file.
    pub(super) fn all<'a>(&self, sittings: &[Sitting<'a>], scratch: &mut Scratch) -> Result<Vec<Judged<'a>>> {
        let mut reruns = 0..MOST_RERUNS;
        loop {
            let mut judged = self.by_lines(sittings, scratch)?;
            let mut has_grown = add_missed(&judged, scratch)?;
            if !has_grown && self.job.step_limit.is_none() {
                self.by_time(&mut judged, scratch)?;
                has_grown = add_missed(&judged, scratch)?;
            }
            if !has_grown || reruns.next().is_none() {
                judged.iter_mut().flat_map(|one| &mut one.verdicts).try_for_each(check_blameless)?;
                return Ok(judged);
            }
        }
    }

    fn by_lines<'a>(&self, sittings: &[Sitting<'a>], scratch: &Scratch) -> Result<Vec<Judged<'a>>> {
        let done = AtomicUsize::new(0);
        (self.progress)(0, sittings.len());
        let shares = sittings.par_chunks(sittings.len().div_ceil(rayon::current_num_threads()).max(1));
        let judged = shares.map(|share| {
            let mut bench = self.pool.bench_for(self.job)?;
            let judged = share.iter().map(|sitting| {
                let mut judged = Judged { sitting: sitting.clone(), verdicts: Vec::new(), is_over: false };
                // Later tests may need what a long one leaves behind, so they wait for it to be timed.
                while self.wants_more(&judged) && (self.job.step_limit.is_some() || judged.may_go_on()) {
                    self.sit(&mut bench, scratch, &mut judged, None)?;
                }
                (self.progress)(done.fetch_add(1, Relaxed) + 1, sittings.len());
                Ok(judged)
            });
            judged.collect::<Result<Vec<_>>>()
        });
        Ok(judged.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn by_time(&self, judged: &mut [Judged], scratch: &Scratch) -> Result<()> {
        let has_failed = judged.iter().flat_map(|one| &one.verdicts).any(Verdict::has_failed_outright);
        let limit = self.job.timeout.unwrap_or(if has_failed { TIMEOUT_AFTER_A_FAILURE } else { TIMEOUT });
        let mut hangs = 0;
        for one in
            judged.iter_mut().filter(|one| !one.is_over || one.verdicts.iter().any(Verdict::is_unsettled))
        {
            let mut bench = self.pool.bench_for(self.job)?;
            if hangs < MOST_HANGS_TIMED {
                one.start_again();
            }
            while self.wants_more(one) {
                let limit = if hangs == 0 { limit } else { limit.min(TIMEOUT_AFTER_A_HANG) };
                let has_hung =
                    self.sit(&mut bench, scratch, one, (hangs < MOST_HANGS_TIMED).then_some(limit))?;
                hangs += usize::from(has_hung);
            }
        }
        Ok(())
    }

    fn wants_more(&self, judged: &Judged) -> bool {
        !judged.is_over && !self.stop().load(Relaxed)
    }

    /// Runs a sitting for as long as its process lasts, and says whether a test had to be stopped.
    fn sit(
        &self,
        bench: &mut Bench,
        scratch: &Scratch,
        judged: &mut Judged,
        limit: Option<Duration>,
    ) -> Result<bool> {
        let mut laps_of = |test: &Test| {
            bench.laps(Trial { wants_lines: true, ..test.trial(scratch, FIRST_LINES) }, limit, self.stop())
        };
        let file = match &mut judged.sitting {
            Sitting::File(file) => file,
            Sitting::Run(test) => {
                let attempt = laps_of(test)?.pop().unwrap_or_default();
                judged.verdicts = vec![Verdict::new((*test).clone(), attempt, None, &BTreeSet::new())];
                judged.is_over = true;
                return Ok(judged.verdicts[0].tried.attempt.exhausted);
            }
        };
        let survey =
            |file: &Placed| Test { driver: Some(file.driver(Selection::Survey, 0)), ..Test::default() };
        let mut laps = laps_of(&survey(file))?;
        if laps[0].reports == ["no pytest"] {
            file.form = Form::Functions;
            laps = laps_of(&survey(file))?;
        }
        let mut reports = laps.iter().flat_map(|lap| &lap.reports);
        match reports.find_map(|report| report.strip_prefix("fault: ")) {
            // A file that the copy lacked is brought in, and a guard speaks for itself.
            Some(fault)
                if !laps.iter().any(|lap| lap.refusal().is_some() || scratch.could_add_missed(lap)) =>
            {
                Err(Error::Untestable(fault.lines().next().unwrap_or_default().into()))
            }
            _ => {
                let has_hung = laps.iter().any(|lap| lap.exhausted);
                judged.is_over = note_laps(file, laps, &mut judged.verdicts)?;
                Ok(has_hung)
            }
        }
    }

    fn stop(&self) -> &AtomicBool {
        &self.job.control.stop
    }
}

/// The first lap lists the tests, each of which has one, and the last is for the file as a whole.
/// False if a test ended the process, so that the rest are still to run.
fn note_laps(file: &mut Placed, mut laps: Vec<Attempt>, verdicts: &mut Vec<Verdict>) -> Result<bool> {
    let mut last = laps.pop();
    let mut laps = laps.into_iter();
    let listing = laps.next().unwrap_or_default();
    let (loaded, name) = (lines_of(&listing), crate::os::portable_name(&file.name));
    let listed: Vec<_> = listing.reports.iter().filter(|report| report.contains('\0')).collect();
    check_count(listed.len())?;
    verdicts.retain(|verdict| verdict.place.is_some());
    for (place, listed) in listed.iter().enumerate().filter(|(place, _)| !file.left_out.contains(place)) {
        let (mut attempt, is_cut) =
            laps.next().map_or_else(|| (last.take().unwrap_or_default(), true), |lap| (lap, false));
        attempt.missed.extend(listing.missed.iter().cloned());
        let mut fields = listed.splitn(3, '\0').map(String::from);
        let [test, given, expected] = [(); 3].map(|()| fields.next().unwrap_or_default());
        let given = if given.is_empty() { format!("{test} in {name}") } else { given };
        let verdict = Verdict::new(
            Test { name: test, given, expected, ..Test::default() },
            attempt,
            Some(place),
            &loaded,
        );
        verdicts.retain(|known| known.place != Some(place));
        verdicts.insert(verdicts.partition_point(|known| known.place < Some(place)), verdict);
        if is_cut {
            let long = verdicts.iter().filter(|known| known.place < Some(place) && known.is_long());
            file.left_out.extend(long.filter_map(|known| known.place).chain([place]));
            return Ok(false);
        }
    }
    let given = format!("{} {name}", if file.form == Form::Asserts { "running" } else { "loading" });
    let whole =
        Verdict::new(Test { name, given, ..Test::default() }, last.unwrap_or_default(), None, &loaded);
    if whole.tried.outcome.is_failure() || file.form == Form::Asserts {
        verdicts.push(whole);
    }
    Ok(true)
}

impl Verdict {
    fn new(test: Test, attempt: Attempt, place: Option<usize>, loaded: &BTreeSet<(String, u32)>) -> Self {
        let lines = &lines_of(&attempt) | loaded;
        Self { tried: test.judge(attempt), test, place, lines }
    }

    pub(super) fn is_long(&self) -> bool {
        self.tried.attempt.exhausted || self.tried.attempt.steps > FIRST_LINES
    }

    /// Which of the subprocesses that it started was the last, and crashed: from 1, or else 0.
    pub(super) fn crashed_child(&self) -> u32 {
        let mut reports = self.tried.attempt.reports.iter().rev();
        let last = reports.find_map(|report| report.strip_prefix("child: ")?.parse().ok());
        last.filter(|_| self.tried.outcome.is_failure()).unwrap_or(0)
    }

    fn has_failed_outright(&self) -> bool {
        self.tried.outcome.is_failure() && !self.is_unsettled() && self.tried.attempt.refusal().is_none()
    }

    /// Whether more time might have let it pass.
    fn is_unsettled(&self) -> bool {
        let is_compared = matches!(self.test.rule, Rule::Whole(_));
        let has_flooded = is_compared
            && self.tried.actual.len() > 2 * self.test.expected.len() + 20 * self.test.stdin.len() + FLOOD;
        self.tried.outcome == TestOutcome::Stopped && !has_flooded
    }
}

fn lines_of(attempt: &Attempt) -> BTreeSet<(String, u32)> {
    attempt.lines.iter().map(|count| (count.file.clone(), count.line)).collect()
}

fn add_missed(judged: &[Judged], scratch: &mut Scratch) -> Result<bool> {
    let mut attempts = judged.iter().flat_map(|one| &one.verdicts).map(|verdict| &verdict.tried.attempt);
    attempts.try_fold(false, |has_grown, attempt| Ok(scratch.add_missed(attempt)? || has_grown))
}

/// A test that failed after it met a guard or a limit says nothing of the script.
fn check_blameless(verdict: &mut Verdict) -> Result<()> {
    let attempt = &verdict.tried.attempt;
    let (Fate::Refused(action), true) = (attempt.fate(), verdict.tried.outcome.is_failure()) else {
        return Ok(());
    };
    let place = attempt.failure.as_ref().and_then(|failure| failure.frames.last());
    let here = attempt
        .lines
        .iter()
        .find(|count| place.is_some_and(|at| (&at.file, at.line) == (&count.file, count.line)));
    if action.contains("more") && here.is_some_and(|count| count.hits >= RUNAWAY_TURNS) {
        verdict.tried.outcome = TestOutcome::Stopped;
        return Ok(());
    }
    let name = &verdict.test.name;
    Err(Error::Untestable(format!(
        "the test {name} could not be run: it tried to {action}, which the guards do not allow"
    )))
}
