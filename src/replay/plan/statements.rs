//! Plans statements: the marks that show which way a run went, and how control follows them.

use super::code::Label;
use super::expressions::Use;
use super::names::{bound_name, nodes_until, own_nodes};
use super::{Change, Enclosing, Gate, Key, Planner, Signal, Step, Template};
use crate::syntax::{Kind, Role, TermId};

impl Planner<'_> {
    pub(super) fn block(&mut self, holder: TermId, role: Role) {
        let program = self.program;
        program.children(holder, role).for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, id: TermId) {
        let program = self.program;
        let children = program[id].children.iter().copied();
        self.open(id, Step::Begin);
        match program[id].kind {
            Kind::Expr => drop(self.values(children)),
            Kind::Assign | Kind::AnnAssign => self.assignment(id),
            Kind::AugAssign => self.augmented(id),
            Kind::Delete => {
                children.for_each(|target| self.delete(target));
                self.done(id);
            }
            Kind::Import | Kind::ImportFrom => self.import(id),
            Kind::FunctionDef | Kind::AsyncFunctionDef | Kind::ClassDef => self.definition(id),
            Kind::If => self.branch(id),
            Kind::While | Kind::For | Kind::AsyncFor => self.repeat(id),
            Kind::Return => {
                let value = self.values(children).first().copied();
                let (route, _) = self.route(id);
                self.open(id, Step::Return { value, route });
            }
            Kind::Break | Kind::Continue => {
                let (route, left) = self.route(id);
                let skips = self.writes(left.into_iter().flat_map(|left| program.children(left, Role::Body)));
                self.open(id, Step::Jump { route, skips });
            }
            Kind::Raise => {
                let operands = self.values(children);
                self.wait(id, Key::NONE, Step::Use { operands });
            }
            Kind::Assert => self.assertion(id),
            Kind::Try | Kind::TryStar => self.attempt(id),
            Kind::With | Kind::AsyncWith => self.with(id),
            Kind::Match => self.cases(id),
            _ => {}
        }
    }

    /// Where a jump goes, then the `finally` blocks that it runs first; and the loop that it affects.
    fn route(&self, jump: TermId) -> (Box<[Label]>, Option<TermId>) {
        let (mut route, mut affected) = (Vec::new(), None);
        for &enclosing in self.enclosing.iter().rev() {
            match (enclosing, self.program[jump].kind) {
                (Enclosing::Finally(label), _) => route.push(label),
                (Enclosing::Loop { .. }, Kind::Return) => {}
                (Enclosing::Loop { term, head, end }, kind) => {
                    route.push(if kind == Kind::Break { end } else { head });
                    affected = Some(term);
                    break;
                }
                (Enclosing::Function { end }, _) => route.push(end),
            }
        }
        (route.into_iter().rev().collect(), affected)
    }

    /// Whether the statement can keep what follows it from running. If so, what follows depends on
    /// the decisions made in it: PABLO's early-break edges.
    fn can_escape(&self, id: TermId) -> bool {
        let program = self.program;
        let known = |node| {
            self.branch_escapes
                .get(&node)
                .copied()
                .filter(|_| program[node].parent == Some(id) && program[id].kind == Kind::If)
        };
        nodes_until(program, [id], |node| known(node).is_some()).into_iter().any(|node| {
            match program[node].kind {
                Kind::If => known(node) == Some(true),
                Kind::Return | Kind::Raise => true,
                Kind::Break | Kind::Continue => !program
                    .ancestors(node)
                    .take_while(|&outer| outer >= id)
                    .any(|outer| program[outer].kind.is_loop()),
                _ => false,
            }
        })
    }

    fn start_block(&mut self, id: TermId, field: &'static str, signal: Signal) -> Key {
        let key = self.key(id, signal);
        self.probe(Change::Prepend, id, field, vec![Template::mark(key)]);
        key
    }

    fn branch(&mut self, id: TermId) {
        let program = self.program;
        let test = program[id].children[0];
        self.expression(test, Use::Condition);
        let (otherwise, end) = (self.label(), self.label());
        let (key, skips) =
            (self.start_block(id, "body", Signal::Yes), self.writes(program.children(id, Role::Orelse)));
        self.emit(id, Gate::Fork(otherwise), key, Step::Decide { test, truth: true, skips });
        self.block(id, Role::Body);
        self.open(id, Step::Goto(end));
        self.place(otherwise);
        let (key, skips) =
            (self.start_block(id, "orelse", Signal::No), self.writes(program.children(id, Role::Body)));
        self.wait(id, key, Step::Decide { test, truth: false, skips });
        self.block(id, Role::Orelse);
        self.place(end);
        let escapes = self.can_escape(id);
        self.branch_escapes.insert(id, escapes);
        if !escapes {
            self.open(id, Step::EndBranch);
        }
    }

    fn repeat(&mut self, id: TermId) {
        let program = self.program;
        let (head, ran_out, end) = (self.label(), self.label(), self.label());
        let first = program[id].children[0];
        let iterable = program.child(id, Role::Iter).inspect(|&iterable| self.value(iterable));
        let skips =
            self.writes(program.child(id, Role::Target).into_iter().chain(program.children(id, Role::Body)));
        self.open(id, Step::StartLoop);
        self.place(head);
        let (probes, last) = if let Some(iterable) = iterable {
            let exits =
                |node: &TermId| matches!(program[*node].kind, Kind::Break | Kind::Return | Kind::Raise);
            let has_exit = own_nodes(program, [id]).iter().any(exits);
            (
                self.turn(id, first, Step::Turn { iterable, has_exit }, ran_out),
                Step::RunOut { iterable, skips },
            )
        } else {
            self.expression(first, Use::Condition);
            let key = self.key(id, Signal::Yes);
            self.emit(
                id,
                Gate::Fork(ran_out),
                key,
                Step::Decide { test: first, truth: true, skips: [].into() },
            );
            (vec![Template::turn(key)], Step::Decide { test: first, truth: false, skips })
        };
        self.probe(Change::Prepend, id, "body", probes);
        self.enclosing.push(Enclosing::Loop { term: id, head, end });
        self.block(id, Role::Body);
        self.enclosing.pop();
        self.open(id, Step::Goto(head));
        self.place(ran_out);
        let key = self.start_block(id, "orelse", Signal::No);
        self.wait(id, key, last);
        self.block(id, Role::Orelse);
        self.place(end);
        self.open(id, Step::EndLoop { restores: !self.can_escape(id) });
    }

    fn assertion(&mut self, id: TermId) {
        let test = self.program[id].children[0];
        let (failed, end) = (self.label(), self.label());
        self.filter(id, test, failed);
        self.open(id, Step::Goto(end));
        self.place(failed);
        self.values(self.program.child(id, Role::Msg));
        self.wait(id, Key::NONE, Step::Use { operands: [test].into() });
        self.place(end);
        self.open(id, Step::EndBranch);
    }

    fn attempt(&mut self, id: TermId) {
        let program = self.program;
        let (last, has_finally) = (self.label(), program.child(id, Role::Finalbody).is_some());
        self.open(id, Step::Remember);
        self.enclosing.extend(has_finally.then_some(Enclosing::Finally(last)));
        self.block(id, Role::Body);
        self.block(id, Role::Orelse);
        for handler in program.children(id, Role::Handlers) {
            self.open(id, Step::Goto(last));
            let key = self.key(handler, Signal::Caught);
            self.probe(Change::Prepend, handler, "body", vec![Template::Call("caught", key, None)]);
            let variable = bound_name(program, handler).map(|name| self.variable(name));
            let skips =
                self.writes(program.children(id, Role::Body).chain(program.children(id, Role::Orelse)));
            self.wait(handler, key, Step::Catch { variable, skips });
            self.block(handler, Role::Body);
        }
        self.place(last);
        if has_finally {
            self.enclosing.pop();
            let key = self.start_block(id, "finalbody", Signal::Finally);
            self.wait(id, key, Step::StartFinally);
            self.block(id, Role::Finalbody);
            self.open(id, Step::EndFinally);
        }
        self.restore_control(id);
    }

    fn restore_control(&mut self, id: TermId) {
        if !self.can_escape(id) {
            self.open(id, Step::Restore);
        }
    }

    fn with(&mut self, id: TermId) {
        let program = self.program;
        self.open(id, Step::Remember);
        let items = || program.children(id, Role::Items).map(|item| &program[item].children[..]);
        for item in items() {
            self.value(item[0]);
            self.fallible(id, Step::Use { operands: [item[0]].into() });
        }
        let key = self.key(id, Signal::Yes);
        self.wait(id, key, Step::Nothing);
        let mut probes = vec![Template::mark(key)];
        for item in items() {
            probes.extend(item.get(1).map(|&target| self.bind_target(target, item[0])).unwrap_or_default());
        }
        self.probe(Change::Prepend, id, "body", probes);
        self.block(id, Role::Body);
        let key = self.key(id, Signal::Finally);
        self.probe(Change::Follow, id, "", vec![Template::mark(key)]);
        self.wait(id, key, Step::EndWith);
        self.restore_control(id);
    }

    fn cases(&mut self, id: TermId) {
        let program = self.program;
        let subject = program[id].children[0];
        self.value(subject);
        self.open(id, Step::Remember);
        let end = self.label();
        for case in program.children(id, Role::Cases) {
            let (missed, next, key) = (self.label(), self.label(), self.key(case, Signal::Yes));
            self.emit(
                case,
                Gate::Fork(missed),
                key,
                Step::Decide { test: subject, truth: true, skips: [].into() },
            );
            let mut probes = vec![Template::turn(key)];
            probes.extend(self.bind_captures(program[case].children[0], subject));
            if let Some(guard) = program.child(case, Role::Guard) {
                self.filter(case, guard, next);
            }
            self.probe(Change::Prepend, case, "guard", probes);
            self.block(case, Role::Body);
            self.open(id, Step::Goto(end));
            self.place(missed);
            let skips = self.writes(program.children(case, Role::Body));
            self.open(case, Step::Decide { test: subject, truth: false, skips });
            self.place(next);
        }
        self.place(end);
        self.done(id);
        self.restore_control(id);
    }
}
