//! The tokens of text that need not be valid Python. The parser's lexer reads each one, and starts
//! afresh after whatever it refuses.

use std::ops::Range;

use rustpython_parser::Tok;
use rustpython_parser::lexer::{KEYWORDS, Lexer};
use rustpython_parser::text_size::TextSize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TokenKind {
    Name,
    Keyword,
    Number,
    Text,
    /// A string that is never closed. It takes the rest of its line, or with three quotes, of the file.
    OpenText,
    Symbol,
    /// A character that Python has no use for.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(crate) fn bytes(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// 1 for an opening bracket, -1 for a closing one, and otherwise 0.
    pub(crate) fn nesting(&self) -> i32 {
        i32::from(matches!(self.text, "(" | "[" | "{")) - i32::from(matches!(self.text, ")" | "]" | "}"))
    }
}

/// The words that can never be names.
pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.keys().copied().filter(|word| !matches!(*word, "match" | "case" | "type" | "..."))
}

/// The tokens from an offset on, without layout and comments.
pub(crate) fn tokens(text: &str, mut from: usize) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let rest = past_layout(text.get(from..)?);
        let (kind, length) = first_token(rest, rest.chars().next()?);
        let token = Token { kind, text: &rest[..length], start: text.len() - rest.len() };
        from = token.end();
        Some(token)
    })
}

fn past_layout(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\t', '\n', '\x0c']);
        if !text.starts_with('#') && !text.starts_with("\\\n") {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, rest)| rest);
    }
}

fn first_token(text: &str, first: char) -> (TokenKind, usize) {
    let lexed = Lexer::new(text.chars(), TextSize::default()).next().and_then(Result::ok);
    let Some((token, range)) = lexed.filter(|(_, range)| range.start() == TextSize::default()) else {
        return refused(text, first);
    };
    let word = &text[range];
    let kind = match token {
        Tok::String { .. } => TokenKind::Text,
        Tok::Int { .. } | Tok::Float { .. } | Tok::Complex { .. } => TokenKind::Number,
        _ if first.is_ascii_lowercase() || matches!(first, 'T' | 'F' | 'N') => {
            if keywords().any(|keyword| keyword == word) { TokenKind::Keyword } else { TokenKind::Name }
        }
        _ if first.is_alphabetic() || first == '_' => TokenKind::Name,
        // The lexer takes an emoji for a name, and Python does not.
        Tok::Name { .. } => TokenKind::Stray,
        _ => TokenKind::Symbol,
    };
    (kind, word.len())
}

fn refused(text: &str, first: char) -> (TokenKind, usize) {
    let until = |ends: fn(char) -> bool| text.find(ends).unwrap_or(text.len());
    let unprefixed = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    match first {
        _ if unprefixed.starts_with("'''") || unprefixed.starts_with("\"\"\"") => {
            (TokenKind::OpenText, text.trim_end().len())
        }
        _ if unprefixed.starts_with(['"', '\'']) => (TokenKind::OpenText, until(|mark| mark == '\n')),
        '0'..='9' => (TokenKind::Number, until(|mark| !mark.is_ascii_digit())),
        ')' | ']' | '}' => (TokenKind::Symbol, 1),
        _ => (TokenKind::Stray, first.len_utf8()),
    }
}

#[cfg(test)]
mod tests {
    use super::TokenKind::*;
    use super::*;

    #[test]
    fn reading_goes_on_past_what_python_refuses() {
        let found: Vec<_> =
            tokens("if $09) # 'a\n\\\n f'b\n'#' é“", 0).map(|it| (it.kind, it.text)).collect();
        let (before, after) = found.split_at(4);
        assert_eq!(before, [(Keyword, "if"), (Stray, "$"), (Number, "09"), (Symbol, ")")]);
        assert_eq!(after, [(OpenText, "f'b"), (Text, "'#'"), (Name, "é"), (Stray, "“")]);
    }
}
