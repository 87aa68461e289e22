//! Tests of the real binary. They are one crate so that it is linked once.

mod advice;
mod class;
mod command_line;
mod course_programs;
mod fixes;
mod guards;
mod harvest;
mod programs;
mod pty;
mod reports;
mod rerun;
mod samples;
mod saved_runs;
mod secrets;
mod settings;
mod stopped;
mod suites;
mod support;
mod syntax;
mod text_terminal;
mod training;
mod tui;
mod views;
mod wrong_output;
