//! Plans expressions, in the order that Python evaluates them.

use super::code::Label;
use super::{Builtin, CallSite, Change, Gate, Key, Method, Planner, ScopeKind, Signal, Step, Template};
use crate::syntax::{Kind, Literal, Operator, Program, Role, TermId};

/// How an expression's result is used. Wrapping a condition would make Python test its truth twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Value,
    Condition,
}

impl Planner<'_> {
    pub(super) fn value(&mut self, id: TermId) {
        self.expression(id, Use::Value);
    }

    pub(super) fn values(&mut self, ids: impl IntoIterator<Item = TermId>) -> Box<[TermId]> {
        ids.into_iter().inspect(|&id| self.value(id)).collect()
    }

    pub(super) fn expression(&mut self, id: TermId, used: Use) {
        let program = self.program;
        let node = &program[id];
        let children = node.children.iter().copied();
        if node.kind != Kind::Constant && is_folded(program, id) {
            return self.folded(id, true);
        }
        match (node.kind, &node.children[..]) {
            (Kind::Constant, _) => self.open(id, Step::Constant { is_operand: self.is_operand(id) }),
            (Kind::Name, _) => self.name(id),
            (Kind::BoolOp, _) => self.short_circuit(id, used),
            (Kind::UnaryOp, &[operand])
                if used == Use::Condition && node.operator() == Some(Operator::Not) =>
            {
                self.expression(operand, used);
                self.open(id, Step::Compute { operands: [operand].into() });
            }
            (Kind::Compare, operands) => {
                self.stepwise(id, 2);
                let step = Step::Compute { operands: operands.into() };
                if used == Use::Condition { self.fallible(id, step) } else { self.logged(id, step) }
            }
            (Kind::JoinedStr, operands) if program.text(id).contains(':') => {
                self.stepwise(id, 1);
                self.logged(id, Step::Compute { operands: operands.into() });
            }
            (Kind::Slice, _) => {
                let operands = self.values(children);
                self.open(id, Step::Compute { operands });
            }
            (Kind::Starred, &[inner]) => {
                self.value(inner);
                self.open(id, Step::Take(inner));
            }
            (Kind::List | Kind::Tuple | Kind::Set, _) => {
                let items = self.values(children);
                self.logged(id, Step::Display { items });
            }
            (Kind::Dict, _) => {
                let mut entries: Vec<_> = children.collect();
                entries.sort_by_key(|&entry| program[entry].position);
                let items = self.values(entries);
                self.logged(id, Step::Display { items });
            }
            (Kind::Attribute, &[owner]) => {
                self.value(owner);
                let name = self.code.intern(node.name());
                let step = Step::Attribute { owner, name };
                let is_summarised = node.role == Role::Func && Method::named(node.name()) != Method::Unknown;
                if is_summarised { self.logged_while_young(id, step) } else { self.logged(id, step) }
            }
            (Kind::Subscript, &[container, index]) => {
                self.values(children);
                self.logged(id, Step::Element { container, index });
            }
            (Kind::BinOp, _) if self.is_inferable(id) => {
                let operands = self.values(children);
                self.logged_while_young(id, Step::Compute { operands });
            }
            (Kind::Call, _) => self.call(id),
            (Kind::IfExp, &[test, body, orelse]) => self.conditional(id, test, body, orelse),
            (Kind::NamedExpr, &[target, from]) => {
                self.value(from);
                let variable = self.variable(program[target].name());
                self.open(target, Step::Bind { variable, from });
                self.open(id, Step::Take(from));
                self.logged(id, Step::Choose { first: from, operands: [].into() });
            }
            (Kind::Lambda, _) => self.definition(id),
            (Kind::Yield | Kind::YieldFrom | Kind::Await, _) => self.suspension(id),
            (Kind::GeneratorExp, _) => self.generator_expression(id),
            (Kind::ListComp | Kind::SetComp | Kind::DictComp, _) => self.comprehension(id),
            _ => {
                let operands = self.values(children);
                self.logged(id, Step::Compute { operands });
            }
        }
    }

    /// The operands of a term that can end or fail after any but the `first` few, as a chain of
    /// comparisons or a formatted string does.
    fn stepwise(&mut self, id: TermId, first: usize) {
        let (operands, end) = (&self.program[id].children, self.label());
        if operands.len() > first {
            self.open(id, Step::Forget(operands[first..].into()));
        }
        for (index, &operand) in operands.iter().enumerate() {
            let key = self.key(operand, Signal::Reach);
            if index >= first {
                self.emit(id, Gate::Fork(end), key, Step::Use { operands: operands[..index].into() });
            }
            self.value(operand);
            if index >= first {
                self.replace(operand, Template::after_mark(key));
            }
        }
        self.place(end);
    }

    pub(super) fn logged(&mut self, id: TermId, step: Step) {
        let key = self.key(id, Signal::Value);
        self.replace(id, Template::value(key));
        self.wait(id, key, step);
    }

    fn logged_while_young(&mut self, id: TermId, step: Step) {
        let key = self.key(id, Signal::Value);
        self.replace(id, Template::around("young_only", key, Template::Hole));
        self.emit(id, Gate::WhileYoung, key, step);
    }

    fn is_operand(&self, id: TermId) -> bool {
        let (node, parent) =
            (&self.program[id], self.program[id].parent.map(|parent| self.program[parent].kind));
        use Kind::{Attribute, AugAssign, BinOp, Call, Compare, Subscript};
        matches!(parent, Some(Attribute | AugAssign | BinOp | Call | Compare | Subscript))
            && node.role != Role::Func
    }

    /// Whether it is arithmetic that the replay can do, and whose result is used up at once.
    fn is_inferable(&self, id: TermId) -> bool {
        use Operator::{Add, Div, FloorDiv, Mod, Mult, Sub};
        let (node, parent) =
            (&self.program[id], self.program[id].parent.map(|parent| self.program[parent].kind));
        let is_used_up = matches!(parent, Some(Kind::BinOp | Kind::Compare)) || node.role == Role::Slice;
        is_used_up && matches!(node.operator(), Some(Add | Sub | Mult | Div | FloorDiv | Mod))
    }

    /// No probe goes inside what the compiler folds: that would change `is`, and the order of sets.
    fn folded(&mut self, id: TermId, is_outermost: bool) {
        let node = &self.program[id];
        node.children.iter().for_each(|&child| self.folded(child, false));
        let parts = node.children.as_slice().into();
        let step = match node.kind {
            Kind::Constant => return self.open(id, Step::Constant { is_operand: self.is_operand(id) }),
            Kind::UnaryOp => return self.open(id, Step::Compute { operands: parts }),
            Kind::BinOp => Step::Compute { operands: parts },
            _ => Step::Display { items: parts },
        };
        let becomes_frozen = node.kind == Kind::Set && matches!(node.role, Role::Iter | Role::Comparators);
        if is_outermost && !becomes_frozen { self.logged(id, step) } else { self.open(id, step) }
    }

    fn name(&mut self, id: TermId) {
        let key = self.key(id, Signal::Value);
        self.replace(id, Template::If([Template::Young, Template::value(key), Template::Hole].into()));
        self.read(id, key);
    }

    pub(super) fn read(&mut self, id: TermId, key: Key) {
        let name = self.program[id].name();
        let (variable, fallback) = (self.variable(name), self.fallback(name));
        self.emit(
            id,
            Gate::WhileYoung,
            key,
            Step::Read {
                variable,
                fallback,
                is_builtin: Builtin::exists(name),
                is_operand: self.is_operand(id),
            },
        );
    }

    fn short_circuit(&mut self, id: TermId, used: Use) {
        let program = self.program;
        let operands = &program[id].children;
        let (end, truth) = (self.label(), program[id].operator() == Some(Operator::And));
        let mut previous = None;
        for &operand in operands {
            let key = self.key(operand, Signal::Reach);
            if let Some(after) = previous {
                self.emit(id, Gate::Fork(end), key, Step::Proceed { after, truth });
            }
            self.expression(operand, used);
            if previous.replace(operand).is_some() {
                self.replace(operand, Template::after_mark(key));
            }
            self.open(id, Step::Take(operand));
        }
        self.place(end);
        let step = Step::Choose { first: operands[0], operands: operands.as_slice().into() };
        let is_nested = program[id].parent.is_some_and(|parent| program[parent].kind == Kind::BoolOp);
        if used == Use::Condition || is_nested { self.open(id, step) } else { self.logged(id, step) }
    }

    fn conditional(&mut self, id: TermId, test: TermId, body: TermId, orelse: TermId) {
        self.expression(test, Use::Condition);
        let (otherwise, end) = (self.label(), self.label());
        for (arm, truth) in [(body, true), (orelse, false)] {
            let key = self.key(id, if truth { Signal::Yes } else { Signal::No });
            let gate = if truth { Gate::Fork(otherwise) } else { Gate::Waits };
            self.emit(id, gate, key, Step::Decide { test, truth, skips: [].into() });
            self.value(arm);
            self.replace(arm, Template::after_mark(key));
            self.open(id, Step::Take(arm));
            self.open(id, Step::Goto(end));
            self.place(if truth { otherwise } else { end });
        }
        self.logged(id, Step::Choose { first: test, operands: [].into() });
    }

    /// A condition with no blocks to mark. The instructions go on if it holds.
    pub(super) fn filter(&mut self, holder: TermId, test: TermId, otherwise: Label) {
        self.expression(test, Use::Condition);
        let (holds, fails) = (self.key(test, Signal::Holds), self.key(test, Signal::Fails));
        self.replace(
            test,
            Template::If([Template::Hole, Template::mark(holds).not(), Template::mark(fails)].into()),
        );
        let onward = self.label();
        self.emit(holder, Gate::Fork(onward), fails, Step::Decide { test, truth: false, skips: [].into() });
        self.open(holder, Step::Goto(otherwise));
        self.place(onward);
        self.wait(holder, holds, Step::Decide { test, truth: true, skips: [].into() });
    }

    fn call(&mut self, id: TermId) {
        let program = self.program;
        let Some(callee) = program.child(id, Role::Func) else { return };
        self.value(callee);
        let receiver = program.child(callee, Role::Value).filter(|_| program[callee].kind == Kind::Attribute);
        let keywords = program.children(id, Role::Keywords);
        let values = keywords.filter_map(|keyword| program.child(keyword, Role::Value));
        let arguments = self.values(program.children(id, Role::Args).chain(values));
        let names = program.children(id, Role::Keywords).map(|keyword| program[keyword].name.as_deref());
        let keywords = names.map(|name| name.map(|name| self.code.intern(name))).collect();
        let name = program.callee_name(id).unwrap_or_default();
        let site = CallSite {
            callee,
            receiver,
            is_starred: arguments.iter().any(|&argument| program[argument].kind == Kind::Starred),
            arguments,
            keywords,
            builtin: Builtin::named(receiver.map(|receiver| program[receiver].name()), name),
            method: Method::named(name),
        };
        self.logged(id, Step::Call(Box::new(site)));
    }

    fn suspension(&mut self, id: TermId) {
        let value = self.program.child(id, Role::Value);
        // A notebook's own code stays on the stack while it waits, as if it had called the event loop.
        if self.code.scope(self.scope).kind == ScopeKind::Module {
            self.values(value);
            return self.logged(id, Step::Resumed { operand: value });
        }
        let (leaving, back) = (self.key(id, Signal::Yield), self.key(id, Signal::Resume));
        match value {
            Some(value) => {
                self.value(value);
                self.replace(value, Template::value(leaving));
            }
            None => self.probe(Change::Replace, id, "value", vec![Template::value(leaving)]),
        }
        self.wait(id, leaving, Step::Suspend { value, hands_back: self.program[id].kind != Kind::Await });
        self.replace(id, Template::around("frame", back, Template::Hole));
        let operand = value.filter(|_| self.program[id].kind != Kind::Yield);
        self.wait(id, back, Step::Use { operands: operand.into_iter().collect() });
        self.logged(id, Step::Resumed { operand });
    }

    fn first_iterable(&mut self, id: TermId) -> Option<TermId> {
        let iterable = self.program.child(self.program.child(id, Role::Generators)?, Role::Iter)?;
        self.value(iterable);
        Some(iterable)
    }

    fn comprehension(&mut self, id: TermId) {
        let Some(iterable) = self.first_iterable(id) else { return };
        self.open(id, Step::StartGathering);
        self.clauses(id, |planner, items| planner.open(id, Step::Gather { items }));
        self.logged(id, Step::Gathered { iterable });
    }

    fn generator_expression(&mut self, id: TermId) {
        let Some(iterable) = self.first_iterable(id) else { return };
        let scope = self.code.add_scope(id, ScopeKind::Lazy);
        self.logged(id, Step::MakeLazy { scope, iterable });
        self.within(scope, |planner| {
            planner.clauses(id, |planner, items| {
                let key = planner.key(items[0], Signal::Give);
                planner.replace(items[0], Template::value(key));
                planner.wait(id, key, Step::Suspend { value: Some(items[0]), hands_back: true });
            });
            planner.emit(id, Gate::Shut, Key::NONE, Step::Nothing);
        });
    }

    /// The nested loops of a comprehension, whose first iterable has been planned.
    fn clauses(&mut self, id: TermId, innermost: impl FnOnce(&mut Self, Box<[TermId]>)) {
        let program = self.program;
        self.push_comprehension_level(id);
        let mut loops = Vec::new();
        for clause in program.children(id, Role::Generators) {
            let &[target, iterable, ..] = &program[clause].children[..] else { continue };
            if !loops.is_empty() {
                self.value(iterable);
            }
            let (head, end) = (self.label(), self.label());
            self.open(clause, Step::StartLoop);
            self.place(head);
            let probes = self.turn(clause, target, Step::Turn { iterable, has_exit: false }, end);
            self.probe(Change::Prepend, clause, "ifs", probes);
            program.children(clause, Role::Ifs).for_each(|test| self.filter(clause, test, head));
            loops.push((clause, head, end));
        }
        let items = self
            .values(program[id].children.iter().copied().filter(|&c| program[c].role != Role::Generators));
        innermost(self, items);
        for (clause, head, end) in loops.into_iter().rev() {
            self.open(clause, Step::Goto(head));
            self.place(end);
            self.open(clause, Step::EndLoop { restores: true });
        }
        self.levels.pop();
    }
}

/// Whether the compiler works it out in advance, without any chance of an error.
fn is_folded(program: &Program, id: TermId) -> bool {
    let node = &program[id];
    let all_leaves = |accept: fn(&Literal) -> bool| {
        program.subtree(id).all(|part| match program[part].kind {
            Kind::BinOp | Kind::UnaryOp => {
                use Operator::{Add, Mult, Sub, UAdd, USub};
                matches!(program[part].operator(), Some(Add | Sub | Mult | UAdd | USub))
            }
            _ => program[part].literal.as_ref().is_some_and(accept),
        })
    };
    match node.kind {
        Kind::Constant => true,
        Kind::BinOp | Kind::UnaryOp => {
            all_leaves(|literal| matches!(literal, Literal::Int(_) | Literal::Float(_)))
        }
        // A tuple is folded too, but only a set's order shows it.
        Kind::Set | Kind::Tuple if node.kind == Kind::Set || is_in_set(program, id) => {
            node.children.iter().all(|&child| program[child].kind != Kind::Set && is_folded(program, child))
        }
        _ => false,
    }
}

fn is_in_set(program: &Program, id: TermId) -> bool {
    program.ancestors(id).map(|outer| program[outer].kind).find(|&kind| kind != Kind::Tuple)
        == Some(Kind::Set)
}
