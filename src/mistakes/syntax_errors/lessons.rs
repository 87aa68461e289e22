//! The table of slips: the words for each, and the edits of tokens that mend it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::draft::Slip;

#[derive(Deserialize)]
pub(super) struct Lesson {
    /// The second, third and fourth hints. Only `mend` may give the edit away.
    pub(super) what: String,
    pub(super) why: String,
    pub(super) mend: String,
    /// A pattern, the new text for its focus, and the cost.
    #[serde(default)]
    pub(super) edits: Vec<(String, String, f32)>,
    /// Whether the slip shows only when the whole file is compiled.
    #[serde(default)]
    pub(super) in_file: bool,
    /// Whether the same change is due wherever the old text stands.
    #[serde(default)]
    pub(super) renames: bool,
    /// Pairs of a program with this slip, and what the search must make of it.
    #[cfg(test)]
    #[serde(default)]
    pub(super) examples: Vec<(String, String)>,
}

pub(super) static LESSONS: LazyLock<BTreeMap<String, Lesson>> =
    LazyLock::new(|| toml::from_str(include_str!("lessons.toml")).expect("the lessons are tested"));

/// Puts each detail in place of its `$` and number. `$W` is the eleventh.
pub(super) fn filled(template: &str, details: &[impl AsRef<str>]) -> String {
    let mut parts = template.split('$');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let number = part.chars().next().and_then(|digit| "0123456789W".find(digit));
        match number.and_then(|number| details.get(number)) {
            Some(detail) => text + detail.as_ref() + &part[1..],
            None => text + "$" + part,
        }
    })
}

impl Slip {
    pub(super) fn says(&self, words: fn(&Lesson) -> &String) -> String {
        let brief = |detail: &String| match detail.lines().next().unwrap_or_default() {
            line if line.len() < detail.len() => format!("{line}…"),
            line => line.to_owned(),
        };
        filled(words(&LESSONS[self.lesson]), &self.details.iter().map(brief).collect::<Vec<_>>())
    }
}
