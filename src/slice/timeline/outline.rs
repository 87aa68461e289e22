//! The steps of one call as a list, with long loops folded to their first, last and unusual turns.

use rustc_hash::FxHashSet;

use super::{StepId, Timeline};
use crate::run::{Action, Run};
use crate::syntax::TermId;

/// A loop of no more turns than this is shown whole.
const SHORT_LOOP: usize = 6;
const MOST_UNUSUAL_TURNS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Step(StepId),
    /// Turns left out, of which `first` is the earliest that was recorded. If all were, they are
    /// like those shown.
    Fold {
        first: StepId,
        turns: u32,
        are_all_kept: bool,
    },
}

impl Timeline {
    /// The siblings of `current`. The turn that it is in is never folded.
    pub(crate) fn outline(&self, run: &Run, current: StepId) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.list(run, self.siblings(current), current, &mut entries);
        entries
    }

    fn list(&self, run: &Run, mut steps: &[StepId], current: StepId, entries: &mut Vec<Entry>) {
        while let Some(&first) = steps.first() {
            if self[first].turn.is_none() {
                entries.push(Entry::Step(first));
                steps = &steps[1..];
                continue;
            }
            let turns = self.turns(run, steps);
            steps = &steps[turns.iter().map(|turn| turn.len()).sum()..];
            self.list_turns(run, &turns, current, entries);
        }
    }

    fn list_turns(&self, run: &Run, turns: &[&[StepId]], current: StepId, entries: &mut Vec<Entry>) {
        let mut paths = FxHashSet::default();
        // Turns that a long run dropped show only as a gap in the numbers.
        let number = |index: usize| self[turns[index][0]].turn.unwrap_or(0);
        let mut shown: Option<usize> = None;
        for (index, turn) in turns.iter().enumerate() {
            let is_whole = index + 1 == turns.len() || number(index + 1) == number(index) + 1;
            let is_unusual =
                is_whole && paths.len() <= MOST_UNUSUAL_TURNS && paths.insert(self.path(run, turn));
            let is_at_an_end = index == 0 || index + 1 == turns.len();
            if !(is_unusual || is_at_an_end || turns.len() <= SHORT_LOOP || turn.contains(&current)) {
                continue;
            }
            if let Some(before) = shown.replace(index) {
                let gap = number(index).saturating_sub(number(before) + 1);
                let are_all_kept = gap as usize == index - before - 1;
                entries.extend((gap > 0).then_some(Entry::Fold {
                    first: turns[before + 1][0],
                    turns: gap,
                    are_all_kept,
                }));
            }
            entries.push(Entry::Step(turn[0]));
            self.list(run, &turn[1..], current, entries);
        }
    }

    /// The turns of the loop whose header is the first of `steps`.
    fn turns<'s>(&self, run: &Run, steps: &'s [StepId]) -> Vec<&'s [StepId]> {
        let header = &self[steps[0]];
        let is_header = |step: StepId| self[step].statement == header.statement;
        let goes_on = |&&step: &&StepId| {
            let is_inside = run.program.contains(header.statement, self[step].statement);
            self[step].call == header.call && is_inside && (self[step].turn.is_some() || !is_header(step))
        };
        let length = steps.iter().take_while(goes_on).count();
        steps[..length].chunk_by(|_, &next| !is_header(next)).collect()
    }

    /// The steps of the run of a loop that `step` is in, split where each pass through its header begins.
    pub(crate) fn passes(&self, run: &Run, step: StepId, repeat: TermId) -> Vec<&[StepId]> {
        let is_header = |step: StepId| self[step].statement == repeat;
        let is_inside = |other: StepId| {
            self[other].call == self[step].call && run.program.contains(repeat, self[other].statement)
        };
        let goes_on = |&one: &StepId, &next: &StepId| {
            is_inside(one) && is_inside(next) && self[next].turn.filter(|_| is_header(next)) != Some(1)
        };
        let mut runs = self.siblings(step).chunk_by(goes_on);
        runs.find(|steps| steps.contains(&step))
            .unwrap_or_default()
            .chunk_by(|_, &next| !is_header(next))
            .collect()
    }

    /// What makes turns alike: the statements that they ran, and which of those raised.
    fn path(&self, run: &Run, turn: &[StepId]) -> Vec<(TermId, bool)> {
        let raised =
            |step: StepId| self[step].result.is_some_and(|id| run.recording[id].action == Action::Raised);
        let mut path: Vec<_> = turn.iter().map(|&step| (self[step].statement, raised(step))).collect();
        path.sort_unstable();
        path.dedup();
        path
    }
}
