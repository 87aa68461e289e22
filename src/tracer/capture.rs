//! Keeps the start and the end of a stream of output, however long it grows.

use std::collections::VecDeque;

use crate::run::Output;

const KEPT_AT_START: usize = 1 << 20;
const KEPT_AT_END: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Capture {
    start: Vec<u8>,
    end: VecDeque<u8>,
    left_out: u64,
}

impl Capture {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        let (early, late) = bytes.split_at(bytes.len().min(KEPT_AT_START - self.start.len()));
        self.start.extend(early);
        self.end.extend(late);
        let excess = self.end.len().saturating_sub(KEPT_AT_END);
        self.end.drain(..excess);
        self.left_out += excess as u64;
    }

    pub(super) fn finish(mut self) -> Output {
        let truncated = self.left_out > 0;
        if truncated {
            self.start.extend(format!("\n[… {} bytes left out …]\n", self.left_out).bytes());
        }
        self.start.extend(self.end);
        Output { text: String::from_utf8_lossy(&self.start).into_owned(), truncated }
    }
}
