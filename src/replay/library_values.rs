//! What a library did to the values that it was given, judged by how they look before and afterwards.

use super::graph::Graph;
use super::heap::{Guess, Shadow};
use super::node::NodeId;
use super::{Object, Observed, Replay};
use crate::run::{Action, Reason, ValueKind};
use crate::syntax::{Kind, TermId};

impl Guess {
    /// Takes the mutation back if the object looks as it did. Its event then only repeats the call's.
    #[cold]
    pub(super) fn is_disproved(&self, now: &Object, shadow: &mut Shadow, graph: &mut Graph) -> bool {
        let looks = |object: &Object| (object.outline.clone(), object.text.clone(), object.length);
        let is_alike = graph[self.mutation].value.object().is_some_and(|old| looks(old) == looks(now));
        if is_alike {
            graph[self.mutation].action = Action::Evaluated;
            graph[self.mutation].value = graph[self.call].value.clone();
            [shadow.contents, shadow.resized, shadow.shifted] = self.before;
        }
        is_alike
    }
}

impl Object {
    /// A table or array, or one of the helpers through which pandas reads a table.
    pub(super) fn is_table(&self) -> bool {
        const ENDINGS: [&str; 8] =
            ["DataFrame", "Series", "ndarray", "GroupBy", "Index", "Indexer", "StringMethods", "Accessor"];
        self.kind == ValueKind::Other && ENDINGS.iter().any(|ending| self.type_name.ends_with(ending))
    }
}

impl Replay {
    pub(super) fn holds_table(&self, node: NodeId) -> bool {
        self.graph[node].value.object().is_some_and(|object| object.is_table())
    }

    /// For what cannot be compared afterwards. The methods that change a table give nothing new, and a
    /// list that is written out in the call is never seen again.
    pub(super) fn is_only_read(&self, input: NodeId, call: NodeId) -> bool {
        let (given, result) = (&self.graph[input].value, &self.graph[call].value);
        let is_compared = matches!(given, Observed::Object(table) if table.outline.is_some());
        let gives_new = !matches!(result, Observed::None) && !result.is_same(given);
        let takes_out = || self.program.callee_name(self.graph[call].term) == Some("pop");
        let is_written_out = matches!(self.program[self.graph[input].term].kind, Kind::List | Kind::Dict);
        is_written_out || self.holds_table(input) && !is_compared && gives_new && !takes_out()
    }

    /// For the mutation that is about to be added, if the next look at the object could disprove it.
    pub(super) fn guess(&self, input: NodeId, call: NodeId) -> Option<Box<Guess>> {
        let Observed::Object(object) = &self.graph[input].value else { return None };
        // A change may hide in the middle of a long list, but a call that is made for one gives `None`.
        let is_whole = !object.outline.as_ref()?.contains('…');
        let is_telling = is_whole || !matches!(self.graph[call].value, Observed::None);
        // That a shuffle left the order alone was only chance.
        let is_telling = is_telling && self.program.callee_name(self.graph[call].term) != Some("shuffle");
        let (shadow, mutation) = (self.shadow(input)?, NodeId(self.graph.last().0 + 1));
        let before = [shadow.contents, shadow.resized, shadow.shifted];
        (is_telling && object.kind != ValueKind::Instance).then(|| Box::new(Guess { mutation, call, before }))
    }

    /// The table that a store into `part` changes: `table` in `table.loc[…] = …` and in `grid[1][2] = …`.
    pub(super) fn whole_of(&self, part: NodeId, term: TermId) -> Option<NodeId> {
        let is_view = || self.is_of_type(part, "Indexer") || self.is_of_type(part, "ndarray");
        if !self.holds_table(part)
            || !is_view()
            || !matches!(self.program[term].kind, Kind::Attribute | Kind::Subscript)
        {
            return None;
        }
        let owner = self.graph.edges_of(part).iter().find(|edge| edge.reason() == Reason::Operand)?.to();
        self.holds_table(owner).then(|| self.whole_of(owner, self.graph[owner].term).unwrap_or(owner))
    }
}
