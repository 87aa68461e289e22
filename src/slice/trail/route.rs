//! Finding the way from one event to a term, and merging the events that are one step to a reader.

use std::collections::VecDeque;

use super::{Relation, Trail};
use crate::language::is_typo;
use crate::run::{Action, EventId, Link, Reason};
use crate::syntax::{Kind, Role, TermId};

/// A row before it is put into words.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) event: EventId,
    pub(super) relation: Relation,
    /// The binding or `return` that handed the event's value on, merged into this step.
    pub(super) through: Option<EventId>,
}

impl Trail<'_> {
    /// The fewest links from `start` to an execution of `term`, by data alone where that is possible.
    pub(super) fn route(&self, start: EventId, term: TermId) -> Option<Vec<Link>> {
        let is_term = |node| self.program.term_of(node) == Some(term);
        let is_part = |node| self.program.statement_of(node) == self.program.statement_of(term);
        let search = |goal: &dyn Fn(TermId) -> bool| {
            let goals: Vec<_> = self.program.subtree(term).filter(|&node| goal(node)).collect();
            if goals.iter().all(|&node| self.recording.profile(node).events.is_empty()) {
                return None;
            }
            let is_goal = |id: EventId| goals.binary_search(&self.recording[id].term).is_ok();
            self.search(start, &is_goal, false).or_else(|| self.search(start, &is_goal, true))
        };
        search(&is_term).or_else(|| search(&is_part))
    }

    /// The same, to one event.
    pub(super) fn route_to(&self, start: EventId, goal: EventId) -> Option<Vec<Link>> {
        let is_goal = |id| id == goal;
        self.search(start, &is_goal, false).or_else(|| self.search(start, &is_goal, true))
    }

    /// Breadth first.
    fn search(
        &self,
        start: EventId,
        is_goal: &dyn Fn(EventId) -> bool,
        by_control: bool,
    ) -> Option<Vec<Link>> {
        let mut reached_from: Vec<Option<(EventId, Reason)>> = vec![None; self.recording.events.len()];
        let mut queue = VecDeque::from([start]);
        while let Some(mut id) = queue.pop_front() {
            if is_goal(id) {
                let mut route = Vec::new();
                while let Some((from, reason)) = reached_from[id.0 as usize] {
                    route.push(Link { to: id, reason });
                    id = from;
                }
                route.reverse();
                return Some(route);
            }
            for link in &self.recording[id].links {
                let reached = &mut reached_from[link.to.0 as usize];
                let is_open =
                    reached.is_none() && link.to != start && (by_control || link.reason != Reason::Control);
                if is_open && !self.is_shortcut(id, *link) {
                    *reached = Some((id, link.reason));
                    queue.push_back(link.to);
                }
            }
        }
        None
    }

    /// A route's steps, with each binding merged into the expression that it bound.
    pub(super) fn steps_along(&self, start: EventId, route: &[Link]) -> Vec<Step> {
        let mut steps = Vec::new();
        let (mut from, mut index) = (start, 0);
        while let Some(&link) = route.get(index) {
            let next = route.get(index + 1);
            let step = self.step(from, link, next);
            index += if step.through.is_some() { 2 } else { 1 };
            if self.test_of(from) != Some(link.to) {
                steps.push(step);
            }
            from = step.event;
        }
        steps
    }

    /// The step that `link` leads to. It merges nothing that would lead away from `next`.
    pub(super) fn step(&self, from: EventId, link: Link, next: Option<&Link>) -> Step {
        let target = &self.recording[link.to];
        let [wanted, found] = [&self.recording[from], target].map(|event| self.program[event.term].name());
        let relation = match Relation::of(link.reason, self.recording[from].action, target.action) {
            Relation::NearMiss if self.program[self.recording[from].term].kind == Kind::Call => {
                Relation::Unused
            }
            Relation::NearMiss if wanted == found => Relation::Elsewhere,
            Relation::NearMiss if !wanted.is_empty() && !is_typo(wanted, found) => Relation::Inside,
            Relation::Skipped if self.updates_itself_under(from, link.to) => Relation::Control,
            Relation::Control if self.is_of_turn_before(from, link.to) => Relation::Again,
            relation => relation,
        };
        let is_update =
            self.program[target.term].parent.is_some_and(|it| self.program[it].kind == Kind::AugAssign);
        let hands_on = matches!(target.action, Action::Bound | Action::Returned)
            || target.action == Action::Stored && is_update;
        let copied = target.linked(Reason::Copy).next().filter(|&copied| {
            hands_on && link.reason == Reason::Copy && next.is_none_or(|next| next.to == copied)
        });
        match copied {
            Some(event) => Step { event, relation, through: Some(link.to) },
            None => Step { event: link.to, relation, through: None },
        }
    }

    fn is_of_turn_before(&self, turn: EventId, choice: EventId) -> bool {
        let (repeat, inner) = (self.recording[turn].term, self.recording[choice].term);
        self.program[repeat].kind.is_loop()
            && self.program.ancestors(inner).any(|outer| outer == repeat)
            && self.recording[choice].action != Action::Raised
    }

    /// Whether a variable is read in order to be updated, in the branch that this decision chose.
    /// Another branch would have updated it too, so no update was missed.
    fn updates_itself_under(&self, read: EventId, decision: EventId) -> bool {
        let (program, term) = (self.program, self.recording[read].term);
        let is_updated = |statement: TermId| {
            let target = program.child(statement, Role::Target).or(program.child(statement, Role::Targets));
            target.is_some_and(|target| program.text(target) == program.text(term))
        };
        self.recording[read].linked(Reason::Control).any(|control| control == decision)
            && program.statement_of(term).is_some_and(is_updated)
    }
}
