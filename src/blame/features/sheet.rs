//! The sheet that features are written on: a row for each candidate, and a byte in each cell.
//!
//! A feature is stated once, for a term. The sheet then repeats it from the points of view that the
//! feature asks for, such as the term's parent or statement.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use crate::syntax::{Kind, Program, TermId};

/// The families of features that an evaluation can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Group {
    Syntax,
    Types,
    Crash,
    Provenance,
    Habits,
    Catalogue,
    Tests,
    Experiments,
}

/// Whose value a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum View {
    Itself,
    Parent,
    Grandparent,
    FirstChild,
    SecondChild,
    ThirdChild,
    Statement,
    /// The compound statement whose body holds the term's statement.
    Enclosing,
    Previous,
    Next,
    /// The term where the run failed.
    Failure,
    /// The greatest value strictly inside the term, short of nested statements.
    Within,
    /// The greatest value in the term's statement, short of nested statements.
    Around,
    /// The greatest value anywhere.
    Program,
    /// How many candidates have a greater value.
    Rank,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) group: Group,
    feature: &'static str,
    view: View,
    /// Whether its values are labels rather than amounts.
    pub(crate) is_category: bool,
}

impl Column {
    pub(crate) fn name(&self) -> String {
        match self.view {
            View::Itself => self.feature.to_owned(),
            view => format!("{} ({})", self.feature, <&str>::from(view)),
        }
    }

    /// Whether it is one of PABLO's contextual features, local or global.
    pub(crate) fn is_context(&self) -> bool {
        self.view != View::Itself
    }
}

/// Rows of equal width.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Table {
    pub(crate) width: usize,
    pub(crate) cells: Vec<u8>,
}

impl Table {
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.cells.chunks_exact(self.width.max(1))
    }

    pub(crate) fn beside(&self, right: &Self) -> Self {
        let halves: Vec<_> = self.rows().zip(right.rows()).flat_map(<[_; 2]>::from).collect();
        Self { width: self.width + right.width, cells: halves.concat() }
    }
}

/// A value for each node of a program.
#[derive(Clone)]
pub(super) struct PerTerm<T>(Vec<T>);

impl<T: Clone + Default> PerTerm<T> {
    pub(super) fn new(program: &Program) -> Self {
        Self(vec![T::default(); program.terms.len()])
    }
}

impl<T> PerTerm<T> {
    pub(super) fn of(program: &Program, value: impl FnMut(TermId) -> T) -> Self {
        Self(program.ids().map(value).collect())
    }
}

impl<T: Copy + Default> PerTerm<T> {
    /// Works each value out from that of the node's parent, so that deep nesting costs nothing more.
    pub(super) fn inherited(program: &Program, value: impl Fn(TermId, T) -> T) -> Self {
        let mut values = Self::new(program);
        for id in program.ids() {
            values[id] = value(id, program[id].parent.map(|parent| values[parent]).unwrap_or_default());
        }
        values
    }
}

impl PerTerm<u8> {
    /// Keeps the greater value, for the term that answers for `node` and any that shares its span.
    pub(super) fn raise(&mut self, program: &Program, node: TermId, value: u8) {
        if let Some(term) = program.term_of(node) {
            for term in [term, super::representative(program, term)] {
                self[term] = self[term].max(value);
            }
        }
    }
}

impl<T> Index<TermId> for PerTerm<T> {
    type Output = T;

    fn index(&self, id: TermId) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<TermId> for PerTerm<T> {
    fn index_mut(&mut self, id: TermId) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A count as a cell: exact up to 8, then two steps for each doubling.
pub(super) fn count(amount: impl TryInto<u64>) -> u8 {
    match amount.try_into().unwrap_or(0) {
        small @ 0..=8 => small as u8,
        large => (2.0 * (large as f64).log2() + 2.9).min(30.0) as u8,
    }
}

/// A distance as a cell: greater when nearer, and never the 0 that means out of reach.
pub(super) fn nearness(distance: impl TryInto<u64>) -> u8 {
    31 - count(distance)
}

/// A number from 0 to 1 as a cell, in twentieths.
pub(super) fn share(fraction: impl Into<f64>) -> u8 {
    (fraction.into().clamp(0.0, 1.0) * 20.0).round() as u8
}

pub(super) fn ratio(part: usize, whole: usize) -> u8 {
    share(part as f64 / whole.max(1) as f64)
}

/// The place of `item` in `list` from 1, or 0.
pub(super) fn code(list: &[&str], item: &str) -> u8 {
    list.iter().position(|&known| known == item).map_or(0, |index| index as u8 + 1)
}

/// The terms that a candidate's views look at.
struct Relatives {
    term: TermId,
    parent: Option<TermId>,
    grandparent: Option<TermId>,
    children: [Option<TermId>; 3],
    statement: Option<TermId>,
    enclosing: Option<TermId>,
    previous: Option<TermId>,
    next: Option<TermId>,
}

impl Relatives {
    fn of(program: &Program, term: TermId) -> Self {
        let above = |id: TermId| program.term_of(program[id].parent?);
        let mut children = program[term]
            .children
            .iter()
            .filter_map(|&child| program.subtree(child).find(|&inner| program[inner].kind.is_term()));
        let statement = program.statement_of(term);
        Self {
            term,
            parent: above(term),
            grandparent: above(term).and_then(above),
            children: std::array::from_fn(|_| children.next()),
            statement,
            enclosing: statement.and_then(above),
            previous: statement.and_then(|statement| sibling(program, statement, -1)),
            next: statement.and_then(|statement| sibling(program, statement, 1)),
        }
    }
}

/// The node `offset` places along in the same field.
pub(super) fn sibling(program: &Program, node: TermId, offset: isize) -> Option<TermId> {
    let family = &program[program[node].parent?].children;
    let place = family.binary_search(&node).ok()?.checked_add_signed(offset)?;
    family.get(place).copied().filter(|&other| program[other].role == program[node].role)
}

/// The node, then its ancestors.
pub(super) fn outwards(program: &Program, node: TermId) -> impl Iterator<Item = TermId> {
    successors(Some(node), |&id| program[id].parent)
}

/// The function or module whose code holds each node. A `def` counts as part of its own function.
pub(super) fn scopes(program: &Program) -> impl Fn(TermId) -> TermId {
    let is_scope = |id: TermId| matches!(program[id].kind, Kind::FunctionDef | Kind::AsyncFunctionDef);
    let functions = PerTerm::inherited(program, |id, above| if is_scope(id) { Some(id) } else { above });
    move |id| functions[id].unwrap_or(program.file_of(id).root)
}

pub(crate) struct Sheet<'a> {
    program: &'a Program,
    failure: Option<TermId>,
    candidates: Vec<Relatives>,
    pub(super) group: Group,
    pub(super) columns: Vec<Column>,
    /// Column by column.
    cells: Vec<u8>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(program: &'a Program, candidates: &[TermId], failure: Option<TermId>) -> Self {
        let candidates = candidates.iter().map(|&term| Relatives::of(program, term)).collect();
        Self { program, failure, candidates, group: Group::Syntax, columns: Vec::new(), cells: Vec::new() }
    }

    pub(crate) fn terms(&self) -> Vec<TermId> {
        self.candidates.iter().map(|candidate| candidate.term).collect()
    }

    pub(crate) fn table(&self) -> Table {
        let (width, height) = (self.columns.len(), self.candidates.len());
        let row = |row| self.cells.iter().skip(row).step_by(height).copied();
        Table { width, cells: (0..height).flat_map(row).collect() }
    }

    /// Adds an amount or a flag for the term itself and for each of `views`.
    pub(super) fn amount<T: Into<u8>>(
        &mut self,
        name: &'static str,
        views: &[View],
        of: impl Fn(TermId) -> T,
    ) {
        self.add(name, false, views, &PerTerm::of(self.program, |id| of(id).into()));
    }

    pub(super) fn amounts(&mut self, name: &'static str, views: &[View], values: &PerTerm<u8>) {
        self.add(name, false, views, values);
    }

    pub(super) fn category(&mut self, name: &'static str, views: &[View], of: impl Fn(TermId) -> u8) {
        self.add(name, true, views, &PerTerm::of(self.program, of));
    }

    /// Adds an amount or a flag that is the same for every term.
    pub(super) fn overall(&mut self, name: &'static str, value: impl Into<u8>) {
        self.fill(name, false, View::Itself, value.into());
    }

    pub(super) fn overall_category(&mut self, name: &'static str, value: u8) {
        self.fill(name, true, View::Itself, value);
    }

    pub(super) fn fill(&mut self, feature: &'static str, is_category: bool, view: View, value: u8) {
        self.columns.push(Column { group: self.group, feature, view, is_category });
        self.cells.resize(self.cells.len() + self.candidates.len(), value);
    }

    fn add(&mut self, feature: &'static str, is_category: bool, views: &[View], values: &PerTerm<u8>) {
        for &view in [View::Itself].iter().chain(views) {
            self.columns.push(Column { group: self.group, feature, view, is_category });
            let cells = self.seen_from(view, values);
            self.cells.extend(cells);
        }
    }

    fn seen_from(&self, view: View, values: &PerTerm<u8>) -> Vec<u8> {
        let each = |cell: &dyn Fn(&Relatives) -> u8| self.candidates.iter().map(cell).collect();
        let at = |relative: &dyn Fn(&Relatives) -> Option<TermId>| {
            each(&|candidate| relative(candidate).map_or(0, |id| values[id].saturating_add(1)))
        };
        match view {
            View::Itself => each(&|candidate| values[candidate.term]),
            View::Parent => at(&|candidate| candidate.parent),
            View::Grandparent => at(&|candidate| candidate.grandparent),
            View::FirstChild => at(&|candidate| candidate.children[0]),
            View::SecondChild => at(&|candidate| candidate.children[1]),
            View::ThirdChild => at(&|candidate| candidate.children[2]),
            View::Statement => at(&|candidate| candidate.statement),
            View::Enclosing => at(&|candidate| candidate.enclosing),
            View::Previous => at(&|candidate| candidate.previous),
            View::Next => at(&|candidate| candidate.next),
            View::Failure => at(&|_| self.failure),
            View::Within => {
                let within = self.greatest_within(values);
                each(&|candidate| within[candidate.term])
            }
            View::Around => {
                let within = self.greatest_within(values);
                each(&|candidate| candidate.statement.map_or(0, |id| within[id].max(values[id])))
            }
            View::Program => {
                let greatest = self.candidates.iter().map(|candidate| values[candidate.term]).max();
                each(&|_| greatest.unwrap_or(0))
            }
            View::Rank => {
                let mut sorted = self.seen_from(View::Itself, values);
                sorted.sort_unstable_by(|a, b| b.cmp(a));
                each(&|candidate| count(sorted.partition_point(|&other| other > values[candidate.term])))
            }
        }
    }

    fn greatest_within(&self, values: &PerTerm<u8>) -> PerTerm<u8> {
        let mut within = PerTerm::<u8>::new(self.program);
        for id in self.program.ids().rev().filter(|&id| !self.program[id].kind.is_statement()) {
            if let Some(parent) = self.program[id].parent {
                within[parent] = within[parent].max(within[id]).max(values[id]);
            }
        }
        within
    }
}
