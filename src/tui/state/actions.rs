//! What each action does.

use strum::VariantArray;

use super::{App, Command, Pane, Stepper, moved};
use crate::tui::keys::Action;

use super::DISTRUSTED;

const TOP_RUNG: u8 = 4;

impl App {
    pub(in crate::tui) fn apply(&mut self, action: Action) -> Option<Command> {
        self.reply = None;
        if self.shows_help {
            match action {
                Action::Move(rows) | Action::Scroll(_, rows) => self.scroll(Pane::Hint, rows),
                _ => self.shows_help = false,
            }
            return None;
        }
        match action {
            Action::Quit => return Some(Command::Quit),
            Action::Next => return Some(Command::Next),
            Action::Edit | Action::Run { .. } if !self.is_live => {
                self.say("This is a recording, so it cannot be edited or run here.");
            }
            Action::Edit => return Some(Command::Edit),
            Action::Run { same_input } => return Some(Command::Run { same_input }),
            Action::Move(rows) => self.move_in(self.focus, rows),
            Action::Scroll(
                pane @ (Pane::Suspects | Pane::Trail | Pane::Steps | Pane::Variables | Pane::Picture),
                rows,
            ) => {
                self.give_focus(pane);
                self.move_in(pane, rows.signum());
            }
            Action::Scroll(pane, rows) => self.scroll(pane, rows),
            Action::Click(pane, row) => self.click(pane, row),
            Action::Draw(view) => self.toggle_picture(view),
            Action::Left if self.focus == Pane::Picture => self.pick(0, -1),
            Action::Right if self.focus == Pane::Picture => self.pick(0, 1),
            Action::Left => self.go_left(),
            Action::Right => self.go_right(),
            Action::Choose => self.choose(),
            Action::Back if self.zoomed.is_some() => self.zoomed = None,
            Action::Back if self.asked_at.is_some() && self.stepper.is_none() => {
                (self.stepper, self.focus) = (self.asked_at.take(), Pane::Steps);
                self.tab = if self.offers(Pane::Picture) { Pane::Picture } else { Pane::Console };
            }
            Action::Back => self.go_home(),
            Action::Cycle { forward } => self.cycle(forward),
            Action::Turn { forward } => self.turn(forward),
            Action::Hint => self.climb(1),
            Action::EarlierHint => self.climb(-1),
            Action::Show(pane) => self.show(pane),
            Action::Step if self.stepper.is_some() => self.go_home(),
            Action::Step => self.begin_stepping(),
            Action::Correct => return self.correct(),
            Action::WhyNot => self.ask_why_not(),
            Action::Update => self.update(),
            Action::Zoom => self.zoomed = self.zoomed.xor(Some(self.focus)),
            Action::Help => self.shows_help = true,
        }
        if self.zoomed.is_some() {
            let keeps_source = self.zoomed == Some(Pane::Source)
                && matches!(action, Action::Left | Action::Right | Action::Move(_));
            self.zoomed = Some(if keeps_source { Pane::Source } else { self.focus });
        }
        None
    }

    fn say(&mut self, reply: impl Into<String>) {
        self.reply = Some(reply.into());
    }

    fn scroll(&mut self, pane: Pane, rows: isize) {
        let scrolled = self.scrolled.entry(pane).or_default();
        *scrolled = scrolled.saturating_add(rows);
    }

    fn move_in(&mut self, pane: Pane, rows: isize) {
        match pane {
            Pane::Suspects => {
                self.suspect = moved(self.suspect, rows, self.diagnosis.suspects.len());
                self.follow_suspect();
            }
            Pane::Trail => self.walk.cursor = moved(self.walk.cursor, rows, self.walk.rows.len()),
            Pane::Steps => self.step(
                |stepper, run| stepper.move_by(run, rows),
                if rows < 0 { "The run begins here." } else { "The run ends here." },
            ),
            Pane::Variables => {
                if let Some(stepper) = &mut self.stepper {
                    stepper.variable = moved(stepper.variable, rows, stepper.bindings.len());
                }
            }
            Pane::Picture => self.pick(rows, 0),
            Pane::Console => {
                self.output_line = moved(self.output_line, rows, self.lines_printed());
                if self.walk.question.is_some() && self.stepper.is_none() {
                    self.ask_about_output();
                }
            }
            Pane::Tests => self.test = moved(self.test, rows, self.diagnosis.tests.len()),
            Pane::Source | Pane::Hint | Pane::Error | Pane::Verdict => self.scroll(pane, rows),
        }
    }

    /// How many lines of output there are, or were at the present step.
    pub(in crate::tui) fn lines_printed(&self) -> usize {
        let Some(stepper) = &self.stepper else { return self.output.len() };
        let is_printed = |call| call <= stepper.step().last;
        self.output.iter().rposition(|line| line.call.is_some_and(is_printed)).map_or(0, |last| last + 1)
    }

    fn click(&mut self, pane: Pane, row: Option<usize>) {
        let had_focus = self.focus == pane;
        self.give_focus(pane);
        let Some(row) = row else { return };
        let cursor = match (pane, &self.stepper) {
            (Pane::Steps, _) => return self.step(|stepper, run| stepper.go_to_entry(run, row), ""),
            (Pane::Variables, Some(stepper)) => stepper.variable,
            (Pane::Picture, _) => {
                self.picture().and_then(|picture| self.picked(&picture)).map_or(row, |value| value.0)
            }
            (Pane::Suspects, _) => self.suspect,
            (Pane::Trail, _) => self.walk.cursor,
            (Pane::Console, _) => self.output_line,
            _ => self.test,
        };
        match row as isize - cursor as isize {
            0 if had_focus => self.choose(),
            rows => self.move_in(pane, rows),
        }
    }

    fn give_focus(&mut self, pane: Pane) {
        self.focus = pane;
        match pane {
            Pane::Hint | Pane::Console | Pane::Error | Pane::Verdict | Pane::Tests => self.tab = pane,
            Pane::Suspects => self.follow_suspect(),
            Pane::Trail if self.tab != Pane::Tests => self.tab = Pane::Hint,
            _ => {}
        }
        if !self.offers(self.tab) {
            self.tab = Pane::Console;
        }
    }

    fn cycle(&mut self, forward: bool) {
        let is_upper = |pane| {
            matches!(pane, Pane::Suspects | Pane::Trail | Pane::Steps | Pane::Variables | Pane::Source)
        };
        let (stepping, lower) = (
            self.stepper.is_some(),
            if self.ladder(self.chosen_suspect()).0.is_empty() && self.tab == Pane::Hint {
                Pane::Console
            } else {
                self.tab
            },
        );
        let mut panes: Vec<_> = Pane::VARIANTS
            .iter()
            .copied()
            .filter(|&pane| self.offers(pane) && (is_upper(pane) || pane == lower))
            .collect();
        if !forward {
            panes.reverse();
        }
        let next = panes.iter().position(|&pane| pane == self.focus).map_or(0, |place| place + 1);
        self.give_focus(if stepping && matches!(self.focus, Pane::Variables | Pane::Picture) && forward {
            Pane::Steps
        } else {
            panes[next % panes.len()]
        });
    }

    fn show(&mut self, pane: Pane) {
        match pane {
            _ if self.focus == pane && self.stepper.is_none() => self.go_home(),
            _ if self.offers(pane) => self.give_focus(pane),
            Pane::Tests => {
                self.say("No tests were given. To use some, run rootward --tests FOLDER script.py")
            }
            Pane::Error => self.say("Python reported no error in this run."),
            _ => self.say("There is no ranking to judge in this run."),
        }
    }

    fn go_left(&mut self) {
        if self.stepper.is_some() {
            self.focus = Pane::Steps;
            return self
                .step(Stepper::leave_call, "This step is not inside a call. Press ↑ to go back in time.");
        }
        if matches!(self.focus, Pane::Console | Pane::Tests) {
            return self.choose();
        }
        self.walk_trail(
            |walk, run| walk.go_back(run),
            "The trail ends here. Press → to see where this went.",
        );
    }

    fn go_right(&mut self) {
        if self.stepper.is_some() {
            self.focus = Pane::Steps;
            return self
                .step(Stepper::enter_call, "This step calls none of your functions. Press ↓ for the next.");
        }
        self.walk_trail(
            |walk, _| walk.go_forward(),
            "The trail starts here. Press ← to see where this came from.",
        );
    }

    fn walk_trail(&mut self, go: impl FnOnce(&mut super::Walk, &crate::run::Run) -> bool, at_end: &str) {
        if !self.offers(Pane::Trail) {
            return self.say("There is no trail to follow in this run.");
        }
        let mut walk = std::mem::take(&mut self.walk);
        if !go(&mut walk, self.run()) {
            self.say(at_end);
        }
        self.walk = walk;
        self.tab = Pane::Hint;
        self.focus = Pane::Trail;
    }

    fn choose(&mut self) {
        match self.focus {
            Pane::Console if self.lines_printed() == 0 => self.say("There is no output to ask about."),
            Pane::Console => {
                self.output_line = self.output_line.min(self.lines_printed() - 1);
                self.stepper = None;
                self.ask_about_output();
                if self.offers(Pane::Trail) {
                    self.give_focus(Pane::Trail);
                }
            }
            Pane::Steps | Pane::Variables | Pane::Picture => self.ask_about_step(),
            Pane::Tests => self.open_chosen_test(),
            Pane::Trail => self.go_left(),
            _ => self.climb(1),
        }
    }

    fn ask_about_step(&mut self) {
        let Some(stepper) = &self.stepper else { return };
        let (event, question) = match stepper.bindings.get(stepper.variable) {
            Some(binding) if self.focus == Pane::Variables => {
                (Some(binding.cause), format!("Why this {}?", binding.name))
            }
            _ if self.focus == Pane::Picture => (
                self.picture().and_then(|picture| self.picked(&picture)).map(|value| value.2),
                "Why this value?".into(),
            ),
            _ => (stepper.step().result, "Why this step?".into()),
        };
        if event.is_some() {
            self.follow(event, None, Some(question));
            self.asked_at = self.stepper.take();
            self.give_focus(Pane::Trail);
        }
    }

    fn open_chosen_test(&mut self) {
        let test = &self.diagnosis.tests[self.test];
        let (Some(_), Some(start)) = (&test.run, test.start) else {
            return self.say("Only a failing test whose run was kept has a trail.");
        };
        let question = format!("Why {} failed", test.name);
        self.open_test(Some(self.test));
        self.follow(Some(start), None, Some(question));
        self.focus = Pane::Trail;
    }

    fn begin_stepping(&mut self) {
        let event = match self.focus {
            Pane::Console if self.diagnosis.start.is_none() => None,
            Pane::Console => self.output.get(self.output_line).and_then(|line| line.call),
            _ => self.subject().and_then(|(_, event)| event).or(self.start()),
        };
        self.stepper = Stepper::new(self.run(), event);
        match self.stepper {
            Some(_) => (self.focus, self.tab) = (Pane::Steps, Pane::Console),
            None => self.say("No step of the program ran."),
        }
    }

    fn turn(&mut self, forward: bool) {
        if self.stepper.is_none() {
            self.begin_stepping();
        }
        let at_end =
            if forward { "No loop here has another turn." } else { "No loop here has an earlier turn." };
        self.step(|stepper, run| stepper.turn(run, forward), at_end);
    }

    fn step(&mut self, go: impl FnOnce(&mut Stepper, &crate::run::Run) -> bool, at_end: &str) {
        let Some(mut stepper) = self.stepper.take() else { return };
        if !go(&mut stepper, self.run()) {
            self.say(at_end);
        }
        self.stepper = Some(stepper);
    }

    /// Brings the hints to the front, or if they are there, moves along them.
    fn climb(&mut self, rungs: isize) {
        let (hints, rung) = self.ladder(self.chosen_suspect());
        let (length, next) = (hints.len(), moved(rung, rungs, hints.len()));
        if length == 0 {
            return self.say("There are no hints for this run. Press s to step through it.");
        }
        let is_away = self.stepper.is_some() || self.walk.question.is_some();
        if is_away || self.tab != Pane::Hint || self.explains_trail() {
            self.go_home();
            self.give_focus(if self.offers(Pane::Suspects) { Pane::Suspects } else { Pane::Hint });
        } else if next != rung {
            self.rungs.insert(self.chosen_suspect().map(|suspect| suspect.term), next);
        } else if rungs > 0 {
            self.say(match self.diagnosis.hint_cap {
                cap if cap < TOP_RUNG && length == usize::from(cap) => {
                    format!("Hints are set to stop at {cap}. The rest is yours to find.")
                }
                _ if self.is_live => {
                    "That is the last hint. Press e to edit, or H for the hint before.".into()
                }
                _ => "That is the last hint. Press H for the one before.".into(),
            });
        }
        if self.zoomed.is_some() {
            self.focus = Pane::Hint;
        }
    }

    fn update(&mut self) {
        let Some(revised) = self.revised.take() else { return self.say("The list is up to date.") };
        (self.diagnosis, self.suspect) = (revised, 0);
        self.news.take_if(|news| news.text.ends_with(DISTRUSTED));
        self.go_home();
    }
}
