//! Things that were true of the failing run's values, which a missing check might have asked.

use super::pantry::values_of;
use super::site::{Site, quoted, written};
use crate::mistakes::kit::prelude::*;
use crate::run::Value;

const MOST_SUBJECTS: usize = 4;

/// The limits of everyday quantities, which a program that lacks the check need not mention.
const COMMON_LIMITS: [f64; 5] = [12.0, 24.0, 31.0, 59.0, 100.0];

pub(super) struct Symptom {
    pub(super) kind: &'static str,
    /// A condition that was true at some time, and its opposite.
    pub(super) holds: String,
    pub(super) fails: String,
    /// Whether the statement itself uses the value, and whether the one above sets it.
    pub(super) is_used: bool,
    pub(super) is_fresh: bool,
}

pub(super) fn at(site: &Site) -> Vec<Symptom> {
    let statement = site.node.statement();
    let own = || statement.subtree().filter(|it| it.statement() == statement);
    let mut subjects: Vec<_> = site.variables().iter().map(|it| (it.name, it.values.clone())).collect();
    let is_used = |text: &str| own().any(|it| it.text() == text);
    let above = statement.previous().filter(|it| !it.kind.is_compound());
    let is_fresh = |name: &str| above.is_some_and(|it| it.subtree().any(|it| it.bound_name() == Some(name)));
    subjects.sort_by_key(|(name, _)| !is_used(name) && !is_fresh(name));
    subjects.truncate(MOST_SUBJECTS);
    let parts =
        own().filter(|it| matches!(it.kind, Kind::Attribute | Kind::Subscript) && it.held(ValueKind::None));
    subjects.extend(parts.map(|part| (part.text(), values_of(part))).take(1));
    // Text that is turned into a number only where it is used.
    let is_named = |it: &Node| {
        it.inside(&["int", "float"]).is_some_and(|text| subjects.iter().any(|(name, _)| text.is_name(name)))
    };
    let converted: Vec<_> = statement.scope().own_nodes().filter(is_named).take(2).collect();
    subjects.extend(converted.into_iter().map(|number| (number.text(), values_of(number))));
    let is_table =
        |kind| matches!(kind, Some(ValueKind::List | ValueKind::Tuple | ValueKind::Set | ValueKind::Dict));
    let tables: Vec<_> = site.variables().into_iter().filter(|it| is_table(it.kind())).take(2).collect();
    let marks =
        site.pantry.strings.iter().filter(|text| text.len() == 1 && !text.contains(char::is_alphanumeric));

    let mut symptoms = Vec::new();
    for (name, values) in &subjects {
        let mut note = |kind, holds: &str, fails: &str| {
            let [holds, fails] = [holds, fails].map(|form| form.replace('@', name));
            symptoms.push(Symptom { kind, holds, fails, is_used: is_used(name), is_fresh: is_fresh(name) });
        };
        for (kind, holds, fails, test) in FIXED {
            if values.iter().any(|value| test(value)) {
                note(kind, holds, fails);
            }
        }
        for table in tables.iter().filter(|_| values.iter().all(|value| value.object.is_none())) {
            if values.iter().any(|value| table.values.last().is_some_and(|it| !it.text.contains(&value.text)))
            {
                note("absent", &format!("@ not in {}", table.name), &format!("@ in {}", table.name));
            }
        }
        for mark in marks.clone().filter(|mark| {
            values.iter().any(|it| it.string.as_ref().is_some_and(|text| !text.contains(**mark)))
        }) {
            let mark = quoted(mark, statement);
            note("lacks a mark", &format!("{mark} not in @"), &format!("{mark} in @"));
        }
        if let Some(length @ 2..=12) = values.last().and_then(|value| value.length) {
            note("too long", &format!("len(@) > {}", length - 1), &format!("len(@) <= {}", length - 1));
            note("one too long", &format!("len(@) != {}", length - 1), &format!("len(@) == {}", length - 1));
            note("too short", &format!("len(@) != {}", length + 1), &format!("len(@) == {}", length + 1));
        }
        let greatest = |values: &[&Value]| values.iter().filter_map(|it| it.number).reduce(f64::max);
        let Some(most) = greatest(values) else { continue };
        let mut limits: Vec<_> =
            site.pantry.numbers.iter().chain(&COMMON_LIMITS).copied().filter(|&it| it < most).collect();
        limits.sort_by(|first, second| second.total_cmp(first));
        limits.dedup();
        for limit in limits.into_iter().take(2).filter_map(written) {
            note("too large", &format!("@ > {limit}"), &format!("@ <= {limit}"));
        }
        for (other, others) in subjects.iter().filter(|(other, _)| other != name) {
            if others.iter().any(|it| it.number.is_some_and(|number| number < most)) {
                note("greater", &format!("@ > {other}"), &format!("@ <= {other}"));
            }
            if other < name && others.iter().any(|it| values.iter().any(|own| own.text == it.text)) {
                note("equal", &format!("@ == {other}"), &format!("@ != {other}"));
            }
            if others.iter().any(|it| it.length.is_some_and(|length| length as f64 == most)) {
                note("past the end", &format!("@ >= len({other})"), &format!("@ < len({other})"));
            }
        }
    }
    symptoms
}

fn lacks(value: &Value, test: fn(char) -> bool) -> bool {
    value.string.as_deref().is_some_and(|text| !text.chars().all(test))
}

type Test = fn(&Value) -> bool;

const FIXED: [(&str, &str, &str, Test); 14] = [
    ("none", "@ is None", "@ is not None", |it| it.kind == ValueKind::None),
    ("negative", "@ < 0", "@ >= 0", |it| it.number.is_some_and(|number| number < 0.0)),
    ("not positive", "@ <= 0", "@ > 0", |it| it.number.is_some_and(|number| number <= 0.0)),
    ("zero", "@ == 0", "@ != 0", |it| it.number == Some(0.0)),
    ("one", "@ == 1", "@ != 1", |it| it.number == Some(1.0)),
    ("empty", "len(@) == 0", "len(@) > 0", |it| it.length == Some(0)),
    ("single", "len(@) < 2", "len(@) >= 2", |it| it.length == Some(1)),
    ("not digits", "not @.isdigit()", "@.isdigit()", |it| lacks(it, char::is_numeric)),
    ("not letters", "not @.isalpha()", "@.isalpha()", |it| lacks(it, char::is_alphabetic)),
    ("has marks", "not @.isalnum()", "@.isalnum()", |it| lacks(it, char::is_alphanumeric)),
    ("not lower", "not @.islower()", "@.islower()", |it| lacks(it, |mark| !mark.is_uppercase())),
    ("not upper", "not @.isupper()", "@.isupper()", |it| lacks(it, |mark| !mark.is_lowercase())),
    ("digits", "@.isdigit()", "not @.isdigit()", |it| it.string.is_some() && !lacks(it, char::is_numeric)),
    ("letters", "@.isalpha()", "not @.isalpha()", |it| {
        it.string.is_some() && !lacks(it, char::is_alphabetic)
    }),
];
