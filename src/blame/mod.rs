//! Which terms are most likely the cause: features, the trees and the choice of suspects.

mod candidates;
pub(crate) mod choice;
pub(crate) mod endless;
mod evidence;
pub(crate) mod features;
mod ranker;
pub(crate) mod trees;

pub(crate) use candidates::Candidates;
pub(crate) use evidence::{Evidence, Ranked};
pub(crate) use ranker::{Learner, Ranker};
