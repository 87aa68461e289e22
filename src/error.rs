//! Why rootward could not do its job. Each error reads as one sentence and ends in status 2.
//!
//! The text names the cause and, where it can, the remedy.

use std::io;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The command asks for something that cannot be done here, or at all.
    #[error("{0}")]
    Usage(String),
    /// A file that the user named is missing, damaged or of the wrong kind.
    #[error("{0}")]
    BadFile(String),
    #[error("{0}")]
    TooLarge(String),
    /// The interpreter is missing or too old, or did not start.
    #[error("{0}")]
    Python(String),
    /// The tests could not be run, for a reason that is not the student's.
    #[error("{0}")]
    Untestable(String),
    /// A second run would not be safe, or would not go as the first did.
    #[error("{0}")]
    Unrepeatable(String),
    /// The user stopped the work.
    #[error("{0}")]
    Cancelled(&'static str),
    /// A fault of rootward's own.
    #[error("{0}")]
    Internal(String),
    #[error("could not {action}: {source}")]
    Io { action: String, source: io::Error },
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Says what was being attempted, as in `read(path).doing(|| format!("read {name}"))`.
pub(crate) trait Doing<T> {
    fn doing<S: Into<String>>(self, action: impl FnOnce() -> S) -> Result<T>;
}

impl<T, E: Into<io::Error>> Doing<T> for std::result::Result<T, E> {
    fn doing<S: Into<String>>(self, action: impl FnOnce() -> S) -> Result<T> {
        self.map_err(|source| Error::Io { action: action().into(), source: source.into() })
    }
}
