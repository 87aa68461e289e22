//! Syntax colouring, done on a thread of its own so that no screen waits for it.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use super::theme::Ink;
use crate::text::cells;

/// Longer lines are data, and would keep the grammar busy for seconds.
const LONGEST_LINE: usize = 2000;
const SCOPES: [(&str, Ink); 10] = [
    ("comment", Ink::Comment),
    ("string", Ink::String),
    ("constant.numeric", Ink::Number),
    ("constant.language", Ink::Number),
    ("keyword.control", Ink::Keyword),
    ("keyword.operator.logical", Ink::Keyword),
    ("storage", Ink::Keyword),
    ("entity.name", Ink::Function),
    ("support", Ink::Function),
    ("variable.function", Ink::Function),
];

/// Ranges of bytes in a cleaned line.
type Tokens = Vec<(Range<usize>, Ink)>;

/// The colours of one file, once they are ready.
#[derive(Clone)]
pub(super) struct Colouring(Arc<OnceLock<Vec<Tokens>>>);

impl Colouring {
    pub(super) fn start(text: &str) -> Self {
        let lines = Arc::new(OnceLock::new());
        let (text, filled) = (text.to_owned(), Arc::clone(&lines));
        // Without a thread, the text simply stays plain.
        let _ = std::thread::Builder::new().spawn(move || filled.set(colour(&text).unwrap_or_default()));
        Self(lines)
    }

    pub(super) fn is_ready(&self) -> bool {
        self.0.get().is_some()
    }

    /// Lines count from 1.
    pub(super) fn ink_at(&self, line: u32, byte: usize) -> Option<Ink> {
        let tokens = self.0.get()?.get(line as usize - 1)?;
        tokens.iter().find(|(bytes, _)| bytes.contains(&byte)).map(|(_, ink)| *ink)
    }
}

fn colour(text: &str) -> Option<Vec<Tokens>> {
    static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);
    let scopes: Vec<_> =
        SCOPES.iter().filter_map(|&(name, ink)| Some((Scope::new(name).ok()?, ink))).collect();
    let ink_of =
        |scope: &Scope| scopes.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope)).map(|(_, ink)| *ink);
    let mut state = ParseState::new(SYNTAXES.find_syntax_by_extension("py")?);
    let mut stack = ScopeStack::new();
    let colour_line = |line: &str| {
        let line = if line.len() > LONGEST_LINE { "\n".into() } else { cells::clean(line) + "\n" };
        let mut tokens = Vec::new();
        for (bytes, change) in ScopeRangeIterator::new(&state.parse_line(&line, &SYNTAXES).ok()?, &line) {
            stack.apply(change).ok()?;
            tokens.extend(stack.as_slice().iter().rev().find_map(ink_of).map(|ink| (bytes, ink)));
        }
        Some(tokens)
    };
    text.lines().map(colour_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_is_coloured_by_its_grammar() {
        let colouring = Colouring(Arc::new(colour("if x:\n\tprint('if', 12)  # if").unwrap().into()));
        let inks = [(1, 0), (1, 3), (2, 4), (2, 11), (2, 16), (2, 23)]
            .map(|(line, byte)| colouring.ink_at(line, byte));
        let expected = [
            Some(Ink::Keyword),
            None,
            Some(Ink::Function),
            Some(Ink::String),
            Some(Ink::Number),
            Some(Ink::Comment),
        ];
        assert_eq!(inks, expected);
    }
}
