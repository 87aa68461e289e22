//! Functions that do not hand back their answer.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[MISSING_RETURN, PRINT_FOR_RETURN, RESULT_NOT_RETURNED, PATH_WITHOUT_RETURN, BARE_RETURN];

const ENDS_WITH_NONE: &str =
    "A function that reaches its end gives back None, whatever it worked out on the way.";
const ONLY_SHOWN: &str =
    "print() only shows a value. The code that called the function gets nothing from it.";

/// The offending `None`, and the function that made it by reaching its end.
fn fallen_off<'a>(scene: &Scene<'a>) -> Option<(Seen<'a>, Node<'a>)> {
    let special_method = || {
        let name =
            ["__str__", "__repr__", "__len__"].into_iter().find(|name| scene.message().contains(name))?;
        nodes(scene.run)
            .filter(|node| node.name() == name)
            .find_map(|method| method.latest().filter(|it| it.is(ValueKind::None)))
    };
    let none = special_method().or_else(|| offending_none(scene))?;
    Some((none, none.origin().node().of_kind(Kind::FunctionDef)?))
}

fn returns(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    function.own_nodes().filter(|node| node.is(Kind::Return) && node.child(Role::Value).is_some())
}

/// The expression statements that ran in the call which gave `none`, with nothing after them.
fn last_words<'a>(none: Seen<'a>, function: Node<'a>) -> Vec<Node<'a>> {
    let is_last = |statement: Node| statement.next().is_none_or(|next| next.is(Kind::Break));
    let ends =
        |node: &Node| is_last(*node) && node.enclosing().all(|outer| is_last(outer) || outer.is(Kind::If));
    let expressions = function.own_nodes().filter(|node| node.is(Kind::Expr)).filter(ends);
    let ran = |value: &Node| value.events().any(|event| event.call == none.origin().call);
    expressions.filter_map(|statement| statement.child(Role::Value)).filter(ran).collect()
}

fn gave_none(none: Seen, function: Node) -> String {
    match none.node() == function {
        true => format!("{}() gave back None.", function.name()),
        false => none.story(),
    }
}

/// The variables that a function might have meant to return, the last one set first.
fn results(function: Node<'_>) -> Vec<&str> {
    let changed = function.own_nodes().filter(|node| {
        node.is(Kind::Name)
            && (node.context == Context::Store && !node.parent().is_some_and(|outer| outer.is(Kind::For))
                || changes_and_gives_none(node.member())
                || node
                    .held_by(Kind::Subscript, Role::Value)
                    .is_some_and(|item| item.context == Context::Store))
    });
    let mut names = Vec::new();
    for name in changed.rev().map(Node::name) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

const MISSING_RETURN: Mistake = Mistake {
    name: "missing-return",
    summary: "wrote a function that never hands back its answer",
    recognise: |scene| {
        missing_result_used(scene).or_else(|| {
            sightings(scene, &[Kind::FunctionDef], |function| answer_not_returned(scene, function))
        })
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            let is_plain = matches!(statement.child(Role::Value)?.kind, Kind::Name | Kind::Tuple);
            (is_plain && statement.parent()?.is(Kind::FunctionDef) && statement.previous().is_some())
                .then(|| statement.delete())
        })
    },
};

fn missing_result_used(scene: &Scene) -> Option<Found> {
    let (none, function) = fallen_off(scene).filter(|&(_, function)| returns(function).next().is_none())?;
    let last = function.children(Role::Body).next_back()?;
    let mut found = Found::new(
        gave_none(none, function),
        format!("How does a result get out of {}()?", function.name()),
        ENDS_WITH_NONE,
    );
    let mut names = results(function);
    let receiver = none.binding().map_or("", |binding| binding.node().name());
    names.sort_by_key(|&name| name != receiver);
    let strength = if names.is_empty() { 0.7 } else { 0.8 };
    let needless = none
        .binding()
        .map(|it| it.node().statement())
        .filter(|it| it.assignment().is_some_and(|(name, call)| call.mentions(name.name())));
    if let Some(statement) = needless {
        found.at(statement, 0.4, statement.replace(statement.child(Role::Value)?));
    }
    found.at(last, strength, Fix::new());
    for name in names.into_iter().take(3) {
        found.after(last, strength, format!("return {name}"));
    }
    Some(found)
}

fn answer_not_returned(scene: &Scene, function: Node) -> Option<Found> {
    let last = function.children(Role::Body).next_back().filter(|_| fell_off_end(scene, function))?;
    let mut found = Found::new(
        format!(
            "{}() reached its end, after line {}, and gave back None.",
            function.name(),
            last.span.end_line
        ),
        "Which line hands the answer back?",
        ENDS_WITH_NONE,
    );
    let wanted = Difference::of(scene).map_or("", |it| it.wanted_line);
    let strength = if final_print(function).is_some() { 0.4 } else { 0.85 };
    if ["True", "False", "0", "-1"].contains(&wanted) && function.own_nodes().any(|it| it.is(Kind::Return)) {
        found.at(last, strength, last.insert_after(format!("return {wanted}")));
    }
    let mut variables: Vec<_> = function
        .own_nodes()
        .rev()
        .filter(|it| it.is(Kind::Name) && it.call().is_none() || it.is(Kind::Arg))
        .collect();
    variables.sort_by_key(|it| {
        (it.value().is_none_or(|value| value.text != wanted), it.context != Context::Store)
    });
    for variable in variables.into_iter().take(4) {
        found.at(last, strength, last.insert_after(format!("return {}", variable.name())));
    }
    found.ending_at(last, strength, Fix::new())
}

const PRINT_FOR_RETURN: Mistake = Mistake {
    name: "print-instead-of-return",
    summary: "printed a function's result instead of returning it",
    recognise: |scene| {
        printed_result_used(scene).or_else(|| {
            sightings(scene, &[Kind::FunctionDef], |function| printed_not_returned(scene, function))
        })
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            Some(statement.replace(format!("print({})", statement.child(Role::Value)?)))
        })
    },
};

fn printed_result_used(scene: &Scene) -> Option<Found> {
    let (none, function) = fallen_off(scene)?;
    let print = last_words(none, function).into_iter().rfind(|call| call.calls(&["print"]))?;
    let shown = *print.arguments().last()?;
    let mut found = Found::new(
        gave_none(none, function),
        format!("Line {} shows a value on the screen. Does the caller get it too?", print.line()),
        ONLY_SHOWN,
    );
    let is_whole = print.arguments().len() == 1 && !matches!(shown.kind, Kind::Constant | Kind::JoinedStr);
    let strength = if is_whole || function.name().starts_with("__") { 0.9 } else { 0.65 };
    found.at(print, strength, print.replace(format!("return {shown}")));
    Some(found)
}

fn printed_not_returned(scene: &Scene, function: Node) -> Option<Found> {
    let (statement, shown) = fell_off_end(scene, function).then(|| final_print(function))??;
    let mut found = Found::new(
        format!(
            "{}() printed {} on line {}, and gave back None.",
            function.name(),
            shown.latest()?.described(),
            statement.line()
        ),
        "What does the code that called the function receive?",
        ONLY_SHOWN,
    );
    let is_alike = |it: &Node| {
        it.is(Kind::Expr) && it.next().is_none() && it.loops().next().is_none() || *it == statement
    };
    let returned =
        |it: Node| Some(it.replace(format!("return {}", it.child(Role::Value)?.inside(&["print"])?)));
    found.at(statement, 0.9, function.own_nodes().filter(is_alike).filter_map(returned).flatten().collect());
    found.ending_at(statement, 0.9, returned(statement)?)
}

const RESULT_NOT_RETURNED: Mistake = Mistake {
    name: "result-not-returned",
    summary: "worked out a result, often by a recursive call, and did not return it",
    recognise: |scene| {
        let (none, function) = fallen_off(scene)?;
        let is_result = |value: &Node| value.calls(&[function.name()]) || !value.held(ValueKind::None);
        let value = last_words(none, function).into_iter().rfind(is_result)?;
        Found::new(
            gave_none(none, function),
            format!("What happens to the value of {} on line {}?", value.brief(), value.line()),
            "A value on a line of its own is thrown away, even that of a recursive call.",
        )
        .ending_at(
            value,
            if value.calls(&["pop", "write"]) { 0.4 } else { 0.9 },
            value.statement().replace(format!("return {value}")),
        )
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            let value = statement.child(Role::Value)?;
            matches!(value.kind, Kind::Call | Kind::BinOp).then(|| statement.replace(value.atom()))
        })
    },
};

const PATH_WITHOUT_RETURN: Mistake = Mistake {
    name: "path-without-return",
    summary: "left a way through a function that returns nothing",
    recognise: |scene| {
        let (none, function) = fallen_off(scene)?;
        let last_return = returns(function).last()?;
        let last = function.children(Role::Body).next_back()?;
        let mut found = Found::new(
            gave_none(none, function),
            format!("Which return did this call of {}() reach?", function.name()),
            "This call passed every return and ran off the end, which gives None.",
        );
        let value = last_return.child(Role::Value)?;
        let opposite = match value.text() {
            "True" => "return False",
            "False" => "return True",
            _ => "",
        };
        found.after(last, 0.7, opposite);
        if value.is(Kind::Name) && returns(function).count() == 1 && last_return.previous().is_some() {
            found.at(last_return, 0.68, last_return.move_after(last));
        }
        for test in last_return.enclosing().filter_map(|outer| outer.child(Role::Test)).take(3) {
            found.at(test, 0.15, test.toggle_boundary());
        }
        found.ending_at(none.node().statement(), 0.15, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            let is_fallback =
                statement.parent()?.is(Kind::FunctionDef) && returns(statement.function()?).count() > 1;
            is_fallback.then(|| statement.delete())
        })
    },
};

const BARE_RETURN: Mistake = Mistake {
    name: "bare-return",
    summary: "wrote return without the value",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let statement = none.origin().node().of_kind(Kind::Return)?;
        let mut found = Found::new(
            none.story(),
            format!("What does the return on line {} hand back?", statement.line()),
            "return with nothing after it gives None.",
        );
        let function = statement.function()?;
        let others = returns(function).filter_map(|other| other.child(Role::Value)?.of_kind(Kind::Name));
        let names = others
            .map(Node::name)
            .chain(results(function))
            .chain(function.parameters().into_iter().map(Node::name));
        found.at(statement, 0.8, Fix::new());
        for value in names.take(2) {
            found.at(statement, 0.8, statement.replace(format!("return {value}")));
        }
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Return, |statement| statement.child(Role::Value).map(|_| statement.replace("return")))
    },
};

/// Whether the wrong answer is the `None` that this function gave by reaching its end.
fn fell_off_end(scene: &Scene, function: Node) -> bool {
    let is_fall = |it: &Seen| it.action == Action::Returned && it.term == function.id;
    let is_answer = scene.start.is_some_and(|start| scene.event(start).copies().any(|it| is_fall(&it)));
    let is_none_shown = Difference::of(scene).is_none_or(|it| it.got == "None" || it.got_line.is_empty());
    is_answer
        || is_none_shown
            && scene.run.exception.as_ref().is_none_or(|it| it.kind() == AssertionError)
            && scene.causes().take(MOST_MOMENTS).any(|it| is_fall(&it))
}

/// The `print` of one value that a function ran last, if nothing was left to do after it.
fn final_print(function: Node) -> Option<(Node, Node)> {
    let prints = function.own_nodes().filter(|it| {
        it.is(Kind::Expr) && it.count() > 0 && it.next().is_none_or(|next| next.is(Kind::Return))
    });
    let prints = prints.filter_map(|it| {
        Some((it, it.child(Role::Value)?.inside(&["print"]).filter(|shown| !shown.is(Kind::Starred))?))
    });
    prints.max_by_key(|(_, shown)| shown.latest().map(|it| it.id))
}
