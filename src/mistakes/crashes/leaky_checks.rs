//! A check that was meant to keep a failing case out, and let it through.

use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[NEVER_EQUAL, OTHER_VARIABLE_CHECKED, LIMIT_TOO_LOW];

/// The tests that the failing line, or a call on the way to it, had to get past.
fn passed_tests<'a>(scene: &Scene<'a>) -> Vec<Node<'a>> {
    let Some(failure) = scene.crash() else { return Vec::new() };
    let calls = &scene.run.recording.calls;
    let site = calls.get(failure.call.0 as usize).and_then(|call| call.site).map(|site| scene.node(site));
    let tests = [failure.node()].into_iter().chain(site).flat_map(Node::conditions);
    tests.filter(|test| test.statement().count() > 0).collect()
}

/// The values that the failed operation worked on.
fn operands<'a>(scene: &Scene<'a>) -> Vec<Seen<'a>> {
    let values = scene.crash().into_iter().flat_map(|failure| failure.linked(Reason::Operand));
    values.filter(|value| !matches!(value.kind(), ValueKind::Function | ValueKind::Class)).collect()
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
                "Values of different kinds are never equal: None, 0, \"\" and [] are four different things.",
            );
            found.at(if other.is_number() { subject } else { special }, 0.95, fix);
            found.ending_at(test, 0.35, Fix::new())
        })
    },
    inject: |run| {
        each(run, Kind::Compare, |test| {
            let (subject, _, special) = test.sides()?;
            match special.text() {
                "0" => subject.inside(&["len"]).map(|_| subject.unwrap_call()),
                "\"\"" | "''" | "[]" => Some(special.replace("None")),
                "None" => Some(test.replace(
                    test.text().replace("is not", "!=").replace(" is ", " == ").replace("None", "\"None\""),
                )),
                _ => None,
            }
        })
    },
};

/// What a test asks to be non-empty, non-zero, not `None`, long enough, or to hold a key.
fn checked(test: Node<'_>) -> Option<Node<'_>> {
    let Some(last) = test.children(Role::Comparators).next_back() else {
        return Some(test.child(Role::Operand).unwrap_or(test))
            .filter(|it| it.is(Kind::Name) && !it.held(ValueKind::Bool));
    };
    let left = test.child(Role::Left)?;
    let measured = test.subtree().find_map(|part| part.inside(&["len"]));
    let is_special = ["0", "None"].contains(&last.text());
    measured.or(test.tests_membership().then_some(last)).or(is_special.then_some(left))
}

const OTHER_VARIABLE_CHECKED: Mistake = Mistake {
    name: "other-variable-checked",
    summary: "checked one variable and then used another",
    recognise: |scene| {
        let failure = scene.crash()?.node();
        let tests = passed_tests(scene);
        let at_fault = match scene.exception_kind()? {
            ZeroDivisionError => scene.crash()?.sides()?.2,
            IndexError | KeyError => scene.crash()?.indexing()?.0,
            ValueError => {
                operands(scene).into_iter().find(|it| it.length().is_some() && !it.is(ValueKind::Str))?
            }
            _ => scene.misfit(|misfit| misfit.value.is(ValueKind::None))?.value,
        };
        let used = at_fault.node().inside(&["len"]).unwrap_or(at_fault.node());
        let parts = tests.iter().take(2).flat_map(|test| test.children(Role::Values).chain([*test]));
        let subjects: Vec<_> = parts.filter(|part| !part.contains(failure)).filter_map(checked).collect();
        subjects.iter().all(|subject| !subject.reads_like(used)).then_some(())?;
        let subject = *subjects
            .iter()
            .find(|it| it.scope() == used.scope() && it.is(Kind::Name) && used.is(Kind::Name))?;
        (subject.held(at_fault.kind()) || at_fault.is(ValueKind::None)).then_some(())?;
        Found::new(
            format!("{} Line {} checked {subject}.", at_fault.story(), subject.line()),
            format!("Does that check say anything about {used}?"),
            "A check protects a line only if it looks at the very value that the line uses.",
        )
        .ending_at(
            subject,
            if scene.has_raised(IndexError) { 0.22 } else { 0.45 },
            subject.replace(used),
        )
    },
    inject: |run| {
        each(run, Kind::If, |check| {
            let subject = checked(check.child(Role::Test)?)?.of_kind(Kind::Name)?;
            let kind = subject.value()?.kind;
            let is_other = |it: &Node| {
                it.bound_name().is_some_and(|name| name != subject.name())
                    && it.id < check.id
                    && it.held(kind)
            };
            Some(subject.replace(check.scope().own_nodes().rfind(is_other)?.name()))
        })
    },
};

const LIMIT_TOO_LOW: Mistake = Mistake {
    name: "length-check-off-by-one",
    summary: "checked a length against a number that is one too small",
    recognise: |scene| {
        scene.raised(&[IndexError, ValueError, ZeroDivisionError, StatisticsError])?;
        let sized: Vec<_> = operands(scene).into_iter().filter(|value| value.length().is_some()).collect();
        let mut tests = passed_tests(scene);
        tests.extend(scene.crash()?.node().statement().previous().and_then(|above| above.child(Role::Test)));
        tests.into_iter().flat_map(Node::subtree).find_map(|test| {
            let (length, operator, limit) = test.of_kind(Kind::Compare)?.sides()?;
            let value = *sized
                .iter()
                .find(|it| length.inside(&["len"]).is_some_and(|list| list.reads_like(it.node())))?;
            let gap = value.length()? as i64 - limit.integer()?;
            let amount = match (operator, gap) {
                (Operator::Lt | Operator::GtE, 0)
                | (Operator::Gt | Operator::LtE, 0 | 1)
                | (Operator::Eq, 1) => 1,
                (Operator::Eq | Operator::NotEq, -1) => -1,
                _ => return None,
            };
            let mut found = Found::new(
                format!("{} That got past the check on line {}.", value.story(), test.line()),
                format!(
                    "How many items does line {} need, and how many does the check let through?",
                    value.node().line()
                ),
                "Position n exists only when there are at least n + 1 items.",
            );
            found.at(
                limit,
                if test.operator() == Some(Operator::GtE) && limit.integer() == Some(0) { 0.2 } else { 0.35 },
                limit.shift(amount),
            );
            found.ending_at(
                test,
                if matches!(operator, Operator::GtE) { 0.65 } else { 0.3 },
                if amount < 0 { test.set_operator(Operator::LtE) } else { test.toggle_boundary() },
            )
        })
    },
    inject: |run| {
        each(run, Kind::Compare, |test| {
            let (length, _, limit) = test.sides()?;
            (length.calls(&["len"]) && limit.integer()? > 0).then(|| limit.shift(-1))
        })
    },
};
