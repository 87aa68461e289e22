//! Plans whatever binds a name or stores a value.

use super::code::Label;
use super::names::bound_name;
use super::{Change, Gate, Key, Planner, Signal, Source, Step, Template};
use crate::syntax::{Kind, Role, TermId};

/// What is left to do once a statement's stores are planned.
#[derive(Default)]
struct Afterwards {
    can_fail: bool,
    /// Names whose values only a probe can tell.
    unpacked: Vec<(TermId, Source)>,
}

fn whole(term: TermId) -> Source {
    Source { term, path: [].into(), iterable: None }
}

impl Planner<'_> {
    pub(super) fn assignment(&mut self, id: TermId) {
        let program = self.program;
        let Some(value) = program.child(id, Role::Value) else { return };
        let targets: Vec<_> =
            program.children(id, Role::Targets).chain(program.child(id, Role::Target)).collect();
        let plain_items = |tuple: TermId| {
            let items = &program[tuple].children;
            let is_plain =
                program[tuple].kind == Kind::Tuple && items.iter().all(|&i| program[i].kind != Kind::Starred);
            is_plain.then_some(items)
        };
        let mut afterwards = Afterwards::default();
        match (&targets[..], plain_items(targets[0]), plain_items(value)) {
            // In `a, b = b, a` no tuple is ever seen, so each item goes straight to its target.
            (&[tuple], Some(parts), Some(items)) if parts.len() == items.len() => {
                self.values(items.iter().copied());
                self.open(value, Step::Begin);
                self.open(tuple, Step::Begin);
                parts
                    .iter()
                    .zip(items)
                    .for_each(|(&part, &item)| self.store(part, whole(item), &mut afterwards));
            }
            _ => {
                self.value(value);
                targets.iter().for_each(|&target| self.store(target, whole(value), &mut afterwards));
            }
        }
        if afterwards.can_fail {
            self.done(id);
        }
        let probes = self.bind_parts(afterwards.unpacked);
        if !probes.is_empty() {
            self.probe(Change::Follow, id, "", probes);
        }
    }

    fn store(&mut self, target: TermId, source: Source, afterwards: &mut Afterwards) {
        let node = &self.program[target];
        match node.kind {
            Kind::Name if source.path.is_empty() => {
                let variable = self.variable(node.name());
                return self.open(target, Step::Bind { variable, from: source.term });
            }
            Kind::Name => return afterwards.unpacked.push((target, source)),
            Kind::Attribute | Kind::Subscript => {
                self.values(node.children.iter().copied());
                self.store_inside(target, Some(source));
            }
            _ => {
                self.fallible(target, Step::Use { operands: [source.term].into() });
                for (part, source) in self.parts(target, &source) {
                    self.store(part, source, afterwards);
                }
            }
        }
        afterwards.can_fail = true;
    }

    /// Stores to, or deletes, an attribute or element whose operands have been planned.
    fn store_inside(&mut self, target: TermId, source: Option<Source>) {
        let node = &self.program[target];
        let step = match node.children[..] {
            [container, index] => Step::StoreElement { container, index, source },
            _ => {
                Step::StoreAttribute { owner: node.children[0], name: self.code.intern(node.name()), source }
            }
        };
        self.fallible(target, step);
    }

    /// A tuple's targets with their places in its value. Those after a star count from the end.
    fn parts(&self, tuple: TermId, source: &Source) -> Vec<(TermId, Source)> {
        let program = self.program;
        let parts = &program[tuple].children;
        let star = parts.iter().position(|&part| program[part].kind == Kind::Starred);
        let placed = parts.iter().enumerate().map(|(index, &part)| {
            let place =
                index as i32 - if star.is_some_and(|star| index > star) { parts.len() as i32 } else { 0 };
            let part = if star == Some(index) { program[part].children[0] } else { part };
            (part, Source { path: source.path.iter().copied().chain([place]).collect(), ..*source })
        });
        placed.collect()
    }

    /// The names in the target of a `for` or `with`. Anything else there is left untraced.
    fn names_in(&self, target: TermId, source: Source) -> Vec<(TermId, Source)> {
        match self.program[target].kind {
            Kind::Name => vec![(target, source)],
            Kind::Tuple | Kind::List => self
                .parts(target, &source)
                .into_iter()
                .flat_map(|(part, source)| self.names_in(part, source))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn bind_parts(&mut self, names: Vec<(TermId, Source)>) -> Vec<Template> {
        let program = self.program;
        let probes = names.into_iter().filter_map(|(node, source)| {
            let name = bound_name(program, node)?;
            let (key, variable) = (self.key(node, Signal::Value), self.variable(name));
            self.wait(node, key, Step::BindPart { variable, source });
            Some(Template::item(key, name))
        });
        probes.collect()
    }

    pub(super) fn bind_target(&mut self, target: TermId, from: TermId) -> Vec<Template> {
        self.bind_parts(
            self.names_in(target, Source { iterable: self.program.child(from, Role::Iter), ..whole(from) }),
        )
    }

    pub(super) fn bind_captures(&mut self, pattern: TermId, subject: TermId) -> Vec<Template> {
        let program = self.program;
        self.bind_parts(program.subtree(pattern).map(|node| (node, whole(subject))).collect())
    }

    /// The start of a loop's turn, or else the way to `end`. Returns the probes that begin its body.
    pub(super) fn turn(&mut self, id: TermId, target: TermId, step: Step, end: Label) -> Vec<Template> {
        let node = &self.program[target];
        if node.kind == Kind::Name {
            let (key, variable) = (self.key(id, Signal::Item), self.variable(node.name()));
            self.emit(id, Gate::Fork(end), key, step);
            self.open(target, Step::Bind { variable, from: id });
            return vec![Template::item(key, node.name())];
        }
        let key = self.key(id, Signal::Yes);
        self.emit(id, Gate::Fork(end), key, step);
        [Template::turn(key)].into_iter().chain(self.bind_target(target, id)).collect()
    }

    pub(super) fn augmented(&mut self, id: TermId) {
        let program = self.program;
        let &[target, value] = &program[id].children[..] else { return };
        let node = &program[target];
        if node.kind == Kind::Name {
            self.read(target, Key::NONE);
            self.value(value);
            let (key, variable) = (self.key(id, Signal::Value), self.variable(node.name()));
            self.probe(
                Change::Follow,
                id,
                "",
                vec![Template::around("value", key, Template::Name(node.name().into()))],
            );
            self.wait(id, key, Step::Augment { target, value });
            return self.open(target, Step::Bind { variable, from: id });
        }
        let load = match self.values(node.children.iter().copied())[..] {
            [container, index] => Step::Element { container, index },
            _ => Step::Attribute { owner: node.children[0], name: self.code.intern(node.name()) },
        };
        self.fallible(target, load);
        let reached = self.key(value, Signal::Reach);
        self.wait(id, reached, Step::Nothing);
        self.value(value);
        self.replace(value, Template::after_mark(reached));
        self.fallible(id, Step::Augment { target, value });
        self.store_inside(target, Some(whole(id)));
        self.done(id);
    }

    pub(super) fn delete(&mut self, target: TermId) {
        let node = &self.program[target];
        match node.kind {
            Kind::Name => {
                let variable = self.variable(node.name());
                self.fallible(target, Step::Unbind(variable));
            }
            Kind::Attribute | Kind::Subscript => {
                self.values(node.children.iter().copied());
                self.store_inside(target, None);
            }
            _ => node.children.iter().for_each(|&part| self.delete(part)),
        }
    }

    pub(super) fn import(&mut self, id: TermId) {
        let program = self.program;
        let statement = &program[id];
        if statement.name() == "__future__" {
            return;
        }
        for &alias in &statement.children {
            let Some(bound) = bound_name(program, alias) else { return self.done(id) };
            let (module, name) = match statement.kind {
                Kind::Import => (program[alias].name(), None),
                _ => (statement.name(), Some(self.code.intern(program[alias].name()))),
            };
            let (key, variable) = (self.key(alias, Signal::Value), self.variable(bound));
            self.probe(Change::Follow, id, "", vec![Template::item(key, bound)]);
            self.wait(alias, key, Step::Import { variable, module: module.into(), name });
        }
    }
}
