//! What a crash was about: the name, attribute or key that was missing, and the values at hand.

use super::found::Found;
use super::node::Node;
use super::rewrite::only_if;
use super::scene::Scene;
use super::seen::Seen;
use crate::language::ExceptionKind::*;
use crate::run::{Action, Reason, ValueKind};
use crate::syntax::{Kind, Role};

/// The name that could not be found.
pub(crate) fn undefined<'a>(scene: &Scene<'a>) -> Option<Node<'a>> {
    let node = scene.raised(&[NameError, UnboundLocalError])?.node();
    if node.is(Kind::AugAssign) { node.child(Role::Target) } else { node.of_kind(Kind::Name) }
}

/// The undefined name, if nothing in reach ever gives it a value.
pub(crate) fn unknown<'a>(scene: &Scene<'a>) -> Option<Node<'a>> {
    undefined(scene).filter(|name| name.namesakes().iter().all(|other| other.bound_name().is_none()))
}

pub(crate) fn not_defined(name: Node) -> String {
    format!("When {} runs, nothing is called {}.", name.place(), name.name())
}

/// The attribute that was missing, and the value that lacked it.
pub(crate) fn missing_attribute<'a>(scene: &Scene<'a>) -> Option<(Node<'a>, Seen<'a>)> {
    let failure = scene.raised(&[AttributeError])?;
    let node = failure.node();
    let attribute =
        if node.is(Kind::AugAssign) { node.child(Role::Target)? } else { node }.of_kind(Kind::Attribute)?;
    Some((attribute, failure.part(attribute.child(Role::Value)?)?))
}

pub(crate) fn has_no(attribute: Node, owner: Seen) -> String {
    format!("On {}, {}, which has no .{}.", attribute.place(), owner.holding(), attribute.name())
}

/// The failure, the dictionary and the key that it lacked.
pub(crate) fn missing_key<'a>(scene: &Scene<'a>) -> Option<(Node<'a>, Seen<'a>, Seen<'a>)> {
    let failure = scene.raised(&[KeyError])?;
    let node = failure.node();
    let place = if node.is(Kind::AugAssign) { node.child(Role::Target)? } else { node };
    let (dictionary, key) = place.indexing().or_else(|| place.receiver().zip(place.inside(&["pop"])))?;
    Some((place, failure.part(dictionary)?, failure.part(key)?))
}

pub(crate) fn lacks(dictionary: Seen, key: Seen) -> String {
    let place = dictionary.node();
    format!(
        "On {}, {} has no key {}. It is {}.{}",
        place.place(),
        place.brief(),
        key.shown(),
        dictionary.described(),
        key.named_whence()
    )
}

/// The names that could not be filled, and the value that they were to be filled from. For a
/// loop's names that is the whole sequence, since its item never got a name.
pub(crate) fn unpacking<'a>(scene: &Scene<'a>) -> Option<(Node<'a>, Seen<'a>)> {
    let failure = scene.raised(&[ValueError, TypeError]).filter(|_| scene.message().contains("unpack"))?;
    let names = Some(failure.node()).filter(|node| matches!(node.kind, Kind::Tuple | Kind::List))?;
    let source = names.parent()?.child(Role::Iter).and_then(|source| failure.part(source));
    Some((names, source.or(failure.linked(Reason::Operand).next())?))
}

/// The container that a value is the `len()` of, or else the value.
fn measured_value(value: Seen) -> Seen {
    value.origin().node().inside(&["len"]).and_then(|it| value.origin().part(it)).unwrap_or(value)
}

/// The values that the failed operation worked on, with a list in place of its length.
pub(crate) fn failed_values<'a>(scene: &Scene<'a>) -> Vec<Seen<'a>> {
    scene
        .crash()
        .into_iter()
        .flat_map(|failure| failure.linked(Reason::Operand))
        .map(measured_value)
        .collect()
}

/// Whether it is `None`, 0 or empty.
pub(crate) fn is_blank(value: &Seen) -> bool {
    value.is(ValueKind::None) || value.length() == Some(0) || value.is_number() && value.number() == Some(0.0)
}

/// The `None` that the failed operation could not use.
pub(crate) fn offending_none<'a>(scene: &Scene<'a>) -> Option<Seen<'a>> {
    let direct = scene.misfit(|misfit| misfit.value.is(ValueKind::None)).map(|misfit| misfit.value);
    direct.or_else(|| match scene.exception_kind()? {
        KeyError => Some(scene.crash()?.indexing()?.1).filter(|key| key.is(ValueKind::None)),
        _ if scene.names_type("NoneType") => {
            let member = scene.members("NoneType").first().copied();
            member.or_else(|| {
                scene.causes().find(|event| event.is(ValueKind::None) && event.action == Action::Returned)
            })
        }
        _ => None,
    })
}

/// The texts that a container shows, or that were written into it. Its picture alone may be cut short.
pub(crate) fn texts_in(container: Seen<'_>) -> Vec<&str> {
    let letters = container.string().unwrap_or_default().split_inclusive(|_| true);
    let shown = container.shown().split('\'').skip(1).step_by(2).chain(letters);
    shown.chain(container.origin().node().subtree().filter_map(Node::string)).collect()
}

/// Blames the places for a check that a value is not empty or 0. What the answer should then be, the
/// run cannot say, so no edit skips the work.
pub(crate) fn blame_missing_check(found: &mut Found, blank: Seen, strength: f32) {
    let subject = blank.node();
    found.before(subject.statement(), strength, "");
    let is_about_it = |test: &Node| !test.is(Kind::Constant) && subject.shares_variable(*test);
    if let Some(test) = subject.conditions().find(is_about_it) {
        let stricter = test.replace(format!("{} and {}", subject.atom(), test.atom()));
        let is_loop_test = test.contains(subject) && test.statement().is(Kind::While);
        found.at(test, strength * 1.1, only_if(is_loop_test, stricter));
    }
}
