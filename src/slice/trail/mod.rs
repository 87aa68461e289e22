//! The recording as people read it: a few rows that lead from an event back to its causes.

mod fold;
mod label;
mod paths;
mod relation;
mod route;
mod row;
#[cfg(test)]
mod tests;
mod view;
mod written;

pub(crate) use label::label;
pub(crate) use relation::Relation;
pub(crate) use row::Row;
pub(crate) use view::Trail;
