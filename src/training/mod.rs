//! Making and measuring a model: corpus reading, fault injection, fitting and evaluation.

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
mod injection;
mod lab;
mod progress;
mod recipe;
mod study;

pub(crate) use evaluation::{Part, evaluate};
pub(crate) use study::Options;

use self::example::Task;
use self::study::Study;
use crate::blame::Model;
use crate::error::{Error, Result};

/// Takes each table as soon as it is ready.
pub(crate) type Printer<'a> = &'a (dyn Fn(&str) -> Result<()> + Sync);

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
        Ok(Model::new(stages(Task::Crashes)?, stages(Task::Tests)?))
    })
}

fn on_every_core<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let threads = rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_SIZE).build();
    threads.map_err(|error| Error::Internal(format!("could not start threads: {error}")))?.install(work)
}
