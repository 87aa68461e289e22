//! Edits of numbers, slices, and the entries of lists and tables.

use super::pantry::{few, number_in, values_of};
use super::site::{Site, kind_of, literal_for, opposite, quoted, written};
use crate::experiments::proposal::{Idea, TAILORED};
use crate::mistakes::kit::prelude::*;
use crate::syntax::Literal;

/// The entries of a longer literal are neither removed nor moved.
const MOST_ENTRIES: usize = 30;

pub(super) fn offer(site: &mut Site) {
    let node = site.node;
    let is_signed = node.parent().is_some_and(|parent| parent.integer().is_some());
    match (node.kind, number_in(node)) {
        (_, Some(number)) if !is_signed => offer_numbers(site, number),
        (Kind::Slice, _) => offer_slices(site),
        (Kind::List | Kind::Tuple | Kind::Set | Kind::Dict, _) => offer_entries(site),
        _ => {}
    }
    let is_blank = matches!(node.literal, Some(Literal::Bool(_) | Literal::None))
        || matches!(node.text(), "0" | "\"\"" | "''" | "[]" | "{}" | "()");
    if is_blank && node.is_read() {
        let old = format!("{:?}", kind_of(node));
        for text in ["True", "False", "None", "0", "\"\"", "[]", "{}", "set()"] {
            let traits = [("wanted", site.pantry.wanted.contains(&text))];
            site.offer_with(Idea::Conversion, format!("{old} to {text}"), node.replace(text), &traits);
        }
    }
}

fn offer_numbers(site: &mut Site, own: f64) {
    let (node, pantry) = (site.node, site.pantry);
    let mut numbers = vec![("+1", own + 1.0), ("-1", own - 1.0), ("0", 0.0), ("1", 1.0), ("2", 2.0)];
    numbers.extend([("minus 1", -1.0), ("+2", own + 2.0), ("-2", own - 2.0), ("negative", -own)]);
    numbers.extend([("*10", own * 10.0), ("/10", own / 10.0), ("*2", own * 2.0)]);
    numbers.extend(pantry.numbers.iter().map(|&number| ("another", number)));
    // A limit is most likely wrong just where the run met it.
    let compared = opposite(node).filter(|_| node.parent().is_some_and(|parent| parent.is(Kind::Compare)));
    for met in compared.into_iter().flat_map(values_of).filter_map(|value| value.number) {
        numbers.extend([("met", met), ("above met", met + 1.0), ("below met", met - 1.0)]);
    }
    if let Some((wanted, got)) = pantry.aim() {
        numbers.extend([("wanted", wanted), ("+gap", own + wanted - got), ("-gap", own - wanted + got)]);
        for (kind, exact) in [("*ratio", own * wanted / got), ("/ratio", own * got / wanted)] {
            let near = [1.0, 100.0].map(|scale| (exact * scale).round() / scale);
            numbers.extend(near.into_iter().find(|it| (it / exact - 1.0).abs() < 0.004).map(|it| (kind, it)));
        }
    }
    let idea = if matches!(node.role, Role::Slice | Role::Lower | Role::Upper) {
        Idea::Position
    } else {
        Idea::Number
    };
    for (kind, number) in numbers.into_iter().filter(|&(_, number)| number != own) {
        let Some(text) = written(number) else { continue };
        let is_printed = pantry.aim().is_some_and(|(_, got)| got == own);
        let traits = [
            ("printed", is_printed),
            (
                TAILORED,
                !is_printed && ["met", "gap", "ratio", "wanted"].iter().any(|source| kind.ends_with(source)),
            ),
            ("printed and wanted", is_printed && pantry.is_wanted(number)),
            ("gap", pantry.aim().is_some_and(|(wanted, got)| (wanted - got).abs() == (number - own).abs())),
            ("from 0 or 1", own == 0.0 || own == 1.0),
            ("fraction", number.fract() != 0.0 && own.fract() == 0.0),
        ];
        site.offer_with(idea, format!("number {kind}"), node.replace(text), &traits);
    }
    let faces_text = opposite(node).is_some_and(|other| other.held(ValueKind::Str));
    site.offer_with(
        Idea::Conversion,
        "number to text",
        node.replace(quoted(node.text(), node)),
        &[("faces text", faces_text)],
    );
    for word in pantry.wanted.iter().filter(|_| pantry.difference.is_some_and(|it| it.got == node.text())) {
        site.offer(Idea::Wording, "number to wanted", node.replace(literal_for(word, node)));
    }
}

fn offer_slices(site: &mut Site) {
    let node = site.node;
    let [lower, upper, step] =
        [Role::Lower, Role::Upper, Role::Step].map(|role| node.child(role).map_or("", Node::text));
    let step = if step.is_empty() { String::new() } else { format!(":{step}") };
    let forms = [
        ("no start", format!(":{upper}{step}")),
        ("no end", format!("{lower}:{step}")),
        ("start 1", format!("1:{upper}{step}")),
        ("end -1", format!("{lower}:-1{step}")),
        ("other side", format!("{upper}:{lower}{step}")),
        ("no step", format!("{lower}:{upper}")),
        ("backwards", format!("{lower}:{upper}:-1")),
        ("one item", if lower.is_empty() { upper.into() } else { lower.into() }),
    ];
    for (kind, text) in forms.into_iter().filter(|(_, text)| !text.is_empty()) {
        site.offer(Idea::Position, format!("slice {kind}"), node.replace(text));
    }
}

fn offer_entries(site: &mut Site) {
    let (node, pantry, is_table) = (site.node, site.pantry, site.node.is(Kind::Dict));
    let entries: Vec<_> = node.children(if is_table { Role::Keys } else { Role::Elts }).collect();
    let (Some(&first), Some(last)) =
        (entries.first(), node.children.iter().map(|&id| node.at(id).bytes.end).max())
    else {
        return;
    };
    for pair in entries.windows(2).filter(|_| !is_table && entries.len() <= MOST_ENTRIES) {
        site.offer(Idea::Order, "swap entries", pair[0].swap(pair[1]));
    }
    for entry in entries.iter().filter(|_| !is_table && (2..=MOST_ENTRIES).contains(&entries.len())) {
        site.offer(Idea::Entry, "remove entry", entry.remove_item());
    }
    if !first.is(Kind::Constant) {
        return;
    }
    // What the run looked for anywhere, and what it read.
    let sought = nodes(node.run).filter(|it| {
        it.role == Role::Slice || it.role == Role::Left && it.parent().is_some_and(Node::tests_membership)
    });
    let sought = sought.flat_map(values_of).filter(|value| Some(value.kind) == kind_of(first));
    let sought = sought.map(|value| value.string.as_deref().unwrap_or(&value.text));
    let is_new = |word: &&str| entries.iter().all(|entry| entry.string().unwrap_or(entry.text()) != *word);
    let spell =
        |word: &str| if first.string().is_some() { quoted(word, first) } else { literal_for(word, first) };
    let sought = few(sought.filter(is_new));
    for word in few(sought.iter().chain(&pantry.typed).chain(&pantry.wanted).copied().filter(is_new)) {
        let (key, traits) = (
            spell(word),
            [
                ("sought", sought.contains(&word)),
                ("respelt", entries.iter().any(|it| it.string().is_some_and(|own| is_typo(own, word)))),
                (TAILORED, true),
            ],
        );
        if is_table {
            for value in &pantry.wanted {
                let fix = node.splice(last..last, format!(", {key}: {}", literal_for(value, first)));
                site.offer_with(Idea::Entry, "add pair", fix, &traits);
            }
        } else {
            let start = first.bytes.start;
            site.offer_with(Idea::Entry, "add last", node.splice(last..last, format!(", {key}")), &traits);
            site.offer_with(Idea::Entry, "add first", node.splice(start..start, format!("{key}, ")), &traits);
        }
    }
}
