//! Output.

mod answers;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[answers::ENTRIES];
