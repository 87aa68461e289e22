//! The measures of a set of rankings and verdicts, and the tables that show them.

use std::fmt::Write;

use super::corpus::Origin;
use super::fitting::Scored;

pub(super) fn percent(part: usize, whole: usize) -> String {
    if whole == 0 { "-".into() } else { format!("{:.1}", 100.0 * part as f64 / whole as f64) }
}

/// The percentage of `items` for which `holds` does.
pub(super) fn rate<T>(items: &[T], holds: impl Fn(&T) -> bool) -> String {
    percent(items.iter().filter(|item| holds(item)).count(), items.len())
}

/// A table in Markdown, aligned so that it also reads well in a terminal.
pub(super) fn table(title: &str, header: &[&str], rows: &[Vec<String>]) -> String {
    let header: Vec<_> = header.iter().map(|&name| name.to_owned()).collect();
    let width = |column: usize| {
        rows.iter().chain([&header]).map(|row| row[column].chars().count()).fold(3, usize::max)
    };
    let widths: Vec<_> = (0..header.len()).map(width).collect();
    let rule = widths
        .iter()
        .enumerate()
        .map(|(column, &width)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" });
    let mut text = format!("{title}\n\n");
    for row in [&header, &rule.collect()].into_iter().chain(rows) {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let _ = if column == 0 {
                write!(text, "| {cell:width$} ")
            } else {
                write!(text, "| {cell:>width$} ")
            };
        }
        text += "|\n";
    }
    text + "\n"
}

/// A row of a table: its name, then its cells.
pub(super) fn row(name: impl Into<String>, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(name.into()).chain(cells).collect()
}

impl Scored<'_> {
    /// Whether it counts in the figures for mistakes of this origin.
    pub(super) fn counts_for(&self, origin: Origin) -> bool {
        self.item.example.case.origin == origin && !self.item.example.is_undefined_name()
    }

    /// Whether the fix changes one of the first `lines` different lines listed.
    pub(super) fn is_line_right_within(&self, lines: usize) -> bool {
        let mut seen = std::collections::BTreeSet::new();
        let distinct =
            self.listed.iter().filter(|&&(row, _)| seen.insert(self.item.seen.candidates.places[row].line));
        distinct.take(lines).any(|&(row, _)| self.item.example.on_changed_line[row])
    }
}

pub(super) fn of_origin<'s, 'a>(scored: &'s [Scored<'a>], origin: Origin) -> Vec<&'s Scored<'a>> {
    scored.iter().filter(|one| one.counts_for(origin)).collect()
}

/// Top-1, Top-2 and Top-3, in one cell.
pub(super) fn top_three(scored: &[&Scored]) -> String {
    [1, 2, 3].map(|places| rate(scored, |one| one.is_right_within(places))).join(" / ")
}

/// The first line and the first three lines, in one cell.
pub(super) fn top_lines(scored: &[&Scored]) -> String {
    [1, 3].map(|lines| rate(scored, |one| one.is_line_right_within(lines))).join(" / ")
}

/// A verdict, and whether the ranking deserved trust.
#[derive(Clone, Copy)]
pub(super) struct Judged {
    pub(super) probability: f64,
    pub(super) is_trusted: bool,
    pub(super) is_right: bool,
    pub(super) is_first_line_right: bool,
}

pub(super) const VERDICT_HEADER: [&str; 5] =
    ["Trusted", "Then top-3", "Then line-1", "AUROC", "Calibration error"];

pub(super) fn verdict_cells(judged: &[Judged]) -> [String; 5] {
    let trusted: Vec<_> = judged.iter().filter(|one| one.is_trusted).collect();
    [
        percent(trusted.len(), judged.len()),
        rate(&trusted, |one| one.is_right),
        rate(&trusted, |one| one.is_first_line_right),
        auroc(judged).map_or("-".into(), |area| format!("{area:.3}")),
        format!("{:.1}", 100.0 * calibration_error(judged)),
    ]
}

/// The chance that a right ranking got a higher probability than a wrong one.
fn auroc(judged: &[Judged]) -> Option<f64> {
    let (right, wrong): (Vec<&Judged>, Vec<_>) = judged.iter().partition(|one| one.is_right);
    let pairs = right.iter().flat_map(|a| wrong.iter().map(|b| a.probability.total_cmp(&b.probability)));
    let half_wins: usize = pairs.map(|order| (order as i8 + 1) as usize).sum();
    Some(half_wins as f64 / (2 * right.len() * wrong.len()) as f64).filter(|area| area.is_finite())
}

/// The mean gap between probability and outcome, over five bins of equal width.
fn calibration_error(judged: &[Judged]) -> f64 {
    let mut gaps = [0.0; 5];
    for one in judged {
        gaps[((one.probability * 5.0) as usize).min(4)] += one.probability - f64::from(one.is_right);
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f64>() / judged.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_are_measured_as_worked_by_hand() {
        let judged = [(0.9, true), (0.9, false), (0.7, true), (0.1, false)].map(|(probability, is_right)| {
            Judged { probability, is_trusted: probability > 0.8, is_right, is_first_line_right: true }
        });
        assert_eq!(verdict_cells(&judged), ["50.0", "50.0", "100.0", "0.625", "30.0"]);
    }

    #[test]
    fn a_table_is_aligned_markdown() {
        let text = table("Title", &["Row", "n"], &[row("first", ["12.5".into()])]);
        assert_eq!(text, "Title\n\n| Row   |    n |\n| ----- | ---: |\n| first | 12.5 |\n\n");
    }
}
