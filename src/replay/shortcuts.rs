//! What a long run leaves out in order to be fast: probes on what can be worked out, and events for
//! the names and constants in its busiest code.

use super::frame::Slot;
use super::graph::Edge;
use super::node::NodeId;
use super::{Flow, Observed, Replay};
use crate::replay::plan::{Key, Op, Step, Variable};
use crate::run::{Reason, ValueKind};
use crate::syntax::{Kind, Operator, Role, TermId};

/// A name or constant stops getting an event each time once it has had this many.
const BUSY: u64 = 100_000;

impl Replay {
    /// Whether the frame may be stuck at an instruction, rather than past it without logging it.
    pub(super) fn may_be_held_up(&self, op: &Op, flow: Flow) -> bool {
        if self.is_young && op.key != Key::NONE {
            return true;
        }
        let value = |term: &TermId| &self.graph[self.frame[*term]].value;
        let is_builtin_type = |value: &Observed| {
            value.object().is_none_or(|object| object.is_container() || object.kind == ValueKind::Str)
        };
        match (&op.step, flow) {
            (Step::Read { variable, fallback, is_builtin, .. }, Flow::Abrupt) => {
                !is_builtin && !self.lookup(op.term, *variable, *fallback).bound.is_some()
            }
            (Step::Compute { operands }, Flow::Abrupt) => !self.cannot_fail(op.term, operands),
            // The other code may be a generator that an exception from here is closing.
            (Step::Compute { operands }, _) => {
                !operands.iter().map(value).all(is_builtin_type) || self.divides_by_zero(op.term, operands)
            }
            (Step::Attribute { owner, name }, Flow::Abrupt) => match value(owner).object() {
                Some(object) if object.kind == ValueKind::Instance => {
                    self.heap.inherited(object.class, *name, 0).is_none()
                }
                Some(_) => false,
                None => !matches!(value(owner), Observed::Str(_) | Observed::Unknown),
            },
            _ => false,
        }
    }

    fn divides_by_zero(&self, term: TermId, operands: &[TermId]) -> bool {
        let number = |operand: &TermId| self.graph[self.frame[*operand]].value.number();
        matches!(self.program[term].operator(), Some(Operator::Div | Operator::FloorDiv | Operator::Mod))
            && operands.first().and_then(number).is_some()
            && operands.last().and_then(number) == Some(0.0)
    }

    fn cannot_fail(&self, term: TermId, operands: &[TermId]) -> bool {
        let values: Vec<_> = operands.iter().map(|&operand| &self.graph[self.frame[operand]].value).collect();
        match (self.program[term].operator(), &values[..]) {
            (Some(Operator::Mult), [Observed::Str(_), Observed::Int(_)]) => true,
            _ => self.arithmetic(term, operands).is_known(),
        }
    }

    /// The result of an operator that was not logged, where it is plain to see.
    pub(super) fn arithmetic(&self, term: TermId, operands: &[TermId]) -> Observed {
        let value = |index: usize| &self.graph[self.frame[operands[index]]].value;
        match (self.program[term].operator(), operands.len()) {
            (Some(Operator::USub), 1) => operate(Some(Operator::Sub), &Observed::Int(0), value(0)),
            (Some(Operator::UAdd), 1) => operate(Some(Operator::Add), &Observed::Int(0), value(0)),
            (Some(Operator::Not), 1) => {
                value(0).number().map(|number| Observed::truth(number == 0.0)).unwrap_or_default()
            }
            (operator, 2) => operate(operator, value(0), value(1)),
            _ => Observed::Unknown,
        }
    }

    /// Whether a long run may pass over the objects inside an operand, since the term cannot depend
    /// on them: `is` looks at none, and `in` at no value of a dictionary.
    pub(super) fn looks_no_deeper(&self, term: TermId, operand: TermId) -> bool {
        let is_hashed =
            || matches!(self.graph[self.frame[operand]].value.kind(), Some(ValueKind::Dict | ValueKind::Set));
        !self.is_young
            && match self.program[term].operators[..] {
                [Operator::Is | Operator::IsNot] => true,
                [Operator::In | Operator::NotIn] => {
                    self.program[operand].role == Role::Comparators && is_hashed()
                }
                _ => false,
            }
    }

    /// Asks for every event again, because the run is about to be stopped.
    pub(crate) fn take_no_shortcuts(&mut self) {
        self.is_ending = true;
    }

    /// Fills a busy operand's register with an event that exists already, if one will do.
    #[inline(always)]
    pub(super) fn reuse(&mut self, term: TermId, variable: Option<Variable>) -> bool {
        let tally = &mut self.tallies[term.index()];
        if tally.evaluated < BUSY || self.is_ending {
            return false;
        }
        let mut node = tally.reusable;
        if let Some(variable) = variable {
            let slot = self.frame.slot(variable).map(|slot| slot.get()).unwrap_or_default();
            if slot.bound.is_some()
                && !slot.skipped.is_some()
                && self.graph[slot.bound].value.object().is_none()
            {
                node = slot.bound;
            } else if !is_read_of(self.graph.edges_of(node), slot) {
                node = NodeId::NONE;
            }
        }
        if node.is_some() {
            tally.evaluated += 1;
            self.frame[term] = node;
        } else {
            tally.reusable = NodeId(self.graph.last().0 + 1);
        }
        node.is_some()
    }

    /// Gives each name among these operands an event of its own after all.
    pub(super) fn spell_out(&mut self, operands: &[TermId]) {
        for &term in operands {
            let node = self.frame[term];
            if node.is_some() && self.program[term].kind == Kind::Name && self.graph[node].term != term {
                self.graph.link(node, Reason::Copy);
                self.tallies[term.index()].evaluated = self.tallies[term.index()].evaluated.saturating_sub(1);
                self.evaluated(term, self.graph[node].value.later());
            }
        }
    }
}

#[inline]
fn is_read_of(edges: &[Edge], Slot { bound, skipped }: Slot) -> bool {
    match edges {
        [] => !bound.is_some() && !skipped.is_some(),
        [only] => [[only.to(), NodeId::NONE], [NodeId::NONE, only.to()]].contains(&[bound, skipped]),
        [first, second, ..] => [first.to(), second.to()] == [bound, skipped],
    }
}

pub(super) fn operate(operator: Option<Operator>, left: &Observed, right: &Observed) -> Observed {
    let Some(operator) = operator else { return Observed::Unknown };
    if let (Some(a), Some(b), false) = (left.index(), right.index(), operator == Operator::Div) {
        return whole(operator, a, b).map(Observed::Int).unwrap_or_default();
    }
    let result = match (left, right) {
        (Observed::Str(a), Observed::Str(b)) if operator == Operator::Add => {
            Some(Observed::text(&format!("{a}{b}")))
        }
        _ => {
            left.number().zip(right.number()).and_then(|(a, b)| decimal(operator, a, b)).map(Observed::float)
        }
    };
    result.unwrap_or_default()
}

#[inline]
fn whole(operator: Operator, a: i64, b: i64) -> Option<i64> {
    // Python rounds a quotient down, and gives a remainder the divisor's sign.
    let rounds_up = || a.checked_rem(b).map(|remainder| remainder != 0 && (remainder < 0) != (b < 0));
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Sub => a.checked_sub(b),
        Operator::Mult => a.checked_mul(b),
        Operator::FloorDiv => Some(a.checked_div(b)? - i64::from(rounds_up()?)),
        Operator::Mod => Some(a.checked_rem(b)? + b * i64::from(rounds_up()?)),
        _ => None,
    }
}

fn decimal(operator: Operator, a: f64, b: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(a + b),
        Operator::Sub => Some(a - b),
        Operator::Mult => Some(a * b),
        Operator::Div if b != 0.0 => Some(a / b),
        _ => None,
    }
}
