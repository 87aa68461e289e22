//! Missing and stray commas.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[MISSING_COMMA, COMMA_IN_INDEX, STRAY_COMMA, TEXTS_RUN_TOGETHER, JOINED_WITH_AND, TUPLE_WITHOUT_COMMA];

pub(super) fn is_display(node: Node) -> bool {
    matches!(node.kind, Kind::List | Kind::Tuple | Kind::Dict)
}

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
            "With nothing between them, Python reads the second bracket as an index or a call on the first.",
        );
        found.at(node, 0.9, ends.flat_map(|row| row.splice(row.bytes.end..row.bytes.end, ",")).collect());
        Some(found)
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
            "One position, or one slice. Each level of a list of lists is picked separately.",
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
            "Outside a call, a comma makes a tuple. It is not a decimal point, and it does not join text.",
        )
        .ending_at(tuple, 0.85, tuple.replace(code))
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
            "Two texts with only space between them are joined into one.",
        )
        .ending_at(item, 0.9, item.splice(seam..seam, ","))
    },
};

const JOINED_WITH_AND: Mistake = Mistake {
    name: "values-joined-with-and",
    summary: "wrote and between values that needed a comma",
    recognise: |scene| {
        let is_joined = |it: &Node| {
            it.is(Kind::BoolOp)
                && it.operator() == Some(Operator::And)
                && it.children(Role::Values).all(|part| !part.held(ValueKind::Bool))
        };
        let passed = || {
            let call = scene.refused_call().filter(|_| scene.message().contains("missing"))?;
            call.node().arguments().into_iter().find(is_joined)
        };
        let single = scene.misfit(|misfit| misfit.needs_container()).map(|misfit| misfit.value);
        let value = unpacking(scene).map(|(_, value)| value).or(single);
        let joined = value.and_then(|it| it.copies().map(Seen::node).find(is_joined)).or_else(passed)?;
        let parts: Vec<_> = joined.children(Role::Values).map(Node::item).collect();
        Found::new(
            format!("On line {}, {}.", joined.line(), joined.latest()?.holding()),
            format!("How many values does {} give?", joined.brief()),
            "The word and gives just one of the values beside it, not both.",
        )
        .ending_at(joined, 0.92, joined.replace(parts.join(", ")))
    },
};

/// Whether an expression stands alone in round brackets that are not a call's.
fn is_bracketed(node: Node) -> bool {
    let source = &node.run.program.file_of(node.id).text;
    let is_only_argument = node.role == Role::Args && node.parent().is_some_and(|it| it.children.len() == 2);
    source[..node.bytes.start].ends_with('(') && node.following_text().starts_with(')') && !is_only_argument
}

const TUPLE_WITHOUT_COMMA: Mistake = Mistake {
    name: "tuple-without-comma",
    summary: "wrote (x) for a tuple of one item",
    recognise: |scene| {
        let needs_tuple = |misfit: Misfit| misfit.needs_container() || misfit.would_fit(ValueKind::Tuple);
        // A thread fails before any line of its function runs.
        let is_unplaced =
            scene.run.exception.as_ref().is_some_and(|it| it.kind() == TypeError && it.frames.is_empty());
        let for_thread = reached(scene.run, Kind::Keyword).filter(|it| it.name() == "args");
        let values = match scene.crash() {
            _ if is_unplaced => for_thread
                .filter_map(|it| it.child(Role::Value)?.latest())
                .filter(|it| !it.is(ValueKind::List))
                .collect(),
            Some(failure) if failure.node().calls(&["execute"]) => {
                failed_values(scene).into_iter().skip(3).collect()
            }
            _ => Vec::from_iter(scene.misfit(needs_tuple).map(|misfit| misfit.value)),
        };
        let is_single = |it: &Node| is_bracketed(*it) && !it.held(ValueKind::Tuple) && !it.is(Kind::BinOp);
        let item = values.into_iter().flat_map(Seen::reads).find(is_single)?;
        Found::new(
            format!("On line {}, ({}) gives {}.", item.line(), item.brief(), item.latest()?.described()),
            "Do brackets alone make a tuple?",
            "Brackets round one value only group it.",
        )
        .ending_at(item, 0.88, item.replace(format!("{item},")))
    },
};
