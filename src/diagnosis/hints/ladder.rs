//! Choosing what may be said of each suspect.

use std::ops::Range;

use super::moment::telling;
use super::phrases::quoted;
use super::{idea, observation};
use crate::blame::Evidence;
use crate::blame::features::representative;
use crate::experiments::{Experiment, Idea};
use crate::mistakes::Finding;
use crate::run::EventId;
use crate::syntax::{Edit, TermId, as_diff, edited_piece, place};

/// The suspects that a report shows.
pub(in crate::diagnosis) const LEADERS: usize = 3;
/// The belief that another edit needs to be shown in place of the best.
const RIVAL: f64 = 0.25;

pub(in crate::diagnosis) struct Ladder {
    /// The execution that the hints speak of.
    pub(in crate::diagnosis) event: Option<EventId>,
    pub(in crate::diagnosis) hints: Vec<String>,
    /// The catalogue entry whose words they are.
    pub(in crate::diagnosis) mistake: Option<String>,
    pub(in crate::diagnosis) piece: Option<Range<usize>>,
    /// The edits that the hints lead to, if they cured the failure. Only sure ones make a last rung.
    pub(in crate::diagnosis) fix: Option<Vec<Edit>>,
}

/// One for each suspect. At most one goes beyond what the run showed.
pub(in crate::diagnosis) fn ladders(evidence: &Evidence, suspects: &[TermId]) -> Vec<Ladder> {
    let program = &evidence.scene.run.program;
    let touches = |tried: &Experiment, term: TermId| {
        tried.touched.iter().chain([&tried.proposal.term]).any(|&own| representative(program, own) == term)
    };
    // An edit is shown once: under the first leader in its statement, or else a suspect that it touches.
    let host = |tried: &Experiment| {
        let statement = program.statement_of(tried.proposal.term);
        let mut leaders = suspects.iter().copied().take(LEADERS);
        let own = leaders.find(|&term| program.statement_of(term) == statement);
        own.or_else(|| {
            suspects
                .iter()
                .copied()
                .find(|&term| touches(tried, term) || program.statement_of(term) == statement)
        })
    };
    // Only one can be what was meant. Of those that are believed, the catalogue's has the better words.
    let rivals = evidence.believed().enumerate().filter(|(place, it)| *place == 0 || it.belief >= RIVAL);
    let hosted = rivals.filter_map(|(_, tried)| Some((host(tried)?, tried)));
    let is_leader = |term: &TermId| suspects.iter().take(LEADERS).any(|it| it == term);
    let best = hosted.min_by_key(|(term, it)| {
        (
            !is_leader(term),
            !it.is_sure,
            it.proposal.idea != Idea::Known,
            suspects.iter().position(|it| it == term),
        )
    });
    let explained = |&term: &TermId| {
        let edit = best.filter(|(host, _)| *host == term).map(|(_, tried)| tried);
        let sure = edit.filter(|tried| tried.is_sure);
        let leads = suspects.first() == Some(&term) && sure.is_none();
        let finding = finding_for(evidence, term, sure)
            .or_else(|| of_operand(evidence, term).filter(|_| leads))
            .or_else(|| beside_standing(evidence, term).filter(|_| leads));
        ladder(evidence, term, finding, edit)
    };
    let mut ladders: Vec<_> = suspects.iter().map(explained).collect();
    if ladders.iter().take(LEADERS).all(|it| it.hints.len() < 3) {
        let fact_at = |(place, &term): (usize, &TermId)| {
            let is_near = |it: &&Finding| program.statement_of(it.term) == program.statement_of(term);
            Some((place, term, evidence.plain_facts().filter(is_near).min_by_key(|it| it.term != term)?))
        };
        if let Some((place, term, fact)) = suspects.iter().enumerate().take(LEADERS).find_map(fact_at) {
            let edit = best.filter(|(host, _)| *host == term).map(|(_, tried)| tried);
            ladders[place] = ladder(evidence, term, Some(fact), edit);
        }
    }
    // Two lessons cannot both be the one, and a beginner cannot choose between them.
    let taught =
        ladders.iter().position(|it| it.hints.len() > 3).or(ladders.iter().position(|it| it.hints.len() > 2));
    for (_, other) in ladders.iter_mut().enumerate().filter(|(place, _)| Some(*place) != taught) {
        other.hints.truncate(2);
    }
    ladders
}

fn ladder(evidence: &Evidence, term: TermId, finding: Option<&Finding>, edit: Option<&Experiment>) -> Ladder {
    let (scene, program) = (&evidence.scene, &evidence.scene.run.program);
    let fixes =
        finding.iter().flat_map(|finding| &finding.fixes).chain(edit.map(|tried| &tried.proposal.edits));
    let event = telling(evidence, term, finding, fixes);
    let sure = edit.filter(|tried| tried.is_sure);
    let mut hints =
        vec![format!("Look at {} on {}.", quoted(program, term), place(program, program[term].span))];
    let seen = finding.map(|it| it.observation.clone()).or_else(|| observation::of(scene, term, event));
    let seen: Vec<_> = seen.into_iter().chain(sure.and_then(|tried| new_line(evidence, tried))).collect();
    hints.extend(
        (!seen.is_empty()).then(|| seen.join(" ")).or(sure.map(|_| observation::barely(program, term))),
    );
    let lesson = finding.filter(|it| sure.is_some() || evidence.teaches(it));
    let lesson = lesson.map(|it| format!("{} {}", it.question, it.explanation));
    hints.extend(lesson.or_else(|| sure.map(|tried| idea::of(program, &tried.proposal))));
    hints.extend(sure.map(|tried| offer(evidence, tried)));
    let fix = edit.filter(|tried| tried.is_fix()).map(|tried| tried.proposal.edits.clone());
    let helped =
        evidence.experiments.into_iter().flatten().find(|it| it.belief > 0.0 && it.touched.contains(&term));
    let meant =
        edit.or(helped).map(|tried| &tried.proposal.edits).or(finding.and_then(|it| it.fixes.first()));
    let piece = meant.into_iter().flatten().find_map(|edit| edited_piece(program, term, edit));
    Ladder { event, hints, mistake: finding.map(|finding| finding.mistake.clone()), piece, fix }
}

/// A line that is right is a suspect when a line is missing beside it.
fn new_line(evidence: &Evidence, tried: &Experiment) -> Option<String> {
    let [edit] = &tried.proposal.edits[..] else { return None };
    let is_new_line = edit.bytes.is_empty() && edit.text.contains('\n') && tried.cures();
    let success = if evidence.tests.is_some() { "passed the tests" } else { "got past the failure" };
    is_new_line.then(|| format!("A copy {success} with this line unchanged, and new code beside it."))
}

/// The finding whose words fit the edit, or without an edit the strongest that stands at the term.
fn finding_for<'a>(evidence: &Evidence<'a>, term: TermId, edit: Option<&Experiment>) -> Option<&'a Finding> {
    let program = &evidence.scene.run.program;
    let Some(edit) = edit else {
        // A sure edit elsewhere explains the failure better than a finding that proved nothing.
        let is_outdone = evidence.sure().any(Experiment::cures);
        let is_here = |finding: &&Finding| program[finding.term].span == program[term].span;
        return evidence.standing().find(is_here).filter(|_| !is_outdone);
    };
    let own = |finding: &&Finding| finding.fixes.iter().any(|fix| edit.proposal.edits.starts_with(fix));
    let agrees = |finding: &&Finding| {
        program.statement_of(finding.term) == program.statement_of(edit.proposal.term)
            && evidence.trial_of(finding).is_some_and(|tried| {
                as_diff(program, &tried.proposal.edits) == as_diff(program, &edit.proposal.edits)
            })
    };
    let mut findings = evidence.findings.iter();
    if edit.proposal.idea == Idea::Known { findings.find(own) } else { findings.find(agrees) }
}

/// A mistake can be mended at several places, and its words belong under the first of them.
fn beside_standing<'a>(evidence: &Evidence<'a>, term: TermId) -> Option<&'a Finding> {
    let told = evidence.standing().next().filter(|_| evidence.sure().next().is_none())?;
    evidence.findings.iter().find(|it| it.term == term && it.is_kin_of(told))
}

/// Of the term that failed, a finding at its operand says more than that it failed.
fn of_operand<'a>(evidence: &Evidence<'a>, term: TermId) -> Option<&'a Finding> {
    evidence.scene.crash().filter(|crash| crash.term == term && evidence.believed().next().is_none())?;
    evidence.standing().next().filter(|finding| evidence.scene.run.program[finding.term].parent == Some(term))
}

fn offer(evidence: &Evidence, tried: &Experiment) -> String {
    let caution = match (tried.cures(), evidence.tests) {
        (false, _) => "",
        (true, None) => {
            " That shows only that the error went away, so check that the result is what you meant."
        }
        (true, Some(([_], _))) => " That is only one test, so check that the edit says what you meant.",
        (true, Some(_)) => " Tests try only some inputs, so check that the edit says what you meant.",
    };
    let diff = as_diff(&evidence.scene.run.program, &tried.proposal.edits);
    let has = |sign| diff.lines().any(|line| line.starts_with(sign));
    let opening = match (has('-'), has('+')) {
        (true, false) => "Try this edit, which takes code out:",
        (false, true) => "Try this edit, which adds code:",
        _ => "Try this edit:",
    };
    format!("{opening}\n{diff}\nWhen that was tried on a copy, {}.{caution}", tried.outcome.account)
}
