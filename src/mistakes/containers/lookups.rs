//! Keys that a dictionary does not have.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[KEY_NOT_STARTED, KEY_NEARLY_RIGHT, KEY_NOT_CHECKED, VALUE_AS_KEY, OTHER_KEY_CHECKED];

/// The texts that a container shows, or that were written into it. Its picture alone may be cut short.
pub(super) fn texts_in(container: Seen<'_>) -> Vec<&str> {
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
        let method = place.member();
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
            "An entry has to exist before it can be read or added to. A dictionary does not make one by \
             itself.",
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
        let fix = only_if(place.is_read() && start == "0", place.replace(format!("{table}.get({key}, 0)")));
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
            format!("Is {} meant to be in the dictionary by now?", key.shown()),
            "Looking up a key that is not there fails. Either it should have been stored, or a missing key \
             is a case that needs handling of its own.",
        );
        found.at(place.statement(), 0.24, Fix::new());
        found.at(place, 0.26, Fix::new());
        if let Some(test) =
            place.conditions().find(|test| test.subtree().any(|part| part.operator() == Some(Operator::In)))
        {
            found.at(test, 0.25, Fix::new());
        }
        found.ending_at(key.node(), 0.2, Fix::new())
    },
    inject: unchecked_lookups,
};

const VALUE_AS_KEY: Mistake = Mistake {
    name: "value-used-as-key",
    summary: "looked up one of a dictionary's values as if it were a key",
    recognise: |scene| {
        let (_, dictionary, key) = missing_key(scene)?;
        let origin = key.copies().find(|it| it.node().calls(&["max", "min"])).unwrap_or(key.origin());
        let source = key.turn_of().map(|(_, items)| items).or_else(|| origin.argument(0))?.origin();
        let values = Some(source.node()).filter(|call| call.calls(&["values"]))?;
        let table = values.receiver()?;
        let mut found = Found::new(
            lacks(dictionary, key),
            format!("Is {} one of the keys of {table}, or one of its values?", key.shown()),
            "A dictionary is looked up by key only. A value does not lead back to its key.",
        );
        let strength = if source.part(table)?.is_same_object(dictionary) { 0.8 } else { 0.55 };
        let pick = origin.node();
        match pick.calls(&["max", "min"]) {
            true => found.at(pick, strength, pick.set_arguments([format!("{table}, key={table}.get")])),
            false => found.at(values, strength * 0.8, values.replace(table)),
        }
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Call, |pick| {
            let is_keyed = pick.calls(&["max", "min"]) && pick.child(Role::Keywords).is_some();
            let table = pick.argument(0).filter(|it| is_keyed && it.held(ValueKind::Dict))?;
            Some(pick.replace(format!("{}({}.values())", pick.callee(), table.atom())))
        })
    },
};

const TIDYING: &[&str] = &["lower", "upper", "title", "capitalize", "strip", "int", "str"];

const OTHER_KEY_CHECKED: Mistake = Mistake {
    name: "other-key-checked",
    summary: "checked for a tidied key, then looked up the untidied one",
    recognise: |scene| {
        let (_, dictionary, key) = missing_key(scene)?;
        let tests = reached(scene.run, Kind::Compare).filter(|test| test.tests_membership());
        let (checked, raw) = tests.filter_map(Node::latest).rev().find_map(|test| {
            let (checked, _, table) = test.sides()?;
            let tidied = Some(checked.origin()).filter(|it| it.node().calls(TIDYING))?;
            let mut parts = tidied.node().subtree().filter_map(|part| tidied.part(part));
            let raw = parts.find(|it| it.origin().id == key.origin().id)?;
            (table.is_same_object(dictionary) && checked.shown() != key.shown()).then_some((checked, raw))
        })?;
        let (used, tidied) = (key.node(), checked.origin().node());
        let fix = match checked.node().scope() == used.scope() {
            true => used.replace(checked.node()),
            false => used.replace(tidied.text().replacen(raw.node().text(), &used.atom(), 1)),
        };
        Found::new(
            format!(
                "{} Line {} checked for {}.",
                lacks(dictionary, key),
                checked.node().line(),
                checked.shown()
            ),
            "Do the check and the lookup use the same key?",
            "Tidying or converting a value gives a new one, and leaves the old one as it was.",
        )
        .ending_at(used, 0.88, fix)
    },
    inject: |run| {
        each(run, Kind::Subscript, |item| {
            let (_, key) = item.indexing().filter(|(_, key)| key.calls(TIDYING))?;
            Some(key.replace_with(key.receiver().or(key.argument(0))?))
        })
    },
};
