//! The second pass: mends how statements that are each right stand to one another.

use std::ops::Range;

use super::draft::{Draft, Repair};
use super::judge::{Judge, Refusal, Stage, Unit};
use super::patterns::Code;
use super::search::Search;
use super::statements::{Row, balanced, rows};
use crate::syntax::{FileId, LineNumber, Lines};

const MOST_SLIPS: usize = 12;
/// How many statements above Python's mark a move may start, and how many ends it may have.
const REACH: usize = 12;

pub(super) fn mend(original: &str, draft: Draft, refusal: Refusal, judge: &mut Judge) -> Option<Draft> {
    let lines = Lines::new(original);
    let propose = &|draft: &Draft, refusal: &Refusal| {
        let line_of = &|at| {
            LineNumber::of(original, lines.span(FileId::SCRIPT, &(draft.origin(at)..draft.origin(at))).line)
        };
        let statements = statements(&draft.text);
        let marked = statements.iter().rposition(|it| it.bytes.start - it.indent.len() <= refusal.at);
        let layout = Layout { text: &draft.text, statements, marked: marked.unwrap_or(0), refusal, line_of };
        if layout.statements.is_empty() { Vec::new() } else { layout.repairs() }
    };
    let judge = &mut |texts: &[&str]| judge.rule(texts, Unit::File);
    Search { propose, judge, most_slips: MOST_SLIPS, most_cost: f32::MAX }.mend(draft, refusal)
}

fn statements(text: &str) -> Vec<Row<'_>> {
    let mut statements: Vec<Row> = Vec::new();
    for row in rows(text) {
        match statements.last_mut().filter(|last| balanced(std::slice::from_ref(last)).is_none()) {
            Some(last) => {
                last.bytes.end = row.bytes.end;
                last.tokens.extend(row.tokens);
            }
            None => statements.push(row),
        }
    }
    statements
}

struct Layout<'a> {
    text: &'a str,
    statements: Vec<Row<'a>>,
    /// The statement that Python points at.
    marked: usize,
    refusal: &'a Refusal,
    line_of: &'a dyn Fn(usize) -> LineNumber,
}

impl Layout<'_> {
    fn word(&self, index: usize) -> &str {
        self.statements.get(index).map_or("", |statement| statement.tokens[0].text)
    }

    fn width(&self, index: usize) -> usize {
        self.statements.get(index).map_or(0, Row::width)
    }

    fn line(&self, index: usize) -> LineNumber {
        (self.line_of)(self.statements[index].bytes.start)
    }

    fn place(&self, index: usize) -> Range<usize> {
        let tokens = &self.statements[index].tokens;
        tokens[0].start..tokens[tokens.len() - 1].end()
    }

    fn opens_block(&self, index: usize) -> bool {
        self.statements[index].tokens.last().is_some_and(|last| last.text == ":")
    }

    /// One past the last of the statements after `index` that are at least so deep.
    fn end_of_depth(&self, index: usize, width: usize) -> usize {
        (index + 1..self.statements.len()).find(|&it| self.width(it) < width).unwrap_or(self.statements.len())
    }

    /// The statement above, then each that is less deep than all between, outwards.
    fn open_above(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut narrowest = usize::MAX;
        (0..index).rev().filter(move |&above| {
            let is_open = self.width(above) < narrowest;
            narrowest = narrowest.min(self.width(above));
            is_open
        })
    }

    /// One level of indentation, as this file first writes it.
    fn step(&self) -> &str {
        self.statements
            .iter()
            .map(|it| it.indent)
            .find(|it| ["\t", "  ", "    "].contains(it))
            .unwrap_or("    ")
    }

    fn repairs(&self) -> Vec<Repair> {
        let near = self.marked.saturating_sub(REACH)..self.statements.len().min(self.marked + 2);
        let mut starts: Vec<_> = near.chain(self.open_above(self.marked)).collect();
        // Moving a `global` line, say, would only take its meaning away.
        let is_outside = ["outside", "in loop"].iter().any(|words| self.refusal.message.contains(words));
        starts.retain(|_| is_outside || self.refusal.stage != Stage::Meaning);
        starts.sort_unstable();
        starts.dedup();
        let moves = starts.into_iter().flat_map(|start| self.moves(start));
        let blocks =
            self.open_above(self.marked).chain([self.marked]).filter_map(|it| self.unfinished_block(it));
        moves.chain(self.without_tabs()).chain(blocks).chain(self.rewordings()).collect()
    }

    /// Moves a run of statements, keeping its shape, to each level that the lines around it suggest.
    fn moves(&self, start: usize) -> Vec<Repair> {
        let (own, step, width) = (self.statements[start].indent, self.step(), self.width(start));
        let mut levels: Vec<_> =
            self.open_above(start).map(|it| self.statements[it].indent.to_owned()).collect();
        levels.push(String::new());
        if start > 0 && self.opens_block(start - 1) {
            levels = vec![format!("{}{step}", self.statements[start - 1].indent)];
        }
        let next = self.statements.get(start + 1).map_or("", |next| next.indent);
        levels.push(next.strip_suffix(step).filter(|_| self.opens_block(start)).unwrap_or(next).to_owned());
        let last = self.end_of_depth(start, width);
        let ends = (start + 1..last).filter(|&end| end == start + 1 || self.width(end) == width).take(REACH);
        let mut repairs = Vec::new();
        for end in ends.chain([last]) {
            let is_whole =
                end == last || self.width(end) == width && ["def", "class"].contains(&self.word(end));
            let size = (end - start - 1) as f32 * if is_whole { 0.03 } else { 0.1 };
            let ends_paragraph =
                end < last && self.text[self.statements[end - 1].bytes.end..].starts_with("\n\n");
            let cost = if ends_paragraph { 0.9 } else { 1.0 + size.min(0.8) }
                + if start == self.marked { 0.0 } else { 0.3 };
            for level in levels.iter().filter(|level| *level != own) {
                let changes = self.shifted(start..end, level);
                let distance = level.len().abs_diff(own.len()) as f32 / 16.0;
                repairs.push(Repair { changes, ..self.misplaced(start, level, cost + distance) });
            }
        }
        repairs
    }

    fn shifted(&self, run: Range<usize>, level: &str) -> Vec<(Range<usize>, String)> {
        let own = self.statements[run.start].indent;
        let indent = |it: &Row| format!("{level}{}", it.indent.strip_prefix(own).unwrap_or_default());
        self.statements[run]
            .iter()
            .map(|it| (it.bytes.start - it.indent.len()..it.bytes.start, indent(it)))
            .collect()
    }

    /// The words for moving a statement, which go by what Python found.
    fn misplaced(&self, start: usize, level: &str, cost: f32) -> Repair {
        let (marked, says) = (self.marked, |words| self.refusal.message.contains(words));
        let own = self.statements[start].indent;
        let unfinished_try = self.open_above(marked).find(|&it| self.word(it) == "try");
        let (lesson, other) = match self.word(marked) {
            _ if !own.is_empty() && !level.is_empty() && own.contains('\t') != level.contains('\t') => {
                ("tabs", marked)
            }
            _ if says("expected an indented") && marked > 0 => ("block-not-indented", marked - 1),
            _ if says("unexpected indent") => ("unexpected-indent", marked),
            _ if says("unindent does not") => ("between-levels", marked),
            _ if says("loop") => ("outside-loop", marked),
            _ if says("outside function") => ("outside-function", marked),
            "else" | "elif" | "except" | "finally" if start == marked => ("lone-branch", marked),
            "else" | "elif" | "except" | "finally" => ("branch-cut-off", marked),
            _ => unfinished_try.map_or(("out-of-line", marked), |index| ("try-cut-short", index)),
        };
        let partner = if self.word(marked).starts_with("el") { "if" } else { "try" };
        let way = if level.replace('\t', "    ").len() > self.width(start) { "right" } else { "left" };
        let repair = Repair::new(lesson, self.place(start), "", cost);
        repair.about(&[&self.word(marked), &partner, &self.line(other), &self.line(start), &way])
    }

    fn without_tabs(&self) -> Vec<Repair> {
        let tabbed: Vec<_> = self.statements.iter().filter(|it| it.indent.contains('\t')).collect();
        let with_spaces = |(width, cost): (usize, f32)| {
            let retype = |it: &&Row| {
                (
                    it.bytes.start - it.indent.len()..it.bytes.start,
                    it.indent.replace('\t', &" ".repeat(width)),
                )
            };
            let nearest = tabbed.iter().min_by_key(|it| it.bytes.start.abs_diff(self.refusal.at))?;
            let repair = Repair::new("tabs", nearest.bytes.clone(), "", cost);
            Some(Repair { changes: tabbed.iter().map(retype).collect(), ..repair })
        };
        [(4, 0.9), (8, 0.95)].into_iter().filter_map(with_spaces).collect()
    }

    /// Gives an empty block a body, or takes away a `try` that has no `except`.
    fn unfinished_block(&self, header: usize) -> Option<Repair> {
        let Row { indent, bytes, .. } = &self.statements[header];
        let body = header + 1..self.end_of_depth(header, self.width(header) + 1);
        if self.word(header) == "try" && !body.is_empty() {
            let line = bytes.start - indent.len()..bytes.end + 1;
            let mut repair = Repair::new("try-alone", line, "", 2.4).at(self.place(header));
            repair.changes.extend(self.shifted(body, indent));
            return Some(repair);
        }
        // A gap under the first line was most likely left for the body, and an indented one surely.
        let below = self.text[bytes.end..].split('\n').nth(1).unwrap_or_default();
        let gap = if below.trim().is_empty() && !below.is_empty() { below.len() + 1 } else { 0 };
        let cost = if below.trim().is_empty() || below.trim().starts_with('#') { 1.2 } else { 2.2 };
        let repair = Repair::new(
            "empty-block",
            bytes.end..bytes.end + gap,
            format!("\n{indent}{}pass", self.step()),
            cost,
        );
        let place = if gap > 0 { bytes.end + 1..bytes.end + gap } else { self.place(header) };
        let repair = repair.at(place).about(&[&self.word(header), &self.line(header)]);
        (self.opens_block(header) && body.is_empty()).then_some(repair)
    }

    /// Edits of the marked statement's tokens, for slips that only its place in the file shows.
    fn rewordings(&self) -> Vec<Repair> {
        let Row { indent, tokens, .. } = &self.statements[self.marked];
        Code { text: self.text, tokens: tokens.clone(), indent }.rewrites(true)
    }
}
