//! The instructions that the replay follows. Each frame has a register for each of its terms.

use rustc_hash::FxHashMap;

use super::{Builtin, Key, Method};
use crate::syntax::TermId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::replay) struct ScopeId(pub(in crate::replay) u32);

impl ScopeId {
    /// Untraced code, below all of the student's frames.
    pub(in crate::replay) const OUTSIDE: Self = Self(0);
}

/// An interned identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::replay) struct Symbol(u32);

impl Symbol {
    pub(in crate::replay) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::replay) struct Label(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum Variable {
    Local(u32),
    Outer { depth: u16, slot: u32 },
    Global(u32),
}

/// Something that a skipped block would have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum Written {
    Variable(Variable),
    Attribute(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum ScopeKind {
    Module,
    Class,
    Function,
    Generator,
    Coroutine,
    /// A generator expression. Its variables live with those of the code that made it.
    Lazy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum Place {
    Position(u32),
    KeywordOnly,
    /// `*args` or `**options`.
    Rest,
}

#[derive(Clone, Debug)]
pub(in crate::replay) struct Parameter {
    pub(in crate::replay) name: Symbol,
    pub(in crate::replay) slot: u32,
    pub(in crate::replay) place: Place,
    pub(in crate::replay) default: Option<TermId>,
}

#[derive(Clone, Debug)]
pub(in crate::replay) struct Scope {
    pub(in crate::replay) term: TermId,
    pub(in crate::replay) kind: ScopeKind,
    /// Whether Python drops what it returns.
    pub(in crate::replay) is_cleanup: bool,
    pub(in crate::replay) start: u32,
    pub(in crate::replay) slot_count: u32,
    pub(in crate::replay) slots: FxHashMap<Symbol, u32>,
    pub(in crate::replay) parameters: Vec<Parameter>,
}

/// When an instruction may run, given the next record.
#[derive(Clone, Copy, Debug)]
pub(in crate::replay) enum Gate {
    Open,
    /// On its own record.
    Waits,
    /// On any record that shows the frame went on normally.
    Fallible,
    /// On its own record, which only a young run logs, or else by inference.
    WhileYoung,
    /// On its own record; any other normal one means that the way led to the label.
    Fork(Label),
    /// Never: an exception is on its way out.
    Shut,
}

#[derive(Clone, Debug)]
pub(in crate::replay) struct CallSite {
    pub(in crate::replay) callee: TermId,
    pub(in crate::replay) receiver: Option<TermId>,
    /// The positional ones first.
    pub(in crate::replay) arguments: Box<[TermId]>,
    pub(in crate::replay) keywords: Box<[Option<Symbol>]>,
    pub(in crate::replay) is_starred: bool,
    pub(in crate::replay) builtin: Builtin,
    pub(in crate::replay) method: Method,
}

impl CallSite {
    pub(in crate::replay) fn positional(&self) -> &[TermId] {
        &self.arguments[..self.arguments.len() - self.keywords.len()]
    }
}

/// Where an assigned value comes from: a term's value, or a part of it that was unpacked.
#[derive(Clone, Debug)]
pub(in crate::replay) struct Source {
    pub(in crate::replay) term: TermId,
    pub(in crate::replay) path: Box<[i32]>,
    /// If the term is a loop, what it loops over.
    pub(in crate::replay) iterable: Option<TermId>,
}

type Terms = Box<[TermId]>;
type Skips = Box<[Written]>;

#[derive(Clone, Debug)]
pub(in crate::replay) enum Step {
    Nothing,
    Goto(Label),
    /// Counts a statement.
    Begin,
    /// An operand matters only to the term around it, which has the same control.
    Constant {
        is_operand: bool,
    },
    /// `fallback` is where a class body looks next.
    Read {
        variable: Variable,
        fallback: Option<Variable>,
        is_builtin: bool,
        is_operand: bool,
    },
    Compute {
        operands: Terms,
    },
    /// A list, tuple or set; or a dictionary, whose keys and values alternate.
    Display {
        items: Terms,
    },
    Attribute {
        owner: TermId,
        name: Symbol,
    },
    Element {
        container: TermId,
        index: TermId,
    },
    Call(Box<CallSite>),
    /// Copies a register, and makes no event.
    Take(TermId),
    /// Empties registers that may not be filled this time.
    Forget(Terms),
    /// Goes on to the next operand of an `and` or `or`.
    Proceed {
        after: TermId,
        truth: bool,
    },
    /// Ends an `and`, `or`, `if … else` or `:=`, and restores the control from before `first`.
    Choose {
        first: TermId,
        operands: Terms,
    },
    /// Something done to the operands that leaves no value, such as `raise` or unpacking.
    Use {
        operands: Terms,
    },

    Bind {
        variable: Variable,
        from: TermId,
    },
    /// Binds a name whose value is logged.
    BindPart {
        variable: Variable,
        source: Source,
    },
    Unbind(Variable),
    StoreAttribute {
        owner: TermId,
        name: Symbol,
        source: Option<Source>,
    },
    /// With no source it deletes, as does `StoreAttribute`.
    StoreElement {
        container: TermId,
        index: TermId,
        source: Option<Source>,
    },
    Augment {
        target: TermId,
        value: TermId,
    },
    Import {
        variable: Variable,
        module: Box<str>,
        name: Option<Symbol>,
    },

    Decide {
        test: TermId,
        truth: bool,
        skips: Skips,
    },
    /// Control goes back to what it was before the term's decision.
    EndBranch,
    Remember,
    Restore,
    StartLoop,
    Turn {
        iterable: TermId,
        has_exit: bool,
    },
    RunOut {
        iterable: TermId,
        skips: Skips,
    },
    EndLoop {
        restores: bool,
    },
    StartGathering,
    Gather {
        items: Terms,
    },
    Gathered {
        iterable: TermId,
    },
    /// `route` lists the `finally` blocks on the way, last first, after the destination.
    Jump {
        route: Box<[Label]>,
        skips: Skips,
    },
    Return {
        value: Option<TermId>,
        route: Box<[Label]>,
    },
    Catch {
        variable: Option<Variable>,
        skips: Skips,
    },
    StartFinally,
    EndFinally,
    EndWith,

    /// Captures the variables and defaults of a function or class that is about to be made.
    Prepare(ScopeId),
    Define {
        scope: ScopeId,
        variable: Option<Variable>,
        operands: Terms,
    },
    Parameter {
        index: u32,
    },
    MakeLazy {
        scope: ScopeId,
        iterable: TermId,
    },
    Suspend {
        value: Option<TermId>,
        hands_back: bool,
    },
    Resumed {
        operand: Option<TermId>,
    },
    Leave,
}

#[derive(Clone, Debug)]
pub(in crate::replay) struct Op {
    pub(in crate::replay) term: TermId,
    pub(in crate::replay) key: Key,
    pub(in crate::replay) gate: Gate,
    pub(in crate::replay) step: Step,
}

#[derive(Clone, Debug)]
pub(in crate::replay) struct Code {
    pub(in crate::replay) ops: Vec<Op>,
    pub(in crate::replay) scopes: Vec<Scope>,
    /// For each term that has a probe, the scope whose frames log it.
    pub(in crate::replay) owners: Vec<ScopeId>,
    /// The scope that a module, class, function, lambda or generator expression opens.
    pub(super) opened: Vec<ScopeId>,
    /// The instruction that waits for each key.
    pub(in crate::replay) resume_at: FxHashMap<Key, u32>,
    pub(super) labels: Vec<u32>,
    symbols: FxHashMap<String, Symbol>,
}

impl Code {
    /// Where a frame waits while an exception leaves it.
    pub(in crate::replay) const SHUT: u32 = 0;

    pub(in crate::replay) fn new() -> Self {
        let (owners, resume_at, labels, symbols) = Default::default();
        let opened = vec![ScopeId::OUTSIDE];
        let shut = Op { term: TermId(0), key: Key::NONE, gate: Gate::Shut, step: Step::Nothing };
        let mut code =
            Self { ops: vec![shut], scopes: Vec::new(), owners, opened, resume_at, labels, symbols };
        code.add_scope(TermId(0), ScopeKind::Function);
        code
    }

    pub(super) fn add_scope(&mut self, term: TermId, kind: ScopeKind) -> ScopeId {
        let id = ScopeId(self.scopes.len() as u32);
        let (is_cleanup, slots, parameters) = Default::default();
        self.scopes.push(Scope {
            term,
            kind,
            is_cleanup,
            start: Self::SHUT,
            slot_count: 0,
            slots,
            parameters,
        });
        self.opened[term.index()] = id;
        id
    }

    #[inline]
    pub(in crate::replay) fn opened_by(&self, term: TermId) -> Option<ScopeId> {
        self.opened.get(term.index()).copied().filter(|&scope| scope != ScopeId::OUTSIDE)
    }

    pub(in crate::replay) fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }

    pub(super) fn scope_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.scopes[id.0 as usize]
    }

    pub(in crate::replay) fn target(&self, label: Label) -> u32 {
        self.labels[label.0 as usize]
    }

    pub(super) fn intern(&mut self, name: &str) -> Symbol {
        self.symbol(name).unwrap_or_else(|| {
            let symbol = Symbol(self.symbols.len() as u32);
            self.symbols.insert(name.to_owned(), symbol);
            symbol
        })
    }

    pub(in crate::replay) fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    pub(in crate::replay) fn symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }
}

impl Step {
    /// The terms whose values the step uses, in the order of evaluation.
    pub(in crate::replay) fn operands(&self) -> Vec<TermId> {
        let from = |source: &Option<Source>| source.as_ref().map(|source| source.term);
        match self {
            Self::Compute { operands } | Self::Use { operands } | Self::Define { operands, .. } => {
                operands.to_vec()
            }
            Self::Display { items } | Self::Gather { items } => items.to_vec(),
            Self::Call(site) => {
                [site.callee].into_iter().chain(site.receiver).chain(site.arguments.iter().copied()).collect()
            }
            Self::Element { container, index } => vec![*container, *index],
            Self::Augment { target, value } => vec![*target, *value],
            Self::StoreAttribute { owner, source, .. } => [*owner].into_iter().chain(from(source)).collect(),
            Self::StoreElement { container, index, source } => {
                [*container, *index].into_iter().chain(from(source)).collect()
            }
            Self::BindPart { source, .. } => vec![source.term],
            Self::Resumed { operand } => operand.iter().copied().collect(),
            Self::Attribute { owner: term, .. }
            | Self::Proceed { after: term, .. }
            | Self::Decide { test: term, .. }
            | Self::Turn { iterable: term, .. }
            | Self::MakeLazy { iterable: term, .. } => vec![*term],
            _ => Vec::new(),
        }
    }
}
