//! The replay's shadow of a Python frame, and of the variables that it sees.

use std::cell::Cell;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::node::{Hold, NodeId, Visitor};
use crate::replay::plan::{Code, Op, ScopeId, Variable};
use crate::syntax::{Program, TermId};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) bound: NodeId,
    /// What last kept it from being updated, since it was bound.
    pub(super) skipped: NodeId,
}

/// The variables of one run of a scope.
#[derive(Debug)]
pub(super) struct Space {
    pub(super) slots: Vec<Cell<Slot>>,
    outer: Option<Rc<Space>>,
    visited: Cell<u32>,
}

impl Space {
    pub(super) fn new(slots: u32, outer: Option<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self { slots: vec![Cell::default(); slots as usize], outer, visited: Cell::new(0) })
    }

    /// The same, in the memory of an old one if nothing else holds that.
    pub(super) fn renew(old: &mut Option<Rc<Self>>, slots: u32, outer: Option<Rc<Self>>) {
        let Some(space) = old.as_mut().and_then(Rc::get_mut) else {
            return *old = Some(Self::new(slots, outer));
        };
        space.slots.clear();
        space.slots.resize(slots as usize, Cell::default());
        space.outer = outer;
    }

    pub(super) fn bound(&self, slot: u32) -> NodeId {
        self.slots.get(slot as usize).map_or(NodeId::NONE, |slot| slot.get().bound)
    }

    pub(super) fn bind(&self, slot: u32, bound: NodeId) {
        if let Some(slot) = self.slots.get(slot as usize) {
            slot.set(Slot { bound, skipped: NodeId::NONE });
        }
    }

    pub(super) fn visit(&self, round: u32, visit: Visitor) {
        if self.visited.replace(round) != round {
            for cell in &self.slots {
                let mut slot = cell.get();
                visit(&mut slot.bound, Hold::Variable);
                visit(&mut slot.skipped, Hold::Variable);
                cell.set(slot);
            }
            self.outer.iter().for_each(|outer| outer.visit(round, visit));
        }
    }
}

/// A function or class body, ready to run.
#[derive(Debug)]
pub(super) struct Closure {
    pub(super) scope: ScopeId,
    pub(super) outer: Option<Rc<Space>>,
    /// The definition, then each parameter's default.
    pub(super) made_from: Rc<Space>,
}

impl Closure {
    pub(super) fn definition(&self) -> NodeId {
        self.made_from.bound(0)
    }

    pub(super) fn visit(&self, round: u32, visit: Visitor) {
        self.outer.iter().chain([&self.made_from]).for_each(|space| space.visit(round, visit));
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Loop {
    pub(super) term: TermId,
    pub(super) turn: u32,
    pub(super) outer_control: NodeId,
    /// The records at which it began, and at which this turn began.
    pub(super) began: u64,
    pub(super) turn_began: u64,
}

/// What a `finally` block interrupted.
#[derive(Debug)]
pub(super) struct HeldUp {
    pub(super) term: TermId,
    pub(super) raising: NodeId,
    pub(super) detours: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Frame {
    pub(super) scope: ScopeId,
    pub(super) cursor: u32,
    /// The term that the first register belongs to.
    pub(super) base: u32,
    pub(super) registers: Vec<NodeId>,
    pub(super) locals: Option<Rc<Space>>,
    pub(super) globals: Option<Rc<Space>>,
    pub(super) call: u32,
    /// A generator's or coroutine's own address.
    pub(super) address: u64,
    pub(super) control: NodeId,
    pub(super) turn: u32,
    pub(super) loops: Vec<Loop>,
    /// What student's code has handed back while the frame waited at its current instruction.
    pub(super) returns: Vec<NodeId>,
    /// What it will hand back itself.
    pub(super) result: NodeId,
    /// The exception that is leaving it, and one that has just left the code it called.
    pub(super) raising: NodeId,
    pub(super) incoming: NodeId,
    /// Where to go after each `finally` that a jump is passing through.
    pub(super) detours: Vec<u32>,
    pub(super) held_up: Vec<HeldUp>,
    /// The items so far of each comprehension that is running, the outermost first.
    pub(super) gathered: Vec<(TermId, NodeId)>,
}

impl Index<TermId> for Frame {
    type Output = NodeId;

    #[inline]
    fn index(&self, term: TermId) -> &NodeId {
        &self.registers[(term.0 - self.base) as usize]
    }
}

impl IndexMut<TermId> for Frame {
    #[inline]
    fn index_mut(&mut self, term: TermId) -> &mut NodeId {
        &mut self.registers[(term.0 - self.base) as usize]
    }
}

impl Frame {
    /// Makes it a fresh frame of `scope`, keeping its vectors' memory.
    pub(super) fn reset(&mut self, program: &Program, code: &Code, scope: ScopeId) {
        let (term, start) = (code.scope(scope).term, code.scope(scope).start);
        (self.scope, self.cursor, self.base, self.address, self.turn) = (scope, start, term.0, 0, 0);
        [self.control, self.result, self.raising, self.incoming] = [NodeId::NONE; 4];
        self.registers.clear();
        self.registers.resize((program[term].end.0 - term.0) as usize, NodeId::NONE);
        self.loops.clear();
        self.returns.clear();
        self.detours.clear();
        self.held_up.clear();
        self.gathered.clear();
    }

    /// Drops what an exception left of this comprehension's items, and of those that were inside it.
    pub(super) fn start_gathering(&mut self, comprehension: TermId) {
        while self.gathered.pop_if(|(owner, _)| *owner >= comprehension).is_some() {}
    }

    pub(super) fn waiting_at<'a>(&self, code: &'a Code) -> &'a Op {
        &code.ops[self.cursor as usize]
    }

    /// The events of the operands of the instruction that it is waiting at.
    pub(super) fn operands(&self, code: &Code) -> Vec<NodeId> {
        self.waiting_at(code).step.operands().into_iter().filter_map(|term| self[term].some()).collect()
    }

    #[inline(always)]
    pub(super) fn slot(&self, variable: Variable) -> Option<&Cell<Slot>> {
        let (space, slot) = match variable {
            Variable::Local(slot) => (self.locals.as_ref()?, slot),
            Variable::Global(slot) => (self.globals.as_ref()?, slot),
            Variable::Outer { depth, slot } => {
                ((0..depth).try_fold(self.locals.as_ref()?, |space, _| space.outer.as_ref())?, slot)
            }
        };
        space.slots.get(slot as usize)
    }

    #[inline]
    pub(super) fn bind(&self, variable: Variable, bound: NodeId) {
        if let Some(slot) = self.slot(variable) {
            slot.set(Slot { bound, skipped: NodeId::NONE });
        }
    }

    /// Moves the cursor out of sequence, leaving the loops that do not hold its new place.
    pub(super) fn jump_to(&mut self, program: &Program, code: &Code, cursor: u32) {
        self.cursor = cursor;
        let term = self.waiting_at(code).term;
        self.loops.retain(|running| program.contains(running.term, term));
        self.turn = self.loops.last().map_or(0, |running| running.turn);
    }

    pub(super) fn visit(&mut self, round: u32, visit: Visitor) {
        let loops = self.loops.iter_mut().map(|running| &mut running.outer_control);
        let own = [&mut self.control, &mut self.result, &mut self.raising, &mut self.incoming];
        self.registers.iter_mut().chain(own).chain(loops).for_each(|node| visit(node, Hold::Variable));
        self.held_up.iter_mut().for_each(|held_up| visit(&mut held_up.raising, Hold::Variable));
        let gathered = self.gathered.iter_mut().map(|(_, node)| node);
        self.returns.iter_mut().chain(gathered).for_each(|node| visit(node, Hold::Item));
        self.locals.iter().for_each(|locals| locals.visit(round, visit));
    }
}
