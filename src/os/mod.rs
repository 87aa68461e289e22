//! All that differs between operating systems, behind names that do not.
//!
//! `unix` and `windows` each give every name that is taken from `system` here. The embedded Python's
//! share is in `tracer/python/system.py`.

mod paths;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
mod words;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub(crate) use paths::{as_on_disk, on_path, portable_name, spells, spells_home, without_home};
pub(crate) use system::files::{
    HOME_VARIABLE, PYTHON_IN_ENVIRONMENT, PYTHON_NAMES, behind_launcher, bytes_of, is_program, nameless_file,
    nowhere, path_from, private_folder, real_path, shareable_file,
};
pub(crate) use system::fork::{FORKS, ForkServer};
pub(crate) use system::guarded::{INHERITED, PYTHON_FOLDERS, SETTINGS, SYSTEM_FILES, confine, guards};
pub(crate) use system::handles::{Channel, Handle, Wanted, never_block, pipe, standard_input, wait_for};
pub(crate) use system::process::{
    EDITORS, OPEN_CHANNEL, Process, die_with_us, shell_command, spawn_with_channel,
};
pub(crate) use system::signals::{
    SUSPENDS, cause_of, die_of, ending_signal, listen, on_interrupt, on_suspend, signal_name, suspend,
};
pub(crate) use system::terminal::{
    KeyByKey, PseudoTerminal, TypedKeys, USUAL_TERMINAL, as_typed, can_be_drawn_on, displayable, echoes,
    is_in_background, report_clicks, resize_terminal, users_keyboard, users_screen,
};
pub(crate) use words::{CHANNEL_NUMBER, Cause, Guards, Limits, Pulse};
