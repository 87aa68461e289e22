//! The wrong kind of container, and lazy values that are not containers at all.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    LAZY_AS_LIST,
    WRONG_CONTAINER,
    LIST_PLUS_ITEM,
    LOOP_OVER_NUMBER,
    RANGE_OF_LIST,
    APPEND_AND_EXTEND,
    USED_UP,
];

const LAZY_AS_LIST: Mistake = Mistake {
    name: "lazy-value-as-list",
    summary: "used a map, zip, generator, view or set as if it were a list",
    recognise: |scene| {
        let misfit = scene.misfit(|misfit| match misfit.value.kind() {
            ValueKind::Iterator => !misfit.needs_number(),
            ValueKind::Set => misfit.needs_container() || has_method(ValueKind::List, misfit.attribute()),
            ValueKind::Range => misfit.need == Need::Like(ValueKind::List),
            _ => false,
        })?;
        let value = misfit.value;
        let origin = value.origin().node();
        let mut found = Found::new(
            value.story(),
            format!("Is {} a list?", one(value.type_name())),
            "It can be looped over, but it is not a list, and cannot do all that a list can.",
        );
        let is_doubtful = value.is(ValueKind::Set) || misfit.attribute() == "sort" && origin == value.node();
        if origin.kind.is_expression() {
            found.at(origin, if is_doubtful { 0.5 } else { 0.85 }, origin.wrap("list"));
        }
        found.ending_at(value.node(), 0.15, value.node().wrap("list"))
    },
};

const WRONG_CONTAINER: Mistake = Mistake {
    name: "wrong-starting-value",
    summary: "started a variable as the wrong kind of value",
    recognise: |scene| {
        let misfit = scene.misfit(|misfit| misfit.need == Need::Attribute)?;
        let starts = [(ValueKind::List, "[]"), (ValueKind::Dict, "{}"), (ValueKind::Set, "set()")];
        let (_, wanted) = starts.into_iter().find(|it| has_method(it.0, misfit.attribute()))?;
        let start = misfit.value.origin().node();
        // With a list, it is nearly always the method that is wrong.
        let is_blank = ["{}", "()", "\"\"", "''", "0", "dict()"].contains(&start.text());
        Found::new(
            misfit.value.story(),
            format!("What kind of value is {start}, and which kind has a method {}()?", misfit.attribute()),
            "Even an empty starting value is of one kind, and has only the methods of that kind.",
        )
        .ending_at(start, 0.55, start.replace(wanted))
        .filter(|_| is_blank && start != misfit.value.node())
    },
};

const LIST_PLUS_ITEM: Mistake = Mistake {
    name: "list-plus-item",
    summary: "added a single item to a list with +",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let (left, Operator::Add, right) = failure.sides()? else { return None };
        let is_list = |side: Seen| side.is(ValueKind::List) || side.is(ValueKind::Tuple);
        let (list, item) = if is_list(left) { (left, right) } else { (right, left) };
        (is_list(list)
            && !matches!(item.kind(), ValueKind::None | ValueKind::Function | ValueKind::Iterator))
        .then_some(())?;
        let (node, single) = (failure.node(), item.node());
        (single.context == Context::Load && single != node).then_some(())?;
        let mut found = Found::new(
            format!("On line {}, {} is added to {}.", node.line(), item.described(), list.described()),
            format!("What can + join to a {}?", list.type_name()),
            format!("Only another {}, even if that holds just one item.", list.type_name()),
        );
        let fix =
            if list.is(ValueKind::List) { single.enlist() } else { single.replace(format!("({single},)")) };
        let is_growing = node.is(Kind::AugAssign)
            || node.statement().assignment().is_some_and(|(target, _)| target.reads_like(list.node()));
        if is_growing {
            found.at(node, 0.4, node.statement().replace(format!("{}.append({single})", list.node())));
        }
        found.ending_at(single, if is_growing { 0.72 } else { 0.35 }, fix)
    },
};

const LOOP_OVER_NUMBER: Mistake = Mistake {
    name: "loop-over-number",
    summary: "looped over a number instead of a range",
    recognise: |scene| {
        let value =
            scene.misfit(|misfit| misfit.value.is_number() && misfit.value.node().role == Role::Iter)?.value;
        let count = value.node();
        let mut found = Found::new(
            value.story(),
            "What are the items that this loop would go through?",
            "A loop goes through items, and a number has none.",
        );
        let is_handed_on = value.reads().iter().any(|read| read.is(Kind::Subscript))
            || value.copies().any(|it| it.action == Action::Returned);
        found.at(count, if is_handed_on { 0.3 } else { 0.75 }, count.wrap("range"));
        if count.calls(&["len"]) {
            found.at(count, 0.7, count.unwrap_call());
        }
        Some(found)
    },
};

const RANGE_OF_LIST: Mistake = Mistake {
    name: "list-for-its-length",
    summary: "used a list where its length was meant, or took the length of a number",
    recognise: |scene| {
        let Misfit { value, failure, .. } = scene.misfit(|misfit| {
            let is_sized = misfit.value.length().is_some() && conversion(misfit.value).is_none();
            let user = misfit.failure.node();
            is_sized
                && misfit.needs_number()
                && (user.calls(&["range", "randint", "randrange"]) || user.sides().is_some())
                || misfit.value.is_number() && user.calls(&["len"])
        })?;
        let (node, user) = (value.node(), failure.node());
        let mut found = Found::new(
            value.story(),
            "Is a count needed here, or the items themselves?",
            "Counting and arithmetic need a number. A list or text has a length, but is not a number; a \
             number has no length.",
        );
        if user.calls(&["len"]) {
            let is_count = user.parent()?.calls(&["range"]);
            return found.ending_at(
                user,
                if is_count { 0.6 } else { 0.25 },
                only_if(is_count, user.unwrap_call()),
            );
        }
        if user.inside(&["range"]).is_some() {
            let counter = user.parent()?.child(Role::Target).map_or("", Node::name);
            let indexes =
                user.parent()?.subtree().any(|part| part.role == Role::Slice && part.mentions(counter));
            found.at(user, if indexes { 0.25 } else { 0.75 }, user.unwrap_call());
        }
        let strength = match user.operator() {
            None => 0.7,
            Some(Operator::Add | Operator::Mult) => return None,
            Some(Operator::Mod) if value.is(ValueKind::Str) => return None,
            _ if value.is(ValueKind::Str) => 0.25,
            _ => 0.4,
        };
        found.ending_at(node, strength, node.wrap("len"))
    },
};

const APPEND_AND_EXTEND: Mistake = Mistake {
    name: "append-and-extend-confused",
    summary: "mixed up append() and extend()",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, AttributeError, ValueError, IndexError])?.node();
        let spreads = |it: &Seen| {
            let is_one_value = it.is(ValueKind::Str) || it.is(ValueKind::Tuple) || it.length().is_none();
            it.node().is_passed_to(&["extend"]) && is_one_value && !it.is(ValueKind::Iterator)
        };
        let given = scene.causes().find(spreads)?;
        let call = given.node().parent()?;
        let method = call.child(Role::Func)?;
        Found::new(
            format!("On line {}, extend() is given {}.", call.line(), given.described()),
            "How many items does that extend() add?",
            "extend() takes its argument apart and adds each piece.",
        )
        .ending_at(method, if call == failure { 0.8 } else { 0.6 }, method.set_name("append"))
    },
};

const USED_UP: Mistake = Mistake {
    name: "read-twice",
    summary: "read a file or an iterator a second time",
    recognise: |scene| {
        (!scene.message().contains("closed file")).then_some(())?;
        let crashed =
            scene.raised(&[ValueError, IndexError, ZeroDivisionError, StopIteration, JSONDecodeError]);
        let on_the_way = crashed.and_then(|_| scene.causes().take(MOST_MOMENTS).find_map(read_again));
        on_the_way
            .or_else(|| sightings(scene, &[Kind::Name], |name| moments(name).take(3).find_map(read_again)))
    },
};

/// Whether all that is left in a file or iterator is taken from it here.
fn is_drained(stream: Node) -> bool {
    let leaves_early = |it: Node| it.subtree().any(|part| matches!(part.kind, Kind::Break | Kind::Return));
    stream.role == Role::Iter && !stream.parent().is_some_and(leaves_early)
        || stream.is_passed_to(&["list", "sum", "max", "min", "sorted", "load"])
        || ["read", "readlines"].contains(&stream.member())
            && stream.parent().and_then(Node::call).is_some_and(|call| call.arguments().is_empty())
}

fn read_again(second: Seen) -> Option<Found> {
    let (stream, origin, is_file) = (second.node(), second.origin().node(), second.is(ValueKind::File));
    let is_stream = is_file || second.is(ValueKind::Iterator) && !second.type_name().starts_with("dict_");
    (is_stream && is_drained(stream) && !nodes(stream.run).any(|it| it.calls(&["seek"]))).then_some(())?;
    let mut earlier = reached(stream.run, Kind::Name).filter(|&it| is_drained(it)).flat_map(Node::events);
    let first = earlier
        .find(|it| it.id < second.id && (it.is_same_object(second) || it.origin().id == second.origin().id))?
        .node();
    let mut found = Found::new(
        format!(
            "Line {} reads from {stream} a second time. It was first gone through on line {}.",
            stream.line(),
            first.line()
        ),
        format!("What is left in {stream} after it has been read once?"),
        "A file or an iterator gives each item only once, and remembers how far it has got.",
    );
    match is_file {
        true => found.before(stream.statement(), 0.8, format!("{stream}.seek(0)")),
        false => found.at(origin, 0.85, origin.wrap("list")),
    }
    Some(found)
}
