//! Why a ranking deserves its verdict, and what would help, in a student's words.
//!
//! None of these says what the fix is: that belongs to the ladder of hints.

use super::clues::{Clues, leading_chance};
use super::doubt::Doubt;
use crate::blame::Ranked;

const ORDER_IN_DOUBT: &str = "It is unsure which suspect is the one, so look at each.";

/// The place, from 1, of the first of the top three that is one of `terms`.
fn first_leader(
    ranking: &[Ranked],
    terms: impl Iterator<Item = crate::syntax::TermId> + Clone,
) -> Option<usize> {
    let place = ranking.iter().take(3).position(|suspect| terms.clone().any(|term| term == suspect.term));
    place.map(|place| place + 1)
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
    let is_borne_out = first_leader(ranking, clues.believed.iter().copied()).is_some();
    let told = |(is_for, words): (bool, String)| (is_for || !(is_borne_out || is_trusted)).then_some(words);
    let measured = [
        if is_held_back { Some(ORDER_IN_DOUBT.into()) } else { told(scores(ranking)) },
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
    match first_leader(ranking, clues.standing.iter().copied()) {
        Some(place) => Some((true, format!("Suspect {place} looks like a common mistake."))),
        None if clues.strongest(ranking, true) > 0.0 => None,
        None => Some((false, "None of the first three matches a common mistake.".into())),
    }
}

fn experiments(clues: &Clues, ranking: &[Ranked], is_trusted: bool) -> Option<String> {
    let success = if clues.passed.is_some() { "pass its tests" } else { "get past the failure" };
    let whole = if clues.passed.is_some() { "made a copy pass its tests" } else { "mended the program" };
    match first_leader(ranking, clues.believed.iter().copied()) {
        // An edit that may be luck would lend its suspect a weight that the verdict does not.
        Some(_) if !clues.has_sure_edit && !is_trusted => None,
        Some(place) => {
            let doubt =
                if clues.has_sure_edit { "" } else { " That does not show that it is the right change." };
            Some(format!("A small change that touches suspect {place} made a copy {success}.{doubt}"))
        }
        None if clues.edits_tried > 0 && clues.cures.is_empty() => {
            Some(format!("None of the small changes that were tried {whole}."))
        }
        None => None,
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
