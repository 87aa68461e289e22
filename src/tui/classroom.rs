//! A class's submissions, grouped by cause, with a way into each diagnosis.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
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
/// The two lists scroll and take clicks under the names of a diagnosis's panes.
const CAUSES: Pane = Pane::Suspects;
const MEMBERS: Pane = Pane::Tests;

/// Submissions that failed for one cause.
pub(crate) struct Group {
    pub(crate) cause: String,
    pub(crate) members: Vec<Member>,
}

pub(crate) struct Member {
    /// What `browse` passes to `open`.
    pub(crate) index: usize,
    pub(crate) name: String,
    pub(crate) detail: String,
}

pub(super) struct Classroom<'a> {
    title: &'a str,
    groups: &'a [Group],
    group: usize,
    member: usize,
    focus: Pane,
    trouble: Option<String>,
}

impl<'a> Classroom<'a> {
    pub(super) fn new(title: &'a str, groups: &'a [Group]) -> Self {
        Self { title, groups, group: 0, member: 0, focus: CAUSES, trouble: None }
    }

    pub(super) fn browse(
        &mut self,
        screen: &mut Screen,
        open: &dyn Fn(usize) -> Result<Diagnosis>,
    ) -> Result<()> {
        let mut surface = Surface::default();
        loop {
            screen.draw(|frame, theme| {
                if let Some(mut canvas) = Canvas::new(frame.buffer_mut(), theme, &mut surface) {
                    self.draw(&mut canvas);
                }
            })?;
            let action = match screen.next_event(PATIENCE)?.and_then(|event| surface.action_of(&event)) {
                Some(Action::Quit) => return Ok(()),
                Some(action) => action,
                None => continue,
            };
            let Some(member) = self.apply(action) else { continue };
            match open(member.index) {
                Ok(diagnosis) => {
                    let mut app = App::new(diagnosis, false);
                    app.announce(Ink::Focus, format!("{}. Press q to go back to the class.", member.name));
                    Session { screen, guide: None }.explore(&mut app, None)?;
                }
                Err(error) => self.trouble = Some(format!("{}: {error}", member.name)),
            }
        }
    }

    fn members(&self) -> &'a [Member] {
        self.groups.get(self.group).map_or(&[], |group| &group.members)
    }

    /// Gives the member to open, if the action asks for one.
    pub(super) fn apply(&mut self, action: Action) -> Option<&'a Member> {
        self.trouble = None;
        match (action, self.focus) {
            (Action::Choose | Action::Right, MEMBERS) => return self.members().get(self.member),
            (Action::Click(MEMBERS, Some(row)), MEMBERS) if row == self.member => {
                return self.members().get(row);
            }
            (Action::Click(MEMBERS, Some(row)), _) => (self.focus, self.member) = (MEMBERS, row),
            (Action::Click(_, Some(row)), _) => (self.focus, self.group, self.member) = (CAUSES, row, 0),
            (Action::Choose | Action::Right | Action::Cycle { .. }, CAUSES) => self.focus = MEMBERS,
            (Action::Left | Action::Back | Action::Cycle { .. }, _) => self.focus = CAUSES,
            (Action::Move(rows), CAUSES) | (Action::Scroll(CAUSES, rows), _) => {
                (self.group, self.member) = (moved(self.group, rows, self.groups.len()), 0);
            }
            (Action::Move(rows) | Action::Scroll(_, rows), _) => {
                self.member = moved(self.member, rows, self.members().len())
            }
            _ => {}
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let area = canvas.buffer.area;
        let causes_height = (self.groups.len().min(100) as u16 + 2).min(area.height / 2);
        let [header, causes, members, footer] =
            Layout::vertical([Length(1), Length(causes_height), Fill(1), Length(1)]).areas(area);
        canvas.put(
            padded(header),
            &Line::from(vec![canvas.span(Ink::Dim, "rootward  "), canvas.span(Ink::Text, self.title).bold()]),
        );
        let list =
            |pane, length, cursor| List { pane, length, cursor: Some(cursor), has_focus: self.focus == pane };

        let causes = canvas.frame(causes, CAUSES, "Students, by cause", self.focus == CAUSES);
        canvas.list(list(CAUSES, self.groups.len(), self.group), causes, |canvas, index, _| {
            let Group { cause, members } = &self.groups[index];
            Line::from(vec![
                canvas.span(Ink::Suspect, format!("{:>4}  ", members.len())),
                canvas.span(Ink::Text, cause),
            ])
        });

        let members = canvas.frame(members, MEMBERS, "Submissions", self.focus == MEMBERS);
        let longest = self.members().iter().map(|member| cells::width(&member.name)).max().unwrap_or(0);
        canvas.list(list(MEMBERS, self.members().len(), self.member), members, |canvas, index, width| {
            let Member { name, detail, .. } = &self.members()[index];
            Line::from(vec![
                canvas.span(Ink::Text, fit(name, longest.min(width / 2)) + "  "),
                canvas.span(Ink::Dim, detail),
            ])
        });

        let enter = if self.focus == CAUSES { "its submissions" } else { "open" };
        match &self.trouble {
            Some(trouble) => canvas.put(padded(footer), &canvas.span(Ink::Failure, trouble).into()),
            None => canvas.footer(
                footer,
                &[
                    ("↑↓", "choose", None),
                    ("enter", enter, Some(Action::Choose)),
                    ("esc", "back", Some(Action::Back)),
                    ("q", "quit", Some(Action::Quit)),
                ],
            ),
        }
    }
}
