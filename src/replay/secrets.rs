//! Hides passwords and keys, and all that was worked out from them, throughout a run.
//!
//! Values are hidden by where they came from. Text whose source is not known, such as standard error,
//! keeps only the words that the program itself spells.

use rustc_hash::FxHashSet;

use super::taint::Taint;
use crate::run::{Action, Ending, EventId, Recording, Run, Value, ValueKind};
use crate::syntax::{Kind, Program, TermId};

const HIDDEN: &str = "(hidden)";
/// A shorter secret turns up in other text by chance.
const SHORTEST_SOUGHT: usize = 4;
/// Pictures are cut short, so only this many characters of a secret are looked for.
const LONGEST_SOUGHT: usize = 24;
/// How many bytes of untraced output may lie between two traced pieces.
const WIDEST_GAP: usize = 32 << 10;

#[derive(Default)]
pub(crate) struct Secrets {
    /// The terms that read one.
    pub(super) sources: FxHashSet<TermId>,
    /// For finding one that comes back by a way that is not traced, such as a file.
    pub(super) texts: FxHashSet<String>,
}

impl Secrets {
    pub(crate) fn hide_in(&self, run: &mut Run) {
        if self.texts.is_empty() {
            return;
        }
        run.surroundings.has_secrets = true;
        run.recording.sightings = Default::default();
        let taint = Taint::spread(&run.program, &run.recording, |event| {
            self.sources.contains(&event.term) || event.value.as_ref().is_some_and(|value| self.is_in(value))
        });
        let source = run.program.files.iter().map(|file| file.text.as_str()).collect::<Vec<_>>().join("\n");
        let public = Words::of(&source);
        let traceback = self.hide_in_messages(run, &taint, &public);
        let mut known = Vec::new();
        for piece in &mut run.recording.printed {
            let original = piece.text.clone();
            // Separators and line ends belong to the call, as a container's text does.
            if taint.has(piece.event) && !original.trim().is_empty() {
                let event = &run.recording.events[piece.event.0 as usize];
                piece.text = Words::of_literals(&run.program, event.term).kept_from(&original);
            }
            known.push((original, piece.text.clone()));
        }
        known.extend(traceback.clone());
        run.stdout.text = rewritten(&run.stdout.text, &known, &public);
        run.stderr.text = rewritten(&run.stderr.text, traceback.as_slice(), &public);
        self.hide_values(run, &taint);
    }

    fn is_in(&self, value: &Value) -> bool {
        self.is_in_text(&value.text) || value.string.as_ref().is_some_and(|string| self.is_in_text(string))
    }

    fn is_in_text(&self, text: &str) -> bool {
        let starts = self.texts.iter().filter(|secret| secret.len() >= SHORTEST_SOUGHT);
        let mut starts = starts.map(|secret| {
            secret.char_indices().nth(LONGEST_SOUGHT).map_or(&**secret, |(end, _)| &secret[..end])
        });
        starts.any(|start| text.contains(start))
    }

    /// Gives the traceback as it was and as it is now.
    fn hide_in_messages(&self, run: &mut Run, taint: &Taint, public: &Words) -> Option<(String, String)> {
        let Run { program, recording, exception, ending, .. } = run;
        let before = exception.as_ref().map(|exception| exception.traceback.clone());
        let mut changes = Vec::new();
        let mut hide = |message: &mut String, raised: Option<EventId>, recording: &Recording| {
            if raised.is_none_or(|raised| taint.has(raised)) || self.is_in_text(message) {
                let safe = safe_message(program, recording, taint, raised, message, public);
                changes.push((std::mem::replace(message, safe.clone()), safe));
            }
        };
        let mut swallowed = std::mem::take(&mut recording.swallowed);
        swallowed.iter_mut().for_each(|caught| hide(&mut caught.message, Some(caught.raised), recording));
        recording.swallowed = swallowed;
        let exception = exception.as_mut().filter(|_| *ending != Ending::SyntaxError)?;
        let original = exception.message.clone();
        hide(&mut exception.message, recording.failure, recording);
        // A library may spell a secret in a way of its own, here or in an exception that it wrapped.
        let is_foreign = exception.in_library && recording.failure.is_none_or(|failure| taint.has(failure));
        if is_foreign {
            exception.message = public.kept_from(&original);
        }
        for (message, safe) in changes.iter().filter(|(message, safe)| message != safe) {
            exception.traceback = exception.traceback.replace(&format!(": {message}"), &format!(": {safe}"));
        }
        let censor = |line: &str| match line.split_once(": ").filter(|_| !line.starts_with(' ')) {
            Some((name, message)) if is_foreign => format!("{name}: {}", public.kept_from(message)),
            _ if self.is_in_text(line) => public.kept_from(line),
            _ => line.into(),
        };
        exception.traceback = exception.traceback.split_inclusive('\n').map(censor).collect();
        Some((before?, exception.traceback.clone()))
    }

    fn hide_values(&self, run: &mut Run, taint: &Taint) {
        let mut names = FxHashSet::default();
        for (_, event) in (0..).map(EventId).zip(&mut run.recording.events).filter(|(id, _)| taint.has(*id)) {
            names.extend(
                matches!(event.action, Action::Bound | Action::Folded)
                    .then(|| run.program[event.term].name()),
            );
            event.value.iter_mut().for_each(hide);
        }
        for variable in &mut run.variables {
            if names.contains(&*variable.name)
                || taint.has_object(&variable.value)
                || self.is_in(&variable.value)
            {
                hide(&mut variable.value);
            }
        }
    }
}

fn hide(value: &mut Value) {
    if !matches!(value.kind, ValueKind::None | ValueKind::Bool | ValueKind::Function) {
        value.text = HIDDEN.into();
        (value.number, value.string, value.length) = (None, None, None);
    }
}

/// The message of an exception that a secret had a part in.
fn safe_message(
    program: &Program,
    recording: &Recording,
    taint: &Taint,
    raised: Option<EventId>,
    message: &str,
    public: &Words,
) -> String {
    let term = raised.map(|raised| recording[raised].term);
    if let Some(term) = term.filter(|&term| matches!(program[term].kind, Kind::Raise | Kind::Assert)) {
        return Words::of_literals(program, term).kept_from(message);
    }
    // Python and its libraries put values in quotes, or else spell them just as they are.
    let values = || {
        (0..).map(EventId).zip(&recording.events).filter_map(|(id, event)| Some((id, event.value.as_ref()?)))
    };
    let is_public =
        |quoted: &str| values().any(|(_, value)| value.type_name == quoted) || public.are_all_in(quoted);
    let message = without_quotations(message, is_public);
    let secret = values().filter(|(id, _)| taint.has(*id));
    let spellings =
        secret.filter_map(|(_, value)| value.string.as_deref().or(value.number.map(|_| &*value.text)));
    let secret_words: FxHashSet<_> = spellings.flat_map(words).collect();
    replace_words(&message, |word| {
        word == "hidden" || !secret_words.contains(word) || (word.len() > 1 && public.0.contains(word))
    })
}

fn without_quotations(message: &str, is_public: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut characters) = (String::new(), message.chars());
    while let Some(character) = characters.next() {
        let is_apostrophe = kept.strip_suffix('b').unwrap_or(&kept).ends_with(char::is_alphanumeric);
        if !matches!(character, '\'' | '"') || is_apostrophe {
            kept.push(character);
            continue;
        }
        let mut is_escaped = false;
        let inside = characters.by_ref().take_while(|&next| {
            let goes_on = is_escaped || next != character;
            is_escaped = !is_escaped && next == '\\';
            goes_on
        });
        let quoted: String = inside.collect();
        kept += &if is_public(&quoted) { format!("{character}{quoted}{character}") } else { HIDDEN.into() };
    }
    kept
}

/// `output`, in which each known piece is replaced in turn, and whatever lies between is censored.
fn rewritten(mut output: &str, known: &[(String, String)], public: &Words) -> String {
    let mut text = String::new();
    for (original, safe) in known {
        let reach =
            (0..=output.len().min(WIDEST_GAP + original.len())).rfind(|&end| output.is_char_boundary(end));
        if let Some(start) = output[..reach.unwrap_or(0)].find(original.as_str()) {
            text += &(public.kept_from(&output[..start]) + safe);
            output = &output[start + original.len()..];
        }
    }
    text + &public.kept_from(output)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn replace_words(text: &str, keeps: impl Fn(&str) -> bool) -> String {
    let runs = text.split_inclusive(|character: char| !character.is_alphanumeric());
    let replace = |run: &str| match words(run).next() {
        Some(word) if !keeps(word) => run.replacen(word, HIDDEN, 1),
        _ => run.into(),
    };
    runs.map(replace).collect()
}

/// Text that a reader of the source can see anyway.
struct Words<'a>(FxHashSet<&'a str>);

impl<'a> Words<'a> {
    fn of(source: &'a str) -> Self {
        Self(words(source).chain(["Password"]).collect())
    }

    fn of_literals(program: &'a Program, term: TermId) -> Self {
        let literals =
            program.subtree(term).filter(|&id| matches!(program[id].kind, Kind::Constant | Kind::JoinedStr));
        Self(literals.flat_map(|id| words(program.text(id))).collect())
    }

    /// One letter is in any program, and no word at all may be a secret's punctuation.
    fn are_all_in(&self, text: &str) -> bool {
        words(text).any(|word| word.len() > 1) && words(text).all(|word| self.0.contains(word))
    }

    /// Each stretch of anything else becomes one mark, so that not even its length shows.
    fn kept_from(&self, text: &str) -> String {
        let mut kept = String::new();
        for run in text.split_inclusive(char::is_whitespace) {
            let (word, space) = run.split_at(run.trim_end().len());
            if word.is_empty() || self.are_all_in(word) {
                kept += run;
            } else {
                let before = kept.trim_end_matches(' ').strip_suffix(HIDDEN).map_or(kept.len(), str::len);
                kept.replace_range(before.., &format!("{HIDDEN}{space}"));
            }
        }
        kept
    }
}
