//! Comparisons that do not ask what they seem to.

use super::branches::last_branch;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    BOUNDARY_CASE,
    TEXT_NEVER_EQUALS_NUMBER,
    NUMBERS_ORDERED_AS_TEXT,
    EXACT_DECIMALS,
    TRUTH_OF_TEXT,
    COMPARED_WITH_TRUE,
];

/// What `examine` makes of a test that kept a needed branch from running, or else of any that ran.
pub(super) fn comparisons(scene: &Scene, examine: fn(Node) -> Option<Found>) -> Option<Found> {
    let skipping = failed_tests(scene).into_iter().find_map(|(_, test)| examine(test.node()));
    skipping.or_else(|| sightings(scene, &[Kind::Compare], examine))
}

/// Makes the strict link that failed on two equal numbers include its limit.
fn include_limit(test: Seen) -> Option<Fix> {
    let (left, operator @ (Operator::Lt | Operator::Gt), right) = test.sides()? else { return None };
    (left.number()? == right.number()?).then_some(())?;
    let (node, start) = (test.node(), left.node().bytes.end);
    let sign = start + left.node().following_text().find(operator.symbol())? + 1;
    Some(node.splice(sign..sign, "="))
}

const ORDERERS: &[&str] = &["sort", "sorted", "max", "min"];

pub(super) fn equated(test: Node) -> Option<(Node, Node)> {
    let (left, Operator::Eq | Operator::NotEq, right) = test.sides()? else { return None };
    Some((left, right))
}

const BOUNDARY_CASE: Mistake = Mistake {
    name: "boundary-case",
    summary: "put equal values on the wrong side of a comparison",
    recognise: |scene| {
        let examine = |test: Node| boundary_case(test).filter(|_| scene.slice.holds(test.statement().id));
        if has_crashed(scene) {
            gap_between_branches(scene)
        } else {
            sightings(scene, &[Kind::Compare], examine)
        }
    },
};

fn gap_between_branches(scene: &Scene) -> Option<Found> {
    let is_chained = |branch: Node| {
        let neighbours = [branch.child(Role::Orelse), branch.previous(), branch.next()];
        branch.is_elif() || neighbours.into_iter().flatten().any(|it| it.is(Kind::If))
    };
    // An `else` takes whatever the others leave.
    let has_gap = |branch: Node| last_branch(branch).child(Role::Orelse).is_none();
    let tests = failed_tests(scene).into_iter().filter(|&(branch, _)| is_chained(branch) && has_gap(branch));
    let gaps: Vec<_> = tests.filter_map(|(_, test)| Some((test, include_limit(test)?))).collect();
    let (last, _) = gaps.last()?;
    let (value, ..) = last.sides()?;
    let mut found = Found::new(
        format!("On line {}, both sides of a comparison are {}.", last.node().line(), value.shown()),
        format!("Which branch is meant to take exactly {}?", value.shown()),
        "< and > both leave out the limit itself, so a value exactly on it can miss every branch.",
    );
    for (test, fix) in &gaps {
        let is_lower_limit = test.node().operator() == Some(Operator::Gt) || test.node().operators.len() > 1;
        let strength = if gaps.len() == 1 || is_lower_limit { 0.7 } else { 0.5 };
        found.at(test.node(), strength, fix.clone());
    }
    Some(found)
}

fn boundary_case(test: Node) -> Option<Found> {
    let fix = Some(test.toggle_boundary()).filter(|fix| !fix.is_empty() && test.operators.len() == 1)?;
    let (value, _) =
        operands(test).find(|(left, right)| left.number().is_some() && left.number() == right.number())?;
    // Nearly every counting loop meets its limit, so there it says nothing.
    (!test.statement().is(Kind::While)).then_some(())?;
    let (outcome, idea) = match test.operator()? {
        Operator::Lt | Operator::Gt => ("false", "< and > leave out the case of equal values."),
        _ => ("true", "<= and >= take in the case of equal values."),
    };
    Found::new(
        format!(
            "On line {}, {} was {outcome} when both sides were {}.",
            test.line(),
            test.brief(),
            value.shown()
        ),
        "What should happen when the two are equal?",
        idea,
    )
    .ending_at(test, 0.35, fix)
}

fn number_in(text: Seen) -> Option<f64> {
    text.string()?.trim().parse().ok()
}

/// The call that read or cut out a piece of text, where a conversion is best put.
pub(super) fn reading_of(text: Seen) -> Option<Node> {
    Some(text.origin().node()).filter(|origin| origin.calls(&["input"]))
}

const TEXT_NEVER_EQUALS_NUMBER: Mistake = Mistake {
    name: "text-never-equals-number",
    summary: "tested text for being equal to a number",
    recognise: |scene| comparisons(scene, text_never_equals_number),
};

fn text_never_equals_number(test: Node) -> Option<Found> {
    equated(test)?;
    let pairs = operands(test).flat_map(|(left, right)| [(left, right), (right, left)]);
    // A variable may hold a number at one time and a word at another, on purpose.
    let is_never_alike = test.scope().bindings(test.child(Role::Left)?.name()).len() < 2
        && operands(test).all(|(left, right)| left.kind() != right.kind());
    let is_text = |text: Seen| number_in(text).is_some() || is_never_alike && text.is(ValueKind::Str);
    let mixed = pairs.filter(|&(text, number)| is_text(text) && number.is_number());
    let (text, number) = mixed.min_by_key(|&(text, number)| number_in(text) != number.number())?;
    let mut found = Found::new(
        format!(
            "On line {}, {} compared {} with {}.",
            test.line(),
            test.brief(),
            text.described(),
            number.described()
        ),
        "Can a piece of text ever be equal to a number?",
        "Text is never equal to a number, even if both look the same when printed.",
    );
    if number_in(text).is_none() {
        let written = [text.node(), number.node()].into_iter().find(|it| it.is(Kind::Constant));
        return found.plain_fact().ending_at(written.unwrap_or(test), 0.65, Fix::new());
    }
    let strength = if number_in(text) == number.number() { 0.9 } else { 0.6 };
    let conversion = if number.is(ValueKind::Int) { "int" } else { "float" };
    if text.node().is(Kind::Constant) {
        return found.ending_at(text.node(), strength, text.node().replace(number_in(text)?));
    }
    // Converting the answer itself would spoil the other places that need it as text.
    let needs_text = |it: &Node| {
        let other = it.parent().and_then(equated).map(|(_, other)| other);
        other.is_some_and(|other| other.string().is_some()) || !it.member().is_empty()
    };
    let stays_text = text.node().namesakes().iter().any(needs_text);
    if let Some(reading) = reading_of(text).filter(|_| !stays_text) {
        found.at(reading, strength, reading.wrap(conversion));
    }
    if let Some(written) = number.node().of_kind(Kind::Constant) {
        found.at(
            written,
            strength * if stays_text { 1.0 } else { 0.8 },
            written.replace(format!("\"{written}\"")),
        );
    }
    found.ending_at(text.node(), strength * 0.7, only_if(!stays_text, text.node().wrap(conversion)))
}

const NUMBERS_ORDERED_AS_TEXT: Mistake = Mistake {
    name: "numbers-ordered-as-text",
    summary: "compared or sorted numbers while they were still text",
    recognise: |scene| sightings(scene, &[Kind::Compare, Kind::Call], numbers_ordered_as_text),
};

fn numbers_ordered_as_text(node: Node) -> Option<Found> {
    let explain = |observation: String| {
        Found::new(
            observation,
            "Which comes first as text, '10' or '9'?",
            "Text is ordered one character at a time, whatever number it spells.",
        )
    };
    if node.is(Kind::Compare) {
        (!node.toggle_boundary().is_empty()).then_some(())?;
        let misorders = |&(left, right): &(Seen, Seen)| {
            number_in(left)
                .zip(number_in(right))
                .is_some_and(|(a, b)| (a < b) != (left.string() < right.string()))
        };
        let (left, right) = operands(node).find(misorders)?;
        let mut found = explain(format!(
            "Line {} compared {} with {}.",
            node.line(),
            left.described(),
            right.described()
        ));
        let places = [left, right].map(|side| reading_of(side).unwrap_or(side.node()));
        let fix = if places[0] == places[1] {
            places[0].wrap("int")
        } else {
            both(places[0].wrap("int"), places[1].wrap("int"))
        };
        found.at(places[0], 0.85, fix);
        return found.ending_at(places[1], 0.7, Fix::new());
    }
    let items = node.receiver().or(node.argument(0)).filter(|_| node.calls(ORDERERS))?.latest()?;
    let pieces: Vec<_> = items.shown().split('\'').skip(1).step_by(2).collect();
    let are_numbers = items.item_type() == "str" && pieces.iter().all(|piece| piece.parse::<f64>().is_ok());
    if !are_numbers
        || pieces.iter().all(|piece| piece.len() == pieces[0].len())
        || node.children(Role::Keywords).any(|it| it.name() == "key")
    {
        return None;
    }
    let mut found =
        explain(format!("Line {} orders {}, whose items are text.", node.line(), items.described()));
    let origin = items.origin().node();
    if origin.calls(&["split"]) {
        found.at(origin, 0.7, origin.replace(format!("list(map(int, {origin}))")));
    }
    found.ending_at(node, 0.8, node.insert_argument(usize::MAX, "key=float"))
}

const EXACT_DECIMALS: Mistake = Mistake {
    name: "exact-decimals",
    summary: "tested decimal numbers for being exactly equal",
    recognise: |scene| sightings(scene, &[Kind::Compare], exact_decimals),
};

fn exact_decimals(test: Node) -> Option<Found> {
    equated(test)?;
    let is_close = |&(left, right): &(Seen, Seen)| {
        left.number().zip(right.number()).is_some_and(|(a, b)| a != b && (a - b).abs() < 1e-9)
    };
    let (left, right) = operands(test).find(is_close)?;
    let rough = if left.shown().len() >= right.shown().len() { left.node() } else { right.node() };
    Found::new(
        format!("Line {} compared {} with {}.", test.line(), left.shown(), right.shown()),
        "Are those two exactly equal?",
        "Decimal numbers are stored with tiny errors that add up.",
    )
    .ending_at(rough, 0.88, rough.replace(format!("round({}, 9)", rough.item())))
}

const TRUTH_OF_TEXT: Mistake = Mistake {
    name: "truth-of-text",
    summary: "used bool() to read True or False from text",
    recognise: |scene| sightings(scene, &[Kind::Call], truth_of_text),
};

fn truth_of_text(call: Node) -> Option<Found> {
    let text = call.inside(&["bool"])?;
    let opposites = [
        ("False", "True"),
        ("false", "true"),
        ("no", "yes"),
        ("No", "Yes"),
        ("n", "y"),
        ("N", "Y"),
        ("0", "1"),
    ];
    let says_no = |it: Seen| opposites.into_iter().find(|pair| it.string() == Some(pair.0));
    let (answer, (_, yes)) = moments(text).find_map(|it| Some((it, says_no(it)?)))?;
    Found::new(
        format!("On line {}, bool() turned {} into True.", call.line(), answer.described()),
        "Does bool() read what the text says?",
        "bool() gives True for any text that is not empty.",
    )
    .ending_at(call, 0.92, call.replace_grouped(format!("{} == '{yes}'", text.atom())))
}

const COMPARED_WITH_TRUE: Mistake = Mistake {
    name: "compared-with-true",
    summary: "tested a match, a text or a list for being equal to True",
    recognise: |scene| comparisons(scene, compared_with_true),
};

fn compared_with_true(test: Node) -> Option<Found> {
    let (subject, Operator::Eq | Operator::Is, truth) = test.sides()? else { return None };
    let is_present = |it: &Seen| it.length() > Some(0) || it.type_name().ends_with("Match");
    let value = moments(subject).find(is_present).filter(|_| truth.text() == "True")?;
    Found::new(
        format!("Line {} compared {} with True, and they are not equal.", test.line(), value.described()),
        "Is a value that counts as true the same thing as True?",
        "Most values count as true in a condition, and still are not equal to True.",
    )
    .plain_fact()
    .ending_at(test, 0.9, test.replace_with(subject))
}
