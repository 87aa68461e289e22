//! One name used for two things.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[NAME_HIDDEN, VARIABLE_OVERWRITTEN, BUILTIN_AS_VARIABLE];

/// Renames a variable, leaving the uses that mean the function or module of that name.
fn rename_variable(variable: Node, is_other_use: impl Fn(Node) -> bool) -> Fix {
    let uses = variable
        .namesakes()
        .into_iter()
        .filter(|it| matches!(it.kind, Kind::Name | Kind::Arg) && !is_other_use(*it));
    uses.flat_map(|it| it.set_name(&format!("my_{}", variable.name()))).collect()
}

const NAME_HIDDEN: Mistake = Mistake {
    name: "name-hidden",
    summary: "gave a variable the name of a function or module that is still needed",
    recognise: |scene| {
        let misfit = scene.misfit(|misfit| matches!(misfit.need, Need::Callable | Need::Attribute));
        let name =
            misfit.map(|misfit| misfit.value.node()).or_else(|| undefined(scene))?.of_kind(Kind::Name)?;
        let hidden = name.module().bindings(name.name()).into_iter().find(|it| !it.is(Kind::Name));
        let is_module = hidden.is_some_and(|it| it.is(Kind::Alias)) && name.call().is_none();
        let as_function = name.call().is_some() || misfit.is_some_and(|misfit| misfit.need == Need::Callable);
        (is_module || as_function && (hidden.is_some() || BUILTINS.contains(&name.name()))).then_some(())?;
        let variable = match misfit {
            Some(Misfit { value, .. }) => value.binding()?.node(),
            None => *bindings(name).first()?,
        };
        (Some(variable) != hidden).then_some(())?;
        let takes_it = |it: &Node| it.is(Kind::Name) && it.bound_name().is_some() && it.latest().is_some();
        let first = variable.namesakes().into_iter().find(takes_it).filter(|it| it.id < variable.id);
        let mut found = Found::new(
            misfit.map_or_else(
                || format!("On line {}, {name} has no value yet.", name.line()),
                |misfit| misfit.value.story(),
            ),
            format!("How many different things are called {name} in this program?"),
            format!(
                "A name means one thing at a time. Line {} takes the name {name}, which hides what it meant \
                 before.",
                first.unwrap_or(variable).line()
            ),
        );
        let fix = match variable.is(Kind::FunctionDef) {
            true => Fix::new(),
            false => rename_variable(variable, |it| {
                it == name || it.call().is_some() || is_module && it.held(ValueKind::Module)
            }),
        };
        found.at(variable, 0.9, fix);
        Some(found)
    },
};

const VARIABLE_OVERWRITTEN: Mistake = Mistake {
    name: "variable-overwritten",
    summary: "replaced a variable's value with one of another kind",
    recognise: |scene| {
        let (value, target, before) = scene.misfits().into_iter().find_map(|Misfit { value, .. }| {
            let binding = value
                .binding()
                .filter(|binding| binding.node().is(Kind::Name) && !value.is(ValueKind::None))?;
            let earlier = binding.node().namesakes().into_iter().flat_map(Node::events);
            let earlier = earlier
                .filter(|it| it.action == Action::Bound && it.id < binding.id && it.call == binding.call);
            let before = earlier.max_by_key(|it| it.id)?;
            let is_change = before.kind() != value.kind()
                && !(before.is_number() && value.is_number())
                && !before.is(ValueKind::None);
            (is_change && before.term != binding.term).then_some((value, binding.node(), before))
        })?;
        let mut found = Found::new(
            format!("{} Earlier it held {}.", value.story(), before.described()),
            format!("What does line {} do to the earlier value of {target}?", target.line()),
            "Assigning replaces the whole value, and the earlier one is lost.",
        );
        let statement = target.statement();
        if let Some(new) = target.assigned() {
            if new.receiver().is_some_and(|owner| owner.reads_like(target)) && new.calls(&["pop", "write"]) {
                found.at(statement, 0.8, statement.replace(new));
            } else if before.is(ValueKind::List) && before.length() == Some(0) {
                found.at(statement, 0.5, statement.replace(format!("{target}.append({})", new.item())));
            }
            found.at(new, 0.48, Fix::new());
        }
        // Where either side could be the wrong one, a change of kind is as likely to have been meant.
        found.ending_at(target, if scene.misfits().len() > 1 { 0.45 } else { 0.55 }, Fix::new())
    },
};

const TEMPTING: &[&str] = &["list", "str", "sum", "max", "min", "dict", "set", "id", "type"];

/// Whether this reads a built-in whose name beginners also give to variables, and not to call it.
pub(in crate::mistakes) fn is_untouched_builtin(name: Node) -> bool {
    // The old value of `sum += x` is not recorded when it is a built-in.
    let is_builtin = name.value().is_none_or(|it| matches!(it.kind, ValueKind::Function | ValueKind::Class));
    TEMPTING.contains(&name.name()) && name.is_variable() && is_builtin
}

const BUILTIN_AS_VARIABLE: Mistake = Mistake {
    name: "builtin-used-as-variable",
    summary: "used a name such as list or sum as a variable without setting it",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, AttributeError])?;
        let is_builtin = scene.names_type("builtin_function_or_method") || scene.names_type("type");
        let updated = failure
            .node()
            .of_kind(Kind::AugAssign)
            .filter(|_| is_builtin)
            .and_then(|it| it.child(Role::Target));
        let sliced = |value: Seen<'_>| value.origin().node().indexing().map(|(container, _)| container.id);
        let used =
            failure.linked(Reason::Operand).flat_map(|value| [Some(value.term), sliced(value)]).flatten();
        let known = used.map(|term| scene.node(term)).filter(|name| name.value().is_some());
        let is_handed_over = |name: Node| {
            name.parent().is_some_and(|it| it.is(Kind::Keyword) || it.calls(&["map", "isinstance", "filter"]))
        };
        // As in `str.lower(text)`, where the built-in is meant and its method was found.
        let lends_a_method = |name: Node| {
            name.parent().and_then(Node::call).is_some_and(|call| !call.arguments().is_empty())
                && name.is_name("str")
        };
        let is_meant = |name: Node| is_handed_over(name) || lends_a_method(name);
        let name = known.chain(updated).find(|&name| is_untouched_builtin(name) && !is_meant(name))?;
        let mut found = Found::new(
            format!("On line {}, {name} is Python's own built-in {name}.", name.line()),
            format!("Is there a variable called {name} that this line can see?"),
            "Where no variable of that name is in reach, the name means the built-in.",
        )
        .plain_fact();
        if bindings(name).is_empty() {
            let others = name
                .scope()
                .own_nodes()
                .filter(|it| it.id < name.id && matches!(it.kind, Kind::Name | Kind::Arg))
                .filter_map(Node::bound_name);
            return found.ending_at(
                name,
                0.6,
                meant_by(name.name(), others).map(|it| name.replace(it)).unwrap_or_default(),
            );
        }
        found.before(
            name.loops().last().unwrap_or(name.statement()),
            0.7,
            format!("{name} = {}", starting_value(name)),
        );
        Some(found)
    },
};
