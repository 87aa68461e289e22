//! A Jupyter notebook as one script: its code cells in order, each under a comment that numbers it.
//!
//! Every later stage works on that script. Since the script alone says where each cell begins and how
//! each line was written, a saved run needs nothing else to give places by cell.

mod cells;
mod magics;
mod reading;

pub(crate) use cells::{LineNumber, as_shown, cells_of, in_cell, is_notebook, lines_not_run};
pub(crate) use reading::script_of;
