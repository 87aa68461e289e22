//! The search for the likeliest few repairs that make a statement, or a file, compile.

use rustc_hash::FxHashSet;

use super::draft::{Draft, Repair};
use super::judge::{Refusal, Ruling, Stage};

/// How many half-mended drafts are followed up at once. Three at most stop at the same place.
const BEAM: usize = 8;
/// Repairs are judged so many at a time, the likeliest first, until the rest cannot win.
const BATCH: usize = 32;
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
    pub(super) judge: &'a mut dyn FnMut(&[&str]) -> Option<Vec<Ruling>>,
    pub(super) most_slips: usize,
    /// Beyond this, a repair is a rewrite.
    pub(super) most_cost: f32,
}

/// A draft whose error has moved without clearing, after its score. Lower is better.
type Step = (f32, Draft, Refusal);

impl Search<'_> {
    /// The best draft that compiles. Its cost includes how odd it reads.
    pub(super) fn mend(mut self, draft: Draft, refusal: Refusal) -> Option<Draft> {
        let (mut best, mut beam) = (None, vec![(0.0, draft, refusal)]);
        for _ in 0..self.most_slips {
            beam = beam.iter().flat_map(|(_, draft, old)| self.follow(draft, old, &mut best)).collect();
            beam.sort_by(|first, second| first.0.total_cmp(&second.0));
            let mut places = FxHashSet::default();
            beam.retain(|(_, draft, new)| (0..3).any(|turn| places.insert((draft.origin(new.at), turn))));
            beam.truncate(BEAM);
        }
        best
    }

    fn follow(&mut self, from: &Draft, old: &Refusal, best: &mut Option<Draft>) -> Vec<Step> {
        let limit = |best: &Option<Draft>| best.as_ref().map_or(HOPELESS, |best| best.cost);
        let mut repairs = if from.cost < limit(best) { (self.propose)(from, old) } else { Vec::new() };
        repairs.sort_by(|first, second| first.cost.total_cmp(&second.cost));
        let (mut distinct, mut steps) = (FxHashSet::default(), Vec::new());
        repairs.retain(|repair| distinct.insert(repair.changes.clone()));
        for batch in repairs.chunks(BATCH) {
            let batch =
                batch.iter().filter(|repair| from.cost + repair.cost < limit(best).min(self.most_cost));
            let drafts: Vec<_> = batch.map(|repair| from.with(repair)).collect();
            let texts: Vec<_> = drafts.iter().map(|draft| draft.text.as_str()).collect();
            let Some(rulings) = (!texts.is_empty()).then(|| (self.judge)(&texts)).flatten() else { break };
            for (mut draft, ruling) in drafts.into_iter().zip(rulings) {
                draft.cost += *ruling.as_ref().unwrap_or(&ANOTHER_SLIP);
                match ruling {
                    Ok(_) if draft.cost < limit(best) => *best = Some(draft),
                    Ok(_) => {}
                    Err(new) => steps.extend(step(from.origin(old.at), old, draft, new)),
                }
            }
        }
        steps
    }
}

/// Keeps a draft if its error comes later than the old one, which was at `was` in the file.
fn step(was: usize, old: &Refusal, draft: Draft, new: Refusal) -> Option<Step> {
    let now = draft.origin(new.at);
    let is_comparable = (new.stage == Stage::Meaning) == (old.stage == Stage::Meaning);
    let has_passed = is_comparable && now > was.max(draft.slips.last()?.place.start);
    let share =
        if is_comparable { (now - draft.origin(0)) as f32 / draft.text.len().max(1) as f32 } else { 1.0 };
    let doubt = if new.message == old.message { SAME_MESSAGE } else { 0.0 };
    (has_passed || new.stage > old.stage).then_some((draft.cost + doubt - WHOLE_WAY * share, draft, new))
}
