//! `None` where a value was expected: from a method that works in place, or a missing `return`.

use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    IN_PLACE_RESULT,
    PRINT_RESULT_USED,
    MISSING_RETURN,
    PRINT_FOR_RETURN,
    RESULT_NOT_RETURNED,
    PATH_WITHOUT_RETURN,
    BARE_RETURN,
    NOTHING_FOUND,
    STILL_NONE,
];

fn works_in_place(call: Node) -> bool {
    call.is(Kind::Call) && changes_and_gives_none(call.callee()) || call.calls(&["shuffle"])
}

/// The `None` that the failed operation could not use.
fn offending_none<'a>(scene: &Scene<'a>) -> Option<Seen<'a>> {
    let direct = scene.misfit(|misfit| misfit.value.is(ValueKind::None)).map(|misfit| misfit.value);
    direct.or_else(|| match scene.exception_kind()? {
        KeyError => Some(scene.crash()?.indexing()?.1).filter(|key| key.is(ValueKind::None)),
        _ if scene.names_type("NoneType") => {
            let member = scene.members("NoneType").first().copied();
            member.or_else(|| {
                scene.causes().find(|event| event.is(ValueKind::None) && event.action == Action::Returned)
            })
        }
        _ => None,
    })
}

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

const IN_PLACE_RESULT: Mistake = Mistake {
    name: "result-of-in-place-method",
    summary: "kept the None that a method such as sort() or append() gives back",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let call = Some(none.origin().node()).filter(|&call| works_in_place(call))?;
        let (method, statement) = (call.callee(), call.statement());
        let subject = if method == "shuffle" { call.argument(0)? } else { call.receiver()? };
        let mut found = Found::new(
            none.story(),
            format!("What does {method}() give back?"),
            format!(
                "{method}() changes {} itself and gives back None, so its result is not worth keeping.",
                subject.brief()
            ),
        );
        let copy = match method {
            "sort" => call.replace(format!(
                "sorted({subject}{})",
                call.children(Role::Keywords).map(|it| format!(", {it}")).collect::<String>()
            )),
            "reverse" => call.replace(format!("{subject}[::-1]")),
            _ => both(statement.insert_before(call), call.replace(subject)),
        };
        match statement.assignment().filter(|&(_, value)| value == call) {
            Some((target, _)) if target.reads_like(subject) => {
                found.at(statement, 0.9, statement.replace(call));
                found.at(call, 0.45, copy);
            }
            Some(_) => {
                found.at(call, 0.75, copy);
                found.at(statement, 0.3, Fix::new());
            }
            None if call.parent()?.is(Kind::AugAssign) => found.at(statement, 0.8, statement.replace(call)),
            None => found.at(call, 0.75, copy),
        }
        if method == "sort" {
            found.at(call.child(Role::Func)?, 0.4, Fix::new());
        }
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            if let Some(list) = call.inside(&["sorted"]).filter(|list| list.held(ValueKind::List)) {
                return Some(call.replace(format!("{}.sort()", list.atom())));
            }
            let subject = if call.calls(&["shuffle"]) { call.argument(0)? } else { call.receiver()? };
            let is_statement =
                works_in_place(call) && call.parent()?.is(Kind::Expr) && !subject.is(Kind::Call);
            is_statement.then(|| call.replace(format!("{subject} = {call}")))
        })
    },
};

const PRINT_RESULT_USED: Mistake = Mistake {
    name: "result-of-print",
    summary: "used the None that print() gives back",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let call = Some(none.origin().node()).filter(|call| call.calls(&["print"]))?;
        let mut found = Found::new(
            none.story(),
            "What does print() give back, and where does its bracket close?",
            "print() shows its values and gives back None. Anything done to a value belongs inside the \
             brackets.",
        );
        let (statement, shown) = (call.statement(), call.argument(0)?);
        if statement.is(Kind::Expr) && statement.bytes.start == call.bytes.start {
            let rest = &statement.text()[call.text().len()..];
            let open = call.text().strip_suffix(')')?;
            found.at(call, 0.8, statement.replace(format!("{open}{rest})")));
            return found.ending_at(scene.crash()?.node(), 0.6, Fix::new());
        }
        let is_prompt = shown.string().is_some() && statement.is(Kind::Assign);
        let callee = call.child(Role::Func)?;
        found.at(
            callee,
            if is_prompt { 0.8 } else { 0.5 },
            if is_prompt { callee.replace("input") } else { Fix::new() },
        );
        found.ending_at(call, 0.7, call.unwrap_call())
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            let inner = call.inside(&["print"])?;
            let template = match inner.sides() {
                Some((left, ..)) => left.of_kind(Kind::Constant)?,
                None => inner.receiver().filter(|_| inner.calls(&["format"]))?,
            };
            let rest = inner.text().strip_prefix(template.text()).filter(|rest| !rest.contains('\n'))?;
            Some(call.replace(format!("print({template}){rest}")))
        })
    },
};

/// The variables that a function might have meant to return, the last one set first.
fn results(function: Node<'_>) -> Vec<&str> {
    let changed = function.own_nodes().filter(|node| {
        node.is(Kind::Name)
            && (node.context == Context::Store && !node.parent().is_some_and(|outer| outer.is(Kind::For))
                || node
                    .held_by(Kind::Attribute, Role::Value)
                    .is_some_and(|method| changes_and_gives_none(method.name()))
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
    summary: "used the result of a function that returns nothing",
    recognise: |scene| {
        let (none, function) =
            fallen_off(scene).filter(|&(_, function)| returns(function).next().is_none())?;
        let last = function.children(Role::Body).next_back()?;
        let mut found = Found::new(
            gave_none(none, function),
            format!("How does a result get out of {}()?", function.name()),
            "A function gives back None unless a return statement hands a value to the caller.",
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
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            let is_plain = matches!(statement.child(Role::Value)?.kind, Kind::Name | Kind::Tuple);
            (is_plain && statement.parent()?.is(Kind::FunctionDef) && statement.previous().is_some())
                .then(|| statement.delete())
        })
    },
};

const PRINT_FOR_RETURN: Mistake = Mistake {
    name: "print-instead-of-return",
    summary: "printed a function's result instead of returning it",
    recognise: |scene| {
        let (none, function) = fallen_off(scene)?;
        let print = last_words(none, function).into_iter().rfind(|call| call.calls(&["print"]))?;
        let shown = *print.arguments().last()?;
        let mut found = Found::new(
            gave_none(none, function),
            format!("Line {} shows a value on the screen. Does the caller get it too?", print.line()),
            "print() only shows a value. return is what hands it to the code that called the function.",
        );
        let is_whole =
            print.arguments().len() == 1 && !matches!(shown.kind, Kind::Constant | Kind::JoinedStr);
        let strength = if is_whole || function.name().starts_with("__") { 0.9 } else { 0.65 };
        found.at(print, strength, print.replace(format!("return {shown}")));
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Return, |statement| {
            Some(statement.replace(format!("print({})", statement.child(Role::Value)?)))
        })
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
            "A value on a line of its own is thrown away. It needs return to be passed on, even from a \
             recursive call.",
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

/// Blames a check for `None` just before the value's use.
fn guard_use(found: &mut Found, none: Seen, strength: f32) {
    let (node, statement) = (none.node(), none.node().statement());
    found.at(statement, strength, statement.nest(format!("if {} is not None:", node.atom()), ""));
}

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
            "This call passed every return and ran off the end, which gives None. Each way through needs \
             one.",
        );
        let value = last_return.child(Role::Value)?;
        let fallback = match value.value().map(|value| value.kind) {
            Some(ValueKind::Str) => "\"\"",
            Some(ValueKind::List) => "[]",
            _ => "0",
        };
        found.after(last, 0.7, format!("return {fallback}"));
        if value.is(Kind::Name) && returns(function).count() == 1 && last_return.previous().is_some() {
            found.at(last_return, 0.68, last_return.move_after(last));
        }
        for test in last_return.enclosing().filter_map(|outer| outer.child(Role::Test)).take(3) {
            found.at(test, 0.15, test.toggle_boundary());
        }
        guard_use(&mut found, none, 0.15);
        Some(found)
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
        for value in names.take(2).chain(["0"]) {
            found.at(statement, 0.8, statement.replace(format!("return {value}")));
        }
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Return, |statement| statement.child(Role::Value).map(|_| statement.replace("return")))
    },
};

const NOTHING_FOUND: Mistake = Mistake {
    name: "none-for-not-found",
    summary: "did not allow for a search that finds nothing",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let origin = none.origin().node();
        let is_answer = origin.is(Kind::Constant) && origin.parent()?.is(Kind::Return);
        (is_answer || origin.calls(&["get", "match", "search", "fullmatch", "find", "getenv", "fetchone"]))
            .then_some(())?;
        let mut found = Found::new(
            none.story(),
            format!("What does line {} give when there is nothing to find?", origin.line()),
            "A search that finds nothing gives None. Check for that, or supply a default, before using the \
             result.",
        );
        if let Some(key) = origin.inside(&["get"]) {
            found.at(origin, 0.75, origin.insert_argument(1, "0"));
            found.at(key, 0.25, Fix::new());
        } else if origin.calls(&["match"]) {
            let method = origin.child(Role::Func)?;
            found.at(method, 0.4, method.set_name("search"));
        } else {
            found.at(origin.argument(0).unwrap_or(origin), 0.25, Fix::new());
        }
        guard_use(&mut found, none, 0.35);
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Call, |call| Some(call.argument(1).filter(|_| call.calls(&["get"]))?.remove_item()))
    },
};

const STILL_NONE: Mistake = Mistake {
    name: "still-none",
    summary: "used a variable that still held its starting None",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let start =
            none.origin().node().of_kind(Kind::Constant).filter(|it| !it.statement().is(Kind::Return))?;
        let mut found = Found::new(
            none.story(),
            format!("What should have replaced that None before line {} ran?", none.node().line()),
            "None only marks a value as missing. Start from a real value, or check for None before using \
             it.",
        );
        let failure = scene.crash()?.node();
        let other =
            scene.crash()?.sides().map(|(left, _, right)| if left.id == none.id { right } else { left });
        let first = match other {
            Some(other) if other.is(ValueKind::Str) => "\"\"",
            Some(other) if other.is_number() => "0",
            _ => "[]",
        };
        found.at(start, 0.45, start.replace(first));
        if let Some(test) = failure.conditions().next().filter(|test| test.contains(failure)) {
            found.at(test, 0.55, test.replace(format!("{} is None or {test}", none.node())));
        }
        guard_use(&mut found, none, 0.12);
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (_, value) = statement.assignment()?;
            ["0", "[]", "\"\"", "{}"].contains(&value.text()).then(|| value.replace("None"))
        })
    },
};
