//! Built-in and library functions used in a way that they do not allow.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    TWIN_FUNCTION,
    OPERATOR_ON_CONTAINERS,
    DATE_AND_NUMBER,
    SORTED_DICTIONARY,
    NOTHING_TO_DRAW,
    BROKEN_PATTERN,
    BACKSPACE_IN_PATTERN,
];

/// Functions that are easily taken for each other, each with what it does.
const TWINS: &[[(&str, &str); 2]] = &[
    [("dump", "writes to a file, and gives nothing back"), ("dumps", "gives text, and takes no file")],
    [("load", "reads a file, not a text"), ("loads", "reads a text, not a file")],
    [("strftime", "turns a date into text"), ("strptime", "turns text into a date")],
    [("writerow", "takes one row"), ("writerows", "takes a list of rows")],
    [("write", "takes one text"), ("writelines", "takes a list of texts")],
    [("findall", "gives a list of all that it finds"), ("search", "gives a match object")],
    [("reader", "gives each row as a list"), ("DictReader", "gives each row as a dictionary")],
    [("choices", "gives a list, even of one item"), ("choice", "gives one item")],
];

/// A function's twin, and what the function itself does.
fn twin(name: &str) -> Option<(&'static str, &'static str)> {
    let mut pairs = TWINS.iter().flat_map(|&[first, second]| [(first, second), (second, first)]);
    pairs.find(|(own, _)| own.0 == name).map(|(own, other)| (other.0, own.1))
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
        let is_doubtful = call.calls(&["write"]);
        let fate = if call == failure.node() { "fails" } else { "gives what the failing line cannot use" };
        Found::new(
            format!("On line {}, {}() {fate}.", call.line(), call.callee()),
            format!("What does {}() take, and what does it give?", call.callee()),
            format!("{}() {idea}.", call.callee()),
        )
        .ending_at(function, if is_doubtful { 0.15 } else { 0.6 }, function.set_name(meant))
    },
};

const OPERATOR_ON_CONTAINERS: Mistake = Mistake {
    name: "operator-on-containers",
    summary: "used an operator that two containers do not have",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let (left, operator, right) =
            failure.sides().filter(|(left, _, right)| left.kind() == right.kind())?;
        let node = failure.node();
        let (fix, idea) = match (left.kind(), operator) {
            (ValueKind::Set | ValueKind::Dict, Operator::Add) => {
                (node.set_operator(Operator::BitOr), "+ does not merge sets or dictionaries.")
            }
            (ValueKind::List | ValueKind::Tuple, Operator::Sub | Operator::Mult | Operator::Div) => {
                (Fix::new(), "Arithmetic does not reach the items inside.")
            }
            (ValueKind::List | ValueKind::Tuple, Operator::BitAnd | Operator::BitOr) => {
                (Fix::new(), "Of the containers, only sets can be combined in that way.")
            }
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
            format!("In which unit of time is {} meant?", number.shown()),
            "A plain number has no unit. Dates go together with durations, which have one.",
        );
        // Which unit was meant, the run cannot say, so there is no edit.
        found.at(time.node(), if type_name == "timedelta" { 0.6 } else { 0.2 }, Fix::new());
        found.ending_at(number.node(), if type_name == "timedelta" { 0.45 } else { 0.8 }, Fix::new())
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
            "sorted() always gives a list, whatever it is given.",
        )
        .ending_at(call, 0.75, fix)
    },
};

const NOTHING_TO_DRAW: Mistake = Mistake {
    name: "empty-random-range",
    summary: "asked for a random number from a range that has none",
    recognise: |scene| {
        let failure = scene.raised(&[ValueError]).filter(|it| it.node().calls(&["randrange", "randint"]))?;
        let (call, name) = (failure.node(), failure.node().callee());
        let (start, end) = (failure.argument(0)?, failure.argument(1)?);
        (call.arguments().len() == 2 && start.number()? >= end.number()?).then_some(())?;
        let mut found = Found::new(
            format!(
                "On line {}, {name}() is to pick a number from {} up to {}.",
                call.line(),
                start.shown(),
                end.shown()
            ),
            "Which numbers can it choose from?",
            match name {
                "randrange" => "It counts upwards and stops before its end, so here it has none.",
                _ => "It counts upwards only, so here it has none.",
            },
        )
        .plain_fact();
        found.at(call, 0.3, Fix::new());
        found.ending_at(end.node(), 0.4, Fix::new())
    },
};

const BROKEN_PATTERN: Mistake = Mistake {
    name: "pattern-not-valid",
    summary: "wrote a regular expression that cannot be read",
    recognise: |scene| {
        let failure =
            scene.crash().filter(|_| ["error", "PatternError"].contains(&scene.exception_name()))?;
        // sub() also reads its replacement, and reports a fault there in the same way.
        failure.node().receiver().filter(|it| it.is_name("re") && !failure.node().calls(&["sub", "subn"]))?;
        let pattern = failure.argument(0)?.origin().node();
        let (fault, _) = scene.message().split_once(" at position ")?;
        Found::new(
            format!("The pattern on line {} cannot be read: {fault}.", pattern.line()),
            "Read it one sign at a time. What does each one mean to a pattern?",
            "A pattern has a grammar of its own, which is checked before any text is looked at.",
        )
        .ending_at(pattern, 0.8, Fix::new())
    },
};

const BACKSPACE_IN_PATTERN: Mistake = Mistake {
    name: "pattern-not-raw",
    summary: "wrote a word boundary in an ordinary string, where it is a backspace",
    recognise: |scene| sightings(scene, &[Kind::Call], backspace_in_pattern),
};

fn backspace_in_pattern(call: Node) -> Option<Found> {
    call.receiver().filter(|it| it.is_name("re"))?;
    let pattern = call.latest()?.argument(0)?.origin().node();
    pattern.string().filter(|text| text.contains('\u{8}') && pattern.text().starts_with(['"', '\'']))?;
    Found::new(
        format!("The pattern on line {} holds a backspace character, where \\b was written.", pattern.line()),
        "Which reads that backslash first, Python or the pattern?",
        "In an ordinary string Python reads backslashes itself. Only a raw string hands them on as they are.",
    )
    .plain_fact()
    .ending_at(pattern, 0.9, pattern.replace(format!("r{pattern}")))
}
