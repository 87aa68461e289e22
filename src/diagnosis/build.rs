//! Putting a diagnosis together. The hint cap is applied here, so no view can get past it.

use super::{Diagnosis, Outcome, RUNGS, Suspect, hints};
use crate::blame::{Evidence, Ranked};
use crate::error::{Error, Result};
use crate::mistakes::{Explained, SyntaxErrors, command_not_run};
use crate::oracle::Verdict;
use crate::run::{Ending, EventId, Run};
use crate::slice::Slice;
use crate::spectrum::Spectrum;
use crate::suite::{Results, TestResult};
use crate::syntax::{Edit, Remark, Span, TermId, place};
use crate::text::words::count;

/// The rung that says what the run showed.
const OBSERVING_RUNG: u8 = 2;
/// The rung that explains the mistake. Its name in the catalogue gives as much away.
const EXPLAINING_RUNG: u8 = 3;

/// A suspect that is less likely would only distract.
const LEAST_LISTED: f64 = 0.015;

/// What ranking adds to a bare diagnosis.
#[derive(Clone)]
pub(crate) struct Answer {
    slice: Vec<TermId>,
    suspects: Vec<Suspect>,
    verdict: Verdict,
    fix: Option<Vec<Edit>>,
}

impl Answer {
    pub(crate) fn new(evidence: &Evidence, ranking: &[Ranked], verdict: Verdict) -> Self {
        let scene = &evidence.scene;
        let plausible =
            ranking.iter().enumerate().filter(|(place, it)| *place == 0 || it.probability >= LEAST_LISTED);
        let listed: Vec<_> = plausible.map(|(_, ranked)| ranked.term).collect();
        let ladders = hints::ladders(evidence, &listed);
        let fix = ladders.iter().take(hints::LEADERS).find_map(|ladder| ladder.fix.clone());
        let suspect = |(ladder, ranked): (hints::Ladder, &Ranked)| Suspect {
            term: ranked.term,
            // One of the first three is no likelier than all three together.
            probability: ranked.probability.min(verdict.probability),
            event: ladder.event,
            hints: ladder.hints,
            mistake: ladder.mistake,
            piece: ladder.piece,
        };
        let suspects = ladders.into_iter().zip(ranking).map(suspect).collect();
        Self { slice: terms_of(scene.slice), suspects, verdict, fix }
    }
}

impl Diagnosis {
    /// What happened in a run, with nothing blamed yet.
    pub(crate) fn of_run(run: Run, hint_cap: u8) -> Self {
        let last_event = run.recording.events.len().checked_sub(1).map(|last| EventId(last as u32));
        let (outcome, start) = match run.ending {
            Ending::Finished => (Outcome::Finished, None),
            Ending::SyntaxError => (Outcome::SyntaxError, None),
            Ending::Crashed => (Outcome::Crashed, run.recording.failure),
            Ending::Stopped => (Outcome::Stopped, run.recording.failure),
            Ending::Killed(_) => (Outcome::Crashed, run.recording.failure.or(last_event)),
        };
        Self {
            outcome,
            start,
            explanation: Vec::new(),
            fix: None,
            syntax_errors: Vec::new(),
            advice: Vec::new(),
            hint_cap,
            notes: notes_on(&run),
            run,
            slice: Vec::new(),
            suspects: Vec::new(),
            verdict: None,
            tests: Vec::new(),
            spectrum: None,
            why_output: None,
            asked: None,
        }
    }

    /// The first failing test's run, with nothing blamed yet.
    pub(crate) fn of_tests(results: &Results, hint_cap: u8) -> Result<Self> {
        let failure = results.first_failure();
        let run = failure.map_or(results.passing_run.as_ref(), |test| test.run.as_ref());
        let run = run.ok_or_else(|| Error::Untestable("none of the tests could be run".into()))?;
        let outcome = match failure {
            None => Outcome::Finished,
            Some(_) if run.ending == Ending::SyntaxError => Outcome::SyntaxError,
            Some(_) => Outcome::TestsFailed,
        };
        let bare = Self::of_run(run.clone(), hint_cap);
        let start = failure.and_then(|test| test.start.or(bare.start));
        let mut notes = bare.notes.clone();
        notes.extend(failure.and_then(answer_not_refused));
        Ok(Self {
            outcome,
            start,
            notes,
            tests: results.tests.clone(),
            spectrum: Some(Spectrum::new(&run.program, &results.coverage())),
            ..bare
        })
    }

    pub(crate) fn answered(mut self, answer: Answer) -> Self {
        // What a leading suspect already says is part of the failure, and no advice.
        let lines = |span: Span| (span.file, span.line);
        let leaders = answer
            .suspects
            .iter()
            .take(hints::LEADERS)
            .map(|suspect| lines(self.run.program[suspect.term].span));
        let leaders: Vec<_> = leaders.collect();
        self.advice.retain(|advice| !leaders.contains(&lines(advice.span)));
        let verdict = (!answer.suspects.is_empty()).then_some(answer.verdict);
        let cap = self.hint_cap;
        Self { slice: answer.slice, suspects: answer.suspects, verdict, fix: answer.fix, ..self }.capped(cap)
    }

    /// For a failure that blames no term. Its place may be a better one than Python gave.
    pub(crate) fn unblamed(mut self, slice: &Slice, explained: Explained) -> Self {
        self.slice = terms_of(slice);
        if let Some(exception) = &mut self.run.exception {
            exception.span = explained.span.or(exception.span);
        }
        self.explained(explained.hints)
    }

    pub(crate) fn unreadable(mut self, found: SyntaxErrors) -> Self {
        self.run.exception.iter_mut().for_each(|exception| exception.span = Some(found.span));
        Self { syntax_errors: found.errors, fix: found.fix, ..self }.explained(found.hints)
    }

    pub(crate) fn advised(self, advice: Vec<Remark>) -> Self {
        Self { advice, ..self }.capped(RUNGS)
    }

    pub(super) fn explained(self, ladder: Vec<String>) -> Self {
        let cap = self.hint_cap;
        Self { explanation: ladder, ..self }.capped(cap)
    }

    /// Drops every hint above the cap, which can only fall.
    pub(crate) fn capped(mut self, cap: u8) -> Self {
        self.hint_cap = self.hint_cap.min(cap);
        self.fix.take_if(|_| self.hint_cap < RUNGS);
        self.explanation.truncate(self.hint_cap.into());
        if self.hint_cap < OBSERVING_RUNG {
            self.syntax_errors.iter_mut().for_each(|error| error.text = "Python cannot read this.".into());
            self.advice.iter_mut().for_each(|advice| advice.text = "This may not do what you meant.".into());
        }
        for advice in self.advice.iter_mut().filter(|_| self.hint_cap < EXPLAINING_RUNG) {
            advice.text.truncate(advice.text.find('\n').unwrap_or(advice.text.len()));
        }
        for suspect in &mut self.suspects {
            suspect.hints.truncate(self.hint_cap.into());
            suspect.mistake.take_if(|_| self.hint_cap < EXPLAINING_RUNG);
        }
        self
    }
}

pub(super) fn terms_of(slice: &Slice) -> Vec<TermId> {
    slice.terms.keys().copied().collect()
}

/// A test that went on typing, and expected a question that the program had asked to come again.
fn answer_not_refused(test: &TestResult) -> Option<String> {
    let printed = &test.run.as_ref().filter(|_| test.unread_lines() > 0)?.recording.printed;
    let question = printed.iter().rfind(|piece| piece.is_prompt)?.text.trim();
    let (wanted, asked) = (test.expected.matches(question).count(), test.actual.matches(question).count());
    (!question.is_empty() && wanted > asked).then(|| {
        format!(
            "The program left {} of input unread, and the test expects to see \"{question}\" again.",
            count(test.unread_lines(), "line")
        )
    })
}

fn notes_on(run: &Run) -> Vec<String> {
    let dropped = run.recording.dropped;
    let note = format!(
        "The run was long, so rootward dropped {} from its middle. It kept the start, the end, \
         and where the last values came from.",
        count(dropped, "step")
    );
    let untraced =
        run.untraced.iter().map(|name| format!("{name} nests its blocks too deeply to be traced."));
    let callback = (run.exception.iter().filter(|error| error.traceback.contains("/tkinter/")))
        .filter(|_| run.exit_code == Some(0))
        .map(|_| "The error came while the window handled an event, so the program carried on.".into());
    let endless = run.surroundings.endless_loop.map(|span| {
        format!(
            "rootward stopped the program, because the loop on {} could never end.",
            place(&run.program, span)
        )
    });
    let cut = (dropped > 0 && run.ending != Ending::Finished).then_some(note);
    endless.into_iter().chain(cut).chain(untraced).chain(callback).chain(command_not_run(run)).collect()
}
