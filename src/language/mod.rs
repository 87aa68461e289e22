//! What is known of Python itself, whatever the program. It imports nothing else of ours.

mod exceptions;
mod methods;
mod modules;
mod spelling;

pub(crate) use exceptions::ExceptionKind;
pub(crate) use methods::{changes_and_gives_none, changes_in_place};
pub(crate) use modules::is_standard_module;
pub(crate) use spelling::{has_same_digits, is_typo, meant_by};
