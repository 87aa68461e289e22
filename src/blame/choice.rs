//! From shares of blame to a short list whose leaders are different ideas.
//!
//! A suspect next to one already listed is often right only when that one is, so it adds little
//! to the chance that the list holds the cause. It is marked down accordingly.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evidence;
use super::features::representative;
use crate::experiments::Experiment;
use crate::mistakes::Finding;
use crate::mistakes::kit::difference::Difference;
use crate::mistakes::kit::prelude::*;
use crate::syntax::{Edit, TermId};

pub(crate) const MOST_SUSPECTS: usize = 10;

/// The strength of a finding that backs its term, and what a backed term's odds are multiplied by.
const SURE: f32 = 0.85;
const BACKING: f64 = 2.5;

/// Where a candidate lies, relative to the others.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Place {
    pub(crate) terms: Range<TermId>,
    /// The outermost expression that holds it, unless it is a statement.
    pub(crate) expression: Option<TermId>,
    pub(crate) statement: Option<TermId>,
    pub(crate) line: (u32, u32),
    /// Whether a finding or a curing edit points at this very term.
    pub(crate) has_own_fix: bool,
    /// What its odds are multiplied by, since the best edit or a sure finding gives something to go on here.
    pub(crate) backing: f64,
    /// Whether it could not have caused the failure, so that it is never listed.
    pub(crate) is_innocent: bool,
}

pub(crate) fn places(evidence: &Evidence, terms: &[TermId]) -> Vec<Place> {
    let program = &evidence.scene.run.program;
    let cures = evidence
        .experiments
        .into_iter()
        .flatten()
        .filter(|tried| (tried.cures() && tried.belief > 0.1) || tried.is_believed);
    // A tree diff can count a prompt as changed when a call is only put around it.
    let is_bystander = |tried: &Experiment, term: TermId| {
        let (node, bytes) = (evidence.scene.node(term), &program[term].bytes);
        let keeps_it = |edit: &Edit| {
            edit.bytes.end <= bytes.start || bytes.end <= edit.bytes.start || edit.text.contains(node.text())
        };
        node.is_passed_to(&["input"]) && tried.proposal.edits.iter().all(keeps_it)
    };
    let fixed: FxHashSet<_> = (evidence.findings.iter().map(|finding| finding.term))
        .chain(
            cures.flat_map(|tried| tried.touched.iter().copied().filter(move |&it| !is_bystander(tried, it))),
        )
        .map(|term| representative(program, term))
        .collect();
    let shown = evidence.believed().take(1).flat_map(|tried| tried.touched.iter().copied());
    let sure = evidence.standing().next().filter(|finding| finding.strength >= SURE);
    // A finding that knows no edit cannot earn what the rankers give for a cure.
    let is_untried = |finding: &Finding| finding.fixes.is_empty() && evidence.believed().next().is_none();
    let sure = sure.map(|it| (it.term, if is_untried(it) { BACKING * BACKING } else { BACKING }));
    let backed = shown.map(|term| (term, BACKING)).chain(sure);
    let backed: FxHashMap<_, _> = backed.map(|(term, odds)| (representative(program, term), odds)).collect();
    let unknown = unknown(&evidence.scene);
    let place = |&term: &TermId| Place {
        backing: backed.get(&term).copied().unwrap_or(1.0),
        terms: term..program[term].end,
        expression: (std::iter::once(term).chain(program.ancestors(term)))
            .take_while(|&outer| !program[outer].kind.is_statement())
            .last(),
        statement: program.statement_of(term),
        line: (program[term].span.file.0, program[term].span.line),
        has_own_fix: fixed.contains(&term),
        is_innocent: is_docstring(evidence.scene.node(term))
            || !fixed.contains(&term) && is_innocent(evidence, evidence.scene.node(term), unknown),
    };
    terms.iter().map(place).collect()
}

/// Notes, prompts, entries and variables that nothing reads, an error's own wording, what was merely shown or written before a crash,
/// a main guard that held, and where a name is missing, a `try` that caught nothing and the jumps of another function.
fn is_innocent(evidence: &Evidence, node: Node, unknown: Option<Node>) -> bool {
    let (scene, statement) = (&evidence.scene, node.statement());
    let is_under = |test: &dyn Fn(Node) -> bool| node.parent().is_some_and(test);
    let has_failed = scene.start.is_some_and(|start| scene.event(start).node().statement() == statement);
    let is_shown =
        statement.is(Kind::Expr) && statement.child(Role::Value).is_some_and(|it| it.calls(&["print"]));
    let has_crashed = scene.run.exception.is_some() && scene.mismatch.is_none();
    let is_caught_type = std::iter::once(node)
        .chain(node.ancestors())
        .take_while(|it| *it != statement)
        .any(|it| it.role == Role::Type);
    let is_main_guard = statement.child(Role::Test).is_some_and(|test| test.mentions("__name__"));
    let lacks_a_name = has_crashed && scene.exception_kind().is_some_and(ExceptionKind::is_missing_name);
    let is_elsewhere = || scene.crash().is_some_and(|crash| !node.scope().contains(crash.node()));
    match node.string() {
        _ if is_main_guard => {
            node != statement && statement.child(Role::Body).is_some_and(|it| it.count() > 0)
        }
        _ if lacks_a_name && node.is(Kind::Try) && scene.run.last_caught_by(node.id).is_none() => true,
        _ if lacks_a_name
            && matches!(node.kind, Kind::Break | Kind::Continue | Kind::Try)
            && is_elsewhere() =>
        {
            true
        }
        _ if has_crashed && !has_failed && unknown.is_some_and(|name| is_apart(node, name)) => true,
        _ if has_crashed
            && !has_failed
            && statement.is(Kind::Expr)
            && scene.message().contains("closed file") =>
        {
            true
        }
        _ if is_caught_type && has_crashed => !could_have_caught(scene, node),
        _ if statement.is(Kind::Raise) && has_failed && has_crashed => node != statement,
        _ if has_crashed && is_never_read(node) && !scene.has_raised(AttributeError) => true,
        Some(_) if node.is_discarded() => true,
        Some(prompt) if is_under(&|call| call.calls(&["input"])) => Difference::of(scene)
            .is_none_or(|it| it.wanted_line.contains(prompt.trim()) || !it.got_line.contains(prompt.trim())),
        _ if node.is(Kind::Constant) && is_under(&|table| table.is(Kind::Dict)) => {
            has_crashed && (node.role == Role::Keys || !scene.slice.holds(node.id))
        }
        _ => {
            is_shown
                && has_crashed
                && !has_failed
                // Where input ran out, a print can mark the place of a missing way out.
                && (node != statement && !node.is_discarded() || !scene.has_raised(EOFError))
                && !scene.slice.holds(node.id)
        }
    }
}

/// No expression elsewhere can make up for a name that nothing defines, unless it names or binds something.
fn is_apart(node: Node, unknown: Node) -> bool {
    let is_call_of_it = unknown.function().is_some_and(|function| node.calls(&[function.name()]));
    node.kind.is_expression()
        && node.bound_name().is_none()
        && !node.mentions(unknown.name())
        && !is_call_of_it
}

/// It is innocent even where a new line goes just below it.
fn is_docstring(node: Node) -> bool {
    let statement = node.statement();
    statement.is_note()
        && statement.previous().is_none()
        && statement.next().is_some()
        && statement.parent() == Some(node.scope())
}

fn is_never_read(target: Node) -> bool {
    let reads_it = |it: Node| it.kind == target.kind && it.name() == target.name() && it.assigned().is_none();
    matches!(target.kind, Kind::Name | Kind::Attribute)
        && target.assigned().is_some()
        && !nodes(target.run).any(reads_it)
}

/// Only an error that comes of bad input is meant to be caught, and not where the end of input is.
fn could_have_caught(scene: &Scene, caught: Node) -> bool {
    scene.exception_kind().is_some_and(ExceptionKind::may_come_of_input) && !caught.is_name(EOFError.name())
}

/// What is left of a candidate's share once `listed` is on the list.
fn discount(listed: &Place, candidate: &Place) -> f64 {
    let is_nested =
        listed.terms.contains(&candidate.terms.start) || candidate.terms.contains(&listed.terms.start);
    match (listed.statement == candidate.statement, is_nested) {
        (true, true) => 0.6,
        (true, false) => 0.7,
        (false, _) => 1.0,
    }
}

/// Whether listing `third` would fill the top three with one expression and fewer than three fixes.
fn repeats_one_idea(first: &Place, second: &Place, third: &Place) -> bool {
    let all = [first, second, third];
    all.iter().all(|place| place.expression.is_some() && place.expression == first.expression)
        && !all.iter().all(|place| place.has_own_fix)
}

/// Up to ten rows, best first, each with a share that is no greater than the one before.
pub(crate) fn choose(places: &[Place], shares: &[f64]) -> Vec<(usize, f64)> {
    const LINE_PULL: f64 = 0.25;
    let mut lines = FxHashMap::<_, f64>::default();
    for (place, share) in places.iter().zip(shares) {
        *lines.entry(place.line).or_default() += share;
    }
    // Blame that is spread over one line still says that the line is wrong.
    let pulled = |(place, &share): (&Place, &f64)| {
        let worth = share * (lines[&place.line] / share).powf(LINE_PULL);
        // The odds grow, so that a share stays below 1.
        worth * place.backing / (1.0 + worth * (place.backing - 1.0))
    };
    let mut worth: Vec<_> = places.iter().zip(shares).map(pulled).collect();
    let mut chosen: Vec<(usize, f64)> = Vec::new();
    while chosen.len() < MOST_SUSPECTS {
        let is_repeat = |row: usize| match chosen[..] {
            [(first, _), (second, _)] => repeats_one_idea(&places[first], &places[second], &places[row]),
            _ => false,
        };
        let open =
            (0..places.len()).filter(|&row| worth[row] > 0.0 && !places[row].is_innocent && !is_repeat(row));
        let Some(best) = open.rev().max_by(|&a, &b| worth[a].total_cmp(&worth[b])) else { break };
        chosen.push((best, worth[best].min(chosen.last().map_or(1.0, |&(_, share)| share))));
        worth[best] = 0.0;
        for (worth, place) in worth.iter_mut().zip(places) {
            *worth *= discount(&places[best], place);
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three nested pieces of an expression on line 1, and a statement on line 2.
    fn rows(has_own_fix: bool) -> Vec<usize> {
        let place = |start, end, statement, expression: Option<u32>| Place {
            terms: TermId(start)..TermId(end),
            expression: expression.map(TermId),
            statement: Some(TermId(statement)),
            line: (0, statement),
            has_own_fix,
            backing: 1.0,
            is_innocent: false,
        };
        let places =
            [place(2, 5, 1, Some(2)), place(3, 5, 1, Some(2)), place(4, 5, 1, Some(2)), place(5, 6, 5, None)];
        let chosen = choose(&places, &[0.4, 0.3, 0.29, 0.01]);
        assert!(chosen.is_sorted_by(|a, b| a.1 >= b.1));
        chosen.into_iter().map(|(row, _)| row).collect()
    }

    #[test]
    fn the_top_three_are_not_pieces_of_one_expression() {
        assert_eq!(rows(false), [0, 1, 3, 2]);
    }

    #[test]
    fn pieces_of_one_expression_stay_when_each_is_a_different_fix() {
        assert_eq!(rows(true), [0, 1, 2, 3]);
    }
}
