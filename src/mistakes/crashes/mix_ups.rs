//! The right operation on the wrong thing: another variable, another field, or two in each other's place.

use super::containers::has_method;
use super::misfit::{Misfit, Need};
use super::spelling::likeness;
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[WRONG_VARIABLE, WRONG_FIELD, NAMES_SWAPPED, ODD_ONE_OUT, VALUE_FOR_POSITION, CONVERSION_DISCARDED];

/// The variables that would have fitted in place of `name`, each with how likely it was meant.
fn substitutes<'a>(misfit: Misfit<'a>, name: Node<'a>) -> Vec<(&'a str, f32)> {
    let mut others: Vec<(&str, f32)> = Vec::new();
    let user = name.parent().unwrap_or(name);
    let own: Vec<_> =
        name.scope().own_nodes().filter(|it| matches!(it.kind, Kind::Name | Kind::Arg)).collect();
    for binding in &own {
        let Some(other) = binding.bound_name().filter(|&other| !user.mentions(other)) else { continue };
        if !binding.value().is_some_and(|value| misfit.would_fit(value.kind))
            || others.iter().any(|it| it.0 == other)
        {
            continue;
        }
        let is_read_later =
            own.iter().rev().any(|it| it.is_name(other) && it.is_read() && it.id > binding.id);
        let is_alike = likeness(other, name.name()).is_some() || name.name().starts_with(other);
        others.push((
            other,
            if !is_read_later {
                0.55
            } else if is_alike {
                0.42
            } else {
                0.28
            },
        ));
    }
    others.reverse();
    others.sort_by(|first, second| second.1.total_cmp(&first.1));
    others
}

const WRONG_VARIABLE: Mistake = Mistake {
    name: "wrong-variable",
    summary: "used one variable where another was meant",
    recognise: |scene| {
        let sightings =
            wrong_kinds(scene).into_iter().filter(|it| !it.value.is(ValueKind::None)).flat_map(|misfit| {
                let names = misfit.value.reads().into_iter().filter(|read| read.is(Kind::Name));
                names.take(4).map(move |name| {
                    let others = substitutes(misfit, name);
                    let mut found = Found::new(
                        misfit.value.story(),
                        format!("On line {}, is {name} the variable that holds what is needed?", name.line()),
                        format!(
                            "This cannot work with {}. Another variable holds a value of the right kind.",
                            misfit.value.described()
                        ),
                    );
                    for (other, strength) in others.into_iter().take(2) {
                        found.at(name, strength, name.replace(other));
                    }
                    found
                })
            });
        sightings.collect()
    },
    inject: |run| {
        each(run, Kind::Name, |name| {
            let kind = name.value().filter(|_| name.is_read() && name.is_variable())?.kind;
            let is_other = |it: &Node| {
                it.is(Kind::Name)
                    && !it.is_read()
                    && it.id < name.statement().id
                    && it.name() != name.name()
                    && !it.held(kind)
            };
            Some(name.replace(name.scope().own_nodes().rfind(is_other)?))
        })
    },
};

/// The kinds of the items of a short record, read from its picture.
fn field_kinds(record: Seen) -> Vec<ValueKind> {
    let inner = record.shown().get(1..).unwrap_or_default();
    let (mut kinds, mut depth, mut is_quoted, mut is_new) = (Vec::new(), 0, false, true);
    for letter in inner.chars().filter(|letter| *letter != ' ') {
        if std::mem::take(&mut is_new) {
            kinds.push(match letter {
                '\'' => ValueKind::Str,
                '[' => ValueKind::List,
                '(' => ValueKind::Tuple,
                '{' => ValueKind::Dict,
                '0'..='9' | '-' => ValueKind::Int,
                _ => ValueKind::Other,
            });
        }
        match letter {
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth -= 1,
            ',' => is_new = depth == 0,
            _ => {}
        }
    }
    kinds
}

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

const WRONG_FIELD: Mistake = Mistake {
    name: "wrong-field",
    summary: "took the wrong item of a record",
    recognise: |scene| {
        wrong_kinds(scene).into_iter().find_map(|misfit| {
            let (record, index) =
                misfit.value.copies().filter_map(Seen::indexing).find(|(record, index)| {
                    index.node().integer().is_some()
                        && matches!(record.kind(), ValueKind::List | ValueKind::Tuple)
                })?;
            let position = field_kinds(record)
                .into_iter()
                .position(|kind| misfit.would_fit(kind) && kind != misfit.value.kind())?;
            Found::new(
                format!(
                    "On line {}, {}, and the item taken is {}.",
                    record.node().line(),
                    record.holding(),
                    misfit.value.shown()
                ),
                "Which position holds the part that is needed?",
                "Positions count from 0, in the order that the record was put together.",
            )
            .ending_at(index.node(), 0.58, index.node().replace(position))
        })
    },
    inject: |run| {
        each(run, Kind::Subscript, |item| {
            let (record, index) = item.indexing()?;
            let other = usize::from(index.integer()? == 0);
            let kinds = field_kinds(record.latest().filter(|it| !it.is(ValueKind::Str))?);
            (kinds.first()? != kinds.get(1)?).then(|| index.replace(other))
        })
    },
};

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
                "Values are handed to the names strictly in order. enumerate() gives the position first, \
                 and items() the key.",
            );
            let is_digits = super::numbers::conversion(misfit.value).is_some();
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
                ValueKind::Str => odd.wrap("str"),
                ValueKind::List => odd.enlist(),
                ValueKind::Int | ValueKind::Float => odd.replace(0),
                ValueKind::Function => odd.replace(odd.string().unwrap_or(peer.text())),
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
                "The code that uses these values treats them all alike, so they all have to be of the same \
                 kind.",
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
            "Square brackets need the position. Keep that, or find it with index().",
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

/// The variable that a call makes a converted or cleaned copy of.
fn converted(call: Node<'_>) -> Option<Node<'_>> {
    let text =
        call.receiver().filter(|it| it.held(ValueKind::Str) && has_method(ValueKind::Str, call.callee()));
    text.or(call.inside(&["int", "float", "str", "list", "sorted"]))?.of_kind(Kind::Name)
}

const CONVERSION_DISCARDED: Mistake = Mistake {
    name: "conversion-discarded",
    summary: "converted or cleaned a value without keeping the result",
    recognise: |scene| {
        scene.crash()?;
        let discarded = reached(scene.run, Kind::Call).filter(|call| call.is_discarded());
        let (read, call) =
            discarded.filter_map(|call| Some((call, converted(call)?))).find_map(|(call, name)| {
                let first = call.events().find(|it| it.action == Action::Evaluated)?;
                let is_later_read = |read: &Seen| {
                    read.id > first.id
                        && read.node().is_name(name.name())
                        && read.node().is_read()
                        && read.node().scope() == name.scope()
                };
                Some((scene.causes().take(25).find(is_later_read)?, call))
            })?;
        let name = read.node();
        Found::new(
            format!("{} Line {} had already run.", read.story(), call.line()),
            format!("Where does the result of {} go?", call.brief()),
            format!("It makes a new value and leaves {name} as it was. The result has to be assigned."),
        )
        .ending_at(call, 0.88, call.replace(format!("{name} = {call}")))
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (name, call) = statement.assignment()?;
            call.receiver()
                .or(call.inside(&["int", "float", "str", "list"]))?
                .reads_like(name)
                .then(|| statement.replace(call))
        })
    },
};
