//! Coverage spectra by basic block, and suspiciousness formulas.

mod blocks;
mod scores;

pub(crate) use scores::{Block, Formula, Spectrum};
