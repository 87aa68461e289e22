//! Values that are shared when they should be apart, or lost when they should be kept.

use super::*;

pub(super) const ENTRIES: &[Mistake] = &[
    Mistake {
        name: "two-names-one-list",
        summary: "a list given a second name instead of being copied",
        recognise: |scene| sightings(scene, &[Kind::Assign], two_names_one_list),
        inject: |run| {
            each(run, Kind::Assign, |assignment| {
                let copy = assignment.child(Role::Value)?;
                let sliced = copy.indexing().filter(|(_, slice)| slice.text() == ":").map(|it| it.0);
                let original = sliced
                    .or(copy.inside(&["list", "dict"]))
                    .or(copy.receiver().filter(|_| copy.calls(&["copy"])))?;
                original.is(Kind::Name).then(|| copy.replace(original))
            })
        },
    },
    Mistake {
        name: "rows-are-one-list",
        summary: "a grid made by repeating one row",
        recognise: |scene| sightings(scene, &[Kind::BinOp], rows_are_one_list),
        inject: |run| {
            each(run, Kind::ListComp, |grid| {
                let count = grid.child(Role::Generators)?.child(Role::Iter)?.inside(&["range"])?;
                let row = grid.child(Role::Elt).filter(|row| row.held(ValueKind::List))?;
                Some(grid.replace_grouped(format!("[{row}] * {}", count.atom())))
            })
        },
    },
    Mistake {
        name: "default-list-shared",
        summary: "a default list that keeps its contents between calls",
        recognise: |scene| sightings(scene, &[Kind::FunctionDef], default_list_shared),
        inject: |run| {
            each(run, Kind::If, |guard| {
                let (target, value) = guard.child(Role::Body)?.assignment()?;
                let (_, default) =
                    defaults(guard.function()?).find(|(parameter, _)| parameter.name() == target.name())?;
                (default.text() == "None" && value.is(Kind::List))
                    .then(|| both(default.replace(value), guard.delete()))
            })
        },
    },
    Mistake {
        name: "overwritten-before-use",
        summary: "a swap that overwrites one value before it is used",
        recognise: |scene| sightings(scene, &[Kind::Assign], overwritten_before_use),
        inject: |run| {
            each(run, Kind::Assign, |swap| {
                let (targets, values) = swap
                    .assignment()
                    .filter(|(it, values)| it.children.len() == 2 && values.is(Kind::Tuple))?;
                let steps = targets.children(Role::Elts).zip(values.children(Role::Elts));
                let lines: Vec<_> = steps.map(|(target, value)| format!("{target} = {value}")).collect();
                (lines.len() == 2).then(|| swap.replace_block(lines.join("\n")))
            })
        },
    },
    Mistake {
        name: "result-thrown-away",
        summary: "a value worked out and not kept",
        recognise: |scene| sightings(scene, &[Kind::Expr], result_thrown_away),
        inject: |run| {
            each_of(run, UPDATES, |update| match update.sides() {
                Some((target, operator, amount)) => {
                    Some(update.replace(format!("{target} {} {}", operator.symbol(), amount.atom())))
                }
                None => update
                    .assignment()
                    .filter(|(target, value)| value.mentions(target.name()))
                    .map(|it| update.replace(it.1)),
            })
        },
    },
    Mistake {
        name: "compared-not-assigned",
        summary: "== written where = was meant",
        recognise: |scene| sightings(scene, &[Kind::Expr], compared_not_assigned),
        inject: |run| {
            each(run, Kind::Assign, |assignment| {
                let (target, value) = assignment.assignment()?;
                assignment_above(assignment, target.name())
                    .map(|_| assignment.replace(format!("{target} == {value}")))
            })
        },
    },
    Mistake {
        name: "assigned-only-locally",
        summary: "a function that sets its own variable instead of the program's",
        recognise: |scene| sightings(scene, &[Kind::Assign], assigned_only_locally),
        inject: |run| each(run, Kind::Global, |declaration| Some(declaration.delete())),
    },
    Mistake {
        name: "iterator-used-up",
        summary: "a map, zip or generator gone through twice",
        recognise: |scene| sightings(scene, &[Kind::Assign], iterator_used_up),
        inject: |run| {
            each(run, Kind::Call, |call| {
                call.inside(&["list"]).filter(|it| it.calls(ONE_PASS)).map(|_| call.unwrap_call())
            })
        },
    },
];

const ONE_PASS: &[&str] = &["map", "filter", "zip", "reversed", "enumerate"];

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
        "* repeats the same object rather than copying it. A comprehension makes a new row each time.",
    )
    .ending_at(grid, 0.88, grid.replace(format!("[{fresh} for _ in range({count})]")))
}

/// Each parameter that has a default, with that default.
fn defaults(function: Node) -> impl Iterator<Item = (Node, Node)> {
    let values = function.child(Role::Args).into_iter().flat_map(|list| list.children(Role::Defaults).rev());
    function.parameters().into_iter().rev().zip(values)
}

fn default_list_shared(function: Node) -> Option<Found> {
    let first = function.child(Role::Body).filter(|first| {
        function.children(Role::Body).any(|it| it.count() > 1) && first.line() > function.line()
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
        "A default value is made when the def runs and is shared by every call. Use None, and make a new one inside.",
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

fn overwritten_before_use(first: Node) -> Option<Found> {
    let second = first.next()?;
    let ((one, from_other), (other, from_one)) = (first.assignment()?, second.assignment()?);
    let uses = |value: Node, target: Node| value.subtree().any(|it| it.reads_like(target));
    let is_saved =
        first.previous().and_then(Node::assignment).is_some_and(|(_, value)| value.reads_like(one));
    if !from_other.reads_like(other) || !uses(from_one, one) || one.reads_like(other) {
        return None;
    }
    let mut found = Found::new(
        format!(
            "Line {} reads {} just after line {} has replaced it.",
            second.line(),
            one.brief(),
            first.line()
        ),
        format!("Where is the old value of {} by then?", one.brief()),
        "An assignment forgets the old value. Assign both at once, as in a, b = b, a, or save one first.",
    );
    found.at(second, 0.7, Fix::new());
    let together = first.splice(
        first.bytes.start..second.bytes.end,
        format!("{one}, {other} = {from_other}, {}", from_one.item()),
    );
    found.ending_at(first, if is_saved { 0.4 } else { 0.85 }, together)
}

fn result_thrown_away(statement: Node) -> Option<Found> {
    const PURE: &[&str] =
        &["sorted", "reversed", "round", "abs", "int", "float", "str", "list", "max", "min", "sum"];
    let value = statement.child(Role::Value)?;
    let result = moments(value).find(|it| !it.is(ValueKind::None))?;
    let is_check = statement.enclosing().any(|it| it.is(Kind::Try));
    let (subject, strength) = match value.receiver() {
        _ if value.is(Kind::BinOp) => (value.child(Role::Left), 0.88),
        Some(text) if text.held(ValueKind::Str) && !is_check => (Some(text), 0.88),
        None if value.calls(PURE) && !is_check => (value.argument(0), 0.8),
        // A function that hands back what it was given has done its work in place.
        None if result.argument(0).is_some_and(|given| given.is_same_object(result)) => return None,
        None if value.is(Kind::Call) && value.definition().is_some() => (value.argument(0), 0.45),
        _ => return None,
    };
    let mut found = Found::new(
        format!("On line {}, {}, which nothing keeps.", statement.line(), result.holding()),
        "Where does that result go?",
        "Working a value out changes no variable. It has to be assigned, returned or printed, or it is lost.",
    );
    if statement.function().is_some_and(|function| value.calls(&[function.name()])) {
        return found.ending_at(statement, 0.9, statement.replace(format!("return {value}")));
    }
    if let Some(subject) =
        subject.filter(|it| matches!(it.kind, Kind::Name | Kind::Attribute | Kind::Subscript))
    {
        found.at(statement, strength, statement.replace(format!("{subject} = {value}")));
    }
    let handed_on =
        if statement.function().is_some() { format!("return {value}") } else { format!("print({value})") };
    found.ending_at(statement, strength, statement.replace(handed_on))
}

fn compared_not_assigned(statement: Node) -> Option<Found> {
    let (left, Operator::Eq, right) = statement.child(Role::Value)?.sides()? else { return None };
    Found::new(
        format!("Line {} leaves {} as it was.", statement.line(), left.brief()),
        "Does that line give an order, or ask a question?",
        "== asks whether two values are equal, and here the answer is thrown away. A single = assigns.",
    )
    .ending_at(statement, 0.92, statement.replace(format!("{left} = {right}")))
    .filter(|_| matches!(left.kind, Kind::Name | Kind::Attribute | Kind::Subscript))
}

fn assigned_only_locally(assignment: Node) -> Option<Found> {
    let (target, function) = (assignment.assignment()?.0.of_kind(Kind::Name)?, assignment.function()?);
    let name = target.name();
    if function.subtree().any(|it| is_read(it, name) || it.is(Kind::Arg) && it.name() == name)
        || function.declares(name)
    {
        return None;
    }
    let outer = *function.module().bindings(name).first()?;
    let mut found = Found::new(
        format!(
            "Line {} sets a {name} that belongs to {}(), not the one from line {}.",
            assignment.line(),
            function.name(),
            outer.line()
        ),
        format!("What happens to that {name} when the function ends?"),
        "Assigning inside a function makes a variable of its own. Return the value, or declare the name global.",
    );
    found.before(function.child(Role::Body)?, 0.8, format!("global {name}"));
    found.ending_at(assignment, 0.6, Fix::new())
}

fn iterator_used_up(assignment: Node) -> Option<Found> {
    let (target, value) = assignment
        .assignment()
        .filter(|(it, value)| it.is(Kind::Name) && (value.calls(ONE_PASS) || value.is(Kind::GeneratorExp)))?;
    let is_pass = |it: &Node| {
        it.id > assignment.id
            && is_read(*it, target.name())
            && !it.parent().is_some_and(|user| user.calls(&["next"]))
    };
    let passes: u64 = assignment.scope().subtree().filter(is_pass).map(|it| it.statement().count()).sum();
    Found::new(
        format!("{target} is made on line {} and then used more than once.", assignment.line()),
        format!("What is left in {target} after it has been gone through once?"),
        "It hands out each item only once, and is then empty. list() keeps the items.",
    )
    .ending_at(value, 0.88, value.wrap("list"))
    .filter(|_| passes > assignment.count())
}

#[cfg(test)]
mod tests {
    use crate::mistakes::testing::entry;

    #[test]
    fn two_names_one_list() {
        entry("two-names-one-list")
            .expecting("[1]\n")
            .fires("old = [1]\nnew = old\nnew.append(2)\nprint(old)\n", "old")
            .spares("old = [1]\nnew = old\nnew.append(2)\nprint(new)\n");
    }

    #[test]
    fn rows_are_one_list() {
        entry("rows-are-one-list")
            .expecting("[[1], [0]]\n")
            .fires("grid = [[0]] * 2\ngrid[0][0] = 1\nprint(grid)\n", "[[0]] * 2")
            .spares("row = [0] * 2\nrow[0] = 1\nprint(row)\n");
    }

    #[test]
    fn default_list_shared() {
        entry("default-list-shared")
            .expecting("[1]\n[2]\n")
            .fires("def add(x, xs=[]):\n    xs.append(x)\n    print(xs)\nadd(1)\nadd(2)\n", "[]")
            .spares("def add(x, xs=[]):\n    print([0] + xs)\nadd(1)\nadd(2)\n");
    }

    #[test]
    fn overwritten_before_use() {
        entry("overwritten-before-use")
            .expecting("2 1\n")
            .fires("a = 1\nb = 2\na = b\nb = a\nprint(a, b)\n", "a = b")
            .spares("a = 1\nb = 3\nold = a\na = b\nb = old\nprint(a, b)\n");
    }

    #[test]
    fn result_thrown_away() {
        entry("result-thrown-away")
            .expecting("A\n")
            .fires("name = 'a'\nname.upper()\nprint(name)\n", "name.upper()")
            .mends("def f(n):\n    if n == 0:\n        return 'A'\n    f(n - 1)\nprint(f(1))\n", "f(n - 1)")
            .spares("names = ['a']\nnames.pop()\nprint(names)\n");
    }

    #[test]
    fn compared_not_assigned() {
        entry("compared-not-assigned")
            .expecting("2\n")
            .fires("n = 1\nn == 2\nprint(n)\n", "n == 2")
            .spares("n = 1\nprint(n == 2)\n");
    }

    #[test]
    fn assigned_only_locally() {
        entry("assigned-only-locally")
            .expecting("1\n")
            .fires("score = 0\ndef win():\n    score = 1\nwin()\nprint(score)\n", "score = 1")
            .spares("score = 0\ndef win():\n    score = 2\n    print(score)\nwin()\n");
    }

    #[test]
    fn iterator_used_up() {
        entry("iterator-used-up")
            .expecting("3 3\n")
            .fires("ns = map(int, '12')\nprint(sum(ns), sum(ns))\n", "map(int, '12')")
            .spares("ns = map(int, '12')\nprint(sum(ns))\n");
    }
}
