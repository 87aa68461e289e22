//! Edits of conditions, and of the branches that they choose between.

use Operator::*;

use super::pantry::{few, values_of};
use super::site::{Site, is_sized, is_worked_out, kind_of, literal_for, other_prints, quoted};
use super::symptoms;
use crate::experiments::proposal::{Idea, TAILORED};
use crate::mistakes::kit::prelude::*;

pub(super) fn offer(site: &mut Site) {
    let node = site.node;
    match node.kind {
        Kind::Compare => compare(site),
        Kind::BoolOp => connect(site),
        Kind::IfExp => {
            let sides = node.child(Role::Body).zip(node.child(Role::Orelse));
            site.offer(Idea::Branch, "swap sides", sides.map(|(yes, no)| yes.swap(no)).unwrap_or_default());
        }
        _ => {}
    }
    let is_operand = node.parent().is_some_and(|parent| parent.is(Kind::BoolOp));
    let is_test = matches!(node.role, Role::Test | Role::Ifs);
    if (is_test || is_operand || node.held(ValueKind::Bool))
        && !matches!(node.kind, Kind::Compare | Kind::UnaryOp)
    {
        site.offer_templates(Idea::Condition, &["not #"]);
    }
    if is_test || (node.held(ValueKind::Bool) && node.held_by(Kind::Return, Role::Value).is_some()) {
        let tight = if node.operator() == Some(Or) { node.atom() } else { node.to_string() };
        for symptom in symptoms::at(site) {
            let (kind, traits) = (symptom.kind, [("used", symptom.is_used)]);
            let text = if matches!(kind, "past the end" | "none" | "empty" | "absent") {
                format!("{} and {tight}", symptom.fails)
            } else {
                format!("{tight} and {}", symptom.fails)
            };
            site.offer_with(Idea::Check, format!("and not {kind}"), node.replace(text), &traits);
            site.offer_with(
                Idea::Check,
                format!("or {kind}"),
                node.replace(format!("{node} or {}", symptom.holds)),
                &traits,
            );
        }
    }
}

fn compare(site: &mut Site) {
    let node = site.node;
    let operands: Vec<_> = node.children.iter().map(|&id| node.at(id)).collect();
    for (pair, &old) in operands.windows(2).zip(&node.operators) {
        let (left, right) = (pair[0], pair[1]);
        let gap = &node.run.program.file_of(node.id).text[left.bytes.end..right.bytes.start];
        let Some(start) = gap.find(old.symbol()).map(|at| left.bytes.end + at) else { continue };
        let is_number = left.value().is_none_or(|value| value.number.is_some());
        let others: &[Operator] = match old {
            In | NotIn => &[In, NotIn, Eq, NotEq],
            Is | IsNot => &[Is, IsNot, Eq, NotEq],
            // Text is seldom meant to be put in order, though that often passes a few tests.
            Eq | NotEq if !is_number => &[Eq, NotEq, In, NotIn],
            _ => &[Lt, LtE, Gt, GtE, Eq, NotEq],
        };
        let met = |it: &&crate::run::Value| {
            right.text() == it.text || right.value().is_some_and(|own| own.text == it.text)
        };
        let traits = [("were equal", values_of(left).iter().any(met))];
        for &new in others {
            let is_boundary = matches!((old, new), (Lt, LtE) | (LtE, Lt) | (Gt, GtE) | (GtE, Gt));
            let symbol = if matches!(new, In | NotIn) && !gap.contains(' ') {
                format!(" {} ", new.symbol())
            } else {
                new.symbol().into()
            };
            let fix = node.splice(start..start + old.symbol().len(), symbol);
            let idea = if is_boundary { Idea::Boundary } else { Idea::Condition };
            site.offer_with(idea, format!("{} to {}", old.symbol(), new.symbol()), fix, &traits);
        }
    }
    if let [low, _, high] = operands[..] {
        site.offer(Idea::Order, "swap limits", low.swap(high));
    }
    let Some((left, operator, right)) = node.sides() else { return };
    if operator == Eq && right.string().is_some() {
        site.offer(Idea::Condition, "contains", node.replace(format!("{right} in {left}")));
    }
    if matches!(operator, In | NotIn) && is_sized(kind_of(left)) {
        site.offer(Idea::Order, "swap in", left.swap(right));
    }
    if matches!(operator, Eq | In) && left.held(ValueKind::Str) {
        let (text, part) = if operator == Eq { (left, right) } else { (right, left) };
        for method in ["startswith", "endswith"] {
            let whole = text.indexing().map_or(text, |(whole, _)| whole).atom();
            site.offer(Idea::Condition, method, node.replace(format!("{whole}.{method}({part})")));
        }
    }
    if operator == Eq && right.is(Kind::Constant) {
        for value in
            few(values_of(left)).into_iter().filter(|it| it.text != right.text() && it.object.is_none())
        {
            let other = value.string.as_deref().map_or(value.text.clone(), |text| quoted(text, right));
            let is_akin =
                value.string.as_deref().zip(right.string()).is_some_and(|(met, own)| is_typo(met, own));
            site.offer_with(
                Idea::Check,
                "or what it met",
                node.replace(format!("{left} in ({right}, {other})")),
                &[("typo", is_akin), (TAILORED, true)],
            );
        }
    }
}

fn connect(site: &mut Site) {
    let node = site.node;
    let operands: Vec<_> = node.children(Role::Values).collect();
    let (old, new) = if node.operator() == Some(And) { ("and", "or") } else { ("or", "and") };
    let source = &node.run.program.file_of(node.id).text;
    let flip = |pair: &[Node]| {
        let start = pair[0].bytes.end + source[pair[0].bytes.end..pair[1].bytes.start].find(old)?;
        Some(node.splice(start..start + old.len(), new))
    };
    let flips: Vec<_> = operands.windows(2).filter_map(flip).collect();
    site.offer(Idea::Condition, format!("{old} to {new}"), flips.concat());
    if operands[0].held(ValueKind::Set) {
        let parts: Vec<_> = operands.iter().map(|operand| operand.atom()).collect();
        site.offer(
            Idea::Arithmetic,
            "set operator",
            node.replace(parts.join(if old == "and" { " & " } else { " | " })),
        );
    }
    for (pair, flip) in operands.windows(2).zip(flips).take(4) {
        site.offer(
            Idea::Order,
            "swap conditions",
            both(pair[0].replace_with(pair[1]), pair[1].replace_with(pair[0])),
        );
        site.offer(Idea::Condition, format!("one {old} to {new}"), flip);
    }
    for operand in operands.iter().filter(|_| operands.len() > 2).take(6) {
        let rest: Vec<_> = operands
            .iter()
            .filter(|it| *it != operand)
            .map(|it| if it.is(Kind::BoolOp) { it.atom() } else { it.to_string() })
            .collect();
        site.offer(Idea::Condition, "drop a condition", node.replace(rest.join(&format!(" {old} "))));
    }
    // `x == 1 or 2` and `x or y == 1` each compare only once.
    if let Some((left, operator, right)) = operands.iter().find_map(|it| it.of_kind(Kind::Compare)?.sides()) {
        let spelt_out = |bare: &Node| match bare.id > left.id {
            true => bare.replace(format!("{left} {} {bare}", operator.symbol())),
            false => bare.replace(format!("{bare} {} {right}", operator.symbol())),
        };
        let bare =
            operands.iter().filter(|it| matches!(it.kind, Kind::Constant | Kind::Name | Kind::Subscript));
        site.offer(Idea::Condition, "compare each", bare.flat_map(spelt_out).collect());
    }
    if let ([first, second], "or") = (&operands[..], old) {
        let inner = |node: Node<'_>| {
            node.of_kind(Kind::BoolOp).map(|it| {
                [it.children[0], it.children[it.children.len() - 1]].map(|id| it.at(id).bytes.clone())
            })
        };
        let bracket =
            |start: usize, end: usize| [node.splice(start..start, "("), node.splice(end..end, ")")].concat();
        if let Some([_, last]) = inner(*first) {
            site.offer(Idea::Grouping, "a and (b or c)", bracket(last.start, second.bytes.end));
        }
        if let Some([head, _]) = inner(*second) {
            site.offer(Idea::Grouping, "(a or b) and c", bracket(first.bytes.start, head.end));
        }
    }
}

fn body(node: Node, role: Role) -> String {
    node.children(role).map(Node::block).collect::<Vec<_>>().join("\n")
}

/// A statement with those below it, and their unindented lines.
pub(super) fn rest_of_block(statement: Node) -> (Vec<Node>, String) {
    let rest: Vec<_> = std::iter::successors(Some(statement), |it| it.next()).collect();
    let lines = rest.iter().map(|it| it.block()).collect::<Vec<_>>().join("\n");
    (rest, lines)
}

/// Unindented lines, put under a header.
pub(super) fn under(near: Node, header: &str, lines: &str) -> String {
    lines.lines().fold(header.into(), |text, line| format!("{text}\n{}{line}", near.indent_step()))
}

/// Replaces the statements of a block with unindented lines.
fn set_body(node: Node, role: Role, lines: &str) -> Fix {
    let mut statements = node.children(role);
    let first = statements.next().map(|first| first.replace_block(lines)).unwrap_or_default();
    if first.is_empty() {
        first
    } else {
        first.into_iter().chain(statements.flat_map(Node::delete)).collect()
    }
}

pub(super) fn offer_branches(site: &mut Site) {
    let (node, start) = (site.node, site.node.bytes.start);
    let keyword = |old: &str, new: &str| node.splice(start..start + old.len(), new);
    let is_open = |it: Node| {
        it.subtree()
            .rfind(|last| {
                last.is(Kind::If) && (*last == it || last.is_elif() && last.indentation() == it.indentation())
            })
            .is_some_and(|last| last.child(Role::Orelse).is_none())
    };
    if let Some(above) =
        node.previous().filter(|it| it.is(Kind::If) && is_open(*it) && !it.mentions("__name__"))
    {
        if node.is(Kind::If) {
            site.offer(Idea::Branch, "if to elif", keyword("if", "elif"));
        }
        site.offer(Idea::Branch, "under else", node.nest("else:", ""));
        let (rest, lines) = rest_of_block(node);
        let moved = node.replace_block(under(above, "else:", &lines));
        site.offer(
            Idea::Branch,
            "the rest under else",
            both(moved, rest[1..].iter().flat_map(|it| it.delete()).collect()),
        );
    }
    if node.is(Kind::While) {
        site.offer(Idea::Branch, "while to if", keyword("while", "if"));
    }
    if !node.is(Kind::If) {
        return;
    }
    match node.is_elif() {
        true => site.offer(Idea::Branch, "elif to if", keyword("elif", "if")),
        false => {
            site.offer(Idea::Branch, "if to while", keyword("if", "while"));
            site.offer(Idea::ExtraStep, "always", node.replace_block(body(node, Role::Body)));
        }
    }
    let (Some(test), Some(last)) = (node.child(Role::Test), node.children(Role::Body).next_back()) else {
        return;
    };
    let add = |lines: String| node.insert_after(under(node, "else:", &lines));
    match node.child(Role::Orelse) {
        Some(next) if next.is_elif() => {
            let tests = next.child(Role::Test).map(|other| test.swap(other)).unwrap_or_default();
            let bodies = both(
                set_body(node, Role::Body, &body(next, Role::Body)),
                set_body(next, Role::Body, &body(node, Role::Body)),
            );
            site.offer(Idea::Order, "swap branches", both(tests, bodies));
        }
        Some(first) => {
            let (yes, no) = (body(node, Role::Body), body(node, Role::Orelse));
            site.offer(
                Idea::Branch,
                "swap bodies",
                both(set_body(node, Role::Body, &no), set_body(node, Role::Orelse, &yes)),
            );
            let without = node.splice(last.bytes.end..node.bytes.end, "");
            site.offer(Idea::ExtraStep, "drop else", without.clone());
            site.offer(Idea::Branch, "after, not else", both(without.clone(), node.insert_after(&no)));
            if let Some(repeat) = first.loops().next() {
                site.offer(Idea::Placement, "else after the loop", both(without, repeat.insert_after(&no)));
            }
        }
        None => {
            let verb = if last.is(Kind::Return) { "return @" } else { "print(@)" };
            for word in site.pantry.wanted.iter().take(3) {
                site.offer_with(
                    Idea::Branch,
                    format!("else {verb}"),
                    add(verb.replace('@', &literal_for(word, node))),
                    &[(TAILORED, is_worked_out(word))],
                );
            }
            for variable in site.variables().into_iter().filter(|it| !it.is_read) {
                site.offer(
                    Idea::Branch,
                    format!("else {verb} unread"),
                    add(verb.replace('@', variable.name)),
                );
            }
            for (again, is_wanted) in other_prints(site) {
                site.offer_with(
                    Idea::Branch,
                    "else print again",
                    add(again.to_string()),
                    &[("wanted", is_wanted)],
                );
            }
            for jump in ["break", "continue"].into_iter().filter(|_| node.loops().next().is_some()) {
                site.offer(Idea::Branch, format!("else {jump}"), add(jump.into()));
            }
        }
    }
    if node.is_elif() && node.child(Role::Orelse).is_none() {
        let header = node.run.program.header_bytes(node.id);
        site.offer(Idea::Branch, "elif to else", node.splice(header, "else:"));
    }
}
