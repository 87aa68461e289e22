//! Shapes of code that several topics look for: updates, starting values and bindings.

use super::node::Node;
use crate::syntax::{Context, Kind, Operator, Role};

pub(crate) fn is_read(node: Node, name: &str) -> bool {
    node.is_name(name) && node.context == Context::Load
}

/// Whether the rest of a statement's function or module uses a variable.
pub(crate) fn is_read_after(statement: Node, name: &str) -> bool {
    statement.scope().subtree().any(|node| node.id >= statement.end && is_read(node, name))
}

/// The target, operator and amount of `x += y` or `x = x + y`.
pub(crate) fn update_of(statement: Node) -> Option<(Node, Operator, Node)> {
    if statement.is(Kind::AugAssign) {
        return statement.sides();
    }
    let (target, value) = statement.assignment()?;
    match value.of_kind(Kind::BinOp)?.sides()? {
        (left, operator, right) if left.reads_like(target) => Some((target, operator, right)),
        (left, operator, right) if right.reads_like(target) => Some((target, operator, left)),
        _ => None,
    }
}

/// Whether a node adds to what a variable already holds.
pub(crate) fn builds_on(node: Node, name: &str) -> bool {
    let grows =
        node.calls(&["append", "add", "extend"]) && node.receiver().is_some_and(|it| it.is_name(name));
    grows || update_of(node).is_some_and(|(target, ..)| target.is_name(name))
}

/// Whether it is what a total, product, text or collection starts from.
pub(crate) fn is_blank_start(value: Node) -> bool {
    let is_empty = matches!(value.kind, Kind::List | Kind::Dict) && value.children.is_empty();
    is_empty || matches!(value.integer(), Some(0 | 1)) || value.string() == Some("")
}

/// The variable that a statement such as `total = 0` or `names = []` starts off.
pub(crate) fn started_by(statement: Node<'_>) -> Option<&str> {
    let (target, value) = statement.assignment()?;
    (target.is(Kind::Name) && is_blank_start(value)).then(|| target.name())
}

/// The last assignment to a variable that is written above a statement in its scope.
pub(crate) fn assignment_above<'a>(statement: Node<'a>, name: &str) -> Option<Node<'a>> {
    let assigns = |node: &Node| node.assignment().is_some_and(|(target, _)| target.is_name(name));
    let scope = statement.scope();
    scope.subtree().rfind(|node| node.id < statement.id && assigns(node) && node.scope() == scope)
}

pub(crate) const LOOPS: &[Kind] = &[Kind::For, Kind::While];

pub(crate) const UPDATES: &[Kind] = &[Kind::Assign, Kind::AugAssign];

#[rustfmt::skip]
pub(crate) const BUILTINS: &[&str] = &[
    "print", "input", "int", "float", "str", "len", "range", "list", "dict", "set", "tuple", "sum", "min",
    "max", "abs", "round", "sorted", "reversed", "enumerate", "zip", "map", "filter", "open", "type", "bool",
    "chr", "ord", "any", "all", "pow", "next", "format", "isinstance", "super", "exit", "divmod", "id", "bin",
];

pub(crate) fn bindings(name: Node<'_>) -> Vec<Node<'_>> {
    name.namesakes().into_iter().filter(|other| other.bound_name().is_some()).collect()
}

/// The `self.name` targets in a class and those that it inherits from.
pub(crate) fn stores(class: Node<'_>) -> Vec<Node<'_>> {
    let parts = class.lineage().into_iter().flat_map(Node::subtree);
    parts.filter(|node| node.is(Kind::Attribute) && node.context == Context::Store).collect()
}

/// A fitting first value for a variable, judged by what is done with it.
pub(crate) fn starting_value(name: Node) -> &'static str {
    let values = bindings(name).into_iter().filter_map(|target| target.statement().child(Role::Value));
    let parts: Vec<_> = values.flat_map(Node::subtree).collect();
    let has = |test: fn(&Node) -> bool| parts.iter().any(test);
    if has(|part| part.is(Kind::List)) {
        "[]"
    } else if has(|part| {
        part.string().is_some() && part.role != Role::Slice && part.role != Role::Args
            || part.calls(&["str"])
            || part.is(Kind::JoinedStr)
    }) {
        "\"\""
    } else if has(|part| part.text() == "False") {
        "True"
    } else if name.statement().operator() == Some(Operator::Mult) {
        "1"
    } else {
        "0"
    }
}

/// The separator that would cut `text` into `wanted` pieces, as an argument list for `split`.
pub(crate) fn separator_for(text: &str, wanted: impl Fn(usize) -> bool) -> Option<String> {
    let separator = [",", ";", ":", "\t", "|", "-", "/", "="]
        .into_iter()
        .find(|it| text.contains(it) && wanted(text.split(it).count()));
    let by_spaces = || wanted(text.split_whitespace().count()).then(String::new);
    separator.map(|separator| format!("{separator:?}")).or_else(by_spaces)
}
