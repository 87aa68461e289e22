//! What a fix changed, in words that do not depend on the student's names or layout.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use crate::syntax::{Token, TokenKind, tokens};
use crate::text::cells::width;

pub(super) const ENDS_TOO_SOON: &str = "ended a loop one turn too soon";
pub(super) const RUNS_TOO_FAR: &str = "ran a loop one turn too far";
pub(super) const BOUNDARY: &str = "put equal values on the wrong side of a comparison";
pub(super) const NOT_RETURNED: &str = "did not return a function's result";
pub(super) const WORDING: &str = "printed other words than expected";
const WIDEST_QUOTE: usize = 28;

/// What a mistake is about. Each completes "made a mistake in …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub(super) enum Field {
    #[strum(to_string = "a condition")]
    Condition,
    #[strum(to_string = "a calculation")]
    Calculation,
    #[strum(to_string = "handling text")]
    Text,
    #[strum(to_string = "what is printed")]
    Output,
    #[strum(to_string = "a loop's limits")]
    Limits,
    #[strum(to_string = "which steps run, and when")]
    Steps,
}

#[derive(Debug, PartialEq)]
pub(super) struct Change {
    /// Completes "41 students: …". Unset if there is no short way to say it.
    pub(super) words: Option<String>,
    /// Whether all who get these words made the same mistake.
    pub(super) is_specific: bool,
    pub(super) field: Field,
}

/// The words, and whether they are specific.
type Told = Option<(String, bool)>;

fn specific(words: impl Into<String>) -> Told {
    Some((words.into(), true))
}

fn vague(words: impl Into<String>) -> Told {
    Some((words.into(), false))
}

pub(super) fn between(before: &str, after: &str) -> Change {
    let [old, new] =
        [before, after].map(|text| Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty())));
    let (old, new) = differing(&old, &new);
    let (told, field) = match of_lines(old, new) {
        Some(told) => (Some(told), Field::Steps),
        None => Rewrite::new(&old.join("\n"), &new.join("\n")).told(),
    };
    Change { is_specific: told.as_ref().is_some_and(|told| told.1), words: told.map(|told| told.0), field }
}

/// Each without the start and the end that they share.
fn differing<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> (&'a [T], &'a [T]) {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    (&old[..old.len() - end], &new[..new.len() - end])
}

/// A change that adds, removes, moves or indents whole lines.
fn of_lines<'a>(old: &[&'a str], new: &[&'a str]) -> Told {
    let lacking = |lines: &[&'a str], others: &[&'a str]| {
        let mut others: Vec<_> = others.iter().map(|line| line.trim()).collect();
        let is_lacking =
            |line: &&str| others.iter().position(|it| it == line).map(|at| others.remove(at)).is_none();
        Vec::from_iter(lines.iter().map(|line| line.trim()).filter(is_lacking))
    };
    let indent =
        |lines: &[&str]| lines.iter().map(|line| line.len() - line.trim_start().len()).sum::<usize>();
    let opening = |line: &'a str| tokens(line, 0).next().map_or("", |token| token.text);
    match (&lacking(old, new)[..], &lacking(new, old)[..]) {
        ([], []) if indent(old) > indent(new) => {
            vague("put a line inside a block that it does not belong in")
        }
        ([], []) if indent(old) < indent(new) => vague("left a line out of the block that it belongs in"),
        ([], []) => vague("put steps in the wrong order"),
        ([], [added, ..]) => match opening(added) {
            "if" | "elif" | "else" | "while" => vague("did not allow for one of the cases"),
            "try" | "except" => vague("did not catch an error"),
            word @ ("break" | "continue" | "global") => specific(format!("left out a `{word}`")),
            word @ ("return" | "print" | "import") => vague(format!("left out a line with `{word}`")),
            _ => vague("left out a step"),
        },
        ([extra, ..], []) => match opening(extra) {
            word @ ("break" | "continue" | "return") => {
                specific(format!("wrote a `{word}` that does not belong"))
            }
            _ => vague("wrote a step that does not belong"),
        },
        _ => None,
    }
}

/// A change within lines.
struct Rewrite<'a> {
    texts: [&'a str; 2],
    tokens: [Vec<Token<'a>>; 2],
    /// The places in `tokens` of what went, and of what came.
    changed: [Vec<usize>; 2],
}

impl<'a> Rewrite<'a> {
    fn new(old: &'a str, new: &'a str) -> Self {
        let tokens = [old, new].map(|text| Vec::from_iter(tokens(text, 0)));
        let [before, after] = tokens.each_ref().map(|all| Vec::from_iter(all.iter().map(|token| token.text)));
        let mut changed = [Vec::new(), Vec::new()];
        for step in capture_diff_slices(Algorithm::Myers, &before, &after) {
            for change in step.iter_changes(&before, &after).filter(|change| change.tag() != ChangeTag::Equal)
            {
                changed[0].extend(change.old_index());
                changed[1].extend(change.new_index());
            }
        }
        Self { texts: [old, new], tokens, changed }
    }

    /// What changed on one side, without the punctuation that comes with a call.
    fn words(&self, side: usize) -> Vec<&'a str> {
        let words = self.changed[side].iter().map(|&at| self.tokens[side][at].text);
        words.filter(|word| !matches!(*word, "(" | ")" | ".")).collect()
    }

    /// The kind of a word that changed on one side, and the token after it.
    fn about(&self, side: usize, word: &str) -> Option<(TokenKind, &'a str)> {
        let &at = self.changed[side].iter().find(|&&at| self.tokens[side][at].text == word)?;
        Some((self.tokens[side][at].kind, self.tokens[side].get(at + 1).map_or("", |next| next.text)))
    }

    fn told(&self) -> (Told, Field) {
        let (old, new) = (self.words(0), self.words(1));
        let opening = self.tokens[0].first().map_or("", |token| token.text);
        let has = |wanted: fn(&str) -> bool| old.iter().chain(&new).any(|word| wanted(word));
        let field = match opening {
            _ if has(|word| TIDYING.contains(&word)) => Field::Text,
            "print" if has(|word| word.ends_with(['"', '\''])) => Field::Output,
            _ if has(|word| word.ends_with(['"', '\''])) => Field::Text,
            "for" | "while" => Field::Limits,
            "if" | "elif" => Field::Condition,
            _ if has(|word| COMPARISONS.contains(&word) || matches!(word, "and" | "or" | "not")) => {
                Field::Condition
            }
            _ => Field::Calculation,
        };
        let of_limit = || self.of_limit(&old, &new).filter(|_| field == Field::Limits);
        (of_limit().or_else(|| self.of_words(&old, &new, field)).or_else(|| self.quoted()), field)
    }

    fn of_limit(&self, old: &[&str], new: &[&str]) -> Told {
        let is_last = |side| matches!(self.about(side, "1"), Some((_, ")" | ":" | "]")));
        match (old, new) {
            (["<"], ["<="]) | ([">"], [">="]) => specific(ENDS_TOO_SOON),
            (["<="], ["<"]) | ([">="], [">"]) => specific(RUNS_TOO_FAR),
            ([], ["+", "1"]) | (["-", "1"] | ["[", ":", "-", "1", "]"], []) if is_last(0) || is_last(1) => {
                specific(ENDS_TOO_SOON)
            }
            ([], ["-", "1"]) | (["+", "1"], []) if is_last(0) || is_last(1) => specific(RUNS_TOO_FAR),
            _ => None,
        }
    }

    fn of_words(&self, old: &[&str], new: &[&str], field: Field) -> Told {
        let is_call = |side, word| self.about(side, word) == Some((TokenKind::Name, "("));
        let kind = |side, word| self.about(side, word).map(|about| about.0);
        match (old, new) {
            ([], []) if self.changed[0].len() + self.changed[1].len() > 2 => {
                vague("put brackets in the wrong place")
            }
            ([], []) if self.changed[0].is_empty() => vague("left out brackets"),
            (["<"], ["<="]) | (["<="], ["<"]) | ([">"], [">="]) | ([">="], [">"]) => specific(BOUNDARY),
            (["<" | "<="], [">" | ">="]) | ([">" | ">="], ["<" | "<="]) => {
                specific("compared the wrong way round")
            }
            (["and"], ["or"]) | (["or"], ["and"]) => specific("mixed up `and` and `or`"),
            ([], ["+" | "-", "1"]) | (["+" | "-", "1"], []) => vague("were off by one"),
            ([], ["return"]) => specific(NOT_RETURNED),
            ([], ["lower" | "upper" | "casefold"]) => specific("did not allow for capital letters"),
            ([], ["strip" | "rstrip" | "lstrip"]) => specific("did not allow for spaces around a text"),
            ([], ["and" | "or", ..] | [.., "and" | "or"]) => vague("left a case out of a condition"),
            ([], [call, ..]) if is_call(1, call) => specific(format!("left out `{call}()`")),
            ([call, ..], []) if is_call(0, call) => {
                specific(format!("used `{call}()` where it does not belong"))
            }
            ([one], [other]) if is_call(0, one) && is_call(1, other) => {
                specific(format!("used `{one}()` where `{other}()` was needed"))
            }
            ([one], [other]) => match (kind(0, one)?, kind(1, other)?) {
                (TokenKind::Name, TokenKind::Name) => vague("used the wrong variable"),
                (TokenKind::Text, TokenKind::Text)
                    if field == Field::Output && wording(one) != wording(other) =>
                {
                    specific(WORDING)
                }
                (TokenKind::Symbol | TokenKind::Keyword, TokenKind::Symbol | TokenKind::Keyword) => {
                    let [one, other] = plain_operators([one, other]);
                    specific(format!("used `{one}` where `{other}` was needed"))
                }
                (TokenKind::Number, TokenKind::Number) => self.of_number(one, other),
                _ => None,
            },
            ([], [mark]) if kind(1, mark) != Some(TokenKind::Name) => specific(format!("left out `{mark}`")),
            _ => None,
        }
    }

    fn of_number(&self, old: &str, new: &str) -> Told {
        match self.tokens[0][..] {
            [_, sign, _] if sign.text == "=" => {
                specific(format!("set a variable to {old} where {new} was needed"))
            }
            // Small numbers serve many purposes.
            _ => Some((format!("wrote {old} where {new} was needed"), new.len() > 1)),
        }
    }

    /// The stretch that changed, if it is short and its brackets match.
    fn quoted(&self) -> Told {
        let [before, after] =
            self.tokens.each_ref().map(|all| Vec::from_iter(all.iter().map(|token| token.text)));
        let start = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
        let (old, new) = differing(&before, &after);
        let quote = |side: usize, length: usize| {
            let stretch = &self.tokens[side][start..start + length];
            let text = &self.texts[side][stretch.first()?.start..stretch.last()?.end()];
            let text = text.trim_matches([',', ' ']);
            let is_whole = stretch.iter().map(Token::nesting).sum::<i32>() == 0 && !text.contains('\n');
            (is_whole && width(text) <= WIDEST_QUOTE).then_some(text)
        };
        vague(match (quote(0, old.len()), quote(1, new.len())) {
            (Some(old), Some(new)) => format!("wrote `{old}` where `{new}` was needed"),
            (None, Some(new)) if old.is_empty() => format!("left out `{new}`"),
            (Some(old), None) if new.is_empty() => format!("wrote `{old}` where it does not belong"),
            _ => return None,
        })
    }
}

const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "in"];
const TIDYING: &[&str] =
    &["lower", "upper", "casefold", "title", "strip", "rstrip", "lstrip", "split", "replace"];

/// A string without its prefix, and without the fields that it fills in.
fn wording(literal: &str) -> String {
    let pieces = literal.trim_start_matches(char::is_alphabetic).split(['{', '}']).step_by(2);
    pieces.flat_map(str::chars).filter(|letter| !letter.is_ascii_digit()).collect()
}

/// `x -= 1` for `x += 1` is the mistake of `x - 1` for `x + 1`.
fn plain_operators(pair: [&str; 2]) -> [&str; 2] {
    let is_update = |word: &&str| word.len() > 1 && word.ends_with('=') && !COMPARISONS.contains(word);
    if pair.iter().all(is_update) { pair.map(|word| &word[..word.len() - 1]) } else { pair }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(before: &str, after: &str) -> String {
        between(&format!("a = 1\n{before}\nb = 2\n"), &format!("a = 1\n{after}\nb = 2\n")).words.unwrap()
    }

    #[test]
    fn one_mistake_has_one_title_however_it_is_written() {
        assert_eq!(words("for i in range(1, n):", "for i in range(1, n + 1):"), ENDS_TOO_SOON);
        assert_eq!(words("while k < top:", "while k <= top:"), ENDS_TOO_SOON);
        assert_eq!(words("for x in xs[:-1]:", "for x in xs:"), ENDS_TOO_SOON);
        assert_eq!(words("if k < top:", "if k <= top:"), BOUNDARY);
        assert_eq!(words("total -= x", "total += x"), words("s = s - f(v)", "s = s + f(v)"));
        assert_eq!(words("w = input()", "w = input().lower()"), words("if c in V:", "if c.upper() in V:"));
    }

    #[test]
    fn titles_say_what_changed() {
        assert_eq!(words("print(min(xs))", "print(max(xs))"), "used `min()` where `max()` was needed");
        assert_eq!(words("d = a - b", "d = abs(a - b)"), "left out `abs()`");
        assert_eq!(words("f = c * 1.8 + 23", "f = c * 1.8 + 32"), "wrote 23 where 32 was needed");
        assert_eq!(words("r = a / b", "r = b / a"), "wrote `a / b` where `b / a` was needed");
        assert_eq!(words("x = 1\n    y = 2", "    y = 2\nx = 1"), "put steps in the wrong order");
        assert_eq!(words("if x", "if x:"), "left out `:`");
    }
}
