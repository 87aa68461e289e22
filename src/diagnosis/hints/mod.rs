//! The ladder of hints for one suspect: where to look, the value and where it came from, why, and an
//! edit. A rung is built from a fact of the run or of an experiment, and the ladder ends where those do.

mod deeds;
mod history;
mod idea;
mod ladder;
mod moment;
mod observation;
mod pattern;
mod phrases;

pub(super) use ladder::{LEADERS, Ladder, ladders};
pub(super) use observation::printed;
pub(super) use phrases::{quoted, when};
