//! The picture of the present step, and choosing a value in it.

use super::{App, Pane};
use crate::run::EventId;
use crate::slice::{Picture, View, offered_view};

impl App {
    pub(in crate::tui) fn picture(&self) -> Option<Picture> {
        self.stepper.as_ref()?.picture(self.run(), self.picture_width)
    }

    /// The chosen value's row, its place in the row, and its event. Until the student moves, it is
    /// the first in the row that is about the present step.
    pub(in crate::tui) fn picked(&self, picture: &Picture) -> Option<(usize, usize, EventId)> {
        let (row, place) = self.stepper.as_ref()?.picked.unwrap_or((picture.present, 0));
        picture
            .values()
            .into_iter()
            .min_by_key(|value| (value.0.abs_diff(row), value.0 < row, value.1.abs_diff(place)))
    }

    /// The picture that suits the chosen suspect, once its hints have gone past the place.
    pub(in crate::tui) fn offered_view(&self) -> Option<View> {
        let suspect = self.chosen_suspect().filter(|&suspect| self.ladder(Some(suspect)).1 > 0)?;
        offered_view(&self.diagnosis.run, suspect.term)
    }

    /// Opens a picture, or closes the one that is open.
    pub(super) fn toggle_picture(&mut self, view: View) {
        if self.stepper.is_none() {
            let event = self
                .subject()
                .and_then(|(_, event)| event)
                .filter(|_| self.start().is_some() || self.focus == Pane::Trail);
            self.stepper = super::Stepper::at_or_at_end(self.run(), event.or(self.start()));
        }
        let Some(stepper) = &mut self.stepper else {
            return self.reply = Some("No step of the program ran.".into());
        };
        let is_open = self.tab == Pane::Picture && stepper.view == Some(view);
        (stepper.view, stepper.picked) = ((!is_open).then_some(view), None);
        (self.focus, self.tab) = (Pane::Steps, if is_open { Pane::Console } else { Pane::Picture });
    }

    /// Moves the choice by rows, and then by values.
    pub(super) fn pick(&mut self, rows: isize, along: isize) {
        let Some(picture) = self.picture() else { return };
        let (Some(here), values) = (self.picked(&picture), picture.values()) else { return };
        let aim = here.0.saturating_add_signed(rows);
        let onward = values.iter().filter(|value| value.0.cmp(&here.0) == rows.cmp(&0));
        let there =
            *onward.min_by_key(|value| (value.0.abs_diff(aim), value.1.abs_diff(here.1))).unwrap_or(&here);
        let index = values.partition_point(|&value| value < there).saturating_add_signed(along);
        let (row, place, _) = *values.get(index).unwrap_or(&there);
        self.stepper.iter_mut().for_each(|stepper| stepper.picked = Some((row, place)));
    }
}
