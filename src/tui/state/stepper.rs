//! The student's place in time, with the steps around it and the variables there.

use crate::run::{EventId, Run};
use crate::slice::{Binding, Entry, Heap, Moment, Picture, Step, StepId, Timeline, Variables, View};

pub(in crate::tui) struct Stepper {
    pub(in crate::tui) timeline: Timeline,
    pub(in crate::tui) entries: Vec<Entry>,
    /// The entry of the present step.
    pub(in crate::tui) cursor: usize,
    pub(in crate::tui) bindings: Vec<Binding>,
    pub(in crate::tui) variable: usize,
    /// The picture that is open, and the row and place of the value chosen in it.
    pub(super) view: Option<View>,
    pub(super) picked: Option<(usize, usize)>,
    current: StepId,
    variables: Variables,
    heap: Heap,
}

/// Each move says whether there was anywhere to go.
impl Stepper {
    /// Starts at the event's step, or else at the first.
    pub(super) fn new(run: &Run, event: Option<EventId>) -> Option<Self> {
        let timeline = Timeline::new(run);
        let current = event.and_then(|event| timeline.step_of(event)).or(timeline.first())?;
        let variables = Variables::new(run);
        let mut stepper = Self {
            timeline,
            entries: Vec::new(),
            cursor: 0,
            bindings: Vec::new(),
            variable: 0,
            view: None,
            picked: None,
            current,
            variables,
            heap: Heap::new(&run.recording),
        };
        stepper.go_to(run, Some(current));
        Some(stepper)
    }

    pub(super) fn at_or_at_end(run: &Run, event: Option<EventId>) -> Option<Self> {
        let mut stepper = Self::new(run, event)?;
        stepper.go_to(run, stepper.timeline.end(run).filter(|_| event.is_none()));
        Some(stepper)
    }

    pub(super) fn picture(&self, run: &Run, width: usize) -> Option<Picture> {
        let Self { timeline, variables, heap, .. } = self;
        Some(Moment { run, timeline, variables, heap, step: self.current }.draw(self.view?, width))
    }

    pub(in crate::tui) fn step(&self) -> &Step {
        &self.timeline[self.current]
    }

    pub(in crate::tui) fn has_just_changed(&self, binding: &Binding) -> bool {
        let step = self.timeline.step_of(binding.cause);
        std::iter::successors(step, |&step| self.timeline[step].parent).any(|step| step == self.current)
    }

    /// Over calls and folded turns. Past either end of a call lies the step that made it.
    pub(super) fn move_by(&mut self, run: &Run, rows: isize) -> bool {
        let mut target = moved(self.cursor, rows, self.entries.len());
        while matches!(self.entries[target], Entry::Fold { .. })
            && target != moved(target, rows.signum(), self.entries.len())
        {
            target = moved(target, rows.signum(), self.entries.len());
        }
        if target == self.cursor { self.leave_call(run) } else { self.go_to_entry(run, target) }
    }

    pub(super) fn go_to_entry(&mut self, run: &Run, index: usize) -> bool {
        let step = self.entries.get(index).map(|&(Entry::Step(step) | Entry::Fold { first: step, .. })| step);
        self.go_to(run, step)
    }

    pub(super) fn enter_call(&mut self, run: &Run) -> bool {
        self.go_to(run, self.step().children.first().copied())
    }

    pub(super) fn leave_call(&mut self, run: &Run) -> bool {
        self.go_to(run, self.step().parent)
    }

    pub(super) fn turn(&mut self, run: &Run, forward: bool) -> bool {
        self.go_to(run, self.timeline.turn_beside(run, self.current, forward))
    }

    fn go_to(&mut self, run: &Run, step: Option<StepId>) -> bool {
        let Some(step) = step else { return false };
        (self.current, self.picked) = (step, None);
        self.entries = self.timeline.outline(run, step);
        self.cursor = self.entries.iter().position(|&entry| entry == Entry::Step(step)).unwrap_or(0);
        self.bindings = self.variables.after(run, self.step());
        // The cursor goes to what changed, which also scrolls it into sight.
        let changed = self.bindings.iter().position(|binding| self.has_just_changed(binding));
        self.variable = changed.unwrap_or(moved(self.variable, 0, self.bindings.len()));
        true
    }
}

/// A cursor moved within a list of this length.
pub(in crate::tui) fn moved(cursor: usize, by: isize, length: usize) -> usize {
    cursor.saturating_add_signed(by).min(length.saturating_sub(1))
}
