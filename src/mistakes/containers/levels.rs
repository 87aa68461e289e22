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
        let is_single = value.length() == Some(1);
        let reads = value.copies().filter(|it| it.action == Action::Evaluated).map(Seen::node);
        for (step, read) in reads.filter(|it| it.is(Kind::Name) || *it == node).take(3).enumerate() {
            let strength = if step == 0 { 0.42 } else { 0.3 };
            for header in read
                .loops()
                .filter(|header| !header.child(Role::Iter).is_some_and(|it| it.contains(read)))
                .take(2)
            {
                let Some((target, source)) = header.child(Role::Target).zip(header.child(Role::Iter)) else {
                    continue;
                };
                if source.reads_like(read) {
                    found.at(read, strength + 0.45, read.replace(target.item()));
                } else if source.calls(&["range"]) || value.is(ValueKind::Dict) {
                    found.at(read, strength + 0.2, read.append(format!("[{target}]")));
                }
            }
            found.at(read, strength, only_if(is_single, read.append("[0]")));
        }
        if let Some(call) = misfit.failure.node().inside(&["int", "float"]).and(Some(misfit.failure.node())) {
            found.at(call, 0.65, call.replace(format!("[{}(item) for item in {node}]", call.callee())));
        }
        if origin.is(Kind::List) && origin.children.len() == 1 {
            found.at(origin, 0.6, origin.replace_with(origin.child(Role::Elts)?));
        } else if origin.calls(&["readlines", "choices", "sample", "findall", "split"]) {
            found.at(origin, 0.15, only_if(is_single, origin.append("[0]")));
            let single = [("readlines", "read"), ("choices", "choice")]
                .into_iter()
                .find(|pair| origin.calls(&[pair.0]));
            if let Some(((_, meant), method)) = single.zip(origin.child(Role::Func)) {
                found.at(method, 0.6, method.set_name(meant));
            }
        } else if let Some(slice) = origin.child(Role::Slice).filter(|it| it.is(Kind::Slice)) {
            found.at(
                slice,
                0.4,
                slice.child(Role::Lower).map(|start| slice.replace(start)).unwrap_or_default(),
            );
        }
        Some(found)
    },
    inject: |run| {
        each(run, Kind::Subscript, |item| {
            let (container, index) = item.indexing()?;
            (item.context == Context::Load && !index.is(Kind::Slice)).then(|| item.replace(container))
        })
    },
};

const ITEM_FOR_WHOLE: Mistake = Mistake {
    name: "item-for-whole",
    summary: "used one item where a list or record was needed",
    recognise: |scene| {
        let value = scene
            .misfit(|misfit| {
                let wants_more = misfit.needs_container()
                    || has_method(ValueKind::List, misfit.attribute())
                    || misfit.wants_instance();
                wants_more
                    && (misfit.value.is_number()
                        || misfit.value.is(ValueKind::Bool)
                        || misfit.value.is(ValueKind::Str) && misfit.need == Need::Attribute)
            })?
            .value;
        let mut found = Found::new(
            value.story(),
            format!("Is {} one value, or a collection of them?", value.node().brief()),
            "A single value cannot stand in for a list or record that holds it.",
        );
        let reads: Vec<_> =
            value.copies().filter(|it| it.action == Action::Evaluated).map(Seen::node).collect();
        if let Some(item) = reads.iter().find(|it| matches!(it.kind, Kind::Subscript | Kind::Attribute)) {
            found.at(*item, 0.45, item.replace(item.child(Role::Value)?));
            if let Some((_, index)) = item.indexing().filter(|(_, index)| !index.is(Kind::Slice)) {
                found.at(index, 0.3, index.replace(format!("{index}:")));
            }
        }
        if let Some(item) = value.node().held_by(Kind::Subscript, Role::Value) {
            found.at(item, 0.35, item.replace(value.node()));
        }
        let origin = value.origin().node();
        if origin.is_read() {
            found.at(
                origin,
                0.35,
                only_if(origin.is(Kind::Constant) && origin != value.node(), origin.enlist()),
            );
        }
        found.ending_at(value.node(), 0.3, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Name, |name| {
            let is_handed_on = matches!(name.role, Role::Args)
                || name.parent()?.is(Kind::Assign) && name.role == Role::Value;
            (is_handed_on && name.held(ValueKind::List)).then(|| name.append("[0]"))
        })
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
    inject: |run| {
        each(run, Kind::Subscript, |item| {
            let (_, counter) = item.indexing().filter(|_| item.context == Context::Load)?;
            item.loops()
                .filter_map(|header| header.child(Role::Target))
                .any(|it| it.reads_like(counter))
                .then(|| item.replace(counter))
        })
    },
};
