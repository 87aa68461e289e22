//! A picture of the run as text, in place of the report.

use crate::error::{Error, Result};
use crate::run::Run;
use crate::slice::{Heap, Moment, StepId, Timeline, Variables, View, offered_view};
use crate::syntax::{FileId, Kind, LineNumber, Program, Span, TermId};

const WIDTH: usize = 80;

/// After the last run of a line of the script, or else at the end.
pub(crate) fn picture(run: &Run, view: View, line: Option<LineNumber>) -> Result<String> {
    let timeline = Timeline::new(run);
    let Some(end) = timeline.end(run) else { return Ok(nothing_ran(run)) };
    let step = line.map_or(Ok(end), |line| last_run_of(run, &timeline, line, view))?;
    let (variables, heap) = (Variables::new(run), Heap::new(&run.recording));
    let mut picture =
        Moment { run, timeline: &timeline, variables: &variables, heap: &heap, step }.draw(view, WIDTH);
    let last = timeline[step].last;
    if line.is_some() && view != View::Table && run.recording.may_have_gap(last, last) {
        picture.note("The run was long: this is the last run of the line that was recorded.");
    }
    Ok(std::iter::once(picture.title.clone()).chain(picture.lines()).map(|line| line + "\n").collect())
}

fn nothing_ran(run: &Run) -> String {
    let cause = run.exception.as_ref().map(|error| format!(" ({})", error.type_name)).unwrap_or_default();
    format!("No step of the program ran{cause}, so there is nothing to draw.\n")
}

/// The statements that `--at LINE` means: those on the line, or for a table, its innermost loop.
pub(crate) fn statements_at(program: &Program, line: LineNumber, view: View) -> Result<Vec<TermId>> {
    let at = line.in_script(&program.file(FileId::SCRIPT).text).map_err(Error::Usage)?;
    let covers = |span: Span| span.file == FileId::SCRIPT && (span.line..=span.end_line).contains(&at);
    let is_clause =
        |term: TermId| program[term].kind.is_statement() || program[term].kind == Kind::ExceptHandler;
    let meant = match view {
        View::Table => Vec::from_iter(
            program.ids().rfind(|&term| program[term].kind.is_loop() && covers(program[term].span)),
        ),
        _ => program.ids().filter(|&term| is_clause(term) && covers(program.header(term))).collect(),
    };
    let lines = program.file(FileId::SCRIPT).text.lines().count();
    Err(Error::Usage(match view {
        _ if !meant.is_empty() => return Ok(meant),
        _ if at as usize > lines => format!("there is no line {line}: the script ends at line {lines}"),
        View::Table => format!("line {line} is not in a `for` or `while` loop, so it has no table"),
        _ => format!("line {line} holds no statement"),
    }))
}

fn last_run_of(run: &Run, timeline: &Timeline, line: LineNumber, view: View) -> Result<StepId> {
    let meant = statements_at(&run.program, line, view)?;
    let steps = timeline.steps().filter(|&step| meant.contains(&timeline[step].statement));
    steps.max_by_key(|&step| timeline[step].last).ok_or_else(|| {
        Error::Usage(match meant.iter().all(|&term| run.recording.profile(term).count == 0) {
            true => format!("line {line} never ran"),
            false => format!("nothing was recorded of line {line}; try a line beside it"),
        })
    })
}

/// The command that draws the picture which suits a suspect.
pub(super) fn invitation(run: &Run, suspect: TermId) -> Option<String> {
    let (view, span) = (offered_view(run, suspect)?, run.program[suspect].span);
    let at = (view == View::Table && span.file == FileId::SCRIPT)
        .then(|| format!(" --at {}", run.program.line(span).as_argument()));
    Some(format!("To see {}, add --view {}{}.", view.subject(), <&str>::from(view), at.unwrap_or_default()))
}
