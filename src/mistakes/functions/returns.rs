//! Functions that do not hand back their answer.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[MISSING_RETURN, PRINT_FOR_RETURN, RESULT_NOT_RETURNED, PATH_WITHOUT_RETURN, BARE_RETURN];

/// The offending `None`, and the function that made it by reaching its end.
fn fallen_off<'a>(scene: &Scene<'a>) -> Option<(Seen<'a>, Node<'a>)> {
    let special_method = || {
        let name =
            ["__str__", "__repr__", "__len__"].into_iter().find(|name| scene.message().contains(name))?;
        nodes(scene.run)
            .filter(|node| node.name() == name)
            .find_map(|method| method.latest().filter(|it| it.is(ValueKind::None)))
    };
    let none = special_method().or_else(|| offending_none(scene)).or_else(|| none_as_answer(scene))?;
    Some((none, none.origin().node().of_kind(Kind::FunctionDef)?))
}

/// The `None` from the end of a function that is the wrong answer, or shows in it.
fn none_as_answer<'a>(scene: &Scene<'a>) -> Option<Seen<'a>> {
    let is_fall = |it: &Seen| it.action == Action::Returned && it.node().is(Kind::FunctionDef);
    let is_shown = Difference::of(scene).map_or(scene.has_raised(AssertionError), |it| it.got == "None");
    let shown = || scene.causes().take(MOST_MOMENTS).filter(|_| is_shown).find(is_fall);
    scene.event(scene.start?).copies().find(is_fall).or_else(shown)
}

fn returns(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    function.own_nodes().filter(|node| node.is(Kind::Return) && node.child(Role::Value).is_some())
}

/// The expressions on lines of their own after which a function has nothing left to do.
fn endings(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_last = |statement: Node| statement.next().is_none_or(|next| next.is(Kind::Break));
    let ends =
        move |it: &Node| is_last(*it) && it.enclosing().all(|outer| is_last(outer) || outer.is(Kind::If));
    function.own_nodes().filter(|it| it.is(Kind::Expr)).filter(ends).filter_map(|it| it.child(Role::Value))
}

/// The endings that ran in the call which gave `none`.
fn last_words<'a>(none: Seen<'a>, function: Node<'a>) -> Vec<Node<'a>> {
    endings(function).filter(|value| value.events().any(|event| event.call == none.origin().call)).collect()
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
        let (none, function) =
            fallen_off(scene).filter(|&(_, function)| returns(function).next().is_none())?;
        let last = function.children(Role::Body).next_back()?;
        let is_filler = |it: Node| {
            it.is(Kind::Pass) || it.is(Kind::Expr) && it.subtree().skip(1).all(|it| it.is(Kind::Constant))
        };
        let mut found = match function.children(Role::Body).all(is_filler) {
            true => Found::new(
                format!("{} The code of {}() is still missing.", gave_none(none, function), function.name()),
                format!("What should {}() work out and hand back?", function.name()),
                "Until it is written, it does nothing and gives back None.",
            ),
            false => Found::new(
                gave_none(none, function),
                format!("How does a result get out of {}()?", function.name()),
                "A function that reaches its end gives back None, whatever it worked out on the way.",
            ),
        };
        let stored = none.binding().map(|it| it.node().statement());
        if let Some(needless) =
            stored.filter(|it| it.assignment().is_some_and(|(name, call)| call.mentions(name.name())))
        {
            found.at(needless, 0.4, needless.replace(needless.child(Role::Value)?));
        }
        let (receiver, mut names) = (none.binding().map_or("", |it| it.node().name()), results(function));
        if names.contains(&receiver) {
            names = vec![receiver];
        }
        names.iter().take(2).for_each(|name| found.after(last, 0.8, format!("return {name}")));
        found.ending_at(last, 0.7, Fix::new())
    },
};

const PRINT_FOR_RETURN: Mistake = Mistake {
    name: "print-instead-of-return",
    summary: "printed a function's result instead of returning it",
    recognise: |scene| {
        let (none, function) = fallen_off(scene)?;
        let print = last_words(none, function).into_iter().rfind(|call| call.calls(&["print"]))?;
        let mut found = Found::new(
            gave_none(none, function),
            format!("Line {} shows a value on the screen. Does the caller get it too?", print.line()),
            "print() only shows a value. The code that called the function gets nothing from it.",
        );
        let returned = |call: Node| Some(call.replace(format!("return {}", call.inside(&["print"])?)));
        // The branches that did not run this time have the same fault.
        let others =
            endings(function).filter(|&it| it != print && it.loops().next().is_none()).filter_map(returned);
        let fix = returned(print).map(|own| others.flatten().chain(own).collect());
        // Where other ways through the function return what they worked out, a fixed text is a message.
        let is_message = print.argument(0).is_some_and(|it| it.string().is_some())
            && returns(function).any(|it| it.child(Role::Value).is_some_and(|it| it.string().is_none()));
        found.at(print, if fix.is_some() && !is_message { 0.9 } else { 0.6 }, fix.unwrap_or_default());
        Some(found)
    },
};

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
};

const PATH_WITHOUT_RETURN: Mistake = Mistake {
    name: "path-without-return",
    summary: "left a way through a function that returns nothing",
    recognise: |scene| {
        let (none, function) = fallen_off(scene)?;
        // If it was given None, the fault came before the call.
        let is_none = |seen: Seen| seen.call == none.origin().call && seen.is(ValueKind::None);
        let is_given_none = function.parameters().iter().any(|it| it.events().any(is_none));
        (!is_given_none || function.subtree().any(|it| it.text() == "None")).then_some(())?;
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
        // None may be the very answer that is meant for other input, and then a condition is at fault.
        let may_be_meant = opposite.is_empty() && scene.mismatch.is_some() && returns(function).count() == 1;
        found.after(last, if may_be_meant { 0.45 } else { 0.7 }, opposite);
        if value.is(Kind::Name) && returns(function).count() == 1 && last_return.previous().is_some() {
            found.at(last_return, 0.68, last_return.move_after(last));
        }
        Some(found)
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
        let result =
            results(statement.function()?).first().map(|name| statement.replace(format!("return {name}")));
        found.at(statement, 0.75, result.unwrap_or_default());
        Some(found)
    },
};
