//! A function's own variables, and those outside it.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[CHANGE_STAYS_LOCAL, MISSING_GLOBAL, LOCAL_USED_OUTSIDE];

const STAYS_INSIDE: &str = "Assigning inside a function changes only that function's own variable. Nothing \
    outside it sees the change.";

/// The assignments that ran inside functions, to variables of their own.
fn local_assignments(run: &Run) -> impl Iterator<Item = Node<'_>> {
    let targets = reached(run, Kind::Name).filter(|it| it.assigned().is_some() && it.latest().is_some());
    targets.filter(|it| it.function() == Some(it.home_of(it.name())))
}

/// A function's own variable that has the name of the outer one that `value` was read from.
fn hiding_local(value: Seen<'_>) -> Option<Node<'_>> {
    let outer = value.first_read()?.of_kind(Kind::Name)?;
    let home = outer.home_of(outer.name());
    local_assignments(outer.run).find(|local| {
        local.name() == outer.name()
            && local.scope().home_of(outer.name()) == home
            && local.namesakes().iter().all(|it| !it.is(Kind::Arg))
    })
}

/// An assignment to a parameter that had been given `value`, in a function that returns nothing.
fn replaced_parameter(value: Seen<'_>) -> Option<Node<'_>> {
    let is_given = |parameter: &Node| {
        parameter.is(Kind::Arg)
            && parameter.events().any(|it| it.origin().id == value.origin().id && it.call != value.call)
    };
    local_assignments(value.node().run).find(|local| {
        local.namesakes().iter().any(is_given)
            && local.scope().own_nodes().all(|it| !it.is(Kind::Return) || it.children.is_empty())
    })
}

const CHANGE_STAYS_LOCAL: Mistake = Mistake {
    name: "change-stays-local",
    summary: "expected an assignment inside a function to change a variable outside it",
    recognise: |scene| {
        outer_still_blank(scene).or_else(|| sightings(scene, &[Kind::Assign], assigned_only_locally))
    },
};

fn outer_still_blank(scene: &Scene) -> Option<Found> {
    failed_values(scene).into_iter().filter(is_blank).find_map(|value| {
        let hiding = hiding_local(value);
        let local = hiding.or_else(|| replaced_parameter(value))?;
        let (function, statement) = (local.function()?, local.statement());
        let mut found = Found::new(
            format!("{} Line {} ran before that, inside {}().", value.story(), local.line(), function.name()),
            format!("Which {local} does line {} change?", local.line()),
            STAYS_INSIDE,
        );
        let returns = |it: Node| it.is(Kind::Return) && it.mentions(local.name());
        if function.own_nodes().any(returns) {
            let call = reached(scene.run, Kind::Call)
                .find(|call| call.calls(&[function.name()]) && call.is_discarded())?;
            found.at(call, 0.75, call.replace(format!("{local} = {call}")));
        } else if hiding.is_some() {
            let keyword = if function.home_of(local.name()).is(Kind::Module) { "global" } else { "nonlocal" };
            found.before(function.opening()?, 0.8, format!("{keyword} {local}"));
        } else {
            let fix = only_if(value.is(ValueKind::List), local.append("[:]"));
            found.at(local, 0.55, fix);
            found.at(statement, 0.5, Fix::new());
        }
        Some(found)
    })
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
        STAYS_INSIDE,
    );
    found.before(function.child(Role::Body)?, 0.8, format!("global {name}"));
    found.ending_at(assignment, 0.6, Fix::new())
}

/// The binding further out that a function's own variable hides.
pub(super) fn outer_binding(name: Node<'_>) -> Option<Node<'_>> {
    let function = name.function()?;
    function.home_of(name.name()).bindings(name.name()).first().copied()
}

const MISSING_GLOBAL: Mistake = Mistake {
    name: "missing-global",
    summary: "assigned to an outer variable inside a function",
    recognise: |scene| {
        let name = undefined(scene).filter(|_| scene.has_raised(UnboundLocalError))?;
        let (function, outer) = (name.function()?, outer_binding(name)?.of_kind(Kind::Name)?);
        let keyword = if outer.function().is_some() { "nonlocal" } else { "global" };
        let mut found = Found::new(
            format!(
                "{name} is set on line {}, outside {}(). Inside it, on line {}, {name} has no value.",
                outer.line(),
                function.name(),
                name.line()
            ),
            format!("Is the {name} inside {}() the same variable as the one outside?", function.name()),
            "Assigning to a name anywhere in a function makes it a new variable of that function, which \
             starts with no value.",
        );
        // A function that builds a value up and hands it back wants a variable of its own.
        let returns = |it: Node| it.is(Kind::Return) && it.mentions(name.name());
        let start =
            outer.assigned().filter(|it| it.text().trim_matches(['"', '\'', '0', '[', ']']).is_empty());
        let line = match start.filter(|_| function.own_nodes().any(returns) && name.loops().next().is_some())
        {
            Some(start) => format!("{name} = {start}"),
            None => format!("{keyword} {name}"),
        };
        found.before(function.opening()?, 0.8, line);
        Some(found)
    },
};

fn calls_of(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    nodes(function.run).filter(move |call| call.calls(&[function.name()]))
}

/// The parameter that a call of `function` fills with the caller's variable of this name.
fn parameter_given<'a>(function: Node<'a>, name: &str) -> Option<Node<'a>> {
    let mut calls = calls_of(function).filter(|call| call.receiver().is_none());
    let position = calls.find_map(|call| call.arguments().iter().position(|it| it.is_name(name)))?;
    function.parameters().get(position).copied()
}

const LOCAL_USED_OUTSIDE: Mistake = Mistake {
    name: "local-used-outside",
    summary: "used one function's variable somewhere else",
    recognise: |scene| {
        let name = unknown(scene)?;
        let is_local = |node: &Node| node.bound_name() == Some(name.name()) && node.function().is_some();
        let local = nodes(scene.run)
            .filter(is_local)
            .filter(|it| it.latest().is_some())
            .max_by_key(|it| it.is(Kind::Name))?;
        let owner = local.function()?;
        let mut found = Found::new(
            format!(
                "{} The {name} of {}() got its value on line {}.",
                not_defined(name),
                owner.name(),
                local.line()
            ),
            format!("Where can the variables of {}() be seen?", owner.name()),
            "A function's variables exist only inside it, and only while it runs.",
        );
        let discarded = calls_of(owner).find(|call| call.scope() == name.scope() && call.is_discarded());
        if let Some(call) = discarded.filter(|_| local.is(Kind::Name)) {
            let last = owner.children(Role::Body).next_back()?;
            let mut returns = owner.own_nodes().filter(|it| it.is(Kind::Return)).peekable();
            let returned = if returns.peek().is_some() {
                Fix::new()
            } else {
                last.insert_after(format!("return {name}"))
            };
            // If it hands back something else, keeping that is only a guess.
            let gives_it = returns.all(|it| it.child(Role::Value).is_some_and(|it| it.is_name(name.name())));
            let fix = [returned, call.replace(format!("{name} = {call}"))].concat();
            found.at(call, 0.7, only_if(gives_it, fix));
        } else if let Some(parameter) = name.function().and_then(|it| parameter_given(it, name.name())) {
            found.at(name, 0.8, name.rename(parameter.name()));
        } else if let Some(function) =
            name.function().filter(|&it| calls_of(it).any(|call| call.scope() == owner))
        {
            let passed = calls_of(function).flat_map(|call| call.insert_argument(usize::MAX, name));
            let fix = function.insert_parameter(usize::MAX, name.name()).into_iter().chain(passed).collect();
            found.at(function, 0.65, fix);
        }
        found.ending_at(name, 0.3, Fix::new())
    },
};
