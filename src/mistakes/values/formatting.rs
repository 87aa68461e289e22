//! Format strings that do not match the values given to them.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[PERCENT_VALUES, FORMAT_VALUES];

const PERCENT_VALUES: Mistake = Mistake {
    name: "percent-values-mismatch",
    summary: "gave a % format the wrong number of values",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, ValueError])?;
        let (template, Operator::Mod, values) = failure.sides()? else { return None };
        let text =
            template.string().filter(|text| text.contains('%') || template.node().is(Kind::Constant))?;
        let slots = text.replace("%%", "").matches('%').count();
        let given = if values.is(ValueKind::Tuple) { values.length()? as usize } else { 1 };
        (slots != given).then_some(())?;
        let mut found = Found::new(
            format!(
                "The text on line {} has {}, and is given {}.",
                template.node().line(),
                counted(slots, "% sign"),
                counted(given, "value")
            ),
            "Which value goes with each % sign?",
            "Each % takes one value, and several values have to come as one tuple. A % that is only a \
             percent sign counts too, unless it is doubled.",
        );
        let (node, right) = (failure.node(), values.node());
        let strays: Vec<_> =
            std::iter::successors(node.next(), |item| item.next()).take(slots.saturating_sub(1)).collect();
        if values.is(ValueKind::List) {
            found.at(right, 0.6, right.wrap("tuple"));
            found.at(values.origin().node(), 0.55, values.origin().node().wrap("tuple"));
        } else if let Some(last) = strays.last().filter(|_| given == 1) {
            let items: Vec<_> = [right].iter().chain(&strays).map(Node::to_string).collect();
            found.at(
                right,
                0.8,
                node.splice(right.bytes.start..last.bytes.end, format!("({})", items.join(", "))),
            );
        }
        found.at(right, 0.45, Fix::new());
        found.ending_at(template.origin().node(), 0.45, Fix::new())
    },
};

const FORMAT_VALUES: Mistake = Mistake {
    name: "format-values-mismatch",
    summary: "gave format() fewer values than the text has places",
    recognise: |scene| {
        let failure =
            scene.raised(&[IndexError, KeyError]).filter(|failure| failure.node().calls(&["format"]))?;
        let call = failure.node();
        let template = failure.part(call.receiver()?)?.origin().node();
        let mut found = Found::new(
            format!(
                "On line {}, format() is given {} for {}.",
                call.line(),
                counted(call.children.len() - 1, "value"),
                template.brief()
            ),
            "Which value goes into each pair of braces?",
            "Each {} takes the next value, numbers in braces count from 0, and a name in braces needs an \
             argument of that name.",
        );
        let is_named = |it: &Node| template.text().contains(&format!("{{{it}"));
        let is_packed = |it: &Node| it.held(ValueKind::Tuple) || it.held(ValueKind::List);
        if let Some(only) = call.inside(&["format"]).filter(is_packed) {
            found.at(only, 0.8, only.replace(format!("*{}", only.atom())));
        } else if call.argument(0).is_some() && call.arguments().iter().all(is_named) {
            found.at(call, 0.7, call.set_arguments(call.arguments().iter().map(|it| format!("{it}={it}"))));
        }
        found.at(call, 0.5, Fix::new());
        found.ending_at(template, 0.45, Fix::new())
    },
};
