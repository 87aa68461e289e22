//! Holds a run that is given replayed answers, until the user lets it change anything.

use std::path::PathBuf;

use super::{Consent, Control};
use crate::error::{Error, Result};
use crate::os::Process;

/// What the program is about to do.
pub(super) struct Change {
    /// In words: "change todo.txt".
    pub(super) action: String,
    /// Unset if it could touch anything.
    pub(super) file: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct Leave {
    /// Whether the program has had any answer that the user did not type just now.
    pub(super) has_replayed: bool,
    pub(super) awaited: Option<Change>,
    /// Those that came before any answer. Nothing announces a write to a file that is open already.
    earlier: Vec<Change>,
}

impl Leave {
    /// Once the awaited change may go ahead, says whether the program must ask before the next.
    pub(super) fn grant(&mut self, control: &Control) -> Result<Option<bool>> {
        let Some(Change { action, .. }) = &self.awaited else { return Ok(None) };
        if !self.has_replayed {
            self.earlier.extend(self.awaited.take());
            return Ok(Some(true));
        }
        match ask(control, || format!("With your old answers, the program is about to {action}.")) {
            Some(true) => Ok(self.awaited.take().map(|_| false)),
            Some(false) => Err(Error::Unrepeatable(format!("The run was ended before it could {action}"))),
            None => Ok(None),
        }
    }

    /// Whether the next old answer may be typed, once that is known.
    pub(super) fn may_replay(&mut self, control: &Control, process: &Process) -> Option<bool> {
        self.earlier.retain(|change| change.file.as_ref().is_none_or(|file| process.may_hold(file)));
        let may = match self.earlier.first() {
            Some(Change { action, .. }) => {
                ask(control, || format!("Your old answers could make the program {action}."))?
            }
            None => true,
        };
        self.has_replayed |= may;
        Some(may)
    }
}

fn ask(control: &Control, question: impl FnOnce() -> String) -> Option<bool> {
    let mut consent = control.consent();
    match *consent {
        Consent::Given => return Some(true),
        Consent::Refused => return Some(false),
        Consent::Needed => *consent = Consent::Asked(question()),
        Consent::Asked(_) => {}
    }
    None
}
