//! Conditions on whole columns, results that are not kept, and shapes that do not fit.

use super::picture::values_at;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[MANY_ANSWERS, RESULT_NOT_KEPT, IN_PLACE_RESULT, SHAPES_DO_NOT_FIT];

const MANY_ANSWERS: Mistake = Mistake {
    name: "condition-on-whole-column",
    summary: "used and, or, not or if on a whole column or array",
    recognise: |scene| {
        let failure = scene.raised(&[ValueError, TypeError])?;
        let (node, is_ambiguous) = (failure.node(), scene.message().contains("truth value of"));
        if let Some(found) = [Some(node), node.parent()].into_iter().flatten().find_map(unbracketed) {
            return (is_ambiguous || values_at(failure).iter().any(|it| it.is_table())).then_some(found);
        }
        let around = std::iter::once(node).chain(node.ancestors()).take_while(|it| it.is_read());
        let test =
            around.take(2).find(|it| it.is(Kind::BoolOp)).unwrap_or(node.child(Role::Test).unwrap_or(node));
        let answers =
            test.subtree().filter_map(|it| failure.part(it)).find(|it| it.is_table() && is_ambiguous);
        let many = answers.or(values_at(failure).into_iter().find(|it| it.is_table() && is_ambiguous))?;
        let bracketed = |it: Node| if it.is(Kind::Compare) { format!("({it})") } else { it.atom() };
        let is_choice = test.role == Role::Test;
        let (word, idea, fix) = match (test.kind, test.operator()) {
            _ if is_choice => (
                "if",
                "A branch is taken once, for the whole line. It cannot go one way for some items and another way for the rest.",
                None,
            ),
            (Kind::BoolOp, Some(operator)) => {
                let (word, sign) = if operator == Operator::And { ("and", " & ") } else { ("or", " | ") };
                let is_test = |it: Node| !it.is(Kind::Constant);
                let sides: Vec<_> = test.children(Role::Values).map(bracketed).collect();
                let idea = "Conditions are joined item by item with & and |, each in its own brackets.";
                (word, idea, test.children(Role::Values).all(is_test).then(|| sides.join(sign)))
            }
            (Kind::UnaryOp, _) => (
                "not",
                "A condition is turned round item by item with ~.",
                Some(format!("~{}", bracketed(test.child(Role::Operand)?))),
            ),
            (Kind::Compare, _) if test.tests_membership() => {
                ("in", "A column has a method of its own that asks this of each item.", None)
            }
            (Kind::Compare, _) if test.operators.len() > 1 => (
                "a chain of comparisons",
                "A chain stands for two comparisons with `and` between. Item by item, they are joined with &.",
                None,
            ),
            _ => return None,
        };
        let word = if word.contains(' ') {
            word.to_owned()
        } else {
            format!("`{}`", if test.statement().is(Kind::While) && is_choice { "while" } else { word })
        };
        Found::new(
            format!("On line {}, {word} needs one True or False, but {}.", test.line(), many.sized()?),
            "Is there one answer here, or one for each item?",
            idea,
        )
        .ending_at(test, 0.92, fix.map(|code| test.replace(code)).unwrap_or_default())
    },
};

/// `a > 1 & b < 2`, which Python reads as `a > (1 & b) < 2`.
fn unbracketed(chain: Node) -> Option<Found> {
    let (&[left, middle, right], &[first, second]) = (&chain.children[..], &chain.operators[..]) else {
        return None;
    };
    let [left, middle, right] = [left, middle, right].map(|id| chain.at(id));
    let (before, sign @ (Operator::BitAnd | Operator::BitOr), after) = middle.sides()? else { return None };
    let [first, sign, second] = [first, sign, second].map(Operator::symbol);
    Found::new(
        format!("On line {}, Python works out {} first.", chain.line(), middle.brief()),
        format!("What should stand on each side of {sign}?"),
        format!("{sign} binds more tightly than a comparison, so each comparison needs brackets of its own."),
    )
    .ending_at(
        chain,
        0.95,
        chain.replace(format!("({left} {first} {before}) {sign} ({after} {second} {right})")),
    )
}

/// The calls that make a changed copy, and words in the errors that come of going on with the old data.
const COPYING: &[(&str, &[&str])] = &[
    ("dropna fillna ffill bfill interpolate", &["NaN", "NA ", "float"]),
    (
        "astype to_numeric to_datetime replace strip map apply drop",
        &["str", "convert", "accessor", "literal"],
    ),
    (
        "append concatenate concat vstack hstack insert delete reshape flatten transpose",
        &["size", "shape", "bounds", "empty", "dimension", "indices"],
    ),
    ("rename set_index reset_index merge join assign concat", &[]),
    ("sort_values sort_index sort drop_duplicates round clip lower upper title query", &["\0"]),
];

const RESULT_NOT_KEPT: Mistake = Mistake {
    name: "new-table-not-kept",
    summary: "expected a call such as dropna() or np.append() to change its table or array",
    recognise: |scene| {
        let discarded = reached(scene.run, Kind::Call).rev().filter(|call| call.is_discarded());
        discarded.filter_map(|call| result_not_kept(scene, call)).take(3).collect()
    },
};

fn result_not_kept(scene: &Scene, call: Node) -> Option<Found> {
    let mut kinds =
        COPYING.iter().filter(|(names, _)| names.split(' ').any(|name| name == call.callee())).peekable();
    let result =
        kinds.peek().and(call.events().find(|it| it.action == Action::Evaluated && it.is_table()))?;
    let mut subject = call.receiver().filter(|it| !it.held(ValueKind::Module)).or(call.argument(0))?;
    subject = subject
        .child(Role::Elts)
        .or(subject.child(Role::Value).filter(|_| subject.name() == "str"))
        .unwrap_or(subject);
    let old = result.part(subject).filter(|old| !old.is_same_object(result) && !is_in_place(call))?;
    // A function may be applied for what it prints, and a conversion tried only to see whether it fails.
    let is_check =
        call.enclosing().any(|it| it.is(Kind::Try)) && call.calls(&["astype", "to_numeric", "to_datetime"]);
    let has_output = call.children(Role::Keywords).any(|it| it.name() == "out");
    (!result.shown().contains(": None") && !is_check && !has_output).then_some(())?;
    let variable = subject.subtree().find(|it| it.is_variable()).and_then(|it| result.part(it))?;
    let is_used_later =
        |it: Seen| it.id > result.id && it.is_same_object(variable) && !call.contains(it.node());
    if scene.start.is_some() {
        let is_to_blame = |(_, words): &(&str, &[&str])| match words {
            [] => {
                scene.has_raised(KeyError)
                    && result.shown().contains(scene.message())
                    && !old.shown().contains(scene.message())
            }
            _ => words.iter().any(|word| scene.message().contains(word)),
        };
        (scene.causes().any(is_used_later) && (!has_crashed(scene) || kinds.any(is_to_blame)))
            .then_some(())?;
    }
    let noun = match result.type_name() {
        "ndarray" => "array",
        "Series" => "column",
        _ => "table",
    };
    let can_be_set = matches!(subject.kind, Kind::Name | Kind::Subscript | Kind::Attribute);
    Found::new(
        format!("On line {}, {}() gives a new {noun}, which nothing keeps.", call.line(), call.callee()),
        format!("Has {} changed after that line?", subject.brief()),
        format!(
            "{}() leaves its input as it was. Unless something keeps the result, it is lost.",
            call.callee()
        ),
    )
    .ending_at(
        call.statement(),
        0.92,
        only_if(
            can_be_set && old.type_name() == result.type_name(),
            call.replace(format!("{subject} = {call}")),
        ),
    )
}

fn in_place_keyword(call: Node) -> Option<Node> {
    call.children(Role::Keywords).find(|it| it.name() == "inplace" && !it.text().ends_with("False"))
}

fn is_in_place(call: Node) -> bool {
    in_place_keyword(call).is_some()
}

const IN_PLACE_RESULT: Mistake = Mistake {
    name: "result-of-inplace",
    summary: "kept the None that a call with inplace=True gives back",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let call = none.origin().node();
        Found::new(
            none.story(),
            format!("What does {}() give back when it works in place?", call.callee()),
            "It either changes the table itself and gives None, or gives a new table. It does not do both.",
        )
        .ending_at(call, 0.95, in_place_keyword(call)?.remove_item())
    },
};

const SHAPES_DO_NOT_FIT: Mistake = Mistake {
    name: "shapes-do-not-fit",
    summary: "combined arrays, columns or lists whose sizes do not fit together",
    recognise: |scene| {
        let words = ["shape", "dimension", "ength", "same size"];
        let failure = scene
            .raised(&[ValueError, IndexError])
            .filter(|_| words.iter().any(|it| scene.message().contains(it)))?;
        let node = failure.node();
        let sized = sized_inputs(failure);
        if let Some(array) =
            sized.first().filter(|_| node.calls(&["reshape"]) && scene.message().contains("of size"))
        {
            let items = counted(array.shape()?.iter().product::<u64>(), "item");
            return Found::new(
                format!("On line {}, {}, so {items} in all.{}", node.line(), array.sized()?, array.whence()),
                "How many items does the new shape have room for?",
                "A new shape only rearranges the items, so its sizes must multiply to the same number.",
            )
            .ending_at(node, 0.8, Fix::new());
        }
        let first = *sized.first()?;
        let (idea, fits) = rule_for(node)?;
        let second = *sized[1..]
            .iter()
            .find(|it| first.shape().zip(it.shape()).is_some_and(|(a, b)| !fits(&a, &b)))?;
        let mut found = Found::new(
            format!(
                "On line {}, {}, and {}.{}{}",
                node.line(),
                first.sized()?,
                second.sized()?,
                first.named_whence(),
                second.named_whence()
            ),
            "Which of the two has the size that you expected?",
            idea,
        );
        for (value, strength) in [(second, 0.75), (first, 0.6)] {
            // A list that a loop filled has the size of that loop.
            let filled = scene.causes().find(|it| it.action == Action::Mutated && it.is_same_object(value));
            let repeat = filled.and_then(|it| it.node().loops().next()?.child(Role::Iter));
            found.at(repeat.unwrap_or(value.origin().node()), strength, Fix::new());
        }
        found.ending_at(node, 0.7, Fix::new())
    },
};

/// What a failed operation was given that has a size. Those in a written list or dictionary count each.
fn sized_inputs(failure: Seen) -> Vec<Seen> {
    let node = failure.node();
    let mut given: Vec<_> = failure.linked(Reason::Operand).collect();
    if node.context == Context::Store {
        given = [node.child(Role::Value), node.statement().child(Role::Value)]
            .into_iter()
            .filter_map(|it| failure.part(it?))
            .collect();
    }
    let opened = given.into_iter().flat_map(|value| {
        let (made, role) =
            (value.origin(), if value.is(ValueKind::Dict) { Role::Values } else { Role::Elts });
        let parts: Vec<_> = made.node().children(role).filter_map(|it| made.part(it)).collect();
        if parts.iter().any(|part| part.shape().is_some()) { parts } else { vec![value] }
    });
    opened.filter(|value| value.shape().is_some_and(|shape| !shape.is_empty())).collect()
}

type Fits = fn(&[u64], &[u64]) -> bool;

/// What an operation asks of two shapes, in words and as a test.
fn rule_for(node: Node) -> Option<(&'static str, Fits)> {
    Some(match node.kind {
        _ if node.operator() == Some(Operator::MatMult) || node.calls(&["dot", "matmul"]) => (
            "In a matrix product, the first must have as many columns as the second has rows.",
            |left, right| left.last() == right.get(right.len().saturating_sub(2)),
        ),
        Kind::BinOp | Kind::AugAssign | Kind::Compare => (
            "Arrays are combined item by item. Counted from the right, their sizes must be equal, or one of them 1.",
            |left, right| {
                left.iter().rev().zip(right.iter().rev()).all(|(a, b)| a == b || *a == 1 || *b == 1)
            },
        ),
        Kind::Call
            if node.calls(&["plot", "scatter", "bar", "barh", "errorbar", "fill_between", "polyfit"]) =>
        {
            ("Each point takes one item from each, so both must be equally long.", |x, y| {
                x.first() == y.first()
            })
        }
        Kind::Call if node.calls(&["DataFrame"]) && node.children.len() == 2 => {
            ("Every column of a table needs one value for each row.", |a, b| a.first() == b.first())
        }
        Kind::Subscript if node.child(Role::Value)?.value()?.type_name == "DataFrame" => {
            ("A table needs exactly one value for each of its rows.", |a, b| a.first() == b.first())
        }
        _ => return None,
    })
}
