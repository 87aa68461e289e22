//! Totals, counts and best-so-far values that start wrong or are not carried from turn to turn.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[RESET_IN_LOOP, NEVER_RESET, OVERWRITTEN_TOTAL, EQUALS_PLUS, WRONG_START, UNBEATEN_START];

/// The loop below a statement such as `total = 0` that builds on its variable.
fn loop_fed_by(start: Node) -> Option<Node> {
    let name = started_by(start)?;
    let below = std::iter::successors(start.next(), |statement| statement.next());
    below.filter(|it| it.kind.is_loop()).find(|it| it.subtree().any(|node| builds_on(node, name)))
}

const RESET_IN_LOOP: Mistake = Mistake {
    name: "reset-in-loop",
    summary: "set a total back to its start on every turn",
    recognise: |scene| sightings(scene, &[Kind::Assign], reset_in_loop),
};

fn reset_in_loop(start: Node) -> Option<Found> {
    let name = started_by(start)?;
    let repeat = start.parent().filter(|it| it.kind.is_loop() && start.count() > 1)?;
    let growth = repeat.subtree().find(|&node| node.id > start.id && builds_on(node, name))?;
    let is_used_each_turn = repeat.subtree().any(|node| {
        is_read(node, name) && !builds_on(node.statement(), name) && node.statement() != growth.statement()
    });
    let is_used_later = is_read_after(repeat, name);
    if !is_used_later && (is_used_each_turn && growth.loops().next() != Some(repeat)) {
        return None;
    }
    let fix = match assignment_above(repeat, name) {
        Some(_) => start.delete(),
        None => start.move_before(repeat),
    };
    Found::new(
        format!("{} on line {} ran {}.", start.brief(), start.line(), counted(start.count(), "time")),
        format!("What happens to what {name} has gathered when the next turn begins?"),
        "Everything inside a loop runs on every turn, a starting value too.",
    )
    .ending_at(start, if is_used_later && !is_used_each_turn { 0.9 } else { 0.55 }, fix)
}

const NEVER_RESET: Mistake = Mistake {
    name: "never-reset",
    summary: "carried a total or counter over from one round into the next",
    recognise: |scene| sightings(scene, &[Kind::Assign], never_reset),
};

fn never_reset(start: Node) -> Option<Found> {
    let (name, outer) = (started_by(start)?, loop_fed_by(start)?);
    let inner = outer
        .children(Role::Body)
        .find(|it| it.kind.is_loop() && it.subtree().any(|node| builds_on(node, name)))?;
    let elsewhere: Vec<_> =
        outer.subtree().filter(|&node| node.is_name(name) && !inner.contains(node)).collect();
    let is_per_round =
        inner.child(Role::Test).is_some_and(|test| test.mentions(name)) || !elsewhere.is_empty();
    if taken(outer) < 2
        || !is_per_round
        || elsewhere.iter().any(|node| node.context == Context::Store)
        || is_read_after(outer, name)
    {
        return None;
    }
    let mut found = Found::new(
        format!(
            "{name} gets its starting value on line {}, but the loop on line {} began {}.",
            start.line(),
            inner.line(),
            counted(inner.count(), "time")
        ),
        format!("What does {name} hold when that loop begins for the second time?"),
        "A variable keeps its value from one round to the next, until it is set again.",
    );
    found.at(inner, 0.5, inner.insert_before(start));
    found.ending_at(start, 0.65, start.move_before(inner))
}

const OVERWRITTEN_TOTAL: Mistake = Mistake {
    name: "overwritten-total",
    summary: "replaced a total on each turn instead of adding to it",
    recognise: |scene| sightings(scene, &[Kind::Assign], overwritten_total),
};

/// The blank value that a variable, attribute or entry was given before `assignment` first ran.
fn blank_start<'a>(assignment: Node<'a>, target: Node<'a>) -> Option<Node<'a>> {
    let written = match target.indexing() {
        Some((table, key)) => {
            let table = assignment_above(assignment, table.name())?.child(Role::Value)?;
            table.children(Role::Keys).zip(table.children(Role::Values)).find(|it| it.0.reads_like(key))?.1
        }
        None if target.is(Kind::Name) => {
            assignment_above(assignment.loops().next()?, target.name())?.child(Role::Value)?
        }
        None => assignment
            .function()?
            .class()?
            .method("__init__")?
            .subtree()
            .find(|it| it.reads_like(target) && *it != target)?
            .assigned()?,
    };
    Some(written).filter(|&it| is_blank_start(it))
}

fn overwritten_total(assignment: Node) -> Option<Found> {
    let (target, value) = assignment.assignment().filter(|_| assignment.count() > 1)?;
    let (start, round) =
        (blank_start(assignment, target)?, assignment.loops().next().or(assignment.function())?);
    let is_lone = round.subtree().filter(|node| node.reads_like(target)).count() == 1;
    let is_needed = !target.is(Kind::Name) || is_read_after(round, target.name());
    let is_every_turn = assignment.parent() == Some(round);
    // Under an `if`, a plain copy is how a search remembers what it found.
    let is_search = !is_every_turn && start.integer().is_some() && value.integer() != Some(1);
    let is_setter = round.name().starts_with("set") || round.child(Role::DecoratorList).is_some();
    (is_lone && is_needed && !is_search && !is_setter).then_some(())?;
    let code = match start.kind {
        Kind::List if !value.held(ValueKind::List) => format!("{target}.append({})", value.item()),
        _ if start.integer() == Some(1) => format!("{target} *= {value}"),
        _ => format!("{target} += {value}"),
    };
    let strength = if is_every_turn && round.kind.is_loop() { 0.75 } else { 0.5 };
    let mut found = Found::new(
        format!(
            "Line {} ran {}, and gives {target} a value without reading what it held.",
            assignment.line(),
            counted(assignment.count(), "time")
        ),
        "What becomes of the earlier values?",
        "= replaces what was there, so only the last value is left.",
    );
    found.at(value, strength * 0.9, Fix::new());
    found.ending_at(assignment, strength, assignment.replace(code))
}

const EQUALS_PLUS: Mistake = Mistake {
    name: "equals-plus",
    summary: "wrote =+ or =- for += or -=",
    recognise: |scene| sightings(scene, &[Kind::Assign], equals_plus),
};

fn equals_plus(assignment: Node) -> Option<Found> {
    let (target, value) = assignment.assignment()?;
    let (head, amount) = assignment.text().split_at_checked(value.bytes.start - assignment.bytes.start)?;
    let sign = amount.chars().next().filter(|sign| head.ends_with('=') && "+-".contains(*sign))?;
    // `x=-1` is only a negative number written without spaces.
    if sign == '-' && !head.ends_with(" =") {
        return None;
    }
    Found::new(
        format!("After line {}, {}.", assignment.line(), target.latest()?.holding()),
        format!("Does this line use what {} held before?", target.brief()),
        format!("={sign} is a plain = followed by a sign, so it replaces the value."),
    )
    .ending_at(
        assignment,
        0.92,
        assignment.replace(format!("{target} {sign}= {}", amount[1..].trim_start())),
    )
}

const WRONG_START: Mistake = Mistake {
    name: "wrong-start",
    summary: "started a total or product from the wrong number",
    recognise: |scene| sightings(scene, &[Kind::Assign], |start| wrong_start(scene, start)),
};

fn wrong_start(scene: &Scene, start: Node) -> Option<Found> {
    let (name, value) = (started_by(start)?, start.child(Role::Value)?);
    let number = value.integer()?;
    let (target, operator, _) =
        loop_fed_by(start)?.subtree().filter_map(update_of).find(|it| it.0.is_name(name))?;
    let last = target.latest().and_then(Seen::number).unwrap_or(number as f64);
    // Another line may have given it the start that counted.
    let is_only_start =
        bindings(target).iter().all(|it| it.statement() == start || update_of(it.statement()).is_some());
    (is_only_start && target.statement().count() > 0).then_some(())?;
    let other = 1 - number;
    let is_one_over = Difference::of(scene).and_then(Difference::numbers) == Some((last - 1.0, last));
    let (strength, idea) = match (operator, number) {
        (Operator::Mult, 0) => (0.92, "Anything times 0 is 0."),
        (Operator::Add, 1) if is_one_over => (0.6, "The starting value is part of the sum."),
        _ => return None,
    };
    Found::new(
        format!("{name} starts from {number} on line {} and ends as {last}.", start.line()),
        format!("What should {name} be before the first turn of the loop?"),
        idea,
    )
    .ending_at(value, strength, value.replace(other))
}

/// The record and the item in `best = max(best, x)`, in `best = x if x > best else best`, and in
/// `best = x` under `if x > best`.
fn search_step(update: Node) -> Option<(Node, Node)> {
    let (record, value) = update.assignment().filter(|(it, _)| it.is(Kind::Name))?;
    let pair = match value
        .child(Role::Test)
        .or(update.parent()?.of_kind(Kind::If).and_then(|it| it.child(Role::Test)))
    {
        _ if value.calls(&["min", "max"]) => [value.argument(0)?, value.argument(1)?],
        Some(test) if !test.toggle_boundary().is_empty() => {
            test.sides().map(|(left, _, right)| [left, right])?
        }
        _ => return None,
    };
    let item = pair[1 - pair.iter().position(|it| it.reads_like(record))?];
    (item.integer().is_none() && value.subtree().any(|it| it.reads_like(item))).then_some((record, item))
}

const UNBEATEN_START: Mistake = Mistake {
    name: "unbeaten-start",
    summary: "started a search for the smallest or largest from a number that no item beats",
    recognise: |scene| sightings(scene, LOOPS, unbeaten_start),
};

fn unbeaten_start(repeat: Node) -> Option<Found> {
    let (record, item) = repeat.subtree().find_map(search_step)?;
    let value = assignment_above(repeat, record.name())?.child(Role::Value)?;
    let start = value.integer()? as f64;
    let gaps: Vec<_> = moments(item).filter_map(Seen::number).map(|number| number - start).collect();
    let is_above = gaps.iter().all(|&gap| gap > 0.0);
    let is_kept = record.events().filter_map(Seen::number).all(|number| number == start);
    (is_kept && !gaps.is_empty() && (is_above || gaps.iter().all(|&gap| gap < 0.0))).then_some(())?;
    let items = repeat.child(Role::Iter).filter(|it| it.is(Kind::Name) && it.held(ValueKind::List));
    let first = match items.filter(|_| repeat.child(Role::Target).is_some_and(|it| it.reads_like(item))) {
        Some(items) => format!("{items}[0]"),
        None => format!("float('{}inf')", if is_above { "" } else { "-" }),
    };
    Found::new(
        format!("No item replaced the {value} that {record} got on line {}.", value.line()),
        format!("Is {value} one of the values being searched?"),
        "A made-up starting value wins if no item beats it.",
    )
    .ending_at(value, 0.8, value.replace(first))
}
