//! Special cases that a check should have kept out, and checks that do not do so.

use super::checks::{add_guard, remove_guards, tests_emptiness};
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    DIVIDED_BY_ZERO,
    DIVISOR_FROM_ZERO,
    COUNT_NEVER_RAISED,
    OUTSIDE_DOMAIN,
    ALWAYS_TRUE_GUARD,
    OR_FOR_AND,
    GUARD_DOES_NOT_LEAVE,
    WRONG_EXCEPTION,
];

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
            format!("What should happen when {} is 0?", zero.node().brief()),
            "Nothing can be divided by 0. If 0 is possible here, that case needs its own check first.",
        );
        let origin = zero.origin().node();
        add_guard(&mut found, zero.node(), if zero.turn_of().is_some() { 0.25 } else { 0.45 });
        if origin.operator() == Some(Operator::FloorDiv) {
            found.at(origin, 0.5, origin.set_operator(Operator::Div));
        }
        found.ending_at(zero.node(), 0.2, Fix::new())
    },
    inject: |run| remove_guards(run, tests_emptiness),
};

const DIVISOR_FROM_ZERO: Mistake = Mistake {
    name: "divisor-counts-from-zero",
    summary: "divided by a loop counter that starts at 0",
    recognise: |scene| {
        let zero = zero_divisor(scene)?;
        let origin = zero.origin().node();
        let found = Found::new(
            zero.story(),
            format!("What is the first value of {}?", zero.node().brief()),
            "A counter that is divided by has to start from 1. range(n) starts from 0.",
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
            [_, stop, ..] => found.ending_at(stop, 0.5, stop.shift(1)),
            [] => None,
        }
    },
    inject: |run| {
        each(run, Kind::Call, |range| {
            let start = range
                .argument(0)
                .filter(|start| range.calls(&["range"]) && matches!(start.integer(), Some(1 | 2)))?;
            range
                .argument(1)
                .map(|_| if range.argument(2).is_none() { start.remove_item() } else { start.replace(0) })
        })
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
            format!("Which line should have changed {counter} by now?"),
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
    inject: |run| {
        each(run, Kind::AugAssign, |update| {
            (update.child(Role::Value)?.integer()? == 1).then(|| update.delete())
        })
    },
};

const OUTSIDE_DOMAIN: Mistake = Mistake {
    name: "value-out-of-range",
    summary: "gave a function a number that it is not defined for",
    recognise: |scene| {
        let failure = scene.raised(&[ValueError])?;
        let call = failure.node();
        let limited = [
            "sqrt",
            "log",
            "log10",
            "log2",
            "acos",
            "asin",
            "factorial",
            "chr",
            "randint",
            "randrange",
            "sample",
        ];
        let given = failure.part(*call.arguments().last().filter(|_| call.calls(&limited))?)?;
        let mut found = Found::new(
            given.story(),
            format!("Which numbers can {}() work with?", call.callee()),
            format!(
                "{}() has no answer for this number. Either it was worked out wrongly, or this case needs \
                 its own check.",
                call.callee()
            ),
        );
        let statement = call.statement();
        found.at(statement, 0.45, statement.nest(format!("if {} > 0:", given.node().atom()), ""));
        if let Some(test) = call.conditions().next() {
            found.at(test, 0.3, Fix::new());
        }
        found.ending_at(given.origin().node(), 0.35, Fix::new())
    },
    inject: |run| remove_guards(run, tests_emptiness),
};

/// The `and` and `or` conditions that the failing line had to get past.
fn joined_conditions<'a>(scene: &Scene<'a>) -> Vec<Node<'a>> {
    let tests = scene.crash().into_iter().flat_map(|failure| failure.node().conditions());
    tests.flat_map(Node::subtree).filter(|test| test.is(Kind::BoolOp)).collect()
}

const ALWAYS_TRUE_GUARD: Mistake = Mistake {
    name: "guard-with-bare-value",
    summary: "wrote a check such as x == 1 or 2, which lets everything through",
    recognise: |scene| {
        let (first, bare) = joined_conditions(scene)
            .into_iter()
            .filter(|test| test.operator() == Some(Operator::Or))
            .find_map(|test| {
                let first = test.child(Role::Values)?.of_kind(Kind::Compare)?;
                let is_bare = |it: &Node| {
                    it.is(Kind::Constant) || it.value().is_some_and(|value| value.kind != ValueKind::Bool)
                };
                Some((
                    first,
                    test.children(Role::Values)
                        .find(is_bare)
                        .filter(|bare| bare.count() > 0 || bare.latest().is_some())?,
                ))
            })?;
        let (subject, operator, _) = first.sides()?;
        Found::new(
            format!(
                "The condition on line {} counted as true, although {} was false.",
                first.line(),
                first.brief()
            ),
            format!("What does {} mean as a condition on its own?", bare.brief()),
            "Each side of or is a whole condition. A value on its own counts as true unless it is empty or \
             0.",
        )
        .ending_at(bare, 0.8, bare.replace(format!("{subject} {} {bare}", operator.symbol())))
    },
    inject: |run| {
        each(run, Kind::Compare, |second| {
            let (subject, _, value) = second
                .sides()
                .filter(|_| second.parent().and_then(|it| it.operator()) == Some(Operator::Or))?;
            second.previous()?.child(Role::Left)?.reads_like(subject).then(|| second.replace(value))
        })
    },
};

fn swap_connective(test: Node) -> Fix {
    let parts: Vec<_> = test
        .children(Role::Values)
        .map(|part| if part.is(Kind::BoolOp) { part.atom() } else { part.to_string() })
        .collect();
    test.replace(parts.join(if test.operator() == Some(Operator::Or) { " and " } else { " or " }))
}

const OR_FOR_AND: Mistake = Mistake {
    name: "guard-joined-wrongly",
    summary: "mixed up and and or in a check",
    recognise: |scene| {
        let failure = scene
            .raised(&[IndexError, KeyError, ZeroDivisionError, TypeError, AttributeError, ValueError])?
            .node();
        let test = joined_conditions(scene).into_iter().find(|test| {
            let protects = test.statement().contains(failure)
                && failure.ancestors().all(|it| {
                    it.role != Role::Orelse || !test.statement().contains(it) || it == test.statement()
                });
            let is_related = test.shares_variable(failure);
            let truths: Vec<_> =
                test.children(Role::Values).map(|part| part.value().and_then(|value| value.number)).collect();
            let checks_none = test
                .subtree()
                .any(|part| part.operator() == Some(Operator::Is) || part.operator() == Some(Operator::Not));
            is_related
                && !checks_none
                && protects == (test.operator() == Some(Operator::Or))
                && truths.iter().any(Option::is_some)
        })?;
        let word = test.operator()?.symbol();
        Found::new(
            format!("The condition on line {} did not keep {} from running.", test.line(), failure.brief()),
            format!("With {word}, how many of the parts have to be true?"),
            "or is true as soon as one part is. and is true only when every part is.",
        )
        .ending_at(test, 0.3, swap_connective(test))
    },
    inject: |run| each(run, Kind::BoolOp, |test| Some(swap_connective(test))),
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
        let (check, last) = node.conditions().find_map(|test| {
            let check = test.statement().of_kind(Kind::If).filter(|check| !check.contains(node))?;
            let was_true =
                check.events().rfind(|it| it.action == Action::Decided && it.call == failure.call)?.number()
                    == Some(1.0);
            let is_related = test.shares_variable(node);
            let last = check.children(Role::Body).next_back()?;
            (was_true && (is_related || only_complains(check)) && check.child(Role::Orelse).is_none())
                .then_some((check, last))
        })?;
        let mut found = Found::new(
            format!(
                "The check on line {} was true, and line {} ran afterwards all the same.",
                check.line(),
                node.line()
            ),
            format!("After line {}, where does the program go next?", last.line()),
            "When an if block ends, the lines below it still run. It takes else, return, continue or break \
             to skip them.",
        );
        let strength = match (only_complains(check), check.child(Role::Test)?.shares_variable(node)) {
            (true, true) => 0.8,
            (true, false) => 0.35,
            _ => 0.25,
        };
        let leave = if check.loops().next().is_some() {
            "continue"
        } else if check.function().is_some() {
            "return"
        } else {
            "raise SystemExit"
        };
        found.at(last, strength, last.insert_after(leave));
        found.ending_at(check.next()?, strength * 0.7, Fix::new())
    },
    inject: |run| {
        each(run, Kind::If, |check| {
            let last = check.children(Role::Body).next_back()?;
            (matches!(last.kind, Kind::Return | Kind::Continue | Kind::Break) && last.previous().is_some())
                .then(|| last.delete())
        })
    },
};

const WRONG_EXCEPTION: Mistake = Mistake {
    name: "wrong-exception-caught",
    summary: "caught another exception than the one raised, or tried the wrong lines",
    recognise: |scene| {
        let failure = scene.crash()?.node();
        let raised = scene.exception_name();
        let frames = &scene.run.exception.as_ref()?.frames;
        let is_running = |statement: Node| {
            frames.iter().any(|frame| (statement.line()..=statement.span.end_line).contains(&frame.line))
        };
        let around = nodes(scene.run).rfind(|it| it.is(Kind::Try) && it.children(Role::Body).any(is_running));
        let caught = |attempt: Node<'_>| {
            attempt
                .children(Role::Handlers)
                .any(|it| it.child(Role::Type).is_none_or(|it| it.mentions(raised) && !it.is(Kind::BoolOp)))
        };
        let Some(attempt) = around else {
            let statement = failure.statement();
            let attempt = statement.next().filter(|&next| next.is(Kind::Try) && caught(next))?;
            return Found::new(
                format!(
                    "Line {} raised {raised}, just above the try on line {}.",
                    failure.line(),
                    attempt.line()
                ),
                "Which lines does that try protect?",
                "except catches only what goes wrong inside its own try block.",
            )
            .ending_at(statement, 0.75, statement.move_before(attempt.child(Role::Body)?));
        };
        let listed = attempt
            .children(Role::Handlers)
            .find_map(|handler| handler.child(Role::Type))
            .filter(|_| !caught(attempt))?;
        if listed.is(Kind::BoolOp) && listed.mentions(raised) {
            let kinds: Vec<_> = listed.children(Role::Values).map(Node::text).collect();
            return Found::new(
                format!(
                    "Line {} raised {raised}, and line {} did not catch it.",
                    failure.line(),
                    listed.line()
                ),
                format!("What single value does {} give?", listed.brief()),
                "or and and pick just one of the kinds. To catch several, list them in round brackets.",
            )
            .ending_at(listed, 0.95, listed.replace(format!("({})", kinds.join(", "))));
        }
        let is_bug = scene.exception_kind()?.is_fault_of_code();
        (!is_bug).then_some(())?;
        Found::new(
            format!(
                "Line {} raised {raised}, and the try on line {} did not catch it.",
                failure.line(),
                attempt.line()
            ),
            "Which kinds of error does that except catch?",
            format!("An except catches only the kinds that it names. This one names {}.", listed.brief()),
        )
        .ending_at(listed, 0.7, listed.replace(raised))
    },
    inject: |run| {
        each(run, Kind::ExceptHandler, |handler| {
            let listed = handler.child(Role::Type)?;
            Some(listed.replace(if listed.is_name(ValueError.name()) { TypeError } else { ValueError }))
        })
    },
};
