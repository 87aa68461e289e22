//! What names refer to: scopes, bindings, and the student's functions and classes.

use rustc_hash::FxHashMap;

use super::node::{Node, nodes};
use crate::run::{Run, ValueKind};
use crate::syntax::{Context, Kind, Role};

/// Bounds a walk through base classes, which in broken code can name each other.
const MOST_BASES: usize = 12;

pub(crate) fn class_named<'a>(run: &'a Run, name: &str) -> Option<Node<'a>> {
    nodes(run).rfind(|node| node.is(Kind::ClassDef) && node.name() == name)
}

impl<'a> Node<'a> {
    /// The function, class or module whose code it is.
    pub(crate) fn scope(self) -> Self {
        self.ancestors().find(|node| node.opens_scope()).unwrap_or(self)
    }

    fn opens_scope(self) -> bool {
        self.kind.is_function() || matches!(self.kind, Kind::ClassDef | Kind::Module)
    }

    pub(crate) fn module(self) -> Self {
        self.ancestors().last().unwrap_or(self)
    }

    /// The `def` whose code it is.
    pub(crate) fn function(self) -> Option<Self> {
        self.scope().of_kind(Kind::FunctionDef)
    }

    /// A scope's nodes, without the insides of the scopes nested in it.
    pub(crate) fn own_nodes(self) -> impl DoubleEndedIterator<Item = Self> {
        let mut hidden_until = if self.opens_scope() { self.id } else { self.end };
        let is_own = |node: &Self| {
            let is_own = node.id >= hidden_until;
            if is_own && node.opens_scope() {
                hidden_until = node.end;
            }
            is_own
        };
        self.subtree().skip(1).filter(is_own).collect::<Vec<_>>().into_iter()
    }

    /// A function's or module's first statement after its docstring.
    pub(crate) fn opening(self) -> Option<Self> {
        self.children(Role::Body).find(|statement| !statement.is_note())
    }

    /// The name that this node gives a value to.
    pub(crate) fn bound_name(self) -> Option<&'a str> {
        match self.kind {
            Kind::Name if self.context == Context::Store => Some(self.name()),
            Kind::Arg | Kind::FunctionDef | Kind::AsyncFunctionDef | Kind::ClassDef => Some(self.name()),
            Kind::Alias => match self.run.program[self.id].names.first() {
                Some(alias) => Some(alias),
                None => self.name().split('.').next(),
            },
            _ => None,
        }
    }

    /// The nodes of this scope that give `name` a value.
    pub(crate) fn bindings(self, name: &str) -> Vec<Self> {
        self.subtree()
            .filter(|&node| node != self && node.bound_name() == Some(name) && node.scope() == self)
            .collect()
    }

    /// Whether this scope has a `global` or `nonlocal` line for `name`.
    pub(crate) fn declares(self, name: &str) -> bool {
        self.subtree().any(|node| {
            matches!(node.kind, Kind::Global | Kind::Nonlocal)
                && node.names.iter().any(|declared| declared == name)
                && node.scope() == self
        })
    }

    /// The scope that `name` belongs to when it is used here.
    pub(crate) fn home_of(self, name: &str) -> Self {
        let innermost = self.scope();
        self.ancestors()
            .filter(|&scope| !scope.is(Kind::Module) && (scope == innermost || scope.kind.is_function()))
            .find(|scope| !scope.bindings(name).is_empty() && !scope.declares(name))
            .unwrap_or(self.module())
    }

    /// Every read and binding of the variable that this node names.
    pub(crate) fn namesakes(self) -> Vec<Self> {
        let name = self.name();
        let home = self.home_of(name);
        // All the nodes of a scope agree on where the name belongs.
        let mut homes = FxHashMap::default();
        home.subtree()
            .filter(|node| node.is_name(name) || node.bound_name() == Some(name))
            .filter(|node| *homes.entry(node.scope().id).or_insert_with(|| node.home_of(name)) == home)
            .collect()
    }

    /// The expression that a plain assignment gives to this target.
    pub(crate) fn assigned(self) -> Option<Self> {
        self.held_by(Kind::Assign, Role::Targets)?.child(Role::Value)
    }

    /// A function's positional parameters.
    pub(crate) fn parameters(self) -> Vec<Self> {
        let signature = self.child(Role::Args).filter(|node| node.is(Kind::Arguments));
        signature
            .iter()
            .flat_map(|list| list.children(Role::Posonlyargs).chain(list.children(Role::Args)))
            .collect()
    }

    /// The class that this `def` is a method of.
    pub(crate) fn class(self) -> Option<Self> {
        self.of_kind(Kind::FunctionDef)?.scope().of_kind(Kind::ClassDef)
    }

    /// This class, then the student's classes that it inherits from.
    pub(crate) fn lineage(self) -> Vec<Self> {
        let mut classes = vec![self];
        for position in 0..MOST_BASES {
            let Some(&class) = classes.get(position) else { break };
            classes.extend(class.children(Role::Bases).filter_map(|base| class_named(self.run, base.name())));
        }
        classes
    }

    /// The `def`s in this class's own body.
    pub(crate) fn methods(self) -> impl DoubleEndedIterator<Item = Self> {
        self.children(Role::Body).filter(|node| node.is(Kind::FunctionDef))
    }

    /// This class's method, whether its own or inherited.
    pub(crate) fn method(self, name: &str) -> Option<Self> {
        self.lineage().into_iter().find_map(|class| class.methods().rfind(|method| method.name() == name))
    }

    /// The student's class that this expression names, or last gave an instance of.
    pub(crate) fn class_of_value(self) -> Option<Self> {
        match self.value() {
            Some(value) if value.kind == ValueKind::Instance => class_named(self.run, &value.type_name),
            _ => class_named(self.run, self.name()),
        }
    }

    /// The student's `def` that this call reaches. For a class, that is its `__init__`.
    pub(crate) fn definition(self) -> Option<Self> {
        let name = self.callee();
        let owner = match self.receiver() {
            Some(receiver) if receiver.calls(&["super"]) => {
                let class = self.function()?.class()?;
                return class.lineage().get(1)?.method(name);
            }
            Some(receiver) if !receiver.held(ValueKind::Module) => {
                return receiver.class_of_value()?.method(name);
            }
            Some(receiver) => nodes(self.run).find(|node| {
                node.is(Kind::Module)
                    && self.run.program.file_of(node.id).name.strip_suffix(".py") == Some(receiver.name())
            })?,
            None => self.home_of(name),
        };
        let is_definition = |node: &Self| matches!(node.kind, Kind::FunctionDef | Kind::ClassDef);
        let imported = || {
            nodes(self.run)
                .filter(|node| node.scope().module() != owner)
                .rfind(|node| is_definition(node) && node.name() == name && node.scope().is(Kind::Module))
        };
        let found = owner.bindings(name).into_iter().rfind(is_definition).or_else(imported)?;
        if found.is(Kind::ClassDef) { found.method("__init__") } else { Some(found) }
    }
}
