//! Groups a run's events into steps, each beneath the step that called it.

use crate::run::{Action, CallId, EventId, Run};
use crate::syntax::{Kind, Program, TermId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StepId(u32);

/// One execution of a statement, or of a compound statement's header.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) statement: TermId,
    pub(crate) call: CallId,
    pub(crate) first: EventId,
    /// Its last event, or the last of a call that it made.
    pub(crate) last: EventId,
    /// The event that best says what it did.
    pub(crate) result: Option<EventId>,
    /// The turn of its loop that it began, if it is a loop's header and the loop went on.
    pub(crate) turn: Option<u32>,
    /// The step that made the call which this one is in.
    pub(crate) parent: Option<StepId>,
    /// The steps of the calls that it made.
    pub(crate) children: Vec<StepId>,
}

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    steps: Vec<Step>,
    outermost: Vec<StepId>,
    /// For each event.
    step_of: Vec<Option<StepId>>,
}

impl std::ops::Index<StepId> for Timeline {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.steps[id.0 as usize]
    }
}

impl Timeline {
    pub(crate) fn new(run: &Run) -> Self {
        let mut builder = Builder { run, timeline: Self::default(), open: Vec::new() };
        for index in 0..run.recording.events.len() {
            let step = builder.add(EventId(index as u32));
            builder.timeline.step_of.push(step);
        }
        builder.close_above(0);
        builder.timeline
    }

    pub(crate) fn first(&self) -> Option<StepId> {
        self.outermost.first().copied()
    }

    /// The step that failed, or else the last.
    pub(crate) fn end(&self, run: &Run) -> Option<StepId> {
        run.recording.failure.and_then(|failure| self.step_of(failure)).or(self.outermost.last().copied())
    }

    /// In the order that they began.
    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = StepId> + use<> {
        (0..self.steps.len() as u32).map(StepId)
    }

    pub(crate) fn step_of(&self, event: EventId) -> Option<StepId> {
        self.step_of.get(event.0 as usize).copied().flatten()
    }

    /// The steps that share a parent with this one, itself included.
    pub(crate) fn siblings(&self, step: StepId) -> &[StepId] {
        self[step].parent.map_or(&self.outermost, |parent| &self[parent].children)
    }

    /// The start of the next turn, or the one before, of the innermost loop that has one.
    pub(crate) fn turn_beside(&self, run: &Run, step: StepId, forward: bool) -> Option<StepId> {
        let program = &run.program;
        let (statement, siblings) = (self[step].statement, self.siblings(step));
        let place = siblings.binary_search(&step).ok()?;
        let holders = std::iter::once(statement).chain(program.ancestors(statement));
        holders.filter(|&node| program[node].kind.is_loop()).find_map(|the_loop| {
            let within = |other: &StepId| {
                self[*other].call == self[step].call && program.contains(the_loop, self[*other].statement)
            };
            let is_header = |other: &StepId| self[*other].statement == the_loop;
            match forward {
                true => siblings[place + 1..].iter().copied().take_while(within).find(is_header),
                false => siblings[..=place].iter().rev().copied().take_while(within).filter(is_header).nth(1),
            }
        })
    }
}

/// The innermost statement or `except` clause that is or holds the node.
fn clause_of(program: &Program, node: TermId) -> Option<TermId> {
    let is_clause =
        |&node: &TermId| program[node].kind.is_statement() || program[node].kind == Kind::ExceptHandler;
    std::iter::once(node).chain(program.ancestors(node)).find(is_clause)
}

struct Builder<'a> {
    run: &'a Run,
    timeline: Timeline,
    /// The current step of each call on the stack, outermost first.
    open: Vec<StepId>,
}

impl Builder<'_> {
    fn add(&mut self, id: EventId) -> Option<StepId> {
        let Run { program, recording, .. } = self.run;
        let event = &recording[id];
        let statement = clause_of(program, event.term).filter(|_| event.action != Action::Folded)?;
        let call = self.visible_call(event.call);
        let step = match self.depth_of(call) {
            Some(depth) => {
                self.close_above(depth + 1);
                let current = self.open[depth];
                if self.continues(current, statement, event.action) {
                    current
                } else {
                    self.close_above(depth);
                    self.begin(statement, call, id)
                }
            }
            None => {
                self.return_to_caller_of(call, id);
                self.begin(statement, call, id)
            }
        };
        self.record(step, id);
        Some(step)
    }

    /// A generator expression reads as part of the statement that holds it.
    fn visible_call(&self, id: CallId) -> CallId {
        let call = &self.run.recording.calls[id.0 as usize];
        call.caller.filter(|_| self.run.program[call.scope].kind.is_comprehension()).unwrap_or(id)
    }

    fn depth_of(&self, call: CallId) -> Option<usize> {
        self.open.iter().rposition(|&step| self.timeline[step].call == call)
    }

    fn continues(&self, current: StepId, statement: TermId, action: Action) -> bool {
        let step = &self.timeline[current];
        let is_while = self.run.program[statement].kind == Kind::While;
        let turn_is_over = is_while || matches!(action, Action::Turned | Action::Decided);
        step.statement == statement && !(step.turn.is_some() && turn_is_over)
    }

    /// Leaves the step that made `call` on top of the stack.
    fn return_to_caller_of(&mut self, call: CallId, id: EventId) {
        let Run { program, recording, .. } = self.run;
        let call = &recording.calls[call.0 as usize];
        let Some(caller) = call.caller.map(|caller| self.visible_call(caller)) else {
            return self.close_above(0);
        };
        let is_new = recording[id].action == Action::Entered || !program[call.scope].kind.is_function();
        let site = call.site.or(Some(call.scope).filter(|&scope| program[scope].kind == Kind::ClassDef));
        let site = site.and_then(|site| clause_of(program, site)).filter(|_| is_new);
        // A generator may be resumed by a call other than the one that started it.
        let depth = self.depth_of(caller).unwrap_or(self.open.len());
        self.close_above(depth + 1);
        let current = self.open.get(depth).map(|&step| self.timeline[step].statement);
        if let Some(site) = site.filter(|&site| Some(site) != current) {
            self.close_above(depth);
            self.begin(site, caller, id);
        }
    }

    fn begin(&mut self, statement: TermId, call: CallId, last: EventId) -> StepId {
        let Timeline { steps, outermost, .. } = &mut self.timeline;
        let (id, parent) = (StepId(steps.len() as u32), self.open.last().copied());
        parent.map_or(outermost, |parent| &mut steps[parent.0 as usize].children).push(id);
        steps.push(Step {
            statement,
            call,
            first: last,
            last,
            result: None,
            turn: None,
            parent,
            children: Vec::new(),
        });
        self.open.push(id);
        id
    }

    /// Ends all but the `kept` outermost steps. A caller lasts as long as its callees do.
    fn close_above(&mut self, kept: usize) {
        while self.open.len() > kept {
            let Some(closed) = self.open.pop().map(|step| self.timeline[step].last) else { break };
            if let Some(caller) = self.open.last() {
                let last = &mut self.timeline.steps[caller.0 as usize].last;
                *last = closed.max(*last);
            }
        }
    }

    fn record(&mut self, step: StepId, id: EventId) {
        let Run { program, recording, .. } = self.run;
        let step = &mut self.timeline.steps[step.0 as usize];
        let event = &recording[id];
        step.last = id;
        let went_on = event.value.as_ref().is_some_and(|value| value.number == Some(1.0));
        let turned = match (event.action, program[event.term].kind) {
            (Action::Turned, Kind::For | Kind::AsyncFor) => true,
            (Action::Decided, Kind::While) => went_on,
            _ => false,
        };
        if turned {
            step.turn = Some(event.turn);
        }
        let weight = |id: EventId| match recording[id].action {
            Action::Raised | Action::Stopped => 4,
            Action::Returned | Action::Entered => 3,
            Action::Mutated => 2,
            Action::Evaluated => 0,
            _ if program.ancestors(recording[id].term).any(|node| program[node].kind.is_comprehension()) => 0,
            _ => 1,
        };
        if step.result.is_none_or(|result| weight(result) <= weight(id)) {
            step.result = Some(id);
        }
    }
}
