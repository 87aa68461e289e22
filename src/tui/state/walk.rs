//! A trail that grows as the student walks back along it.

use crate::diagnosis::Suspect;
use crate::run::{EventId, Run};
use crate::slice::{Relation, Row, Trail};

#[derive(Default)]
pub(in crate::tui) struct Walk {
    pub(in crate::tui) rows: Vec<Row>,
    pub(in crate::tui) cursor: usize,
    /// What the student asked, if the trail does not start from the failure.
    pub(in crate::tui) question: Option<String>,
    /// What is said of its first row, if that alone would not answer the question.
    pub(in crate::tui) answer: Option<String>,
}

impl Walk {
    /// The cursor starts on the suspect, or else at the start.
    pub(super) fn new(
        run: &Run,
        start: Option<EventId>,
        suspect: Option<&Suspect>,
        question: Option<String>,
    ) -> Self {
        let trail = Trail::new(run);
        let (suspect, telling) = (suspect.map(|it| it.term), suspect.and_then(|it| it.event));
        let mut rows = start.map(|start| trail.path(start, suspect, telling)).unwrap_or_default();
        let is_suspect = |row: &Row| suspect.is_some() && run.program.term_of(row.term) == suspect;
        let is_within = |row: &Row| suspect.is_some() && run.program.statement_of(row.term) == suspect;
        let cursor =
            rows.iter().rposition(is_suspect).or_else(|| rows.iter().rposition(is_within)).unwrap_or(0);
        if start.is_some() {
            let unseen =
                |caught: &Row| rows.iter().all(|row| row.event != caught.event) && Some(caught.event) < start;
            let caught: Vec<_> = trail.swallowed().into_iter().filter(unseen).collect();
            rows.extend(caught.into_iter().map(|row| Row { depth: 0, ..row }));
        }
        Self { rows, cursor, question, answer: None }
    }

    pub(in crate::tui) fn row(&self) -> Option<&Row> {
        self.rows.get(self.cursor)
    }

    /// The row that this one is a source of.
    pub(in crate::tui) fn parent(&self, index: usize) -> Option<usize> {
        self.rows[..index].iter().rposition(|row| row.depth < self.rows[index].depth)
    }

    pub(in crate::tui) fn has_later_sibling(&self, index: usize) -> bool {
        self.rows.get(self.end_of(index)).is_some_and(|row| row.depth == self.rows[index].depth)
    }

    /// One past the last row beneath this one.
    fn end_of(&self, index: usize) -> usize {
        index + 1 + self.rows[index + 1..].iter().take_while(|row| row.depth > self.rows[index].depth).count()
    }

    /// Shows all the row's sources, and goes to the one that leads furthest.
    pub(super) fn go_back(&mut self, run: &Run) -> bool {
        let Some(row) = self.row().cloned() else { return false };
        let shown = self.cursor + 1..self.end_of(self.cursor);
        let beneath = &self.rows[shown.clone()];
        let children = shown.clone().filter(|&index| self.rows[index].depth == row.depth + 1);
        let is_data = |index: usize| self.rows[index].relation.is_data();
        let furthest = children.rev().max_by_key(|&index| (self.end_of(index) - index, is_data(index)));
        let mut sources = Trail::new(run).sources(row.event);
        let is_folded = row.relation == Relation::Fold
            || beneath.first().is_some_and(|row| row.relation == Relation::Fold);
        sources.retain(|source| {
            beneath.is_empty() || !is_folded && beneath.iter().all(|row| row.event != source.event)
        });
        let Some(next) = furthest.or((!sources.is_empty()).then_some(shown.end)) else { return false };
        let deeper = sources.into_iter().map(|source| Row { depth: row.depth + 1, ..source });
        self.rows.splice(shown.end..shown.end, deeper);
        self.cursor = next;
        true
    }

    pub(super) fn go_forward(&mut self) -> bool {
        self.parent(self.cursor).map(|parent| self.cursor = parent).is_some()
    }
}
