//! The one rule for what a change did to a crash or a hang, whether the search or the student made it.

use super::experiment::Effect;
use crate::language::ExceptionKind::{self, EOFError, RecursionError};

/// How often a run reached the line that failed, and how often an exception came out of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visits {
    pub(crate) hits: u64,
    pub(crate) raises: u64,
}

/// The failure before the change.
#[derive(Clone, Copy)]
pub(crate) struct Before {
    /// Unset if it never ended.
    pub(crate) error: Option<ExceptionKind>,
    pub(crate) visits: Visits,
}

/// How the run ended after the change.
#[derive(Clone, Copy)]
pub(crate) enum After {
    Finished,
    Endless { is_there: bool },
    Crashed(Crash),
}

#[derive(Clone, Copy)]
pub(crate) struct Crash {
    pub(crate) error: ExceptionKind,
    pub(crate) is_same_error: bool,
    /// Whether it is on the line that failed before, and then whether at a later step of that line.
    pub(crate) is_there: bool,
    pub(crate) is_later: bool,
    /// Whether more lines ran than before.
    pub(crate) broke_new_ground: bool,
}

/// How much of the work at the failing line a changed run did.
#[derive(PartialEq)]
enum Work {
    /// It ran the line far less, or not at all, or caught the exception.
    Avoided,
    /// It ran the line fewer times, as a mended bound does.
    Most,
    All,
}

impl Before {
    pub(crate) fn effect(self, now: Visits, after: After) -> Effect {
        match after {
            After::Finished if self.work(now) == Work::Avoided => Effect::Silenced,
            After::Finished => Effect::Cured,
            After::Endless { .. } if self.error.is_some() => Effect::Inconclusive,
            After::Endless { is_there: true } => Effect::Unchanged,
            After::Endless { .. } if now.hits > 0 => Effect::Further,
            After::Endless { .. } => Effect::Worse,
            After::Crashed(crash) => self.effect_of_crash(now, crash),
        }
    }

    fn effect_of_crash(self, now: Visits, crash: Crash) -> Effect {
        let (hits, before) = (now.hits, self.visits.hits);
        match crash {
            _ if self.error.is_none() => Effect::Worse,
            Crash { error: RecursionError, is_same_error: true, .. } => Effect::Unchanged,
            Crash { error: RecursionError, .. } => Effect::Worse,
            Crash { is_there: true, is_later, is_same_error, error, .. } => {
                let went_on = if is_later { hits >= before } else { hits > before && !is_same_error };
                match (went_on && !error.is_missing_name(), is_same_error && hits >= before) {
                    (true, _) => Effect::Nearer,
                    (false, true) => Effect::Unchanged,
                    (false, false) => Effect::Worse,
                }
            }
            _ => match self.work(now) {
                Work::All => Effect::Further,
                Work::Most if self.error == Some(RecursionError) || crash.broke_new_ground => Effect::Further,
                _ => Effect::Worse,
            },
        }
    }

    fn work(self, now: Visits) -> Work {
        match (now.hits, self.error) {
            (0, _) => Work::Avoided,
            // A runaway's count says nothing of how much work there was to do.
            (_, None | Some(RecursionError)) => Work::Most,
            _ if now.raises >= self.visits.raises.max(1) => Work::Avoided,
            (hits, _) if hits >= self.visits.hits => Work::All,
            // Input that ran out was asked for too often, so any fewer turns may be the right number.
            (2.., Some(EOFError)) => Work::Most,
            (hits, _) if 2 * hits + 1 >= self.visits.hits => Work::Most,
            _ => Work::Avoided,
        }
    }
}
