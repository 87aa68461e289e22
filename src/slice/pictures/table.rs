//! The table of a loop: a row for each turn, and a column for each variable that it changes, each
//! condition that it tests, and what it prints.

use std::iter::once;
use std::ops::RangeInclusive;

use super::moment::{Held, Moment};
use super::picture::{Picture, Piece, Tone, ends, squeezed};
use crate::run::{Action, CallId, EventId, Printed};
use crate::slice::timeline::{Binding, StepId};
use crate::slice::trail::label;
use crate::syntax::{Context, Kind, TermId, place};
use crate::text::cells;
use crate::text::words::{count, grouped, list};

/// How many turns of a long loop are shown at its start and at its end.
const LONG: (usize, usize) = (6, 4);
const NARROWEST: usize = 7;
const UNKNOWN: &str = "?";

/// A turn; or the moment before the first; or the test that ended a `while`.
struct Row {
    name: String,
    turn: Option<u32>,
    events: RangeInclusive<EventId>,
    /// The variables at its end.
    bindings: Vec<Binding>,
}

struct Column {
    heading: String,
    /// Columns follow the order of the code.
    place: TermId,
    cells: Vec<Piece>,
}

impl Moment<'_> {
    pub(super) fn table(&self, width: usize) -> Picture {
        let program = &self.run.program;
        let Some((step, repeat)) = self.nearest_loop() else {
            let mut picture = Picture::new("Table".into(), width);
            picture.note("No loop ran.");
            return picture;
        };
        let title =
            format!("Table of `{}` on {}", label(program, repeat), place(program, program[repeat].span));
        let (mut picture, call) = (Picture::new(title, width), self.timeline[step].call);
        let rows = self.rows(step, repeat);
        let mut columns = self.variable_columns(&rows, repeat);
        columns.extend(program.subtree(repeat).filter_map(|term| self.condition_column(&rows, term, call)));
        columns.sort_by_key(|column| column.place);
        columns.extend(self.printed_column(&rows));
        let names = rows.iter().map(|row| Tone::Faint.of(&row.name)).collect();
        columns.insert(0, Column { heading: "turn".into(), place: repeat, cells: names });
        let left_out = columns.split_off(columns.len().min(widths(&columns, width).len()));
        self.lay_out(&mut picture, &rows, &columns);
        if !left_out.is_empty() {
            let headings: Vec<_> =
                left_out.into_iter().map(|column| format!("`{}`", column.heading)).collect();
            picture.note(&format!("There is no room for {}.", list(&headings)));
        }
        if columns.iter().flat_map(|column| &column.cells).any(|cell| cell.text == UNKNOWN) {
            picture.note("? was not recorded.");
        }
        let end = *rows[rows.len() - 1].events.end();
        if self.run.recording.may_have_gap(end, end) {
            picture.note("The run was long: any later turns were not recorded.");
        } else if rows.iter().all(|row| row.turn.is_none()) {
            picture.note("The loop made no turns.");
        }
        picture
    }

    /// The innermost loop that the step is in, or else the last one before it, or else the first.
    fn nearest_loop(&self) -> Option<(StepId, TermId)> {
        let program = &self.run.program;
        let around = |step: StepId| {
            let statement = self.timeline[step].statement;
            let mut holders = once(statement).chain(program.ancestors(statement));
            let holder = holders.find(|&term| {
                program[term].kind.is_loop() || program[term].kind.is_function() && term != statement
            });
            Some((step, holder.filter(|&term| program[term].kind.is_loop())?))
        };
        let headers =
            || self.timeline.steps().filter(|&step| program[self.timeline[step].statement].kind.is_loop());
        let before = || headers().rfind(|&step| self.timeline[step].first <= self.step().last);
        self.stack().find_map(around).or_else(|| around(before().or_else(|| headers().next())?))
    }

    fn rows(&self, step: StepId, repeat: TermId) -> Vec<Row> {
        let (timeline, turns) = (self.timeline, self.timeline.passes(self.run, step, repeat));
        let row = |name, turn, events: RangeInclusive<EventId>| {
            let bindings = self.variables.visible(self.run, &timeline[step], *events.end()).collect();
            Row { name, turn, events, bindings }
        };
        let start = timeline[turns[0][0]].first;
        let is_from_the_start = timeline[turns[0][0]].turn.is_none_or(|turn| turn == 1);
        let before =
            start.0.checked_sub(1).filter(|_| is_from_the_start).map(|before| start..=EventId(before));
        let mut rows = Vec::from_iter(before.map(|events| row("before".into(), None, events)));
        for index in ends(turns.len(), LONG.0, LONG.1, turns.iter().position(|turn| turn.contains(&step))) {
            let (header, last) =
                (&timeline[turns[index][0]], &timeline[turns[index][turns[index].len() - 1]]);
            let (events, recording) = (header.first..=last.last, &self.run.recording);
            let sign =
                if recording.failure.is_some_and(|failure| events.contains(&failure)) { " ✗" } else { "" };
            let is_last_test = self.run.program[repeat].kind == Kind::While
                && header.result.is_some_and(|id| recording[id].action == Action::Decided);
            match header.turn {
                Some(turn) => rows.push(row(grouped(turn.into()) + sign, Some(turn), events)),
                None if is_last_test || rows.is_empty() => {
                    rows.push(row("end".into(), None, header.first..=header.last))
                }
                None => {}
            }
        }
        rows
    }

    fn is_whole(&self, row: &Row) -> bool {
        !self.run.recording.may_have_gap(*row.events.start(), *row.events.end())
    }

    fn variable_columns(&self, rows: &[Row], repeat: TermId) -> Vec<Column> {
        let (program, start) = (&self.run.program, *rows[0].events.start());
        let mut columns: Vec<Column> = Vec::new();
        for name in rows.iter().flat_map(|row| &row.bindings).map(|binding| &binding.name) {
            if columns.iter().any(|column| column.heading == *name) {
                continue;
            }
            let (mut cells, mut changes) = (Vec::<Piece>::new(), false);
            for row in rows {
                let binding = row.bindings.iter().find(|binding| binding.name == *name);
                let cell = binding.map_or(Tone::Plain.of(""), |binding| self.cell(binding, row));
                let differs = cells.last().is_some_and(|above| above.text != cell.text);
                let is_known = cell.text != UNKNOWN && cells.last().is_none_or(|above| above.text != UNKNOWN);
                changes |= differs && is_known
                    || binding
                        .is_some_and(|binding| start <= if is_known { binding.bound } else { binding.cause });
                cells.push(if differs || !is_known { cell } else { Piece { tone: Tone::Faint, ..cell } });
            }
            let uses = program
                .subtree(repeat)
                .filter(|&term| program[term].kind == Kind::Name && program[term].name() == name);
            let place = uses
                .min_by_key(|&term| program[term].context != Context::Store)
                .unwrap_or(program[repeat].end);
            columns.push(Column {
                heading: name.clone(),
                place,
                cells: if changes { cells } else { Vec::new() },
            });
        }
        columns.retain(|column| !column.cells.is_empty());
        columns
    }

    fn cell(&self, binding: &Binding, row: &Row) -> Piece {
        let text = match self.held(binding, *row.events.end()) {
            _ if !self.is_whole(row) => None,
            Held::Outlined(address, when) => self.heap.written_out(address, when, 2),
            Held::Pictured { value, is_stale: false } if value.text.chars().nth(1) != Some('…') => {
                Some(value.text.clone())
            }
            _ => None,
        };
        text.map_or(Tone::Warning.of(UNKNOWN), |text| Tone::Value.of(text).caused_by(binding.cause))
    }

    fn condition_column(&self, rows: &[Row], term: TermId, call: CallId) -> Option<Column> {
        let (test, outcomes) = self.outcomes(term)?;
        let outcomes: Vec<_> = outcomes.filter(|&(id, _)| self.run.recording[id].call == call).collect();
        let cell = |row: &Row| {
            let own: Vec<_> = outcomes.iter().filter(|(id, _)| row.events.contains(id)).collect();
            let text = match (own.iter().filter(|(_, truth)| *truth).count(), own.len()) {
                _ if !self.is_whole(row) => UNKNOWN.into(),
                (_, 0) => String::new(),
                (0, 1) => "False".into(),
                (1, 1) => "True".into(),
                (trues, all) => format!("{trues}/{all} True"),
            };
            Tone::Plain.of(text).caused_by(own.last().map(|&&(id, _)| id))
        };
        let is_worth_showing = self.run.program[test].kind != Kind::Constant && !outcomes.is_empty();
        is_worth_showing.then(|| Column {
            heading: label(&self.run.program, test),
            place: test,
            cells: rows.iter().map(cell).collect(),
        })
    }

    fn printed_column(&self, rows: &[Row]) -> Option<Column> {
        let recording = &self.run.recording;
        let skips_lines =
            |pair: &&[Printed]| pair[1].line > pair[0].line + pair[0].text.matches('\n').count() as u64;
        let gaps: Vec<_> = recording.printed.windows(2).filter(skips_lines).collect();
        let cell = |row: &Row| {
            let own: Vec<_> =
                recording.printed.iter().filter(|piece| row.events.contains(&piece.call)).collect();
            let is_in =
                |gap: &&[Printed]| gap[0].call <= *row.events.end() && *row.events.start() <= gap[1].call;
            if !row.events.is_empty() && gaps.iter().any(is_in) {
                return Tone::Warning.of(UNKNOWN);
            }
            let text = String::from_iter(own.iter().map(|piece| &*piece.text));
            Tone::Plain.of(text.trim_end_matches('\n')).caused_by(own.last().map(|piece| piece.call))
        };
        let cells: Vec<_> = rows.iter().map(cell).collect();
        cells.iter().any(|cell| cell.cause.is_some()).then(|| Column {
            heading: "printed".into(),
            place: TermId(u32::MAX),
            cells,
        })
    }

    fn lay_out(&self, picture: &mut Picture, rows: &[Row], columns: &[Column]) {
        let widths = widths(columns, picture.width);
        let line = |cell: &dyn Fn(&Column, usize) -> Piece| {
            let cells = columns.iter().zip(&widths).enumerate().flat_map(|(index, (column, &width))| {
                let piece = cell(column, width);
                let gap = " ".repeat(width.saturating_sub(cells::width(&piece.text)));
                [piece, Tone::Faint.of(gap + if index + 1 < columns.len() { " │ " } else { "" })]
            });
            cells.collect()
        };
        picture.add(line(&|column, width| {
            Tone::Heading.of(cells::truncate(&cells::clean(&column.heading), width))
        }));
        picture.has_headings = true;
        let mut shown = 0;
        for (index, row) in rows.iter().enumerate() {
            let skipped =
                row.turn.map_or(0, |turn| turn.saturating_sub(std::mem::replace(&mut shown, turn) + 1));
            if skipped > 0 {
                picture.add(vec![Tone::Faint.of(format!("… {}", count(skipped.into(), "more turn")))]);
            }
            if !row.events.is_empty() && *row.events.start() <= self.step().last {
                picture.present = picture.rows.len();
            }
            picture.add(line(&|column, width| Piece {
                text: squeezed(&column.cells[index].text, width),
                ..column.cells[index].clone()
            }));
        }
    }
}

/// The widest columns give way first. There are none for those that still do not fit.
fn widths(columns: &[Column], room: usize) -> Vec<usize> {
    let natural = |column: &Column| {
        column
            .cells
            .iter()
            .map(|cell| &cell.text)
            .chain([&column.heading])
            .map(|text| cells::width(text))
            .max()
            .unwrap_or(0)
    };
    let natural: Vec<_> = columns.iter().map(natural).collect();
    let total = |count: usize, most: usize| {
        natural[..count].iter().map(|width| width.min(&most) + 3).sum::<usize>() - 3
    };
    let count = (1..=natural.len()).rfind(|&count| total(count, NARROWEST) <= room).unwrap_or(1);
    let most = (NARROWEST..=room).rfind(|&most| total(count, most) <= room).unwrap_or(NARROWEST);
    natural[..count].iter().map(|&width| width.min(most)).collect()
}
