//! Experiments on a run that crashed or never ended.

use super::places::EditedFile;
use super::{
    Effect, Experiment, LONGEST_ORIGINAL, Observation, Proposal, Watch, budget_after, refused, try_each,
};
use crate::error::{Error, Result};
use crate::run::{Ending, Run};
use crate::sandbox::{Attempt, Failure, Fate, Pool, Scratch, Trial};
use crate::syntax::{Edit, Role};
use crate::text::cells::truncate;

/// The lines after which a program that was stopped counts as still not ending.
const ENDLESS_LINES: u64 = 50_000;
const LONGEST_QUOTE: usize = 60;

/// Tries each proposal, in order, on a run that crashed or was stopped.
///
/// An error is no failure of rootward's: it completes "Experiments were skipped: …".
pub(crate) fn on_run(
    pool: &Pool,
    scratch: &Scratch,
    run: &Run,
    proposals: &[Proposal],
    watch: Watch,
) -> Result<Vec<Experiment>> {
    if let Some(reason) = &run.surroundings.unrepeatable {
        return Err(Error::Unrepeatable(reason.clone()));
    }
    let mut bench = pool.bench(run)?;
    let was_stopped = run.ending == Ending::Stopped;
    let budget = if was_stopped { ENDLESS_LINES } else { LONGEST_ORIGINAL };
    let trial = Trial { scratch, stdin: &run.surroundings.stdin, driver: None, budget, wants_lines: true };
    let original = Original::new(run, bench.attempt(trial)?)?;
    let budget = if was_stopped { budget } else { budget_after(original.attempt.steps) };
    try_each(&run.program, scratch, proposals, watch, |scratch, edits| {
        let attempt = bench.attempt(Trial { scratch, budget, ..trial })?;
        let kept_output = attempt.stdout.starts_with(&original.attempt.stdout);
        Ok(Observation { kept_output, steps: attempt.cost(), ..original.compare(&attempt, edits) })
    })
}

/// The unedited program's attempt, which failed as the real run did.
struct Original<'a> {
    run: &'a Run,
    attempt: Attempt,
    /// Where it crashed, or the first line of the loop's body.
    file: String,
    line: u32,
}

/// How much of the work at the failing line an edited run did.
#[derive(PartialEq)]
enum Work {
    /// It ran the line far less, or not at all, or caught the exception.
    Avoided,
    /// It ran the line fewer times, as a mended bound does.
    Most,
    All,
}

impl<'a> Original<'a> {
    fn new(run: &'a Run, attempt: Attempt) -> Result<Self> {
        let place = match attempt.fate() {
            Fate::Refused(action) => return Err(refused(action)),
            Fate::Exhausted if run.ending == Ending::Stopped => loop_body(run).filter(|(file, line)| {
                attempt.lines.iter().any(|count| count.file == *file && count.line == *line)
                    || attempt.lines.is_empty()
            }),
            Fate::Exhausted => {
                return Err(Error::Unrepeatable("the program runs too long to repeat many times".into()));
            }
            Fate::Crashed(failure) if is_same_crash(run, failure) => {
                // The innermost frame of a runaway recursion is wherever the limit struck, not the call.
                let beyond_call =
                    usize::from(failure.type_name == "RecursionError" && failure.frames.len() > 1);
                failure.frames.iter().nth_back(beyond_call).map(|frame| (frame.file.clone(), frame.line))
            }
            _ => None,
        };
        let different =
            || Error::Unrepeatable("the program did not fail in the same way when it was run again".into());
        let (file, line) = place.ok_or_else(different)?;
        Ok(Self { run, attempt, file, line })
    }

    fn compare(&self, attempt: &Attempt, edits: &[Edit]) -> Observation {
        let Some(file) = EditedFile::new(&self.run.program, &self.file, edits) else {
            return Observation::new(Effect::Inconclusive, "it could not be compared with the first run");
        };
        let work = if self.is_cut_out(edits) { Work::Avoided } else { self.work(&file, attempt) };
        let line = self.line;
        let (effect, account) = match attempt.fate() {
            Fate::Refused(action) => {
                (Effect::Inconclusive, format!("it was stopped when it tried to {action}"))
            }
            Fate::Exhausted if self.crash().is_none() => (Effect::Unchanged, "it still did not end".into()),
            Fate::Exhausted => (Effect::Inconclusive, "it did not end".into()),
            Fate::Finished if work == Work::Avoided => {
                (Effect::Silenced, format!("it ran to the end, but without doing the work of line {line}"))
            }
            Fate::Finished => (Effect::Cured, format!("it ran to the end{}", self.new_words(attempt))),
            Fate::Crashed(failure) if failure.is_syntax_error() => {
                (Effect::Inconclusive, "it did not compile".into())
            }
            // The student typed nothing after the failure, so no repeat can get further than this.
            Fate::Crashed(failure) if self.wants_more_input(failure, attempt, &file) => {
                let effect = match work {
                    Work::Avoided => Effect::Silenced,
                    _ if self.attempt.input_left => Effect::Further,
                    _ => Effect::Cured,
                };
                let how = if effect == Effect::Silenced { "avoided" } else { "got past" };
                (effect, format!("it {how} line {line} and asked for more input"))
            }
            Fate::Crashed(failure) => self.compare_crash(failure, attempt, &file, edits),
        };
        Observation::new(effect, account)
    }

    fn compare_crash(
        &self,
        failure: &Failure,
        attempt: &Attempt,
        file: &EditedFile,
        edits: &[Edit],
    ) -> (Effect, String) {
        let (name, line) = (&failure.type_name, self.line);
        let Some(frame) = failure.frames.last() else {
            return (Effect::Worse, format!("it failed with {name}"));
        };
        let now = EditedFile::new(&self.run.program, &frame.file, edits)
            .map_or(frame.line, |file| file.line_before(frame.line));
        let Some(crash) = self.crash() else {
            return (Effect::Worse, format!("it failed on line {now} with {name}"));
        };
        let here = file.frame_at(failure, line);
        let (hits, hits_before) = (file.counts(attempt, file.line_now(line)).0, self.counts().0);
        let ran_away = name == "RecursionError";
        let is_same_error = *name == crash.type_name && (failure.message == crash.message || ran_away);
        let is_further = match (here, crash.frames.last()) {
            _ if ran_away => false,
            (Some(here), Some(then)) if file.is_evaluated_later(here, then) => hits >= hits_before,
            (Some(_), _) => hits > hits_before && !is_same_error,
            (None, _) => match self.work(file, attempt) {
                Work::All => true,
                Work::Most => self.crashed_with("RecursionError") || self.broke_new_ground(attempt),
                Work::Avoided => false,
            },
        };
        if is_further {
            let how_far = if here.is_some() { "further".into() } else { format!("past line {line}") };
            (Effect::Further, format!("it got {how_far}, then failed on line {now} with {name}"))
        } else if is_same_error && (ran_away || (here.is_some() && hits >= hits_before)) {
            (Effect::Unchanged, "it failed in the same way".into())
        } else {
            (Effect::Worse, format!("it failed on line {now} with {name}"))
        }
    }

    fn work(&self, file: &EditedFile, attempt: &Attempt) -> Work {
        let ((hits, raises), (hits_before, raises_before)) =
            (file.counts(attempt, file.line_now(self.line)), self.counts());
        // A runaway's count says nothing of how much work there was to do.
        let ran_away = self.crash().is_none() || self.crashed_with("RecursionError");
        let ended_here =
            matches!(attempt.fate(), Fate::Crashed(failure) if file.frame_at(failure, self.line).is_some());
        match hits {
            0 => Work::Avoided,
            _ if ran_away => Work::Most,
            _ if raises >= raises_before.max(1) && !ended_here => Work::Avoided,
            _ if hits >= hits_before => Work::All,
            _ if 2 * hits + 1 >= hits_before => Work::Most,
            _ => Work::Avoided,
        }
    }

    /// Quotes the first line that the crash had kept from being printed, or else the last line.
    fn new_words(&self, attempt: &Attempt) -> String {
        let is_extended = self.crash().is_some() && attempt.stdout.starts_with(&self.attempt.stdout);
        let old = if is_extended { self.attempt.stdout.len() } else { 0 };
        let start = attempt.prompts.last().map_or(0, |&(_, end)| end).max(old);
        let mut lines = attempt.stdout.get(start..).unwrap_or_default().trim().lines().map(str::trim);
        let line = if is_extended { lines.next() } else { lines.next_back() };
        let line = line.filter(|_| !self.run.surroundings.has_secrets);
        line.map_or_else(String::new, |line| format!(" and printed \"{}\"", truncate(line, LONGEST_QUOTE)))
    }

    /// Whether an edit keeps some of the code around the failing term, and drops the term itself.
    fn is_cut_out(&self, edits: &[Edit]) -> bool {
        let Some(term) = self.run.exception.as_ref().and_then(|exception| exception.term) else {
            return false;
        };
        let (failing, source) = (&self.run.program[term], &self.run.program.file_of(term).text);
        edits.iter().filter(|edit| edit.file == failing.span.file).any(|edit| {
            let sides = [edit.bytes.start..failing.bytes.start, failing.bytes.end..edit.bytes.end];
            let [Some(before), Some(after)] = sides.map(|side| source.get(side)) else { return false };
            let kept = edit.text.trim();
            !kept.is_empty() && (before.contains(kept) || after.contains(kept))
        })
    }

    fn wants_more_input(&self, failure: &Failure, attempt: &Attempt, file: &EditedFile) -> bool {
        let is_same_turn = file.frame_at(failure, self.line).is_some()
            && file.counts(attempt, file.line_now(self.line)).0 <= self.counts().0;
        failure.type_name == "EOFError" && !self.crashed_with("EOFError") && !is_same_turn
    }

    fn broke_new_ground(&self, attempt: &Attempt) -> bool {
        attempt.lines.len() > self.attempt.lines.len()
    }

    fn counts(&self) -> (u64, u64) {
        let found =
            self.attempt.lines.iter().find(|count| count.file == self.file && count.line == self.line);
        found.map_or((0, 0), |count| (count.hits, count.raises))
    }

    fn crash(&self) -> Option<&Failure> {
        match self.attempt.fate() {
            Fate::Crashed(failure) => Some(failure),
            _ => None,
        }
    }

    fn crashed_with(&self, type_name: &str) -> bool {
        self.crash().is_some_and(|crash| crash.type_name == type_name)
    }
}

/// Messages are not compared, since they can hold addresses, times and paths.
fn is_same_crash(run: &Run, failure: &Failure) -> bool {
    let Some(exception) = &run.exception else { return false };
    let is_same_place = match (exception.frames.last(), failure.frames.last()) {
        (Some(then), Some(now)) => then.file == now.file && then.line == now.line,
        _ => false,
    };
    exception.type_name.rsplit('.').next() == Some(&failure.type_name)
        && (is_same_place || failure.type_name == "RecursionError")
}

/// The file and first line of the body of the loop that was stopped.
fn loop_body(run: &Run) -> Option<(String, u32)> {
    let program = &run.program;
    let running = program.statement_of(run.recording[run.recording.failure?].term)?;
    let inside =
        program.child(running, Role::Body).filter(|_| program[running].kind.is_loop()).unwrap_or(running);
    Some((program.file_of(inside).name.clone(), program[inside].span.line))
}
