//! What kept a statement from running.

use std::iter::successors;

use crate::run::{Action, CallId, Ending, EventId, Reason, Run};
use crate::syntax::{FileId, Kind, Role, TermId};

/// The names by which a program runs its code in another process, where no trace follows.
const ELSEWHERE: &[&str] = &["multiprocessing", "ProcessPoolExecutor", "fork"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    /// An `if` always went the other way, a loop made no turn, or a `match` chose no such case.
    Decision(TermId),
    /// A `return`, `break` or `continue` came first, with the decision that led to it.
    Jump(EventId, Option<EventId>),
    /// An exception came first and was caught, by its place among the swallowed.
    Caught(usize),
    /// The run crashed, was stopped, or exited in this statement.
    End(TermId),
    /// This handler caught nothing.
    NothingCaught(TermId),
    /// This function's body never began, with a line that only names it.
    NeverCalled(TermId, Option<TermId>),
    /// The function's call was not reached; the next obstacle says why.
    CallNotReached(TermId, TermId),
    /// The trace does not show what happened after this statement began.
    Unknown(TermId),
}

impl Run {
    pub(crate) fn has_reached(&self, node: TermId) -> bool {
        self.program.subtree(node).any(|part| self.recording.profile(part).count > 0)
    }

    /// Whether a line of the file that the trace does not show is one that never ran.
    pub(crate) fn shows_all_of(&self, file: FileId) -> bool {
        let imports = self
            .program
            .terms
            .iter()
            .filter(|it| matches!(it.kind, Kind::Alias | Kind::ImportFrom | Kind::Attribute));
        let mut names = imports.filter_map(|import| import.name().split('.').next());
        self.ending != Ending::SyntaxError
            && self.program.files.get(file.0 as usize).is_some_and(|file| !self.untraced.contains(&file.name))
            && !names.any(|name| ELSEWHERE.contains(&name))
    }

    /// The statements of a file that never ran, in order.
    pub(crate) fn unreached(&self, file: FileId) -> Vec<TermId> {
        if !self.shows_all_of(file) {
            return Vec::new();
        }
        let nodes = self.program.subtree(self.program.file(file).root);
        nodes.filter(|&id| self.program[id].kind.is_statement() && !self.has_reached(id)).collect()
    }
}

/// From the statement outwards. The last is the one that decided.
pub(crate) fn obstacles(run: &Run, statement: TermId) -> Vec<Obstacle> {
    let mut found = vec![obstacle(run, statement)];
    while let Some(&Obstacle::CallNotReached(_, call)) = found.last() {
        let next = obstacle(run, run.program.statement_of(call).unwrap_or(call));
        if found.contains(&next) {
            break;
        }
        found.push(next);
    }
    found
}

fn obstacle(run: &Run, node: TermId) -> Obstacle {
    let program = &run.program;
    let (role, Some(parent)) = (program[node].role, program[node].parent) else {
        return Obstacle::Unknown(node);
    };
    let is_alternative = matches!(role, Role::Handlers | Role::Cases);
    let earlier = program.children(parent, role).rfind(|&other| other < node && run.has_reached(other));
    if let Some(earlier) = earlier.filter(|_| !is_alternative) {
        return way_out(run, earlier, earlier);
    }
    let is_clause = matches!(program[parent].kind, Kind::ExceptHandler | Kind::MatchCase);
    if is_clause || !run.has_reached(parent) {
        return obstacle(run, parent);
    }
    let has_decided =
        run.recording.profile(parent).events.iter().any(|&id| run.recording[id].action == Action::Decided);
    match (program[parent].kind, role) {
        (Kind::FunctionDef | Kind::AsyncFunctionDef, _) => uncalled(run, parent),
        (_, Role::Handlers) => Obstacle::NothingCaught(node),
        (Kind::Match, _) => Obstacle::Decision(parent),
        (Kind::If, _) | (Kind::For | Kind::AsyncFor | Kind::While, Role::Body) if has_decided => {
            Obstacle::Decision(parent)
        }
        // A loop's own `break` skips its `else`, and so does an error that a `try` itself catches.
        _ => way_out(run, parent, program.child(parent, Role::Body).unwrap_or(parent)),
    }
}

/// How the run last left `statement` without finishing it. Loops and handlers outside `inner` count as beyond it.
fn way_out(run: &Run, statement: TermId, inner: TermId) -> Obstacle {
    let (program, recording) = (&run.program, &run.recording);
    let call = |id: CallId| &recording.calls[id.0 as usize];
    let is_during = |&id: &EventId| {
        let callers = successors(Some(call(recording[id].call)), |inner| inner.caller.map(call));
        callers
            .filter_map(|call| call.site)
            .chain([recording[id].term])
            .any(|at| program.contains(statement, at))
    };
    let leaves = |&id: &TermId| {
        let mut between =
            program.ancestors(id).take_while(|&outer| outer >= inner).map(|outer| program[outer].kind);
        match program[id].kind {
            Kind::Return => !between.any(Kind::is_function),
            Kind::Break => !between.any(Kind::is_loop),
            Kind::Continue => statement == inner && !between.any(Kind::is_loop),
            _ => false,
        }
    };
    let jumps =
        program.subtree(statement).filter(leaves).filter_map(|id| recording.profile(id).events.last());
    let jumps =
        jumps.filter(|&&id| matches!(recording[id].action, Action::Returned | Action::Jumped)).map(|&id| {
            let is_own = |&it: &EventId| {
                recording[it].action == Action::Decided && program.contains(statement, recording[it].term)
            };
            (id, Obstacle::Jump(id, recording[id].linked(Reason::Control).find(is_own)))
        });
    let caught = recording.swallowed.iter().enumerate().filter(|(_, it)| {
        let is_own_handler =
            statement != inner && program[recording[it.caught].term].parent == Some(statement);
        is_during(&it.raised) && (is_own_handler || !is_during(&it.caught))
    });
    let last = recording.events.len().checked_sub(1).map(|last| EventId(last as u32));
    let has_exit = program.ids().any(|id| {
        let is_exit = matches!(program.callee_name(id), Some("exit" | "quit" | "_exit"))
            || program[id].kind == Kind::Raise;
        is_exit && program.statement_of(id).is_some_and(|exit| run.has_reached(exit))
    });
    let end = recording.failure.or(last.filter(|_| has_exit)).filter(is_during);
    let ways = end.map(|id| (id, Obstacle::End(statement))).into_iter();
    let ways = ways.chain(jumps).chain(caught.map(|(place, it)| (it.raised, Obstacle::Caught(place))));
    ways.max_by_key(|&(id, _)| id).map_or(Obstacle::Unknown(statement), |(_, way)| way)
}

fn uncalled(run: &Run, function: TermId) -> Obstacle {
    let program = &run.program;
    let class = program[function].parent.filter(|_| program[function].name() == "__init__");
    let name = program[class.unwrap_or(function)].name();
    let is_mention = |&id: &TermId| {
        matches!(program[id].kind, Kind::Name | Kind::Attribute)
            && program[id].name() == name
            && !program.contains(function, id)
    };
    let mentions = || program.ids().filter(is_mention);
    let is_unreached =
        |&id: &TermId| program.statement_of(id).is_some_and(|statement| !run.has_reached(statement));
    let is_bare = |&id: &TermId| program[id].parent.is_some_and(|parent| program[parent].kind == Kind::Expr);
    match mentions().filter(|&id| program[id].role == Role::Func).find(is_unreached) {
        Some(callee) => Obstacle::CallNotReached(function, callee),
        None => Obstacle::NeverCalled(function, mentions().find(is_bare)),
    }
}
