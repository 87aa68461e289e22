//! Windows 10 and later.

pub(super) mod files;
pub(super) mod fork;
pub(super) mod guarded;
pub(super) mod handles;
pub(super) mod process;
pub(super) mod signals;
pub(super) mod terminal;
