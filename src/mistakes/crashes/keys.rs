//! Dictionaries: keys that are missing, nearly right, or of the wrong kind.

use super::checks::remove_guards;
use super::misfit::{Misfit, Need};
use super::numbers::conversion;
use super::spelling::{closest, misspelt};
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    KEY_NOT_STARTED,
    KEY_NEARLY_RIGHT,
    KEY_NOT_CHECKED,
    DICTIONARY_BY_POSITION,
    UNHASHABLE,
    KEYS_FOR_ITEMS,
    DOT_FOR_KEY,
    LIST_FOR_DICTIONARY,
];

/// The failure, the dictionary and the key that it lacked.
pub(super) fn missing_key<'a>(scene: &Scene<'a>) -> Option<(Node<'a>, Seen<'a>, Seen<'a>)> {
    let failure = scene.raised(&[KeyError])?;
    let node = failure.node();
    let place = if node.is(Kind::AugAssign) { node.child(Role::Target)? } else { node };
    let (dictionary, key) = place.indexing().or_else(|| place.receiver().zip(place.inside(&["pop"])))?;
    Some((place, failure.part(dictionary)?, failure.part(key)?))
}

pub(super) fn lacks(dictionary: Seen, key: Seen) -> String {
    let place = dictionary.node();
    format!(
        "On line {}, {} has no key {}. It is {}.{}",
        place.line(),
        place.brief(),
        key.shown(),
        dictionary.described(),
        key.named_whence()
    )
}

/// The texts that a container shows, or that were written into it. Its picture alone may be cut short.
fn texts_in(container: Seen<'_>) -> Vec<&str> {
    let letters = container.string().unwrap_or_default().split_inclusive(|_| true);
    let shown = container.shown().split('\'').skip(1).step_by(2).chain(letters);
    shown.chain(container.origin().node().subtree().filter_map(Node::string)).collect()
}

/// Blames what keeps a key from matching one that is there: its type, case, spaces or spelling.
pub(super) fn mend_key(found: &mut Found, key: Seen, container: Seen) -> Option<()> {
    let (read, origin) = (key.node(), key.origin().node());
    let mut at_both = |fix: &dyn Fn(Node) -> Fix| {
        if origin.is_read() {
            found.at(origin, 0.65, fix(origin));
        }
        found.at(read, 0.4, fix(read));
        Some(())
    };
    let texts = texts_in(container);
    if key.is_number() {
        (container.item_type() == "str" && texts.contains(&key.shown())).then_some(())?;
        return at_both(&|node| if node.calls(&["int"]) { node.unwrap_call() } else { node.wrap("str") });
    }
    if container.item_type() == "int" {
        conversion(key)?;
        return at_both(&|node| if node.calls(&["str"]) { node.unwrap_call() } else { node.wrap("int") });
    }
    let text = key.string()?;
    if origin.is(Kind::Constant) && origin == read && !read.home_of(text).bindings(text).is_empty() {
        return at_both(&|node| node.replace(text));
    }
    let (meant, _) = closest(text.trim(), texts.iter().copied())
        .or(texts.iter().find(|it| **it == text.trim() && **it != text).map(|it| (*it, 1.0)))?;
    if origin.is(Kind::Constant) {
        found.at(origin, 0.68, origin.replace(format!("{meant:?}")));
        let written = container.origin().node().subtree().find(|node| node.string() == Some(meant))?;
        let is_odd = |word: &str| {
            texts
                .iter()
                .filter(|it| {
                    it.chars()
                        .map(char::is_uppercase)
                        .take(2)
                        .eq(word.chars().map(char::is_uppercase).take(2))
                })
                .all(|it| *it == word)
        };
        found.at(written, if is_odd(meant) && !is_odd(text) { 0.8 } else { 0.4 }, written.replace(origin));
        return Some(());
    }
    let method = match meant {
        _ if meant == text.trim() => "strip",
        _ if meant == text.to_lowercase() => "lower",
        _ if meant == text.to_uppercase() => "upper",
        _ if meant.to_lowercase() == text.to_lowercase() => "title",
        _ => return None,
    };
    at_both(&|node| node.append(format!(".{method}()")));
    let mut inputs = nodes(read.run).filter(|call| {
        call.calls(&["input"])
            && call.value().and_then(|it| it.string.as_deref()).is_some_and(|typed| typed.contains(text))
    });
    if let Some(answer) = inputs.next_back().filter(|&answer| answer != origin) {
        found.at(answer, 0.6, answer.append(format!(".{method}()")));
    }
    if origin.calls(&["lower", "upper", "title", "capitalize"]) {
        let wrong = origin.child(Role::Func)?;
        found.at(wrong, 0.75, wrong.set_name(method));
    }
    Some(())
}

fn unchecked_lookups(run: &Run) -> Vec<Fix> {
    let unguarded = remove_guards(run, Node::tests_membership);
    let direct = each(run, Kind::Call, |call| {
        let (table, key) = (call.receiver()?, call.argument(1).and(call.argument(0))?);
        call.calls(&["get", "setdefault"]).then(|| call.replace(format!("{table}[{key}]")))
    });
    [unguarded, direct].concat()
}

const KEY_NOT_STARTED: Mistake = Mistake {
    name: "key-not-started",
    summary: "updated a dictionary entry that did not exist yet",
    recognise: |scene| {
        let (place, dictionary, key) = missing_key(scene)?;
        let statement = place.statement();
        let method = place.held_by(Kind::Attribute, Role::Value).map_or("", Node::name);
        let target = statement
            .child(Role::Target)
            .or(statement.child(Role::Targets))
            .filter(|_| !statement.is(Kind::For));
        let start = match (method, target) {
            ("append" | "extend", _) => "[]",
            ("add", _) => "set()",
            (_, Some(target)) if target.reads_like(place) => "0",
            (_, Some(target)) if target.contains(place) => "{}",
            _ => return None,
        };
        let mut found = Found::new(
            lacks(dictionary, key),
            format!("What does {} hold the first time that this key turns up?", place.brief()),
            "An entry has to exist before it can be added to. Give a new key a starting value, or use get() \
             with a default.",
        );
        let (table, key) = (dictionary.node(), key.node());
        let is_checked = place.conditions().find(|test| test.tests_membership());
        if let Some(test) = is_checked {
            found.at(test, 0.35, test.replace(format!("not ({test})")));
        }
        let is_empty_at_first = dictionary.origin().node().children.is_empty();
        found.before(
            statement,
            if is_empty_at_first { 0.6 } else { 0.3 },
            format!("{table}.setdefault({key}, {start})"),
        );
        let fix = if place.context == Context::Load && start == "0" {
            place.replace(format!("{table}.get({key}, 0)"))
        } else {
            Fix::new()
        };
        found.at(place, if is_empty_at_first { 0.45 } else { 0.2 }, fix);
        found.ending_at(dictionary.origin().node(), 0.2, Fix::new())
    },
    inject: unchecked_lookups,
};

const KEY_NEARLY_RIGHT: Mistake = Mistake {
    name: "key-nearly-right",
    summary: "used a key that differs in type, case, spaces or spelling",
    recognise: |scene| {
        let (_, dictionary, key) = missing_key(scene)?;
        let mut found = Found::new(
            lacks(dictionary, key),
            format!("How does {} differ from the keys that are there?", key.shown()),
            "A key must match exactly. Capitals, spaces and line ends all count, and the number 1 is not \
             the text '1'.",
        );
        mend_key(&mut found, key, dictionary);
        Some(found)
    },
    inject: |run| {
        let slips = each(run, Kind::Subscript, |item| {
            let (_, key) = item.indexing().filter(|_| item.context == Context::Load)?;
            let text = key.string()?;
            Some(key.replace(key.text().replace(text, &misspelt(text, key.id.0)?)))
        });
        let raw = each(run, Kind::Call, |call| {
            call.calls(&["lower", "upper", "strip", "title"]).then_some(call.replace_with(call.receiver()?))
        });
        [slips, raw].concat()
    },
};

const KEY_NOT_CHECKED: Mistake = Mistake {
    name: "key-not-checked",
    summary: "looked up a key without checking that it is there",
    recognise: |scene| {
        let (place, dictionary, key) = missing_key(scene)?;
        let mut found = Found::new(
            lacks(dictionary, key),
            "What should happen when the key is not in the dictionary?",
            "Square brackets fail on a missing key. Check with in first, or use get() with a default.",
        );
        let (table, statement) = (dictionary.node(), place.statement());
        found.at(statement, 0.24, statement.nest(format!("if {} in {table}:", key.node().atom()), ""));
        if place.is(Kind::Subscript) && place.context == Context::Load {
            found.at(place, 0.26, place.replace(format!("{table}.get({}, 0)", key.node().item())));
        }
        if let Some(test) =
            place.conditions().find(|test| test.subtree().any(|part| part.operator() == Some(Operator::In)))
        {
            found.at(test, 0.25, Fix::new());
        }
        found.ending_at(key.node(), 0.2, Fix::new())
    },
    inject: unchecked_lookups,
};

const DICTIONARY_BY_POSITION: Mistake = Mistake {
    name: "dictionary-by-position",
    summary: "asked a dictionary for an item by position",
    recognise: |scene| {
        let drawn = || {
            let failure = scene.raised(&[KeyError])?;
            Some((failure.part(failure.node().inside(&["choice", "shuffle"])?)?, None))
        };
        let indexed = missing_key(scene).map(|(_, dictionary, key)| (dictionary, Some(key)));
        let (dictionary, key) = indexed.or_else(drawn)?;
        (dictionary.item_type() == "str" && key.is_none_or(|key| key.is(ValueKind::Int))).then_some(())?;
        let table = dictionary.node();
        let mut found = Found::new(
            dictionary.story(),
            "Does a dictionary have a position 0?",
            "A dictionary is looked up by key, not by position. A loop over it, or list(...), gives its \
             keys.",
        );
        if let Some(source) = key.and_then(Seen::turn_of).and_then(|(header, _)| header.child(Role::Iter)) {
            found.at(source, 0.55, source.replace(table));
        }
        if let Some(key) = key {
            found.at(key.node(), 0.45, Fix::new());
        }
        found.ending_at(table, if key.is_none() { 0.85 } else { 0.3 }, table.wrap("list"))
    },
    inject: |run| {
        each(run, Kind::For, |header| {
            let table = header.child(Role::Iter)?;
            table.held(ValueKind::Dict).then(|| table.replace(format!("range(len({table}))")))
        })
    },
};

const UNHASHABLE: Mistake = Mistake {
    name: "unhashable-key",
    summary: "used a list or dictionary as a key or as a member of a set",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError]).filter(|_| scene.message().contains("unhashable"))?;
        let direct = scene.misfit(|misfit| misfit.need == Need::Hashable).map(|misfit| misfit.value);
        let is_whole = failure.node().calls(&["set", "Counter", "update", "fromkeys"]);
        let value = direct
            .filter(|_| !is_whole)
            .or_else(|| scene.members("list").first().copied())
            .or(direct)
            .or(failure.argument(0))?;
        let mut found = Found::new(
            value.story(),
            "Which kinds of value can be a key, or a member of a set?",
            "Only values that cannot change: text, numbers and tuples. Use one item of the list, or make it \
             a tuple.",
        );
        let origin = value.origin().node();
        found.at(value.node(), 0.5, value.node().wrap("tuple"));
        if origin.is_read() {
            found.at(origin, 0.45, origin.wrap("tuple"));
        }
        if is_whole {
            found.at(failure.node().argument(0)?, 0.55, Fix::new());
        }
        Some(found)
    },
    inject: |run| {
        let listed = each(run, Kind::Tuple, |key| {
            let inner = key
                .text()
                .strip_prefix('(')?
                .strip_suffix(')')
                .filter(|_| key.child(Role::Elts).is_some_and(|it| it.bytes.start > key.bytes.start))?;
            (key.context == Context::Load && key.role != Role::Right)
                .then(|| key.replace(format!("[{inner}]")))
        });
        [
            listed,
            each(run, Kind::Call, |call| {
                call.inside(&["tuple"]).filter(|it| it.held(ValueKind::List)).map(|_| call.unwrap_call())
            }),
        ]
        .concat()
    },
};

const WHAT_LOOP_GIVES: &str = "What does a loop over a dictionary give each time round?";
const ONLY_KEYS: &str = "It gives only the keys. values() gives the values, and items() gives each key with \
                         its value.";

/// Blames a dictionary, or the view taken of it, that should have been this view.
fn mend_view(found: Found, source: Node, view: &str, strength: f32) -> Option<Found> {
    match source.child(Role::Func).filter(|_| source.calls(&["keys", "values"])) {
        Some(wrong) => found.ending_at(wrong, strength, wrong.set_name(view)),
        None => found.ending_at(source, strength, source.append(format!(".{view}()"))),
    }
}

const KEYS_FOR_ITEMS: Mistake = Mistake {
    name: "loop-gives-keys",
    summary: "expected a loop over a dictionary to give its values",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, ValueError, AttributeError])?;
        let is_keys = |items: Seen| items.is(ValueKind::Dict) || items.type_name() == "dict_keys";
        let unpacked = super::unpacking::unpacking(scene)
            .map(|(_, items)| items)
            .filter(|items| items.node().role == Role::Iter);
        if let Some(items) = unpacked {
            let items =
                items.argument(0).filter(|_| items.node().calls(&["sorted", "list"])).unwrap_or(items);
            (is_keys(items) || items.type_name() == "dict_values").then_some(())?;
            let source = items.node();
            let found = Found::new(
                format!(
                    "The loop on line {} needs two values each time from {}.",
                    source.line(),
                    source.brief()
                ),
                WHAT_LOOP_GIVES,
                ONLY_KEYS,
            );
            return mend_view(found, source, "items", 0.9);
        }
        let indexed = failure.indexing().map(|(container, _)| container);
        let mut values = scene.misfits().into_iter().map(|misfit| misfit.value).chain(indexed);
        let (key, source) = values
            .find_map(|key| Some((key, key.turn_of().filter(|&(_, items)| is_keys(items))?.1.node())))?;
        let mut found = Found::new(
            format!("The loop over {} on line {} gave {}.", source.brief(), source.line(), key.described()),
            WHAT_LOOP_GIVES,
            ONLY_KEYS,
        );
        let table = source.receiver().unwrap_or(source);
        found.at(key.node(), 0.45, key.node().replace(format!("{table}[{}]", key.node())));
        mend_view(found, source, "values", 0.55)
    },
    inject: |run| {
        each(run, Kind::Call, |view| {
            (view.role == Role::Iter && view.calls(&["items", "values"]))
                .then_some(view.replace(view.receiver()?))
        })
    },
};

const DOT_FOR_KEY: Mistake = Mistake {
    name: "dot-and-key-confused",
    summary: "mixed up a dictionary's key and an object's attribute",
    recognise: |scene| {
        let Misfit { value, failure, need } = scene.misfit(|misfit| {
            misfit.need == Need::Attribute && misfit.value.is(ValueKind::Dict)
                || misfit.need == Need::Positions && misfit.value.is(ValueKind::Instance)
        })?;
        let (node, owner) = (failure.node(), value.node());
        let code = match need {
            Need::Attribute if texts_in(value).contains(&node.name()) => {
                format!("{owner}['{}']", node.name())
            }
            Need::Positions => format!("{owner}.{}", node.indexing()?.1.string()?),
            _ => return None,
        };
        Found::new(
            value.story(),
            format!("How do you get at a part of {}?", owner.brief()),
            "A dictionary's entries are reached with square brackets and a key; an object's attributes, \
             with a dot.",
        )
        .ending_at(node, 0.85, node.replace(code))
    },
    inject: |run| {
        each(run, Kind::Subscript, |item| {
            let (table, key) = item.indexing()?;
            let name = key
                .string()
                .filter(|name| name.len() > 3 && name.chars().all(|letter| letter.is_ascii_lowercase()))?;
            (!["class", "from", "pass", "return"].contains(&name))
                .then(|| item.replace(format!("{table}.{name}")))
        })
    },
};

const LIST_FOR_DICTIONARY: Mistake = Mistake {
    name: "key-on-a-list",
    summary: "used a text key on a list or a string",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let (container, key) = failure
            .indexing()
            .filter(|(container, _)| container.length().is_some() && !container.is(ValueKind::Dict))?;
        (key.is(ValueKind::Str) && conversion(key).is_none()).then_some(())?;
        let (node, origin) = (container.node(), container.origin().node());
        let mut found = Found::new(
            format!("{} It is asked for {}.", container.story(), key.shown()),
            format!("What can go in the square brackets after a {}?", container.type_name()),
            "Lists, tuples and text take only whole-number positions. Looking up by name needs a \
             dictionary.",
        );
        if origin.text() == "[]" && container.length() == Some(0) {
            found.at(origin, 0.85, origin.replace("{}"));
        } else if container.item_type() == "dict" {
            found.at(node, 0.55, node.append("[0]"));
            if let Some(read) = container.first_read() {
                found.at(read, 0.45, read.append("[0]"));
            }
        } else {
            found.at(node, 0.25, Fix::new());
            found.at(container.first_read().unwrap_or(origin), 0.28, Fix::new());
        }
        found.ending_at(key.node(), 0.2, key.node().replace(format!("{node}.index({})", key.node())))
    },
    inject: |run| each(run, Kind::Dict, |table| table.children.is_empty().then(|| table.replace("[]"))),
};
