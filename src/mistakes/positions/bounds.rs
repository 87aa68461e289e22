//! Loops and checks that let an index go past the end.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    RANGE_PAST_END,
    NEIGHBOUR_PAST_END,
    LIMIT_INCLUDED,
    CHECK_AFTER_USE,
    INDEX_WITHOUT_LIMIT,
    ITEM_AS_INDEX,
];

/// The `range` call whose loop gave a variable of the index, with that variable's read.
fn ranges_behind<'a>(overrun: Overrun<'a>) -> Vec<(Seen<'a>, Seen<'a>)> {
    let mut pending = vec![overrun.index];
    let mut ranges = Vec::new();
    for _ in 0..12 {
        let Some(number) = pending.pop() else { break };
        match (number.turn_of(), number.origin().sides()) {
            (Some((_, items)), _) if items.origin().node().calls(&["range"]) => {
                ranges.push((items.origin(), number))
            }
            (None, Some((left, _, right))) => pending.extend([right, left]),
            _ => {}
        }
    }
    ranges
}

fn stop_of(range: Node<'_>) -> Option<Node<'_>> {
    range.argument(1).or(range.argument(0))
}

/// The container whose `len()` a number is, or is one more or less than.
fn measured(number: Seen<'_>) -> Option<Seen<'_>> {
    let mut origin = number.origin();
    if let Some((base, _)) = origin.node().offset() {
        origin = origin.part(base)?.origin();
    }
    origin.node().inside(&["len"]).and_then(|container| origin.part(container))
}

const RANGE_PAST_END: Mistake = Mistake {
    name: "range-past-end",
    summary: "let a range run past the last position",
    recognise: |scene| {
        let overrun =
            overrun(scene).filter(|overrun| overrun.length > 0 && overrun.index.node().offset().is_none())?;
        let (range, counter) = *ranges_behind(overrun).first()?;
        let call = range.node();
        let counts_down = call.argument(2).and_then(Node::integer).is_some_and(|step| step < 0);
        let limit = if counts_down { call.argument(0)? } else { stop_of(call)? };
        let mut found = Found::new(
            overrun.story(),
            format!("Which numbers does {} give, and which positions exist?", call.brief()),
            "Positions run from 0 to one less than the length. A range stops just before its end.",
        );
        let is_direct = counter.id == overrun.index.id;
        let is_foreign = range.part(limit).and_then(measured).is_some_and(|it| {
            !it.is_same_object(overrun.container) && it.length() != Some(overrun.length as u64)
        });
        let overshoots = limit.offset().is_some_and(|(_, amount)| amount > 0) || counts_down;
        (!is_foreign && !overrun.shrank()).then_some(())?;
        let strength = match (is_direct, overshoots) {
            (true, true) => 0.8,
            (true, false) => 0.5,
            _ => 0.35,
        };
        // Stopping sooner mends only a range that is one too long.
        found.at(
            limit.shifted_term(-1),
            strength,
            only_if(is_direct && overrun.excess() == 1, limit.shift(-1)),
        );
        let index = overrun.index.node();
        let is_one_based = call.argument(1).and(call.argument(0)).and_then(Node::integer) == Some(1);
        found.ending_at(index, if is_one_based { 0.45 } else { 0.2 }, only_if(is_one_based, index.shift(-1)))
    },
};

/// The comparisons that a variable of the index had to get past, nearest first.
fn checks<'a>(overrun: Overrun<'a>) -> Vec<Node<'a>> {
    let index = overrun.index.node();
    let carriers = overrun.index.copies().map(Seen::node).take(6).chain([index]);
    let mut checks: Vec<Node> = Vec::new();
    for carrier in carriers.filter(|node| node.is_read()) {
        let is_check = |test: &Node| {
            let direct = test
                .children
                .iter()
                .map(|&side| test.at(side))
                .filter(|side| !side.subtree().any(|it| it.is(Kind::Subscript)));
            test.operators.iter().any(|operator| {
                matches!(operator, Operator::Lt | Operator::LtE | Operator::Gt | Operator::GtE)
            }) && direct.flat_map(Node::subtree).any(|part| {
                let is_variable =
                    part.is(Kind::Name) && part.held(ValueKind::Int) || part.is(Kind::Attribute);
                is_variable && carrier.subtree().any(|used| used.reads_like(part))
            })
        };
        let found: Vec<_> = carrier.conditions().flat_map(Node::subtree).filter(is_check).collect();
        for check in found {
            if !checks.contains(&check) {
                checks.push(check);
            }
        }
    }
    checks
}

const NEIGHBOUR_PAST_END: Mistake = Mistake {
    name: "neighbour-past-end",
    summary: "looked at the item after the last one",
    recognise: |scene| {
        let overrun = overrun(scene).filter(|overrun| overrun.length > 0 && !overrun.shrank())?;
        let index = overrun.index.origin().node();
        let (counter, ahead) = index.offset().filter(|&(_, ahead)| ahead > 0)?;
        let is_step = index.parent()?.assignment().is_some_and(|(target, _)| target.reads_like(counter));
        (!is_step).then_some(())?;
        let mut found = Found::new(
            overrun.story(),
            format!("When {counter} reaches the last position, where does {index} point?"),
            "The last item has no next one, so looking ahead from it goes past the end.",
        );
        let checked = checks(overrun)
            .first()
            .and_then(|check| check.child(Role::Comparators))
            .filter(|it| it.mentions("len"));
        let limit = checked.or_else(|| stop_of(ranges_behind(overrun).first()?.0.node()));
        if let Some(limit) = limit {
            let excess = limit.offset().map_or(0, |(_, amount)| amount).saturating_add(ahead).max(1);
            found.at(limit.shifted_term(-excess), 0.7, limit.shift(-excess));
        }
        found.ending_at(index, 0.3, Fix::new())
    },
};

const LIMIT_INCLUDED: Mistake = Mistake {
    name: "limit-included",
    summary: "let an index equal the length, with <= for < or > for >=",
    recognise: |scene| {
        let overrun = overrun(scene).filter(|overrun| overrun.excess() == 1)?;
        let at_boundary = |check: &Node| {
            let numbers: Vec<_> =
                check.children.iter().filter_map(|&side| check.at(side).value()?.number).collect();
            numbers.windows(2).last().is_some_and(|pair| pair[0] == pair[1])
        };
        let check = checks(overrun)
            .into_iter()
            .filter(|check| {
                check.id < overrun.failure.term || !check.statement().contains(overrun.failure.node())
            })
            .find(at_boundary)?;
        let mut found = Found::new(
            overrun.story(),
            format!("What does {} give when the two sides are equal?", check.brief()),
            "The length itself is not a position: the last one is one less.",
        );
        let limit = check.children(Role::Comparators).next_back()?;
        let is_one_based = check.operators.len() > 1 && check.child(Role::Left)?.integer() == Some(1);
        let is_strict = check.operator() == Some(Operator::Lt)
            && check.statement().is(Kind::While)
            && !check.statement().contains(overrun.failure.node());
        (!is_strict).then_some(())?;
        if let Some(length) =
            limit.latest().map(|it| it.origin().node()).filter(|it| it.calls(&["len"]) && *it != limit)
        {
            found.at(length, 0.45, length.shift(-1));
        }
        found.ending_at(check, 0.8, check.toggle_boundary()).filter(|_| !is_one_based)
    },
};

const CHECK_AFTER_USE: Mistake = Mistake {
    name: "check-after-use",
    summary: "checked an index or a value only after using it",
    recognise: |scene| {
        let failure = scene.crash()?.node();
        let used = failure
            .ancestors()
            .chain([failure])
            .find(|part| part.parent().is_some_and(|it| it.is(Kind::BoolOp)))?;
        let is_guard = |later: &Node| {
            later.id > used.id
                && later.shares_variable(failure)
                && !later.subtree().any(|part| part.kind == failure.kind && part.reads_like(failure))
                && (later.child(Role::Operand).unwrap_or(*later).is(Kind::Name)
                    || later.subtree().any(|part| {
                        part.calls(&["len", "isdigit", "isinstance"])
                            || ["0", "None"].contains(&part.text())
                            || part.operator() == Some(Operator::In)
                    }))
        };
        let condition = used.parent()?;
        let guard = condition.children(Role::Values).find(is_guard)?;
        let mut found = Found::new(
            format!(
                "On line {}, {} failed before {} was looked at.",
                failure.line(),
                failure.brief(),
                guard.brief()
            ),
            "In which order does Python work through the parts of a condition?",
            "It goes from left to right, and stops once the answer is known. A check protects only what comes \
             after it.",
        );
        found.at(used, 0.55, used.swap(guard));
        found.at(guard, 0.5, Fix::new());
        found.ending_at(condition, 0.4, Fix::new())
    },
};

const INDEX_WITHOUT_LIMIT: Mistake = Mistake {
    name: "index-without-limit",
    summary: "moved an index on with nothing to stop it at the end",
    recognise: |scene| {
        let overrun = overrun(scene).filter(|overrun| overrun.length > 0)?;
        let (index, container) = (overrun.index.node(), overrun.container.node());
        let (_, Operator::Add, _) = update_of(overrun.index.origin().node().statement())? else {
            return None;
        };
        checks(overrun).iter().all(|check| !check.mentions("len")).then_some(())?;
        let test = index.loops().next()?.child(Role::Test).filter(|_| index.is(Kind::Name))?;
        Found::new(
            overrun.story(),
            format!("What keeps {index} within {}?", container.brief()),
            "An index that keeps growing passes the end sooner or later, unless something stops it.",
        )
        .ending_at(
            test,
            0.6,
            only_if(
                test.contains(index),
                test.replace(format!("{index} < len({container}) and {}", test.atom())),
            ),
        )
    },
};

const ITEM_AS_INDEX: Mistake = Mistake {
    name: "item-used-as-index",
    summary: "used a loop's item as if it were a position",
    recognise: |scene| {
        let failure = scene.raised(&[IndexError, TypeError])?;
        let (container, index) = failure.node().indexing()?;
        let container = failure
            .part(container)
            .filter(|it| matches!(it.kind(), ValueKind::List | ValueKind::Str | ValueKind::Tuple))?;
        let bound =
            index.subtree().skip(1).find(|it| it.held(ValueKind::Str)).filter(|_| index.is(Kind::Slice));
        let item = failure.part(bound.or(index.offset().map(|(base, _)| base)).unwrap_or(index))?;
        let (header, items) = item.turn_of().filter(|(_, items)| {
            matches!(items.kind(), ValueKind::List | ValueKind::Str | ValueKind::Tuple)
        })?;
        let source = header.child(Role::Iter)?;
        let mut found = Found::new(
            format!(
                "On line {}, {}. The loop on line {} gave it that value.",
                index.line(),
                item.holding(),
                source.line()
            ),
            format!("Does a loop over {} give positions, or the items themselves?", source.brief()),
            "A loop over a list or text gives each item itself, not its position.",
        )
        .plain_fact();
        (items.is_same_object(container) || source.reads_like(container.node())).then_some(())?;
        // A dictionary's keys are rightly used so. Then the mistake was to replace the dictionary.
        container.node().namesakes().iter().all(|it| !it.held(ValueKind::Dict)).then_some(())?;
        let uses = item
            .node()
            .namesakes()
            .into_iter()
            .filter(|it| it.context == Context::Load && it.id > source.id && header.contains(*it));
        let only_indexes =
            uses.into_iter().all(|it| it.role == Role::Slice || it.parent().and_then(Node::offset).is_some());
        found.at(
            source,
            if only_indexes { 0.65 } else { 0.35 },
            source.replace(format!("range(len({source}))")),
        );
        found.ending_at(failure.node(), 0.55, only_if(bound.is_none(), failure.node().replace(item.node())))
    },
};
