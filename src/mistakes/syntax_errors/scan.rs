//! Finds the strings, comments, brackets and statements of text that need not be valid Python.

use std::iter::repeat_n;
use std::ops::Range;

/// The first thing that stops the text from being split into statements. Each holds byte offsets.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    OpenString(usize),
    OpenBracket(usize),
    StrayBracket(usize),
    WrongBracket { opening: usize, closing: usize },
    Foreign(usize, char),
}

#[derive(Default)]
pub(super) struct Scan {
    /// The text, byte for byte, with each string as a run of `"` and each comment as spaces.
    pub(super) code: String,
    /// Logical lines, without indentation or a final comment.
    pub(super) statements: Vec<Range<usize>>,
    pub(super) fault: Option<Fault>,
}

pub(super) fn closer(opening: u8) -> char {
    match opening {
        b'(' => ')',
        b'[' => ']',
        _ => '}',
    }
}

impl Scan {
    pub(super) fn new(text: &str) -> Self {
        let mut scan = Self::default();
        let (mut open, mut start) = (Vec::new(), 0);
        while let Some(mark) = text[scan.code.len()..].chars().next() {
            let (at, rest) = (scan.code.len(), &text[scan.code.len()..]);
            match mark {
                '#' => scan.code.extend(repeat_n(' ', rest.find('\n').unwrap_or(rest.len()))),
                '"' | '\'' => scan.string(rest),
                _ => scan.code.push(mark),
            }
            match mark {
                '(' | '[' | '{' => open.push(at),
                ')' | ']' | '}' => match open.pop() {
                    None => scan.note(Fault::StrayBracket(at)),
                    Some(opening) if closer(text.as_bytes()[opening]) != mark => {
                        scan.note(Fault::WrongBracket { opening, closing: at });
                    }
                    Some(_) => {}
                },
                '\n' if open.is_empty() && !scan.code.ends_with("\\\n") => {
                    scan.end_statement(start);
                    start = at + 1;
                }
                _ if is_foreign(mark) => scan.note(Fault::Foreign(at, mark)),
                _ => {}
            }
        }
        scan.end_statement(start);
        if let Some(&opening) = open.first() {
            scan.note(Fault::OpenBracket(opening));
        }
        scan
    }

    fn note(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Blanks the string that `rest` begins with. One left open ends with its line.
    fn string(&mut self, rest: &str) {
        let is_long = rest.starts_with("'''") || rest.starts_with("\"\"\"");
        let (quote, bytes) = (&rest.as_bytes()[..if is_long { 3 } else { 1 }], rest.as_bytes());
        let mut end = quote.len();
        while end < bytes.len() && !bytes[end..].starts_with(quote) && (is_long || bytes[end] != b'\n') {
            end = bytes.len().min(end + if bytes[end] == b'\\' { 2 } else { 1 });
        }
        match bytes[end..].starts_with(quote) {
            true => end += quote.len(),
            false => self.note(Fault::OpenString(self.code.len())),
        }
        self.code.extend(repeat_n('"', end));
    }

    fn end_statement(&mut self, start: usize) {
        let code = &self.code[start..];
        if !code.trim().is_empty() {
            self.statements.push(self.code.len() - code.trim_start().len()..start + code.trim_end().len());
        }
    }
}

/// Punctuation that word processors and web pages put in place of the keyboard's.
fn is_foreign(mark: char) -> bool {
    !mark.is_alphanumeric()
        && matches!(mark, '\u{a0}'..='\u{b6}' | '»' | '×' | '÷' | '\u{2000}'..='\u{22ff}' | '\u{3000}' | '\u{feff}'..='\u{ff5e}')
}
