//! A use of a position that a sequence does not have.

use super::scene::Scene;
use super::seen::Seen;
use super::words::counted;
use crate::language::ExceptionKind::*;
use crate::run::ValueKind;

/// A use of a position that does not exist.
#[derive(Clone, Copy)]
pub(crate) struct Overrun<'a> {
    pub(crate) failure: Seen<'a>,
    pub(crate) container: Seen<'a>,
    pub(crate) index: Seen<'a>,
    pub(crate) length: i64,
    pub(crate) position: i64,
}

pub(crate) fn overrun<'a>(scene: &Scene<'a>) -> Option<Overrun<'a>> {
    let failure = scene.raised(&[IndexError])?;
    let popped = || Some((failure.part(failure.node().receiver()?)?, failure.argument(0)?));
    let (container, index) = failure.indexing().or_else(popped)?;
    let (length, position) = (container.length()? as i64, index.number()? as i64);
    Some(Overrun { failure, container, index, length, position })
}

impl Overrun<'_> {
    /// 1 for the position just past either end.
    pub(crate) fn excess(self) -> i64 {
        if self.position < 0 {
            self.position.saturating_neg() - self.length
        } else {
            (self.position - self.length).saturating_add(1)
        }
    }

    /// Whether the container was longer when this line used it before.
    pub(crate) fn shrank(self) -> bool {
        let earlier = self.container.node().events().filter(|event| event.is_same_object(self.container));
        earlier.filter_map(Seen::length).any(|length| length as i64 > self.length)
    }

    pub(crate) fn story(self) -> String {
        let (container, index) = (self.container.node(), self.index.node());
        let noun = if self.container.is(ValueKind::Str) { "character" } else { "item" };
        let asked = match index.integer() {
            Some(position) => format!("position {position} is asked for"),
            None => format!("{} is {}", index.brief(), self.position),
        };
        format!(
            "On {}, {asked}, and {} has {}.",
            index.place(),
            container.brief(),
            counted(self.length, noun)
        )
    }
}
