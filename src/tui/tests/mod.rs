//! Whole screens, reached by pressing keys. The runs are real, but the rankings are fixed, so that
//! no picture depends on the model or on Python's version.

mod changes;
mod fixtures;
mod pictures;
mod screens;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::abilities::{Abilities, Colours};
use super::canvas::Surface;
use super::keys::action_named;
use super::state::App;
use super::{Theme, panes};
use crate::diagnosis::Diagnosis;
use crate::text::cells;

struct Student {
    app: App,
    surface: Surface,
    size: (u16, u16),
    abilities: Abilities,
    theme: Theme,
}

impl Student {
    fn new(diagnosis: Diagnosis) -> Self {
        let abilities = Abilities { colours: Colours::Full, unicode: true };
        Self {
            app: App::new(diagnosis, true),
            surface: Surface::default(),
            size: (80, 24),
            abilities,
            theme: Theme::default(),
        }
    }

    fn at(mut self, width: u16, height: u16) -> Self {
        self.size = (width, height);
        self
    }

    /// Keys by their names in the table, with spaces between.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.buffer();
            self.app.apply(action_named(key).unwrap());
        }
        self
    }

    /// Clicks where the text last appears.
    fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let (row, (before, _)) = screen
            .lines()
            .enumerate()
            .filter_map(|(row, line)| Some((row, line.rsplit_once(text)?)))
            .last()
            .unwrap();
        let kind = MouseEventKind::Down(MouseButton::Left);
        let click = MouseEvent {
            kind,
            column: cells::width(before) as u16,
            row: row as u16,
            modifiers: KeyModifiers::NONE,
        };
        self.app.apply(self.surface.action_of(&Event::Mouse(click)).unwrap());
        self
    }

    fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        panes::draw(
            &mut buffer,
            &self.theme.fitted(self.abilities.colours),
            &mut self.surface,
            &mut self.app,
            None,
        );
        self.abilities.fit(&mut buffer);
        buffer
    }

    fn screen(&mut self) -> String {
        text_of(&self.buffer())
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }
}

fn text_of(buffer: &Buffer) -> String {
    let row = |y| {
        let (mut text, mut x) = (String::new(), 0);
        while x < buffer.area.width {
            text += buffer[(x, y)].symbol();
            x += cells::width(buffer[(x, y)].symbol()).max(1) as u16;
        }
        text.trim_end().to_owned() + "\n"
    };
    (0..buffer.area.height).map(row).collect()
}
