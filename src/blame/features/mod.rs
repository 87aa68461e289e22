//! Describes each candidate term by numbers. Training and diagnosis both come through here.
//!
//! Every feature is written for every failure, in one order, so the columns never vary.

mod asking;
mod catalogue;
mod experiments;
mod facts;
mod failure;
mod habits;
mod mismatch;
mod names;
mod output;
mod pablo;
mod provenance;
mod sheet;
mod terms;
mod tests_run;
mod values;
mod vocabulary;

pub(crate) use pablo::is_paper_column;
pub(crate) use sheet::{Column, Group, Sheet, Table};
pub(crate) use terms::representative;

use self::facts::Facts;
use super::Evidence;
use crate::syntax::TermId;

fn first_sheet<'a>(facts: &Facts<'a>) -> Sheet<'a> {
    let mut sheet = Sheet::new(facts.program, &facts.candidates(), facts.failure);
    pablo::describe(facts, &mut sheet);
    sheet.group = Group::Provenance;
    failure::describe(facts, &mut sheet);
    provenance::describe(facts, &mut sheet);
    values::describe(facts, &mut sheet);
    asking::describe(facts, &mut sheet);
    sheet.group = Group::Habits;
    habits::describe(facts, &mut sheet);
    names::describe(facts, &mut sheet);
    sheet.group = Group::Catalogue;
    catalogue::describe(facts, &mut sheet);
    sheet.group = Group::Tests;
    tests_run::describe(facts, &mut sheet);
    mismatch::describe(facts, &mut sheet);
    output::describe(facts, &mut sheet);
    sheet
}

/// All that is known before any experiment.
pub(crate) fn describe<'a>(evidence: &Evidence<'a>) -> Sheet<'a> {
    first_sheet(&Facts::of(evidence))
}

/// What the experiments showed of these terms, and each one's share of the blame before them.
pub(crate) fn describe_experiments<'a>(
    evidence: &Evidence<'a>,
    terms: &[TermId],
    before: &[f64],
) -> Sheet<'a> {
    let Facts { program, failure, .. } = Facts::of(evidence);
    let mut sheet = Sheet::new(program, terms, failure);
    experiments::describe(program, evidence.experiments.unwrap_or_default(), before, &mut sheet);
    sheet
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
    let mut sheet = first_sheet(&blank);
    experiments::describe(&program, &[], &[], &mut sheet);
    sheet.columns
}
