//! The catalogue of beginner mistakes, a folder for each topic.
//!
//! An entry owns all that is known about one kind of error. What it recognises is evidence for the
//! model, never a rule that overrides the ranking.

mod advice;
mod classes;
mod conditions;
mod containers;
mod environment;
mod errors;
mod files;
mod functions;
pub(crate) mod kit;
mod labels;
mod loops;
mod names;
mod output;
mod positions;
mod punctuation;
mod surroundings;
mod syntax_errors;
mod tables;
#[cfg(test)]
mod testing;
mod topics;
mod values;

pub(crate) use advice::advice;
pub(crate) use surroundings::{Explained, command_not_run, input_ran_out, no_display, not_written_yet};
pub(crate) use syntax_errors::{SyntaxErrors, syntax_errors};
pub(crate) use topics::{catalogue, recognise};

pub(crate) use kit::found::Finding;
pub(crate) use kit::scene::Scene;
