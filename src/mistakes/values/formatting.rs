//! Format strings that do not match the values given to them.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[PERCENT_VALUES, FORMAT_VALUES, FORMAT_CODE];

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
    inject: |run| {
        each(run, Kind::BinOp, |node| {
            let (template, Operator::Mod, values) = node.sides()? else { return None };
            let inner = values.of_kind(Kind::Tuple)?.text().strip_prefix('(')?.strip_suffix(')')?;
            (template.string().is_some() && node.role == Role::Args).then(|| values.replace(inner))
        })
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
        let name = scene.message().trim_matches('\'');
        if let Some(only) =
            call.inside(&["format"]).filter(|only| only.held(ValueKind::Tuple) || only.held(ValueKind::List))
        {
            found.at(only, 0.8, only.replace(format!("*{}", only.atom())));
        } else if let Some(table) = call.inside(&["format"]).filter(|it| it.held(ValueKind::Dict)) {
            found.at(table, 0.8, table.replace(format!("**{}", table.atom())));
        } else if scene.has_raised(KeyError) {
            let fix = template.replace(template.text().replace(&format!("{{{name}"), "{"));
            let is_named = |it: &Node| template.text().contains(&format!("{{{it}"));
            if !call.arguments().is_empty() && call.arguments().iter().all(is_named) {
                found.at(
                    call,
                    0.7,
                    call.set_arguments(call.arguments().iter().map(|it| format!("{it}={it}"))),
                );
                return found.ending_at(template, 0.35, fix);
            }
            found.at(template, 0.6, fix);
        }
        found.at(call, 0.5, Fix::new());
        found.ending_at(template, 0.45, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            Some(call.arguments().last().filter(|_| call.calls(&["format"]))?.remove_item())
        })
    },
};

const FORMAT_CODE: Mistake = Mistake {
    name: "wrong-format-code",
    summary: "used a format code that does not suit the value",
    recognise: |scene| {
        let failure =
            scene.raised(&[ValueError]).filter(|_| scene.message().to_lowercase().contains("format"))?;
        let node = failure.node();
        let template = match node.kind {
            Kind::JoinedStr => node,
            Kind::BinOp => node.child(Role::Left)?,
            _ if node.calls(&["format"]) => node.receiver().or(node.argument(1))?,
            _ => node.ancestors().find(|outer| outer.is(Kind::JoinedStr))?,
        };
        let found = Found::new(
            format!("Line {} could not lay out a value with {}.", node.line(), template.brief()),
            "What kind of value does the format code expect?",
            "Each code suits certain values only: d, for one, takes nothing but whole numbers.",
        );
        let fix = match template.text().contains("d}") {
            true => template.replace(template.text().replace("d}", ".0f}")),
            false => Fix::new(),
        };
        found.ending_at(template, if scene.names_type("str") { 0.2 } else { 0.55 }, fix)
    },
    inject: |run| {
        each(run, Kind::JoinedStr, |text| {
            let code = [".0f}", ".1f}", ".2f}"].into_iter().find(|code| text.text().contains(code))?;
            Some(text.replace(text.text().replacen(code, "d}", 1)))
        })
    },
};
