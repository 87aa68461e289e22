//! Finding and running a course's tests.
//!
//! Plain runs give every verdict, and a test is traced only to explain it.

mod alone;
mod assertion;
mod claim;
mod compare;
mod course;
mod find;
mod graders;
mod judging;
mod names;
mod outcome;
mod own;
mod pairs;
mod running;
mod start;
mod test;

pub(crate) use claim::Change;
pub(crate) use compare::Compare;
pub(crate) use find::{CorpusTest, Suite};
pub(crate) use judging::TIMEOUT;
pub(crate) use names::natural_order;
pub(crate) use outcome::{TestOutcome, TestResult};
pub(crate) use own::Expectation;
pub(crate) use running::Results;
pub(crate) use test::{Test, Tried};
