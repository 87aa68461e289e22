//! From the lines of a notebook's script back to the cells that the student sees.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::syntax::term::Span;

/// Opens a cell. Its number follows, then the indentation that was taken off each line, if any was.
/// `tracer/python/notebook.py` and `judge.py` know it too.
pub(super) const HEADING: &str = "# rootward cell ";
/// Ends a line that was not Python. How the line began follows.
pub(super) const ORIGINAL: &str = "  # rootward read ";

pub(crate) fn is_notebook(text: &str) -> bool {
    text.starts_with(HEADING)
}

fn heading(line: &str) -> Option<(u32, Vec<u32>)> {
    let mut numbers = line.strip_prefix(HEADING)?.split(' ').map_while(|number| number.parse().ok());
    Some((numbers.next()?, numbers.collect()))
}

/// The line of the heading above a line, with what it says.
fn heading_above(text: &str, line: u32) -> Option<(u32, (u32, Vec<u32>))> {
    let above = is_notebook(text).then(|| text.lines().zip(1..=line))?;
    above.filter_map(|(text, at)| Some((at, heading(text)?))).last()
}

/// A line as people count it: "3", or "3 of cell 4". Cells count from 1, those of text too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineNumber {
    pub(crate) cell: Option<u32>,
    /// 0 for a cell's heading.
    pub(crate) line: u32,
}

impl LineNumber {
    pub(crate) fn of(text: &str, line: u32) -> Self {
        match heading_above(text, line) {
            Some((at, (cell, _))) => Self { cell: Some(cell), line: line - at },
            None => Self { cell: None, line },
        }
    }

    /// The line of the script that is meant, or why there is none.
    pub(crate) fn in_script(self, text: &str) -> Result<u32, String> {
        match (self.cell, is_notebook(text)) {
            (None, false) => Ok(self.line),
            (None, true) => Err("in a notebook, give a line as CELL:LINE, such as 4:2".into()),
            (Some(_), false) => Err("only a notebook has cells; give just the line's number".into()),
            (Some(cell), true) => {
                let is_it = |line: &&str| heading(line).is_some_and(|(number, _)| number == cell);
                let start = text.lines().zip(1u32..).find(|(line, _)| is_it(line)).map(|(_, at)| at);
                let line = start.ok_or(format!("cell {cell} holds no code"))?.saturating_add(self.line);
                let exists = line as usize <= text.lines().count() && Self::of(text, line) == self;
                exists.then_some(line).ok_or(format!("there is no line {self}"))
            }
        }
    }

    /// As the command line takes it.
    pub(crate) fn as_argument(self) -> String {
        self.cell.map_or_else(String::new, |cell| format!("{cell}:")) + &self.line.to_string()
    }
}

impl fmt::Display for LineNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.cell {
            Some(cell) => write!(formatter, "{} of cell {cell}", self.line.max(1)),
            None => write!(formatter, "{}", self.line),
        }
    }
}

impl FromStr for LineNumber {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| {
            text.parse().ok().filter(|&it| it > 0).ok_or("give a line from 1, or in a notebook CELL:LINE")
        };
        match text.split_once(':') {
            Some((cell, line)) => Ok(Self { cell: Some(number(cell)?), line: number(line)? }),
            None => Ok(Self { cell: None, line: number(text)? }),
        }
    }
}

/// The cell that a span lies in, and the span as counted within that cell.
pub(crate) fn in_cell(text: &str, span: Span) -> (Option<u32>, Span) {
    let Some((at, (cell, indents))) = heading_above(text, span.line) else { return (None, span) };
    let [line, end_line] = [span.line, span.end_line].map(|line| line.saturating_sub(at).max(1));
    let moved = |line: u32, column: u32| column.saturating_add(*indents.get(line as usize - 1).unwrap_or(&0));
    let (column, end_column) = (moved(line, span.column), moved(end_line, span.end_column));
    (Some(cell), Span { line, column, end_line, end_column, ..span })
}

fn as_written(line: &str) -> String {
    let Some((code, start)) = line.split_once(ORIGINAL) else { return line.into() };
    start.chars().chain(code.chars().skip(start.chars().count())).collect()
}

/// A file as it is shown, with the same lines and columns as its script.
pub(crate) fn as_shown(text: &str) -> Cow<'_, str> {
    let shown = |line| match heading(line) {
        Some((cell, _)) => format!("# ── cell {cell} ──\n"),
        None => as_written(line) + "\n",
    };
    if is_notebook(text) { text.lines().map(shown).collect() } else { text.into() }
}

/// Each code cell's number and source, as the notebook has them.
pub(crate) fn cells_of(text: &str) -> Vec<(u32, String)> {
    let mut cells: Vec<(u32, Vec<u32>, Vec<String>)> = Vec::new();
    for line in text.lines() {
        match (heading(line), cells.last_mut()) {
            (Some((cell, indents)), _) => cells.push((cell, indents, Vec::new())),
            (None, Some((_, indents, lines))) => {
                let indent = indents.get(lines.len()).map_or(0, |&width| width.min(u8::MAX.into()));
                lines.push(" ".repeat(indent as usize) + &as_written(line));
            }
            (None, None) => {}
        }
    }
    cells.into_iter().map(|(cell, _, lines)| (cell, lines.join("\n"))).collect()
}

/// The lines that were not Python, as far as they were left out, each after its line in the script.
pub(crate) fn lines_not_run(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = (1..).zip(text.lines()).filter(move |_| is_notebook(text));
    lines.filter_map(|(at, line)| Some((at, line.split_once(ORIGINAL)?.1.trim())))
}
