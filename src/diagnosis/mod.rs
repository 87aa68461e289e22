//! The result that every view shows, and the saved-run format.

mod blameless;
mod build;
mod expected;
mod hints;
mod output;
mod result;
mod saved;
mod why_not;

pub(crate) use build::Answer;
pub(crate) use expected::Question;
pub(crate) use result::{Asked, Diagnosis, Outcome, RUNGS, Suspect};
pub(crate) use saved::Stored;
pub(crate) use why_not::why_not;
