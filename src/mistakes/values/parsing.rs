//! Text that `int()` or `float()` cannot read.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    INT_OF_DECIMAL,
    BLANK_TEXT,
    HEADER_LINE,
    SEVERAL_NUMBERS,
    STRAY_CHARACTERS,
    CONVERTED_BEFORE_CHECK,
    NOT_A_NUMBER,
];

/// A failed conversion.
#[derive(Clone, Copy)]
struct Unreadable<'a> {
    /// The `int` or `float` that was called or mapped.
    function: Node<'a>,
    /// What it was given: the text, or for `map` the list of texts.
    given: Seen<'a>,
    text: &'a str,
}

fn unreadable<'a>(scene: &Scene<'a>) -> Option<Unreadable<'a>> {
    let failure = scene.raised(&[ValueError])?;
    let (_, quoted) = scene.message().split_once(": ")?;
    let is_conversion = |node: &Node| node.is_name("int") || node.is_name("float");
    if let Some(function) = failure.node().child(Role::Func).filter(is_conversion) {
        let given = failure.argument(0)?;
        return Some(Unreadable { function, given, text: given.string()? });
    }
    let map = scene
        .causes()
        .find(|it| it.node().calls(&["map"]) && it.node().argument(0).as_ref().is_some_and(is_conversion))?;
    Some(Unreadable {
        function: map.node().argument(0)?,
        given: map.argument(1)?,
        text: quoted.trim_matches(['\'', '"']),
    })
}

impl<'a> Unreadable<'a> {
    fn story(self) -> String {
        format!(
            "On line {}, {}() is given {:?}.{}",
            self.function.line(),
            self.function,
            self.text,
            self.given.whence()
        )
    }

    fn call(self) -> Node<'a> {
        self.function.parent().unwrap_or(self.function)
    }

    fn found(self, explanation: &str) -> Found {
        Found::new(self.story(), format!("What kind of text can {}() read?", self.function), explanation)
    }

    /// The text whose single characters were being converted.
    fn unsplit(self) -> Option<Node<'a>> {
        let whole = match self.call().calls(&["map"]) {
            true => self.given,
            false => self.given.turn_of()?.1,
        };
        whole.is(ValueKind::Str).then(|| whole.node())
    }

    /// The nearest `split` that the text came out of.
    fn split(self, scene: &Scene<'a>) -> Option<Seen<'a>> {
        scene.causes().take(30).find(|it| it.node().calls(&["split"]) && it.is(ValueKind::List))
    }
}

const INT_OF_DECIMAL: Mistake = Mistake {
    name: "int-of-decimal",
    summary: "used int() on text with a decimal point",
    recognise: |scene| {
        let failed =
            unreadable(scene).filter(|failed| failed.text.trim().parse::<f64>().is_ok_and(f64::is_finite))?;
        let found = failed.found("int() reads only whole numbers, with no decimal point.");
        found.ending_at(failed.function, 0.85, failed.function.replace("float"))
    },
};

const BLANK_TEXT: Mistake =
    Mistake {
        name: "blank-text-converted",
        summary: "converted a blank line or an empty piece to a number",
        recognise: |scene| {
            let failed = unreadable(scene).filter(|failed| failed.text.trim().is_empty())?;
            let mut found = failed.found(
                "Blank text is not a number. It comes of an empty line or answer, or of two \
                    separators in a row.",
            );
            let (text, statement) = (failed.given.node(), failed.call().statement());
            if let Some(split) = failed.split(scene).map(Seen::node).filter(|split| {
                split.argument(0).and_then(Node::string).is_some_and(|it| it.trim().is_empty())
            }) {
                found.at(split, 0.65, split.set_arguments([""]));
            }
            if let Some(source) = failed.unsplit() {
                return found.ending_at(source, 0.85, source.append(".split()"));
            }
            match statement.loops().next() {
                Some(_) => found.before(
                    statement,
                    0.5,
                    format!("if not {}.strip():\n{}continue", text.atom(), text.indent_step()),
                ),
                None => found.at(statement, 0.35, Fix::new()),
            }
            Some(found)
        },
    };

const HEADER_LINE: Mistake = Mistake {
    name: "header-not-skipped",
    summary: "treated a file's heading line as data",
    recognise: |scene| {
        let failed = unreadable(scene).filter(|failed| failed.text.contains(char::is_alphabetic))?;
        let header = failed.call().loops().filter(|header| header.is(Kind::For)).last()?;
        let source = header.child(Role::Iter)?;
        let is_first = header.events().filter(|event| event.action == Action::Turned).count() == 1;
        (is_first && scene.causes().any(|event| event.is(ValueKind::File))).then_some(())?;
        let mut found = Found::new(
            format!("{} This is the loop's first turn.", failed.story()),
            "What is on the first line of the file?",
            "A file's first line often holds headings, which are not numbers.",
        );
        if source.held(ValueKind::List) {
            found.at(source, 0.6, source.append("[1:]"));
        } else {
            found.before(header, 0.6, format!("next({source})"));
        }
        Some(found)
    },
};

const SEVERAL_NUMBERS: Mistake = Mistake {
    name: "several-numbers-at-once",
    summary: "converted text that holds several numbers",
    recognise: |scene| {
        let failed = unreadable(scene)?;
        let pieces: Vec<_> = failed
            .text
            .split([' ', ',', ';', ':', '\t', '\n', '/'])
            .filter(|piece| !piece.is_empty())
            .collect();
        let is_separator = [",", ";", ":"].contains(&failed.text);
        (is_separator || pieces.len() > 1 && pieces.iter().all(|piece| piece.parse::<f64>().is_ok()))
            .then_some(())?;
        let mut found = failed.found("It reads one number at a time, with no separators.");
        let separator = separator_for(failed.text, |pieces| pieces > 1)?;
        let (call, text) = (failed.call(), failed.given.node());
        if let Some(source) = failed.unsplit() {
            found.at(source, 0.8, source.append(format!(".split({separator})")));
        } else if let Some(split) = failed.split(scene).map(Seen::node) {
            found.at(split.argument(0).unwrap_or(split), 0.7, split.set_arguments([separator]));
        } else {
            let each_piece = format!("list(map({}, {}.split({separator})))", failed.function, text.atom());
            found.at(call, 0.55, call.replace(each_piece));
            found.at(text, 0.5, Fix::new());
        }
        Some(found)
    },
};

const STRAY_CHARACTERS: Mistake = Mistake {
    name: "stray-characters-in-number",
    summary: "converted a number that still had a symbol or unit on it",
    recognise: |scene| {
        let failed = unreadable(scene).filter(|failed| failed.given.is(ValueKind::Str))?;
        let is_stray = |letter: &char| !letter.is_ascii_digit() && !['.', '-'].contains(letter);
        let stray: String =
            failed.text.trim().chars().skip_while(|letter| !is_stray(letter)).take_while(is_stray).collect();
        (!stray.is_empty() && failed.text.replace(&stray, "").trim().parse::<f64>().is_ok()).then_some(())?;
        let text = failed.given.node();
        let found = failed
            .found(match failed.function.name() {
                "int" => "Only digits and perhaps a sign. This text has more in it than one number.",
                _ => "Only digits, a sign and a point. This text has more in it than one number.",
            })
            .plain_fact();

        // Taking the mark out of 3/4 or 1,5 would give another number.
        let (before, after) = failed.text.trim().split_once(&stray)?;
        let is_harmless = before.is_empty()
            || after.is_empty()
            || stray == "," && after.find(['.', ',']).unwrap_or(after.len()) == 3;
        found.ending_at(text, 0.55, only_if(is_harmless, text.append(format!(".replace({stray:?}, \"\")"))))
    },
};

const CONVERTED_BEFORE_CHECK: Mistake = Mistake {
    name: "converted-before-check",
    summary: "converted an answer before checking it for a word such as quit",
    recognise: |scene| {
        let failed = unreadable(scene).filter(|failed| !failed.text.trim().is_empty())?;
        let is_word =
            |node: &Node| node.string().is_some_and(|word| word.eq_ignore_ascii_case(failed.text.trim()));
        let (word, test) = nodes(scene.run)
            .filter(is_word)
            .find_map(|word| Some((word, word.ancestors().find(|outer| outer.is(Kind::Compare))?)))?;
        let call = failed.call();
        let mut found = Found::new(
            failed.story(),
            format!("Does the check for {word} on line {} catch this before it is converted?", test.line()),
            "A word cannot become a number, so the order of reading, checking and converting matters.",
        );
        let (statement, check) = (call.statement(), test.statement());
        if check.id < statement.id && word.string() == Some(failed.text) {
            // The check would have caught it, had the answer been read before the check ran.
            let reading = failed.given.binding()?.node().statement();
            let last = check.of_kind(Kind::While)?.children(Role::Body).next_back()?;
            (reading.parent() == Some(check) && reading != last).then_some(())?;
            found.at(statement, 0.5, Fix::new());
            return found.ending_at(reading, 0.8, reading.move_after(last));
        }
        (check.id > statement.id).then_some(())?;
        if statement.assignment().is_some_and(|(target, _)| test.mentions(target.name())) {
            found.at(call, 0.75, call.unwrap_call());
        }
        found.ending_at(statement, 0.5, statement.move_after(check))
    },
};

const NOT_A_NUMBER: Mistake = Mistake {
    name: "words-converted",
    summary: "converted text that is not a number",
    recognise: |scene| {
        let failed = unreadable(scene)
            .filter(|failed| failed.text.trim().parse::<f64>().is_err() && !failed.text.trim().is_empty())?;
        let (call, origin) = (failed.call(), failed.given.origin().node());
        let mut found = failed
            .found(
                "Only text that has a number in digits. Either this is not the text that was meant, or \
                such text is a case that needs handling of its own.",
            )
            .plain_fact();
        if origin.string().is_some_and(|text| text.ends_with([' ', ':', '?'])) {
            found.at(origin, 0.8, origin.wrap("input"));
        } else if let Some((_, index)) = origin.indexing() {
            found.at(index, 0.35, Fix::new());
        }
        found.at(call.statement(), 0.3, Fix::new());
        found.ending_at(call, 0.35, Fix::new())
    },
};
