//! The evidence as the features read it.

use super::representative;
use crate::blame::Evidence;
use crate::mistakes::Finding;
use crate::run::{EventId, Exception, Recording};
use crate::slice::Slice;
use crate::spectrum::Spectrum;
use crate::suite::TestResult;
use crate::syntax::{Program, TermId};

/// In a larger program, only this many terms are ranked: those nearest to the failure.
const MOST_CANDIDATES: usize = 1500;

/// The evidence, unpacked so that it can also be blank.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub(super) program: &'a Program,
    pub(super) recording: &'a Recording,
    pub(super) exception: Option<&'a Exception>,
    pub(super) start: Option<EventId>,
    /// The term where the run failed.
    pub(super) failure: Option<TermId>,
    pub(super) slice: &'a Slice,
    pub(super) findings: &'a [Finding],
    pub(super) mismatch: Option<(&'a str, &'a str)>,
    pub(super) tests: &'a [TestResult],
    pub(super) spectrum: Option<&'a Spectrum>,
}

impl<'a> Facts<'a> {
    pub(super) fn of(evidence: &Evidence<'a>) -> Self {
        let (scene, run) = (evidence.scene, evidence.scene.run);
        let started = scene.start.map(|start| run.recording[start].term);
        let node = run.exception.as_ref().and_then(|exception| exception.term).or(started);
        Self {
            program: &run.program,
            recording: &run.recording,
            exception: run.exception.as_ref(),
            start: scene.start,
            failure: node.and_then(|node| run.program.term_of(node)),
            slice: scene.slice,
            findings: evidence.findings,
            mismatch: scene.mismatch,
            tests: evidence.tests.map_or(&[], |(tests, _)| tests),
            spectrum: evidence.tests.map(|(_, spectrum)| spectrum),
        }
    }

    pub(super) fn message(&self) -> &'a str {
        self.exception.map_or("", |exception| &exception.message)
    }

    pub(super) fn times_run(&self, node: TermId) -> u64 {
        self.recording.profiles.get(node.index()).map_or(0, |profile| profile.count)
    }

    pub(super) fn candidates(&self) -> Vec<TermId> {
        let program = self.program;
        let mut terms: Vec<_> = (program.ids())
            .filter(|&id| program[id].kind.is_term() && !program.file_of(id).is_test)
            .filter(|&id| representative(program, id) == id)
            .collect();
        if terms.len() > MOST_CANDIDATES {
            terms.sort_by_cached_key(|&id| {
                let distance =
                    program.statement_of(id).and_then(|statement| self.slice.terms.get(&statement));
                let is_found =
                    self.findings.iter().any(|finding| representative(program, finding.term) == id);
                (
                    !is_found,
                    distance.copied().unwrap_or(u32::MAX),
                    !self.slice.holds(id),
                    self.times_run(id) == 0,
                )
            });
            terms.truncate(MOST_CANDIDATES);
            terms.sort();
        }
        terms
    }
}
