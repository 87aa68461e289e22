//! One table gives the actions of keys, the footer and the help.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::slice::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
pub(super) enum Pane {
    Suspects,
    Trail,
    Steps,
    Variables,
    Picture,
    Source,
    Hint,
    Console,
    Error,
    Verdict,
    Tests,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// By this many rows; down is positive.
    Move(isize),
    Left,
    Right,
    Choose,
    Back,
    Cycle {
        forward: bool,
    },
    Turn {
        forward: bool,
    },
    Hint,
    EarlierHint,
    Show(Pane),
    Step,
    Draw(View),
    Correct,
    WhyNot,
    Update,
    Zoom,
    Edit,
    Run {
        same_input: bool,
    },
    Next,
    Help,
    Quit,
    /// The mouse chose a pane, or a row of one.
    Click(Pane, Option<usize>),
    Scroll(Pane, isize),
}

pub(super) struct Binding {
    /// The first is the one that the footer shows.
    pub(super) keys: &'static [&'static str],
    pub(super) action: Action,
    /// Empty for a key that the help leaves out.
    pub(super) help: &'static str,
    /// What the footer calls it while one of these panes has the keyboard.
    footer: &'static [(&'static [Pane], &'static str)],
}

const PAGE: isize = 8;
const FAR: isize = isize::MAX / 2;
const TEXTS: &[Pane] = &[Pane::Source, Pane::Hint, Pane::Error, Pane::Verdict];
const LISTS: &[Pane] =
    &[Pane::Suspects, Pane::Trail, Pane::Console, Pane::Tests, Pane::Variables, Pane::Picture];
const WALKS: &[Pane] = &[Pane::Suspects, Pane::Trail];
const ALL: &[Pane] = <Pane as strum::VariantArray>::VARIANTS;
const ASIDES: &[Pane] = &[
    Pane::Trail,
    Pane::Source,
    Pane::Console,
    Pane::Error,
    Pane::Verdict,
    Pane::Tests,
    Pane::Steps,
    Pane::Variables,
    Pane::Picture,
];

const fn bind(
    keys: &'static [&'static str],
    action: Action,
    help: &'static str,
    footer: &'static [(&'static [Pane], &'static str)],
) -> Binding {
    Binding { keys, action, help, footer }
}

#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding] = &[
    bind(&["↑", "k"], Action::Move(-1), "up", &[]),
    bind(&["↓", "j"], Action::Move(1), "down", &[(LISTS, "choose"), (TEXTS, "scroll"), (&[Pane::Steps], "step")]),
    bind(&["←", "b"], Action::Left, "came from; out of a call", &[(WALKS, "came from"), (&[Pane::Steps], "out")]),
    bind(&["→", "l"], Action::Right, "went to; into a call", &[(WALKS, "went to"), (&[Pane::Steps], "into call")]),
    bind(&["enter", "w"], Action::Choose, "why this value or line?", &[
        (&[Pane::Console], "why this line?"), (&[Pane::Variables, Pane::Picture], "why this value?"), (&[Pane::Tests], "its trail"),
    ]),
    bind(&["x"], Action::Correct, "this output is wrong", &[(&[Pane::Console], "it is wrong")]),
    bind(&["y"], Action::WhyNot, "why not the lines marked -", &[(&[Pane::Console, Pane::Source], "why not?")]),
    bind(&["]"], Action::Turn { forward: true }, "next turn of the loop", &[(&[Pane::Steps], "next turn")]),
    bind(&["["], Action::Turn { forward: false }, "turn before", &[]),
    bind(&["tab"], Action::Cycle { forward: true }, "next pane", &[(&[Pane::Steps], "values"), (&[Pane::Variables, Pane::Picture], "steps")]),
    bind(&["shift-tab"], Action::Cycle { forward: false }, "", &[]),
    bind(&["pgup", "^u"], Action::Move(-PAGE), "page up", &[]),
    bind(&["pgdn", "^d"], Action::Move(PAGE), "page down", &[]),
    bind(&["home", "g"], Action::Move(-FAR), "to the start", &[]),
    bind(&["end", "G"], Action::Move(FAR), "to the end", &[]),
    bind(&["esc"], Action::Back, "go back", &[(ASIDES, "back")]),
    bind(&["h", "space"], Action::Hint, "next hint", &[(&[Pane::Suspects, Pane::Trail, Pane::Hint], "hint")]),
    bind(&["H"], Action::EarlierHint, "hint before", &[]),
    bind(&["s"], Action::Step, "step through the run", &[(&[Pane::Suspects, Pane::Trail, Pane::Console], "step")]),
    bind(&["m"], Action::Draw(View::Memory), "draw the memory", &[(&[Pane::Console], "memory")]),
    bind(&["f"], Action::Draw(View::Calls), "draw the function calls", &[]),
    bind(&["i"], Action::Draw(View::Table), "draw this loop's table", &[]),
    bind(&["c", "o"], Action::Show(Pane::Console), "what the program printed", &[]),
    bind(&["p"], Action::Show(Pane::Error), "Python's own traceback", &[]),
    bind(&["v"], Action::Show(Pane::Verdict), "how far to trust this", &[]),
    bind(&["t"], Action::Show(Pane::Tests), "the tests", &[]),
    bind(&["u"], Action::Update, "use the updated ranking", &[]),
    bind(&["z"], Action::Zoom, "zoom this pane", &[(&[Pane::Source, Pane::Error, Pane::Verdict, Pane::Tests], "zoom")]),
    bind(&["e"], Action::Edit, "edit at this place", &[(ALL, "edit")]),
    bind(&["r"], Action::Run { same_input: true }, "run again, same input", &[(ALL, "run")]),
    bind(&["R"], Action::Run { same_input: false }, "run afresh", &[]),
    bind(&["n"], Action::Next, "", &[]),
    bind(&["?", "f1"], Action::Help, "this help", &[(ALL, "help")]),
    bind(&["q", "^c"], Action::Quit, "quit", &[(ALL, "quit")]),
];

impl Binding {
    /// The key and its label, if the footer shows them for this pane.
    pub(super) fn in_footer(&self, focus: Pane) -> Option<(&'static str, &'static str)> {
        let (_, label) = self.footer.iter().find(|(panes, _)| panes.contains(&focus))?;
        Some((if self.action == Action::Move(1) { "↑↓" } else { self.keys[0] }, label))
    }
}

pub(super) fn key_for(action: Action) -> &'static str {
    BINDINGS.iter().find(|binding| binding.action == action).map_or("", |binding| binding.keys[0])
}

pub(super) fn action_named(key: &str) -> Option<Action> {
    BINDINGS.iter().find(|binding| binding.keys.contains(&key)).map(|binding| binding.action)
}

pub(super) fn action_of(key: KeyEvent) -> Option<Action> {
    action_named(match key.code {
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return action_named(&format!("^{letter}"));
        }
        KeyCode::Char(' ') => "space",
        KeyCode::Char(letter) => return action_named(&letter.to_string()),
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::Enter => "enter",
        KeyCode::Esc => "esc",
        KeyCode::Tab => "tab",
        KeyCode::BackTab => "shift-tab",
        KeyCode::PageUp => "pgup",
        KeyCode::PageDown => "pgdn",
        KeyCode::Home => "home",
        KeyCode::End => "end",
        KeyCode::F(1) => "f1",
        _ => return None,
    })
}

/// What a terminal would send to a running program for this key.
pub(super) fn bytes_of(key: KeyEvent) -> Vec<u8> {
    let text = match key.code {
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            // Ctrl-S would freeze the program's output, with no sign of why.
            let is_sent = letter.is_ascii_alphabetic() && letter != 's';
            return Vec::from_iter(is_sent.then_some(letter as u8 & 0x1f));
        }
        KeyCode::Char(letter) => return letter.to_string().into_bytes(),
        KeyCode::Enter => "\r",
        KeyCode::Backspace => "\x7f",
        KeyCode::Tab => "\t",
        KeyCode::Esc => "\x1b",
        KeyCode::Up => "\x1b[A",
        KeyCode::Down => "\x1b[B",
        KeyCode::Right => "\x1b[C",
        KeyCode::Left => "\x1b[D",
        KeyCode::Home => "\x1b[H",
        KeyCode::End => "\x1b[F",
        KeyCode::Delete => "\x1b[3~",
        _ => "",
    };
    text.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for binding in BINDINGS {
            assert!(
                binding.keys.iter().all(|key| action_named(key) == Some(binding.action)),
                "{:?}",
                binding.keys
            );
        }
    }
}
