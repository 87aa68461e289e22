//! Work on every core, under a progress bar.

use std::io::{IsTerminal, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use crate::error::{Error, Result};

/// Takes each table as soon as it is ready.
pub(crate) type Printer<'a> = &'a (dyn Fn(&str) -> Result<()> + Sync);

pub(super) fn on_every_core<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let threads = rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_SIZE).build();
    threads.map_err(|error| Error::Internal(format!("could not start threads: {error}")))?.install(work)
}

/// Does `work` for each item, and gives the results in order. Without a terminal it prints one line.
pub(super) fn each<'a, T: Sync, U: Send>(
    task: &str,
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    if !std::io::stderr().is_terminal() && !items.is_empty() {
        // Progress that cannot be shown is no reason to stop.
        let _ = writeln!(std::io::stderr(), "{task} ({})", items.len());
    }
    let style =
        ProgressStyle::with_template("{msg:44} {wide_bar} {pos}/{len} {eta}").expect("the template is valid");
    let bar = ProgressBar::new(items.len() as u64).with_style(style).with_message(task.to_owned());
    let bar = bar.with_finish(ProgressFinish::AndClear);
    bar.tick();
    items.par_iter().with_max_len(1).map(&work).inspect(|_| bar.inc(1)).collect()
}
