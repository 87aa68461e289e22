//! Inputs for a program, typed or as a call: reading them, varying them, and making them smaller.

mod calls;
mod datum;
mod variation;

pub(super) use calls::calls_of;
pub(super) use datum::Datum;
pub(super) use variation::Variation;
