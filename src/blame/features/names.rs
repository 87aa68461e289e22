//! How each variable is used across the program: unused, unset, hidden, reused or misspelt.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet::{PerTerm, Sheet, View::*, count, nearness, scopes, share};
use super::vocabulary::BUILTINS;
use super::{Facts, values};
use crate::syntax::{Context, Kind, Program, Role, TermId};

/// How many uses or names are compared with each other, so that a huge program costs little.
const MOST_COMPARED: usize = 200;

/// How alike two different names are; 0 if they are equal or far apart.
pub(super) fn resemblance(a: &str, b: &str) -> u8 {
    if a == b || a.len().min(b.len()) == 0 || a.len().max(b.len()) > 40 || a.len().abs_diff(b.len()) > 4 {
        return 0;
    }
    let likeness = strsim::normalized_damerau_levenshtein(&a.to_lowercase(), &b.to_lowercase());
    if likeness < 0.5 { 0 } else { share(likeness) }
}

#[derive(Default)]
struct Uses {
    stores: Vec<TermId>,
    loads: Vec<TermId>,
}

/// A variable is a name in a scope. An attribute is a name in no scope.
type Variable<'a> = (Option<TermId>, &'a str);

struct Variables<'a> {
    program: &'a Program,
    at: PerTerm<Option<Variable<'a>>>,
    uses: FxHashMap<Variable<'a>, Uses>,
}

impl<'a> Variables<'a> {
    fn of(program: &'a Program) -> Self {
        let binds = |id: TermId| match program[id].kind {
            Kind::Name | Kind::Attribute => program[id].context == Context::Store,
            kind => matches!(
                kind,
                Kind::Arg | Kind::FunctionDef | Kind::ClassDef | Kind::Alias | Kind::ExceptHandler
            ),
        };
        let name = |id: TermId| program[id].names.first().map_or(program[id].name(), String::as_str);
        let scope_of = scopes(program);
        let home = |id: TermId| program[id].parent.map(&scope_of);
        let is_member = |id: TermId| {
            program[id].kind == Kind::Attribute
                || program[id]
                    .parent
                    .is_some_and(|parent| program[parent].kind == Kind::ClassDef && binds(id))
        };
        let mut locals: FxHashSet<_> = (program.ids())
            .filter(|&id| binds(id) && !is_member(id))
            .map(|id| (home(id), name(id)))
            .collect();
        for id in program.ids().filter(|&id| program[id].kind == Kind::Global) {
            for global in &program[id].names {
                locals.remove(&(home(id), global.as_str()));
            }
        }
        let at = PerTerm::of(program, |id| match program[id].kind {
            _ if is_member(id) => Some((None, name(id))),
            kind if kind == Kind::Name || binds(id) => {
                let mut scopes = std::iter::successors(home(id), |&scope| home(scope));
                let owner = scopes.find(|&scope| locals.contains(&(Some(scope), name(id))));
                Some((owner.or(Some(program.files[0].root)), name(id)))
            }
            _ => None,
        });
        let mut uses = FxHashMap::<_, Uses>::default();
        for id in program.ids() {
            if let Some(variable) = at[id] {
                let uses = uses.entry(variable).or_default();
                if binds(id) { &mut uses.stores } else { &mut uses.loads }.push(id);
            }
        }
        Self { program, at, uses }
    }

    fn uses(&self, id: TermId) -> Option<&Uses> {
        self.uses.get(&self.at[id]?)
    }

    fn stores(&self, id: TermId) -> impl Iterator<Item = TermId> {
        self.uses(id).into_iter().flat_map(|uses| &uses.stores).copied().take(MOST_COMPARED)
    }

    fn loads(&self, id: TermId) -> impl Iterator<Item = TermId> {
        self.uses(id).into_iter().flat_map(|uses| &uses.loads).copied().take(MOST_COMPARED)
    }

    fn is_unused(&self, id: TermId) -> bool {
        let name = self.program[id].name();
        self.uses(id).is_some_and(|uses| uses.loads.is_empty()) && name != "self" && !name.starts_with('_')
    }

    /// The `for` whose target holds a stored name.
    fn loop_of(&self, store: TermId) -> Option<TermId> {
        let statement = self.program.statement_of(store)?;
        let target = self.program.child(statement, Role::Target)?;
        (self.program[statement].kind == Kind::For && self.program.contains(target, store))
            .then_some(statement)
    }

    /// How the variable first gets its value.
    fn binder(&self, id: TermId) -> u8 {
        let program = self.program;
        match self.stores(id).next() {
            None if self.at[id].is_none() => 0,
            None if program[id].kind == Kind::Attribute => 1,
            None => 2 + u8::from(BUILTINS.contains(&program[id].name())),
            Some(store) if self.loop_of(store).is_some() => 4,
            Some(store) => 5 + program[store].kind as u8,
        }
    }
}

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    let variables = Variables::of(facts.program);
    describe_uses(&variables, sheet);
    describe_neglect(&variables, sheet);
    describe_loops(&variables, sheet);
    describe_against_failure(facts, &variables, sheet);
}

fn describe_uses(variables: &Variables, sheet: &mut Sheet) {
    let program = variables.program;
    let is_name = |id: TermId| program[id].kind == Kind::Name;
    sheet.category("bound by", &[FirstChild, SecondChild], |id| variables.binder(id));
    sheet.amount("stores", &[FirstChild], |id| count(variables.stores(id).count()));
    sheet.amount("loads", &[FirstChild], |id| count(variables.loads(id).count()));
    sheet.amount("earlier stores", &[FirstChild], |id| {
        count(variables.stores(id).filter(|&other| other < id).count())
    });
    sheet.amount("later loads", &[FirstChild], |id| {
        count(variables.loads(id).filter(|&other| other > id).count())
    });
    sheet.amount("hides a builtin", &[Around], |id| {
        variables.at[id].is_some_and(|(scope, name)| scope.is_some() && BUILTINS.contains(&name))
            && variables.stores(id).next().is_some()
    });
    let scope_of = scopes(program);
    sheet.amount("from an outer scope", &[Around], |id| {
        is_name(id)
            && variables.stores(id).any(is_name)
            && variables.at[id].is_some_and(|(scope, _)| scope != Some(scope_of(id)))
    });
    sheet.amount("also an attribute or a global", &[Around], |id| {
        let Some((scope @ Some(_), name)) = variables.at[id] else { return false };
        let others = [None, Some(program.files[0].root)].into_iter().filter(|&other| other != scope);
        others.filter_map(|other| variables.uses.get(&(other, name))).any(|uses| !uses.stores.is_empty())
    });
    sheet.amount("updates itself", &[Around], |id| {
        let statement = program.statement_of(id).filter(|&statement| !program[statement].kind.is_compound());
        program[id].context == Context::Store
            && statement.is_some_and(|statement| {
                program[statement].kind == Kind::AugAssign
                    || variables.loads(id).any(|load| program.contains(statement, load))
            })
    });
}

/// Values that nothing reads, names that nothing sets, and the names that they resemble.
fn describe_neglect(variables: &Variables, sheet: &mut Sheet) {
    let program = variables.program;
    let is_unset = |id| variables.binder(id) == 2;
    let (mut unused, mut unused_nearby) = (PerTerm::<u8>::new(program), PerTerm::<u8>::new(program));
    let mut odd_names = Vec::new();
    let scope_of = scopes(program);
    for id in program.ids().filter(|&id| !program.file_of(id).is_test) {
        if variables.is_unused(id) {
            unused.raise(program, id, 1 + u8::from(program[id].kind == Kind::Arg));
            let scope = scope_of(id);
            unused_nearby[scope] = unused_nearby[scope].max(u8::from(scope != id));
        }
        if (variables.is_unused(id) || is_unset(id)) && odd_names.len() < 12 {
            odd_names.push(program[id].name());
        }
    }
    sheet.amounts("never read", &[Within, Around, Enclosing, Previous], &unused);
    sheet.amount("something unread in its function", &[], |id| unused_nearby[scope_of(id)]);
    sheet.amount("never set", &[Within, Around, Program], is_unset);
    sheet.amount("resembles a neglected name", &[], |id| {
        odd_names.iter().map(|odd| resemblance(program[id].name(), odd)).max().unwrap_or(0)
    });
    sheet.amount("set again before it is read", &[Around], |id| {
        let next_store = variables.stores(id).find(|&store| store > id);
        let end =
            next_store.and_then(|store| program.statement_of(store)).map(|statement| program[statement].end);
        program[id].context == Context::Store
            && end.is_some_and(|end| !variables.loads(id).any(|load| id < load && load < end))
    });
}

fn describe_loops(variables: &Variables, sheet: &mut Sheet) {
    let program = variables.program;
    let in_loop = |id: TermId| program[id].parent.filter(|&parent| program[parent].kind.is_loop());
    let innermost = PerTerm::inherited(program, |id, above| in_loop(id).or(above));
    let innermost = |id| innermost[id];
    let loops = |id| variables.stores(id).filter_map(|store| variables.loop_of(store));
    sheet.amount("loop variable outside its loop", &[Around], |id| {
        loops(id).next().is_some() && !loops(id).any(|owner| program.contains(owner, id))
    });
    sheet.amount("loop variable set again", &[Around], |id| {
        program[id].context == Context::Store
            && loops(id).any(|owner| program.contains(owner, id) && variables.loop_of(id) != Some(owner))
    });
    sheet.amount("changes in its loop", &[Within, Around], |id| {
        innermost(id).is_some_and(|outer| variables.stores(id).any(|store| program.contains(outer, store)))
    });
    sheet.amount("is what its loop runs over", &[Around], |id| {
        let iterated = innermost(id).and_then(|outer| program.child(outer, Role::Iter));
        iterated.is_some_and(|iterated| {
            !program.contains(iterated, id)
                && variables.loads(id).any(|load| program.contains(iterated, load))
        })
    });
    sheet.amount("read after its loop", &[Around], |id| {
        program[id].context == Context::Store
            && innermost(id).is_some_and(|outer| variables.loads(id).any(|load| load >= program[outer].end))
    });
}

/// The other uses of the variables that the failure involves.
fn describe_against_failure(facts: &Facts, variables: &Variables, sheet: &mut Sheet) {
    let program = facts.program;
    let mut involved = FxHashMap::default();
    for (&term, &distance) in &facts.slice.terms {
        if let Some(variable) = variables.at[term].filter(|_| program[term].role != Role::Func) {
            let near = involved.entry(variable).or_insert(0);
            *near = nearness(distance).max(*near);
        }
    }
    let failing: FxHashSet<_> = facts
        .failure
        .into_iter()
        .flat_map(|id| program.subtree(id))
        .filter_map(|id| variables.at[id])
        .collect();
    sheet.amount("variable in the slice", &[Within, Around], |id| {
        variables.at[id].and_then(|variable| involved.get(&variable).copied()).unwrap_or(0)
    });
    let is_failing = |id| variables.at[id].is_some_and(|variable| failing.contains(&variable));
    sheet.amount("variable of the failure", &[Within, Around], is_failing);
    sheet.amount("sets a variable of the failure", &[Around], |id| {
        is_failing(id) && program[id].context == Context::Store
    });
    let kind =
        PerTerm::of(program, |id| values::sampled(facts.recording, id).next_back().map(|value| value.kind));
    sheet.amount("variable changes type", &[Around], |id| {
        let mut kinds = variables.stores(id).filter_map(|store| kind[store]);
        kinds.next().is_some_and(|first| kinds.any(|other| other != first))
    });
}
