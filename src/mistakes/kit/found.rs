//! Collects what an entry has to say, and the places where its mistake could be mended.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::node::Node;
use super::rewrite::Fix;
use crate::syntax::{Edit, TermId};

/// A mistake seen at one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// The entry's name, which `recognise` fills in.
    pub(crate) mistake: String,
    /// The term that the fix would change, as the tree diff labels it.
    pub(crate) term: TermId,
    /// From 0 to 1: how sure the entry is that this is the mistake, and this the place to mend it.
    pub(crate) strength: f32,
    /// Other ways to mend it, best first, each a set of edits.
    pub(crate) fixes: Vec<Vec<Edit>>,
    /// What the trace shows, in the student's names and values, without giving the answer away.
    pub(crate) observation: String,
    pub(crate) question: String,
    /// The idea that answers the question.
    pub(crate) explanation: String,
    /// Whether the words hold whatever the cause turns out to be, so that a weak finding may be told.
    pub(crate) is_plain_fact: bool,
}

impl Finding {
    /// Whether the two are places to mend one mistake.
    pub(crate) fn is_kin_of(&self, other: &Self) -> bool {
        self.mistake == other.mistake && self.question == other.question
    }
}

#[derive(Default)]
pub(crate) struct Found {
    observation: String,
    question: String,
    explanation: String,
    is_plain_fact: bool,
    pub(crate) findings: Vec<Finding>,
}

impl Found {
    /// The observation must not give the fix away; the explanation answers the question.
    pub(crate) fn new(observation: impl Display, question: impl Display, explanation: impl Display) -> Self {
        Self {
            observation: one_line(observation),
            question: one_line(question),
            explanation: one_line(explanation),
            ..Self::default()
        }
    }

    /// For words that only say what failed and why, and leave the cause open.
    pub(crate) fn plain_fact(self) -> Self {
        Self { is_plain_fact: true, ..self }
    }

    /// Blames the term that `fix` changes. A second fix at one place is kept as another way.
    pub(crate) fn at(&mut self, node: Node, strength: f32, fix: Fix) {
        let Some(term) = node.run.program.term_of(node.id) else { return };
        let known = self.findings.iter().position(|finding| finding.term == term);
        let position = known.unwrap_or_else(|| {
            self.findings.push(Finding {
                mistake: String::new(),
                term,
                strength,
                fixes: Vec::new(),
                observation: self.observation.clone(),
                question: self.question.clone(),
                explanation: self.explanation.clone(),
                is_plain_fact: self.is_plain_fact,
            });
            self.findings.len() - 1
        });
        let finding = &mut self.findings[position];
        let changes =
            |edit: &Edit| node.run.program.file(edit.file).text.get(edit.bytes.clone()) != Some(&edit.text);
        if fix.iter().any(changes) && !finding.fixes.contains(&fix) {
            let rank = if strength > finding.strength { 0 } else { finding.fixes.len() };
            finding.fixes.insert(rank, fix);
        }
        finding.strength = finding.strength.max(strength);
    }

    /// [`Found::at`] for the last place, as an entry's result.
    pub(crate) fn ending_at(mut self, node: Node, strength: f32, fix: Fix) -> Option<Self> {
        self.at(node, strength, fix);
        Some(self)
    }

    /// Proposes new lines above a statement. A diff blames both neighbours, but one idea should
    /// not take two places, so the neighbour above counts for less.
    pub(crate) fn before(&mut self, statement: Node, strength: f32, code: impl Display) {
        self.at(statement, strength, statement.insert_before(code));
        if let Some(above) = statement.previous() {
            self.at(above, strength * 0.5, Fix::new());
        }
    }

    /// Proposes new lines below a statement.
    pub(crate) fn after(&mut self, statement: Node, strength: f32, code: impl Display) {
        self.at(statement, strength, statement.insert_after(code));
        if let Some(below) = statement.next() {
            self.at(below, strength * 0.5, Fix::new());
        }
    }
}

/// Joins sightings of one mistake, each with its own words.
impl FromIterator<Found> for Option<Found> {
    fn from_iter<I: IntoIterator<Item = Found>>(sightings: I) -> Self {
        sightings.into_iter().reduce(|mut all, next| {
            all.findings.extend(next.findings);
            all
        })
    }
}

/// Quoted code can span lines; a hint cannot.
fn one_line(text: impl Display) -> String {
    text.to_string().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
