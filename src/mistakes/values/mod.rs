//! Numbers, text and other values.

mod arithmetic;
mod formatting;
mod kinds;
mod library;
mod nothing;
mod numbers;
mod parsing;
mod text;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[
    arithmetic::ENTRIES,
    formatting::ENTRIES,
    kinds::ENTRIES,
    library::ENTRIES,
    nothing::ENTRIES,
    numbers::ENTRIES,
    parsing::ENTRIES,
    text::ENTRIES,
];
