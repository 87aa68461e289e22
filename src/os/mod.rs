//! All that differs between operating systems, behind names that do not.

mod confine;
mod files;
mod guarded;
mod handles;
mod process;
mod signals;
mod terminal;

pub(crate) use confine::{Guards, SYSTEM_FILES, confine, guards};
pub(crate) use files::{
    PYTHON_IN_ENVIRONMENT, bytes_of, home_folder, is_program, path_from, shareable_file, without_home,
};
pub(crate) use guarded::{
    exit_status, nameless_file, nowhere, private_folder, send_with_handles, wants_a_core,
};
pub(crate) use handles::{Channel, Handle, Wanted, never_block, standard_input, wait_for};
pub(crate) use process::{CHANNEL_NUMBER, Process, die_with_us, shell_command, spawn_with_channel};
pub(crate) use signals::{
    Cause, cause_of, die_of, ending_signal, listen, on_interrupt, on_suspend, signal_name, suspend,
};
pub(crate) use terminal::{
    KeyByKey, PseudoTerminal, echoes, is_in_background, resize_terminal, users_terminal,
};
