//! Numbers, text and other values.

mod arithmetic;
mod formatting;
mod library;
mod mix_ups;
mod nothing;
mod numbers;
mod parsing;
mod text;

use crate::mistakes::kit::entry::Topic;

pub(super) const TOPIC: Topic = &[
    arithmetic::ENTRIES,
    formatting::ENTRIES,
    library::ENTRIES,
    mix_ups::ENTRIES,
    nothing::ENTRIES,
    numbers::ENTRIES,
    parsing::ENTRIES,
    text::ENTRIES,
];
