//! Branches, loops and jumps: which decision each event ran because of.

use std::mem::take;

use super::frame::{HeldUp, Loop};
use super::heap::Items;
use super::node::NodeId;
use super::{Observed, Replay};
use crate::replay::plan::{Code, Label, Written};
use crate::run::{Action, Reason, ValueKind};
use crate::syntax::{Kind, TermId};

impl Replay {
    #[inline]
    pub(super) fn decide(&mut self, term: TermId, test: TermId, truth: bool, skips: &[Written]) {
        let (tested, kind) = (self.frame[test], self.program[term].kind);
        self.graph.link(tested, Reason::Operand);
        if kind == Kind::MatchCase {
            self.link_size(tested);
        } else {
            self.test(tested, truth);
        }
        let is_loop = kind == Kind::While;
        if is_loop && truth {
            self.next_turn();
        }
        let decision = self.emit(term, Action::Decided, Observed::truth(truth));
        (self.frame[term], self.frame.control) = (decision, decision);
        self.tallies[term.index()].taken += u64::from(truth && kind != Kind::Comprehension);
        if !is_loop || self.frame.turn == 0 {
            self.skip(skips, decision);
        }
    }

    /// Links the next event to what a value's truth rests on. A condition has no probe, so this
    /// is also when its own value becomes known.
    #[inline]
    fn test(&mut self, tested: NodeId, truth: bool) {
        match self.graph[tested].value {
            Observed::Unknown => self.settle(tested, truth),
            Observed::Object(_) | Observed::Stale(_) => {
                self.link_size(tested);
                self.link_callbacks();
            }
            _ => {}
        }
    }

    #[inline]
    fn settle(&mut self, mut node: NodeId, mut truth: bool) {
        while node.is_some() && !self.graph[node].value.is_known() {
            let kind = self.program[self.graph[node].term].kind;
            if !matches!(kind, Kind::Compare | Kind::BoolOp | Kind::UnaryOp) {
                return;
            }
            self.graph[node].value = Observed::truth(truth);
            let inner = self.graph.edges_of(node).first().filter(|_| kind != Kind::Compare);
            (node, truth) =
                (inner.map(|edge| edge.to()).unwrap_or_default(), truth != (kind == Kind::UnaryOp));
        }
    }

    pub(super) fn proceed(&mut self, after: TermId, truth: bool) {
        self.frame.control = self.frame[after];
        self.frame.returns.clear();
        self.settle(self.frame[after], truth);
    }

    pub(super) fn choose(&mut self, term: TermId, first: TermId, operands: &[TermId], value: Observed) {
        let chosen = self.frame[term];
        self.graph.link(chosen, Reason::Copy);
        let passed_over =
            operands.iter().map(|&operand| self.frame[operand]).take_while(|&node| node != chosen);
        for node in passed_over {
            self.graph.link(node, Reason::Operand);
        }
        self.frame.control = self.graph[self.frame[first]].control;
        let mut value = self.copied(chosen, value);
        self.recognise(&mut value);
        self.evaluated(term, value);
    }

    pub(super) fn start_loop(&mut self, term: TermId) {
        let (outer_control, began) = (self.frame.control, self.records);
        self.frame.loops.push(Loop { term, turn: 0, outer_control, began, turn_began: began });
        self.frame.turn = 0;
    }

    /// Returns the control from before the loop.
    #[inline]
    fn next_turn(&mut self) -> NodeId {
        let Some(running) = self.frame.loops.last_mut() else { return self.frame.control };
        (running.turn, running.turn_began) = (running.turn.saturating_add(1), self.records);
        self.frame.turn = running.turn;
        running.outer_control
    }

    #[inline]
    pub(super) fn turn(&mut self, term: TermId, iterable: TermId, has_exit: bool, mut value: Observed) {
        let outer_control = self.next_turn();
        if !has_exit {
            self.frame.control = outer_control;
        }
        let iterable = self.frame[iterable];
        self.graph.link(iterable, Reason::Operand);
        let kind = self.graph[iterable].value.kind();
        let returned = self.frame.returns.last().copied();
        if self.link_returns(&value) {
            value = self.copied(returned.unwrap_or_default(), value);
        } else if kind.is_some_and(|kind| kind != ValueKind::Range) {
            value = self.item_of_turn(iterable, value);
        }
        self.recognise(&mut value);
        let turn = self.emit(term, Action::Turned, value);
        (self.frame[term], self.frame.control) = (turn, turn);
        self.tallies[term.index()].taken += 1;
    }

    fn item_of_turn(&mut self, iterable: NodeId, mut value: Observed) -> Observed {
        let item = self.locate(iterable, &value, i64::from(self.frame.turn) - 1);
        if let Some(item) =
            item.or_else(|| self.collects_results(iterable).then(|| self.take_result(&value))?)
        {
            self.graph.link(item, Reason::Copy);
            self.link_shift(iterable);
            return self.copied(item, value);
        }
        let items = self.shadow(iterable).map(|shadow| &shadow.items);
        // The parts of a zipped item are followed when they are bound.
        if value.is_known() || !matches!(items, Some(Items::Zipped(_))) {
            self.read_whole(iterable);
        }
        let is_lazy =
            matches!(self.graph[iterable].value.kind(), Some(ValueKind::Iterator | ValueKind::File));
        if is_lazy && value.object().is_some_and(|object| object.is_container()) {
            self.adopt(&mut value, true);
        }
        value
    }

    pub(super) fn run_out(&mut self, term: TermId, iterable: TermId, skips: &[Written]) {
        self.graph.link(self.frame[iterable], Reason::Operand);
        self.link_size(self.frame[iterable]);
        let decision = self.emit(term, Action::Decided, Observed::truth(false));
        (self.frame[term], self.frame.control) = (decision, decision);
        if self.frame.turn == 0 {
            self.skip(skips, decision);
        }
    }

    pub(super) fn end_loop(&mut self, term: TermId, restores: bool) {
        if let Some(index) = self.frame.loops.iter().rposition(|running| running.term == term) {
            if restores {
                self.frame.control = self.frame.loops[index].outer_control;
            }
            self.frame.loops.truncate(index);
        }
        self.frame.turn = self.frame.loops.last().map_or(0, |running| running.turn);
    }

    pub(super) fn jump(&mut self, code: &Code, term: TermId, route: &[Label], skips: &[Written]) {
        let jump = self.emit(term, Action::Jumped, Observed::Unknown);
        self.skip(skips, jump);
        self.set_out(code, route);
    }

    /// Goes to the route's last label, and notes the others for the end of each `finally`.
    #[inline]
    pub(super) fn set_out(&mut self, code: &Code, route: &[Label]) {
        self.frame.raising = NodeId::NONE;
        self.frame.detours.clear();
        if let &[label] = route {
            return self.frame.cursor = code.target(label);
        }
        self.frame.detours.extend(route.iter().map(|&label| code.target(label)));
        self.frame.cursor = self.frame.detours.pop().unwrap_or(Code::SHUT);
    }

    /// Sets aside the exception or jump that was under way, since the block may have its own.
    pub(super) fn start_finally(&mut self, term: TermId) {
        let (raising, detours) = (take(&mut self.frame.raising), take(&mut self.frame.detours));
        self.frame.held_up.retain(|outer| outer.term < term);
        self.frame.held_up.push(HeldUp { term, raising, detours });
    }

    pub(super) fn end_finally(&mut self, term: TermId) {
        self.frame.held_up.retain(|outer| outer.term <= term);
        let Some(held_up) = self.frame.held_up.pop_if(|last| last.term == term) else { return };
        (self.frame.raising, self.frame.detours) = (held_up.raising, held_up.detours);
        let onward = if held_up.raising.is_some() { Some(Code::SHUT) } else { self.frame.detours.pop() };
        self.frame.cursor = onward.unwrap_or(self.frame.cursor);
    }
}
