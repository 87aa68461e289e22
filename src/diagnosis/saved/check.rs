//! Checks every index in a loaded diagnosis, so that a damaged file cannot panic or hang a view.

use crate::diagnosis::{Diagnosis, RUNGS};
use crate::run::{EventId, Recording, Run};
use crate::syntax::{Program, Span, TermId};

/// The error names the kind of part that is wrong.
type Checked = Result<(), &'static str>;

/// No real count or position comes near this, and sums of smaller ones cannot overflow.
const LARGEST_COUNT: u64 = 1 << 56;
const LARGEST_POSITION: u32 = 1 << 30;

fn require(part: &'static str, holds: bool) -> Checked {
    if holds { Ok(()) } else { Err(part) }
}

pub(super) fn diagnosis(diagnosis: &Diagnosis) -> Checked {
    let main = &diagnosis.run;
    run(main)?;
    let is_term = |term: &TermId| has_term(&main.program, *term);
    let is_event = |event: EventId| has_event(&main.recording, event);
    let is_chance = |probability: f64| (0.0..=1.0).contains(&probability);
    require("the hint cap", (1..=RUNGS).contains(&diagnosis.hint_cap))?;
    require("the slice", diagnosis.start.is_none_or(is_event) && diagnosis.slice.iter().all(is_term))?;
    require("the verdict", diagnosis.verdict.iter().all(|verdict| is_chance(verdict.probability)))?;
    for suspect in &diagnosis.suspects {
        let is_sound = is_term(&suspect.term)
            && suspect.event.is_none_or(is_event)
            && (suspect.piece.clone())
                .is_none_or(|it| main.program.file_of(suspect.term).text.get(it).is_some());
        require("a suspect", is_sound && is_chance(suspect.probability))?;
    }
    let mut remarks = diagnosis.syntax_errors.iter().chain(&diagnosis.advice);
    require("a remark", remarks.all(|remark| has_span(&main.program, remark.span)))?;
    for edit in diagnosis.fix.iter().flatten() {
        let file = main.program.files.get(edit.file.0 as usize);
        require("the fix", file.is_some_and(|file| file.text.get(edit.bytes.clone()).is_some()))?;
    }
    for test in &diagnosis.tests {
        test.run.iter().try_for_each(run)?;
        let recording = &test.run.as_ref().unwrap_or(main).recording;
        require("a test", test.start.is_none_or(|start| has_event(recording, start)))?;
    }
    if let Some(spectrum) = &diagnosis.spectrum {
        let mut blocks = spectrum.blocks.iter();
        let fits = blocks.all(|block| {
            block.reached.len() == spectrum.failed.len() && block.statements.iter().all(is_term)
        });
        require("the spectrum", fits)?;
    }
    Ok(())
}

fn run(run: &Run) -> Checked {
    program(&run.program)?;
    recording(&run.program, &run.recording)?;
    let Some(exception) = &run.exception else { return Ok(()) };
    let is_placed = exception.span.is_none_or(|span| has_span(&run.program, span));
    require("the exception", is_placed && exception.term.is_none_or(|term| has_term(&run.program, term)))
}

fn program(program: &Program) -> Checked {
    let has_roots = program.files.iter().all(|file| has_term(program, file.root));
    require("a file", !program.files.is_empty() && has_roots)?;
    for (id, term) in program.ids().zip(&program.terms) {
        require("a span", has_span(program, term.span))?;
        require("a span", program.file_of(id).text.get(term.bytes.clone()).is_some())?;
        // Preorder makes every walk of the tree finite.
        let is_ordered = id < term.end
            && term.end.index() <= program.terms.len()
            && term.parent.is_none_or(|parent| parent < id)
            && term.children.iter().all(|&child| id < child && child < term.end);
        require("a term", is_ordered)?;
    }
    Ok(())
}

fn recording(program: &Program, recording: &Recording) -> Checked {
    let is_term = |term| has_term(program, term);
    let is_event = |event| has_event(recording, event);
    for event in &recording.events {
        let is_placed = is_term(event.term) && (event.call.0 as usize) < recording.calls.len();
        require("an event", is_placed && event.links.iter().all(|link| is_event(link.to)))?;
    }
    for (index, call) in recording.calls.iter().enumerate() {
        let follows_caller = call.caller.is_none_or(|caller| (caller.0 as usize) < index);
        let is_placed = is_term(call.scope) && call.site.is_none_or(is_term);
        require("a call", follows_caller && is_placed && call.depth < LARGEST_POSITION)?;
    }
    require("a profile", recording.profiles.len() == program.terms.len())?;
    require(
        "a profile",
        recording.profiles.iter().flat_map(|profile| &profile.events).copied().all(is_event),
    )?;
    for piece in &recording.printed {
        let is_placed = piece.line.max(piece.offset) < LARGEST_COUNT;
        require("the output", is_placed && is_event(piece.event) && is_event(piece.call))?;
    }
    let mut sightings = recording.sightings.during.iter().chain(&recording.sightings.at_end);
    require("an object", sightings.all(|seen| is_event(seen.after)))?;
    let caught = recording.swallowed.iter().flat_map(|swallowed| [swallowed.raised, swallowed.caught]);
    require("an exception", caught.chain(recording.failure).all(is_event))
}

fn has_term(program: &Program, term: TermId) -> bool {
    term.index() < program.terms.len()
}

fn has_event(recording: &Recording, event: EventId) -> bool {
    (event.0 as usize) < recording.events.len()
}

/// Python can point just past a file's end, so a view must cope with that anyway.
fn has_span(program: &Program, span: Span) -> bool {
    let Some(file) = program.files.get(span.file.0 as usize) else { return false };
    let positions = 1..=file.text.len().saturating_add(2).min(LARGEST_POSITION as usize) as u32;
    [span.line, span.column, span.end_line, span.end_column]
        .iter()
        .all(|position| positions.contains(position))
        && span.line <= span.end_line
}
