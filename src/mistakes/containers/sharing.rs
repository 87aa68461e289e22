//! Containers that are shared when they should be apart.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[TWO_NAMES_ONE_LIST, ROWS_ARE_ONE_LIST, DEFAULT_LIST_SHARED, STORED_THEN_CLEARED];

/// A node below `from`, within `scope`, that changed in place the object which `name` holds.
fn change_to<'a>(scope: Node<'a>, from: Node, name: &str) -> Option<Node<'a>> {
    scope.subtree().filter(|it| it.id > from.id && it.statement().count() > 0).find(|&it| {
        let object = match it.kind {
            Kind::Call if changes_in_place(it.callee()) => it.receiver(),
            Kind::Subscript if it.context != Context::Load => it.child(Role::Value),
            Kind::AugAssign => it.child(Role::Target),
            _ => None,
        };
        object.is_some_and(|object| object.is_name(name))
    })
}

const TWO_NAMES_ONE_LIST: Mistake = Mistake {
    name: "two-names-one-list",
    summary: "gave a list a second name instead of copying it",
    recognise: |scene| sightings(scene, &[Kind::Assign], two_names_one_list),
};

fn two_names_one_list(assignment: Node) -> Option<Found> {
    let (alias, original) =
        assignment.assignment().filter(|(alias, it)| alias.is(Kind::Name) && it.is(Kind::Name))?;
    let noun = [(ValueKind::List, "list"), (ValueKind::Dict, "dictionary"), (ValueKind::Set, "set")]
        .into_iter()
        .find(|it| original.held(it.0))?
        .1;
    let change = [(alias, original), (original, alias)].into_iter().find_map(|(changed, other)| {
        let is_callers = assignment.scope().parameters().iter().any(|it| it.name() == other.name());
        change_to(assignment.scope(), original, changed.name())
            .filter(|_| is_callers || is_read_after(assignment, other.name()))
    })?;
    Found::new(
        format!(
            "After line {}, {alias} and {original} are the same {noun}, and line {} changes it.",
            assignment.line(),
            change.line()
        ),
        format!("How many {noun} objects does line {} make?", assignment.line()),
        format!("= makes no copy: it gives the same {noun} a second name, so a change shows through both."),
    )
    .ending_at(original, 0.7, original.append(".copy()"))
}

const ROWS_ARE_ONE_LIST: Mistake = Mistake {
    name: "rows-are-one-list",
    summary: "made a grid by repeating one row",
    recognise: |scene| sightings(scene, &[Kind::BinOp], rows_are_one_list),
};

fn rows_are_one_list(grid: Node) -> Option<Found> {
    let (rows, Operator::Mult, count) = grid.sides()? else { return None };
    let row = rows
        .of_kind(Kind::List)?
        .child(Role::Elts)
        .filter(|row| row.held(ValueKind::List) || row.held(ValueKind::Dict))?;
    let fresh = if row.is(Kind::Name) { format!("{row}.copy()") } else { row.to_string() };
    Found::new(
        format!("Line {} works out {} once, and puts it in every place.", grid.line(), row.brief()),
        "If one row changes, what happens to the others?",
        "* repeats the same object rather than copying it.",
    )
    .ending_at(grid, 0.88, grid.replace(format!("[{fresh} for _ in range({count})]")))
}

/// Each parameter that has a default, with that default.
fn defaults(function: Node) -> impl Iterator<Item = (Node, Node)> {
    let values = function.child(Role::Args).into_iter().flat_map(|list| list.children(Role::Defaults).rev());
    function.parameters().into_iter().rev().zip(values)
}

const DEFAULT_LIST_SHARED: Mistake = Mistake {
    name: "default-list-shared",
    summary: "changed a default list, which every call shares",
    recognise: |scene| sightings(scene, &[Kind::FunctionDef], default_list_shared),
};

fn default_list_shared(function: Node) -> Option<Found> {
    let first = function.opening().filter(|first| {
        function.children(Role::Body).any(|it| it.count() > 1) && first.span.line > function.span.line
    })?;
    let (parameter, default) =
        defaults(function).find(|(_, default)| matches!(default.kind, Kind::List | Kind::Dict))?;
    let (name, change) = (parameter.name(), change_to(function, default, parameter.name())?);
    let mut found = Found::new(
        format!(
            "Line {} changes {name}, whose default was made once, on line {}.",
            change.line(),
            default.line()
        ),
        format!("What does {name} hold when {}() is called for the second time?", function.name()),
        "A default value is made when the def runs, and is shared by every call.",
    );
    if let Some((target, operator, amount)) = change.sides() {
        found.at(
            change,
            0.7,
            change.replace(format!("{target} = {target} {} {}", operator.symbol(), amount.atom())),
        );
    }
    let guard = format!("if {name} is None:\n{}{name} = {default}", function.indent_step());
    found.ending_at(default, 0.8, both(default.replace("None"), first.insert_before(guard)))
}

const STORED_THEN_CLEARED: Mistake = Mistake {
    name: "stored-then-cleared",
    summary: "emptied a list or dictionary that had been stored somewhere else",
    recognise: |scene| {
        let mut emptied = failed_values(scene).into_iter().filter(|value| value.length() == Some(0));
        let on_the_way = emptied.find_map(|value| value.copies().find_map(stored_then_emptied));
        on_the_way.or_else(|| {
            sightings(scene, &[Kind::Call], |call| moments(call.argument(0)?).find_map(stored_then_emptied))
        })
    },
};

fn stored_then_emptied(stored: Seen) -> Option<Found> {
    let name = stored
        .node()
        .of_kind(Kind::Name)
        .filter(|it| it.is_passed_to(&["append"]) && stored.length() > Some(0))?;
    let takes_from_it = |it: &Node| {
        ["clear", "pop"].contains(&it.member())
            && it.events().any(|later| later.id > stored.id && later.is_same_object(stored))
    };
    let taker = name.namesakes().into_iter().find(takes_from_it)?;
    Found::new(
        format!(
            "Line {} stored {}, and line {} then took items out of that very one.",
            name.line(),
            stored.described(),
            taker.line()
        ),
        format!("Does line {} store what {name} holds at that moment, or {name} itself?", name.line()),
        "Storing makes no copy, so every later change shows in the stored one too.",
    )
    .ending_at(name, 0.8, name.append(".copy()"))
}
