//! What happened when each term was edited, and how likely it seemed before that.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet::{Group, PerTerm, Sheet, View::*, count, nearness, ratio, share};
use super::terms::representative;
use crate::experiments::{Effect, Experiment, Idea};
use crate::syntax::{Program, TermId};

/// A probability as a cell, four steps for each factor of e.
fn level(probability: f64) -> u8 {
    (40.0 + 4.0 * probability.ln()).max(0.0) as u8
}

pub(super) fn describe(program: &Program, experiments: &[Experiment], before: &[f64], sheet: &mut Sheet) {
    sheet.group = Group::Experiments;
    describe_before(program, before, sheet);
    describe_effects(program, experiments, sheet);
    describe_beliefs(program, experiments, sheet);
    describe_weights(program, experiments, sheet);
}

/// Each term's and each line's share of all that speaks for the helpful edits.
fn describe_weights(program: &Program, experiments: &[Experiment], sheet: &mut Sheet) {
    let line = |id: TermId| (program[id].span.file, program[id].span.line);
    let all = experiments.iter().map(Experiment::weight).sum::<f64>().max(f64::MIN_POSITIVE);
    let (mut terms, mut lines) = (PerTerm::<f64>::new(program), FxHashMap::<_, f64>::default());
    let mut shown = PerTerm::<u8>::new(program);
    for tried in experiments {
        let own = if tried.touched.is_empty() { &[tried.proposal.term][..] } else { &tried.touched };
        let own: FxHashSet<_> = own.iter().map(|&term| representative(program, term)).collect();
        for &term in &own {
            terms[term] += tried.weight() / all;
            shown.raise(program, term, u8::from(tried.is_believed));
        }
        for place in own.into_iter().map(line).collect::<FxHashSet<_>>() {
            *lines.entry(place).or_default() += tried.weight() / all;
        }
    }
    sheet.overall("weight of all edits", level(all));
    sheet.amount("share of the weight", &[Parent, Rank], |id| level(terms[id]));
    sheet.amount("line's share of the weight", &[Rank], |id| lines.get(&line(id)).map_or(0, |&it| level(it)));
    sheet.amounts("touched by a believed edit", &[Around, Program], &shown);
}

fn describe_before(program: &Program, before: &[f64], sheet: &mut Sheet) {
    let line = |id: TermId| (program[id].span.file, program[id].span.line);
    let (mut own, mut lines) = (PerTerm::<u8>::new(program), FxHashMap::<_, f64>::default());
    for (term, &probability) in sheet.terms().into_iter().zip(before) {
        own[term] = level(probability);
        *lines.entry(line(term)).or_default() += probability;
    }
    sheet.amounts("first probability", &[Parent, Within, Around, Rank, Program], &own);
    sheet.amount("line's first probability", &[], |id| lines.get(&line(id)).map_or(0, |&sum| level(sum)));
}

fn describe_effects(program: &Program, experiments: &[Experiment], sheet: &mut Sheet) {
    let mut at = PerTerm::<Vec<&Experiment>>::new(program);
    for experiment in experiments {
        at[representative(program, experiment.proposal.term)].push(experiment);
    }
    let best = |id, of: fn(&Experiment) -> u8| at[id].iter().map(|tried| of(tried)).max().unwrap_or(0);
    let with = |id, effect| at[id].iter().filter(move |tried| tried.outcome.effect == effect);
    let share_with = |id, effect| ratio(with(id, effect).count(), at[id].len());
    sheet.amount("tries", &[], |id| count(at[id].len()));
    sheet.amount("best outcome", &[Parent, Within, Around, Rank, Program], |id| {
        best(id, |tried| 1 + tried.outcome.effect as u8)
    });
    sheet.amount("best outcome of a finding's fix", &[Around, Program], |id| {
        best(id, |tried| if tried.proposal.idea == Idea::Known { 1 + tried.outcome.effect as u8 } else { 0 })
    });
    sheet.amount("share of tries that cured", &[], |id| share_with(id, Effect::Cured));
    sheet.amount("share of tries that changed nothing", &[Around], |id| share_with(id, Effect::Unchanged));
    sheet.amount("share of tries that did harm", &[], |id| share_with(id, Effect::Worse));
    sheet.amount("progress", &[Within, Around, Rank, Program], |id| {
        best(id, |tried| share(tried.outcome.progress))
    });
    sheet.amount("chance of its likeliest cure", &[Within, Around, Rank, Program], |id| {
        best(id, |tried| if tried.cures() { 1 + level(tried.proposal.chance) } else { 0 })
    });
    sheet.amount("weight of its best edit", &[Within, Around, Rank, Program], |id| {
        best(id, |tried| if tried.weight() > 0.0 { 1 + level(tried.weight()) } else { 0 })
    });
    sheet.amount("has a cure that copies no test", &[Around, Program], |id| {
        best(id, |tried| u8::from(tried.cures() && !tried.outcome.is_bound_to_pass))
    });
    sheet.amount("chance of its edits that failed", &[], |id| {
        level(
            at[id]
                .iter()
                .filter(|it| it.outcome.effect <= Effect::Unchanged)
                .map(|it| it.proposal.chance)
                .sum(),
        )
    });
    sheet.amount("chance of its edits that silenced", &[Around], |id| {
        level(with(id, Effect::Silenced).map(|it| it.proposal.chance).sum())
    });
}

fn describe_beliefs(program: &Program, experiments: &[Experiment], sheet: &mut Sheet) {
    let [mut touched, mut cured, mut smallness, mut ideas, mut place] =
        std::array::from_fn(|_| PerTerm::<u8>::new(program));
    let mut by_cures = PerTerm::<u8>::new(program);
    for (rank, tried) in experiments.iter().enumerate().filter(|(_, tried)| tried.belief > 0.0) {
        for &term in &tried.touched {
            if touched[term] == 0 {
                ideas.raise(program, term, 1 + tried.proposal.idea as u8);
                smallness.raise(program, term, nearness(tried.touched.len()));
            }
            touched.raise(program, term, 1 + level(tried.belief));
            cured.raise(program, term, if tried.cures() { 1 + share(tried.belief) } else { 0 });
            place.raise(program, term, nearness(rank));
            by_cures[term] += u8::from(tried.cures());
        }
    }
    sheet.amounts(
        "belief in an edit that touches it",
        &[Parent, Within, Around, Rank, Program, Previous, Next],
        &touched,
    );
    sheet.amounts("belief in a cure that touches it", &[Around, Program], &cured);
    sheet.amounts("place of the edit that touches it", &[Around], &place);
    sheet.amounts("believable cures that touch it", &[Rank], &by_cures);
    sheet.amounts("smallness of its edit", &[Rank], &smallness);
    sheet.category("idea of its edit", &[], |id| ideas[id]);

    let cures = experiments.iter().filter(|tried| tried.cures());
    let statements: FxHashSet<_> = cures.map(|tried| program.statement_of(tried.proposal.term)).collect();
    sheet.overall("statements with a cure", count(statements.len()));
}
