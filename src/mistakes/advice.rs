//! Advice: what a run showed to be almost surely a mistake, whether or not anything failed.

use super::functions::starting::{ONLY_DEFINED, STARTING_QUESTION, never_ran, unstarted};
use super::kit::prelude::*;
use crate::run::Ending;
use crate::slice::Slice;
use crate::syntax::Remark;

const MOST_REMARKS: usize = 3;

/// The entries that need no failure to be sure. Each was all but silent on correct programs.
const SURE: &[&str] = &[
    "or-with-bare-value",
    "and-or-confused",
    "wider-test-first",
    "text-never-equals-number",
    "exact-decimals",
    "truth-of-text",
    "function-not-called",
    "result-thrown-away",
    "compared-not-assigned",
    "overwritten-before-use",
    "overwritten-total",
    "equals-plus",
    "wrong-start",
    "returns-on-first-turn",
    "list-shrinks-in-loop",
    "rows-are-one-list",
    "read-twice",
    "braces-printed",
    "missing-await",
    "new-table-not-kept",
    "column-of-numbers-is-text",
];
/// Below this, a finding is one of its entry's guesses.
const LEAST_STRENGTH: f32 = 0.45;

/// Each remark's first line observes and asks, and its second explains. Under tests, the run is
/// only one call of the code, and nothing need start it.
pub(crate) fn advice(
    catalogue: impl Iterator<Item = &'static Mistake>,
    run: &Run,
    is_tested: bool,
) -> Vec<Remark> {
    let slice = Slice::new(&run.program, &run.recording, &[]);
    let scene = Scene { run, start: None, slice: &slice, mismatch: None };
    let mut remarks: Vec<_> = never_started(run).filter(|_| !is_tested).into_iter().collect();
    remarks.extend(reached(run, Kind::Call).filter(|_| !is_tested).find_map(printed_none));
    for mistake in catalogue.filter(|mistake| SURE.contains(&mistake.name)) {
        let mut findings = (mistake.recognise)(&scene).unwrap_or_default().findings;
        findings.retain(|finding| finding.strength >= LEAST_STRENGTH && !is_idiom(scene.node(finding.term)));
        // Of the places where it could be mended, the one that the words are about.
        findings.sort_by_key(|it| !it.observation.contains(&format!("ine {}", scene.node(it.term).line())));
        for finding in findings {
            let text = format!("{} {}\n{}", finding.observation, finding.question, finding.explanation);
            if remarks.iter().all(|remark| remark.text != text) {
                remarks.push(Remark { span: run.program.header(finding.term), text });
            }
        }
    }
    remarks.truncate(MOST_REMARKS);
    remarks.sort_by_key(|remark| remark.span);
    remarks
}

/// Code that would be a suspect if something had failed, but is often just what was meant: a line of
/// input that is skipped, the last expression of a cell, and a `return` in a loop that tries again.
fn is_idiom(node: Node) -> bool {
    let retries = |repeat: Node| repeat.is(Kind::While) || repeat.subtree().any(|it| it.is(Kind::Continue));
    let is_shown = |value: Node| node.run.program.ends_cell(value.id);
    match node.kind {
        _ if node.statement().child(Role::Value).is_some_and(is_shown) => true,
        Kind::Expr => node.subtree().any(|it| it.calls(&["input", "readline"]) && it.argument(0).is_none()),
        Kind::Return => node.loops().next().is_some_and(retries),
        _ => false,
    }
}

/// A call of one of the student's functions that is printed, though the function has no answer.
fn printed_none(call: Node) -> Option<Remark> {
    call.parent().filter(|user| user.calls(&["print"]) && call.held(ValueKind::None))?;
    let function = call.definition()?;
    let text = format!(
        "Line {} printed None, which is what {} gave back. What did you mean it to show?\n\
         A function that ends without handing back a value gives None, whatever it printed on the way.",
        call.line(),
        call.brief()
    );
    let answers = |it: Node| it.is(Kind::Return) && it.child(Role::Value).is_some();
    (!function.own_nodes().any(answers)).then_some(Remark { span: call.span, text })
}

fn never_started(run: &Run) -> Option<Remark> {
    let main = unstarted(run).filter(|_| run.ending == Ending::Finished)?;
    let text = format!("{} {STARTING_QUESTION}\n{ONLY_DEFINED}", never_ran(main));
    Some(Remark { span: run.program.header(main.id), text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sure_entry_is_in_the_catalogue() {
        for name in SURE {
            assert!(crate::mistakes::catalogue().any(|mistake| mistake.name == *name), "{name}");
        }
    }
}
