//! A run as a student would replay it: statement by statement, turn by turn and call by call.

mod outline;
mod output;
mod steps;
#[cfg(test)]
mod tests;
mod variables;

pub(crate) use outline::Entry;
pub(crate) use output::{OutputLine, output_lines};
pub(crate) use steps::{Step, StepId, Timeline};
pub(crate) use variables::{Binding, Variables};
