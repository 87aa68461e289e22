//! Variables that have no value yet.

use super::scopes::outer_binding;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[NOT_STARTED, SET_ON_ONE_PATH, USED_TOO_EARLY];

/// Whether the statement that reads the name also sets it, as `n += 1` does.
fn is_update(name: Node) -> bool {
    let statement = name.statement();
    !statement.kind.is_compound() && statement.subtree().any(|part| part.bound_name() == Some(name.name()))
}

const NOT_STARTED: Mistake = Mistake {
    name: "no-starting-value",
    summary: "updated or tested a variable before giving it a first value",
    recognise: |scene| {
        let name = undefined(scene).filter(|&name| {
            outer_binding(name).is_none() && !BUILTINS.contains(&name.name())
                || is_update(name) && name.call().is_none()
        })?;
        let repeat = name.loops().last();
        let set_in_loop = repeat
            .is_some_and(|repeat| bindings(name).iter().any(|&it| repeat.contains(it) && it.id > name.id));
        let set_earlier = bindings(name).iter().any(|it| it.id < name.statement().id);
        ((is_update(name) || set_in_loop) && !set_earlier).then_some(())?;
        let mut found = Found::new(
            format!("Line {} needs the value of {name}, and {name} has none yet.", name.line()),
            format!("What is {name} the very first time that this line runs?"),
            match repeat {
                Some(_) => "A variable needs a first value before it can be read or updated.",
                None => "Either it needs a first value before this line, or another variable was meant.",
            },
        )
        .plain_fact();
        let strength = if outer_binding(name).is_some() { 0.15 } else { 0.65 };
        found.before(
            repeat.unwrap_or(name.statement()),
            strength,
            format!("{name} = {}", starting_value(name)),
        );
        found.ending_at(name, 0.2, Fix::new())
    },
};

/// Whether only one of the two can ever run.
fn is_in_other_branch(setter: Node, name: Node) -> bool {
    let parts = |branch: Node| {
        let holds = |role, node| branch.children(role).any(|it| it.contains(node));
        branch.is(Kind::If)
            && holds(Role::Body, setter)
            && holds(Role::Orelse, name)
            && branch.loops().next().is_none()
    };
    name.enclosing().any(parts)
}

const SET_ON_ONE_PATH: Mistake = Mistake {
    name: "set-on-one-path",
    summary: "set a variable only in a branch or loop that did not run",
    recognise: |scene| {
        let name = undefined(scene)?;
        let skipped: Vec<_> = bindings(name)
            .into_iter()
            .filter(|it| {
                it.id < name.statement().id && it.scope() == name.scope() && !is_in_other_branch(*it, name)
            })
            .collect();
        let setter = *skipped.last()?;
        let holder =
            skipped[0].enclosing().filter(|outer| outer.kind.is_compound() && !outer.contains(name)).last();
        let holder = holder.or_else(|| setter.enclosing().find(|outer| outer.kind.is_compound()))?;
        let mut found = Found::new(
            format!(
                "On line {}, {name} has no value. Line {} would have set it, but did not.",
                name.line(),
                skipped[0].line()
            ),
            format!("Is there a way to reach line {} without setting {name}?", name.line()),
            "A variable exists only once an assignment has run. One in a branch or loop that is skipped \
             does nothing.",
        )
        .plain_fact();
        // Only a flag has a starting value that the code itself implies.
        let start = match setter.assigned().map(Node::text) {
            Some("True") => format!("{name} = False"),
            Some("False") => format!("{name} = True"),
            _ => String::new(),
        };
        found.before(holder, 0.35, start);
        let branch = setter.statement().parent()?;
        if branch.is(Kind::Try) && branch.loops().next().is_some() {
            found.after(branch.child(Role::Handlers)?.children(Role::Body).next_back()?, 0.6, "continue");
        } else if let Some(test) = branch.child(Role::Test).or(branch.child(Role::Iter)) {
            found.at(test, 0.25, Fix::new());
        }
        found.ending_at(name, if setter.statement().is(Kind::For) { 0.45 } else { 0.2 }, Fix::new())
    },
};

const USED_TOO_EARLY: Mistake = Mistake {
    name: "used-before-defined",
    summary: "used a name above the line that defines it",
    recognise: |scene| {
        let name = undefined(scene).filter(|&name| !is_update(name))?;
        // A line that needs the name itself cannot be its first value.
        let is_first_value = |it: &Node| it.assigned().is_none_or(|value| !value.mentions(name.name()));
        let binding = bindings(name).first().copied().filter(is_first_value)?;
        let definition = binding.statement();
        // The statement, beside the definition, that was running when the name was needed.
        let is_running = |statement: &Node| {
            let mut frames = scene.run.exception.iter().flat_map(|exception| &exception.frames);
            frames.any(|frame| (statement.span.line..=statement.span.end_line).contains(&frame.line))
                && !matches!(statement.kind, Kind::FunctionDef | Kind::ClassDef)
        };
        let user = definition
            .parent()?
            .children(definition.role)
            .filter(|it| it.id < definition.id)
            .rfind(is_running)
            .or(Some(name.statement()).filter(|it| it.is(Kind::If) && it.contains(definition)))?;
        let mut found = Found::new(
            format!("{} It is defined on line {}.", not_defined(name), definition.line()),
            format!("Which runs first, line {} or line {}?", user.line(), definition.line()),
            "Python runs a file from the top down. A name can be used only after the line that defines it \
             has run.",
        );
        if definition.kind.is_compound() && binding == definition {
            found.at(user, 0.6, user.move_after(definition));
            found.at(user.child(Role::Value).unwrap_or(user), 0.4, Fix::new());
        } else {
            found.at(user, 0.25, Fix::new());
            found.at(name, 0.6, Fix::new());
        }
        found.ending_at(
            definition,
            if definition.is(Kind::For) { 0.1 } else { 0.42 },
            definition.move_before(user),
        )
    },
};
