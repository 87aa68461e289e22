//! A class as text, CSV and JSON.

use std::fmt::Write;

use csv::{QuoteStyle, Terminator};
use serde_json::json;

use super::results::Class;
use crate::error::{Doing, Result};
use crate::text::cells::{clean_lines, truncate, width};
use crate::text::words::count;

const SCHEMA: u32 = 1;
const WIDEST_NAME: usize = 40;
const LONGEST_BAR: usize = 20;
const MONTHS: &str = "january february march april may june july august september october november december";

pub(crate) fn totals(class: &Class) -> String {
    let (all, failed) = (class.rows.len(), class.rows.iter().filter(|row| !row.succeeded).count());
    format!("{}: {} succeeded, {failed} did not", count(all as u64, "submission"), all - failed)
}

pub(crate) fn text(class: &Class) -> String {
    let mut text = totals(class) + ".\n";
    for group in &class.groups {
        let _ = writeln!(text, "\n{}: {}", count(group.members.len() as u64, "student"), group.cause);
        // Without a fix, one student's row says it all.
        let example = group.example.iter().filter(|it| group.members.len() > 1 || !it.fix.is_empty());
        text.extend(example.flat_map(|it| it.lines()).map(|line| format!("    {line}\n")));
        let members = group.members.iter().map(|&index| &class.rows[index]);
        let column = members.clone().map(|row| width(&row.student)).max().unwrap_or(0).min(WIDEST_NAME);
        for row in members {
            let _ = writeln!(text, "  {}  {}", padded(&row.student, column), row.detail());
        }
    }
    if !class.tests.is_empty() {
        text += "\nHow many failed each test:\n";
        text.extend(test_lines(class).iter().map(|line| format!("  {line}\n")));
    }
    // A saved class could hold anything.
    clean_lines(&text).trim_end().to_owned() + "\n"
}

/// One for each test, with a bar for the share that failed it.
pub(crate) fn test_lines(class: &Class) -> Vec<String> {
    let column = class.tests.iter().map(|test| width(&test.name)).max().unwrap_or(0).min(WIDEST_NAME);
    let digits = class.rows.len().to_string().len();
    let lines = class.tests.iter().map(|test| {
        // The end of a long name is what tells it from the next.
        let name = if width(&test.name) > column {
            test.name.rsplit(':').next().unwrap_or_default()
        } else {
            &test.name
        };
        let bar = "#".repeat(
            test.failed.saturating_mul(LONGEST_BAR).div_ceil(class.rows.len().max(1)).min(LONGEST_BAR),
        );
        let name = padded(&truncate(name, column), column);
        let (failed, run, given) =
            (test.failed, test.run, truncate(&test.given, WIDEST_NAME.max(column + 10) - column));
        format!("{name}  {failed:digits$} of {run:<digits$}  {bar:LONGEST_BAR$}  {given}")
            .trim_end()
            .to_owned()
    });
    lines.collect()
}

fn padded(text: &str, column: usize) -> String {
    text.to_owned() + &" ".repeat(column.saturating_sub(width(text)))
}

pub(crate) fn json(Class { rows, groups, tests }: &Class) -> String {
    let groups = groups.iter().map(|group| {
        let names: Vec<_> = group.members.iter().map(|&index| &rows[index].submission).collect();
        json!({"cause": group.cause, "count": names.len(), "submissions": names, "example": group.example})
    });
    let groups: Vec<_> = groups.collect();
    format!(
        "{}\n",
        json!({"schema": SCHEMA, "groups": groups, "submissions": rows, "failures_by_test": tests})
    )
}

/// Excel takes a file for UTF-8 only after a byte-order mark.
pub(crate) fn csv(class: &Class, for_excel: bool) -> Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    if for_excel {
        builder.terminator(Terminator::CRLF).quote_style(QuoteStyle::NonNumeric);
    }
    let mut table = builder.from_writer(Vec::from(if for_excel { "\u{feff}" } else { "" }));
    for mut row in class.rows.iter().cloned() {
        let optional = [&mut row.file, &mut row.suspect, &mut row.exception, &mut row.code, &mut row.note];
        let always = [&mut row.submission, &mut row.student, &mut row.cause, &mut row.summary];
        optional.into_iter().flatten().chain(always).for_each(keep_as_text);
        table.serialize(row).doing(|| "write the table")?;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error).doing(|| "write the table")
}

/// A spreadsheet would run a cell that looks like a formula, and rewrite one like `007`, `1/2` or `june2`.
fn keep_as_text(cell: &mut String) {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let lower = cell.to_lowercase();
    let letters = lower.trim_matches(|letter: char| letter.is_ascii_digit() || " .,/:-%()$".contains(letter));
    let is_month = letters.len() > 2 && MONTHS.split(' ').any(|month| month.starts_with(letters));
    let is_number = cell.contains(|letter: char| letter.is_ascii_digit())
        && (matches!(letters, "" | "e" | "e+") || is_month);
    if is_formula || is_number || ["true", "false"].contains(&&*lower) {
        cell.insert(0, '\'');
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked_as_text() {
        let is_marked = |text: &str| {
            let mut cell = text.to_owned();
            super::keep_as_text(&mut cell);
            cell != text
        };
        assert_eq!(
            ["=1+1", " @x", "-n", "007", "1/2", "1e5", "june2", "3-Mar", "True"].map(is_marked),
            [true; 9]
        );
        assert_eq!(["x = 1", "june", "ann2", "2 of 3 tests failed"].map(is_marked), [false; 4]);
    }
}
