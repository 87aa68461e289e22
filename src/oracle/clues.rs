//! What the evidence says about a ranking, beyond its scores.

use super::linear::logit;
use super::paper;
use crate::blame::features::representative;
use crate::blame::{Evidence, Ranked};
use crate::language::ExceptionKind;
use crate::mistakes::Finding;
use crate::run::Ending;
use crate::spectrum::Spectrum;
use crate::suite::{TestOutcome, TestResult};
use crate::syntax::{Kind, TermId};

/// The part of the evidence that the oracle reads. It is small enough to keep for a whole corpus.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Clues {
    traces: [f64; paper::TRACE_FEATURES],
    /// Each finding's term and strength, strongest first.
    pub(super) findings: Vec<(TermId, f64)>,
    /// The terms of the findings whose lessons may be told.
    pub(super) standing: Vec<TermId>,
    /// The terms where an edit cured the failure, and those where such an edit is believed.
    pub(super) cures: Vec<TermId>,
    pub(super) believed: Vec<TermId>,
    pub(super) has_sure_edit: bool,
    /// Whether every edit that is believed copies from a test.
    is_tailored: bool,
    /// For the most believable edits: a term that one touches, its belief, and its chance if it cured.
    beliefs: Vec<(TermId, f64, f64)>,
    /// Each node's line, with its file in the high bits.
    lines: Vec<u32>,
    pub(super) edits_tried: usize,
    /// The share of tests that passed, if there were tests.
    pub(super) passed: Option<f64>,
    failed: usize,
    /// Whether its tests only type at it and read what it prints.
    is_script: bool,
    has_unread_input: bool,
    is_undefined_name: bool,
    has_exception: bool,
    pub(super) was_stopped: bool,
    /// Whether events were dropped from the run.
    pub(super) was_cut: bool,
    pub(super) terms: usize,
    /// A bit for each kind of term in the student's code.
    pub(super) kinds: u128,
}

/// The chance that one of the first three is right, were their chances independent.
pub(super) fn leading_chance(ranking: &[Ranked]) -> f64 {
    1.0 - ranking.iter().take(3).map(|suspect| 1.0 - suspect.probability).product::<f64>()
}

pub(super) fn is_leader(ranking: &[Ranked], term: TermId) -> bool {
    ranking.iter().take(3).any(|suspect| suspect.term == term)
}

impl Clues {
    pub(crate) fn of(evidence: &Evidence) -> Self {
        let run = evidence.scene.run;
        let program = &run.program;
        let experiments = evidence.experiments.unwrap_or_default();
        let cures = experiments.iter().filter(|tried| tried.cures());
        let mut cures: Vec<_> = cures.map(|tried| representative(program, tried.proposal.term)).collect();
        cures.sort();
        cures.dedup();
        let is_taught = |finding: &&Finding| match evidence.sure().next() {
            Some(_) => evidence.trial_of(finding).is_some_and(|tried| tried.is_sure),
            None => evidence.teaches(finding),
        };
        let own = program.ids().filter(|&id| !program.file_of(id).is_test);
        let kinds: Vec<Kind> = own.map(|id| program[id].kind).filter(|kind| kind.is_term()).collect();
        Self {
            traces: paper::trace_features(
                evidence.tests.map_or(&Spectrum::default(), |(_, spectrum)| spectrum),
            ),
            findings: (evidence.findings.iter())
                .map(|finding| (representative(program, finding.term), finding.strength.into()))
                .collect(),
            standing: evidence
                .standing()
                .filter(is_taught)
                .map(|it| representative(program, it.term))
                .collect(),
            cures,
            believed: (evidence.believed().filter(|tried| tried.cures()))
                .flat_map(|tried| tried.touched.iter().map(|&term| representative(program, term)))
                .collect(),
            has_sure_edit: evidence.sure().next().is_some(),
            is_tailored: evidence.believed().all(|tried| tried.proposal.is_tailored()),
            beliefs: (experiments.iter().flat_map(|tried| {
                let chance = if tried.cures() { tried.proposal.chance } else { 0.0 };
                tried.touched.iter().map(move |&term| (representative(program, term), tried.belief, chance))
            }))
            .collect(),
            lines: program.terms.iter().map(|term| term.span.file.0 << 20 | term.span.line).collect(),
            edits_tried: experiments.len(),
            passed: evidence.tests.map(|(tests, _)| {
                let passed = tests.iter().filter(|test| test.outcome == TestOutcome::Passed).count();
                passed as f64 / tests.len().max(1) as f64
            }),
            failed: evidence
                .tests
                .map_or(0, |(tests, _)| tests.iter().filter(|test| test.outcome.is_failure()).count()),
            is_script: evidence.tests.is_some() && program.files.iter().all(|file| !file.is_test),
            has_unread_input: evidence.tests.is_some_and(|(tests, _)| TestResult::left_input_unread(tests)),
            is_undefined_name: run
                .exception
                .as_ref()
                .is_some_and(|exception| exception.kind() == ExceptionKind::NameError),
            has_exception: run.exception.is_some(),
            was_stopped: matches!(run.ending, Ending::Stopped | Ending::Killed(_)),
            was_cut: run.recording.dropped > 0,
            terms: kinds.len(),
            kinds: kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u8),
        }
    }

    /// Whether a search against a script's tests, and the catalogue, both left the leading suspects without support.
    pub(super) fn is_unsupported(&self, ranking: &[Ranked]) -> bool {
        // Many an edit passes a single test by luck.
        let cures =
            self.believed.iter().filter(|_| self.has_sure_edit || self.failed > 1 && !self.is_tailored);
        let is_backed = cures.chain(&self.standing).any(|&term| is_leader(ranking, term));
        self.is_script && self.edits_tried > 0 && !is_backed
    }

    /// Rules order the suspects of a stopped script, and no corpus has measured them.
    pub(super) fn is_measured(&self) -> bool {
        self.passed.is_some() || !self.was_stopped
    }

    /// All 50 of Table II. Without tests the first 15 are zero, which leaves the 35 of the scores.
    pub(crate) fn paper_features(&self, ranking: &[Ranked]) -> Vec<f64> {
        [self.traces.to_vec(), paper::score_features(ranking.iter().map(|suspect| suspect.probability))]
            .concat()
    }

    /// The strongest finding among the first three suspects, or among all other terms.
    pub(super) fn strongest(&self, ranking: &[Ranked], leading: bool) -> f64 {
        let found = self.findings.iter().find(|&&(term, _)| is_leader(ranking, term) == leading);
        found.map_or(0.0, |&(_, strength)| strength)
    }

    /// What is calibrated, the SVM's margin included, under the names that a model's file keeps.
    pub(super) fn named(&self, ranking: &[Ranked], margin: f64) -> Vec<(&'static str, f64)> {
        let chance = |place: usize| ranking.get(place).map_or(0.0, |suspect| suspect.probability);
        let leading_cures = self.cures.iter().filter(|&&term| is_leader(ranking, term)).count();
        let on_first_line = |term: TermId| {
            ranking
                .first()
                .is_some_and(|first| self.lines.get(first.term.index()) == self.lines.get(term.index()))
        };
        let line_chance = |first: bool| {
            let listed = ranking.iter().filter(|suspect| on_first_line(suspect.term) == first);
            logit(1.0 - listed.map(|suspect| 1.0 - suspect.probability).product::<f64>())
        };
        let best = |is_there: &dyn Fn(TermId) -> bool| {
            let there = self.beliefs.iter().filter(|&&(term, ..)| is_there(term));
            there
                .fold((0.0f64, 0.0f64), |best, &(_, belief, chance)| (best.0.max(belief), best.1.max(chance)))
        };
        let (first, other) = (best(&on_first_line), best(&|term| !on_first_line(term)));
        let mut lines = self.lines.clone();
        lines.sort_unstable();
        lines.dedup();
        vec![
            ("first line's chance", line_chance(true)),
            ("other lines' chance", line_chance(false)),
            ("belief on the first line", first.0),
            ("belief on other lines", other.0),
            ("belief in a leader", best(&|term| is_leader(ranking, term)).0),
            ("cure on the first line", logit(first.1)),
            ("cure on other lines", logit(other.1)),
            ("an edit is believed", f64::from(!self.believed.is_empty())),
            ("input left unread", f64::from(self.has_unread_input)),
            ("tests failed", (self.failed as f64).ln_1p()),
            ("one test failed", f64::from(self.failed == 1)),
            ("lines", (lines.len() as f64).ln_1p()),
            ("leading chance", logit(leading_chance(ranking))),
            ("first chance", logit(chance(0))),
            ("trailing chance", logit((3..10).map(chance).sum::<f64>() / 2.0)),
            ("strongest leading finding", self.strongest(ranking, true)),
            ("strongest other finding", self.strongest(ranking, false)),
            ("a leader cures", f64::from(leading_cures > 0)),
            ("other cures", ((self.cures.len() - leading_cures) as f64).ln_1p()),
            ("share of tests passed", self.passed.unwrap_or(0.0)),
            ("no test passed", f64::from(self.passed == Some(0.0))),
            ("undefined name", f64::from(self.is_undefined_name)),
            ("has an exception", f64::from(self.has_exception)),
            ("terms", (self.terms as f64).ln_1p()),
            ("margin", margin.clamp(-4.0, 4.0)),
        ]
    }
}
