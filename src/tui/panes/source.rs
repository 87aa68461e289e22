//! The source pane: which file, what is marked in it, and which part is in sight.

use ratatui::layout::Rect;
use ratatui::text::Line;
use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::{Listing, Mark};
use crate::diagnosis::Asked;
use crate::run::{Action, Ending, EventId, Run, ValueKind};
use crate::spectrum::Formula;
use crate::syntax::notebook::as_shown;
use crate::syntax::{FileId, Kind, SourceFile, Span};
use crate::text::cells;
use crate::tui::canvas::Canvas;
use crate::tui::colouring::Colouring;
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

/// So many suspects are always marked.
const LEADERS: usize = 3;
/// A line makes little sense with fewer rows than this around it.
const CONTEXT_ROWS: usize = 5;

fn file(app: &App) -> Option<(FileId, &SourceFile)> {
    let id = app.place().map_or(FileId::SCRIPT, |span| span.file);
    Some((id, app.run().program.files.get(id.0 as usize)?))
}

pub(super) fn title(app: &App) -> String {
    if let Some(cell) = app.place().and_then(|span| app.run().program.line(span).cell) {
        return format!("Source: cell {cell}");
    }
    file(app)
        .filter(|_| app.run().program.files.len() > 1)
        .map_or("Source".into(), |(_, file)| format!("Source: {}", file.name))
}

/// Enough for the script's longest line, a short remark, the gutter and the box.
pub(super) fn width_wanted(app: &App) -> u16 {
    let lines = app.run().program.files.iter().take(1).flat_map(|file| file.text.lines());
    lines.map(|line| line.len().min(200) as u16).max().unwrap_or(0) + 17
}

pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let Some((id, file)) = file(app) else { return };
    let text = as_shown(&file.text);
    let colouring =
        canvas.surface.colourings.entry(file.name.clone()).or_insert_with(|| Colouring::start(&text)).clone();
    canvas.surface.lacks_colours = !colouring.is_ready();
    let is_sliced = app.stepper.is_none() && !app.relevant.is_empty();
    let listing = Listing {
        lines: text.lines().collect(),
        script: &file.text,
        colouring,
        marks: marks(app).into_iter().filter(|mark| mark.span.file == id).collect(),
        relevant: is_sliced
            .then(|| app.relevant.iter().filter(|line| line.0 == id).map(|line| line.1).collect()),
        unreached: unreached(app, id),
        heat: heat(app, id),
        width: area.width.into(),
    };
    let aim = app.place().map_or(1, |span| span.line).min(listing.length());
    let failure = listing
        .marks
        .iter()
        .rfind(|mark| mark.ink == Ink::Failure)
        .map(|mark| mark.span.line.min(listing.length()));
    let (theme, length) = (canvas.theme, listing.length());
    let rows_of = |line| listing.rows(theme, line).len();
    let is_far = |&failure: &u32| !fits(aim.min(failure), aim.max(failure), area.height.into(), &rows_of);
    let distant = failure.filter(is_far).filter(|&failure| failure != aim && app.focus != Pane::Source);
    let view = distant
        .and_then(|failure| pin(canvas, area, listing.rows(theme, failure), rows_of(aim)))
        .unwrap_or(area);

    let height = usize::from(view.height);
    let last_top = listing.top_above(theme, length, height) as usize - 1;
    let choose = |top| best_top(top as u32 + 1, aim, failure, height, &rows_of) as usize - 1;
    let top = canvas.view(Pane::Source, (id, app.place(), view), last_top, choose);
    canvas.put_lines(view, (top as u32 + 1..=length).flat_map(|line| listing.rows(theme, line)));
    if top < last_top {
        let more = canvas.span(Ink::Dim, format!(" ↓ {length} lines in all "));
        canvas.put_right(Rect { y: area.bottom(), ..area }, &more.into());
    }
}

/// Keeps a distant failure's rows at the foot of the pane, and gives the room above them. It does
/// nothing if that would crowd out the `needed` rows of the line that is looked at.
fn pin(canvas: &mut Canvas, area: Rect, rows: Vec<Line<'static>>, needed: usize) -> Option<Rect> {
    let above = usize::from(area.height)
        .checked_sub(rows.len() + 1)
        .filter(|&above| above >= needed + CONTEXT_ROWS)? as u16;
    let rule = canvas.span(Ink::Border, "╌".repeat(area.width.into()));
    canvas.put_lines(
        Rect { y: area.y + above, height: area.height - above, ..area },
        [rule.into()].into_iter().chain(rows),
    );
    Some(Rect { height: above, ..area })
}

fn fits(first: u32, last: u32, height: usize, rows_of: &dyn Fn(u32) -> usize) -> bool {
    ((last - first) as usize) < height && (first..=last).map(rows_of).sum::<usize>() <= height
}

/// Leaves the view alone if it shows the aim. Otherwise centres it, with the failure if both fit.
fn best_top(top: u32, aim: u32, failure: Option<u32>, height: usize, rows_of: &dyn Fn(u32) -> usize) -> u32 {
    let fits = |first, last| fits(first, last, height, rows_of);
    let both = failure.map(|failure| (aim.min(failure), aim.max(failure)));
    let (mut first, mut last) = both.filter(|&(first, last)| fits(first, last)).unwrap_or((aim, aim));
    if top <= first.saturating_sub(1).max(1) && fits(top, last + 1) {
        return top;
    }
    // What led to a line matters more than what follows, so two lines come above for each below.
    for turn in 0..height {
        match turn % 3 {
            1 if fits(first, last + 1) => last += 1,
            0 | 2 if first > 1 && fits(first - 1, last) => first -= 1,
            _ => {}
        }
    }
    first
}

/// Later marks are drawn over earlier ones.
fn marks(app: &App) -> Vec<Mark> {
    let program = &app.run().program;
    if let Some(stepper) = &app.stepper {
        let span = program.header(stepper.step().statement);
        return vec![Mark { span, ink: Ink::Highlight, sign: Some("→".into()), remark: None }];
    }
    let (diagnosis, is_own) = (&app.diagnosis, app.opened_test.is_none());
    let advice = diagnosis.advice.iter().filter(|_| is_own).map(|advice| Mark {
        span: advice.span,
        ink: Ink::Warning,
        sign: Some("!".into()),
        remark: None,
    });
    let errors = diagnosis.syntax_errors.iter().filter(|error| Some(error.span) != diagnosis.failure_span());
    let errors = errors.filter(|_| is_own).map(|error| Mark {
        span: error.span,
        ink: Ink::Failure,
        sign: Some("✗".into()),
        remark: (app.ladder(None).1 > 0).then(|| error.text.clone()),
    });
    let mut marks: Vec<_> = advice.chain(errors).collect();
    if app.offers(Pane::Suspects) {
        let ranked = app.diagnosis.suspects.iter().enumerate().rev();
        marks.extend(ranked.filter(|(index, _)| *index < LEADERS || *index == app.suspect).map(
            |(index, suspect)| Mark {
                span: suspect.highlight(program),
                ink: Ink::Suspect,
                sign: Some((index + 1).to_string()),
                remark: None,
            },
        ));
    }
    let failure = failure(app);
    let subject = app.subject().map(|(term, event)| {
        let is_suspect = app.offers(Pane::Suspects) && app.focus != Pane::Trail;
        let remark = event
            .filter(|&event| app.run().recording[event].term == term && !program[term].kind.is_compound())
            .map(|event| value(app, event));
        let sign = is_suspect.then(|| (app.suspect + 1).to_string());
        Mark {
            span: program.header(term),
            ink: Ink::Highlight,
            sign,
            remark: Some(remark.unwrap_or_default()),
        }
    });
    let is_apart = |subject: &Mark| failure.as_ref().is_none_or(|failure| failure.span != subject.span);
    marks.extend(failure.clone());
    marks.extend(
        subject.map(|subject| if is_apart(&subject) { subject } else { Mark { remark: None, ..subject } }),
    );
    marks
}

fn failure(app: &App) -> Option<Mark> {
    let run = app.run();
    let start = app.start().map(|start| &run.recording[start]);
    if !app.has_failed() {
        return None;
    }
    let place: Span = run
        .exception
        .as_ref()
        .and_then(|exception| exception.span)
        .or_else(|| Some(run.program.header(start?.term)))?;
    let remark = match (&run.exception, start.map(|start| start.action)) {
        (Some(exception), _) if exception.message.is_empty() => exception.type_name.clone(),
        (Some(exception), _) => format!("{}: {}", exception.type_name, exception.message),
        (None, Some(Action::Stopped)) => "still running when it was stopped".into(),
        (None, _) if app.diagnosis.asked.is_some() => "the output goes wrong here".into(),
        (None, _) if app.offers(Pane::Tests) => "the test fails here".into(),
        (None, _) => "the run ended here".into(),
    };
    Some(Mark { span: place, ink: Ink::Failure, sign: Some("✗".into()), remark: Some(remark) })
}

fn value(app: &App, event: EventId) -> String {
    let Run { program, recording, .. } = app.run();
    let event = &recording[event];
    // The `None` of a call that is a whole statement went nowhere, and would only puzzle.
    let is_unused = program[event.term].parent.is_some_and(|parent| program[parent].kind == Kind::Expr);
    match &event.value {
        Some(value) if is_unused && value.kind == ValueKind::None => String::new(),
        Some(value)
            if matches!(
                value.kind,
                ValueKind::None
                    | ValueKind::Bool
                    | ValueKind::Function
                    | ValueKind::Class
                    | ValueKind::Module
                    | ValueKind::Instance
            ) =>
        {
            cells::clean(&value.text)
        }
        Some(value) if value.text.starts_with(&value.type_name) => cells::clean(&value.text),
        Some(value) => cells::clean(&format!("{} {}", value.text, value.type_name)),
        None => String::new(),
    }
}

/// After a crash most lines never ran, and marking them would say nothing.
fn unreached(app: &App, file: FileId) -> FxHashSet<u32> {
    let run = app.run();
    let is_marked = file == FileId::SCRIPT && run.ending == Ending::Finished;
    let statements = if is_marked { run.unreached(file) } else { Vec::new() };
    statements.into_iter().map(|statement| run.program[statement].span.line).collect()
}

/// Each line's suspiciousness by the tests' coverage, if there were tests.
fn heat(app: &App, file: FileId) -> Option<FxHashMap<u32, f64>> {
    let (spectrum, program) = (
        app.diagnosis.spectrum.as_ref().filter(|_| app.diagnosis.asked != Some(Asked::Output))?,
        &app.diagnosis.run.program,
    );
    let is_same_file =
        program.files.get(file.0 as usize).is_some_and(|own| own.name == app.run().program.file(file).name);
    let scored = spectrum.blocks.iter().filter(|_| is_same_file).flat_map(|block| {
        let score = spectrum.score(block, Formula::Ochiai);
        block.statements.iter().map(move |&statement| (program[statement].span, score))
    });
    Some(scored.filter(|(span, _)| span.file == file).map(|(span, score)| (span.line, score)).collect())
}
