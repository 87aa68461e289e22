//! Text where a number was needed.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[INPUT_NOT_CONVERTED, FIELD_NOT_CONVERTED, NUMBER_MADE_TEXT, ITEMS_NOT_CONVERTED];

pub(super) const CONVERSIONS: &[&str] = &["int", "float"];

/// The event that made a text, looking through clean-ups and through `text * 2`.
fn text_origin(text: Seen<'_>) -> Seen<'_> {
    let mut origin = text.origin();
    loop {
        let node = origin.node();
        let earlier = match origin.sides() {
            Some((left, Operator::Mult | Operator::Add, right)) => {
                [left, right].into_iter().rfind(|&side| conversion(side).is_some())
            }
            _ if node.calls(&["strip", "rstrip", "lower", "upper"]) => {
                node.receiver().and_then(|it| origin.part(it))
            }
            _ => None,
        };
        match earlier.map(Seen::origin).filter(|earlier| earlier.id < origin.id) {
            Some(earlier) => origin = earlier,
            None => return origin,
        }
    }
}

/// The whole of `input().strip()`, given its start.
fn with_clean_ups(node: Node<'_>) -> Node<'_> {
    let outer = node.held_by(Kind::Attribute, Role::Value).and_then(Node::call);
    outer.filter(|call| call.held(ValueKind::Str)).map_or(node, with_clean_ups)
}

/// The texts that stood where numbers were needed, each with its origin.
fn texts_for_numbers<'a>(scene: &Scene<'a>) -> impl Iterator<Item = (Misfit<'a>, Seen<'a>)> {
    let texts = scene
        .misfits()
        .into_iter()
        .filter(|it| it.value.is(ValueKind::Str) && it.needs_number() && !builds_message(it.failure));
    texts.map(|misfit| (misfit, text_origin(misfit.value)))
}

/// Blames the reads between a text's origin and its use, where it could be converted too. People
/// convert as early as they can.
fn convert_on_the_way(found: &mut Found, text: Seen, function: &str, strength: f32) {
    let factor = text
        .origin()
        .sides()
        .and_then(|(left, _, right)| [left, right].into_iter().find(|&it| conversion(it).is_some()));
    let text = factor.unwrap_or(text);
    let first = text.first_read();
    for read in text.reads().into_iter().take(3).chain(first) {
        found.at(read, if Some(read) == first { strength } else { strength * 0.55 }, read.wrap(function));
    }
}

/// Whether the failing `+` is part of building a message, so that text was the right thing.
pub(super) fn builds_message(failure: Seen) -> bool {
    let sums = std::iter::once(failure.node()).chain(failure.node().ancestors());
    let whole = sums.take_while(|node| node.operator() == Some(Operator::Add)).last();
    let is_wording = |node: Node| {
        node.string().is_some_and(|text| text.trim().parse::<f64>().is_err())
            && node.parent().is_some_and(|parent| parent.is(Kind::BinOp))
    };
    whole.is_some_and(|whole| whole.subtree().any(is_wording))
}

const INPUT_NOT_CONVERTED: Mistake = Mistake {
    name: "input-not-converted",
    summary: "used the text from input() as a number",
    recognise: |scene| {
        input_refused(scene)
            .or_else(|| sightings(scene, &[Kind::BinOp], |formula| digits_joined(scene, formula)))
    },
};

fn input_refused(scene: &Scene) -> Option<Found> {
    let typed = texts_for_numbers(scene).filter(|(_, origin)| origin.node().calls(&["input"]));
    let sightings = typed.filter_map(|(misfit, origin)| {
        let mut found = Found::new(
            misfit.value.story(),
            "What kind of value does input() always give back?",
            "input() gives text, even when digits are typed. Text is not a number until it is converted.",
        );
        let (strength, source) = (0.85, with_clean_ups(origin.node()));
        // Converting a blank answer would fail too, so that is no edit to offer.
        let Some(function) = conversion(origin) else {
            return found.ending_at(source, 0.7, Fix::new()).filter(|_| origin.length() == Some(0));
        };
        // Converting every unconverted answer at once lets `a * b` get past both.
        let others = texts_for_numbers(scene).filter(|(_, other)| other.node().calls(&["input"]));
        let others = others.filter(|(_, other)| other.term != origin.term);
        let others = others.filter_map(|(_, it)| Some(with_clean_ups(it.node()).wrap(conversion(it)?)));
        found.at(source, strength, others.flatten().chain(source.wrap(function)).collect());
        convert_on_the_way(&mut found, misfit.value, function, strength * 0.35);
        Some(found)
    });
    sightings.collect()
}

fn digits_joined(scene: &Scene, formula: Node) -> Option<Found> {
    let result = formula.latest().filter(|it| {
        matches!(formula.operator(), Some(Operator::Add | Operator::Mult)) && it.is(ValueKind::Str)
    })?;
    let (left, right) = operands(formula).next()?;
    let number = |side: Seen| side.number().or_else(|| side.string()?.parse().ok());
    let (first, second) = (number(left)?, number(right)?);
    let meant = if formula.operator()? == Operator::Add { first + second } else { first * second };
    let mut readings: Vec<_> =
        [left, right].iter().filter(|it| it.is(ValueKind::Str)).map(|it| it.origin().node()).collect();
    readings.dedup();
    let strength = if Difference::of(scene).is_some_and(|it| it.is_wanted(meant)) { 0.92 } else { 0.55 };
    if !readings.iter().all(|it| it.calls(&["input"])) {
        return None;
    }
    let mut found = Found::new(
        format!(
            "On line {}, {} made {} out of {} and {}.",
            formula.line(),
            formula.brief(),
            result.described(),
            left.shown(),
            right.shown()
        ),
        "What kind of value does input() always give back?",
        "input() gives text, even when digits are typed. + joins texts, and * repeats one.",
    );
    let fix: Fix =
        readings.iter().flat_map(|it| it.wrap(if meant.fract() == 0.0 { "int" } else { "float" })).collect();
    readings.iter().for_each(|&reading| found.at(reading, strength, fix.clone()));
    Some(found)
}

/// The `split` call that a text is one piece of.
fn split_behind(text: Seen<'_>) -> Option<Node<'_>> {
    let origin = text.origin();
    let wholes = origin.links.iter().filter(|link| link.reason != Reason::Control).map(|link| link.to);
    wholes.map(|id| origin.at(id).origin().node()).find(|node| node.calls(&["split"]))
}

const FIELD_NOT_CONVERTED: Mistake = Mistake {
    name: "field-not-converted",
    summary: "used a piece of a line or a file as a number",
    recognise: |scene| {
        let is_piece = |node: Node| {
            !node.calls(&["input", "str", "format"]) && !matches!(node.kind, Kind::Constant | Kind::JoinedStr)
        };
        let pieces = texts_for_numbers(scene).filter(|(_, origin)| is_piece(origin.node()));
        let sightings = pieces.filter_map(|(misfit, origin)| {
            // A character that indexes its own text stands for its position, not for a number.
            let indexed = misfit.value.turn_of().zip(misfit.failure.node().indexing());
            indexed.is_none_or(|((_, items), (whole, _))| !whole.reads_like(items.node())).then_some(())?;
            let function = conversion(misfit.value)?;
            let mut found = Found::new(
                misfit.value.story(),
                format!(
                    "Is {} the value that was meant here, and is it a number yet?",
                    misfit.value.node().brief()
                ),
                "What is taken from text is still text, even if it spells a number.",
            )
            .plain_fact();
            let strength = 0.6;
            let piece = with_clean_ups(origin.node());
            if piece.is_read() && !piece.is(Kind::BinOp) {
                found.at(piece, strength + 0.04, piece.wrap(function));
            }
            convert_on_the_way(&mut found, misfit.value, function, strength);
            if let Some(split) = split_behind(origin) {
                let all_numbers = split.value().is_some_and(|list| !list.text.contains(char::is_alphabetic));
                let unpacked =
                    split.parent().and_then(Node::assignment).is_some_and(|(to, _)| to.is(Kind::Tuple));
                let mapped = format!("map({function}, {split})");
                let fix = split.replace(if unpacked { mapped } else { format!("list({mapped})") });
                if all_numbers {
                    found.at(split, strength * 0.65, fix);
                }
            }
            Some(found)
        });
        sightings.collect()
    },
};

const NUMBER_MADE_TEXT: Mistake = Mistake {
    name: "number-made-text",
    summary: "made a number text, by quotes, str() or formatting, then calculated with it",
    recognise: |scene| {
        texts_for_numbers(scene).find_map(|(misfit, origin)| {
            let (maker, function) = (origin.node(), conversion(origin)?);
            let inner =
                maker.argument(0).filter(|_| maker.calls(&["str", "format"])).or(maker.child(Role::Values));
            let (idea, fix) = match inner {
                Some(inner) => (
                    "str() and formatting give text, which can be shown but not calculated with.",
                    if inner.held(ValueKind::Str) {
                        maker.replace(format!("{function}({inner})"))
                    } else {
                        maker.replace_with(inner)
                    },
                ),
                None => {
                    ("Anything in quotes is text, whatever it spells.", maker.replace(maker.string()?.trim()))
                }
            };
            let mut found =
                Found::new(misfit.value.story(), format!("What kind of value is {}?", maker.brief()), idea)
                    .plain_fact();
            found.at(maker, if origin.call == misfit.failure.call { 0.7 } else { 0.45 }, fix);
            convert_on_the_way(&mut found, misfit.value, function, 0.3);
            Some(found)
        })
    },
};

const ITEMS_NOT_CONVERTED: Mistake = Mistake {
    name: "items-not-converted",
    summary: "added up a list of texts",
    recognise: |scene| {
        let failure =
            scene.raised(&[TypeError]).filter(|it| it.node().calls(&["sum", "mean", "median", "fsum"]))?;
        let list = failure.argument(0).filter(|_| scene.names_type("str"))?;
        let mut found = Found::new(
            list.story(),
            "What kind of value is each item?",
            "Text cannot be added up, even if it is made of digits.",
        );
        let function = if list.shown().contains('.') { "float" } else { "int" };
        let convert_all =
            |node: Node| node.replace(format!("[{function}(item) for item in {}]", node.atom()));
        let members = scene.members("str");
        if let Some(&member) = members.iter().find(|&&member| conversion(member).is_some()) {
            let source = with_clean_ups(text_origin(member).node());
            if source.is_read() {
                found.at(source, 0.65, source.wrap(function));
            }
            convert_on_the_way(&mut found, member, function, 0.45);
        } else if list.origin().node().is(Kind::Call) {
            found.at(list.origin().node(), 0.55, convert_all(list.origin().node()));
        }
        let fix =
            if list.is(ValueKind::Dict) { list.node().append(".values()") } else { convert_all(list.node()) };
        found.ending_at(list.node(), if list.is(ValueKind::Dict) { 0.85 } else { 0.3 }, fix)
    },
};
