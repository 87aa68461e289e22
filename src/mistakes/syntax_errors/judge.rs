//! The student's own interpreter, kept waiting to compile drafts. It never runs one.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::Deserialize;

/// How much text may be compiled for one file. It bounds the wait alike on every machine.
const BUDGET_BYTES: usize = 12 << 20;
/// What a compile costs beyond its text.
const OVERHEAD_BYTES: usize = 200;

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Refusal {
    pub(super) message: String,
    /// The byte that Python points at.
    pub(super) at: usize,
    pub(super) stage: Stage,
}

/// Python meets the faults of each stage before those of the next, wherever they are.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
pub(super) enum Stage {
    Tokens,
    Grammar,
    /// Such as a `return` outside a function.
    Meaning,
}

/// How odd a draft that compiles reads, on the scale of an edit's cost.
pub(super) type Ruling = Result<f32, Refusal>;

#[derive(Clone, Copy)]
pub(super) enum Unit<'a> {
    /// A statement by itself, with the names that the rest of the file uses.
    Statement {
        indent: &'a str,
        known: &'a [&'a str],
    },
    File,
}

/// Whether the user has asked for no more work.
pub(crate) type Halt = Box<dyn Fn() -> bool>;

pub(super) struct Judge {
    process: Child,
    answers: BufReader<ChildStdout>,
    budget: usize,
    halt: Halt,
}

impl Judge {
    pub(super) fn start(python: &Path, halt: Halt) -> Option<Self> {
        // Isolated, so that no file of the student's can stand in for a module.
        let mut command = Command::new(python);
        command.args(["-I", "-S", "-c", include_str!("judge.py")]);
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        Some(Self { answers: BufReader::new(process.stdout.take()?), process, budget: BUDGET_BYTES, halt })
    }

    /// A ruling on each text; `None` once it is halted or the budget is spent, or if a text was too much for Python.
    pub(super) fn rule(&mut self, texts: &[&str], unit: Unit) -> Option<Vec<Ruling>> {
        if (self.halt)() {
            return None;
        }
        self.budget = self.budget.checked_sub(texts.iter().map(|text| text.len() + OVERHEAD_BYTES).sum())?;
        let request = match unit {
            Unit::Statement { indent, known } => (texts, Some(indent), known),
            Unit::File => (texts, None, &[][..]),
        };
        let (request, mut answer) = (serde_json::to_string(&request).ok()? + "\n", String::new());
        self.process.stdin.as_mut()?.write_all(request.as_bytes()).ok()?;
        self.answers.read_line(&mut answer).ok()?;
        serde_json::from_str(&answer).ok()
    }

    pub(super) fn rule_on(&mut self, text: &str, unit: Unit) -> Option<Ruling> {
        self.rule(&[text], unit)?.pop()
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        // `wait` closes its input, and so ends it.
        let _ = self.process.wait();
    }
}
