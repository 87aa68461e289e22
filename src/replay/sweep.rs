//! Keeps the graph bounded. The start and the end of the run stay whole, as do the origins of live
//! values. Whatever else those depend on is folded into one node for each term, so a slice never
//! loses a term; the rest is dropped.

use std::hash::BuildHasher;
use std::hint::black_box;
use std::mem;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::graph::{Edge, Graph, Node};
use super::node::NodeId;
use crate::run::recording::{KEPT_AT_END, KEPT_AT_START};
use crate::run::{Action, Reason};
use crate::syntax::TermId;

/// How many of the very last count as live, so that their origins are kept too.
const LIVE_AT_END: usize = 300;
/// How many nodes may be kept in between: those that variables hold, then those near them or
/// near the items of containers.
const MOST_KEPT_BETWEEN: [usize; 3] = [100_000, 10_000, 10_000];
const READ_AHEAD: usize = 64;
const RECENT_BITS: u32 = 12;

/// How many links from a live value a node may lie and still be kept. Copies are free.
type Distance = u8;
const FARTHEST: Distance = 30;
pub(super) const OF_AN_ITEM: Distance = FARTHEST - 2;
const ONLY_FOLDED: Distance = FARTHEST + 1;
const UNREACHED: Distance = Distance::MAX;

#[derive(Clone, Copy)]
struct Mark {
    distance: Distance,
    /// Whether a folded node depends on it.
    is_wanted: bool,
}

/// One pass from the latest node to the earliest. Links lead backwards, so that reaches them all.
/// It is kept between folds, because fresh pages cost as much as the pass does.
#[derive(Default)]
pub(super) struct Sweep {
    marks: Vec<Mark>,
    /// Where each term's summary goes, if it has one.
    summaries: Vec<NodeId>,
    /// The node that gives each summary its value.
    latest: Vec<NodeId>,
    /// Links between terms. The edge leads to a term rather than a node.
    between_terms: FxHashSet<(TermId, Edge)>,
    /// Some of those, by hash. Loops repeat the same few, which this spares the set.
    recent: Vec<(TermId, Edge)>,
    /// Latest first.
    kept: Vec<NodeId>,
    places: Vec<u32>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Sweep {
    pub(super) fn reset(&mut self, graph: &Graph, terms: usize) {
        fn refill<T: Clone>(items: &mut Vec<T>, item: T, length: usize) {
            items.clear();
            items.resize(length, item);
        }
        refill(&mut self.marks, Mark { distance: UNREACHED, is_wanted: false }, graph.nodes.len());
        refill(&mut self.summaries, NodeId::NONE, terms);
        refill(&mut self.places, 0, graph.nodes.len());
        refill(&mut self.recent, (TermId(u32::MAX), Edge::new(NodeId::NONE, Reason::Copy)), 1 << RECENT_BITS);
        self.latest.clear();
        self.between_terms.clear();
        self.kept.clear();
    }

    #[inline]
    pub(super) fn reach(&mut self, node: NodeId, distance: Distance) {
        let mark = &mut self.marks[node.index()];
        mark.distance = mark.distance.min(distance);
    }

    pub(super) fn run(&mut self, graph: &Graph) {
        let first = graph.folded + 1;
        let old_summaries = (1..first as u32).map(NodeId);
        for edge in old_summaries.clone().flat_map(|id| graph.edges_of(id)) {
            self.want(edge.to());
        }
        let middle = first + KEPT_AT_START..graph.nodes.len().saturating_sub(KEPT_AT_END);
        let mut room = MOST_KEPT_BETWEEN;
        for index in (first..graph.nodes.len()).rev() {
            // Reading ahead hides the wait for memory.
            black_box(graph.nodes[index.saturating_sub(READ_AHEAD)].term);
            let (id, mark) = (NodeId(index as u32), &mut self.marks[index]);
            if !middle.contains(&index) {
                mark.distance = mark.distance.min(u8::from(index + LIVE_AT_END < graph.nodes.len()));
            } else if mark.distance <= FARTHEST {
                let room =
                    &mut room[usize::from(mark.distance > 0) + usize::from(mark.distance >= OF_AN_ITEM)];
                mark.distance = if *room == 0 { ONLY_FOLDED } else { mark.distance };
                *room = room.saturating_sub(1);
            }
            match mark.distance {
                UNREACHED => {}
                ONLY_FOLDED => self.summarise(graph, id),
                distance => self.keep(graph, id, distance),
            }
        }
        old_summaries.for_each(|id| self.summarise(graph, id));
        for (&id, place) in self.kept.iter().rev().zip(self.latest.len() as u32 + 1..) {
            self.places[id.index()] = place;
        }
    }

    fn keep(&mut self, graph: &Graph, id: NodeId, distance: Distance) {
        self.kept.push(id);
        if self.marks[id.index()].is_wanted {
            self.make_summary(graph[id].term, id);
        }
        for edge in graph.edges_of(id) {
            self.reach(edge.to(), distance + u8::from(edge.reason() != Reason::Copy));
        }
        self.reach(graph[id].control, distance + 1);
    }

    #[inline]
    fn want(&mut self, node: NodeId) {
        self.reach(node, ONLY_FOLDED);
        self.marks[node.index()].is_wanted = true;
    }

    #[inline]
    fn make_summary(&mut self, term: TermId, latest: NodeId) {
        if !self.summaries[term.index()].is_some() {
            self.latest.push(latest);
            self.summaries[term.index()] = NodeId(self.latest.len() as u32);
        }
    }

    #[inline(always)]
    fn summarise(&mut self, graph: &Graph, id: NodeId) {
        let Node { term, control, .. } = graph[id];
        self.make_summary(term, id);
        if control.is_some() {
            self.depend(graph, term, Edge::new(control, Reason::Control));
        }
        for &edge in graph.edges_of(id) {
            self.depend(graph, term, edge);
        }
    }

    #[inline(always)]
    fn depend(&mut self, graph: &Graph, term: TermId, edge: Edge) {
        self.want(edge.to());
        let link = (term, edge.leading_to(NodeId(graph[edge.to()].term.0)));
        let recent = &mut self.recent[(FxBuildHasher.hash_one(link) % (1 << RECENT_BITS)) as usize];
        if *recent != link {
            *recent = link;
            self.note(link);
        }
    }

    #[cold]
    fn note(&mut self, link: (TermId, Edge)) {
        self.between_terms.insert(link);
    }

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
        let wanted = self.kept.iter().filter(|id| self.marks[id.index()].is_wanted);
        let to_kept =
            wanted.map(|&id| (place(graph[id].term), Edge::new(self.moved(graph, id), Reason::Copy)));
        let mut links: Vec<_> = between.chain(to_kept).collect();
        links.sort_unstable();
        links
    }

    pub(super) fn rebuild(&mut self, graph: &mut Graph) {
        let (mut nodes, mut edges) = (mem::take(&mut self.nodes), mem::take(&mut self.edges));
        let mut links = self.links_of_summaries(graph).into_iter().peekable();
        nodes.push(graph.nodes[0].clone());
        for (&latest, id) in self.latest.iter().zip(1..) {
            edges
                .extend(std::iter::from_fn(|| links.next_if(|(from, _)| from.0 == id)).map(|(_, edge)| edge));
            let (value, edges_end) = (graph[latest].value.later(), edges.len() as u32);
            nodes.push(Node {
                value,
                action: Action::Folded,
                control: NodeId::NONE,
                edges_end,
                ..graph[latest]
            });
        }
        for &id in self.kept.iter().rev() {
            edges.extend(graph.edges_of(id).iter().map(|edge| edge.leading_to(self.moved(graph, edge.to()))));
            let (control, edges_end) = (self.moved(graph, graph[id].control), edges.len() as u32);
            let value = mem::take(&mut graph[id].value);
            nodes.push(Node { value, control, edges_end, ..graph[id] });
        }
        graph.dropped += (graph.nodes.len() - 1 - graph.folded - self.kept.len()) as u64;
        graph.folded = self.latest.len();
        graph.nodes.clear();
        graph.nodes.append(&mut nodes);
        graph.edges.clear();
        graph.edges.append(&mut edges);
        (self.nodes, self.edges) = (nodes, edges);
    }
}

impl Graph {
    /// Drops the calls that nothing refers to, and returns where each went.
    pub(super) fn keep_calls(&mut self, mut used: Vec<bool>) -> Vec<u32> {
        self.nodes.iter().for_each(|node| used[node.call as usize] = true);
        let mut moved = vec![0; self.calls.len()];
        for (index, mut call) in mem::take(&mut self.calls).into_iter().enumerate() {
            call.caller = moved[call.caller as usize];
            moved[index] = if used[index] { self.calls.len() as u32 } else { call.caller };
            self.calls.extend(used[index].then_some(call));
        }
        self.nodes.iter_mut().for_each(|node| node.call = moved[node.call as usize]);
        moved
    }
}
