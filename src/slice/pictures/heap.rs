//! What each object held at any moment, worked out from the times that it was seen and changed.
//!
//! Objects go by their addresses, which tell apart all that are alive at one moment. A sighting
//! holds until the next change. The state after a change is that of the next sighting.

use rustc_hash::FxHashMap;

use crate::run::{Action, EventId, ObjectId, Recording, Sighting};

pub(super) type Address = i64;

#[derive(Debug)]
struct Seen {
    after: EventId,
    /// Unset if it was seen inside another.
    object: Option<ObjectId>,
    length: u64,
    text: String,
}

/// Which sightings speak for a moment.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    After(EventId),
    AtEnd,
}

#[derive(Clone, Copy)]
pub(super) struct Contents<'a> {
    /// Python's text for it, with `\0address\0` for each object inside.
    pub(super) text: &'a str,
    pub(super) length: u64,
    /// Whether it may have changed since.
    pub(super) is_stale: bool,
    /// The event that last changed it, or else the first that held it.
    pub(super) cause: Option<EventId>,
}

impl<'a> Contents<'a> {
    /// Each stretch of text, with the object that follows it.
    pub(super) fn parts(self) -> impl Iterator<Item = (&'a str, Option<Address>)> {
        let mut parts = self.text.split('\0');
        std::iter::from_fn(move || Some((parts.next()?, parts.next().and_then(|word| word.parse().ok()))))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Heap {
    /// With the first event after which it was seen.
    addresses: FxHashMap<ObjectId, (Address, EventId)>,
    during: FxHashMap<Address, Vec<Seen>>,
    at_end: FxHashMap<Address, Seen>,
    changes: FxHashMap<Address, Vec<EventId>>,
    all_changes: Vec<EventId>,
    /// The last event up to which every use of an object was seen.
    watched_until: Option<EventId>,
    is_whole: bool,
}

impl Heap {
    pub(crate) fn new(recording: &Recording) -> Self {
        let (sightings, mut heap) = (&recording.sightings, Self::default());
        for (address, seen) in sightings.during.iter().flat_map(objects_in) {
            heap.watched_until = Some(seen.after);
            heap.identify(address, &seen);
            heap.during.entry(address).or_default().push(seen);
        }
        for (address, seen) in sightings.at_end.iter().flat_map(objects_in) {
            heap.identify(address, &seen);
            if seen.object.is_some() || !heap.at_end.contains_key(&address) {
                heap.at_end.insert(address, seen);
            }
        }
        heap.is_whole = sightings.is_whole;
        for (event, id) in recording.events.iter().zip((0..).map(EventId)) {
            if event.action == Action::Mutated {
                heap.all_changes.push(id);
                let known = event.value.as_ref().and_then(|value| heap.addresses.get(&value.object?));
                if let Some(&(address, _)) = known {
                    heap.changes.entry(address).or_default().push(id);
                }
            }
        }
        heap
    }

    fn identify(&mut self, address: Address, seen: &Seen) {
        if let Some(object) = seen.object {
            self.addresses.entry(object).or_insert((address, seen.after));
        }
    }

    /// Whether no object at all changed between two events.
    pub(super) fn is_still(&self, recording: &Recording, from: EventId, to: EventId) -> bool {
        let (from, to) = (from.min(to), from.max(to));
        !recording.may_have_gap(from, to) && last_within(&self.all_changes, from, to).is_none()
    }

    /// Where and when to look for an object that is alive `now`, if it was seen well enough.
    pub(super) fn find(
        &self,
        recording: &Recording,
        object: ObjectId,
        now: EventId,
    ) -> Option<(Address, When)> {
        let &(address, first_seen) = self.addresses.get(&object)?;
        let end = EventId(recording.events.len() as u32 - 1);
        let is_watched = self.is_whole || Some(now) <= self.watched_until;
        let has_ended = now >= recording.failure.unwrap_or(end);
        let when = match self.watched_until {
            _ if (has_ended || !is_watched)
                && self.at_end.contains_key(&address)
                && self.is_still(recording, now, end) =>
            {
                When::AtEnd
            }
            _ if is_watched => When::After(now),
            Some(last) if first_seen <= last && self.is_still(recording, last, now) => When::After(last),
            _ => return None,
        };
        self.contents(address, when).map(|_| (address, when))
    }

    pub(super) fn contents(&self, address: Address, when: When) -> Option<Contents<'_>> {
        let changes = self.changes.get(&address).map_or(&[][..], Vec::as_slice);
        let sightings = self.during.get(&address).map_or(&[][..], Vec::as_slice);
        let now = if let When::After(now) = when { now } else { EventId(u32::MAX) };
        let (earlier, later) = sightings.split_at(sightings.partition_point(|seen| seen.after <= now));
        let at_end = self.at_end.get(&address);
        // Python gives a dead object's address to a new one.
        let object = earlier.iter().rev().find_map(|seen| seen.object);
        let is_same = |seen: &&Seen| seen.object.is_none() || object.is_none() || seen.object == object;
        let next = later.first().or(at_end.filter(|_| self.is_whole)).filter(is_same);
        let next = next.filter(|next| last_within(changes, now, next.after).is_none());
        let (seen, is_stale) = match when {
            When::AtEnd => (at_end?, false),
            When::After(_) => {
                let last = earlier.last()?;
                match last_within(changes, last.after, now) {
                    Some(_) => (next.unwrap_or(last), next.is_none()),
                    // A library can change an object unnoticed.
                    None => (last, last.after < now && next.is_some_and(|next| next.text != last.text)),
                }
            }
        };
        let born = match when {
            When::AtEnd if !self.is_whole => seen
                .object
                .map(|object| self.addresses[&object].1)
                .filter(|&born| Some(born) <= self.watched_until),
            _ => object.map(|object| self.addresses[&object].1).or(earlier.first().map(|seen| seen.after)),
        };
        let cause = born.map(|born| last_within(changes, born, now).unwrap_or(born));
        Some(Contents { text: &seen.text, length: seen.length, is_stale, cause })
    }

    /// The text of an object with all that it holds written out, unless some of that is in doubt.
    pub(super) fn written_out(&self, address: Address, when: When, depth: usize) -> Option<String> {
        let contents = self.contents(address, when).filter(|contents| !contents.is_stale)?;
        let mut whole = String::new();
        for (text, inner) in contents.parts() {
            whole += text;
            whole += &match inner {
                Some(inner) if depth > 0 && inner != address => self.written_out(inner, when, depth - 1)?,
                Some(_) => "…".into(),
                None => String::new(),
            };
        }
        Some(whole)
    }
}

fn objects_in(sighting: &Sighting) -> impl Iterator<Item = (Address, Seen)> {
    sighting.outline.lines().enumerate().filter_map(|(index, line)| {
        let (address, rest) = line.split_once(' ')?;
        let (length, text) = rest.split_once(' ')?;
        let object = sighting.object.filter(|_| index == 0);
        let seen = Seen { after: sighting.after, object, length: length.parse().ok()?, text: text.into() };
        Some((address.parse().ok()?, seen))
    })
}

/// The last of the events that come after `from` and no later than `to`.
fn last_within(sorted: &[EventId], from: EventId, to: EventId) -> Option<EventId> {
    sorted[..sorted.partition_point(|&event| event <= to)].last().copied().filter(|&event| event > from)
}
