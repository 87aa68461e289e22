//! The first pass: splits a file into statements, and mends each one that is wrong by itself.
//! No slip can hide another there, whatever order Python would have met them in.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::characters;
use super::draft::{Draft, Repair, Slip};
use super::judge::{Judge, Refusal, Unit};
use super::lessons::LESSONS;
use super::patterns::{Code, ends_value, is_header_word};
use super::search::Search;
use crate::syntax::{Token, TokenKind, tokens};

const MOST_SLIPS: usize = 3;
const MOST_TOKENS: usize = 1500;
const MOST_COST: f32 = 6.0;
/// In a long statement, only edits within so many bytes of Python's mark, or of an end, are tried.
const REACH: usize = 160;
/// A line should open a block just when the next is indented further.
const AGAINST_INDENTATION: f32 = 2.5;
/// It is unlikely that a statement ends before a bracket that closes it.
const CUT_SHORT: f32 = 3.0;
/// From Python 3.12 an f-string's field can hold any quotes and lines, which the lexer does not know.
const LONGEST_FIELD_LINES: usize = 8;

/// A line that begins with a token, and the further lines of any long string on it.
pub(super) struct Row<'a> {
    pub(super) indent: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    /// From its first token to the end of its last line.
    pub(super) bytes: Range<usize>,
}

pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let (mut rows, mut end) = (Vec::<Row>::new(), 0);
    for token in tokens(text, 0) {
        if token.end() > end {
            end = text[token.end()..].find('\n').map_or(text.len(), |end| token.end() + end);
        }
        let is_joined =
            |row: &Row| text[row.tokens[row.tokens.len() - 1].end()..].trim_start().starts_with("\\\n");
        match rows.last_mut().filter(|row| token.start < row.bytes.end || is_joined(row)) {
            Some(row) => {
                row.tokens.push(token);
                row.bytes.end = end;
            }
            None => {
                let indent = &text[text[..token.start].rfind('\n').map_or(0, |end| end + 1)..token.start];
                rows.push(Row { indent, tokens: vec![token], bytes: token.start..end });
            }
        }
    }
    rows
}

impl Row<'_> {
    pub(super) fn width(&self) -> usize {
        self.indent.len() + 3 * self.indent.matches('\t').count()
    }

    fn last(&self) -> &Token<'_> {
        &self.tokens[self.tokens.len() - 1]
    }
}

/// How many rows it takes for the brackets of the first to close, if they ever do.
pub(super) fn balanced(rows: &[Row]) -> Option<usize> {
    let mut depth = 0;
    let closes = |row: &Row| {
        depth += row.tokens.iter().map(Token::nesting).sum::<i32>();
        depth <= 0
    };
    rows.iter().position(closes).map(|last| last + 1)
}

/// How many rows look like one statement, whatever their brackets say.
fn apparent(rows: &[Row]) -> usize {
    let first = &rows[0];
    let goes_on = |pair: &[Row]| {
        let (last, next) = (pair[0].last(), &pair[1].tokens[0]);
        let opens_block = last.text == ":" || is_header_word(first.tokens[0].text) && ends_value(last);
        let is_unfinished = last.kind == TokenKind::Symbol && last.nesting() >= 0;
        let is_statement = is_header_word(next.text) && pair[1].last().text == ":";
        let is_item = is_unfinished && (next.kind == TokenKind::Text || next.nesting() > 0);
        next.nesting() < 0 || !opens_block && !is_statement && (pair[1].width() > first.width() || is_item)
    };
    1 + rows.windows(2).take_while(|pair| goes_on(pair)).count()
}

fn extent(rows: &[Row]) -> Range<usize> {
    rows[0].bytes.start..rows[rows.len() - 1].bytes.end
}

/// The names in some code and in its f-strings. An attribute keeps its dot.
fn names(code: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for Token { kind, text, start } in tokens(code, 0) {
        if kind == TokenKind::Name {
            found.push(&code[start - usize::from(code[..start].ends_with('.'))..start + text.len()]);
        } else if kind == TokenKind::Text && text.starts_with('f') {
            found.extend(text.split(['{', '}']).skip(1).step_by(2).flat_map(names));
        }
    }
    found
}

struct Pass<'a> {
    text: &'a str,
    judge: &'a mut Judge,
    /// How often each name stands in the file, as mended so far.
    uses: FxHashMap<String, usize>,
}

/// The file with its statements mended, and the slips for which no repair was found.
pub(super) fn mend(text: &str, judge: &mut Judge) -> (Draft, Vec<Slip>) {
    let mut pass = Pass { text, judge, uses: FxHashMap::default() };
    pass.learn(text);
    let (rows, mut parts, mut unmended) = (rows(text), Vec::new(), Vec::new());
    let mut rest = &rows[..];
    while let Some((length, refusal)) = pass.check(rest) {
        let mended = refusal.as_ref().and_then(|_| pass.mend_first(rest));
        let length = mended.as_ref().map_or(length, |(length, _)| *length);
        match (mended, refusal) {
            (Some((_, part)), _) => parts.push((extent(&rest[..length]), part)),
            (None, Some(refusal)) => {
                unmended.push(unknown_slip(text, extent(&rest[..length]), refusal.at, &refusal.message))
            }
            (None, None) => {}
        }
        rest = &rest[length..];
    }
    let mut draft = Draft::of(text, 0..text.len());
    parts.iter().rev().for_each(|(bytes, part)| draft.take_in(bytes.clone(), part));
    rename(&mut draft);
    (draft, unmended)
}

/// A slip in Python's own words, at the token that it marks within `bytes`.
pub(super) fn unknown_slip(text: &str, bytes: Range<usize>, at: usize, message: &str) -> Slip {
    let before = tokens(text, bytes.start).take_while(|token| token.start < bytes.end);
    let marked = before.take_while(|token| token.start <= bytes.start + at).last();
    // Line numbers in the message would be those of a draft.
    let message = message.split(" (detected").flat_map(|it| it.split(" on line ")).next();
    let details = vec![message.unwrap_or_default().trim_end_matches(['.', '?']).to_owned()];
    Slip { place: marked.map_or(bytes.start..bytes.start, |token| token.bytes()), lesson: "unknown", details }
}

/// A name that Python reads as a sum is wrong in the statements that compile too.
fn rename(draft: &mut Draft) {
    let slips = draft.slips.iter().filter(|slip| LESSONS[slip.lesson].renames);
    for old in slips.map(|slip| slip.details[0].clone()).collect::<Vec<_>>() {
        let ends: Vec<_> = tokens(&draft.text, 0).map(|token| (token.start, token.end())).collect();
        for &(start, _) in ends.iter().rev() {
            if draft.text[start..].starts_with(&old) && ends.iter().any(|it| it.1 == start + old.len()) {
                draft.replace(start..start + old.len(), &old.replace([' ', '-'], "_"));
            }
        }
    }
}

impl Pass<'_> {
    fn learn(&mut self, code: &str) {
        names(code).into_iter().for_each(|name| *self.uses.entry(name.to_owned()).or_default() += 1);
    }

    /// How many rows the first statement takes, and what is wrong with it.
    fn check(&mut self, rows: &[Row]) -> Option<(usize, Option<Refusal>)> {
        let unit = Unit::Statement { indent: rows.first()?.indent, known: &[] };
        let mut rule = |length: usize| self.judge.rule_on(&self.text[extent(&rows[..length])], unit);
        let length = balanced(rows).unwrap_or_else(|| apparent(rows));
        let Err(refusal) = rule(length)? else { return Some((length, None)) };
        let has_field = ["f\"", "f'"].iter().any(|start| self.text[extent(&rows[..length])].contains(start));
        let mut longer = (1..=rows.len().min(LONGEST_FIELD_LINES)).filter(|_| has_field);
        let valid = longer.find(|&length| rule(length).is_some_and(|ruling| ruling.is_ok()));
        Some(valid.map_or((length, Some(refusal)), |length| (length, None)))
    }

    /// The rows of a form that Python lacks: a line that opens a block in braces, a comment as in
    /// C, or words that run over several lines between single quotes.
    fn evident(&self, rows: &[Row]) -> Option<usize> {
        let code = |row: &Row| self.text[row.bytes.clone()].trim_end();
        let last = match &rows[0].tokens[..] {
            [.., word, last] if last.text == "{" && (ends_value(word) || is_header_word(word.text)) => 0,
            _ if code(&rows[0]).starts_with("/*") => rows.iter().position(|row| code(row).ends_with("*/"))?,
            [.., last] if last.kind == TokenKind::OpenText => {
                let mut words = rows[1..].iter().take_while(|row| !code(row).contains(['(', '=', ':']));
                1 + words.position(|row| row.last().kind == TokenKind::OpenText)?
            }
            _ => return None,
        };
        Some(last + 1)
    }

    /// The cheapest repair, over the places where the first statement might end.
    fn mend_first(&mut self, rows: &[Row]) -> Option<(usize, Draft)> {
        let (whole, apparent) = (balanced(rows), apparent(rows));
        let lengths = match (self.evident(rows), whole) {
            (Some(length), _) => vec![length],
            (None, Some(whole)) if whole != apparent => vec![whole, apparent],
            (None, _) => vec![apparent],
        };
        let attempts = lengths.into_iter().filter_map(|length| {
            let mut draft = self.mend_rows(rows, length)?;
            draft.cost += if whole == Some(length + 1) { CUT_SHORT } else { 0.0 };
            Some((length, draft))
        });
        let (length, draft) = attempts.min_by(|first, second| first.1.cost.total_cmp(&second.1.cost))?;
        self.learn(&draft.text);
        Some((length, draft))
    }

    fn mend_rows(&mut self, rows: &[Row], length: usize) -> Option<Draft> {
        let (draft, indent) = (Draft::of(self.text, extent(&rows[..length])), rows[0].indent);
        let own = names(&draft.text);
        let elsewhere =
            self.uses.iter().filter(|(name, uses)| **uses > own.iter().filter(|it| it == name).count());
        let known: Vec<_> = elsewhere.map(|(name, _)| name.as_str()).collect();
        let unit = Unit::Statement { indent, known: &known };
        let refusal = self.judge.rule_on(&draft.text, unit)?.err()?;
        let has_body = rows.get(length).is_some_and(|next| next.width() > rows[0].width());
        let judge = &mut |texts: &[&str]| {
            let misfit = |text: &str| {
                let opens_block = tokens(text, 0).last().is_some_and(|last| last.text == ":");
                if opens_block == has_body { 0.0 } else { AGAINST_INDENTATION }
            };
            let rulings = self.judge.rule(texts, unit)?.into_iter().zip(texts);
            Some(rulings.map(|(ruling, text)| ruling.map(|oddity| oddity + misfit(text))).collect())
        };
        let propose = &|draft: &Draft, refusal: &Refusal| repairs(&draft.text, indent, &known, refusal);
        Search { propose, judge, most_slips: MOST_SLIPS, most_cost: MOST_COST }.mend(draft, refusal)
    }
}

fn repairs(text: &str, indent: &str, known: &[&str], refusal: &Refusal) -> Vec<Repair> {
    let code = Code { text, tokens: tokens(text, 0).collect(), indent };
    if code.tokens.is_empty() || code.tokens.len() > MOST_TOKENS {
        return Vec::new();
    }
    let mut repairs = code.rewrites(false);
    repairs.extend(characters::repairs(&code, known));
    repairs.retain_mut(|repair| {
        let at = repair.changes[0].0.start;
        repair.cost += at.abs_diff(refusal.at).min(REACH) as f32 / 2000.0;
        [refusal.at, 0, text.len()].iter().any(|mark| mark.abs_diff(at) <= REACH)
    });
    repairs
}
