//! What rootward itself writes to standard output and standard error.

use std::io::{ErrorKind, Write};

use crate::error::{Doing, Result};
use crate::text::cells::clean_lines;

/// Writes to standard output. A reader that has gone, as `head` does, is no error.
pub(super) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.doing(|| "write to standard output"),
    }
}

pub(super) fn warn(message: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(std::io::stderr(), "rootward: {}", clean_lines(message));
}
