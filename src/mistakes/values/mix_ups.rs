//! The right operation on the wrong thing, such as two values in each other's place.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[NAMES_SWAPPED, ODD_ONE_OUT, VALUE_FOR_POSITION];

/// The misfits, and a text that was asked for a key as if it were a dictionary.
fn wrong_kinds<'a>(scene: &Scene<'a>) -> Vec<Misfit<'a>> {
    let keyed = || {
        let failure = scene.raised(&[TypeError])?;
        let (value, _) =
            failure.indexing().filter(|(text, key)| text.is(ValueKind::Str) && key.is(ValueKind::Str))?;
        Some(Misfit { value, need: Need::Like(ValueKind::Dict), failure })
    };
    scene.misfits().into_iter().chain(keyed()).collect()
}

const NAMES_SWAPPED: Mistake = Mistake {
    name: "names-swapped",
    summary: "unpacked values in another order than they come",
    recognise: |scene| {
        wrong_kinds(scene).into_iter().find_map(|misfit| {
            let name = misfit
                .value
                .copies()
                .map(Seen::node)
                .find(|it| it.role == Role::Elts && it.context == Context::Store)?;
            let fits = |other: &Node| {
                other.value().is_some_and(|it| it.kind != misfit.value.kind() && misfit.would_fit(it.kind))
            };
            let other = name.parent()?.children(Role::Elts).find(fits)?;
            let mut found = Found::new(
                misfit.value.story(),
                format!("On line {}, which value goes to {name}, and which to {other}?", name.line()),
                "Values are handed to the names strictly in order, whatever the names say.",
            );
            let is_digits = conversion(misfit.value).is_some();
            let strength =
                if is_digits || misfit.need == Need::Text && !name.statement().mentions("enumerate") {
                    0.3
                } else {
                    0.6
                };
            found.at(name, strength, name.swap(other));
            found.ending_at(other, strength * 0.6, Fix::new())
        })
    },
    inject: |run| {
        each(run, Kind::Tuple, |names| {
            let first = names.child(Role::Elts).filter(|_| names.context == Context::Store)?;
            let second = first.next()?;
            (first.value()?.kind != second.value()?.kind).then(|| first.swap(second))
        })
    },
};

/// The expressions that play the same part as this one: other returns of its function, other
/// items of its list, or the same field of the other rows.
fn peers(node: Node<'_>) -> Vec<Node<'_>> {
    let Some(parent) = node.parent() else { return Vec::new() };
    if let Some(function) = parent.of_kind(Kind::Return).and_then(Node::function) {
        let returns = function.own_nodes().filter(|it| it.is(Kind::Return));
        return returns.filter_map(|it| it.child(Role::Value)).filter(|&it| it != node).collect();
    }
    let is_item = |it: Node| matches!(it.role, Role::Elts | Role::Values) && it.is_read();
    let rows =
        parent.parent().filter(|_| is_item(parent)).into_iter().flat_map(|table| table.children(parent.role));
    let fields: Vec<_> = rows.filter_map(|row| row.children(node.role).nth(node.position as usize)).collect();
    let items = parent
        .children(node.role)
        .filter(|_| fields.is_empty() && matches!(parent.kind, Kind::List | Kind::Dict));
    fields.iter().copied().chain(items).filter(|&it| it != node && is_item(node)).collect()
}

fn kind_of(node: Node) -> Option<ValueKind> {
    let written = || match node.kind {
        Kind::List | Kind::ListComp => Some(ValueKind::List),
        Kind::Tuple => Some(ValueKind::Tuple),
        Kind::JoinedStr => Some(ValueKind::Str),
        _ => node.string().map(|_| ValueKind::Str).or(node.integer().map(|_| ValueKind::Int)),
    };
    node.value().map(|value| value.kind).or_else(written)
}

const ODD_ONE_OUT: Mistake = Mistake {
    name: "odd-one-out",
    summary: "gave one return or one item another kind of value than the rest",
    recognise: |scene| {
        scene.misfits().into_iter().find_map(|misfit| {
            let fits = |peer: &Node| {
                kind_of(*peer).is_some_and(|kind| kind != misfit.value.kind() && misfit.would_fit(kind))
            };
            let (odd, peer) = misfit
                .value
                .reads()
                .into_iter()
                .rev()
                .find_map(|read| Some((read, peers(read).into_iter().find(fits)?)))?;
            let fix = match kind_of(peer)? {
                _ if misfit.value.is(ValueKind::None) => Fix::new(),
                ValueKind::Str => odd.wrap("str"),
                ValueKind::List => odd.enlist(),
                ValueKind::Int | ValueKind::Float if conversion(misfit.value).is_some() => {
                    odd.string().map(|digits| odd.replace(digits)).unwrap_or_default()
                }
                ValueKind::Function => odd.string().map(|name| odd.replace(name)).unwrap_or_default(),
                ValueKind::Instance => odd.wrap(&peer.value()?.type_name),
                _ => Fix::new(),
            };
            Found::new(
                misfit.value.story(),
                format!(
                    "How does {} on line {} differ from {} on line {}?",
                    odd.brief(),
                    odd.line(),
                    peer.brief(),
                    peer.line()
                ),
                "Code that uses such values treats them all alike, so one of another kind can fail where \
                 the rest work.",
            )
            .ending_at(odd, if misfit.value.is(ValueKind::None) { 0.2 } else { 0.85 }, fix)
        })
    },
    inject: |run| {
        let reword = |node: Node| {
            let is_usual = peers(node).iter().any(|&peer| kind_of(peer) == kind_of(node));
            is_usual.then(|| node.replace(if node.string().is_some() { "0" } else { "\"none\"" }))
        };
        each(run, Kind::Constant, reword)
    },
};

const VALUE_FOR_POSITION: Mistake = Mistake {
    name: "value-kept-for-position",
    summary: "kept an item where its position was needed",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, IndexError])?;
        let (container, index) =
            failure.indexing().filter(|(container, _)| !container.is(ValueKind::Dict))?;
        let mut found = Found::new(
            index.story(),
            format!("Is {} a position, or the item at a position?", index.node().brief()),
            "Square brackets need a position. An item does not say where it was found.",
        );
        let taken = index.copies().find(|it| {
            it.indexing().is_some_and(|(from, _)| {
                from.is_same_object(container) || from.node().reads_like(container.node())
            })
        });
        if let Some(item) = taken.map(Seen::node) {
            return found.ending_at(item, 0.8, item.replace_with(item.indexing()?.1));
        }
        let extreme = index.reads().into_iter().find(|read| read.is(Kind::Call))?;
        let list = extreme.inside(&["max", "min", "choice"])?;
        found.at(extreme, 0.7, extreme.replace(format!("{}.index({extreme})", list.atom())));
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            call.inside(&["index"]).filter(|inner| inner.is(Kind::Call)).map(|_| call.unwrap_call())
        })
    },
};
