//! Running a script under the tracer: finding Python, the child process, and decoding its events.

mod capture;
mod conversation;
mod exception;
mod feed;
mod interpreter;
mod job;
mod launch;
mod marshal;
mod records;
mod session;
#[cfg(test)]
mod tests;

pub(crate) use interpreter::{EmbeddedModule, MODULES, Python, start};
pub(crate) use job::{Console, Control, Driver, Echo, Job, Keys};
pub(crate) use launch::{Child, trace, trace_child};
#[cfg(test)]
pub(crate) use tests::trace_source;
