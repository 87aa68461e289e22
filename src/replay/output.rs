//! Ties each piece of standard output to the event that printed it.

use super::node::NodeId;
use super::transcript::{KEPT_AT_END, Piece};
use super::{Flow, Observed, Replay};
use crate::replay::plan::{Builtin, CallSite};

impl Replay {
    pub(super) fn wrote(&mut self, value: &Observed) {
        let code = std::rc::Rc::clone(&self.code);
        let (last, is_result) = (self.graph.last(), self.has_just_ended_cell());
        self.catch_up(&code, Flow::Nested);
        self.output.write(value, self.stack.callers.len());
        if is_result {
            self.attribute_output(last, None);
        } else if self.stack.callers.is_empty() || self.output.pending.len() > KEPT_AT_END {
            self.attribute_output(self.graph.last(), None);
        }
    }

    /// Whether the latest event is the last expression of a notebook's cell, which is shown without a call.
    fn has_just_ended_cell(&self) -> bool {
        self.graph.last().some().is_some_and(|last| self.program.ends_cell(self.graph[last].term))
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
