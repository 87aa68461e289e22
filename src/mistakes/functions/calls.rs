//! Functions that were not called, and values that were.

use crate::mistakes::kit::prelude::*;
use crate::mistakes::names::shadowing::is_untouched_builtin;

pub(super) const ENTRIES: &[Mistake] = &[NOT_CALLED, CALLED_TOO_EARLY, VALUE_CALLED, MISSING_TIMES];

const ONLY_NAMED: &str =
    "A function runs only when it is called. Its name alone stands for the function itself.";

const NOT_CALLED: Mistake = Mistake {
    name: "function-not-called",
    summary: "used a function without calling it",
    recognise: |scene| {
        let on_its_own = |line: Node| used_uncalled(line.child(Role::Value)?.of_kind(Kind::Name)?);
        function_refused(scene)
            .or_else(|| sightings(scene, &[Kind::Attribute], used_uncalled))
            .or_else(|| sightings(scene, &[Kind::Expr], on_its_own))
    },
};

fn function_refused(scene: &Scene) -> Option<Found> {
    let is_function = |value: Seen| {
        value.is(ValueKind::Function)
            || value.is(ValueKind::Class) && class_named(scene.run, value.origin().node().name()).is_none()
    };
    let direct = scene.misfit(|misfit| is_function(misfit.value)).map(|misfit| misfit.value);
    let unbound = || {
        let failure = scene.raised(&[TypeError]).filter(|_| scene.message().starts_with("descriptor"))?;
        failure.part(failure.node().receiver()?).filter(|&owner| is_function(owner))
    };
    let key = || Some(scene.raised(&[KeyError])?.indexing()?.1).filter(|&key| is_function(key));
    let names = ["function", "method", "builtin_function_or_method"];
    let member = || {
        names
            .iter()
            .filter(|name| scene.names_type(name))
            .find_map(|name| scene.members(name).first().copied())
    };
    let compared = || {
        failed_tests(scene)
            .into_iter()
            .find_map(|(_, test)| Some(test.sides()?.0).filter(|it| it.is(ValueKind::Function)))
    };
    let value = direct.or_else(unbound).or_else(key).or_else(member).or_else(compared)?;
    let name = value.node().name();
    let hides_module = value.node().module().subtree().any(|it| it.is(Kind::ImportFrom) && it.name() == name);
    (!hides_module).then_some(())?;
    let reads = value.reads();
    // A function that was made and returned on purpose is at fault where it is used.
    let read = *reads.iter().take_while(|read| !read.is(Kind::Call)).last().or(reads.last())?;
    let mut found = Found::new(
        format!(
            "On line {}, {} is a function itself, not a result.",
            value.node().line(),
            value.node().brief()
        ),
        format!("On line {}, is {} run, or only named?", read.line(), read.brief()),
        ONLY_NAMED,
    )
    .plain_fact();
    let definition = nodes(scene.run).find(|it| it.is(Kind::FunctionDef) && it.name() == read.name());
    // Inside the function itself, another name was more likely meant than a call without end.
    definition.is_none_or(|it| !it.contains(read)).then_some(())?;
    let parameters = definition.map(Node::parameters).unwrap_or_default();
    let names: Vec<_> = parameters.iter().map(|it| it.name()).filter(|&name| name != "self").collect();
    let index = read.held_by(Kind::Subscript, Role::Value).and_then(|item| item.child(Role::Slice));
    let is_indexed = index.is_some_and(|index| !index.is(Kind::Slice));
    (!is_indexed && !is_untouched_builtin(read)).then_some(())?;
    found.at(read, 0.88, read.append(format!("({})", names.join(", "))));
    Some(found)
}

fn used_uncalled(method: Node) -> Option<Found> {
    let is_used_as_value = |it: Node| {
        use Kind::*;
        let needs_result =
            |user: Node| matches!(user.kind, Compare | BoolOp | UnaryOp | Expr | JoinedStr | Return);
        it.role == Role::Test || it.is_passed_to(&["print", "str"]) || it.parent().is_some_and(needs_result)
    };
    let is_kept_as_value = || {
        let target = method.held_by(Kind::Assign, Role::Value)?.assignment()?.0.of_kind(Kind::Name)?;
        method
            .scope()
            .subtree()
            .find(|&it| it.id > method.id && is_read(it, target.name()) && is_used_as_value(it))
    };
    if !method.held(ValueKind::Function) || !is_used_as_value(method) && is_kept_as_value().is_none() {
        return None;
    }
    let found = Found::new(
        format!("On line {}, {} is a function itself, and is not called.", method.line(), method.brief()),
        "What makes a function run?",
        match method.statement().child(Role::Test).is_some_and(|test| test.contains(method)) {
            true => format!("{ONLY_NAMED} That counts as true, and equals no other value."),
            false => ONLY_NAMED.into(),
        },
    );
    // Alone on its line it feeds nothing, so only a trial can tie it to the failure.
    let is_alone = method.parent() == Some(method.statement()) && method.statement().is(Kind::Expr);
    if is_alone { found } else { found.plain_fact() }.ending_at(method, 0.9, method.append("()"))
}

fn is_callback(node: Node) -> bool {
    node.parent().is_some_and(|parent| {
        parent.is(Kind::Keyword) && ["key", "command", "target"].contains(&parent.name())
            || parent.calls(&["map", "filter", "defaultdict", "reduce"]) && parent.argument(0) == Some(node)
    })
}

const CALLED_TOO_EARLY: Mistake = Mistake {
    name: "called-too-early",
    summary: "called a function that should have been handed over",
    recognise: |scene| {
        let refused = scene.refused_call().map(Seen::node).filter(|&call| is_callback(call));
        let result = || {
            let value = scene.misfit(|misfit| misfit.need == Need::Callable)?.value;
            let is_handed_over = |node: Node| {
                is_callback(node)
                    || node.parent().is_some_and(|it| it.is(Kind::Return))
                        && node.definition().is_some_and(|it| it.function().is_some())
                    || matches!(node.role, Role::Args | Role::Values | Role::Elts)
            };
            value.reads().into_iter().rfind(|&node| node.is(Kind::Call) && is_handed_over(node))
        };
        let call = refused.or_else(result)?;
        Found::new(
            format!("On line {}, {} is run straight away.", call.line(), call.brief()),
            "Is the function itself needed here, or its result?",
            "Brackets call a function at once, so what is handed over is its result, not the function.",
        )
        .ending_at(call, 0.85, call.replace(call.child(Role::Func)?))
    },
};

const VALUE_CALLED: Mistake = Mistake {
    name: "value-called",
    summary: "put brackets after a value that is not a function",
    recognise: |scene| {
        let Misfit { value, failure, .. } =
            scene.misfit(|misfit| misfit.need == Need::Callable && !misfit.value.is(ValueKind::Module))?;
        let call = failure.node();
        let found = Found::new(
            value.story(),
            format!("Is {} something that can be run?", value.node().brief()),
            "Only a function or a class can be called.",
        );
        if value.node().call().is_none() {
            return found.ending_at(value.node(), 0.75, Fix::new());
        }
        let strength = if value.node().is(Kind::Attribute) { 0.7 } else { 0.4 };
        found.ending_at(call, strength, call.replace_with(value.node())).filter(|_| call.children.len() == 1)
    },
};

const MISSING_TIMES: Mistake = Mistake {
    name: "missing-operator",
    summary: "left out the operator before a bracket, as in 2(a + b)",
    recognise: |scene| {
        let Misfit { value, failure, .. } = scene.misfit(|misfit| misfit.need == Need::Callable)?;
        let (left, call) = (value.node(), failure.node());
        let inside: Vec<_> = left.call()?.arguments().iter().map(Node::to_string).collect();
        let operator = match value.string() {
            _ if inside.is_empty() => return None,
            Some(text) if text.contains('%') => "%",
            Some(_) if left.is(Kind::Constant) || left.is(Kind::Call) => "+",
            None if value.is_number() && inside.len() == 1 => "*",
            _ => return None,
        };
        let is_function_name = BUILTINS.contains(&left.name())
            || nodes(scene.run).any(|it| it.is(Kind::FunctionDef) && it.name() == left.name());
        Found::new(
            format!("On line {}, {}, and a bracket follows it.", call.line(), value.holding()),
            "What does Python take a bracket straight after a value to mean?",
            "It means a call. Unlike in maths, an operator is never implied.",
        )
        .ending_at(call, 0.85, call.replace(format!("{} {operator} ({})", left.atom(), inside.join(", "))))
        .filter(|_| !is_function_name)
    },
};
