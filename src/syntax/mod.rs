//! Source text as terms: reading files, tokens, spans, the term tree, edits and tree diff.

mod build;
mod decode;
mod diff;
mod dump;
mod edit;
mod excerpt;
mod fstring;
mod kind;
mod lines;
mod nodes;
pub(crate) mod notebook;
mod parse;
mod program;
mod term;
#[cfg(test)]
pub(crate) mod tests;
mod tokens;
mod touched;

pub(crate) use build::add_unparsed;
pub(crate) use decode::{has_notebook_name, notebook_script, read_source, read_text};
pub(crate) use diff::{changed_share, changed_terms};
pub(crate) use dump::from_dump;
pub(crate) use edit::{Edit, apply_edits};
pub(crate) use excerpt::as_diff;
pub(crate) use fstring::edited_piece;
pub(crate) use kind::{Context, Kind, Operator, Role};
pub(crate) use lines::Lines;
pub(crate) use notebook::LineNumber;
pub(crate) use parse::parse;
pub(crate) use program::{Program, SourceFile, place};
pub(crate) use term::{FileId, Literal, Remark, Span, Term, TermId};
pub(crate) use tokens::{Token, TokenKind, keywords, tokens};
pub(crate) use touched::touched_by;
