//! Follows the records through the instructions.
//!
//! Each frame has a cursor in its scope's instructions. A record moves the cursor to the instruction
//! that waits for it, and those passed on the way are inferred. A record that shows the frame was
//! left or entered a handler means that the instruction at the cursor raised an exception.

use std::rc::Rc;

use super::node::NodeId;
use super::plan::{Code, Gate, Key, Op, Signal, Step};
use super::{Flow, Observed, Replay};
use crate::syntax::TermId;

impl Replay {
    pub(crate) fn follow(&mut self, records: impl Iterator<Item = (Key, Observed)>) {
        let code = Rc::clone(&self.code);
        for (key, value) in records {
            self.records += 1;
            if self.is_next_step(&code, key)
                && let Some(op) = self.advance(&code, key, Flow::Normal)
            {
                self.take(&code, op, value);
                continue;
            }
            let watched = if self.is_young && !self.watch.is_over { value.object().cloned() } else { None };
            self.record(&code, key, value);
            watched.inspect(|object| self.watch.see(object, self.graph.last()));
        }
        if self.graph.is_full() {
            self.fold();
        }
    }

    /// Whether the record only shows the running frame going on, as most of a long run's do.
    #[inline(always)]
    fn is_next_step(&self, code: &Code, key: Key) -> bool {
        let is_own = code.owners.get(key.term().index()) == Some(&self.frame.scope);
        is_own && key.is_ordinary() && !self.is_young && !self.stack.is_full()
    }

    #[inline(never)]
    fn record(&mut self, code: &Code, key: Key, value: Observed) {
        let (Some(signal), Some(&owner)) = (key.signal(), code.owners.get(key.term().index())) else {
            return;
        };
        if signal == Signal::Thread {
            return self.switch_thread(super::stack::address(&value));
        }
        if self.stack.is_too_deep(signal) {
            return;
        }
        let (scope, flow) = match signal {
            Signal::Aged => return self.is_young = false,
            Signal::Wrote => return self.wrote(&value),
            Signal::Enter | Signal::Wake => return self.enter(code, key.term(), &value),
            Signal::Resume if !self.resume(code, owner, &value) => return,
            Signal::Close if !self.close(code, key.term(), &value) => return,
            Signal::Exit | Signal::Close => (code.opened_by(key.term()).unwrap_or(owner), Flow::Abrupt),
            Signal::Caught | Signal::Finally => (owner, Flow::Abrupt),
            _ => (owner, Flow::Normal),
        };
        if scope != self.frame.scope && !self.switch_to(code, scope, flow) {
            return;
        }
        let mut taker = self.seek(code, key, flow);
        if taker.is_none()
            && let Some(&waiting) = code.resume_at.get(&key)
        {
            if flow == Flow::Abrupt {
                self.raise(code);
            }
            self.frame.jump_to(&self.program, code, waiting);
            taker = self.seek(code, key, flow);
        }
        if let Some(op) = taker {
            self.take(code, op, value);
        }
    }

    /// Runs the instructions that need no record, up to the one that the frame is waiting at.
    pub(super) fn catch_up(&mut self, code: &Code, flow: Flow) {
        self.seek(code, Key::new(TermId(0), Signal::Aged), flow);
    }

    #[inline(never)]
    fn seek<'a>(&mut self, code: &'a Code, key: Key, flow: Flow) -> Option<&'a Op> {
        self.advance(code, key, flow)
    }

    /// Moves the cursor as far as the record allows. Gives the instruction that takes it, if one does.
    #[inline(always)]
    fn advance<'a>(&mut self, code: &'a Code, key: Key, flow: Flow) -> Option<&'a Op> {
        loop {
            let op = &code.ops[self.frame.cursor as usize];
            if op.key == key {
                return Some(op);
            }
            match op.gate {
                Gate::Open => {}
                Gate::Fallible | Gate::WhileYoung if flow == Flow::Normal => {}
                Gate::WhileYoung if !self.may_be_held_up(op, flow) => {}
                Gate::Fork(label) if flow == Flow::Normal => {
                    self.frame.cursor = code.target(label);
                    continue;
                }
                _ => return None,
            }
            self.infer(code, op);
        }
    }

    /// Runs an instruction that has no record. The commonest are spared the general way.
    #[inline(always)]
    fn infer(&mut self, code: &Code, op: &Op) {
        let is_done = match op.step {
            Step::Read { variable, is_operand: true, .. } => self.reuse(op.term, Some(variable)),
            Step::Constant { is_operand: true } => self.reuse(op.term, None),
            Step::Begin => {
                self.begin(op.term);
                true
            }
            _ => false,
        };
        if is_done { self.frame.cursor += 1 } else { self.run(code, op, Observed::Unknown) }
    }

    #[inline(always)]
    fn take(&mut self, code: &Code, op: &Op, value: Observed) {
        self.frame.incoming = NodeId::NONE;
        self.run(code, op, value);
    }

    #[inline(always)]
    fn run(&mut self, code: &Code, op: &Op, value: Observed) {
        let term = op.term;
        self.frame.cursor += 1;
        match &op.step {
            Step::Nothing | Step::Use { .. } => {}
            Step::Goto(label) => self.frame.cursor = code.target(*label),
            Step::Begin => self.begin(term),
            Step::Constant { .. } => self.constant(term),
            Step::Read { variable, fallback, .. } => self.read(term, *variable, *fallback, value),
            Step::Compute { operands } => self.compute(term, operands, value),
            Step::Display { items } => self.display(term, items, value),
            Step::Attribute { owner, name } => self.attribute(term, *owner, *name, value),
            Step::Element { container, index } => self.element(term, *container, *index, value),
            Step::Call(site) => self.call(code, term, site, value),
            Step::Take(from) => self.frame[term] = self.frame[*from],
            Step::Forget(terms) => terms.iter().for_each(|&term| self.frame[term] = NodeId::NONE),
            Step::Proceed { after, truth } => self.proceed(*after, *truth),
            Step::Choose { first, operands } => self.choose(term, *first, operands, value),

            Step::Bind { variable, from } => self.bind(term, *variable, *from),
            Step::BindPart { variable, source } => self.bind_part(term, *variable, source, value),
            Step::Unbind(variable) => self.unbind(term, *variable),
            Step::StoreAttribute { owner, name, source } => {
                self.store_attribute(term, *owner, *name, source.as_ref())
            }
            Step::StoreElement { container, index, source } => {
                self.store_element(term, *container, *index, source.as_ref());
            }
            Step::Augment { target, value: operand } => self.augment(term, *target, *operand, value),
            Step::Import { variable, module, name } => self.import(term, *variable, module, *name, value),

            Step::Decide { test, truth, skips } => self.decide(term, *test, *truth, skips),
            Step::EndBranch => self.frame.control = self.graph[self.frame[term]].control,
            Step::Remember => self.frame[term] = self.frame.control,
            Step::Restore => self.frame.control = self.frame[term],
            Step::StartLoop => self.start_loop(term),
            Step::Turn { iterable, has_exit } => self.turn(term, *iterable, *has_exit, value),
            Step::RunOut { iterable, skips } => self.run_out(term, *iterable, skips),
            Step::EndLoop { restores } => self.end_loop(term, *restores),
            Step::StartGathering => self.frame.start_gathering(term),
            Step::Gather { items } => self.gather(term, items),
            Step::Gathered { iterable } => self.gathered(term, *iterable, value),
            Step::Jump { route, skips } => self.jump(code, term, route, skips),
            Step::Return { value, route } => self.hand_back(code, term, *value, route),
            Step::Catch { variable, skips } => self.catch(term, *variable, skips, value),
            Step::StartFinally => self.start_finally(term),
            Step::EndFinally => self.end_finally(term),
            Step::EndWith => self.frame.raising = NodeId::NONE,

            Step::Prepare(scope) => self.prepare(code, *scope),
            Step::Define { scope, variable, operands } => {
                self.define(code, *scope, *variable, operands, value)
            }
            Step::Parameter { index } => self.parameter(code, term, *index, value),
            Step::MakeLazy { scope, iterable } => self.make_lazy(code, *scope, *iterable, value),
            Step::Suspend { value: from, hands_back } => self.suspend(code, term, *from, *hands_back, value),
            Step::Resumed { operand } => self.resumed(term, *operand, value),
            Step::Leave => self.leave(code),
        }
    }

    fn begin(&mut self, statement: TermId) {
        self.tallies[statement.index()].begun += 1;
        // Whatever is left came from a `__del__`, `__exit__` or `__setitem__`.
        self.frame.returns.clear();
    }
}
