//! What an edit does to a run that crashed or never ended.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::experiment::{Effect, Experiment, Outcome};
use super::places::{EditedFile, visits};
use super::progress::{After, Before, Crash, Visits};
use super::proposal::{Idea, Proposal};
use super::search::{Judge, LONGEST_ORIGINAL, Search, Watch, budget_after, refused};
use super::stream::Leads;
use crate::error::{Error, Result};
use crate::language::ExceptionKind::{self, EOFError, RecursionError};
use crate::run::{Ending, Run};
use crate::sandbox::{Attempt, Bench, Failure, Fate, Pool, Scratch, Trial};
use crate::syntax::{Edit, Kind, Role, TermId};
use crate::text::cells::truncate;
use crate::text::words::count;

/// The lines after which a program that was stopped counts as still not ending.
const ENDLESS_LINES: u64 = 30_000;
const LONGEST_QUOTE: usize = 60;
/// How many of the lines that ran are followed through an edit.
const MOST_FOLLOWED: usize = 60;

/// Searches for an edit that cures a run that crashed or was stopped.
///
/// An error is no failure of rootward's: it completes "Experiments were skipped: …".
pub(crate) fn on_run(pool: &Pool, scratch: &Scratch, leads: Leads, watch: Watch) -> Result<Vec<Experiment>> {
    Ok(search(pool, scratch, leads.scene.run, watch)?.run(leads))
}

pub(super) fn search<'a>(
    pool: &'a Pool,
    scratch: &'a Scratch,
    run: &'a Run,
    watch: Watch<'a>,
) -> Result<Search<'a, Original<'a>>> {
    if let Some(reason) = &run.surroundings.unrepeatable {
        return Err(Error::Unrepeatable(reason.clone()));
    }
    let mut bench = pool.bench(run)?;
    let budget = if run.ending == Ending::Stopped { ENDLESS_LINES } else { LONGEST_ORIGINAL };
    let original = Original::new(run, repeat(&mut bench, scratch, run, budget)?)?;
    Ok(Search::new(pool, bench, run, scratch, original, watch))
}

fn repeat(bench: &mut Bench, scratch: &Scratch, run: &Run, budget: u64) -> Result<Attempt> {
    bench.attempt(Trial { scratch, stdin: &run.surroundings.stdin, driver: None, budget, wants_lines: true })
}

fn kind_of(failure: &Failure) -> ExceptionKind {
    ExceptionKind::named(&failure.type_name)
}

impl Judge for Original<'_> {
    const BUDGET: u64 = 1_200_000;
    const LEAST_CHANCE: f64 = 3e-4;
    const OUTCLASSED: f64 = 100.0;

    fn observe(
        &self,
        bench: &mut Bench,
        edited: &Scratch,
        proposal: &Proposal,
        spare: u64,
    ) -> Result<Outcome> {
        let budget = if self.crash().is_none() { spare } else { budget_after(self.attempt.steps, spare) };
        let attempt = repeat(bench, edited, self.run, budget)?;
        let outcome = self.compare(&attempt, proposal);
        let kept = if outcome.effect > Effect::Silenced {
            self.kept(&attempt, &proposal.edits) * self.soundness(&attempt, proposal)
        } else {
            0.0
        };
        // Edits after which nothing new was printed are not known to do the same.
        let mute = (attempt.stdout.len() <= self.attempt.stdout.len()).then_some(proposal.term);
        let behaviour = FxBuildHasher.hash_one((&attempt.stdout, &outcome.account, mute));
        let is_bound_to_pass = proposal.is_tailored() && !proposal.traits.contains(&"typo");
        Ok(Outcome { kept, behaviour, is_bound_to_pass, cost: attempt.cost(), ..outcome })
    }
}

/// The unedited program's attempt, which failed as the real run did.
pub(super) struct Original<'a> {
    run: &'a Run,
    attempt: Attempt,
    /// Where it crashed, or the first line of the loop's body.
    file: String,
    line: u32,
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
                let beyond_call = usize::from(kind_of(failure) == RecursionError && failure.frames.len() > 1);
                failure.frames.iter().nth_back(beyond_call).map(|frame| (frame.file.clone(), frame.line))
            }
            _ => None,
        };
        let different =
            || Error::Unrepeatable("the program did not fail in the same way when it was run again".into());
        let (file, line) = place.ok_or_else(different)?;
        // The student's own `raise` is meant not to run. What must still run is the check above it.
        let check = own_raise(run)
            .and_then(|raise| run.program[raise].parent)
            .filter(|&it| run.program[it].kind == Kind::If);
        Ok(Self { run, attempt, file, line: check.map_or(line, |check| run.program[check].span.line) })
    }

    /// The share of the output that still came, halved for each line that no longer ran.
    fn kept(&self, attempt: &Attempt, edits: &[Edit]) -> f64 {
        let (before, now) = (self.attempt.stdout.as_bytes(), attempt.stdout.as_bytes());
        let shared = before.iter().zip(now).take_while(|(a, b)| a == b).count();
        // What a runaway printed, and the prompts of input that ran out, were not meant.
        let is_meant = self.crash().is_some_and(|crash| !matches!(kind_of(crash), RecursionError | EOFError));
        let output = if is_meant { (shared + 1) as f64 / (before.len() + 1) as f64 } else { 1.0 };
        let Some(file) = EditedFile::new(&self.run.program, &self.file, edits) else { return output };
        let ran = self.attempt.lines.iter().filter(|count| count.file == self.file).take(MOST_FOLLOWED);
        let lost = ran.filter(|count| {
            file.line_now(count.line).is_some_and(|now| file.visits(attempt, Some(now)).hits == 0)
        });
        output * 0.5f64.powi(lost.count() as i32)
    }

    /// Less than 1 if the edit takes work away, or the output now shows what nobody means to print.
    fn soundness(&self, attempt: &Attempt, proposal: &Proposal) -> f64 {
        let is_shorter = proposal.edits.iter().all(|edit| edit.text.len() < edit.bytes.len());
        let takes_away = is_shorter && matches!(proposal.idea, Idea::ExtraStep | Idea::Argument);
        let is_new = |oddity: &&str| attempt.stdout.contains(oddity) && !self.attempt.stdout.contains(oddity);
        let is_odd = ["None", " at 0x", "<class ", "<built-in ", "()\n"].iter().any(is_new);
        [takes_away, is_odd].iter().map(|&holds| if holds { 0.55 } else { 1.0 }).product()
    }

    fn compare(&self, attempt: &Attempt, proposal: &Proposal) -> Outcome {
        let (edits, line) = (&proposal.edits, self.line);
        let Some(file) = EditedFile::new(&self.run.program, &self.file, edits) else {
            return Outcome::new(Effect::Inconclusive, "it could not be compared with the first run");
        };
        let before = Before { error: self.crash().map(kind_of), visits: self.visits() };
        let mut now = file.visits(attempt, file.line_now(line));
        if self.is_cut_out(edits) || self.disarms_raise(proposal) {
            now.hits = 0;
        }
        // Asking again does the work after all, with another answer.
        if proposal.idea == Idea::Asking
            && now.hits > now.raises
            && attempt.prompts.len() > self.attempt.prompts.len()
        {
            now.raises = 0;
        }
        // `sys.exit()` does its work by raising.
        if matches!(attempt.fate(), Fate::Finished) && self.is_at_exit() {
            now.raises = 0;
        }
        match attempt.fate() {
            Fate::Refused(action) => Outcome::new(Effect::Inconclusive, format!("it tried to {action}")),
            Fate::Exhausted => {
                Outcome::new(before.effect(now, After::Endless { is_there: true }), "it did not end")
            }
            Fate::Finished => Outcome::new(
                before.effect(now, After::Finished),
                format!("it ran to the end{}", self.new_words(attempt)),
            ),
            Fate::Crashed(failure) if failure.is_syntax_error() => {
                Outcome::new(Effect::Inconclusive, "it did not compile")
            }
            // The student typed nothing after the failure, so no repeat can get further than this.
            Fate::Crashed(failure) if self.wants_more_input(failure, now, &file) => {
                let asking = u64::from(file.frame_at(failure, line).is_some());
                let effect = before
                    .effect(Visits { raises: now.raises.saturating_sub(asking), ..now }, After::Finished);
                let best = if self.attempt.input_left { Effect::Further } else { Effect::Cured };
                let account = format!("it got past line {} and asked for more input", file.number(line));
                Outcome { progress: 0.9, ..Outcome::new(effect.min(best), account) }
            }
            Fate::Crashed(failure) => {
                let crash = self.describe(failure, attempt, &file);
                // A call that now begins, and fails inside, passes its error through this line.
                let raises = if crash.is_there {
                    now.raises
                } else {
                    now.raises.saturating_sub(u64::from(file.frame_at(failure, line).is_some()))
                };
                let effect = before.effect(Visits { raises, ..now }, After::Crashed(crash));
                self.tell_crash(effect, failure, edits)
            }
        }
    }

    fn describe(&self, failure: &Failure, attempt: &Attempt, file: &EditedFile) -> Crash {
        let (error, here) = (kind_of(failure), file.frame_at(failure, self.line));
        let is_same = |old: &Failure| {
            old.type_name == failure.type_name && (old.message == failure.message || error == RecursionError)
        };
        let then = self.crash().and_then(|crash| crash.frames.last());
        // The line that is followed may be the check above the student's own `raise`.
        let raising =
            then.and_then(|then| file.frame_at(failure, then.line)).filter(|_| own_raise(self.run).is_some());
        Crash {
            error,
            is_same_error: self.crash().is_some_and(is_same),
            is_there: here.or(raising).is_some_and(|frame| Some(frame) == failure.frames.last()),
            is_later: here.zip(then).is_some_and(|(here, then)| file.is_evaluated_later(here, then)),
            broke_new_ground: attempt.lines.len() > self.attempt.lines.len(),
        }
    }

    fn tell_crash(&self, effect: Effect, failure: &Failure, edits: &[Edit]) -> Outcome {
        let name = &failure.type_name;
        let frame = failure.frames.last();
        let Some((frame, file)) =
            frame.zip(frame.and_then(|it| EditedFile::new(&self.run.program, &it.file, edits)))
        else {
            return Outcome::new(Effect::Worse, format!("it failed with {name}"));
        };
        let now = file.number(file.line_before(frame.line));
        match effect {
            // A failure in what the edit wrote is no second mistake of the student's.
            Effect::Further if !file.wrote(frame.line) => {
                let account =
                    format!("it got past this error, and then met another problem: {name} on line {now}");
                Outcome { progress: 1.0, ..Outcome::new(effect, account) }
            }
            _ => Outcome::new(effect.min(Effect::Nearer), format!("it failed on line {now} with {name}")),
        }
    }

    /// Quotes the first line that the crash had kept from being printed, or else the last line. Prompts are left out.
    fn new_words(&self, attempt: &Attempt) -> String {
        let is_extended = self.crash().is_some() && attempt.stdout.starts_with(&self.attempt.stdout);
        let old = if is_extended { self.attempt.stdout.len() } else { 0 };
        let starts = attempt.prompts.iter().map(|&(_, end)| end);
        let ends = attempt.prompts.iter().map(|&(start, _)| start).chain([attempt.stdout.len()]);
        let pieces = [0].into_iter().chain(starts).zip(ends);
        let pieces = pieces.filter_map(|(start, end)| attempt.stdout.get(start.max(old)..end));
        let lines: Vec<_> =
            pieces.flat_map(str::lines).map(str::trim_end).filter(|it| !it.is_empty()).collect();
        let quote = |line: &str| format!("\"{}\"", truncate(line, LONGEST_QUOTE));
        match lines[..] {
            _ if self.run.surroundings.has_secrets => String::new(),
            [] if is_extended && attempt.stdout.len() == old => " and printed nothing more".into(),
            [] => String::new(),
            [only] if is_extended && old > 0 => format!(" and went on to print {}", quote(only)),
            [only] => format!(" and printed {}", quote(only)),
            [first, ..] if is_extended => {
                format!(
                    " and went on to print {} and {}",
                    quote(first),
                    count(lines.len() as u64 - 1, "more line")
                )
            }
            [.., last] => format!(" and printed {} last", quote(last)),
        }
    }

    fn is_at_exit(&self) -> bool {
        let program = &self.run.program;
        let term = self.run.exception.as_ref().and_then(|exception| exception.term);
        term.is_some_and(|term| program.ancestors(term).any(|id| program.calls_exit(id)))
    }

    /// Whether an edit takes the student's own `raise` away, or catches what it raises.
    fn disarms_raise(&self, proposal: &Proposal) -> bool {
        let Some(raise) = own_raise(self.run).map(|raise| &self.run.program[raise]) else { return false };
        let is_over_it =
            |edit: &Edit| edit.bytes.start < raise.bytes.end && raise.bytes.start < edit.bytes.end;
        proposal.edits.iter().any(is_over_it) || proposal.idea == Idea::Handling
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

    fn wants_more_input(&self, failure: &Failure, now: Visits, file: &EditedFile) -> bool {
        let is_same_turn = file.frame_at(failure, self.line).is_some() && now.hits <= self.visits().hits;
        kind_of(failure) == EOFError && self.crash().map(kind_of) != Some(EOFError) && !is_same_turn
    }

    fn visits(&self) -> Visits {
        visits(&self.attempt, &self.file, self.line)
    }

    fn crash(&self) -> Option<&Failure> {
        match self.attempt.fate() {
            Fate::Crashed(failure) => Some(failure),
            _ => None,
        }
    }
}

fn own_raise(run: &Run) -> Option<TermId> {
    let statement = run.program.statement_of(run.exception.as_ref()?.term?)?;
    (run.program[statement].kind == Kind::Raise).then_some(statement)
}

/// Messages are not compared, since they can hold addresses, times and paths.
fn is_same_crash(run: &Run, failure: &Failure) -> bool {
    let Some(exception) = &run.exception else { return false };
    let is_same_place = match (exception.frames.last(), failure.frames.last()) {
        (Some(then), Some(now)) => then.file == now.file && then.line == now.line,
        _ => false,
    };
    exception.type_name.rsplit('.').next() == Some(&failure.type_name)
        && (is_same_place || kind_of(failure) == RecursionError)
}

/// The file and first line of the body of the loop that was stopped.
fn loop_body(run: &Run) -> Option<(String, u32)> {
    let program = &run.program;
    let running = program.statement_of(run.recording[run.recording.failure?].term)?;
    let inside =
        program.child(running, Role::Body).filter(|_| program[running].kind.is_loop()).unwrap_or(running);
    Some((program.file_of(inside).name.clone(), program[inside].span.line))
}
