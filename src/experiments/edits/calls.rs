//! Edits of a call: another function, other arguments, or its result put to use.

use super::pantry::few;
use super::site::{Site, is_sized, kind_of, quoted};
use crate::experiments::proposal::Idea;
use crate::mistakes::kit::prelude::*;

/// Functions and methods that are taken for one another.
const KINDRED: &[&[&str]] = &[
    &["min", "max", "sum", "len"],
    &["int", "float", "str", "round", "abs"],
    &["list", "set", "tuple", "sorted", "reversed"],
    &["any", "all"],
    &["floor", "ceil"],
    &["lower", "upper", "title", "capitalize"],
    &["strip", "lstrip", "rstrip", "split"],
    &["isdigit", "isalpha", "isalnum", "isupper", "islower"],
    &["upper", "isupper"],
    &["lower", "islower"],
    &["startswith", "endswith"],
    &["find", "rfind", "index", "count"],
    &["append", "extend", "add", "remove", "pop"],
    &["sort", "reverse"],
    &["keys", "values", "items"],
    &["read", "readline", "readlines"],
    &["match", "search", "fullmatch", "findall"],
    &["union", "intersection", "difference"],
];

/// Last arguments that are often left out.
const OMITTED: &[(&[&str], &[&str])] = &[
    (&["print"], &["end=\"\"", "end=\" \"", "sep=\"\"", "sep=\", \"", "sep=\"\\n\""]),
    (&["sorted", "sort"], &["reverse=True"]),
    (&["sorted", "sort", "min", "max"], &["key=len", "key=int", "key=str.lower", "key=lambda item: item[1]"]),
    (&["enumerate", "split", "round", "replace"], &["1"]),
    (&["round", "range"], &["2"]),
    (&["range"], &["-1"]),
    (&["get", "pop"], &["0"]),
    (&["match", "search", "fullmatch", "findall"], &["re.IGNORECASE"]),
];

pub(super) fn offer(site: &mut Site) {
    let node = site.node;
    if let Some(call) = node.call() {
        rename(site, call);
    } else if node.is(Kind::Call) {
        vary_arguments(site);
        use_result(site);
    } else if let Some((container, index)) = node.indexing().filter(|_| node.is_read()) {
        match kind_of(container) {
            Some(ValueKind::Function | ValueKind::Class) => {
                site.offer(Idea::Callee, "index to call", node.replace(format!("{container}({index})")))
            }
            Some(ValueKind::Dict) => {
                site.offer(Idea::Check, "get", node.replace(format!("{container}.get({index}, 0)")))
            }
            _ => {}
        }
    }
    if node.role == Role::Args
        && node.parent().is_some_and(|call| call.calls(&["print"]))
        && !node.held(ValueKind::Str)
        && is_sized(kind_of(node))
    {
        site.offer(Idea::Layout, "spread", only_if(node.child(Role::Elts).is_none(), spread(node)));
    } else if let Some(whole) = node.of_kind(Kind::Starred).and_then(|it| it.child(Role::Value)) {
        site.offer(Idea::Layout, "unspread", node.replace(whole));
    }
}

/// These two leave the arguments as they are, so that another edit can change those.
fn spread(argument: Node) -> Fix {
    argument.splice(argument.bytes.start..argument.bytes.start, "*")
}

fn add_last(call: Node, text: &str) -> Fix {
    let end = call.bytes.end - 1;
    call.splice(end..end, if call.children.len() > 1 { format!(", {text}") } else { text.into() })
}

fn rename(site: &mut Site, call: Node) {
    let (node, old) = (site.node, site.node.name());
    for new in KINDRED.iter().filter(|group| group.contains(&old)).copied().flatten() {
        site.offer(Idea::Callee, format!("{old} to {new}"), node.set_name(new));
    }
    let own = nodes(node.run)
        .filter(|it| it.is(Kind::FunctionDef) && it.class().is_some() == node.is(Kind::Attribute));
    let own = own.filter(|it| !it.name().starts_with('_'));
    let is_unknown = node.value().is_none();
    for function in few(own).into_iter().filter(|_| is_unknown || call.definition().is_some()) {
        let traits = [("typo", is_typo(old, function.name())), ("itself", function.contains(node))];
        site.offer_with(Idea::Callee, "own function", node.set_name(function.name()), &traits);
    }
    if let (
        [only],
        Some(ValueKind::Int | ValueKind::Float | ValueKind::List | ValueKind::Str | ValueKind::Dict),
    ) = (&call.arguments()[..], kind_of(node))
    {
        site.offer(Idea::Position, "call to index", call.replace(format!("{}[{only}]", node.atom())));
        site.offer(Idea::Arithmetic, "call to product", call.replace(format!("{} * ({only})", node.atom())));
    }
}

fn vary_arguments(site: &mut Site) {
    let (call, arguments, callee) = (site.node, site.node.arguments(), site.node.callee());
    for pair in arguments.windows(2).take(4) {
        site.offer(Idea::Order, "swap arguments", pair[0].swap(pair[1]));
    }
    for argument in arguments.iter().take(6) {
        let traits = [("only", arguments.len() == 1), ("prompt", callee == "input")];
        site.offer_with(Idea::Argument, "remove argument", argument.remove_item(), &traits);
    }
    for keyword in call.children(Role::Keywords) {
        let rest =
            call.children.iter().map(|&id| call.at(id)).filter(|it| it.role != Role::Func && *it != keyword);
        let rest: Vec<_> = rest.map(Node::text).collect();
        let callee = call.child(Role::Func).map_or("", Node::text);
        site.offer(Idea::Argument, "remove keyword", call.replace(format!("{callee}({})", rest.join(", "))));
    }
    let idea = if callee == "print" { Idea::Layout } else { Idea::Argument };
    for text in OMITTED.iter().filter(|(callees, _)| callees.contains(&callee)).flat_map(|(_, texts)| *texts)
    {
        site.offer(idea, format!("{callee} with {text}"), add_last(call, text));
    }
    for separator in site.pantry.separators().into_iter().filter(|_| callee == "print") {
        let separator = quoted(separator, call);
        // A last line that ended so would run into the shell's prompt, which tests do not see.
        let end = only_if(call.statement().count() != 1, add_last(call, &format!("end={separator}")));
        site.offer(Idea::Layout, "print with wanted end", end);
        site.offer(Idea::Layout, "print with wanted sep", add_last(call, &format!("sep={separator}")));
        if let [only] = arguments[..]
            && !only.is(Kind::Starred)
            && is_sized(kind_of(only))
        {
            site.offer(
                Idea::Layout,
                "spread with wanted sep",
                both(spread(only), add_last(call, &format!("sep={separator}"))),
            );
        }
    }
    if let ("range", [end]) = (callee, &arguments[..]) {
        site.offer(Idea::Position, "from 1", call.insert_argument(0, 1));
        site.offer(
            Idea::Position,
            "from 1 to the end",
            call.set_arguments(["1".into(), format!("{end} + 1")]),
        );
    }
    if callee == "split" && arguments.is_empty() {
        for mark in few(site
            .pantry
            .typed
            .iter()
            .flat_map(|line| line.matches(|mark: char| mark.is_ascii_punctuation())))
        {
            site.offer(Idea::Argument, "split at", call.insert_argument(0, quoted(mark, call)));
        }
    }
    let lacks_one = call.count() > 0 && call.value().is_none() && call.definition().is_some();
    if lacks_one || call.calls(&["print", "min", "max", "range"]) {
        for variable in site.variables().into_iter().filter(|it| !call.mentions(it.name)) {
            for (end, position) in [("first", 0), ("last", arguments.len())] {
                let (kind, fix) =
                    (format!("{end} argument {lacks_one}"), call.insert_argument(position, variable.name));
                site.offer_with(Idea::Argument, kind, fix, &[("never read", !variable.is_read)]);
            }
        }
    }
}

fn use_result(site: &mut Site) {
    let call = site.node;
    let subject =
        call.receiver().or(call.argument(0)).filter(|it| matches!(it.kind, Kind::Name | Kind::Attribute));
    if !call.is_discarded() {
        if let Some(subject) = subject.filter(|_| call.calls(&["sort"])) {
            let mut parts = vec![subject.text()];
            parts.extend(call.children(Role::Keywords).map(Node::text));
            site.offer(Idea::Result, "sort to sorted", call.replace(format!("sorted({})", parts.join(", "))));
        }
    } else if call.calls(&["print"]) {
        if let ([only], Some(_)) = (&call.arguments()[..], call.function()) {
            site.offer(Idea::Result, "print to return", call.replace(format!("return {only}")));
        }
    } else {
        let traits = [("has a value", call.value().is_some_and(|value| value.kind != ValueKind::None))];
        site.offer_with(Idea::Result, "print it", call.wrap("print"), &traits);
        if let Some(subject) = subject {
            site.offer_with(Idea::Result, "keep it", call.replace(format!("{subject} = {call}")), &traits);
        }
    }
}
