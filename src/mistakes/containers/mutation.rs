//! Changing a container at the wrong moment, or one that cannot be changed.

use super::lookups::mend_key;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[LIST_SHRINKS, CHANGED_DURING_LOOP, TEXT_CHANGED, TUPLE_CHANGED, POP_AND_REMOVE, ITEM_NOT_THERE];

const LIST_SHRINKS: Mistake = Mistake {
    name: "list-shrinks-in-loop",
    summary: "removed items from a list while a loop went through it",
    recognise: |scene| {
        index_outlived_list(scene).or_else(|| sightings(scene, &[Kind::For], items_skipped_by_removal))
    },
};

fn index_outlived_list(scene: &Scene) -> Option<Found> {
    let overrun = overrun(scene).filter(|overrun| overrun.shrank())?;
    let observation = format!("{} It had more when this line ran before.", overrun.story());
    let list = overrun.container.node();
    if let Some(limit) = list
        .loops()
        .find_map(|repeat| repeat.child(Role::Test)?.child(Role::Comparators)?.of_kind(Kind::Name))
    {
        let question = format!("Does {limit} change when {list} gets shorter?");
        let found = Found::new(
            observation,
            question,
            "A length that was stored earlier stays as it was, however the list changes.",
        );
        return found.ending_at(limit, 0.55, limit.replace(format!("len({list})")));
    }
    let (header, _) = overrun.index.turn_of().or_else(|| overrun.index.sides()?.0.turn_of())?;
    let range = header.child(Role::Iter)?;
    let mut found = Found::new(
        observation,
        format!("When is {} worked out, and what happens to the list after that?", range.brief()),
        "The range is fixed before the loop starts, but each removal shortens the list.",
    );
    found.at(range, 0.65, range.wrap("reversed"));
    found.ending_at(header, 0.35, Fix::new())
}

fn items_skipped_by_removal(repeat: Node) -> Option<Found> {
    let items = repeat.child(Role::Iter).filter(|items| items.held(ValueKind::List))?;
    let call = removal(repeat, items)?;
    Found::new(
        format!(
            "Line {} took items out of {} while the loop on line {} was going through it.",
            call.line(),
            items.brief(),
            repeat.line()
        ),
        "When an item is removed, what happens to the one after it?",
        "The later items move up one place, so the loop steps over one of them.",
    )
    .ending_at(items, 0.8, items.append("[:]"))
}

const CHANGED_DURING_LOOP: Mistake = Mistake {
    name: "changed-during-loop",
    summary: "added to or removed from a dictionary or set while looping over it",
    recognise: |scene| {
        let failure =
            scene.raised(&[RuntimeError]).filter(|_| scene.message().contains("during iteration"))?;
        let header = std::iter::once(failure.node())
            .chain(failure.node().ancestors())
            .find(|node| node.child(Role::Iter).is_some())?;
        let source = header.child(Role::Iter)?;
        Found::new(
            format!(
                "The loop on line {} was going through {} when its size changed.",
                source.line(),
                source.brief()
            ),
            "What does the loop's body do to the thing that it is going through?",
            "A dictionary or set must keep its size while a loop goes through it.",
        )
        .ending_at(source, 0.9, source.wrap("list"))
    },
};

fn changed<'a>(scene: &Scene<'a>, kind: ValueKind) -> Option<Misfit<'a>> {
    scene.misfit(|misfit| {
        misfit.value.is(kind) && (misfit.need == Need::Changeable || changes_in_place(misfit.attribute()))
    })
}

const TEXT_CHANGED: Mistake = Mistake {
    name: "text-changed-in-place",
    summary: "tried to change a string in place",
    recognise: |scene| {
        let value = changed(scene, ValueKind::Str)?.value;
        let (text, place) = (value.node(), value.node().parent()?);
        let statement = place.statement();
        // Whoever keeps a method's result does not expect the text itself to change.
        place.call().is_none_or(Node::is_discarded).then_some(())?;
        let rebuilt = match (place.indexing(), statement.assignment()) {
            (Some((_, at)), Some((_, new))) => {
                Some(format!("{text} = {text}[:{at}] + {} + {text}[{} + 1:]", new.atom(), at.atom()))
            }
            _ => {
                place.call().and_then(|call| call.inside(&["append"])).map(|item| format!("{text} += {item}"))
            }
        };
        Found::new(
            value.story(),
            "Can text be changed once it has been made?",
            "Text never changes in place. A changed text is always a new one.",
        )
        .plain_fact()
        .ending_at(place, 0.6, rebuilt.map(|code| statement.replace(code)).unwrap_or_default())
    },
};

const TUPLE_CHANGED: Mistake = Mistake {
    name: "tuple-changed",
    summary: "tried to change a tuple or a range",
    recognise: |scene| {
        let Misfit { value, failure, .. } =
            changed(scene, ValueKind::Tuple).or_else(|| changed(scene, ValueKind::Range))?;
        let origin = value.origin().node();
        let mut found = Found::new(
            value.story(),
            format!("Can a {} be changed after it is made?", value.type_name()),
            format!("A {} is fixed once it is made. Not every kind of sequence is.", value.type_name()),
        );
        let items: Vec<_> = origin.children(Role::Elts).map(Node::item).collect();
        if origin.is(Kind::Tuple) {
            found.at(origin, 0.8, origin.replace(format!("[{}]", items.join(", "))));
        } else if let Some(function) = origin.child(Role::Func).filter(|it| it.is_name("tuple")) {
            found.at(function, 0.75, function.replace("list"));
        } else if origin.is(Kind::Call) {
            found.at(origin, 0.7, origin.wrap("list"));
        }
        found.ending_at(failure.node(), 0.25, Fix::new())
    },
};

const POP_AND_REMOVE: Mistake = Mistake {
    name: "pop-and-remove-confused",
    summary: "mixed up removing by position and removing by value",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, ValueError, IndexError])?;
        let call = failure.node();
        let (list, given) =
            (failure.part(call.receiver()?).filter(|list| list.is(ValueKind::List))?, failure.argument(0)?);
        let is_item = list.shown().split([',', '[', ']']).any(|item| item.trim() == given.shown());
        let is_position = given.is(ValueKind::Int) && given.number()? < list.length()? as f64;
        let meant = match call.callee() {
            "pop" if is_item || !given.is_number() && given.type_name() == list.item_type() => "remove",
            "remove" if is_position => "pop",
            _ => return None,
        };
        let method = call.child(Role::Func)?;
        Found::new(
            format!(
                "On line {}, {}() is given {}, and {}.",
                call.line(),
                call.callee(),
                given.described(),
                list.holding()
            ),
            format!("Does {}() want a position or a value?", call.callee()),
            if meant == "remove" {
                "pop() takes a position, not the value to look for."
            } else {
                "remove() takes the value to look for, not a position."
            },
        )
        .ending_at(method, 0.7, method.set_name(meant))
    },
};

const ITEM_NOT_THERE: Mistake = Mistake {
    name: "item-not-there",
    summary: "removed or looked for an item that is not there",
    recognise: |scene| {
        let failure =
            scene.raised(&[ValueError, KeyError]).filter(|it| it.node().calls(&["remove", "index"]))?;
        let call = failure.node();
        let (container, item) = (failure.part(call.receiver()?)?, failure.argument(0)?);
        let mut found = Found::new(
            format!("{} At that moment {}.", item.story(), container.holding()),
            format!("What does {}() do when it finds nothing?", call.callee()),
            format!("{}() fails unless exactly that value is there.", call.callee()),
        );
        mend_key(&mut found, item, container);
        found.ending_at(call.statement(), 0.3, Fix::new())
    },
};

/// A call in the loop that took something out of `items`, without leaving the loop at once.
fn removal<'a>(repeat: Node<'a>, items: Node) -> Option<Node<'a>> {
    repeat.subtree().find(|call| {
        let leaves =
            || call.statement().next().is_some_and(|it| matches!(it.kind, Kind::Break | Kind::Return));
        call.calls(&["remove", "pop"])
            && call.count() > 0
            && call.receiver().is_some_and(|it| it.reads_like(items))
            && !leaves()
    })
}
