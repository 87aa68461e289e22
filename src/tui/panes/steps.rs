//! The steps of the present call, with what each did.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::suspects::place;
use crate::run::{Action, Run};
use crate::slice::{Entry, Step, Trail, label};
use crate::syntax::Kind;
use crate::text::words::count;
use crate::tui::canvas::{Canvas, share};
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

pub(super) fn title(app: &App) -> String {
    let Some(stepper) = &app.stepper else { return String::new() };
    let call = &app.run().recording.calls[stepper.step().call.0 as usize];
    let scope = &app.run().program[call.scope];
    let callers = std::iter::successors(stepper.step().parent, |&step| stepper.timeline[step].parent).count();
    let depth = if callers > 1 { format!(", {callers} calls deep") } else { String::new() };
    match scope.kind {
        Kind::Module => "Steps".into(),
        Kind::Lambda => format!("Steps in a lambda{depth}"),
        Kind::ClassDef => format!("Steps in class {}", scope.name()),
        _ => format!("Steps in {}(){depth}", scope.name()),
    }
}

pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let Some(stepper) = &app.stepper else { return };
    let program = &app.run().program;
    canvas.list(
        app.list(Pane::Steps, stepper.entries.len(), stepper.cursor),
        area,
        |canvas, index, width| {
            let step = match stepper.entries[index] {
                Entry::Step(step) => &stepper.timeline[step],
                Entry::Fold { turns, are_all_kept, .. } => {
                    let kind = if are_all_kept { " like these" } else { "" };
                    return canvas
                        .span(Ink::Dim, format!("… {}{kind}", count(turns.into(), "more turn")))
                        .into();
                }
            };
            let holders = program.ancestors(step.statement).map(|node| program[node].kind);
            let nesting = holders
                .take_while(|kind| !kind.is_function())
                .filter(|kind| kind.is_compound())
                .count()
                .min(4);
            let nesting =
                nesting.saturating_sub((program[step.statement].kind == Kind::ExceptHandler).into());
            let lead = format!("{:<3} {}", place(program, step.statement), " ".repeat(nesting));
            let calls = if step.children.is_empty() { "" } else { "→ " };
            let used = canvas.span(Ink::Dim, format!("{lead}{calls}")).width();
            let (text, result) = share(
                &text(app.run(), step),
                &result(app.run(), step),
                width.saturating_sub(used),
                (width * 3 / 5).saturating_sub(used),
            );
            Line::from(vec![
                canvas.span(Ink::Dim, lead),
                canvas.span(Ink::Key, calls),
                canvas.span(Ink::Text, text),
                canvas.span(Ink::Value, result),
            ])
        },
    );
}

/// A function that runs off its end has no statement to show for it.
fn text(run: &Run, step: &Step) -> String {
    let node = &run.program[step.statement];
    let has_returned = step.result.is_some_and(|id| {
        run.recording[id].action == Action::Returned && run.recording[id].term == step.statement
    });
    match node.kind.is_function() && has_returned {
        true => format!("end of {}()", node.name()),
        false => label(&run.program, step.statement),
    }
}

/// What a step did, in a word or a value.
fn result(run: &Run, step: &Step) -> String {
    let Some(id) = step.result else { return String::new() };
    let event = &run.recording[id];
    match (event.action, step.turn) {
        (Action::Raised | Action::Stopped, _) => Trail::new(run).row(id).value,
        (_, Some(turn)) => format!("turn {turn}"),
        (Action::Evaluated | Action::Jumped, _) => String::new(),
        (Action::Bound, _) if run.program[event.term].kind == Kind::Alias => String::new(),
        _ => Trail::new(run).row(id).value,
    }
}
