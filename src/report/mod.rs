//! The text and JSON views of a diagnosis.

mod excerpt;
mod gradescope;
mod json;
mod pictures;
mod shown;
mod text;

pub(crate) use gradescope::gradescope;
pub(crate) use json::json;
pub(crate) use pictures::{picture, statements_at};
pub(crate) use text::text;
