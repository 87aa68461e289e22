//! A dictionary used as if it were something else, and the reverse.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[DICTIONARY_BY_POSITION, UNHASHABLE, KEYS_FOR_ITEMS, DOT_FOR_KEY, LIST_FOR_DICTIONARY, LARGEST_KEY];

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
            "Does a dictionary have positions?",
            "A dictionary is looked up by key, not by position.",
        );
        if let Some(source) = key.and_then(Seen::turn_of).and_then(|(header, _)| header.child(Role::Iter)) {
            found.at(source, 0.55, source.replace(table));
        }
        if let Some(key) = key {
            found.at(key.node(), 0.45, Fix::new());
        }
        found.ending_at(table, if key.is_none() { 0.85 } else { 0.3 }, table.wrap("list"))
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
            "Only values that cannot change, such as text, numbers and tuples. A list, dictionary or set \
             can change.",
        );
        // A tuple of a dictionary would hold only its keys.
        for place in [value.origin().node(), value.node()].into_iter().filter(|it| it.is_read()).rev() {
            found.at(place, 0.5, only_if(value.is(ValueKind::List), place.wrap("tuple")));
        }
        if is_whole {
            found.at(failure.node().argument(0)?, 0.55, Fix::new());
        }
        Some(found)
    },
};

const WHAT_LOOP_GIVES: &str = "What does a loop over a dictionary give each time round?";

const ONLY_KEYS: &str = "It gives only the keys, unless the dictionary is asked for something else.";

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
        let unpacked =
            unpacking(scene).map(|(_, items)| items).filter(|items| items.node().role == Role::Iter);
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
};

const DOT_FOR_KEY: Mistake =
    Mistake {
        name: "dot-and-key-confused",
        summary: "mixed up a dictionary's key and an object's attribute",
        recognise: |scene| {
            let Misfit { value, failure, need } = scene.misfit(|misfit| {
                misfit.need == Need::Attribute && misfit.value.is(ValueKind::Dict)
                    || misfit.need == Need::Positions && misfit.value.is(ValueKind::Instance)
            })?;
            let (node, owner) = (failure.node(), value.node());
            let (code, idea) = match need {
                Need::Attribute if texts_in(value).contains(&node.name()) => (
                    format!("{owner}['{}']", node.name()),
                    "A dot reaches an attribute, and a dictionary's keys are not attributes.",
                ),
                Need::Positions => (
                    format!("{owner}.{}", node.indexing()?.1.string()?),
                    "Square brackets look up a key, and an object's attributes are not keys.",
                ),
                _ => return None,
            };
            Found::new(value.story(), format!("How do you get at a part of {}?", owner.brief()), idea)
                .ending_at(node, 0.85, node.replace(code))
        },
    };

const LIST_FOR_DICTIONARY: Mistake = Mistake {
    name: "key-on-a-list",
    summary: "used a text key on a list or a string",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let (container, key) = failure.indexing().filter(|(container, _)| {
            matches!(container.kind(), ValueKind::List | ValueKind::Tuple | ValueKind::Str)
        })?;
        (key.is(ValueKind::Str) && conversion(key).is_none()).then_some(())?;
        let (node, origin) = (container.node(), container.origin().node());
        let mut found = Found::new(
            format!("{} It is asked for {}.", container.story(), key.shown()),
            format!("What can go in the square brackets after a {}?", container.type_name()),
            "Lists, tuples and text take only whole-number positions. Looking up by name needs a dictionary.",
        );
        if origin.text() == "[]" && container.length() == Some(0) {
            found.at(origin, 0.85, origin.replace("{}"));
        } else if container.item_type() == "dict" {
            // Which of several records was meant, the run cannot say.
            found.at(node, 0.55, only_if(container.length() == Some(1), node.append("[0]")));
        }
        found.ending_at(node, 0.25, Fix::new())
    },
};

const LARGEST_KEY: Mistake = Mistake {
    name: "keys-compared-for-values",
    summary: "took max() or min() of a dictionary, which compares its keys",
    recognise: |scene| sightings(scene, &[Kind::Call], keys_compared),
};

fn keys_compared(call: Node) -> Option<Found> {
    let table =
        call.inside(&["max", "min"]).filter(|it| it.held(ValueKind::Dict) && call.children.len() == 2)?;
    let chosen = call.latest().filter(|it| it.is(ValueKind::Str))?;
    Found::new(
        format!("On line {}, {} chose {} by its spelling.", call.line(), call.brief(), chosen.shown()),
        "Is it the keys that should be compared, or their values?",
        "Going through a dictionary gives only its keys.",
    )
    .ending_at(call, 0.85, call.insert_argument(usize::MAX, format!("key={}.get", table.atom())))
}
