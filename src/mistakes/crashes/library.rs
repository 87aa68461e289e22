//! Built-in and library functions used in a way that they do not allow.

use super::misfit::{Misfit, Need};
use crate::mistakes::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    TWIN_FUNCTION,
    UNSUITABLE_ARGUMENT,
    OPERATOR_ON_CONTAINERS,
    DATE_AND_NUMBER,
    DATE_AND_TEXT,
    SORTED_DICTIONARY,
    NOT_AN_ITERATOR,
    TEXT_RAISED,
];

/// Functions that are easily taken for each other, with what tells them apart.
const TWINS: &[(&str, &str, &str)] = &[
    ("dump", "dumps", "dump() writes to a file; dumps() gives text."),
    ("load", "loads", "load() reads a file; loads() reads text."),
    ("strftime", "strptime", "strftime() turns a date into text; strptime() turns text into a date."),
    ("writerow", "writerows", "writerow() takes one row; writerows() takes a list of rows."),
    ("write", "writelines", "write() takes one text; writelines() takes a list of them."),
    ("findall", "search", "findall() gives a list of texts; search() gives a match object."),
    ("reader", "DictReader", "reader() gives each row as a list; DictReader() gives a dictionary."),
    ("split", "strip", "split() cuts text into a list; strip() trims it and gives text."),
    ("choices", "choice", "choices() gives a list; choice() gives one item."),
];

fn twin(name: &str) -> Option<(&'static str, &'static str)> {
    TWINS.iter().find_map(|&(first, second, idea)| match name {
        _ if name == first => Some((second, idea)),
        _ => (name == second).then_some((first, idea)),
    })
}

const TWIN_FUNCTION: Mistake = Mistake {
    name: "similar-function",
    summary: "called a library function in place of its near twin",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, AttributeError])?;
        let is_list = |value: &Seen| value.is(ValueKind::List);
        let made = || {
            let keyed = failure.indexing().filter(|(_, key)| key.is(ValueKind::Str)).map(|(row, _)| row);
            let list = scene.misfits().into_iter().map(|misfit| misfit.value).chain(keyed).find(is_list)?;
            Some(list.turn_of().map_or(list, |(_, rows)| rows).origin().node())
        };
        let is_refused = |call: &Node| {
            call.is(Kind::Call)
                && (!call.calls(&["write"]) || failure.argument(0).as_ref().is_some_and(is_list))
        };
        let call = Some(failure.node())
            .filter(is_refused)
            .filter(|call| twin(call.callee()).is_some())
            .or_else(made)?;
        let ((meant, idea), function) = (twin(call.callee())?, call.child(Role::Func)?);
        let is_doubtful = call.calls(&["split", "strip", "write"]);
        Found::new(
            format!("Line {} calls {}().", call.line(), call.callee()),
            format!("What does {}() take, and what does it give?", call.callee()),
            idea,
        )
        .ending_at(function, if is_doubtful { 0.15 } else { 0.6 }, function.set_name(meant))
    },
    inject: |run| {
        each(run, Kind::Attribute, |function| {
            Some(function.set_name(twin(function.name()).filter(|_| function.call().is_some())?.0))
        })
    },
};

/// The functions whose failures other entries explain better.
#[rustfmt::skip]
const COVERED_ELSEWHERE: &[&str] = &[
    "int", "float", "index", "remove", "pop", "format", "sum", "sorted", "sort", "max", "min", "list", "set",
    "print",
];

const UNSUITABLE_ARGUMENT: Mistake = Mistake {
    name: "unsuitable-argument",
    summary: "gave a library function a value that it refuses",
    recognise: |scene| {
        let failure =
            scene.crash().filter(|_| scene.refused_call().is_none() && !scene.has_raised(EOFError))?;
        let call = failure.node();
        let is_library = call.is(Kind::Call)
            && call.definition().is_none()
            && !call.calls(COVERED_ELSEWHERE)
            && !scene.has_raised(FileNotFoundError);
        let given: Vec<_> =
            call.arguments().into_iter().filter_map(|argument| failure.part(argument)).collect();
        let last = *given
            .last()
            .filter(|_| is_library && scene.misfits().iter().all(|it| it.need == Need::Unknown))?;
        let mut found = Found::new(
            format!("On line {}, {}() is given {}.", call.line(), call.callee(), last.described()),
            format!("What does {}() expect to be given?", call.callee()),
            format!("Python says: {}.", scene.message().trim_end_matches('.')),
        );
        let written = last.origin().node();
        let fix = match call.callee() {
            "strptime" if written.text().contains("%y") => {
                written.replace(written.text().replace("%y", "%Y"))
            }
            "makedirs" => return found.ending_at(call, 0.7, call.insert_argument(1, "exist_ok=True")),
            _ => Fix::new(),
        };
        found.at(written, if written.string().is_some() { 0.45 } else { 0.1 }, fix);
        found.ending_at(last.node(), 0.25, Fix::new())
    },
    inject: |run| {
        each(run, Kind::Constant, |format| {
            format.string()?.contains("%Y").then(|| format.replace(format.text().replace("%Y", "%y")))
        })
    },
};

const OPERATOR_ON_CONTAINERS: Mistake = Mistake {
    name: "operator-on-containers",
    summary: "used an operator that two containers do not have",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let (left, operator, right) =
            failure.sides().filter(|(left, _, right)| left.kind() == right.kind())?;
        let (node, first, second) = (failure.node(), left.node().atom(), right.node().atom());
        let (fix, idea) = match (left.kind(), operator) {
            (ValueKind::Set | ValueKind::Dict, Operator::Add) => {
                (node.set_operator(Operator::BitOr), "Sets and dictionaries are merged with |.")
            }
            (ValueKind::List | ValueKind::Tuple, Operator::Sub) if node.is(Kind::BinOp) => (
                node.replace(format!("[item for item in {first} if item not in {second}]")),
                "Lists cannot be subtracted. Go through the items, or use sets.",
            ),
            (ValueKind::List | ValueKind::Tuple, Operator::Mult | Operator::Div) if node.is(Kind::BinOp) => (
                node.replace(format!("[a {} b for a, b in zip({first}, {second})]", operator.symbol())),
                "Arithmetic does not reach inside a list. Go through the items in pairs with zip().",
            ),
            _ => return None,
        };
        Found::new(
            format!(
                "On line {}, {} stands between {} and {}.",
                node.line(),
                operator.symbol(),
                left.described(),
                right.described()
            ),
            format!("What would {} mean for two of these?", operator.symbol()),
            idea,
        )
        .ending_at(node, 0.7, fix)
    },
    inject: |run| {
        each(run, Kind::BinOp, |union| {
            (union.operator()? == Operator::BitOr).then(|| union.set_operator(Operator::Add))
        })
    },
};

const DATE_AND_NUMBER: Mistake = Mistake {
    name: "date-and-number",
    summary: "mixed dates or durations with plain numbers",
    recognise: |scene| {
        let (left, _, right) = scene.raised(&[TypeError])?.sides()?;
        let (number, time) = if left.is_number() { (left, right) } else { (right, left) };
        let type_name = time
            .type_name()
            .rsplit('.')
            .next()
            .filter(|name| ["date", "datetime", "timedelta"].contains(name) && number.is_number())?;
        let mut found = Found::new(
            format!("On line {}, {} meets {}.", time.node().line(), time.described(), number.described()),
            format!("Does {} mean days, hours or seconds?", number.shown()),
            "A plain number has no unit. timedelta(days=...) makes a duration, and .days turns one back \
             into a number.",
        );
        if type_name == "timedelta" {
            let duration = time.origin().node();
            found.at(duration, 0.5, duration.append(".days"));
            found.at(time.node(), 0.45, time.node().append(".days"));
        }
        let place = if number.node().is_read() && type_name != "timedelta" {
            number.node()
        } else {
            number.origin().node()
        };
        let prefix =
            if place.module().mentions("timedelta") || !place.module().text().contains("import datetime") {
                ""
            } else {
                "datetime."
            };
        found.ending_at(
            place,
            if type_name == "timedelta" { 0.45 } else { 0.8 },
            place.replace(format!("{prefix}timedelta(days={place})")),
        )
    },
    inject: |run| {
        each(run, Kind::Call, |call| {
            Some(call.replace_with(
                call.child(Role::Keywords).filter(|_| call.calls(&["timedelta"]))?.child(Role::Value)?,
            ))
        })
    },
};

const DATE_AND_TEXT: Mistake = Mistake {
    name: "date-as-text",
    summary: "turned a date into text, then calculated with it",
    recognise: |scene| {
        let is_formatted = |text: &Seen| {
            let origin = text.origin().node();
            let is_date = |it: Node| it.value().is_some_and(|value| value.type_name.contains("date"));
            origin.calls(&["strftime", "isoformat"]) || origin.inside(&["str"]).is_some_and(is_date)
        };
        let values = scene.raised(&[TypeError, AttributeError])?.linked(Reason::Operand);
        let values: Vec<_> = values.collect();
        let text = values.iter().copied().find(is_formatted)?;
        let is_message = scene.crash()?.node().operator() == Some(Operator::Add)
            && values.iter().all(|it| !it.type_name().contains("timedelta"));
        let call = Some(text.origin().node()).filter(|it| !is_message && !it.is(Kind::Name))?;
        (!scene.crash()?.node().is(Kind::Call)).then_some(())?;
        Found::new(
            text.story(),
            format!("Is the result of {}() still a date?", call.callee()),
            "A formatted date is only text. Calculate with the date itself, and format it just to show it.",
        )
        .ending_at(call, 0.8, call.replace_with(call.receiver().or(call.argument(0))?))
    },
    inject: |run| {
        each(run, Kind::Assign, |statement| {
            let (_, value) = statement.assignment()?;
            let is_date = ["date", "datetime"].contains(&value.value()?.type_name.rsplit('.').next()?);
            is_date.then(|| value.append(".strftime(\"%Y-%m-%d\")"))
        })
    },
};

const SORTED_DICTIONARY: Mistake = Mistake {
    name: "sorted-dictionary",
    summary: "expected sorted() to give a dictionary back",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError, AttributeError])?;
        let keyed = failure.indexing().filter(|(_, key)| key.is(ValueKind::Str)).map(|(list, _)| list);
        let asked =
            scene.misfit(|misfit| misfit.need == Need::Attribute && misfit.would_fit(ValueKind::Dict));
        let list = keyed.or(asked.map(|misfit| misfit.value))?;
        let call = Some(list.origin().node()).filter(|call| call.calls(&["sorted"]))?;
        let source = call.argument(0)?;
        let fix = match source.calls(&["items"]) {
            true => call.wrap("dict"),
            false if source.held(ValueKind::Dict) => {
                call.replace(format!("{{key: {}[key] for key in {call}}}", source.atom()))
            }
            false => return None,
        };
        Found::new(
            list.story(),
            "What kind of value does sorted() give?",
            "sorted() always gives a list. dict() turns a list of pairs back into a dictionary.",
        )
        .ending_at(call, 0.75, fix)
    },
    inject: |run| {
        each(run, Kind::Call, |call| call.inside(&["dict"])?.calls(&["sorted"]).then(|| call.unwrap_call()))
    },
};

const NOT_AN_ITERATOR: Mistake = Mistake {
    name: "next-of-a-list",
    summary: "called next() on something that is not an iterator",
    recognise: |scene| {
        let Misfit { value, .. } = scene.misfit(|misfit| misfit.failure.node().calls(&["next"]))?;
        let source = *value
            .reads()
            .iter()
            .find(|read| read.parent().is_some_and(|it| it.is(Kind::Assign)))
            .unwrap_or(&value.node());
        Found::new(
            value.story(),
            format!("Does a {} remember how far it has been read?", value.type_name()),
            "next() needs an iterator, which keeps its place. iter() makes one.",
        )
        .ending_at(source, 0.75, source.wrap("iter"))
    },
    inject: |run| each(run, Kind::Call, |call| call.inside(&["iter", "cycle"]).map(|_| call.unwrap_call())),
};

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
            "Only an exception can. The text goes inside one, such as ValueError(...).",
        )
        .ending_at(raised, 0.9, raised.wrap(ValueError.name()))
    },
    inject: |run| each(run, Kind::Call, |error| (error.role == Role::Exc).then(|| error.unwrap_call())),
};
