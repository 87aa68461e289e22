//! What an entry is given to look at.

use crate::run::{EventId, Run};
use crate::slice::Slice;

/// A failed run, as the catalogue and the features see it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) run: &'a Run,
    /// The crash, the failed assertion or the first wrong piece of output.
    pub(crate) start: Option<EventId>,
    pub(crate) slice: &'a Slice,
    /// For a test that compares text: what was expected, then what came.
    pub(crate) mismatch: Option<(&'a str, &'a str)>,
}
