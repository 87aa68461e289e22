//! Edits of text: tidying it, its wording, its format, and regular expressions.

use super::pantry::{few, values_of};
use super::site::{Site, is_number, kind_of, literal_for, opposite, quoted};
use crate::experiments::proposal::{IDLE, Idea, TAILORED};
use crate::mistakes::kit::prelude::*;

/// Longer literals are not edited a character at a time.
const LONGEST_EDITED: usize = 90;

const CASE_METHODS: &[&str] = &["lower", "upper", "title", "capitalize", "casefold"];

type Tidy = fn(&str) -> String;

const TIDYINGS: [(&str, Tidy); 6] = [
    (".strip()", |text| text.trim().into()),
    (".lower()", str::to_lowercase),
    (".upper()", str::to_uppercase),
    (".title()", title),
    (".capitalize()", capitalised),
    (".replace(\" \", \"\")", |text| text.replace(' ', "")),
];

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters.flat_map(char::to_lowercase))
        .collect()
}

fn title(text: &str) -> String {
    text.split_inclusive(|mark: char| !mark.is_alphabetic()).map(capitalised).collect()
}

pub(super) fn offer(site: &mut Site) {
    let node = site.node;
    if !node.is_read() || node.is_discarded() {
        return;
    }
    if node.is(Kind::JoinedStr) || node.string().is_some() {
        reword(site);
    } else if node.held(ValueKind::Str) && !is_tidied(node) {
        tidy(site);
    }
    match node.string() {
        Some(_) if is_pattern(node) => vary_pattern(site),
        Some(text) => replace_string(site, text),
        None => lay_out(site),
    }
}

/// Students add a step at the end of a chain of such methods, where it does the same.
fn is_tidied(node: Node) -> bool {
    let next = node.parent().filter(|it| it.is(Kind::Attribute) && it.call().is_some());
    next.is_some_and(|it| matches!(it.name(), "strip" | "lower" | "upper" | "casefold"))
}

fn tidy(site: &mut Site) {
    let (node, pantry, strings) = (site.node, site.pantry, site.strings());
    let is_read_in = node.subtree().any(|part| part.calls(&["input"]));
    let is_kept = node.held_by(Kind::Assign, Role::Value).is_some();
    let uses = node.scope().own_nodes().filter(|it| it.is_read() && it.reads_like(node)).count();
    // An insertion leaves room for a second method after it.
    let append = |methods: &str| {
        let to = |it: Node| {
            let end = it.bytes.end;
            if it.atom() == it.text() { it.splice(end..end, methods) } else { it.append(methods) }
        };
        node.compared_alike().into_iter().flat_map(to).collect()
    };
    let elsewhere = pantry.texts_elsewhere(node);
    let is_padded = strings.iter().chain(&elsewhere).any(|old| old.trim() != *old);
    // A second change of capitals would undo the first, which is then the one to replace.
    let undoes = |method: &str| node.calls(CASE_METHODS) && CASE_METHODS.iter().any(|it| method.contains(it));
    for (method, tidy) in TIDYINGS.iter().filter(|(method, _)| !undoes(method)) {
        for first in ["", ".strip()"] {
            let stripped = |old: &&str| if first.is_empty() { old.to_string() } else { old.trim().into() };
            let changed = |texts: &[&str]| -> Vec<_> {
                texts
                    .iter()
                    .map(|old| (tidy(&stripped(old)), old))
                    .filter(|(new, old)| new != *old)
                    .map(|it| it.0)
                    .collect()
            };
            let (here, there) = (changed(&strings), changed(&elsewhere));
            let is_needed = strings.iter().chain(&elsewhere).map(stripped).any(|old| tidy(&old) != old);
            let traits = [
                ("wanted", here.iter().any(|new| pantry.is_wanted_text(new))),
                ("matches a literal", here.iter().chain(&there).any(|new| pantry.is_literal(new))),
                ("changes each failing test", !elsewhere.is_empty() && there.len() == elsewhere.len()),
                ("input", is_read_in),
                ("kept", is_kept),
                ("input is kept", is_read_in && is_kept),
                ("one use of several", uses > 1),
                (IDLE, here.is_empty()),
                ("changes no test", !is_needed),
            ];
            if first.is_empty() || (is_needed && is_padded) {
                let methods = format!("{first}{method}");
                site.offer_with(Idea::Tidying, &methods, append(&methods), &traits);
            }
        }
    }
    for mark in few(strings.iter().flat_map(|text| text.chars()).filter(char::is_ascii_punctuation)) {
        let mark = quoted(&mark.to_string(), site.node);
        site.offer(Idea::Tidying, "drop a mark", site.node.append(format!(".replace({mark}, \"\")")));
        site.offer(Idea::Conversion, "split at a mark", site.node.append(format!(".split({mark})")));
        site.offer(Idea::Tidying, "strip a mark", site.node.append(format!(".strip({mark})")));
    }
    for gap in pantry.separators().into_iter().filter(|&gap| gap != " ") {
        if strings.iter().any(|text| pantry.is_wanted_text(&text.replace(' ', gap))) {
            let fix = node.append(format!(".replace({}, {})", quoted(" ", node), quoted(gap, node)));
            site.offer(Idea::Tidying, "replace spaces", fix);
        }
    }
}

/// Mends the part of a literal that shows in the wrong line.
fn reword(site: &mut Site) {
    let fix = site.pantry.difference.and_then(|difference| difference.rewording(site.node));
    site.offer(Idea::Wording, "reword", fix.unwrap_or_default());
    // A variable's name, where its value was meant.
    let node = site.node;
    let prefix = if node.is(Kind::JoinedStr) { "" } else { "f" };
    for name in site.variables().iter().map(|variable| variable.name) {
        let text = node.text().replacen(&format!(" {name}"), &format!(" {{{name}}}"), 1);
        if text != node.text() || (prefix == "f" && text.contains(&format!("{{{name}"))) {
            site.offer(Idea::Layout, "fill in", node.replace(format!("{prefix}{text}")));
        }
    }
}

fn replace_string(site: &mut Site, own: &str) {
    let (node, pantry) = (site.node, site.pantry);
    let met = opposite(node).into_iter().flat_map(values_of).filter_map(|value| value.string.as_deref());
    let marks = pantry.typed.iter().flat_map(|line| line.matches(|mark: char| mark.is_ascii_punctuation()));
    let is_separator = own.len() <= 4 && !own.contains(char::is_alphanumeric);
    let separators = few(pantry
        .separators()
        .into_iter()
        .chain(["", " ", ", ", "\n"])
        .chain(marks)
        .filter(|_| is_separator));
    let respelt =
        [own.to_lowercase(), own.to_uppercase(), capitalised(own), own.trim().into(), format!("{own} ")];
    let sources = [
        ("wanted", pantry.wanted.clone()),
        (
            "letter",
            pantry
                .difference
                .filter(|_| own.chars().count() == 1)
                .map_or(Vec::new(), |it| few(it.wanted_line.matches(|_| true))),
        ),
        ("respelt", respelt.iter().map(String::as_str).collect()),
        ("met", few(met)),
        ("separator", separators),
        ("typed", pantry.typed.clone()),
        ("another", pantry.strings.clone()),
    ];
    let is_printed = pantry.difference.is_some_and(|it| !own.is_empty() && it.got_line.contains(own.trim()));
    let is_key = matches!(node.role, Role::Keys | Role::Elts);
    for (source, texts) in sources {
        let is_copied = matches!(source, "met" | "typed") || (source == "wanted" && !is_printed);
        for text in texts.into_iter().filter(|&text| text != own) {
            let traits = [
                ("typo", is_typo(own, text)),
                ("sought", is_key && pantry.typed.contains(&text)),
                ("part", own.len().min(text.len()) > 3 && (own.contains(text) || text.contains(own))),
                ("printed", is_printed),
                ("printed and wanted", is_printed && pantry.is_wanted_text(text)),
                ("was typed", pantry.typed.contains(&text)),
                ("same length", own.len() == text.len()),
                (TAILORED, is_copied),
            ];
            site.offer_with(
                Idea::Wording,
                format!("text {source}"),
                node.replace(quoted(text, node)),
                &traits,
            );
        }
    }
    site.offer(Idea::Conversion, "text to value", node.replace(literal_for(own, node)));
    if let Some(variable) = site.variables().into_iter().find(|variable| variable.name == own) {
        site.offer(Idea::Variable, "text to name", node.replace(variable.name));
    }
    // A string can serve as a set of characters.
    let is_set = node.role == Role::Comparators || node.held_by(Kind::Assign, Role::Value).is_some();
    if is_set && (2..=LONGEST_EDITED).contains(&own.len()) && !own.contains(' ') {
        let typed = pantry.typed.iter().flat_map(|line| line.chars()).filter(|mark| !own.contains(*mark));
        let added = few(typed).into_iter().map(|mark| ("add a character", format!("{own}{mark}")));
        let removed =
            few(own.chars()).into_iter().map(|mark| ("drop a character", own.replacen(mark, "", 1)));
        for (kind, text) in
            added.chain(removed).chain([("add capitals", format!("{own}{}", own.to_uppercase()))])
        {
            site.offer_with(
                Idea::Entry,
                kind,
                node.replace(quoted(&text, node)),
                &[(TAILORED, kind == "add a character")],
            );
        }
    }
}

/// Gives a number, or a field of an f-string, another format.
fn lay_out(site: &mut Site) {
    let (node, Some(difference)) = (site.node, site.pantry.difference) else { return };
    let (places, width) = (difference.places(), difference.wanted.len());
    let comma = if difference.wanted_line.contains(',') { "," } else { "" };
    let formats = [
        ("places", format!(":.{places}f")),
        ("thousands", format!(":{comma}.{places}f")),
        ("zeros", format!(":0{}", width.max(2))),
        ("percent", format!(":.{places}%")),
        ("none", String::new()),
    ];
    let rest = node.following_text();
    let is_field = node.parent().is_some_and(|parent| parent.is(Kind::JoinedStr));
    let spec = rest.find('}').filter(|_| is_field).map(|length| node.bytes.end..node.bytes.end + length);
    let is_shown = node.parent().is_some_and(|parent| parent.calls(&["print"]) || parent.is(Kind::Return));
    let traits = [("wanted", site.number().is_some_and(|number| difference.is_wanted(number)))];
    let (lead, tail) = missing_marks(difference, node);
    for (kind, format) in formats {
        let fix = match &spec {
            Some(spec) => node.splice(spec.clone(), format),
            None if is_shown && is_number(kind_of(node)) => {
                node.replace(format!("f\"{lead}{{{node}{format}}}{tail}\""))
            }
            None => continue,
        };
        let is_only_marks = kind == "none" && !is_field && lead.len() + tail.len() > 0;
        let kind = if is_only_marks { "add marks".into() } else { format!("format {kind} {is_field}") };
        site.offer_with(Idea::Layout, kind, fix, &traits);
    }
}

/// The signs, such as a currency's, that stand right before and after the wanted number and were not printed.
fn missing_marks(difference: Difference, number: Node) -> (String, String) {
    let shown = number.value().map_or("", |value| &value.text);
    let word = if difference.wanted.is_empty() { shown } else { difference.wanted };
    let (before, after) = difference.wanted_line.rsplit_once(word).unwrap_or_default();
    let is_missing = |mark: &char| {
        !mark.is_alphanumeric()
            && !mark.is_whitespace()
            && !"{}\"\\".contains(*mark)
            && !difference.got_line.contains(*mark)
    };
    (
        before.chars().next_back().filter(is_missing).into_iter().collect(),
        after.chars().take_while(is_missing).collect(),
    )
}

fn is_pattern(node: Node) -> bool {
    let is_of_re = |call: Node| call.receiver().is_some_and(|module| module.is_name("re"));
    node.text().starts_with('r')
        || node.parent().is_some_and(|call| is_of_re(call) && call.argument(0) == Some(node))
}

/// One piece of a regular expression changed, dropped or added.
fn vary_pattern(site: &mut Site) {
    const SWAPS: [(&str, &[&str]); 13] = [
        ("+", &["*", "?", "+?"]),
        ("*", &["+", "*?"]),
        ("?", &["*"]),
        (".", &["\\.", "\\w", "\\d"]),
        ("\\d", &["\\w", "."]),
        ("\\w", &["\\d", ".", "[a-zA-Z]"]),
        ("\\W*", &["\\b"]),
        ("\\W?", &["\\b"]),
        ("\\W", &["\\b"]),
        ("\\s", &["\\b"]),
        (" ", &["\\b"]),
        ("a-z", &["a-zA-Z", "a-z0-9"]),
        ("A-Z", &["A-Za-z", "A-Z0-9"]),
    ];
    let (node, source) = (site.node, site.node.text());
    let Some(opening) =
        source.find(['"', '\'']).filter(|&at| at + 1 < source.len() && source.len() <= LONGEST_EDITED)
    else {
        return;
    };
    let (start, end) = (opening + 1, source.len() - 1);
    let marks = few(site
        .pantry
        .typed
        .iter()
        .copied()
        .chain(site.pantry.strings.iter().copied())
        .flat_map(|text| text.matches([':', '-', '/', ',', '_', ' '])));
    let mut put = |kind: &str, at: usize, length: usize, text: &str| {
        let at = node.bytes.start + at;
        site.offer(Idea::Pattern, format!("pattern {kind}"), node.splice(at..at + length, text));
    };
    put("no spaces", start, end - start, &source[start..end].replace(' ', ""));
    for (old, news) in SWAPS.iter().filter(|(old, _)| source[start..end].matches(old).count() > 1) {
        for new in *news {
            put(&format!("each {old} to {new}"), start, end - start, &source[start..end].replace(old, new));
        }
    }
    for (anchor, at) in [("^", start), ("$", end), ("\\b", start), ("\\b", end)] {
        put(anchor, at, 0, anchor);
    }
    for (at, mark) in source.char_indices().filter(|(at, _)| (start..end).contains(at)) {
        let (rest, after) = (&source[at..end], at + mark.len_utf8());
        // Half a pair of brackets is dropped only by accident.
        if !"[](){}".contains(mark) {
            put("drop", at, mark.len_utf8(), "");
        }
        for (old, news) in SWAPS.iter().filter(|(old, _)| rest.starts_with(old)) {
            news.iter().for_each(|new| put(&format!("{old} to {new}"), at, old.len(), new));
        }
        if !"\\([{|^$+*?".contains(mark) && !source[after..].starts_with(['+', '*', '?', '{']) {
            ["+", "?"].into_iter().for_each(|count| put(count, after, 0, count));
        }
        for digit in mark.to_digit(10).into_iter().flat_map(|it| [it.wrapping_sub(1), it + 1, 0, 9]) {
            char::from_digit(digit, 10).into_iter().for_each(|new| put("digit", at, 1, &new.to_string()));
        }
        marks.iter().filter(|_| ":-/,_ ".contains(mark)).for_each(|new| put("mark", at, 1, new));
    }
}
