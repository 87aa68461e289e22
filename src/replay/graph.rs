//! The growing dependence graph, packed so that adding an event costs a few nanoseconds.

use std::ops::{Index, IndexMut};

use super::Observed;
use super::frame::Frame;
use super::node::NodeId;
use crate::run::{Action, Reason};
use crate::syntax::TermId;

/// The graph is folded when it reaches this size.
const MOST_NODES: usize = 400_000;
const MOST_LINKS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Edge(u32);

impl Edge {
    pub(super) fn new(to: NodeId, reason: Reason) -> Self {
        Self(to.0 << 3 | reason as u32)
    }

    pub(super) fn to(self) -> NodeId {
        NodeId(self.0 >> 3)
    }

    /// The same kind of link, to another node.
    pub(super) fn leading_to(self, to: NodeId) -> Self {
        Self(to.0 << 3 | self.0 & 7)
    }

    pub(super) fn reason(self) -> Reason {
        use Reason::{Contents, Control, Copy, Definition, Element, NearMiss, Operand, Skipped};
        [Copy, Operand, Contents, Element, Control, Skipped, Definition, NearMiss][self.0 as usize % 8]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) value: Observed,
    pub(super) term: TermId,
    pub(super) action: Action,
    pub(super) call: u32,
    pub(super) turn: u32,
    pub(super) control: NodeId,
    /// Its edges end here, and begin where the previous node's end.
    pub(super) edges_end: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CallRecord {
    pub(super) scope: TermId,
    /// The first record stands for untraced code.
    pub(super) caller: u32,
    pub(super) site: Option<TermId>,
    pub(super) depth: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    /// The first stands for "none". Then come the folded ones.
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub(super) calls: Vec<CallRecord>,
    pub(super) folded: usize,
    pub(super) dropped: u64,
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

impl Graph {
    pub(super) fn new() -> Self {
        let outside = CallRecord { scope: TermId(0), caller: 0, site: None, depth: 0 };
        let mut graph = Self { calls: vec![outside], ..Self::default() };
        graph.add(TermId(0), Action::Evaluated, Observed::Unknown, &Frame::default());
        graph
    }

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() > MOST_NODES || self.edges.len() > MOST_LINKS
    }

    /// Links the next node that is added.
    #[inline]
    pub(super) fn link(&mut self, to: NodeId, reason: Reason) {
        if to.is_some() {
            self.edges.push(Edge::new(to, reason));
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, term: TermId, action: Action, value: Observed, frame: &Frame) -> NodeId {
        let edges_end = self.edges.len() as u32;
        self.nodes.push(Node {
            value,
            term,
            action,
            call: frame.call,
            turn: frame.turn,
            control: frame.control,
            edges_end,
        });
        self.last()
    }

    pub(super) fn last(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// All but the link to its control.
    #[inline]
    pub(super) fn edges_of(&self, id: NodeId) -> &[Edge] {
        let start = self.nodes[id.index().saturating_sub(1)].edges_end;
        &self.edges[start as usize..self[id].edges_end as usize]
    }

    /// Whether `value` can have come from the node. A folded one stands for many values.
    #[inline]
    pub(super) fn could_hold(&self, id: NodeId, value: &Observed) -> bool {
        id.is_some() && (self[id].value.agrees_with(value) || self[id].action == Action::Folded)
    }
}
