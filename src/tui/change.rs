//! What a new run changed: fixed, further, or the same.

use similar::{DiffTag, TextDiff};

use super::state::Notice;
use super::theme::Ink;
use crate::diagnosis::{Diagnosis, Outcome};
use crate::experiments::{After, Before, Crash, Effect, Visits};
use crate::syntax::{Kind, Program, Role, TermId};
use crate::text::words::count;

pub(super) fn between(old: &Diagnosis, new: &Diagnosis) -> Notice {
    let texts = |diagnosis: &Diagnosis| -> Vec<_> {
        diagnosis.run.program.files.iter().map(|file| file.text.clone()).collect()
    };
    let (is_edited, now) = (texts(old) != texts(new), new.headline());
    let (ink, text) = match (old.outcome, new.outcome) {
        (Outcome::Finished, Outcome::Finished) if old.run.stdout == new.run.stdout => {
            (Ink::Warning, "The same: it printed what it did before.".into())
        }
        (Outcome::Finished, Outcome::Finished) => {
            (Ink::Success, "It ran again, and its output changed.".into())
        }
        (_, Outcome::Finished) if !is_edited => {
            (Ink::Warning, "No error this time, but the code is the same, so it may fail again.".into())
        }
        (_, Outcome::Finished) if !new.tests.is_empty() => (Ink::Success, "Fixed: every test passes.".into()),
        (Outcome::Crashed | Outcome::Stopped, Outcome::Finished)
            if effect(old, new) == Some(Effect::Silenced) =>
        {
            silenced(old, new)
        }
        (_, Outcome::Finished) => {
            (Ink::Success, "Fixed: it ran to the end. Check that the output is what you meant.".into())
        }
        (Outcome::Finished, _) => (Ink::Warning, "Different: last time it ran to the end.".into()),
        (Outcome::TestsFailed, Outcome::TestsFailed) => tests_between(old, new),
        (Outcome::SyntaxError, Outcome::SyntaxError) if old.headline() != now => {
            (Ink::Warning, format!("Different: before, it was {}.", old.headline()))
        }
        (Outcome::SyntaxError, Outcome::SyntaxError) => same(old, new, is_edited),
        (Outcome::SyntaxError, _) => {
            (Ink::Success, "Further: Python can read the program now. This is the next problem.".into())
        }
        (_, Outcome::SyntaxError) => {
            (Ink::Warning, "Different: Python cannot read the program since that edit.".into())
        }
        _ => failures_between(old, new, is_edited),
    };
    Notice { ink, text }
}

/// Going round the step that failed is a mend if new code does its work in that case.
fn silenced(old: &Diagnosis, new: &Diagnosis) -> (Ink, String) {
    let (before, program) = (&old.run.program, &new.run.program);
    let failed = failing_statement(old).and_then(|failed| counterpart(old, new, failed));
    let is_new_work = |id: TermId| {
        matches!(program[id].kind, Kind::Assign | Kind::AugAssign | Kind::Return)
            && program.child(id, Role::Value).is_some()
            && failed.is_some_and(|failed| are_alternatives(program, id, failed))
            && new.run.recording.profile(id).count > 0
            && before.files.iter().all(|file| !file.text.contains(program.text(id)))
    };
    let (ink, text) = match program.ids().any(is_new_work) {
        true => {
            (Ink::Success, "No error now: your new code took over. Check that the output is what you meant.")
        }
        false => (
            Ink::Warning,
            "No error now, but only because the step that failed is skipped or its error is caught.",
        ),
    };
    (ink, text.into())
}

/// Whether two statements lie in different branches of one `if` or `try`.
fn are_alternatives(program: &Program, first: TermId, second: TermId) -> bool {
    let Some(choice) = program.ancestors(first).find(|&outer| program.contains(outer, second)) else {
        return false;
    };
    let branch = |id| {
        program[choice]
            .children
            .iter()
            .find(|&&part| program.contains(part, id))
            .map(|&part| program[part].role)
    };
    matches!(program[choice].kind, Kind::If | Kind::Try) && branch(first) != branch(second)
}

fn tests_between(old: &Diagnosis, new: &Diagnosis) -> (Ink, String) {
    let [before, now] =
        [old, new].map(|diagnosis| diagnosis.failing_tests().map(|test| &test.name).collect::<Vec<_>>());
    let tally = format!("{} failed before, and {} now", count(before.len() as u64, "test"), now.len());
    match now.len() < before.len() {
        true => (Ink::Success, format!("Further: {tally}.")),
        false if before == now => (Ink::Warning, "The same: the tests that failed before still fail.".into()),
        false => (Ink::Warning, format!("Different: {tally}.")),
    }
}

fn failures_between(old: &Diagnosis, new: &Diagnosis, is_edited: bool) -> (Ink, String) {
    match effect(old, new) {
        Some(Effect::Further) => (
            Ink::Success,
            "Further: it got past the step that failed before. This is the next problem.".into(),
        ),
        Some(Effect::Unchanged) => same(old, new, is_edited),
        None if old.headline() == new.headline() => same(old, new, is_edited),
        _ if old.headline() == new.headline() => {
            (Ink::Warning, "Different: it fails on the same line, in another way.".into())
        }
        _ => (Ink::Warning, format!("Different: before, it was {}.", old.headline())),
    }
}

/// What the student's change did, unless the statement that failed cannot be found again.
fn effect(old: &Diagnosis, new: &Diagnosis) -> Option<Effect> {
    let failed = failing_statement(old)?;
    let now = counterpart(old, new, failed)?;
    let is_there = failing_statement(new) == Some(now);
    let [then, error] =
        [old, new].map(|it| it.run.exception.as_ref().filter(|_| it.outcome == Outcome::Crashed));
    let reached =
        |diagnosis: &Diagnosis| diagnosis.run.recording.profiles.iter().filter(|it| it.count > 0).count();
    let after = match error {
        _ if new.outcome == Outcome::Finished => After::Finished,
        None => After::Endless { is_there },
        Some(error) => After::Crashed(Crash {
            error: error.kind(),
            is_same_error: then.is_some_and(|then| then.type_name == error.type_name),
            is_there,
            is_later: false,
            broke_new_ground: reached(new) > reached(old),
        }),
    };
    Some(
        Before { error: then.map(|then| then.kind()), visits: visits(old, failed) }
            .effect(visits(new, now), after),
    )
}

fn visits(diagnosis: &Diagnosis, statement: TermId) -> Visits {
    let (program, recording) = (&diagnosis.run.program, &diagnosis.run.recording);
    let raised = recording.swallowed.iter().map(|swallowed| swallowed.raised).chain(recording.failure);
    let raises = raised.filter(|&event| program.statement_of(recording[event].term) == Some(statement));
    Visits { hits: recording.profile(statement).count, raises: raises.count() as u64 }
}

fn same(old: &Diagnosis, new: &Diagnosis, is_edited: bool) -> (Ink, String) {
    let message =
        |diagnosis: &Diagnosis| diagnosis.run.exception.as_ref().map(|exception| exception.message.clone());
    let text = match (message(old) == message(new), is_edited) {
        (false, _) => "Different: it fails at the same place, with another message.",
        (true, true) => "The same: it still fails in the same way.",
        (true, false) => "The same: the file has not changed. Did you save it?",
    };
    (Ink::Warning, text.into())
}

fn failing_statement(diagnosis: &Diagnosis) -> Option<TermId> {
    diagnosis.run.program.statement_of(diagnosis.run.recording[diagnosis.start?].term)
}

/// The statement of the new program that is on the line which the old one's became.
fn counterpart(old: &Diagnosis, new: &Diagnosis, statement: TermId) -> Option<TermId> {
    let (before, program) = (old.run.program.file_of(statement), &new.run.program);
    let after = program.files.iter().find(|file| file.name == before.name)?;
    let line = old.run.program[statement].span.line as usize - 1;
    let diff = TextDiff::from_lines(&before.text, &after.text);
    let (tag, from, to) =
        diff.ops().iter().map(|change| change.as_tag_tuple()).find(|(_, from, _)| from.contains(&line))?;
    let distance = |&other: &usize| {
        strsim::levenshtein(
            diff.old_slice(line).unwrap_or_default().trim(),
            diff.new_slice(other).unwrap_or_default().trim(),
        )
    };
    let moved = if tag == DiffTag::Equal { to.start + line - from.start } else { to.min_by_key(distance)? };
    program
        .subtree(after.root)
        .find(|&node| program[node].kind.is_statement() && program[node].span.line as usize == moved + 1)
}
