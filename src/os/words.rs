//! What every system speaks of.

use std::fmt;

/// Where a child finds its channel. It is high, so that the files the program opens get the
/// numbers they would under plain Python.
pub(crate) const CHANNEL_NUMBER: i32 = 200;

/// What this machine's kernel adds to the audit hook. It displays as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guards {
    /// The version of the kernel's Landlock interface, if it is on.
    pub(crate) landlock: Option<u32>,
}

impl fmt::Display for Guards {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("audit hook, resource limits, ")?;
        formatter.write_str(match self.landlock {
            None => "no Landlock (experiments allow only listed standard modules)",
            Some(..4) => "Landlock for files",
            Some(4..6) => "Landlock for files and TCP",
            Some(6..10) => "Landlock for files, TCP and signals",
            Some(10..) => "Landlock for files, TCP, UDP and signals",
        })
    }
}

/// What one guarded run may use.
pub(crate) struct Limits {
    pub(crate) memory: u64,
    pub(crate) file_size: u64,
    pub(crate) processor_seconds: u64,
}

/// What a process that has said nothing is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pulse {
    /// Running, or waiting for a core.
    Busy,
    Idle,
    /// It has had its processor time, and no timer of the system's will end it.
    #[cfg_attr(unix, expect(dead_code))]
    Spent,
}

/// What a signal that ended a child usually means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Killed,
    BrokeDown,
    ReachedLimit,
    Other,
}
