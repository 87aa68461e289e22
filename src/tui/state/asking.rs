//! The student's own questions: this output is wrong, and why did that line never run?

use super::{App, Command, Pane};
use crate::diagnosis::{Asked, why_not};
use crate::run::Ending;
use crate::syntax::{FileId, TermId};
use crate::tui::theme::Ink;

impl App {
    /// Whether the run on screen is the student's real one, and went to its end.
    pub(super) fn can_correct(&self) -> bool {
        let is_own = self.diagnosis.tests.is_empty() || self.diagnosis.asked == Some(Asked::Output);
        self.is_live && is_own && self.run().ending == Ending::Finished
    }

    pub(super) fn correct(&mut self) -> Option<Command> {
        let is_whole = self.output.iter().take(self.output_line + 1).all(|line| line.event.is_some());
        let reply = match self.run().ending {
            _ if !self.is_live => "This is a recording, so its output cannot be corrected here.",
            Ending::Finished if !self.can_correct() => "The tests already say what the output should be.",
            Ending::Finished
                if self.stepper.is_some() || (self.focus != Pane::Console && !self.output.is_empty()) =>
            {
                (self.stepper, self.focus, self.tab) = (None, Pane::Console, Pane::Console);
                "Choose the line that is wrong, and press x again."
            }
            Ending::Finished if !is_whole => "Too much was printed before this line. Choose an earlier one.",
            Ending::Finished => return Some(Command::Correct),
            _ => "Mend the error first, so that the program gets to its end.",
        };
        self.reply = Some(reply.into());
        None
    }

    /// The first statement of each stretch of the script that never ran.
    pub(super) fn unreached_blocks(&self) -> Vec<TermId> {
        let (run, mut firsts) = (self.run(), self.run().unreached(FileId::SCRIPT));
        let (program, all) = (&run.program, firsts.clone());
        firsts.retain(|&id| {
            let Some(parent) = program[id].parent else { return true };
            let before = program.children(parent, program[id].role).rfind(|&other| other < id);
            before.or(program.statement_of(parent)).is_none_or(|other| all.binary_search(&other).is_err())
        });
        firsts
    }

    /// Answers for the next such stretch, each time that it is asked.
    pub(super) fn ask_why_not(&mut self) {
        let blocks = self.unreached_blocks();
        let next = blocks.iter().find(|&&id| Some(id) > self.unreached).or(blocks.first());
        let Some(&statement) = next else {
            let is_known = self.run().shows_all_of(FileId::SCRIPT);
            self.reply =
                Some(if is_known { "Every line ran." } else { "It is not known which lines ran." }.into());
            return;
        };
        let (start, mut ladder) = why_not(self.run(), statement);
        ladder.truncate(self.diagnosis.hint_cap.into());
        (self.unreached, self.stepper) = (Some(statement), None);
        let line = self.run().program.line(self.run().program[statement].span);
        self.follow(start, None, Some(format!("Why not line {line}?")));
        if start.is_some() {
            (self.walk.answer, self.focus, self.tab) = (Some(ladder.join(" ")), Pane::Trail, Pane::Hint);
        } else {
            self.go_home();
            self.announce(Ink::Text, ladder.join(" "));
        }
        self.reply = (blocks.len() > 1).then(|| "Press y for the next line that never ran.".into());
    }
}
