//! The text report: plain lines to paste in a forum. Every place and link is also said in words,
//! so a screen reader loses nothing by skipping carets and indents.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::excerpt::excerpt;
use super::shown::{is_distrusted, up_to};
use crate::diagnosis::{Asked, Diagnosis, Outcome, Suspect};
use crate::oracle::{Level, Verdict};
use crate::run::{Action, Value, ValueKind};
use crate::slice::{Relation, Row, Trail, label};
use crate::suite::TestOutcome;
use crate::syntax::{Kind, Program, Role, Span, place};
use crate::text::cells::{clean, truncate};
use crate::text::words::{count, percent};

const WIDTH: usize = 79;
const SUSPECTS_SHOWN: usize = 3;
/// A later suspect that is less likely is left out, unless there is something to explain of it.
const LEAST_SHOWN: f64 = 0.06;
const TESTS_NAMED: usize = 10;
const SWALLOWED_SHOWN: usize = 3;
const SYNTAX_ERRORS_SHOWN: usize = 8;
const BLOCK_LINES: usize = 8;
/// The first levels of a trail are two columns in, and the later ones one.
const WIDE_INDENTS: usize = 5;
const DEEPEST_INDENT: usize = 22;
const MESSAGE_WIDTH: usize = 400;
const VALUE_WIDTH: usize = 40;

/// A short text with a space at either end, which a line break would hide.
static PADDED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\B'( [^']{0,20}|[^']{0,20} )'\B").unwrap());
/// Stands for a space that may not break. No clean text holds it.
const GLUE: &str = "\u{2028}";

/// The report, with hints up to the given rung.
pub(crate) fn text(diagnosis: &Diagnosis, rungs: u8) -> String {
    let mut page = Page { diagnosis, program: &diagnosis.run.program, rungs, lines: Vec::new() };
    page.say("", &format!("rootward: {}: {}.", diagnosis.script_name(), diagnosis.headline()));
    if diagnosis.outcome != Outcome::Finished || diagnosis.is_about_a_line() {
        page.tests();
        page.failure();
        page.other_syntax_errors();
        if is_distrusted(diagnosis) {
            page.verdict();
            page.trail();
            page.suspects();
        } else {
            page.suspects();
            page.trail();
            page.verdict();
        }
        page.swallowed();
    }
    page.advice();
    page.notes();
    page.lines.join("\n") + "\n"
}

struct Page<'a> {
    diagnosis: &'a Diagnosis,
    program: &'a Program,
    rungs: u8,
    lines: Vec<String>,
}

impl Page<'_> {
    /// Wraps a paragraph. Its later lines are indented as far as `lead` reaches.
    fn say(&mut self, lead: &str, paragraph: &str) {
        let indent = " ".repeat(lead.len());
        for (index, line) in paragraph.lines().enumerate() {
            // Code that was broken in two could not be copied.
            if line.starts_with(['-', '+']) && line.contains(" | ") {
                self.lines.push(format!("{indent}{}", clean(line)));
                continue;
            }
            let options = textwrap::Options::new(WIDTH)
                .initial_indent(if index == 0 { lead } else { &indent })
                .subsequent_indent(&indent)
                .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
                .word_separator(textwrap::WordSeparator::AsciiSpace)
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
            let line = clean(line);
            let line = PADDED.replace_all(&line, |text: &Captures| text[0].replace(' ', GLUE));
            self.lines.extend(textwrap::wrap(&line, options).iter().map(|line| line.replace(GLUE, " ")));
        }
    }

    fn section(&mut self, opening: &str) {
        self.lines.push(String::new());
        self.say("", opening);
    }

    fn excerpt(&mut self, span: Span, remark: &str) {
        self.lines.extend(excerpt(self.program, span, remark).iter().map(|line| format!("  {line}")));
    }

    fn hints(&mut self, lead: &str, ladder: &[String], first: usize) {
        for (hint, rung) in up_to(ladder, self.rungs).iter().zip(1..).skip(first) {
            self.say(lead, &if rung > 2 { format!("Hint {rung}: {hint}") } else { hint.clone() });
        }
    }

    fn tests(&mut self) {
        let diagnosis = self.diagnosis;
        let Some(first) = diagnosis.failing_tests().next() else { return };
        let how = match first.outcome {
            TestOutcome::Crashed => "crashed",
            TestOutcome::Stopped => "did not finish in time",
            _ => "gave a wrong result",
        };
        self.section(&match diagnosis.asked {
            Some(Asked::Output) if first.outcome == TestOutcome::Wrong => return,
            Some(_) => format!("The program {how}."),
            None => format!("The first failing test, {}, {how}.", first.name),
        });
        let alike = first.expected.lines().zip(first.actual.lines()).take_while(|(a, b)| a == b).count();
        let is_long = first.expected.lines().count().max(first.actual.lines().count()) > BLOCK_LINES;
        let skipped = if is_long { alike.saturating_sub(2) } else { 0 };
        self.block("Given", &first.given, 0);
        let is_padded = |line: &str| line.trim() != line && !line.trim().is_empty();
        if let [padded] = first.given.lines().filter(|line| is_padded(line)).collect::<Vec<_>>()[..] {
            self.lines.push(format!("  (With its spaces: \"{}\")", truncate(&clean(padded), MESSAGE_WIDTH)));
        }
        self.block("Expected", &first.expected, skipped);
        self.block("Got", &first.actual, skipped);
        if first.actual.is_empty() && !first.expected.is_empty() {
            self.say("  ", "Got nothing.");
        }
        let mut others: Vec<_> = diagnosis.failing_tests().skip(1).map(|test| test.name.clone()).collect();
        if others.len() > TESTS_NAMED {
            let rest = others.split_off(TESTS_NAMED).len();
            others.push(format!("{rest} more"));
        }
        if !others.is_empty() && diagnosis.asked.is_none() {
            self.say("", &format!("Also failing: {}.", crate::text::words::list(&others)));
        }
    }

    fn block(&mut self, title: &str, text: &str, skipped: usize) {
        let mut lines = text.lines().skip(skipped).map(|line| truncate(&clean(line), MESSAGE_WIDTH));
        match (text.lines().count(), skipped) {
            (0, _) => return,
            (1, 0) => {
                return self.lines.push(format!(
                    "  {:9} {}",
                    format!("{title}:"),
                    lines.next().unwrap_or_default()
                ));
            }
            (_, 0) => self.lines.push(format!("  {title}:")),
            _ => self.lines.push(format!("  {title}, from line {}:", skipped + 1)),
        }
        self.lines.extend(lines.by_ref().take(BLOCK_LINES).map(|line| format!("    {line}")));
        if let rest @ 1.. = lines.count() {
            self.lines.push(format!("    ({})", count(rest as u64, "more line")));
        }
    }

    fn failure(&mut self) {
        let diagnosis = self.diagnosis;
        self.lines.push(String::new());
        if let Some(span) = diagnosis.failure_span() {
            let node = diagnosis.start.map(|start| diagnosis.run.recording[start].term);
            let node = node.filter(|&node| self.program[node].span == span);
            if diagnosis.outcome == Outcome::TestsFailed {
                self.say("", &format!("It showed on {}:", place(self.program, span)));
            }
            self.excerpt(node.map_or(span, |node| self.program.header(node)), "");
        }
        if let Some(exception) = diagnosis.run.exception.as_ref().filter(|_| !diagnosis.is_about_a_line()) {
            let message = format!("{}: {}", exception.type_name, exception.message);
            self.say("  ", &truncate(message.trim_end_matches([':', ' ']), MESSAGE_WIDTH));
        }
        if !diagnosis.explanation.is_empty() {
            self.lines.push(String::new());
            self.hints("", &diagnosis.explanation, 0);
        }
        self.lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    }

    fn other_syntax_errors(&mut self) {
        let (errors, met) = (&self.diagnosis.syntax_errors, self.diagnosis.failure_span());
        for error in errors.iter().filter(|error| Some(error.span) != met).take(SYNTAX_ERRORS_SHOWN) {
            self.section(&format!("Another syntax error, on {}:", place(self.program, error.span)));
            self.excerpt(error.span, "");
            if self.rungs > 1 {
                self.say("  ", &error.text);
            }
        }
    }

    fn advice(&mut self) {
        for advice in &self.diagnosis.advice {
            self.section(&format!("Advice, on {}:", place(self.program, advice.span)));
            self.excerpt(advice.span, "");
            self.say("  ", &advice.text);
        }
    }

    fn suspects(&mut self) {
        let suspects = &self.diagnosis.suspects;
        for (suspect, rank) in suspects.iter().take(SUSPECTS_SHOWN).zip(1..) {
            if rank > 1 && suspect.probability < LEAST_SHOWN && suspect.hints.len() < 3 {
                break;
            }
            let at = place(self.program, self.program[suspect.term].span);
            let (text, chance) = (label(self.program, suspect.term), percent(suspect.probability));
            let heading = format!("Suspect {rank} ({chance}): `{text}` on {at}");
            if let Some(overlap) = self.overlap(suspect, &suspects[..rank - 1]) {
                self.section(&format!("{heading}, {overlap}"));
                continue;
            }
            self.section(&heading);
            self.excerpt(suspect.highlight(self.program), &self.value_of(suspect));
            self.hints("  ", &suspect.hints, 1);
            if rank == 1 && self.rungs > 1 {
                super::pictures::invitation(&self.diagnosis.run, suspect.term)
                    .inspect(|words| self.say("  ", words));
            }
        }
    }

    /// How a suspect lies to an earlier one at the same spot, if it has nothing of its own to tell.
    fn overlap(&self, suspect: &Suspect, earlier: &[Suspect]) -> Option<String> {
        let (program, term) = (self.program, suspect.term);
        let is_mute = program[term].role == Role::Func || suspect.hints.len() < 2;
        earlier.iter().zip(1..).find_map(|(other, rank)| {
            let is_alike = program.statement_of(other.term) == program.statement_of(term);
            let has_own_idea = suspect.hints.len() > 2 && suspect.hints.get(1) != other.hints.get(1);
            match is_alike && !has_own_idea {
                true if program.contains(term, other.term) => Some(format!("which contains suspect {rank}")),
                true if program.contains(other.term, term) && is_mute => {
                    Some(format!("which is part of suspect {rank}"))
                }
                _ => None,
            }
        })
    }

    fn value_of(&self, suspect: &Suspect) -> String {
        let event = suspect.event.map(|event| &self.diagnosis.run.recording[event]);
        let own = event.filter(|event| {
            // A change's value is the whole of what was changed.
            event.term == suspect.term
                && event.action != Action::Mutated
                && suspect.piece.is_none()
                && self.program[event.term].kind.is_expression()
        });
        let says_more = |value: &&Value| {
            let term = &self.program[suspect.term];
            let is_as_usual = match value.kind {
                ValueKind::Function | ValueKind::Class => term.role == Role::Func,
                kind => kind == ValueKind::None && self.program.is_discarded(suspect.term),
            };
            term.kind != Kind::Constant && !is_as_usual && value.text != self.program.text(suspect.term)
        };
        let value = own.and_then(|event| event.value.as_ref()).filter(says_more);
        value.map_or_else(String::new, |value| truncate(&clean(&value.text), VALUE_WIDTH))
    }

    fn trail(&mut self) {
        let trail = Trail::new(&self.diagnosis.run);
        let leaders: Vec<_> = self.diagnosis.suspects.iter().take(SUSPECTS_SHOWN).map(|it| it.term).collect();
        let rows = trail.written(super::shown::trail(self.diagnosis), &leaders);
        if rows.len() > 1 || rows.iter().any(|row| row.note.is_some()) {
            self.section("Trail, from the effect back towards its cause:");
            rows.iter().for_each(|row| self.row(row, row.relation.words()));
        }
    }

    fn row(&mut self, row: &Row, relation: &str) {
        let lead = " ".repeat(2 + (row.depth + row.depth.min(WIDE_INDENTS)).min(DEEPEST_INDENT));
        if row.relation == Relation::Fold {
            return self.say(&lead, &row.label);
        }
        let at = place(self.program, self.program[row.term].span);
        let mut sentence = format!("{relation} `{}` on {at}", row.label);
        let is_literal = self.program[row.term].kind == Kind::Constant;
        if !row.value.is_empty() && row.value != row.label.replace('"', "'") && !is_literal {
            sentence += &format!(": {}", truncate(&row.value, VALUE_WIDTH * 2));
        }
        if let Some(note) = &row.note {
            sentence += &format!(" ({note})");
        }
        if row.has_more {
            sentence += " [more behind it]";
        }
        self.say(&lead, sentence.trim_start());
    }

    fn swallowed(&mut self) {
        let mut rows = Trail::new(&self.diagnosis.run).swallowed();
        // Catching the end of the input is how a program learns of it.
        rows.retain(|row| !row.value.starts_with("EOFError"));
        if !rows.is_empty() {
            self.section("Errors that an `except` caught on the way:");
        }
        for row in &rows[rows.len().saturating_sub(SWALLOWED_SHOWN)..] {
            self.row(&Row { note: None, ..row.clone() }, "");
        }
    }

    fn verdict(&mut self) {
        let Some(Verdict { level, probability, reasons, advice, .. }) = &self.diagnosis.verdict else {
            return;
        };
        let has_trail = super::shown::trail(self.diagnosis).len() > 2;
        let (word, meaning) = match level {
            Level::Trust => ("trust", ""),
            Level::Unsure => ("unsure", ""),
            Level::Distrust if has_trail => {
                ("distrust", " Take the suspects as guesses, and begin with the trail.")
            }
            Level::Distrust => ("distrust", " Take the suspects as guesses."),
        };
        let chance = percent(*probability);
        self.section(&format!("Verdict: {word}. The chance that the fix is at one of the first three suspects is {chance}.{meaning}"));
        reasons.iter().for_each(|reason| self.say("  - ", reason));
        let is_of_use = |advice: &&String| has_trail || !advice.contains("the trail");
        advice.iter().filter(is_of_use).for_each(|advice| self.say("  ", advice));
    }

    fn notes(&mut self) {
        let diagnosis = self.diagnosis;
        diagnosis.notes.iter().for_each(|note| self.section(&format!("Note: {note}")));
        let ladder = diagnosis.suspects.first().map_or(&diagnosis.explanation, |suspect| &suspect.hints);
        if ladder.len() > self.rungs.into() {
            self.section(&format!(
                "For the next hint, put --hints {} before the file's name.",
                self.rungs + 1
            ));
        }
    }
}
