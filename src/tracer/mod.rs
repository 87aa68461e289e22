//! Running a script under the tracer: finding Python, the child process, and decoding its events.

mod capture;
mod control;
mod conversation;
mod exception;
mod feed;
mod interpreter;
mod job;
mod launch;
mod leave;
mod lookahead;
mod marshal;
mod recorder;
mod records;
mod session;
mod stopping;
mod stream;
#[cfg(test)]
mod tests;
mod typist;

pub(crate) use control::{Consent, Control};
pub(crate) use interpreter::{EmbeddedModule, MODULES, Python, start};
pub(crate) use job::{Console, Driver, Echo, Job, Keys};
pub(crate) use launch::{Child, trace, trace_child};
#[cfg(test)]
pub(crate) use tests::trace_source;
