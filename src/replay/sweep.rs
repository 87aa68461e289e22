//! Keeps the graph bounded. The start and the end of the run stay whole, as do the origins of live
//! values. Whatever else those depend on is folded into one node for each term, so a slice never
//! loses a term; the rest is dropped.

use std::mem;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::graph::{AHEAD, Edge, Graph, Node, prefetch};
use super::node::NodeId;
use crate::run::recording::{KEPT_AT_END, KEPT_AT_START};
use crate::run::{Action, Reason};
use crate::syntax::TermId;

/// How many of the very last count as live, so that their origins are kept too.
const LIVE_AT_END: usize = 300;
/// How many nodes may be kept in between: those that variables hold, then those near them or
/// near the items of containers.
const MOST_KEPT_BETWEEN: [usize; 3] = [100_000, 10_000, 10_000];
const RECENT_BITS: u32 = 12;

/// How many links from a live value a node may lie and still be kept. Copies are free.
type Distance = u8;
const FARTHEST: Distance = 30;
pub(super) const OF_AN_ITEM: Distance = FARTHEST - 2;
const ONLY_FOLDED: Distance = FARTHEST + 1;
const UNREACHED: Distance = Distance::MAX;

/// One pass from the latest node to the earliest. Links lead backwards, so that reaches them all.
/// It is kept between folds, because fresh pages cost as much as the pass does.
#[derive(Default)]
pub(super) struct Sweep {
    distances: Vec<Distance>,
    /// For each node, whether a folded one depends on it.
    is_wanted: Vec<bool>,
    /// Where each term's summary goes, if it has one.
    summaries: Vec<NodeId>,
    /// The node that gives each summary its value.
    latest: Vec<NodeId>,
    /// Links between terms. The edge leads to a term rather than a node.
    between_terms: FxHashSet<(TermId, Edge)>,
    /// Hashes of a term with all its links, for some nodes that have been folded. Loops repeat the same few.
    recent: Vec<u64>,
    /// Latest first.
    kept: Vec<NodeId>,
    places: Vec<u32>,
    edges: Vec<Edge>,
}

impl Sweep {
    pub(super) fn reset(&mut self, graph: &Graph, terms: usize) {
        fn refill<T: Clone>(items: &mut Vec<T>, item: T, length: usize) {
            items.clear();
            items.resize(length, item);
        }
        refill(&mut self.distances, UNREACHED, graph.nodes().len());
        refill(&mut self.is_wanted, false, graph.nodes().len());
        refill(&mut self.summaries, NodeId::NONE, terms);
        refill(&mut self.places, 0, graph.nodes().len());
        self.latest.clear();
        self.between_terms.clear();
        refill(&mut self.recent, 0, 1 << RECENT_BITS);
        self.kept.clear();
    }

    #[inline]
    pub(super) fn reach(&mut self, node: NodeId, distance: Distance) {
        let nearest = &mut self.distances[node.index()];
        *nearest = distance.min(*nearest);
    }

    pub(super) fn run(&mut self, graph: &Graph) {
        let first = graph.folded + 1;
        let old_summaries = (1..first as u32).map(NodeId);
        for edge in old_summaries.clone().flat_map(|id| graph.edges_of(id)) {
            self.is_wanted[edge.to().index()] = true;
        }
        let middle = first + KEPT_AT_START..graph.nodes().len().saturating_sub(KEPT_AT_END);
        let mut room = MOST_KEPT_BETWEEN;
        let mut end = graph.nodes().len();
        while end > first {
            let mut id = NodeId(end as u32 - 1);
            if middle.contains(&id.index()) {
                id = self.skim(graph, middle.start..end).unwrap_or(NodeId(middle.start as u32 - 1));
            }
            end = id.index();
            let mut distance = self.distances[end];
            if !middle.contains(&end) {
                distance = distance.min(u8::from(end + LIVE_AT_END < graph.nodes().len()));
            } else if distance <= FARTHEST {
                let room = &mut room[usize::from(distance > 0) + usize::from(distance >= OF_AN_ITEM)];
                distance = if *room == 0 { ONLY_FOLDED } else { distance };
                *room = room.saturating_sub(1);
            }
            if distance <= FARTHEST { self.keep(graph, id, distance) } else { self.summarise(graph, id) }
        }
        old_summaries.for_each(|id| self.summarise(graph, id));
        for (&id, place) in self.kept.iter().rev().zip(self.latest.len() as u32 + 1..) {
            self.places[id.index()] = place;
        }
    }

    fn keep(&mut self, graph: &Graph, id: NodeId, distance: Distance) {
        self.kept.push(id);
        if self.is_wanted[id.index()] {
            self.make_summary(graph[id].term, id);
        }
        // Those at the start lead only to each other.
        if id.index() <= graph.folded + KEPT_AT_START {
            return;
        }
        for edge in graph.edges_of(id) {
            self.reach(edge.to(), distance + u8::from(edge.reason() != Reason::Copy));
        }
        self.reach(graph[id].control, distance + 1);
    }

    /// Finds the last wanted node of the range that is not like one already folded, or else the last
    /// that may be kept, and wants all that it and those after it depend on. Most of a long run passes
    /// through here and no further.
    fn skim(&mut self, graph: &Graph, range: Range<usize>) -> Option<NodeId> {
        let (nodes, edges) = (graph.nodes(), &graph.edges[..]);
        let (distances, is_wanted) = (&self.distances[..nodes.len()], &mut self.is_wanted[..nodes.len()]);
        let recent = &mut self.recent[..1 << RECENT_BITS];
        for index in (range.start.max(1)..range.end.min(nodes.len())).rev() {
            prefetch(nodes, index.wrapping_sub(AHEAD));
            match distances[index] {
                UNREACHED if !is_wanted[index] => continue,
                ..=FARTHEST => return Some(NodeId(index as u32)),
                _ => {}
            }
            let Node { term, control, edges_end, .. } = nodes[index];
            let mut hash = mixed(u64::from(term.0) << 32 | u64::from(nodes[control.index()].term.0));
            is_wanted[control.index()] = true;
            prefetch(edges, (edges_end as usize).wrapping_sub(2 * AHEAD));
            for edge in &edges[nodes[index - 1].edges_end as usize..edges_end as usize] {
                hash = mixed(hash ^ u64::from(edge.leading_to(NodeId(nodes[edge.to().index()].term.0)).0));
                is_wanted[edge.to().index()] = true;
            }
            let seen = &mut recent[hash as usize % (1 << RECENT_BITS)];
            if *seen != hash {
                *seen = hash;
                return Some(NodeId(index as u32));
            }
        }
        None
    }

    fn make_summary(&mut self, term: TermId, latest: NodeId) {
        if !self.summaries[term.index()].is_some() {
            self.latest.push(latest);
            self.summaries[term.index()] = NodeId(self.latest.len() as u32);
        }
    }

    fn summarise(&mut self, graph: &Graph, id: NodeId) {
        let Node { term, control, .. } = graph[id];
        self.make_summary(term, id);
        let control = control.some().map(|control| Edge::new(control, Reason::Control));
        for edge in graph.edges_of(id).iter().copied().chain(control) {
            self.is_wanted[edge.to().index()] = true;
            self.between_terms.insert((term, edge.leading_to(NodeId(graph[edge.to()].term.0))));
        }
    }

    #[inline]
    pub(super) fn moved(&self, graph: &Graph, id: NodeId) -> NodeId {
        match self.places[id.index()] {
            0 if id.is_some() => self.summaries[graph[id].term.index()],
            place => NodeId(place),
        }
    }

    /// A summary also stands for the kept nodes of its term that folded ones depend on.
    fn links_of_summaries(&self, graph: &Graph) -> Vec<(NodeId, Edge)> {
        let place = |term: TermId| self.summaries[term.index()];
        let between = self.between_terms.iter().filter(|&&(from, edge)| from.0 != edge.to().0);
        let between = between.map(|&(from, edge)| (place(from), edge.leading_to(place(TermId(edge.to().0)))));
        let wanted = self.kept.iter().filter(|id| self.is_wanted[id.index()]);
        let to_kept =
            wanted.map(|&id| (place(graph[id].term), Edge::new(self.moved(graph, id), Reason::Copy)));
        let mut links: Vec<_> = between.chain(to_kept).collect();
        links.sort_unstable();
        links
    }

    pub(super) fn rebuild(&mut self, graph: &mut Graph) {
        let (mut summaries, mut edges) = (Vec::new(), mem::take(&mut self.edges));
        let mut links = self.links_of_summaries(graph).into_iter().peekable();
        for (&latest, id) in self.latest.iter().zip(1..) {
            edges
                .extend(std::iter::from_fn(|| links.next_if(|(from, _)| from.0 == id)).map(|(_, edge)| edge));
            let (value, edges_end) = (graph[latest].value.later(), edges.len() as u32);
            summaries.push(Node {
                value,
                action: Action::Folded,
                control: NodeId::NONE,
                edges_end,
                ..graph[latest]
            });
        }
        let mut ends = Vec::with_capacity(self.kept.len());
        for &id in self.kept.iter().rev() {
            for edge in graph.edges_of(id) {
                edges.push(edge.leading_to(self.moved(graph, edge.to())));
            }
            graph[id].control = self.moved(graph, graph[id].control);
            ends.push(edges.len() as u32);
        }
        self.kept.iter().rev().zip(ends).for_each(|(&id, end)| graph[id].edges_end = end);
        graph.compact(summaries, self.kept.iter().rev().copied());
        graph.edges.clear();
        graph.edges.append(&mut edges);
        self.edges = edges;
    }
}

#[inline(always)]
fn mixed(bits: u64) -> u64 {
    (!bits).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}

impl Graph {
    /// Drops the calls that nothing refers to, and returns where each went.
    pub(super) fn keep_calls(&mut self, mut used: Vec<bool>) -> Vec<u32> {
        self.nodes().iter().for_each(|node| used[node.call as usize] = true);
        let mut moved = vec![0; self.calls.len()];
        for (index, mut call) in mem::take(&mut self.calls).into_iter().enumerate() {
            call.caller = moved[call.caller as usize];
            moved[index] = if used[index] { self.calls.len() as u32 } else { call.caller };
            self.calls.extend(used[index].then_some(call));
        }
        self.nodes_mut().iter_mut().for_each(|node| node.call = moved[node.call as usize]);
        moved
    }
}
