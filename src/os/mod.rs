//! All that differs between operating systems, behind names that do not.

mod confine;
mod files;
mod guarded;
mod handles;
mod process;
mod signals;
mod terminal;

pub(crate) use confine::{Guards, SYSTEM_FILES, confine, guards};
pub(crate) use files::{bytes_of, is_program, path_from, shareable_file};
pub(crate) use guarded::{
    exit_status, nameless_file, nowhere, private_folder, send_with_handles, wants_a_core,
};
pub(crate) use handles::{Channel, Handle, Wanted, never_block, standard_input, wait_for};
pub(crate) use process::{CHANNEL_NUMBER, Process, die_with_us, spawn_with_channel};
pub(crate) use signals::{Cause, cause_of, die_of, ending_signal, listen, on_interrupt, signal_name};
pub(crate) use terminal::{KeyByKey, PseudoTerminal, resize_terminal};
