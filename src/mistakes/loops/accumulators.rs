//! Totals, counts and best-so-far values that start wrong or are not carried from turn to turn.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    RESET_IN_LOOP,
    NEVER_RESET,
    OVERWRITTEN_TOTAL,
    EQUALS_PLUS,
    WRONG_START,
    UNBEATEN_START,
    REVERSED_SEARCH,
];

const KEEPS_ITS_VALUE: &str = "A variable keeps its value from one round to the next, until it is set again.";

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
    inject: |run| {
        each(run, Kind::Assign, |start| Some(start.move_before(loop_fed_by(start)?.child(Role::Body)?)))
    },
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
    recognise: |scene| index_not_reset(scene).or_else(|| sightings(scene, &[Kind::Assign], never_reset)),
    inject: |run| {
        each(run, Kind::Assign, |start| Some(start.move_before(loop_fed_by(start)?.loops().next()?)))
    },
};

fn index_not_reset(scene: &Scene) -> Option<Found> {
    let overrun = overrun(scene)?;
    let counter = overrun.index.node().of_kind(Kind::Name)?;
    let step = overrun.index.origin().node().statement();
    (step.mentions(counter.name()) && !step.kind.is_compound()).then_some(())?;
    let mut loops = step.loops().filter(|repeat| repeat.contains(counter));
    let (inner, outer) = (loops.next().filter(|inner| inner.count() > 1)?, loops.next()?);
    let is_start = |it: &Node| it.assigned().is_some_and(|value| value.integer().is_some());
    let start = counter.namesakes().into_iter().rfind(is_start)?.statement();
    (start.id < outer.id).then_some(())?;
    let mut found = Found::new(
        format!("{} Line {} starts {counter} off.", overrun.story(), start.line()),
        format!("What is {counter} when the loop on line {} begins for the second time?", inner.line()),
        KEEPS_ITS_VALUE,
    );
    found.at(start, 0.7, start.move_before(inner));
    found.ending_at(inner, 0.5, inner.insert_before(start.block()))
}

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
        KEEPS_ITS_VALUE,
    );
    found.at(inner, 0.5, inner.insert_before(start));
    found.ending_at(start, 0.65, start.move_before(inner))
}

const OVERWRITTEN_TOTAL: Mistake = Mistake {
    name: "overwritten-total",
    summary: "replaced a total on each turn instead of adding to it",
    recognise: |scene| sightings(scene, &[Kind::Assign], overwritten_total),
    inject: |run| {
        each_of(run, UPDATES, |update| {
            let (target, _, amount) = update_of(update).filter(|_| update.loops().next().is_some())?;
            Some(update.replace(format!("{target} = {amount}")))
        })
    },
};

fn overwritten_total(assignment: Node) -> Option<Found> {
    let (target, value) = assignment.assignment()?;
    let (name, repeat) = (target.name(), assignment.loops().next()?);
    let start = assignment_above(repeat, name).filter(|&it| started_by(it).is_some())?.child(Role::Value)?;
    let is_lone = repeat.subtree().filter(|node| node.is_name(name)).count() == 1;
    if !target.is(Kind::Name) || !is_lone || assignment.count() < 2 || !is_read_after(repeat, name) {
        return None;
    }
    let code = match start.kind {
        Kind::List if !value.held(ValueKind::List) => format!("{name}.append({})", value.item()),
        _ if start.integer() == Some(1) => format!("{name} *= {value}"),
        _ => format!("{name} += {value}"),
    };
    let is_every_turn = assignment.parent() == Some(repeat);
    // Under an `if`, a plain copy is how a search remembers what it found.
    if !is_every_turn && start.integer().is_some() && value.integer() != Some(1) {
        return None;
    }
    let strength = if is_every_turn { 0.75 } else { 0.5 };
    let mut found = Found::new(
        format!(
            "Line {} gave {name} a value {}, and the loop never reads it.",
            assignment.line(),
            counted(assignment.count(), "time")
        ),
        "What becomes of the values from the earlier turns?",
        "= replaces what a variable held, so only the last value is left.",
    );
    // A student who spells out `x = x + y` elsewhere will mend this line that way too.
    let spells_out = assignment.module().subtree().any(|it| it.is(Kind::Assign) && update_of(it).is_some());
    found.at(
        value,
        strength * if spells_out { 1.1 } else { 0.9 },
        value.replace(format!("{name} + {}", value.atom())),
    );
    found.ending_at(assignment, strength, assignment.replace(code))
}

const EQUALS_PLUS: Mistake = Mistake {
    name: "equals-plus",
    summary: "wrote =+ or =- for += or -=",
    recognise: |scene| sightings(scene, &[Kind::Assign], equals_plus),
    inject: |run| {
        each(run, Kind::AugAssign, |update| {
            let (target, operator @ (Operator::Add | Operator::Sub), amount) = update.sides()? else {
                return None;
            };
            Some(update.replace(format!("{target} ={} {amount}", operator.symbol())))
        })
    },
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
    inject: |run| {
        each(run, Kind::Assign, |start| {
            let value = loop_fed_by(start).and(start.child(Role::Value))?;
            Some(value.replace(1 - value.integer()?))
        })
    },
};

fn wrong_start(scene: &Scene, start: Node) -> Option<Found> {
    let (name, value) = (started_by(start)?, start.child(Role::Value)?);
    let number = value.integer()?;
    let (target, operator, _) =
        loop_fed_by(start)?.subtree().filter_map(update_of).find(|it| it.0.is_name(name))?;
    let last = target.latest().and_then(Seen::number).unwrap_or(number as f64);
    let other = 1 - number;
    let would_mend =
        Difference::of(scene).and_then(Difference::numbers) == Some((last + (other - number) as f64, last));
    let (strength, idea) = match operator {
        Operator::Mult if number == 0 => (0.92, "Anything times 0 is 0."),
        Operator::Add if would_mend => (
            if number == 1 { 0.6 } else { 0.15 },
            "The starting value is part of the result: it should be the right answer for a loop that never \
             turns.",
        ),
        _ => return None,
    };
    Found::new(
        format!("{name} starts from {number} on line {} and ends as {last}.", start.line()),
        format!("What should {name} be before the first turn of the loop?"),
        idea,
    )
    .ending_at(value, strength, value.replace(other))
}

/// `best`, for a branch such as `if x > best: best = x`.
fn record_kept_by(branch: Node) -> Option<Node> {
    let (left, operator, right) = branch.child(Role::Test)?.of_kind(Kind::Compare)?.sides()?;
    let keeps = |record: Node, item: Node| {
        let mut assignments = branch.children(Role::Body).filter_map(Node::assignment);
        record.is(Kind::Name)
            && assignments.any(|(target, value)| target.reads_like(record) && value.reads_like(item))
    };
    matches!(operator, Operator::Lt | Operator::LtE | Operator::Gt | Operator::GtE).then_some(())?;
    [(left, right), (right, left)].into_iter().find(|&(record, item)| keeps(record, item)).map(|pair| pair.0)
}

fn keeps_largest(test: Node, record: Node) -> bool {
    matches!(test.operator(), Some(Operator::Gt | Operator::GtE)) == (record.role == Role::Comparators)
}

const UNBEATEN_START: Mistake = Mistake {
    name: "unbeaten-start",
    summary: "started a search for the smallest or largest from a number that no item beats",
    recognise: |scene| sightings(scene, &[Kind::If], unbeaten_start),
    inject: |run| {
        each(run, Kind::If, |branch| {
            let start = assignment_above(branch.loops().next()?, record_kept_by(branch)?.name())?;
            Some(start.child(Role::Value).filter(|value| value.integer() != Some(0))?.replace(0))
        })
    },
};

fn unbeaten_start(branch: Node) -> Option<Found> {
    let (record, repeat) = (record_kept_by(branch)?, branch.loops().next()?);
    let value = assignment_above(repeat, record.name())?.child(Role::Value)?;
    value.integer().filter(|_| taken(branch) == 0)?;
    let test = branch.child(Role::Test)?;
    let item = test.children.iter().map(|&side| test.at(side)).find(|&side| side != record)?;
    let first = match (item.indexing(), repeat.child(Role::Iter)) {
        (Some((items, _)), _) if !repeat.child(Role::Target).is_some_and(|it| it.reads_like(items)) => {
            format!("{items}[0]")
        }
        (None, Some(items)) if items.held(ValueKind::List) => format!("{}[0]", items.atom()),
        _ => format!("float('{}inf')", if keeps_largest(test, record) { "-" } else { "" }),
    };
    Found::new(
        format!(
            "{} was never true, so {record} kept the {value} that it got on line {}.",
            test.brief(),
            value.line()
        ),
        format!("Is {value} one of the values being searched?"),
        "A made-up starting value wins if no item beats it.",
    )
    .ending_at(value, 0.8, value.replace(first))
}

const REVERSED_SEARCH: Mistake = Mistake {
    name: "reversed-search",
    summary: "kept the smallest in a search for the largest, or the reverse",
    recognise: |scene| sightings(scene, &[Kind::If], reversed_search),
    inject: |run| {
        each(run, Kind::If, |branch| record_kept_by(branch).and(turned_round(branch.child(Role::Test)?)))
    },
};

fn reversed_search(branch: Node) -> Option<Found> {
    const LARGE: &[&str] = &["max", "large", "big", "high", "great", "long", "old", "top", "most"];
    const SMALL: &[&str] = &["min", "small", "low", "least", "short", "young", "cheap", "few"];
    let (record, test) = (record_kept_by(branch)?, branch.child(Role::Test)?);
    // A limit is enforced by the same pattern, the other way round.
    if test.children.iter().any(|&side| test.at(side).integer().is_some()) {
        return None;
    }
    let wants_largest = |name: &str| {
        let says = |hints: &[&str]| {
            name.to_lowercase().split('_').any(|word| hints.iter().any(|hint| word.starts_with(hint)))
        };
        (says(LARGE) != says(SMALL)).then(|| says(LARGE))
    };
    let names = [record.name(), branch.function().map_or("", Node::name)];
    let name = names.into_iter().find(|name| wants_largest(name) == Some(!keeps_largest(test, record)))?;
    let strength = if names.iter().any(|name| wants_largest(name) == Some(keeps_largest(test, record))) {
        0.3
    } else {
        0.75
    };
    Found::new(
        format!(
            "Line {} replaces {record} whenever it meets something {}.",
            branch.line(),
            if keeps_largest(test, record) { "larger" } else { "smaller" }
        ),
        format!("Is that what the name {name} promises?"),
        "The direction of the comparison decides which value survives the loop.",
    )
    .ending_at(test, strength, turned_round(test)?)
}
