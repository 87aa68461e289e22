//! Operators that do something other than what they do in maths.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[DECIMAL_FOR_WHOLE_NUMBER, CARET_FOR_POWER, FRACTION_DROPPED, MISSING_BRACKETS];

const NOT_A_POWER: &str = "^ combines the bits of whole numbers. It is not Python's sign for a power.";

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
        decimal_refused(scene).or_else(|| {
            sightings(scene, &[Kind::BinOp, Kind::AugAssign], |division| fraction_unwanted(scene, division))
        })
    },
};

fn decimal_refused(scene: &Scene) -> Option<Found> {
    let Misfit { value, failure, .. } =
        scene.misfit(|misfit| misfit.value.is(ValueKind::Float) && misfit.need == Need::Integer)?;
    let mut found = Found::new(
        value.story(),
        format!("Is {} a whole number to Python, and what made it that way?", value.shown()),
        "Positions and counts must be whole numbers. / and float() always give a decimal, even when nothing \
         is left over.",
    );
    let repeats_digits =
        failure.sides().is_some_and(|(left, _, right)| conversion(left).or(conversion(right)).is_some());
    // A list of numbers times a decimal is meant as arithmetic, not as a count.
    let is_data = |it: Seen| it.length() > Some(1) && matches!(it.item_type(), "int" | "float");
    let scales_list = failure.sides().is_some_and(|(left, _, right)| is_data(left) || is_data(right));
    (!repeats_digits && !scales_list).then_some(())?;
    for source in decimal_sources(value).into_iter().map(Seen::node).take(3) {
        if source.operator() == Some(Operator::Div) {
            found.at(source, 0.85, source.set_operator(Operator::FloorDiv));
        } else if let Some(function) = source.child(Role::Func).filter(|it| it.is_name("float")) {
            found.at(function, 0.55, function.replace("int"));
        } else if source.kind.is_expression() {
            found.at(source, 0.5, source.wrap("int"));
        }
    }
    found.ending_at(value.node(), 0.25, value.node().wrap("int"))
}

fn fraction_unwanted(scene: &Scene, division: Node) -> Option<Found> {
    let difference =
        Difference::of(scene).filter(|it| it.wanted.parse::<i64>().is_ok() && it.got.contains('.'))?;
    let (wanted, got) = difference.numbers().filter(|_| division.operator() == Some(Operator::Div))?;
    Found::new(
        format!(
            "{} on line {} gives a decimal number, and the answer came out as {}.",
            division.brief(),
            division.line(),
            difference.got
        ),
        "What kind of number does / give, even when nothing is left over?",
        "/ always gives a decimal number: 6 / 2 is 3.0. Python has another division for whole numbers.",
    )
    .ending_at(
        division,
        if wanted == got.floor() { 0.85 } else { 0.55 },
        division.set_operator(Operator::FloorDiv),
    )
}

const CARET_FOR_POWER: Mistake = Mistake {
    name: "bitwise-operator",
    summary: "wrote ^, & or | for a power, and or or",
    recognise: |scene| bits_refused(scene).or_else(|| sightings(scene, &[Kind::BinOp], caret_is_not_power)),
};

fn bits_refused(scene: &Scene) -> Option<Found> {
    let failure = scene.raised(&[TypeError])?;
    let (left, operator, right) = failure.sides()?;
    // Between containers these signs are meant, and it is the kind of container that is wrong.
    [left, right].iter().all(|it| it.length().is_none() || it.is(ValueKind::Str)).then_some(())?;
    let (meant, idea) = match operator {
        Operator::BitXor => (Operator::Pow, NOT_A_POWER),
        Operator::BitAnd => {
            (Operator::And, "& combines the bits of whole numbers. It is not how Python joins conditions.")
        }
        Operator::BitOr => {
            (Operator::Or, "| combines the bits of whole numbers. It is not how Python joins conditions.")
        }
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
        idea,
    )
    .ending_at(failure.node(), 0.85, failure.node().set_operator(meant))
}

fn caret_is_not_power(formula: Node) -> Option<Found> {
    let (left, right) = operands(formula)
        .next()
        .filter(|(left, _)| formula.operator() == Some(Operator::BitXor) && left.is(ValueKind::Int))?;
    let is_unlike_bits = formula.child(Role::Right)?.subtree().any(|it| it.integer() > Some(1))
        || left.node().integer() > Some(1);
    Found::new(
        format!(
            "On line {}, {} ^ {} gave {}.",
            formula.line(),
            left.shown(),
            right.shown(),
            formula.latest()?.shown()
        ),
        "What does ^ mean in Python?",
        NOT_A_POWER,
    )
    .ending_at(formula, 0.85, formula.set_operator(Operator::Pow))
    .filter(|_| is_unlike_bits)
}

fn numbers((left, right): (Seen, Seen)) -> Option<(f64, f64)> {
    left.number().zip(right.number())
}

const FRACTION_DROPPED: Mistake = Mistake {
    name: "fraction-dropped",
    summary: "used // where the fraction matters",
    recognise: |scene| sightings(scene, &[Kind::BinOp], |division| fraction_dropped(scene, division)),
};

fn fraction_dropped(scene: &Scene, division: Node) -> Option<Found> {
    division.operator().filter(|&it| it == Operator::FloorDiv)?;
    let (top, bottom) =
        operands(division).filter_map(numbers).find(|(top, bottom)| *bottom != 0.0 && top % bottom != 0.0)?;
    let difference = Difference::of(scene).filter(|it| it.numbers().is_some() && it.places() > 0)?;
    Found::new(
        format!(
            "On line {}, {} divided {top} by {bottom} and gave {}.",
            division.line(),
            division.brief(),
            (top / bottom).floor()
        ),
        "Where did the rest of the answer go?",
        "// rounds down to a whole number, and drops the fraction.",
    )
    .ending_at(
        division,
        if difference.is_wanted(top / bottom) { 0.95 } else { 0.7 },
        division.set_operator(Operator::Div),
    )
}

fn is_bracketed(formula: Node, side: Node) -> bool {
    side.is(Kind::BinOp) && side.bytes.start != formula.bytes.start && side.bytes.end != formula.bytes.end
}

const MISSING_BRACKETS: Mistake = Mistake {
    name: "missing-brackets",
    summary: "wrote a formula that is worked out in another order than meant",
    recognise: |scene| sightings(scene, &[Kind::BinOp], |formula| missing_brackets(scene, formula)),
};

/// The two usual slips, `a + b / c` and `a / b * c`, where brackets would give the wanted number.
fn missing_brackets(scene: &Scene, formula: Node) -> Option<Found> {
    use Operator::*;
    let (left, outer, right) = formula.latest()?.sides()?;
    let first = if matches!(outer, Add | Sub) { right } else { left };
    let (a, inner, b) =
        first.sides().filter(|_| first.node().is(Kind::BinOp) && !is_bracketed(formula, first.node()))?;
    let (x, y, z) = if first.id == right.id { (left, a, b) } else { (a, b, right) };
    let [p, q, r] = [x, y, z].map(|it| it.node().atom());
    let (x, y, z) = (x.number()?, y.number()?, z.number()?);
    let sum = if outer == Add { x + y } else { x - y };
    let (result, code) = match (outer, inner) {
        (Add | Sub, Div | Mult) => (
            if inner == Div { sum / z } else { sum * z },
            format!("({p} {} {q}) {} {r}", outer.symbol(), inner.symbol()),
        ),
        (Mult, Div) => (x / (y * z), format!("{p} / ({q} * {r})")),
        _ => return None,
    };
    let difference = Difference::of(scene).filter(|it| it.is_wanted(result))?;
    Found::new(
        format!(
            "On line {}, {} is worked out first, and gives {}.",
            formula.line(),
            first.node().brief(),
            first.shown()
        ),
        "Which part of the formula should be worked out first?",
        "* and / come before + and -, and otherwise Python goes from left to right.",
    )
    .ending_at(formula, 0.85, formula.replace_grouped(code))
    .filter(|_| formula.latest().and_then(Seen::number).is_some_and(|given| !difference.is_wanted(given)))
}
