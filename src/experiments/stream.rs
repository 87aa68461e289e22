//! The edits to try, likeliest first. A statement's edits are listed only when they could be next.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::edits::{self, Pantry};
use super::experiment::Experiment;
use super::preference::{Cues, Preference};
use super::proposal::{IDLE, Idea, Proposal};
use crate::mistakes::Finding;
use crate::mistakes::kit::prelude::*;
use crate::suite::TestResult;
use crate::syntax::{Edit, TermId, apply_edits};

/// No edit of a statement is taken to be likelier than the root of its share, and this much.
const LEAST_HOPE: f64 = 1e-3;
const MOST_STATEMENTS: usize = 60;
/// How much likelier a second edit is if it repeats the first elsewhere, or helped by itself.
const KINSHIP: f64 = 30.0;
/// The least odds of a second edit that writes just what the first does, even where the run never came.
const SAME_AGAIN: f64 = 0.2;

/// What the search starts from.
#[derive(Clone, Copy)]
pub(crate) struct Leads<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) findings: &'a [Finding],
    pub(crate) tests: &'a [TestResult],
    /// Each term's share of the blame before any experiment.
    pub(crate) shares: &'a [(TermId, f64)],
    pub(crate) preference: &'a Preference,
}

impl Leads<'_> {
    /// Every edit that the search could try first, for learning which ones students write.
    pub(crate) fn each_edit(self, mut visit: impl FnMut(&Proposal, &dyn Fn() -> Cues)) {
        let mut stream = Stream::new(self);
        let statements = std::mem::take(&mut stream.unlisted).into_iter().map(|(statement, _)| statement);
        let general = statements.flat_map(|statement| edits::of_statement(&stream.pantry, statement));
        for proposal in known(self.findings).chain(general) {
            visit(&proposal, &|| stream.cues(&proposal));
        }
    }
}

pub(super) struct Stream<'a> {
    leads: Leads<'a>,
    pantry: Pantry<'a>,
    /// For each term, its own share and, for a statement, that of all the terms in it.
    shares: FxHashMap<TermId, [f64; 2]>,
    /// Both with the likeliest last.
    unlisted: Vec<(Node<'a>, f64)>,
    listed: Vec<Proposal>,
    given: FxHashSet<u64>,
}

/// Tests can live in the script, and changing what they check would mend nothing. Nor would a note or a main guard.
fn is_off_limits(statement: Node) -> bool {
    let is_test = |node: Node| node.is(Kind::FunctionDef) && node.name().starts_with("test_");
    let is_entry = statement.child(Role::Test).is_some_and(|test| test.mentions("__name__"));
    statement.is_note()
        || is_entry
        || statement.is(Kind::Assert)
        || is_test(statement)
        || statement.ancestors().any(is_test)
}

fn known(findings: &[Finding]) -> impl Iterator<Item = Proposal> {
    findings.iter().flat_map(|finding| {
        let strength =
            ["faint", "weak", "fair", "strong", "sure"][((finding.strength * 5.0) as usize).min(4)];
        finding.fixes.iter().enumerate().map(move |(place, fix)| Proposal {
            traits: vec![strength, if place == 0 { "first way" } else { "other way" }],
            ..Proposal::new(finding.term, fix.clone(), Idea::Known, finding.mistake.clone())
        })
    })
}

impl<'a> Stream<'a> {
    pub(super) fn new(leads: Leads<'a>) -> Self {
        let scene = leads.scene;
        let mut shares = FxHashMap::<_, [f64; 2]>::default();
        for &(term, share) in leads.shares {
            let node = scene.node(term);
            shares.entry(term).or_default()[0] = share;
            shares.entry(node.statement().id).or_default()[1] += share;
            // An expression stands for the statement that it is the whole of.
            if node.is_discarded() {
                shares.entry(node.statement().id).or_default()[0] = share;
            }
        }
        // A statement that never ran can be at fault only by where it stands, or as a second mistake.
        let could_help = |node: &Node| {
            node.count() > 0
                || !leads.tests.is_empty()
                || node.previous().is_some_and(|above| above.count() > 0)
        };
        let statements = nodes(scene.run)
            .filter(|node| node.kind.is_statement() && !is_off_limits(*node))
            .filter(could_help);
        let mut unlisted: Vec<_> =
            statements.map(|node| (node, shares.get(&node.id).map_or(0.0, |it| it[1]))).collect();
        unlisted.sort_by(|first, second| first.1.total_cmp(&second.1));
        unlisted.drain(..unlisted.len().saturating_sub(MOST_STATEMENTS));
        let pantry = Pantry::new(scene, leads.tests);
        let mut stream =
            Self { leads, pantry, shares, unlisted, listed: Vec::new(), given: FxHashSet::default() };
        stream.list(known(leads.findings).collect());
        stream
    }

    fn cues(&self, proposal: &Proposal) -> Cues {
        let share = |term, which: usize| self.shares.get(&term).map_or(0.0, |shares| shares[which]);
        let statement = self.leads.scene.node(proposal.term).statement().id;
        Cues::of(&self.pantry, proposal, [share(proposal.term, 0), share(statement, 1)])
    }

    fn list(&mut self, mut proposals: Vec<Proposal>) {
        for proposal in &mut proposals {
            proposal.chance = self.leads.preference.chance(&self.cues(proposal));
        }
        self.listed.extend(proposals.into_iter().rev());
        self.listed.sort_by(|first, second| first.chance.total_cmp(&second.chance));
    }

    /// Whether an edit makes no difference to the failing run, so that alone it cannot cure it.
    pub(super) fn is_idle(&self, proposal: &Proposal) -> bool {
        let statement = self.leads.scene.node(proposal.term).statement();
        let is_moved = matches!(proposal.idea, Idea::Placement | Idea::Known | Idea::Branch);
        (statement.count() == 0 && !is_moved) || proposal.traits.contains(&IDLE)
    }

    /// A helpful edit together with each edit that could go with it, likeliest first.
    pub(super) fn pairs(&self, base: &Experiment, tried: &[Experiment], idle: &[Proposal]) -> Vec<Proposal> {
        let first = &base.proposal;
        let singles =
            tried.iter().filter(|other| !other.cures()).map(|other| (&other.proposal, other.weight() > 0.0));
        let others = singles.chain(
            idle.iter().chain(self.listed.iter().filter(|it| self.is_idle(it))).map(|other| (other, false)),
        );
        let is_apart = |other: &Proposal| {
            let meet = |a: &Edit, b: &Edit| {
                a.file == b.file && (a == b || a.bytes.start < b.bytes.end && b.bytes.start < a.bytes.end)
            };
            !first.edits.iter().any(|edit| other.edits.iter().any(|second| meet(edit, second)))
        };
        let added = |edits: &[Edit]| {
            let old = |edit: &Edit| &self.leads.scene.run.program.file(edit.file).text[edit.bytes.clone()];
            edits
                .iter()
                .map(|edit| Edit::between(edit.file, 0, old(edit), &edit.text).text)
                .collect::<Vec<_>>()
        };
        let first_adds = added(&first.edits);
        // Where one edit is enough, few students would need two.
        let most =
            if tried.iter().any(|it| it.cures() && it.weight() * KINSHIP > first.chance) { 0.1 } else { 0.5 };
        let together = |edits: &[Edit], traits: &[&'static str], odds: f64| Proposal {
            traits: [&first.traits, traits].concat(),
            edits: [&first.edits, edits].concat(),
            chance: first.chance * odds.min(most),
            ..first.clone()
        };
        let mut pairs: Vec<_> = (others.filter(|(other, _)| is_apart(other)))
            .map(|(other, helped)| {
                let is_kin = other.kind == first.kind;
                let odds = other.chance * KINSHIP.powi(i32::from(is_kin) + i32::from(helped));
                let least = if is_kin && added(&other.edits) == first_adds { SAME_AGAIN } else { 0.0 };
                together(&other.edits, &other.traits, odds.max(least))
            })
            .collect();
        let twins = self.twins(first);
        pairs.extend(
            twins
                .iter()
                .chain([&twins.concat()])
                .filter(|it| !it.is_empty())
                .map(|it| together(it, &[], 1.0)),
        );
        pairs.sort_by(|first, second| second.chance.total_cmp(&first.chance));
        pairs
    }

    /// The edits that do without a call, where another function in its place has cured.
    pub(super) fn controls(&self, tried: &[Experiment]) -> Vec<Proposal> {
        let swaps = tried.iter().filter(|it| it.cures() && it.proposal.idea == Idea::Callee);
        let calls: Vec<_> = swaps.filter_map(|it| self.leads.scene.node(it.proposal.term).call()).collect();
        let is_control =
            |it: &&Proposal| it.idea == Idea::ExtraStep && calls.iter().any(|call| call.id == it.term);
        self.listed.iter().filter(is_control).cloned().collect()
    }

    /// The same edit wherever the same code stands.
    fn twins(&self, proposal: &Proposal) -> Vec<Vec<Edit>> {
        let node = self.leads.scene.node(proposal.term);
        let is_within =
            |edit: &Edit| node.bytes.start <= edit.bytes.start && edit.bytes.end <= node.bytes.end;
        let twins = nodes(node.run)
            .filter(|twin| *twin != node && twin.kind == node.kind && twin.text() == node.text());
        let moved = |twin: Node| {
            let at = |offset: usize| offset - node.bytes.start + twin.bytes.start;
            proposal
                .edits
                .iter()
                .flat_map(|edit| twin.splice(at(edit.bytes.start)..at(edit.bytes.end), &edit.text))
                .collect()
        };
        twins
            .filter(|twin| twin.context == node.context && proposal.edits.iter().all(is_within))
            .take(8)
            .map(moved)
            .collect()
    }

    /// Whether no edit that was handed out gives the same text. A finding's own fix is always tried.
    pub(super) fn is_new(&mut self, proposal: &Proposal) -> bool {
        let program = &self.leads.scene.run.program;
        let mut texts: Vec<_> = proposal.edits.iter().map(|edit| edit.file).collect();
        texts.dedup();
        let texts: Vec<_> =
            texts.into_iter().map(|file| apply_edits(program, file, &proposal.edits)).collect();
        self.given.insert(FxBuildHasher.hash_one(texts)) || proposal.idea == Idea::Known
    }
}

impl Iterator for Stream<'_> {
    type Item = Proposal;

    fn next(&mut self) -> Option<Proposal> {
        while let Some((statement, _)) = self.unlisted.pop_if(|(_, share)| {
            self.listed.last().is_none_or(|best| best.chance <= share.sqrt() + LEAST_HOPE)
        }) {
            self.list(edits::of_statement(&self.pantry, statement));
        }
        self.listed.pop()
    }
}
