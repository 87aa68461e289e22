//! What a whole suite says of each term: its spectrum, and its part in every failing test.

use strum::IntoEnumIterator;

use super::sheet::{PerTerm, Sheet, View::*, count, ratio, share};
use super::{Facts, provenance, values};
use crate::run::{EventId, Run};
use crate::spectrum::{Block, Formula, Spectrum};
use crate::suite::{TestOutcome, TestResult};
use crate::syntax::{Kind, Role};

/// How many failing tests' runs are read.
const MOST_RUNS: usize = 8;

/// The failing tests whose runs were kept.
pub(super) fn failing_runs<'a>(facts: &Facts<'a>) -> Vec<(&'a TestResult, &'a Run)> {
    let failing = facts.tests.iter().filter(|test| test.outcome != TestOutcome::Passed);
    failing.filter_map(|test| Some((test, test.run.as_ref()?))).take(MOST_RUNS).collect()
}

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    let with = |outcome| facts.tests.iter().filter(|test| test.outcome == outcome).count();
    sheet.overall("tests", count(facts.tests.len()));
    sheet.overall("share passed", ratio(with(TestOutcome::Passed), facts.tests.len()));
    sheet.overall("share wrong", ratio(with(TestOutcome::Wrong), facts.tests.len()));
    sheet.overall("share crashed", ratio(with(TestOutcome::Crashed), facts.tests.len()));
    sheet.overall("share stopped", ratio(with(TestOutcome::Stopped), facts.tests.len()));
    describe_spectrum(facts, facts.spectrum.unwrap_or(&Spectrum::default()), sheet);
    describe_slices(facts, sheet);
    describe_behaviour(facts, sheet);
}

fn describe_spectrum(facts: &Facts, spectrum: &Spectrum, sheet: &mut Sheet) {
    let program = facts.program;
    let spread = |of: &dyn Fn(&Block) -> u8| {
        let mut scores = PerTerm::<u8>::new(program);
        for block in &spectrum.blocks {
            let score = of(block);
            for &statement in block.statements.iter().filter(|id| id.index() < program.terms.len()) {
                scores[statement] = score;
            }
        }
        PerTerm::of(program, |id| program.statement_of(id).map_or(0, |statement| scores[statement]))
    };
    let reached = |block: &Block, failed: bool| {
        let tests = || block.reached.iter().zip(&spectrum.failed).filter(|&(_, &fate)| fate == failed);
        ratio(tests().filter(|&(&reached, _)| reached).count(), tests().count())
    };
    for (formula, name) in Formula::iter().zip(["tarantula", "ochiai", "information gain"]) {
        sheet.amounts(name, &[Rank], &spread(&|block| share(spectrum.score(block, formula))));
    }
    sheet.amounts("reached by failing tests", &[Enclosing, Next], &spread(&|block| reached(block, true)));
    sheet.amounts("reached by passing tests", &[Enclosing, Next], &spread(&|block| reached(block, false)));

    let ochiai = spread(&|block| share(spectrum.score(block, Formula::Ochiai)));
    let best =
        program.ids().filter(|&id| !program.file_of(id).is_test).map(|id| ochiai[id]).max().unwrap_or(0);
    let branch = |id, role| {
        let first = program.statement_of(id).and_then(|statement| program.child(statement, role));
        first.map_or(22, |first| best.saturating_sub(ochiai[first]))
    };
    sheet.amount("short of the best ochiai", &[Previous, Next], |id| best.saturating_sub(ochiai[id]));
    sheet.amount("body short of the best ochiai", &[], |id| branch(id, Role::Body));
    sheet.amount("else short of the best ochiai", &[], |id| branch(id, Role::Orelse));
}

/// The share of failing tests whose failure depends on each term, in several senses.
fn describe_slices(facts: &Facts, sheet: &mut Sheet) {
    let runs = failing_runs(facts);
    let mut across = |name, views, marks: &dyn Fn(&Run, EventId) -> PerTerm<u8>| {
        let mut tally = PerTerm::<usize>::new(facts.program);
        for (run, start) in runs.iter().filter_map(|&(test, run)| Some((run, test.start?))) {
            let marks = marks(run, start);
            for id in facts.program.ids().filter(|&id| run.program.shares(facts.program, id) && marks[id] > 0)
            {
                tally[id] += 1;
            }
        }
        sheet.amount(name, views, |id| ratio(tally[id], runs.len()));
    };
    let only = |run: &Run, event: EventId| {
        let mut marks = PerTerm::<u8>::new(&run.program);
        marks.raise(&run.program, run.recording[event].term, 1);
        marks
    };
    across("in failing slices", &[Around], &|run, start| {
        provenance::reach(&run.program, &run.recording, &[start], |_, _, _| Some(true))
    });
    across("in failing data slices", &[Around], &|run, start| {
        provenance::computations(&run.program, &run.recording, &[start])
    });
    across("made wrong answers", &[Parent, Around], &|run, start| only(run, run.recording.origin(start)));
    across("where tests fail", &[Parent, Around], &only);
}

fn describe_behaviour(facts: &Facts, sheet: &mut Sheet) {
    let (program, runs) = (facts.program, failing_runs(facts));
    let recordings = |id| {
        runs.iter()
            .filter(move |(_, run)| run.program.shares(facts.program, id))
            .map(|(_, run)| &run.recording)
    };
    sheet.amount("boundary met in failing tests", &[Parent, Rank], |id| {
        let met =
            recordings(id).filter(|run| program[id].kind == Kind::Compare && values::met_boundary(run, id));
        ratio(met.count(), runs.len())
    });
    sheet.category("outcomes in failing tests", &[Parent, Statement, Enclosing], |id| {
        recordings(id).fold(0, |seen, recording| seen | values::outcomes(recording, id))
    });
    sheet.amount("values in failing tests", &[Parent], |id| {
        let texts = recordings(id).filter_map(|recording| values::sampled(recording, id).next_back());
        count(texts.map(|value| &value.text).collect::<rustc_hash::FxHashSet<_>>().len())
    });
    sheet.amount("most turns in failing tests", &[Statement, Enclosing], |id| {
        let profiles = recordings(id).filter_map(|recording| recording.profiles.get(id.index()));
        count(profiles.map(|profile| profile.taken).max().unwrap_or(0))
    });
}
