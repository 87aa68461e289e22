//! The tests that kept a branch from giving the failed operation its value.

use super::failure::{failed_values, is_blank, undefined};
use super::node::Node;
use super::patterns::bindings;
use super::scene::Scene;
use super::seen::Seen;
use crate::syntax::{Context, Kind, Role};

/// The places that could have given the failed operation a value.
fn providers<'a>(scene: &Scene<'a>) -> Vec<Node<'a>> {
    if let Some(name) = undefined(scene) {
        return bindings(name);
    }
    let places = |value: Seen<'a>| {
        let origin = value.origin().node();
        if origin.is(Kind::FunctionDef) || origin.statement().is(Kind::Return) && origin.is(Kind::Constant) {
            let function = origin.of_kind(Kind::FunctionDef).or(origin.function())?;
            return Some(function.own_nodes().filter(|it| it.is(Kind::Return)).collect());
        }
        let (variable, _) = origin.parent()?.assignment()?;
        let changes = |it: &Node| it.context == Context::Store || it.parent().and_then(Node::call).is_some();
        Some(variable.of_kind(Kind::Name)?.namesakes().into_iter().filter(changes).collect::<Vec<_>>())
    };
    failed_values(scene).into_iter().filter(is_blank).filter_map(places).flatten().collect()
}

/// The comparisons that came out false in the `if` tests around those places, each with its `if`.
pub(crate) fn failed_tests<'a>(scene: &Scene<'a>) -> Vec<(Node<'a>, Seen<'a>)> {
    let mut branches: Vec<_> =
        providers(scene).into_iter().flat_map(Node::enclosing).filter(|it| it.is(Kind::If)).collect();
    branches.sort_by_key(|branch| branch.id);
    branches.dedup();
    let comparisons = |branch: Node<'a>| {
        let parts = branch.child(Role::Test).into_iter().flat_map(Node::subtree);
        let recent = move |test: Node<'a>| {
            let is_always_false = test.events().all(|it| it.shown() != "True");
            test.events().rev().take(if is_always_false { 20 } else { 1 })
        };
        let results = parts.filter(|it| it.is(Kind::Compare)).flat_map(recent);
        results.filter(|it| it.shown() == "False").map(move |test| (branch, test))
    };
    branches.into_iter().flat_map(comparisons).collect()
}
