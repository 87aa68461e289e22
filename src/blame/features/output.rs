//! What the output says of each term. Its right pieces clear the terms that made them, its wrong
//! pieces accuse theirs, and a line that is missing points at whatever kept it from being printed.

use rustc_hash::FxHashSet;

use super::Facts;
use super::failure::mention;
use super::mismatch::head;
use super::provenance::{computations, is_data, reach};
use super::sheet::{PerTerm, Sheet, View::*, count, nearness, ratio, share};
use super::tests_run::failing_runs;
use crate::run::{EventId, Printed, Recording, Run};
use crate::suite::TestResult;
use crate::syntax::{Kind, Literal, Role, TermId};

const MOST_PIECES: usize = 100;
const MOST_CLEARED: usize = 4000;

/// The pieces that a test printed, each with whether it is absent from what was expected.
fn pieces<'a>(test: &'a TestResult, run: &'a Run) -> impl Iterator<Item = (&'a Printed, bool)> {
    let printed =
        run.recording.printed.iter().filter(|piece| !piece.is_prompt && !piece.text.trim().is_empty());
    let expected = head(&test.expected);
    printed.take(MOST_PIECES).map(move |piece| (piece, mention(expected, piece.text.trim()).is_none()))
}

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    describe_printing(facts, sheet);
    describe_sources(facts, sheet);
    describe_lines(facts, sheet);
}

/// How much of what each call or argument printed was not expected at all.
fn describe_printing(facts: &Facts, sheet: &mut Sheet) {
    let program = facts.program;
    let mut tally = PerTerm::<(u32, u32)>::new(program);
    for (test, run) in failing_runs(facts) {
        for (piece, is_unexpected) in pieces(test, run) {
            for term in [piece.event, piece.call].map(|event| run.recording[event].term) {
                if term.index() < program.terms.len() && run.program.shares(program, term) {
                    tally[term] = (tally[term].0 + u32::from(is_unexpected), tally[term].1 + 1);
                }
            }
        }
    }
    sheet.amount("printed the unexpected", &[Parent, Around], |id| match tally[id] {
        (_, 0) => 0,
        (unexpected, all) => 1 + share(f64::from(unexpected) / f64::from(all)),
    });
    let printers = program.ids().filter(|&id| tally[id].1 > 0 && program.callee_name(id) == Some("print"));
    sheet.overall("prints that ran", count(printers.filter(|&id| !program.file_of(id).is_test).count()));
}

/// The events whose values went into `starts`.
fn sources(recording: &Recording, starts: &[EventId]) -> FxHashSet<EventId> {
    let (mut found, mut pending) = (FxHashSet::default(), starts.to_vec());
    while let Some(event) = pending.pop().filter(|_| found.len() < MOST_CLEARED) {
        if found.insert(event) {
            pending.extend(
                recording[event].links.iter().filter(|link| is_data(link.reason)).map(|link| link.to),
            );
        }
    }
    found
}

fn describe_sources(facts: &Facts, sheet: &mut Sheet) {
    let runs = failing_runs(facts);
    let mut tallies: [PerTerm<usize>; 3] = std::array::from_fn(|_| PerTerm::new(facts.program));
    for &(test, run) in &runs {
        let Run { program, recording, .. } = run;
        let events = |wrong| -> Vec<_> {
            let chosen = pieces(test, run)
                .filter(|&(piece, is_wrong)| (is_wrong || test.start == Some(piece.event)) == wrong);
            chosen.map(|(piece, _)| piece.event).collect()
        };
        let cleared = sources(recording, &events(false));
        let marks = [
            computations(program, recording, &events(false)),
            computations(program, recording, &events(true)),
            reach(program, recording, test.start.as_slice(), |_, to, _| {
                (!cleared.contains(&to)).then_some(true)
            }),
        ];
        for (tally, marks) in tallies.iter_mut().zip(marks) {
            for id in facts.program.ids().filter(|&id| run.program.shares(facts.program, id) && marks[id] > 0)
            {
                tally[id] += 1;
            }
        }
    }
    for (name, tally) in
        ["feeds right output", "feeds wrong output", "in the slice and not cleared"].into_iter().zip(tallies)
    {
        sheet.amount(name, &[Parent, Around], |id| ratio(tally[id], runs.len()));
    }
}

/// Finds the code that words the first line that differs, and the code that words its stand-in.
fn describe_lines(facts: &Facts, sheet: &mut Sheet) {
    let program = facts.program;
    let (expected, actual) = facts.mismatch.unwrap_or_default();
    let padded = |text| head(text).lines().map(str::trim_end).chain([""]);
    let (wanted, got) = padded(expected).zip(padded(actual)).find(|(a, b)| a != b).unwrap_or_default();
    let words_only = |id: TermId, line: &str, other: &str| {
        let is_telling = |text: &str| text.len() > 1 && line.contains(text) && !other.contains(text);
        match &program[id].literal {
            Some(Literal::Str(text)) => is_telling(text.trim()),
            _ if program[id].kind == Kind::JoinedStr => program
                .text(id)
                .split(['{', '}', '"', '\''])
                .any(|part| part.trim().len() > 3 && is_telling(part.trim())),
            _ => false,
        }
    };
    let lines = [
        (["words the wanted line", "guards the wanted line"], wanted, got),
        (["words the wrong line", "guards the wrong line"], got, wanted),
    ];
    for ([wording, guarding], line, other) in lines {
        let words = PerTerm::of(program, |id| u8::from(words_only(id, line, other)));
        let mut guards = PerTerm::<u8>::new(program);
        for id in program.ids().filter(|&id| words[id] > 0) {
            let heads = program
                .ancestors(id)
                .filter_map(|outer| program.child(outer, Role::Test).or(program.child(outer, Role::Iter)));
            for (steps, header) in heads.enumerate() {
                guards.raise(program, header, nearness(steps));
            }
        }
        sheet.amounts(wording, &[Around, Program], &words);
        sheet.amounts(guarding, &[Around], &guards);
    }
}
