//! Work that is done right, and then printed wrong.

use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] =
    &[ANSWER_IN_QUOTES, DIFFERENT_WORDING, BRACES_PRINTED, DECIMAL_PLACES, LINE_ENDED, EXTRA_OUTPUT];

/// Whether a node is what a `return` or `print` hands out, or a piece of the text that it does.
fn is_handed_out(node: Node) -> bool {
    node.role != Role::Func
        && node.parent().is_some_and(|user| match user.kind {
            Kind::Return => true,
            Kind::Call if user.calls(&["print"]) => true,
            Kind::JoinedStr | Kind::Tuple => is_handed_out(user),
            Kind::Call | Kind::BinOp => {
                (user.calls(&["str", "format"]) || user.is(Kind::BinOp) && user.held(ValueKind::Str))
                    && is_handed_out(user)
            }
            _ => false,
        })
}

const ANSWER_IN_QUOTES: Mistake = Mistake {
    name: "answer-in-quotes",
    summary: "wrote True, False, None or a variable's name as text",
    recognise: |scene| {
        sightings(scene, &[Kind::Constant, Kind::JoinedStr], |text| answer_in_quotes(scene, text))
    },
};

fn answer_in_quotes(scene: &Scene, text: Node) -> Option<Found> {
    let without_fields = || text.latest().filter(|_| text.child(Role::Values).is_none())?.string();
    let (word, difference) = (text.string().or_else(without_fields)?, Difference::of(scene)?);
    if !(scene.slice.holds(text.id) || is_handed_out(text) && text.count() > 0) {
        return None;
    }
    let is_constant = ["True", "False", "None"].contains(&word) && difference.wanted_line == word;
    let is_variable =
        !text.home_of(word).bindings(word).is_empty() && (word.len() > 1 || is_handed_out(text));
    let is_shown = difference.got_line.contains(word) && !difference.wanted_line.contains(word);
    Found::new(
        format!("Line {} gives the text {text}.", text.line()),
        format!("Is {text} meant as a word, or as the value that it names?"),
        "Quotes make text out of whatever is between them.",
    )
    .ending_at(text, 0.88, text.replace(word))
    .filter(|_| is_constant || is_shown && is_variable)
}

const DIFFERENT_WORDING: Mistake = Mistake {
    name: "different-wording",
    summary: "printed other spelling, capitals or spaces than expected",
    recognise: |scene| {
        sightings(scene, &[Kind::Constant, Kind::JoinedStr], |text| different_wording(scene, text))
    },
};

fn different_wording(scene: &Scene, text: Node) -> Option<Found> {
    let difference = Difference::of(scene).filter(|it| it.numbers().is_none())?;
    let (wanted, got) = (difference.wanted_line, difference.got_line);
    let fix = difference
        .rewording(text)
        .filter(|_| scene.slice.holds(text.id) || is_handed_out(text) && text.count() > 0)?;
    // What is wrong after a question that is right lies in what was printed next.
    let is_right_prompt = text.string().is_some_and(|own| {
        own.ends_with(' ')
            && wanted.contains(own)
            && scene.run.recording.printed.iter().any(|it| it.is_prompt && it.text == own)
    });
    (!is_right_prompt && text.string().is_none_or(|own| !own.trim().is_empty())).then_some(())?;
    // If the program can say what was wanted, it more likely took the wrong branch.
    let is_said_elsewhere = text.module().subtree().any(|it| {
        it != text && it.string().is_some_and(|it| it.len() > 1 && wanted.contains(it) && !got.contains(it))
    });
    // A word that is missing, or is another word, was more likely to be worked out.
    let letters = |line: &str| line.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "");
    let is_close = letters(wanted) == letters(got) || is_typo(difference.got, difference.wanted);
    Found::new(
        format!(
            "The answer reads {got:?} where {wanted:?} was expected. Part of it is written on line {}.",
            text.line()
        ),
        "Where do the two first differ?",
        "A test compares text character for character: capitals, spaces and punctuation all count.",
    )
    .ending_at(text, 0.85, fix)
    .filter(|_| is_close && !is_said_elsewhere && got.len() < 200)
}

const BRACES_PRINTED: Mistake = Mistake {
    name: "braces-printed",
    summary: "left the f off a string with {names} in it",
    recognise: |scene| sightings(scene, &[Kind::Constant], braces_printed),
};

fn braces_printed(text: Node) -> Option<Found> {
    let (_, field) = text
        .string()
        .filter(|_| text.text().starts_with(['"', '\'']) && is_handed_out(text))?
        .split_once('{')?;
    let name = field
        .split(|mark: char| !mark.is_alphanumeric() && mark != '_')
        .next()
        .filter(|_| field.contains('}'))?;
    text.module().subtree().find(|it| it.bound_name() == Some(name))?;
    Found::new(
        format!("The text on line {} keeps its braces and the word {name} as they are written.", text.line()),
        "What tells Python to fill in the braces?",
        "Braces in an ordinary string are just characters. Only a string that is marked for it has them \
         filled in.",
    )
    .plain_fact()
    .ending_at(text, 0.92, text.replace(format!("f{text}")))
}

const DECIMAL_PLACES: Mistake = Mistake {
    name: "decimal-places",
    summary: "showed the right number with the wrong number of decimal places",
    recognise: |scene| {
        sightings(scene, &[Kind::Name, Kind::BinOp, Kind::Call], |number| decimal_places(scene, number))
    },
};

fn decimal_places(scene: &Scene, number: Node) -> Option<Found> {
    let difference = Difference::of(scene).filter(|it| it.places() > 0 && is_handed_out(number))?;
    moments(number)
        .find(|it| it.shown() == difference.got && it.number().is_some_and(|it| difference.is_wanted(it)))?;
    let places = difference.places();
    let (term, fix) = match number.held_by(Kind::JoinedStr, Role::Values) {
        Some(text) => (text, number.replace(format!("{number}:.{places}f"))),
        None if difference.wanted.ends_with('0') => {
            (number, number.replace(format!("format({number}, '.{places}f')")))
        }
        None => (number, number.replace(format!("round({number}, {places})"))),
    };
    Found::new(
        format!("Line {} shows {} where {} was expected.", number.line(), difference.got, difference.wanted),
        "How many decimal places should be shown?",
        match difference.got.contains('.') {
            true => "Unless a float is formatted, Python shows all its places, and no spare zeros.",
            false => "An int is shown with no decimal point, and a float with at least one place.",
        },
    )
    .plain_fact()
    .ending_at(term, 0.85, fix)
}

const LINE_ENDED: Mistake = Mistake {
    name: "line-ended-by-print",
    summary: "printed on several lines what belongs on one",
    recognise: |scene| {
        let (expected, actual) = scene.mismatch?;
        let joined = |text: &str| text.replace('\n', "");
        let first = expected.chars().zip(actual.chars()).position(|(wanted, got)| wanted != got)?;
        (joined(expected).trim_end() == joined(actual).trim_end()).then_some(())?;
        let mut ends = scene.run.recording.printed.iter().filter(|it| it.text == "\n" && it.event == it.call);
        let call = scene.event(ends.find(|it| it.offset == first as u64)?.call).node();
        let is_plain = |it: &Node| {
            it.calls(&["print"]) && it.argument(0).is_some() && it.child(Role::Keywords).is_none()
        };
        let prints = call.loops().next().unwrap_or(call).subtree().filter(is_plain);
        Found::new(
            format!("Line {} ends a line of output where the expected output goes on.", call.line()),
            "What does print() write after the values that it is given?",
            "It starts a new line each time, unless it is told to do otherwise.",
        )
        .ending_at(call, 0.9, prints.flat_map(|it| it.insert_argument(usize::MAX, "end=\"\"")).collect())
        .filter(|_| is_plain(&call))
    },
};

const EXTRA_OUTPUT: Mistake = Mistake {
    name: "extra-output",
    summary: "printed a line that the expected output has no place for",
    recognise: |scene| sightings(scene, &[Kind::Expr], |statement| extra_output(scene, statement)),
};

fn extra_output(scene: &Scene, statement: Node) -> Option<Found> {
    let call = statement.child(Role::Value).filter(|it| it.calls(&["print"]))?;
    let extra = Difference::of(scene).filter(|it| u64::try_from(it.extra_lines) == Ok(statement.count()))?;
    let pieces = scene.run.recording.printed.iter().filter(|piece| scene.event(piece.call).term == call.id);
    let printed: String = pieces.map(|piece| piece.text.as_str()).collect();
    printed.lines().find(|line| line.trim_end() == extra.got_line)?;
    Found::new(
        format!(
            "The output has {} too many, which is as many as line {} printed.",
            counted(extra.extra_lines, "line"),
            statement.line()
        ),
        "Does the expected output have a place for what that line prints?",
        "A test compares everything that is printed, even lines that were only there to check on the \
         program.",
    )
    .ending_at(statement, 0.8, statement.delete())
}
