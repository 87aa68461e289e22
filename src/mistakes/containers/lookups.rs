//! Keys that a dictionary does not have.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[KEY_NOT_STARTED, KEY_NEARLY_RIGHT, KEY_NOT_CHECKED, VALUE_AS_KEY];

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
    let is_padded = |it: &&str| *it == text.trim() && *it != text;
    let meant = meant_by(text.trim(), texts.iter().copied()).or(texts.iter().copied().find(is_padded))?;
    if origin.is(Kind::Constant) {
        found.at(origin, 0.68, origin.replace(format!("{meant:?}")));
        let written = container.origin().node().subtree().find(|node| node.string() == Some(meant))?;
        found.at(written, 0.5, written.replace(origin));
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
    if origin.calls(&["lower", "upper", "title", "capitalize"]) {
        let wrong = origin.child(Role::Func)?;
        found.at(wrong, 0.75, wrong.set_name(method));
    }
    Some(())
}

fn quoted_variable(key: Seen<'_>) -> Option<&str> {
    key.node().string().filter(|name| !key.node().home_of(name).bindings(name).is_empty())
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
        let is_empty_at_first = dictionary.origin().node().children.is_empty();
        let strength = if is_empty_at_first { 0.75 } else { 0.3 };
        // In a table that was written out, a new key is more likely a wrong one.
        let line = is_empty_at_first.then(|| format!("{table}.setdefault({key}, {start})"));
        found.before(statement, strength, line.unwrap_or_default());
        let fix = place.replace(format!("{table}.get({key}, 0)"));
        found.ending_at(
            place,
            strength * 0.7,
            only_if(is_empty_at_first && place.is_read() && start == "0", fix),
        )
    },
};

const KEY_NEARLY_RIGHT: Mistake = Mistake {
    name: "key-nearly-right",
    summary: "used a key that differs in type, case, spaces or spelling",
    recognise: |scene| {
        let (_, dictionary, key) = missing_key(scene)?;
        if let Some(name) = quoted_variable(key) {
            let (read, question) = (key.node(), "Is that meant as a word, or as the variable of that name?");
            let found = Found::new(
                lacks(dictionary, key),
                question,
                "Quotes make text out of whatever is between them.",
            );
            return found.ending_at(read, 0.75, read.replace(name));
        }
        let mut found = Found::new(
            lacks(dictionary, key),
            format!("How does {} differ from the keys that are there?", key.shown()),
            "A key must match exactly. Capitals, spaces and line ends all count, and the number 1 is not \
             the text '1'.",
        )
        .plain_fact();
        mend_key(&mut found, key, dictionary);
        Some(found)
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
            "Looking up a key that is not there fails. Another key may have been meant, this one may need \
             to be stored first, or a missing key may be a case that needs handling of its own.",
        )
        .plain_fact();
        found.at(place.statement(), 0.24, Fix::new());
        found.at(place, 0.26, Fix::new());
        found.ending_at(key.node(), 0.2, Fix::new())
    },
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
};
