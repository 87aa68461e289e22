//! The JSON report. Its fields are a contract: add to them, but never change one.

use serde::Serialize;
use serde_json::{Value, json};

use crate::diagnosis::{Diagnosis, Outcome, RUNGS, Suspect};
use crate::oracle::Verdict;
use crate::slice::{Row, Trail};
use crate::suite::{TestOutcome, TestResult};
use crate::syntax::notebook::{cells_of, in_cell, is_notebook};
use crate::syntax::{Edit, FileId, Lines, Program, Remark, Span, apply_edits};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Report<'a> {
    schema: u32,
    outcome: Outcome,
    summary: String,
    exit_code: Option<i32>,
    stdout: &'a str,
    stderr: &'a str,
    output_truncated: bool,
    exception: Option<Value>,
    suspects: Vec<Value>,
    slice: Vec<Place<'a>>,
    verdict: Option<Value>,
    explanation: &'a [String],
    fix: Option<Value>,
    syntax_errors: Vec<Value>,
    advice: Vec<Value>,
    trail: Vec<Value>,
    swallowed: Vec<Value>,
    tests: Vec<Value>,
    counterexample: Option<Value>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<u32>,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

/// The report as one line, with hints up to the given rung.
pub(crate) fn json(diagnosis: &Diagnosis, rungs: u8) -> String {
    let (run, program) = (&diagnosis.run, &diagnosis.run.program);
    let is_stopped = diagnosis.outcome == Outcome::Stopped;
    let exception = run.exception.as_ref().filter(|_| !is_stopped).map(|exception| {
        let span = exception.span.map(|span| place(program, span));
        json!({"type": exception.type_name, "message": exception.message, "span": span})
    });
    let mut slice: Vec<_> = diagnosis.slice.iter().map(|&term| program[term].span).collect();
    slice.sort_unstable();
    slice.dedup();
    let rows = |rows: Vec<Row>| rows.iter().map(|found| row(program, found)).collect();
    let report = Report {
        schema: SCHEMA,
        outcome: diagnosis.outcome,
        summary: diagnosis.headline(),
        exit_code: run.exit_code.filter(|_| !is_stopped),
        stdout: &run.stdout.text,
        stderr: &run.stderr.text,
        output_truncated: run.stdout.truncated || run.stderr.truncated,
        exception,
        suspects: diagnosis.suspects.iter().map(|found| suspect(program, found, rungs)).collect(),
        slice: slice.into_iter().map(|span| place(program, span)).collect(),
        verdict: diagnosis.verdict.as_ref().map(verdict),
        explanation: super::shown::up_to(&diagnosis.explanation, rungs),
        fix: diagnosis
            .fix
            .as_ref()
            .filter(|_| rungs >= RUNGS)
            .map(|edits| fix(program, edits, diagnosis.is_fix_sure())),
        syntax_errors: remarks(program, &diagnosis.syntax_errors),
        advice: remarks(program, &diagnosis.advice),
        trail: rows(super::shown::trail(diagnosis)),
        swallowed: rows(Trail::new(run).swallowed()),
        tests: diagnosis.tests.iter().map(test).collect(),
        counterexample: (diagnosis.counterexample())
            .map(|(kind, test)| json!({kind: test.given, "expected": test.expected, "actual": test.actual})),
        notes: &diagnosis.notes,
    };
    serde_json::to_string(&report).expect("the report holds only strings, numbers and lists") + "\n"
}

fn place(program: &Program, span: Span) -> Place<'_> {
    let (cell, span) = in_cell(&program.file(span.file).text, span);
    place_in(program, cell, span)
}

fn place_in(program: &Program, cell: Option<u32>, span: Span) -> Place<'_> {
    let Span { file, line, column, end_line, end_column } = span;
    Place { file: &program.file(file).name, cell, line, column, end_line, end_column }
}

fn suspect(program: &Program, suspect: &Suspect, rungs: u8) -> Value {
    let hints = super::shown::up_to(&suspect.hints, rungs);
    // The first rung only repeats the span.
    let why = hints[usize::from(hints.len() > 1)..].join(" ");
    json!({
        "span": place(program, suspect.span(program)),
        "text": suspect.text(program),
        "probability": rounded(suspect.probability),
        "why": why,
        "hints": hints,
    })
}

fn fix(program: &Program, edits: &[Edit], is_sure: bool) -> Value {
    let edit = |edit: &Edit| {
        let span = Lines::new(&program.file(edit.file).text).span(edit.file, &edit.bytes);
        json!({"span": place(program, span), "text": edit.text})
    };
    let in_cells = cell_edits(program, edits);
    let mut edits: Vec<_> = edits.iter().filter(|edit| !is_notebook(&program.file(edit.file).text)).collect();
    edits.sort_by_key(|edit| (edit.file, edit.bytes.start, edit.bytes.end));
    json!({"edits": in_cells.into_iter().chain(edits.into_iter().map(edit)).collect::<Vec<_>>(), "sure": is_sure})
}

/// One edit for each cell that changes, since an edit of the script may reach from one cell into the next.
fn cell_edits(program: &Program, edits: &[Edit]) -> Vec<Value> {
    let script = &program.file(FileId::SCRIPT).text;
    let edited = cells_of(&apply_edits(program, FileId::SCRIPT, edits).unwrap_or_default());
    let edit = |(cell, old): (u32, String)| {
        let new = edited.iter().find(|(number, _)| *number == cell).map_or("", |(_, source)| source);
        let change = (old != new).then(|| Edit::between(FileId::SCRIPT, 0, &old, new))?;
        let span = Lines::new(&old).span(change.file, &change.bytes);
        Some(json!({"span": place_in(program, Some(cell), span), "text": change.text}))
    };
    cells_of(script).into_iter().filter(|_| is_notebook(script)).filter_map(edit).collect()
}

fn remarks(program: &Program, remarks: &[Remark]) -> Vec<Value> {
    remarks.iter().map(|remark| json!({"span": place(program, remark.span), "text": remark.text})).collect()
}

fn verdict(verdict: &Verdict) -> Value {
    json!({
        "level": verdict.level,
        "probability": rounded(verdict.probability),
        "reasons": verdict.reasons,
        "advice": verdict.advice,
    })
}

fn row(program: &Program, row: &Row) -> Value {
    json!({
        "span": place(program, program[row.term].span),
        "depth": row.depth,
        "relation": row.relation.words(),
        "text": row.label,
        "value": row.value,
        "note": row.note,
        "more": row.has_more,
    })
}

fn test(test: &TestResult) -> Value {
    json!({
        "name": test.name,
        "outcome": format!("{:?}", test.outcome).to_lowercase(),
        "passed": test.outcome == TestOutcome::Passed,
        "given": test.given,
        "expected": test.expected,
        "actual": test.actual,
    })
}

fn rounded(probability: f64) -> f64 {
    (probability * 1e4).round() / 1e4
}
