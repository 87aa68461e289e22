//! The run that a trail is made of.

use crate::run::{Recording, Run};
use crate::syntax::Program;

/// A view of one run. It costs nothing to make.
#[derive(Clone, Copy)]
pub(crate) struct Trail<'a> {
    pub(super) run: &'a Run,
    pub(super) program: &'a Program,
    pub(super) recording: &'a Recording,
}

impl<'a> Trail<'a> {
    pub(crate) fn new(run: &'a Run) -> Self {
        Self { run, program: &run.program, recording: &run.recording }
    }
}
