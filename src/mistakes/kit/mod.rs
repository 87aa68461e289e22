//! The vocabulary that entries are written in: cursors over the code and the run, edits, and words.

pub(crate) mod difference;
pub(crate) mod entry;
pub(crate) mod failure;
pub(crate) mod found;
pub(crate) mod misfit;
pub(crate) mod node;
pub(crate) mod overrun;
pub(crate) mod patterns;
pub(crate) mod rewrite;
pub(crate) mod scene;
pub(crate) mod scope;
pub(crate) mod seen;
pub(crate) mod sightings;
pub(crate) mod skipped;
pub(crate) mod words;

/// What a file of entries needs.
pub(crate) mod prelude {
    pub(crate) use super::difference::Difference;
    pub(crate) use super::entry::Mistake;
    pub(crate) use super::found::Found;
    pub(crate) use super::node::{Node, nodes, reached};
    pub(crate) use super::rewrite::{Fix, both, only_if};
    pub(crate) use super::scene::Scene;
    pub(crate) use super::scope::class_named;
    pub(crate) use super::seen::Seen;
    pub(crate) use super::words::{counted, one};
    pub(crate) use super::{failure::*, misfit::*, overrun::*, patterns::*};
    pub(crate) use super::{sightings::*, skipped::*};
    pub(crate) use crate::language::ExceptionKind::{self, *};
    pub(crate) use crate::language::{changes_and_gives_none, changes_in_place, is_typo, meant_by};
    pub(crate) use crate::run::{Action, Reason, Run, ValueKind};
    pub(crate) use crate::syntax::{Context, Kind, Operator, Role};
}
