//! A cursor over the term tree of a run, so that an entry can describe code in few words.

use std::fmt;
use std::iter::{once, successors};
use std::ops::Deref;

use crate::run::{Run, Value, ValueKind};
use crate::syntax::{Context, Kind, LineNumber, Literal, Operator, Role, Term, TermId};

/// A node, with the run that it belongs to. It displays as its exact source text.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) run: &'a Run,
    pub(crate) id: TermId,
}

/// Every node of the student's own files, in source order.
pub(crate) fn nodes(run: &Run) -> impl DoubleEndedIterator<Item = Node<'_>> {
    run.program.ids().filter(|&id| !run.program.file_of(id).is_test).map(move |id| Node { run, id })
}

/// The student's nodes of one kind whose statement ran.
pub(crate) fn reached(run: &Run, kind: Kind) -> impl DoubleEndedIterator<Item = Node<'_>> {
    nodes(run).filter(move |node| node.is(kind) && node.statement().count() > 0)
}

impl Deref for Node<'_> {
    type Target = Term;

    fn deref(&self) -> &Term {
        &self.run.program[self.id]
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.text())
    }
}

impl<'a> Node<'a> {
    pub(crate) fn at(self, id: TermId) -> Self {
        Self { run: self.run, id }
    }

    pub(crate) fn text(self) -> &'a str {
        self.run.program.text(self.id)
    }

    /// The identifier it holds, or the empty string.
    pub(crate) fn name(self) -> &'a str {
        self.run.program[self.id].name()
    }

    /// For a sentence: "3", or "3 of cell 4".
    pub(crate) fn line(self) -> LineNumber {
        self.run.program.line(self.span)
    }

    pub(crate) fn is(self, kind: Kind) -> bool {
        self.kind == kind
    }

    pub(crate) fn of_kind(self, kind: Kind) -> Option<Self> {
        self.is(kind).then_some(self)
    }

    /// Whether it is an expression that gives a value, so that it can be wrapped in another.
    pub(crate) fn is_read(self) -> bool {
        self.kind.is_expression() && self.context == Context::Load
    }

    /// Whether it is a name that is not being called.
    pub(crate) fn is_variable(self) -> bool {
        self.is(Kind::Name) && self.call().is_none()
    }

    pub(crate) fn shares_variable(self, other: Self) -> bool {
        self.subtree().any(|part| part.is_variable() && other.mentions(part.name()))
    }

    /// Whether it is a statement of its own, whose value nothing uses.
    pub(crate) fn is_discarded(self) -> bool {
        self.run.program.is_discarded(self.id)
    }

    /// Whether the statement is only a text, as a docstring is.
    pub(crate) fn is_note(self) -> bool {
        self.child(Role::Value).is_some_and(|value| value.is_discarded() && value.string().is_some())
    }

    pub(crate) fn tests_membership(self) -> bool {
        matches!(self.operator(), Some(Operator::In | Operator::NotIn))
    }

    pub(crate) fn is_name(self, name: &str) -> bool {
        self.is(Kind::Name) && self.name() == name
    }

    /// Whether it is the same code as `other`, spaces apart.
    pub(crate) fn reads_like(self, other: Self) -> bool {
        let code = |node: Self| node.text().chars().filter(|letter| !letter.is_whitespace());
        code(self).eq(code(other))
    }

    /// Itself, and wherever else the same `and` or `or` compares the same thing.
    pub(crate) fn compared_alike(self) -> Vec<Self> {
        let comparison = self.parent().filter(|it| it.is(Kind::Compare));
        let Some(whole) = comparison.and_then(Self::parent).filter(|it| it.is(Kind::BoolOp)) else {
            return vec![self];
        };
        let sides = whole
            .children(Role::Values)
            .filter(|it| it.is(Kind::Compare))
            .filter_map(|it| it.child(self.role));
        let others = sides.filter(|side| *side != self && side.reads_like(self));
        std::iter::once(self).chain(others).collect()
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.parent.map(|id| self.at(id))
    }

    /// The parent, if it is of this kind and holds the node in this role.
    pub(crate) fn held_by(self, kind: Kind, role: Role) -> Option<Self> {
        self.parent().filter(|parent| parent.is(kind) && self.role == role)
    }

    pub(crate) fn child(self, role: Role) -> Option<Self> {
        self.children(role).next()
    }

    pub(crate) fn children(self, role: Role) -> impl DoubleEndedIterator<Item = Self> {
        self.run.program.children(self.id, role).map(move |id| self.at(id))
    }

    /// From the parent outwards.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        self.run.program.ancestors(self.id).map(move |id| self.at(id))
    }

    /// The node and all beneath it.
    pub(crate) fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        self.run.program.subtree(self.id).map(move |id| self.at(id))
    }

    pub(crate) fn contains(self, inner: Self) -> bool {
        self.run.program.contains(self.id, inner.id)
    }

    pub(crate) fn mentions(self, name: &str) -> bool {
        self.subtree().any(|node| node.is_name(name))
    }

    /// The innermost statement that is or holds the node. The module answers for itself.
    pub(crate) fn statement(self) -> Self {
        self.at(self.run.program.statement_of(self.id).unwrap_or(self.id))
    }

    /// The node before it in the same field, such as the statement above.
    pub(crate) fn previous(self) -> Option<Self> {
        self.sibling(-1)
    }

    pub(crate) fn next(self) -> Option<Self> {
        self.sibling(1)
    }

    fn sibling(self, offset: isize) -> Option<Self> {
        let family = &self.run.program[self.parent?].children;
        let place = family.binary_search(&self.id).ok()?.checked_add_signed(offset)?;
        Some(self.at(*family.get(place)?)).filter(|other| other.role == self.role)
    }

    /// The statements around it within its function, from the parent outwards.
    pub(crate) fn enclosing(self) -> impl Iterator<Item = Self> {
        let scope = self.scope();
        self.ancestors().take_while(move |&node| node != scope).filter(|node| node.kind.is_statement())
    }

    /// The loops around it within its function, innermost first.
    pub(crate) fn loops(self) -> impl Iterator<Item = Self> {
        self.enclosing().filter(|node| node.kind.is_loop())
    }

    /// The tests that stand between its function's start and it, nearest first: those of the
    /// branches and loops around it, and of the `if` statements above it in those blocks.
    pub(crate) fn conditions(self) -> impl Iterator<Item = Self> {
        let scope = self.scope();
        let path = once(self).chain(self.ancestors()).take_while(move |&node| node != scope);
        path.flat_map(|node| {
            let above = successors(node.previous(), |node| node.previous()).filter(|node| node.is(Kind::If));
            node.child(Role::Test).into_iter().chain(above.filter_map(|check| check.child(Role::Test)))
        })
    }

    /// The rest of its file.
    pub(crate) fn following_text(self) -> &'a str {
        self.run.program.file_of(self.id).text.get(self.bytes.end..).unwrap_or_default()
    }

    pub(crate) fn is_elif(self) -> bool {
        self.is(Kind::If) && self.text().starts_with("elif")
    }

    /// The operator and two sides of a binary operation, a `+=`, or a comparison with one link.
    pub(crate) fn sides(self) -> Option<(Self, Operator, Self)> {
        let (left, right) = match self.kind {
            Kind::BinOp => (Role::Left, Role::Right),
            Kind::AugAssign => (Role::Target, Role::Value),
            Kind::Compare if self.operators.len() == 1 => (Role::Left, Role::Comparators),
            _ => return None,
        };
        Some((self.child(left)?, self.operator()?, self.child(right)?))
    }

    /// The container and the index of a subscript.
    pub(crate) fn indexing(self) -> Option<(Self, Self)> {
        Some((self.of_kind(Kind::Subscript)?.child(Role::Value)?, self.child(Role::Slice)?))
    }

    /// A whole-number literal, with its sign.
    pub(crate) fn integer(self) -> Option<i64> {
        match (&self.literal, self.operator()) {
            (Some(Literal::Int(number)), _) => Some(*number),
            (_, Some(Operator::USub)) => self.child(Role::Operand)?.integer()?.checked_neg(),
            _ => None,
        }
    }

    /// A string literal's characters.
    pub(crate) fn string(self) -> Option<&'a str> {
        match &self.run.program[self.id].literal {
            Some(Literal::Str(text)) => Some(text),
            _ => None,
        }
    }

    /// The name that a call uses: `f` in `f(x)`, `append` in `xs.append(x)`; otherwise empty.
    pub(crate) fn callee(self) -> &'a str {
        self.run.program.callee_name(self.id).unwrap_or_default()
    }

    pub(crate) fn calls(self, names: &[&str]) -> bool {
        self.is(Kind::Call) && names.contains(&self.callee())
    }

    /// `xs` in `xs.append(x)`.
    pub(crate) fn receiver(self) -> Option<Self> {
        self.child(Role::Func)?.of_kind(Kind::Attribute)?.child(Role::Value)
    }

    /// A call's positional arguments.
    pub(crate) fn arguments(self) -> Vec<Self> {
        self.children(Role::Args).filter(|_| self.is(Kind::Call)).collect()
    }

    pub(crate) fn argument(self, position: usize) -> Option<Self> {
        self.of_kind(Kind::Call)?.children(Role::Args).nth(position)
    }

    /// `x`, if this is `name(x)` for one of the names.
    pub(crate) fn inside(self, names: &[&str]) -> Option<Self> {
        self.argument(0).filter(|_| self.calls(names) && self.children.len() == 2)
    }

    /// Whether it is an argument of a call to one of the names.
    pub(crate) fn is_passed_to(self, names: &[&str]) -> bool {
        self.held_by(Kind::Call, Role::Args).is_some_and(|call| call.calls(names))
    }

    /// The name after the dot that follows it, or the empty string.
    pub(crate) fn member(self) -> &'a str {
        self.held_by(Kind::Attribute, Role::Value).map_or("", Self::name)
    }

    /// The call that has this node as its callee.
    pub(crate) fn call(self) -> Option<Self> {
        self.held_by(Kind::Call, Role::Func)
    }

    /// The first target and the value of an assignment.
    pub(crate) fn assignment(self) -> Option<(Self, Self)> {
        Some((self.of_kind(Kind::Assign)?.child(Role::Targets)?, self.child(Role::Value)?))
    }

    /// How often it was reached.
    pub(crate) fn count(self) -> u64 {
        self.run.recording.profiles.get(self.id.index()).map_or(0, |profile| profile.count)
    }

    /// The latest value that it had.
    pub(crate) fn value(self) -> Option<&'a Value> {
        self.run.recording.profiles.get(self.id.index())?;
        self.run.recording.last_value(self.id)
    }

    /// Whether its latest value was of this kind.
    pub(crate) fn held(self, kind: ValueKind) -> bool {
        self.value().is_some_and(|value| value.kind == kind)
    }
}
