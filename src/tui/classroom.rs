//! A class's submissions, grouped by cause, with a way into each diagnosis.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::canvas::{Canvas, List, Surface, fit, padded};
use super::keys::Action;
use super::screen::Screen;
use super::session::Session;
use super::state::{App, Pane, moved};
use super::theme::Ink;
use crate::diagnosis::Diagnosis;
use crate::error::Result;
use crate::text::cells;

const PATIENCE: Duration = Duration::from_millis(250);
/// The lists scroll and take clicks under the names of a diagnosis's panes.
const CAUSES: Pane = Pane::Suspects;
const MEMBERS: Pane = Pane::Trail;

/// Gives a member's diagnosis, without names if they are hidden.
pub(super) type Open<'a> = &'a dyn Fn(usize, bool) -> Result<Diagnosis>;

/// All that is shown of a class.
#[derive(Default)]
pub(crate) struct Roll {
    pub(crate) title: String,
    pub(crate) groups: Vec<Group>,
    /// The same, for the projector.
    pub(crate) anonymous: Vec<Group>,
    pub(crate) hides_names: bool,
    /// A line for each test.
    pub(crate) tests: Vec<String>,
}

/// Submissions that failed for one cause.
pub(crate) struct Group {
    pub(crate) cause: String,
    /// A typical line, or a diff that mends it.
    pub(crate) example: Vec<String>,
    pub(crate) members: Vec<Member>,
}

pub(crate) struct Member {
    /// What `browse` passes to `open`.
    pub(crate) index: usize,
    pub(crate) name: String,
    pub(crate) detail: String,
}

pub(super) struct Classroom<'a> {
    roll: &'a Roll,
    hides_names: bool,
    group: usize,
    member: usize,
    test: usize,
    focus: Pane,
    trouble: Option<String>,
}

impl<'a> Classroom<'a> {
    pub(super) fn new(roll: &'a Roll) -> Self {
        Self {
            roll,
            hides_names: roll.hides_names,
            group: 0,
            member: 0,
            test: 0,
            focus: CAUSES,
            trouble: None,
        }
    }

    pub(super) fn browse(&mut self, screen: &mut Screen, open: Open) -> Result<bool> {
        let mut surface = Surface::default();
        loop {
            screen.draw(|frame, theme| {
                if let Some(mut canvas) = Canvas::new(frame.buffer_mut(), theme, &mut surface) {
                    self.draw(&mut canvas);
                }
            })?;
            let action = match screen.next_event(PATIENCE)?.and_then(|event| surface.action_of(&event)) {
                Some(Action::Quit) => return Ok(self.hides_names),
                Some(action) => action,
                None => continue,
            };
            let Some(member) = self.apply(action) else { continue };
            match open(member.index, self.hides_names) {
                Ok(diagnosis) => {
                    let mut app = App::new(diagnosis, false);
                    app.announce(Ink::Focus, format!("{}. Press q to go back to the class.", member.name));
                    Session { screen, guide: None }.explore(&mut app, None)?;
                }
                Err(error) => self.trouble = Some(format!("{}: {error}", member.name)),
            }
        }
    }

    fn groups(&self) -> &'a [Group] {
        if self.hides_names { &self.roll.anonymous } else { &self.roll.groups }
    }

    fn members(&self) -> &'a [Member] {
        self.groups().get(self.group).map_or(&[], |group| &group.members)
    }

    /// Gives the member to open, if the action asks for one.
    pub(super) fn apply(&mut self, action: Action) -> Option<&'a Member> {
        self.trouble = None;
        match (action, self.focus) {
            (Action::Next, _) => self.hides_names = !self.hides_names,
            (Action::Show(Pane::Tests), Pane::Tests) => self.focus = CAUSES,
            (Action::Show(Pane::Tests), _) if !self.roll.tests.is_empty() => self.focus = Pane::Tests,
            (Action::Click(Pane::Tests, Some(row)), _) => self.test = row,
            (Action::Move(rows), Pane::Tests) | (Action::Scroll(Pane::Tests, rows), _) => {
                self.test = moved(self.test, rows, self.roll.tests.len());
            }
            (Action::Choose | Action::Right, MEMBERS) => return self.members().get(self.member),
            (Action::Click(MEMBERS, Some(row)), MEMBERS) if row == self.member => {
                return self.members().get(row);
            }
            (Action::Click(MEMBERS, Some(row)), _) => (self.focus, self.member) = (MEMBERS, row),
            (Action::Click(_, Some(row)), _) => (self.focus, self.group, self.member) = (CAUSES, row, 0),
            (Action::Choose | Action::Right | Action::Cycle { .. }, CAUSES) => self.focus = MEMBERS,
            (Action::Left | Action::Back | Action::Cycle { .. }, _) => self.focus = CAUSES,
            (Action::Move(rows), CAUSES) | (Action::Scroll(CAUSES, rows), _) => {
                (self.group, self.member) = (moved(self.group, rows, self.groups().len()), 0);
            }
            (Action::Move(rows) | Action::Scroll(_, rows), _) => {
                self.member = moved(self.member, rows, self.members().len())
            }
            _ => {}
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let [header, body, footer] =
            Layout::vertical([Length(1), Fill(1), Length(1)]).areas(canvas.buffer.area);
        let title =
            vec![canvas.span(Ink::Dim, "rootward  "), canvas.span(Ink::Text, &self.roll.title).bold()];
        canvas.put(padded(header), &Line::from(title));
        if self.focus == Pane::Tests {
            let inner = canvas.frame(body, Pane::Tests, "How many failed each test", true);
            canvas.list(
                self.list(Pane::Tests, self.roll.tests.len(), self.test),
                inner,
                |canvas, index, _| canvas.span(Ink::Text, &self.roll.tests[index]).into(),
            );
        } else {
            let height = (self.groups().len().min(100) as u16 + 2).min(body.height / 2);
            let [causes, members] = Layout::vertical([Length(height), Fill(1)]).areas(body);
            self.draw_causes(canvas, causes);
            self.draw_group(canvas, members);
        }
        self.draw_footer(canvas, footer);
    }

    fn list(&self, pane: Pane, length: usize, cursor: usize) -> List {
        List { pane, length, cursor: Some(cursor), has_focus: self.focus == pane }
    }

    fn draw_causes(&self, canvas: &mut Canvas, area: Rect) {
        let inner = canvas.frame(area, CAUSES, "Students, by cause", self.focus == CAUSES);
        canvas.list(self.list(CAUSES, self.groups().len(), self.group), inner, |canvas, index, _| {
            let Group { cause, members, .. } = &self.groups()[index];
            Line::from(vec![
                canvas.span(Ink::Suspect, format!("{:>4}  ", members.len())),
                canvas.span(Ink::Text, cause),
            ])
        });
    }

    /// Its title again if the list had to cut it, its example, and its members.
    fn draw_group(&self, canvas: &mut Canvas, area: Rect) {
        let Some(Group { cause, example, members }) = self.groups().get(self.group) else { return };
        let inner = canvas.frame(area, MEMBERS, "Submissions", self.focus == MEMBERS);
        let is_cut = cells::width(cause) + 8 > inner.width.into();
        let mut lines = if is_cut { canvas.prose(cause, padded(inner).width) } else { Vec::new() };
        let ink = |line: &str| if line.starts_with('+') { Ink::Value } else { Ink::Suspect };
        lines.extend(example.iter().map(|line| Line::from(canvas.span(ink(line), line))));
        let height = (lines.len() as u16 + u16::from(!lines.is_empty())).min(inner.height.saturating_sub(2));
        let [top, rest] = Layout::vertical([Length(height), Fill(1)]).areas(inner);
        canvas.put_lines(padded(top), lines);
        let longest = members.iter().map(|member| cells::width(&member.name)).max().unwrap_or(0);
        canvas.list(self.list(MEMBERS, members.len(), self.member), rest, |canvas, index, width| {
            let Member { name, detail, .. } = &members[index];
            Line::from(vec![
                canvas.span(Ink::Text, fit(name, longest.min(width / 3)) + "  "),
                canvas.span(Ink::Dim, detail),
            ])
        });
    }

    fn draw_footer(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(trouble) = &self.trouble {
            return canvas.put(padded(area), &canvas.span(Ink::Failure, trouble).into());
        }
        let (is_top, is_tests) = (self.focus == CAUSES, self.focus == Pane::Tests);
        let items = [
            (true, ("↑↓", "choose", None)),
            (!is_tests, ("enter", if is_top { "students" } else { "open" }, Some(Action::Choose))),
            (!is_top, ("esc", "back", Some(Action::Back))),
            (is_top && !self.roll.tests.is_empty(), ("t", "tests", Some(Action::Show(Pane::Tests)))),
            (
                !is_tests,
                ("n", if self.hides_names { "show names" } else { "hide names" }, Some(Action::Next)),
            ),
            (true, ("q", "quit", Some(Action::Quit))),
        ];
        canvas.footer(
            area,
            &Vec::from_iter(items.into_iter().filter_map(|(is_shown, item)| is_shown.then_some(item))),
        );
    }
}
