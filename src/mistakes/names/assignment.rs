//! Assignments that are missing, or come too soon.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[OVERWRITTEN_BEFORE_USE, RESULT_THROWN_AWAY, COMPARED_NOT_ASSIGNED];

const OVERWRITTEN_BEFORE_USE: Mistake = Mistake {
    name: "overwritten-before-use",
    summary: "overwrote one value of a swap before using it",
    recognise: |scene| sightings(scene, &[Kind::Assign], overwritten_before_use),
};

fn overwritten_before_use(first: Node) -> Option<Found> {
    let second = first.next()?;
    let ((one, from_other), (other, from_one)) = (first.assignment()?, second.assignment()?);
    let uses = |value: Node, target: Node| value.subtree().any(|it| it.reads_like(target));
    let is_saved =
        first.previous().and_then(Node::assignment).is_some_and(|(_, value)| value.reads_like(one));
    if !from_other.reads_like(other) || !uses(from_one, one) || one.reads_like(other) {
        return None;
    }
    let mut found = Found::new(
        format!(
            "Line {} reads {} just after line {} has replaced it.",
            second.line(),
            one.brief(),
            first.line()
        ),
        format!("Where is the old value of {} by then?", one.brief()),
        "An assignment forgets the old value at once.",
    );
    found.at(second, 0.7, Fix::new());
    let together = first.splice(
        first.bytes.start..second.bytes.end,
        format!("{one}, {other} = {from_other}, {}", from_one.item()),
    );
    found.ending_at(first, if is_saved { 0.4 } else { 0.85 }, together)
}

const RESULT_THROWN_AWAY: Mistake = Mistake {
    name: "result-thrown-away",
    summary: "worked out a value and did not keep it",
    recognise: |scene| {
        conversion_discarded(scene).or_else(|| sightings(scene, &[Kind::Expr], result_thrown_away))
    },
};

/// The variable that a call makes a converted or cleaned copy of.
fn converted(call: Node<'_>) -> Option<Node<'_>> {
    let text =
        call.receiver().filter(|it| it.held(ValueKind::Str) && has_method(ValueKind::Str, call.callee()));
    let own = call.inside(&[call.callee()]).filter(|it| {
        let kind = |node: Node| node.value().map(|value| value.kind);
        call.definition().is_some() && !call.held(ValueKind::None) && kind(call) != kind(*it)
    });
    text.or(call.inside(&["int", "float", "str", "list", "sorted"])).or(own)?.of_kind(Kind::Name)
}

fn conversion_discarded(scene: &Scene) -> Option<Found> {
    scene.raised(&[TypeError, ValueError, AttributeError])?;
    let discarded = reached(scene.run, Kind::Call).filter(|call| call.is_discarded());
    let (read, call) =
        discarded.filter_map(|call| Some((call, converted(call)?))).find_map(|(call, name)| {
            let first = call.events().find(|it| it.action == Action::Evaluated)?;
            let is_later_read = |read: &Seen| {
                read.id > first.id
                    && read.node().is_name(name.name())
                    && read.node().is_read()
                    && read.node().scope() == name.scope()
            };
            Some((scene.causes().take(25).find(is_later_read)?, call))
        })?;
    let name = read.node();
    // The line that failed often needs two such values.
    let is_twin = |it: &Node| it.is_discarded() && it.callee() == call.callee() && it.scope() == call.scope();
    let twins = reached(scene.run, Kind::Call).filter(is_twin);
    let kept = |it: Node| Some(it.replace(format!("{} = {it}", converted(it)?)));
    Found::new(
        format!("{} Line {} had already run.", read.story(), call.line()),
        format!("Where does the result of {} go?", call.brief()),
        format!("It makes a new value and leaves {name} as it was."),
    )
    .plain_fact()
    .ending_at(call, 0.88, twins.flat_map(kept).flatten().collect())
}

fn result_thrown_away(statement: Node) -> Option<Found> {
    const PURE: &[&str] =
        &["sorted", "reversed", "round", "abs", "int", "float", "str", "list", "max", "min", "sum"];
    let value = statement.child(Role::Value)?;
    let results = || moments(value).filter(|it| !it.is(ValueKind::None));
    let differs = |it: &Seen| {
        value.receiver().and_then(|own| it.part(own)).is_some_and(|own| own.shown() != it.shown())
    };
    let result = results().find(differs).or_else(|| results().next())?;
    let is_check = statement.enclosing().any(|it| it.is(Kind::Try));
    let (subject, strength) = match value.receiver() {
        _ if value.is(Kind::BinOp) => (value.child(Role::Left), 0.88),
        _ if value.is(Kind::Compare) => (None, 0.88),
        Some(text) if text.held(ValueKind::Str) && !is_check => {
            (std::iter::successors(Some(text), |it| it.receiver()).last(), 0.88)
        }
        None if value.calls(PURE) && !is_check => (value.argument(0), 0.8),
        // A function that hands back what it was given has done its work in place.
        None if result.argument(0).is_some_and(|given| given.is_same_object(result)) => return None,
        None if value.is(Kind::Call) && value.definition().is_some() => (value.argument(0), 0.45),
        _ => return None,
    };
    let mut found = Found::new(
        format!("On line {}, {}, which nothing keeps.", statement.line(), result.holding()),
        "Where does that result go?",
        "Working a value out changes no variable. Unless something keeps the result, it is lost.",
    );
    // A function of the student's may be called for what it does.
    if value.definition().is_none() {
        found = found.plain_fact();
    }
    if let Some(subject) =
        subject.filter(|it| matches!(it.kind, Kind::Name | Kind::Attribute | Kind::Subscript))
    {
        found.at(statement, strength, statement.replace(format!("{subject} = {value}")));
    }
    let handed_on =
        if statement.function().is_some() { format!("return {value}") } else { format!("print({value})") };
    found.ending_at(statement, strength, statement.replace(handed_on))
}

const COMPARED_NOT_ASSIGNED: Mistake = Mistake {
    name: "compared-not-assigned",
    summary: "wrote == where = was meant",
    recognise: |scene| {
        let failed =
            scene.crash().and_then(|it| compared_not_assigned(it.node().held_by(Kind::Compare, Role::Left)?));
        failed.or_else(|| sightings(scene, &[Kind::Compare], compared_not_assigned))
    },
};

fn compared_not_assigned(comparison: Node) -> Option<Found> {
    let (target, Operator::Eq, value) = comparison.sides().filter(|_| comparison.is_discarded())? else {
        return None;
    };
    Found::new(
        format!("Line {} gives {} no value.", target.line(), target.brief()),
        "Does this line store a value, or ask a question?",
        "== compares two values, and stores nothing.",
    )
    .plain_fact()
    .ending_at(comparison, 0.95, comparison.replace(format!("{target} = {value}")))
    .filter(|_| matches!(target.kind, Kind::Name | Kind::Attribute | Kind::Subscript))
}
