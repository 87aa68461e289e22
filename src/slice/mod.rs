//! Reading a recording: backward slices, where values came from, and the run step by step.

mod backward;
mod pictures;
mod timeline;
mod trail;
mod why_not;

pub(crate) use backward::Slice;
pub(crate) use pictures::{Heap, Moment, Picture, Tone, View, offered_view};
pub(crate) use timeline::{Binding, Entry, OutputLine, Step, StepId, Timeline, Variables, output_lines};
pub(crate) use trail::{Relation, Row, Trail, label};
pub(crate) use why_not::{Obstacle, obstacles};
