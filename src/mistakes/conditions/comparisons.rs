//! Comparisons that do not ask what they seem to.

use super::branches::last_branch;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    BOUNDARY_CASE,
    TEXT_NEVER_EQUALS_NUMBER,
    NUMBERS_ORDERED_AS_TEXT,
    NEARLY_EQUAL_TEXT,
    PIECE_TOO_SHORT,
    EXACT_DECIMALS,
    TRUTH_OF_TEXT,
    COMPARED_WITH_TRUE,
];

/// What `examine` makes of a test that kept a needed branch from running, or else of any that ran.
fn comparisons(scene: &Scene, examine: fn(Node) -> Option<Found>) -> Option<Found> {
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

fn equated(test: Node) -> Option<(Node, Node)> {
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
fn reading_of(text: Seen) -> Option<Node> {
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
    let mixed = pairs.filter(|&(text, number)| number_in(text).is_some() && number.is_number());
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

const NEARLY_EQUAL_TEXT: Mistake = Mistake {
    name: "nearly-equal-text",
    summary: "compared texts that differ only in capitals or spaces",
    recognise: |scene| {
        comparisons(scene, |test| {
            nearly_equal_text(test).or_else(|| lost_spaces(test)).or_else(|| kept_line_end(test))
        })
        .or_else(|| sightings(scene, &[Kind::Match], nearly_equal_case))
    },
};

fn nearly_equal_text(test: Node) -> Option<Found> {
    equated(test)?;
    let tidy = |text: &str| text.trim().to_lowercase();
    let texts =
        operands(test).filter_map(|(left, right)| Some((left, right, left.string()?, right.string()?)));
    let (left, right, one, other) =
        texts.into_iter().find(|(_, _, one, other)| one != other && tidy(one) == tidy(other))?;
    let mut found = nearly_equal(test, left.shown(), right.shown());
    for (side, own, wanted) in [(left, one, other), (right, other, one)] {
        let node = side.node();
        let tidyings = [
            (".strip()", own.trim().to_owned()),
            (".lower()", own.to_lowercase()),
            (".upper()", own.to_uppercase()),
            (".strip().lower()", tidy(own)),
        ];
        if node.is(Kind::Constant) {
            // Writing what was typed into the code would suit this input only.
            let is_tidied = [left, right].iter().any(|it| it.origin().node().calls(TIDIERS));
            found.at(
                node,
                if is_tidied { 0.8 } else { 0.45 },
                only_if(is_tidied, node.replace(format!("{wanted:?}"))),
            );
        } else if let Some((method, _)) = tidyings.iter().find(|(_, tidied)| tidied == wanted) {
            // The other comparisons of the same text need it too, though this run did not show that.
            found.at(node, 0.7, node.compared_alike().into_iter().flat_map(|it| it.append(method)).collect());
            reading_of(side).into_iter().for_each(|reading| found.at(reading, 0.75, reading.append(method)));
            // Where neither side is written out, either may have the capitals next time.
            if *method == ".lower()" && ![left, right].iter().any(|it| it.node().is(Kind::Constant)) {
                found.at(node, 0.7, both(left.node().append(method), right.node().append(method)));
            }
        }
    }
    Some(found)
}

fn nearly_equal(test: Node, one: &str, other: &str) -> Found {
    Found::new(
        format!("Line {} compared {one} with {other}.", test.line()),
        "Are those two the same, character for character?",
        "Capitals, spaces and line ends all count when text is compared.",
    )
}

/// A text from which every space was taken, compared with one that has a space inside.
fn lost_spaces(test: Node) -> Option<Found> {
    let spaced = equated(test)?.1.string().filter(|it| it.contains(' '))?;
    let (text, word) = operands(test).find(|(text, _)| text.string() == Some(&spaced.replace(' ', "")))?;
    let mut steps = std::iter::successors(Some(text.origin().node()), |it| it.receiver());
    let removal =
        steps.find(|it| it.calls(&["replace"]) && it.argument(0).and_then(Node::string) == Some(" "))?;
    let fix = removal.replace(format!("{}.strip()", removal.receiver()?));
    nearly_equal(test, text.shown(), word.shown()).ending_at(removal, 0.85, fix)
}

fn nearly_equal_case(choice: Node) -> Option<Found> {
    let subject = choice.child(Role::Subject)?.latest()?;
    let (text, maker) = (subject.string()?, subject.origin().node());
    let patterns =
        || choice.children(Role::Cases).filter_map(|it| it.child(Role::Pattern)).flat_map(Node::subtree);
    patterns().all(|it| it.string() != Some(text)).then_some(())?;
    let word = patterns().find(|it| it.string().is_some_and(|it| it.eq_ignore_ascii_case(text.trim())))?;
    let mut found = nearly_equal(word, subject.shown(), word.text());
    // A text whose capitals were just changed cannot be the one at fault for them.
    match text.trim() == text && maker.calls(TIDIERS) && !maker.calls(&["strip"]) {
        true => found.at(word, 0.8, word.replace(format!("{text:?}"))),
        false => [maker, subject.node()].into_iter().for_each(|it| found.at(it, 0.6, Fix::new())),
    }
    Some(found)
}

const TIDIERS: &[&str] = &["lower", "upper", "strip", "title", "capitalize", "casefold"];

/// A search among lines for a text that is there, but for its line end.
fn kept_line_end(test: Node) -> Option<Found> {
    let is_nearly_there = |&(text, lines): &(Seen, Seen)| {
        let (items, text) = (texts_in(lines), text.string().unwrap_or_default());
        items.contains(&&*format!("{text}\\n")) && !items.contains(&text) && !lines.is(ValueKind::Str)
    };
    let (text, lines) = operands(test).filter(|_| test.tests_membership()).find(is_nearly_there)?;
    let source = lines.origin().node();
    let file = source.receiver().filter(|_| source.calls(&["readlines"]));
    Found::new(
        format!("Line {} looked for {} in {}.", test.line(), text.shown(), lines.described()),
        format!("Is any item exactly {}, character for character?", text.shown()),
        "A line that is read from a file keeps its line end, shown as \\n, and that counts when text is compared.",
    )
    .ending_at(source, 0.85, file.map(|it| source.replace(format!("{it}.read().splitlines()"))).unwrap_or_default())
}

const PIECE_TOO_SHORT: Mistake = Mistake {
    name: "slice-too-short",
    summary: "compared a slice with a text that is longer than the slice can be",
    recognise: |scene| comparisons(scene, piece_too_short),
};

fn piece_too_short(test: Node) -> Option<Found> {
    let (piece, word) = equated(test)?;
    let (bounds, wanted) = (piece.indexing()?.1.of_kind(Kind::Slice)?, word.string()?.chars().count() as i64);
    let (start, end) =
        (bounds.child(Role::Lower).map_or(Some(0), Node::integer)?, bounds.child(Role::Upper)?);
    let most = end.integer()? - start;
    (start >= 0 && (1..wanted).contains(&most) && piece.held(ValueKind::Str)).then_some(())?;
    Found::new(
        format!(
            "On line {}, {} has at most {}, and {word} has {wanted}.",
            test.line(),
            piece.brief(),
            counted(most, "character")
        ),
        "Can the two ever be equal?",
        "A slice stops before its end position.",
    )
    .ending_at(end, 0.9, end.replace(start + wanted))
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
