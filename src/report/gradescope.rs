//! The `results.json` that Gradescope reads from an autograder.

use serde_json::json;

use crate::diagnosis::Diagnosis;
use crate::suite::{TestOutcome, TestResult};
use crate::text::cells::clean_lines;

/// In characters, of each of a test's input, expected and actual output.
const LONGEST_SHOWN: usize = 1000;

/// A point for each test that ran. The first to fail holds the report, with hints up to the given rung.
pub(crate) fn gradescope(diagnosis: &Diagnosis, rungs: u8) -> String {
    // Nobody who reads it there can ask for the next hint.
    let mut report = Some(super::text::text(&diagnosis.clone().capped(rungs), rungs));
    let ran = diagnosis.tests.iter().filter(|test| test.outcome != TestOutcome::Skipped);
    let tests = ran.map(|test| {
        let (score, status, output) = match test.outcome {
            TestOutcome::Passed => (1, "passed", String::new()),
            _ => (0, "failed", report.take().unwrap_or_else(|| comparison(test))),
        };
        json!({
            "name": test.name, "score": score, "max_score": 1, "status": status, "output": output,
            "outcome": format!("{:?}", test.outcome).to_lowercase(),
        })
    });
    let tests: Vec<_> = tests.collect();
    let output = report.unwrap_or_else(|| diagnosis.headline() + ".");
    // As text, so that nothing a student wrote is taken for HTML.
    format!(
        "{}\n",
        json!({"output": output, "output_format": "text", "test_output_format": "text", "tests": tests})
    )
}

fn comparison(test: &TestResult) -> String {
    let parts = [("Given", &test.given), ("Expected", &test.expected), ("Got", &test.actual)];
    let shown = parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(title, text)| {
        format!(
            "{title}:\n{}\n",
            clean_lines(&text.chars().take(LONGEST_SHOWN).collect::<String>()).trim_end()
        )
    });
    shown.collect()
}
