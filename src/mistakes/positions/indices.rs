//! Positions that a sequence does not have.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    LENGTH_AS_INDEX,
    RANDOM_PAST_END,
    COUNTED_FROM_ONE,
    STORE_PAST_END,
    EMPTY_SEQUENCE,
    MISSING_ARGUMENTS,
    VALUE_FOR_POSITION,
    NO_SUCH_POSITION,
];

const POSITIONS: &str = "Positions start at 0, so the last one is one less than the length.";

const LENGTH_AS_INDEX: Mistake = Mistake {
    name: "length-as-index",
    summary: "used a length as a position",
    recognise: |scene| {
        let overrun = overrun(scene).filter(|overrun| overrun.excess() == 1 && overrun.length > 0)?;
        let origin = overrun.index.origin();
        let is_length = |value: Seen| value.origin().node().calls(&["len"]);
        let is_mirrored = matches!(origin.sides(), Some((left, Operator::Sub, _)) if is_length(left));
        (is_length(origin) || is_mirrored).then_some(())?;
        let mut found = Found::new(
            overrun.story(),
            format!("What is the last position among {}?", counted(overrun.length, "item")),
            POSITIONS,
        );
        found.at(origin.node(), 0.8, origin.node().shift(-1));
        if is_mirrored {
            let length = origin.sides()?.0.node();
            found.at(length, 0.4, length.shift(-1));
        }
        found.ending_at(overrun.index.node(), 0.3, overrun.index.node().shift(-1))
    },
};

const RANDOM_PAST_END: Mistake = Mistake {
    name: "random-index-past-end",
    summary: "drew a random position that can be past the end",
    recognise: |scene| {
        let overrun = overrun(scene)?;
        let drawn = overrun.index.sides().map_or(overrun.index, |(left, ..)| left);
        let draw = Some(drawn.origin().node()).filter(|call| call.calls(&["randint", "randrange"]))?;
        let top = *draw.arguments().get(..2).unwrap_or(&draw.arguments()).last()?;
        let mut found = Found::new(
            overrun.story(),
            format!("What is the largest number that {} can give?", draw.brief()),
            format!("randint() includes both of its ends; randrange() leaves out the top. {POSITIONS}"),
        );
        found.at(top.shifted_term(-1), 0.8, top.shift(-overrun.excess()));
        Some(found)
    },
};

const COUNTED_FROM_ONE: Mistake = Mistake {
    name: "counted-from-one",
    summary: "used a number that counts from 1 as a position",
    recognise: |scene| {
        let overrun =
            overrun(scene).filter(|it| it.length > 1 && it.position == it.length && !it.shrank())?;
        let (index, origin) = (overrun.index.node(), overrun.index.origin().node());
        let is_typed = origin.calls(&["int"]);
        // A written position that worked before is right: it is this sequence that is short.
        let is_written = origin.integer().is_some() && overrun.failure.node().count() == 1;
        // So it is where text had fewer pieces than usual.
        let is_written = is_written && !overrun.container.origin().node().calls(&["split"]);
        ((is_typed || is_written) && overrun.index.turn_of().is_none()).then_some(())?;
        Found::new(
            overrun.story() + &overrun.index.named_whence(),
            format!("Which positions does {} have?", overrun.container.node().brief()),
            POSITIONS,
        )
        .ending_at(index, if is_typed { 0.6 } else { 0.45 }, index.shift(-1))
    },
};

const STORE_PAST_END: Mistake = Mistake {
    name: "store-past-end",
    summary: "assigned to a position to make a list grow",
    recognise: |scene| {
        let overrun = overrun(scene)
            .filter(|overrun| overrun.failure.node().context == Context::Store || overrun.length == 0)?;
        let (place, list) = (overrun.failure.node(), overrun.container.node());
        let statement = place.statement();
        let (target, value) =
            statement.assignment().or_else(|| statement.sides().map(|(target, _, value)| (target, value)))?;
        (target.contains(place) && overrun.container.is(ValueKind::List)).then_some(())?;
        let mut found = Found::new(
            overrun.story(),
            "Can assigning to a position make a list longer?",
            "Assigning only replaces an item that is already there. Adding an item is a different operation.",
        );
        let is_empty = overrun.length == 0;
        if statement.is(Kind::Assign) && target == place {
            let fix = statement.replace(format!("{list}.append({})", value.item()));
            found.at(statement, if is_empty { 0.6 } else { 0.2 }, fix);
            found.at(place, if is_empty { 0.4 } else { 0.15 }, Fix::new());
        }
        let start = overrun.container.origin().node();
        let size = start.sides().map(|(_, _, size)| size);
        let fix = size.filter(|_| overrun.excess() == 1).map(|size| size.shift(1)).unwrap_or_default();
        found.ending_at(size.unwrap_or(start), 0.55, fix)
    },
};

const EMPTY_SEQUENCE: Mistake = Mistake {
    name: "empty-sequence",
    summary: "took an item from something empty",
    recognise: |scene| {
        let failure = scene.raised(&[IndexError, ValueError, KeyError, StatisticsError])?;
        let node = failure.node();
        let taken_from = match node.indexing() {
            Some((container, _)) if scene.has_raised(IndexError) && node.context == Context::Load => {
                container
            }
            _ if node.calls(&["pop", "popleft", "popitem"]) => node.receiver()?,
            _ if node.calls(&["max", "min", "choice", "mean", "median", "heappop"]) => node.argument(0)?,
            _ => return None,
        };
        let empty = failure.part(taken_from).filter(|container| container.length() == Some(0))?;
        let mut found = Found::new(
            empty.story(),
            format!("Is {} meant to be empty here?", taken_from.brief()),
            "Something empty has no first, last or largest item. Either it should have been filled, or this \
             is a case that needs handling of its own.",
        );
        blame_missing_check(&mut found, empty, 0.35);
        found.at(node, 0.3, Fix::new());
        let on_spaces = |it: &Seen| it.node().inside(&["split"]).and_then(Node::string) == Some(" ");
        if let Some(split) = scene.causes().find(on_spaces).filter(|_| empty.is(ValueKind::Str)) {
            found.at(split.node(), 0.75, split.node().set_arguments([""]));
        }
        Some(found)
    },
};

const MISSING_ARGUMENTS: Mistake = Mistake {
    name: "missing-command-line-argument",
    summary: "read a command-line argument that was not given",
    recognise: |scene| {
        let overrun = overrun(scene).filter(|overrun| overrun.container.origin().node().name() == "argv")?;
        let item = overrun.failure.node();
        let mut found = Found::new(
            overrun.story(),
            "What was typed after the script's name when it was started?",
            "argv holds the script's name and then each word typed after it, so its length depends on how \
             the program was started.",
        );
        found.at(item.statement(), 0.6, Fix::new());
        found.ending_at(item, 0.5, Fix::new())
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
};

const NO_SUCH_POSITION: Mistake = Mistake {
    name: "no-such-position",
    summary: "asked for a position that a list or a text does not have",
    recognise: |scene| {
        let overrun = overrun(scene).filter(|it| it.length > 0 && it.position >= it.length)?;
        Found::new(
            overrun.story(),
            format!("Which is not as you expected, the position or {}?", overrun.container.node().brief()),
            "Positions count from 0, so the last one is one less than the length.",
        )
        .plain_fact()
        .ending_at(overrun.failure.node(), 0.1, Fix::new())
    },
};
