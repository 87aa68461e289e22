//! Reading a recording: backward slices, where values came from, and the run step by step.

mod backward;
mod pictures;
mod timeline;
mod trail;

pub(crate) use backward::Slice;
pub(crate) use pictures::{Heap, Moment, Picture, Tone, View, offered_view};
pub(crate) use timeline::{Binding, Entry, OutputLine, Step, StepId, Timeline, Variables, output_lines};
pub(crate) use trail::{Relation, Row, Trail, label};
