//! Coroutines that nothing waits for.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[MISSING_AWAIT];

const MISSING_AWAIT: Mistake = Mistake {
    name: "missing-await",
    summary: "called an async function without waiting for it",
    recognise: |scene| {
        let is_pending = |it: &Seen| {
            let name = it.type_name();
            (name == "coroutine" || name == "Task" || name == "_GatheringFuture") && scene.names_type(name)
        };
        let used =
            scene.raised(&[TypeError, AttributeError]).and_then(|_| scene.causes().take(25).find(is_pending));
        if let Some(value) = used {
            // A loop over a future gives the future itself.
            let made = Some(value.origin()).filter(|it| it.action != Action::Turned);
            let made = made.or_else(|| Some(value.turn_of()?.1.origin()).filter(is_pending))?;
            let (call, user) = (made.node().of_kind(Kind::Call)?, scene.crash()?.node());
            let told = format!("Line {} is given {}, not its result.", user.line(), pending(value));
            return not_awaited(
                format!("{told} It comes from {} on line {}.", call.brief(), call.line()),
                call,
            );
        }
        let dropped = reached(scene.run, Kind::Call).filter(|call| {
            let is_lost = call.is_discarded()
                || call.is_passed_to(&["print"])
                || call.held_by(Kind::JoinedStr, Role::Values).is_some();
            is_lost && call.latest().is_some_and(|value| value.type_name() == "coroutine")
        });
        let told = |call: Node| {
            format!("On line {}, {} gives a coroutine that never runs.", call.line(), call.brief())
        };
        dropped
            .filter(|call| !has_crashed(scene) || call.definition().is_some())
            .take(3)
            .filter_map(|call| not_awaited(told(call), call))
            .collect()
    },
};

fn pending(value: Seen) -> &'static str {
    if value.type_name() == "coroutine" { "a coroutine" } else { "a task" }
}

fn not_awaited(observation: String, call: Node) -> Option<Found> {
    let is_async = call.scope().is(Kind::AsyncFunctionDef)
        || call.line().cell.is_some() && call.scope().is(Kind::Module);
    let (idea, fix) = match is_async {
        true if matches!(call.parent()?.kind, Kind::Attribute | Kind::Subscript) => {
            ("", call.replace(format!("(await {call})")))
        }
        true => ("", call.replace(format!("await {call}"))),
        false if call.scope().is(Kind::Module) => {
            (" Outside any async def, an event loop has to run it.", call.wrap("asyncio.run"))
        }
        false => (" Only an async def can do that.", Fix::new()),
    };
    Found::new(
        observation,
        format!("What waits for {} to finish?", call.brief()),
        format!("Such a call only sets the work up. Its result is there once it has been awaited.{idea}"),
    )
    .ending_at(call, 0.93, fix)
}
