//! Adding a check for a special case, and taking one away.

use super::entry::each;
use super::failure::measured_value;
use super::found::Found;
use super::node::Node;
use super::rewrite::{Fix, only_if};
use super::seen::Seen;
use crate::run::{Run, ValueKind};
use crate::syntax::{Kind, Role};

/// Whether a value, or the one that it is the length of, was typed in or written as an argument. Any
/// other may be blank by mistake, and a check for it would only hide that.
fn is_given_blank(value: Seen) -> bool {
    let origin = measured_value(value).origin();
    let typed = origin.argument(0).is_some_and(|text| text.origin().node().calls(&["input"]));
    let node = origin.node();
    typed || node.calls(&["input"]) || node.role == Role::Args && node.children.is_empty()
}

/// Blames the places for a check that a value is not empty or 0.
pub(crate) fn add_guard(found: &mut Found, blank: Seen, strength: f32) {
    let (subject, statement) = (blank.node(), blank.node().statement());
    let answers =
        statement.is(Kind::Return) || statement.function().is_some() && statement.loops().next().is_none();
    let check = format!("if not {}:\n{}return 0", subject.atom(), statement.indent_step());
    found.before(statement, strength, if answers && is_given_blank(blank) { &check } else { "" });
    let mut tests = subject.conditions().filter(|test| !test.is(Kind::Constant));
    if let Some(test) =
        tests.find(|test| test.statement().contains(subject) || subject.shares_variable(*test))
    {
        let stricter = test.replace(format!("{} and {}", subject.atom(), test.atom()));
        let share = if test.contains(subject) || subject.shares_variable(test) { 1.1 } else { 0.9 };
        found.at(test, strength * share, test.toggle_boundary());
        found.at(test, strength * share, only_if(test.contains(subject), stricter));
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
