//! Whether an output is the one expected, and where it first goes wrong.

use std::ops::Range;
use std::str::FromStr;

use crate::run::Run;

const DEFAULT_TOLERANCE: f64 = 1e-6;

/// What a comparison forgives, beyond line ends and blanks at the end of a line or of the output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Compare {
    case: bool,
    space: bool,
    /// How far apart two numbers may be.
    float: Option<f64>,
    /// Whether what was typed is in the expected output.
    pub(super) echo: bool,
}

impl FromStr for Compare {
    type Err = String;

    fn from_str(rules: &str) -> Result<Self, String> {
        let mut compare = Self::default();
        for rule in rules.split(',').map(str::trim) {
            match rule.split_once('=').map_or((rule, None), |(name, value)| (name, Some(value))) {
                ("case", None) => compare.case = true,
                ("space", None) => compare.space = true,
                ("echo", None) => compare.echo = true,
                ("float", None) => compare.float = Some(DEFAULT_TOLERANCE),
                ("float", Some(value)) => {
                    let tolerance = value.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
                    compare.float = Some(tolerance.ok_or("a tolerance is a number, as in float=0.01")?);
                }
                _ => return Err(format!("{rule:?} is not one of case, space, float[=TOLERANCE] and echo")),
            }
        }
        Ok(compare)
    }
}

/// What a run printed.
pub(super) struct Printed<'a> {
    pub(super) text: &'a str,
    /// In bytes, in order.
    pub(super) prompts: Vec<Range<usize>>,
    pub(super) typed: &'a str,
}

impl<'a> Printed<'a> {
    pub(super) fn of_run(run: &'a Run, typed: &'a str) -> Self {
        let text = &run.stdout.text;
        let starts: Vec<_> = text.char_indices().map(|(start, _)| start).chain([text.len()]).collect();
        let prompts = run.recording.printed.iter().filter(|piece| piece.is_prompt).filter_map(|piece| {
            let start = *starts.get(piece.offset as usize)?;
            text[start..].starts_with(&piece.text).then(|| start..start + piece.text.len())
        });
        Self { text, prompts: prompts.collect(), typed }
    }
}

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

/// A character, and its index in the text that it came from.
type Letter = (u32, char);

impl Compare {
    pub(super) fn closest(&self, want: &str, printed: &Printed) -> Comparison {
        if !self.echo && printed.text.trim_ascii_end() == want.trim_ascii_end() {
            return Comparison { actual: tidied(want), difference: None, agreed: want.len() };
        }
        let with_prompts = self.compare(want, self.shown(printed, true));
        if with_prompts.difference.is_none() || printed.prompts.is_empty() {
            return with_prompts;
        }
        let without = self.compare(want, self.shown(printed, false));
        let prompts = printed.prompts.iter().filter_map(|prompt| printed.text.get(prompt.clone()));
        // A mark such as `>` could be in the expected text by chance, and a question could not.
        let is_expected = |text: &str| {
            want.contains(text.trim()) && (with_prompts.agreed == without.agreed || text.trim().len() > 3)
        };
        let expected: Vec<_> = prompts.map(is_expected).collect();
        let are_most = 2 * expected.iter().filter(|&&it| it).count() > expected.len();
        let keeps_prompts =
            with_prompts.agreed > without.agreed || expected.first() == Some(&true) || are_most;
        if keeps_prompts && without.difference.is_some() { with_prompts } else { without }
    }

    pub(super) fn without_echo(self) -> Self {
        Self { echo: false, ..self }
    }

    /// The first line that is not forgiven: its number in `expected`, what it should be, and what came.
    pub(crate) fn first_wrong_line<'a>(
        self,
        expected: &'a str,
        actual: &'a str,
    ) -> Option<(usize, [Option<&'a str>; 2])> {
        let counts = |line: &&str| !self.space || !line.trim().is_empty();
        let differs = |want, text| {
            self.without_echo()
                .closest(want, &Printed { text, prompts: Vec::new(), typed: "" })
                .difference
                .is_some()
        };
        let mut came = actual.lines().filter(counts);
        for (want, number) in expected.lines().zip(1..).filter(|(line, _)| counts(line)) {
            let got = came.next();
            if got.is_none_or(|got| differs(want, got)) {
                return Some((number, [Some(want), got]));
            }
        }
        came.next().map(|got| (expected.lines().count() + 1, [None, Some(got)]))
    }

    fn shown(&self, printed: &Printed, has_prompts: bool) -> Vec<Letter> {
        let (mut prompts, mut typed) = (printed.prompts.iter().peekable(), printed.typed.lines());
        let mut letters = Vec::new();
        let ended = printed.text.char_indices().chain([(printed.text.len(), '\n')]);
        for (index, (byte, letter)) in (0..).zip(ended) {
            while prompts.next_if(|prompt| prompt.end <= byte).is_some() {
                let echoed = typed.next().filter(|_| self.echo).into_iter();
                letters
                    .extend(echoed.flat_map(|line| line.chars().chain(['\n'])).map(|letter| (index, letter)));
            }
            if has_prompts || prompts.peek().is_none_or(|prompt| !prompt.contains(&byte)) {
                letters.push((index, letter));
            }
        }
        trimmed(letters)
    }

    fn compare(&self, want: &str, shown: Vec<Letter>) -> Comparison {
        let actual = shown.iter().map(|&(_, letter)| letter).collect();
        let (got, want) = (self.spaced(shown), self.spaced(trimmed((0..).zip(want.chars()))));
        let (at, agreed) = self.agreement(&got, &want);
        let in_word = |letters: &[Letter], at: usize| {
            letters.get(at).is_some_and(|(_, letter)| !letter.is_whitespace())
        };
        let place = |letter: &Letter| Difference::At(letter.0 as usize);
        let difference = match got.get(at) {
            None if agreed == want.len() => None,
            // A word that stops short, as 1 does for 12, is itself the wrong piece.
            _ if at > 0 && !in_word(&got, at) && in_word(&want, agreed) && in_word(&got, at - 1) => {
                Some(place(&got[at - 1]))
            }
            // Of a surplus line, its text says more than the line end before it.
            Some(_) if agreed == want.len() => {
                got[at..].iter().find(|(_, letter)| !letter.is_whitespace()).map(place)
            }
            // So too of a surplus word, and the space before it.
            Some((_, ' ')) if want[agreed].1 == '\n' && in_word(&got, at + 1) => Some(place(&got[at + 1])),
            Some(letter) => Some(place(letter)),
            None => Some(Difference::EndedEarly),
        };
        Comparison { actual, difference, agreed }
    }

    /// Makes each gap one space, and drops indentation and empty lines.
    fn spaced(&self, letters: Vec<Letter>) -> Vec<Letter> {
        if !self.space {
            return letters;
        }
        let mut kept: Vec<Letter> = Vec::new();
        for (index, letter) in letters {
            if !letter.is_whitespace() || kept.last().is_some_and(|(_, last)| !last.is_whitespace()) {
                kept.push((index, if letter.is_whitespace() && letter != '\n' { ' ' } else { letter }));
            }
        }
        kept
    }

    /// How much of each, from its start, stands for the same.
    fn agreement(&self, got: &[Letter], want: &[Letter]) -> (usize, usize) {
        let (mut at, mut agreed) = (0, 0);
        while let (Some(&(_, one)), Some(&(_, other))) = (got.get(at), want.get(agreed)) {
            let numbers = self
                .float
                .and_then(|tolerance| Some((tolerance, number(&got[at..])?, number(&want[agreed..])?)));
            match numbers {
                Some((tolerance, (one, length), (other, wanted))) => {
                    // Decimal fractions are not exact, so a difference of just the tolerance needs slack.
                    if one != other && (one - other).abs() > tolerance + other.abs() * 1e-12 {
                        break;
                    }
                    (at, agreed) = (at + length, agreed + wanted);
                }
                None if one == other || (self.case && one.to_lowercase().eq(other.to_lowercase())) => {
                    (at, agreed) = (at + 1, agreed + 1);
                }
                None => break,
            }
        }
        (at, agreed)
    }
}

/// The number that `letters` start with, and its length.
fn number(letters: &[Letter]) -> Option<(f64, usize)> {
    let is_part = |letter: &char| letter.is_ascii_digit() || "+-.eE".contains(*letter);
    let text: String = letters.iter().map(|&(_, letter)| letter).take_while(is_part).take(400).collect();
    let ends = (1..=text.len()).rev().filter(|&end| text.as_bytes()[end - 1].is_ascii_digit());
    ends.into_iter().find_map(|end| Some((text[..end].parse().ok()?, end)))
}

/// Where an output that should hold `part` parts from it, having matched as much as it can.
pub(super) fn nearest_miss(part: &str, output: &str) -> Difference {
    let ends: Vec<_> = part.char_indices().map(|(end, _)| end).skip(1).collect();
    let found = ends[..ends.partition_point(|&end| output.contains(&part[..end]))].last();
    let place = found.and_then(|&end| Some(output.rfind(&part[..end])? + end));
    let place = place.filter(|&place| place < output.trim_end().len());
    place.map_or(Difference::EndedEarly, |place| Difference::At(output[..place].chars().count()))
}

/// Drops the blanks at the end of each line, and blank lines at the end.
fn trimmed(letters: impl IntoIterator<Item = Letter>) -> Vec<Letter> {
    let mut kept: Vec<Letter> = Vec::new();
    for letter in letters {
        while letter.1 == '\n' && kept.pop_if(|(_, last)| matches!(last, ' ' | '\t' | '\r')).is_some() {}
        kept.push(letter);
    }
    while kept.pop_if(|(_, last)| last.is_ascii_whitespace()).is_some() {}
    kept
}

pub(super) fn tidied(text: &str) -> String {
    let lines = text.trim_ascii_end().split('\n').map(|line| line.trim_end_matches([' ', '\t', '\r']));
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(rules: &str, want: &str, text: &str, prompt: Range<usize>) -> Option<Difference> {
        let printed = Printed { text, prompts: vec![prompt], typed: "7\n" };
        rules.parse::<Compare>().unwrap_or_default().closest(want, &printed).difference
    }

    #[test]
    fn prompts_line_ends_and_trailing_blanks_do_not_matter() {
        for want in ["Age? é 3\nok\n", "é 3\nok", "é 3  \r\nok\r\n\r\n"] {
            assert_eq!(difference("", want, "Age? é 3\nok \n", 0..5), None, "{want:?}");
        }
        for want in [" é 3\nok", "é  3\nok", "é 3\n\nok", "é 3\nOK"] {
            assert!(difference("", want, "Age? é 3\nok \n", 0..5).is_some(), "{want:?}");
        }
    }

    #[test]
    fn points_at_the_piece_that_is_wrong() {
        assert_eq!(difference("", "sum 5", "N? sum 4\n", 0..3), Some(Difference::At(7)));
        assert_eq!(difference("", "N? sum 5", "N? sum 4\n", 0..3), Some(Difference::At(7)));
        assert_eq!(difference("", "Name:\nok", "Name: al\nok\n", 0..6), Some(Difference::At(6)));
        assert_eq!(difference("", "12\n", "1\n", 0..0), Some(Difference::At(0)));
        assert_eq!(difference("", "1\n", "1\n2\n", 0..0), Some(Difference::At(2)));
        assert_eq!(difference("", "1\n2\n", "1\n", 0..0), Some(Difference::EndedEarly));
        assert_eq!(nearest_miss("Cost: 4", "Weight: Cost: 7\n"), Difference::At(14));
    }

    #[test]
    fn questions_stay_in_what_came_if_most_are_expected() {
        let printed =
            Printed { text: "Level: Guess: Guess: ok\n", prompts: vec![0..7, 7..14, 14..21], typed: "" };
        assert_eq!(
            Compare::default().closest("Guess: Guess: ok", &printed).actual,
            "Level: Guess: Guess: ok"
        );
    }

    #[test]
    fn each_rule_forgives_only_its_own_kind_of_difference() {
        for (rules, want, forgiven, wrong) in [
            ("case", "Él 3", "éL 3", "él  3"),
            ("space", "a b\nc", "  a \t b\n\nc", "ab\nc"),
            ("float", "is 0.3.", "is 0.30000000000000004.", "is 0.31."),
            ("float=0.01", "-1.50 of 2", "-1.49 of 2.0", "1.50 of 2"),
            ("echo", "7\nok", "ok", "7\n7\nok"),
        ] {
            assert_eq!(difference(rules, want, forgiven, 0..0), None, "{rules}");
            assert!(difference("", want, forgiven, 0..0).is_some(), "{rules}");
            assert!(difference(rules, want, wrong, 0..0).is_some(), "{rules}");
        }
        assert_eq!(difference("echo", "N? 7\nok", "N? ok\n", 0..3), None);
        assert!("float=-1".parse::<Compare>().is_err() && "spaces".parse::<Compare>().is_err());
    }
}
