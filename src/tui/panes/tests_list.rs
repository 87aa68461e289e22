//! The course's tests, and for the chosen one what was expected beside what came.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::suite::{TestOutcome, TestResult};
use crate::text::cells;
use crate::tui::canvas::{Canvas, fit, padded};
use crate::tui::state::{App, Pane};
use crate::tui::theme::Ink;

/// What was given, and the headings.
const HEAD_ROWS: usize = 2;

pub(super) fn rows_wanted(app: &App) -> u16 {
    let rows = |test: &TestResult| test.expected.lines().count().max(test.actual.lines().count()) + HEAD_ROWS;
    let tests = &app.diagnosis.tests;
    tests.iter().map(rows).max().unwrap_or(0).max(tests.len()).min(100) as u16
}

pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let tests = &app.diagnosis.tests;
    let longest = tests.iter().map(|test| cells::width(&test.name).min(100)).max().unwrap_or(0) as u16;
    let [names, detail] =
        Layout::horizontal([Length((longest + 8).max(14).min(area.width * 3 / 10)), Fill(1)]).areas(area);
    canvas.list(app.list(Pane::Tests, tests.len(), app.test), names, |canvas, index, _| {
        let (ink, mark) = match tests[index].outcome {
            TestOutcome::Passed => (Ink::Success, "pass "),
            TestOutcome::Skipped => (Ink::Dim, "skip "),
            _ => (Ink::Failure, "FAIL "),
        };
        Line::from(vec![canvas.span(ink, mark), canvas.span(Ink::Text, &tests[index].name)])
    });
    let detail = padded(detail);
    canvas.put_lines(detail, comparison(canvas, &tests[app.test], detail));
}

fn comparison(canvas: &Canvas, test: &TestResult, area: Rect) -> Vec<Line<'static>> {
    let half = usize::from(area.width).saturating_sub(3) / 2;
    let given = test.given.lines().collect::<Vec<_>>().join(", ");
    let came = match test.outcome {
        TestOutcome::Crashed => "Yours (it crashed)",
        TestOutcome::Stopped => "Yours (it did not end)",
        _ => "Yours",
    };
    let mut lines = vec![
        Line::from(vec![
            canvas.span(Ink::Dim, "Given "),
            canvas.span(Ink::Value, if given.is_empty() { "nothing" } else { &given }),
        ]),
        canvas.span(Ink::Dim, format!("{}   {came}", fit("Expected", half))).into(),
    ];
    let [expected, actual] = [&test.expected, &test.actual]
        .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    let length = expected.len().max(actual.len());
    let differs = |&row: &usize| test.outcome != TestOutcome::Passed && expected.get(row) != actual.get(row);
    // The first difference is always in sight.
    let room = usize::from(area.height).saturating_sub(HEAD_ROWS);
    let first =
        (0..length).find(differs).unwrap_or(0).saturating_sub(room / 3).min(length.saturating_sub(room));
    lines.extend((first..length).take(room).map(|row| {
        let [left, right] = [&expected, &actual].map(|lines| lines.get(row).map(|line| cells::clean(line)));
        match differs(&row) {
            true => difference(canvas, [left, right], half),
            false => canvas
                .span(
                    Ink::Text,
                    format!(
                        "{} │ {}",
                        fit(&left.unwrap_or_default(), half),
                        fit(&right.unwrap_or_default(), half)
                    ),
                )
                .into(),
        }
    }));
    lines
}

/// Two lines with all but their common start and end underlined, scrolled to where they part.
fn difference(canvas: &Canvas, sides: [Option<String>; 2], half: usize) -> Line<'static> {
    let [left, right] = sides.each_ref().map(|side| side.as_deref().unwrap_or_default());
    let common = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start = common(&mut left.chars().zip(right.chars()));
    let end = common(&mut left[start..].chars().rev().zip(right[start..].chars().rev()));
    let lead_width = cells::width(&left[..start]);
    let lead = match cells::width(left).max(cells::width(right)) > half && lead_width > half / 2 {
        true => format!("…{}", cells::window(left, lead_width - half / 2..lead_width)),
        false => left[..start].into(),
    };
    let side = |text: &Option<String>, ink| {
        let Some(text) = text else { return vec![canvas.span(Ink::Dim, fit("(no line)", half))] };
        let room = half.saturating_sub(cells::width(&lead));
        let middle = cells::truncate(&text[start..text.len() - end], room);
        let rest = fit(&text[text.len() - end..], room - cells::width(&middle));
        vec![
            canvas.span(Ink::Text, &lead),
            canvas.span(ink, middle).underlined(),
            canvas.span(Ink::Text, rest),
        ]
    };
    Line::from(
        [
            side(&sides[0], Ink::Success),
            vec![canvas.span(Ink::Failure, " ≠ ")],
            side(&sides[1], Ink::Failure),
        ]
        .concat(),
    )
}
