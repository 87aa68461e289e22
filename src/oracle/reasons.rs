//! Why a ranking deserves its verdict, and what would help, in a student's words.
//!
//! None of these says what the fix is: that belongs to the ladder of hints.

use super::clues::{Clues, is_leader, leading_chance};
use super::doubt::Doubt;
use crate::blame::Ranked;
use crate::syntax::TermId;

/// None is named by its number, since a lesson or an edit can stand under a neighbour of its term.
fn has_leader(ranking: &[Ranked], terms: &[TermId]) -> bool {
    terms.iter().any(|&term| is_leader(ranking, term))
}

/// `is_held_back` is for a high chance that is still not trusted.
pub(super) fn reasons(
    clues: &Clues,
    ranking: &[Ranked],
    doubts: &[Doubt],
    is_trusted: bool,
    is_held_back: bool,
) -> Vec<String> {
    let tests = clues.passed.map(|passed| match passed {
        0.0 => "No test passes, so there is no good run to compare with.",
        _ => "Some tests pass, so good and bad runs could be compared.",
    });
    // Beside an edit that worked, what did not speak for the ranking is beside the point.
    let is_borne_out = has_leader(ranking, &clues.believed);
    let told = |(is_for, words): (bool, String)| (is_for || !(is_borne_out || is_trusted)).then_some(words);
    let measured = [
        match (is_held_back, clues.has_sure_edit) {
            (true, true) => Some("The change could belong at more than one of the suspects.".into()),
            (true, false) => Some("It is unsure which suspect is the one, so look at each.".into()),
            (false, _) => told(scores(ranking)),
        },
        catalogue(clues, ranking).and_then(told),
        experiments(clues, ranking, is_trusted),
    ];
    let doubts = doubts.iter().map(|doubt| doubt.reason().into());
    doubts.chain(measured.into_iter().flatten()).chain(tests.map(String::from)).collect()
}

/// Whether they speak for the ranking, and in what words. So too [`catalogue`].
fn scores(ranking: &[Ranked]) -> (bool, String) {
    let chance = |place: usize| ranking.get(place).map_or(0.0, |suspect| suspect.probability);
    if chance(0) >= 0.5 && chance(0) >= 2.0 * chance(1) {
        (true, "The first suspect is well ahead of the rest.".into())
    } else if leading_chance(ranking) >= 0.6 && chance(0) >= 3.0 * chance(3) {
        (true, "The leading suspects stand out from the rest.".into())
    } else {
        (false, "No suspect stands out from the rest.".into())
    }
}

fn catalogue(clues: &Clues, ranking: &[Ranked]) -> Option<(bool, String)> {
    match has_leader(ranking, &clues.standing) {
        true => Some((true, "A leading suspect looks like a common mistake.".into())),
        false if clues.strongest(ranking, true) > 0.0 => None,
        false => Some((false, "None of the first three matches a common mistake.".into())),
    }
}

fn experiments(clues: &Clues, ranking: &[Ranked], is_trusted: bool) -> Option<String> {
    let success = if clues.passed.is_some() { "pass its tests" } else { "get past the failure" };
    let whole = if clues.passed.is_some() { "made a copy pass its tests" } else { "mended the program" };
    match has_leader(ranking, &clues.believed) {
        // An edit that may be luck would lend its suspect a weight that the verdict does not.
        true if !clues.has_sure_edit && !is_trusted => None,
        true => {
            let doubt =
                if clues.has_sure_edit { "" } else { " That does not show that it is the right change." };
            Some(format!("A small change at a leading suspect made a copy {success}.{doubt}"))
        }
        false if clues.edits_tried > 0 && clues.cures.is_empty() && !clues.has_sure_edit => {
            Some(format!("None of the small changes that were tried {whole}."))
        }
        false => None,
    }
}

/// What would make the next verdict surer.
pub(super) fn advice(clues: &Clues, doubts: &[Doubt]) -> String {
    let advice = match clues.passed {
        _ if doubts.contains(&Doubt::Stopped) => {
            "Follow the loop for a few turns: what should change, but does not?"
        }
        _ if doubts.contains(&Doubt::Cut) => {
            "Try a smaller input that still fails, so that the whole run is kept."
        }
        _ if doubts.contains(&Doubt::Large) => "Try the failing part alone, in a shorter program.",
        Some(0.0) => "Begin at the first place where what came differs from what was expected.",
        Some(_) => "What sets the input of this test apart from those of the tests that pass?",
        None => "Follow the trail back, and stop at the first value that you did not expect.",
    };
    advice.into()
}
