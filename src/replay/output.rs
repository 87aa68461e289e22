//! Ties each piece of standard output to the event that printed it.

use std::collections::VecDeque;

use super::fold::{Hold, Visitor};
use super::graph::NodeId;
use super::{Flow, Observed, Replay};
use crate::replay::plan::{Builtin, CallSite};

const KEPT_AT_START: usize = 10_000;
const KEPT_AT_END: usize = 2_000;

pub(super) struct Piece {
    pub(super) text: String,
    pub(super) offset: u64,
    pub(super) line: u64,
    pub(super) event: NodeId,
    pub(super) call: NodeId,
    pub(super) is_prompt: bool,
    depth: usize,
}

#[derive(Default)]
pub(super) struct Transcript {
    pub(super) start: Vec<Piece>,
    pub(super) end: VecDeque<Piece>,
    /// Written by calls that have not returned yet.
    pending: Vec<Piece>,
    characters: u64,
    lines: u64,
    on_terminal: bool,
}

impl Transcript {
    pub(super) fn new(on_terminal: bool) -> Self {
        Self { on_terminal, ..Self::default() }
    }

    fn write(&mut self, value: &Observed, depth: usize) {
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

    fn keep(&mut self, piece: Piece) {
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

impl Replay {
    pub(super) fn wrote(&mut self, value: &Observed) {
        let code = std::rc::Rc::clone(&self.code);
        self.catch_up(&code, Flow::Nested);
        self.output.write(value, self.stack.callers.len());
        if self.stack.callers.is_empty() || self.output.pending.len() > KEPT_AT_END {
            self.attribute_output(self.graph.last(), None);
        }
    }

    /// Gives what was written during a call to that call, or to the argument that it shows.
    #[inline]
    pub(super) fn attribute_output(&mut self, call: NodeId, site: Option<&CallSite>) {
        let is_input = site.is_some_and(|site| site.builtin == Builtin::Input);
        if is_input || !self.output.pending.is_empty() {
            self.attribute_pending(call, site, is_input);
        }
    }

    fn attribute_pending(&mut self, call: NodeId, site: Option<&CallSite>, is_input: bool) {
        let depth = self.stack.callers.len();
        if is_input && self.output.on_terminal {
            let prompt =
                site.and_then(|site| site.arguments.first()).filter(|_| self.output.pending.is_empty());
            for node in prompt.map(|&prompt| self.frame[prompt]).into_iter().chain([call]) {
                self.output.write(&self.graph[node].value, depth);
            }
            self.output.write(&Observed::text("\n"), depth);
        }
        let start = self
            .output
            .pending
            .iter()
            .position(|piece| piece.depth >= depth)
            .unwrap_or(self.output.pending.len());
        let shown =
            site.filter(|site| site.builtin == Builtin::Print && !site.is_starred).map(CallSite::positional);
        for (index, piece) in self.output.pending.split_off(start).into_iter().enumerate() {
            // A container's text depends on its contents, which only the call has read.
            let argument = shown.filter(|_| index % 2 == 0).and_then(|shown| shown.get(index / 2));
            let event = argument.map(|&argument| self.frame[argument]).unwrap_or(call);
            let is_whole = self.graph[event].value.object().is_none_or(|object| object.address == 0);
            self.output.keep(Piece {
                event: if is_whole { event } else { call },
                call,
                is_prompt: is_input,
                ..piece
            });
        }
    }
}
