//! Special cases that a check should have kept out, and checks that do not do so.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[DIVIDED_BY_ZERO, DIVISOR_FROM_ZERO, COUNT_NEVER_RAISED, GUARD_DOES_NOT_LEAVE, NEVER_EQUAL];

fn zero_divisor<'a>(scene: &Scene<'a>) -> Option<Seen<'a>> {
    Some(scene.raised(&[ZeroDivisionError])?.sides()?.2)
}

const DIVIDED_BY_ZERO: Mistake = Mistake {
    name: "zero-not-checked",
    summary: "divided without allowing for zero",
    recognise: |scene| {
        let zero = zero_divisor(scene)?;
        let mut found = Found::new(
            zero.story(),
            format!("Is {} meant to be 0 here?", zero.node().brief()),
            "Nothing can be divided by 0. Either the value went wrong earlier, or 0 is a case that needs \
             handling of its own.",
        )
        .plain_fact();
        let origin = zero.origin().node();
        blame_missing_check(&mut found, zero, if zero.turn_of().is_some() { 0.25 } else { 0.45 });
        if origin.operator() == Some(Operator::FloorDiv) {
            found.at(origin, 0.5, origin.set_operator(Operator::Div));
        }
        found.ending_at(zero.node(), 0.2, Fix::new())
    },
};

const DIVISOR_FROM_ZERO: Mistake = Mistake {
    name: "divisor-counts-from-zero",
    summary: "divided by a loop counter that starts at 0",
    recognise: |scene| {
        let zero = zero_divisor(scene)?;
        let origin = zero.origin().node();
        let found = Found::new(
            zero.story(),
            format!("Which values does {} go through?", zero.node().brief()),
            "Nothing can be divided by 0, so it matters where a counter starts and ends. A range with no \
             start begins at 0.",
        );
        let Some((_, range)) = zero.turn_of() else {
            let repeat = zero.node().loops().next().filter(|repeat| repeat.is(Kind::While))?;
            repeat.subtree().find(|it| it.bound_name() == Some(zero.node().name()))?;
            return found.ending_at(origin.of_kind(Kind::Constant)?, 0.7, origin.replace(1));
        };
        let range = Some(range.origin().node()).filter(|range| range.calls(&["range"]))?;
        match range.arguments()[..] {
            [_] => found.ending_at(range, 0.8, range.insert_argument(0, 1)),
            [start, ..] if start.value()?.number == Some(0.0) => found.ending_at(start, 0.8, start.shift(1)),
            _ => None,
        }
    },
};

const COUNT_NEVER_RAISED: Mistake = Mistake {
    name: "count-never-updated",
    summary: "divided by a count that nothing had updated",
    recognise: |scene| {
        let zero = zero_divisor(scene)?;
        let counter = zero.node().of_kind(Kind::Name)?;
        let start = zero.origin().node().of_kind(Kind::Constant)?.statement();
        start.assignment().filter(|(target, _)| target.reads_like(counter))?;
        let repeat = counter
            .scope()
            .own_nodes()
            .rfind(|it| it.kind.is_loop() && it.id > start.id && it.id < counter.id)?;
        let mut found = Found::new(
            format!(
                "On line {}, {counter} is still the 0 that line {} gave it.",
                counter.line(),
                start.line()
            ),
            format!("Which line changes {counter}, and has it run?"),
            "A count stays at 0 until a line that adds to it actually runs.",
        );
        match counter.namesakes().into_iter().find(|it| it.bound_name().is_some() && repeat.contains(*it)) {
            Some(update) => {
                found.at(update.conditions().next().filter(|test| repeat.contains(*test))?, 0.35, Fix::new())
            }
            None => found.after(repeat.children(Role::Body).next_back()?, 0.65, format!("{counter} += 1")),
        }
        Some(found)
    },
};

/// Whether an `if` only complains, or does nothing at all.
fn only_complains(check: Node) -> bool {
    check
        .children(Role::Body)
        .all(|line| line.is(Kind::Pass) || line.child(Role::Value).is_some_and(|it| it.calls(&["print"])))
}

const GUARD_DOES_NOT_LEAVE: Mistake = Mistake {
    name: "guard-does-not-leave",
    summary: "noticed a special case, then carried on regardless",
    recognise: |scene| {
        let failure = scene.crash()?;
        let node = failure.node();
        let was_ignored = |check: &Node| {
            let decision = check.events().rfind(|it| it.action == Action::Decided && it.call == failure.call);
            let is_plain = check.is(Kind::If) && check.child(Role::Orelse).is_none() && !check.contains(node);
            is_plain && only_complains(*check) && decision.and_then(Seen::number) == Some(1.0)
        };
        let check = node
            .conditions()
            .filter(|test| test.shares_variable(node))
            .map(Node::statement)
            .find(was_ignored)?;
        let last = check.children(Role::Body).next_back()?;
        let leave = match (check.loops().next(), check.function()) {
            (Some(_), _) => "continue",
            (_, Some(_)) => "return",
            _ => "raise SystemExit",
        };
        let mut found = Found::new(
            format!(
                "The check on line {} was true, and line {} ran afterwards all the same.",
                check.line(),
                node.line()
            ),
            format!("After line {}, where does the program go next?", last.line()),
            "When an if block ends, the lines below it still run, unless something in the block leaves.",
        );
        found.at(last, 0.8, last.insert_after(leave));
        found.ending_at(check.next()?, 0.55, Fix::new())
    },
};

/// The tests that the failing line, or a call on the way to it, had to get past.
fn passed_tests<'a>(scene: &Scene<'a>) -> Vec<Node<'a>> {
    let Some(failure) = scene.crash() else { return Vec::new() };
    let calls = &scene.run.recording.calls;
    let site = calls.get(failure.call.0 as usize).and_then(|call| call.site).map(|site| scene.node(site));
    let tests = [failure.node()].into_iter().chain(site).flat_map(Node::conditions);
    tests.filter(|test| test.statement().count() > 0).collect()
}

const NEVER_EQUAL: Mistake = Mistake {
    name: "check-can-never-match",
    summary: "checked for a special case by comparing with the wrong kind of value",
    recognise: |scene| {
        passed_tests(scene).into_iter().flat_map(Node::subtree).find_map(|test| {
            let (subject, operator, special) = test.of_kind(Kind::Compare)?.sides()?;
            let (value, other) = (subject.latest()?, special.latest()?);
            let is_equality =
                matches!(operator, Operator::Eq | Operator::NotEq | Operator::Is | Operator::IsNot);
            let is_written =
                special.children.is_empty() && (!special.is(Kind::Name) || other.is(ValueKind::Class));
            (is_equality && is_written && value.kind() != other.kind()).then_some(())?;
            let fix = match value.kind() {
                ValueKind::None if other.is(ValueKind::Str) || other.is(ValueKind::Bool) => {
                    special.replace("None")
                }
                ValueKind::Class => special.replace(special.string()?),
                _ if other.is(ValueKind::Class) => subject.wrap("type"),
                _ if value.length() == Some(0) && other.number() == Some(0.0) => subject.wrap("len"),
                _ if value.length() == Some(0) => special.replace(value.shown()),
                _ => return None,
            };
            let mut found = Found::new(
                format!("On line {}, {}, and it is compared with {special}.", test.line(), value.holding()),
                format!("Can {} ever equal {special}?", value.described()),
                "Values of different kinds are not equal, even when both are empty or stand for nothing.",
            );
            found.at(if other.is_number() { subject } else { special }, 0.95, fix);
            found.ending_at(test, 0.35, Fix::new())
        })
    },
};
