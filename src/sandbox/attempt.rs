//! What an untraced run did.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Attempt {
    pub(crate) steps: u64,
    pub(crate) lines: Vec<LineCount>,
    pub(crate) failure: Option<Failure>,
    /// The exit status.
    pub(crate) status: i32,
    /// Where each prompt starts and ends in the output, in bytes.
    pub(crate) prompts: Vec<(usize, usize)>,
    pub(crate) reports: Vec<String>,
    refused: Option<String>,
    /// The files that it looked for in vain, from the top of the copy.
    pub(crate) missed: Vec<PathBuf>,
    pub(crate) exhausted: bool,
    /// Whether it was stopped on a line that it had run over and over while lines were counted.
    pub(crate) looped_early: bool,
    pub(crate) input_left: bool,
    pub(super) reusable: bool,
    /// Whether it changed no file.
    pub(super) untouched: bool,
    /// If the run goes on after this, how many bytes it has printed so far.
    pub(super) printed: Option<usize>,
    #[serde(skip)]
    pub(crate) stdout: String,
    #[serde(skip)]
    pub(super) overhead: u64,
    #[serde(skip)]
    pub(super) is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct LineCount {
    /// Relative to the script's folder.
    pub(crate) file: String,
    pub(crate) line: u32,
    pub(crate) hits: u64,
    /// How often an exception passed through it.
    pub(crate) raises: u64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Failure {
    pub(crate) type_name: String,
    pub(crate) message: String,
    /// The innermost of the student's frames, outermost first.
    pub(crate) frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Frame {
    pub(crate) file: String,
    pub(crate) line: u32,
    /// The failing instruction's line, end line, byte column and end byte column.
    pub(crate) extent: Option<[usize; 4]>,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate<'a> {
    Finished,
    Crashed(&'a Failure),
    /// It ran out of steps or time.
    Exhausted,
    /// A guard stopped it from doing this, whatever it made of that.
    Refused(&'a str),
}

impl Failure {
    pub(crate) fn is_syntax_error(&self) -> bool {
        matches!(&*self.type_name, "SyntaxError" | "IndentationError" | "TabError")
    }
}

impl Attempt {
    /// For a child that ended without a word.
    pub(super) fn cut_short() -> Self {
        Self { exhausted: true, is_cut_short: true, ..Self::default() }
    }

    /// In lines, with an allowance for the work that takes none.
    pub(crate) fn cost(&self) -> u64 {
        self.steps + self.overhead
    }

    /// What a guard stopped it from doing.
    pub(crate) fn refusal(&self) -> Option<&str> {
        self.refused.as_deref()
    }

    pub(crate) fn fate(&self) -> Fate<'_> {
        match (&self.refused, &self.failure) {
            (Some(action), _) => Fate::Refused(action),
            _ if self.exhausted => Fate::Exhausted,
            (_, Some(failure)) => Fate::Crashed(failure),
            _ => Fate::Finished,
        }
    }
}
