//! How far an edit that helped can be believed, since many wrong edits pass weak tests.
//!
//! Each helpful edit weighs as much as a student was likely to write it. Against it stand the others,
//! and the chance that the real fix was never tried and this one helped by luck.

use rustc_hash::FxHashSet;

use super::experiment::{Effect, Experiment};
use super::proposal::Idea;
use super::soundness::makes_nonsense;
use super::stream::Leads;
use super::sureness::is_sure;
use crate::suite::TestResult;
use crate::syntax::{Edit, Program, TermId, touched_by};

/// The weight of luck when a run merely has to end, and when one test has to pass.
const LUCK_WITHOUT_TESTS: f64 = 0.02;
const LUCK_WITH_A_TEST: f64 = 0.0007;
/// Luck grows with the share of all tries that cured with another result.
const LUCK_OF_RIVALS: f64 = 0.2;

/// How many helpful edits are compared with the program to see all that they touch.
const MOST_COMPARED: usize = 12;

/// To be believed, an edit needs this belief, and the edits that do the same need this much
/// together: without tests, and with them.
const LEAST_BELIEF: f64 = 0.1;
const LEAST_TOGETHER: [f64; 2] = [0.55, 0.45];

/// It must also be this likely beforehand: without tests, and with one that failed. More allow for less.
const LEAST_CHANCE: [f64; 2] = [0.06, 0.01];

/// Without tests, how many different ideas may give the same result before that result counts for nothing.
const MOST_IDEAS: usize = 2;

/// How many of the weightiest edits are examined for nonsense.
const MOST_EXAMINED: usize = 4;

/// A cure that is this many times less likely than its first edit does not replace that edit.
const COMPLETION: f64 = 50.0;

/// A pair counts only if it does better than its first edit, which then needs no place of its own.
pub(super) fn settle_pairs(first: &mut Experiment, pairs: &mut [Experiment]) {
    let standing = |tried: &Experiment| (tried.outcome.effect, tried.outcome.progress);
    for pair in pairs.iter_mut().filter(|pair| standing(pair) <= standing(first)) {
        pair.outcome.effect = pair.outcome.effect.min(Effect::Unchanged);
    }
    if pairs.iter().any(|pair| pair.cures() && pair.weight() * COMPLETION >= first.weight()) {
        first.outcome.kept = 0.0;
    }
}

/// Fills in each belief, and puts the most believable first.
pub(super) fn weigh(
    program: &Program,
    experiments: &mut [Experiment],
    leads: Leads,
    is_unsound: &dyn Fn(&[Edit]) -> bool,
) {
    let tests = leads.tests;
    // What a senseless edit achieved, another can achieve by luck.
    let luck = if tests.is_empty() { LUCK_WITHOUT_TESTS } else { LUCK_WITH_A_TEST / tests.len() as f64 };
    let luck = luck + dismiss(experiments, is_unsound);
    share_belief(program, experiments, tests, luck);
    experiments.sort_by(|first, second| second.belief.total_cmp(&first.belief));
    // Part of a fix is not worth showing beside a whole one, nor one that copies the tests beside one that does not.
    let standing = |tried: &Experiment| (tried.cures(), !tried.outcome.is_bound_to_pass);
    let best = experiments.iter().filter(|tried| tried.is_believed).map(standing).max();
    experiments.iter_mut().for_each(|tried| tried.is_believed &= Some(standing(tried)) == best);
    for place in 0..experiments.len() {
        experiments[place].is_sure = is_sure(&experiments[place], experiments, leads);
    }
    for tried in experiments.iter_mut().take(MOST_COMPARED).filter(|tried| tried.belief > 0.0) {
        tried.touched = touched_by(program, &tried.proposal.edits);
        if tried.touched.is_empty() {
            tried.touched.push(tried.proposal.term);
        }
    }
}

/// Counts the leading edits that are unsound as having only silenced the failure. Gives the weight that they had.
fn dismiss(experiments: &mut [Experiment], is_unsound: &dyn Fn(&[Edit]) -> bool) -> f64 {
    experiments.sort_by(|first, second| second.weight().total_cmp(&first.weight()));
    let (best, mut dismissed) = (experiments.first().map_or(0.0, Experiment::weight), 0.0);
    let leaders = experiments.iter_mut().take(MOST_EXAMINED).filter(|it| it.weight() > best * LEAST_BELIEF);
    for tried in leaders.filter(|it| it.outcome.effect >= Effect::Further && is_unsound(&it.proposal.edits)) {
        dismissed += tried.weight();
        tried.outcome.effect = Effect::Silenced;
    }
    dismissed
}

/// An edit that helped, as its rivals and allies see it.
struct Helper {
    statement: Option<TermId>,
    behaviour: u64,
    cures: bool,
    idea: Idea,
    weight: f64,
}

fn share_belief(program: &Program, experiments: &mut [Experiment], tests: &[TestResult], luck: f64) {
    let (has_tests, failed) = (!tests.is_empty(), tests.iter().filter(|it| it.outcome.is_failure()).count());
    let least_chance = if has_tests { LEAST_CHANCE[1] / failed.pow(2) as f64 } else { LEAST_CHANCE[0] };
    let helper = |tried: &Experiment| Helper {
        statement: program.statement_of(tried.proposal.term),
        behaviour: tried.outcome.behaviour,
        cures: tried.cures(),
        idea: tried.proposal.idea,
        weight: tried.weight(),
    };
    let helpers: Vec<_> = experiments.iter().map(helper).filter(|it| it.weight > 0.0).collect();
    let (all, tries) = (helpers.iter().map(|it| it.weight).sum::<f64>(), experiments.len() as f64);
    for tried in experiments.iter_mut().filter(|tried| tried.weight() > 0.0) {
        let own = helper(tried);
        let alike = || helpers.iter().filter(|it| it.behaviour == own.behaviour && it.cures == own.cures);
        // Edits that do the same at one place are one idea, differently written.
        let allies = || alike().filter(|it| it.statement == own.statement && it.weight <= own.weight);
        let rivals = helpers.iter().filter(|it| it.cures && it.behaviour != own.behaviour).count() as f64;
        let whole = all + luck + LUCK_OF_RIVALS * rivals / (tries + 50.0);
        let together = alike().map(|it| it.weight).sum::<f64>() / whole;
        tried.belief = allies().map(|it| it.weight).sum::<f64>() / whole;
        // Many a wrong edit passes a test or two, so with tests only a cure will do.
        let helped = own.cures || (!has_tests && tried.outcome.effect == Effect::Further);
        // A pattern can be changed in so many ways that each is unlikely, yet few pass tests by luck.
        let is_likely = tried.proposal.chance >= least_chance || (has_tests && own.idea == Idea::Pattern);
        // Where unrelated edits all lead to one output, that output says nothing of what belongs there.
        let ideas: FxHashSet<_> = allies().map(|it| it.idea).collect();
        let is_arbitrary = !has_tests && own.idea != Idea::Known && ideas.len() > MOST_IDEAS;
        tried.is_believed = helped
            && is_likely
            && !is_arbitrary
            && tried.belief >= LEAST_BELIEF
            && together >= LEAST_TOGETHER[usize::from(has_tests)]
            && !makes_nonsense(program, &tried.proposal.edits);
    }
}
