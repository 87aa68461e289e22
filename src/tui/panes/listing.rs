//! Lines of source as rows of cells: a gutter, wrapped code, and carets under what is marked.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span as Piece};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{LineNumber, Span};
use crate::text::cells;
use crate::tui::colouring::Colouring;
use crate::tui::theme::{Ink, Theme};

/// Of a longer line, only the rows around its mark are shown.
const MOST_ROWS: usize = 6;
const MOST_REMARK_ROWS: usize = 3;
const HEAT: [&str; 5] = [" ", "▂", "▄", "▆", "█"];

#[derive(Clone)]
pub(super) struct Mark {
    pub(super) span: Span,
    /// `Highlight` fills the span; the others underline it.
    pub(super) ink: Ink,
    /// For the gutter.
    pub(super) sign: Option<String>,
    /// If set, carets go under the span, followed by this.
    pub(super) remark: Option<String>,
}

pub(super) struct Listing<'a> {
    pub(super) lines: Vec<&'a str>,
    /// What ran, which says how the lines are numbered.
    pub(super) script: &'a str,
    pub(super) colouring: Colouring,
    pub(super) marks: Vec<Mark>,
    /// If set, the other lines are dimmed.
    pub(super) relevant: Option<FxHashSet<u32>>,
    /// Those that never ran.
    pub(super) unreached: FxHashSet<u32>,
    pub(super) heat: Option<FxHashMap<u32, f64>>,
    pub(super) width: usize,
}

/// The part of a line that one row holds.
struct Stretch {
    cells: Range<usize>,
    indent: usize,
}

/// Lines count from 1.
impl Listing<'_> {
    /// An error at the end of the file may lie on a line after the last.
    pub(super) fn length(&self) -> u32 {
        self.marks
            .iter()
            .map(|mark| mark.span.line)
            .fold(self.lines.len().max(1) as u32, u32::max)
            .min(self.lines.len() as u32 + 1)
    }

    /// The first line of the fullest view that ends with `last`.
    pub(super) fn top_above(&self, theme: &Theme, last: u32, height: usize) -> u32 {
        let mut rows = 0;
        let fits = |line: &u32| {
            rows += self.rows(theme, *line).len();
            rows <= height
        };
        (1..=last).rev().take_while(fits).last().unwrap_or(last)
    }

    pub(super) fn rows(&self, theme: &Theme, line: u32) -> Vec<Line<'static>> {
        let raw = self.lines.get(line as usize - 1).copied().unwrap_or_default();
        let text = cells::clean(raw);
        let on_line = self.marks.iter().filter(|mark| (mark.span.line..=mark.span.end_line).contains(&line));
        let marks: Vec<_> = on_line.map(|mark| (mark, covered(mark.span, line, raw))).collect();
        let gutter = self.gutter(theme, line);
        let margin: usize = gutter.iter().map(Piece::width).sum();
        let room = self.width.saturating_sub(margin).max(8);
        let stretches = stretches(&text, room);
        let row_of = |cell| stretches.iter().rposition(|stretch| stretch.cells.start <= cell).unwrap_or(0);
        let first = marks.last().map_or(0, |(_, cells)| row_of(cells.start).saturating_sub(MOST_ROWS / 2));
        // Colour alone must not tell the failure's underline from the suspect's.
        let has_two_rows =
            marks.iter().filter(|(mark, _)| mark.span.line == line && mark.remark.is_some()).count() > 1;
        let (mut rows, mut remarks) = (Vec::new(), Vec::new());
        for (index, stretch) in stretches.iter().enumerate().skip(first).take(MOST_ROWS) {
            let mut pieces = if index == first { gutter.clone() } else { vec![" ".repeat(margin).into()] };
            pieces.push(" ".repeat(stretch.indent).into());
            pieces.extend(self.code(theme, line, &text, &stretch.cells, &marks));
            rows.push(Line::from(pieces));
            // Carets go under each row of the mark's first line, and its words after the last.
            for (mark, cells) in marks.iter().rev().filter(|(mark, _)| mark.span.line == line) {
                let last_row =
                    row_of(cells.end.saturating_sub(1).max(cells.start)).min(first + MOST_ROWS - 1);
                let is_here = (row_of(cells.start)..=last_row).contains(&index);
                let Some(remark) = mark.remark.as_ref().filter(|_| is_here) else { continue };
                let remark = if index == last_row { remark } else { "" };
                let from = cells.start.max(stretch.cells.start);
                let start = stretch.indent + from - stretch.cells.start;
                let length = cells.end.min(stretch.cells.end).saturating_sub(from).max(1);
                let sign = if mark.ink == Ink::Failure && has_two_rows { "~" } else { "^" };
                let cells = start.min(room - 1)..start + length;
                let (carets, rest) = annotation(theme, (mark.ink, sign), cells, remark, margin, room);
                rows.push(carets);
                remarks.extend(rest);
            }
        }
        if stretches.len() > first + MOST_ROWS {
            rows.push(Line::styled(" ".repeat(margin) + "…", theme[Ink::Dim]));
        }
        rows.extend(remarks);
        rows
    }

    fn is_dimmed(&self, line: u32) -> bool {
        let is_marked =
            || self.marks.iter().any(|mark| (mark.span.line..=mark.span.end_line).contains(&line));
        self.relevant.as_ref().is_some_and(|relevant| !relevant.contains(&line) && !is_marked())
    }

    /// A suspect's rank, then the failure's cross or the slice's dot, then the line's number.
    fn gutter(&self, theme: &Theme, line: u32) -> Vec<Piece<'static>> {
        let sign = |failure: bool| {
            let own = self
                .marks
                .iter()
                .rev()
                .filter(|mark| mark.span.line == line && (mark.ink == Ink::Failure) == failure);
            own.into_iter().find_map(|mark| mark.sign.clone())
        };
        let is_relevant = self.relevant.as_ref().is_some_and(|relevant| relevant.contains(&line));
        let mut pieces = match (sign(true), sign(false)) {
            (Some(cross), Some(rank)) if rank.len() == 1 => {
                vec![Piece::styled(cross, theme[Ink::Failure]), Piece::styled(rank, theme[Ink::Suspect])]
            }
            (Some(cross), _) => vec![Piece::styled(format!("{cross:>2}"), theme[Ink::Failure])],
            (None, Some(rank)) => vec![Piece::styled(format!("{rank:>2}"), theme[Ink::Suspect])],
            (None, None) if self.unreached.contains(&line) => vec![Piece::styled(" -", theme[Ink::Warning])],
            (None, None) => vec![if is_relevant { " ·" } else { "  " }.into()],
        };
        if let Some(heat) = &self.heat {
            let level = (heat.get(&line).unwrap_or(&0.0) * 4.0).round() as usize;
            pieces.push(Piece::styled(HEAT[level.min(4)], theme[Ink::Warning]));
        }
        let digits = self.length().to_string().len();
        let number = Some(LineNumber::of(self.script, line).line).filter(|&number| number > 0);
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        pieces.push(Piece::styled(format!(" {number:>digits$} "), theme[Ink::Dim]));
        pieces
    }

    fn code(
        &self,
        theme: &Theme,
        line: u32,
        text: &str,
        shown: &Range<usize>,
        marks: &[(&Mark, Range<usize>)],
    ) -> Vec<Piece<'static>> {
        let is_dimmed = self.is_dimmed(line);
        let piece = |(byte, cell, symbol): (usize, usize, &str)| {
            let ink = if is_dimmed { Some(Ink::Dim) } else { self.colouring.ink_at(line, byte) };
            let mut style = ink.map_or(Style::new(), |ink| theme[ink]);
            for (mark, _) in marks.iter().filter(|(_, cells)| cells.contains(&cell)) {
                style = if mark.ink == Ink::Highlight { theme[Ink::Highlight] } else { style.underlined() };
            }
            Piece::styled(symbol.to_owned(), style)
        };
        symbols(text)
            .skip_while(|symbol| symbol.1 < shown.start)
            .take_while(|symbol| symbol.1 < shown.end)
            .map(piece)
            .collect()
    }
}

/// Each grapheme with its byte and its cell.
fn symbols(text: &str) -> impl Iterator<Item = (usize, usize, &str)> {
    use unicode_segmentation::UnicodeSegmentation;
    text.grapheme_indices(true).scan(0, |next, (byte, symbol)| {
        let cell = std::mem::replace(next, *next + cells::width(symbol));
        Some((byte, cell, symbol))
    })
}

/// The cells of one line that a span covers, leaving out the indent of its later lines.
fn covered(span: Span, line: u32, raw: &str) -> Range<usize> {
    let indent = raw.chars().take_while(|character| character.is_whitespace()).count() as u32;
    let start = if line == span.line { span.column } else { indent + 1 };
    cells::covered(raw, start..if line == span.end_line { span.end_column } else { u32::MAX })
}

/// Breaks a line into rows, after a space, or failing that a comma or bracket.
fn stretches(text: &str, room: usize) -> Vec<Stretch> {
    let hanging = (text.len() - text.trim_start_matches(' ').len() + 2).min(room / 3);
    let (mut done, mut start, mut pause) = (Vec::new(), 0, 0);
    let indent = |done: &Vec<Stretch>| if done.is_empty() { 0 } else { hanging };
    let mut end = 0;
    for (_, cell, symbol) in symbols(text.trim_end()) {
        end = cell + cells::width(symbol);
        if end - start + indent(&done) > room {
            let cut = if pause > start + room / 2 { pause } else { cell };
            done.push(Stretch { cells: start..cut, indent: indent(&done) });
            start = cut;
        }
        if symbol == " " || matches!(symbol, "(" | "[" | "{" | ",") && pause <= start + room / 2 {
            pause = end;
        }
    }
    done.push(Stretch { cells: start..end, indent: indent(&done) });
    done
}

/// A row of carets, with the remark beside them if it fits, and otherwise on rows of its own.
fn annotation(
    theme: &Theme,
    (ink, sign): (Ink, &str),
    cells: Range<usize>,
    remark: &str,
    margin: usize,
    room: usize,
) -> (Line<'static>, Vec<Line<'static>>) {
    let (caret_style, remark_style) = match ink {
        Ink::Failure => (theme[ink], theme[ink].not_bold()),
        _ => (theme[Ink::Suspect], theme[Ink::Value]),
    };
    let (remark, end) = (cells::clean(remark), cells.end.min(room));
    let carets = Piece::styled(sign.repeat(end - cells.start), caret_style);
    let (width, blank) = (cells::width(&remark), |cells: usize| Piece::raw(" ".repeat(margin + cells)));
    if remark.is_empty() {
        return (Line::from(vec![blank(cells.start), carets]), Vec::new());
    }
    if end + 1 + width <= room {
        return (
            Line::from(vec![blank(cells.start), carets, Piece::styled(format!(" {remark}"), remark_style)]),
            Vec::new(),
        );
    }
    if width < cells.start {
        return (
            Line::from(vec![
                blank(cells.start - width - 1),
                Piece::styled(format!("{remark} "), remark_style),
                carets,
            ]),
            Vec::new(),
        );
    }
    let mut rows: Vec<_> = textwrap::wrap(&remark, room).into_iter().map(String::from).collect();
    if rows.len() > MOST_REMARK_ROWS {
        rows.truncate(MOST_REMARK_ROWS);
        rows[MOST_REMARK_ROWS - 1] = cells::truncate(&(rows[MOST_REMARK_ROWS - 1].clone() + "…"), room);
    }
    let rows = rows.into_iter().map(|row| Line::from(vec![blank(0), Piece::styled(row, remark_style)]));
    (Line::from(vec![blank(cells.start), carets]), rows.collect())
}
