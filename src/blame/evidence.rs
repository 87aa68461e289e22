//! What goes into a ranking, and what comes out.

use crate::experiments::{Effect, Experiment, Leads, Preference};
use crate::mistakes::{Finding, Scene};
use crate::spectrum::Spectrum;
use crate::suite::TestResult;
use crate::syntax::TermId;

/// A weaker finding is a guess until an experiment bears it out.
const LEAST_STRENGTH: f32 = 0.5;
/// One whose own edit was tried and proved nothing needs more.
const LEAST_UNPROVED: f32 = 0.6;
/// A lesson names the student's mistake, so without a sure edit it needs more than an observation does.
const LEAST_TAUGHT: f32 = 0.7;

/// All that is known about a failure.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) findings: &'a [Finding],
    /// The most believable first. Unset when none were run.
    pub(crate) experiments: Option<&'a [Experiment]>,
    pub(crate) tests: Option<(&'a [TestResult], &'a Spectrum)>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn has_experiments(&self) -> bool {
        self.experiments.is_some_and(|experiments| !experiments.is_empty())
    }

    pub(crate) fn leads(&self, shares: &'a [(TermId, f64)], preference: &'a Preference) -> Leads<'a> {
        let tests = self.tests.map_or(&[][..], |(tests, _)| tests);
        Leads { scene: self.scene, findings: self.findings, tests, shares, preference }
    }

    /// The edits that count as evidence, best first.
    pub(crate) fn believed(&self) -> impl Iterator<Item = &'a Experiment> + use<'a> {
        self.experiments.into_iter().flatten().filter(|tried| tried.is_believed)
    }

    /// Those of them that a student may be shown.
    pub(crate) fn sure(&self) -> impl Iterator<Item = &'a Experiment> + use<'a> {
        self.believed().filter(|tried| tried.is_sure)
    }

    /// The best that came of a finding's own fixes, if any was tried.
    pub(crate) fn trial_of(&self, finding: &Finding) -> Option<&'a Experiment> {
        let own = self.experiments?.iter().filter(|tried| finding.fixes.contains(&tried.proposal.edits));
        own.rev().max_by_key(|tried| tried.outcome.effect)
    }

    /// The findings that may be told all the same, where nothing better is known of the failure.
    pub(crate) fn plain_facts(&self) -> impl Iterator<Item = &'a Finding> + use<'a> {
        self.findings.iter().filter(|finding| finding.is_plain_fact)
    }

    fn is_cured_at(&self, term: TermId) -> bool {
        let best = self.experiments.and_then(<[Experiment]>::first);
        best.is_some_and(|tried| tried.cures() && tried.belief > 0.5 && tried.touched.contains(&term))
    }

    /// Whether the same mistake was mended at another place, to no avail.
    fn is_refuted_elsewhere(&self, finding: &Finding) -> bool {
        let trials =
            self.findings.iter().filter(|it| it.is_kin_of(finding)).filter_map(|it| self.trial_of(it));
        trials
            .map(|tried| tried.outcome.effect)
            .max()
            .is_some_and(|best| matches!(best, Effect::Worse | Effect::Unchanged))
    }

    /// Whether a standing finding's question and explanation may be told, besides what it observed.
    pub(crate) fn teaches(&self, finding: &Finding) -> bool {
        let trial = self.trial_of(finding);
        // Many an edit of a right line brings a wrong output nearer, or passes a test.
        let is_in_doubt = |tried: &Experiment| self.tests.is_some() && !tried.is_believed;
        let is_likely = finding.strength >= LEAST_TAUGHT && !trial.is_some_and(is_in_doubt);
        is_likely
            || finding.is_plain_fact
            || !self.has_experiments()
            || trial.is_some_and(|tried| tried.is_sure)
    }

    /// The findings that may be put into words: those borne out, and strong ones that were not refuted.
    pub(crate) fn standing(&self) -> impl Iterator<Item = &'a Finding> + use<'a> {
        let evidence = *self;
        self.findings.iter().filter(move |finding| match evidence.trial_of(finding) {
            Some(tried) if tried.is_sure => true,
            Some(tried) if matches!(tried.outcome.effect, Effect::Worse | Effect::Unchanged) => false,
            // Its edit left the line failing, and another edit of that very term did not.
            Some(tried) if tried.outcome.effect == Effect::Nearer && evidence.is_cured_at(finding.term) => {
                false
            }
            Some(_) => finding.strength >= LEAST_UNPROVED,
            None if evidence.is_refuted_elsewhere(finding) => finding.strength >= LEAST_UNPROVED,
            None => finding.strength >= LEAST_STRENGTH,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Ranked {
    pub(crate) term: TermId,
    pub(crate) probability: f64,
}
