//! Follows a value from one thread or task to another: as an argument, a result, or through a queue.
//!
//! The library that carries it is not traced, so each is matched by its value at the other end.

use std::collections::VecDeque;

use super::heap::Items;
use super::node::NodeId;
use super::{Observed, Replay};
use crate::run::Reason;
use crate::syntax::TermId;

/// How many values on their way are remembered, of each sort.
const MOST_IN_TRANSIT: usize = 1_000;

fn remember<T>(transit: &mut VecDeque<T>, item: T) {
    if transit.len() == MOST_IN_TRANSIT {
        transit.pop_front();
    }
    transit.push_back(item);
}

impl Replay {
    pub(super) fn is_of_type(&self, node: NodeId, ending: &str) -> bool {
        self.graph[node].value.object().is_some_and(|object| object.type_name.ends_with(ending))
    }

    /// Notes what a library call was given to pass on. `inputs` are its receiver and its arguments.
    pub(super) fn hand_over(&mut self, call: TermId, inputs: &[NodeId]) {
        let [receiver, arguments @ ..] = inputs else { return };
        let function = arguments.iter().find_map(|&argument| self.shadow(argument)?.closure.as_ref());
        if let Some(scope) = function.map(|function| function.scope) {
            arguments.iter().for_each(|&argument| remember(&mut self.stack.arguments, (scope, argument)));
        }
        let is_put = self.is_of_type(*receiver, "Queue")
            && matches!(self.program.callee_name(call), Some("put" | "put_nowait"));
        if let (Some(&item), Some(queue)) = (arguments.first().filter(|_| is_put), self.shadow_mut(*receiver))
        {
            match &mut queue.items {
                Items::Sequence(items) if items.len() < MOST_IN_TRANSIT => items.push(item),
                items => *items = Items::Sequence(vec![item]),
            }
        }
    }

    /// Where an argument came from, if the function is the outermost of its thread.
    pub(super) fn handed_argument(&self, value: &Observed) -> Option<NodeId> {
        if self.stack.thread == 0 || self.stack.callers.len() != 1 {
            return None;
        }
        let handed = self.stack.arguments.iter().rev().filter(|(scope, _)| *scope == self.frame.scope);
        // The call that started it may not have returned yet.
        let starting = self.stack.threads.values().map(|thread| thread.frame.operands(&self.code));
        let is_this = |&node: &NodeId| {
            self.shadow(node)
                .and_then(|it| it.closure.as_ref())
                .is_some_and(|it| it.scope == self.frame.scope)
        };
        let starting = starting.filter(|operands| operands.iter().any(is_this)).flatten();
        let holds = |node: NodeId| {
            if self.graph[node].value.is_same(value) { Some(node) } else { self.search(node, value, 1) }
        };
        starting.chain(handed.map(|&(_, node)| node)).find_map(holds)
    }

    /// Notes what a thread's outermost function, or a coroutine, gave back.
    pub(super) fn hand_back_result(&mut self, result: NodeId, is_coroutine: bool) {
        if (is_coroutine || self.stack.thread != 0 && self.stack.callers.is_empty()) && result.is_some() {
            remember(&mut self.stack.results, result);
        }
    }

    /// The event that put `value` on its way, if this method of a queue or a future has delivered it.
    pub(super) fn delivered(&mut self, call: TermId, receiver: NodeId, value: &Observed) -> Option<NodeId> {
        if self.is_future(receiver) && self.program.callee_name(call) == Some("result") {
            return self.take_result(value);
        }
        if !self.is_of_type(receiver, "Queue")
            || !matches!(self.program.callee_name(call), Some("get" | "get_nowait"))
        {
            return None;
        }
        let Items::Sequence(items) = &self.shadow(receiver)?.items else { return None };
        let place = items.iter().position(|&item| self.graph[item].value.is_same(value))?;
        let Items::Sequence(items) = &mut self.shadow_mut(receiver)?.items else { return None };
        Some(items.remove(place))
    }

    /// The same for a method whose coroutine has been awaited.
    pub(super) fn delivered_later(&mut self, awaited: NodeId, value: &Observed) -> Option<NodeId> {
        if self.is_future(awaited) {
            return self.take_result(value);
        }
        // A result that has been awaited directly is no longer on its way.
        if self.stack.results.back() == Some(&self.last_returned)
            && self.graph[self.last_returned].value.is_same(value)
        {
            self.stack.results.pop_back();
        }
        let mut operands =
            self.graph.edges_of(awaited).iter().filter(|edge| edge.reason() == Reason::Operand);
        let receiver = operands.nth(1)?.to();
        self.delivered(self.graph[awaited].term, receiver, value)
    }

    fn is_future(&self, node: NodeId) -> bool {
        self.is_of_type(node, "Future") || self.is_of_type(node, "Task")
    }

    /// Whether the node holds what `asyncio.gather` or a pool's `map` gave.
    pub(super) fn collects_results(&self, node: NodeId) -> bool {
        let maker = || self.program.callee_name(self.graph[self.shadow(node)?.contents.some()?].term);
        let is_mapped = || self.is_of_type(node, "generator") && maker() == Some("map");
        !self.stack.results.is_empty() && (self.is_of_type(node, "_GatheringFuture") || is_mapped())
    }

    /// The results that are on their way, as the items of a list that collects them.
    pub(super) fn collected(&mut self) -> Items {
        let results: Vec<_> = self.stack.results.drain(..).collect();
        results.iter().for_each(|&result| self.graph.link(result, Reason::Element));
        Items::Sequence(results)
    }

    /// Equal results from different places cannot be told apart, so then none is named.
    pub(super) fn take_result(&mut self, value: &Observed) -> Option<NodeId> {
        let is_it = |result: &NodeId| self.graph[*result].value.is_same(value);
        let place = self.stack.results.iter().position(is_it)?;
        let term = self.graph[self.stack.results[place]].term;
        let is_clear =
            self.stack.results.iter().filter(|it| is_it(it)).all(|&other| self.graph[other].term == term);
        is_clear.then(|| self.stack.results.remove(place))?
    }
}
