//! The trail as a tree, from where it starts down to where the values came from.

use std::iter::successors;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::suspects::place;
use crate::slice::{Relation, Row};
use crate::text::cells;
use crate::tui::canvas::{Canvas, share};
use crate::tui::state::{App, Pane, Walk};
use crate::tui::theme::Ink;

pub(super) fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let walk = &app.walk;
    let levels = usize::from(area.width) / 8;
    canvas.list(app.list(Pane::Trail, walk.rows.len(), walk.cursor), area, |canvas, index, width| {
        let row = &walk.rows[index];
        let mut spans = vec![match row.depth {
            0 if row.relation == Relation::Caught => canvas.span(Ink::Warning, "! "),
            0 if Some(row.event) == app.start() && app.has_failed() => canvas.span(Ink::Failure, "✗ "),
            0 => canvas.span(Ink::Focus, "? "),
            _ => canvas.span(Ink::Dim, branches(walk, index, levels)),
        }];
        if row.relation == Relation::Fold {
            spans.push(canvas.span(Ink::Dim, &row.label));
            return Line::from(spans);
        }
        spans.push(canvas.span(Ink::Dim, format!("{} ", place(&app.run().program, row.term))));
        spans.push(canvas.span(Ink::Keyword, lead(row)));
        let used: usize = spans.iter().map(|span| span.width()).sum();
        let room = width.saturating_sub(used);
        let (label, value) =
            share(&row.label, worth_showing(app, row, room), room, (width / 2).saturating_sub(used));
        let spare = room.saturating_sub(cells::width(&label) + cells::width(&value));
        let note =
            row.note.as_ref().map(|note| format!("{} {note}", if value.is_empty() { " " } else { "," }));
        spans.extend([canvas.span(Ink::Text, label), canvas.span(Ink::Value, value)]);
        spans.extend(note.filter(|note| cells::width(note) <= spare).map(|note| canvas.span(Ink::Dim, note)));
        Line::from(spans)
    });
}

/// The header names the exception already, so that gives way to the code.
fn worth_showing<'a>(app: &App, row: &'a Row, room: usize) -> &'a str {
    let is_said = app.run().exception.as_ref().is_some_and(|exception| exception.type_name == row.value);
    let is_tight = cells::width(&row.label) + cells::width(&row.value) + 2 > room;
    if is_said && is_tight || row.value == row.label { "" } else { &row.value }
}

/// A row about which code ran says so, to tell it from a row about a value.
fn lead(row: &Row) -> &'static str {
    match row.relation {
        Relation::Control => "because ",
        Relation::Again => "after ",
        Relation::Skipped | Relation::Unset | Relation::Unused => "skipped: ",
        Relation::NearMiss => "near: ",
        Relation::Elsewhere => "elsewhere: ",
        Relation::Caught => "caught: ",
        _ => "",
    }
}

/// The lines of the tree, in at most `levels` cells. A long chain runs straight down.
fn branches(walk: &Walk, index: usize, levels: usize) -> String {
    let lineage: Vec<_> = successors(Some(index), |&index| walk.parent(index)).collect();
    let stem = |pair: &[usize]| {
        let (child, parent) = (pair[0], pair[1]);
        let is_only_child = child == parent + 1 && !walk.has_later_sibling(child);
        match walk.rows[parent].depth {
            0 => None,
            _ if walk.has_later_sibling(parent) => Some("│"),
            depth => (depth == 1 || !is_only_child).then_some(" "),
        }
    };
    let stems: Vec<_> = lineage.windows(2).filter_map(stem).take(levels).collect();
    stems.into_iter().rev().chain([if walk.has_later_sibling(index) { "├ " } else { "└ " }]).collect()
}
