//! Windows cannot fork, so no value of this type exists, and each guarded child is a fresh interpreter.

use std::io;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use super::handles::{Channel, Handle};
use super::process::Process;

pub(crate) const FORKS: bool = false;

pub(crate) enum ForkServer {}

impl ForkServer {
    pub(crate) fn new(_: Child, _: Channel) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn fork(&mut self, _: &[u8], _: [Handle; 3]) -> io::Result<(Process, Channel)> {
        match *self {}
    }

    pub(crate) fn wait(&mut self, _: &Process, _: Duration) -> io::Result<ExitStatus> {
        match *self {}
    }
}
