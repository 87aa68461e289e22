//! The search for a small edit that cures a failure, by guarded re-runs of edited copies.

mod belief;
mod edits;
mod experiment;
mod failure;
mod inputs;
mod places;
mod preference;
mod progress;
mod proposal;
mod reference;
mod search;
mod soundness;
mod stream;
mod suite;
mod sureness;
#[cfg(test)]
mod tests;
mod turning;

pub(crate) use experiment::{Effect, Experiment};
pub(crate) use failure::on_run;
pub(crate) use preference::{Cues, Preference};
pub(crate) use progress::{After, Before, Crash, Visits};
pub(crate) use proposal::{Idea, Proposal};
pub(crate) use reference::Reference;
pub(crate) use search::{UNWATCHED, Watch};
pub(crate) use stream::Leads;
pub(crate) use suite::on_tests;
