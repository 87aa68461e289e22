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

const ONLY_ONCE: &str = "A file or an iterator gives each item only once, and remembers how far it has got.";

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
    inject: |run| {
        let unlisted = each(run, Kind::Call, |call| {
            let inner = call.inside(&["list", "sorted"])?;
            matches!(inner.value()?.kind, ValueKind::Iterator | ValueKind::Set | ValueKind::Range)
                .then(|| call.unwrap_call())
        });
        let lazy = each(run, Kind::ListComp, |list| {
            Some(list.replace(format!("({})", list.text().get(1..list.text().len() - 1)?)))
        });
        [unlisted, lazy].concat()
    },
};

const WRONG_CONTAINER: Mistake = Mistake {
    name: "wrong-starting-value",
    summary: "started a variable as the wrong kind of value",
    recognise: |scene| {
        let kinds = [
            (ValueKind::List, "[]"),
            (ValueKind::Dict, "{}"),
            (ValueKind::Set, "set()"),
            (ValueKind::Str, "\"\""),
        ];
        let (misfit, wanted) = scene.misfits().into_iter().find_map(|misfit| {
            let origin = misfit.value.origin().node();
            let is_start =
                ["[]", "{}", "()", "\"\"", "''", "0", "set()", "list()", "dict()"].contains(&origin.text());
            (is_start && origin != misfit.value.node()).then_some(())?;
            let wanted = match misfit.need {
                Need::Number => "0",
                Need::Text => "\"\"",
                Need::Items => "[]",
                Need::Positions | Need::Changeable => "{}",
                Need::Like(kind) => kinds.iter().find(|it| it.0 == kind)?.1,
                _ if misfit.value.length() > Some(0) && has_method(ValueKind::Str, misfit.attribute()) => {
                    return None;
                }
                _ => kinds.iter().find(|it| has_method(it.0, misfit.attribute()))?.1,
            };
            Some((misfit, wanted))
        })?;
        let start = misfit.value.origin().node();
        let is_mismatch = misfit.failure.sides().is_some();
        let is_list_sum = start.text() == "[]" && misfit.needs_number();
        Found::new(
            misfit.value.story(),
            format!(
                "What kind of value is {start}, and what kind does line {} need?",
                misfit.failure.node().line()
            ),
            "Even an empty starting value is of one kind: a number, a text, a list, a dictionary or a set. \
             Each kind allows different things.",
        )
        .ending_at(
            start,
            if is_list_sum {
                0.15
            } else if is_mismatch {
                0.3
            } else {
                0.55
            },
            start.replace(wanted),
        )
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (_, start) = statement.assignment()?;
            let swaps = [("[]", "{}"), ("set()", "{}"), ("\"\"", "0"), ("0", "\"\"")];
            Some(start.replace(swaps.iter().find(|(right, _)| *right == start.text())?.1))
        })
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
    inject: |run| {
        each(run, Kind::List, |list| {
            (list.children.len() == 1 && list.parent()?.operator()? == Operator::Add)
                .then_some(list.replace_with(list.child(Role::Elts)?))
        })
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
            "A loop goes through items, and a number has none. To count, it needs a sequence of numbers.",
        );
        let is_handed_on = value.reads().iter().any(|read| read.is(Kind::Subscript))
            || value.copies().any(|it| it.action == Action::Returned);
        found.at(count, if is_handed_on { 0.3 } else { 0.75 }, count.wrap("range"));
        if count.calls(&["len"]) {
            found.at(count, 0.7, count.unwrap_call());
        }
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Call, |range| {
            range.inside(&["range"]).filter(|_| range.role == Role::Iter).map(|_| range.unwrap_call())
        })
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
    inject: |run| each(run, Kind::Call, |call| call.inside(&["len"]).map(|_| call.unwrap_call())),
};

const APPEND_AND_EXTEND: Mistake = Mistake {
    name: "append-and-extend-confused",
    summary: "mixed up append() and extend()",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, AttributeError, ValueError, IndexError])?;
        let misfits: Vec<_> = scene.misfits().into_iter().map(|misfit| misfit.value).collect();
        let nested = if scene.names_type("list") { scene.members("list") } else { Vec::new() };
        let is_appended = |it: &Seen| it.is(ValueKind::List) && it.node().is_passed_to(&["append"]);
        let appended = misfits.iter().chain(&nested).flat_map(|value| value.copies()).find(is_appended);
        let is_spread = |it: &Seen| {
            it.node().calls(&["extend"]) && it.action != Action::Mutated
                || it.node().is_passed_to(&["extend"])
        };
        let (call, meant, strength) = match appended {
            Some(list) => (list.node().parent()?, "extend", 0.18),
            None if failure.node().calls(&["extend"]) => (failure.node(), "append", 0.8),
            None => {
                let spread = scene.causes().find(is_spread)?.node();
                (if spread.calls(&["extend"]) { spread } else { spread.parent()? }, "append", 0.6)
            }
        };
        let method = call.child(Role::Func)?;
        Found::new(
            format!(
                "On line {}, {}() is given {}.",
                call.line(),
                call.callee(),
                call.argument(0)?.latest()?.described()
            ),
            format!("How many items does that {}() add?", call.callee()),
            if meant == "extend" {
                "append() adds its argument as one item, even if that is a list."
            } else {
                "extend() takes its argument apart and adds each piece."
            },
        )
        .ending_at(method, strength, method.set_name(meant))
    },
    inject: |run| {
        each(run, Kind::Attribute, |method| {
            let other = [("append", "extend"), ("extend", "append")]
                .into_iter()
                .find(|pair| pair.0 == method.name())?;
            Some(method.set_name(other.1))
        })
    },
};

const USED_UP: Mistake = Mistake {
    name: "read-twice",
    summary: "read a file or an iterator a second time",
    recognise: |scene| nothing_left(scene).or_else(|| sightings(scene, &[Kind::Assign], iterator_used_up)),
    inject: |run| {
        each(run, Kind::Call, |call| {
            call.inside(&["list"])?.held(ValueKind::Iterator).then(|| call.unwrap_call())
        })
    },
};

fn nothing_left(scene: &Scene) -> Option<Found> {
    scene.raised(&[ValueError, IndexError, ZeroDivisionError, StopIteration, JSONDecodeError])?;
    let consumes = |node: Node| {
        node.role == Role::Iter
            || node.is_passed_to(&["list", "sum", "max", "min", "sorted", "load"])
            || ["read", "readlines"].contains(&node.member())
    };
    let is_stream = |it: &Seen| {
        (it.is(ValueKind::File) || it.is(ValueKind::Iterator) && !it.type_name().starts_with("dict_"))
            && consumes(it.node())
    };
    let (first, second) = scene.causes().filter(is_stream).take(8).find_map(|second| {
        let mut earlier = reached(scene.run, Kind::Name).filter(|&it| consumes(it)).flat_map(Node::events);
        Some((earlier.find(|it| it.id < second.id && it.is_same_object(second))?.node(), second))
    })?;
    let (stream, origin) = (second.node(), second.origin().node());
    let mut found = Found::new(
        format!(
            "Line {} reads from {stream}, which line {} had already gone through.",
            stream.line(),
            first.line()
        ),
        format!("What is left in {stream} after it has been read once?"),
        ONLY_ONCE,
    );
    if second.is(ValueKind::File) {
        found.before(stream.statement(), 0.65, format!("{stream}.seek(0)"));
        let whole = stream.parent().and_then(Node::call).unwrap_or(stream);
        return found.ending_at(whole, 0.55, Fix::new());
    }
    found.ending_at(origin, 0.8, origin.wrap("list"))
}

fn iterator_used_up(assignment: Node) -> Option<Found> {
    let (target, value) = assignment
        .assignment()
        .filter(|(it, value)| it.is(Kind::Name) && (value.calls(ONE_PASS) || value.is(Kind::GeneratorExp)))?;
    let is_pass = |it: &Node| {
        it.id > assignment.id
            && is_read(*it, target.name())
            && !it.parent().is_some_and(|user| user.calls(&["next"]))
    };
    let passes: u64 = assignment.scope().subtree().filter(is_pass).map(|it| it.statement().count()).sum();
    Found::new(
        format!("{target} is made on line {} and then used more than once.", assignment.line()),
        format!("What is left in {target} after it has been gone through once?"),
        ONLY_ONCE,
    )
    .ending_at(value, 0.88, value.wrap("list"))
    .filter(|_| passes > assignment.count())
}

const ONE_PASS: &[&str] = &["map", "filter", "zip", "reversed", "enumerate"];
