//! How a run goes wrong: where an exception began, what caught it, and what was running when it was stopped.

use super::frame::{Frame, Loop};
use super::node::NodeId;
use super::stack::Thread;
use super::state::Caught;
use super::{Flow, Observed, Replay};
use crate::replay::plan::{Code, Step, Variable, Written};
use crate::run::{Action, Reason, ValueKind};
use crate::syntax::{FileId, Kind, Role, TermId};

const MOST_RAISED: usize = 8;
const MOST_SWALLOWED: usize = 100;

/// What Python said of the exception that ended the run.
pub(crate) struct Crash<'a> {
    pub(crate) type_name: &'a str,
    pub(crate) message: &'a str,
    /// The innermost line of the student's code in its traceback.
    pub(crate) line: Option<(FileId, u32)>,
}

impl Replay {
    /// Notes that an exception is leaving the instruction at the cursor.
    pub(super) fn raise(&mut self, code: &Code) {
        let incoming = std::mem::take(&mut self.frame.incoming);
        self.frame.detours.clear();
        if incoming.is_some() || self.frame.cursor == Code::SHUT {
            self.frame.raising = incoming.some().unwrap_or(self.frame.raising);
            return;
        }
        let op = self.frame.waiting_at(code);
        self.spell_out(&op.step.operands());
        let operands = self.frame.operands(code);
        operands.iter().for_each(|&operand| self.graph.link(operand, Reason::Operand));
        let mut term = op.term;
        match &op.step {
            Step::Read { variable, fallback, .. } => {
                self.graph.link(self.lookup(term, *variable, *fallback).skipped, Reason::Skipped);
            }
            Step::Attribute { name, .. } => {
                self.graph.link(self.skipped_attributes[name.index()], Reason::Skipped);
            }
            Step::Call(site) => self.link_definition(code, self.frame[site.callee]),
            Step::Turn { iterable, .. } if self.program[term].kind == Kind::Comprehension => term = *iterable,
            _ => {}
        }
        // An instance's attributes are not why it lacks one, or lacks an operator.
        let is_call = matches!(op.step, Step::Call(_));
        for &operand in &operands {
            let is_lookup = matches!(op.step, Step::Attribute { .. });
            if !is_lookup && (is_call || self.graph[operand].value.kind() != Some(ValueKind::Instance)) {
                self.read_whole(operand);
            }
        }
        self.link_callbacks();
        self.frame.raising = self.raised(term);
        self.attribute_output(self.frame.raising, None);
    }

    fn raised(&mut self, term: TermId) -> NodeId {
        let node = self.emit(term, Action::Raised, Observed::Unknown);
        if !self.is_thrown_in(node) {
            self.recently_raised.truncate(MOST_RAISED - 1);
            self.recently_raised.push_front(node);
        }
        node
    }

    /// Whether an exception began at a `yield`. That is how a generator is closed, which can happen
    /// while a real one is on its way out.
    pub(super) fn is_thrown_in(&self, raised: NodeId) -> bool {
        matches!(self.program[self.graph[raised].term].kind, Kind::Yield | Kind::YieldFrom)
    }

    fn link_definition(&mut self, code: &Code, callee: NodeId) {
        let Some(object) = self.graph[callee].value.object() else { return };
        let definition = match object.kind {
            ValueKind::Class => {
                code.symbol("__init__").and_then(|name| self.heap.inherited(object.address, name, 0))
            }
            _ => self
                .shadow(callee)
                .and_then(|shadow| shadow.closure.as_ref())
                .map(|closure| closure.definition()),
        };
        self.graph.link(definition.unwrap_or_default(), Reason::Definition);
    }

    pub(super) fn catch(
        &mut self,
        handler: TermId,
        variable: Option<Variable>,
        skips: &[Written],
        error: Observed,
    ) {
        let raised = std::mem::take(&mut self.frame.raising);
        self.frame.control = raised.some().unwrap_or(self.frame.control);
        let caught = self.emit(handler, Action::Jumped, error.clone());
        self.tallies[handler.index()].begun += 1;
        self.frame.control = caught;
        self.skip(skips, caught);
        if let Some(variable) = variable {
            self.bound(handler, variable, error);
        }
        if self.swallowed.len() == MOST_SWALLOWED {
            self.swallowed.remove(MOST_SWALLOWED / 2);
        }
        self.swallowed.extend(raised.some().map(|raised| Caught { raised, caught }));
    }

    /// Makes the exception that has just left the running thread's code the run's failure.
    pub(crate) fn fail(&mut self, crash: &Crash) {
        let code = std::rc::Rc::clone(&self.code);
        // Lambdas, and code run by `eval`, have no `finally` to log their end.
        while !self.stack.callers.is_empty() && self.recently_raised.is_empty() {
            self.catch_up(&code, Flow::Abrupt);
            self.raise(&code);
            self.leave(&code);
        }
        self.failure = self.crashed(crash).unwrap_or_default();
    }

    /// The event in which the exception began.
    fn crashed(&mut self, crash: &Crash) -> Option<NodeId> {
        let (file, line) = crash.line?;
        let is_on_line = |term: TermId| {
            let statement = self.program.statement_of(term).unwrap_or(term);
            let header = self.program.header(statement);
            let decorator =
                self.program.child(statement, Role::DecoratorList).map(|first| self.program[first].span.line);
            let lines = decorator.unwrap_or(header.line).min(self.program[term].span.line)
                ..=header.end_line.max(self.program[term].span.line);
            header.file == file && self.program[term].kind != Kind::Module && lines.contains(&line)
        };
        // The frame that met the recursion limit logged nothing, and Python may not agree which it was.
        let is_overflow = crash.type_name == "RecursionError";
        let mut recent = self.recently_raised.iter().copied();
        if let Some(node) = recent.find(|&node| is_overflow || is_on_line(self.graph[node].term)) {
            let term = self.graph[node].term;
            let better = self.failed_unpacking(term, crash).or_else(|| self.failed_name(term, crash));
            let better = better.or_else(|| self.failed_method(term, crash));
            let better = better.or_else(|| self.failed_annotation(term, crash));
            self.graph[node].term = better.unwrap_or(term);
            return Some(node);
        }
        // It arose where there are no probes, such as in an annotation or the type of an `except`.
        let on_line = |&id: &TermId| {
            let (node, span) = (&self.program[id], self.program[id].span);
            span.file == file && span.line == line && node.kind.is_term()
        };
        let quoted = crash.message.split('\'').nth(1);
        let named = self.program.ids().filter(on_line).find(|&id| Some(self.program[id].name()) == quoted);
        let term = named.or_else(|| self.program.ids().find(on_line))?;
        self.frame.control = self.recently_raised.front().copied().unwrap_or_default();
        Some(self.raised(term))
    }

    /// A `for` logs nothing until its target is unpacked, so only the message tells which failed.
    fn failed_unpacking(&self, term: TermId, crash: &Crash) -> Option<TermId> {
        let program = &self.program;
        let clause = program[term].parent.filter(|_| program[term].role == Role::Iter).unwrap_or(term);
        program.child(clause, Role::Iter).filter(|_| crash.message.contains("unpack"))?;
        program.child(clause, Role::Target).filter(|&target| program[target].kind != Kind::Name)
    }

    /// An old run does not log the lookup of a container's method, so it seems that the call failed.
    fn failed_method(&self, term: TermId, crash: &Crash) -> Option<TermId> {
        let lacks = |callee: &TermId| {
            crash.message.ends_with(&format!("attribute '{}'", self.program[*callee].name()))
        };
        self.program.child(term, Role::Func).filter(lacks).filter(|_| !self.is_young)
    }

    /// Annotations have no probes. The part that failed is of the kind that the message names.
    fn failed_annotation(&self, term: TermId, crash: &Crash) -> Option<TermId> {
        let (program, statement) = (&self.program, self.program.statement_of(term).unwrap_or(term));
        let is_annotation = |id: &TermId| matches!(program[*id].role, Role::Annotation | Role::Returns);
        let fits = |&id: &TermId| match program[id].kind {
            Kind::BinOp => crash.message.contains("for |"),
            Kind::Subscript => crash.message.ends_with("not subscriptable"),
            Kind::Attribute => crash.message.contains(&format!("no attribute '{}'", program[id].name())),
            _ => false,
        };
        let is_bare = term == statement || program[term].role == Role::Target;
        let own =
            program.subtree(statement).filter(|&id| is_bare && program.statement_of(id) == Some(statement));
        let parts = own.filter(is_annotation).flat_map(|annotation| program.subtree(annotation));
        parts.filter(fits).find(|&id| crash.line.is_some_and(|(_, line)| program[id].span.line == line))
    }

    /// Reading a name fails in one way only, and nothing else fails in that way.
    fn failed_name(&self, term: TermId, crash: &Crash) -> Option<TermId> {
        let (program, is_unbound) =
            (&self.program, matches!(crash.type_name, "NameError" | "UnboundLocalError"));
        if !is_unbound {
            let is_innocent = program[term].kind == Kind::Name && program[term].role != Role::Iter;
            return program[term].parent.filter(|_| is_innocent).and_then(|parent| program.term_of(parent));
        }
        // A local variable with a built-in's name has no probe before it is set.
        let name = crash.message.split('\'').nth(1)?;
        let mut near = program.subtree(term).chain(program.subtree(program.statement_of(term)?));
        near.find(|&id| program[id].kind == Kind::Name && program[id].name() == name)
    }

    /// The event in which the run was stopped.
    pub(super) fn stopped(&mut self, code: &Code) -> Option<NodeId> {
        // The main thread may only be waiting for the one that never ends.
        let is_looping = |thread: &Thread| {
            endless_loop(thread.callers.iter().chain([&thread.frame]), self.records).is_some()
        };
        let looping =
            self.stack.threads.iter().find(|(_, thread)| is_looping(thread)).map(|(&number, _)| number);
        if endless_loop(self.stack.callers.iter().chain([&self.frame]), self.records).is_none() {
            self.switch_thread(looping.unwrap_or(self.stack.thread));
        }
        self.catch_up(code, Flow::Nested);
        let frames = || self.stack.callers.iter().chain([&self.frame]);
        let Some((frame, running)) = endless_loop(frames(), self.records) else {
            let frame = frames().rfind(|frame| frame.cursor != Code::SHUT)?;
            let term = frame.waiting_at(code).term;
            frame.operands(code).into_iter().for_each(|operand| self.graph.link(operand, Reason::Operand));
            return Some(self.graph.add(term, Action::Stopped, Observed::Unknown, frame));
        };
        let program = &self.program;
        let exits = program.subtree(running.term).filter(|&id| program.is_exit_of(running.term, id));
        let guards = exits.flat_map(|exit| program.ancestors(exit).take_while(|&outer| outer > running.term));
        let mut decisions: Vec<_> = guards.filter(|&guard| program[guard].kind == Kind::If).collect();
        decisions.sort_unstable();
        decisions.dedup();
        for term in [running.term].into_iter().chain(decisions) {
            self.graph.link(frame[term], Reason::Operand);
        }
        // A `for` can only go on for ever if what it loops over keeps growing.
        let iterable =
            program.child(running.term, Role::Iter).and_then(|iterable| self.shadow(frame[iterable]));
        self.graph.link(iterable.map(|shadow| shadow.resized).unwrap_or_default(), Reason::Contents);
        let node = self.graph.add(running.term, Action::Stopped, Observed::Unknown, frame);
        (self.graph[node].turn, self.graph[node].control) = (running.turn, running.outer_control);
        Some(node)
    }
}

/// The outermost loop that is still going round, as opposed to waiting for an inner one to end.
fn endless_loop<'a>(
    frames: impl Iterator<Item = &'a Box<Frame>> + Clone,
    now: u64,
) -> Option<(&'a Frame, Loop)> {
    let loops =
        || frames.clone().flat_map(|frame| frame.loops.iter().map(move |&running| (&**frame, running)));
    let is_turning = |running: &Loop| now - running.turn_began <= (now - running.began) / 2;
    let has_lasted = |running: &Loop| now - running.began >= now / 20;
    loops().find(|(_, running)| is_turning(running) && has_lasted(running)).or_else(|| {
        // A few records can be a long wait, as in a loop that sleeps.
        loops().find(|(_, running)| is_turning(running) && running.turn > 1)
    })
}
