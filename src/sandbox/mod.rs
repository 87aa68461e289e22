//! Scratch copies, guards and limits.
//!
//! A [`Sandbox`](server::Sandbox) is a scratch folder and a confined interpreter that forks a child
//! for each run, which is many times cheaper than starting Python. Where there is no fork, each
//! child is a fresh interpreter. A [`Pool`] lends them to threads.

mod attempt;
mod bench;
mod folder;
mod imports;
mod installation;
mod mentions;
mod pool;
mod scratch;
mod server;
mod starter;
mod surroundings;
#[cfg(test)]
mod tests;

pub(crate) use crate::os::{Guards, guards};
pub(crate) use attempt::{Attempt, Failure, Fate, Frame};
pub(crate) use bench::{Bench, Trial};
pub(crate) use folder::private_folder;
pub(crate) use imports::{imported_by, is_known_library};
pub(crate) use mentions::{has_word, is_imported};
pub(crate) use pool::Pool;
pub(crate) use scratch::Scratch;

use std::time::Duration;

use crate::tracer::Job;

/// Ends a run that spends its time inside a library, where it takes no steps.
const BACKSTOP: Duration = Duration::from_secs(10);

/// A job that goes the same way on every machine: fixed seeds, and steps instead of seconds.
pub(crate) fn repeatable_job(step_limit: u64) -> Job {
    Job {
        step_limit: Some(step_limit),
        timeout: Some(BACKSTOP),
        random_seed: Some(0),
        hash_seed: Some(0),
        ..Job::default()
    }
}
