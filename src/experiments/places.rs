//! Following a place in the source through a set of edits.

use std::ops::Range;

use super::progress::Visits;
use crate::sandbox::{Attempt, Failure, Frame};
use crate::syntax::{Edit, FileId, LineNumber, Lines, Program, apply_edits};

/// One file of a program, with edits applied.
pub(super) struct EditedFile<'a> {
    name: &'a str,
    edits: Vec<&'a Edit>,
    before: &'a str,
    after: String,
}

impl<'a> EditedFile<'a> {
    pub(super) fn new(program: &'a Program, name: &str, edits: &'a [Edit]) -> Option<Self> {
        let id = FileId(program.files.iter().position(|file| file.name == name)? as u32);
        let file = program.file(id);
        let mut own: Vec<_> = edits.iter().filter(|edit| edit.file == id).collect();
        own.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
        Some(Self {
            name: &file.name,
            edits: own,
            before: &file.text,
            after: apply_edits(program, id, edits)?,
        })
    }

    /// Where the original's `bytes` now lie. They take in any edit that they overlap.
    pub(super) fn moved(&self, bytes: Range<usize>) -> Range<usize> {
        let shifted = |offset: usize, is_end: bool| {
            let mut shift = 0;
            for edit in &self.edits {
                let Range { start, end } = edit.bytes;
                if offset < start || (offset == start && (is_end || start < end)) {
                    break;
                }
                if offset < end {
                    return start.saturating_add_signed(shift) + if is_end { edit.text.len() } else { 0 };
                }
                shift += edit.text.len() as isize - (end - start) as isize;
            }
            offset.saturating_add_signed(shift)
        };
        shifted(bytes.start, false)..shifted(bytes.end, true)
    }

    /// The line that the original's `line` became, unless the edits removed it.
    pub(super) fn line_now(&self, line: u32) -> Option<u32> {
        let (before, after) = (Lines::new(self.before), Lines::new(&self.after));
        let (bytes, code) = (before.bytes(line), before.text(line).trim());
        let now = self.moved(bytes.end - before.text(line).trim_start().len()..bytes.end);
        if matches!(self.after.get(now.clone())?.trim(), "" | "pass") {
            return None;
        }
        let lines = line_at(&self.after, now.start)..=line_at(&self.after, now.end - 1);
        let likeness = |line: &u32| (strsim::sorensen_dice(after.text(*line), code) * 1000.0) as u32;
        // The line may also have moved, to outside what replaced it.
        let is_same = |line: &u32| after.text(*line).trim() == code;
        let was_unique = self.before.lines().filter(|other| other.trim() == code).count() == 1;
        let elsewhere = || (1..=line_at(&self.after, self.after.len())).find(is_same).filter(|_| was_unique);
        lines.clone().find(is_same).or_else(elsewhere).or(lines.rev().max_by_key(likeness))
    }

    /// The original's line for one of the edited file, which is what the student can see.
    pub(super) fn line_before(&self, line: u32) -> u32 {
        let (before, start) = (Lines::new(self.before), Lines::new(&self.after).bytes(line).start);
        let last = line_at(self.before, self.before.trim_end().len());
        (1..=last).find(|&line| self.moved(before.bytes(line)).end > start).unwrap_or(last)
    }

    /// A line of the original, as the student counts it.
    pub(super) fn number(&self, line: u32) -> LineNumber {
        LineNumber::of(self.before, line)
    }

    /// The innermost frame of a failure that is at what the original's `line` became.
    pub(super) fn frame_at<'f>(&self, failure: &'f Failure, line: u32) -> Option<&'f Frame> {
        let now = self.line_now(line)?;
        failure.frames.iter().rfind(|frame| frame.file == self.name && frame.line == now)
    }

    /// Whether an edit wrote to this line of the edited file.
    pub(super) fn wrote(&self, line: u32) -> bool {
        self.edits.iter().any(|edit| {
            let start = self.moved(edit.bytes.clone()).end.saturating_sub(edit.text.len());
            let [first, last] =
                [start, start + edit.text.trim_end().len()].map(|at| line_at(&self.after, at));
            (first..=last).contains(&line)
        })
    }

    /// Whether the instruction that now fails comes after the one that did, in the same statement.
    pub(super) fn is_evaluated_later(&self, now: &Frame, then: &Frame) -> bool {
        let bytes = |text: &str, frame: &Frame| {
            let ([line, end_line, column, end_column], lines) = (frame.extent?, Lines::new(text));
            Some(lines.offset(line as u32, column)..lines.offset(end_line as u32, end_column))
        };
        let (Some(now), Some(then)) = (bytes(&self.after, now), bytes(self.before, then)) else {
            return false;
        };
        let then = self.moved(then);
        now != then && (now.start >= then.end || (now.start <= then.start && now.end >= then.end))
    }

    pub(super) fn visits(&self, attempt: &Attempt, line: Option<u32>) -> Visits {
        line.map(|line| visits(attempt, self.name, line)).unwrap_or_default()
    }
}

pub(super) fn visits(attempt: &Attempt, file: &str, line: u32) -> Visits {
    let found = attempt.lines.iter().find(|count| count.file == file && count.line == line);
    found.map(|count| Visits { hits: count.hits, raises: count.raises }).unwrap_or_default()
}

fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}
