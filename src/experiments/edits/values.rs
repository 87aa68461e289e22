//! Edits of any expression: another value in its place, a step more or less, another operator.

use Operator::*;

use super::pantry::few;
use super::site::{Site, is_number, is_sized, kind_of, opposite, quoted, written};
use crate::experiments::proposal::{Idea, TAILORED};
use crate::mistakes::kit::prelude::*;

/// How many variables an expression is combined with.
const MOST_PARTNERS: usize = 5;

const ARITHMETIC: &[Operator] = &[Add, Sub, Mult, Div, FloorDiv, Mod];

pub(super) fn offer(site: &mut Site) {
    let node = site.node;
    if node.is_discarded() || matches!(node.kind, Kind::Slice | Kind::Starred) || node.call().is_some() {
        return;
    }
    replace(site);
    if !node.is_read() {
        return;
    }
    unwrap(site);
    match kind_of(node) {
        _ if node.is(Kind::Constant) => {}
        Some(ValueKind::Int | ValueKind::Float) => calculate(site),
        Some(ValueKind::Str) => site.offer_templates(
            Idea::Conversion,
            &["int(@)", "float(@)", "list(@)", "#.split()", "list(map(int, #.split()))"],
        ),
        // Brackets around one item are better taken off than worked around.
        _ if site.node.children(Role::Elts).count() == 1 => {}
        Some(ValueKind::List | ValueKind::Tuple | ValueKind::Set) => collect(site),
        Some(ValueKind::Dict) => {
            site.offer_templates(Idea::Conversion, &["#.items()", "#.values()", "list(@)", "dict(@)"]);
            site.offer_templates(Idea::Sorting, &["sorted(@)", "sorted(#.items())"]);
        }
        Some(ValueKind::Iterator | ValueKind::Range) => {
            site.offer_templates(Idea::Conversion, &["list(@)"]);
            site.offer_templates(Idea::Sorting, &["sorted(@)", "reversed(@)"]);
        }
        Some(ValueKind::Function | ValueKind::Class) => {
            site.offer_templates(Idea::Result, &["#()"]);
            for variable in site.variables().into_iter().take(MOST_PARTNERS) {
                site.offer(Idea::Result, "call with", node.append(format!("({})", variable.name)));
            }
        }
        Some(ValueKind::File) => site.offer_templates(Idea::Conversion, &["#.read()", "#.readlines()"]),
        Some(ValueKind::Instance) => {
            for name in fields(node) {
                site.offer(Idea::Variable, "attribute", node.append(format!(".{name}")));
            }
        }
        Some(ValueKind::Bool) => site.offer_templates(Idea::Conversion, &["int(@)", "str(@)"]),
        _ => {}
    }
    if is_sized(kind_of(node)) && !node.is(Kind::Constant) {
        pick(site);
    }
}

/// Another variable, or an expression that the student wrote elsewhere.
fn replace(site: &mut Site) {
    let (node, own) = (site.node, kind_of(site.node));
    let is_name = node.is(Kind::Name);
    let stored = node.parent().and_then(Node::assignment).map(|(target, _)| target).filter(|it| *it != node);
    let twin = opposite(node).or(stored).or(node.assigned()).map_or("", Node::text);
    let shape = if !node.is_read() { "target" } else { <&str>::from(node.kind) };
    for variable in site.variables().into_iter().filter(|_| is_name || node.is_read()) {
        let (name, latest) = (variable.name, variable.values.last());
        let is_alike = variable.kind() == own || (is_number(own) && is_number(variable.kind()));
        let traits = [
            ("same type", variable.kind() == own),
            ("unknown", own.is_none()),
            ("typo", is_name && is_typo(node.name(), name)),
            ("alike", is_name && strsim::jaro_winkler(node.name(), name) > 0.8),
            ("never read", !variable.is_read),
            ("in the line", node.statement().mentions(name)),
            ("parameter", variable.binding.is(Kind::Arg)),
            ("loop's own", node.loops().any(|it| it.child(Role::Target).is_some_and(|it| it.mentions(name)))),
            ("wanted", latest.is_some_and(|it| site.pantry.wanted.contains(&it.text.trim_matches('\'')))),
        ];
        // `total / total` ends many a crash, and mends none.
        if name != twin && (is_name || is_alike) {
            site.offer_with(Idea::Variable, format!("{shape} to variable"), node.replace(name), &traits);
        }
        if own == Some(ValueKind::None)
            && node.is(Kind::Constant)
            && variable.kind() == Some(ValueKind::Instance)
        {
            for field in fields(node) {
                site.offer(Idea::Variable, "None to attribute", node.replace(format!("{name}.{field}")));
            }
        }
        if is_sized(variable.kind()) && node.is_read() && (own.is_none() || own == Some(ValueKind::Int)) {
            site.offer(Idea::Variable, format!("{shape} to length"), node.replace(format!("len({name})")));
        }
        if is_name
            && node.is_read()
            && matches!(variable.kind(), Some(ValueKind::List | ValueKind::Str | ValueKind::Dict))
            && name != node.name()
        {
            site.offer(Idea::Position, "index to item", node.replace(format!("{name}[{node}]")));
        }
    }
    for phrase in site.pantry.phrases_at(node).into_iter().filter(|_| node.is_read()) {
        if (own.is_none() || kind_of(phrase) == own) && phrase.text() != twin {
            let traits = [("extends", phrase.text().contains(node.text()))];
            let kind = format!("{shape} to {}", <&str>::from(phrase.kind));
            site.offer_with(Idea::Variable, kind, node.replace_with(phrase), &traits);
        }
    }
    if is_name && node.function().and_then(Node::class).is_some() {
        site.offer(Idea::Variable, "self.", node.replace(format!("self.{node}")));
    }
    let is_set_nowhere = || nodes(node.run).all(|it| it.bound_name() != Some(node.name()));
    if is_name
        && node.is_read()
        && own.is_none()
        && is_set_nowhere()
        && site.variables().iter().all(|it| it.is_read)
    {
        site.offer(Idea::Conversion, "name to text", node.replace(quoted(node.name(), node)));
    } else if !node.is(Kind::Constant) && node.is_read() && own == Some(ValueKind::Int) {
        for number in [0, 1] {
            site.offer(Idea::Number, format!("{shape} to {number}"), node.replace(number));
        }
    }
}

/// The attributes that the program stores anywhere.
fn fields(near: Node<'_>) -> Vec<&str> {
    few(nodes(near.run).filter(|it| it.is(Kind::Attribute) && !it.is_read()).map(Node::name))
}

fn unwrap(site: &mut Site) {
    let node = site.node;
    let parts = node.children.iter().map(|&id| node.at(id)).chain(node.receiver());
    let is_operand =
        |part: &Node| part.is_read() && !matches!(part.role, Role::Func | Role::Test | Role::Slice);
    if node.children.len() <= 3
        && !node.kind.is_comprehension()
        && !node.is(Kind::JoinedStr)
        && !node.calls(&["input", "print"])
    {
        for part in parts.filter(is_operand) {
            let idea = if node.is(Kind::BoolOp) { Idea::Condition } else { Idea::ExtraStep };
            let traits =
                [("same type", kind_of(part) == kind_of(node)), ("literal", part.is(Kind::Constant))];
            let kind = format!("{:?} to its {:?}", node.kind, part.role);
            site.offer_with(idea, kind, node.replace_with(part), &traits);
        }
    }
}

fn calculate(site: &mut Site) {
    let (node, pantry, own) = (site.node, site.pantry, site.number().unwrap_or(f64::NAN));
    let hits = |number: f64| [("wanted", pantry.is_wanted(number))];
    let is_summand =
        node.parent().is_some_and(|parent| parent.is(Kind::BinOp) && parent.operator() == Some(Add));
    for amount in [1, -1].into_iter().filter(|_| !is_summand) {
        let is_aimed = pantry.aim().is_some_and(|(wanted, got)| wanted - got == amount as f64);
        let idea = if node.role == Role::Slice { Idea::Position } else { Idea::Number };
        site.offer_with(idea, format!("{amount:+}"), node.shift(amount), &[("gap", is_aimed)]);
    }
    let is_whole = node.held(ValueKind::Int);
    let has_negative = site.values.iter().any(|value| value.number < Some(0.0));
    let steps = [
        ("# * 2", own * 2.0, true),
        ("# // 2", (own / 2.0).floor(), is_whole),
        ("# / 2", own / 2.0, true),
        ("# % 2", own.rem_euclid(2.0), is_whole),
        ("# ** 2", own * own, own.abs() < 1e6),
        ("# * 100", own * 100.0, !is_whole),
        ("# / 100", own / 100.0, true),
        ("-#", -own, true),
        ("abs(@)", own.abs(), has_negative),
        ("max(0, @)", own.max(0.0), has_negative),
    ];
    for (template, result, _) in steps.into_iter().filter(|step| step.2) {
        site.offer_with(Idea::Arithmetic, template, site.filled(template), &hits(result));
    }
    match is_whole {
        true => site.offer_templates(Idea::Conversion, &["str(@)", "float(@)", "[@]", "range(@)"]),
        false => site.offer_templates(Idea::Conversion, &["str(@)", "int(@)", "round(@)"]),
    }
    if let Some((wanted, got)) = pantry.aim() {
        let places = pantry.difference.map_or(0, |difference| difference.places());
        if !is_whole && places > 0 {
            site.offer_with(
                Idea::Layout,
                "round to places",
                site.filled(&format!("round(@, {places})")),
                &hits(own),
            );
        }
        for (symbol, amount) in
            [("*", wanted / got), ("/", got / wanted), ("+", wanted - got), ("-", got - wanted)]
        {
            if let Some(text) = written(amount).filter(|_| amount > 1.0 && amount.fract() == 0.0) {
                let traits =
                    [("printed", own == got), ("known", pantry.numbers.contains(&amount)), (TAILORED, true)];
                let fix = site.filled(&format!("# {symbol} {text}"));
                site.offer_with(Idea::Arithmetic, format!("{symbol} gap"), fix, &traits);
            }
        }
    }
    let variables = site.variables().into_iter().filter(|it| is_number(it.kind())).take(MOST_PARTNERS);
    let variables = variables
        .map(|it| ("variable", it.name.into(), it.values.last().and_then(|it| it.number), !it.is_read));
    let numbers = pantry.numbers.iter().take(2).map(|&it| ("constant", it.to_string(), Some(it), false));
    for (sort, text, other, is_unread) in
        variables.chain(numbers).filter(|it: &(_, String, _, _)| it.1 != node.text())
    {
        let other = other.unwrap_or(f64::NAN);
        let results =
            [own + other, own - other, own * other, own / other, (own / other).floor(), own % other];
        for (operator, result) in ARITHMETIC.iter().zip(results) {
            let traits = [hits(result)[0], ("never read", is_unread)];
            let (symbol, template) = (operator.symbol(), format!("# {} {text}", operator.symbol()));
            site.offer_with(Idea::Arithmetic, format!("{symbol} {sort}"), site.filled(&template), &traits);
        }
        for (template, result) in
            [("min(@, $)", own.min(other)), ("max(@, $)", own.max(other)), ("$ - #", other - own)]
        {
            let fix = site.filled(&template.replace('$', &text));
            site.offer_with(Idea::Arithmetic, format!("{template} {sort}"), fix, &hits(result));
        }
    }
}

fn collect(site: &mut Site) {
    site.offer_templates(Idea::Sorting, &["sorted(@)", "sorted(@, reverse=True)"]);
    site.offer_templates(Idea::Sharing, &["#.copy()"]);
    site.offer_templates(Idea::Conversion, &["list(@)", "set(@)", "tuple(@)", "[@]"]);
    if site.values.last().is_some_and(|value| value.item_type.as_deref() == Some("str")) {
        site.offer_templates(Idea::Conversion, &["list(map(int, @))", "\"\".join(@)", "\" \".join(@)"]);
        site.offer_templates(Idea::Tidying, &["[item.strip() for item in @]"]);
    } else {
        site.offer_templates(Idea::Arithmetic, &["sum(@)", "max(@)", "min(@)"]);
        site.offer_templates(Idea::Conversion, &["map(str, @)"]);
    }
}

/// A part of a string or container, in place of the whole.
fn pick(site: &mut Site) {
    site.offer_templates(Idea::Position, &["#[0]", "#[1]", "#[-1]", "#[1:]", "#[:-1]", "#[:2]"]);
    site.offer_templates(Idea::Sorting, &["#[::-1]"]);
    site.offer_templates(Idea::Conversion, &["len(@)"]);
    if site.node.role == Role::Iter {
        site.offer_templates(Idea::Position, &["range(len(@))", "enumerate(@)"]);
        if site.node.is(Kind::Tuple) {
            site.offer(
                Idea::Callee,
                "tuple to range",
                site.node.replace(format!("range{}", site.node.atom())),
            );
        }
    }
    let is_table = site.node.held(ValueKind::Dict);
    let indices = site.variables().into_iter().filter(|it| is_table || it.kind() == Some(ValueKind::Int));
    for index in indices.take(MOST_PARTNERS) {
        site.offer(Idea::Position, "whole to item", site.node.append(format!("[{}]", index.name)));
    }
}

/// Another operator, the operands the other way round, or other brackets.
pub(super) fn offer_operators(site: &mut Site) {
    let node = site.node;
    let Some((left, old, right)) = node.sides().filter(|_| !node.is(Kind::Compare)) else { return };
    let is_small = right.value().and_then(|value| value.number).is_none_or(|number| number.abs() <= 64.0);
    let others: &[Operator] = match (old, kind_of(left)) {
        (_, Some(ValueKind::Set)) => &[BitAnd, BitOr, Sub, BitXor],
        (Mult | BitXor, _) if is_small => &[Add, Sub, Mult, Div, FloorDiv, Mod, Pow],
        _ => ARITHMETIC,
    };
    for &new in others {
        site.offer(Idea::Arithmetic, format!("{} to {}", old.symbol(), new.symbol()), node.set_operator(new));
    }
    if node.is(Kind::AugAssign) {
        site.offer(
            Idea::Order,
            "prepend",
            node.replace(format!("{left} = {} {} {left}", right.atom(), old.symbol())),
        );
        return site.offer(
            Idea::Arithmetic,
            "update to assignment",
            node.replace(format!("{left} = {right}")),
        );
    }
    if !(matches!(old, Add | Mult) && is_number(kind_of(node))) {
        site.offer(
            Idea::Order,
            format!("swap {}", old.symbol()),
            both(left.replace_with(right), right.replace_with(left)),
        );
    }
    let symbol = old.symbol();
    if let Some((first, inner, second)) = left.sides() {
        let (first, second, inner) = (first.atom(), second.atom(), inner.symbol());
        let text = format!("{first} {inner} ({second} {symbol} {})", right.atom());
        site.offer(Idea::Grouping, format!("a {inner} (b {symbol} c)"), node.replace(text));
    }
    if let Some((first, inner, second)) = right.sides() {
        let (first, second, inner) = (first.atom(), second.atom(), inner.symbol());
        site.offer(
            Idea::Grouping,
            format!("(a {symbol} b) {inner} c"),
            node.replace(format!("({left} {symbol} {first}) {inner} {second}")),
        );
    }
    if matches!(old, Div | FloorDiv) {
        let (left, right) = (left.atom(), right.atom());
        site.offer(Idea::Arithmetic, "round up", node.replace(format!("({left} + {right} - 1) // {right}")));
    }
}
