//! `self`, and the difference between a class and its objects.

use crate::mistakes::functions::signatures::mismatch;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    NO_SELF_PARAMETER,
    NO_SELF_PREFIX,
    SELF_PASSED,
    NOT_INSTANTIATED,
    NO_ORDER,
    NO_BASE_CLASS,
    OVERRIDE_MISSPELT,
];

fn takes_self(method: Node) -> bool {
    method.parameters().first().is_some_and(|first| ["self", "cls"].contains(&first.name()))
}

const NO_SELF_PARAMETER: Mistake = Mistake {
    name: "missing-self-parameter",
    summary: "left self out of a method's parameters",
    recognise: |scene| {
        let surplus = mismatch(scene).filter(|it| it.surplus() == 1).map(|it| it.function);
        let method = surplus.or_else(|| undefined(scene).filter(|name| name.is_name("self"))?.function())?;
        method.class().filter(|_| !takes_self(method))?;
        Found::new(
            format!(
                "{}() is defined on line {} with {}.",
                method.name(),
                method.line(),
                counted(method.parameters().len(), "parameter")
            ),
            "What does Python pass to a method before the arguments that you write?",
            "A method is always handed its object first, and that takes up a parameter.",
        )
        .ending_at(method, 0.95, method.insert_parameter(0, "self"))
    },
};

const NO_SELF_PREFIX: Mistake = Mistake {
    name: "missing-self-prefix",
    summary: "used an attribute or method without self.",
    recognise: |scene| {
        let name = undefined(scene)?;
        let class = name.function()?.class()?;
        let is_member = class.lineage().iter().any(|class| !class.bindings(name.name()).is_empty());
        (is_member || stores(class).iter().any(|store| store.name() == name.name())).then_some(())?;
        let uses = name.namesakes().into_iter().filter(|it| it.is(Kind::Name) && it.scope() == name.scope());
        Found::new(
            not_defined(name),
            format!("Whose {name} is meant here?"),
            "What belongs to an object is reached through the object, even inside its own methods.",
        )
        .ending_at(name, 0.92, uses.flat_map(|it| it.replace(format!("self.{name}"))).collect())
    },
};

const SELF_PASSED: Mistake = Mistake {
    name: "self-passed-twice",
    summary: "passed self to a method that already gets it",
    recognise: |scene| {
        let call = scene.refused_call().filter(|_| !scene.message().contains("missing"))?.node();
        let (receiver, first) = (call.receiver()?, call.argument(0)?);
        ((first.is_name("self") || first.reads_like(receiver)) && !receiver.held(ValueKind::Class))
            .then_some(())?;
        let mut found = Found::new(
            format!(
                "On line {}, {}() refuses its arguments. The first is {}.",
                call.line(),
                call.callee(),
                first.brief()
            ),
            format!("How does {}() get its self?", call.callee()),
            "What stands before the dot is passed to the method automatically, ahead of the rest.",
        );
        found.at(first, 0.92, first.remove_item());
        found.ending_at(call, 0.6, Fix::new())
    },
};

const NOT_INSTANTIATED: Mistake = Mistake {
    name: "class-not-instantiated",
    summary: "used a class where one of its objects was needed",
    recognise: |scene| {
        let failure = scene.crash()?;
        let receiver = || scene.refused_call().and(failure.part(failure.node().receiver()?));
        let mut values = scene.misfits().into_iter().map(|misfit| misfit.value).chain(receiver());
        let value = values.find(|value| value.is(ValueKind::Class))?;
        let read = value
            .copies()
            .map(Seen::node)
            .filter(|node| node.is(Kind::Name) && node.context == Context::Load)
            .last()?;
        let class = class_named(scene.run, read.name())?;
        let mut found = Found::new(
            format!(
                "On line {}, {} is the class {} itself.",
                value.node().line(),
                value.node().brief(),
                class.name()
            ),
            format!("Where is an object of {} made?", class.name()),
            "A class is only the plan. An object, with its own attributes, exists once the class has been \
             called.",
        );
        if failure.node().calls(&["__init__"]) {
            return found.ending_at(failure.node(), 0.85, failure.node().insert_argument(0, "self"));
        }
        if read == value.node() {
            let is_object = |it: &Node| {
                it.is(Kind::Name) && it.value().is_some_and(|value| value.type_name == class.name())
            };
            if let Some(object) = read.scope().own_nodes().rfind(is_object) {
                found.at(read, 0.8, read.replace(object));
            }
        }
        found.ending_at(read, 0.8, read.append("()"))
    },
};

const NO_ORDER: Mistake = Mistake {
    name: "items-without-order",
    summary: "sorted objects or dictionaries without saying what to compare",
    recognise: |scene| {
        let failure =
            scene.raised(&[TypeError]).filter(|_| scene.message().contains("not supported between"))?;
        let call = Some(failure.node()).filter(|call| call.calls(&["sorted", "sort", "max", "min"]))?;
        let items = failure.part(call.receiver().or(call.argument(0))?)?;
        let kind = items.item_type();
        let has_key = call.children(Role::Keywords).any(|keyword| keyword.name() == "key");
        (!has_key && (kind == "dict" || class_named(scene.run, kind).is_some())).then_some(())?;
        Found::new(
            items.story(),
            "How would Python decide which of two of these items comes first?",
            "Objects and dictionaries have no order, unless Python is told what to compare.",
        )
        .ending_at(call, 0.7, Fix::new())
    },
};

const NO_BASE_CLASS: Mistake = Mistake {
    name: "missing-base-class",
    summary: "left out the class that a class should inherit from",
    recognise: |scene| {
        let failure = scene.crash()?.node();
        let (class, base) = match missing_attribute(scene) {
            Some((attribute, owner)) => {
                let class = class_named(scene.run, owner.type_name())?;
                let has_it = |other: &Node| {
                    other.is(Kind::ClassDef)
                        && other.id < class.id
                        && other.method(attribute.name()).is_some()
                };
                (class, nodes(scene.run).find(has_it)?.name())
            }
            None if failure.calls(&["__init__"]) => {
                let class = failure.function()?.class()?;
                (
                    class,
                    nodes(scene.run).rfind(|other| other.is(Kind::ClassDef) && other.id < class.id)?.name(),
                )
            }
            None if failure.role == Role::Type && scene.has_raised(TypeError) => {
                (class_named(scene.run, failure.name())?, Exception.name())
            }
            None if failure.statement().is(Kind::Raise) && scene.has_raised(TypeError) => {
                (class_named(scene.run, failure.statement().child(Role::Exc)?.callee())?, Exception.name())
            }
            None => return None,
        };
        class.child(Role::Bases).is_none().then_some(())?;
        let header = class.bytes.start..class.bytes.start + class.text().find(':')?;
        Found::new(
            format!("Line {} fails on {}, whose class line names no parent.", failure.line(), class.name()),
            format!("Is {} meant to build on another class?", class.name()),
            "A class inherits nothing from the classes around it, only from those that it names.",
        )
        .ending_at(
            class,
            if failure.is(Kind::Attribute) { 0.45 } else { 0.85 },
            class.splice(header, format!("class {}({base})", class.name())),
        )
    },
};

const OVERRIDE_MISSPELT: Mistake = Mistake {
    name: "override-misspelt",
    summary: "misspelt a method that was to replace one of the parent class",
    recognise: |scene| sightings(scene, &[Kind::FunctionDef], override_misspelt),
};

fn override_misspelt(method: Node) -> Option<Found> {
    let class = method.class()?;
    nodes(method.run).all(|it| !it.is(Kind::Attribute) || it.name() != method.name()).then_some(())?;
    let has_run = |it: &Node| it.children(Role::Body).any(|line| line.count() > 0);
    let inherited = class
        .lineage()
        .into_iter()
        .skip(1)
        .flat_map(Node::methods)
        .filter(has_run)
        .find(|it| is_typo(method.name(), it.name()) && class.method(it.name()) == Some(*it))?;
    Found::new(
        format!(
            "Nothing calls {}(). A method of a similar name, on line {}, did run.",
            method.name(),
            inherited.line()
        ),
        format!("Is {}() meant to take the place of an inherited method?", method.name()),
        "A method replaces the parent's only if it has exactly the same name.",
    )
    .ending_at(method, 0.9, method.set_name(inherited.name()))
}
