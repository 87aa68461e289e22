//! The three pictures that teachers draw of a run: its memory, its calls, and the table of a loop.
//!
//! Each is laid out here, as rows of text that every view can show. What the recording cannot
//! vouch for is marked, never guessed.

mod calls;
mod heap;
mod memory;
mod moment;
mod offer;
mod picture;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use heap::Heap;
pub(crate) use moment::Moment;
pub(crate) use offer::offered_view;
pub(crate) use picture::{Picture, Tone, View};
