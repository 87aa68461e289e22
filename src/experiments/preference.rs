//! Which edits students write: a logistic model over named cues, learnt from real fixes.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::edits::Pantry;
use super::proposal::Proposal;
use crate::mistakes::kit::difference::Difference;

/// Calls around a term that change which edits suit it. Other names are the student's own.
const TELLING_CALLS: [&str; 8] = ["print", "range", "input", "int", "len", "split", "append", "sorted"];

/// What is known of an edit before it is tried. No cue quotes the program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cues {
    /// Separated by line ends, which keeps a corpus of them small.
    names: String,
    /// The logarithms of the term's and its statement's shares of the blame, scaled to lie near 0.
    shares: [f64; 2],
}

/// A weight for each cue. One that it lacks has no say.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Preference(pub(crate) FxHashMap<String, f64>);

impl Cues {
    pub(super) fn of(pantry: &Pantry, proposal: &Proposal, [own, around]: [f64; 2]) -> Self {
        let (scene, node, kind, idea) =
            (pantry.scene, pantry.scene.node(proposal.term), &proposal.kind, proposal.idea);
        let failure = match scene.exception_kind() {
            Some(exception) => exception.name(),
            None if pantry.has_unread_input => "unread input",
            None => pantry.difference.map_or("no end", sort_of),
        };
        let failing = scene.start.map(|start| scene.event(start).node());
        let nearness = match failing {
            Some(failing) if failing == node => "fails",
            Some(failing) if failing.contains(node) => "inside the failure",
            Some(failing) if failing.statement() == node.statement() => "beside the failure",
            _ if node.statement().count() == 0 => "never ran",
            _ => "elsewhere",
        };
        let holder = node.parent().map_or("", |parent| {
            match TELLING_CALLS.iter().find(|&&name| parent.calls(&[name])) {
                Some(name) => name,
                None => parent.kind.into(),
            }
        });
        let (shape, value) = (node.kind, node.value().map(|value| value.kind));
        let mut names = format!(
            "{idea:?}\n{kind}\n{kind} | {failure}\n{idea:?} | {failure}\n{kind} | is {shape:?}\n{kind} | in {holder}\n\
             {idea:?} | in {holder} {:?}\n{idea:?} | of {shape:?} {value:?}\n{idea:?} | {nearness}\n{kind} | {nearness}",
            node.role
        );
        for name in &proposal.traits {
            names += &format!("\n{idea:?} | {name}\n{kind} | {name}");
        }
        Self { names, shares: [own, around].map(|share| ((share + 1e-5).ln() + 5.0) / 3.0) }
    }

    /// Each cue with its value.
    pub(crate) fn each(&self) -> impl Iterator<Item = (&str, f64)> {
        let amounts =
            [("bias", 1.0), ("term's share", self.shares[0]), ("statement's share", self.shares[1])];
        amounts.into_iter().chain(self.names.lines().map(|name| (name, 1.0)))
    }
}

fn sort_of(difference: Difference) -> &'static str {
    let bare = |line: &str| line.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "");
    match difference.numbers() {
        _ if difference.extra_lines > 0 => "extra lines",
        _ if difference.extra_lines < 0 || difference.got_line.is_empty() => "missing lines",
        _ if difference.got == "None" => "None",
        _ if difference.wanted_line.to_lowercase() == difference.got_line.to_lowercase() => "capitals",
        Some((wanted, got)) if wanted != got && (wanted - got).abs() == 1.0 => "one out",
        Some((wanted, got)) if (wanted - got).abs() < 1.0 => "decimals",
        Some(_) => "number",
        None if bare(difference.wanted_line) == bare(difference.got_line) => "marks",
        None => "words",
    }
}

impl Preference {
    /// That the student's own fix holds the edit.
    pub(super) fn chance(&self, cues: &Cues) -> f64 {
        let logit: f64 =
            cues.each().map(|(name, value)| self.0.get(name).map_or(0.0, |weight| weight * value)).sum();
        1.0 / (1.0 + (-logit).exp())
    }
}
