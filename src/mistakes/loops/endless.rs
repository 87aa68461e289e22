//! `while` loops that were still turning when the run was stopped.

use crate::mistakes::kit::prelude::*;
use crate::run::Ending;

pub(super) const ENTRIES: &[Mistake] =
    &[CONDITION_NEVER_CHANGES, STEP_SKIPPED, STEPS_AWAY, STEPS_OVER_LIMIT, NO_WAY_OUT];

/// Fewer turns than this say nothing about whether a loop would have ended.
const MANY_TURNS: u64 = 20;

/// Examines each `while` loop that had not ended, with its condition.
fn running<'a>(scene: &Scene<'a>, examine: fn(Node<'a>, Node<'a>) -> Option<Found>) -> Option<Found> {
    let stop =
        scene.event(scene.run.recording.failure.filter(|_| scene.run.ending == Ending::Stopped)?).node();
    sightings(scene, &[Kind::While], |repeat| {
        let is_running = repeat.contains(stop) || repeat.scope() != stop.scope();
        (is_running && taken(repeat) >= MANY_TURNS * repeat.count())
            .then(|| examine(repeat, repeat.child(Role::Test)?))?
    })
}

/// The first statement in a loop that gives a new value to a variable of its condition.
fn step_of(repeat: Node) -> Option<Node> {
    let test = repeat.child(Role::Test)?;
    repeat
        .subtree()
        .find(|it| it.bound_name().is_some_and(|name| test.mentions(name)))
        .map(Node::statement)
        .filter(|it| UPDATES.contains(&it.kind))
}

const CONDITION_NEVER_CHANGES: Mistake = Mistake {
    name: "condition-never-changes",
    summary: "wrote a while loop that changes nothing in its condition",
    recognise: |scene| running(scene, condition_never_changes),
};

fn condition_never_changes<'a>(repeat: Node<'a>, test: Node<'a>) -> Option<Found> {
    let variable = test.subtree().find(|it| it.is(Kind::Name) && it.call().is_none())?;
    let may_change = |it: Node| {
        let is_target = it.context != Context::Load
            && it
                .subtree()
                .any(|part| part.is(Kind::Name) && part.role != Role::Slice && test.mentions(part.name()));
        is_target
            || it.statement().is(Kind::Expr)
                && it.receiver().is_some_and(|object| test.mentions(object.name()))
    };
    if repeat.subtree().any(may_change)
        || test.subtree().any(|it| it.is(Kind::Call) && !it.calls(&["len", "abs", "int", "lower", "upper"]))
    {
        return None;
    }
    let last = repeat.children(Role::Body).next_back()?;
    let mut found = Found::new(
        format!(
            "{} was still true after {}, and {}.",
            test.brief(),
            counted(taken(repeat), "turn"),
            variable.latest()?.holding()
        ),
        format!("Which line inside the loop changes {variable}?"),
        "A while loop ends only when its condition turns false, so its body has to change something that \
         the condition reads.",
    )
    .plain_fact();
    let moves_it = |it: &Node| {
        it.assignment()
            .map(|(target, _)| target)
            .or(update_of(*it).map(|update| update.0))
            .is_some_and(|target| test.mentions(target.name()))
    };
    if let Some(below) = repeat.next().filter(moves_it) {
        return found.ending_at(below, 0.9, below.indent());
    }
    let held = variable.latest()?;
    let fits = |value: Seen| value.kind() == held.kind() || value.is_number() && held.is_number();
    let is_lost_value = |it: &Node| it.is(Kind::Call) && it.is_discarded() && it.latest().is_some_and(fits);
    if let Some(call) = repeat.subtree().find(is_lost_value).filter(|it| !it.held(ValueKind::None)) {
        return found.ending_at(call, 0.8, call.replace(format!("{variable} = {call}")));
    }
    let source = assignment_above(repeat, variable.name());
    let step = match source.filter(|it| it.subtree().any(|part| part.calls(&["input", "readline"]))) {
        Some(reading) => reading.to_string(),
        None if matches!(test.operator(), Some(Operator::Gt | Operator::GtE)) => format!("{variable} -= 1"),
        None => format!("{variable} += 1"),
    };
    found.at(variable, 0.45, Fix::new());
    found.ending_at(last, 0.7, last.insert_after(step))
}

const STEP_SKIPPED: Mistake = Mistake {
    name: "step-skipped",
    summary: "moved a while loop's counter on only some turns",
    recognise: |scene| running(scene, step_skipped),
};

fn step_skipped<'a>(repeat: Node<'a>, test: Node<'a>) -> Option<Found> {
    let step = step_of(repeat).filter(|step| step.count() * 2 < taken(repeat))?;
    let counter = step.child(Role::Target).or(step.child(Role::Targets))?;
    let skip = repeat.subtree().find(|it| it.is(Kind::Continue) && it.count() * 2 > taken(repeat));
    let jump =
        skip.map(|it| format!(" The continue on line {} ran {}.", it.line(), counted(it.count(), "time")));
    let mut found = Found::new(
        format!(
            "The loop on line {} turned {}, but line {} ran {}.{}",
            repeat.line(),
            counted(taken(repeat), "time"),
            step.line(),
            counted(step.count(), "time"),
            jump.unwrap_or_default()
        ),
        format!("On a turn that leaves {counter} as it was, what will the next turn do?"),
        format!(
            "If nothing else changes, it does the same again. A loop ends only if its turns bring {} nearer \
             to being false.",
            test.brief()
        ),
    );
    match skip {
        Some(skip) => found.before(skip, 0.88, step),
        None => found.at(
            step,
            0.85,
            step.move_after(repeat.children(Role::Body).find(|it| it.contains(step) && *it != step)?),
        ),
    }
    Some(found)
}

/// The term that holds a step's `+` or `-`, and the edit that exchanges them.
fn reversed(step: Node) -> Option<(Node, Fix)> {
    let other = match update_of(step)?.1 {
        Operator::Add => Operator::Sub,
        Operator::Sub => Operator::Add,
        _ => return None,
    };
    let term = step.assignment().map_or(step, |(_, value)| value);
    Some((term, term.set_operator(other)))
}

/// The left side of a comparison less its right: at first, and when the run was stopped.
fn gaps(test: Node) -> Option<(f64, f64)> {
    let gap = |event: Seen| event.sides().and_then(|(left, _, right)| Some(left.number()? - right.number()?));
    // A long run keeps few of its early turns, so the start is read from the assignment above the loop.
    let at_start = |side: Node| match assignment_above(test.statement(), side.name())
        .and_then(Node::assignment)
    {
        Some((target, value)) => value.integer().map(|it| it as f64).or_else(|| target.latest()?.number()),
        None => side.events().find_map(Seen::number),
    };
    let (left, _, right) = test.sides()?;
    Some((at_start(left)? - at_start(right)?, moments(test).find_map(gap)?))
}

const STEPS_AWAY: Mistake = Mistake {
    name: "steps-away",
    summary: "moved a while loop's counter away from its limit",
    recognise: |scene| running(scene, steps_away),
};

fn steps_away<'a>(repeat: Node<'a>, test: Node<'a>) -> Option<Found> {
    gaps(test).filter(|(first, last)| first * last >= 0.0 && last.abs() > first.abs())?;
    let step = step_of(repeat)?;
    let ((term, fix), (left, right)) = (reversed(step)?, operands(test).next()?);
    Found::new(
        format!(
            "By the end, {} was comparing {} with {}, further apart than at the start.",
            test.brief(),
            left.shown(),
            right.shown()
        ),
        format!("Which way does line {} have to move for the loop to end?", step.line()),
        "Each turn has to bring the condition nearer to being false.",
    )
    .ending_at(term, 0.85, fix)
}

const STEPS_OVER_LIMIT: Mistake = Mistake {
    name: "steps-over-limit",
    summary: "waited for an exact value that a while loop passes",
    recognise: |scene| running(scene, steps_over_limit),
};

fn steps_over_limit<'a>(_: Node<'a>, test: Node<'a>) -> Option<Found> {
    let (first, _) =
        gaps(test).filter(|(first, last)| test.operator() == Some(Operator::NotEq) && first * last < 0.0)?;
    let (left, _, right) = test.sides()?;
    Found::new(
        format!("{} went past {} without ever being equal to it.", left.brief(), right.brief()),
        "Must the steps land on that very value?",
        "!= ends a loop only on an exact match, which a large or decimal step can miss.",
    )
    .ending_at(test, 0.88, test.set_operator(if first < 0.0 { Operator::Lt } else { Operator::Gt }))
}

const NO_WAY_OUT: Mistake = Mistake {
    name: "no-way-out",
    summary: "wrote a while True loop that nothing leaves",
    recognise: |scene| running(scene, no_way_out).or_else(|| asks_for_ever(scene)),
};

/// The end of the input may be what was meant to end the loop, so this is only a fact to consider.
fn asks_for_ever(scene: &Scene) -> Option<Found> {
    let repeat = scene.raised(&[EOFError])?.node().loops().next().filter(|it| taken(*it) > 1)?;
    let mut found = no_way_out(repeat, repeat.child(Role::Test)?)?;
    found.findings.iter_mut().for_each(|finding| finding.strength /= 2.0);
    Some(found)
}

fn no_way_out<'a>(repeat: Node<'a>, test: Node<'a>) -> Option<Found> {
    let ends_all = |it: Node| it.is(Kind::Raise) || it.calls(&["exit", "quit"]);
    let leaves = |it: Node| match it.kind {
        Kind::Break => it.loops().next() == Some(repeat),
        Kind::Return => true,
        Kind::Call => it.definition().map_or(ends_all(it), |callee| callee.subtree().any(ends_all)),
        _ => ends_all(it),
    };
    if !test.is(Kind::Constant) || repeat.subtree().any(leaves) {
        return None;
    }
    let mut found = Found::new(
        format!(
            "The loop on line {} turned {}, and no line in it leaves it.",
            repeat.line(),
            counted(taken(repeat), "time")
        ),
        "At what point is this loop's work done?",
        format!("while {test} never ends by itself. Some line inside it has to leave this very loop."),
    )
    .plain_fact();
    for exit in repeat.subtree().filter(|it| it.is(Kind::Break) && it.count() > 0) {
        found.at(exit, 0.7, only_if(exit.function().is_some(), exit.replace("return")));
    }
    let ends_branch = |it: &Node| {
        it.kind.is_statement()
            && it.next().is_none()
            && it.parent().is_some_and(|holder| holder.is(Kind::If))
            && !it.kind.is_compound()
    };
    for last in
        repeat.subtree().filter(ends_branch).filter(|it| it.count() > 0 && it.loops().next() == Some(repeat))
    {
        found.at(
            last,
            if last.count() == 1 || last.count() * 2 > taken(repeat) { 0.6 } else { 0.3 },
            last.insert_after("break"),
        );
    }
    found.ending_at(test, 0.35, Fix::new())
}
