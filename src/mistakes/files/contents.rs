//! A file that opens well, but does not hold what the code that reads it expects.

use super::opening::mode_of;
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    READ_FROM_WRONG_PLACE,
    READ_BEFORE_CLOSED,
    CSV_DELIMITER,
    JSON_SAVED_WRONGLY,
    NAME_READ_AS_CONTENTS,
    BYTE_ORDER_MARK,
];

/// The `open()` of the file that the failure depends on.
fn opening<'a>(scene: &Scene<'a>) -> Option<Seen<'a>> {
    let file = scene.causes().take(80).find(|event| event.is(ValueKind::File))?;
    Some(file.origin()).filter(|origin| origin.node().calls(&["open"]))
}

/// Whether the failure is of the kind that reading nothing leads to.
fn found_nothing(scene: &Scene) -> bool {
    let is_json = scene.has_raised(JSONDecodeError) && scene.message().ends_with("(char 0)");
    is_json
        || matches!(scene.exception_kind(), Some(StopIteration | EOFError | ZeroDivisionError))
        || failed_values(scene).iter().any(|value| value.length() == Some(0))
}

/// The calls that used the file from this `open()`, as receiver or as argument.
fn uses<'a>(opening: Seen<'a>, names: &[&str]) -> Vec<Node<'a>> {
    let is_file = |part: Node| part.events().any(|value| value.is_same_object(opening));
    let calls = reached(opening.node().run, Kind::Call).filter(|call| call.calls(names));
    calls.filter(|call| call.receiver().into_iter().chain(call.arguments()).any(is_file)).collect()
}

const WRITES: &[&str] = &["write", "writelines", "dump", "writer"];

const READ_FROM_WRONG_PLACE: Mistake = Mistake {
    name: "read-from-wrong-place",
    summary: "read a file that its mode had emptied, or from its end",
    recognise: |scene| {
        let opening = opening(scene).filter(|_| found_nothing(scene))?;
        let mode = mode_of(opening.node())?;
        let letters = mode.string().filter(|it| it.contains('+') && uses(opening, &["seek"]).is_empty())?;
        let mut found = Found::new(
            format!(
                "Line {} opens the file with {mode}, and the failing line depends on what it holds.",
                mode.line()
            ),
            "What is in the file at that moment, and where does reading start?",
            "\"w+\" empties a file as it opens. With \"a+\", and after writing, reading starts at the end.",
        );
        let written = uses(opening, WRITES).pop().filter(|call| call.latest().is_some());
        if let Some(write) = written.map(Node::statement).filter(|_| !letters.contains('r')) {
            let file = write.subtree().find(|it| it.held(ValueKind::File))?;
            let last = write.loops().filter(|it| !it.contains(mode)).last().unwrap_or(write);
            found.after(last, 0.7, format!("{file}.seek(0)"));
            return Some(found);
        }
        (!letters.contains('r')).then_some(())?;
        found.ending_at(mode, if letters.contains('w') { 0.88 } else { 0.6 }, mode.replace("\"r+\""))
    },
};

/// An earlier `open()` of the same file, for writing.
fn saving(reading: Seen<'_>) -> Option<Seen<'_>> {
    let path = reading.argument(0)?.shown();
    let writes = |call: &Node| {
        call.calls(&["open"]) && mode_of(*call).is_some_and(|it| it.text().contains(['w', 'a']))
    };
    let openings = reached(reading.node().run, Kind::Call).filter(writes).filter_map(Node::latest);
    openings
        .filter(|it| it.id < reading.id && it.argument(0).is_some_and(|name| name.shown() == path))
        .max_by_key(|it| it.id)
}

const READ_BEFORE_CLOSED: Mistake = Mistake {
    name: "read-before-closed",
    summary: "read a file back before closing it",
    recognise: |scene| {
        let reading = opening(scene).filter(|_| found_nothing(scene))?;
        let saving = saving(reading)?;
        let (file, _) = saving.node().parent()?.assignment()?;
        let write = uses(saving, WRITES).pop()?.statement();
        uses(saving, &["close", "flush"]).is_empty().then_some(())?;
        let mut found = Found::new(
            format!(
                "Line {} opens the file that line {} wrote to. No line has closed it.",
                reading.node().line(),
                write.line()
            ),
            "When does written text really reach the file?",
            "Written text can wait in memory until the file is closed.",
        );
        let is_named = |it: &Node| it.is(Kind::Attribute) && it.name() == "close" && it.is_discarded();
        match file.scope().own_nodes().find(is_named) {
            Some(close) => found.at(close, 0.92, close.append("()")),
            None => {
                let last = write.loops().filter(|it| !it.contains(file)).last().unwrap_or(write);
                found.after(last, 0.75, format!("{file}.close()"));
            }
        }
        Some(found)
    },
};

const CSV_READERS: &[&str] = &["reader", "DictReader"];

const CSV_DELIMITER: Mistake = Mistake {
    name: "wrong-csv-delimiter",
    summary: "read a CSV file with another delimiter than it has",
    recognise: |scene| {
        scene.raised(&[KeyError, IndexError, ValueError])?;
        let reader = reached(scene.run, Kind::Call).rfind(|call| call.calls(CSV_READERS))?;
        let is_one_field = |row: &Seen| row.length() == Some(1) && row.item_type() == "str";
        let row = failed_values(scene).into_iter().find(is_one_field)?;
        row.origin().node().of_kind(Kind::Call).is_none_or(|it| !it.calls(&["split"])).then_some(())?;
        let field = row.shown().split('\'').nth(1)?;
        let delimiter = [";", "\\t", "|", ",", ":", " "].into_iter().find(|it| field.contains(it))?;
        let found = Found::new(
            format!("{} The whole line is in one field.", row.story()),
            "Which character stands between the fields in this file?",
            "The csv module cuts each line at one character: a comma, unless it is told another.",
        );
        let given = reader.children(Role::Keywords).find(|it| it.name() == "delimiter");
        match given.and_then(|it| it.child(Role::Value)) {
            Some(old) => found.ending_at(old, 0.9, old.replace(format!("\"{delimiter}\""))),
            None => {
                found.ending_at(reader, 0.88, reader.insert_argument(1, format!("delimiter=\"{delimiter}\"")))
            }
        }
    },
};

/// JSON that was loaded and is still text, because it was dumped twice.
fn dumped_twice(scene: &Scene) -> Option<Found> {
    let is_loaded = |it: &Seen| it.is(ValueKind::Str) && it.origin().node().calls(&["load", "loads"]);
    let text = failed_values(scene).into_iter().find(is_loaded)?;
    let dumps = reached(scene.run, Kind::Call).filter(|call| call.calls(&["dump", "dumps"]));
    let mut sources = dumps.filter_map(|call| Some(call.argument(0)?.latest()?.origin().node()));
    let inner = sources.find(|source| source.calls(&["dumps", "str"]))?;
    Found::new(
        text.story(),
        format!("Is what line {} makes still a list or dictionary?", inner.line()),
        "dump() turns data into JSON by itself. If it is given text, loading gives that text back.",
    )
    .ending_at(inner, 0.88, inner.unwrap_call())
}

/// A file that cannot be loaded, because of how this program saved it.
fn saved_unreadably(scene: &Scene) -> Option<Found> {
    let failure = scene.raised(&[JSONDecodeError])?.node();
    let saving = saving(opening(scene)?)?;
    let (line, opened) = (failure.line(), saving.node().line());
    let observation = format!("Line {line} cannot read the file that line {opened} opened for saving.");
    let found = |idea| Found::new(observation, "What exactly is in the file after it is saved?", idea);
    if scene.message().starts_with("Extra data") {
        let mode = mode_of(saving.node()).filter(|mode| mode.text().contains('a'))?;
        // Writing afresh would stop the crash, and lose all but the last value.
        let idea = "A JSON file holds exactly one value, with all the earlier entries inside it. Appending \
            puts a second value after the first.";
        return found(idea).ending_at(mode, 0.9, Fix::new());
    }
    let written = uses(saving, &["write"]).pop()?.argument(0)?.latest()?.origin().node();
    let function = written.child(Role::Func).filter(|it| it.is_name("str"))?;
    let idea = "str() gives Python's own notation for a value, which is not JSON.";
    found(idea).ending_at(function, 0.8, function.replace("json.dumps"))
}

const JSON_SAVED_WRONGLY: Mistake = Mistake {
    name: "json-saved-wrongly",
    summary: "saved JSON in a way that does not load back",
    recognise: |scene| dumped_twice(scene).or_else(|| saved_unreadably(scene)),
};

fn is_file_name(text: &str) -> bool {
    text.rsplit_once('.')
        .is_some_and(|(_, ending)| ["txt", "csv", "tsv", "json", "dat", "log"].contains(&ending))
}

const NAME_READ_AS_CONTENTS: Mistake = Mistake {
    name: "name-read-as-contents",
    summary: "went through a file's name instead of the file",
    recognise: |scene| {
        scene.raised(&[IndexError, KeyError, ValueError, JSONDecodeError])?;
        let is_read =
            |it: Node| it.role == Role::Iter || it.is_passed_to(CSV_READERS) || it.is_passed_to(&["loads"]);
        let name = scene.causes().find(|it| it.string().is_some_and(is_file_name) && is_read(it.node()))?;
        let place = name.node();
        let opened = reached(scene.run, Kind::Name)
            .filter(|it| {
                it.statement().contains(place) || it.assigned().is_some_and(|call| mode_of(call).is_none())
            })
            .rfind(|it| it.context == Context::Store && it.held(ValueKind::File));
        let file = opened.map_or_else(|| format!("open({place})"), |file| file.to_string());
        let reading = if place.parent()?.calls(&["loads"]) { ".read()" } else { "" };
        Found::new(
            name.story(),
            format!("Is {} the file, or only its name?", place.brief()),
            "A file's name is just text, made of letters. It holds nothing of what is in the file.",
        )
        .ending_at(place, 0.88, place.replace(format!("{file}{reading}")))
    },
};

const BYTE_ORDER_MARK: Mistake = Mistake {
    name: "byte-order-mark",
    summary: "read the mark at the start of a file as part of its text",
    recognise: |scene| {
        let is_marked = |text: &str| text.contains("\\ufeff") || text.contains('\u{feff}');
        let is_near = match missing_key(scene) {
            Some((_, row, key)) => texts_in(row).iter().any(|it| {
                is_marked(it)
                    && Some(it.trim_start_matches("\\ufeff").trim_start_matches('\u{feff}')) == key.string()
            }),
            None => {
                is_marked(scene.message())
                    || scene.has_raised(JSONDecodeError) && scene.message().contains("BOM")
            }
        };
        let call = opening(scene).filter(|_| is_near)?.node();
        let given = call
            .children(Role::Keywords)
            .find(|it| it.name() == "encoding")
            .and_then(|it| it.child(Role::Value));
        let fix = given.map_or_else(
            || call.insert_argument(usize::MAX, "encoding=\"utf-8-sig\""),
            |it| it.replace("\"utf-8-sig\""),
        );
        Found::new(
            format!("The text of the file that line {} opens starts with the invisible character \\ufeff.", call.line()),
            "Is that character part of the data?",
            "Some programs save a byte-order mark at the start of a file. How the file is opened decides whether \
             it is skipped or read as text.",
        )
        .ending_at(given.unwrap_or(call), 0.92, fix)
    },
};
