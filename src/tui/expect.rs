//! The student says what a line of output should have been.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyModifiers};

use super::canvas::Surface;
use super::panes;
use super::screen::Screen;
use super::state::App;
use super::theme::Ink;
use super::transcript::{self, Keep};
use crate::error::Result;
use crate::suite::{Change, Expectation};

const PATIENCE: Duration = Duration::from_millis(250);
const KEYS: &str = "enter find the cause   tab a line is missing or extra   ^u clear   esc cancel";

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Wrong,
    MissingBefore,
    MissingAfter,
    Surplus,
}

/// Takes the keyboard until the student has said what is wrong at the chosen line, or has given up.
pub(super) fn ask(screen: &mut Screen, app: &mut App) -> Result<Option<Expectation>> {
    let (number, line) = (app.output_line + 1, app.output.get(app.output_line));
    let faults: &[Fault] = match line {
        Some(_) => &[Fault::Wrong, Fault::MissingBefore, Fault::MissingAfter, Fault::Surplus],
        None => &[Fault::MissingBefore],
    };
    let old = line.map(|line| transcript::tamed(&line.text, Keep::Text)).unwrap_or_default();
    let (mut text, mut chosen, mut surface, news) = (old.clone(), 0, Surface::default(), app.news.take());
    let is_said = loop {
        let prompt = match faults[chosen] {
            Fault::Wrong => format!("This line should be: {text}_"),
            Fault::MissingBefore if old.is_empty() && faults.len() == 1 => {
                format!("It should print: {text}_")
            }
            Fault::MissingBefore => format!("Missing before this line: {text}_"),
            Fault::MissingAfter => format!("Missing after this line: {text}_"),
            Fault::Surplus => "This line should not be there.".into(),
        };
        app.announce(Ink::Key, prompt);
        app.reply = Some(KEYS.into());
        screen.draw(|frame, theme| panes::draw(frame.buffer_mut(), theme, &mut surface, app, None))?;
        let Some(key) = screen.next_event(PATIENCE)?.and_then(|event| event.as_key_press_event()) else {
            continue;
        };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Enter, _) => break true,
            (KeyCode::Esc, _) | (KeyCode::Char('c'), true) => break false,
            (KeyCode::Tab, _) => {
                chosen = (chosen + 1) % faults.len();
                text = if chosen == 0 { old.clone() } else { String::new() };
            }
            (KeyCode::Char('u'), true) => text.clear(),
            (KeyCode::Backspace, _) => drop(text.pop()),
            (KeyCode::Char(letter), false) => text.push(letter),
            _ => {}
        }
    };
    (app.news, app.reply) = (news, None);
    let (number, change) = match faults[chosen] {
        Fault::Wrong => (number, Change::To(text)),
        Fault::MissingBefore => (number, Change::Missing(text)),
        Fault::MissingAfter => (number + 1, Change::Missing(text)),
        Fault::Surplus => (number, Change::Surplus),
    };
    Ok(is_said.then_some(Expectation::Line { number, change, ends_at_prompts: true }))
}
