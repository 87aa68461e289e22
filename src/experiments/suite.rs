//! What an edit does to a script that fails its tests.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::experiment::{Effect, Experiment, Outcome};
use super::proposal::{Proposal, TAILORED};
use super::search::{Judge, LONGEST_ORIGINAL, Search, Watch, budget_after, refused};
use super::stream::Leads;
use super::turning::turning_point;
use crate::error::{Error, Result};
use crate::sandbox::{Bench, Fate, Pool, Scratch};
use crate::suite::{Results, Test, TestOutcome, Tried};
use crate::text::words::count;

/// How many failing tests, and how many passing ones, every promising edit is put to.
const MOST_OF_EACH: usize = 8;
/// The lines after which a test that never ended counts as still not ending.
const ENDLESS_LINES: u64 = 20_000;
/// How much of two outputs is compared, from where they part.
const COMPARED: usize = 200;

/// Searches for an edit that passes the tests. The edits are of the first failure's program.
pub(crate) fn on_tests(
    pool: &Pool,
    results: &Results,
    leads: Leads,
    watch: Watch,
) -> Result<Vec<Experiment>> {
    let mut tried = search(pool, results, watch)?.run(leads);
    if let Some(best) = tried.first_mut().filter(|best| best.cures()) {
        best.turning_point = turning_point(pool, results, best);
    }
    Ok(tried)
}

pub(super) fn search<'a>(
    pool: &'a Pool,
    results: &'a Results,
    watch: Watch<'a>,
) -> Result<Search<'a, Panel<'a>>> {
    let run = results.first_failure().and_then(|test| test.run.as_ref());
    let run = run.ok_or_else(|| Error::Unrepeatable("no test failed".into()))?;
    if let Some(reason) = run.surroundings.unrepeatable.as_ref().filter(|_| results.plan[0].is_own_run()) {
        return Err(Error::Unrepeatable(reason.clone()));
    }
    let mut bench = pool.bench(run)?;
    let panel = Panel::new(&mut bench, results)?;
    Ok(Search::new(pool, bench, run, &results.scratch, panel, watch))
}

/// The tests that edits are put to, each of which went untraced as it had before.
pub(super) struct Panel<'a> {
    failing: Vec<Member<'a>>,
    passing: Vec<&'a Test>,
    /// The places of the passing tests, the one that last caught an edit first.
    order: Vec<usize>,
    /// The others, which only an edit that passes the whole panel needs.
    rest: Vec<&'a Test>,
    /// The most lines that a test took.
    steps: u64,
}

struct Member<'a> {
    test: &'a Test,
    distance: f64,
}

/// From 0 for a pass to 1 for a test that never ends.
fn distance(test: &Test, tried: &Tried) -> f64 {
    let (expected, actual) = (test.expected().trim_end(), tried.actual.trim_end());
    let shared = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
    let [wanted, got] =
        [expected, actual].map(|text| text.chars().skip(shared).take(COMPARED).collect::<String>());
    let longest = expected.chars().count().max(actual.chars().count());
    let beyond = longest.saturating_sub(shared + COMPARED);
    let unlike = (strsim::levenshtein(&wanted, &got) + beyond) as f64 / longest.max(1) as f64;
    match tried.outcome {
        TestOutcome::Passed => 0.0,
        TestOutcome::Wrong if expected.is_empty() => 0.8,
        TestOutcome::Wrong => 0.2 + 0.6 * unlike,
        TestOutcome::Crashed => 0.9,
        _ => 1.0,
    }
}

/// Tests allow for prompts that they do not expect, so printing one again can pass for the prompt itself.
fn echoes_a_prompt(test: &Test, tried: &Tried) -> bool {
    let shown = &tried.attempt.stdout;
    tried.attempt.prompts.iter().filter_map(|&(start, end)| shown.get(start..end)).any(|prompt| {
        let wanted = test.expected().matches(prompt).count();
        prompt.trim().len() > 2 && wanted > 0 && shown.matches(prompt).count() > wanted
    })
}

impl<'a> Panel<'a> {
    fn new(bench: &mut Bench, results: &'a Results) -> Result<Self> {
        let mut panel =
            Self { failing: Vec::new(), passing: Vec::new(), order: Vec::new(), rest: Vec::new(), steps: 0 };
        let tests = results.plan.iter().zip(results.tests.iter().map(|result| result.outcome));
        for (test, outcome) in tests.filter(|(_, outcome)| *outcome != TestOutcome::Skipped) {
            let members = if outcome.is_failure() { panel.failing.len() } else { panel.passing.len() };
            let is_endless = outcome == TestOutcome::Stopped;
            let budget = if is_endless { ENDLESS_LINES } else { LONGEST_ORIGINAL };
            let tried = (members < MOST_OF_EACH)
                .then(|| test.attempt(bench, &results.scratch, budget))
                .transpose()?;
            if let Some(Fate::Refused(action)) = tried.as_ref().map(|tried| tried.attempt.fate()) {
                return Err(refused(action));
            }
            let Some(tried) = tried.filter(|tried| tried.outcome == outcome) else {
                panel.rest.push(test);
                continue;
            };
            panel.steps = panel.steps.max(if is_endless { 0 } else { tried.attempt.steps });
            match outcome.is_failure() {
                true => panel.failing.push(Member { test, distance: distance(test, &tried) }),
                false => panel.passing.push(test),
            }
        }
        if panel.failing.is_empty() {
            return Err(Error::Unrepeatable(
                "the tests did not fail in the same way when they were run again".into(),
            ));
        }
        panel.order = (0..panel.passing.len()).collect();
        Ok(panel)
    }

    /// Most edits fail the first test, and cost only that one run.
    fn put_to_tests(&self, run: &mut dyn FnMut(&Test, bool) -> Result<Tried>) -> Result<Outcome> {
        let lead = &self.failing[0];
        let tried = run(lead.test, false)?;
        let gain = |member: &Member, tried: &Tried| 1.0 - distance(member.test, tried) / member.distance;
        let share = 1.0 / self.failing.len() as f64;
        if tried.outcome != TestOutcome::Passed {
            let gain = gain(lead, &tried);
            let effect = match tried.attempt.fate() {
                Fate::Refused(_) => Effect::Inconclusive,
                Fate::Crashed(failure) if failure.is_syntax_error() => Effect::Inconclusive,
                _ if gain > 0.05 => Effect::Nearer,
                _ if gain < -0.05 => Effect::Worse,
                _ => Effect::Unchanged,
            };
            return Ok(Outcome {
                progress: gain.max(0.0) / 2.0,
                behaviour: gain.to_bits(),
                ..Outcome::new(effect, "the test still failed")
            });
        }
        if echoes_a_prompt(lead.test, &tried) {
            return Ok(Outcome::new(Effect::Worse, "it printed a question twice"));
        }
        if lead.test.is_own_run() {
            let (behaviour, account) = match lead.test.is_partial() {
                true => (FxBuildHasher.hash_one(&tried.attempt.stdout), "that line of the output came right"),
                false => (0, "it printed what was expected"),
            };
            return Ok(Outcome { behaviour, ..Outcome::new(Effect::Cured, account) });
        }
        for &place in &self.order {
            if run(self.passing[place], false)?.outcome != TestOutcome::Passed {
                let broken = Outcome::new(Effect::Worse, "it broke a test that had passed");
                return Ok(Outcome { broke: Some(place), progress: share, kept: 0.0, ..broken });
            }
        }
        let (mut mended, mut progress, mut behaviour) = (1, share, 0);
        for member in &self.failing[1..] {
            let tried = run(member.test, false)?;
            let passed = tried.outcome == TestOutcome::Passed;
            (mended, behaviour) = (mended + usize::from(passed), 2 * behaviour + u64::from(!passed));
            progress += share * gain(member, &tried).max(-0.5);
        }
        let mut passes =
            |test: &&Test| run(test, true).is_ok_and(|tried| tried.outcome == TestOutcome::Passed);
        if mended == self.failing.len() && self.rest.iter().all(&mut passes) {
            return Ok(Outcome::new(Effect::Cured, "every test passed"));
        }
        let account = format!("{} passed, but not all", count(mended as u64, "more test"));
        Ok(Outcome {
            progress: progress.clamp(0.0, 0.95),
            behaviour: behaviour + 1,
            ..Outcome::new(Effect::Further, account)
        })
    }
}

impl Judge for Panel<'_> {
    const BUDGET: u64 = 4_000_000;
    const LEAST_CHANCE: f64 = 3e-6;
    const OUTCLASSED: f64 = 30.0;

    fn observe(
        &self,
        bench: &mut Bench,
        edited: &Scratch,
        proposal: &Proposal,
        spare: u64,
    ) -> Result<Outcome> {
        let mut cost = 0;
        let outcome = self.put_to_tests(&mut |test, is_unmeasured| {
            let budget = if is_unmeasured { LONGEST_ORIGINAL } else { budget_after(self.steps, spare) };
            test.attempt(bench, edited, budget).inspect(|tried| cost += tried.attempt.cost())
        })?;
        let tailored = proposal.traits.iter().filter(|&&name| name == TAILORED).count();
        Ok(Outcome { cost, is_bound_to_pass: tailored >= self.failing.len(), ..outcome })
    }

    fn learn(&mut self, outcome: &Outcome) {
        self.order.sort_by_key(|&place| Some(place) != outcome.broke);
    }
}
