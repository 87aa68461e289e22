//! What a written trail adds, since its reader cannot open a row.

use super::paths::OVERVIEW_ROWS;
use super::route::Step;
use super::{Relation, Row, Trail};
use crate::syntax::{Kind, TermId};

const FURTHER_ROWS: usize = 4;

impl Trail<'_> {
    /// A way or an overview, with what lies just behind it. `leaders` are the suspects that are shown.
    pub(crate) fn written(&self, rows: Vec<Row>, leaders: &[TermId]) -> Vec<Row> {
        self.marked(self.with_changes(self.opened_to(self.followed_on(rows), leaders)))
    }

    /// Goes a little further back from the last value of a way.
    fn followed_on(&self, mut rows: Vec<Row>) -> Vec<Row> {
        let depth = rows.last().map_or(0, |row| row.depth);
        let is_value =
            |row: &Row| row.relation != Relation::Fold && self.program[row.term].kind != Kind::Constant;
        let end = rows.iter().rposition(is_value).filter(|&end| depth > 0 && rows[end].depth == depth);
        let Some(end) = end.filter(|_| rows.len() + FURTHER_ROWS <= OVERVIEW_ROWS) else { return rows };
        let further = self.tree(rows[end].event, FURTHER_ROWS + 1, false).split_off(1);
        if further.len() <= FURTHER_ROWS
            && further.iter().all(|new| rows.iter().all(|row| row.event != new.event))
        {
            rows.splice(
                end + 1..end + 1,
                further.into_iter().map(|row| Row { depth: depth + row.depth, ..row }),
            );
        }
        rows
    }

    /// Opens each closed row whose value was made by one of these terms, as far as that term.
    fn opened_to(&self, mut rows: Vec<Row>, terms: &[TermId]) -> Vec<Row> {
        for index in (0..rows.len()).rev() {
            let (event, depth) = (rows[index].event, rows[index].depth);
            if rows.get(index + 1).is_some_and(|next| next.depth > depth) {
                continue;
            }
            let is_new = |maker: &Row| rows.iter().all(|row| row.term != maker.term);
            let maker = self
                .sources(event)
                .into_iter()
                .find(|it| it.relation == Relation::Value && terms.contains(&it.term) && is_new(it));
            rows.splice(index + 1..index + 1, maker.map(|row| Row { depth: depth + 1, ..row }));
        }
        rows
    }

    /// Where an object is not as its source gave it, shows the last change between them.
    fn with_changes(&self, mut rows: Vec<Row>) -> Vec<Row> {
        for index in (1..rows.len()).rev() {
            let source = &rows[index];
            let user = rows[..index].iter().rfind(|above| above.depth < source.depth);
            let Some(user) = user.filter(|user| self.has_changed_since(user, source)) else { continue };
            let (read, depth) = (user.event, source.depth);
            if self.recording.origin(read) == source.event {
                rows[index].relation = Relation::Began;
            }
            let is_shown = |row: &Row| row.relation == Relation::Changed && row.event < read;
            let change = self.recording.last_change(read).filter(|_| !rows.iter().any(is_shown));
            let row =
                change.map(|event| self.step_row(Step { event, relation: Relation::Changed, through: None }));
            rows.splice(index..index, row.map(|row| Row { depth, ..row }));
        }
        rows
    }

    fn has_changed_since(&self, user: &Row, source: &Row) -> bool {
        let [now, then] = [user, source].map(|row| self.recording[row.event].value.as_ref());
        now.zip(then).filter(|_| source.relation == Relation::Value).is_some_and(|(now, then)| {
            now.length.is_some() && now.object.is_some() && now.object == then.object && now.text != then.text
        })
    }
}
