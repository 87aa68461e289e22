//! Choosing the rows: an event's sources, the way to a suspect, and an overview.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::relation::Relation;
use super::row::Row;
use super::view::Trail;
use crate::run::{Action, EventId, Link, Reason, ValueKind};
use crate::syntax::{Kind, Role, TermId};

/// How far an overview reaches.
const OVERVIEW_DEPTH: usize = 7;
pub(super) const OVERVIEW_ROWS: usize = 14;
/// The start's other sources, before the way to a suspect.
const MOST_BESIDE: usize = 4;
/// A value that was only handed on is opened as if it lay this much deeper.
const DETOUR: usize = 4;
/// Keeps the look at each link short, however often a value was handed on.
const LONGEST_SHORTCUT: usize = 16;

impl Trail<'_> {
    /// What an event depends on directly, at depth 1: its data first, and why it ran last.
    pub(crate) fn sources(&self, event: EventId) -> Vec<Row> {
        let mut seen = FxHashSet::default();
        let mut links: Vec<_> = self.links_worth_showing(event).filter(|link| seen.insert(link.to)).collect();
        links.sort_by_key(|link| link.reason == Reason::Control);
        let steps: Vec<_> = links.into_iter().map(|link| self.step(event, link, None)).collect();
        self.folded_rows(&steps).into_iter().map(|row| Row { depth: 1, ..row }).collect()
    }

    /// The start, what it used, and beneath the last of those the way to `suspect`, and on
    /// to where its value was made. The way leads to the suspect's `telling` execution, if it has one.
    /// Without a suspect that the start depends on, it is the [`overview`](Self::overview).
    pub(crate) fn path(&self, start: EventId, suspect: Option<TermId>, telling: Option<EventId>) -> Vec<Row> {
        // An import is a suspect for the one that is missing beside it, to which no way leads.
        let suspect =
            suspect.filter(|&term| !matches!(self.program[term].kind, Kind::Import | Kind::ImportFrom));
        let nearest = suspect.and_then(|term| self.route(start, term));
        let mut route = nearest.map(|route| self.turned_to(start, route, telling)).unwrap_or_default();
        // A callee says nothing that its call does not.
        let from = route.len().checked_sub(2).map_or(start, |before| route[before].to);
        route.pop_if(|link| {
            self.program[self.recording[link.to].term].role == Role::Func && self.is_noise(from, *link)
        });
        let is_value = |id: &EventId| self.program[self.recording[*id].term].role != Role::Func;
        if let Some(reached) = route.last().map(|link| link.to).filter(is_value) {
            route.extend(self.recording.copies(reached).skip(1).map(|to| Link { to, reason: Reason::Copy }));
        }
        let steps = self.steps_along(start, &route);
        let Some(first) = steps.first() else { return self.overview(start) };
        let mut rows = vec![self.row(start)];
        let is_on_the_way = |event| {
            event == first.event || self.recording[first.event].linked(Reason::Copy).any(|it| it == event)
        };
        let beside = |row: &Row| !is_on_the_way(row.event) && row.relation.is_data();
        rows.extend(self.sources(start).into_iter().filter(beside).take(MOST_BESIDE));
        let mut way = self.folded_rows(&steps);
        way.retain(|row| self.program[row.term].kind != Kind::Slice);
        // A literal was written right or wrong for the values that it met.
        let met = match &way[..] {
            [.., user, last]
                if last.relation == Relation::Used && self.program[last.term].kind == Kind::Constant =>
            {
                self.sources(user.event)
            }
            _ => Vec::new(),
        };
        let depth = way.len();
        rows.extend(way.into_iter().zip(1..).map(|(row, depth)| Row { depth, ..row }));
        let met = met.into_iter().filter(|row| row.relation == Relation::Used);
        rows.splice(rows.len() - 1..rows.len() - 1, met.map(|row| Row { depth, ..row }));
        // All that lies behind a literal answer is the choice that led to it.
        if let Some(last) = rows.last().filter(|row| self.program[row.term].kind == Kind::Constant) {
            let is_returned =
                self.program[last.term].parent.is_some_and(|it| self.program[it].kind == Kind::Return);
            let is_choice = |row: &Row| is_returned && self.recording[row.event].action == Action::Decided;
            let (choice, depth) = (self.sources(last.event).into_iter().find(is_choice), last.depth + 1);
            rows.extend(choice.map(|row| Row { depth, ..row }));
        }
        rows
    }

    /// The way to the same node in the turn of `telling`, if the start depends on that execution too.
    fn turned_to(&self, start: EventId, route: Vec<Link>, telling: Option<EventId>) -> Vec<Link> {
        let (Some(telling), Some(reached)) = (telling, route.last().map(|link| link.to)) else {
            return route;
        };
        let moment = |id: EventId| (self.recording[id].call, self.recording[id].turn);
        let executions = self.recording.profile(self.recording[reached].term).events.iter().copied();
        let then =
            executions.filter(|&id| moment(id) == moment(telling)).min_by_key(|id| id.0.abs_diff(telling.0));
        then.filter(|&then| then != reached).and_then(|then| self.route_to(start, then)).unwrap_or(route)
    }

    /// The start and a small tree of where its values came from, each term opened once. Values that were
    /// worked out are opened before those that were only handed on, since mistakes are made in the working.
    pub(crate) fn overview(&self, start: EventId) -> Vec<Row> {
        self.tree(start, OVERVIEW_ROWS, true)
    }

    pub(super) fn tree(&self, start: EventId, most_rows: usize, asks_why: bool) -> Vec<Row> {
        let mut rows = vec![self.row(start)];
        let mut opened = FxHashSet::default();
        loop {
            let is_leaf = |row: &Row| {
                // Behind a literal answer there is only the choice that led to it.
                let is_all_there_is = row.depth == 1 && self.program[rows[0].term].kind == Kind::Constant;
                let is_reason =
                    row.depth > 0 && !row.relation.is_data() && !self.is_passage(row) && !is_all_there_is;
                row.relation == Relation::Fold || is_reason
            };
            let closed =
                rows.iter().enumerate().filter(|(_, row)| !is_leaf(row) && !opened.contains(&row.term));
            let next = closed
                .min_by_key(|(_, row)| row.depth + DETOUR * usize::from(!self.is_worked_out(row.event)));
            let Some((index, row)) = next else { return rows };
            opened.insert(row.term);
            let (depth, mut sources) = (row.depth, self.sources(row.event));
            // Why it ran matters at the start, and for a value that came from nowhere else.
            let is_unexplained = sources.len() == 1 && row.relation == Relation::Value;
            let asks_why = asks_why && (depth == 0 || self.is_passage(row) || is_unexplained);
            let is_choice = |source: &Row| {
                matches!(self.recording[source.event].action, Action::Decided | Action::Jumped)
            };
            // Leaving a loop skips every later update, which is what it is for.
            sources
                .retain(|it| it.relation != Relation::Skipped || self.program[it.term].kind != Kind::Break);
            sources.retain(|source| {
                !matches!(source.relation, Relation::Control | Relation::Again)
                    || (asks_why && is_choice(source))
            });
            if depth == 0 || (rows.len() + sources.len() <= most_rows && depth < OVERVIEW_DEPTH) {
                rows.splice(
                    index + 1..index + 1,
                    sources.into_iter().map(|source| Row { depth: depth + 1, ..source }),
                );
            }
        }
    }

    /// Whether a row only passes on why something ran: another turn of `while True`, or an error that was caught.
    fn is_passage(&self, row: &Row) -> bool {
        let is_handler = self.program[row.term].kind == Kind::ExceptHandler;
        row.relation == Relation::Caught
            || matches!(row.relation, Relation::Control | Relation::Again)
                && (is_handler || self.is_while_true(row.term))
    }

    fn is_while_true(&self, term: TermId) -> bool {
        let test = self.program.child(term, Role::Test).filter(|_| self.program[term].kind == Kind::While);
        test.is_some_and(|test| self.program[test].kind == Kind::Constant)
    }

    /// Whether a value is more than a literal or an input that was handed on.
    fn is_worked_out(&self, event: EventId) -> bool {
        let is_in_calculation = |id: EventId| {
            let mut above =
                self.program.ancestors(self.recording[id].term).map(|node| self.program[node].kind);
            above.any(|kind| matches!(kind, Kind::BinOp | Kind::AugAssign))
        };
        let maker = self.recording[self.recording.origin(event)].term;
        let is_given =
            matches!(self.program[maker].kind, Kind::Constant | Kind::List | Kind::Dict | Kind::Tuple);
        !(is_given || self.program.callee_name(maker) == Some("input")) || is_in_calculation(event)
    }

    /// Marks each row that was left unopened though it has sources of its own.
    pub(crate) fn marked(&self, mut rows: Vec<Row>) -> Vec<Row> {
        let shown: FxHashSet<_> = rows.iter().map(|row| row.event).collect();
        for index in 0..rows.len() {
            let is_open = rows.get(index + 1).is_some_and(|next| next.depth > rows[index].depth);
            let row = &mut rows[index];
            let is_hidden = |source: &Row| {
                let is_a_part = self.program.contains(row.term, source.term);
                let leads_on = || self.sources(source.event).iter().any(|next| next.relation.is_data());
                source.relation.is_data() && !shown.contains(&source.event) && (!is_a_part || leads_on())
            };
            row.has_more =
                !is_open && row.relation != Relation::Fold && self.sources(row.event).iter().any(is_hidden);
        }
        rows
    }

    /// The exceptions that an `except` caught, one row for each place that raised them.
    pub(crate) fn swallowed(&self) -> Vec<Row> {
        let mut places = FxHashSet::default();
        let latest_first = self.recording.swallowed.iter().rev();
        let distinct = latest_first.filter(|swallowed| places.insert(self.recording[swallowed.raised].term));
        let mut rows: Vec<_> = distinct
            .map(|swallowed| Row { relation: Relation::Caught, ..self.row(swallowed.raised) })
            .collect();
        rows.reverse();
        rows
    }

    /// The execution of a term that is nearest to `start`, or else its last.
    pub(crate) fn nearest(&self, start: Option<EventId>, term: TermId) -> Option<EventId> {
        let reached = start.and_then(|start| {
            self.route(start, term).map(|route| route.last().map_or(start, |link| link.to))
        });
        let found = reached.or_else(|| {
            let last_of = |node| self.recording.profile(node).events.last().copied();
            let own = |node: &TermId| self.program.statement_of(*node) == self.program.statement_of(term);
            last_of(term).or_else(|| self.program.subtree(term).filter(own).filter_map(last_of).max())
        });
        let found = found.map(|part| self.before_input_ended(part).unwrap_or(part));
        found.map(|part| self.completion(term, part).unwrap_or(part))
    }

    /// A caught end of input is how a program learns to stop. What it read before that tells more.
    fn before_input_ended(&self, id: EventId) -> Option<EventId> {
        self.recording.swallowed.iter().find(|it| it.raised == id && it.type_name == "EOFError")?;
        self.recording.profile(self.recording[id].term).events.iter().copied().rfind(|&earlier| earlier < id)
    }

    /// The event with which a term finished the execution that `part` belongs to.
    fn completion(&self, term: TermId, part: EventId) -> Option<EventId> {
        if self.program.term_of(self.recording[part].term) == Some(term) {
            return None;
        }
        let finish = |node: TermId| {
            let events = &self.recording.profile(node).events;
            events.get(events.partition_point(|&event| event < part)).copied()
        };
        let targets = self.program.children(term, Role::Targets);
        targets.chain([term]).filter_map(finish).min()
    }

    fn links_worth_showing(&self, id: EventId) -> impl Iterator<Item = Link> {
        let parts: Vec<_> = successors(Some(id), |&id| self.test_of(id)).collect();
        let of_part = |&part: &EventId| self.recording[part].links.iter().map(move |&link| (part, link));
        let is_shown = |&(part, link): &(EventId, Link)| {
            let is_inner_control = link.reason == Reason::Control && part != id;
            !parts.contains(&link.to) && !is_inner_control && !self.is_noise(part, link)
        };
        let links: Vec<_> =
            parts.iter().rev().flat_map(of_part).filter(is_shown).map(|(_, link)| link).collect();
        let caught = self.recording.swallowed.iter().filter(move |swallowed| swallowed.caught == id);
        let raised = caught.map(|swallowed| Link { to: swallowed.raised, reason: Reason::Control });
        links.into_iter().chain(raised)
    }

    /// A decision and its test are one row, and so are a stopped loop and its last decision.
    pub(super) fn test_of(&self, id: EventId) -> Option<EventId> {
        let event = &self.recording[id];
        let is_test = |link: &&Link| {
            let source = &self.recording[link.to];
            let node = &self.program[source.term];
            match event.action {
                Action::Decided => node.role == Role::Test && node.parent == Some(event.term),
                Action::Stopped => source.action == Action::Decided && source.term == event.term,
                _ => false,
            }
        };
        event.links.iter().find(is_test).map(|link| link.to)
    }

    /// Literals, modules, callees and the like say nothing that the row above them does not.
    fn is_noise(&self, from: EventId, link: Link) -> bool {
        let (event, source) = (&self.recording[from], &self.recording[link.to]);
        let node = &self.program[source.term];
        let kind = source.value.as_ref().map(|value| value.kind);
        let raised = self.run.exception.as_ref().filter(|_| self.recording.failure == Some(from));
        let is_misuse = raised.is_some_and(|exception| exception.type_name != "RecursionError");
        let is_overrun = raised.is_some_and(|it| matches!(&*it.type_name, "RecursionError" | "IndexError"));
        let is_about_module = raised.is_some_and(|exception| exception.message.contains("module"));
        match link.reason {
            _ if node.kind == Kind::Module || self.is_shortcut(from, link) => true,
            Reason::Operand if node.role == Role::Func => {
                matches!(kind, None | Some(ValueKind::Function | ValueKind::Class))
            }
            // What lies inside a container had no part in missing its end, or in recursing too deep.
            Reason::Contents if is_overrun && source.action == Action::Evaluated => true,
            _ if source.action == Action::Returned && self.is_generator(source.term) => true,
            // The object of `self.assertEqual` is the test itself.
            Reason::Operand if node.name() == "self" && self.program.file_of(source.term).is_test => true,
            Reason::Contents
                if source.value.as_ref().is_some_and(|it| it.text.contains("(_testMethodName=")) =>
            {
                true
            }
            Reason::Control if source.term == event.term && node.kind == Kind::Assert => true,
            Reason::Element if source.term == event.term && source.action == Action::Evaluated => true,
            Reason::Operand | Reason::Contents | Reason::Element => {
                node.kind == Kind::Constant || (kind == Some(ValueKind::Module) && !is_about_module)
            }
            // A jump is linked to all that its loop sets, even above it.
            Reason::Skipped if matches!(node.kind, Kind::Continue | Kind::Break) => {
                !self.is_named_after(event.term, source.term)
            }
            Reason::Definition => !is_misuse,
            Reason::NearMiss => self.program.contains(source.term, event.term),
            // The first turn of `while True` has no reason.
            Reason::Control => self.is_while_true(source.term) && source.turn <= 1,
            _ => false,
        }
    }

    fn is_generator(&self, term: TermId) -> bool {
        self.program[term].kind.is_function()
            && self
                .program
                .subtree(term)
                .any(|it| matches!(self.program[it].kind, Kind::Yield | Kind::YieldFrom))
    }

    /// Whether the part of its loop that lies below a jump has this name in it.
    fn is_named_after(&self, name: TermId, jump: TermId) -> bool {
        let program = self.program;
        let repeat = program.ancestors(jump).find(|&outer| program[outer].kind.is_loop());
        let mut rest = repeat.into_iter().flat_map(|repeat| program.subtree(repeat)).filter(|&id| id > jump);
        rest.any(|id| program[id].name() == program[name].name())
    }

    /// Whether a link only leaps to where an operand's value was made, which the operand leads to.
    pub(super) fn is_shortcut(&self, from: EventId, link: Link) -> bool {
        let leads_there =
            |operand| self.recording.copies(operand).take(LONGEST_SHORTCUT).any(|copy| copy == link.to);
        // Operands come first, before what may be a great many items.
        let links = self.recording[from].links.iter().take(4 * LONGEST_SHORTCUT);
        let operands = links.filter(|link| link.reason == Reason::Operand).map(|link| link.to);
        matches!(link.reason, Reason::Contents | Reason::Element)
            && operands.take(LONGEST_SHORTCUT).any(leads_there)
    }
}
