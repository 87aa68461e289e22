//! A debugging tutor for beginners' Python programs.
//!
//! This file alone orders the stages:
//! source -> terms -> traced run -> slice -> evidence -> ranking -> verdict -> diagnosis -> views.

mod blame;
mod class;
mod cli;
mod diagnosis;
mod error;
mod experiments;
mod language;
mod mistakes;
mod model;
mod oracle;
mod os;
mod replay;
mod report;
mod run;
mod sandbox;
mod slice;
mod spectrum;
mod suite;
mod syntax;
mod text;
mod tracer;
mod training;
mod tui;

pub use cli::main;

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use blame::Evidence;
use diagnosis::{Answer, Asked, Diagnosis, Outcome, Question};
use error::Result;
use experiments::{Experiment, Leads, Reference, Watch};
use mistakes::Scene;
use model::Model;
use run::{Ending, Run};
use sandbox::{Pool, Scratch};
use slice::Slice;
use suite::{Results, Suite};

/// For any thread that diagnoses: syntax trees are walked by recursion, and can be deep.
pub(crate) const STACK_SIZE: usize = 256 << 20;

/// One program to diagnose, with every setting resolved.
#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) job: tracer::Job,
    pub(crate) python: tracer::Python,
    pub(crate) tests: Option<PathBuf>,
    pub(crate) compare: suite::Compare,
    pub(crate) experiments: bool,
    pub(crate) advice: bool,
    /// Unset for the embedded one.
    pub(crate) model: Option<Arc<Model>>,
    /// The highest rung of hints that the diagnosis may hold.
    pub(crate) hint_cap: u8,
    /// What to answer, in place of explaining how the run ended.
    pub(crate) question: Option<Question>,
}

impl Request {
    /// With no tests, and every other setting at its default.
    pub(crate) fn new(python: tracer::Python, job: tracer::Job) -> Self {
        let hint_cap = diagnosis::RUNGS;
        Self {
            job,
            python,
            tests: None,
            compare: Default::default(),
            experiments: true,
            advice: true,
            model: None,
            hint_cap,
            question: None,
        }
    }

    /// Tells when a search that begins now must end. A run's timeout bounds it; a test's is for that test.
    fn halt(&self) -> impl Fn() -> bool + use<> {
        let (control, began) = (self.job.control.clone(), Instant::now());
        let limit = self.job.timeout.filter(|_| self.tests.is_none());
        move || control.stop.load(Ordering::Relaxed) || limit.is_some_and(|limit| began.elapsed() > limit)
    }
}

/// What a view may show before the diagnosis is complete.
pub(crate) enum Progress {
    Tests {
        done: usize,
        total: usize,
    },
    /// The ranking without experiments.
    FirstAnswer(Box<Diagnosis>),
    Experiments {
        done: usize,
        total: usize,
    },
}

type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

/// What experiments repeat.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    /// Gives the files that the run needs.
    Run(&'a dyn Fn(&Run) -> Result<Scratch>),
    Tests(&'a Results),
}

/// Runs the program, or its tests, and explains what happened.
pub(crate) fn diagnose(request: &Request, console: tracer::Console, observe: Observer) -> Result<Diagnosis> {
    let (job, pool) = (&request.job, Pool::new(&request.python));
    let Some(tests) = &request.tests else {
        let reference = match &request.question {
            Some(Question::Reference(path)) => Some((Reference::at(path, job)?, path)),
            _ => None,
        };
        // The model is read on another core while Python starts. If no thread can be had, it is read later.
        let _ = std::thread::Builder::new().spawn(Model::embedded);
        let run = tracer::trace(&request.python, job, console)?;
        if let Some((reference, path)) = reference.filter(|_| run.ending != Ending::SyntaxError) {
            job.control.stop.fetch_and(run.ending != Ending::Stopped, Ordering::Relaxed);
            let scratch = reference.rival(path, job, &run)?;
            return explain_difference(
                request,
                &pool,
                &reference,
                (&scratch, &run.surroundings.stdin),
                observe,
            );
        }
        return explain_run(request, &pool, run, &|run| Scratch::of_run(job, run), observe);
    };
    let (scratch, progress) = (Scratch::around(job)?, |done, total| observe(Progress::Tests { done, total }));
    let results = Suite::find(tests)?.comparing(request.compare).run(&pool, &scratch, job, &progress)?;
    explain_tests(request, &pool, &results, observe)
}

/// Explains a run that has been made.
pub(crate) fn explain_run(
    request: &Request,
    pool: &Pool,
    run: Run,
    scratch: &dyn Fn(&Run) -> Result<Scratch>,
    observe: Observer,
) -> Result<Diagnosis> {
    let (cap, compiled) = (request.hint_cap, run.ending != Ending::SyntaxError);
    match &request.question {
        Some(Question::WhyOutput(line)) => Diagnosis::of_run(run, cap).about_output(*line),
        Some(Question::WhyNot(line)) if compiled => Diagnosis::of_run(run, cap).about_line(*line),
        Some(Question::Expect(expectation)) if compiled => {
            let scratch = scratch(&run);
            let results = Results::of_own_run(run, expectation, request.compare, scratch)?;
            let bare = Diagnosis::of_tests(&results, cap)?.compared(
                Asked::Output,
                request.compare,
                Some(expectation),
            );
            Ok(explain(request, pool, bare, Subject::Tests(&results), observe))
        }
        _ => Ok(explain(request, pool, Diagnosis::of_run(run, cap), Subject::Run(scratch), observe)),
    }
}

/// Searches, from the given input, for one on which a script and the reference differ, and explains that run.
pub(crate) fn explain_difference(
    request: &Request,
    pool: &Pool,
    reference: &Reference,
    (scratch, given): (&Scratch, &[u8]),
    observe: Observer,
) -> Result<Diagnosis> {
    let (job, progress) = (&request.job, |done, total| observe(Progress::Tests { done, total }));
    let found = reference.compare(pool, (job, scratch, given), request.compare, &progress)?;
    let results = found.suite.run(pool, scratch, job, &|_, _| {})?;
    let asked = if found.is_of_calls { Asked::OtherCalls } else { Asked::OtherInputs };
    let mut bare = Diagnosis::of_tests(&results, request.hint_cap)?.compared(asked, request.compare, None);
    if bare.outcome == Outcome::Finished {
        let tried = text::words::count(found.inputs_tried, "input");
        bare.notes.push(format!("The two were compared on {tried}. They may still differ on others."));
    }
    Ok(explain(request, pool, bare, Subject::Tests(&results), observe))
}

/// Explains the first of the tests that failed.
pub(crate) fn explain_tests(
    request: &Request,
    pool: &Pool,
    results: &Results,
    observe: Observer,
) -> Result<Diagnosis> {
    let bare = Diagnosis::of_tests(results, request.hint_cap)?;
    Ok(explain(request, pool, bare, Subject::Tests(results), observe))
}

/// Ranks; then searches for a fix, and ranks again.
fn explain(
    request: &Request,
    pool: &Pool,
    mut bare: Diagnosis,
    subject: Subject,
    observe: Observer,
) -> Diagnosis {
    if bare.outcome == Outcome::SyntaxError {
        let found = mistakes::syntax_errors(&bare.run, &request.python.path, Box::new(request.halt()));
        return found.into_iter().fold(bare, Diagnosis::unreadable);
    }
    if request.advice && bare.run.surroundings.was_overtaken {
        bare.notes.push("The run was long, so its end was not traced. For advice on it, add --why.".into());
    } else if request.advice {
        let advice = mistakes::advice(mistakes::catalogue(), &bare.run, !bare.tests.is_empty());
        bare = bare.advised(advice);
    }
    let (unranked, ranked) = examine(bare, |bare, evidence| {
        let model = request.model.as_deref().unwrap_or_else(|| Model::embedded());
        let look = LazyCell::new(|| model.first_look(&evidence));
        let answered = |evidence: &Evidence| match bare.explanation_unless_blamed(evidence) {
            Some(explained) => bare.clone().unblamed(evidence.scene.slice, explained),
            None => {
                let ranking = model.rank(evidence, &look);
                bare.clone().answered(Answer::new(evidence, &ranking, model.judge(evidence, &ranking)))
            }
        };
        let mut first = answered(&evidence);
        if !request.experiments {
            return first;
        }
        // Stopping the program is not a wish to stop these too.
        request.job.control.stop.fetch_and(bare.run.ending != Ending::Stopped, Ordering::Relaxed);
        observe(Progress::FirstAnswer(Box::new(first.clone())));
        // A model from before the search has no order for its edits.
        let own = Some(model.preference(&evidence)).filter(|preference| !preference.0.is_empty());
        let (shares, preference) =
            (look.shares(&evidence), own.unwrap_or_else(|| Model::embedded().preference(&evidence)));
        let halt = request.halt();
        let watch = |done, total| {
            observe(Progress::Experiments { done, total });
            if halt() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match experiment(pool, subject, evidence.leads(&shares, preference), &watch) {
            Ok(tried) => answered(&Evidence { experiments: Some(&tried), ..evidence }),
            Err(cause) => {
                first.notes.push(format!("Experiments were skipped: {cause}."));
                first
            }
        }
    });
    ranked.unwrap_or(unranked)
}

/// Slices a failure and hands its evidence to `rank`.
/// If no term is to blame, `rank` is not called, and the diagnosis that comes back is complete.
pub(crate) fn examine<T>(
    bare: Diagnosis,
    rank: impl FnOnce(&Diagnosis, Evidence) -> T,
) -> (Diagnosis, Option<T>) {
    if matches!(bare.outcome, Outcome::Finished | Outcome::SyntaxError) {
        return (bare, None);
    }
    let slice = Slice::new(&bare.run.program, &bare.run.recording, bare.start.as_slice());
    if let Some(explained) = bare.blameless_failure() {
        return (bare.unblamed(&slice, explained), None);
    }
    let scene = Scene { run: &bare.run, start: bare.start, slice: &slice, mismatch: bare.mismatch() };
    let findings = mistakes::recognise(&scene);
    let tests = bare.spectrum.as_ref().map(|spectrum| (&bare.tests[..], spectrum));
    let ranked = rank(&bare, Evidence { scene, findings: &findings, experiments: None, tests });
    (bare, Some(ranked))
}

/// Searches for an edit that cures the failure.
pub(crate) fn experiment(
    pool: &Pool,
    subject: Subject,
    leads: Leads,
    watch: Watch,
) -> Result<Vec<Experiment>> {
    match subject {
        Subject::Run(scratch) => {
            // A finding's edit may name a file or a module that the run itself never found.
            let mut scratch = scratch(leads.scene.run)?;
            let edits = leads.findings.iter().flat_map(|finding| finding.fixes.iter().flatten());
            scratch.add_named(&edits.map(|edit| format!("import {}\n", edit.text)).collect::<String>());
            experiments::on_run(pool, &scratch, leads, watch)
        }
        Subject::Tests(results) => experiments::on_tests(pool, results, leads, watch),
    }
}
