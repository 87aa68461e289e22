//! Lets other threads watch and steer a run.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::os::{self, Process};

#[derive(Debug, Default)]
pub(crate) struct Control {
    pub(crate) stop: AtomicBool,
    /// Whether the user has asked again, and will not wait for the program to tidy up.
    pub(super) insists: AtomicBool,
    /// Whether the program's output has nowhere to go.
    pub(crate) is_unread: AtomicBool,
    pub(crate) steps: AtomicU64,
    pub(crate) waiting_for_input: AtomicBool,
    /// Whether the program is waiting at a question that the replayed answers were not for.
    pub(crate) asks_anew: AtomicBool,
    consent: Mutex<Consent>,
    process: Mutex<Option<Process>>,
    plain_copy: Mutex<Option<Process>>,
}

/// Whether replayed answers may lead to changes outside the program.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Consent {
    #[default]
    Given,
    /// To be asked for, should it come to that.
    Needed,
    /// The run is held until the user has answered this.
    Asked(String),
    Refused,
}

impl Control {
    /// What Ctrl-C does.
    pub(crate) fn interrupt(&self) {
        self.insists.fetch_or(self.stop.swap(true, Relaxed), Relaxed);
    }

    /// What Ctrl-Z does. It returns when the shell resumes rootward.
    pub(crate) fn suspend(&self) {
        fn pausing(process: &Option<Process>, pause: impl FnOnce()) {
            match process {
                Some(process) => process.pause_during(pause),
                None => pause(),
            }
        }
        pausing(&self.process(), || pausing(&self.plain_copy(), os::suspend));
    }

    pub(crate) fn consent(&self) -> MutexGuard<'_, Consent> {
        self.consent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The user's own run, while it lasts.
    pub(super) fn process(&self) -> MutexGuard<'_, Option<Process>> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn plain_copy(&self) -> MutexGuard<'_, Option<Process>> {
        self.plain_copy.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
