//! The result that every view shows, and the saved-run format.

mod blameless;
mod build;
mod hints;
mod output;
mod result;
mod saved;

pub(crate) use build::Answer;
pub(crate) use result::{Diagnosis, Outcome, RUNGS, Suspect};
pub(crate) use saved::Stored;
