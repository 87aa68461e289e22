//! Finding the cheapest way to run one of a file's tests, in which they go as they did when all ran in turn.

use super::course::{Form, Placed, Selection};
use super::judging::{FIRST_LINES, Verdict};
use super::outcome::TestOutcome;
use super::test::{Test, Tried};
use crate::sandbox::{Bench, Scratch};
use crate::tracer::{Driver, Job};

/// How many failing tests, and how many passing ones, show that a file's tests share no state.
const MOST_TRIED: usize = 12;

#[derive(Clone, Copy)]
enum Way {
    /// Alone, and by unittest in place of pytest, which takes many times as long to start.
    Lightly,
    Alone,
    InTurn,
}

pub(super) struct Audition<'a> {
    pub(super) bench: Bench<'a>,
    pub(super) scratch: &'a Scratch,
    pub(super) job: &'a Job,
}

/// Without an audition, each test runs after those before it.
pub(super) fn choose_drivers(audition: Option<Audition>, file: &Placed, verdicts: &mut [Verdict]) {
    let way = audition.map_or(Way::InTurn, |audition| audition.cheapest(file, verdicts));
    let drivers: Vec<_> = verdicts.iter().map(|verdict| way.driver(file, verdict, verdicts)).collect();
    for (verdict, driver) in verdicts.iter_mut().zip(drivers) {
        verdict.test.driver = Some(driver);
    }
}

impl Way {
    fn driver(self, file: &Placed, verdict: &Verdict, all: &[Verdict]) -> Driver {
        let child = verdict.crashed_child();
        match (self, verdict.place) {
            (_, None) => file.driver(Selection::Whole, child),
            (Self::Lightly, _) => {
                file.with_form(Form::Functions).driver(Selection::Named(&plain_name(verdict, all)), child)
            }
            (Self::Alone, Some(place)) => file.driver(Selection::Alone(place), child),
            (Self::InTurn, Some(place)) => file.driver(Selection::InTurn(place), child),
        }
    }
}

/// Only pytest can spell a set of parameters, so here each goes by its place.
fn plain_name(verdict: &Verdict, all: &[Verdict]) -> String {
    let Some((function, _)) = verdict.test.name.split_once('[') else { return verdict.test.name.clone() };
    let is_sibling = |other: &&Verdict| other.test.name.split('[').next() == Some(function);
    format!(
        "{function}[{}]",
        all.iter().filter(is_sibling).filter(|other| other.place < verdict.place).count()
    )
}

impl Audition<'_> {
    fn cheapest(mut self, file: &Placed, verdicts: &[Verdict]) -> Way {
        let ran = verdicts
            .iter()
            .filter(|verdict| verdict.place.is_some() && verdict.tried.outcome != TestOutcome::Skipped);
        if file.form == Form::Pytest
            && ran.clone().all(|verdict| {
                self.goes_the_same(Way::Lightly.driver(file, verdict, verdicts), file, verdict)
            })
        {
            return Way::Lightly;
        }
        let short = |has_failed: bool| {
            let fits = move |verdict: &&Verdict| {
                !verdict.is_long() && verdict.tried.outcome.is_failure() == has_failed
            };
            ran.clone().filter(fits).take(MOST_TRIED)
        };
        let mut sample = short(true).chain(short(false)).chain(ran.clone().find(|verdict| verdict.is_long()));
        if sample.all(|verdict| self.goes_the_same(Way::Alone.driver(file, verdict, verdicts), file, verdict))
        {
            Way::Alone
        } else {
            Way::InTurn
        }
    }

    fn goes_the_same(&mut self, driver: Driver, file: &Placed, verdict: &Verdict) -> bool {
        let test = Test { driver: Some(driver), ..verdict.test.clone() };
        // Alone, a test also pays for loading its file.
        let budget = if verdict.is_long() { FIRST_LINES } else { 2 * FIRST_LINES };
        let laps = self.bench.laps(test.trial(self.scratch, budget), None, &self.job.control.stop);
        laps.ok().and_then(|mut laps| laps.pop()).is_some_and(|attempt| match verdict.is_long() {
            true => attempt.exhausted,
            false => gist(file, &test.judge(attempt)) == gist(file, &verdict.tried),
        })
    }
}

/// What a test gave, less the addresses of objects.
fn gist(file: &Placed, tried: &Tried) -> (TestOutcome, String) {
    let shown = if file.form == Form::Examples { &tried.actual } else { "" };
    let text = shown.to_owned() + tried.attempt.failure.as_ref().map_or("", |error| &error.message);
    let pieces = text.split(" at 0x").enumerate();
    let is_address = |place: usize| move |digit: char| place > 0 && digit.is_ascii_hexdigit();
    (tried.outcome, pieces.map(|(place, piece)| piece.trim_start_matches(is_address(place))).collect())
}
