//! Tests of the real binary. They are one crate so that it is linked once.
//!
//! Those that use a terminal or a signal are for Unix. `.ci/emulate` drives the Windows binary with some of them.

mod advice;
mod class;
mod command_line;
mod course_programs;
mod environments;
mod fixes;
mod guards;
mod harvest;
mod libraries;
mod long_runs;
mod notebooks;
mod programs;
#[cfg(unix)]
mod pty;
mod reports;
#[cfg(unix)]
mod rerun;
mod samples;
mod saved_runs;
mod secrets;
mod settings;
#[cfg(unix)]
mod signals;
mod stopped;
mod suites;
mod support;
mod syntax;
mod systems;
#[cfg(unix)]
mod text_terminal;
mod training;
mod truth;
#[cfg(unix)]
mod tui;
mod views;
mod wrong_output;
