//! A container where one of its items was meant, and an item where the container was.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[WHOLE_FOR_ITEM, ITEM_FOR_WHOLE, POSITION_FOR_ITEM];

const WHOLE_FOR_ITEM: Mistake = Mistake {
    name: "whole-for-item",
    summary: "used a whole list or record where one item was meant",
    recognise: |scene| {
        let misfit = scene.misfit(|misfit| {
            let is_container =
                matches!(misfit.value.kind(), ValueKind::List | ValueKind::Tuple | ValueKind::Dict);
            let wants_one = misfit.needs_number() || matches!(misfit.need, Need::Text | Need::Hashable);
            is_container
                && (wants_one || has_method(ValueKind::Str, misfit.attribute()) || misfit.wants_instance())
        })?;
        let value = misfit.value;
        let (node, origin) = (value.node(), value.origin().node());
        let mut found = Found::new(
            value.story(),
            format!("Is all of {} needed here, or one item of it?", node.brief()),
            format!("What works on one item does not work on a whole {}.", value.type_name()),
        );
        let is_item = |header: Node<'_>, read: Node<'_>| {
            let (target, source) = (header.child(Role::Target)?, header.child(Role::Iter)?);
            match source.reads_like(read) {
                _ if source.contains(read) => None,
                true => Some((0.85, read.replace(target.item()))),
                false => source.calls(&["range"]).then(|| (0.6, read.append(format!("[{target}]")))),
            }
        };
        let reads = value.reads().into_iter().filter(|it| it.is(Kind::Name) || *it == node);
        for (read, share) in reads.zip([1.0, 0.8, 0.8]) {
            let (strength, fix) =
                read.loops().find_map(|header| is_item(header, read)).unwrap_or((0.42, Fix::new()));
            found.at(read, strength * share, fix);
        }
        let call = misfit.failure.node();
        if call.inside(&["int", "float"]).is_some() {
            found.at(call, 0.65, call.replace(format!("[{}(item) for item in {node}]", call.callee())));
        }
        if origin.is(Kind::List) && origin.children.len() == 1 {
            found.at(origin, 0.6, origin.replace_with(origin.child(Role::Elts)?));
        }
        Some(found)
    },
};

const ITEM_FOR_WHOLE: Mistake = Mistake {
    name: "item-for-whole",
    summary: "used one item where a list or record was needed",
    recognise: |scene| {
        let wants_more = |it: Misfit| it.needs_container() || has_method(ValueKind::List, it.attribute());
        let value = scene.misfit(|misfit| wants_more(misfit) && misfit.value.is_number())?.value;
        let item = value.reads().into_iter().find(|read| read.is(Kind::Subscript));
        let place = item.unwrap_or(value.node());
        let mut found = Found::new(
            value.story(),
            format!("Is {} on line {} one value, or a collection of them?", place.brief(), place.line()),
            "A number has no items to count, pick or go through.",
        );
        found.at(value.origin().node(), 0.3, Fix::new());
        found.at(value.node(), 0.32, Fix::new());
        item.iter().for_each(|&item| {
            found.at(item, 0.45, item.child(Role::Value).map(|it| item.replace(it)).unwrap_or_default())
        });
        Some(found)
    },
};

const POSITION_FOR_ITEM: Mistake = Mistake {
    name: "position-for-item",
    summary: "used a loop's position as if it were the item",
    recognise: |scene| {
        let (value, source, list) = scene.misfits().into_iter().find_map(|Misfit { value, .. }| {
            let source = value.turn_of()?.0.child(Role::Iter).filter(|source| source.calls(&["range"]))?;
            Some((value, source, source.subtree().find_map(|part| part.inside(&["len"]))?))
        })?;
        let counter = value
            .copies()
            .map(Seen::node)
            .filter(|it| it.is(Kind::Name) && it.context == Context::Load)
            .last()?;
        let mut found = Found::new(
            value.story(),
            format!("What does a loop over {} give each time round?", source.brief()),
            "It gives positions, not the items that are at them.",
        );
        found.at(counter, 0.6, counter.replace(format!("{list}[{counter}]")));
        found.ending_at(source, 0.45, source.replace(list))
    },
};
