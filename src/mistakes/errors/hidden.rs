//! An error that an `except` hid, so that only its consequences show.

use crate::mistakes::kit::found::Finding;
use crate::mistakes::kit::prelude::*;
use crate::run::{Ending, Exception, Swallowed};
use crate::slice::Slice;

pub(super) const ENTRIES: &[Mistake] = &[ERROR_HIDDEN_BY_EXCEPT, ANSWER_REFUSED];

const ERROR_HIDDEN_BY_EXCEPT: Mistake = Mistake {
    name: "error-hidden-by-except",
    summary: "hid a mistake behind an except",
    recognise: |scene| {
        let (error, node, hidden) = hidden_error(scene)?;
        Found::new(
            format!("{hidden} Its message was: {}", error.message),
            format!("Should {} be able to fail here?", node.brief()),
            "An except also catches the errors that come from mistakes, and hides them.",
        )
        .ending_at(node, 0.3, Fix::new())
    },
};

const ANSWER_REFUSED: Mistake = Mistake {
    name: "answer-refused",
    summary: "caught an error after the last answer, and asked again",
    recognise: |scene| {
        let asking = scene.raised(&[EOFError])?.node();
        let answer = moments(asking).next()?;
        let error = scene.run.recording.swallowed.iter().rfind(|error| error.raised > answer.id)?;
        let (node, handler) = (scene.event(error.raised).node(), scene.event(error.caught).node());
        Found::new(
            format!(
                "After the answer {}, line {} raised {}. The except on line {} caught it, and line {} asked again.",
                answer.shown(),
                node.line(),
                error.type_name,
                handler.line(),
                asking.line()
            ),
            "Is that an answer which the program should refuse?",
            "An except cannot tell an error that comes of a bad answer from one that comes of a mistake.",
        )
        .plain_fact()
        .ending_at(node, 0.3, Fix::new())
    },
};

/// The last caught error that looks like a mistake, where it arose, and a sentence on it.
fn hidden_error<'a>(scene: &Scene<'a>) -> Option<(&'a Swallowed, Node<'a>, String)> {
    let swallowed = &scene.run.recording.swallowed;
    let is_suspicious = |error: &&Swallowed| {
        let node = scene.event(error.raised).node();
        let times = swallowed.iter().filter(|other| scene.event(other.raised).term == node.id).count();
        // A handler that does the work in another way was written for this very error.
        let does_work = scene.event(error.caught).node().subtree().any(|it| UPDATES.contains(&it.kind));
        let never_worked = times > 1 && times as u64 >= node.statement().count() && !does_work;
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
    Some((error, node, hidden))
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

/// What `recognise` finds in a hidden error, read as if it had ended the run.
pub(in crate::mistakes) fn behind_except(
    scene: &Scene,
    recognise: impl Fn(&Scene) -> Vec<Finding>,
) -> Vec<Finding> {
    let Some((error, node, hidden)) = hidden_error(scene) else { return Vec::new() };
    let run = as_if_uncaught(scene.run, error, node);
    let slice = Slice::new(&run.program, &run.recording, &[error.raised]);
    let mut findings =
        recognise(&Scene { run: &run, start: Some(error.raised), slice: &slice, mismatch: None });
    findings.retain(|finding| finding.mistake != ERROR_HIDDEN_BY_EXCEPT.name);
    for finding in &mut findings {
        finding.mistake = ERROR_HIDDEN_BY_EXCEPT.name.into();
        finding.observation = format!("{hidden} {}", finding.observation);
    }
    findings
}
