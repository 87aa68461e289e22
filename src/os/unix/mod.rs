//! Linux and macOS.

pub(super) mod files;
pub(super) mod fork;
pub(super) mod guarded;
pub(super) mod handles;
#[cfg(target_os = "macos")]
mod macos;
pub(super) mod process;
pub(super) mod signals;
pub(super) mod terminal;
