//! Where a check for a special case is missing, and taking one away.

use super::entry::each;
use super::found::Found;
use super::node::Node;
use super::rewrite::{Fix, only_if};
use super::seen::Seen;
use crate::run::{Run, ValueKind};
use crate::syntax::{Kind, Role};

/// Blames the places for a check that a value is not empty or 0. What the answer should then be, the
/// run cannot say, so no edit skips the work.
pub(crate) fn blame_missing_check(found: &mut Found, blank: Seen, strength: f32) {
    let subject = blank.node();
    found.before(subject.statement(), strength, "");
    let is_about_it = |test: &Node| !test.is(Kind::Constant) && subject.shares_variable(*test);
    if let Some(test) = subject.conditions().find(is_about_it) {
        let stricter = test.replace(format!("{} and {}", subject.atom(), test.atom()));
        let is_loop_test = test.contains(subject) && test.statement().is(Kind::While);
        found.at(test, strength * 1.1, only_if(is_loop_test, stricter));
    }
}

/// Removes each `if` whose test `is_guard` takes, keeping the code that it protected.
pub(crate) fn remove_guards<'a>(run: &'a Run, is_guard: fn(Node<'a>) -> bool) -> Vec<Fix> {
    each(run, Kind::If, |check| {
        (is_guard(check.child(Role::Test)?) && !check.is_elif()).then_some(())?;
        let leaves = matches!(
            check.children(Role::Body).next_back()?.kind,
            Kind::Return | Kind::Continue | Kind::Break
        );
        if leaves && check.child(Role::Orelse).is_none() {
            return Some(check.delete());
        }
        let skipped_body = check.child(Role::Body)?.count() == 0 || check.child(Role::Orelse).is_none();
        let kept: Vec<_> = check.children(if skipped_body { Role::Body } else { Role::Orelse }).collect();
        (!kept.first()?.is_elif())
            .then(|| check.replace_block(kept.iter().map(|it| it.block()).collect::<Vec<_>>().join("\n")))
    })
}

/// Whether a test asks if something is empty or 0.
pub(crate) fn tests_emptiness(test: Node) -> bool {
    let test = test.child(Role::Operand).unwrap_or(test);
    match test.sides() {
        Some((_, _, right)) => test.is(Kind::Compare) && ["0", "\"\"", "''", "[]"].contains(&right.text()),
        None => !test.held(ValueKind::Bool),
    }
}
