//! What a failed step needed, for when no entry knows why it did not get it.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[WRONG_KIND];

const WRONG_KIND: Mistake = Mistake {
    name: "wrong-kind-of-value",
    summary: "gave an operation a kind of value that it cannot use",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let mut found = two_kinds(scene, failure).or_else(|| one_kind(scene))?.plain_fact();
        found.at(failure.node(), 0.1, Fix::new());
        Some(found)
    },
};

/// A missing value is not of the wrong kind: it went astray earlier.
fn is_named(scene: &Scene, value: Seen) -> bool {
    scene.names_type(value.type_name()) && !value.is(ValueKind::None)
}

fn two_kinds(scene: &Scene, failure: Seen) -> Option<Found> {
    let (left, operator, right) = failure.sides()?;
    let (line, sign) = (failure.node().line(), operator.symbol());
    (is_named(scene, left) && is_named(scene, right)).then_some(())?;
    let seen =
        format!("On line {line}, {sign} stands between {} and {}.", left.described(), right.described());
    Some(match left.type_name() == right.type_name() {
        true => Found::new(
            seen,
            format!("What is {sign} meant to do with those two values?"),
            format!("Each kind of value has its own signs, and {sign} is not one of this kind's."),
        ),
        false => Found::new(
            seen,
            "What kind of value was each side meant to be?",
            format!(
                "The sign {sign} does not work on those two kinds, and Python converts neither by itself."
            ),
        ),
    })
}

fn one_kind(scene: &Scene) -> Option<Found> {
    let Misfit { value, need, failure } =
        scene.misfit(|it| is_named(scene, it.value) && !it.failure.node().is(Kind::UnaryOp))?;
    let explanation = match need {
        Need::Number if failure.node().calls(&["int", "float"]) => {
            "This step needs one number, or one text with its digits."
        }
        Need::Number => "This step needs a number.",
        Need::Integer if failure.node().is(Kind::Subscript) => {
            "A list or a text gives its items by position, which is a whole number. Only a dictionary has keys."
        }
        Need::Integer => "This step needs a whole number.",
        Need::Text if scene.message().contains("tuple of") => "This step needs text, or a tuple of texts.",
        Need::Text => "This step needs text.",
        Need::Items => "This step needs something with items, such as a list or a text.",
        Need::Positions => "Square brackets after a value pick an item, and this value has none to pick.",
        Need::Callable => "Only a function or a class can be called.",
        _ => return None,
    };
    let question = format!("What was meant to be done with {} here?", value.node().brief());
    Some(Found::new(value.story(), question, explanation))
}
