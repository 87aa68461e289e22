//! Unpacking into more or fewer names than there are values.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[SPLIT_COUNT, NOT_SPLIT, RETURN_COUNT, NO_ENUMERATE, NAME_COUNT];

const SPLITS: &[&str] = &["split", "rsplit"];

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
    records.filter(|it| it.node().calls(SPLITS) && it.length() != Some(wanted as u64)).min_by_key(|it| it.id)
}

/// Blames the separator, or a missing check for blank lines, whichever the text suggests.
fn wrongly_split(split: Seen, need: String, is_enough: impl Fn(usize) -> bool) -> Option<Found> {
    let (call, text) = (split.node(), split.part(split.node().receiver()?)?);
    let mut found = Found::new(
        format!(
            "{need}, and {} splits into {}.{}",
            text.described(),
            counted(split.length()?, "piece"),
            text.whence().replace("value", "text")
        ),
        "Where does split() cut this particular text?",
        "split() cuts only where its separator is, so the text decides how many pieces there are.",
    )
    .plain_fact();
    if let Some(separator) = separator_for(text.string()?, is_enough) {
        let place = call.argument(0).filter(|_| !separator.is_empty()).unwrap_or(call);
        found.at(place, 0.8, call.set_arguments([separator]));
    } else if text.string()?.trim().is_empty() && call.loops().next().is_some() {
        let skip = format!("if not {}.strip():\n{}continue", text.node().atom(), call.indent_step());
        found.before(call.statement(), 0.6, skip);
    }
    found.ending_at(call, 0.35, Fix::new())
}

const SPLIT_COUNT: Mistake = Mistake {
    name: "split-count-mismatch",
    summary: "expected another number of pieces than a line splits into",
    recognise: |scene| {
        if let Some(overrun) = overrun(scene).filter(|it| it.index.node().integer().is_some()) {
            let split = Some(overrun.container.origin()).filter(|it| it.node().calls(SPLITS))?;
            let need = format!("Line {} asks for position {}", overrun.index.node().line(), overrun.position);
            return wrongly_split(split, need, |pieces| pieces as i64 > overrun.position.max(1));
        }
        let (names, value) = unpacking(scene)?;
        let (origin, wanted) = (value.origin(), names.children.len());
        let split = match is_looped(value) {
            true => stored_split(scene, wanted)?,
            false => origin.part(origin.node().subtree().find(|part| part.calls(SPLITS))?)?,
        };
        let need = format!("Line {} has {} to fill", names.line(), counted(wanted, "name"));
        let mut found = wrongly_split(split, need, |pieces| pieces == wanted)
            .filter(|_| split.length() != Some(wanted as u64))?;
        let call = split.node();
        if split.length()? > wanted as u64 && call.events().any(|it| it.length() == Some(wanted as u64)) {
            found.at(call, 0.75, call.insert_argument(1, format!("maxsplit={}", wanted - 1)));
        }
        found.ending_at(names, 0.35, Fix::new())
    },
};

const NOT_SPLIT: Mistake = Mistake {
    name: "text-not-split",
    summary: "unpacked a line without splitting it",
    recognise: |scene| {
        let (_, text) = unpacking(scene)?;
        let separator = separator_for(text.string()?, |pieces| pieces > 1)?;
        let place = Some(text.node()).filter(|node| node.is_read())?;
        Found::new(
            text.story(),
            "What are the items of a piece of text?",
            "The items of a text are its single characters, not its words or fields.",
        )
        .ending_at(place, 0.8, place.append(format!(".split({separator})")))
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
        let is_short = value.length().is_none_or(|length| length < names.children.len() as u64)
            || value.is(ValueKind::Str);
        let fix = only_if(is_short && same_names, returned.replace(names));
        found.at(returned, if is_short { 0.7 } else { 0.35 }, fix);
        found.ending_at(names, if is_short { 0.3 } else { 0.65 }, Fix::new())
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
};

const NAME_COUNT: Mistake = Mistake {
    name: "name-count-mismatch",
    summary: "unpacked a record into the wrong number of names",
    recognise: |scene| {
        let is_record = |it: &Seen| it.is(ValueKind::Tuple) || it.is(ValueKind::List);
        let (names, value) = unpacking(scene).filter(|(_, value)| is_record(value))?;
        let origin = value.origin().node();
        (!origin.subtree().any(|part| part.calls(SPLITS))).then_some(())?;
        let mut found =
            Found::new(story(names, value) + &value.whence(), "Which value goes to each name?", ONE_EACH);
        let rows = origin.children(Role::Elts).filter(|_| is_looped(value));
        let (regular, odd): (Vec<_>, Vec<_>) =
            rows.partition(|row| row.children(Role::Elts).count() == names.children.len());
        match odd.first().filter(|_| !regular.is_empty()) {
            Some(&row) => found.at(row, 0.7, Fix::new()),
            None => found.at(names, 0.35, Fix::new()),
        }
        found.ending_at(origin, 0.3, Fix::new())
    },
};
