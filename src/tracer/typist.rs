//! Types at the program's terminal: the user's keys, and old answers to the questions they were for.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::Control;
use super::job::Keys;
use crate::os;
use crate::run::Answer;

const CONTROL_C: u8 = 3;
const LINE_ENDS: &[u8] = b"\r\n\x04";
/// How much of the output is kept, to find the question in.
const MOST_SHOWN: usize = 4096;
/// A few lines that were typed ahead each wait this long for their question.
const PATIENCE: Duration = Duration::from_millis(300);
const MOST_HELD: usize = 1024;

pub(super) struct Typist {
    keys: Receiver<Keys>,
    ahead: VecDeque<u8>,
    replay: VecDeque<Answer>,
    answers: Vec<Answer>,
    unfinished: Option<Answer>,
    last_line: Option<Instant>,
    shown: Vec<u8>,
    pub(super) is_hidden: bool,
}

impl Typist {
    pub(super) fn new(keys: Receiver<Keys>, replay: Vec<Answer>) -> Self {
        let (ahead, answers, shown, is_hidden) = Default::default();
        Self {
            keys,
            ahead,
            replay: replay.into(),
            answers,
            unfinished: None,
            last_line: None,
            shown,
            is_hidden,
        }
    }

    pub(super) fn notice(&mut self, output: &[u8]) {
        self.shown.extend(&output[output.len().saturating_sub(MOST_SHOWN)..]);
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN));
    }

    /// The keys to pass on now. The replay is over once the user types.
    pub(super) fn next_keys(
        &mut self,
        terminal: &File,
        is_waiting: bool,
        control: &Control,
        may_replay: impl FnOnce() -> Option<bool>,
    ) -> Vec<u8> {
        for event in self.keys.try_iter() {
            match event {
                Keys::Typed(keys) if keys.contains(&CONTROL_C) => control.interrupt(),
                Keys::Typed(keys) => self.ahead.extend(keys),
                Keys::Resized(rows, columns) => os::resize_terminal(terminal, (rows, columns)),
            }
        }
        let mut asks_anew = false;
        if let (Some(old), true) = (self.replay.front(), is_waiting && !control.stop.load(Relaxed)) {
            asks_anew = *old != Answer { keys: old.keys.clone(), ..self.blank(terminal) };
            match (!asks_anew).then(may_replay).flatten() {
                Some(true) => {
                    self.answers.push(old.clone());
                    return self.replay.pop_front().map_or_else(Vec::new, |old| old.keys);
                }
                Some(false) => self.replay.clear(),
                None if asks_anew && !self.ahead.is_empty() => self.replay.clear(),
                None => {}
            }
        }
        control.asks_anew.store(asks_anew, Relaxed);
        if self.replay.is_empty() { self.typed(terminal, is_waiting) } else { Vec::new() }
    }

    fn typed(&mut self, terminal: &File, is_waiting: bool) -> Vec<u8> {
        let is_hurried =
            self.ahead.len() > MOST_HELD || self.last_line.is_none_or(|at| at.elapsed() > PATIENCE);
        if self.ahead.is_empty() || !(is_waiting || is_hurried) {
            return Vec::new();
        }
        let end = self.ahead.iter().position(|key| LINE_ENDS.contains(key));
        let keys: Vec<_> = self.ahead.drain(..end.map_or(self.ahead.len(), |end| end + 1)).collect();
        let mut answer = self.unfinished.take().unwrap_or_else(|| self.blank(terminal));
        answer.keys.extend(&keys);
        match end {
            Some(_) => self.answers.push(answer),
            None => self.unfinished = Some(answer),
        }
        if is_waiting || self.ahead.is_empty() {
            self.last_line = end.map(|_| Instant::now());
        }
        keys
    }

    fn blank(&self, terminal: &File) -> Answer {
        let question = question(&String::from_utf8_lossy(&self.shown));
        Answer { question, was_shown: os::echoes(terminal) && !self.is_hidden, keys: Vec::new() }
    }

    pub(super) fn finish(self) -> Vec<Answer> {
        self.answers.into_iter().chain(self.replay).collect()
    }
}

/// The prompt, with the line above it if that is what asks.
fn question(shown: &str) -> String {
    let mut lines = shown.lines().map(str::trim).filter(|line| !line.is_empty()).rev();
    let prompt = lines.next().unwrap_or_default();
    let is_bare = !prompt.contains(char::is_alphanumeric);
    let above = lines.next().filter(|above| is_bare || (above.ends_with('?') && !prompt.contains('?')));
    above.into_iter().chain([prompt]).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::question;

    #[test]
    fn the_line_above_counts_only_if_it_asks() {
        assert_eq!(question("total is 7\r\nYour age? "), "Your age?");
        assert_eq!(question("Erase all?\r\n(y/n): "), "Erase all?\n(y/n):");
        assert_eq!(question("Pick a task\r\n\r\n> "), "Pick a task\n>");
    }
}
