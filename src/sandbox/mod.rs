//! Scratch copies, guards and limits.
//!
//! A [`Sandbox`](server::Sandbox) is a scratch folder and a confined interpreter that forks a child
//! for each run, which is many times cheaper than starting Python. A [`Pool`] lends them to threads.

mod attempt;
mod bench;
mod confine;
mod folder;
mod imports;
mod installation;
mod mentions;
mod pool;
mod scratch;
mod server;
#[cfg(test)]
mod tests;

pub(crate) use attempt::{Attempt, Failure, Fate, Frame};
pub(crate) use bench::{Bench, Trial};
pub(crate) use confine::{Guards, guards};
pub(crate) use imports::{imported_by, is_known_library};
pub(crate) use pool::Pool;
pub(crate) use scratch::Scratch;

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use tempfile::TempDir;

use crate::error::{Doing, Result};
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

/// A temporary folder that no other user can look into.
pub(crate) fn private_folder() -> Result<TempDir> {
    let folder =
        tempfile::Builder::new().prefix("rootward-").permissions(Permissions::from_mode(0o700)).tempdir();
    folder.doing(|| "make a temporary folder")
}
