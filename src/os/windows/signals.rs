//! The console's requests to end, and a child's exit codes as the signals that they stand for elsewhere.

use std::io;
use std::process::ExitStatus;
use std::sync::{Mutex, PoisonError};

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT, STATUS_DISK_FULL, STATUS_HEAP_CORRUPTION,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::handles::check;
use crate::os::words::Cause;

/// Here Ctrl-Z ends a program's input instead.
pub(crate) const SUSPENDS: bool = false;
/// The exit code of a child that rootward killed, from the range that is left to applications.
pub(super) const KILLED: u32 = 0xE000_0009;

/// Each with Linux's number, since runs are saved with it.
const ENDINGS: [(&[i32], i32, &str, Cause); 5] = [
    (&[STATUS_CONTROL_C_EXIT], 2, "SIGINT", Cause::Other),
    (&[STATUS_STACK_BUFFER_OVERRUN, STATUS_HEAP_CORRUPTION], 6, "SIGABRT", Cause::BrokeDown),
    (&[KILLED as i32], 9, "SIGKILL", Cause::Killed),
    (&[STATUS_ACCESS_VIOLATION, STATUS_STACK_OVERFLOW], 11, "SIGSEGV", Cause::BrokeDown),
    (&[STATUS_DISK_FULL], 25, "SIGXFSZ", Cause::ReachedLimit),
];

/// A request for rootward to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signal(u32);

impl Signal {
    pub(crate) fn is_typed(self) -> bool {
        matches!(self.0, CTRL_C_EVENT | CTRL_BREAK_EVENT)
    }
}

/// Says whether it dealt with the request.
type Listener = Box<dyn FnMut(Signal) -> bool + Send>;

static LISTENERS: Mutex<Vec<Listener>> = Mutex::new(Vec::new());

/// Windows calls it on a thread of its own.
extern "system" fn tell_listeners(event: u32) -> i32 {
    let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
    listeners.iter_mut().fold(0, |is_heard, hear| is_heard | i32::from(hear(Signal(event))))
}

fn on(listener: Listener) -> io::Result<()> {
    let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
    if listeners.is_empty() {
        // SAFETY: the handler has the signature that is asked for, and lives for ever.
        check(unsafe { SetConsoleCtrlHandler(Some(tell_listeners), 1) })?;
    }
    listeners.push(listener);
    Ok(())
}

pub(crate) fn listen(mut hear: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    on(Box::new(move |signal| {
        hear(signal);
        true
    }))
}

pub(crate) fn on_interrupt(mut hear: impl FnMut() + Send + 'static) -> io::Result<()> {
    on(Box::new(move |signal| (signal.0 == CTRL_C_EVENT).then(&mut hear).is_some()))
}

pub(crate) fn on_suspend(_: impl FnMut() + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub(crate) fn suspend() {}

pub(crate) fn die_of(_: Signal) {
    std::process::exit(STATUS_CONTROL_C_EXIT);
}

pub(crate) fn ending_signal(status: ExitStatus) -> Option<i32> {
    let code = status.code()?;
    ENDINGS.iter().find(|ending| ending.0.contains(&code)).map(|ending| ending.1)
}

pub(crate) fn signal_name(signal: i32) -> String {
    let known = ENDINGS.iter().find(|ending| ending.1 == signal);
    known.map_or_else(|| format!("signal {signal}"), |ending| ending.2.into())
}

pub(crate) fn cause_of(signal: i32) -> Cause {
    ENDINGS.iter().find(|ending| ending.1 == signal).map_or(Cause::Other, |ending| ending.3)
}
