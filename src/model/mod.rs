//! The rankers and their oracles, and the file that holds them.

mod file;
mod first_format;
mod stages;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use stages::{Model, Stage, Stages, chance};
