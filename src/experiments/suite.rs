//! Experiments on a script that fails its tests.

use super::{
    Effect, Experiment, LONGEST_ORIGINAL, Observation, Proposal, SPARE_LINES, Watch, budget_after, refused,
    try_each,
};
use crate::error::{Error, Result};
use crate::sandbox::{Attempt, Bench, Fate, Pool, Scratch};
use crate::suite::{Results, Test, TestOutcome};
use crate::text::words::count;

/// How many failing tests, and how many passing ones, an edit is put to.
const MOST_OF_EACH: usize = 8;
/// An edit that cures none of this many failing tests is given up.
const PATIENCE: usize = 3;

/// Like [`on_run`](super::on_run), for tests. The edits are of the first failure's program.
pub(crate) fn on_tests(
    pool: &Pool,
    results: &Results,
    proposals: &[Proposal],
    watch: Watch,
) -> Result<Vec<Experiment>> {
    let run = results.first_failure().and_then(|test| test.run.as_ref());
    let run = run.ok_or_else(|| Error::Unrepeatable("no test failed".into()))?;
    let mut bench = pool.bench(run)?;
    let panel = Panel::new(&mut bench, results)?;
    try_each(&run.program, &results.scratch, proposals, watch, |scratch, _| {
        panel.observe(&mut bench, scratch)
    })
}

/// The tests that edits are put to, each of which went untraced as it did traced.
struct Panel<'a> {
    failing: Vec<Member<'a>>,
    passing: Vec<Member<'a>>,
    /// The others, which only an edit that passes the whole panel needs.
    rest: Vec<&'a Test>,
    budget: u64,
}

struct Member<'a> {
    test: &'a Test,
    outcome: TestOutcome,
    attempt: Attempt,
}

/// How an edit did on some tests.
#[derive(Default)]
struct Tally {
    tried: usize,
    passed: usize,
    /// Tests that now end, but wrongly, where they crashed or hung.
    calmed: usize,
    /// Tests that now crash or hang, where they ended.
    upset: usize,
    same_output: usize,
}

impl<'a> Panel<'a> {
    fn new(bench: &mut Bench, results: &'a Results) -> Result<Self> {
        let mut panel =
            Self { failing: Vec::new(), passing: Vec::new(), rest: Vec::new(), budget: SPARE_LINES };
        let tests = results.plan.iter().zip(results.tests.iter().map(|result| result.outcome));
        for (test, outcome) in tests.filter(|(_, outcome)| *outcome != TestOutcome::Skipped) {
            let members = if outcome.is_failure() { &mut panel.failing } else { &mut panel.passing };
            if members.len() == MOST_OF_EACH {
                panel.rest.push(test);
                continue;
            }
            let budget = if outcome == TestOutcome::Stopped { SPARE_LINES } else { LONGEST_ORIGINAL };
            let attempt = attempt(bench, &results.scratch, test, budget)?;
            if let Fate::Refused(action) = attempt.fate() {
                return Err(refused(action));
            }
            if test.outcome_of(&attempt) == outcome {
                if outcome != TestOutcome::Stopped {
                    panel.budget = panel.budget.max(budget_after(attempt.steps));
                }
                members.push(Member { test, outcome, attempt });
            }
        }
        if panel.failing.is_empty() {
            return Err(Error::Unrepeatable(
                "the tests did not fail in the same way when they were run again".into(),
            ));
        }
        Ok(panel)
    }

    fn observe(&self, bench: &mut Bench, scratch: &Scratch) -> Result<Observation> {
        let mut steps = 0;
        let mut run = |test: &Test| {
            attempt(bench, scratch, test, self.budget).inspect(|attempt| steps += attempt.cost())
        };
        let observation = self.put_to_tests(&mut run)?;
        Ok(Observation { steps, ..observation })
    }

    fn put_to_tests(&self, run: &mut dyn FnMut(&Test) -> Result<Attempt>) -> Result<Observation> {
        let (mut failing, mut passing) = (Tally::default(), Tally::default());
        for member in &self.failing {
            let attempt = run(member.test)?;
            if let Some(account) = member.unusable(&attempt).filter(|_| failing.passed == 0) {
                return Ok(Observation::new(Effect::Inconclusive, account));
            }
            failing.add(member, &attempt);
            if failing.passed == 0 && (failing.tried == PATIENCE || attempt.fate() == Fate::Exhausted) {
                break;
            }
        }
        // Of an edit that cures nothing, it is enough to know whether it does harm.
        for member in self.passing.iter().take(if failing.passed == 0 { 1 } else { MOST_OF_EACH }) {
            passing.add(member, &run(member.test)?);
        }
        let (cured, broken) = (failing.passed, passing.tried - passing.passed);
        let mut passes =
            |test: &&Test| run(test).is_ok_and(|attempt| test.outcome_of(&attempt) == TestOutcome::Passed);
        let (effect, account) = match (cured, broken) {
            (_, 0) if cured == self.failing.len() && self.rest.iter().all(&mut passes) => {
                (Effect::Cured, "every test passed".into())
            }
            (0, 0) if failing.upset > 0 => (Effect::Worse, "a failing test crashed instead".into()),
            (0, 0) if failing.calmed > 0 => {
                (Effect::Silenced, "it ran to the end, but the answer was wrong".into())
            }
            (0, 0) => (Effect::Unchanged, "the tests tried still failed".into()),
            (0, _) => (Effect::Worse, "it broke a test that had passed".into()),
            (_, 0) => (Effect::Further, format!("{} passed, but not all", count(cured as u64, "more test"))),
            _ => {
                let effect = [Effect::Worse, Effect::Unchanged, Effect::Further]
                    [(cured.cmp(&broken) as i8 + 1) as usize];
                (effect, format!("it mended {} but broke {broken}", count(cured as u64, "test")))
            }
        };
        let share = |part: usize, whole: usize| part as f32 / whole.max(1) as f32;
        Ok(Observation {
            cured: share(cured, failing.tried),
            broken: share(broken, passing.tried),
            kept_output: failing.same_output == failing.tried,
            ..Observation::new(effect, account)
        })
    }
}

impl Member<'_> {
    /// Why an attempt at this test says nothing about the edit.
    fn unusable(&self, attempt: &Attempt) -> Option<String> {
        match attempt.fate() {
            Fate::Refused(action) => Some(format!("it was stopped when it tried to {action}")),
            Fate::Exhausted if self.outcome != TestOutcome::Stopped => Some("it did not end".into()),
            Fate::Crashed(failure) if failure.is_syntax_error() => Some("it did not compile".into()),
            _ => None,
        }
    }
}

impl Tally {
    fn add(&mut self, member: &Member, attempt: &Attempt) {
        let outcome = member.test.outcome_of(attempt);
        let ends = |outcome| matches!(outcome, TestOutcome::Passed | TestOutcome::Wrong);
        self.tried += 1;
        self.passed += usize::from(outcome == TestOutcome::Passed);
        self.calmed += usize::from(outcome == TestOutcome::Wrong && !ends(member.outcome));
        self.upset += usize::from(ends(member.outcome) && !ends(outcome));
        self.same_output += usize::from(attempt.stdout.starts_with(&member.attempt.stdout));
    }
}

fn attempt(bench: &mut Bench, scratch: &Scratch, test: &Test, budget: u64) -> Result<Attempt> {
    Ok(test.attempt(bench, scratch, budget)?.attempt)
}
