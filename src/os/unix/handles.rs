//! Open files, pipes and sockets, and waiting on several at once.

use std::io;
pub(crate) use std::io::pipe;
use std::os::fd::AsFd;
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags};

#[cfg(target_os = "macos")]
use super::macos::ready;

pub(crate) type Handle = std::os::fd::OwnedFd;
/// A two-way stream to a child process.
pub(crate) type Channel = std::os::unix::net::UnixStream;

pub(crate) fn standard_input() -> io::Result<Handle> {
    io::stdin().as_fd().try_clone_to_owned()
}

pub(crate) fn never_block(handle: &impl AsFd) {
    // Neither call can fail on a handle that is open.
    let flags = OFlag::from_bits_retain(fcntl(handle, FcntlArg::F_GETFL).unwrap_or_default());
    let _ = fcntl(handle, FcntlArg::F_SETFL(flags | OFlag::O_NONBLOCK));
}

/// Something to wait for.
pub(crate) struct Wanted<'a>(PollFd<'a>);

impl<'a> Wanted<'a> {
    pub(crate) fn readable(handle: &'a impl AsFd) -> Self {
        Self(PollFd::new(handle.as_fd(), PollFlags::POLLIN))
    }

    pub(crate) fn writable(handle: &'a impl AsFd) -> Self {
        Self(PollFd::new(handle.as_fd(), PollFlags::POLLOUT))
    }
}

/// Waits until any is ready or closed, and says which are. A signal cuts the wait short.
pub(crate) fn wait_for<const N: usize>(wanted: [Option<Wanted>; N], patience: Duration) -> [bool; N] {
    let is_wanted = wanted.each_ref().map(Option::is_some);
    let mut results = ready(wanted.into_iter().flatten().map(|wanted| wanted.0).collect(), patience);
    is_wanted.map(|is_wanted| is_wanted && results.next().unwrap_or(false))
}

#[cfg(not(target_os = "macos"))]
fn ready(mut polled: Vec<PollFd>, patience: Duration) -> impl Iterator<Item = bool> {
    use nix::poll::{PollTimeout, poll};

    let _ = poll(&mut polled, PollTimeout::try_from(patience).unwrap_or(PollTimeout::MAX));
    polled.into_iter().map(|handle| handle.any().unwrap_or(true))
}
