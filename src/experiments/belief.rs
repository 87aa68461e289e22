//! How far an edit that helped can be believed, since many wrong edits pass weak tests.
//!
//! Each helpful edit weighs as much as a student was likely to write it. Against it stand the others,
//! and the chance that the real fix was never tried and this one helped by luck.

use super::experiment::{Effect, Experiment};
use super::proposal::Idea;
use crate::suite::TestResult;
use crate::syntax::{Edit, Kind, Operator, Program, Term, apply_edits, parse, touched_by};

/// The weight of luck when a run merely has to end, and when one test has to pass.
const LUCK_WITHOUT_TESTS: f64 = 0.02;
const LUCK_WITH_A_TEST: f64 = 0.0007;
/// Luck grows with the share of all tries that cured with another result.
const LUCK_OF_RIVALS: f64 = 0.2;

/// How many helpful edits are compared with the program to see all that they touch.
const MOST_COMPARED: usize = 12;

/// To be shown, an edit needs this belief, and the edits that do the same need this much
/// together: without tests, and with them.
const LEAST_BELIEF: f64 = 0.1;
const LEAST_TOGETHER: [f64; 2] = [0.55, 0.45];

/// It must also be this likely beforehand: without tests, and with one that failed. More allow for less.
const LEAST_CHANCE: [f64; 2] = [0.06, 0.01];

/// Fills in each belief, and puts the most believable first.
pub(super) fn weigh(program: &Program, experiments: &mut [Experiment], tests: &[TestResult]) {
    let (failed, tests) = (tests.iter().filter(|test| test.outcome.is_failure()).count(), tests.len());
    let least_chance = if tests == 0 { LEAST_CHANCE[0] } else { LEAST_CHANCE[1] / failed.pow(2) as f64 };
    let place = |tried: &Experiment| (program.statement_of(tried.proposal.term), tried.outcome.behaviour);
    let helpful = experiments.iter().filter(|tried| tried.weight() > 0.0);
    let helpful: Vec<_> = helpful.map(|tried| (place(tried), tried.weight(), tried.cures())).collect();
    let all: f64 = helpful.iter().map(|&(_, weight, _)| weight).sum();
    let luck = if tests == 0 { LUCK_WITHOUT_TESTS } else { LUCK_WITH_A_TEST / tests as f64 };
    let tries = experiments.len() as f64;
    for tried in experiments.iter_mut().filter(|tried| tried.weight() > 0.0) {
        let (own, cures) = (place(tried), tried.cures());
        let alike = || helpful.iter().filter(|&&(place, _, also)| place.1 == own.1 && also == cures);
        // Edits that do the same at one place are one idea, differently written.
        let allies = alike().filter(|&&(place, weight, _)| place == own && weight <= tried.weight());
        let rivals = helpful.iter().filter(|&&(place, _, cures)| cures && place.1 != own.1).count() as f64;
        let whole = all + luck + LUCK_OF_RIVALS * rivals / (tries + 50.0);
        let together = alike().map(|&(_, weight, _)| weight).sum::<f64>() / whole;
        let belief = allies.map(|&(_, weight, _)| weight).sum::<f64>() / whole;
        tried.belief = belief;
        // Many a wrong edit passes a test or two, so with tests only a cure will do.
        let helped = cures || (tests == 0 && tried.outcome.effect == Effect::Further);
        // A pattern can be changed in so many ways that each is unlikely, yet few pass tests by luck.
        let is_likely =
            tried.proposal.chance >= least_chance || (tests > 0 && tried.proposal.idea == Idea::Pattern);
        let is_enough = helped && is_likely;
        tried.is_believed =
            is_enough && belief >= LEAST_BELIEF && together >= LEAST_TOGETHER[usize::from(tests > 0)];
    }
    for tried in experiments.iter_mut().filter(|tried| tried.is_believed) {
        tried.is_believed = !makes_nonsense(program, &tried.proposal.edits);
    }
    experiments.sort_by(|first, second| second.belief.total_cmp(&first.belief));
    // Part of a fix is not worth showing beside a whole one, nor one that copies the tests beside one that does not.
    let standing = |tried: &Experiment| (tried.cures(), !tried.outcome.is_bound_to_pass);
    let best = experiments.iter().filter(|tried| tried.is_believed).map(standing).max();
    experiments.iter_mut().for_each(|tried| tried.is_believed &= Some(standing(tried)) == best);
    for tried in experiments.iter_mut().take(MOST_COMPARED).filter(|tried| tried.belief > 0.0) {
        tried.touched = touched_by(program, &tried.proposal.edits);
        if tried.touched.is_empty() {
            tried.touched.push(tried.proposal.term);
        }
    }
}

/// Whether the edits write such a thing as `x = x`, `a and a` or `n / n`, which can only switch code off.
fn makes_nonsense(program: &Program, edits: &[Edit]) -> bool {
    let count = |text: &str| {
        let mut parsed = Program::default();
        parse(&mut parsed, "", text).ok()?;
        let is_nonsense = |term: &&Term| {
            let is_fair = matches!(term.operator(), Some(Operator::Add | Operator::Mult));
            let repeats = term.children.windows(2).any(|pair| parsed.text(pair[0]) == parsed.text(pair[1]));
            matches!(term.kind, Kind::Assign | Kind::BoolOp | Kind::Compare | Kind::BinOp)
                && repeats
                && !is_fair
        };
        Some(parsed.terms.iter().filter(is_nonsense).count())
    };
    edits.first().is_some_and(|edit| {
        apply_edits(program, edit.file, edits).and_then(|text| count(&text)).unwrap_or(0)
            > count(&program.file(edit.file).text).unwrap_or(0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::FileId;

    #[test]
    fn code_that_repeats_itself_to_no_end_is_nonsense() {
        let program = crate::syntax::tests::program("n = a * b\n");
        let writes = |text: &str| {
            makes_nonsense(&program, &[Edit { file: FileId::SCRIPT, bytes: 4..9, text: text.into() }])
        };
        assert_eq!(
            ["n", "a / a", "a[0] and a[0]", "a * a", "a / b"].map(writes),
            [true, true, true, false, false]
        );
    }
}
