//! The exception that Python reported, and its place among the terms.

use super::marshal::Data;
use crate::replay::Crash;
use crate::run::{Exception, Recording, TracebackFrame};
use crate::syntax::{FileId, Program, Span};

pub(super) struct Reported {
    exception: Exception,
    /// For a syntax error: the file, then line, column, end line and end column where given.
    place: Option<(String, [Option<u32>; 4])>,
}

fn file_named(program: &Program, name: &str) -> Option<FileId> {
    program.files.iter().rposition(|file| file.name == name).map(|index| FileId(index as u32))
}

impl Reported {
    /// From the details that `postmortem.report` sends.
    pub(super) fn new(details: &[Data]) -> Option<Self> {
        let [type_name, message, traceback, frames, place, in_library, known_names] = details else {
            return None;
        };
        let (type_name, traceback) =
            (type_name.text()?.to_owned(), without_colour(traceback.text().unwrap_or_default()));
        let frames = frames.items().iter().filter_map(|frame| {
            let [file, line, function] = frame.items() else { return None };
            Some(TracebackFrame {
                file: file.text()?.into(),
                line: line.number()?,
                function: function.text()?.into(),
            })
        });
        // A message that the student's own `__str__` makes is read from the traceback, to spare it a second call.
        let printed =
            || traceback.rsplit_once(&format!("{type_name}: ")).map(|(_, message)| message.trim_end());
        let exception = Exception {
            message: message.text().or_else(printed).unwrap_or_default().to_owned(),
            type_name,
            span: None,
            term: None,
            traceback,
            frames: frames.collect(),
            in_library: *in_library == Data::Bool(true),
            known_names: known_names
                .items()
                .iter()
                .filter_map(|name| Some(name.text()?.to_owned()))
                .collect(),
        };
        let place = match place.items() {
            [file, line, column, end_line, end_column] => {
                Some((file.text()?.to_owned(), [line, column, end_line, end_column].map(Data::number)))
            }
            _ => None,
        };
        Some(Self { exception, place })
    }

    /// Whether one of the student's files did not compile, as opposed to text given to `eval`.
    pub(super) fn is_syntax_error(&self, program: &Program) -> bool {
        self.place.is_some() || (self.exception.frames.is_empty() && program.terms.len() == 1)
    }

    pub(super) fn crash(&self, program: &Program) -> Crash<'_> {
        let Exception { type_name, message, frames, .. } = &self.exception;
        let line = frames.last().and_then(|frame| Some((file_named(program, &frame.file)?, frame.line)));
        Crash { type_name, message, line }
    }

    pub(super) fn placed(self, program: &Program, recording: &Recording) -> Exception {
        let term = recording.failure.and_then(|failure| program.term_of(recording[failure].term));
        let pointed_at = self.place.and_then(|(file, [line, column, end_line, end_column])| {
            let (line, column) = (line.unwrap_or(1).max(1), column.unwrap_or(1).max(1));
            let (end_line, end_column) = end_line.zip(end_column).unwrap_or_default().max((line, column + 1));
            Some(Span {
                file: file_named(program, &file)?,
                line,
                column,
                end_line,
                end_column: end_column.max(1),
            })
        });
        Exception { span: pointed_at.or(term.map(|term| program[term].span)), term, ..self.exception }
    }
}

/// From 3.13 Python colours its traceback on a terminal.
fn without_colour(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |plain, part| plain + part.split_once('m').map_or(part, |(_, rest)| rest))
}
