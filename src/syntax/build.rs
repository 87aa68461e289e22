//! Turns either builder's flat list of nodes into a file's linked, positioned terms.

use std::ops::Range;

use super::decode::normalise;
use super::{Context, FileId, Kind, Lines, Literal, Operator, Program, Role, SourceFile, Term, TermId};

/// The deepest tree that is accepted, so that later stages may recurse. Each `elif` is a level,
/// and CPython's own parser stops at about this many.
pub(crate) const MAX_DEPTH: usize = 6000;

/// A node before it is linked. In a preorder list, the depths alone give the tree's shape.
pub(super) struct Draft {
    pub(super) depth: usize,
    pub(super) kind: Kind,
    pub(super) role: Role,
    pub(super) position: u32,
    pub(super) bytes: Option<Range<usize>>,
    pub(super) name: Option<String>,
    pub(super) names: Vec<String>,
    pub(super) operators: Vec<Operator>,
    pub(super) literal: Option<Literal>,
    pub(super) context: Context,
}

impl Draft {
    pub(super) fn new(depth: usize, role: Role, position: u32) -> Self {
        Self {
            depth,
            kind: Kind::Module,
            role,
            position,
            bytes: None,
            name: None,
            names: Vec::new(),
            operators: Vec::new(),
            literal: None,
            context: Context::Load,
        }
    }
}

/// Appends a file that has a syntax error, as a `Module` with no children.
pub(crate) fn add_unparsed(program: &mut Program, name: &str, text: &str) -> FileId {
    append(program, name, normalise(text), vec![Draft::new(0, Role::Root, 0)])
}

pub(super) fn append(program: &mut Program, name: &str, text: String, drafts: Vec<Draft>) -> FileId {
    let file = FileId(program.files.len() as u32);
    let root = TermId(program.terms.len() as u32);
    let lines = Lines::new(&text);
    let mut open: Vec<TermId> = Vec::new();
    let mut unplaced = Vec::new();
    for draft in drafts {
        let id = TermId(program.terms.len() as u32);
        open.truncate(draft.depth);
        let parent = open.last().copied();
        open.push(id);
        if let Some(parent) = parent {
            program.terms[parent.index()].children.push(id);
        }
        unplaced.push(draft.bytes.is_none());
        let inherited = parent.map_or(0, |parent| program[parent].bytes.start);
        let bytes = draft.bytes.unwrap_or(inherited..inherited);
        let Draft { kind, role, position, name, names, operators, literal, context, .. } = draft;
        let (children, end, span) = (Vec::new(), TermId(id.0 + 1), lines.span(file, &bytes));
        #[rustfmt::skip]
        program.terms.push(Term {
            kind, role, position, parent, children, end, span, bytes, name, names, operators, literal, context,
        });
    }
    for (index, unplaced) in (root.index()..program.terms.len()).zip(unplaced).rev() {
        close(&mut program.terms, index, unplaced, &lines);
    }
    program.files.push(SourceFile { name: name.to_owned(), text, root, is_test: false });
    file
}

/// Fills in what depends on a node's children, once they are complete.
fn close(terms: &mut [Term], index: usize, unplaced: bool, lines: &Lines) {
    let children = terms[index].children.iter().map(|child| &terms[child.index()]);
    let Some(end) = children.clone().next_back().map(|last| last.end) else { return };
    let cover =
        children.map(|child| child.bytes.clone()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    let term = &mut terms[index];
    term.end = end;
    if let Some(cover) = cover.filter(|_| unplaced) {
        term.span = lines.span(term.span.file, &cover);
        term.bytes = cover;
    }
}
