//! Finds where the edits of `lessons.toml` apply among a statement's tokens. That file explains
//! the notation.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::draft::{Repair, Slip};
use super::lessons::{LESSONS, filled};
use crate::syntax::{Token, TokenKind};

const LONGEST_RUN: usize = 400;
/// What it adds to the cost of an edit to make it at every like place in the statement.
const EVERYWHERE: f32 = 0.4;

pub(super) fn is_header_word(word: &str) -> bool {
    ["if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"].contains(&word)
}

pub(super) fn ends_value(token: &Token) -> bool {
    is_value(token) || token.nesting() < 0
}

fn is_value(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Name | TokenKind::Number | TokenKind::Text)
        || matches!(token.text, "True" | "False" | "None")
}

fn is_of_class(token: &Token, class: &str) -> bool {
    match class {
        "ANY" => true,
        "NAME" => token.kind == TokenKind::Name,
        "KEYWORD" => token.kind == TokenKind::Keyword,
        "HEADER" => is_header_word(token.text),
        "NUMBER" => token.kind == TokenKind::Number,
        "TEXT" => token.kind == TokenKind::Text,
        "STRAY" => token.kind == TokenKind::Stray,
        "OPERATOR" => token.kind == TokenKind::Symbol && token.nesting() == 0,
        "COMPARISON" => matches!(token.text, "==" | "!=" | "<" | "<=" | ">" | ">="),
        "VALUE" => is_value(token),
        "ENDING" => ends_value(token),
        "BAR" => token.text == "|",
        literal => token.text == literal,
    }
}

/// One statement's text and tokens.
pub(super) struct Code<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) indent: &'a str,
}

/// Ranges of tokens: the focus, then one for each element that takes any.
type Captures = Vec<Range<usize>>;

impl Code<'_> {
    /// The brackets that are open just before a token, innermost first.
    pub(super) fn open_before(&self, at: usize) -> impl Iterator<Item = &Token<'_>> {
        let mut closed = 0;
        self.tokens[..at].iter().rev().filter(move |token| {
            let is_open = closed == 0 && token.nesting() > 0;
            closed -= token.nesting() * i32::from(!is_open);
            is_open
        })
    }

    /// Whether a condition holds just before a token, if `element` is a condition.
    fn holds(&self, element: &str, at: usize) -> Option<bool> {
        let gap = || Some(&self.text[self.tokens.get(at.checked_sub(1)?)?.end()..self.tokens.get(at)?.start]);
        Some(match element {
            "FIRST" => at == 0,
            "LAST" => at == self.tokens.len(),
            "TIGHT" => gap() == Some(""),
            "SPACED" => gap().is_some_and(|gap| !gap.is_empty() && !gap.contains('\n')),
            "BREAK" => gap().is_some_and(|gap| gap.contains('\n')),
            "OUTSIDE" => self.open_before(at).next().is_none(),
            _ => match element.split_once("_OF_")? {
                ("INSIDE", openers) => {
                    self.open_before(at).next().is_some_and(|it| openers.contains(it.text))
                }
                (_, words) => words.split('|').any(|word| is_of_class(&self.tokens[0], word)),
            },
        })
    }

    fn find(&self, pattern: &[&str], at: usize, captures: &mut Captures, found: &mut Vec<Captures>) {
        let [element, rest @ ..] = pattern else { return found.push(captures.clone()) };
        match *element {
            "«" => captures[0].start = at,
            "»" => captures[0].end = at,
            _ => match self.holds(element, at) {
                Some(true) => {}
                Some(false) => return,
                None => {
                    for end in self.ends_of(element, at) {
                        captures.push(at..end);
                        self.find(rest, end, captures, found);
                        captures.pop();
                    }
                    return;
                }
            },
        }
        self.find(rest, at, captures, found);
    }

    fn ends_of(&self, element: &str, at: usize) -> Vec<usize> {
        if element == "RUN" {
            let depths = self.tokens[at..].iter().take(LONGEST_RUN).scan(0, |depth, token| {
                *depth += token.nesting();
                Some(*depth).filter(|&depth| depth >= 0)
            });
            return depths.zip(at + 1..).filter(|&(depth, _)| depth == 0).map(|(_, end)| end).collect();
        }
        if element == "WORDS" {
            let is_word = |it: &&Token| it.nesting() == 0 && it.kind != TokenKind::Text && it.text != "=";
            return (at + 1..=at + self.tokens[at..].iter().take(LONGEST_RUN).take_while(is_word).count())
                .collect();
        }
        let (classes, wanted) = element.strip_prefix("NOT_").map_or((element, true), |rest| (rest, false));
        let fits = |token: &Token| classes.split('|').any(|class| is_of_class(token, class)) == wanted;
        self.tokens.get(at).filter(|token| fits(token)).map(|_| at + 1).into_iter().collect()
    }

    /// An empty range lies just after the token before it.
    fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        let end = tokens.end.checked_sub(1).map_or(self.tokens[0].start, |last| self.tokens[last].end());
        if tokens.is_empty() { end..end } else { self.tokens[tokens.start].start..end }
    }

    fn repair(&self, lesson: &'static str, template: &str, cost: f32, captures: &Captures) -> Repair {
        let mut details: Vec<_> = captures.iter().map(|it| self.text[self.bytes(it)].to_owned()).collect();
        details.resize(10, String::new());
        details.push(self.tokens[0].text.to_owned());
        let (focus, mut bytes) = (&captures[0], self.bytes(&captures[0]));
        let mut new = filled(&template.replace('\n', &format!("\n{}", self.indent)), &details);
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        let is_letter = |mark: char| mark.is_alphanumeric() || mark == '_';
        if new.ends_with(['\n', ' ', '(', '[', '{'])
            || new.is_empty() && (focus.start == 0 || before.ends_with(' '))
        {
            bytes.end += after.len() - after.trim_start_matches(' ').len();
        }
        if new.starts_with(['.', '(', ':', ','])
            && focus.start > 0
            && (ends_value(&self.tokens[focus.start - 1]) || !new.starts_with('('))
        {
            bytes.start = self.tokens[focus.start - 1].end();
        }
        if before.ends_with(is_letter) && (new.clone() + &self.text[bytes.end..]).starts_with(is_letter) {
            new.insert(0, ' ');
        }
        if new.ends_with(is_letter) && after.starts_with(is_letter) {
            new.push(' ');
        }
        let neighbour = focus.start.saturating_sub(1);
        let place = self.bytes(&if focus.is_empty() { neighbour..neighbour + 1 } else { focus.clone() });
        Repair { slip: Slip { place, lesson, details }, changes: vec![(bytes, new)], cost }
    }

    /// Each edit at each place where it applies, and at all like places at once.
    pub(super) fn rewrites(&self, in_file: bool) -> Vec<Repair> {
        let mut repairs = Vec::new();
        for (name, lesson) in LESSONS.iter().filter(|(_, lesson)| lesson.in_file == in_file) {
            for (pattern, template, cost) in &lesson.edits {
                let (pattern, mut found): (Vec<_>, _) = (pattern.split(' ').collect(), Vec::new());
                (0..self.tokens.len()).for_each(|at| self.find(&pattern, at, &mut vec![0..0; 1], &mut found));
                let here: Vec<_> = found.iter().map(|it| self.repair(name, template, *cost, it)).collect();
                if *cost < 2.5 {
                    repairs.extend(self.sweeps(&here));
                }
                repairs.extend(here);
            }
        }
        repairs
    }

    /// Joins the repairs that put the same new text for the same old.
    pub(super) fn sweeps(&self, repairs: &[Repair]) -> Vec<Repair> {
        let mut sweeps: FxHashMap<_, Repair> = FxHashMap::default();
        for repair in repairs {
            let (bytes, new) = &repair.changes[0];
            let first = || Repair { cost: repair.cost + EVERYWHERE, ..repair.clone() };
            let sweep = sweeps.entry((self.text[bytes.clone()].trim(), new.trim())).or_insert_with(first);
            if sweep.changes.last().is_some_and(|(last, _)| last.end <= bytes.start && last != bytes) {
                sweep.changes.push((bytes.clone(), new.clone()));
            }
        }
        sweeps.into_values().filter(|sweep| sweep.changes.len() > 1).collect()
    }
}
