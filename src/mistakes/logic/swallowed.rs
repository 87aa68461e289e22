//! An error that an `except` hid, so that only its consequences show.

use super::*;
use crate::mistakes::crashes;
use crate::run::{Exception, Swallowed};
use crate::slice::Slice;

pub(super) const ENTRIES: &[Mistake] = &[Mistake {
    name: "error-hidden-by-except",
    summary: "an except that hides a mistake in its try block",
    recognise: hidden_error,
    inject: |run| {
        each(run, Kind::Call, |call| {
            call.enclosing().find(|outer| outer.is(Kind::Try))?;
            call.child(Role::Func)
                .filter(|callee| callee.is_name("float"))
                .map(|callee| callee.replace("int"))
        })
    },
}];

fn hidden_error(scene: &Scene) -> Option<Found> {
    let swallowed = &scene.run.recording.swallowed;
    let is_suspicious = |error: &&Swallowed| {
        let node = scene.event(error.raised).node();
        let times = swallowed.iter().filter(|other| scene.event(other.raised).term == node.id).count();
        let never_worked = times > 1 && times as u64 >= node.statement().count();
        never_worked || ExceptionKind::named(&error.type_name).is_fault_of_code()
    };
    let error = swallowed.iter().rfind(is_suspicious)?;
    let (node, handler) = (scene.event(error.raised).node(), scene.event(error.caught).node());
    let hidden = format!(
        "Line {} raised {}, and the except on line {} hid it.",
        node.line(),
        error.type_name,
        handler.line()
    );
    let mut found = Found::new(
        format!("{hidden} Its message was: {}", error.message),
        format!("Should {} be able to fail here?", node.brief()),
        "An except also catches the errors that come from mistakes. Print the error to see what went wrong.",
    );
    let run = as_if_uncaught(scene.run, error, node);
    let slice = Slice::new(&run.program, &run.recording, &[error.raised]);
    let crash = Scene { run: &run, start: Some(error.raised), slice: &slice, mismatch: None };
    let entries = crashes::FAMILIES.iter().copied().flatten();
    for mut finding in entries.filter_map(|entry| (entry.recognise)(&crash)).flat_map(|it| it.findings) {
        finding.observation = format!("{hidden} {}", finding.observation);
        found.findings.push(finding);
    }
    found.ending_at(node, 0.3, Fix::new())
}

/// The run as it would have ended without the `except`, for the entries that read crashes.
fn as_if_uncaught(run: &Run, error: &Swallowed, node: Node) -> Run {
    let mut run = run.clone();
    run.recording.failure = Some(error.raised);
    run.ending = Ending::Crashed;
    run.exception = Some(Exception {
        type_name: error.type_name.clone(),
        message: error.message.clone(),
        span: Some(node.span),
        term: Some(node.id),
        traceback: String::new(),
        frames: Vec::new(),
        in_library: false,
        known_names: Vec::new(),
    });
    run
}

#[cfg(test)]
mod tests {
    use crate::mistakes::testing::entry;

    #[test]
    fn error_hidden_by_except() {
        let program = |texts| {
            format!(
                "n = 0\nfor text in {texts}:\n    try:\n        n += int(text)\n    except ValueError:\n        pass\nprint(n)"
            )
        };
        entry("error-hidden-by-except")
            .expecting("4.0\n")
            .fires(&program("'1.5', '2.5'"), "int")
            .spares(&program("'1', 'x', 'y'"));
    }
}
