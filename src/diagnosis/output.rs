//! "Why did it print this?": a diagnosis of one line of output.

use rustc_hash::FxHashSet;

use super::build::terms_of;
use super::{Diagnosis, hints};
use crate::error::{Error, Result};
use crate::run::Printed;
use crate::slice::Slice;
use crate::syntax::place;
use crate::text::cells::truncate;
use crate::text::words::count;

const QUOTED_WIDTH: usize = 70;

impl Diagnosis {
    /// Explains a line of the output, counted from 1, instead of any failure.
    pub(crate) fn about_output(self, line: u64) -> Result<Self> {
        let (program, recording) = (&self.run.program, &self.run.recording);
        let pieces: Vec<_> =
            recording.printed.iter().filter_map(|piece| Some((piece, part_on(piece, line)?))).collect();
        let visible = || pieces.iter().rev().filter(|(_, text)| !text.trim().is_empty());
        let main = visible().find(|(piece, _)| !piece.is_prompt).or(visible().next()).or(pieces.last());
        let Some(&(main, _)) = main else { return Err(self.no_such_line(line)) };

        let text: String = pieces.iter().map(|&(_, text)| text).collect();
        let printer = place(program, program[recording[main.call].term].span);
        let mut ladder = vec![format!("\"{}\" was printed on {printer}.", truncate(&text, QUOTED_WIDTH))];
        let mut values: Vec<_> =
            visible().rev().flat_map(|(piece, _)| hints::printed(&self.run, piece)).collect();
        let mut said = FxHashSet::default();
        values.retain(|sentence| said.insert(sentence.clone()));
        ladder.extend((!values.is_empty()).then(|| values[values.len().saturating_sub(3)..].join(" ")));

        let starts: Vec<_> = pieces.iter().flat_map(|(piece, _)| [piece.event, piece.call]).collect();
        let slice = terms_of(&Slice::new(program, recording, &starts));
        Ok(Self { start: Some(main.call), slice, why_output: Some(line), ..self }.explained(ladder))
    }

    fn no_such_line(&self, line: u64) -> Error {
        let last = self.run.recording.printed.last();
        let total = last.map_or(0, |piece| piece.line + piece.text.lines().count() as u64);
        Error::Usage(if line > total {
            format!("the output has no line {line}: the program printed {}", count(total, "line"))
        } else {
            format!("line {line} of the output was not kept: choose one nearer its start or its end")
        })
    }
}

fn part_on(piece: &Printed, line: u64) -> Option<&str> {
    piece.text.lines().nth(line.checked_sub(piece.line + 1)?.try_into().ok()?)
}
