//! References to the graph's nodes, all of which are visited and moved when it is folded.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct NodeId(pub(super) u32);

impl NodeId {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn is_some(self) -> bool {
        self != Self::NONE
    }

    pub(super) fn some(self) -> Option<Self> {
        self.is_some().then_some(self)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// How much a reference to a node matters.
#[derive(Clone, Copy)]
pub(super) enum Hold {
    Variable,
    /// One of what may be a great many items.
    Item,
}

pub(super) type Visitor<'a> = &'a mut dyn FnMut(&mut NodeId, Hold);
