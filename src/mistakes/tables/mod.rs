//! pandas' tables and numpy's arrays.

mod columns;
mod operations;
mod picture;

use super::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[columns::ENTRIES, operations::ENTRIES];
