//! Text on its way to being mended, which remembers where each of its bytes came from.

use std::ops::Range;

/// One syntax error, in the file's own offsets.
#[derive(Clone, Debug)]
pub(super) struct Slip {
    pub(super) place: Range<usize>,
    /// Its entry in `lessons.toml`, and what stands for `$0`, `$1` and so on in that entry's words.
    pub(super) lesson: &'static str,
    pub(super) details: Vec<String>,
}

/// A guess at one slip and its cure, in a draft's offsets.
#[derive(Clone)]
pub(super) struct Repair {
    pub(super) slip: Slip,
    /// In order, and apart.
    pub(super) changes: Vec<(Range<usize>, String)>,
    /// About 1 for the commonest slips, and 4 for a last resort.
    pub(super) cost: f32,
}

impl Repair {
    pub(super) fn new(lesson: &'static str, bytes: Range<usize>, text: impl ToString, cost: f32) -> Self {
        let slip = Slip { place: bytes.clone(), lesson, details: Vec::new() };
        Self { slip, changes: vec![(bytes, text.to_string())], cost }
    }

    pub(super) fn at(mut self, place: Range<usize>) -> Self {
        self.slip.place = place;
        self
    }

    pub(super) fn about(mut self, details: &[&dyn ToString]) -> Self {
        self.slip.details = details.iter().map(|detail| detail.to_string()).collect();
        self
    }
}

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) text: String,
    /// For each byte and for the end, its offset in the file. New text has that of its place.
    origins: Vec<usize>,
    pub(super) slips: Vec<Slip>,
    pub(super) cost: f32,
}

impl Draft {
    pub(super) fn of(file: &str, bytes: Range<usize>) -> Self {
        let origins = (bytes.start..=bytes.end).collect();
        Self { text: file[bytes].to_owned(), origins, slips: Vec::new(), cost: 0.0 }
    }

    pub(super) fn origin(&self, at: usize) -> usize {
        self.origins[at.min(self.text.len())]
    }

    pub(super) fn replace(&mut self, bytes: Range<usize>, new: &str) {
        self.origins.splice(bytes.clone(), vec![self.origin(bytes.start); new.len()]);
        self.text.replace_range(bytes, new);
    }

    pub(super) fn with(&self, repair: &Repair) -> Self {
        let (mut next, place) = (self.clone(), &repair.slip.place);
        next.slips
            .push(Slip { place: self.origin(place.start)..self.origin(place.end), ..repair.slip.clone() });
        next.cost += repair.cost;
        repair.changes.iter().rev().for_each(|(bytes, new)| next.replace(bytes.clone(), new));
        next
    }

    /// Takes in a mended part of the file. No text before it may have been changed yet.
    pub(super) fn take_in(&mut self, bytes: Range<usize>, part: &Self) {
        self.origins.splice(bytes.clone(), part.origins[..part.text.len()].iter().copied());
        self.text.replace_range(bytes, &part.text);
        self.slips.extend_from_slice(&part.slips);
    }
}
