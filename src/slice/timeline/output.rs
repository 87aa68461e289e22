//! A run's output as lines, each tied to the event that wrote it.

use crate::run::{EventId, Printed, Run};
use crate::syntax::Kind;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OutputLine {
    pub(crate) text: String,
    /// What was typed at the prompt that ends the line.
    pub(crate) answer: Option<String>,
    /// Where its trail begins. Unset for a line that stands for output which was not kept.
    pub(crate) event: Option<EventId>,
    /// The call that wrote it last.
    pub(crate) call: Option<EventId>,
}

/// The lines as a terminal showed them, where an answer to a prompt ends its line.
pub(crate) fn output_lines(run: &Run) -> Vec<OutputLine> {
    let mut page = Page::default();
    let mut offset = 0;
    for pieces in
        run.recording.printed.chunk_by(|one, next| one.is_prompt && next.is_prompt && one.call == next.call)
    {
        let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
        if first.offset > offset && !page.lines.is_empty() {
            page.end_line();
            page.lines
                .push(OutputLine {
                    text: "… output that was not kept …".into(), ..OutputLine::default()
                });
        }
        offset = last.offset + last.text.chars().count() as u64;
        // On a terminal, the answer and its line end are echoed after the prompt.
        let written = match pieces {
            [prompt @ .., _answer, end] if end.text == "\n" => prompt,
            _ => pieces,
        };
        written.iter().for_each(|printed| page.write(run, printed));
        if last.is_prompt {
            page.line.answer = run.recording[last.call].value.as_ref().and_then(|value| value.string.clone());
            (page.line.event, page.line.call) = (Some(last.call), Some(last.call));
            page.end_line();
        }
    }
    page.end_line();
    page.lines
}

#[derive(Default)]
struct Page {
    lines: Vec<OutputLine>,
    line: OutputLine,
    shows_a_value: bool,
}

impl Page {
    fn write(&mut self, run: &Run, printed: &Printed) {
        for piece in printed.text.split_inclusive('\n') {
            self.line.text += piece.trim_end_matches('\n');
            self.line.call = Some(printed.call);
            // One computed value is the likely question; of several, the call shows them all.
            if is_computed(run, printed) {
                self.line.event = Some(if self.shows_a_value { printed.call } else { printed.event });
                self.shows_a_value = true;
            }
            self.line.event.get_or_insert(printed.call);
            if piece.ends_with('\n') {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        self.lines.extend(Some(std::mem::take(&mut self.line)).filter(|line| line.event.is_some()));
        self.shows_a_value = false;
    }
}

fn is_computed(run: &Run, printed: &Printed) -> bool {
    printed.event != printed.call && run.program[run.recording[printed.event].term].kind != Kind::Constant
}
