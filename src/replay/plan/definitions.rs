//! Plans the code that runs in a frame of its own: modules, classes, functions and lambdas.

use std::mem;

use super::names::own_nodes;
use super::{Change, Enclosing, Key, Parameter, Place, Planner, ScopeId, ScopeKind, Signal, Step, Template};
use crate::syntax::{Kind, Program, Role, TermId};

impl Planner<'_> {
    pub(super) fn module(&mut self, root: TermId, is_expression: bool) {
        let scope = self.code.add_scope(root, ScopeKind::Module);
        let expression =
            self.program.child(root, Role::Body).and_then(|first| self.program.child(first, Role::Value));
        self.within(scope, |planner| planner.body(root, expression.filter(|_| is_expression)));
    }

    /// Lays out another scope's instructions here, where the current scope steps over them.
    pub(super) fn within(&mut self, scope: ScopeId, plan: impl FnOnce(&mut Self)) {
        let past = self.label();
        self.open(self.code.scope(scope).term, Step::Goto(past));
        self.code.scope_mut(scope).start = self.code.ops.len() as u32;
        let (outer, enclosing) = (mem::replace(&mut self.scope, scope), mem::take(&mut self.enclosing));
        plan(self);
        (self.scope, self.enclosing) = (outer, enclosing);
        self.place(past);
    }

    /// A `def`, `class` or `lambda`. Annotations get no probes, since their text can be read back.
    pub(super) fn definition(&mut self, id: TermId) {
        let program = self.program;
        let signature = program.child(id, Role::Args);
        let defaults = [Role::Defaults, Role::KwDefaults].into_iter().flat_map(|role| {
            signature.into_iter().flat_map(move |signature| program.children(signature, role))
        });
        let keywords =
            program.children(id, Role::Keywords).filter_map(|keyword| program.child(keyword, Role::Value));
        let operands = self.values(
            program
                .children(id, Role::DecoratorList)
                .chain(program.children(id, Role::Bases))
                .chain(keywords),
        );
        self.values(defaults);

        let scope = self.code.add_scope(id, scope_kind(program, id));
        self.code.scope_mut(scope).is_cleanup = matches!(program[id].name(), "__del__" | "__exit__");
        let lambda_body = program.child(id, Role::Body).filter(|_| program[id].kind == Kind::Lambda);
        self.within(scope, |planner| planner.body(id, lambda_body));
        self.open(id, Step::Prepare(scope));
        if lambda_body.is_some() {
            return self.logged(id, Step::Define { scope, variable: None, operands });
        }
        let (key, variable) = (self.key(id, Signal::Value), Some(self.variable(program[id].name())));
        self.probe(Change::Follow, id, "", vec![Template::item(key, program[id].name())]);
        self.wait(id, key, Step::Define { scope, variable, operands });
    }

    /// The current scope's body: its statements, or else just `expression`.
    fn body(&mut self, id: TermId, expression: Option<TermId>) {
        let program = self.program;
        let parameters = parameters(program, id);
        let mut nodes = own_nodes(program, program.children(id, Role::Body));
        nodes.extend(parameters.iter().map(|parameter| parameter.0));
        self.push_level(&nodes);

        let suspends =
            matches!(self.code.scope(self.scope).kind, ScopeKind::Generator | ScopeKind::Coroutine);
        let probe = |function, signal| Template::Call(function, Key::new(id, signal), None);
        let mut probes =
            vec![if suspends { probe("wake", Signal::Wake) } else { probe("enter", Signal::Enter) }];
        for (index, (node, place, default)) in (0..).zip(parameters) {
            let name = program[node].name();
            let parameter = Parameter {
                name: self.code.intern(name),
                slot: self.named_slot(self.scope, name),
                place,
                default,
            };
            self.code.scope_mut(self.scope).parameters.push(parameter);
            let key = self.key(node, Signal::Value);
            probes.push(Template::item(key, name));
            self.wait(node, key, Step::Parameter { index });
        }

        let end = self.label();
        self.enclosing.push(Enclosing::Function { end });
        let exit = Key::new(id, if suspends && expression.is_none() { Signal::Close } else { Signal::Exit });
        if let Some(expression) = expression {
            self.value(expression);
            let entered = Template::Or(vec![Template::And(probes).not(), Template::Hole]);
            self.replace(expression, Template::around("leave", exit, entered));
        } else {
            self.block(id, Role::Body);
            probes.push(if suspends { probe("frame", Signal::Close) } else { Template::mark(exit) });
            self.probe(Change::Guard, id, "body", probes);
        }
        if program[id].kind.is_function() {
            self.open(id, Step::Return { value: expression, route: [end].into() });
        }
        self.place(end);
        self.wait(id, exit, Step::Leave);
        self.levels.pop();
    }
}

fn scope_kind(program: &Program, id: TermId) -> ScopeKind {
    let yields = |node: &TermId| matches!(program[*node].kind, Kind::Yield | Kind::YieldFrom);
    match program[id].kind {
        Kind::ClassDef => ScopeKind::Class,
        Kind::AsyncFunctionDef => ScopeKind::Coroutine,
        _ if own_nodes(program, program.children(id, Role::Body)).iter().any(yields) => ScopeKind::Generator,
        _ => ScopeKind::Function,
    }
}

/// Each parameter's node, how arguments reach it, and its default.
fn parameters(program: &Program, id: TermId) -> Vec<(TermId, Place, Option<TermId>)> {
    let Some(signature) = program.child(id, Role::Args) else { return Vec::new() };
    let part = |role| program.children(signature, role);
    let positional: Vec<_> = part(Role::Posonlyargs).chain(part(Role::Args)).collect();
    let required = positional.len().saturating_sub(part(Role::Defaults).count());
    let positional = positional.into_iter().enumerate().map(|(index, node)| {
        let default = index.checked_sub(required).and_then(|index| part(Role::Defaults).nth(index));
        (node, Place::Position(index as u32), default)
    });
    let named = part(Role::Kwonlyargs).map(|node| {
        let default =
            part(Role::KwDefaults).find(|&default| program[default].position == program[node].position);
        (node, Place::KeywordOnly, default)
    });
    let rest = part(Role::Vararg).chain(part(Role::Kwarg)).map(|node| (node, Place::Rest, None));
    positional.chain(named).chain(rest).collect()
}
