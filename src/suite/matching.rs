//! Whether what a run did is what its test expects, and where its output first goes wrong.

use std::ops::Range;

use super::TestOutcome;
use super::doctest::Directives;
use crate::run::{Ending, Run};
use crate::sandbox::{Attempt, Fate};

/// What the driver reports of a test that chose not to run.
const SKIPPED: &str = "skipped";

#[derive(Clone, Debug)]
pub(super) enum Expectation {
    /// A pair's output, with the prompts or without them.
    Output(String),
    /// A doctest example's output.
    Shown(String, Directives),
    /// An exception's type and message.
    Raises(String, Directives),
    /// A test function's own assertions hold.
    Holds,
}

/// What is judged of a run, traced or not.
pub(crate) struct Observed<'a> {
    stopped: bool,
    /// The exception's type and message.
    failure: Option<(&'a str, &'a str)>,
    stdout: &'a str,
    /// In bytes, in order.
    prompts: Vec<Range<usize>>,
    reports: &'a [String],
}

impl<'a> From<&'a Run> for Observed<'a> {
    fn from(run: &'a Run) -> Self {
        let stdout = &run.stdout.text;
        let starts: Vec<_> = stdout.char_indices().map(|(start, _)| start).collect();
        let prompts = run.recording.printed.iter().filter(|piece| piece.is_prompt).filter_map(|piece| {
            let start = *starts.get(piece.offset as usize)?;
            stdout[start..].starts_with(&piece.text).then(|| start..start + piece.text.len())
        });
        let failure = run.exception.as_ref().map(|exception| (&*exception.type_name, &*exception.message));
        Self {
            stopped: run.ending == Ending::Stopped,
            failure: failure.or(matches!(run.ending, Ending::Killed(_)).then_some(("killed", ""))),
            stdout,
            prompts: prompts.collect(),
            reports: &run.reports,
        }
    }
}

impl<'a> From<&'a Attempt> for Observed<'a> {
    fn from(attempt: &'a Attempt) -> Self {
        let failure = match attempt.fate() {
            Fate::Crashed(failure) => Some((&*failure.type_name, &*failure.message)),
            Fate::Refused(action) => Some(("PermissionError", action)),
            Fate::Finished | Fate::Exhausted => None,
        };
        Self {
            stopped: attempt.fate() == Fate::Exhausted,
            failure,
            stdout: &attempt.stdout,
            prompts: attempt.prompts.iter().map(|&(start, end)| start..end).collect(),
            reports: &attempt.reports,
        }
    }
}

impl Expectation {
    pub(super) fn judge(&self, seen: &Observed) -> TestOutcome {
        let passed = match (self, seen.failure) {
            _ if seen.stopped => return TestOutcome::Stopped,
            (Self::Raises(want, directives), Some(failure)) if raised(want, failure, *directives) => true,
            (Self::Holds, Some(("AssertionError" | "Failed", _))) | (Self::Raises(..), None) => false,
            (_, Some(_)) => return TestOutcome::Crashed,
            (Self::Holds, None) if seen.reports.iter().any(|report| report == SKIPPED) => {
                return TestOutcome::Skipped;
            }
            (Self::Holds, None) => true,
            (Self::Output(want), None) => closest(want, seen).difference.is_none(),
            (Self::Shown(want, directives), None) => shown(want, seen.stdout, *directives),
        };
        if passed { TestOutcome::Passed } else { TestOutcome::Wrong }
    }

    pub(super) fn text(&self) -> &str {
        match self {
            Self::Output(text) | Self::Shown(text, _) | Self::Raises(text, _) => text,
            Self::Holds => "",
        }
    }
}

/// Output as it was compared.
pub(super) struct Comparison {
    /// With the prompts or without, whichever is nearer to what was expected.
    pub(super) actual: String,
    pub(super) difference: Option<Difference>,
    agreed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Difference {
    /// The first wrong character, by its index among all that were printed.
    At(usize),
    /// All that came was right, and more should have.
    EndedEarly,
}

pub(super) fn closest(want: &str, seen: &Observed) -> Comparison {
    let with_prompts = compare(want, seen.stdout, &[]);
    if with_prompts.difference.is_none() || seen.prompts.is_empty() {
        return with_prompts;
    }
    let without = compare(want, seen.stdout, &seen.prompts);
    let prompt_is_expected =
        || seen.stdout.get(seen.prompts[0].clone()).is_some_and(|text| want.contains(text.trim()));
    let keeps_prompts = with_prompts.agreed > without.agreed
        || (with_prompts.agreed == without.agreed && prompt_is_expected());
    if keeps_prompts && without.difference.is_some() { with_prompts } else { without }
}

fn compare(want: &str, output: &str, left_out: &[Range<usize>]) -> Comparison {
    let is_left_out = |byte| {
        left_out
            .get(left_out.partition_point(|range| range.end <= byte))
            .is_some_and(|range| range.contains(&byte))
    };
    let letters = output.char_indices().enumerate().filter(|&(_, (byte, _))| !is_left_out(byte));
    let got = trimmed(letters.map(|(index, (_, letter))| (index, letter)));
    let want = trimmed(want.chars().enumerate());
    let agreed = got.iter().zip(&want).take_while(|(got, want)| got.1 == want.1).count();
    let in_word = |letters: &[(usize, char)], at: usize| {
        letters.get(at).is_some_and(|(_, letter)| !letter.is_whitespace())
    };
    let difference = match got.get(agreed) {
        None if agreed == want.len() => None,
        // A word that stops short, as 1 does for 12, is itself the wrong piece.
        _ if agreed > 0 && !in_word(&got, agreed) && in_word(&want, agreed) && in_word(&got, agreed - 1) => {
            Some(Difference::At(got[agreed - 1].0))
        }
        // Of a surplus line, its text says more than the line end before it.
        Some(_) if agreed == want.len() => got[agreed..]
            .iter()
            .find(|(_, letter)| !letter.is_whitespace())
            .map(|&(index, _)| Difference::At(index)),
        Some(&(index, _)) => Some(Difference::At(index)),
        None => Some(Difference::EndedEarly),
    };
    Comparison { actual: got.iter().map(|&(_, letter)| letter).collect(), difference, agreed }
}

/// Drops the blanks at the end of each line, and blank lines at the end.
fn trimmed(letters: impl Iterator<Item = (usize, char)>) -> Vec<(usize, char)> {
    let mut kept: Vec<(usize, char)> = Vec::new();
    for letter in letters {
        while letter.1 == '\n' && kept.pop_if(|(_, last)| matches!(last, ' ' | '\t' | '\r')).is_some() {}
        kept.push(letter);
    }
    while kept.pop_if(|(_, last)| last.is_ascii_whitespace()).is_some() {}
    kept
}

pub(super) fn tidied(text: &str) -> String {
    trimmed(text.chars().enumerate()).iter().map(|&(_, letter)| letter).collect()
}

fn shown(want: &str, got: &str, directives: Directives) -> bool {
    let tidy = |text: &str| match directives.normalize_whitespace {
        true => text.split_whitespace().collect::<Vec<_>>().join(" "),
        false => tidied(text),
    };
    let (want, got) = (tidy(want), tidy(got));
    want == got
        || matches!((&*want, &*got), ("1", "True") | ("0", "False"))
        || (directives.ellipsis && fits(&want, &got))
}

/// Whether `got` is `pattern` with any text in place of each `...`.
fn fits(pattern: &str, got: &str) -> bool {
    let pieces: Vec<_> = pattern.split("...").collect();
    let [first, middle @ .., last] = &pieces[..] else { return false };
    let inner = got.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner
        .and_then(|inner| middle.iter().try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}

fn raised(want: &str, (type_name, message): (&str, &str), directives: Directives) -> bool {
    let (wanted_type, wanted_message) = want.split_once(':').unwrap_or((want, ""));
    wanted_type.trim().rsplit('.').next() == type_name.rsplit('.').next()
        && (directives.ignore_exception_detail || shown(wanted_message.trim_start(), message, directives))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(want: &str, stdout: &str, prompt: Range<usize>) -> Option<Difference> {
        closest(
            want,
            &Observed { stopped: false, failure: None, stdout, prompts: vec![prompt], reports: &[] },
        )
        .difference
    }

    #[test]
    fn prompts_line_ends_and_trailing_blanks_do_not_matter() {
        for want in ["Age? é 3\nok\n", "é 3\nok", "é 3  \r\nok\r\n\r\n"] {
            assert_eq!(difference(want, "Age? é 3\nok \n", 0..5), None, "{want:?}");
        }
        for want in [" é 3\nok", "é  3\nok", "é 3\n\nok", "é 3\nOK"] {
            assert!(difference(want, "Age? é 3\nok \n", 0..5).is_some(), "{want:?}");
        }
    }

    #[test]
    fn points_at_the_piece_that_is_wrong() {
        assert_eq!(difference("sum 5", "N? sum 4\n", 0..3), Some(Difference::At(7)));
        assert_eq!(difference("N? sum 5", "N? sum 4\n", 0..3), Some(Difference::At(7)));
        assert_eq!(difference("12\n", "1\n", 0..0), Some(Difference::At(0)));
        assert_eq!(difference("1\n", "1\n2\n", 0..0), Some(Difference::At(2)));
        assert_eq!(difference("1\n2\n", "1\n", 0..0), Some(Difference::EndedEarly));
    }

    #[test]
    fn follows_doctest_directives() {
        let ellipsis = Directives { ellipsis: true, ..Directives::default() };
        assert!(shown("[0, ..., 4, ...]", "[0, 1, 4, 9]\n", ellipsis));
        assert!(!shown("aa...aa", "aaa", ellipsis) && !shown("[0, ...]", "[0, 1]", Directives::default()));
        assert!(shown("1\n 2", "1 2", Directives { normalize_whitespace: true, ..Directives::default() }));
        assert!(raised("bank.Overdrawn: by 5", ("Overdrawn", "by 5"), Directives::default()));
        assert!(!raised("ValueError: by 5", ("ValueError", "by 6"), Directives::default()));
    }
}
