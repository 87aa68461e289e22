//! Methods such as `__init__` and `__str__`, which Python calls by itself.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[WRONG_RESULT, METHOD_MISSING, INIT_MISSPELT];

const EXACT_NAME: &str = "Only one with Python's exact name for the job. Every letter and underscore counts.";

const WRONG_RESULT: Mistake = Mistake {
    name: "special-method-result",
    summary: "returned the wrong kind of value from __str__ or __init__",
    recognise: |scene| {
        scene.raised(&[TypeError]).filter(|_| scene.message().contains("return"))?;
        let name =
            ["__str__", "__repr__", "__init__"].into_iter().find(|name| scene.message().starts_with(name))?;
        let returns = reached(scene.run, Kind::Return)
            .filter(|it| it.function().is_some_and(|method| method.name() == name));
        let result =
            returns.filter_map(|it| it.child(Role::Value)?.latest()).max_by_key(|result| result.id)?;
        let value = result.node();
        let (idea, fix) = match name {
            "__init__" => {
                ("__init__ only sets the object up. It must not return anything.", value.statement().delete())
            }
            _ => ("It must return one piece of text.", value.wrap("str")),
        };
        Found::new(
            format!("On line {}, {name} returns {}.", value.line(), result.described()),
            format!("What does Python expect back from {name}?"),
            idea,
        )
        .ending_at(value, 0.9, fix)
    },
};

/// The special method that the failing node would have called.
fn special_method(node: Node) -> Option<&'static str> {
    Some(match node.operator() {
        Some(Operator::Add) => "__add__",
        Some(Operator::Sub) => "__sub__",
        Some(Operator::Mult) => "__mul__",
        Some(Operator::Lt | Operator::Gt) => "__lt__",
        Some(Operator::In | Operator::NotIn) => "__contains__",
        _ if node.calls(&["len"]) => "__len__",
        _ if node.is(Kind::Subscript) => "__getitem__",
        _ if node.is(Kind::For) => "__iter__",
        _ => return None,
    })
}

const METHOD_MISSING: Mistake = Mistake {
    name: "special-method-misnamed",
    summary: "misnamed a method such as __add__ or __len__",
    recognise: |scene| {
        let misfit = scene.misfit(|misfit| misfit.value.is(ValueKind::Instance))?;
        let (class, wanted) =
            (class_named(scene.run, misfit.value.type_name())?, special_method(misfit.failure.node())?);
        let is_slip = |method: &Node| is_typo(method.name(), wanted);
        let method = class.methods().find(is_slip).filter(|_| class.method(wanted).is_none())?;
        Found::new(
            misfit.value.story(),
            format!(
                "Which method of {} does Python look for on line {}?",
                class.name(),
                misfit.failure.node().line()
            ),
            format!("{EXACT_NAME} {} is not that name.", method.name()),
        )
        .ending_at(method, 0.85, method.set_name(wanted))
    },
};

const INIT_MISSPELT: Mistake = Mistake {
    name: "init-misspelt",
    summary: "misspelt __init__, so that it never ran",
    recognise: |scene| {
        let (class, observation) = match missing_attribute(scene) {
            Some((attribute, owner)) => {
                (class_named(scene.run, owner.type_name())?, has_no(attribute, owner))
            }
            None => {
                let call = scene.refused_call()?.node();
                let parent = || {
                    call.function()?.class()?.lineage().get(1).copied().filter(|_| call.calls(&["__init__"]))
                };
                let class = class_named(scene.run, call.callee()).or_else(parent)?;
                (class, format!("On line {}, {} refuses its arguments.", call.line(), class.name()))
            }
        };
        let is_slip = |method: &Node| {
            let name = method.name();
            name != "__init__"
                && (is_typo(name, "__init__") || name == class.name() || name == "constructor")
                && method.class().is_some_and(|class| class.bindings("__init__").is_empty())
        };
        let method = class.lineage().into_iter().flat_map(Node::methods).find(is_slip)?;
        let parameter =
            if method.parameters().is_empty() { method.insert_parameter(0, "self") } else { Fix::new() };
        Found::new(
            observation,
            format!("Which method does Python run when {} is made?", one(class.name())),
            format!("{EXACT_NAME} {} is not that name.", method.name()),
        )
        .ending_at(method, 0.97, [method.set_name("__init__"), parameter].concat())
    },
};
