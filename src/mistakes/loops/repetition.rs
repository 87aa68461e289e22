//! Loops that turn too few times, or hold the wrong statements.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    RANGE_STOPS_SHORT,
    FIRST_ITEM_SKIPPED,
    LOOP_NEVER_TURNS,
    RETURNS_ON_FIRST_TURN,
    RETURNS_HALF_BUILT,
    BREAKS_ON_FIRST_TURN,
    PRINTED_EVERY_TURN,
    LEFT_OUT_OF_LOOP,
    LOOP_VARIABLE_REUSED,
];

/// The start, if it is written, and the stop of a `range` that counts up by one.
fn bounds(call: Node) -> Option<(Option<Node>, Node)> {
    match call.arguments()[..] {
        _ if !call.calls(&["range"]) || call.children(Role::Args).any(|it| it.is(Kind::Starred)) => None,
        [stop] => Some((None, stop)),
        [start, stop] => Some((Some(start), stop)),
        _ => None,
    }
}

fn counter(repeat: Node) -> Option<Node> {
    repeat.child(Role::Target)?.of_kind(Kind::Name)
}

/// Whether the loop over a range also uses its counter plus or minus something.
fn looks_aside(range: Node) -> bool {
    let Some((repeat, name)) = range.parent().and_then(|it| Some((it, counter(it)?.name()))) else {
        return false;
    };
    let whole = if repeat.is(Kind::For) { repeat } else { repeat.parent().unwrap_or(repeat) };
    whole.subtree().any(|node| {
        node.role == Role::Slice && node.is(Kind::BinOp) && node.mentions(name)
            || node.offset().is_some_and(|it| it.0.is_name(name))
    })
}

const RANGE_STOPS_SHORT: Mistake = Mistake {
    name: "range-stops-short",
    summary: "ended a range one turn too soon",
    recognise: |scene| sightings(scene, &[Kind::Call], range_stops_short).filter(|_| !has_crashed(scene)),
};

fn range_stops_short(call: Node) -> Option<Found> {
    let (start, stop) = bounds(call)?;
    let is_length = |node: Node| node.subtree().any(|it| it.calls(&["len"]));
    let strength = match stop.offset() {
        Some((_, -1)) if !looks_aside(call) => 0.55,
        None if !is_length(stop) && start.is_some_and(|start| start.integer() != Some(0)) => 0.4,
        _ => return None,
    };
    let end = stop.latest()?.number()?;
    Found::new(
        format!("{} on line {} stops before it reaches {end}.", call.brief(), call.line()),
        format!("Should it take in {end} too?"),
        "A range leaves out its end: range(1, 4) gives 1, 2 and 3.",
    )
    .ending_at(stop.shifted_term(1), strength, stop.shift(1))
}

const FIRST_ITEM_SKIPPED: Mistake = Mistake {
    name: "first-item-skipped",
    summary: "counted positions from 1, and missed the first item",
    recognise: |scene| sightings(scene, LOOPS, first_item_skipped),
};

/// The 1 that a loop starts from, and the sequence that it goes through, by a range, a slice or a counter.
fn starts_at_one(repeat: Node) -> Option<(Node, Node)> {
    let (start, items) = match repeat.child(Role::Iter) {
        Some(range) if range.is(Kind::Call) => {
            bounds(range).and_then(|(start, stop)| start.zip(stop.inside(&["len"])))?
        }
        Some(rest) => rest.indexing().and_then(|(items, slice)| Some((slice.child(Role::Lower)?, items)))?,
        None => {
            let (counter, _, stop) = repeat.child(Role::Test)?.sides()?;
            (assignment_above(repeat, counter.name())?.child(Role::Value)?, stop.inside(&["len"])?)
        }
    };
    (start.integer() == Some(1)).then_some((start, items))
}

fn first_item_skipped(repeat: Node) -> Option<Found> {
    let (start, items) = starts_at_one(repeat)?;
    let indices = || {
        repeat.scope().subtree().filter_map(Node::indexing).filter(|it| it.0.reads_like(items)).map(|it| it.1)
    };
    // Any other way to the first item shows that it was left out on purpose, as a heading is.
    let reaches_first = indices().any(|at| at.integer() == Some(0) || at.is(Kind::BinOp));
    let is_read_in =
        items.latest()?.origin().node().calls(&["readlines", "splitlines"]) || items.name() == "argv";
    (!reaches_first && !is_read_in && indices().any(|at| repeat.contains(at))).then_some(())?;
    Found::new(
        format!("The loop on line {} begins with position 1 of {}.", repeat.line(), items.brief()),
        format!("At which position is the first item of {}?", items.brief()),
        "Positions count from 0, so position 1 is the second item.",
    )
    .ending_at(start, 0.6, start.replace(0))
}

const LOOP_NEVER_TURNS: Mistake = Mistake {
    name: "loop-never-turns",
    summary: "expected a range to count down by itself",
    recognise: |scene| {
        sightings(scene, &[Kind::For], |repeat| {
            let range = repeat.child(Role::Iter).filter(|_| taken(repeat) == 0)?;
            let (start, stop) = bounds(range)?;
            let (from, to) = (start?.latest()?.number()?, stop.latest()?.number()?);
            Found::new(
                format!("The body of the loop on line {} never ran: its range goes from {from} to {to}.", repeat.line()),
                "Which way does a range count unless it is told otherwise?",
                "A range counts up unless it is given another step, so it is empty if it starts past its end.",
            )
            .ending_at(range, 0.7, range.insert_argument(2, -1))
            .filter(|_| from > to + 1.0)
        })
    },
};

const RETURNS_ON_FIRST_TURN: Mistake = Mistake {
    name: "returns-on-first-turn",
    summary: "returned from a loop on its first turn",
    recognise: |scene| sightings(scene, &[Kind::Return], returns_on_first_turn),
};

fn returns_on_first_turn(exit: Node) -> Option<Found> {
    let (repeat, holder) = (exit.loops().next()?, exit.parent()?);
    let leaves =
        |branch: Node| branch.children(Role::Body).next_back().is_some_and(|last| last.is(Kind::Return));
    let is_otherwise = exit.role == Role::Orelse
        && exit.enclosing().take_while(|&it| it != repeat).all(|it| it.is(Kind::If) && leaves(it));
    let fix = match holder == repeat {
        true if exit.role == Role::Body => exit.move_after(repeat),
        false if is_otherwise && exit.previous().is_none() => {
            let above = holder.children(Role::Body).next_back()?;
            both(exit.splice(above.bytes.end..exit.bytes.end, ""), repeat.insert_after(exit))
        }
        _ => return None,
    };
    Found::new(
        format!(
            "The return on line {} ended the loop on line {} in its first turn.",
            exit.line(),
            repeat.line()
        ),
        "Can the answer be known before the other turns have run?",
        "return leaves the whole function at once, so no later turn runs.",
    )
    .ending_at(exit, 0.88, fix)
    .filter(|_| taken(repeat) <= repeat.count())
}

const RETURNS_HALF_BUILT: Mistake = Mistake {
    name: "returns-half-built",
    summary: "returned a result from inside the loop that was still building it",
    recognise: |scene| sightings(scene, &[Kind::Return], returns_half_built),
};

fn returns_half_built(exit: Node) -> Option<Found> {
    let repeat = exit.loops().next().filter(|it| it.is(Kind::For) && it.next().is_none())?;
    let result = exit.child(Role::Value)?.of_kind(Kind::Name)?;
    let step = exit.previous().filter(|_| exit.parent() != Some(repeat))?;
    let is_renewed = step
        .assignment()
        .is_some_and(|(target, value)| target.is_name(result.name()) && value.mentions(result.name()));
    (is_renewed || step.subtree().any(|it| builds_on(it, result.name()))).then_some(())?;
    Found::new(
        format!(
            "The return on line {} ended the loop on line {} as soon as line {} had changed {result} once.",
            exit.line(),
            repeat.line(),
            step.line()
        ),
        format!("Is {result} finished before the other turns have run?"),
        "return leaves the whole function at once, so no later turn runs.",
    )
    .ending_at(exit, 0.8, exit.move_after(repeat))
    .filter(|_| !step.kind.is_compound() && exit.count() > 0)
}

const BREAKS_ON_FIRST_TURN: Mistake = Mistake {
    name: "breaks-on-first-turn",
    summary: "put a break where every turn reaches it, so that the loop never repeats",
    recognise: |scene| sightings(scene, &[Kind::Break], breaks_on_first_turn),
};

fn breaks_on_first_turn(exit: Node) -> Option<Found> {
    let repeat = exit.parent().filter(|it| it.kind.is_loop() && exit.role == Role::Body)?;
    repeat.subtree().all(|it| !it.is(Kind::Continue)).then_some(())?;
    let mut found = Found::new(
        format!(
            "The break on line {} ended the loop on line {} in its first turn.",
            exit.line(),
            repeat.line()
        ),
        "Is there any way for this loop to make a second turn?",
        "A break that is indented only as far as the loop's other lines runs on every turn that gets there.",
    );
    let above = exit.previous()?;
    let branches = above.children(Role::Handlers).chain([above]);
    let ends = branches.filter_map(|it| it.children(Role::Body).next_back());
    ends.for_each(|last| found.at(exit, 0.75, exit.move_after(last)));
    found.ending_at(exit, 0.75, exit.delete())
}

fn prints(statement: Node) -> bool {
    statement.child(Role::Value).is_some_and(|value| value.calls(&["print"]))
}

const PRINTED_EVERY_TURN: Mistake = Mistake {
    name: "printed-every-turn",
    summary: "printed a result inside the loop that was still working it out",
    recognise: |scene| sightings(scene, &[Kind::Expr], |statement| printed_every_turn(scene, statement)),
};

fn printed_every_turn(scene: &Scene, statement: Node) -> Option<Found> {
    let repeat = statement
        .parent()
        .filter(|it| it.kind.is_loop() && prints(statement) && statement.next().is_none())?;
    let extra = u64::try_from(Difference::of(scene)?.extra_lines).ok()?;
    Found::new(
        format!(
            "Line {} printed {}, and the output has {} too many.",
            statement.line(),
            counted(statement.count(), "time"),
            counted(extra, "line")
        ),
        "Should it print on every turn, or once the loop is done?",
        "Indentation decides what a loop repeats.",
    )
    .ending_at(statement, 0.88, statement.dedent())
    .filter(|_| extra > 0 && statement.count().checked_sub(repeat.count()) == Some(extra))
}

const LEFT_OUT_OF_LOOP: Mistake = Mistake {
    name: "left-out-of-loop",
    summary: "put a statement below the loop that it belongs in",
    recognise: |scene| sightings(scene, &[Kind::For], left_out_of_loop),
};

fn left_out_of_loop(repeat: Node) -> Option<Found> {
    let below = repeat.next().filter(|it| !it.is(Kind::Return) && it.count() > 0 && taken(repeat) > 1)?;
    let is_per_turn = |name: &str| {
        let is_rebound = below.subtree().any(|it| it.bound_name() == Some(name));
        let is_total = repeat.subtree().any(|it| builds_on(it, name));
        // What is set only under an `if` is a search's answer, which is meant for afterwards.
        let is_bound = repeat
            .subtree()
            .any(|it| it.bound_name() == Some(name) && it.conditions().all(|test| !repeat.contains(test)));
        is_bound && !is_rebound && !is_total && assignment_above(repeat, name).is_none()
    };
    let used = below.subtree().find(|it| it.is(Kind::Name) && is_per_turn(it.name()))?;
    if repeat.subtree().any(|it| it.is(Kind::Break)) {
        return None;
    }
    Found::new(
        format!("Line {} uses {used} only after the loop on line {} has ended.", below.line(), repeat.line()),
        format!("Which of the values of {used} does that line get to see?"),
        "Only the lines indented under a loop are repeated. A line after it sees just what the last turn \
         left.",
    )
    .ending_at(below, if below.kind.is_compound() { 0.35 } else { 0.6 }, below.indent())
}

fn renamed_within(repeat: Node, old: &str, new: &str) -> Fix {
    let items = repeat.child(Role::Iter);
    let uses =
        repeat.subtree().filter(|&it| it.is_name(old) && !items.is_some_and(|items| items.contains(it)));
    uses.flat_map(|it| it.replace(new)).collect()
}

const LOOP_VARIABLE_REUSED: Mistake = Mistake {
    name: "loop-variable-reused",
    summary: "used one variable for two nested loops",
    recognise: |scene| sightings(scene, &[Kind::For], loop_variable_reused),
};

fn loop_variable_reused(inner: Node) -> Option<Found> {
    let own = counter(inner).filter(|it| it.name() != "_")?;
    let outer = inner.loops().find(|&outer| counter(outer).is_some_and(|it| it.name() == own.name()))?;
    outer.subtree().find(|&it| it.id > own.id && is_read(it, own.name()))?;
    Found::new(
        format!("The loops on lines {} and {} both count with {own}.", outer.line(), inner.line()),
        format!("What does {own} hold once the inner loop has run?"),
        "There is only one variable of that name, so the inner loop overwrites the outer loop's value.",
    )
    .ending_at(own, 0.75, renamed_within(inner, own.name(), &format!("inner_{own}")))
}
