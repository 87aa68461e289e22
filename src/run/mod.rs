//! Plain data: everything that one traced run produced.

pub(crate) mod recording;
mod value;

pub(crate) use recording::{
    Action, Call, CallId, Event, EventId, Link, Printed, Profile, Reason, Recording, Sighting, Sightings,
    Swallowed,
};
pub(crate) use value::{ObjectId, Value, ValueKind};

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::language::ExceptionKind;
use crate::os;
use crate::syntax::{Program, Span, TermId, has_notebook_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    /// It reached its end or called `exit`.
    Finished,
    Crashed,
    /// The script, or a module of the student's that it imports, did not compile.
    SyntaxError,
    /// By Ctrl-C, the timeout or the step limit.
    Stopped,
    /// By this signal, which rootward did not send.
    Killed(i32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Output {
    /// Past the limit, the start and the end.
    pub(crate) text: String,
    pub(crate) truncated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) value: Value,
}

/// A frame of the student's own code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TracebackFrame {
    pub(crate) file: String,
    pub(crate) line: u32,
    pub(crate) function: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exception {
    pub(crate) type_name: String,
    pub(crate) message: String,
    /// Where it arose in the student's code; for a syntax error, where Python points.
    pub(crate) span: Option<Span>,
    pub(crate) term: Option<TermId>,
    /// As Python printed it.
    pub(crate) traceback: String,
    /// Outermost first; of a deep stack, the two ends.
    pub(crate) frames: Vec<TracebackFrame>,
    /// Whether it came from Python code in a library.
    pub(crate) in_library: bool,
    /// The names that a failed name or attribute lookup could have found.
    pub(crate) known_names: Vec<String>,
}

impl Exception {
    pub(crate) fn kind(&self) -> ExceptionKind {
        ExceptionKind::named(&self.type_name)
    }
}

/// A file that the run opened, listed, moved or removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OpenedFile {
    /// Absolute.
    pub(crate) path: PathBuf,
    /// Whether the run wrote, moved or removed it.
    pub(crate) changed: bool,
    /// What a changed file held before, if it existed.
    pub(crate) before: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) program: Program,
    pub(crate) recording: Recording,
    pub(crate) ending: Ending,
    /// As plain Python would give it; unset if the run was stopped.
    pub(crate) exit_code: Option<i32>,
    pub(crate) exception: Option<Exception>,
    pub(crate) stdout: Output,
    pub(crate) stderr: Output,
    /// The innermost frame's locals, then the globals, when the run failed.
    pub(crate) variables: Vec<Variable>,
    /// How many records the tracer sent: a measure of work that no machine's speed affects.
    pub(crate) steps: u64,
    pub(crate) python_version: (u8, u8),
    pub(crate) random_seed: u64,
    pub(crate) hash_seed: u32,
    /// The files that were nested too deeply to take probes, and so ran without.
    #[serde(skip)]
    pub(crate) untraced: Vec<String>,
    /// What a repeat of the run needs. It can hold secrets, so it is never saved.
    #[serde(skip)]
    pub(crate) surroundings: Surroundings,
    /// What the driver reported.
    #[serde(skip)]
    pub(crate) reports: Vec<String>,
}

impl Run {
    /// The last error that an `except` of this `try` caught.
    pub(crate) fn last_caught_by(&self, attempt: TermId) -> Option<&Swallowed> {
        let is_its =
            |error: &&Swallowed| self.program[self.recording[error.caught].term].parent == Some(attempt);
        self.recording.swallowed.iter().rfind(is_its)
    }

    /// An account of this run, with `~` for the user's home folder. A program that spells the path
    /// itself is quoted as it is, or spans and edits would not fit it.
    pub(crate) fn without_home(&self, account: String) -> String {
        let is_in_source = self.program.files.iter().any(|file| os::spells_home(&file.text));
        if is_in_source { account } else { os::without_home(&account) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surroundings {
    /// What was piped or typed.
    pub(crate) stdin: Vec<u8>,
    pub(crate) files: Vec<OpenedFile>,
    /// The top-level modules that the student's code imported, other than its own.
    pub(crate) imports: Vec<String>,
    /// The lines that were typed at a terminal, then any that were to be replayed and never asked for.
    pub(crate) answers: Vec<Answer>,
    /// Where the loop is, if the run was stopped because it was shown that it could not end.
    pub(crate) endless_loop: Option<Span>,
    /// Whether a plain copy finished it, so that the recording stops short.
    pub(crate) was_overtaken: bool,
    /// Whether its output went to a terminal, and so holds what was typed and standard error too.
    pub(crate) had_screen: bool,
    /// Whether it read a password or a key, so that no repeat's output or messages may be quoted.
    pub(crate) has_secrets: bool,
    /// Why the run cannot be repeated faithfully, such as input or a file too large to keep.
    pub(crate) unrepeatable: Option<String>,
    /// Unset for a guarded run, whose folder was only a copy.
    pub(crate) place: Option<Place>,
    /// Those of the tables that were at hand when it crashed.
    pub(crate) text_columns: Vec<TextColumn>,
}

/// Where a run was made, in absolute paths.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) script_folder: PathBuf,
    pub(crate) working: PathBuf,
    pub(crate) python: PathBuf,
}

impl Place {
    pub(crate) fn of(script: &Path, python: &Path) -> Option<Self> {
        let script_folder = os::real_path(script).ok()?.parent()?.to_path_buf();
        let working = if has_notebook_name(script) { &script_folder } else { Path::new(".") };
        Some(Self { working: os::real_path(working).ok()?, script_folder, python: python.into() })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextColumn {
    pub(crate) name: String,
    /// Whether most of its entries are numbers, perhaps with a sign such as `$`.
    pub(crate) spells_numbers: bool,
    /// The first that is not a plain number.
    pub(crate) odd: Option<String>,
}

/// A line that was typed, and what it answered.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answer {
    pub(crate) question: String,
    pub(crate) was_shown: bool,
    pub(crate) keys: Vec<u8>,
}
