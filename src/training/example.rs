//! A case as numbers: its features, its labels, and what is needed to rank and judge it again.

use serde::{Deserialize, Serialize};

use super::cache::digest;
use super::corpus::{Case, Setting};
use super::lab::Lab;
use super::preferences::{self, Choice};
use crate::blame::{Candidates, Evidence, endless, features};
use crate::error::Result;
use crate::experiments::Preference;
use crate::oracle::Clues;
use crate::spectrum::Spectrum;
use crate::syntax::{self, Kind, Program, Span, TermId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Task {
    Crashes,
    Tests,
}

/// What one stage of ranking sees of a case.
#[derive(Serialize, Deserialize)]
pub(super) struct Seen {
    pub(super) candidates: Candidates,
    pub(super) clues: Clues,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Example {
    #[serde(skip)]
    pub(super) case: Case,
    pub(super) task: Task,
    pub(super) exception: Option<String>,
    pub(super) first: Seen,
    /// For each row, whether the fix changes it, and whether the fix changes its line.
    pub(super) changed: Vec<bool>,
    pub(super) on_changed_line: Vec<bool>,
    pub(super) lines_changed: usize,
    /// The row that the interpreter points at.
    pub(super) interpreter: Option<usize>,
    pub(super) spectrum: Option<Spectrum>,
}

/// The rows that a list of spans names. Two numbers name a compound statement by its start.
fn labelled(program: &Program, terms: &[TermId], spans: &[Vec<u32>]) -> Vec<bool> {
    let is_named = |Span { file, line, column, end_line, end_column }| {
        let own = [line, column, end_line, end_column];
        file == syntax::FileId::SCRIPT && spans.iter().any(|span| *span == own || *span == own[..2])
    };
    // A piece of an f-string that is no term is answered for by the whole.
    let is_piece_named = |term: TermId| {
        let Span { line, column, end_line, end_column, .. } = program[term].span;
        let is_inside =
            |span: &&Vec<u32>| span[..] > [line, column][..] && span[..] < [end_line, end_column][..];
        let named = program.subtree(term).skip(1).filter(|&inner| is_named(program[inner].span)).count();
        program[term].kind == Kind::JoinedStr && spans.iter().filter(is_inside).count() > named
    };
    terms.iter().map(|&term| is_named(program[term].span) || is_piece_named(term)).collect()
}

/// Parses in-process if it can, and otherwise has the interpreter do it.
pub(super) fn parsed(lab: &Lab, source: &str) -> Result<Program> {
    let mut program = Program::default();
    if syntax::parse(&mut program, "main.py", source).is_ok() {
        return Ok(program);
    }
    Ok(lab.observe(source, &Setting::default())?.run.program)
}

/// What the tree diff says that the fix changes, spelt as a corpus spells it.
pub(super) fn changed_spans(buggy: &Program, fixed: &Program) -> Vec<Vec<u32>> {
    let spelt = |term: TermId| {
        let Span { line, column, end_line, end_column, .. } = buggy[term].span;
        if buggy[term].kind.is_compound() {
            vec![line, column]
        } else {
            vec![line, column, end_line, end_column]
        }
    };
    let mut spans: Vec<_> = syntax::changed_terms(buggy, fixed).into_iter().map(spelt).collect();
    spans.sort();
    spans.dedup();
    spans
}

/// Reads the evidence that a diagnosis has, if a model would rank it.
fn examined<T>(lab: &Lab, case: &Case, read: impl FnOnce(Evidence) -> T) -> Result<Option<T>> {
    let bare = lab.observe(&case.buggy, &case.setting)?;
    let read = |_: &_, evidence: Evidence| (!endless::applies(&evidence)).then(|| read(evidence));
    Ok(crate::examine(bare, read).1.flatten())
}

impl Example {
    /// `None` if the case does not fail here, or if its fix changes no term.
    pub(super) fn of(lab: &Lab, case: &Case) -> Result<Option<Self>> {
        let key = digest(&(&case.buggy, &case.setting, &case.fixed, &case.changed));
        let example = lab.features.remember(key, || {
            let spans = match &case.changed {
                Some(spans) => spans.clone(),
                None => changed_spans(&parsed(lab, &case.buggy)?, &parsed(lab, &case.fixed)?),
            };
            examined(lab, case, |evidence| Self::from_evidence(&spans, &evidence))
        })?;
        let example = example.filter(|example| example.changed.contains(&true));
        Ok(example.map(|example| Self { case: case.clone(), ..example }))
    }

    fn from_evidence(spans: &[Vec<u32>], evidence: &Evidence) -> Self {
        let run = evidence.scene.run;
        let candidates = Candidates::of(evidence);
        let (terms, places) = (candidates.terms(), &candidates.places);
        let lines: std::collections::BTreeSet<_> =
            spans.iter().filter_map(|span| Some((0, *span.first()?))).collect();
        let crash = run.exception.as_ref().and_then(|exception| run.program.term_of(exception.term?));
        Self {
            case: Case::default(),
            task: if evidence.tests.is_some() { Task::Tests } else { Task::Crashes },
            exception: run.exception.as_ref().map(|exception| exception.type_name.clone()),
            changed: labelled(&run.program, &terms, spans),
            on_changed_line: places.iter().map(|place| lines.contains(&place.line)).collect(),
            lines_changed: lines.len(),
            interpreter: crash
                .and_then(|term| terms.binary_search(&features::representative(&run.program, term)).ok()),
            spectrum: evidence.tests.map(|(_, spectrum)| spectrum.clone()),
            first: Seen { candidates, clues: Clues::of(evidence) },
        }
    }

    fn shares(&self, before: &[f64]) -> Vec<(TermId, f64)> {
        self.first.candidates.terms().into_iter().zip(before.iter().copied()).collect()
    }

    /// The edits that the search could try once the first stage has given these shares.
    pub(super) fn choices(&self, lab: &Lab, before: &[f64]) -> Result<Option<Vec<Choice>>> {
        let (case, shares, none) = (&self.case, self.shares(before), Preference::default());
        lab.features.remember(digest(&("choices", &case.buggy, &case.setting, &case.fixed, before)), || {
            let fixed = parsed(lab, &case.fixed)?;
            examined(lab, case, |evidence| preferences::choices(evidence.leads(&shares, &none), &fixed))
        })
    }

    /// What the second stage sees, after a search that starts from those shares.
    pub(super) fn experiment(
        &self,
        lab: &Lab,
        before: &[f64],
        preference: &Preference,
    ) -> Result<Option<Seen>> {
        let seen = examined(lab, &self.case, |evidence| {
            let experiments = lab.experiment(&self.case, evidence.leads(&self.shares(before), preference))?;
            let evidence = Evidence { experiments: Some(&experiments), ..evidence };
            let candidates = self.first.candidates.with_experiments(&evidence, before);
            Ok(candidates.map(|candidates| Seen { candidates, clues: Clues::of(&evidence) }))
        });
        seen?.unwrap_or(Ok(None))
    }

    /// Undefined names are easy, so figures for crashes leave them out, as PABLO's do.
    pub(super) fn is_undefined_name(&self) -> bool {
        self.task == Task::Crashes && self.exception.as_deref() == Some("NameError")
    }
}
