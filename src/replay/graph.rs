//! The growing dependence graph, packed so that adding an event costs a few nanoseconds.

use std::ops::{Index, IndexMut};

use super::Observed;
use super::frame::Frame;
use super::node::NodeId;
use crate::run::{Action, Reason};
use crate::syntax::TermId;

/// The graph is first folded when it reaches this size.
const MOST_NODES: usize = 400_000;
const MOST_LINKS: usize = 4_000_000;
/// How many nodes away from the present one memory is asked for.
pub(super) const AHEAD: usize = 48;

/// Starts to bring an item into the cache, if there is one. The graph is far larger than that.
#[inline(always)]
pub(super) fn prefetch<T>(_items: &[T], _index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is only a hint, which no address can make fail.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_items.as_ptr().wrapping_add(_index).cast());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Edge(pub(super) u32);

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
    nodes: Vec<Node>,
    /// How many are in use. Dropping the rest one by one, as they are replaced, saves a pass over them.
    length: usize,
    /// How many more than the least it may hold before it is folded.
    pub(super) allowance: usize,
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
        self.length > MOST_NODES + self.allowance || self.edges.len() > MOST_LINKS + 2 * self.allowance
    }

    /// Links the next node that is added.
    #[inline(always)]
    pub(super) fn link(&mut self, to: NodeId, reason: Reason) {
        if to.is_some() {
            self.edges.push(Edge::new(to, reason));
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, term: TermId, action: Action, value: Observed, frame: &Frame) -> NodeId {
        let id = self.length;
        if id >= self.nodes.len() {
            self.grow();
        }
        prefetch(&self.nodes, id + AHEAD);
        // A whole `Node` would be built on the stack and then copied, which takes twice as long.
        let node = &mut self.nodes[id];
        (node.term, node.action, node.call, node.turn) = (term, action, frame.call, frame.turn);
        (node.control, node.edges_end, self.length) = (frame.control, self.edges.len() as u32, id + 1);
        node.value = value;
        NodeId(id as u32)
    }

    #[cold]
    fn grow(&mut self) {
        let blank = Node {
            value: Observed::Unknown,
            term: TermId(0),
            action: Action::Evaluated,
            call: 0,
            turn: 0,
            control: NodeId::NONE,
            edges_end: 0,
        };
        self.nodes.resize(self.length + 256, blank);
    }

    /// Leaves the first node, these summaries, and then the `kept` nodes, which come in order.
    pub(super) fn compact(&mut self, summaries: Vec<Node>, kept: impl Iterator<Item = NodeId>) {
        let mut end = self.folded + 1;
        for id in kept {
            if id.index() != end {
                self.nodes.swap(end, id.index());
            }
            end += 1;
        }
        self.dropped += (self.length - end) as u64;
        let (old, new) = (self.folded, summaries.len());
        (self.length, self.folded) = (end + new - old, new);
        if self.length > self.nodes.len() {
            self.nodes.resize(self.length, self.nodes[0].clone());
        }
        match new.checked_sub(old) {
            Some(more) => self.nodes[1..self.length].rotate_right(more),
            None => self.nodes[1..end].rotate_left(old - new),
        }
        self.nodes[1..=new].clone_from_slice(&summaries);
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes[..self.length]
    }

    pub(super) fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes[..self.length]
    }

    #[inline]
    pub(super) fn last(&self) -> NodeId {
        NodeId(self.length as u32 - 1)
    }

    /// All but the link to its control.
    #[inline]
    pub(super) fn edges_of(&self, id: NodeId) -> &[Edge] {
        let start = self.nodes[id.index().saturating_sub(1)].edges_end;
        &self.edges[start as usize..self[id].edges_end as usize]
    }

    /// Whether `value` can have come from the node. A folded one stands for many values.
    #[inline(always)]
    pub(super) fn could_hold(&self, id: NodeId, value: &Observed) -> bool {
        id.is_some() && (self[id].value.agrees_with(value) || self[id].action == Action::Folded)
    }
}
