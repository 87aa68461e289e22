//! Hides what was typed to `getpass`, and every value that was worked out from it.

use crate::run::{Action, Reason, Recording, Value, ValueKind};
use crate::syntax::{Kind, Program};

const HIDDEN: &str = "(hidden)";

/// The texts that were typed, for hiding wherever else they turn up.
#[derive(Default)]
pub(crate) struct Secrets(pub(super) Vec<String>);

impl Secrets {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn hide_in(&self, text: &mut String) {
        // Replacing one or two letters everywhere would garble the text and give them away.
        for secret in &self.0 {
            let patterns = if secret.chars().count() < 3 { format!("'{secret}'") } else { secret.clone() };
            *text = text.replace(&patterns, HIDDEN);
        }
    }

    pub(crate) fn hide_in_value(&self, value: &mut Value) {
        let mut text = value.text.clone();
        self.hide_in(&mut text);
        if text != value.text || value.string.as_ref().is_some_and(|string| self.0.contains(string)) {
            hide(value);
        }
    }

    /// Also learns the strings that were made from the secrets.
    pub(super) fn hide_in_recording(&mut self, program: &Program, recording: &mut Recording) {
        self.0.retain(|secret| !secret.is_empty());
        if self.0.is_empty() {
            return;
        }
        let tainted = self.tainted(program, recording);
        for (event, _) in recording.events.iter_mut().zip(&tainted).filter(|(_, is_tainted)| **is_tainted) {
            let Some(value) = &mut event.value else { continue };
            let text = value.string.clone().or_else(|| value.number.map(|_| value.text.clone()));
            self.0.extend(text.filter(|text| text.len() > 2 && self.0.len() < 100 && !self.0.contains(text)));
            hide(value);
        }
        recording
            .events
            .iter_mut()
            .filter_map(|event| event.value.as_mut())
            .for_each(|value| self.hide_in_value(value));
        for piece in &mut recording.printed {
            self.hide_in(&mut piece.text);
            if piece.event != piece.call && tainted[piece.event.0 as usize] {
                piece.text = HIDDEN.into();
            }
        }
        recording.swallowed.iter_mut().for_each(|caught| self.hide_in(&mut caught.message));
    }

    fn tainted(&self, program: &Program, recording: &Recording) -> Vec<bool> {
        let mut tainted = vec![false; recording.events.len()];
        // Twice, because folded events come before those that they depend on.
        for (index, event) in recording.events.iter().enumerate().cycle().take(2 * tainted.len()) {
            let is_source = program[event.term].kind == Kind::Call && {
                let callee = event.linked(Reason::Operand).next().and_then(|id| recording[id].value.as_ref());
                program.callee_name(event.term) == Some("getpass")
                    || callee.is_some_and(|callee| is_getpass(&callee.text))
            };
            let mut data = event.links.iter().filter(|link| link.reason <= Reason::Element);
            let is_derived = data.any(|link| tainted[link.to.0 as usize]);
            let tells_nothing = event.value.as_ref().is_some_and(|value| {
                matches!(value.kind, ValueKind::Bool | ValueKind::None | ValueKind::Function)
            });
            tainted[index] = (is_source || is_derived) && !tells_nothing && event.action != Action::Decided;
        }
        tainted
    }
}

/// By its picture, whatever name it was imported under.
pub(super) fn is_getpass(function: &str) -> bool {
    function.starts_with("<function ") && function.ends_with("getpass>")
}

fn hide(value: &mut Value) {
    value.text = HIDDEN.into();
    (value.number, value.string, value.length) = (None, None, None);
}
