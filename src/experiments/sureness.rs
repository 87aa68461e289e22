//! Whether a believed edit may be shown to a student, who cannot tell a wrong one from a right one.

use rustc_hash::FxHashSet;

use super::experiment::Experiment;
use super::proposal::{Idea, Proposal};
use super::soundness::{returns_in_vain, spells_out_a_number};
use super::stream::Leads;
use crate::language::has_same_digits;
use crate::mistakes::kit::prelude::Node;
use crate::syntax::{Edit, Kind, Program, as_diff};

/// An edit is shown if it had this chance before it was tried. A less likely one must pass tests, hold
/// this much belief, and outweigh every other edit this many times.
const LIKELY: f64 = 0.45;
const SURE_BELIEF: f64 = 0.65;
const SURE_LEAD: f64 = 10.0;
/// An edit that only sends the run another way hits one right answer by luck, so it needs two, or this chance.
const LIKELY_TO_STEER: f64 = 0.1;
/// Without tests, the catalogue's edit must be of a finding this strong, and keep this much of what the program did.
const LEAST_STRENGTH: f32 = 0.65;
const LEAST_KEPT: f64 = 0.6;
/// Another edit needs this chance, and so does one that then met another error.
const VERY_LIKELY: f64 = 0.75;
/// Unless it is of a finding this strong.
const PLAIN: f32 = 0.85;
/// So many letters in a row can be a slip of the keys, or be in a test's input by chance.
const FEW_LETTERS: usize = 4;

pub(super) fn is_sure(own: &Experiment, all: &[Experiment], leads: Leads) -> bool {
    let (run, edits) = (leads.scene.run, &own.proposal.edits);
    let is_borne_out = if leads.tests.is_empty() { ends_crash_as_meant } else { passes_tests_as_meant };
    own.is_believed
        && is_borne_out(own, all, leads)
        && !own.proposal.is_tailored()
        && !spells_out_a_number(&run.program, edits)
        && !returns_in_vain(run, edits)
}

/// A trial shows only that the error went away, so the edit must have been likely already.
fn ends_crash_as_meant(own: &Experiment, all: &[Experiment], leads: Leads) -> bool {
    let (program, Proposal { chance, edits, kind, term, .. }) = (&leads.scene.run.program, &own.proposal);
    let finding = leads.findings.iter().find(|it| it.fixes.iter().any(|fix| edits.starts_with(fix)));
    // Of two spellings, each made to match the other, the run cannot say which is right.
    let renames_a_function = program[*term].kind.is_function()
        && all.iter().any(|it| {
            it.cures() && it.proposal.kind == *kind && program[it.proposal.term].kind == Kind::Name
        });
    // Nor can it choose between two of a finding's edits that both end the crash, with different results.
    let has_twin = all.iter().any(|it| {
        let is_same_finding = finding.is_some_and(|finding| finding.fixes.contains(&it.proposal.edits));
        is_same_finding && it.is_fix() && it.outcome.behaviour != own.outcome.behaviour
    });
    let is_likely = match own.cures() {
        true => *chance >= LIKELY && own.outcome.kept >= LEAST_KEPT,
        false => {
            *chance >= VERY_LIKELY || *chance >= LIKELY && finding.is_some_and(|it| it.strength >= PLAIN)
        }
    };
    is_likely
        && !renames_a_function
        && !has_twin
        && !returns_one_of_several(own, leads)
        && finding.map_or(*chance >= VERY_LIKELY, |it| it.strength >= LEAST_STRENGTH)
}

/// Where a function ends with several results that nothing uses, the answer was to be made of them all.
fn returns_one_of_several(own: &Experiment, leads: Leads) -> bool {
    let adds_return = |edit: &Edit| edit.bytes.is_empty() && edit.text.trim_start().starts_with("return ");
    let Some(function) = leads.scene.node(own.proposal.term).function() else { return false };
    let is_left_over = |it: &Node| {
        let end = it.statement().bytes.end;
        it.is(Kind::Name)
            && it.assigned().is_some()
            && function.own_nodes().all(|later| later.bytes.start < end || !later.is_name(it.name()))
    };
    own.proposal.edits.iter().any(adds_return) && function.own_nodes().filter(is_left_over).count() > 1
}

fn passes_tests_as_meant(own: &Experiment, all: &[Experiment], leads: Leads) -> bool {
    let (program, Proposal { chance, edits, idea, .. }) = (&leads.scene.run.program, &own.proposal);
    let failing = || leads.tests.iter().filter(|it| it.outcome.is_failure());
    let has_one_answer = failing().map(|it| &it.expected).collect::<FxHashSet<_>>().len() < 2;
    let changes = || edits.iter().map(|edit| change(program, edit));
    let copies_input =
        changes().any(|(_, new)| new.len() > FEW_LETTERS && failing().all(|it| it.given.contains(&new)));
    // No test that passes may reach the case that the old text was for.
    let may_spoil = has_one_answer && failing().count() < leads.tests.len();
    let is_luck = match idea {
        Idea::Wording => copies_input || may_spoil && changes().any(|(old, new)| is_another_text(&old, &new)),
        // If the tests pass without a call, they say nothing of which call belongs there.
        Idea::Callee => all.iter().any(|it| {
            let is_here = program.statement_of(it.proposal.term) == program.statement_of(own.proposal.term);
            it.proposal.idea == Idea::ExtraStep && it.cures() && is_here
        }),
        Idea::Number if starts_at_the_answer(own, leads) => true,
        _ => may_spoil && moves_limit_of_length(own, leads),
    };
    let is_steered_by_luck = idea.steers() && *chance < LIKELY_TO_STEER && has_one_answer;
    !is_luck && (*chance >= LIKELY || !is_steered_by_luck && is_far_ahead(program, own, all))
}

/// What an edit takes out and what it puts in, without the ends that they share.
fn change(program: &Program, edit: &Edit) -> (String, String) {
    let old = &program.file(edit.file).text[edit.bytes.clone()];
    let least = Edit::between(edit.file, 0, old, &edit.text);
    (old[least.bytes].to_owned(), least.text)
}

fn is_another_text(old: &str, new: &str) -> bool {
    let is_unlike = strsim::normalized_levenshtein(&old.to_lowercase(), &new.to_lowercase()) < 0.5;
    is_unlike && old.len().min(new.len()) > FEW_LETTERS || !has_same_digits(old, new)
}

/// A variable that is worked out passes a test if it merely starts from that test's answer.
fn starts_at_the_answer(own: &Experiment, leads: Leads) -> bool {
    let target = leads.scene.node(own.proposal.term).statement().assignment().map(|(target, _)| target);
    let is_answer = |edit: &Edit| leads.tests.iter().any(|test| test.expected.trim() == edit.text);
    own.proposal.edits.iter().any(|edit| is_answer(edit) && !matches!(&*edit.text, "0" | "1"))
        && target.is_some_and(|it| it.scope().bindings(it.name()).len() > 1)
}

/// One input can be refused for any of its features, and its length is often at a limit by chance.
fn moves_limit_of_length(own: &Experiment, leads: Leads) -> bool {
    let node = leads.scene.node(own.proposal.term);
    let is_toggled = |edit: &Edit| {
        let (old, new) = change(&leads.scene.run.program, edit);
        old + &new == "="
    };
    own.proposal.edits.iter().all(is_toggled)
        && node.sides().is_some_and(|(left, _, right)| left.calls(&["len"]) && right.integer().is_some())
}

/// Where unlikely edits help about equally, the runs cannot say which was meant, and often none was.
fn is_far_ahead(program: &Program, own: &Experiment, all: &[Experiment]) -> bool {
    let (idea, diff) = (own.proposal.idea, |tried: &Experiment| as_diff(program, &tried.proposal.edits));
    // Text can be tidied at any point on its way.
    let is_ally = |other: &&Experiment| idea == Idea::Tidying && other.proposal.kind == own.proposal.kind;
    let is_rival = |other: &Experiment| {
        other.weight() * SURE_LEAD > own.weight() && !is_ally(&other) && diff(other) != diff(own)
    };
    let belief = all.iter().filter(is_ally).map(|it| it.belief).sum::<f64>();
    own.belief.max(belief) >= SURE_BELIEF && !all.iter().any(is_rival)
}
