//! One test: how to run it, and what it must do to pass.

use regex_lite::Regex;

use super::claim::Claim;
use super::compare::{Compare, Difference, Printed, nearest_miss, tidied};
use super::outcome::TestOutcome;
use crate::error::Result;
use crate::run::{Ending, Run};
use crate::sandbox::{Attempt, Bench, Fate, Scratch, Trial};
use crate::tracer::Driver;

#[derive(Clone, Debug, Default)]
pub(crate) struct Test {
    pub(super) name: String,
    /// The input or the call.
    pub(super) given: String,
    pub(super) stdin: String,
    pub(super) driver: Option<Driver>,
    pub(super) expected: String,
    pub(super) rule: Rule,
    pub(super) exit: Exit,
}

/// How the output must stand to what is expected.
#[derive(Clone, Debug, Default)]
pub(super) enum Rule {
    Whole(Compare),
    /// The same but for blanks at either end, prompts included.
    Exact,
    Part,
    Pattern(Regex),
    Line(Claim),
    /// The test's own runner reports the verdict.
    #[default]
    Reported,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Exit {
    #[default]
    WithoutCrash,
    Anyhow,
    With(i32),
}

/// How one test went on an edited copy.
pub(crate) struct Tried {
    pub(crate) outcome: TestOutcome,
    /// The output or value as it was compared, when there is one.
    pub(crate) actual: String,
    pub(crate) attempt: Attempt,
}

/// What is judged of a run, traced or not.
struct Observed<'a> {
    stopped: bool,
    crashed: bool,
    status: i32,
    printed: Printed<'a>,
    reports: &'a [String],
}

pub(super) struct Judgement {
    pub(super) outcome: TestOutcome,
    pub(super) actual: String,
    pub(super) difference: Option<Difference>,
}

impl Test {
    pub(super) fn of_pair(name: &str, stdin: &str, expected: &str) -> Self {
        let (name, expected, rule) = (name.into(), expected.into(), Rule::Whole(Compare::default()));
        Self { name, given: stdin.into(), stdin: stdin.into(), expected, rule, ..Self::default() }
    }

    /// Runs it untraced, after whatever must run before it. `budget` is in lines.
    pub(crate) fn attempt(&self, bench: &mut Bench, scratch: &Scratch, budget: u64) -> Result<Tried> {
        let tried = self.judge(bench.attempt(self.trial(scratch, budget))?);
        let is_refused = matches!(tried.attempt.fate(), Fate::Refused(_));
        Ok(Tried { outcome: if is_refused { TestOutcome::Crashed } else { tried.outcome }, ..tried })
    }

    /// Empty for a test that makes its own assertions.
    pub(crate) fn expected(&self) -> &str {
        &self.expected
    }

    pub(super) fn trial<'a>(&'a self, scratch: &'a Scratch, budget: u64) -> Trial<'a> {
        Trial {
            scratch,
            stdin: self.stdin.as_bytes(),
            driver: self.driver.as_ref(),
            budget,
            wants_lines: false,
        }
    }

    pub(super) fn judge(&self, attempt: Attempt) -> Tried {
        let prompts = attempt.prompts.iter().map(|&(start, end)| start..end).collect();
        let Judgement { outcome, actual, .. } = self.rule_on(&Observed {
            stopped: attempt.exhausted,
            crashed: attempt.failure.is_some(),
            status: attempt.status,
            printed: Printed { text: &attempt.stdout, prompts, typed: &self.stdin },
            reports: &attempt.reports,
        });
        Tried { outcome, actual, attempt }
    }

    pub(super) fn judge_run(&self, run: &Run) -> Judgement {
        self.rule_on(&Observed {
            stopped: run.ending == Ending::Stopped,
            crashed: run.exception.is_some() || matches!(run.ending, Ending::Killed(_)),
            status: run.exit_code.unwrap_or(1),
            printed: Printed::of_run(run, &self.stdin),
            reports: &run.reports,
        })
    }

    fn rule_on(&self, seen: &Observed) -> Judgement {
        let (actual, difference) = self.compare(&seen.printed);
        let outcome = match (&self.rule, self.exit) {
            _ if seen.stopped => TestOutcome::Stopped,
            (Rule::Reported, _) => match seen.reports.last().map(String::as_str) {
                Some("passed") => TestOutcome::Passed,
                Some("skipped") => TestOutcome::Skipped,
                Some("wrong") => TestOutcome::Wrong,
                _ => TestOutcome::Crashed,
            },
            (_, Exit::WithoutCrash) if seen.crashed => TestOutcome::Crashed,
            (_, exit)
                if difference.is_none() && !matches!(exit, Exit::With(status) if status != seen.status) =>
            {
                TestOutcome::Passed
            }
            _ if seen.crashed => TestOutcome::Crashed,
            _ => TestOutcome::Wrong,
        };
        Judgement { outcome, actual, difference }
    }

    fn compare(&self, printed: &Printed) -> (String, Option<Difference>) {
        let closest = |rules: &Compare| {
            let comparison = rules.closest(&self.expected, printed);
            (comparison.actual, comparison.difference)
        };
        let (output, wanted) = (printed.text.replace("\r\n", "\n"), self.expected.trim());
        let is_right = match &self.rule {
            Rule::Whole(rules) => return closest(rules),
            Rule::Reported => return closest(&Compare::default()),
            Rule::Line(claim) => return claim.judge(printed),
            Rule::Exact => output.trim() == wanted,
            Rule::Part => output.contains(&self.expected),
            Rule::Pattern(pattern) => pattern.is_match(output.trim()),
        };
        (tidied(&output), (!is_right).then(|| nearest_miss(&self.expected, &output)))
    }
}
