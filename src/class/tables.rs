//! A class's rows as text, CSV and JSON.

use std::fmt::Write;

use serde_json::json;

use super::{Row, groups};
use crate::error::{Doing, Result};
use crate::text::cells::width;
use crate::text::words::count;

const SCHEMA: u32 = 1;
const WIDEST_NAME: usize = 40;

pub(crate) fn text(rows: &[Row]) -> String {
    let failed = rows.iter().filter(|row| !row.succeeded).count();
    let total = count(rows.len() as u64, "submission");
    let mut text = format!("{total}: {} succeeded, {failed} did not.\n", rows.len() - failed);
    for group in groups(rows) {
        let _ = writeln!(text, "\n{}: {}", count(group.members.len() as u64, "student"), group.cause);
        let members = group.members.iter().map(|&index| &rows[index]);
        let column = members.clone().map(|row| width(&row.submission)).max().unwrap_or(0).min(WIDEST_NAME);
        for row in members {
            let gap = " ".repeat(column.saturating_sub(width(&row.submission)));
            let _ = writeln!(text, "  {}{gap}  {}", row.submission, row.detail());
        }
    }
    text
}

pub(crate) fn json(rows: &[Row]) -> String {
    let names = |members: &[usize]| members.iter().map(|&index| &rows[index].submission).collect::<Vec<_>>();
    let groups = groups(rows).into_iter().map(|group| {
        json!({"cause": group.cause, "count": group.members.len(), "submissions": names(&group.members)})
    });
    format!("{}\n", json!({"schema": SCHEMA, "groups": groups.collect::<Vec<_>>(), "submissions": rows}))
}

pub(crate) fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let mut row = row.clone();
        let optional = [&mut row.file, &mut row.suspect, &mut row.exception].into_iter().flatten();
        optional.chain([&mut row.submission, &mut row.cause, &mut row.summary]).for_each(keep_as_text);
        table.serialize(row).doing(|| "write the table")?;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error).doing(|| "write the table")
}

/// A spreadsheet would run a cell that looks like a formula, and rewrite one like `007` or `1/2`.
fn keep_as_text(cell: &mut String) {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    let is_numeric = |letter: char| letter.is_ascii_digit() || " .,/:-%()$eE".contains(letter);
    let is_number = cell.contains(|letter: char| letter.is_ascii_digit()) && cell.chars().all(is_numeric);
    if is_formula || is_number || ["true", "false"].contains(&&*cell.to_lowercase()) {
        cell.insert(0, '\'');
    }
}
