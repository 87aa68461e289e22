//! What was typed: whether the failure came of it, and where a check of it could be missing.

use super::sheet::{PerTerm, Sheet, View::*, count, nearness, scopes};
use super::{Facts, failure, values};
use crate::language::is_typo;
use crate::suite::TestResult;
use crate::syntax::{Kind, Literal, Role, TermId};

const MOST_QUESTIONS: usize = 30;

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    let Facts { program, recording, .. } = *facts;
    let asks: Vec<_> = program.ids().filter(|&id| program.callee_name(id) == Some("input")).collect();
    let asks = || asks.iter().copied().take(MOST_QUESTIONS);
    let typed: Vec<_> = asks().flat_map(|id| values::sampled(recording, id)).collect();
    let is_typed = |text: &str| {
        let text = text.trim().to_lowercase();
        typed.iter().filter_map(|line| line.string.as_ref()).any(|line| line.to_lowercase().contains(&text))
    };
    let offender = failure::offender(facts).and_then(|id| recording[id].value.as_ref());
    sheet.overall(
        "offender was typed",
        offender.is_some_and(|it| is_typed(it.string.as_ref().unwrap_or(&it.text))),
    );
    sheet.overall("lines read", count(asks().map(|id| facts.times_run(id)).sum::<u64>()));
    sheet.overall("input left unread", TestResult::left_input_unread(facts.tests));
    sheet.amount("holds what was typed", &[Parent, Around], |id| {
        let last = values::sampled(recording, id).next_back().filter(|_| program[id].kind != Kind::Constant);
        last.and_then(|value| value.string.as_deref()).is_some_and(|text| text.len() > 1 && is_typed(text))
    });
    sheet.amount("literal is like what was typed", &[Within, Rank, Program], |id| {
        let Some(Literal::Str(own)) = &program[id].literal else { return 0 };
        let likeness = |line: &str| match (own.to_lowercase(), line.trim().to_lowercase()) {
            _ if own == line => 1,
            (own, line) if own == line => 4,
            (own, line) if is_typo(&own, &line) => 3,
            (own, line) => 2 * u8::from(line.len() > 3 && own.contains(&line)),
        };
        typed
            .iter()
            .take(MOST_QUESTIONS)
            .filter_map(|line| line.string.as_deref())
            .map(likeness)
            .max()
            .unwrap_or(0)
    });

    let mut after = PerTerm::<u8>::new(program);
    let scope_of = scopes(program);
    if let Some(ask) = asks().max_by_key(|&id| recording.profiles.get(id.index())?.events.last().copied()) {
        let later = program.subtree(scope_of(ask)).filter(|&id| id > ask || program.contains(id, ask));
        let statements =
            later.filter(|&id| program[id].kind.is_statement() && !program[id].kind.is_function());
        statements.enumerate().for_each(|(steps, id)| after[id] = nearness(steps));
    }
    sheet.amounts("statements after the last question", &[Statement], &after);

    let is_tried = |id: TermId| {
        program[id].role == Role::Body && program[id].parent.is_some_and(|it| program[it].kind == Kind::Try)
    };
    let tries = PerTerm::inherited(program, |id, above: u32| above + u32::from(is_tried(id)));
    sheet.amount("tries around", &[Failure], |id| count(tries[id]));
    let repeats_asking =
        |id: TermId| program[id].kind == Kind::While && asks().any(|ask| program.contains(id, ask));
    let asks_again = PerTerm::inherited(program, |id, above| above || repeats_asking(id));
    sheet.amount("asks again", &[Enclosing, Failure], |id| asks_again[id]);
}
