//! Tests that no course wrote: what a student says of their own run, and what a reference solution did.

use std::mem::swap;

use super::claim::{Change, Claim};
use super::compare::{Compare, Printed, tidied};
use super::find::Suite;
use super::outcome::{TestOutcome, TestResult};
use super::running::Results;
use super::start;
use super::test::{Rule, Test};
use crate::error::{Error, Result};
use crate::run::{self, Ending, EventId, Run};
use crate::sandbox::Scratch;
use crate::syntax::SourceFile;
use crate::tracer::Driver;

const OWN_RUN: &str = "your run";

/// What a run should have printed.
#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    Whole(String),
    /// Nothing is known of the other lines. With `ends_at_prompts`, lines count as the console pane has them.
    Line {
        number: usize,
        change: Change,
        ends_at_prompts: bool,
    },
}

impl Test {
    pub(crate) fn of_input(stdin: &str, expected: &str, rules: Compare) -> Self {
        Self { rule: Rule::Whole(rules.without_echo()), ..Self::of_pair("", stdin, expected) }
    }

    /// `expected` is what the call prints, and then a line with the `repr` of its result.
    pub(crate) fn of_call(call: &str, expected: &str, rules: Compare) -> Self {
        let argument = format!("{call}\n{}", expected.lines().last().unwrap_or_default());
        let driver = Some(Driver { source: include_str!("python/call.py"), argument });
        Self { given: call.into(), driver, ..Self::of_input("", expected, rules) }
    }

    /// Whether it is made of the student's real run, and not of one on a copy.
    pub(crate) fn is_own_run(&self) -> bool {
        self.name == OWN_RUN
    }

    /// Whether runs that print different things can all pass it.
    pub(crate) fn is_partial(&self) -> bool {
        matches!(self.rule, Rule::Line(_))
    }

    fn of_own_run(run: &Run, expectation: &Expectation, rules: Compare) -> Self {
        let stdin = String::from_utf8_lossy(&run.surroundings.stdin);
        let (expected, rule) = match expectation {
            Expectation::Whole(text) => (text.as_str(), Rule::Whole(rules)),
            Expectation::Line { number, change, ends_at_prompts } => {
                let breaks_from = run.surroundings.had_screen.then_some(0).or(ends_at_prompts.then_some(1));
                let printed = Printed::of_run(run, "");
                let claim =
                    Claim::new(number - 1, change.clone(), rules.without_echo(), breaks_from, &printed);
                match change {
                    Change::To(text) | Change::Missing(text) => (text.as_str(), Rule::Line(claim)),
                    Change::Surplus => ("", Rule::Line(claim)),
                }
            }
        };
        // Input that was never read is no part of the run, and may be a password.
        let reads_more = |file: &SourceFile| file.text.contains("stdin") || file.text.contains("open(0");
        let read = if run.program.files.iter().any(reads_more) { usize::MAX } else { inputs(run).count() };
        let given = stdin.split_inclusive('\n').take(read).collect();
        Self { given, rule, ..Self::of_pair(OWN_RUN, &stdin, expected) }
    }
}

impl Suite {
    pub(crate) fn numbered(tests: impl IntoIterator<Item = Test>) -> Self {
        let named = |(test, number): (Test, u32)| Test { name: format!("input {number}"), ..test };
        Self { runs: tests.into_iter().zip(1..).map(named).collect(), ..Self::default() }
    }
}

impl Results {
    /// Judges a run that has been made. `scratch` is for repeating it.
    pub(crate) fn of_own_run(
        mut run: Run,
        expectation: &Expectation,
        rules: Compare,
        scratch: Result<Scratch>,
    ) -> Result<Self> {
        if run.surroundings.has_secrets {
            return Err(Error::Untestable(
                "the program read a password, so its output is not compared".into(),
            ));
        } else if run.stdout.truncated && run.ending == Ending::Finished {
            return Err(Error::TooLarge("the program printed too much to compare".into()));
        }
        let (mut text, mut pieces) = as_piped(&run, rules.echo);
        let mut exchange = |run: &mut Run| {
            swap(&mut run.stdout.text, &mut text);
            swap(&mut run.recording.printed, &mut pieces);
        };
        exchange(&mut run);
        let test = Test::of_own_run(&run, expectation, rules);
        let judgement = test.judge_run(&run);
        let mut result = TestResult {
            name: test.name.clone(),
            outcome: judgement.outcome,
            given: test.given.clone(),
            expected: tidied(&test.expected),
            actual: judgement.actual.clone(),
            run: None,
            start: None,
        };
        start::describe(&mut result, &test, &judgement, &run);
        exchange(&mut run);
        let scratch = scratch.unwrap_or_else(|error| {
            run.surroundings.unrepeatable = Some(error.to_string());
            Scratch::default()
        });
        let program = &run.program;
        let reached = program.ids().filter(|&id| program[id].kind.is_statement());
        let reached = reached.filter(|&id| run.recording.profile(id).count > 0);
        let lines =
            vec![reached.map(|id| (program.file_of(id).name.clone(), program[id].span.line)).collect()];
        let mut passing_run = Some(run);
        result.run = passing_run.take_if(|_| result.outcome != TestOutcome::Passed);
        Ok(Self { tests: vec![result], lines, passing_run, plan: vec![test], scratch })
    }
}

fn inputs(run: &Run) -> impl Iterator<Item = EventId> {
    let calls = run.program.ids().filter(|&id| run.program.callee_name(id) == Some("input"));
    calls.flat_map(|call| run.recording.profile(call).events.iter().copied())
}

/// The output and its pieces as a repeat gives them: without what a terminal echoed, or standard error.
fn as_piped(run: &Run, wants_empty_prompts: bool) -> (String, Vec<run::Printed>) {
    let (printed, length) = (&run.recording.printed, |text: &str| text.chars().count() as u64);
    let is_whole = printed.windows(2).all(|pair| pair[0].offset + length(&pair[0].text) == pair[1].offset);
    if run.surroundings.had_screen && is_whole {
        let (mut text, mut pieces, mut offset) = (String::new(), Vec::new(), 0);
        for written in printed.chunk_by(|one, next| one.is_prompt && next.is_prompt && one.call == next.call)
        {
            let kept = match written {
                [prompt @ .., _answer, end] if end.text == "\n" => prompt,
                _ => written,
            };
            let own: String = kept.iter().map(|piece| piece.text.as_str()).collect();
            pieces.push(run::Printed { text: own.clone(), offset, ..written[0].clone() });
            (offset, text) = (offset + length(&own), text + &own);
        }
        return (text, pieces);
    }
    let mut pieces = printed.clone();
    for call in inputs(run).filter(|_| wants_empty_prompts) {
        let place = pieces.partition_point(|piece| piece.call < call);
        if pieces.get(place).is_none_or(|piece| piece.call != call) {
            let offset = pieces.get(place).map_or_else(|| length(&run.stdout.text), |piece| piece.offset);
            let empty =
                run::Printed { text: String::new(), offset, line: 0, event: call, call, is_prompt: true };
            pieces.insert(place, empty);
        }
    }
    (run.stdout.text.clone(), pieces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tracer::trace_source;

    /// Whether a program that prints `later` meets what was said of line 2 of `a`, `b`, `c`.
    fn meets(change: Change, later: &str) -> bool {
        let expectation = Expectation::Line { number: 2, change, ends_at_prompts: true };
        let test =
            Test::of_own_run(&trace_source("print('a\\nb\\nc')", ""), &expectation, Compare::default());
        test.judge_run(&trace_source(&format!("print({later:?})"), "")).outcome == TestOutcome::Passed
    }

    #[test]
    fn a_claim_binds_only_its_own_line() {
        assert!(meets(Change::To("x".into()), "other\nx") && !meets(Change::To("x".into()), "x\nb\nx"));
        assert!(
            meets(Change::Missing("x".into()), "a\nx\nb\nc")
                && !meets(Change::Missing("x".into()), "a\nx\nc")
        );
        assert!(
            meets(Change::Surplus, "a\nc")
                && !meets(Change::Surplus, "a\nx\nc")
                && !meets(Change::Surplus, "a\nb")
        );
    }
}
