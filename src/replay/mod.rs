//! Rebuilds a run's dependences from the few records that Python logs.
//!
//! Each frame has a cursor in its scope's instructions. A record moves the cursor to the instruction
//! that waits for it, and those passed on the way are inferred. A record that shows the frame was
//! left or entered a handler means that the instruction at the cursor raised an exception.

mod calls;
mod containers;
mod control;
mod failure;
mod fold;
mod frame;
mod freeze;
mod graph;
mod heap;
mod library;
mod near_miss;
mod observed;
mod output;
mod plan;
mod secrets;
mod shortcuts;
mod stack;
mod values;
mod variables;

pub(crate) use failure::Crash;
pub(crate) use freeze::End;
pub(crate) use observed::{Object, Observed};
pub(crate) use plan::{Key, Probe, Template};

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::run::Action;
use crate::syntax::{FileId, Program, TermId};
use frame::{Closure, Frame, Space};
use graph::{Graph, NodeId};
use heap::Heap;
use plan::{Code, Gate, Op, Signal, Step, Symbol};

/// What a record shows about the frame on top.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// It went on.
    Normal,
    /// It is waiting for other code.
    Nested,
    /// It was left, or reached a handler or a `finally`.
    Abrupt,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    begun: u64,
    evaluated: u64,
    taken: u64,
    /// An event that can stand for this one's next, if it is busy.
    reusable: NodeId,
}

pub(crate) struct Replay {
    pub(crate) program: Program,
    code: Rc<Code>,
    graph: Graph,
    sweep: fold::Sweep,
    heap: Heap,
    frame: Frame,
    stack: stack::Stack,
    /// Each file's global variables.
    modules: Vec<Rc<Space>>,
    /// The function or class that each scope last made, for calls that do not say which they run.
    latest: Vec<Option<Rc<Closure>>>,
    /// The variables of the class body that has just ended.
    class_body: Option<Rc<Space>>,
    /// For each attribute name, the decision that last skipped a store to it.
    skipped_attributes: FxHashMap<Symbol, NodeId>,
    last_returned: NodeId,
    recently_raised: VecDeque<NodeId>,
    swallowed: Vec<failure::Caught>,
    output: output::Transcript,
    secrets: Vec<String>,
    tallies: Vec<Tally>,
    is_young: bool,
    is_ending: bool,
    records: u64,
}

impl Replay {
    /// A terminal shows prompts and typed text that never pass through `sys.stdout`.
    pub(crate) fn new(on_terminal: bool) -> Self {
        Self {
            program: Program::default(),
            code: Rc::new(Code::new()),
            graph: Graph::new(),
            sweep: fold::Sweep::default(),
            heap: Heap::default(),
            frame: Frame::default(),
            stack: stack::Stack::default(),
            modules: Vec::new(),
            latest: Vec::new(),
            class_body: None,
            skipped_attributes: FxHashMap::default(),
            last_returned: NodeId::NONE,
            recently_raised: VecDeque::new(),
            swallowed: Vec::new(),
            output: output::Transcript::new(on_terminal),
            secrets: Vec::new(),
            tallies: Vec::new(),
            is_young: true,
            is_ending: false,
            records: 0,
        }
    }

    /// Prepares for a file that has been added to the program, and returns the probes it needs.
    pub(crate) fn plan(&mut self, file: FileId, is_expression: bool) -> Vec<Probe> {
        let code = Rc::make_mut(&mut self.code);
        let probes = plan::plan(&self.program, code, file, is_expression);
        let slots = code.scope(code.opened_by[&self.program.file(file).root]).slot_count;
        self.modules.resize_with(file.0 as usize, || Space::new(0, None));
        self.modules.push(Space::new(slots, None));
        self.latest.resize(code.scopes.len(), None);
        self.tallies.resize(self.program.terms.len(), Tally::default());
        probes
    }

    pub(crate) fn records(&self) -> u64 {
        self.records
    }

    pub(crate) fn follow(&mut self, records: impl Iterator<Item = (Key, Observed)>) {
        let code = Rc::clone(&self.code);
        for (key, value) in records {
            self.records += 1;
            self.record(&code, key, value);
        }
        if self.graph.is_full() {
            self.fold();
        }
    }

    fn record(&mut self, code: &Code, key: Key, mut value: Observed) {
        let (Some(signal), Some(&owner)) = (key.signal(), code.owners.get(key.term().index())) else {
            return;
        };
        if self.stack.is_too_deep(signal) {
            return;
        }
        let (scope, flow) = match signal {
            Signal::Aged => return self.is_young = false,
            Signal::Wrote => return self.wrote(&value),
            Signal::Enter | Signal::Wake => return self.enter(code, key.term(), &value),
            Signal::Resume if !self.resume(code, owner, &value) => return,
            Signal::Close if !self.close(code, key.term(), &value) => return,
            Signal::Exit | Signal::Close => {
                (code.opened_by.get(&key.term()).copied().unwrap_or(owner), Flow::Abrupt)
            }
            Signal::Caught | Signal::Finally => (owner, Flow::Abrupt),
            _ => (owner, Flow::Normal),
        };
        if scope != self.frame.scope && !self.switch_to(code, scope, flow) {
            return;
        }
        if !self.advance(code, key, &mut value, flow)
            && let Some(&waiting) = code.resume_at.get(&key)
        {
            if flow == Flow::Abrupt {
                self.raise(code);
            }
            self.frame.jump_to(&self.program, code, waiting);
            self.advance(code, key, &mut value, flow);
        }
    }

    /// Runs the instructions that need no record, up to the one that the frame is waiting at.
    fn catch_up(&mut self, code: &Code, flow: Flow) {
        self.advance(code, Key::new(TermId(0), Signal::Aged), &mut Observed::Unknown, flow);
    }

    /// Moves the cursor as far as the record allows. Returns whether an instruction took it.
    fn advance(&mut self, code: &Code, key: Key, value: &mut Observed, flow: Flow) -> bool {
        loop {
            let op = &code.ops[self.frame.cursor as usize];
            if op.key == key {
                self.frame.incoming = NodeId::NONE;
                self.run(code, op, std::mem::take(value));
                return true;
            }
            match op.gate {
                Gate::Open => {}
                Gate::Fallible if flow == Flow::Normal => {}
                Gate::WhileYoung if flow == Flow::Normal || !self.may_be_held_up(op, flow) => {}
                Gate::Fork(label) if flow == Flow::Normal => {
                    self.frame.cursor = code.target(label);
                    continue;
                }
                _ => return false,
            }
            self.run(code, op, Observed::Unknown);
        }
    }

    #[inline(always)]
    fn run(&mut self, code: &Code, op: &Op, value: Observed) {
        let term = op.term;
        self.frame.cursor += 1;
        match &op.step {
            Step::Nothing | Step::Use { .. } => {}
            Step::Goto(label) => self.frame.cursor = code.target(*label),
            Step::Begin => self.begin(term),
            Step::Constant { is_operand: true } if self.reuse(term, None) => {}
            Step::Read { variable, is_operand: true, .. } if self.reuse(term, Some(*variable)) => {}
            Step::Constant { .. } => self.constant(term),
            Step::Read { variable, fallback, .. } => self.read(term, *variable, *fallback, value),
            Step::Compute { operands } => self.compute(term, operands, value),
            Step::Display { items } => self.display(term, items, value),
            Step::Attribute { owner, name } => self.attribute(term, *owner, *name, value),
            Step::Element { container, index } => self.element(term, *container, *index, value),
            Step::Call(site) => self.call(code, term, site, value),
            Step::Take(from) => self.frame[term] = self.frame[*from],
            Step::Forget(terms) => terms.iter().for_each(|&term| self.frame[term] = NodeId::NONE),
            Step::Proceed { after, truth } => self.proceed(*after, *truth),
            Step::Choose { first, operands } => self.choose(term, *first, operands, value),

            Step::Bind { variable, from } => self.bind(term, *variable, *from),
            Step::BindPart { variable, source } => self.bind_part(term, *variable, source, value),
            Step::Unbind(variable) => self.unbind(term, *variable),
            Step::StoreAttribute { owner, name, source } => {
                self.store_attribute(term, *owner, *name, source.as_ref())
            }
            Step::StoreElement { container, index, source } => {
                self.store_element(term, *container, *index, source.as_ref());
            }
            Step::Augment { target, value: operand } => self.augment(term, *target, *operand, value),
            Step::Import { variable, module, name } => self.import(term, *variable, module, *name, value),

            Step::Decide { test, truth, skips } => self.decide(term, *test, *truth, skips),
            Step::EndBranch => self.frame.control = self.graph[self.frame[term]].control,
            Step::Remember => self.frame[term] = self.frame.control,
            Step::Restore => self.frame.control = self.frame[term],
            Step::StartLoop => self.start_loop(term),
            Step::Turn { iterable, has_exit } => self.turn(term, *iterable, *has_exit, value),
            Step::RunOut { iterable, skips } => self.run_out(term, *iterable, skips),
            Step::EndLoop { restores } => self.end_loop(term, *restores),
            Step::StartGathering => self.frame.gathered.retain(|&(owner, _)| owner != term),
            Step::Gather { items } => self.gather(term, items),
            Step::Gathered { iterable } => self.gathered(term, *iterable, value),
            Step::Jump { route, skips } => self.jump(code, term, route, skips),
            Step::Return { value, route } => self.hand_back(code, term, *value, route),
            Step::Catch { variable, skips } => self.catch(term, *variable, skips, value),
            Step::StartFinally => self.start_finally(term),
            Step::EndFinally => self.end_finally(term),
            Step::EndWith => self.frame.raising = NodeId::NONE,

            Step::Prepare(scope) => self.prepare(code, *scope),
            Step::Define { scope, variable, operands } => {
                self.define(code, *scope, *variable, operands, value)
            }
            Step::Parameter { index } => self.parameter(code, term, *index, value),
            Step::MakeLazy { scope, iterable } => self.make_lazy(code, *scope, *iterable, value),
            Step::Suspend { value: from, hands_back } => self.suspend(code, term, *from, *hands_back, value),
            Step::Resumed { operand } => self.resumed(term, *operand, value),
            Step::Leave => self.leave(code),
        }
    }

    fn begin(&mut self, statement: TermId) {
        self.tallies[statement.index()].begun += 1;
        // Whatever is left came from a `__del__`, `__exit__` or `__setitem__`.
        self.frame.returns.clear();
    }

    /// Adds an event, with the links that were given since the last one.
    #[inline(always)]
    fn emit(&mut self, term: TermId, action: Action, value: Observed) -> NodeId {
        if matches!(action, Action::Evaluated | Action::Bound | Action::Stored | Action::Raised) {
            self.tallies[term.index()].evaluated += 1;
        }
        self.graph.add(term, action, value, &self.frame)
    }

    /// Adds the event in which an expression gave its value.
    #[inline(always)]
    fn evaluated(&mut self, term: TermId, value: Observed) -> NodeId {
        let node = self.emit(term, Action::Evaluated, value);
        self.frame[term] = node;
        node
    }
}
