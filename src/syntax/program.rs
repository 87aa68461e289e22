//! A program's files and terms, and ways to move about the tree.

use std::iter::successors;
use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};

use super::notebook::{LineNumber, is_notebook};
use super::tokens::tokens;
use super::{FileId, Kind, Role, Span, Term, TermId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    /// Relative to the script's folder.
    pub(crate) name: String,
    pub(crate) text: String,
    /// The `Module` node. It has no children if the file has a syntax error.
    pub(crate) root: TermId,
    /// A course's test code: traced, but never blamed.
    pub(crate) is_test: bool,
}

/// The script, then each of the student's modules in the order they were loaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Program {
    pub(crate) files: Vec<SourceFile>,
    pub(crate) terms: Vec<Term>,
}

impl Index<TermId> for Program {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.terms[id.index()]
    }
}

impl Program {
    /// Whether a term of another run's program is the same term here.
    pub(crate) fn shares(&self, other: &Self, term: TermId) -> bool {
        self.terms.get(term.index()).is_some_and(|own| own.span == other[term].span)
    }

    pub(crate) fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    pub(crate) fn file_of(&self, id: TermId) -> &SourceFile {
        self.file(self[id].span.file)
    }

    /// The line on which a span starts, as the student counts it.
    pub(crate) fn line(&self, span: Span) -> LineNumber {
        LineNumber::of(&self.file(span.file).text, span.line)
    }

    pub(crate) fn text(&self, id: TermId) -> &str {
        self.file_of(id).text.get(self[id].bytes.clone()).unwrap_or_default()
    }

    /// A compound statement's header, up to and with its colon; any other node's whole span.
    pub(crate) fn header(&self, id: TermId) -> Span {
        let span = self[id].span;
        if !self[id].kind.is_compound() && self[id].kind != Kind::ExceptHandler {
            return span;
        }
        let text = self.file_of(id).text.get(self.header_bytes(id)).unwrap_or_default();
        let (end_line, column, last_line) = match text.rsplit_once('\n') {
            Some((_, last_line)) => (span.line + text.matches('\n').count() as u32, 1, last_line),
            None => (span.line, span.column, text),
        };
        Span { end_line, end_column: column + last_line.chars().count() as u32, ..span }
    }

    pub(crate) fn header_bytes(&self, id: TermId) -> Range<usize> {
        use Role::{Body, Cases, Finalbody, Handlers, Orelse};
        let Term { kind, bytes, children, .. } = &self[id];
        if !kind.is_compound() && *kind != Kind::ExceptHandler {
            return bytes.clone();
        }
        let parts = children.iter().map(|&child| &self[child]);
        let parts = parts.filter(|part| !matches!(part.role, Body | Cases | Finalbody | Handlers | Orelse));
        let after = parts.map(|part| part.bytes.end).fold(bytes.start, usize::max);
        let colon = tokens(&self.file_of(id).text, after).find(|token| token.text == ":");
        bytes.start..colon.map_or(bytes.end, |colon| colon.end())
    }

    /// Every node, whether or not it is a term.
    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = TermId> + use<> {
        (0..self.terms.len() as u32).map(TermId)
    }

    /// The node and all beneath it.
    pub(crate) fn subtree(&self, id: TermId) -> impl DoubleEndedIterator<Item = TermId> + use<> {
        (id.0..self[id].end.0).map(TermId)
    }

    pub(crate) fn contains(&self, outer: TermId, inner: TermId) -> bool {
        (outer..self[outer].end).contains(&inner)
    }

    pub(crate) fn children(&self, id: TermId, role: Role) -> impl DoubleEndedIterator<Item = TermId> {
        self[id].children.iter().copied().filter(move |&child| self[child].role == role)
    }

    pub(crate) fn child(&self, id: TermId, role: Role) -> Option<TermId> {
        self.children(id, role).next()
    }

    /// From the parent outwards.
    pub(crate) fn ancestors(&self, id: TermId) -> impl Iterator<Item = TermId> {
        successors(self[id].parent, |&id| self[id].parent)
    }

    /// The innermost statement that is or holds the node.
    pub(crate) fn statement_of(&self, id: TermId) -> Option<TermId> {
        successors(Some(id), |&id| self[id].parent).find(|&id| self[id].kind.is_statement())
    }

    /// The term that answers for a node: a parameter's `def`, a keyword's call, or the node itself.
    pub(crate) fn term_of(&self, id: TermId) -> Option<TermId> {
        successors(Some(id), |&id| self[id].parent).find(|&id| self[id].kind.is_term())
    }

    /// Whether the node is a statement of its own, whose value nothing uses.
    pub(crate) fn is_discarded(&self, id: TermId) -> bool {
        self[id].parent.is_some_and(|parent| self[parent].kind == Kind::Expr)
    }

    /// Whether the node is a statement or call that would end the loop.
    pub(crate) fn is_exit_of(&self, repeat: TermId, id: TermId) -> bool {
        let mut between =
            self.ancestors(id).take_while(|&outer| outer > repeat).map(|outer| self[outer].kind);
        match self[id].kind {
            Kind::Break => !between.any(Kind::is_loop),
            Kind::Return | Kind::Raise => !between.any(Kind::is_function),
            Kind::Call => self.calls_exit(id),
            _ => false,
        }
    }

    pub(crate) fn calls_exit(&self, id: TermId) -> bool {
        matches!(self.callee_name(id), Some("exit" | "quit"))
    }

    /// Whether it is the last expression of a notebook's cell, whose value Jupyter shows.
    pub(crate) fn ends_cell(&self, id: TermId) -> bool {
        let file = self.file_of(id);
        let is_own_line = |parent: &Term| parent.kind == Kind::Expr && parent.parent == Some(file.root);
        let Some(statement) = self[id].parent.filter(|&it| is_notebook(&file.text) && is_own_line(&self[it]))
        else {
            return false;
        };
        let next = self.terms.get(self[statement].end.index()).filter(|next| next.parent == Some(file.root));
        next.is_none_or(|next| self.line(next.span).cell != self.line(self[id].span).cell)
    }

    /// The name that a call uses: `f` in `f(x)`, `append` in `xs.append(x)`.
    pub(crate) fn callee_name(&self, call: TermId) -> Option<&str> {
        let callee = Some(&self[*self[call].children.first()?]).filter(|first| first.role == Role::Func)?;
        matches!(callee.kind, Kind::Name | Kind::Attribute).then(|| callee.name())
    }
}

/// "line 3", "line 3 of cell 4", or "line 3 of shapes.py" where that could be in doubt.
pub(crate) fn place(program: &Program, span: Span) -> String {
    let has_modules = program.files.iter().skip(1).any(|file| !file.is_test);
    match span.file {
        file if is_notebook(&program.file(file).text) => format!("line {}", program.line(span)),
        FileId::SCRIPT if !has_modules => format!("line {}", span.line),
        file => format!("line {} of {}", span.line, program.file(file).name),
    }
}
