//! Syntax errors.
//!
//! Python's messages and positions differ from version to version, so a syntax error is recognised
//! from the text itself wherever that is possible, and reads the same on all of them.

mod indentation;
mod scan;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt::Display;
use std::ops::Range;

use self::scan::Scan;
use super::Explained;
use crate::run::Run;
use crate::syntax::{FileId, Lines, Span};

/// A file that Python refused, and what Python said.
struct Refusal<'a> {
    text: &'a str,
    lines: Lines<'a>,
    scan: Scan,
    message: &'a str,
    /// The line that Python names.
    line: u32,
}

impl Refusal<'_> {
    fn line_of(&self, offset: usize) -> u32 {
        self.lines.span(FileId::SCRIPT, &(offset..offset)).line
    }

    /// A line with its strings and comments blanked out.
    fn code(&self, line: u32) -> &str {
        &self.scan.code[self.lines.bytes(line)]
    }

    /// The bytes of a line's code, without indentation or comment.
    fn extent(&self, line: u32) -> Range<usize> {
        let (code, start) = (self.code(line), self.lines.bytes(line).start);
        let first = start + code.len() - code.trim_start().len();
        first..first + code.trim().len()
    }

    fn indentation(&self, line: u32) -> &str {
        let text = self.lines.text(line);
        &text[..text.len() - text.trim_start_matches([' ', '\t']).len()]
    }

    /// The first lines of the statements above a line, nearest first.
    fn statements_above(&self, line: u32) -> impl Iterator<Item = u32> {
        let starts = self.scan.statements.iter().rev().map(|statement| self.line_of(statement.start));
        starts.filter(move |&start| start < line)
    }
}

/// One slip of syntax, in words.
struct Slip {
    place: Range<usize>,
    what: String,
    why: String,
    remedy: Remedy,
}

enum Remedy {
    /// New text for some bytes of one line.
    Edit(Range<usize>, String),
    Advice(String),
}

impl Remedy {
    fn edit(bytes: Range<usize>, text: impl Display) -> Self {
        Self::Edit(bytes, text.to_string())
    }

    fn advice(text: impl Display) -> Self {
        Self::Advice(text.to_string())
    }
}

impl Slip {
    fn new(place: Range<usize>, what: impl Display, why: impl Display, remedy: Remedy) -> Option<Self> {
        Some(Self { place, what: what.to_string(), why: why.to_string(), remedy })
    }
}

pub(crate) fn explain_syntax_error(run: &Run) -> Option<Explained> {
    let exception = run.exception.as_ref()?;
    let reported = exception.span?;
    let file = run.program.files.get(reported.file.0 as usize)?;
    let (text, message) = (file.text.as_str(), exception.message.as_str());
    let refusal =
        Refusal { text, lines: Lines::new(text), scan: Scan::new(text), message, line: reported.line };
    let slip =
        tokens::slip(&refusal).or_else(|| indentation::slip(&refusal)).or_else(|| statements::slip(&refusal));
    let span = slip.as_ref().map_or(reported, |slip| refusal.lines.span(reported.file, &slip.place));
    let slip = slip.or_else(|| unknown_slip(&refusal))?;

    let name = if reported.file == FileId::SCRIPT { String::new() } else { format!(" of {}", file.name) };
    let place = match span.line == reported.line {
        true => format!("Python could not read line {}{name}, so none of that file has run.", span.line),
        false => {
            format!("Python gave up at line {}{name}, but look at line {} first.", reported.line, span.line)
        }
    };
    let remedy = match slip.remedy {
        Remedy::Advice(advice) => advice,
        Remedy::Edit(bytes, new) => {
            let line = refusal.line_of(bytes.start);
            let (before, after) = (&text[refusal.lines.bytes(line).start..bytes.start], &text[bytes.end..]);
            let mended = format!("{before}{new}{}", after.split('\n').next().unwrap_or_default());
            format!("Try line {line} as: {}", mended.trim())
        }
    };
    Some(Explained { span: Some(span), hints: vec![place, slip.what, slip.why, remedy] })
}

fn unknown_slip(refusal: &Refusal) -> Option<Slip> {
    Slip::new(
        refusal.extent(refusal.line),
        format!("Python says: {}.", refusal.message.trim_end_matches(['.', '?'])),
        "Is something missing just before the marked place? Python marks where it could go no further, which can be a little after the slip.",
        Remedy::advice(
            "Read that line and the one above it for a missing comma, operator, bracket or quote, or a misspelt keyword.",
        ),
    )
}
