//! Conditions joined or ordered so that the wrong branch runs.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[OR_WITH_BARE_VALUE, AND_OR_CONFUSED, EMPTY_CHAIN, IF_FOR_ELIF, WIDER_TEST_FIRST, NO_BRANCH_TAKEN];

/// The two halves of a condition such as `x < 0 or x > 9`.
fn tests_of_one_subject(joined: Node) -> Option<(Node, Node)> {
    let first = joined.child(Role::Values)?.of_kind(Kind::Compare)?;
    let second = first.next()?.of_kind(Kind::Compare)?;
    first.sides()?.0.reads_like(second.sides()?.0).then_some((first, second))
}

const OR_WITH_BARE_VALUE: Mistake = Mistake {
    name: "or-with-bare-value",
    summary: "wrote a condition such as x == 1 or 2, which is always true",
    recognise: |scene| sightings(scene, &[Kind::BoolOp], or_with_bare_value),
};

fn or_with_bare_value(either: Node) -> Option<Found> {
    let (subject, operator, _) = either.child(Role::Values)?.of_kind(Kind::Compare)?.sides()?;
    let is_bare = |it: &Node| it.integer().is_some() || it.string().is_some();
    let bare: Vec<_> = either.children(Role::Values).filter(is_bare).collect();
    let first = *bare.first()?;
    let fix =
        bare.iter().flat_map(|it| it.replace(format!("{subject} {} {it}", operator.symbol()))).collect();
    let mut found = Found::new(
        format!("On line {}, {} stands as a condition by itself.", either.line(), first.brief()),
        format!("What is {} being compared with?", first.brief()),
        format!(
            "Each side of the word {} is a whole condition. A value alone counts as true unless it is 0 or empty.",
            either.operator()?.symbol()
        ),
    ).plain_fact();
    found.at(either, 0.45, Fix::new());
    found.ending_at(first, 0.92, fix)
}

/// Whether a comparison with a number would hold for `value`.
fn holds(test: Node, value: f64) -> Option<bool> {
    let (_, operator, limit) = test.of_kind(Kind::Compare)?.sides()?;
    let limit = limit.integer()? as f64;
    Some(match operator {
        Operator::Lt => value < limit,
        Operator::LtE => value <= limit,
        Operator::Gt => value > limit,
        Operator::GtE => value >= limit,
        Operator::Eq => value == limit,
        Operator::NotEq => value != limit,
        _ => return None,
    })
}

/// Every pair of answers that two comparisons of one subject with constants can give.
fn possible_answers(first: Node, second: Node) -> Option<Vec<(bool, bool)>> {
    let ((subject, operator, one), (same, other_operator, other)) = (first.sides()?, second.sides()?);
    if !subject.reads_like(same) {
        return None;
    }
    if one.string().zip(other.string()).is_some_and(|(one, other)| one != other) && operator == other_operator
    {
        let neither = operator == Operator::NotEq;
        return matches!(operator, Operator::Eq | Operator::NotEq)
            .then(|| vec![(true, false), (false, true), (neither, neither)]);
    }
    let limits = [one.integer()? as f64, other.integer()? as f64];
    let samples = limits.into_iter().flat_map(|limit| [limit - 0.5, limit, limit + 0.5]);
    samples.map(|value| holds(first, value).zip(holds(second, value))).collect()
}

const AND_OR_CONFUSED: Mistake = Mistake {
    name: "and-or-confused",
    summary: "mixed up and with or, so that a condition has only one answer",
    recognise: |scene| sightings(scene, &[Kind::BoolOp], and_or_confused),
};

fn and_or_confused(joined: Node) -> Option<Found> {
    let (first, second) = tests_of_one_subject(joined)?;
    let answers = possible_answers(first, second)?;
    let (verdict, idea) = match joined.operator()? {
        Operator::And if answers.iter().all(|&(one, other)| !(one && other)) => {
            ("false", "The word and needs both sides to be true at once.")
        }
        Operator::Or if answers.iter().all(|&(one, other)| one || other) => {
            ("true", "With the word or, one true side is enough.")
        }
        _ => return None,
    };
    Found::new(
        format!("{} on line {} can only ever be {verdict}.", joined.brief(), joined.line()),
        format!("Which value of {} would give the other answer?", first.sides()?.0.brief()),
        idea,
    )
    .plain_fact()
    .ending_at(joined, 0.92, other_connective(joined))
}

const EMPTY_CHAIN: Mistake = Mistake {
    name: "chain-never-true",
    summary: "chained two comparisons that no number can meet at once",
    recognise: |scene| sightings(scene, &[Kind::Compare], empty_chain),
};

fn empty_chain(chain: Node) -> Option<Found> {
    use Operator::*;
    let ([first, middle, last], [one, other]) = (&chain.children[..], &chain.operators[..]) else {
        return None;
    };
    let (first, middle, last) = (chain.at(*first), chain.at(*middle), chain.at(*last));
    let is_empty = match (one, other) {
        (Lt | LtE, Lt | LtE) => first.integer()? > last.integer()?,
        (Gt | GtE, Gt | GtE) => first.integer()? < last.integer()?,
        _ => false,
    };
    Found::new(
        format!("{} on line {} can only ever be false.", chain.brief(), chain.line()),
        format!("Which value of {} would make it true?", middle.brief()),
        "A chain of comparisons is true only if every link is true at once.",
    )
    .plain_fact()
    .ending_at(chain, 0.9, Fix::new())
    .filter(|_| is_empty)
}

const IF_FOR_ELIF: Mistake = Mistake {
    name: "if-for-elif",
    summary: "used separate ifs where only one branch should run",
    recognise: |scene| sightings(scene, &[Kind::If], if_for_elif),
};

fn if_for_elif(second: Node) -> Option<Found> {
    let first = second.previous().filter(|&it| it.is(Kind::If) && !has_else(it))?;
    let subject = first.child(Role::Test)?.sides()?.0;
    second.child(Role::Test)?.sides().filter(|(other, ..)| other.reads_like(subject))?;
    let leaves = first.subtree().any(|it| matches!(it.kind, Kind::Return | Kind::Break | Kind::Continue));
    let chosen = |branch: Node<'_>| -> Vec<_> {
        let decisions =
            branch.events().rev().filter(|it| it.action == Action::Decided && it.number() == Some(1.0));
        decisions.take(MOST_MOMENTS).map(|it| (it.call, it.turn)).collect()
    };
    let (firsts, seconds) = (chosen(first), chosen(second));
    let is_reached = |moment: &_| second.events().any(|it| (it.call, it.turn) == *moment);
    let both_ran =
        firsts.iter().any(|moment| seconds.contains(moment) || has_else(second) && is_reached(moment));
    Found::new(
        format!(
            "After the branch on line {} had run, a branch of the if on line {} ran too.",
            first.line(),
            second.line()
        ),
        "Should both of them be able to run?",
        "Each if is decided by itself, and an else belongs only to the last one.",
    )
    .ending_at(second, 0.6, second.splice(second.bytes.start..second.bytes.start, "el"))
    .filter(|_| both_ran && !leaves)
}

/// Exchanges two branches of one `if`, tests and bodies.
fn exchanged(first: Node, second: Node) -> Option<Fix> {
    let extent = |branch: Node, keyword: &str| {
        Some(branch.bytes.start + keyword.len()..branch.children(Role::Body).next_back()?.bytes.end)
    };
    let (one, other) = (extent(first, if first.is_elif() { "elif" } else { "if" })?, extent(second, "elif")?);
    let source = &first.run.program.file_of(first.id).text;
    Some([first.splice(one.clone(), &source[other.clone()]), first.splice(other, &source[one])].concat())
}

const WIDER_TEST_FIRST: Mistake = Mistake {
    name: "wider-test-first",
    summary: "put an elif after a wider test that never lets it run",
    recognise: |scene| sightings(scene, &[Kind::If], wider_test_first),
};

fn wider_test_first(first: Node) -> Option<Found> {
    let second = first.child(Role::Orelse).filter(|it| it.is_elif() && taken(first) > 0)?;
    let (wide, narrow) = (first.child(Role::Test)?, second.child(Role::Test)?);
    possible_answers(wide, narrow).filter(|answers| !answers.contains(&(false, true)))?;
    let mut found = Found::new(
        format!("Whenever {} is true, so is {}, which is tested first.", narrow.brief(), wide.brief()),
        format!("Which value would ever reach the branch on line {}?", second.line()),
        "Only the first branch whose test is true runs.",
    );
    found.at(narrow, 0.6, Fix::new());
    found.ending_at(wide, 0.8, exchanged(first, second)?)
}

/// `and` for `or`, or `or` for `and`.
fn other_connective(node: Node) -> Fix {
    let (old, new) = if node.operator() == Some(Operator::And) { ("and", "or") } else { ("or", "and") };
    let source = &node.run.program.file_of(node.id).text;
    let edit = |value: Node| {
        let start = value.bytes.end + source.get(value.bytes.end..value.next()?.bytes.start)?.find(old)?;
        Some(node.splice(start..start + old.len(), new))
    };
    node.children(Role::Values).filter_map(edit).flatten().collect()
}

/// Whether an `if`, with its `elif`s, ends in an `else`.
fn has_else(branch: Node) -> bool {
    let branches =
        std::iter::successors(Some(branch), |it| it.child(Role::Orelse).filter(|next| next.is_elif()));
    branches.last().is_some_and(|last| last.child(Role::Orelse).is_some())
}

/// The last `elif` of the chain that goes on from this branch, or else the branch itself.
pub(super) fn last_branch(branch: Node) -> Node {
    let chain = std::iter::successors(Some(branch), |it| it.child(Role::Orelse).filter(|it| it.is_elif()));
    chain.last().unwrap_or(branch)
}

const NO_BRANCH_TAKEN: Mistake = Mistake {
    name: "no-branch-taken",
    summary: "wrote a chain of branches in which none takes this case",
    recognise: |scene| {
        scene.mismatch.filter(|(expected, actual)| expected.starts_with(actual.trim_end()))?;
        let last = reached(scene.run, Kind::If).rfind(|it| it.is_elif())?;
        let has_held = last.child(Role::Body)?.count() > 0;
        last.subtree().find(|it| it.calls(&["print"]))?;
        (last.child(Role::Orelse).is_none() && last.count() == 1 && !has_held).then_some(())?;
        let mut found = Found::new(
            format!(
                "Every test down to the one on line {} was false, so none of those branches ran.",
                last.line()
            ),
            "Which branch is meant to take this case?",
            "Either one of the tests should have been true, or the case needs a branch of its own.",
        )
        .plain_fact();
        found.at(last.children(Role::Body).next_back()?, 0.2, Fix::new());
        found.ending_at(last, 0.2, Fix::new())
    },
};
