//! Recursion that never ends.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[NO_BASE_CASE, NOT_SHRINKING, BASE_CASE_MISSED, CALLS_ITSELF_BY_ACCIDENT];

/// The function that fills the stack.
fn runaway<'a>(scene: &Scene<'a>) -> Option<Node<'a>> {
    let frames = &scene.run.exception.as_ref().filter(|it| it.kind() == RecursionError)?.frames;
    let depth = |function: &Node| {
        let lines = function.span.line..=function.span.end_line;
        frames.iter().filter(|frame| frame.function == function.name() && lines.contains(&frame.line)).count()
    };
    nodes(scene.run).filter(|node| node.is(Kind::FunctionDef) && depth(node) > 1).max_by_key(depth)
}

fn own_calls(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    function.own_nodes().filter(move |call| call.calls(&[function.name()]))
}

/// The runaway function, and its busiest call of itself.
fn recursive_call<'a>(scene: &Scene<'a>) -> Option<(Node<'a>, Node<'a>)> {
    let function = runaway(scene)?;
    let calls: Vec<_> = own_calls(function).collect();
    Some((function, calls.into_iter().rev().max_by_key(|call| call.statement().count())?))
}

/// The first few values of the parameters that change, or else of the first that does not.
fn history(function: Node) -> String {
    let values = |parameter: Node<'_>| {
        let given = parameter.events().filter(|it| it.action == Action::Bound).take(4);
        let values: Vec<_> = given.map(Seen::shown).collect();
        let is_short = values.len() > 1 && values.iter().all(|value| value.len() < 20);
        let sentence = format!(" {} was {}, and so on.", parameter.name(), values.join(", "));
        (is_short && parameter.name() != "self").then(|| (values.iter().any(|it| *it != values[0]), sentence))
    };
    let all: Vec<_> = function.parameters().into_iter().filter_map(values).collect();
    let changing: String = all.iter().filter(|it| it.0).take(2).map(|it| &*it.1).collect();
    let told = if changing.is_empty() { all.first().map_or("", |it| &it.1) } else { &changing };
    format!("{}() kept calling itself until Python gave up.{told}", function.name())
}

/// Whether each argument had the same value in the last two calls.
fn stands_still(call: Node) -> bool {
    call.arguments().into_iter().all(|argument| {
        let mut values = argument
            .events()
            .rev()
            .filter(|it| it.action == Action::Evaluated && it.value.is_some())
            .map(|it| (it.shown(), it.length()));
        let last = values.next();
        last.is_none() || values.take(3).any(|earlier| Some(earlier) == last)
    })
}

/// Whether an argument counts upwards from above the number that the base case looks for.
fn climbs_away(call: Node) -> bool {
    let limit = call.conditions().last().and_then(|test| test.child(Role::Comparators)?.integer());
    call.arguments().into_iter().filter_map(Node::offset).any(|(counter, step)| {
        let first = counter.events().find_map(Seen::number);
        step > 0 && first.zip(limit).is_some_and(|(first, limit)| first > limit as f64)
    })
}

const NO_BASE_CASE: Mistake = Mistake {
    name: "no-base-case",
    summary: "wrote a recursive function with no way to stop",
    recognise: |scene| {
        let (function, call) =
            recursive_call(scene).filter(|(_, call)| call.conditions().next().is_none())?;
        let mut found = Found::new(
            history(function),
            format!("For which input should {}() answer without calling itself?", function.name()),
            "Each call starts another, so the calls end only if the simplest input is answered without one.",
        );
        let parameter = function.parameters().into_iter().find(|it| it.name() != "self")?;
        let (name, step) = (parameter.name(), function.indent_step());
        let test =
            if parameter.held(ValueKind::Int) { format!("{name} <= 0") } else { format!("not {name}") };
        let first = call.enclosing().last()?;
        let strength = if stands_still(call) && parameter.value().is_none_or(|it| it.length != Some(0)) {
            0.3
        } else {
            0.75
        };
        // Only a sum or a product says what the simplest answer is.
        let answer = match call.parent()?.operator() {
            Some(Operator::Mult) => Some("1"),
            operator => (operator == Some(Operator::Add) && parameter.held(ValueKind::Int)).then_some("0"),
        };
        found.before(
            first,
            strength,
            answer.map(|it| format!("if {test}:\n{step}return {it}")).unwrap_or_default(),
        );
        if let Some(late) = first.next().filter(|next| next.is(Kind::If)) {
            found.at(late, 0.6, late.move_before(first));
        }
        Some(found)
    },
};

const NOT_SHRINKING: Mistake = Mistake {
    name: "recursion-not-shrinking",
    summary: "made a recursive call on a problem that is no smaller",
    recognise: |scene| {
        let (function, call) = recursive_call(scene)?;
        let mut found = Found::new(
            history(function),
            format!("Is the call on line {} closer to the end than the one before?", call.line()),
            "Each recursive call has to get a smaller problem, so that the base case is reached in the end.",
        );
        let is_still = stands_still(call);
        let is_tested = |it: &Node| {
            call.conditions()
                .any(|test| it.subtree().any(|part| part.is(Kind::Name) && test.mentions(part.name())))
        };
        let mut tested: Vec<_> = call.arguments().into_iter().filter(is_tested).collect();
        // Beside an argument that is worked out, those that are only handed on are meant to stay.
        let is_handed_on = |it: &Node| function.parameters().iter().any(|own| it.is_name(own.name()));
        if !tested.iter().all(is_handed_on) {
            tested.retain(|it| !is_handed_on(it));
        }
        for argument in if tested.is_empty() { Vec::from_iter(call.argument(0)) } else { tested } {
            if is_still && argument.value().is_some_and(|it| it.length != Some(0)) {
                let is_number = argument.held(ValueKind::Int);
                // The lower of two bounds has to rise; a number on its own usually has to fall.
                let number = |it: Node| it.value()?.number;
                let step = if !is_handed_on(&argument) && argument.next().and_then(number) > number(argument)
                {
                    1
                } else {
                    -1
                };
                found.at(
                    argument,
                    0.7,
                    if is_number { argument.shift(step) } else { argument.append("[1:]") },
                );
            } else if let Some((_, 1..)) = argument.offset() {
                found.at(
                    argument,
                    if climbs_away(call) { 0.85 } else { 0.5 },
                    argument.set_operator(Operator::Sub),
                );
            } else if argument.operator() == Some(Operator::Div) {
                found.at(argument, 0.6, argument.set_operator(Operator::FloorDiv));
            }
        }
        Some(found)
    },
};

const BASE_CASE_MISSED: Mistake = Mistake {
    name: "base-case-missed",
    summary: "wrote a base case that the calls step over or run past",
    recognise: |scene| {
        let (function, call) = recursive_call(scene)?;
        let test = call.conditions().last()?;
        let mut found = Found::new(
            history(function),
            format!("Does {} ever stop these calls?", test.brief()),
            "The base case has to catch every way down, and return. A test for one exact value can be \
             stepped over.",
        );
        let check = test.statement();
        let last = check.children(Role::Body).next_back()?;
        if last.count() > 0 && !check.contains(call) && !last.is(Kind::Return) {
            let value =
                last.child(Role::Value).filter(|value| last.is(Kind::Expr) && !value.calls(&["print"]));
            let fix =
                value.map_or_else(|| last.insert_after("return"), |it| last.replace(format!("return {it}")));
            return found.ending_at(last, 0.75, fix);
        }
        (!stands_still(call) && !climbs_away(call)).then_some(())?;
        found.at(check, 0.3, Fix::new());
        found.ending_at(
            test,
            0.55,
            only_if(test.operator() == Some(Operator::Eq), test.set_operator(Operator::LtE)),
        )
    },
};

const CALLS_ITSELF_BY_ACCIDENT: Mistake = Mistake {
    name: "accidental-recursion",
    summary: "made a function or property call itself by accident",
    recognise: |scene| {
        let function = runaway(scene)?;
        let name = function.name();
        let mut found = Found::new(
            history(function),
            format!("Inside {name}, what does the name {name} refer to?"),
            "There it means this very function, so using it starts the function again.",
        );
        let own = function
            .own_nodes()
            .filter(|it| it.statement() != function)
            .find(|it| it.name() == name && matches!(it.kind, Kind::Attribute | Kind::Name))?;
        if own.is(Kind::Attribute) && own.call().is_none() {
            // A property's getter and setter have to move to the new name together.
            let halves = function.class()?.methods().filter(|it| it.name() == name);
            let uses: Vec<_> = halves.flat_map(Node::subtree).filter(|it| it.reads_like(own)).collect();
            let fix: Fix = uses.iter().flat_map(|it| it.set_name(&format!("_{name}"))).collect();
            uses.iter().for_each(|&it| found.at(it, 0.6, fix.clone()));
            return found.ending_at(own, 0.9, fix);
        }
        let is_taken =
            BUILTINS.contains(&name) || function.scope().bindings(name).iter().any(|it| it.is(Kind::Alias));
        if is_taken && own.is(Kind::Name) && own.call().is_some() && own.conditions().next().is_none() {
            let outside =
                function.namesakes().into_iter().filter(|&it| it.is(Kind::Name) && !function.contains(it));
            let renamed = outside.chain([function]).flat_map(|it| it.set_name(&format!("my_{name}")));
            return found.ending_at(function, 0.9, renamed.collect());
        }
        let call = own.call().filter(|call| {
            call.conditions().next().is_none() && (stands_still(*call) || call.receiver().is_some())
        })?;
        if let Some(object) =
            call.receiver().filter(|_| function.class().is_some_and(|class| class.lineage().len() > 1))
        {
            found.at(object, 0.8, object.replace("super()"));
        } else if let Some(object) = call.receiver() {
            found.at(object, 0.55, Fix::new());
        } else if call.parent()?.is(Kind::Expr) && call.statement().next().is_none() {
            found.at(call.statement(), 0.6, call.statement().dedent());
        }
        found.ending_at(call, 0.45, Fix::new())
    },
};
