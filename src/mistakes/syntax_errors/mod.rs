//! Syntax errors: finds every independent one by searching for the edits that let the student's own
//! interpreter compile the file.
//!
//! Each statement is first mended by itself, and then the layout of them all. An edit has a cost for
//! how rare its slip is, and another for how odd the result reads. The cheapest one says where the
//! mistake is and what to call it.

mod characters;
mod draft;
mod explain;
mod judge;
mod layout;
mod lessons;
mod passes;
mod patterns;
mod search;
mod statements;
#[cfg(test)]
mod tests;

pub(crate) use explain::{SyntaxErrors, syntax_errors};
