//! Making and measuring a model: corpus reading, fitting and evaluation.

mod boosting;
mod cache;
mod corpus;
mod evaluation;
mod example;
mod figures;
mod fitting;
mod folds;
mod forest;
mod growth;
mod lab;
mod lesson;
mod preferences;
mod progress;
mod recipe;
mod scripts;
mod study;

pub(crate) use evaluation::{Part, evaluate};
pub(crate) use study::Options;

use self::example::Task;
use self::progress::{Printer, on_every_core};
use self::study::Study;
use crate::error::Result;
use crate::model::Model;

/// Fits a model, and prints how it did in cross-validation. For a kind of failure that the corpus
/// has too few of, it keeps the embedded model's rankers.
pub(crate) fn train(options: &Options, print: Printer) -> Result<Model> {
    on_every_core(|| {
        let study = Study::prepare(options)?;
        let stages = |task: Task| {
            if !study.tasks().contains(&task) {
                (options.warn)(&format!(
                    "there are too few {}, so the built-in rankers are kept for them",
                    task.name()
                ));
                let embedded = Model::embedded();
                return Ok(if task == Task::Crashes { &embedded.crashes } else { &embedded.tests }.clone());
            }
            study.fit(task, |fitted| print(&fitted.summary()).map(|()| fitted.stages()))
        };
        Ok(Model { crashes: stages(Task::Crashes)?, tests: stages(Task::Tests)? })
    })
}
