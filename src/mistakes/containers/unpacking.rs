//! Unpacking into more or fewer names than there are values.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[SPLIT_COUNT, NOT_SPLIT, RETURN_COUNT, NO_ENUMERATE, NAME_COUNT];

fn is_looped(value: Seen) -> bool {
    value.node().role == Role::Iter
}

fn story(names: Node, value: Seen) -> String {
    let part = if is_looped(value) { "each item of " } else { "" };
    format!(
        "Line {} has {} to fill from {part}{}.",
        names.line(),
        counted(names.children.len(), "name"),
        value.described()
    )
}

const ONE_EACH: &str = "Unpacking needs exactly one value for each name.";

/// The first `split` that was stored as a record and has another number of pieces than `wanted`.
fn stored_split<'a>(scene: &Scene<'a>, wanted: usize) -> Option<Seen<'a>> {
    let records = scene.members("list").into_iter().map(Seen::origin);
    records
        .filter(|it| it.node().calls(&["split"]) && it.length() != Some(wanted as u64))
        .min_by_key(|it| it.id)
}

const SPLIT_COUNT: Mistake = Mistake {
    name: "split-count-mismatch",
    summary: "unpacked a line that splits into another number of pieces",
    recognise: |scene| {
        let (names, value) = unpacking(scene)?;
        let origin = value.origin();
        let split = match is_looped(value) {
            true => stored_split(scene, names.children.len())?,
            false => origin.part(origin.node().subtree().find(|part| part.calls(&["split"]))?)?,
        };
        let (call, wanted) = (split.node(), names.children.len());
        let text = split.part(call.receiver()?)?;
        let mut found = Found::new(
            format!(
                "Line {} has {} to fill, and {} splits into {}.",
                names.line(),
                counted(wanted, "name"),
                text.described(),
                counted(split.length()?, "piece")
            ),
            "Where does split() cut this particular text?",
            format!("{ONE_EACH} split() cuts at every separator, and only there."),
        );
        mend_split(&mut found, split, names, |pieces| pieces == wanted);
        if split.length()? > wanted as u64 {
            let last = names.children(Role::Elts).next_back()?;
            found.at(last, 0.3, Fix::new());
            let others_fit = call.events().any(|it| it.length() == Some(wanted as u64));
            found.at(
                call,
                if others_fit { 0.75 } else { 0.5 },
                call.insert_argument(1, format!("maxsplit={}", wanted - 1)),
            );
        }
        found.ending_at(
            names,
            if names.statement().count() > 1 || split.length()? < 2 { 0.1 } else { 0.45 },
            Fix::new(),
        )
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            call.statement()
                .assignment()
                .filter(|(names, _)| names.is(Kind::Tuple) && call.calls(&["split"]))?;
            Some(match call.arguments()[..] {
                [] => call.set_arguments(["\",\""]),
                [.., last] => last.remove_item(),
            })
        })
    },
};

const NOT_SPLIT: Mistake = Mistake {
    name: "text-not-split",
    summary: "unpacked or indexed a line without splitting it",
    recognise: |scene| {
        let indexed = || Some(overrun(scene)?.container);
        let text = unpacking(scene).map(|(_, value)| value).or_else(indexed)?;
        let separator = separator_for(text.string()?, |pieces| pieces > 1)?;
        let place = Some(text.node()).filter(|node| node.is_read())?;
        let mut found = Found::new(
            text.story(),
            "What are the items of a piece of text?",
            "The items of a text are its single characters, not its words or fields.",
        );
        let strength = if unpacking(scene).is_some() { 0.8 } else { 0.2 };
        found.at(place, strength, place.append(format!(".split({separator})")));
        if let Some(answer) = Some(text.origin().node()).filter(|origin| origin.calls(&["input"])) {
            found.at(answer, f32::min(strength * 1.5, 0.6), answer.append(format!(".split({separator})")));
        }
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Call, |call| call.calls(&["split"]).then_some(call.replace_with(call.receiver()?)))
    },
};

const RETURN_COUNT: Mistake = Mistake {
    name: "return-count-mismatch",
    summary: "unpacked another number of values than the function returns",
    recognise: |scene| {
        let (names, value) =
            unpacking(scene).filter(|&(_, value)| !value.is(ValueKind::None) && !is_looped(value))?;
        let statement = value.copies().map(Seen::node).filter(|node| node.is(Kind::Return)).last()?;
        let (returned, function) = (statement.child(Role::Value)?, statement.function()?);
        let mut found = Found::new(
            format!("{} That is what line {} returned.", story(names, value), statement.line()),
            format!("How many values does {}() hand back?", function.name()),
            ONE_EACH,
        );
        let same_names = names.children(Role::Elts).all(|name| !function.bindings(name.name()).is_empty());
        let is_odd_one = function.own_nodes().any(|it| {
            it.is(Kind::Return)
                && it
                    .child(Role::Value)
                    .is_some_and(|it| it.children(Role::Elts).count() == names.children.len())
        });
        let is_short = value.length().is_none_or(|length| length < names.children.len() as u64)
            || value.is(ValueKind::Str);
        let fix = only_if(is_short && same_names, returned.replace(names));
        found.at(
            returned,
            if is_odd_one {
                0.85
            } else if is_short {
                0.65
            } else {
                0.3
            },
            fix,
        );
        found.ending_at(names, if is_short { 0.3 } else { 0.65 }, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            Some(
                statement
                    .child(Role::Value)?
                    .of_kind(Kind::Tuple)?
                    .children(Role::Elts)
                    .next_back()?
                    .remove_item(),
            )
        })
    },
};

const NO_ENUMERATE: Mistake = Mistake {
    name: "missing-enumerate-or-zip",
    summary: "looped with two names over single items",
    recognise: |scene| {
        let (names, value) = unpacking(scene)?;
        let source = Some(value.node())
            .filter(|_| is_looped(value) && value.length().is_some() && !value.is(ValueKind::Dict))?;
        let is_several = source.is(Kind::Tuple) && source.children.len() == names.children.len();
        let is_flat =
            !["tuple", "list"].contains(&value.item_type()) && !value.type_name().starts_with("dict");
        (is_several || names.children.len() == 2 && is_flat).then_some(())?;
        let lists: Vec<_> = source.children(Role::Elts).map(|list| list.to_string()).collect();
        Found::new(
            story(names, value),
            format!("What does {} give on each turn?", source.brief()),
            "A loop gives one item at a time: not its position, and not an item from each of several lists.",
        )
        .ending_at(
            source,
            0.75,
            if is_several {
                source.replace(format!("zip({})", lists.join(", ")))
            } else {
                source.wrap("enumerate")
            },
        )
    },
    inject: |run| {
        each(run, Kind::For, |header| {
            let source = header.child(Role::Iter).filter(|source| source.calls(&["enumerate", "zip"]))?;
            let lists: Vec<_> = source.arguments().iter().map(Node::to_string).collect();
            Some(if source.calls(&["zip"]) { source.replace(lists.join(", ")) } else { source.unwrap_call() })
        })
    },
};

const NAME_COUNT: Mistake = Mistake {
    name: "name-count-mismatch",
    summary: "unpacked a record into the wrong number of names",
    recognise: |scene| {
        let (names, value) = unpacking(scene).filter(|(_, value)| !value.is(ValueKind::None))?;
        let origin = value.origin().node();
        let mut found = Found::new(
            format!("{}{}", story(names, value), value.whence()),
            "Which value goes to each name?",
            ONE_EACH,
        );
        (!origin.subtree().any(|part| part.calls(&["split"]))).then_some(())?;
        let wanted = names.children.len();
        let rows = origin.children(Role::Elts).filter(|_| is_looped(value));
        let (regular, odd): (Vec<_>, Vec<_>) =
            rows.partition(|row| row.children(Role::Elts).count() == wanted);
        if let Some(&row) = odd.first().filter(|_| !regular.is_empty()) {
            return found.ending_at(row, 0.7, Fix::new());
        }
        let worked_before = names.children(Role::Elts).any(|name| name.latest().is_some());
        let last = names.children(Role::Elts).next_back()?;
        let fix = only_if(!scene.message().contains("too many"), last.remove_item());
        let is_record = matches!(value.kind(), ValueKind::Tuple | ValueKind::List | ValueKind::Iterator);
        found.at(names, if is_record && !worked_before { 0.32 } else { 0.1 }, fix);
        found.ending_at(origin, 0.3, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Tuple, |names| {
            (names.context == Context::Store && names.children.len() > 2 && !names.text().contains('*'))
                .then_some(names.children(Role::Elts).next_back()?.remove_item())
        })
    },
};
