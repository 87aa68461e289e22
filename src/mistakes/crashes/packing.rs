//! Several values that were packed into one by accident, or were not packed when they had to be.

use super::stale_values::failed_values;
use super::unpacking::unpacking;
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[LIST_FOR_STAR_ARGS, JOINED_WITH_AND, TUPLE_WITHOUT_COMMA];

const LIST_FOR_STAR_ARGS: Mistake = Mistake {
    name: "list-for-star-args",
    summary: "passed one list to a function that collects separate arguments with *",
    recognise: |scene| {
        scene.raised(&[TypeError, AttributeError, IndexError, ValueError])?;
        let is_nested = |it: &Seen| it.length() == Some(1) && ["list", "tuple"].contains(&it.item_type());
        let packed = scene.causes().take(40).find(|it| it.node().role == Role::Vararg && is_nested(it))?;
        let parameter = packed.node();
        let calls = &scene.run.recording.calls;
        let call = scene.node(calls.get(packed.call.0 as usize)?.site?);
        let list = *call.arguments().last().filter(|it| !it.is(Kind::Starred))?;
        let mut found = Found::new(
            format!(
                "After the call on line {}, {} holds {}.",
                call.line(),
                parameter.name(),
                packed.described()
            ),
            format!("How many items are in {}?", parameter.name()),
            "A * in a def collects all the arguments into a tuple, so one list becomes one item. A * in the \
             call spreads a list out.",
        );
        found.at(list, 0.7, list.replace(format!("*{}", list.atom())));
        let unstarred = parameter.splice(parameter.bytes.start - 1..parameter.bytes.start, "");
        found.ending_at(parameter, 0.65, unstarred)
    },
    inject: |run| {
        each(run, Kind::Starred, |spread| {
            spread.held_by(Kind::Call, Role::Args)?.definition()?;
            Some(spread.replace(spread.child(Role::Value)?))
        })
    },
};

const JOINED_WITH_AND: Mistake = Mistake {
    name: "values-joined-with-and",
    summary: "wrote and between values that needed a comma",
    recognise: |scene| {
        let is_joined = |it: &Node| {
            it.is(Kind::BoolOp)
                && it.operator() == Some(Operator::And)
                && it.children(Role::Values).all(|part| !part.held(ValueKind::Bool))
        };
        let passed = || {
            let call = scene.refused_call().filter(|_| scene.message().contains("missing"))?;
            call.node().arguments().into_iter().find(is_joined)
        };
        let single = scene.misfit(|misfit| misfit.needs_container()).map(|misfit| misfit.value);
        let value = unpacking(scene).map(|(_, value)| value).or(single);
        let joined = value.and_then(|it| it.copies().map(Seen::node).find(is_joined)).or_else(passed)?;
        let parts: Vec<_> = joined.children(Role::Values).map(Node::item).collect();
        Found::new(
            format!("On line {}, {}.", joined.line(), joined.latest()?.holding()),
            format!("How many values does {} give?", joined.brief()),
            "and gives just one of the values beside it. Commas keep them all.",
        )
        .ending_at(joined, 0.92, joined.replace(parts.join(", ")))
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            let values =
                statement.child(Role::Value)?.of_kind(Kind::Tuple).filter(|it| it.children.len() > 1)?;
            Some(
                values.replace(values.children(Role::Elts).map(Node::atom).collect::<Vec<_>>().join(" and ")),
            )
        })
    },
};

/// Whether an expression stands alone in round brackets that are not a call's.
fn is_bracketed(node: Node) -> bool {
    let source = &node.run.program.file_of(node.id).text;
    let is_only_argument = node.role == Role::Args && node.parent().is_some_and(|it| it.children.len() == 2);
    source[..node.bytes.start].ends_with('(') && node.following_text().starts_with(')') && !is_only_argument
}

const TUPLE_WITHOUT_COMMA: Mistake = Mistake {
    name: "tuple-without-comma",
    summary: "wrote (x) for a tuple of one item",
    recognise: |scene| {
        let needs_tuple =
            |misfit: super::misfit::Misfit| misfit.needs_container() || misfit.would_fit(ValueKind::Tuple);
        let values = match scene.crash()?.node().calls(&["execute"]) {
            true => failed_values(scene).into_iter().skip(3).collect(),
            false => Vec::from_iter(scene.misfit(needs_tuple).map(|misfit| misfit.value)),
        };
        let is_single = |it: &Node| is_bracketed(*it) && !it.held(ValueKind::Tuple) && !it.is(Kind::BinOp);
        let item = values.into_iter().flat_map(Seen::reads).find(is_single)?;
        Found::new(
            format!("On line {}, ({}) gives {}.", item.line(), item.brief(), item.latest()?.described()),
            "What makes a tuple: the brackets, or the comma?",
            "Brackets alone only group. A tuple of one item needs a comma after it, as in (x,).",
        )
        .ending_at(item, 0.88, item.replace(format!("{item},")))
    },
    inject: |run| {
        each(run, Kind::Tuple, |tuple| {
            let only =
                tuple.child(Role::Elts).filter(|it| tuple.children.len() == 1 && !it.is(Kind::Starred))?;
            Some(tuple.replace(format!("({only})")))
        })
    },
};
