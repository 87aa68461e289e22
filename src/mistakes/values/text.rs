//! A number where text was needed.

use super::numbers::{CONVERSIONS, builds_message};
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[NUMBER_JOINED_TO_TEXT, NUMBER_USED_AS_TEXT, JOIN_OF_NUMBERS];

const NUMBER_JOINED_TO_TEXT: Mistake = Mistake {
    name: "number-joined-to-text",
    summary: "joined text to something that is not text",
    recognise: |scene| {
        let Misfit { value, failure, .. } = scene.misfit(|misfit| {
            let node = misfit.failure.node();
            misfit.need == Need::Text && (node.operator() == Some(Operator::Add) || node.calls(&["write"]))
        })?;
        let mut found = Found::new(
            value.story(),
            format!("Is {} text?", value.node().brief()),
            format!(
                "Only text can be {}. Python converts no other value by itself.",
                if failure.node().is(Kind::Call) { "written to a file" } else { "joined to text" }
            ),
        );
        let is_message = builds_message(failure) || failure.node().is(Kind::Call);
        let is_meant_as_number = |it: Seen| {
            conversion(it).is_some() || it.origin().node().calls(&["input"]) && it.length() == Some(0)
        };
        let is_sum = failure
            .sides()
            .is_some_and(|(left, _, right)| is_meant_as_number(left) || is_meant_as_number(right));
        // Making text of None, or of a number that was to be added, would only hide the mistake.
        let strength = match value.kind() {
            ValueKind::None | ValueKind::Function | ValueKind::Class => return None,
            // A test such as `islower()` stands where its namesake, which gives text, was meant.
            ValueKind::Bool
                if value.node().callee().starts_with("is") && value.node().receiver().is_some() =>
            {
                return None;
            }
            _ if !value.node().is_read() || is_sum && !is_message => return None,
            ValueKind::Int | ValueKind::Float | ValueKind::Bool if is_message => 0.8,
            _ => 0.5,
        };
        let (node, end) = (value.node(), end_of_sum(value.node()));
        let sum = &node.run.program.file_of(node.id).text[node.bytes.start..end];
        found.at(node, strength, node.splice(node.bytes.start..end, format!("str({sum})")));
        Some(found)
    },
};

const NUMBER_USED_AS_TEXT: Mistake = Mistake {
    name: "number-used-as-text",
    summary: "treated a number as a string of digits",
    recognise: |scene| {
        let Misfit { value, need, failure } = scene.misfit(|misfit| {
            let is_joining = misfit.failure.node().operator() == Some(Operator::Add);
            let as_text =
                misfit.need == Need::Text && !is_joining && !misfit.failure.node().calls(&["write"]);
            misfit.value.is_number()
                && (as_text || misfit.needs_container() || has_method(ValueKind::Str, misfit.attribute()))
        })?;
        let mut found = Found::new(
            value.story(),
            "Does a number have characters, the way text does?",
            "A number is one value, with no length, items or characters. Only text that spells it has \
             digits.",
        );
        let origin = value.origin().node();
        let was_text = origin.inside(CONVERSIONS).is_some_and(|text| text.held(ValueKind::Str));
        let is_comparison = failure.node().is(Kind::Compare)
            && conversion(failure.sides()?.0).or(conversion(failure.sides()?.2)).is_some();
        let is_sure = matches!(need, Need::Text | Need::Attribute);
        ((is_sure || was_text) && !is_comparison && value.node().role != Role::Iter).then_some(())?;
        if was_text && value.reads().iter().all(|read| !read.is(Kind::Subscript)) {
            found.at(origin, 0.55, origin.unwrap_call());
        }
        found.ending_at(value.node(), if is_sure { 0.5 } else { 0.35 }, value.node().wrap("str"))
    },
};

const JOIN_OF_NUMBERS: Mistake = Mistake {
    name: "join-of-numbers",
    summary: "gave join() items that are not text",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError]).filter(|failure| failure.node().calls(&["join"]))?;
        let list = failure.argument(0).filter(|_| scene.message().starts_with("sequence item"))?;
        // Text made of None or of a list would only hide how that got there.
        let is_numbers = scene.names_type("int") || scene.names_type("float");
        let mut found = Found::new(
            list.story(),
            "What kind of items can join() put together?",
            "join() takes only text, and converts nothing by itself.",
        );
        let node = list.node();
        let fix = node
            .child(Role::Elt)
            .map_or_else(|| node.replace(format!("map(str, {node})")), |it| it.wrap("str"));
        found.at(
            node.child(Role::Elt).unwrap_or(node),
            if is_numbers { 0.65 } else { 0.2 },
            only_if(is_numbers, fix),
        );
        let members = scene.message().rsplit(' ').nth(1).into_iter();
        if let Some(member) = members.flat_map(|name| scene.members(name)).next() {
            found.at(member.node(), 0.4, only_if(is_numbers, member.node().wrap("str")));
        }
        Some(found)
    },
};

/// Where the arithmetic that starts at `a` ends, in `"Left: " + a - b` or `"Next: " + a + 1`.
fn end_of_sum(first: Node) -> usize {
    let mut joined = first.held_by(Kind::BinOp, Role::Right).filter(|it| it.bytes.end == first.bytes.end);
    let mut end = first.bytes.end;
    while let Some(outer) = joined.and_then(|it| {
        it.held_by(Kind::BinOp, Role::Left).filter(|outer| outer.bytes.start == it.bytes.start)
    }) {
        if outer.operator() != Some(Operator::Sub) && outer.offset().is_none() {
            break;
        }
        (joined, end) = (Some(outer), outer.bytes.end);
    }
    end
}
