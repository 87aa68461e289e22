//! All that a replay knows at one moment.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Observed;
use super::frame::{Closure, Frame, Space};
use super::graph::Graph;
use super::heap::Heap;
use super::node::NodeId;
use super::plan::{self, Code, Probe};
use super::secrets::Secrets;
use super::sightings::Watch;
use super::stack::Stack;
use super::sweep::Sweep;
use super::transcript::Transcript;
use crate::run::Action;
use crate::syntax::{FileId, Program, TermId};

/// What a record shows about the frame on top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    /// It went on.
    Normal,
    /// It is waiting for other code.
    Nested,
    /// It was left, or reached a handler or a `finally`.
    Abrupt,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) begun: u64,
    pub(super) evaluated: u64,
    pub(super) taken: u64,
    /// An event that can stand for this one's next, if it is busy.
    pub(super) reusable: NodeId,
}

pub(super) struct Caught {
    pub(super) raised: NodeId,
    pub(super) caught: NodeId,
}

pub(crate) struct Replay {
    pub(crate) program: Program,
    pub(super) code: Rc<Code>,
    pub(super) graph: Graph,
    pub(super) sweep: Sweep,
    pub(super) heap: Heap,
    pub(super) frame: Box<Frame>,
    pub(super) stack: Stack,
    /// Each file's global variables.
    pub(super) modules: Vec<Rc<Space>>,
    /// The function or class that each scope last made, for calls that do not say which they run.
    pub(super) latest: Vec<Option<Rc<Closure>>>,
    /// The variables of the class body that has just ended.
    pub(super) class_body: Option<Rc<Space>>,
    /// For each attribute name, the decision that last skipped a store to it.
    pub(super) skipped_attributes: Vec<NodeId>,
    pub(super) last_returned: NodeId,
    pub(super) recently_raised: VecDeque<NodeId>,
    pub(super) swallowed: Vec<Caught>,
    pub(super) output: Transcript,
    pub(super) secrets: Secrets,
    /// Where the exception that is the run's failure began.
    pub(super) failure: NodeId,
    pub(super) watch: Watch,
    pub(super) tallies: Vec<Tally>,
    /// The value of each constant that has been evaluated, by its term.
    pub(super) constants: Vec<Observed>,
    pub(super) is_young: bool,
    pub(super) is_ending: bool,
    pub(super) records: u64,
}

impl Replay {
    /// A terminal shows prompts and typed text that never pass through `sys.stdout`.
    pub(crate) fn new(on_terminal: bool) -> Self {
        Self {
            program: Program::default(),
            code: Rc::new(Code::new()),
            graph: Graph::new(),
            sweep: Sweep::default(),
            heap: Heap::default(),
            frame: Box::default(),
            stack: Stack::default(),
            modules: Vec::new(),
            latest: Vec::new(),
            class_body: None,
            skipped_attributes: Vec::new(),
            last_returned: NodeId::NONE,
            recently_raised: VecDeque::new(),
            swallowed: Vec::new(),
            output: Transcript::new(on_terminal),
            secrets: Secrets::default(),
            failure: NodeId::NONE,
            watch: Watch::default(),
            tallies: Vec::new(),
            constants: Vec::new(),
            is_young: true,
            is_ending: false,
            records: 0,
        }
    }

    /// Prepares for a file that has been added to the program, and returns the probes it needs.
    pub(crate) fn plan(&mut self, file: FileId, is_expression: bool) -> Vec<Probe> {
        let code = Rc::make_mut(&mut self.code);
        let probes = plan::plan(&self.program, code, file, is_expression);
        let slots =
            code.opened_by(self.program.file(file).root).map_or(0, |scope| code.scope(scope).slot_count);
        self.modules.resize_with(file.0 as usize, || Space::new(0, None));
        self.modules.push(Space::new(slots, None));
        self.latest.resize(code.scopes.len(), None);
        self.tallies.resize(self.program.terms.len(), Tally::default());
        self.constants.resize(self.program.terms.len(), Observed::Unknown);
        self.skipped_attributes.resize(code.symbol_count(), NodeId::NONE);
        probes
    }

    pub(crate) fn records(&self) -> u64 {
        self.records
    }

    /// Adds an event, with the links that were given since the last one.
    #[inline(always)]
    pub(super) fn emit(&mut self, term: TermId, action: Action, value: Observed) -> NodeId {
        if matches!(action, Action::Evaluated | Action::Bound | Action::Stored | Action::Raised) {
            self.tallies[term.index()].evaluated += 1;
        }
        self.graph.add(term, action, value, &self.frame)
    }

    /// Adds the event in which an expression gave its value.
    #[inline(always)]
    pub(super) fn evaluated(&mut self, term: TermId, value: Observed) -> NodeId {
        let node = self.emit(term, Action::Evaluated, value);
        self.frame[term] = node;
        node
    }
}
