//! Attributes and methods that a value does not have.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    MISSPELT_ATTRIBUTE,
    METHOD_OF_ANOTHER_TYPE,
    NO_SUCH_METHOD,
    ATTRIBUTE_NEVER_SET,
    PARENT_NOT_INITIALISED,
    ATTRIBUTE_HIDES_METHOD,
    OBJECT_FOR_ATTRIBUTE,
    METHOD_OUTSIDE_CLASS,
    NOT_IN_SLOTS,
];

const MISSPELT_ATTRIBUTE: Mistake = Mistake {
    name: "misspelt-attribute",
    summary: "misspelt a method or an attribute",
    recognise: |scene| {
        let (attribute, owner) = missing_attribute(scene).filter(|(_, owner)| !owner.is(ValueKind::None))?;
        let (name, is_own) = (attribute.name(), owner.is(ValueKind::Instance));
        let known = scene.run.exception.as_ref()?.known_names.iter().map(String::as_str);
        // A property that is there has raised the error itself.
        known.clone().all(|it| it != name).then_some(())?;
        let meant = meant_by(name, known.filter(|it| !it.starts_with(if is_own { "__" } else { "_" })))?;
        let is_given_one = attribute.call().is_some_and(|call| call.argument(0).is_some());
        (is_own || !is_given_one || !["keys", "values", "items"].contains(&meant)).then_some(())?;
        // A name that some other value has is rightly spelt: it is this value that is wrong.
        let is_elsewhere =
            [ValueKind::List, ValueKind::Str, ValueKind::Dict].iter().any(|&kind| has_method(kind, name));
        (is_own || !is_elsewhere && scene.misfit(Misfit::wants_instance).is_none()).then_some(())?;
        let mut found = Found::new(
            has_no(attribute, owner),
            format!("Is {name} spelt exactly as it is defined?"),
            "A name is found only if every letter and capital matches. This value has one with a similar \
             spelling.",
        );
        let mut uses = nodes(scene.run).filter(|it| it.name() == meant && !it.is(Kind::Name));
        if let (Some(definition), None, true) = (uses.next(), uses.next(), is_own) {
            found.at(definition, 0.5, definition.set_name(name));
        }
        found.ending_at(attribute, 0.8, attribute.set_name(meant))
    },
};

/// A type, a method that it lacks, and what does the job, with `@` for the value and `#` for the arguments.
#[rustfmt::skip]
const EQUIVALENTS: &[(&str, &str, &str)] = &[
    ("list", "add", "@.append(#)"), ("list", "push", "@.append(#)"), ("set", "append", "@.add(#)"),
    ("", "find", "@.index(#)"), ("", "indexOf", "@.index(#)"), ("list", "delete", "@.remove(#)"),
    ("", "length", "len(@)"), ("", "len", "len(@)"), ("", "size", "len(@)"), ("", "contains", "(# in @)"),
    ("", "includes", "(# in @)"), ("dict", "has_key", "(# in @)"), ("dict", "iteritems", "@.items()"),
    ("dict", "remove", "@.pop(#)"), ("dict", "append", "@.update(#)"), ("dict", "add", "@.update(#)"),
    ("set", "extend", "@.update(#)"), ("list", "join", "#.join(@)"), ("", "sort", "sorted(@)"),
    ("", "sorted", "sorted(@)"), ("", "sum", "sum(@)"), ("", "max", "max(@)"), ("", "min", "min(@)"),
    ("generator", "next", "next(@)"), ("module", "average", "@.mean(#)"), ("module", "wait", "@.sleep(#)"),
    ("list", "items", "enumerate(@)"), ("", "round", "round(@, #)"), ("str", "trim", "@.strip()"),
    ("str", "toUpperCase", "@.upper()"), ("str", "toLowerCase", "@.lower()"), ("", "toString", "str(@)"),
    ("str", "reverse", "@[::-1]"), ("str", "decode", "@"), ("", "writeline", "@.write(#)"),
    ("", "equals", "(@ == #)"),
];

const METHOD_OF_ANOTHER_TYPE: Mistake = Mistake {
    name: "method-of-another-type",
    summary: "used a method that belongs to another type or language",
    recognise: |scene| {
        let (attribute, owner) = missing_attribute(scene)
            .filter(|(_, owner)| !matches!(owner.kind(), ValueKind::None | ValueKind::Function))?;
        let fits = |(type_name, method, _): &&(&str, &str, &str)| {
            *method == attribute.name() && ["", owner.type_name()].contains(type_name)
        };
        let (.., pattern) = EQUIVALENTS.iter().find(fits)?;
        let whole = attribute.call().unwrap_or(attribute);
        let arguments: Vec<_> = whole.arguments().iter().map(Node::to_string).collect();
        let pieces: Vec<_> =
            pattern.split('@').map(|piece| piece.replace('#', &arguments.join(", "))).collect();
        let mut code = pieces.join(&owner.node().atom());
        if whole.is_discarded() && ["sort", "reverse"].contains(&attribute.name()) {
            // Sorting a dictionary itself would keep only its keys.
            if owner.is(ValueKind::Dict) {
                code = format!("dict(sorted({}.items()))", owner.node().atom());
            }
            code = format!("{} = {code}", owner.node());
        }
        let is_doubtful = owner.is(ValueKind::Dict) || ["sort", "items"].contains(&attribute.name());
        Found::new(
            has_no(attribute, owner),
            format!("How is that done with {} in Python?", one(owner.type_name())),
            "Each type has its own methods, named in Python's own way. Some jobs are done by a built-in \
             function or an operator instead.",
        )
        .plain_fact()
        .ending_at(attribute, if is_doubtful { 0.5 } else { 0.75 }, whole.replace(code))
    },
};

const NO_SUCH_METHOD: Mistake = Mistake {
    name: "no-such-method",
    summary: "asked a built-in value for a method that its kind does not have",
    recognise: |scene| {
        use ValueKind::*;
        let (attribute, owner) = missing_attribute(scene)
            .filter(|(_, it)| matches!(it.kind(), Int | Float | Bool | Str | List | Tuple | Dict | Set))?;
        Found::new(
            has_no(attribute, owner),
            format!("Is it the name {} that is wrong, or the kind of value?", attribute.name()),
            format!(
                "Each kind of value has its own methods. In Python, help({}) lists this one's.",
                owner.type_name()
            ),
        )
        .plain_fact()
        .ending_at(attribute, 0.3, Fix::new())
    },
};

const ATTRIBUTE_NEVER_SET: Mistake = Mistake {
    name: "attribute-never-set",
    summary: "read an attribute that was never stored on the object",
    recognise: |scene| {
        let (attribute, owner) = missing_attribute(scene)
            .filter(|(it, owner)| owner.is(ValueKind::Instance) && it.assigned().is_none())?;
        let (name, class) = (attribute.name(), class_named(scene.run, owner.type_name())?);
        let mut found = Found::new(
            has_no(attribute, owner),
            format!("Which line stores {name} on this object, and has it run?"),
            "An object has only the attributes that were assigned to it, usually in __init__. A method's \
             plain variables are lost when it ends.",
        )
        .plain_fact();
        let start = class.method("__init__");
        let mut locals =
            class.lineage().into_iter().flat_map(Node::methods).flat_map(|method| method.bindings(name));
        if let Some(local) = locals.find(|local| local.is(Kind::Name) && local.statement().count() > 0) {
            found.at(local, 0.85, local.replace(format!("self.{name}")));
        } else if let Some(start) = start.filter(|start| {
            attribute.call().is_none() && start.child(Role::Body).is_some_and(|it| it.count() > 0)
        }) {
            let is_given = !start.bindings(name).is_empty();
            let later =
                stores(class).into_iter().find(|store| store.name() == name && start.contains(*store));
            if let Some(later) = later.filter(|_| attribute.function() == Some(start)) {
                found.at(later.statement(), 0.5, later.statement().move_before(attribute.statement()));
            }
            let holds_it = |store: &Node| {
                store.assigned().is_some_and(|value| value.is_name(name)) && store.name() != name
            };
            if let Some(misnamed) = stores(class).into_iter().find(holds_it) {
                found.at(misnamed, 0.75, misnamed.set_name(name));
            }
            let strength = if is_given { 0.7 } else { 0.4 };
            let is_total = attribute.held_by(Kind::AugAssign, Role::Target).is_some();
            let value = is_given.then_some(name).or(is_total.then_some("0"));
            let line = value.map(|value| format!("self.{name} = {value}"));
            found.after(start.children(Role::Body).next_back()?, strength, line.unwrap_or_default());
        }
        if !attribute.scope().bindings(name).is_empty() && attribute.context == Context::Load {
            found.at(attribute, 0.55, attribute.replace(name));
        }
        found.ending_at(attribute, 0.3, Fix::new())
    },
};

const PARENT_NOT_INITIALISED: Mistake = Mistake {
    name: "parent-not-initialised",
    summary: "did not call the parent class's __init__",
    recognise: |scene| {
        let (attribute, owner) = missing_attribute(scene)?;
        let class = class_named(scene.run, owner.type_name())?;
        let own =
            class.method("__init__").filter(|own| !own.subtree().any(|part| part.calls(&["__init__"])))?;
        let mut setters = stores(class)
            .into_iter()
            .filter(|store| store.name() == attribute.name())
            .filter_map(Node::function);
        let inherited = setters.find(|method| method.name() == "__init__" && *method != own)?;
        let mut found = Found::new(
            format!(
                "{} Line {} defines an __init__ that would set it.",
                has_no(attribute, owner),
                inherited.line()
            ),
            format!(
                "Does the __init__ of {} run when {} is made?",
                inherited.class()?.name(),
                one(class.name())
            ),
            "A class's own __init__ replaces its parent's. The parent's runs only if it is called.",
        );
        let passed: Vec<_> = inherited.parameters().into_iter().skip(1).map(Node::name).collect();
        found.before(own.child(Role::Body)?, 0.85, format!("super().__init__({})", passed.join(", ")));
        Some(found)
    },
};

const ATTRIBUTE_HIDES_METHOD: Mistake = Mistake {
    name: "attribute-hides-method",
    summary: "gave an attribute and a method the same name",
    recognise: |scene| {
        let value = scene.misfit(|misfit| misfit.need == Need::Callable)?.value;
        let callee = value.node().of_kind(Kind::Attribute)?;
        let class = callee.child(Role::Value)?.class_of_value()?;
        let method = class.method(callee.name())?;
        let store = stores(class).into_iter().find(|store| store.name() == callee.name())?;
        let mut found = Found::new(
            value.story(),
            format!("How many things does {} have that are called {}?", one(class.name()), callee.name()),
            format!(
                "Attributes and methods share one set of names, so line {} hides the method on line {}.",
                store.line(),
                method.line()
            ),
        );
        let uses = |called| {
            nodes(scene.run).filter(move |it| {
                it.is(Kind::Attribute) && it.name() == callee.name() && it.call().is_some() == called
            })
        };
        let renamed = format!("get_{}", callee.name());
        found.at(method, 0.65, uses(true).chain([method]).flat_map(|it| it.set_name(&renamed)).collect());
        found.at(callee, 0.5, Fix::new());
        found.ending_at(
            store,
            0.55,
            uses(false).flat_map(|it| it.set_name(&format!("_{}", callee.name()))).collect(),
        )
    },
};

const OBJECT_FOR_ATTRIBUTE: Mistake = Mistake {
    name: "object-for-its-attribute",
    summary: "used a whole object where one of its attributes was meant",
    recognise: |scene| {
        let misfit =
            scene.misfit(|misfit| misfit.value.is(ValueKind::Instance) && misfit.need != Need::Callable)?;
        let Misfit { value, need, .. } = misfit;
        let class = class_named(scene.run, value.type_name())?;
        let fits = |field: Seen| match need {
            Need::Number | Need::Integer => field.is_number(),
            Need::Text => field.is(ValueKind::Str),
            Need::Attribute => match class_named(scene.run, field.type_name()) {
                Some(inner) => {
                    inner.method(misfit.attribute()).is_some()
                        || stores(inner).iter().any(|it| it.name() == misfit.attribute())
                }
                None => has_method(field.kind(), misfit.attribute()),
            },
            _ => {
                matches!(field.kind(), ValueKind::List | ValueKind::Dict | ValueKind::Set)
                    || !misfit.needs_container()
            }
        };
        let mut found = Found::new(
            value.story(),
            format!("Is the whole {} needed here, or something that it holds?", class.name()),
            "An object is not the same as the values inside it.",
        );
        for field in stores(class).into_iter().filter(|store| store.latest().is_some_and(fits)).take(3) {
            found.at(value.node(), 0.55, value.node().append(format!(".{}", field.name())));
        }
        Some(found)
    },
};

const METHOD_OUTSIDE_CLASS: Mistake = Mistake {
    name: "method-wrongly-indented",
    summary: "indented a method so that it is not part of its class",
    recognise: |scene| {
        let (attribute, owner) = missing_attribute(scene)?;
        let class = class_named(scene.run, owner.type_name())?;
        let is_stray =
            |it: &Node| it.is(Kind::FunctionDef) && it.name() == attribute.name() && it.class().is_none();
        let stray = nodes(scene.run)
            .find(is_stray)
            .filter(|stray| stray.parameters().first().is_some_and(|it| it.name() == "self"))?;
        Found::new(
            format!("{} There is a def {} on line {}.", has_no(attribute, owner), stray.name(), stray.line()),
            format!("What is the def on line {} inside of?", stray.line()),
            "A def is a method only when it is indented exactly one step inside its class.",
        )
        .ending_at(stray, 0.9, stray.move_after(class.children(Role::Body).next_back()?))
    },
};

const NOT_IN_SLOTS: Mistake = Mistake {
    name: "attribute-not-in-slots",
    summary: "stored an attribute that __slots__ does not list",
    recognise: |scene| {
        let (attribute, owner) = missing_attribute(scene).filter(|(it, _)| it.assigned().is_some())?;
        let (name, class) = (attribute.name(), class_named(scene.run, owner.type_name())?);
        let slots =
            class.bindings("__slots__").first()?.assigned().filter(|_| class.method(name).is_none())?;
        let last = slots.children(Role::Elts).next_back()?;
        Found::new(
            format!("Line {} cannot store {name} on {}.", attribute.line(), one(class.name())),
            format!("Which attributes does line {} allow?", slots.line()),
            "An object of a class with __slots__ can have only the attributes that are listed there.",
        )
        .ending_at(slots, 0.85, last.replace(format!("{last}, \"{name}\"")))
    },
};
