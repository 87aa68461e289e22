//! The tree diff that labels training pairs: the fewest terms whose change explains a fix.
//!
//! A wrapped term counts as changed, and so does all of a removed subtree. A new argument blames its
//! call, and a new statement its two neighbours.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::{Kind, Program, TermId};

type Changes = BTreeSet<TermId>;

/// How many unchanged neighbours on each side of a change may still be paired off differently.
const MARGIN: usize = 2;
/// Bounds the search. Past it, what has not been compared counts as rewritten.
const MOST_STEPS: usize = 400_000;
/// An `if` with more nodes than this, of whose parts only one differs, is not searched any further.
const LARGE: u32 = 200;

/// The terms of `buggy` that turning it into `fixed` touches, in order. Files are paired by name,
/// but for the two scripts.
pub(crate) fn changed_terms(buggy: &Program, fixed: &Program) -> Vec<TermId> {
    let mut known = FxHashMap::default();
    let (old, new) = (Tree::new(buggy, &mut known), Tree::new(fixed, &mut known));
    let mut diff = Diff { old, new, solved: FxHashMap::default(), steps: 0 };
    let mut changes = Changes::new();
    for (index, file) in buggy.files.iter().enumerate() {
        if let Some(other) = fixed.files.iter().find(|other| index == 0 || other.name == file.name) {
            changes.extend(diff.nodes(file.root, other.root));
        }
    }
    changes.into_iter().collect()
}

/// The share of `buggy`'s terms that the fix touches, from 0 to 1. A rewrite has a large one.
pub(crate) fn changed_share(buggy: &Program, fixed: &Program) -> f64 {
    let terms = buggy.terms.iter().filter(|term| term.kind.is_term()).count();
    changed_terms(buggy, fixed).len() as f64 / terms.max(1) as f64
}

/// A program with its subtrees numbered, so that equal code has equal numbers.
struct Tree<'a> {
    program: &'a Program,
    /// What each node is, apart from its children.
    labels: Vec<usize>,
    shapes: Vec<usize>,
}

impl<'a> Tree<'a> {
    fn new(program: &'a Program, known: &mut FxHashMap<String, usize>) -> Self {
        let mut number = |key: String| {
            let next = known.len();
            *known.entry(key).or_insert(next)
        };
        let (mut labels, mut shapes) = (vec![0; program.terms.len()], vec![0; program.terms.len()]);
        for id in program.ids().rev() {
            let term = &program[id];
            let details = (term.kind, &term.name, &term.names, &term.operators, &term.literal);
            let label = number(format!("{details:?}{}", unlisted_details(program, id)));
            let children: Vec<_> =
                term.children.iter().map(|&child| (program[child].role, shapes[child.index()])).collect();
            (labels[id.index()], shapes[id.index()]) = (label, number(format!("{label}{children:?}")));
        }
        Self { program, labels, shapes }
    }

    fn shape(&self, id: TermId) -> usize {
        self.shapes[id.index()]
    }

    /// The first node beneath `outer` with this shape.
    fn find(&self, outer: TermId, shape: usize) -> Option<TermId> {
        self.program.subtree(outer).skip(1).find(|&id| self.shape(id) == shape)
    }

    fn itself(&self, id: TermId) -> Changes {
        self.program.term_of(id).into_iter().collect()
    }

    fn terms(&self, id: TermId) -> impl Iterator<Item = TermId> {
        self.program.subtree(id).filter(|&id| self.program[id].kind.is_term())
    }

    fn is_statement(&self, id: TermId) -> bool {
        self.program[id].kind.is_statement()
    }
}

/// What tells two nodes of a kind apart that neither their fields nor their children's order show.
fn unlisted_details(program: &Program, id: TermId) -> String {
    let term = &program[id];
    match term.kind {
        Kind::Slice => term.children.iter().map(|&child| <&str>::from(program[child].role)).collect(),
        Kind::JoinedStr | Kind::TemplateStr => {
            let outside = |&(at, _): &(usize, char)| {
                !term.children.iter().any(|&child| program[child].bytes.contains(&(term.bytes.start + at)))
            };
            let letters = program.text(id).char_indices().filter(outside);
            letters.map(|(_, letter)| if letter == '\'' { '"' } else { letter }).collect()
        }
        _ => String::new(),
    }
}

struct Diff<'a> {
    old: Tree<'a>,
    new: Tree<'a>,
    solved: FxHashMap<(TermId, TermId), Changes>,
    steps: usize,
}

impl Diff<'_> {
    fn nodes(&mut self, old: TermId, new: TermId) -> Changes {
        if self.old.shape(old) == self.new.shape(new) {
            return Changes::new();
        }
        if let Some(changes) = self.solved.get(&(old, new)) {
            return changes.clone();
        }
        let itself = self.old.itself(old);
        let edited = stacker::maybe_grow(64 << 10, 1 << 20, || self.edited(old, new));
        let wrapped = self.new.find(new, self.old.shape(old)).map(|_| itself.clone());
        let unwrapped = self.old.find(old, self.new.shape(new)).map(|kept| {
            self.old.terms(old).filter(|&id| !self.old.program.contains(kept, id)).chain(itself).collect()
        });
        let changes = fewest([Some(edited), wrapped, unwrapped]);
        self.solved.insert((old, new), changes.clone());
        changes
    }

    /// The changes if `old` is edited in place, child by child.
    fn edited(&mut self, old: TermId, new: TermId) -> Changes {
        let (olds, news) = (&self.old.program[old].children, &self.new.program[new].children);
        let old_shapes: Vec<_> = olds.iter().map(|&id| self.old.shape(id)).collect();
        let new_shapes: Vec<_> = news.iter().map(|&id| self.new.shape(id)).collect();
        let mut changes = Changes::new();
        for (old_part, new_part) in unsettled(&old_shapes, &new_shapes) {
            changes.extend(self.aligned(old, &olds[old_part], &news[new_part]));
        }
        if changes.is_empty() || self.old.labels[old.index()] != self.new.labels[new.index()] {
            changes.extend(self.old.itself(old));
        }
        changes
    }

    /// The best way to pair two lists of children, by the usual table of edit distances.
    fn aligned(&mut self, parent: TermId, olds: &[TermId], news: &[TermId]) -> Changes {
        // In a long chain of `elif`s, each would otherwise be compared with every other.
        let is_large = self.old.program[parent].end.0 - parent.0 > LARGE;
        let mut differing =
            olds.iter().zip(news).filter(|(old, new)| self.old.shape(**old) != self.new.shape(**new));
        if let (Some((&old, &new)), None) = (differing.next(), differing.next())
            && is_large
            && olds.len() == news.len()
            && self.old.program[parent].kind == Kind::If
        {
            return self.nodes(old, new);
        }
        self.steps += (olds.len() + 1) * (news.len() + 1);
        if self.steps > MOST_STEPS {
            return olds.iter().flat_map(|&old| self.old.terms(old)).collect();
        }
        let mut below: Vec<Changes> = Vec::new();
        for i in (0..=olds.len()).rev() {
            let mut row = vec![Changes::new(); news.len() + 1];
            for j in (0..=news.len()).rev() {
                let (old, new) = (olds.get(i).copied(), news.get(j).copied());
                let paired = old.zip(new).map(|(old, new)| &self.nodes(old, new) | &below[j + 1]);
                let removed = old.map(|old| &self.removed(parent, old) | &below[j]);
                let neighbours = &olds[i.saturating_sub(1)..olds.len().min(i + 1)];
                let inserted = new.map(|new| &self.inserted(parent, neighbours, new) | &row[j + 1]);
                row[j] = fewest([paired, removed, inserted]);
            }
            below = row;
        }
        below.swap_remove(0)
    }

    fn removed(&self, parent: TermId, old: TermId) -> Changes {
        let holder = self.old.program.term_of(parent).filter(|_| !self.old.is_statement(old));
        self.old.terms(old).chain(holder).collect()
    }

    fn inserted(&self, parent: TermId, neighbours: &[TermId], new: TermId) -> Changes {
        let is_blamed = |&id: &TermId| self.new.is_statement(new) && self.old.is_statement(id);
        let blamed: Changes = neighbours.iter().copied().filter(is_blamed).collect();
        if blamed.is_empty() { self.old.itself(parent) } else { blamed }
    }
}

/// The first of the smallest.
fn fewest(options: [Option<Changes>; 3]) -> Changes {
    options.into_iter().flatten().min_by_key(Changes::len).unwrap_or_default()
}

/// The stretches of two lists that lie between long unchanged runs, which need no search.
fn unsettled(old: &[usize], new: &[usize]) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut stretches, mut from) = (Vec::new(), (0, 0));
    if old.len().min(new.len()) > 2 * MARGIN {
        for step in capture_diff_slices(Algorithm::Myers, old, new) {
            if let DiffOp::Equal { old_index, new_index, len } = step
                && len > 2 * MARGIN
            {
                stretches.push((from.0..old_index + MARGIN, from.1..new_index + MARGIN));
                from = (old_index + len - MARGIN, new_index + len - MARGIN);
            }
        }
    }
    stretches.push((from.0..old.len(), from.1..new.len()));
    stretches.retain(|(here, there)| old[here.clone()] != new[there.clone()]);
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tests::program;

    #[track_caller]
    fn check(buggy: &str, fixed: &str, expected: &[&str]) {
        let buggy = program(buggy);
        let changed = changed_terms(&buggy, &program(fixed));
        assert_eq!(
            changed.iter().map(|&id| &buggy.files[0].text[buggy.header_bytes(id)]).collect::<Vec<_>>(),
            expected
        );
    }

    #[test]
    fn an_edit_blames_neither_parent_nor_children() {
        check("len({3,4})", "len([3,4])", &["{3,4}"]);
        check("if a < b: c", "if a <= b: c", &["a < b"]);
        check("def f(a): pass", "def f(self, a): pass", &["def f(a):"]);
        check("s[:1]", "s[1:]", &[":1"]);
        check("x = (1)  # one", "x=1", &[]);
    }

    #[test]
    fn wrapping_and_unwrapping() {
        check("y = x + 1", "y = int(x) + 1", &["x"]);
        check("y = abs(a - b)", "y = a - b", &["abs(a - b)", "abs"]);
        check("a\nreturn b", "a\nif c:\n  return b", &["return b"]);
    }

    #[test]
    fn additions_and_removals() {
        check("f(a)", "f(a, b)", &["f(a)"]);
        check("a = 1\nb = 2\nc = 3", "a = 1\nimport z\nb = 2\nc = 3", &["a = 1", "b = 2"]);
        check("a = 1\nf(b)\nc = 3", "a = 1\nc = 3", &["f(b)", "f(b)", "f", "b"]);
    }

    #[test]
    fn an_f_string_answers_for_its_own_text() {
        check("f'a {b}'", "f'A {b}'", &["f'a {b}'"]);
        check("f'{b}'", "f'{b:.2f}'", &["f'{b}'"]);
        check("f'a {b}'", "f\"a {long}\"", &["b"]);
    }

    #[test]
    fn long_files_are_compared_exactly_and_rewrites_quickly() {
        let lines =
            |pattern: &str| (0..1500).map(|n| pattern.replace('#', &n.to_string())).collect::<String>();
        let body = lines("v# = #\n");
        check(&format!("a\n{body}b"), &format!("c\n{body}d"), &["a", "b"]);
        let chain =
            format!("if x: 0\n{}", (0..40).map(|n| format!("elif x == {n}: y = {n}\n")).collect::<String>());
        check(&format!("{chain}else: a"), &format!("{chain}else: b"), &["a"]);
        assert_eq!(changed_share(&program(&body), &program(&lines("f(x#)\n"))), 1.0);
    }
}
