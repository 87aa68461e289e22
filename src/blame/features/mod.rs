//! Describes each candidate term by numbers. Training and diagnosis both come through here.
//!
//! Every feature is written for every failure, in one order, so the columns never vary.

mod catalogue;
mod experiments;
mod failure;
mod habits;
mod mismatch;
mod names;
mod output;
mod pablo;
mod provenance;
mod sheet;
mod tests_run;
mod values;
mod vocabulary;

pub(crate) use pablo::is_paper_column;
pub(crate) use sheet::{Column, Group, Sheet, Table};

use super::Evidence;
use crate::mistakes::Finding;
use crate::run::{EventId, Exception, Recording};
use crate::slice::Slice;
use crate::spectrum::Spectrum;
use crate::suite::TestResult;
use crate::syntax::{Edit, FileId, Kind, Program, TermId};

/// In a larger program, only this many terms are ranked: those nearest to the failure.
const MOST_CANDIDATES: usize = 1500;

/// The evidence, unpacked so that it can also be blank.
#[derive(Clone, Copy)]
struct Facts<'a> {
    program: &'a Program,
    recording: &'a Recording,
    exception: Option<&'a Exception>,
    start: Option<EventId>,
    /// The term where the run failed.
    failure: Option<TermId>,
    slice: &'a Slice,
    findings: &'a [Finding],
    mismatch: Option<(&'a str, &'a str)>,
    tests: &'a [TestResult],
    spectrum: Option<&'a Spectrum>,
}

impl<'a> Facts<'a> {
    fn of(evidence: &Evidence<'a>) -> Self {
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

    fn message(&self) -> &'a str {
        self.exception.map_or("", |exception| &exception.message)
    }

    fn times_run(&self, node: TermId) -> u64 {
        self.recording.profiles.get(node.index()).map_or(0, |profile| profile.count)
    }

    fn candidates(&self) -> Vec<TermId> {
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

    fn sheet(&self) -> Sheet<'a> {
        let mut sheet = Sheet::new(self.program, &self.candidates(), self.failure);
        pablo::describe(self, &mut sheet);
        sheet.group = Group::Provenance;
        failure::describe(self, &mut sheet);
        provenance::describe(self, &mut sheet);
        values::describe(self, &mut sheet);
        sheet.group = Group::Habits;
        habits::describe(self, &mut sheet);
        names::describe(self, &mut sheet);
        sheet.group = Group::Catalogue;
        catalogue::describe(self, &mut sheet);
        sheet.group = Group::Tests;
        tests_run::describe(self, &mut sheet);
        mismatch::describe(self, &mut sheet);
        output::describe(self, &mut sheet);
        sheet
    }
}

/// All that is known before any experiment.
pub(crate) fn describe<'a>(evidence: &Evidence<'a>) -> Sheet<'a> {
    Facts::of(evidence).sheet()
}

/// Adds what the experiments showed, and each row's probability before them.
pub(crate) fn describe_experiments(evidence: &Evidence, before: &[f64], sheet: &mut Sheet) {
    experiments::describe(
        &evidence.scene.run.program,
        evidence.experiments.unwrap_or_default(),
        before,
        sheet,
    );
}

/// The columns of [`describe`], then those of [`describe_experiments`].
pub(crate) fn columns() -> Vec<Column> {
    let (program, recording, slice) = Default::default();
    let blank = Facts {
        program: &program,
        recording: &recording,
        exception: None,
        start: None,
        failure: None,
        slice: &slice,
        findings: &[],
        mismatch: None,
        tests: &[],
        spectrum: None,
    };
    let mut sheet = blank.sheet();
    experiments::describe(&program, &[], &[], &mut sheet);
    sheet.columns
}

/// Terms with equal spans are one suspect: the expression stands for its statement.
pub(crate) fn representative(program: &Program, term: TermId) -> TermId {
    match program[term].children[..] {
        [only] if program[term].kind == Kind::Expr && program[only].span == program[term].span => only,
        _ => term,
    }
}

/// The terms that the tree diff would label if `edits` were the fix. Only the script is compared,
/// and only a short one, because this is done for many edits.
fn touched_by(program: &Program, edits: &[Edit]) -> Vec<TermId> {
    const MOST_NODES: u32 = 3000;
    let parsed = |text: &str| {
        let mut alone = Program::default();
        crate::syntax::parse(&mut alone, "", text).ok().map(|_| alone)
    };
    let compare = || {
        let script = program.files.first().filter(|script| program[script.root].end.0 <= MOST_NODES)?;
        let after = parsed(&crate::syntax::apply_edits(program, FileId::SCRIPT, edits)?)?;
        let terms = program.terms[..program[script.root].end.index()].to_vec();
        Some(crate::syntax::changed_terms(&Program { files: vec![script.clone()], terms }, &after))
    };
    compare().unwrap_or_default()
}
