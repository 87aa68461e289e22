//! The search for the likeliest few repairs that make a statement, or a file, compile.

use rustc_hash::FxHashSet;

use super::draft::{Draft, Repair};
use super::judge::{Refusal, Ruling};

/// How many half-mended drafts are followed up at once. Two at most stop at the same place.
const BEAM: usize = 6;
/// Repairs are judged so many at a time, the likeliest first, until the rest cannot win.
const BATCH: usize = 48;
/// What it costs to suppose one more slip.
const ANOTHER_SLIP: f32 = 1.0;
/// What getting through all of the text is worth, when half-mended drafts are compared.
const WHOLE_WAY: f32 = 3.0;

/// An error that only moves, and keeps its message, has seldom been mended.
const SAME_MESSAGE: f32 = 1.5;
/// No draft that costs this much is worth showing.
const HOPELESS: f32 = 100.0;

pub(super) struct Search<'a> {
    pub(super) propose: &'a dyn Fn(&Draft, &Refusal) -> Vec<Repair>,
    pub(super) judge: &'a mut dyn FnMut(&[String]) -> Option<Vec<Ruling>>,
    pub(super) most_slips: usize,
    /// Beyond this, a repair is a rewrite.
    pub(super) most_cost: f32,
}

/// A repair that moved the error without clearing it.
struct Step<'a> {
    from: &'a Draft,
    repair: Repair,
    refusal: Refusal,
    /// Lower is better.
    score: f32,
}

impl Search<'_> {
    /// The best draft that compiles. Its cost includes how odd it reads.
    pub(super) fn mend(mut self, draft: Draft, refusal: Refusal) -> Option<Draft> {
        let (mut best, mut beam) = (None, vec![(draft, refusal)]);
        for _ in 0..self.most_slips {
            let mut steps = Vec::new();
            for (draft, refusal) in &beam {
                steps.extend(self.try_repairs(draft, refusal, &mut best));
            }
            steps.sort_by(|first, second| first.score.total_cmp(&second.score));
            let follow = |Step { from, repair, refusal, .. }| {
                let mut next = from.with(&repair);
                next.cost += ANOTHER_SLIP;
                (next, refusal)
            };
            let mut errors = FxHashSet::default();
            let is_new = |step: &Step| {
                let at = step.from.origin_after(&step.repair, step.refusal.at);
                errors.insert((at, false)) || errors.insert((at, true))
            };
            beam = steps.into_iter().filter(is_new).take(BEAM).map(follow).collect();
        }
        best
    }

    fn try_repairs<'a>(&mut self, from: &'a Draft, old: &Refusal, best: &mut Option<Draft>) -> Vec<Step<'a>> {
        let most_cost = self.most_cost;
        let limit = |best: &Option<Draft>| best.as_ref().map_or(HOPELESS, |best| best.cost);
        let could_win = |cost: f32, best: &Option<Draft>| from.cost + cost < limit(best).min(most_cost);
        let mut repairs = if could_win(0.5, best) { (self.propose)(from, old) } else { Vec::new() };
        repairs.sort_by(|first, second| first.cost.total_cmp(&second.cost));
        let mut distinct = FxHashSet::default();
        repairs.retain(|repair| distinct.insert(repair.changes.clone()));
        let mut steps = Vec::new();
        for batch in repairs.chunks(BATCH) {
            let batch: Vec<_> = batch.iter().filter(|repair| could_win(repair.cost, best)).collect();
            let texts: Vec<_> = batch.iter().map(|repair| repair.applied_to(&from.text)).collect();
            let Some(rulings) = (!batch.is_empty()).then(|| (self.judge)(&texts)).flatten() else { break };
            for (repair, ruling) in batch.into_iter().zip(rulings) {
                match ruling {
                    Ok(oddity) if from.cost + repair.cost + oddity < limit(best) => {
                        best.insert(from.with(repair)).cost += oddity;
                    }
                    Ok(_) => {}
                    Err(refusal) => steps.extend(step(from, old, repair, refusal)),
                }
            }
        }
        steps
    }
}

fn step<'a>(from: &'a Draft, old: &Refusal, repair: &Repair, refusal: Refusal) -> Option<Step<'a>> {
    let (was, now) = (from.origin(old.at), from.origin_after(repair, refusal.at));
    // Python meets faults of quotes and brackets first, wherever they are, and those of meaning last.
    let comes_first = |refusal: &Refusal| {
        let signs = ["string literal", "never closed", "match", "invalid character", "literal", "EOF"];
        signs.iter().any(|sign| refusal.message.contains(sign))
    };
    let later_stage = refusal.is_parsed && !old.is_parsed || comes_first(old) && !comes_first(&refusal);
    let passed =
        now > was && now > from.origin(repair.changes.last()?.0.start) && refusal.is_parsed == old.is_parsed;
    let share = (now - from.origin(0)) as f32 / from.text.len() as f32;
    let score = from.cost + repair.cost - WHOLE_WAY * if later_stage { 1.0 } else { share };
    let score = score + if refusal.message == old.message { SAME_MESSAGE } else { 0.0 };
    (later_stage || passed).then(|| Step { from, repair: repair.clone(), refusal, score })
}
