//! Defining and calling the student's own functions and classes.

use std::rc::Rc;

use super::frame::{Closure, Frame, Space};
use super::graph::CallRecord;
use super::heap::Items;
use super::node::NodeId;
use super::{Flow, Observed, Replay, stack};
use crate::replay::plan::{CallSite, Code, Label, Place, ScopeId, ScopeKind, Step, Variable};
use crate::run::{Action, Reason, ValueKind};
use crate::syntax::{Role, TermId};

impl Replay {
    pub(super) fn prepare(&mut self, code: &Code, scope: ScopeId) {
        let parameters = &code.scope(scope).parameters;
        let made_from = Space::new(parameters.len() as u32 + 1, None);
        for (parameter, slot) in parameters.iter().zip(1..) {
            made_from.bind(slot, parameter.default.map(|default| self.frame[default]).unwrap_or_default());
        }
        self.latest[scope.0 as usize] =
            Some(Rc::new(Closure { scope, outer: self.frame.locals.clone(), made_from }));
    }

    pub(super) fn define(
        &mut self,
        code: &Code,
        scope: ScopeId,
        variable: Option<Variable>,
        operands: &[TermId],
        mut value: Observed,
    ) {
        let term = code.scope(scope).term;
        operands.iter().for_each(|&operand| self.graph.link(self.frame[operand], Reason::Operand));
        let is_decorated = self.program.child(term, Role::DecoratorList).is_some();
        let is_class = code.scope(scope).kind == ScopeKind::Class;
        let is_new = !is_decorated || (is_class && value.kind() == Some(ValueKind::Class));
        self.adopt(&mut value, is_new);
        let node = match variable {
            Some(variable) => self.bound(term, variable, value),
            None => self.evaluated(term, value),
        };
        let closure = self.latest[scope.0 as usize].clone();
        closure.iter().for_each(|closure| closure.made_from.bind(0, node));
        let bases = self.program.children(term, Role::Bases);
        let bases =
            bases.filter_map(|base| Some(self.graph[self.frame[base]].value.object()?.address)).collect();
        let body = self.class_body.take_if(|_| is_class);
        let Some(shadow) = self.shadow_mut(node) else { return };
        if let Some(body) = body {
            shadow.attributes =
                code.scope(scope).slots.iter().map(|(&name, &slot)| (name, body.bound(slot))).collect();
            shadow.bases = bases;
        } else if !is_decorated {
            shadow.closure = closure;
        }
    }

    pub(super) fn enter(&mut self, code: &Code, term: TermId, value: &Observed) {
        let Some(scope) = code.opened_by(term) else { return };
        self.catch_up(code, Flow::Nested);
        let address = stack::address(value);
        let prepared = if address == 0 { None } else { self.stack.take_suspended(address, scope) };
        let mut frame = prepared.unwrap_or_else(|| self.frame_for(code, scope, self.frame.cursor));
        frame.address = address;
        self.push(frame);
    }

    /// A new frame of `scope`, called from the instruction at `cursor`. Each parameter's slot holds
    /// the argument that it probably gets, until its value is logged.
    fn frame_for(&mut self, code: &Code, scope: ScopeId, cursor: u32) -> Box<Frame> {
        let (definition, waiting) = (code.scope(scope), &code.ops[cursor as usize]);
        let site = if let Step::Call(site) = &waiting.step { Some(&**site) } else { None };
        let callee = site.map(|site| self.frame[site.callee]).unwrap_or_default();
        let own_closure = |node| self.shadow(node)?.closure.clone().filter(|closure| closure.scope == scope);
        let passed = || {
            site.into_iter().flat_map(|site| &site.arguments).find_map(|&term| own_closure(self.frame[term]))
        };
        let called = own_closure(callee);
        let is_direct = called.is_some() || self.is_named_by(waiting.term, callee, definition.term);
        let closure = called.or_else(passed).or_else(|| self.latest[scope.0 as usize].clone());

        let mut frame = self.stack.spare_frame();
        frame.reset(&self.program, code, scope);
        frame.globals = self.modules.get(self.program[definition.term].span.file.0 as usize).cloned();
        let outer = closure.as_ref().and_then(|closure| closure.outer.clone());
        match definition.kind {
            ScopeKind::Module => frame.locals = None,
            _ => Space::renew(&mut frame.locals, definition.slot_count, outer),
        }
        if let (Some(locals), Some(closure)) = (&frame.locals, &closure) {
            for (parameter, index) in definition.parameters.iter().zip(1..) {
                let given = site.filter(|_| is_direct).and_then(|site| self.argument(site, parameter));
                locals.bind(parameter.slot, given.unwrap_or(closure.made_from.bound(index)));
            }
        }

        frame.call = self.record_call(definition.term, (cursor != Code::SHUT).then_some(waiting.term));
        frame.control = callee.some().unwrap_or(self.frame.control);
        if definition.kind != ScopeKind::Module && definition.kind != ScopeKind::Class {
            self.graph
                .link(closure.map(|closure| closure.definition()).unwrap_or_default(), Reason::Definition);
            frame.control = self.graph.add(definition.term, Action::Entered, Observed::Unknown, &frame);
        }
        frame
    }

    fn record_call(&mut self, scope: TermId, site: Option<TermId>) -> u32 {
        let depth = self.stack.callers.len() as u32;
        self.graph.calls.push(CallRecord { scope, caller: self.frame.call, site, depth });
        self.graph.calls.len() as u32 - 1
    }

    /// Whether the call's arguments go to this function, though its callee is not the function itself.
    fn is_named_by(&self, call: TermId, callee: NodeId, function: TermId) -> bool {
        match (self.graph[callee].value.kind(), self.program[function].name()) {
            (Some(ValueKind::Class), "__init__" | "__new__") | (Some(ValueKind::Instance), "__call__") => {
                true
            }
            (_, name) => callee.is_some() && self.program.callee_name(call) == Some(name),
        }
    }

    fn argument(&self, site: &CallSite, parameter: &crate::replay::plan::Parameter) -> Option<NodeId> {
        let positional = site.positional();
        if let Some(index) = site.keywords.iter().position(|&keyword| keyword == Some(parameter.name)) {
            return Some(self.frame[site.arguments[positional.len() + index]]);
        }
        let Place::Position(place) = parameter.place else { return None };
        let kind = |term: TermId| self.graph[self.frame[term]].value.kind();
        let has_self = match &self.graph[self.frame[site.callee]].value {
            _ if matches!(kind(site.callee), Some(ValueKind::Class | ValueKind::Instance)) => true,
            Observed::Object(callee) => callee.is_bound_method(),
            // A method that was not logged is known only as its class's function.
            _ => site.receiver.and_then(kind) == Some(ValueKind::Instance),
        };
        let term = match place.checked_sub(has_self.into()) {
            Some(index) => positional.get(index as usize).copied(),
            None => site.receiver,
        };
        term.map(|term| self.frame[term])
    }

    pub(super) fn parameter(&mut self, code: &Code, term: TermId, index: u32, mut value: Observed) {
        let parameter = &code.scope(self.frame.scope).parameters[index as usize];
        let variable = Variable::Local(parameter.slot);
        let expected = self.lookup(term, variable, None).bound;
        if self.graph.could_hold(expected, &value) {
            self.graph.link(expected, Reason::Copy);
            value = self.copied(expected, value);
            self.recognise(&mut value);
        } else {
            self.link_unexpected_argument(code, parameter.place == Place::Rest, &mut value);
        }
        self.bound(term, variable, value);
    }

    /// Finds an argument that came by way of a library, a star or an operator.
    fn link_unexpected_argument(&mut self, code: &Code, is_rest: bool, value: &mut Observed) {
        let caller = self.stack.callers.last();
        let operands = caller.map(|caller| caller.operands(code)).unwrap_or_default();
        let is_call = caller.is_some_and(|caller| matches!(caller.waiting_at(code).step, Step::Call(_)));
        let inputs = &operands[usize::from(is_call).min(operands.len())..];
        if is_rest {
            inputs.iter().for_each(|&input| self.graph.link(input, Reason::Element));
            let node = NodeId(self.graph.last().0 + 1);
            if let Some(shadow) = self.adopt(value, true) {
                (shadow.items, shadow.contents, shadow.resized) =
                    (Items::Sequence(inputs.to_vec()), node, node);
            }
            return;
        }
        let class =
            operands.first().filter(|_| is_call).and_then(|&callee| self.graph[callee].value.object());
        let is_being_made =
            class.zip(value.object()).is_some_and(|(class, object)| class.address == object.class);
        let itself = inputs.iter().copied().find(|&input| self.graph[input].value.is_same(value));
        let inside = || inputs.iter().find_map(|&input| self.search(input, value, 1));
        let found = itself.or_else(inside).or_else(|| self.handed_argument(value));
        match found {
            Some(found) => self.graph.link(found, Reason::Copy),
            None if is_being_made => self.graph.link(operands[0], Reason::Operand),
            None => inputs.iter().for_each(|&input| {
                self.graph.link(input, Reason::Operand);
                self.read_whole(input);
            }),
        }
        self.adopt(value, is_being_made && found.is_none());
    }

    #[inline]
    pub(super) fn hand_back(&mut self, code: &Code, term: TermId, value: Option<TermId>, route: &[Label]) {
        let from = value.map(|value| self.frame[value]).unwrap_or_default();
        self.graph.link(from, Reason::Copy);
        let value = if from.is_some() { self.graph[from].value.clone() } else { Observed::None };
        self.frame.result = self.emit(term, Action::Returned, value);
        self.set_out(code, route);
    }

    #[inline]
    pub(super) fn call(&mut self, code: &Code, term: TermId, site: &CallSite, value: Observed) {
        let callee = self.frame[site.callee];
        let is_class = self.graph[callee].value.kind() == Some(ValueKind::Class);
        let scope =
            self.shadow(callee).and_then(|shadow| shadow.closure.as_ref()).map(|closure| closure.scope);
        let has_run = !self.frame.returns.is_empty();
        match scope.map(|scope| (scope, code.scope(scope).kind)) {
            Some((scope, ScopeKind::Generator | ScopeKind::Coroutine)) => {
                let mut frame = self.frame_for(code, scope, self.frame.cursor - 1);
                frame.address = value.object().map_or(0, |object| object.address);
                self.put_aside(code, frame);
                self.library_call(
                    term,
                    &CallSite { builtin: crate::replay::plan::Builtin::Pure, ..site.clone() },
                    value,
                );
            }
            Some(_) if has_run => {
                self.link_returns(&value);
                self.made(term, value, false);
            }
            _ if has_run && is_class && value.kind() == Some(ValueKind::Instance) => {
                // Its attributes lead to whatever `__init__` did.
                self.frame.returns.clear();
                self.graph.link(callee, Reason::Operand);
                self.made(term, value, false);
            }
            _ => self.library_call(term, site, value),
        }
        self.attribute_output(self.frame[term], Some(site));
    }

    pub(super) fn make_lazy(&mut self, code: &Code, scope: ScopeId, iterable: TermId, value: Observed) {
        let term = code.scope(scope).term;
        let mut frame = self.stack.spare_frame();
        frame.reset(&self.program, code, scope);
        (frame.locals, frame.globals) = (self.frame.locals.clone(), self.frame.globals.clone());
        (frame.call, frame.control) = (self.record_call(term, Some(term)), self.frame.control);
        frame[iterable] = self.frame[iterable];
        self.put_aside(code, frame);
        self.graph.link(self.frame[iterable], Reason::Operand);
        self.link_contents(self.frame[iterable], Reason::Element, 0);
        self.made(term, value, true);
    }

    pub(super) fn suspend(
        &mut self,
        code: &Code,
        term: TermId,
        from: Option<TermId>,
        hands_back: bool,
        value: Observed,
    ) {
        let mut result = NodeId::NONE;
        if hands_back {
            let from = from.map(|from| self.frame[from]).unwrap_or_default();
            let mut value = self.copied(from, value);
            self.recognise(&mut value);
            self.graph.link(from, Reason::Copy);
            result = self.emit(term, Action::Returned, value);
        }
        self.step_aside(code, result);
    }

    pub(super) fn resumed(&mut self, term: TermId, operand: Option<TermId>, value: Observed) {
        if let Some(operand) = operand {
            self.graph.link(self.frame[operand], Reason::Operand);
            if value.kind() == Some(ValueKind::List) && self.collects_results(self.frame[operand]) {
                let items = self.collected();
                return self.made_with(term, items, value);
            }
            let is_result = self.graph[self.last_returned].value.is_same(&value);
            let delivered = self.delivered_later(self.frame[operand], &value);
            self.graph.link(
                delivered.or(is_result.then_some(self.last_returned)).unwrap_or_default(),
                Reason::Copy,
            );
        } else if let Some(sender) = self.stack.callers.last() {
            let sent =
                sender.operands(&self.code).into_iter().rfind(|&node| self.graph[node].value.is_same(&value));
            self.graph.link(sent.unwrap_or_default(), Reason::Copy);
        }
        self.made(term, value, false);
    }
}
