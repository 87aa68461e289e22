//! The signals that rootward is sent, and those that end a child.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use libc::{SIGABRT, SIGBUS, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGSEGV, SIGTERM, SIGXCPU, SIGXFSZ};

use crate::os::words::Cause;

/// Whether Ctrl-Z suspends a program.
pub(crate) const SUSPENDS: bool = true;

/// A request for rootward to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signal(i32);

impl Signal {
    /// Whether a key at the terminal sends it.
    pub(crate) fn is_typed(self) -> bool {
        matches!(self.0, SIGINT | SIGQUIT)
    }
}

fn on(signals: &[i32], mut hear: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|signal| hear(Signal(signal))))?;
    Ok(())
}

/// Calls `hear`, on a thread of its own, with each request to end.
pub(crate) fn listen(hear: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    on(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM], hear)
}

/// The same for each Ctrl-C, which then no longer ends rootward.
pub(crate) fn on_interrupt(mut hear: impl FnMut() + Send + 'static) -> io::Result<()> {
    on(&[SIGINT], move |_| hear())
}

/// The same for each Ctrl-Z, which then suspends rootward only if `hear` calls `suspend`.
pub(crate) fn on_suspend(mut hear: impl FnMut() + Send + 'static) -> io::Result<()> {
    on(&[libc::SIGTSTP], move |_| hear())
}

/// Suspends rootward's whole job, as Ctrl-Z does, and returns when the shell resumes it.
pub(crate) fn suspend() {
    // SAFETY: `sigaction` is plain data, and the action that was in force is put back.
    unsafe {
        let mut before = std::mem::zeroed();
        libc::sigaction(libc::SIGTSTP, std::ptr::null(), &mut before);
        // Only a signal to this very thread is sure to take effect before the call returns.
        libc::signal(libc::SIGTSTP, libc::SIG_IGN);
        libc::kill(0, libc::SIGTSTP);
        libc::signal(libc::SIGTSTP, libc::SIG_DFL);
        libc::raise(libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &before, std::ptr::null_mut());
    }
}

/// Ends rootward as the signal would have if nobody had listened.
pub(crate) fn die_of(signal: Signal) {
    let _ = signal_hook::low_level::emulate_default_handler(signal.0);
}

/// The signal that ended a child, if one did.
pub(crate) fn ending_signal(status: ExitStatus) -> Option<i32> {
    status.signal()
}

pub(crate) fn signal_name(signal: i32) -> String {
    nix::sys::signal::Signal::try_from(signal)
        .map_or_else(|_| format!("signal {signal}"), |signal| signal.as_str().into())
}

pub(crate) fn cause_of(signal: i32) -> Cause {
    match signal {
        SIGKILL => Cause::Killed,
        SIGSEGV | SIGBUS | SIGABRT => Cause::BrokeDown,
        SIGXCPU | SIGXFSZ => Cause::ReachedLimit,
        _ => Cause::Other,
    }
}
