//! Raising and catching errors.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[WRONG_EXCEPTION, CONDITION_IN_EXCEPT, ERROR_NOT_RAISED, TEXT_RAISED];

const WRONG_EXCEPTION: Mistake = Mistake {
    name: "wrong-exception-caught",
    summary: "caught another exception than the one raised, or tried the wrong lines",
    recognise: |scene| {
        let failure = scene.crash()?.node();
        let raised = scene.exception_name();
        let frames = &scene.run.exception.as_ref()?.frames;
        let around = frames.iter().rev().filter_map(|frame| {
            let is_running = |it: Node| (it.span.line..=it.span.end_line).contains(&frame.line);
            nodes(scene.run).rfind(|it| it.is(Kind::Try) && it.children(Role::Body).any(is_running))
        });
        // The innermost, unless another was meant to catch this very error.
        let is_meant = |attempt: &Node| {
            attempt
                .children(Role::Handlers)
                .any(|it| it.child(Role::Type).is_some_and(|it| it.mentions(raised)))
        };
        let around = around.clone().find(is_meant).or(around.clone().next());
        let caught = |attempt: Node<'_>| {
            attempt
                .children(Role::Handlers)
                .any(|it| it.child(Role::Type).is_none_or(|it| it.mentions(raised) && !it.is(Kind::BoolOp)))
        };
        let Some(attempt) = around else {
            let statement = failure.statement();
            let attempt = statement.next().filter(|&next| next.is(Kind::Try) && caught(next))?;
            return Found::new(
                format!(
                    "Line {} raised {raised}, just above the try on line {}.",
                    failure.line(),
                    attempt.line()
                ),
                "Which lines does that try protect?",
                "except catches only what goes wrong inside its own try block.",
            )
            .ending_at(statement, 0.75, statement.move_before(attempt.child(Role::Body)?));
        };
        let named: Vec<_> = attempt.children(Role::Handlers).filter_map(|it| it.child(Role::Type)).collect();
        // These two are about how the program ends, so their handlers are right as they are.
        let is_for_errors =
            |it: &&Node| !it.mentions(EOFError.name()) && !it.mentions(KeyboardInterrupt.name());
        let listed = *named.iter().find(is_for_errors).or(named.first()).filter(|_| !caught(attempt))?;
        if listed.is(Kind::BoolOp) && listed.mentions(raised) {
            let kinds: Vec<_> = listed.children(Role::Values).map(Node::text).collect();
            return Found::new(
                format!(
                    "Line {} raised {raised}, and line {} did not catch it.",
                    failure.line(),
                    listed.line()
                ),
                format!("What single value does {} give?", listed.brief()),
                "Joined like conditions, they give just one of the kinds, so only that one is caught.",
            )
            .ending_at(listed, 0.95, listed.replace(format!("({})", kinds.join(", "))));
        }
        let is_bug = !scene.exception_kind()?.may_come_of_input();
        (!is_bug && !listed.mentions(EOFError.name())).then_some(())?;
        let (kinds, is_needed) =
            (listed.text().trim_matches(['(', ')']), !ExceptionKind::named(listed.text()).is_fault_of_code());
        Found::new(
            format!(
                "Line {} raised {raised}, and the try on line {} did not catch it.",
                failure.line(),
                attempt.line()
            ),
            "Which kinds of error does that except catch?",
            format!("An except catches only the kinds that it names. This one names {}.", listed.brief()),
        )
        .ending_at(
            listed,
            0.7,
            // Catching everything would take the errors of the other handlers too.
            only_if(
                raised != "Exception",
                listed.replace(if is_needed { format!("({kinds}, {raised})") } else { raised.into() }),
            ),
        )
    },
};

const CONDITION_IN_EXCEPT: Mistake = Mistake {
    name: "condition-in-except",
    summary: "wrote a condition or a value after except, in place of a kind of error",
    recognise: |scene| {
        let error = scene.run.exception.as_ref().filter(|_| scene.has_raised(TypeError))?;
        let caught = scene.node(error.term?);
        (caught.role == Role::Type && error.message.contains("BaseException")).then_some(())?;
        Found::new(
            format!("The except on line {} names {}, which is not a kind of error.", caught.line(), caught.brief()),
            "Can an except test for anything but an error that was raised?",
            "It only names kinds of error to catch. Python finds that out when an error or an exit passes by.",
        )
        .plain_fact()
        .ending_at(caught, 0.95, Fix::new())
    },
};

const ERROR_NOT_RAISED: Mistake = Mistake {
    name: "error-not-raised",
    summary: "made an exception, and returned or dropped it instead of raising it",
    recognise: |scene| sightings(scene, &[Kind::Return, Kind::Expr], error_not_raised),
};

fn error_not_raised(statement: Node) -> Option<Found> {
    let error = statement.child(Role::Value)?;
    let name = error.child(Role::Func).unwrap_or(error).of_kind(Kind::Name)?.name();
    (name.ends_with("Error") || name == "Exception").then_some(())?;
    Found::new(
        format!("Line {} came to {name}, and no error was raised.", statement.line()),
        "What makes an exception stop the work and reach an except?",
        "Until it is raised, an exception is a value like any other.",
    )
    .ending_at(statement, 0.9, statement.replace(format!("raise {error}")))
}

const TEXT_RAISED: Mistake = Mistake {
    name: "text-raised",
    summary: "raised a text instead of an exception",
    recognise: |scene| {
        let raised = scene
            .raised(&[TypeError])?
            .node()
            .statement()
            .child(Role::Exc)
            .filter(|it| it.held(ValueKind::Str))?;
        Found::new(
            format!("Line {} raises {}, which is text.", raised.line(), raised.brief()),
            "What kind of thing can be raised?",
            "Only an exception can. A text can be its message, but is not one itself.",
        )
        .ending_at(raised, 0.9, raised.wrap(ValueError.name()))
    },
};
