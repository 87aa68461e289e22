//! Keeps the outlines that the tracer makes of objects, each with its place among the events.

use super::Object;
use super::node::NodeId;
use crate::run::recording::KEPT_AT_START;
use crate::run::{EventId, ObjectId, Sighting, Sightings, ValueKind};

#[derive(Default)]
pub(super) struct Watch {
    during: Vec<Sighting>,
    /// Set at the first use of an object that was not seen.
    pub(super) is_over: bool,
}

impl Watch {
    /// `last` is the latest node, now that the object's own record has been followed.
    pub(super) fn see(&mut self, object: &Object, last: NodeId) {
        if object.is_container() || object.kind == ValueKind::Instance {
            let seen = sighting(object, last.0).filter(|_| last.index() < KEPT_AT_START);
            self.is_over = seen.is_none();
            self.during.extend(seen);
        }
    }

    /// Folding put `folded` events before those at the start of the run, and left `events` in all.
    pub(super) fn finish<'a>(
        mut self,
        ending: impl Iterator<Item = &'a Object>,
        folded: usize,
        events: usize,
    ) -> Sightings {
        self.during.iter_mut().for_each(|seen| seen.after.0 += folded as u32);
        let at_end = ending
            .filter(|object| !object.is_table())
            .filter_map(|object| sighting(object, events as u32))
            .collect();
        Sightings { during: self.during, is_whole: !self.is_over, at_end }
    }
}

fn sighting(object: &Object, events: u32) -> Option<Sighting> {
    let (after, outline) = (EventId(events.checked_sub(1)?), object.outline.as_deref()?.into());
    Some(Sighting { after, object: Some(ObjectId(object.serial.get())).filter(|id| id.0 != 0), outline })
}
