//! An entry of the catalogue.

use super::found::Found;
use super::scene::Scene;

pub(crate) struct Mistake {
    /// Stable, in kebab case.
    pub(crate) name: &'static str,
    /// Completes "41 students: …".
    pub(crate) summary: &'static str,
    pub(crate) recognise: fn(&Scene) -> Option<Found>,
}

/// The entries of each file in a topic's folder.
pub(crate) type Topic = &'static [&'static [Mistake]];
