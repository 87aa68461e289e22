//! The start and the end of standard output, in the pieces that were written.

use std::collections::VecDeque;

use super::Observed;
use super::node::{Hold, NodeId, Visitor};

const KEPT_AT_START: usize = 10_000;
pub(super) const KEPT_AT_END: usize = 2_000;

pub(super) struct Piece {
    pub(super) text: String,
    pub(super) offset: u64,
    pub(super) line: u64,
    pub(super) event: NodeId,
    pub(super) call: NodeId,
    pub(super) is_prompt: bool,
    pub(super) depth: usize,
}

#[derive(Default)]
pub(super) struct Transcript {
    pub(super) start: Vec<Piece>,
    pub(super) end: VecDeque<Piece>,
    /// Written by calls that have not returned yet.
    pub(super) pending: Vec<Piece>,
    pub(super) characters: u64,
    pub(super) lines: u64,
    pub(super) on_terminal: bool,
}

impl Transcript {
    pub(super) fn new(on_terminal: bool) -> Self {
        Self { on_terminal, ..Self::default() }
    }

    pub(super) fn write(&mut self, value: &Observed, depth: usize) {
        let (text, characters, lines) = match value {
            Observed::Str(text) => {
                (text.to_string(), text.chars().count() as u64, text.matches('\n').count() as u64)
            }
            // For a long piece the tracer sends the count of line ends in place of a class.
            Observed::Object(long) => {
                (long.text.as_deref().unwrap_or_default().into(), long.length.unwrap_or(0), long.class)
            }
            _ => return,
        };
        let (offset, line, event, call) = (self.characters, self.lines, NodeId::NONE, NodeId::NONE);
        self.pending.push(Piece { text, offset, line, event, call, is_prompt: false, depth });
        (self.characters, self.lines) = (offset.saturating_add(characters), line.saturating_add(lines));
    }

    pub(super) fn keep(&mut self, piece: Piece) {
        if self.start.len() < KEPT_AT_START {
            return self.start.push(piece);
        }
        if self.end.len() == KEPT_AT_END {
            self.end.pop_front();
        }
        self.end.push_back(piece);
    }

    pub(super) fn visit(&mut self, visit: Visitor) {
        for piece in self.start.iter_mut().chain(&mut self.end) {
            visit(&mut piece.event, Hold::Variable);
            visit(&mut piece.call, Hold::Variable);
        }
    }
}
