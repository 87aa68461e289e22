//! Folds the graph, and moves every reference to a node along with it.

use std::mem;

use super::Replay;
use super::node::{Hold, NodeId, Visitor};
use super::sweep::OF_AN_ITEM;

/// A run of up to this many events is kept whole.
pub(super) const KEPT_WHOLE: usize = 60_000;
/// How many more nodes the graph may come to hold between folds.
const MOST_ALLOWED: usize = 1_600_000;

impl Replay {
    pub(super) fn fold(&mut self) {
        self.heap.trim();
        let mut graph = mem::take(&mut self.graph);
        let mut sweep = mem::take(&mut self.sweep);
        sweep.reset(&graph, self.program.terms.len());
        let mut references = 0;
        self.visit_nodes(&mut |node, hold| {
            references += 1;
            sweep.reach(*node, if matches!(hold, Hold::Variable) { 0 } else { OF_AN_ITEM });
        });
        sweep.run(&graph);
        self.visit_nodes(&mut |node, _| *node = sweep.moved(&graph, *node));
        sweep.rebuild(&mut graph);
        // A fold visits every reference, so it must grow rarer as they grow more.
        graph.allowance = MOST_ALLOWED.min(2 * references);

        let mut used = vec![false; graph.calls.len()];
        self.visit_frames(&mut |frame| used[frame.call as usize] = true);
        let moved = graph.keep_calls(used);
        self.visit_frames(&mut |frame| frame.call = moved[frame.call as usize]);
        (self.graph, self.sweep) = (graph, sweep);
    }

    /// Visits every reference to a node exactly once.
    fn visit_nodes(&mut self, visit: Visitor) {
        self.stack.visits += 1;
        let round = self.stack.visits;
        self.visit_frames(&mut |frame| frame.visit(round, visit));
        self.modules.iter().chain(&self.class_body).for_each(|space| space.visit(round, visit));
        self.latest.iter().flatten().for_each(|closure| closure.visit(round, visit));
        self.heap.visit(round, visit);
        let caught = self.swallowed.iter_mut().flat_map(|caught| [&mut caught.raised, &mut caught.caught]);
        let loose = self.skipped_attributes.iter_mut().chain(&mut self.recently_raised).chain(caught);
        loose
            .chain([&mut self.last_returned, &mut self.failure])
            .for_each(|node| visit(node, Hold::Variable));
        let in_transit = self.stack.arguments.iter_mut().map(|(_, node)| node).chain(&mut self.stack.results);
        in_transit.for_each(|node| visit(node, Hold::Item));
        self.tallies.iter_mut().for_each(|tally| tally.reusable = NodeId::NONE);
        self.output.visit(visit);
    }
}
