//! Work that is done right, and then handed back or printed wrong.

use super::*;
use crate::mistakes::variations::variables_near;

pub(super) const ENTRIES: &[Mistake] = &[
    Mistake {
        name: "printed-not-returned",
        summary: "an answer printed where it should be returned",
        recognise: |scene| {
            sightings(scene, &[Kind::FunctionDef], |function| printed_not_returned(scene, function))
        },
        inject: |run| {
            each(run, Kind::Return, |exit| {
                Some(exit.replace(format!("print({})", exit.child(Role::Value)?.item())))
            })
        },
    },
    Mistake {
        name: "answer-not-returned",
        summary: "a function that ends without handing back its answer",
        recognise: |scene| {
            sightings(scene, &[Kind::FunctionDef], |function| answer_not_returned(scene, function))
        },
        inject: |run| {
            each(run, Kind::Return, |exit| {
                exit.previous().filter(|_| exit.parent() == exit.function()).map(|_| exit.delete())
            })
        },
    },
    Mistake {
        name: "answer-in-quotes",
        summary: "True, False, None or a variable's name written as text",
        recognise: |scene| sightings(scene, &[Kind::Constant], |text| answer_in_quotes(scene, text)),
        inject: |run| {
            each(run, Kind::Return, |exit| {
                let value = exit
                    .child(Role::Value)
                    .filter(|it| it.is(Kind::Name) || ["True", "False", "None"].contains(&it.text()))?;
                Some(value.replace(format!("'{value}'")))
            })
        },
    },
    Mistake {
        name: "other-variable-has-it",
        summary: "the wrong variable printed or returned",
        recognise: |scene| sightings(scene, &[Kind::Name], |name| other_variable_has_it(scene, name)),
        inject: |run| {
            each(run, Kind::Name, |name| {
                let kind = name.value().filter(|_| is_handed_out(name))?.kind;
                Some(name.replace(variables_near(name).into_iter().find(|other| other.held(kind))?.name()))
            })
        },
    },
    Mistake {
        name: "different-wording",
        summary: "output whose spelling, capitals or spaces differ from what is expected",
        recognise: |scene| {
            sightings(scene, &[Kind::Constant, Kind::JoinedStr], |text| different_wording(scene, text))
        },
        inject: |run| {
            each_of(run, &[Kind::Constant, Kind::JoinedStr], |text| {
                let opening = text.text().find(['"', '\'']).filter(|_| is_handed_out(text))? + 1;
                let letter = text.text()[opening..].chars().next().filter(char::is_ascii_alphabetic)?;
                let other = if letter.is_lowercase() {
                    letter.to_ascii_uppercase()
                } else {
                    letter.to_ascii_lowercase()
                };
                Some(text.splice(text.bytes.start + opening..text.bytes.start + opening + 1, other))
            })
        },
    },
    Mistake {
        name: "braces-printed",
        summary: "a string with {names} in it but no f before it",
        recognise: |scene| sightings(scene, &[Kind::Constant], braces_printed),
        inject: |run| each(run, Kind::JoinedStr, |text| Some(text.replace(text.text().strip_prefix('f')?))),
    },
    Mistake {
        name: "decimal-places",
        summary: "the right number shown with the wrong number of decimal places",
        recognise: |scene| {
            sightings(scene, &[Kind::Name, Kind::BinOp, Kind::Call], |number| decimal_places(scene, number))
        },
        inject: |run| {
            let unformatted = each(run, Kind::JoinedStr, |text| {
                let start = text.text().find(":.")?;
                let end = start + text.text()[start..].find('}')?;
                Some(text.splice(text.bytes.start + start..text.bytes.start + end, ""))
            });
            [unformatted, each(run, Kind::Call, |call| call.calls(&["round"]).then(|| call.unwrap_call()))]
                .concat()
        },
    },
    Mistake {
        name: "extra-output",
        summary: "a print that the expected output has no place for",
        recognise: |scene| sightings(scene, &[Kind::Expr], |statement| extra_output(scene, statement)),
        inject: |run| {
            each(run, Kind::Assign, |it| {
                Some(it.insert_after(format!("print({})", it.assignment()?.0.of_kind(Kind::Name)?)))
            })
        },
    },
];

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

/// Whether the wrong answer is the `None` that this function gave by reaching its end.
fn fell_off_end(scene: &Scene, function: Node) -> bool {
    let is_fall = |it: &Seen| it.action == Action::Returned && it.term == function.id;
    let is_answer = scene.start.is_some_and(|start| scene.event(start).copies().any(|it| is_fall(&it)));
    let is_none_shown = Difference::of(scene).is_none_or(|it| it.got == "None" || it.got_line.is_empty());
    is_answer
        || is_none_shown
            && scene.run.exception.as_ref().is_none_or(|it| it.kind() == AssertionError)
            && scene.causes().take(MOST_MOMENTS).any(|it| is_fall(&it))
}

/// The `print` of one value that a function ran last, if nothing was left to do after it.
fn final_print(function: Node) -> Option<(Node, Node)> {
    let prints = function.own_nodes().filter(|it| {
        it.is(Kind::Expr) && it.count() > 0 && it.next().is_none_or(|next| next.is(Kind::Return))
    });
    let prints = prints.filter_map(|it| {
        Some((it, it.child(Role::Value)?.inside(&["print"]).filter(|shown| !shown.is(Kind::Starred))?))
    });
    prints.max_by_key(|(_, shown)| shown.latest().map(|it| it.id))
}

fn printed_not_returned(scene: &Scene, function: Node) -> Option<Found> {
    let (statement, shown) = fell_off_end(scene, function).then(|| final_print(function))??;
    let mut found = Found::new(
        format!(
            "{}() printed {} on line {}, and gave back None.",
            function.name(),
            shown.latest()?.described(),
            statement.line()
        ),
        "What does the code that called the function receive?",
        "print only shows a value. return hands it back to the caller.",
    );
    let is_alike = |it: &Node| {
        it.is(Kind::Expr) && it.next().is_none() && it.loops().next().is_none() || *it == statement
    };
    let returned =
        |it: Node| Some(it.replace(format!("return {}", it.child(Role::Value)?.inside(&["print"])?)));
    found.at(statement, 0.9, function.own_nodes().filter(is_alike).filter_map(returned).flatten().collect());
    found.ending_at(statement, 0.9, returned(statement)?)
}

fn answer_not_returned(scene: &Scene, function: Node) -> Option<Found> {
    let last = function.children(Role::Body).next_back().filter(|_| fell_off_end(scene, function))?;
    let mut found = Found::new(
        format!(
            "{}() reached its end, after line {}, and gave back None.",
            function.name(),
            last.span.end_line
        ),
        "Which line hands the answer back?",
        "A function that ends without meeting a return gives None, whatever it worked out on the way.",
    );
    let wanted = Difference::of(scene).map_or("", |it| it.wanted_line);
    let strength = if final_print(function).is_some() { 0.4 } else { 0.85 };
    if ["True", "False", "0", "-1"].contains(&wanted) && function.own_nodes().any(|it| it.is(Kind::Return)) {
        found.at(last, strength, last.insert_after(format!("return {wanted}")));
    }
    let mut variables: Vec<_> = function
        .own_nodes()
        .rev()
        .filter(|it| it.is(Kind::Name) && it.call().is_none() || it.is(Kind::Arg))
        .collect();
    variables.sort_by_key(|it| {
        (it.value().is_none_or(|value| value.text != wanted), it.context != Context::Store)
    });
    for variable in variables.into_iter().take(4) {
        found.at(last, strength, last.insert_after(format!("return {}", variable.name())));
    }
    found.ending_at(last, strength, Fix::new())
}

fn answer_in_quotes(scene: &Scene, text: Node) -> Option<Found> {
    let (word, difference) = (text.string()?, Difference::of(scene)?);
    if !(scene.slice.holds(text.id) || is_handed_out(text) && text.count() > 0) {
        return None;
    }
    let is_constant = ["True", "False", "None"].contains(&word) && difference.wanted_line == word;
    let is_code = || {
        let variables = variables_near(text);
        let is_known =
            |piece: &str| piece.parse::<u32>().is_ok() || variables.iter().any(|it| it.name() == piece);
        word.starts_with(char::is_alphabetic)
            && word.trim_end_matches(']').split(['+', '-', '*', '[']).all(is_known)
    };
    let is_shown = difference.got_line.contains(word) && !difference.wanted_line.contains(word);
    Found::new(
        format!("Line {} gives the text {text}.", text.line()),
        format!("Is {text} the same thing as {word}?"),
        "Quotes make text out of whatever is between them. Without them, Python uses the value that the word stands for.",
    )
    .ending_at(text, 0.88, text.replace(word))
    .filter(|_| is_constant || is_shown && is_code())
}

fn other_variable_has_it(scene: &Scene, name: Node) -> Option<Found> {
    let difference = Difference::of(scene).filter(|_| is_handed_out(name))?;
    let shows = |it: Seen, word: &str, line: &str| {
        [word, line].iter().any(|text| !text.is_empty() && (it.shown() == *text || it.string() == Some(text)))
    };
    let given = moments(name).find(|&it| shows(it, difference.got, difference.got_line))?;
    let (other, held) = variables_near(name).into_iter().find_map(|other| {
        let bindings = name.scope().subtree().filter(|it| it.bound_name() == Some(other.name()));
        let held = bindings.filter_map(|it| given.part(it)).max_by_key(|it| it.id)?;
        shows(held, difference.wanted, difference.wanted_line).then_some((other.name(), held))
    })?;
    let is_unused = !name.scope().subtree().any(|it| is_read(it, other) && !builds_on(it.statement(), other));
    Found::new(
        format!("On line {}, {}, but {} was expected.", name.line(), given.holding(), held.shown()),
        "Does another variable hold that value by then?",
        format!(
            "{other} got that value on line {}. Check which of the two this line is meant to use.",
            held.node().line()
        ),
    )
    .ending_at(name, if is_unused { 0.85 } else { 0.25 }, name.replace(other))
}

fn different_wording(scene: &Scene, text: Node) -> Option<Found> {
    let difference = Difference::of(scene).filter(|it| it.numbers().is_none())?;
    let (wanted, got) = (difference.wanted_line, difference.got_line);
    let fix = difference
        .rewording(text)
        .filter(|_| scene.slice.holds(text.id) || is_handed_out(text) && text.count() > 0)?;
    // If the program can say what was wanted, it more likely took the wrong branch.
    let is_said_elsewhere = text.module().subtree().any(|it| {
        it != text && it.string().is_some_and(|it| it.len() > 1 && wanted.contains(it) && !got.contains(it))
    });
    let head = |line: &str| line.chars().take(200).collect::<String>().to_lowercase();
    let is_close = strsim::normalized_levenshtein(&head(wanted), &head(got)) >= 0.7;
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
        "Only a string with an f before its opening quote has its braces replaced by values.",
    )
    .ending_at(text, 0.92, text.replace(format!("f{text}")))
}

fn decimal_places(scene: &Scene, number: Node) -> Option<Found> {
    let difference = Difference::of(scene).filter(|it| it.places() > 0 && is_handed_out(number))?;
    moments(number)
        .find(|it| it.shown() == difference.got && it.number().is_some_and(|it| difference.is_wanted(it)))?;
    let places = difference.places();
    let (term, fix) = match number.held_by(Kind::JoinedStr, Role::Values) {
        Some(text) => (text, number.replace(format!("{number}:.{places}f"))),
        None if difference.wanted.ends_with('0') && places > 1 => {
            (number, number.replace(format!("format({number}, '.{places}f')")))
        }
        None => (number, number.replace(format!("round({number}, {places})"))),
    };
    Found::new(
        format!("Line {} shows {} where {} was expected.", number.line(), difference.got, difference.wanted),
        "How many decimal places should be shown?",
        format!("Python shows as many places as the number needs. A format such as .{places}f shows a fixed number of them."),
    )
    .ending_at(term, 0.85, fix)
}

fn extra_output(scene: &Scene, statement: Node) -> Option<Found> {
    let call = statement.child(Role::Value).filter(|it| it.calls(&["print"]))?;
    let extra = Difference::of(scene).filter(|it| u64::try_from(it.extra_lines) == Ok(statement.count()))?;
    let pieces = scene.run.recording.printed.iter().filter(|piece| scene.event(piece.call).term == call.id);
    let printed: String = pieces.map(|piece| piece.text.as_str()).collect();
    printed.lines().find(|line| line.trim_end() == extra.got_line)?;
    Found::new(
        format!("The output has {} too many, which is as many as line {} printed.", counted(extra.extra_lines, "line"), statement.line()),
        "Does the expected output have a place for what that line prints?",
        "A test compares everything that is printed, even lines that were only there to check on the program.",
    )
    .ending_at(statement, 0.8, statement.delete())
}

#[cfg(test)]
mod tests {
    use crate::mistakes::testing::entry;

    #[test]
    fn printed_not_returned() {
        entry("printed-not-returned")
            .expecting("4\n")
            .fires("def double(n):\n    print(n * 2)\nprint(double(2))\n", "print(n * 2)")
            .spares("def double(n):\n    print(n * 3)\ndouble(2)\n");
    }

    #[test]
    fn answer_not_returned() {
        entry("answer-not-returned")
            .expecting("4\n")
            .fires("def double(n):\n    twice = n * 2\nprint(double(2))\n", "twice = n * 2")
            .spares("def double(n):\n    return None\nprint(double(2))\n");
    }

    #[test]
    fn answer_in_quotes() {
        entry("answer-in-quotes")
            .expecting("True\n")
            .fires("def f():\n    return 'True'\nprint(repr(f()))\n", "'True'")
            .mends("done = True\nprint('done')\n", "'done'")
            .spares("print('False')\n");
    }

    #[test]
    fn other_variable_has_it() {
        entry("other-variable-has-it")
            .expecting("12\n")
            .fires("price = 10\ntotal = price + 2\nprint(price)\n", "price")
            .spares("price = 10\ntotal = price + 3\nprint(price)\n");
    }

    #[test]
    fn different_wording() {
        entry("different-wording")
            .expecting("Total: 3\n")
            .fires("print('total:', 3)\n", "'total:'")
            .fires("print(f'Total {1 + 2}')\n", "f'Total {1 + 2}'")
            .spares("print('Total:', 4)\n");
    }

    #[test]
    fn braces_printed() {
        entry("braces-printed")
            .expecting("n is 3\n")
            .fires("n = 3\nprint('n is {n}')\n", "'n is {n}'")
            .spares("n = 4\nprint('n is {n}'.format(n=n))\n");
    }

    #[test]
    fn decimal_places() {
        entry("decimal-places")
            .expecting("3.33\n")
            .fires("share = 10 / 3\nprint(share)\n", "share")
            .fires("print(f'{10 / 3}')\n", "f'{10 / 3}'")
            .spares("print(11 / 3)\n");
    }

    #[test]
    fn extra_output() {
        entry("extra-output")
            .expecting("4\n")
            .fires("n = 2\nprint(n)\nprint(n * 2)\n", "print(n)")
            .spares("n = 2\nprint(n)\n");
    }
}
