//! The wrong kind of bracket, and a bracket closed in the wrong place.

use super::commas::is_display;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[SQUARE_FOR_CALL, ROUND_FOR_INDEX, CLOSED_LATE, CLOSED_EARLY, REPEAT_MISPLACED];

const SQUARE_FOR_CALL: Mistake = Mistake {
    name: "square-brackets-for-call",
    summary: "called a function with square brackets",
    recognise: |scene| {
        let is_function =
            |misfit: Misfit| matches!(misfit.value.kind(), ValueKind::Function | ValueKind::Class);
        let node =
            scene.misfit(|misfit| misfit.need == Need::Positions && is_function(misfit))?.failure.node();
        let (function, inside) = node.indexing().filter(|(_, inside)| !inside.is(Kind::Slice))?;
        let takes_nothing = ["split", "keys", "values", "items", "readlines"].contains(&function.name());
        Found::new(
            format!(
                "On line {}, {} is a function, and square brackets follow it.",
                node.line(),
                function.brief()
            ),
            "Which brackets run a function?",
            "Square brackets pick an item out of a list, text or dictionary. They do not run a function.",
        )
        .ending_at(
            node,
            if takes_nothing || node.context == Context::Store { 0.25 } else { 0.8 },
            node.replace(format!("{function}({inside})")),
        )
    },
};

const ROUND_FOR_INDEX: Mistake = Mistake {
    name: "round-brackets-for-index",
    summary: "indexed with round brackets",
    recognise: |scene| {
        let Misfit { value, failure, .. } = scene.misfit(|misfit| {
            misfit.need == Need::Callable
                && (misfit.value.length().is_some() || misfit.value.is(ValueKind::Other))
        })?;
        let (container, call) = (value.node(), failure.node());
        let index =
            container.call()?.argument(0).filter(|_| !is_display(container) && call.children.len() == 2)?;
        // Nobody picks a letter out of a message that is written right there.
        (container.string().is_none() && !container.is(Kind::JoinedStr)).then_some(())?;
        let fits = value.is(ValueKind::Dict) || index.held(ValueKind::Int);
        let is_function_name = BUILTINS.contains(&container.name());
        Found::new(
            format!("On line {}, {}, and round brackets follow it.", call.line(), value.holding()),
            "Which brackets pick out an item?",
            "Round brackets after a value try to call it as a function.",
        )
        .ending_at(call, 0.88, call.replace(format!("{container}[{index}]")))
        .filter(|_| fits && !is_function_name)
    },
};

const CLOSED_LATE: Mistake = Mistake {
    name: "bracket-closed-late",
    summary: "closed a bracket too late, so that a call took in too much",
    recognise: |scene| {
        let node = scene.raised(&[TypeError])?.node();
        let (left, operator, right) =
            node.sides().filter(|it| it.0.value().is_some_and(|it| it.length.is_some()))?;
        let takers: &[&str] = if left.held(ValueKind::Str) {
            &["len", "int", "float", "ord"]
        } else {
            &["len", "sum", "max", "min"]
        };
        let call = node.parent().filter(|call| call.inside(takers).is_some())?;
        let code = format!("{}({left}) {} {}", call.callee(), operator.symbol(), right.atom());
        Found::new(
            format!("On line {}, all of this is one call: {}.", call.line(), call.brief()),
            format!("How much of the line is meant to go to {}()?", call.callee()),
            "Everything inside a call's brackets is worked out first and handed to the function.",
        )
        .ending_at(call, 0.8, call.replace_grouped(code))
    },
};

const CLOSED_EARLY: Mistake = Mistake {
    name: "bracket-closed-early",
    summary: "closed a bracket too early, or left a needed pair out",
    recognise: |scene| {
        let node = scene.raised(&[TypeError, AttributeError])?.node();
        let fix = match node.sides() {
            // "Total: " + str(a) + 1, or "%d" % a + 1
            Some((left, operator, right)) if right.value()?.number.is_some() && left.held(ValueKind::Str) => {
                let last = left.child(Role::Right).unwrap_or(left);
                let rest = format!("{} {}", operator.symbol(), right.atom());
                match last.inside(&["str"]) {
                    Some(number) if number.value()?.number.is_some() => node
                        .splice(last.bytes.start..node.bytes.end, format!("str({} {rest})", number.atom())),
                    _ if matches!(left.operator()?, Operator::Mod | Operator::Mult)
                        && left.child(Role::Left)?.string().is_some()
                        && left.bytes.start == node.bytes.start =>
                    {
                        node.splice(last.bytes.start..node.bytes.end, format!("({last} {rest})"))
                    }
                    _ => return None,
                }
            }
            // int(input()).strip()
            None if node.is(Kind::Attribute) => {
                let (call, whole) = (node.child(Role::Value)?, node.call()?);
                let inner = call
                    .inside(&["int", "float", "len", "list", "sorted"])
                    .filter(|inner| inner.value().is_some_and(|it| has_method(it.kind, node.name())))?;
                whole.replace(format!(
                    "{}({inner}{})",
                    call.callee(),
                    whole.text().strip_prefix(call.text())?
                ))
            }
            _ => return None,
        };
        Found::new(
            format!("On line {}, Python works out {} first.", node.line(), node.at(node.children[0]).brief()),
            "Which part of this line is meant to be worked out first?",
            "Python goes by the brackets, then by the operators, and otherwise from left to right.",
        )
        .ending_at(node, 0.7, fix)
    },
};

const REPEAT_MISPLACED: Mistake = Mistake {
    name: "repeat-misplaced",
    summary: "wrote [0 * n] or [] * n for a list of n items",
    recognise: |scene| {
        let overrun = overrun(scene).filter(|overrun| overrun.length <= 1)?;
        let made = overrun.container.origin().node();
        let mut found = Found::new(
            format!("{}{}", overrun.story(), overrun.container.named_whence()),
            format!("How many items does {} have?", made.brief()),
            "* repeats the items of the list on its left. An empty list has none to repeat, and a * inside \
             the brackets only works out one item.",
        );
        let (item, Operator::Mult, count) = made.child(Role::Elts).unwrap_or(made).sides()? else {
            return None;
        };
        if made.is(Kind::List) {
            found.at(made, 0.85, made.replace_grouped(format!("[{item}] * {}", count.atom())));
            return found.ending_at(made, 0.85, made.replace_with(item.parent()?));
        }
        found.at(
            item.of_kind(Kind::List).filter(|list| list.children.is_empty())?,
            0.75,
            item.replace("[0]"),
        );
        found.ending_at(made, 0.6, made.replace(format!("[[] for _ in range({count})]")))
    },
};
