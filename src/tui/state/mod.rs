//! What the student is looking at in a diagnosis. Actions change it, and the panes draw it.

mod actions;
mod asking;
mod pictures;
mod stepper;
mod walk;

pub(super) use super::keys::Pane;
pub(super) use stepper::{Stepper, moved};
pub(super) use walk::Walk;

use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::{Action, key_for};
use super::theme::Ink;
use crate::diagnosis::{Diagnosis, Outcome, Suspect};
use crate::oracle::Level;
use crate::run::{EventId, Run};
use crate::slice::{OutputLine, Slice, output_lines};
use crate::syntax::{FileId, Span, TermId};
use crate::text::words::count;

const DISTRUSTED: &str = "These suspects may well be wrong. Press ← to follow the trail instead.";

/// What only the session can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Edit,
    Run {
        same_input: bool,
    },
    /// Ask what the chosen line of output should have been.
    Correct,
    Next,
    Quit,
}

/// One message above the panes.
#[derive(Clone, Debug)]
pub(super) struct Notice {
    pub(super) ink: Ink,
    pub(super) text: String,
}

pub(super) struct App {
    pub(super) diagnosis: Diagnosis,
    /// A better answer that would reorder the list, kept until the student asks for it.
    pub(super) revised: Option<Diagnosis>,
    /// While edits are being tried: how many have been, and the most that will be.
    pub(super) search: Option<(usize, usize)>,
    /// Whether the program can be edited and run.
    pub(super) is_live: bool,
    pub(super) focus: Pane,
    /// Which of the lower panes is in front.
    pub(super) tab: Pane,
    pub(super) zoomed: Option<Pane>,
    pub(super) shows_help: bool,
    pub(super) suspect: usize,
    pub(super) walk: Walk,
    pub(super) stepper: Option<Stepper>,
    pub(super) output: Vec<OutputLine>,
    pub(super) output_line: usize,
    pub(super) test: usize,
    /// A failing test whose run is shown in place of the diagnosis's own.
    pub(super) opened_test: Option<usize>,
    /// The lines that the start of the trail depends on.
    pub(super) relevant: FxHashSet<(FileId, u32)>,
    /// News about the run, which stays until other news replaces it.
    pub(super) news: Option<Notice>,
    /// The answer to the last key, which goes with the next.
    pub(super) reply: Option<String>,
    /// Rows that the student has scrolled each pane by since it was last drawn.
    pub(super) scrolled: FxHashMap<Pane, isize>,
    /// The room that a picture had when it was last drawn.
    pub(super) picture_width: usize,
    /// The statement that was last asked about, of those that never ran.
    unreached: Option<TermId>,
    /// The step that a question was asked at, to go back to.
    asked_at: Option<Stepper>,
    /// The rung, from 0, that each suspect's ladder is on.
    rungs: FxHashMap<Option<TermId>, usize>,
}

impl App {
    pub(super) fn new(diagnosis: Diagnosis, is_live: bool) -> Self {
        let mut app = Self {
            test: diagnosis.tests.iter().position(|test| test.outcome.is_failure()).unwrap_or(0),
            diagnosis,
            revised: None,
            search: None,
            is_live,
            focus: Pane::Hint,
            tab: Pane::Hint,
            zoomed: None,
            shows_help: false,
            suspect: 0,
            walk: Walk::default(),
            stepper: None,
            output: Vec::new(),
            output_line: 0,
            opened_test: None,
            relevant: FxHashSet::default(),
            news: None,
            reply: None,
            scrolled: FxHashMap::default(),
            picture_width: 76,
            unreached: None,
            asked_at: None,
            rungs: FxHashMap::default(),
        };
        app.open_test(None);
        app.go_home();
        if app.offers(Pane::Tests) {
            app.tab = Pane::Tests;
            app.focus = if app.focus == Pane::Console { Pane::Tests } else { app.focus };
        }
        if !app.diagnosis.advice.is_empty() {
            let key = key_for(Action::Show(Pane::Verdict));
            app.announce(
                Ink::Warning,
                format!("There is advice on each line marked !. Press {key} to read it."),
            );
        }
        if let dropped @ 1.. = app.run().recording.dropped {
            app.announce(
                Ink::Dim,
                format!("A long run: {} from its middle could not be kept.", count(dropped, "step")),
            );
        }
        if let Some(difference) = app
            .diagnosis
            .explanation
            .first()
            .filter(|_| app.offers(Pane::Tests) && app.diagnosis.asked.is_some())
        {
            app.announce(Ink::Text, difference.clone());
        }
        if app.is_distrusted() {
            let before = app.news.take().map(|news| news.text + "\n").unwrap_or_default();
            app.announce(Ink::Warning, before + DISTRUSTED);
        }
        app
    }

    pub(super) fn announce(&mut self, ink: Ink, text: impl Into<String>) {
        self.news = Some(Notice { ink, text: text.into() });
    }

    pub(super) fn run(&self) -> &Run {
        self.opened_test
            .and_then(|test| self.diagnosis.tests[test].run.as_ref())
            .unwrap_or(&self.diagnosis.run)
    }

    pub(super) fn start(&self) -> Option<EventId> {
        self.opened_test.map_or(self.diagnosis.start, |test| self.diagnosis.tests[test].start)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.diagnosis.outcome != Outcome::Finished && !self.diagnosis.is_about_a_line()
    }

    pub(super) fn chosen_suspect(&self) -> Option<&Suspect> {
        self.diagnosis.suspects.get(self.suspect)
    }

    pub(super) fn is_distrusted(&self) -> bool {
        is_distrusted(&self.diagnosis)
    }

    /// The hints for a suspect, or for the failure if it blames no term, and the one reached.
    pub(super) fn ladder<'a>(&'a self, suspect: Option<&'a Suspect>) -> (&'a [String], usize) {
        let hints = suspect.map_or(&self.diagnosis.explanation, |suspect| &suspect.hints);
        let hints = &hints[..hints.len().min(self.diagnosis.hint_cap.into())];
        let rung = self.rungs.get(&suspect.map(|suspect| suspect.term)).copied().unwrap_or(0);
        (hints, rung.min(hints.len().saturating_sub(1)))
    }

    /// Whether the pane has anything to show at present.
    pub(super) fn offers(&self, pane: Pane) -> bool {
        let diagnosis = &self.diagnosis;
        let is_stepping = self.stepper.is_some();
        match pane {
            Pane::Suspects => {
                !is_stepping
                    && !diagnosis.suspects.is_empty()
                    && self.walk.question.is_none()
                    && self.opened_test.is_none()
            }
            Pane::Trail => !is_stepping && !self.walk.rows.is_empty(),
            Pane::Steps => is_stepping,
            Pane::Variables => is_stepping && self.tab != Pane::Picture,
            Pane::Picture => self.stepper.as_ref().is_some_and(|stepper| stepper.view.is_some()),
            Pane::Source | Pane::Console => true,
            Pane::Hint => !self.ladder(self.chosen_suspect()).0.is_empty() || self.explains_trail(),
            Pane::Error => self.run().exception.is_some() || !self.run().stderr.text.is_empty(),
            Pane::Verdict => {
                diagnosis.verdict.is_some() || !diagnosis.notes.is_empty() || !diagnosis.advice.is_empty()
            }
            Pane::Tests => !diagnosis.tests.is_empty(),
        }
    }

    /// While the student walks the trail, the hint's place tells of the row they are on.
    pub(super) fn explains_trail(&self) -> bool {
        self.focus == Pane::Trail
    }

    /// Whether the footer should name the action.
    pub(super) fn can(&self, action: Action) -> bool {
        match action {
            Action::Edit | Action::Run { .. } => self.is_live,
            Action::Correct => self.can_correct(),
            Action::WhyNot => !self.unreached_blocks().is_empty(),
            Action::Hint => !self.ladder(self.chosen_suspect()).0.is_empty(),
            Action::Step => !self.run().recording.events.is_empty(),
            Action::Left | Action::Right => self.offers(Pane::Trail) || self.stepper.is_some(),
            Action::Back => self.focus != self.home() || self.zoomed.is_some() || self.stepper.is_some(),
            Action::Move(_) => self.focus != Pane::Hint,
            _ => true,
        }
    }

    /// The node that the source pane points at, and its execution if one is meant.
    pub(super) fn subject(&self) -> Option<(TermId, Option<EventId>)> {
        let of_event = |event: EventId| (self.run().recording[event].term, Some(event));
        if let Some(stepper) = &self.stepper {
            return Some((stepper.step().statement, None));
        }
        match self.chosen_suspect() {
            Some(suspect) if self.offers(Pane::Suspects) && self.focus != Pane::Trail => {
                Some((suspect.term, suspect.event))
            }
            _ => self.walk.row().map(|row| of_event(row.event)),
        }
    }

    /// Where the source pane and the editor go.
    pub(super) fn place(&self) -> Option<Span> {
        let failure = || self.diagnosis.failure_span();
        match self.subject() {
            Some((term, _)) if self.offers(Pane::Suspects) || self.focus != Pane::Hint => {
                Some(self.run().program.header(term))
            }
            subject => failure().or_else(|| Some(self.run().program.header(subject?.0))),
        }
    }

    /// Takes the answer that experiments improved, without moving what the student is reading.
    pub(super) fn revise(&mut self, revised: Diagnosis) {
        let leaders = |diagnosis: &Diagnosis| -> Vec<_> {
            diagnosis.suspects.iter().take((self.suspect + 1).max(3)).map(|suspect| suspect.term).collect()
        };
        let (old, new) = (leaders(&self.diagnosis), leaders(&revised));
        // Distrust puts the trail above the list.
        if old == new && is_distrusted(&self.diagnosis) == is_distrusted(&revised) {
            (self.diagnosis, self.revised) = (revised, None);
            return;
        }
        for suspect in &mut self.diagnosis.suspects {
            if let Some(same) = revised.suspects.iter().find(|other| other.term == suspect.term) {
                suspect.hints.clone_from(&same.hints);
            }
        }
        self.revised = Some(revised);
    }

    /// The best answer so far, whether or not it is the one on screen.
    pub(super) fn into_diagnosis(self) -> Diagnosis {
        self.revised.unwrap_or(self.diagnosis)
    }

    fn home(&self) -> Pane {
        let diagnosis = &self.diagnosis;
        match (diagnosis.suspects.is_empty(), diagnosis.explanation.is_empty(), diagnosis.start) {
            (false, ..) if !self.is_distrusted() => Pane::Suspects,
            (true, false, _) => Pane::Hint,
            (_, _, Some(_)) => Pane::Trail,
            (false, _, None) => Pane::Suspects,
            (true, true, None) if diagnosis.run.exception.is_some() => Pane::Error,
            (true, true, None) => Pane::Console,
        }
    }

    /// Back to the first screen, but with the same suspect and hints.
    fn go_home(&mut self) {
        if self.opened_test.is_some() {
            self.open_test(None);
        }
        self.stepper = None;
        self.focus = self.home();
        self.tab = if matches!(self.focus, Pane::Console | Pane::Error) { self.focus } else { Pane::Hint };
        match self.focus {
            Pane::Console => self.ask_about_output(),
            Pane::Trail => self.follow(self.start(), None, None),
            _ => self.follow_suspect(),
        }
    }

    fn open_test(&mut self, test: Option<usize>) {
        self.opened_test = test;
        self.stepper = None;
        self.output = output_lines(self.run());
        self.output_line = self.output.len().saturating_sub(1);
    }

    fn follow_suspect(&mut self) {
        self.follow(self.diagnosis.start, self.chosen_suspect().cloned(), None);
    }

    fn ask_about_output(&mut self) {
        let event = self.output.get(self.output_line).and_then(|line| line.event);
        self.follow(event, None, Some("Why this line?".into()));
    }

    fn follow(&mut self, start: Option<EventId>, suspect: Option<Suspect>, question: Option<String>) {
        let walk = Walk::new(self.run(), start, suspect.as_ref(), question);
        let Run { program, recording, .. } = self.run();
        let is_own = start == self.diagnosis.start && self.opened_test.is_none();
        let terms = match is_own {
            true => self.diagnosis.slice.clone(),
            false => Slice::new(program, recording, start.as_slice()).terms.into_keys().collect(),
        };
        let lines = |span: Span| (span.line..=span.end_line).map(move |line| (span.file, line));
        self.relevant = terms.into_iter().map(|term| program.header(term)).flat_map(lines).collect();
        (self.walk, self.asked_at) = (walk, None);
    }
}

fn is_distrusted(diagnosis: &Diagnosis) -> bool {
    let is_low = diagnosis.verdict.as_ref().is_some_and(|verdict| verdict.level == Level::Distrust);
    is_low && diagnosis.start.is_some()
}
