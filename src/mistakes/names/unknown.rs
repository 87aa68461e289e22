//! Names that do not exist: slips of spelling, missing quotes, and words from other languages.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    MISSPELT_NAME,
    FOREIGN_NAME,
    MISSING_QUOTES,
    OTHER_NAME,
    COMMA_FOR_AS,
    COMPARED_OPTION,
    METHOD_AS_FUNCTION,
];

/// The bindings that `node` could have meant: those of its own scope, then those further out.
fn in_reach(node: Node<'_>) -> Vec<Node<'_>> {
    let scopes = node.ancestors().filter(|scope| scope.kind.is_function() || scope.is(Kind::Module));
    scopes.flat_map(Node::own_nodes).filter(|other| other.bound_name().is_some()).collect()
}

fn is_never_read(binding: Node) -> bool {
    binding.namesakes().iter().all(|other| other.bound_name().is_some())
}

const MISSPELT_NAME: Mistake = Mistake {
    name: "misspelt-name",
    summary: "spelt a name in two ways",
    recognise: |scene| {
        let name = undefined(scene)?;
        let mut bindings = in_reach(name);
        // A function has no items.
        bindings.retain(|it| !it.kind.is_function() || name.held_by(Kind::Subscript, Role::Value).is_none());
        let is_function = name.call().is_some()
            || name.is_passed_to(&["map"])
            || matches!(name.role, Role::Type | Role::Exc)
            || name.parent().is_some_and(|it| it.role == Role::Type);
        let errors =
            [ValueError, TypeError, KeyError, IndexError, ZeroDivisionError, FileNotFoundError, Exception];
        let built_in = BUILTINS.iter().copied().chain(errors.map(|kind| kind.name())).filter(|_| is_function);
        let given = ["__name__", "__file__"].into_iter().filter(|_| name.name().contains('_'));
        let known = bindings.iter().filter_map(|it| it.bound_name()).chain(built_in).chain(given);
        let meant = meant_by(name.name(), known)?;
        let binding = bindings.iter().find(|binding| binding.bound_name() == Some(meant));
        let owner = binding.map_or("Python itself".to_owned(), |it| format!("Line {}", it.line()));
        let mut found = Found::new(
            not_defined(name),
            format!("Is {name} spelt exactly as where it is defined?"),
            format!(
                "A name is found only if every letter and capital matches. {owner} defines a similar \
                one."
            ),
        );
        if unknown(scene).is_none() {
            return found.ending_at(name, 0.3, name.set_name(meant));
        }
        // With another first letter a word is another word, and the name that is in use is spelt right.
        let initials = |name: &str| name.split('_').map(|word| word.chars().next()).collect::<Vec<_>>();
        let is_another_word = name.name().len() == meant.len()
            && !name.name().eq_ignore_ascii_case(meant)
            && initials(name.name()) != initials(meant)
            && strsim::hamming(name.name(), meant) == Ok(1);
        if is_another_word && binding.is_some_and(|&it| !is_never_read(it)) {
            return found.ending_at(name, 0.45, Fix::new());
        }
        // A definition that nothing reads may itself be the misspelt one.
        let odd_one = binding.filter(|&&binding| is_never_read(binding));
        if let Some(&binding) = odd_one {
            // A letter is more often left out than put in.
            let is_whole = name.name().len() >= meant.len();
            let is_usual = name.namesakes().len() > 1 || binding.kind.is_statement() && is_whole;
            let fix = only_if(is_usual || is_whole, binding.rename(name.name()));
            found.at(binding, if is_usual { 0.75 } else { 0.42 }, fix);
        }
        found.ending_at(name, if odd_one.is_some() { 0.72 } else { 0.85 }, name.rename(meant))
    },
};

#[rustfmt::skip]
const FOREIGN: &[(&str, &str)] = &[
    ("true", "True"), ("false", "False"), ("none", "None"), ("null", "None"), ("nil", "None"),
    ("NULL", "None"), ("TRUE", "True"), ("FALSE", "False"), ("raw_input", "input"), ("xrange", "range"),
    ("unicode", "str"), ("long", "int"), ("length", "len"), ("size", "len"), ("printf", "print"),
    ("println", "print"), ("this", "self"), ("string", "str"), ("integer", "int"), ("double", "float"),
    ("sort", "sorted"),
];

const FOREIGN_NAME: Mistake = Mistake {
    name: "name-from-another-language",
    summary: "wrote a word such as true, null or raw_input that Python 3 lacks",
    recognise: |scene| {
        let name = unknown(scene)?;
        let (_, meant) = FOREIGN.iter().find(|(foreign, _)| *foreign == name.name())?;
        let is_type = matches!(name.role, Role::Annotation | Role::Returns);
        ((name.call().is_some() || is_type) == BUILTINS.contains(meant)).then_some(())?;
        Found::new(
            not_defined(name),
            format!("How does Python 3 write {name}?"),
            format!(
                "Python 3 has no {name}. Its words differ from those of other languages and of Python \
                2, and capitals count."
            ),
        )
        .ending_at(name, 0.95, name.rename(meant))
    },
};

const MISSING_QUOTES: Mistake = Mistake {
    name: "missing-quotes",
    summary: "left the quotes off a piece of text",
    recognise: |scene| {
        let name = unknown(scene).filter(|&it| compared_option(it).is_none())?;
        let parent = name.parent()?;
        let is_text = |node: Node| node.held(ValueKind::Str) || node.string().is_some();
        let beside_text = parent.children.iter().any(|&other| is_text(name.at(other)));
        let is_key = name.role == Role::Keys
            || parent.indexing().is_some_and(|(table, _)| table.held(ValueKind::Dict));
        let is_written = nodes(scene.run)
            .any(|node| node.string().is_some_and(|text| text.eq_ignore_ascii_case(name.name())));
        let was_typed =
            scene.run.variables.iter().any(|variable| variable.value.string.as_deref() == Some(name.name()));
        let strength = match name.role {
            Role::Func | Role::Iter => return None,
            Role::Value if !matches!(parent.kind, Kind::Assign | Kind::Return) => return None,
            _ if is_written || was_typed => 0.8,
            // A variable that nothing reads is more likely what was meant.
            _ if in_reach(name).into_iter().any(is_never_read) => return None,
            _ if is_key || beside_text && parent.is(Kind::Compare) => 0.65,
            _ if beside_text || parent.calls(&["print", "input", "open"]) || parent.is(Kind::List) => 0.55,
            _ => return None,
        };
        // Quotes stop any NameError, so they are a fix only where something says that text was meant.
        let is_sure = strength > 0.6 || parent.calls(&["input", "open"]) || in_reach(name).is_empty();
        Found::new(
            not_defined(name),
            format!("Is {name} meant as a variable, or as the word itself?"),
            "A word without quotes is taken as the name of a variable.",
        )
        .ending_at(name, strength, only_if(is_sure, name.replace(format!("'{name}'"))))
    },
};

fn nothing_called(name: Node) -> Found {
    let owner = nodes(name.run)
        .filter(|it| it.bound_name() == Some(name.name()) && !it.kind.is_function())
        .find_map(|it| it.function().filter(|owner| owner.is(Kind::FunctionDef) && !owner.contains(name)));
    match owner.filter(|_| !matches!(name.role, Role::Annotation | Role::Returns)) {
        Some(owner) => Found::new(
            format!("{} That name is used inside {}().", not_defined(name), owner.name()),
            format!("Where can the variables of {}() be seen?", owner.name()),
            "A function's variables exist only inside it, and only while it runs.",
        ),
        None if name.call().is_some() && nodes(name.run).all(|it| it.bound_name() != Some(name.name())) => {
            Found::new(
                format!("{} The function is missing: no def or import has that name.", not_defined(name)),
                format!("Is {name} still to be written or imported, or was another function meant?"),
                "Python knows only its own functions, and those that a def or an import has made.",
            )
        }
        None => Found::new(
            not_defined(name),
            format!("What is {name} meant to stand for?"),
            "Python knows only its own names, and those that an assignment, a parameter, a def or an import \
             has made, each in its exact spelling.",
        ),
    }
}

const OTHER_NAME: Mistake = Mistake {
    name: "name-never-defined",
    summary: "used a name that nothing defines, often in place of another",
    recognise: |scene| {
        let name = unknown(scene)?;
        let mut found = nothing_called(name).plain_fact();
        let is_callee = name.call().is_some();
        let fits = |it: &Node| {
            it.kind.is_statement() == is_callee
                && (is_callee || it.id < name.id && it.scope() == name.scope())
        };
        // Any variable would stop the crash. Only the one that nothing else reads looks meant for this place.
        let unused: Vec<_> =
            in_reach(name).into_iter().filter(fits).filter(|&it| is_never_read(it)).take(2).collect();
        found.at(name, 0.65, Fix::new());
        if let [unused] = unused[..] {
            found.at(name, 0.65, name.rename(unused.bound_name()?));
            found.at(unused, if unused.is(Kind::Name) { 0.2 } else { 0.35 }, unused.set_name(name.name()));
        }
        if name.member() == "append" {
            found.before(name.loops().last().unwrap_or(name.statement()), 0.7, format!("{name} = []"));
        }
        Some(found)
    },
};

/// From Python 3.14 this compiles without the brackets too.
const COMMA_FOR_AS: Mistake = Mistake {
    name: "comma-for-as",
    summary: "named a caught error after a comma, as Python 2 did",
    recognise: |scene| {
        let name =
            unknown(scene).filter(|it| it.name().starts_with(char::is_lowercase) && it.next().is_none())?;
        let kinds = name.parent().filter(|it| it.role == Role::Type && it.children.len() == 2)?;
        Found::new(
            not_defined(name),
            format!("Is {name} a kind of error, or a name for the one that was caught?"),
            "In an except line, a comma only lists another kind to catch.",
        )
        .ending_at(name, 0.95, kinds.replace(format!("{} as {name}", name.previous()?)))
    },
};

/// The argument in which `name` stands where a named argument's name would, and the value beside it.
fn compared_option(name: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    const OPTIONS: [&str; 7] = ["end", "sep", "key", "reverse", "start", "encoding", "newline"];
    let argument = name.held_by(Kind::Compare, Role::Left).filter(|it| it.role == Role::Args)?;
    let (_, operator, value) = argument.sides()?;
    let parameters = argument.parent()?.definition().map(Node::parameters).unwrap_or_default();
    let is_option = OPTIONS.contains(&name.name()) || parameters.iter().any(|it| it.name() == name.name());
    (operator == Operator::Eq && is_option).then_some((argument, value))
}

const COMPARED_OPTION: Mistake = Mistake {
    name: "named-argument-compared",
    summary: "wrote a comparison where a named argument was meant",
    recognise: |scene| {
        let name = unknown(scene)?;
        let (argument, value) = compared_option(name)?;
        Found::new(
            not_defined(name),
            format!("Does {} give {name} a value, or ask a question about it?", argument.brief()),
            "A comparison reads both of its sides, even inside a call.",
        )
        .ending_at(argument, 0.9, argument.replace(format!("{name}={value}")))
    },
};

const METHOD_AS_FUNCTION: Mistake = Mistake {
    name: "method-called-as-function",
    summary: "called a method such as lower or append as if it were a function",
    recognise: |scene| {
        let name =
            unknown(scene).filter(|name| FOREIGN.iter().all(|(foreign, _)| *foreign != name.name()))?;
        let call = name.call()?;
        let (owner, rest) = call.arguments().split_first().map(|(&owner, rest)| (owner, rest.to_vec()))?;
        // The call failed before its arguments were read.
        let kind = match owner.calls(&["input"]) {
            true => ValueKind::Str,
            false => owner.of_kind(Kind::Name)?.namesakes().into_iter().rev().find_map(Node::value)?.kind,
        };
        has_method(kind, name.name()).then_some(())?;
        let rest: Vec<_> = rest.into_iter().map(Node::text).collect();
        Found::new(
            not_defined(name),
            format!(
                "Does {name} stand alone, or does it belong to a kind of value, such as that of {owner}?"
            ),
            "A method has no name of its own in the program. It is reached through a value that has it.",
        )
        .ending_at(name, 0.9, call.replace(format!("{owner}.{name}({})", rest.join(", "))))
    },
};
