//! Folding repetition: of a loop or a recursion, the first, last and unusual turns are kept.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::route::Step;
use super::{Relation, Row, Trail};
use crate::run::{CallId, EventId};
use crate::text::words::{count, list};

/// A step is folded only if its like occurs more often than this.
const REPEATS_SHOWN: usize = 3;
/// Fewer nested calls than this are not called a cycle.
const SHALLOWEST_CYCLE: u32 = 20;

impl Trail<'_> {
    /// The steps' rows, with one row for each stretch that only repeats others.
    pub(super) fn folded_rows(&self, steps: &[Step]) -> Vec<Row> {
        // A turn is unusual if it reached another term, or gave another type, than its neighbours.
        let likeness = |step: &Step| {
            let event = &self.recording[step.event];
            (event.term, event.action, event.value.as_ref().map(|value| value.kind))
        };
        let mut places: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, step) in steps.iter().enumerate() {
            places.entry(likeness(step)).or_default().push(index);
        }
        let mut hidden = vec![false; steps.len()];
        for alike in places.values().filter(|alike| alike.len() > REPEATS_SHOWN) {
            alike[1..alike.len() - 1].iter().for_each(|&index| hidden[index] = true);
        }
        let (mut rows, mut done) = (Vec::new(), 0);
        for stretch in hidden.chunk_by(|a, b| a == b) {
            let steps = &steps[done..done + stretch.len()];
            done += stretch.len();
            if stretch[0] && steps.len() > 1 {
                let repeats = steps.iter().filter(|step| likeness(step) == likeness(&steps[0])).count();
                rows.push(self.fold_row(steps, repeats));
            } else {
                rows.extend(steps.iter().map(|&step| self.step_row(step)));
            }
        }
        rows
    }

    fn fold_row(&self, steps: &[Step], repeats: usize) -> Row {
        let depth = |step: &Step| self.recording.calls[self.recording[step.event].call.0 as usize].depth;
        let depths = || steps.iter().map(depth);
        let spread = depths().max().unwrap_or(0) - depths().min().unwrap_or(0);
        let unit = if spread as usize + 1 >= repeats.max(3) { "more call" } else { "more turn" };
        Row {
            relation: Relation::Fold,
            label: format!("… {} like this", count(repeats as u64, unit)),
            value: String::new(),
            note: None,
            ..self.step_row(steps[0])
        }
    }

    /// The cycle of calls that an event lies deep within: "fact called itself 996 times".
    pub(crate) fn cycle(&self, event: EventId) -> Option<String> {
        let call = |id: CallId| &self.recording.calls[id.0 as usize];
        let innermost = call(self.recording[event].call);
        let stack = || successors(Some(innermost), |inner| inner.caller.map(call));
        // A helper that the cycle calls may be the one that overflowed.
        let (skipped, length) = stack().take(4).enumerate().find_map(|(skipped, first)| {
            let mut callers = stack().skip(skipped + 1).take(8);
            Some((skipped, callers.position(|caller| caller.scope == first.scope)? + 1))
        })?;
        let members: Vec<_> = stack().skip(skipped).take(length).collect();
        let outermost = stack().filter(|call| call.scope == members[0].scope).last()?;
        let nested = members[0].depth.saturating_sub(outermost.depth);
        let name = |scope| self.program[scope].name.clone().unwrap_or_else(|| "a lambda".into());
        let names: Vec<_> = members.iter().rev().map(|member| name(member.scope)).collect();
        let whom = if length == 1 { "itself" } else { "each other" };
        let times = count(u64::from(nested) / length as u64, "time");
        (nested >= SHALLOWEST_CYCLE).then(|| format!("{} called {whom} {times}", list(&names)))
    }
}
