//! Which frame is running: calls, returns, and the pauses of generators and coroutines.

use std::mem;
use std::rc::Rc;

use super::frame::Frame;
use super::node::NodeId;
use super::stack::{Stack, Thread, address};
use super::{Flow, Observed, Replay};
use crate::replay::plan::{Code, ScopeId, ScopeKind, Step};
use crate::syntax::TermId;

const MOST_SUSPENDED: usize = 10_000;
/// Nothing says when a generator expression is done with, so only each one's latest runs are kept.
const MOST_LAZY: usize = 64;
const MOST_SPARE: usize = 1_000;
const MOST_RETURNS: usize = 1_000;

impl Replay {
    pub(super) fn visit_frames(&mut self, visit: &mut dyn FnMut(&mut Frame)) {
        let Stack { callers, suspended, lazy, threads, .. } = &mut self.stack;
        let aside = suspended.values_mut().map(|(_, frame)| frame).chain(lazy.values_mut().flatten());
        let others =
            threads.values_mut().flat_map(|thread| thread.callers.iter_mut().chain([&mut thread.frame]));
        callers.iter_mut().chain(aside).chain(others).chain([&mut self.frame]).for_each(|frame| visit(frame));
    }

    pub(super) fn switch_thread(&mut self, number: u64) {
        if number == self.stack.thread {
            return;
        }
        let mut thread: Thread = self.stack.threads.remove(&number).unwrap_or_default();
        mem::swap(&mut thread.callers, &mut self.stack.callers);
        mem::swap(&mut thread.frame, &mut self.frame);
        mem::swap(&mut thread.unfinished_output, &mut self.output.pending);
        let left = mem::replace(&mut self.stack.thread, number);
        if !thread.callers.is_empty() {
            self.stack.threads.insert(left, thread);
        }
    }

    #[inline]
    pub(super) fn push(&mut self, frame: Box<Frame>) {
        self.stack.callers.push(mem::replace(&mut self.frame, frame));
    }

    #[inline]
    fn pop(&mut self) -> Box<Frame> {
        mem::replace(&mut self.frame, self.stack.callers.pop().unwrap_or_default())
    }

    /// Keeps a frame that can run again.
    pub(super) fn put_aside(&mut self, code: &Code, frame: Box<Frame>) {
        if code.scope(frame.scope).kind == ScopeKind::Lazy {
            let runs = self.stack.lazy.entry(frame.scope).or_default();
            if runs.len() == MOST_LAZY {
                self.stack.spare.push(runs.remove(0));
            }
            runs.push(frame);
        } else if self.stack.suspended.len() < MOST_SUSPENDED {
            self.stack.suspended.insert(frame.address, (self.records, frame));
        }
    }

    /// Puts the running frame aside, and gives `result` to the one below.
    pub(super) fn step_aside(&mut self, code: &Code, result: NodeId) {
        let frame = self.pop();
        self.put_aside(code, frame);
        self.receive(result);
    }

    #[inline]
    fn receive(&mut self, result: NodeId) {
        if self.frame.returns.len() == MOST_RETURNS {
            self.frame.returns.truncate(MOST_RETURNS / 2);
        }
        if result.is_some() {
            self.frame.returns.push(result);
        }
    }

    /// Ends the running frame, by its result or by its exception.
    #[inline]
    pub(super) fn leave(&mut self, code: &Code) {
        self.attribute_output(self.graph.last(), None);
        let mut frame = self.pop();
        if frame.raising.is_some() && !self.is_thrown_in(frame.raising) {
            self.frame.incoming = frame.raising;
        } else if !frame.raising.is_some() && !code.scope(frame.scope).is_cleanup {
            self.last_returned = frame.result;
            self.hand_back_result(frame.result, code.scope(frame.scope).kind == ScopeKind::Coroutine);
            self.receive(frame.result);
        }
        if code.scope(frame.scope).kind == ScopeKind::Class {
            self.class_body = frame.locals.take();
        }
        if self.stack.spare.len() < MOST_SPARE {
            self.stack.spare.push(frame);
        }
    }

    /// Returns whether the generator or coroutine is known.
    pub(super) fn resume(&mut self, code: &Code, scope: ScopeId, value: &Observed) -> bool {
        if self.frame.scope == scope && self.frame.address == address(value) {
            return true;
        }
        self.catch_up(code, Flow::Nested);
        let frame = self.stack.take_suspended(address(value), scope);
        frame.map(|frame| self.push(frame)).is_some()
    }

    /// Returns whether the end of this generator or coroutine matters. One that is closed while it
    /// waits at a `yield` just vanishes.
    pub(super) fn close(&mut self, code: &Code, term: TermId, value: &Observed) -> bool {
        let Some(scope) = code.opened_by(term) else { return false };
        match self.stack.take_suspended(address(value), scope) {
            Some(frame) if !frame.waiting_at(code).step.operands().is_empty() => {
                let incoming = self.frame.incoming;
                self.catch_up(code, Flow::Nested);
                self.push(frame);
                self.frame.incoming = incoming;
                true
            }
            Some(_) => false,
            None => true,
        }
    }

    /// Brings a frame of `scope` to the top. Lambdas and generator expressions log nothing when an
    /// exception leaves them, nor do generators when one is thrown in.
    pub(super) fn switch_to(&mut self, code: &Code, scope: ScopeId, flow: Flow) -> bool {
        let is_lazy = code.scope(scope).kind == ScopeKind::Lazy;
        let nearest = self.stack.callers.iter().rev().take(if is_lazy { 1 } else { usize::MAX });
        if let Some(between) = nearest.into_iter().position(|frame| frame.scope == scope) {
            (0..=between).for_each(|_| self.abandon(code, flow));
            return true;
        }
        let frame = if is_lazy { self.take_lazy(scope) } else { self.take_latest_suspended(scope) };
        let Some(mut frame) = frame else { return false };
        self.catch_up(code, Flow::Nested);
        frame.incoming = self.frame.incoming;
        self.push(frame);
        true
    }

    fn abandon(&mut self, code: &Code, flow: Flow) {
        self.catch_up(code, Flow::Abrupt);
        let is_between_turns = matches!(self.frame.waiting_at(code).step, Step::Turn { .. });
        let can_run_again = match code.scope(self.frame.scope).kind {
            ScopeKind::Lazy => flow != Flow::Abrupt || (is_between_turns && !self.frame.incoming.is_some()),
            kind => kind == ScopeKind::Coroutine,
        };
        if can_run_again {
            return self.step_aside(code, NodeId::NONE);
        }
        self.raise(code);
        self.leave(code);
    }

    /// The run that the nearest frame made, or else the latest.
    fn take_lazy(&mut self, scope: ScopeId) -> Option<Box<Frame>> {
        let runs = self.stack.lazy.get_mut(&scope)?;
        let made_by = |maker: &Frame| {
            runs.iter()
                .rposition(|run| run.locals.as_ref().map(Rc::as_ptr) == maker.locals.as_ref().map(Rc::as_ptr))
        };
        let nearest = [&self.frame]
            .into_iter()
            .chain(self.stack.callers.iter().rev().take(4))
            .find_map(|frame| made_by(frame));
        Some(runs.remove(nearest.or(runs.len().checked_sub(1))?))
    }

    fn take_latest_suspended(&mut self, scope: ScopeId) -> Option<Box<Frame>> {
        let waiting = self.stack.suspended.iter().filter(|(_, (_, frame))| frame.scope == scope);
        let (&address, _) = waiting.max_by_key(|(_, (since, _))| *since)?;
        self.stack.take_suspended(address, scope)
    }
}
