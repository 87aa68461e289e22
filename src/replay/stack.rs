//! The frames that are not running: callers, and the generators and coroutines that wait beside them.

#![expect(clippy::vec_box, reason = "frames are large, and change places at every call")]

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::Observed;
use super::frame::Frame;
use super::node::NodeId;
use super::plan::{ScopeId, Signal};
use super::transcript::Piece;

/// Calls deeper than this are not followed.
const DEEPEST: usize = 30_000;

/// A thread that is waiting its turn.
#[derive(Default)]
pub(super) struct Thread {
    pub(super) callers: Vec<Box<Frame>>,
    pub(super) frame: Box<Frame>,
    pub(super) unfinished_output: Vec<Piece>,
}

#[derive(Default)]
pub(super) struct Stack {
    pub(super) callers: Vec<Box<Frame>>,
    /// The running thread's number, which is 0 for the main one, and the others by theirs.
    pub(super) thread: u64,
    pub(super) threads: BTreeMap<u64, Thread>,
    /// Values on their way to a function that a thread will run, and back from one.
    pub(super) arguments: VecDeque<(ScopeId, NodeId)>,
    pub(super) results: VecDeque<NodeId>,
    /// By address, each with the record at which it was put aside.
    pub(super) suspended: FxHashMap<u64, (u64, Box<Frame>)>,
    pub(super) lazy: FxHashMap<ScopeId, Vec<Box<Frame>>>,
    pub(super) spare: Vec<Box<Frame>>,
    pub(super) ignored_calls: u64,
    pub(super) scratch: Vec<NodeId>,
    /// How many times the nodes have been visited for folding.
    pub(super) visits: u32,
}

impl Stack {
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.callers.len() >= DEEPEST
    }

    /// Whether the record belongs to a call past the deepest that is followed.
    #[inline]
    pub(super) fn is_too_deep(&mut self, signal: Signal) -> bool {
        if !self.is_full() {
            return false;
        }
        match signal {
            Signal::Enter => self.ignored_calls += 1,
            Signal::Exit if self.ignored_calls > 0 => self.ignored_calls -= 1,
            Signal::Wake | Signal::Resume => {}
            _ => return self.ignored_calls > 0,
        }
        true
    }

    pub(super) fn spare_frame(&mut self) -> Box<Frame> {
        self.spare.pop().unwrap_or_default()
    }

    pub(super) fn take_suspended(&mut self, address: u64, scope: ScopeId) -> Option<Box<Frame>> {
        self.suspended.remove(&address).map(|(_, frame)| frame).filter(|frame| frame.scope == scope)
    }
}

pub(super) fn address(value: &Observed) -> u64 {
    value.index().unwrap_or_default() as u64
}
