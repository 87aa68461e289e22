//! Backward slices: everything that an event depends on, and how closely.

use std::collections::{BTreeMap, VecDeque};

use crate::run::{Action, EventId, Reason, Recording};
use crate::syntax::{Kind, Program, TermId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Slice {
    /// Each event with its distance in links from the start, nearest first.
    pub(crate) events: Vec<(EventId, u32)>,
    /// Each term with its least distance. A statement is in the slice with any of its own parts.
    pub(crate) terms: BTreeMap<TermId, u32>,
}

impl Slice {
    pub(crate) fn new(program: &Program, recording: &Recording, starts: &[EventId]) -> Self {
        Self::following(program, recording, starts, |_| true)
    }

    /// The slice over just the links that `follow` accepts.
    pub(crate) fn following(
        program: &Program,
        recording: &Recording,
        starts: &[EventId],
        follow: impl Fn(Reason) -> bool,
    ) -> Self {
        let mut slice = Self::default();
        // An event is visited again if it was first met as a mere container and then for its contents.
        let mut visited: Vec<Option<bool>> = vec![None; recording.events.len()];
        let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0, true)).collect();
        while let Some((id, distance, whole)) = queue.pop_front() {
            let seen = &mut visited[id.0 as usize];
            if *seen >= Some(whole) {
                continue;
            }
            if seen.replace(whole).is_none() {
                slice.events.push((id, distance));
                slice.add(program, recording[id].term, distance);
                // A function ran because of its call, which has no event until it returns.
                let call = recording.calls.get(recording[id].call.0 as usize);
                if let (Action::Entered, Some(site)) = (recording[id].action, call.and_then(|call| call.site))
                {
                    slice.add(program, site, distance + 1);
                }
            }
            for link in recording[id].links.iter().filter(|link| follow(link.reason)) {
                match link.reason {
                    Reason::Element if !whole => {}
                    Reason::Element | Reason::Contents => queue.push_back((link.to, distance + 1, true)),
                    Reason::Copy => queue.push_back((link.to, distance + 1, whole)),
                    _ => queue.push_back((link.to, distance + 1, false)),
                }
            }
        }
        slice
    }

    pub(crate) fn holds(&self, term: TermId) -> bool {
        self.terms.contains_key(&term)
    }

    fn add(&mut self, program: &Program, node: TermId, distance: u32) {
        if program[node].kind != Kind::Module {
            for term in [program.term_of(node), program.statement_of(node)].into_iter().flatten() {
                self.terms.entry(term).or_insert(distance);
            }
        }
    }
}
