//! Opening, reading and writing files, and running out of input.

use crate::mistakes::environment::{Nearby, file_near};
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[FILE_NOT_FOUND, FILE_CLOSED, WRONG_MODE, FILE_FOR_TEXT, NAME_FOR_FILE, BYTES_AND_TEXT, INPUT_RAN_OUT];

/// Turns an `open()` from text to bytes, or back.
fn toggle_bytes(opening: Node) -> Fix {
    let old = mode_of(opening).and_then(Node::string).unwrap_or("r");
    let new = if old.contains('b') { old.replace('b', "") } else { format!("{old}b") };
    set_mode(opening, &format!("{new:?}"))
}

fn set_mode(opening: Node, mode: &str) -> Fix {
    mode_of(opening).map_or_else(|| opening.insert_argument(1, mode), |old| old.replace(mode))
}

pub(super) fn mode_of(opening: Node<'_>) -> Option<Node<'_>> {
    let keyword = || opening.children(Role::Keywords).find(|it| it.name() == "mode")?.child(Role::Value);
    opening.argument(1).or_else(keyword)
}

/// The file that the failed operation used.
fn file_used<'a>(scene: &Scene<'a>) -> Option<Seen<'a>> {
    scene.causes().take(40).find(|event| event.is(ValueKind::File))
}

const FILE_NOT_FOUND: Mistake = Mistake {
    name: "file-not-found",
    summary: "opened a file that is not there",
    recognise: |scene| {
        let failure = scene.raised(&[FileNotFoundError, IsADirectoryError, NotADirectoryError])?;
        let call = failure.node();
        let path = failure.argument(0).or_else(|| failure.part(call.receiver()?))?;
        if let Some(found) = file_is_near(scene, path) {
            return Some(found);
        }
        let mut found = Found::new(
            format!(
                "Line {} looks for {}, and there is no such file.{}",
                call.line(),
                path.shown(),
                path.whence()
            ),
            "Is that exactly the file's name, and is it in the folder that the program was started from?",
            "A file is found only by its whole name, ending included. Opening it for reading does not \
             create it.",
        );
        let (origin, name) = (path.origin().node(), path.string().unwrap_or_default());
        let others = nodes(scene.run)
            .filter_map(Node::string)
            .filter(|text| text.contains('.') && !text.contains(' '));
        let target = call.parent()?.child(Role::OptionalVars).or(call.parent()?.child(Role::Targets));
        let writes = |it: &Node| it.member().starts_with("write");
        if target.is_some_and(|file| file.namesakes().iter().any(writes))
            && mode_of(call).is_none_or(|mode| mode.string() == Some("r"))
        {
            found.at(mode_of(call).unwrap_or(call), 0.7, call.set_arguments([path.node().text(), "\"a\""]));
        } else if name != name.trim() {
            found.at(path.node(), 0.7, path.node().append(".strip()"));
        } else if origin.is(Kind::Constant) && !origin.home_of(name).bindings(name).is_empty() {
            found.at(origin, 0.9, origin.replace(name));
        } else if let Some(meant) = meant_by(name, others).filter(|_| origin.is(Kind::Constant)) {
            found.at(origin, 0.8, origin.replace(format!("{meant:?}")));
        }
        found.at(origin, 0.5, Fix::new());
        found.ending_at(call.statement(), 0.3, Fix::new())
    },
};

fn file_is_near(scene: &Scene, path: Seen) -> Option<Found> {
    let (line, origin) = (scene.crash()?.node().line(), path.origin().node());
    let wanted =
        path.string().or_else(|| path.shown().split('\'').nth(1)).filter(|name| *name == name.trim())?;
    let is_written =
        mode_of(scene.crash()?.node()).and_then(Node::string).is_some_and(|mode| !mode.contains('r'));
    let missing = format!("Line {line} looks for '{wanted}', and there is no such file.{}", path.whence());
    let (found, meant) = match file_near(scene.run, wanted)
        .filter(|_| !is_written && scene.has_raised(FileNotFoundError))?
    {
        Nearby::NamedAlike(name) => {
            let idea =
                "A file is found only by its whole name, ending included, and some systems hide the ending.";
            (
                Found::new(
                    format!("{missing} There is one named '{name}'."),
                    "Is that the file you mean?",
                    idea,
                ),
                name,
            )
        }
        Nearby::Elsewhere { path, is_beside_script } => {
            let (place, idea) = match is_beside_script {
                true => (
                    "beside the script",
                    "A name is looked for in the folder that the program was started from, not in the script's own.",
                ),
                false => (
                    "in another folder",
                    "A name is looked for in just one folder. The way to any other has to be part of the name.",
                ),
            };
            let place = if path.contains('/') { place } else { "in this folder" };
            let observation = format!("{missing} There is one {place}: '{path}'.");
            (Found::new(observation, "In which folder does Python look?", idea), path)
        }
    };
    found.ending_at(
        origin,
        0.9,
        only_if(origin.string() == Some(wanted), origin.replace(format!("{meant:?}"))),
    )
}

const FILE_CLOSED: Mistake = Mistake {
    name: "file-already-closed",
    summary: "used a file after it was closed",
    recognise: |scene| {
        let failure = scene.raised(&[ValueError]).filter(|_| scene.message().contains("closed file"))?.node();
        let opening = file_used(scene)?.origin().node();
        let mut found = Found::new(
            format!(
                "Line {} uses the file from line {}, which has been closed.",
                failure.line(),
                opening.line()
            ),
            "At which point does the file get closed?",
            "A file closes at close(), or where its with block ends. All reading and writing has to come \
             before that.",
        )
        .plain_fact();
        if let Some(close) =
            reached(scene.run, Kind::Call).rfind(|call| call.calls(&["close"])).map(Node::statement)
        {
            let user = failure
                .enclosing()
                .find(|outer| outer.parent() == close.parent())
                .unwrap_or(failure.statement());
            found.at(
                close,
                0.75,
                if close.loops().next().is_some() { close.dedent() } else { close.move_after(user) },
            );
            return found.ending_at(close.child(Role::Value)?, 0.5, Fix::new());
        }
        let block = opening.statement();
        let user = std::iter::once(failure)
            .chain(failure.enclosing())
            .find(|outer| outer.parent() == block.parent());
        let user = user.unwrap_or(failure.statement());
        let moved = user.move_after(block.children(Role::Body).next_back()?);
        match user.scope() == block.scope() {
            true => found.at(user, 0.75, moved),
            false => found.at(block.children(Role::Body).next_back()?, 0.6, Fix::new()),
        }
        found.ending_at(block, 0.35, Fix::new())
    },
};

const WRONG_MODE: Mistake = Mistake {
    name: "wrong-file-mode",
    summary: "opened a file in a mode that does not allow what is done with it",
    recognise: |scene| {
        let failure = scene.raised(&[UnsupportedOperation])?.node();
        let opening = Some(file_used(scene)?.origin().node()).filter(|call| call.calls(&["open"]))?;
        let (verb, mode) =
            if scene.message().contains("writ") { ("write to", "\"a\"") } else { ("read from", "\"r\"") };
        let has_emptied = mode_of(opening).and_then(Node::string).is_some_and(|it| it.contains('w'));
        let loss = if has_emptied { " Opening it like that has erased whatever it held." } else { "" };
        Found::new(
            format!(
                "Line {} tries to {verb} the file that line {} opened.{loss}",
                failure.line(),
                opening.line()
            ),
            "What was the file opened for?",
            "A file's mode says whether it can be read or written. With no mode, it can only be read.",
        )
        .ending_at(mode_of(opening).unwrap_or(opening), 0.88, set_mode(opening, mode))
    },
};

const FILE_FOR_TEXT: Mistake = Mistake {
    name: "file-for-its-text",
    summary: "used a file object as if it were the text inside",
    recognise: |scene| {
        let misfit = scene.misfit(|misfit| misfit.value.is(ValueKind::File))?;
        let (file, user) = (misfit.value.node(), misfit.failure.node());
        let mut found = Found::new(
            misfit.value.story(),
            format!("Is {} the text, or a way to get at the text?", file.brief()),
            "open() gives a file object. The text is still in the file until it is read.",
        );
        if let Some(function) = user.child(Role::Func).filter(|_| user.calls(&["loads"])) {
            found.at(function, 0.8, function.set_name("load"));
        }
        let reading = if misfit.needs_container() { ".readlines()" } else { ".read()" };
        let (first, opening) = (misfit.value.first_read().unwrap_or(file), misfit.value.origin().node());
        if opening.parent()?.is(Kind::Assign) {
            found.at(opening, 0.4, opening.append(reading));
        }
        found.at(file, 0.3, file.append(reading));
        found.ending_at(first, 0.6, first.append(reading))
    },
};

const NAME_FOR_FILE: Mistake = Mistake {
    name: "text-for-file",
    summary: "used a file's name or text where the open file was needed",
    recognise: |scene| {
        let failure = scene.raised(&[AttributeError])?;
        let wanted =
            scene.message().rsplit('\'').nth(1).filter(|method| has_method(ValueKind::File, method))?;
        let given = scene
            .misfit(|misfit| misfit.need == Need::Attribute)
            .map(|misfit| misfit.value)
            .or_else(|| failure.argument(failure.node().arguments().len().checked_sub(1)?))?;
        let text = Some(given.node()).filter(|_| given.is(ValueKind::Str) || given.is(ValueKind::List))?;
        let mut found = Found::new(
            given.story(),
            format!("What kind of value has a {wanted}() method?"),
            "Only an open file has. A file's name and its contents are just text.",
        );
        let is_name = given.string().is_some_and(|name| name.contains('.') && !name.contains([' ', '\n']));
        if let Some(function) = failure.node().child(Role::Func).filter(|it| it.name() == "load" && !is_name)
        {
            found.at(function, 0.8, function.set_name("loads"));
        }
        let origin = given.origin().node();
        if origin != text && origin.is_read() {
            found.at(origin, 0.35, origin.wrap("open"));
        }
        let file = scene.run.variables.iter().find(|variable| variable.value.kind == ValueKind::File);
        found.ending_at(text, 0.65, file.map_or_else(|| text.wrap("open"), |file| text.replace(&file.name)))
    },
};

const BYTES_AND_TEXT: Mistake = Mistake {
    name: "bytes-and-text-mixed",
    summary: "mixed bytes and text",
    recognise: |scene| {
        let failure = scene.raised(&[TypeError])?;
        let is_mixed = scene.names_type("bytes") && scene.names_type("str");
        let mut found = Found::new(
            format!("Line {} meets bytes and text together.", failure.node().line()),
            "Is this data text, or raw bytes?",
            "Text and bytes are different types, and do not mix. A b in a file's mode means bytes; without \
             it, text.",
        );
        (is_mixed && !scene.message().contains("os.PathLike") && !scene.message().contains("JSON"))
            .then_some(())?;
        if let Some(opening) = file_used(scene).map(|file| file.origin().node()) {
            return found.ending_at(mode_of(opening).unwrap_or(opening), 0.75, toggle_bytes(opening));
        }
        let bytes = failure.linked(Reason::Operand).find(|value| value.type_name() == "bytes")?.node();
        found.at(bytes, 0.55, bytes.append(".decode()"));
        Some(found)
    },
};

const INPUT_RAN_OUT: Mistake = Mistake {
    name: "input-ran-out",
    summary: "asked for more input than was given",
    recognise: |scene| {
        let call = Some(scene.raised(&[EOFError])?.node()).filter(|call| call.calls(&["input"]))?;
        let mut found = Found::new(
            format!("Line {} asks for input, and all of the input has been read.", call.line()),
            "How many lines does the program read, and how many are there?",
            "Each input() takes one whole line, and fails when none is left.",
        );
        if let Some(repeat) = call.loops().next() {
            let exits = repeat
                .subtree()
                .filter(|it| it.is(Kind::Break))
                .filter_map(|exit| exit.parent()?.child(Role::Test));
            let limit = repeat.child(Role::Iter).and_then(|range| range.arguments().last().copied());
            for test in exits.chain(repeat.child(Role::Test).filter(|test| !test.is(Kind::Constant))).take(2)
            {
                found.at(test, 0.35, Fix::new());
            }
            if let Some(limit) = limit {
                // Any shorter loop would stop the crash, so only a 1 that was added is taken off.
                found.at(limit, 0.45, only_if(limit.offset().is_some_and(|it| it.1 == 1), limit.shift(-1)));
            }
        }
        found.ending_at(call, 0.3, Fix::new())
    },
};
