//! Texts that are compared, and were never going to be equal.

use super::comparisons::{comparisons, equated, reading_of};
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[NEARLY_EQUAL_TEXT, PIECE_TOO_SHORT];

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
