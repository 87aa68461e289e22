//! What a student says of one line of output, when nothing is known of the others.

use std::ops::Range;

use super::compare::{Compare, Difference, Printed, tidied};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    To(String),
    /// This should have come before the line.
    Missing(String),
    Surplus,
}

/// An expectation of one line, which other runs can be put to.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    index: usize,
    change: Change,
    rules: Compare,
    /// A prompt of at least this length ends its line.
    breaks_from: Option<usize>,
    /// The lines of the student's own run.
    before: Vec<String>,
}

impl Claim {
    /// `printed` is the output of the student's own run.
    pub(super) fn new(
        index: usize,
        change: Change,
        rules: Compare,
        breaks_from: Option<usize>,
        printed: &Printed,
    ) -> Self {
        let claim = Self { index, change, rules, breaks_from, before: Vec::new() };
        let before = claim.lines(printed).into_iter().map(|line| tidied(&printed.text[line])).collect();
        Self { before, ..claim }
    }

    fn lines(&self, printed: &Printed) -> Vec<Range<usize>> {
        let breaks =
            printed.prompts.iter().filter(|it| self.breaks_from.is_some_and(|least| it.len() >= least));
        let line_ends = printed.text.match_indices('\n').map(|(at, _)| at + 1);
        let mut ends: Vec<_> = breaks.map(|prompt| prompt.end).chain(line_ends).collect();
        ends.retain(|&end| printed.text.is_char_boundary(end));
        ends.sort_unstable();
        ends.extend((ends.last().unwrap_or(&0) < &printed.text.len()).then_some(printed.text.len()));
        ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end)).collect()
    }

    pub(super) fn judge(&self, printed: &Printed) -> (String, Option<Difference>) {
        let lines = self.lines(printed);
        let text = |line: &Range<usize>| tidied(&printed.text[line.clone()]);
        if let (Change::Surplus, Some(surplus)) = (&self.change, self.before.get(self.index)) {
            let copies = self.before.iter().filter(|line| *line == surplus).count();
            let left = lines.iter().filter(|line| text(line) == *surplus).count();
            if lines.len() < self.before.len() && left < copies {
                return (String::new(), None);
            }
        }
        let Some(line) = lines.get(self.index) else { return (String::new(), Some(Difference::EndedEarly)) };
        let start = printed.text[..line.start].chars().count();
        let (Change::To(want) | Change::Missing(want)) = &self.change else {
            return (text(line), Some(Difference::At(start)));
        };
        let within = printed.prompts.iter().filter(|it| line.start <= it.start && it.end <= line.end);
        let prompts = within.map(|it| it.start - line.start..it.end - line.start).collect();
        let found =
            self.rules.closest(want, &Printed { text: &printed.text[line.clone()], prompts, typed: "" });
        let at = match found.difference {
            Some(Difference::At(at)) => Some(at),
            Some(Difference::EndedEarly) => Some(text(line).chars().count().saturating_sub(1)),
            None => {
                (matches!(self.change, Change::Missing(_)) && lines.len() <= self.before.len()).then_some(0)
            }
        };
        (found.actual, at.map(|at| Difference::At(start + at)))
    }
}
