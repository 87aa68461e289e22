//! Finds every event whose value was worked out from a secret, or holds one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::run::{Action, Event, EventId, Link, ObjectId, Reason, Recording, Value, ValueKind};
use crate::syntax::{Kind, Program};

pub(super) struct Taint {
    events: Vec<bool>,
    /// A picture of an object may show what was put in at any time, so time is ignored for these.
    objects: FxHashSet<ObjectId>,
}

impl Taint {
    pub(super) fn spread(
        program: &Program,
        recording: &Recording,
        is_source: impl Fn(&Event) -> bool,
    ) -> Self {
        let mut heirs = vec![Vec::new(); recording.events.len()];
        let mut holders: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut waiting = Vec::new();
        for (id, event) in (0..).map(EventId).zip(&recording.events).filter(|(_, event)| can_tell(event)) {
            let links = event.links.iter().filter(|link| passes_data(program, recording, event, link));
            links.for_each(|link| heirs[link.to.0 as usize].push(id));
            holder(event).into_iter().for_each(|object| holders.entry(object).or_default().push(id));
            waiting.extend(is_source(event).then_some(id));
        }
        let mut taint = Self { events: vec![false; heirs.len()], objects: FxHashSet::default() };
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut taint.events[id.0 as usize], true) {
                waiting.append(&mut heirs[id.0 as usize]);
                let object = holder(&recording[id]).filter(|&object| taint.objects.insert(object));
                waiting.extend(object.and_then(|object| holders.remove(&object)).unwrap_or_default());
            }
        }
        taint
    }

    pub(super) fn has(&self, event: EventId) -> bool {
        self.events[event.0 as usize]
    }

    pub(super) fn has_object(&self, value: &Value) -> bool {
        value.object.is_some_and(|object| self.objects.contains(&object))
    }
}

/// A yes or a no is how a secret is meant to be used, and gives next to nothing away.
fn can_tell(event: &Event) -> bool {
    use ValueKind::{Bool, Class, Module};
    let is_opaque = event.value.as_ref().is_some_and(|value| matches!(value.kind, Bool | Class | Module));
    event.action == Action::Folded || !is_opaque
}

fn holder(event: &Event) -> Option<ObjectId> {
    event.value.as_ref().filter(|value| value.kind != ValueKind::Function)?.object
}

fn passes_data(program: &Program, recording: &Recording, event: &Event, link: &Link) -> bool {
    let other = &recording[link.to];
    let is_copy = event.action != Action::Folded && event.linked(Reason::Copy).next().is_some();
    match link.reason {
        // A call such as `print` is marked for what it wrote, but the None that it gave says nothing.
        _ if other.action != Action::Folded
            && other.value.as_ref().is_some_and(|it| it.kind == ValueKind::None) =>
        {
            false
        }
        // An item is not secret for lying beside one, but is if a secret chose it.
        Reason::Operand if is_copy || event.action == Action::Stored => holder(other).is_none(),
        Reason::Copy | Reason::Operand | Reason::Contents | Reason::Element => true,
        // This is how a handler gets its exception.
        Reason::Control => program[event.term].kind == Kind::ExceptHandler,
        Reason::Skipped | Reason::Definition | Reason::NearMiss => false,
    }
}
