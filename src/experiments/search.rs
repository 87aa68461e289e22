//! Tries edits in batches, on a worker for each core, until the likely ones or the budget run out.
//!
//! Batches have a fixed size and budgets count lines, so no machine's speed or size changes a result.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::experiment::{Effect, Experiment, Outcome};
use super::proposal::Proposal;
use super::stream::{Leads, Stream};
use super::{belief, soundness};
use crate::error::{Error, Result};
use crate::run::Run;
use crate::sandbox::{Bench, Pool, Scratch};
use crate::syntax::{Edit, Program, apply_edits};

const BATCH: usize = 16;
const MOST_WORKERS: usize = 8;

/// An edited program may run this many times the lines that the original did, and some more.
const BUDGET_FACTOR: u64 = 3;
/// Those spare lines, for the likeliest edits and for the rest, many of which never end.
const SPARE_LINES: [u64; 2] = [20_000, 2_000];
/// The most lines that the unedited program may need.
pub(super) const LONGEST_ORIGINAL: u64 = 2_000_000;

/// A pair must be this many times likelier than the least likely single edit that is tried.
const PAIR_PREMIUM: f64 = 30.0;
/// How often the most helpful edit so far is paired with others.
const PAIRINGS: u64 = 3;

/// Hears how much of the budget is spent, of how much, and may break to end the search with what it has.
pub(crate) type Watch<'a> = &'a dyn Fn(usize, usize) -> ControlFlow<()>;

/// For a caller that shows no progress and never cancels.
pub(crate) const UNWATCHED: Watch = &|_, _| ControlFlow::Continue(());

/// A failure's way to tell what an edit did to it.
pub(super) trait Judge: Sync {
    /// The lines that all the tries may cost together.
    const BUDGET: u64;
    /// An edit that is less likely than this would not be believed if it cured.
    const LEAST_CHANCE: f64;
    /// Once a cure is known, edits that are this many times less likely could not rival it.
    const OUTCLASSED: f64;

    fn observe(
        &self,
        bench: &mut Bench,
        edited: &Scratch,
        proposal: &Proposal,
        spare: u64,
    ) -> Result<Outcome>;

    fn learn(&mut self, _outcome: &Outcome) {}
}

pub(super) fn budget_after(steps: u64, spare: u64) -> u64 {
    steps * BUDGET_FACTOR + spare
}

pub(super) fn refused(action: &str) -> Error {
    Error::Unrepeatable(format!("the program tries to {action}, which must not be repeated"))
}

pub(super) struct Search<'a, J> {
    pool: &'a Pool,
    run: &'a Run,
    scratch: &'a Scratch,
    judge: J,
    watch: Watch<'a>,
    benches: Vec<Bench<'a>>,
    tried: Vec<Experiment>,
    spent: u64,
}

impl<'a, J: Judge> Search<'a, J> {
    pub(super) fn new(
        pool: &'a Pool,
        bench: Bench<'a>,
        run: &'a Run,
        scratch: &'a Scratch,
        judge: J,
        watch: Watch<'a>,
    ) -> Self {
        Self { pool, run, scratch, judge, watch, benches: vec![bench], tried: Vec::new(), spent: 0 }
    }

    /// Single edits, then pairs. The most believable experiment comes first.
    pub(super) fn run(mut self, leads: Leads) -> Vec<Experiment> {
        let (mut stream, mut idle) = (Stream::new(leads), Vec::new());
        let mut next = || loop {
            match stream.next()? {
                proposal if stream.is_idle(&proposal) => idle.push(proposal),
                proposal if stream.is_new(&proposal) => return Some(proposal),
                _ => {}
            }
        };
        self.work_through(&mut std::iter::from_fn(&mut next), J::BUDGET * 7 / 10, J::LEAST_CHANCE);
        self.try_batch(stream.controls(&self.tried));
        let mut paired = Vec::new();
        for round in 1..=PAIRINGS {
            let unfinished =
                self.tried.iter().enumerate().filter(|(place, it)| !it.cures() && !paired.contains(place));
            let promise = |tried: &Experiment| tried.weight().sqrt() * (0.1 + tried.outcome.progress);
            let best = unfinished.max_by(|first, second| promise(first.1).total_cmp(&promise(second.1)));
            let Some((place, base)) = best.filter(|(_, base)| base.weight() > 0.0) else { break };
            paired.push(place);
            let (pairs, first) = (stream.pairs(base, &self.tried, &idle).into_iter(), self.tried.len());
            self.work_through(
                &mut pairs.filter(|pair| stream.is_new(pair)),
                J::BUDGET * (7 + round) / 10,
                J::LEAST_CHANCE * PAIR_PREMIUM,
            );
            let (earlier, pairs) = self.tried.split_at_mut(first);
            belief::settle_pairs(&mut earlier[place], pairs);
        }
        let _ = (self.watch)(J::BUDGET as usize, J::BUDGET as usize);
        self.benches.clear();
        let (pool, run, scratch) = (self.pool, self.run, self.scratch);
        // Tests catch a senseless edit by themselves.
        let is_unsound = |edits: &[Edit]| {
            let earns_advice = |copy| soundness::earns_advice(pool, &copy, run, edits);
            soundness::makes_nonsense(&run.program, edits)
                || leads.tests.is_empty() && edited(&run.program, scratch, edits).is_some_and(earns_advice)
        };
        belief::weigh(&run.program, &mut self.tried, leads, &is_unsound);
        self.tried
    }

    fn work_through(&mut self, proposals: &mut dyn Iterator<Item = Proposal>, budget: u64, least: f64) {
        while self.spent < budget && (self.watch)(self.spent as usize, J::BUDGET as usize).is_continue() {
            let cures = self.tried.iter().filter(|tried| tried.cures());
            let least = cures.map(|cure| cure.weight() / J::OUTCLASSED).fold(least, f64::max);
            // A slow program gets smaller batches, so that one cannot overrun the budget by much.
            let affordable = (budget - self.spent) / (self.spent / self.tried.len().max(1) as u64).max(1);
            let size = if self.tried.is_empty() { 2 } else { (affordable as usize).clamp(1, BATCH) };
            let batch: Vec<_> =
                proposals.take(size).take_while(|proposal| proposal.chance >= least).collect();
            let is_last = batch.len() < size;
            self.try_batch(batch);
            if is_last {
                break;
            }
        }
    }

    fn try_batch(&mut self, batch: Vec<Proposal>) {
        // Workers join one at a time, since each takes a while to start and a short search needs few.
        if self.tried.len() > BATCH * self.benches.len() && self.benches.len() < workers() {
            self.benches.extend(self.pool.bench(self.run));
        }
        let spare = SPARE_LINES[usize::from(self.tried.len() > 2 * BATCH)];
        let (judge, program, scratch) = (&self.judge, &self.run.program, self.scratch);
        let waiting = Mutex::new(batch.into_iter().enumerate());
        let work = |bench: &mut Bench| {
            let untried =
                |why: &str| Outcome::new(Effect::Inconclusive, format!("it was not tried, because {why}"));
            let observe = |(place, proposal): (usize, Proposal)| {
                let outcome = match edited(program, scratch, &proposal.edits) {
                    Some(copy) => judge.observe(bench, &copy, &proposal, spare).unwrap_or_else(|error| {
                        Outcome { cost: J::BUDGET / 20, ..untried(&error.to_string()) }
                    }),
                    None => untried("its changes overlap"),
                };
                (place, (proposal, outcome))
            };
            std::iter::from_fn(|| waiting.lock().ok()?.next()).map(observe).collect::<Vec<_>>()
        };
        let (own, others) = self.benches.split_first_mut().expect("the first is there from the start");
        let mut done = std::thread::scope(|scope| {
            let helpers: Vec<_> = others.iter_mut().map(|bench| scope.spawn(|| work(bench))).collect();
            let mut done = work(own);
            done.extend(helpers.into_iter().flat_map(|helper| helper.join().unwrap_or_default()));
            done
        });
        done.sort_by_key(|&(place, _)| place);
        for (_, (proposal, outcome)) in done {
            self.spent += outcome.cost;
            self.judge.learn(&outcome);
            self.tried.push(Experiment {
                proposal,
                outcome,
                belief: 0.0,
                is_believed: false,
                is_sure: false,
                touched: Vec::new(),
                turning_point: None,
            });
        }
    }

    #[cfg(test)]
    pub(super) fn only(mut self, proposals: Vec<Proposal>) -> Vec<Outcome> {
        self.work_through(&mut proposals.into_iter(), J::BUDGET, 0.0);
        self.tried.into_iter().map(|tried| tried.outcome).collect()
    }
}

/// A job that diagnoses many programs has every core busy already.
fn workers() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if rayon::current_thread_index().is_some() { 1 } else { cores.min(MOST_WORKERS) }
}

pub(super) fn edited(program: &Program, scratch: &Scratch, edits: &[Edit]) -> Option<Scratch> {
    let mut copy = scratch.clone();
    for file in edits.iter().map(|edit| edit.file).collect::<BTreeSet<_>>() {
        copy.put_source(&program.file(file).name, &apply_edits(program, file, edits)?);
    }
    Some(copy)
}
