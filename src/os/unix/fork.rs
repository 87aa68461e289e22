//! Our side of a warm interpreter that forks a child for each guarded run: see `sandbox/python/server.py`.

use std::io::{self, IoSlice, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use nix::sys::socket::{ControlMessage, MsgFlags, sendmsg};

use super::handles::{Channel, Handle, Wanted, wait_for};
use super::process::Process;

pub(crate) const FORKS: bool = true;

pub(crate) struct ForkServer {
    server: Child,
    control: Channel,
    has_child: bool,
}

impl ForkServer {
    pub(crate) fn new(server: Child, control: Channel) -> io::Result<Self> {
        Ok(Self { server, control, has_child: false })
    }

    /// Starts a child with these standard streams. [`Self::wait`] must follow.
    pub(crate) fn fork(&mut self, request: &[u8], streams: [Handle; 3]) -> io::Result<(Process, Channel)> {
        let (channel, its_channel) = Channel::pair()?;
        let numbers: Vec<_> =
            [its_channel.as_raw_fd()].into_iter().chain(streams.iter().map(AsRawFd::as_raw_fd)).collect();
        let (message, rights) = ([IoSlice::new(request)], [ControlMessage::ScmRights(&numbers)]);
        self.has_child = true;
        let sent = sendmsg::<()>(self.control.as_raw_fd(), &message, &rights, MsgFlags::empty(), None)?;
        self.control.write_all(&request[sent..])?;
        Ok((Process::new(self.answer()?), channel))
    }

    /// Kills the child if it has not ended in time.
    pub(crate) fn wait(&mut self, child: &Process, patience: Duration) -> io::Result<ExitStatus> {
        if wait_for([Some(Wanted::readable(&self.control))], patience) != [true] {
            child.kill();
        }
        let status = self.answer()?;
        self.has_child = false;
        Ok(ExitStatus::from_raw(status))
    }

    fn answer(&mut self) -> io::Result<i32> {
        let mut bytes = [0; 4];
        self.control
            .read_exact(&mut bytes)
            .map_err(|_| io::Error::other("the guarded interpreter has ended"))?;
        Ok(i32::from_ne_bytes(bytes))
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        // A server that loses its channel kills its child first, so only an idle one is killed.
        let _ =
            if self.has_child { self.control.shutdown(std::net::Shutdown::Both) } else { self.server.kill() };
        let _ = self.server.wait();
    }
}
