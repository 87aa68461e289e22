//! Lending sandboxes to threads, so that each interpreter is started once.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use super::installation::Installation;
use super::scratch::Scratch;
use super::server::Sandbox;
use crate::error::Result;
use crate::os::{FORKS, Guards, guards};
use crate::run::Run;
use crate::tracer::{Job, Python};

/// Sandboxes for one interpreter, started when first needed and shared between threads.
pub(crate) struct Pool {
    python: Python,
    guards: Guards,
    forks: bool,
    installation: Mutex<Option<Arc<Installation>>>,
    idle: Mutex<Vec<Sandbox>>,
}

impl Pool {
    pub(crate) fn new(python: &Python) -> Self {
        Self::with(python, guards(), FORKS)
    }

    pub(super) fn with(python: &Python, guards: Guards, forks: bool) -> Self {
        Self { python: python.clone(), guards, forks, installation: Mutex::default(), idle: Mutex::default() }
    }

    /// Traces the scratch copy's script under the guards. The job gives limits, seeds and driver.
    pub(crate) fn trace(&self, scratch: &Scratch, job: &Job, stdin: &[u8]) -> Result<Run> {
        self.lend(job.hash_seed.unwrap_or_else(default_hash_seed))?.trace(scratch, job, stdin)
    }

    /// Fails if this Python cannot run anything, so that one error stands for many.
    pub(crate) fn check(&self) -> Result<()> {
        self.trace(&Scratch::from_texts("", []), &Job::default(), &[]).map(drop)
    }

    pub(super) fn lend(&self, hash_seed: u32) -> Result<Loan<'_>> {
        let mut idle = lock(&self.idle);
        let found =
            idle.iter().rposition(|sandbox| sandbox.hash_seed == hash_seed).map(|index| idle.remove(index));
        // One with another seed makes way, so that the pool is never larger than its busiest moment.
        let replaced = if found.is_none() { idle.pop() } else { None };
        drop((idle, replaced));
        let sandbox = match found {
            Some(sandbox) => sandbox,
            None => Sandbox::start(self.installation()?, self.guards, self.forks, hash_seed)?,
        };
        Ok(Loan { pool: self, sandbox: Some(sandbox) })
    }

    fn installation(&self) -> Result<Arc<Installation>> {
        let mut known = lock(&self.installation);
        match &*known {
            Some(installation) => Ok(installation.clone()),
            None => Ok(known.insert(Arc::new(Installation::probe(&self.python)?)).clone()),
        }
    }
}

/// A fixed seed, so that tests give the same result every time.
pub(super) fn default_hash_seed() -> u32 {
    static CHOSEN: LazyLock<Option<u32>> =
        LazyLock::new(|| std::env::var("PYTHONHASHSEED").ok()?.parse().ok());
    CHOSEN.unwrap_or(0)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A sandbox that goes back to its pool, unless something went wrong with it.
pub(super) struct Loan<'a> {
    pool: &'a Pool,
    sandbox: Option<Sandbox>,
}

impl Deref for Loan<'_> {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        self.sandbox.as_ref().expect("it is only taken when the loan ends")
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Sandbox {
        self.sandbox.as_mut().expect("it is only taken when the loan ends")
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        if let Some(sandbox) = self.sandbox.take().filter(|sandbox| !sandbox.busy) {
            lock(&self.pool.idle).push(sandbox);
        }
    }
}
