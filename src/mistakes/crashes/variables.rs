//! Variables that have no value yet, or live in another scope.

use super::names::{BUILTINS, not_defined, undefined, unknown};
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    MISSING_GLOBAL,
    NOT_STARTED,
    SET_ON_ONE_PATH,
    USED_TOO_EARLY,
    LOCAL_USED_OUTSIDE,
    COMPARISON_FOR_ASSIGNMENT,
];

pub(super) fn bindings(name: Node<'_>) -> Vec<Node<'_>> {
    name.namesakes().into_iter().filter(|other| other.bound_name().is_some()).collect()
}

/// Whether the statement that reads the name also sets it, as `n += 1` does.
fn is_update(name: Node) -> bool {
    let statement = name.statement();
    !statement.kind.is_compound() && statement.subtree().any(|part| part.bound_name() == Some(name.name()))
}

/// The binding further out that a function's own variable hides.
fn outer_binding(name: Node<'_>) -> Option<Node<'_>> {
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
            format!(
                "Assigning to a name anywhere in a function makes it a new local variable. Pass the value \
                 in and return it, or declare it {keyword}."
            ),
        );
        found.before(function.opening()?, 0.8, format!("{keyword} {name}"));
        found.ending_at(function, 0.12, Fix::new())
    },
    inject: |run| {
        let declarations = nodes(run).filter(|node| matches!(node.kind, Kind::Global | Kind::Nonlocal));
        declarations.map(Node::delete).collect()
    },
};

/// A fitting first value for a variable, judged by what is done with it.
pub(super) fn starting_value(name: Node) -> &'static str {
    let values = bindings(name).into_iter().filter_map(|target| target.statement().child(Role::Value));
    let parts: Vec<_> = values.flat_map(Node::subtree).collect();
    let has = |test: fn(&Node) -> bool| parts.iter().any(test);
    if has(|part| part.is(Kind::List)) {
        "[]"
    } else if has(|part| {
        part.string().is_some() && part.role != Role::Slice && part.role != Role::Args
            || part.calls(&["str"])
            || part.is(Kind::JoinedStr)
    }) {
        "\"\""
    } else if has(|part| part.text() == "False") {
        "True"
    } else if name.statement().operator() == Some(Operator::Mult) {
        "1"
    } else {
        "0"
    }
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
            "A variable needs a first value before it can be read or updated. That value belongs before the \
             loop.",
        );
        let strength = if outer_binding(name).is_some() { 0.15 } else { 0.65 };
        found.before(
            repeat.unwrap_or(name.statement()),
            strength,
            format!("{name} = {}", starting_value(name)),
        );
        found.ending_at(name, 0.2, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (target, value) = statement.assignment()?;
            let is_start = target.is(Kind::Name) && value.children.is_empty() && !value.is(Kind::Name);
            (is_start && bindings(target).len() > 1 && bindings(target)[0] == target)
                .then(|| statement.delete())
        })
    },
};

const SET_ON_ONE_PATH: Mistake = Mistake {
    name: "set-on-one-path",
    summary: "set a variable only in a branch or loop that did not run",
    recognise: |scene| {
        let name = undefined(scene)?;
        let skipped: Vec<_> = bindings(name)
            .into_iter()
            .filter(|it| it.id < name.statement().id && it.scope() == name.scope())
            .collect();
        let setter = *skipped.last()?;
        let holder =
            skipped[0].enclosing().filter(|outer| outer.kind.is_compound() && !outer.contains(name)).last();
        let holder = holder.or_else(|| setter.enclosing().find(|outer| outer.kind.is_compound()))?;
        let mut found = Found::new(
            format!(
                "On line {}, {name} has no value. Line {} would have set it, but did not.",
                name.line(),
                setter.line()
            ),
            format!("Is there a way to reach line {} without setting {name}?", name.line()),
            "A variable exists only once an assignment has run. Give it a value beforehand, or on every \
             path.",
        );
        let start = format!("{name} = {}", starting_value(name));
        found.before(holder, 0.35, &start);
        if let Some(above) = holder.previous().filter(|above| above.is(Kind::Assign)) {
            found.at(above, 0.33, Fix::new());
        }
        let last = setter.statement().parent().and_then(|branch| branch.children(Role::Body).next_back());
        match setter.statement().parent() {
            Some(branch) if branch.is_elif() && branch.child(Role::Orelse).is_none() => {
                found.at(last?, 0.4, branch.insert_after(format!("else:\n{}{start}", branch.indent_step())));
            }
            Some(attempt) if attempt.is(Kind::Try) && attempt.loops().next().is_some() => {
                found.after(
                    attempt.child(Role::Handlers)?.children(Role::Body).next_back()?,
                    0.6,
                    "continue",
                );
            }
            _ => {}
        }
        if setter.statement().is(Kind::For) {
            found.at(name, 0.45, Fix::new());
        }
        for branch in setter.enclosing().filter(|outer| !outer.contains(name) && outer.count() > 0).take(2) {
            if let Some(test) = branch.child(Role::Test).or(branch.child(Role::Iter)) {
                found.at(test, 0.18, test.toggle_boundary());
            }
        }
        found.ending_at(name.statement(), 0.19, name.statement().indent())
    },
    inject: |run| {
        let without_else = each(run, Kind::If, |branch| {
            let last = branch.children(Role::Orelse).next_back().filter(|last| last.is(Kind::Assign))?;
            Some(branch.splice(branch.children(Role::Body).next_back()?.bytes.end..last.bytes.end, ""))
        });
        [without_else, (NOT_STARTED.inject)(run)].concat()
    },
};

const USED_TOO_EARLY: Mistake = Mistake {
    name: "used-before-defined",
    summary: "used a name above the line that defines it",
    recognise: |scene| {
        let name = undefined(scene).filter(|&name| !is_update(name))?;
        let binding = *bindings(name).first()?;
        let definition = binding.statement();
        // The statement, beside the definition, that was running when the name was needed.
        let is_running = |statement: &Node| {
            let mut frames = scene.run.exception.iter().flat_map(|exception| &exception.frames);
            frames.any(|frame| (statement.line()..=statement.span.end_line).contains(&frame.line))
                && !matches!(statement.kind, Kind::FunctionDef | Kind::ClassDef)
        };
        let user = definition
            .parent()?
            .children(definition.role)
            .filter(|it| it.id < definition.id)
            .rfind(is_running)?;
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
    inject: |run| {
        let swap = |first: Node| {
            let name = first.child(Role::Targets).unwrap_or(first).bound_name()?;
            let user = first.next().filter(|next| next.mentions(name) && !next.kind.is_compound())?;
            Some(user.move_before(first))
        };
        [each(run, Kind::Assign, swap), each(run, Kind::FunctionDef, swap)].concat()
    },
};

fn calls_of(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    nodes(function.run).filter(move |call| call.calls(&[function.name()]))
}

const LOCAL_USED_OUTSIDE: Mistake = Mistake {
    name: "local-used-outside",
    summary: "used one function's variable somewhere else",
    recognise: |scene| {
        let name = unknown(scene)?;
        let is_local = |node: &Node| node.bound_name() == Some(name.name()) && node.function().is_some();
        let local = nodes(scene.run)
            .filter(is_local)
            .max_by_key(|node| (node.events().next().is_some(), node.is(Kind::Name)))?;
        let owner = local.function()?;
        let mut found = Found::new(
            format!(
                "{} There is a {name} inside {}(), on line {}.",
                not_defined(name),
                owner.name(),
                local.line()
            ),
            format!("Where can the variables of {}() be seen?", owner.name()),
            "A function's variables exist only inside it. Values go in as arguments, and come out by \
             return, to be stored by the caller.",
        );
        let discarded = calls_of(owner).find(|call| call.scope() == name.scope() && call.is_discarded());
        if let Some(call) = discarded.filter(|_| local.is(Kind::Name)) {
            let last = owner.children(Role::Body).next_back()?;
            let returned =
                if last.is(Kind::Return) { Fix::new() } else { last.insert_after(format!("return {name}")) };
            found.at(call, 0.7, [returned, call.replace(format!("{name} = {call}"))].concat());
            found.at(last, if last.is(Kind::Return) { 0.05 } else { 0.45 }, Fix::new());
        } else if let Some(function) = name.function() {
            let passed = calls_of(function).flat_map(|call| call.insert_argument(usize::MAX, name));
            let fix = function.insert_parameter(usize::MAX, name.name()).into_iter().chain(passed).collect();
            let is_passable = calls_of(function).any(|call| call.scope() == owner);
            found.at(function, if is_passable { 0.65 } else { 0.2 }, fix);
            if let Some(call) = calls_of(function).next().filter(|_| is_passable) {
                found.at(call, 0.5, Fix::new());
            }
        }
        found.ending_at(name, 0.3, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (target, call) = statement.assignment()?;
            (!call.definition()?.bindings(target.name()).is_empty()).then(|| statement.replace(call))
        })
    },
};

const COMPARISON_FOR_ASSIGNMENT: Mistake = Mistake {
    name: "comparison-for-first-assignment",
    summary: "wrote == where a variable should get its first value",
    recognise: |scene| {
        let failure = scene.raised(&[NameError, UnboundLocalError, KeyError, AttributeError])?.node();
        let comparison = failure.held_by(Kind::Compare, Role::Left).filter(|it| it.is_discarded())?;
        let (target, Operator::Eq, value) = comparison.sides()? else { return None };
        Found::new(
            format!("Line {} reads {target}, which has no value yet.", target.line()),
            "Does this line store a value, or ask a question?",
            "== compares two values. A single = stores one.",
        )
        .ending_at(comparison, 0.95, comparison.replace(format!("{target} = {value}")))
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (target, value) = statement.assignment().filter(|_| statement.children.len() == 2)?;
            (target.is(Kind::Name) && bindings(target).first() == Some(&target))
                .then(|| statement.replace(format!("{target} == {}", value.atom())))
        })
    },
};
