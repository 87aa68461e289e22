//! Calls whose arguments do not fit the function's parameters.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    MISSING_ARGUMENT,
    EXTRA_ARGUMENT,
    ARGUMENTS_SWAPPED,
    WRONG_KEYWORD,
    BUILTIN_ARGUMENT_COUNT,
    SEPARATE_ARGUMENTS,
    LIST_FOR_STAR_ARGS,
];

/// A refused call of one of the student's functions.
pub(in crate::mistakes) struct Mismatch<'a> {
    call: Node<'a>,
    pub(in crate::mistakes) function: Node<'a>,
    /// 1 if Python passes the object first.
    implicit: usize,
}

pub(in crate::mistakes) fn mismatch<'a>(scene: &Scene<'a>) -> Option<Mismatch<'a>> {
    let call = scene.refused_call()?.node();
    // Behind a star there can be any number of arguments.
    call.arguments().iter().all(|it| !it.is(Kind::Starred)).then_some(())?;
    let named = || {
        let name = scene.message().split_once("()")?.0.rsplit('.').next()?;
        nodes(scene.run).rfind(|it| it.is(Kind::FunctionDef) && it.name() == name)
    };
    let function = call.definition().or_else(named)?;
    let is_decorated = |name| function.children(Role::DecoratorList).any(|it| it.is_name(name));
    let through_class =
        call.receiver().is_some_and(|it| it.held(ValueKind::Class)) && !is_decorated("classmethod");
    let is_bound = function.class().is_some() && !through_class && !is_decorated("staticmethod");
    Some(Mismatch { call, function, implicit: usize::from(is_bound) })
}

impl<'a> Mismatch<'a> {
    pub(in crate::mistakes) fn surplus(&self) -> usize {
        (self.call.arguments().len() + self.implicit).saturating_sub(self.function.parameters().len())
    }

    /// The parameters that the caller has to fill.
    fn parameters(&self) -> Vec<Node<'a>> {
        self.function.parameters().into_iter().skip(self.implicit).collect()
    }

    fn story(&self) -> String {
        format!(
            "Line {} gives {}() {}. Its def on line {} lists {} to fill.",
            self.call.line(),
            self.call.callee(),
            counted(self.call.children.len() - 1, "argument"),
            self.function.line(),
            counted(self.parameters().len(), "parameter"),
        )
    }

    /// Whether some other call of the function worked.
    fn worked_elsewhere(&self) -> bool {
        self.function.child(Role::Body).is_some_and(|first| first.count() > 0)
    }
}

const MISSING_ARGUMENT: Mistake = Mistake {
    name: "missing-argument",
    summary: "called a function with too few arguments",
    recognise: |scene| {
        let mismatch = mismatch(scene).filter(|_| scene.message().contains("missing"))?;
        // Through its class, a method lacks its object rather than an argument.
        (mismatch.implicit == 1 || mismatch.function.parameters().first()?.name() != "self").then_some(())?;
        let (call, function, parameters) = (mismatch.call, mismatch.function, mismatch.parameters());
        let given = call.arguments();
        let left_out = parameters.iter().position(|it| {
            given.iter().all(|argument| argument.name() != it.name())
                && !call.home_of(it.name()).bindings(it.name()).is_empty()
        });
        let position = left_out.unwrap_or(given.len());
        let parameter = *parameters.get(position)?;
        let mut found = Found::new(
            mismatch.story(),
            format!("Which value does each parameter of {}() get?", call.callee()),
            "Every parameter without a default needs its own argument, even if a variable outside has the \
             same name.",
        )
        .plain_fact();
        if let Some(packed) =
            given.iter().find(|it| it.held(ValueKind::Tuple) || it.held(ValueKind::List)).filter(|it| {
                it.value().and_then(|it| it.length)
                    == Some((parameters.len() + 1).saturating_sub(given.len()) as u64)
            })
        {
            found.at(*packed, 0.75, packed.replace(format!("*{}", packed.atom())));
        }
        let is_idle = function
            .own_nodes()
            .find(|it| it.is_name(parameter.name()))
            .is_none_or(|first| first.context == Context::Store);
        // An argument can be proposed only if a variable of the parameter's name is at hand.
        found.at(
            call,
            if is_idle { 0.45 } else { 0.7 },
            only_if(left_out.is_some(), call.insert_argument(position, parameter.name())),
        );
        found.ending_at(function, if is_idle { 0.7 } else { 0.25 }, only_if(is_idle, parameter.remove_item()))
    },
};

const EXTRA_ARGUMENT: Mistake = Mistake {
    name: "extra-argument",
    summary: "called a function with more arguments than it has parameters",
    recognise: |scene| {
        let mismatch = mismatch(scene).filter(|mismatch| mismatch.surplus() > 0)?;
        let (call, function, parameters) = (mismatch.call, mismatch.function, mismatch.parameters());
        let given = call.arguments();
        let extra = given.iter().find(|it| {
            it.is(Kind::Name)
                && function.mentions(it.name())
                && parameters.iter().all(|known| known.name() != it.name())
        });
        let extra = *extra.or(given.last())?;
        let mut found = Found::new(
            mismatch.story(),
            format!("Which parameter receives {}?", extra.brief()),
            "Each argument needs a parameter in the def to receive it.",
        )
        .plain_fact();
        let is_free =
            |it: &Node| it.is_variable() && it.namesakes().iter().all(|other| other.bound_name().is_none());
        let wanted = function
            .own_nodes()
            .find(is_free)
            .or(Some(extra).filter(|it| it.is(Kind::Name) && function.mentions(it.name())));
        let name = wanted.map(Node::name).filter(|name| function.bindings(name).is_empty());
        let is_nested = mismatch.surplus() > 1 || call.role == Role::Args;
        let strength =
            if mismatch.worked_elsewhere() || is_nested && !parameters.is_empty() && wanted.is_none() {
                0.15
            } else if wanted.is_some() {
                0.85
            } else {
                0.5
            };
        let fix =
            name.map(|name| function.insert_parameter(extra.position as usize + mismatch.implicit, name));
        found.at(function, strength, fix.unwrap_or_default());
        // Dropping an argument stops the crash whatever was meant, unless other calls do without it.
        found.ending_at(call, 0.9 - strength, only_if(mismatch.worked_elsewhere(), extra.remove_item()))
    },
};

/// Whether an argument's name suggests the parameter that `place` is passed to.
fn suits(given: Node, place: Node) -> bool {
    let parameters = place.parent().and_then(Node::definition).map(Node::parameters).unwrap_or_default();
    let parameter = parameters.into_iter().filter(|it| it.name() != "self").nth(place.position as usize);
    let name = given.name();
    parameter.is_some_and(|it| !name.is_empty() && (it.name().starts_with(name) || is_typo(name, it.name())))
}

/// An argument that the failure depends on, and another whose place its name suits better.
fn swapped_by_name<'a>(scene: &Scene<'a>) -> Option<(Seen<'a>, Node<'a>)> {
    let mut passed =
        scene.causes().take(60).filter(|it| it.node().role == Role::Args && it.node().is(Kind::Name));
    passed.find_map(|value| {
        let argument = Some(value.node()).filter(|&it| !suits(it, it))?;
        let call = argument.parent().filter(|call| call.definition() != call.function())?;
        let is_partner =
            |&other: &Node| !suits(other, other) && (suits(other, argument) || suits(argument, other));
        Some((value, call.arguments().into_iter().find(is_partner)?))
    })
}

const ARGUMENTS_SWAPPED: Mistake = Mistake {
    name: "arguments-swapped",
    summary: "passed arguments in the wrong order",
    recognise: |scene| {
        scene.crash().filter(|_| scene.refused_call().is_none())?;
        let (value, other) = swapped_by_name(scene)?;
        let (argument, call) = (value.node(), value.node().parent()?);
        let mut found = Found::new(
            format!(
                "The call on line {} passes {} as argument {}.",
                call.line(),
                value.described(),
                argument.position + 1
            ),
            format!("In which order does {}() expect its arguments?", call.callee()),
            "Arguments are matched to parameters by position, not by the names of the variables.",
        );
        found.at(other, 0.6, Fix::new());
        found.ending_at(argument, 0.8, argument.swap(other))
    },
};

const LIBRARY_KEYWORDS: &[&str] =
    &["end", "sep", "reverse", "key", "start", "default", "encoding", "newline", "delimiter", "maxsplit"];

const WRONG_KEYWORD: Mistake = Mistake {
    name: "wrong-keyword",
    summary: "named an argument that the function does not have",
    recognise: |scene| {
        let call = scene.refused_call()?.node();
        let is_meant = |keyword: &Node| {
            scene.message().contains(&format!("'{}'", keyword.name()))
                || scene.message().contains("no keyword")
        };
        let keyword = call.children(Role::Keywords).find(is_meant)?;
        let parameters = call.definition().map(Node::parameters).unwrap_or_default();
        let known = parameters.iter().map(|it| it.name()).chain(LIBRARY_KEYWORDS.iter().copied());
        let fix = match meant_by(keyword.name(), known) {
            Some(meant) => keyword.set_name(meant),
            None => keyword.replace(keyword.child(Role::Value)?),
        };
        Found::new(
            format!(
                "On line {}, {}() cannot take the argument {}.",
                call.line(),
                call.callee(),
                keyword.brief()
            ),
            format!("What are the parameters of {}() called?", call.callee()),
            "A name before = in a call must be exactly that of a parameter which has not been given a value \
             already.",
        )
        .ending_at(call, 0.8, fix)
    },
};

const BUILTIN_ARGUMENT_COUNT: Mistake = Mistake {
    name: "builtin-argument-count",
    summary: "gave a built-in or library function too few or too many arguments",
    recognise: |scene| {
        let call = scene.refused_call().filter(|_| mismatch(scene).is_none())?.node();
        let (name, given) = (call.callee(), call.arguments());
        // The error may be of a function that this one called, and a star hides how many are given.
        let is_plain = given.len() + 1 == call.children.len() && given.iter().all(|it| !it.is(Kind::Starred));
        let is_on_class = call.receiver().is_some_and(|it| it.held(ValueKind::Class));
        (scene.names_type(name) && is_plain && !is_on_class).then_some(())?;
        Found::new(
            format!("On line {}, {name}() is given {}.", call.line(), counted(given.len(), "argument")),
            format!("What does {name}() need to be given, to do the job that is meant here?"),
            "A function needs a certain number of arguments, and the error's message says how many.",
        )
        .plain_fact()
        .ending_at(call, 0.6, Fix::new())
    },
};

const SEPARATE_ARGUMENTS: Mistake = Mistake {
    name: "commas-for-one-argument",
    summary: "gave several values to a function that takes just one",
    recognise: |scene| {
        let call = Some(scene.raised(&[TypeError])?.node())
            .filter(|call| call.arguments().len() > 1 && call.definition().is_none())?;
        let given = call.arguments();
        let texts: Vec<_> = given.iter().map(Node::to_string).collect();
        let one = match call.callee() {
            "input" | "write" => given
                .iter()
                .map(|it| if it.held(ValueKind::Str) { it.atom() } else { format!("str({it})") })
                .collect::<Vec<_>>()
                .join(" + "),
            "append" | "add" => format!("({})", texts.join(", ")),
            "sum" if given[0].value()?.length.is_some() => return None,
            "sum" | "len" | "list" | "set" | "tuple" | "choice" | "join" | "extend" | "writerow" | "mean" => {
                format!("[{}]", texts.join(", "))
            }
            _ => return None,
        };
        let mut found = Found::new(
            format!(
                "On line {}, {}() is given {}.",
                call.line(),
                call.callee(),
                counted(given.len(), "argument")
            ),
            format!("How many separate values can {}() work on?", call.callee()),
            "It works on one value, and each comma starts another argument.",
        );
        found.at(call, 0.75, call.set_arguments([one]));
        found.ending_at(given[1], 0.5, Fix::new())
    },
};

const LIST_FOR_STAR_ARGS: Mistake = Mistake {
    name: "list-for-star-args",
    summary: "passed one list to a function that collects separate arguments with *",
    recognise: |scene| {
        scene.raised(&[TypeError, AttributeError, IndexError, ValueError])?;
        let is_nested = |it: &Seen| it.length() == Some(1) && ["list", "tuple"].contains(&it.item_type());
        let packed = scene.causes().take(40).find(|it| it.node().role == Role::Vararg && is_nested(it))?;
        let parameter = packed.node();
        let calls = &scene.run.recording.calls;
        let call = scene.node(calls.get(packed.call.0 as usize)?.site?);
        let list = *call.arguments().last().filter(|it| !it.is(Kind::Starred))?;
        let mut found = Found::new(
            format!(
                "After the call on line {}, {} holds {}.",
                call.line(),
                parameter.name(),
                packed.described()
            ),
            format!("How many items are in {}?", parameter.name()),
            "A star in a def collects all the arguments into a tuple, so one list becomes one item.",
        );
        found.at(list, 0.7, list.replace(format!("*{}", list.atom())));
        let unstarred = parameter.splice(parameter.bytes.start - 1..parameter.bytes.start, "");
        found.ending_at(parameter, 0.65, unstarred)
    },
};
