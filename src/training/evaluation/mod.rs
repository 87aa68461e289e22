//! The two papers' evaluations, on the corpus given.

mod ablation;
mod breakdown;
mod diversity;
mod importance;
mod oracle;

use super::Options;
use super::corpus::Origin;
use super::example::{Task, changed_spans, parsed};
use super::figures::{self, percent};
use super::progress::{self, Printer, on_every_core};
use super::study::Study;
use crate::error::Result;

/// A section of the evaluation.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumIter, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Part {
    Labels,
    Accuracy,
    Additions,
    Importance,
    Categories,
    Exceptions,
    Diversity,
    Oracle,
}

pub(crate) fn evaluate(options: &Options, parts: &[Part], print: Printer) -> Result<()> {
    on_every_core(|| {
        let study = Study::prepare(options)?;
        let show = |part, make: &dyn Fn() -> Result<String>| {
            if parts.contains(&part) { print(&make()?) } else { Ok(()) }
        };
        show(Part::Labels, &|| labels(&study))?;
        show(Part::Diversity, &|| diversity::table(&study))?;
        for task in study.tasks() {
            if parts.contains(&Part::Accuracy) || parts.contains(&Part::Oracle) {
                study.fit(task, |fitted| {
                    show(Part::Accuracy, &|| Ok(fitted.summary() + &breakdown::by_source_and_size(&fitted)))?;
                    show(Part::Oracle, &|| oracle::tables(&fitted, options.seed))
                })?;
            }
            show(Part::Additions, &|| ablation::additions(&study, task))?;
            if task == Task::Crashes {
                show(Part::Importance, &|| importance::table(&study))?;
                show(Part::Categories, &|| ablation::categories(&study))?;
                show(Part::Exceptions, &|| breakdown::by_exception(&study))?;
            }
        }
        Ok(())
    })
}

/// What there is to learn from, and how well the tree diff agrees with the corpus's own labels.
fn labels(study: &Study) -> Result<String> {
    let mut rows = Vec::new();
    for task in study.tasks() {
        let examples: Vec<_> = study.examples.iter().filter(|example| example.task == task).collect();
        let labelled: Vec<_> =
            examples.iter().filter_map(|one| Some((&one.case, one.case.changed.as_ref()?))).collect();
        let overlaps = progress::each("Checking the tree diff", &labelled, |(case, given)| {
            let found = changed_spans(&parsed(&study.lab, &case.buggy)?, &parsed(&study.lab, &case.fixed)?);
            let shared = found.iter().filter(|span| given.contains(span)).count();
            Ok([shared, found.len(), given.len()])
        })?;
        let total = |place: usize| overlaps.iter().map(|counts| counts[place]).sum();
        let sizes = [Origin::Real, Origin::Written].map(|origin| {
            examples.iter().filter(|example| example.case.origin == origin).count().to_string()
        });
        let identical =
            figures::rate(&overlaps, |&[shared, found, given]| shared == found && shared == given);
        let agreement = [identical, percent(total(0), total(1)), percent(total(0), total(2))];
        rows.push(figures::row(task.name(), sizes.into_iter().chain(agreement)));
    }
    let header = ["Task", "Real", "Scripts", "Same labels", "Precision", "Recall"];
    Ok(figures::table("Cases, and the tree diff against the corpus's `changed` (%)", &header, &rows))
}
