//! One of the program's streams of output: passed on as it comes, and kept.

use std::fs::File;
use std::io::{ErrorKind, Read};

use super::capture::Capture;
use super::job::Echo;
use crate::os::{Handle, never_block};

#[derive(Default)]
pub(super) struct Stream {
    pub(super) file: Option<File>,
    echo: Option<Echo>,
    pub(super) capture: Capture,
}

impl Stream {
    pub(super) fn new(descriptor: Handle, echo: Option<Echo>) -> Self {
        never_block(&descriptor);
        Self { file: Some(descriptor.into()), echo, capture: Capture::default() }
    }

    /// Gives what has come, which may be nothing.
    pub(super) fn read<'a>(&mut self, buffer: &'a mut [u8]) -> &'a [u8] {
        let Some(file) = &mut self.file else { return &[] };
        match file.read(buffer) {
            Ok(count @ 1..) => {
                self.capture.add(&buffer[..count]);
                self.echo.iter_mut().for_each(|echo| echo(&buffer[..count]));
                return &buffer[..count];
            }
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
            _ => self.file = None,
        }
        &[]
    }
}
