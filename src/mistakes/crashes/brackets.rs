//! The wrong kind of bracket, a bracket closed in the wrong place, and missing or stray commas.

use super::misfit::{Misfit, Need};
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    SQUARE_FOR_CALL,
    ROUND_FOR_INDEX,
    MISSING_COMMA,
    COMMA_IN_INDEX,
    STRAY_COMMA,
    CLOSED_LATE,
    CLOSED_EARLY,
    TEXTS_RUN_TOGETHER,
    REPEAT_MISPLACED,
];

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
            "Round brackets call a function. Square ones pick an item out of a list, text or dictionary.",
        )
        .ending_at(
            node,
            if takes_nothing || node.context == Context::Store { 0.25 } else { 0.8 },
            node.replace(format!("{function}({inside})")),
        )
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            let only = call.inside(&["append", "len", "range", "get", "index", "pop", "remove"])?;
            Some(call.replace(format!("{}[{only}]", call.child(Role::Func)?)))
        })
    },
};

fn is_display(node: Node) -> bool {
    matches!(node.kind, Kind::List | Kind::Tuple | Kind::Dict)
}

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
        let fits = value.is(ValueKind::Dict) || index.held(ValueKind::Int);
        let is_function_name = super::names::BUILTINS.contains(&container.name());
        Found::new(
            format!("On line {}, {}, and round brackets follow it.", call.line(), value.holding()),
            "Which brackets pick out an item?",
            "Square brackets pick out an item. Round ones try to call it as a function.",
        )
        .ending_at(
            call,
            if fits && !is_function_name { 0.88 } else { 0.1 },
            call.replace(format!("{container}[{index}]")),
        )
    },
    inject: |run| {
        each(run, Kind::Subscript, |item| {
            let (container, index) = item.indexing().filter(|(_, index)| !index.is(Kind::Slice))?;
            (item.context == Context::Load).then(|| item.replace(format!("{container}({index})")))
        })
    },
};

const MISSING_COMMA: Mistake = Mistake {
    name: "missing-comma",
    summary: "left out the comma between two rows or items",
    recognise: |scene| {
        let node = scene.raised(&[TypeError, IndexError])?.node();
        let first = node
            .child(Role::Func)
            .or(node.indexing().map(|(first, _)| first))
            .filter(|&first| is_display(first))?;
        let is_row = |outer: &Node| {
            matches!(outer.kind, Kind::Subscript | Kind::Call) && outer.bytes.start == node.bytes.start
        };
        let rest: Vec<_> = node.ancestors().take_while(is_row).collect();
        let whole = rest.last().copied().unwrap_or(node);
        whole.parent().filter(|&outer| is_display(outer) || outer.is(Kind::Call))?;
        let ends = [first, node].into_iter().chain(rest).filter(|&row| row != whole);
        let mut found = Found::new(
            format!("On line {}, {} is followed directly by another bracket.", first.line(), first.brief()),
            "What separates one item from the next?",
            "Without a comma between them, Python reads the second bracket as an index or a call on the \
             first.",
        );
        found.at(node, 0.9, ends.flat_map(|row| row.splice(row.bytes.end..row.bytes.end, ",")).collect());
        Some(found)
    },
    inject: |run| {
        let join = |row: Node| {
            let next = row.next().filter(|next| {
                next.kind == row.kind && row.role == Role::Elts && !next.children.is_empty()
            })?;
            row.following_text().starts_with(',').then(|| next.splice(row.bytes.end..row.bytes.end + 1, ""))
        };
        [each(run, Kind::List, join), each(run, Kind::Tuple, join)].concat()
    },
};

const COMMA_IN_INDEX: Mistake = Mistake {
    name: "comma-in-index",
    summary: "wrote a comma inside an index",
    recognise: |scene| {
        let failure =
            scene.misfit(|misfit| misfit.need == Need::Integer && misfit.value.is(ValueKind::Tuple))?.failure;
        let (container, pair) = failure.indexing()?;
        let (node, pair) = (failure.node(), pair.node());
        let mut found = Found::new(
            format!("On line {}, the index {} is a tuple.", node.line(), pair.brief()),
            "What can go inside one pair of square brackets?",
            "One position, or a slice with a colon. A list of lists takes two pairs, as in \
             grid[row][column].",
        );
        let parts: Vec<_> = match pair.is(Kind::Tuple) {
            true => pair.children(Role::Elts).map(|part| part.to_string()).collect(),
            false => vec![format!("{pair}[0]"), format!("{pair}[1]")],
        };
        let is_grid = ["list", "tuple"].contains(&container.item_type());
        found.at(
            pair,
            if pair.is(Kind::Tuple) { 0.85 } else { 0.4 },
            pair.replace(parts.join(if is_grid { "][" } else { ":" })),
        );
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Subscript, |item| {
            let (row, index) = item.indexing()?;
            match row.indexing() {
                Some((grid, first)) => Some(item.replace(format!("{grid}[{first}, {index}]"))),
                None => Some(index.replace(format!(
                    "{}, {}",
                    index.child(Role::Lower)?,
                    index.child(Role::Upper)?
                ))),
            }
        })
    },
};

/// The written tuple that a value is, or was repeated from: `2 * (0,5)` does not fail by itself.
fn written_tuple(value: Seen<'_>) -> Option<Seen<'_>> {
    let origin = Some(value.origin()).filter(|_| value.is(ValueKind::Tuple))?;
    if origin.node().is(Kind::Tuple) {
        return Some(value);
    }
    let (left, Operator::Mult, right) = origin.sides()? else { return None };
    [left, right].into_iter().filter(|side| side.id < origin.id).find_map(written_tuple)
}

const STRAY_COMMA: Mistake = Mistake {
    name: "comma-makes-tuple",
    summary: "made a tuple by accident with a comma",
    recognise: |scene| {
        let misfits = scene.misfits().into_iter().map(|misfit| misfit.value);
        let sides = scene.raised(&[TypeError]).and_then(Seen::sides).map(|(left, _, right)| [left, right]);
        let value = misfits.chain(sides.into_iter().flatten()).find_map(written_tuple)?;
        let tuple = value.origin().node();
        let items: Vec<_> = tuple.children(Role::Elts).collect();
        let code = match items[..] {
            [only]
                if !tuple.text().starts_with('(') || scene.misfit(|it| it.value.id == value.id).is_some() =>
            {
                only.to_string()
            }
            [_, part]
                if part.integer().is_some()
                    && !tuple.text().contains(", ")
                    && !tuple.text().starts_with('(') =>
            {
                tuple.text().replace(',', ".")
            }
            [_, _, ..]
                if items.iter().any(|it| {
                    it.string().is_some_and(|text| text.ends_with(' ') || text.starts_with(' '))
                }) =>
            {
                items.iter().map(|it| format!("str({it})")).collect::<Vec<_>>().join(" + ")
            }
            _ => return None,
        };
        Found::new(
            value.story(),
            format!("What does the comma on line {} do?", tuple.line()),
            "Outside a call, a comma makes a tuple. Decimals are written with a point, and text is joined \
             with +.",
        )
        .ending_at(tuple, 0.85, tuple.replace(code))
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (_, value) = statement.assignment()?;
            let number = value.of_kind(Kind::Constant).filter(|it| {
                it.string().is_none() && !it.text().contains(".0") && !it.text().starts_with('.')
            })?;
            Some(number.replace(if number.text().contains('.') {
                number.text().replace('.', ",")
            } else {
                format!("{number},")
            }))
        })
    },
};

const ONE_VALUE: &[&str] =
    &["len", "int", "float", "str", "sum", "abs", "max", "min", "input", "ord", "sqrt", "range"];

const CLOSED_LATE: Mistake = Mistake {
    name: "bracket-closed-late",
    summary: "closed a bracket too late, so that a call took in too much",
    recognise: |scene| {
        let node = scene.raised(&[TypeError, AttributeError])?.node();
        let (call, fix, strength) = if let Some((left, operator, right)) = node.sides() {
            let call = node.parent().filter(|call| {
                call.inside(ONE_VALUE).is_some() && left.value().is_some_and(|it| it.length.is_some())
            })?;
            let is_joining = operator == Operator::Add && call.calls(&["input", "str"]);
            (!is_joining
                && (call.calls(&["len", "sum", "max", "min"])
                    == (!left.held(ValueKind::Str) || call.calls(&["len"])))
                && !call.calls(&["abs", "sqrt", "range"]))
            .then_some(())?;
            (
                call,
                call.replace_grouped(format!(
                    "{}({left}) {} {}",
                    call.child(Role::Func)?,
                    operator.symbol(),
                    right.atom()
                )),
                0.75,
            )
        } else {
            let last = *node.arguments().last().filter(|_| node.arguments().len() > 1)?;
            node.parent().filter(|outer| {
                outer.is(Kind::Call)
                    && node.role == Role::Args
                    && (scene.refused_call().is_some() || node.calls(ONE_VALUE))
            })?;
            let kept = node
                .arguments()
                .into_iter()
                .filter(|&it| it != last)
                .map(|it| it.to_string())
                .collect::<Vec<_>>();
            (node, node.replace(format!("{}({}), {last}", node.child(Role::Func)?, kept.join(", "))), 0.4)
        };
        let mut found = Found::new(
            format!("On line {}, all of this is one call: {}.", call.line(), call.brief()),
            format!("Where should the bracket of {}() close?", call.callee()),
            "Everything inside the brackets is worked out first and handed to the function. The rest \
             belongs after them.",
        );
        found.at(call, strength, fix);
        found.ending_at(node, strength * 0.9, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            let (inner, outer) = (call.inside(&["len", "int", "float", "sum"])?, call.parent()?);
            let rest = outer
                .text()
                .strip_prefix(call.text())
                .filter(|_| outer.is(Kind::BinOp) || outer.is(Kind::Compare))?;
            Some(outer.replace(format!("{}({}{rest})", call.child(Role::Func)?, inner.atom())))
        })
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
                let inner = call.inside(&["int", "float", "len", "list", "sorted"]).filter(|inner| {
                    inner.value().is_some_and(|it| super::containers::has_method(it.kind, node.name()))
                })?;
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
            "Python goes by the brackets, and otherwise from left to right. Brackets must go round all that \
             belongs together.",
        )
        .ending_at(node, 0.7, fix)
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            let (left, operator, right) = call.inside(&["str"])?.sides()?;
            Some(call.replace(format!("str({left}) {} {}", operator.symbol(), right.atom())))
        })
    },
};

const TEXTS_RUN_TOGETHER: Mistake = Mistake {
    name: "texts-run-together",
    summary: "left out the comma between two texts",
    recognise: |scene| {
        scene.raised(&[IndexError, ValueError, TypeError, KeyError])?;
        let displays = scene.causes().take(60).map(Seen::node).filter(|&node| is_display(node));
        let mut items = displays
            .flat_map(Node::subtree)
            .filter(|item| item.role == Role::Elts && item.string().is_some());
        let (item, seam) = items.find_map(|item| {
            let (quote, rest) = item.text().split_at_checked(1)?;
            let seam = rest.find(quote)? + 2;
            (seam > 2 && item.text()[seam..].trim_start().starts_with(['"', '\'']))
                .then_some((item, item.bytes.start + seam))
        })?;
        Found::new(
            format!("On line {}, one item is the text {:?}.", item.line(), item.string()?),
            "How many items does this list really have?",
            "Two texts with no comma between them are joined into one.",
        )
        .ending_at(item, 0.9, item.splice(seam..seam, ","))
    },
    inject: |run| {
        each(run, Kind::Constant, |text| {
            let is_followed = text.role == Role::Elts && text.string().and(text.next()?.string()).is_some();
            (is_followed && text.following_text().starts_with(','))
                .then(|| text.splice(text.bytes.end..text.bytes.end + 1, ""))
        })
    },
};

const REPEAT_MISPLACED: Mistake = Mistake {
    name: "repeat-misplaced",
    summary: "wrote [0 * n] or [] * n for a list of n items",
    recognise: |scene| {
        let overrun = super::indices::overrun(scene).filter(|overrun| overrun.length <= 1)?;
        let made = overrun.container.origin().node();
        let mut found = Found::new(
            format!("{}{}", overrun.story(), overrun.container.named_whence()),
            format!("How many items does {} have?", made.brief()),
            "* repeats the items of the list on its left, so [0] * n has n items. Inside the brackets it \
             makes just one.",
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
    inject: |run| {
        each(run, Kind::BinOp, |repeat| {
            let (list, Operator::Mult, count) = repeat.sides()? else { return None };
            let item = list.of_kind(Kind::List)?.child(Role::Elts)?;
            Some(if repeat.id.0 % 2 == 0 {
                list.replace("[]")
            } else {
                repeat.replace(format!("[{} * {}]", item.atom(), count.atom()))
            })
        })
    },
};
