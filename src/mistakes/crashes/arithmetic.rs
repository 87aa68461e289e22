//! Operators that do something other than what they do in maths.

use super::misfit::{Misfit, Need};
use super::numbers::conversion;
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[DECIMAL_FOR_WHOLE_NUMBER, CARET_FOR_POWER];

/// The divisions and conversions that made a number a decimal, nearest first.
fn decimal_sources(number: Seen<'_>) -> Vec<Seen<'_>> {
    let (mut pending, mut sources) = (vec![number], Vec::new());
    for _ in 0..40 {
        let Some(origin) = pending.pop().map(Seen::origin) else { break };
        match origin.sides() {
            Some((left, operator, right)) if operator != Operator::Div => {
                pending.extend([right, left].into_iter().filter(|side| side.is(ValueKind::Float)));
            }
            _ => sources.push(origin),
        }
    }
    sources
}

const DECIMAL_FOR_WHOLE_NUMBER: Mistake = Mistake {
    name: "decimal-for-whole-number",
    summary: "used a decimal, often from /, where a whole number is needed",
    recognise: |scene| {
        let Misfit { value, failure, .. } =
            scene.misfit(|misfit| misfit.value.is(ValueKind::Float) && misfit.need == Need::Integer)?;
        let mut found = Found::new(
            value.story(),
            format!("Is {} a whole number to Python, and what made it that way?", value.shown()),
            "Positions and counts must be of type int. / and float() always give a decimal; // and int() do \
             not.",
        );
        let repeats_digits =
            failure.sides().is_some_and(|(left, _, right)| conversion(left).or(conversion(right)).is_some());
        let certainty = if repeats_digits { 0.1 } else { 1.0 };
        for source in decimal_sources(value).into_iter().map(Seen::node).take(3) {
            if source.operator() == Some(Operator::Div) {
                found.at(source, 0.85 * certainty, source.set_operator(Operator::FloorDiv));
            } else if let Some(function) = source.child(Role::Func).filter(|it| it.is_name("float")) {
                found.at(function, 0.55 * certainty, function.replace("int"));
            } else if source.kind.is_expression() {
                found.at(source, 0.5 * certainty, source.wrap("int"));
            }
        }
        found.ending_at(value.node(), 0.25 * certainty, value.node().wrap("int"))
    },
    inject: |run| {
        let divisions = each(run, Kind::BinOp, |division| {
            (division.operator()? == Operator::FloorDiv).then(|| division.set_operator(Operator::Div))
        });
        let conversions = each(run, Kind::Name, |function| {
            (function.is_name("int") && function.call().is_some()).then(|| function.replace("float"))
        });
        [divisions, conversions].concat()
    },
};

const CARET_FOR_POWER: Mistake = Mistake {
    name: "bitwise-operator",
    summary: "wrote ^, & or | for a power, and or or",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let (left, operator, right) = failure.sides()?;
        let (meant, idea) = match operator {
            Operator::BitXor => (Operator::Pow, "A power is written **."),
            Operator::BitAnd => (Operator::And, "Conditions are joined with the word and."),
            Operator::BitOr => (Operator::Or, "Conditions are joined with the word or."),
            _ => return None,
        };
        let symbol = operator.symbol();
        Found::new(
            format!(
                "On line {}, {symbol} is given {} and {}.",
                failure.node().line(),
                left.described(),
                right.described()
            ),
            format!("What does {symbol} mean in Python?"),
            format!("{symbol} works on the bits of whole numbers. {idea}"),
        )
        .ending_at(failure.node(), 0.85, failure.node().set_operator(meant))
    },
    inject: |run| {
        each(run, Kind::BinOp, |power| {
            (power.operator()? == Operator::Pow).then(|| power.set_operator(Operator::BitXor))
        })
    },
};
