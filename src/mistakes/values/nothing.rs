//! `None` where a value was expected.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[IN_PLACE_RESULT, PRINT_RESULT_USED, NOTHING_FOUND, STILL_NONE, NO_MATCH];

fn works_in_place(call: Node) -> bool {
    call.is(Kind::Call) && changes_and_gives_none(call.callee()) || call.calls(&["shuffle"])
}

const IN_PLACE_RESULT: Mistake = Mistake {
    name: "result-of-in-place-method",
    summary: "kept the None that a method such as sort() or append() gives back",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let call = Some(none.origin().node()).filter(|&call| works_in_place(call))?;
        let (method, statement) = (call.callee(), call.statement());
        let subject = if method == "shuffle" { call.argument(0)? } else { call.receiver()? };
        let mut found = Found::new(
            none.story(),
            format!("What does {method}() give back?"),
            format!("{method}() changes {} itself and gives back None.", subject.brief()),
        );
        let copy = match method {
            "sort" => call.replace(format!(
                "sorted({subject}{})",
                call.children(Role::Keywords).map(|it| format!(", {it}")).collect::<String>()
            )),
            "reverse" => call.replace(format!("{subject}[::-1]")),
            _ => both(statement.insert_before(call), call.replace(subject)),
        };
        match statement.assignment().filter(|&(_, value)| value == call) {
            Some((target, _)) if target.reads_like(subject) => {
                found.at(statement, 0.9, statement.replace(call));
                found.at(call, 0.45, copy);
            }
            Some(_) => {
                found.at(call, 0.75, copy);
                found.at(statement, 0.3, Fix::new());
            }
            None if call.parent()?.is(Kind::AugAssign) => found.at(statement, 0.8, statement.replace(call)),
            None => found.at(call, 0.75, copy),
        }
        Some(found)
    },
};

const PRINT_RESULT_USED: Mistake = Mistake {
    name: "result-of-print",
    summary: "used the None that print() gives back",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let call = Some(none.origin().node()).filter(|call| call.calls(&["print"]))?;
        let mut found = Found::new(
            none.story(),
            "What does print() give back, and where does its bracket close?",
            "print() shows its values and gives back None.",
        );
        let (statement, shown) = (call.statement(), call.argument(0)?);
        if statement.is(Kind::Expr) && statement.bytes.start == call.bytes.start {
            let rest = &statement.text()[call.text().len()..];
            let open = call.text().strip_suffix(')')?;
            found.at(call, 0.8, statement.replace(format!("{open}{rest})")));
            return found.ending_at(scene.crash()?.node(), 0.6, Fix::new());
        }
        let is_prompt = shown.string().is_some() && statement.is(Kind::Assign);
        let callee = call.child(Role::Func)?;
        found.at(callee, if is_prompt { 0.8 } else { 0.5 }, only_if(is_prompt, callee.replace("input")));
        found.ending_at(call, 0.7, call.unwrap_call())
    },
};

const NOTHING_FOUND: Mistake = Mistake {
    name: "none-for-not-found",
    summary: "did not allow for a search that finds nothing",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let origin = none.origin().node();
        let is_answer = origin.is(Kind::Constant) && origin.parent()?.is(Kind::Return);
        (is_answer || origin.calls(&["get", "find", "getenv", "fetchone"])).then_some(())?;
        let mut found = Found::new(
            none.story(),
            format!("What does line {} give when there is nothing to find?", origin.line()),
            "Finding nothing gives None. Either something should have been found, or that is a case that \
             needs handling of its own.",
        );
        let is_counting =
            origin.statement().assignment().is_some_and(|(target, _)| target.is(Kind::Subscript));
        match origin.inside(&["get"]) {
            Some(_) => found.at(origin, 0.7, only_if(is_counting, origin.insert_argument(1, "0"))),
            None => found.at(origin, 0.25, Fix::new()),
        }
        found.ending_at(none.node().statement(), 0.35, Fix::new())
    },
};

const STILL_NONE: Mistake = Mistake {
    name: "still-none",
    summary: "used a variable that still held its starting None",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let start = none.origin().node().of_kind(Kind::Constant)?;
        // A None that was handed on under other names marks an end, as in a linked list.
        start.parent()?.assignment().filter(|(target, _)| target.name() == none.node().name())?;
        let mut found = Found::new(
            none.story(),
            format!("Does any line replace that None before line {} runs?", none.node().line()),
            "None only marks a value as missing. It cannot be used as a number, a text or a list.",
        );
        let failure = scene.crash()?.node();
        let other =
            scene.crash()?.sides().map(|(left, _, right)| if left.id == none.id { right } else { left });
        let first = match other {
            Some(other) if other.is(ValueKind::Str) => "\"\"",
            Some(other) if other.is_number() => "0",
            _ => "[]",
        };
        let is_gathered = update_of(failure.statement()).is_some() || failure.name() == "append";
        found.at(start, 0.45, only_if(is_gathered, start.replace(first)));
        if let Some(test) = failure.conditions().next().filter(|test| test.contains(failure)) {
            found.at(test, 0.55, test.replace(format!("{} is None or {test}", none.node())));
        }
        Some(found)
    },
};

const NO_MATCH: Mistake = Mistake {
    name: "pattern-does-not-match",
    summary: "used the result of a pattern that did not match",
    recognise: |scene| {
        let none = offending_none(scene)?;
        let search = Some(none.origin()).filter(|it| it.node().calls(&["match", "search", "fullmatch"]))?;
        let compiled = search
            .part(search.node().receiver()?)
            .map(Seen::origin)
            .filter(|it| it.node().calls(&["compile"]));
        let (pattern, text) =
            (compiled.unwrap_or(search).argument(0)?, search.argument(usize::from(compiled.is_none()))?);
        let (written, method) = (pattern.origin().node(), search.node().callee());
        let place = match method {
            "match" => "at the start of",
            "search" => "anywhere in",
            _ => "to be the whole of",
        };
        let mut found = Found::new(
            format!(
                "On line {}, the pattern {} is not found {place} {}.",
                search.node().line(),
                written.brief(),
                text.described()
            ),
            "Is the pattern meant to fit this text?",
            format!("{method}() gives None when the pattern does not fit."),
        )
        .plain_fact();
        let has_matched = search.node().events().any(|it| it.value().is_some() && !it.is(ValueKind::None));
        found.at(written, if has_matched { 0.35 } else { 0.7 }, Fix::new());
        found.ending_at(none.node().statement(), if has_matched { 0.5 } else { 0.3 }, Fix::new())
    },
};
