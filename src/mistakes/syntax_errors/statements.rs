//! Slips of grammar within the statement that Python points at.

use std::ops::Range;

use super::{Refusal, Remedy, Slip};

const HEADERS: &[&str] =
    &["if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"];
const OTHER_KEYWORDS: &[&str] = &[
    "and", "as", "assert", "async", "await", "break", "continue", "del", "from", "global", "import", "in",
    "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "yield",
];

/// Spellings from mathematics and other languages, with Python's own.
const BORROWED: &[(&str, &str)] =
    &[("===", "=="), ("=<", "<="), ("=>", ">="), ("=!", "!="), ("<>", "!="), ("&&", "and"), ("||", "or")];

/// Mistakes that Python names well enough: some of its words, then why, then what to do.
const NAMED: &[(&str, &str, &str)] = &[
    (
        "outside function",
        "Which function is this line meant to be in? Only the lines indented under a def belong to it.",
        "Indent it under its def. Outside a function, use print to show a value.",
    ),
    (
        "' outside loop",
        "Which loop should it leave? break works only on a line indented under a for or while.",
        "Indent it under its loop. To leave a function use return, and to end the program, exit().",
    ),
    (
        "not properly in loop",
        "Which loop should it go on with? continue works only on a line indented under a for or while.",
        "Indent it under its loop, or use pass to do nothing.",
    ),
    (
        "unicodeescape",
        "Is this a Windows path? In a string, a backslash begins a special code such as \\n or \\U.",
        "Put an r before the opening quote, or write the path with / instead.",
    ),
    (
        "leading zeros",
        "Is it a number, or a code such as a date? A whole number cannot begin with 0.",
        "Drop the 0 at the front, or put the digits in quotes.",
    ),
    (
        "positional argument follows",
        "Which arguments have a name= before them? All of those have to come last.",
        "Move the arguments that have no name to the front.",
    ),
    (
        "cannot assign to",
        "Which side of = receives the value? The left, so that has to be a variable, an item or an attribute.",
        "Put the variable alone on the left of =. To compare two values, use ==.",
    ),
];

/// A logical line, with its strings and comments blanked out.
struct Statement<'a> {
    refusal: &'a Refusal<'a>,
    start: usize,
    code: &'a str,
    /// The word that it begins with, and what follows that.
    word: &'a str,
    rest: &'a str,
}

pub(super) fn slip(refusal: &Refusal) -> Option<Slip> {
    let end = refusal.lines.bytes(refusal.line).end;
    let bytes = refusal.scan.statements.iter().rfind(|statement| statement.start <= end)?;
    let code = &refusal.scan.code[bytes.clone()];
    let (word, rest) = code.split_at(word_length(code));
    let statement = Statement { refusal, start: bytes.start, code, word, rest: rest.trim_start() };
    let rules = [
        Statement::not_python,
        Statement::else_if,
        Statement::misspelt_keyword,
        Statement::bad_name,
        Statement::print_without_brackets,
        Statement::borrowed_operator,
        Statement::assignment_in_condition,
        Statement::unfinished_header,
        Statement::lone_branch,
        Statement::missing_separator,
        Statement::named_by_python,
    ];
    rules.iter().find_map(|rule| rule(&statement))
}

fn is_word_letter(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

fn word_length(code: &str) -> usize {
    code.find(|mark| !is_word_letter(mark)).unwrap_or(code.len())
}

fn is_keyword(word: &str) -> bool {
    HEADERS.contains(&word) || OTHER_KEYWORDS.contains(&word)
}

impl Statement<'_> {
    /// Where a piece of the statement lies in the file.
    fn bytes(&self, offset: usize, length: usize) -> Range<usize> {
        self.start + offset..self.start + offset + length
    }

    fn rest_offset(&self) -> usize {
        self.code.len() - self.rest.len()
    }

    /// Each character with its offset and the number of brackets around it.
    fn marks(&self) -> impl Iterator<Item = (usize, char, i32)> {
        self.code.char_indices().scan(0, |depth, (at, mark)| {
            *depth += i32::from("([{".contains(mark)) - i32::from(")]}".contains(mark));
            Some((at, mark, *depth))
        })
    }

    fn colon(&self) -> Option<usize> {
        self.marks().find(|&(_, mark, depth)| mark == ':' && depth == 0).map(|(at, ..)| at)
    }

    /// The offsets of each `=` that is not part of another operator.
    fn equals_signs(&self) -> impl Iterator<Item = usize> {
        let is_lone = |&at: &usize| {
            !self.code[..at].ends_with(|it| "=!<>:+-*/%".contains(it))
                && !self.code[at + 1..].starts_with('=')
        };
        self.code.match_indices('=').map(|(at, _)| at).filter(is_lone)
    }

    fn not_python(&self) -> Option<Slip> {
        if self.code.starts_with("//") {
            let why = "Is this meant as a comment? In Python a comment begins with #.";
            return Slip::new(
                self.bytes(0, 2),
                "This line begins with //.",
                why,
                Remedy::edit(self.bytes(0, 2), "#"),
            );
        }
        if self.code.starts_with(">>>") {
            let why =
                "Was this copied from an interactive session? >>> is Python's prompt, not part of the code.";
            return Slip::new(
                self.bytes(0, 3),
                "This line begins with >>>.",
                why,
                Remedy::edit(self.bytes(0, 3), ""),
            );
        }
        let is_command = ["pip", "pip3", "python", "python3"].contains(&self.word)
            && self.rest.starts_with(is_word_letter);
        Slip::new(
            self.bytes(0, self.code.len()),
            "This line is a command for the terminal.",
            "Who is meant to read it? A script can hold only Python.",
            Remedy::advice("Remove the line, and type it in the terminal instead."),
        )
        .filter(|_| is_command || self.code.starts_with("!pip"))
    }

    fn else_if(&self) -> Option<Slip> {
        let (length, what) = match self.word {
            "elseif" | "elsif" => (self.word.len(), format!("Python has no word {}.", self.word)),
            "else" if &self.rest[..word_length(self.rest)] == "if" => {
                (self.rest_offset() + 2, "else is followed by if.".into())
            }
            "else"
                if !self.rest.is_empty() && !self.rest.starts_with([':', '=']) && self.colon().is_some() =>
            {
                (4, "This else has a condition.".into())
            }
            _ => return None,
        };
        let why = "Does this branch need a test of its own? Then the word is elif. else stands alone, and takes all that is left.";
        Slip::new(self.bytes(0, length), what, why, Remedy::edit(self.bytes(0, length), "elif"))
    }

    fn misspelt_keyword(&self) -> Option<Slip> {
        let is_header = self.code.ends_with(':');
        if is_keyword(self.word)
            || ["print", "match", "case", "type"].contains(&self.word)
            || !is_header && !self.rest.starts_with(is_word_letter)
        {
            return None;
        }
        let lower = self.word.to_lowercase();
        let candidates =
            if is_header { HEADERS } else { &["import", "from", "return", "global", "raise", "assert"] };
        let is_close =
            |keyword: &&&str| strsim::osa_distance(&lower, keyword) <= usize::from(lower.len() > 2);
        let keyword = candidates.iter().filter(is_close).min_by_key(|keyword| **keyword != lower)?;
        let place = self.bytes(0, self.word.len());
        Slip::new(
            place.clone(),
            format!("{} is not one of Python's keywords.", self.word),
            "How is the keyword spelt? Python needs it exactly, and in small letters.",
            Remedy::edit(place, keyword),
        )
    }

    fn bad_name(&self) -> Option<Slip> {
        let name = self.code[..self.equals_signs().next()?].trim_end();
        let is_words = name.chars().all(|mark| is_word_letter(mark) || mark == ' ');
        let (what, better) = match name.split_once(' ') {
            _ if !is_words => return None,
            None if is_keyword(name) => (format!("{name} is one of Python's own words."), format!("{name}_")),
            None if name.starts_with(char::is_numeric) && name.contains(char::is_alphabetic) => {
                (format!("The name {name} begins with a digit."), format!("_{name}"))
            }
            Some(("int" | "float" | "str" | "var" | "let" | "const", own)) => {
                (format!("{own} has the word {} before it.", self.word), own.to_owned())
            }
            Some(_) if !is_keyword(self.word) && self.word != "print" => {
                (format!("The name {name} has a space in it."), name.replace(' ', "_"))
            }
            _ => return None,
        };
        let why = "What can a variable be called? One word of letters, digits and _, which starts with no digit and is not a keyword.";
        Slip::new(self.bytes(0, name.len()), what, why, Remedy::edit(self.bytes(0, name.len()), better))
    }

    fn print_without_brackets(&self) -> Option<Slip> {
        let offset = self.colon().filter(|_| HEADERS.contains(&self.word)).map_or(0, |colon| colon + 1);
        let shown = self.code[offset..].trim_start().strip_prefix("print")?;
        let spaced = shown.trim_start();
        if !(spaced.starts_with('"') || shown.starts_with(' ') && spaced.starts_with(is_word_letter)) {
            return None;
        }
        let bytes = self.bytes(self.code.len() - shown.len(), shown.len());
        Slip::new(
            bytes.start - "print".len()..bytes.end,
            "This print has no brackets.",
            "Is this from an older book or page? In Python 3, print is a function, and what it shows goes in brackets.",
            Remedy::edit(bytes.clone(), format!("({})", self.refusal.text[bytes].trim())),
        )
    }

    fn borrowed_operator(&self) -> Option<Slip> {
        let step = [("++", " += 1"), ("--", " -= 1")].into_iter().find(|(old, _)| self.code.ends_with(old));
        let negation = self.code.match_indices('!').find(|&(at, _)| !self.code[at + 1..].starts_with('='));
        let (at, old, new) = (BORROWED.iter().find_map(|&(old, new)| Some((self.code.find(old)?, old, new))))
            .or(step.map(|(old, new)| (self.code.len() - 2, old, new)))
            .or(negation
                .filter(|&(at, _)| self.code[at + 1..].starts_with(|it| is_word_letter(it) || it == '('))
                .map(|(at, old)| (at, old, "not ")))?;
        let is_cramped = new.ends_with(char::is_alphabetic) && !self.code[..at].ends_with(' ');
        Slip::new(
            self.bytes(at, old.len()),
            format!("Python has no operator {old}."),
            format!("How does Python spell it? It writes {}.", new.trim()),
            Remedy::edit(
                self.bytes(at, old.len()),
                if is_cramped { format!(" {new} ") } else { new.to_owned() },
            ),
        )
    }

    fn assignment_in_condition(&self) -> Option<Slip> {
        let end = self.colon().unwrap_or(self.code.len());
        let is_named_argument = |at: usize| {
            let depth = self.marks().find(|it| it.0 == at).map_or(0, |it| it.2);
            let opening =
                self.marks().take_while(|it| it.0 < at).filter(|it| it.1 == '(' && it.2 == depth).last();
            let callee = opening.and_then(|it| self.code[..it.0].rsplit(|mark| !is_word_letter(mark)).next());
            callee.is_some_and(|callee| !callee.is_empty() && !is_keyword(callee))
        };
        let at = self.equals_signs().take(20).find(|&at| at < end && !is_named_argument(at))?;
        Slip::new(
            self.bytes(at, 1),
            format!("The condition of this {} has a single = in it.", self.word),
            "Is it giving a value, or asking a question? = assigns; == asks whether two values are equal.",
            Remedy::edit(self.bytes(at, 1), "=="),
        )
        .filter(|_| ["if", "elif", "while"].contains(&self.word))
    }

    fn unfinished_header(&self) -> Option<Slip> {
        if self.word == "def" && !self.code.contains('(') {
            let end = self.bytes(self.rest_offset() + word_length(self.rest), 0);
            let why =
                "Where do its parameters go? A def needs brackets after the name, even with nothing in them.";
            return Slip::new(
                self.bytes(0, self.code.len()),
                "This def has no brackets.",
                why,
                Remedy::edit(end, "()"),
            );
        }
        let last = self.code.trim_end_matches(';');
        Slip::new(
            self.bytes(0, self.code.len()),
            format!("This {} line stops before Python expects it to.", self.word),
            "What marks the start of an indented block? The line that opens one always ends in a colon.",
            Remedy::edit(self.bytes(last.len(), self.code.len() - last.len()), ":"),
        )
        .filter(|_| HEADERS.contains(&self.word) && self.colon().is_none())
    }

    /// An `else` with no `if` just above it, or a `try` with no `except` just below.
    fn lone_branch(&self) -> Option<Slip> {
        let (refusal, line) = (self.refusal, self.refusal.line_of(self.start));
        let width = |line: u32| refusal.indentation(line).len();
        let above = refusal.statements_above(line).find(|&above| width(above) <= width(line));
        let level_word =
            above.filter(|&above| width(above) == width(line)).map(|above| refusal.code(above).trim_start());
        let level_word = level_word.map_or("", |code| &code[..word_length(code)]);
        let partners: &[&str] = match self.word {
            "elif" => &["if", "elif"],
            "else" => &["if", "elif", "for", "while", "except"],
            "except" => &["try", "except"],
            "finally" => return None,
            _ if level_word == "try" => {
                return Slip::new(
                    refusal.extent(above?),
                    format!("The try on line {} has no except.", above?),
                    "What should happen if something in it fails? A try must be followed at once by except or finally.",
                    Remedy::advice(format!("Add an except block above line {line}, level with the try.")),
                );
            }
            _ => return None,
        };
        Slip::new(
            self.bytes(0, self.word.len()),
            format!("This {} has no {} to belong to.", self.word, partners[0]),
            format!("Which {} is its partner? The two must be level, with only more deeply indented lines between them.", partners[0]),
            Remedy::advice(format!("Line it up with its {}, and indent every line between the two.", partners[0])),
        )
        .filter(|_| !partners.contains(&level_word))
    }

    /// Two values side by side, as in `print("Hi" name)` or `2x`.
    fn missing_separator(&self) -> Option<Slip> {
        let (at, depth, next) = self.marks().skip(1).find_map(|(at, mark, depth)| {
            let (before, after) = (&self.code[..at], &self.code[at..]);
            let left = before.trim_end().rsplit(|it| !is_word_letter(it)).next()?;
            let right = &after[..word_length(after)];
            let ends_value =
                before.trim_end().ends_with(['"', ')', ']']) || !left.is_empty() && !is_keyword(left);
            let is_apart = before.ends_with(char::is_whitespace);
            let starts_value = match mark {
                '"' => {
                    !left.is_empty()
                        && (is_apart
                            || !["f", "r", "b", "rf", "fr", "rb", "br", "t", "u"]
                                .contains(&&*left.to_lowercase()))
                }
                _ if after[right.len()..].starts_with('"') && before.trim_end().ends_with('"') => false,
                _ if !is_apart && left.starts_with(|it: char| it.is_ascii_digit()) => {
                    left.parse::<u64>().is_ok_and(|it| it > 0) && mark.is_alphabetic() && !"ej".contains(mark)
                }
                _ => !right.is_empty() && !is_keyword(right) && (is_apart || left.is_empty()),
            };
            (ends_value && starts_value && !["match", "case", "type"].contains(&left)).then_some((
                before.trim_end().len(),
                depth,
                at,
            ))
        })?;
        let is_product = at == next && self.code[..at].ends_with(|it: char| it.is_ascii_digit() || it == ')');
        let joint = if is_product {
            " * "
        } else if at == self.word.len() {
            " ="
        } else if depth > 0 {
            ","
        } else {
            " + "
        };
        Slip::new(
            self.bytes(next, self.code[next..].chars().next()?.len_utf8()),
            "Two values stand side by side here, with nothing between them.",
            "How are they meant to be joined? Items need a comma between them, and a sum or product needs its operator.",
            Remedy::edit(self.bytes(at, 0), joint),
        )
    }

    fn named_by_python(&self) -> Option<Slip> {
        let message = self.refusal.message;
        let (_, why, advice) = NAMED.iter().find(|(words, ..)| message.contains(words))?;
        let what = format!("Python says: {}.", message.split(". ").next()?);
        Slip::new(self.refusal.extent(self.refusal.line), what, why, Remedy::advice(advice))
    }
}
