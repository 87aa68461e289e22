//! Where a test's answer first departs from the expected one, and the wording that would mend it.

use std::iter::repeat;

use super::node::Node;
use super::rewrite::Fix;
use super::scene::Scene;
use crate::syntax::Role;

#[derive(Clone, Copy)]
pub(crate) struct Difference<'a> {
    pub(crate) wanted_line: &'a str,
    pub(crate) got_line: &'a str,
    /// The first words of those lines that differ; empty if only spaces or punctuation do.
    pub(crate) wanted: &'a str,
    pub(crate) got: &'a str,
    /// How many more lines came than were expected.
    pub(crate) extra_lines: i64,
}

/// The first pair that differs, where the shorter side goes on with empty text.
fn first_unequal<'a>(
    wanted: impl Iterator<Item = &'a str> + Clone,
    got: impl Iterator<Item = &'a str> + Clone,
) -> Option<(&'a str, &'a str)> {
    let longest = wanted.clone().count().max(got.clone().count());
    wanted.chain(repeat("")).zip(got.chain(repeat(""))).take(longest).find(|(wanted, got)| wanted != got)
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let words = line.split(|mark: char| mark.is_whitespace() || ",:;!?=$%()[]{}'\"".contains(mark));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

impl<'a> Difference<'a> {
    pub(crate) fn of(scene: &Scene<'a>) -> Option<Self> {
        let (expected, actual) = scene.mismatch?;
        let lines = |text: &'a str| text.trim_end().lines().map(str::trim_end);
        let (wanted_line, got_line) = first_unequal(lines(expected), lines(actual))?;
        let (wanted, got) = first_unequal(words(wanted_line), words(got_line)).unwrap_or_default();
        let extra_lines = lines(actual).count() as i64 - lines(expected).count() as i64;
        Some(Self { wanted_line, got_line, wanted, got, extra_lines })
    }

    /// The number that was wanted, then the one that came.
    pub(crate) fn numbers(self) -> Option<(f64, f64)> {
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        number(self.wanted).zip(number(self.got))
    }

    /// How many decimal places the wanted word has.
    pub(crate) fn places(self) -> usize {
        self.wanted.split_once('.').map_or(0, |(_, decimals)| decimals.len())
    }

    /// Whether a number, shown to as many places as the wanted one, would be it.
    pub(crate) fn is_wanted(self, number: f64) -> bool {
        let tolerance = match self.places() {
            0 => 1e-9,
            places => 0.5001 * 0.1f64.powi(places as i32),
        };
        self.wanted.parse::<f64>().is_ok_and(|wanted| (wanted - number).abs() <= tolerance)
    }

    /// Rewrites a string or f-string so that the wrong line would come out as wanted.
    pub(crate) fn rewording(self, literal: Node) -> Option<Fix> {
        let (before, got, wanted, after) = self.split();
        if wanted.contains(['\\', '{', '}']) || self.wanted_line.is_empty() || self.got_line.is_empty() {
            return None;
        }
        // A number that is missing was to be worked out, not spelt.
        if wanted.contains(char::is_numeric) && !literal.text().contains(char::is_numeric) {
            return None;
        }
        let source = literal.text();
        let opening = source.find(['"', '\''])?;
        if wanted.contains(&source[opening..=opening]) {
            return None;
        }
        let is_own_text = |start: usize, end: usize| {
            let (from, to) = (literal.bytes.start + start, literal.bytes.start + end);
            let mut fields = literal.children(Role::Values);
            start > opening
                && end < source.len()
                && fields.all(|it| to < it.bytes.start || from > it.bytes.end)
        };
        // The more of the line around the change that the literal holds, the surer the place.
        [(4, 4), (4, 0), (0, 4), (2, 0), (0, 2), (1, 1), (1, 0), (0, 1), (0, 0)].into_iter().find_map(
            |(left, right)| {
                let lead = &before
                    [before.char_indices().rev().take(left).last().map_or(before.len(), |(at, _)| at)..];
                let pattern: String =
                    lead.chars().chain(got.chars()).chain(after.chars().take(right)).collect();
                let is_whole = literal.string() == Some(&pattern);
                let (at, _) =
                    source.match_indices(&pattern).find(|&(at, _)| is_own_text(at, at + pattern.len()))?;
                let start = literal.bytes.start + at + lead.len();
                (pattern.len() > 1 || is_whole && !pattern.is_empty())
                    .then(|| literal.splice(start..start + got.len(), wanted))
            },
        )
    }

    /// The wrong line as: what agrees, what came, what was wanted in its place, what agrees again.
    fn split(self) -> (&'a str, &'a str, &'a str, &'a str) {
        fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(got, wanted)| got == wanted).map(|(letter, _)| letter.len_utf8()).sum()
        }
        let start = shared(self.got_line.chars().zip(self.wanted_line.chars()));
        let (got, wanted) = (&self.got_line[start..], &self.wanted_line[start..]);
        let end = shared(got.chars().rev().zip(wanted.chars().rev()));
        (
            &self.got_line[..start],
            &got[..got.len() - end],
            &wanted[..wanted.len() - end],
            &got[got.len() - end..],
        )
    }
}
