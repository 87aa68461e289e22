//! When and how hard to stop a run.
//!
//! The user's own run is interrupted as by Ctrl-C, and `stopping.py` ends it if it carries on. This
//! steps in when Python cannot answer, or the program tidies up for longer than anyone will wait.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Job;
use crate::os::Process;

const REMINDER: Duration = Duration::from_millis(250);
/// People press Ctrl-C several times, and mean it once.
const SECOND_THOUGHTS: Duration = Duration::from_secs(1);
/// How long a program whose output was cut off has to find that out, as it would under plain Python.
const TO_NOTICE: Duration = Duration::from_secs(2);
/// How long Python may stay inside one call of a library, where it hears nothing.
const TO_ANSWER: Duration = Duration::from_secs(3);
/// How long a program may tidy up, if no Ctrl-C shows that someone is there to cut it short.
const TO_TIDY_UP: Duration = Duration::from_secs(10);
const TO_EXIT: Duration = Duration::from_secs(1);

/// What the run did during one tick of the clock.
pub(super) struct Tick {
    pub(super) length: Duration,
    pub(super) is_running: bool,
    /// Whether rootward had nothing left to read from it.
    pub(super) is_quiet: bool,
    pub(super) has_answered: bool,
    pub(super) is_endless: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Running,
    Asked,
    Ordered,
}

#[derive(Default)]
pub(super) struct Stopper {
    /// Whether the run's files are real, and so worth saving.
    is_gentle: bool,
    stage: Stage,
    /// In this stage: all the time, the time not spent waiting for input, and the time with no word.
    elapsed: Duration,
    running: Duration,
    quiet: Duration,
    unread: Duration,
    next_reminder: Duration,
}

impl Stopper {
    pub(super) fn new(is_gentle: bool) -> Self {
        Self { is_gentle, ..Self::default() }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.stage != Stage::Running
    }

    pub(super) fn tick(&mut self, tick: &Tick, job: &Job, process: &Process) {
        let counted = |counts: bool| if counts { tick.length } else { Duration::ZERO };
        let is_unread = job.control.is_unread.load(Relaxed);
        self.elapsed += tick.length;
        self.running += counted(tick.is_running);
        self.quiet += counted(tick.is_quiet);
        self.unread += counted(is_unread);
        let is_wanted = job.control.stop.load(Relaxed) && (!is_unread || self.unread > TO_NOTICE);
        match self.stage {
            Stage::Running => {
                if is_wanted || tick.is_endless || job.timeout.is_some_and(|most| self.running > most) {
                    if self.is_gentle { self.enter(Stage::Asked) } else { self.order(process) }
                }
            }
            Stage::Asked if !tick.has_answered && self.quiet > TO_ANSWER => {
                // It may be waiting for another program.
                process.interrupt();
                self.order(process);
            }
            Stage::Asked => {
                let insists = job.control.insists.swap(false, Relaxed) && self.elapsed > SECOND_THOUGHTS;
                if insists || (self.running > TO_TIDY_UP && (is_unread || !is_wanted)) {
                    self.order(process);
                } else if self.elapsed >= self.next_reminder {
                    self.next_reminder = self.elapsed + REMINDER;
                    process.ask_to_stop();
                }
            }
            Stage::Ordered if self.quiet > TO_EXIT || self.elapsed > TO_TIDY_UP => process.kill(),
            Stage::Ordered => {}
        }
    }

    fn enter(&mut self, stage: Stage) {
        *self = Self { stage, ..Self::new(self.is_gentle) };
    }

    fn order(&mut self, process: &Process) {
        self.enter(Stage::Ordered);
        process.order_to_end();
    }
}
