//! "Why did this line never run?": where the run turned away, and then with what values.

use super::build::terms_of;
use super::hints::{quoted, when};
use super::{Asked, Diagnosis};
use crate::error::{Error, Result};
use crate::run::{Action, Ending, EventId, Reason, Run};
use crate::slice::{Obstacle, Slice, Trail, obstacles};
use crate::syntax::{FileId, Kind, LineNumber, Role, TermId, place};
use crate::text::cells::truncate;
use crate::text::words::count;

const VALUE_WIDTH: usize = 80;

impl Diagnosis {
    /// Explains why a line of the script never ran, instead of any failure.
    pub(crate) fn about_line(self, line: u32) -> Result<Self> {
        let run = &self.run;
        let statement = statement_on(run, line)?;
        let (asked, line) = (Asked::WhyNot(line), LineNumber::of(&run.program.files[0].text, line));
        let (start, ladder) = match run.recording.profile(statement).count {
            _ if !run.has_reached(statement) && !run.shows_all_of(FileId::SCRIPT) => {
                let cause = "part of the program may have run where rootward does not trace it";
                return Err(Error::Usage(format!("it is not known whether line {line} ran: {cause}")));
            }
            _ if !run.has_reached(statement) => why_not(run, statement),
            times => {
                let told = format!("Line {line} did run: it was reached {}.", count(times.max(1), "time"));
                (Trail::new(run).nearest(None, statement), vec![told])
            }
        };
        let slice = terms_of(&Slice::new(&run.program, &run.recording, start.as_slice()));
        Ok(Self { start, slice, asked: Some(asked), ..self }.explained(ladder))
    }
}

/// Of several on the line, one that never ran. An `else:` or `except:` stands for what it holds.
fn statement_on(run: &Run, line: u32) -> Result<TermId> {
    let program = &run.program;
    let script = program.files.first().ok_or_else(|| Error::Usage("the program did not start".into()))?;
    let text = script.text.lines().nth(line as usize - 1).unwrap_or_default().trim();
    let statements = || program.subtree(script.root).filter(|&id| program[id].kind.is_statement());
    let covering =
        || statements().filter(|&id| (program[id].span.line..=program.header(id).end_line).contains(&line));
    let next = || {
        statements()
            .find(|&id| program[id].span.line > line)
            .filter(|_| !text.is_empty() && !text.starts_with('#'))
    };
    let found = covering().find(|&id| !run.has_reached(id)).or(covering().next()).or_else(next);
    let line = LineNumber::of(&script.text, line);
    found.ok_or_else(|| Error::Usage(format!("there is no statement on line {line} of {}", script.name)))
}

/// Where the trail starts, and the rungs: what decided, and then its values.
pub(crate) fn why_not(run: &Run, statement: TermId) -> (Option<EventId>, Vec<String>) {
    let mut opening = format!("Line {} never ran.", run.program.line(run.program[statement].span));
    let (mut start, mut values) = (None, None);
    for obstacle in obstacles(run, statement) {
        let cause;
        (start, cause, values) = account(run, obstacle);
        opening = format!("{opening} {cause}");
    }
    (start, [opening].into_iter().chain(values).collect())
}

fn account(run: &Run, obstacle: Obstacle) -> (Option<EventId>, String, Option<String>) {
    let (program, recording) = (&run.program, &run.recording);
    let last = |term: TermId| Trail::new(run).nearest(None, term);
    match obstacle {
        Obstacle::Decision(statement) => decision(run, statement),
        Obstacle::Jump(jump, decided) => {
            let cause = format!("{} came first.", named(run, recording[jump].term));
            (decided.or(Some(jump)), cause, decided.and_then(|decided| outcome_of(run, decided)))
        }
        Obstacle::Caught(place) => {
            let error = &recording.swallowed[place];
            let (raiser, handler) =
                (named(run, recording[error.raised].term), at(run, recording[error.caught].term));
            let cause =
                format!("{raiser} raised {}, and the `except` on {handler} caught it.", error.type_name);
            let values =
                format!("It failed{}: {}", when(run, error.raised), truncate(&error.message, VALUE_WIDTH));
            (Some(error.raised), cause, Some(values).filter(|_| !error.message.is_empty()))
        }
        Obstacle::End(statement) => {
            let how = match (run.ending, &run.exception) {
                (Ending::Stopped, _) => "was stopped".into(),
                (_, Some(exception)) => format!("failed with {}", exception.type_name),
                _ => "ended".into(),
            };
            let cause = format!("The program {how} before that, during {}.", named(run, statement));
            (recording.failure.or_else(|| last(statement)), cause, None)
        }
        Obstacle::NothingCaught(handler) => {
            let body = program[handler].parent.and_then(|attempt| program.child(attempt, Role::Body));
            (body.and_then(last), format!("No error reached {}.", named(run, handler)), None)
        }
        Obstacle::NeverCalled(function, Some(mention)) => {
            let name = program[function].name();
            let values = format!(
                "On {}, `{name}` is only named. A call needs brackets: `{name}(…)`.",
                at(run, mention)
            );
            (last(function), format!("It is in `{name}`, which was never called."), Some(values))
        }
        Obstacle::NeverCalled(function, None) => {
            let name = program[function].name();
            let call = program.ids().find(|&id| {
                program.callee_name(id) == Some(name) && !recording.profile(id).events.is_empty()
            });
            let cause = match call {
                Some(call) => format!(
                    "The body of {} never began, even with {}.",
                    named(run, function),
                    named(run, call)
                ),
                None => {
                    format!("It is in `{name}`, which was defined on {} but never called.", at(run, function))
                }
            };
            (last(function), cause, None)
        }
        Obstacle::CallNotReached(function, callee) => {
            let (name, site) = (program[function].name(), at(run, callee));
            (None, format!("`{name}` was never called: its call on {site} was not reached."), None)
        }
        Obstacle::Unknown(statement) if program[statement].kind == Kind::Module => {
            (None, "No step of the program ran.".into(), None)
        }
        Obstacle::Unknown(statement) => {
            (last(statement), format!("The run never got past {}.", named(run, statement)), None)
        }
    }
}

fn decision(run: &Run, statement: TermId) -> (Option<EventId>, String, Option<String>) {
    let (program, recording) = (&run.program, &run.recording);
    let (profile, head) = (recording.profile(statement), named(run, statement));
    let decided = profile.events.iter().copied().rfind(|&id| recording[id].action == Action::Decided);
    let given = [Role::Iter, Role::Subject].into_iter().find_map(|role| program.child(statement, role));
    let given = given.and_then(|term| recording.profile(term).events.last().copied());
    let gave = given.and_then(|id| {
        let (term, value) = (recording[id].term, truncate(&recording[id].value.as_ref()?.text, VALUE_WIDTH));
        Some(format!("{} gave {value}{}.", quoted(program, term), when(run, id)))
    });
    let (way, values) =
        (if profile.taken == 0 { "false" } else { "true" }, decided.and_then(|id| outcome_of(run, id)));
    match program[statement].kind {
        Kind::Match => (given, format!("{head} never chose that case."), gave),
        Kind::For | Kind::AsyncFor => {
            (decided, format!("The loop {head} had no items, so it made no turn."), gave)
        }
        Kind::While => {
            (decided, format!("The loop {head} was false from the start, so it made no turn."), values)
        }
        _ if profile.count > 1 => {
            let cause = format!("{head} was {way} each time that it was decided.");
            (decided, cause, values.map(|values| format!("The last time, {values}")))
        }
        _ => (decided, format!("{head} was {way}."), values),
    }
}

/// "`age > 17` was false when `age` was 12." Of an `and` or an `or`, each part that was worked out is told.
fn outcome_of(run: &Run, decided: EventId) -> Option<String> {
    let (program, recording) = (&run.program, &run.recording);
    let test = program.child(recording[decided].term, Role::Test)?;
    let mut waiting: Vec<_> =
        recording[decided].linked(Reason::Operand).filter(|&id| recording[id].term == test).collect();
    let mut parts = Vec::new();
    while let Some(id) = waiting.pop() {
        let event = &recording[id];
        let inner = event
            .links
            .iter()
            .map(|link| link.to)
            .filter(|&to| program[recording[to].term].parent == Some(event.term));
        match program[event.term].kind {
            Kind::BoolOp | Kind::UnaryOp if inner.clone().next().is_some() => waiting.extend(inner),
            _ => parts.push(id),
        }
    }
    parts.sort_unstable();
    parts.dedup();
    let told = parts.into_iter().filter_map(|id| {
        let value = truncate(&recording[id].value.as_ref()?.text, VALUE_WIDTH);
        Some(format!("{} was {value}{}.", quoted(program, recording[id].term), when(run, id)))
    });
    Some(told.collect::<Vec<_>>().join(" ")).filter(|told| !told.is_empty())
}

fn at(run: &Run, term: TermId) -> String {
    place(&run.program, run.program[term].span)
}

fn named(run: &Run, term: TermId) -> String {
    format!("{} on {}", quoted(&run.program, term), at(run, term))
}

#[cfg(test)]
mod tests {
    use crate::diagnosis::Diagnosis;
    use crate::tracer::trace_source;

    #[test]
    fn each_obstacle_is_named_with_its_values() {
        for (source, line, starts_on, words) in [
            ("n = 7\nif n > 5:\n    pass\nelif n > 6:\n    pass\n", 5, 2, "`n > 5` was True when `n` was 7"),
            ("a, b = 1, 2\nif a < b and b > 3:\n    pass\n", 3, 2, "`b` was 2. `b > 3` was False when"),
            ("n = 7\nif n:\n    pass\nelse:\n    pass\n", 4, 2, "`n` was 7"),
            ("n = 0\nif n: print(n)\n", 2, 2, "`if n` on line 2 was false"),
            ("n = 5\nfor i in range(n, 0):\n    pass\n", 3, 2, "gave range(5, 0) when `n` was 5"),
            ("n = 5\nwhile n < 0:\n    pass\n", 3, 2, "false from the start"),
            ("for i in [1]:\n    break\nelse:\n    pass\n", 4, 2, "`break` on line 2 came first"),
            (
                "for i in [1]:\n    if i:\n        continue\n    pass\n",
                4,
                2,
                "`continue` on line 3 came first",
            ),
            ("def f(n):\n    if n < 3:\n        return\n    pass\nf(1)\n", 4, 2, "when `n` was 1"),
            ("def f():\n    pass\nf\n", 2, 1, "On line 3, `f` is only named"),
            ("def f():\n    pass\nn = 0\nif n:\n    f()\n", 2, 4, "its call on line 5 was not reached"),
            ("def f():\n    g()\ndef g():\n    f()\n", 2, 0, "`g` was never called"),
            ("def f():\n    yield 1\nf()\n", 2, 1, "never began"),
            (
                "def f():\n    int('x')\ntry:\n    f()\n    pass\nexcept:\n    pass\n",
                5,
                2,
                "raised ValueError",
            ),
            ("try:\n    int('x')\nexcept:\n    pass\nelse:\n    pass\n", 6, 2, "raised ValueError"),
            ("try:\n    n = 1\nexcept OSError:\n    pass\n", 4, 2, "No error reached `except OSError`"),
            ("n = 1 / 0\npass\n", 2, 1, "failed with ZeroDivisionError"),
            ("import sys\nsys.exit(0)\npass\n", 3, 2, "ended before that"),
            ("for i in [1, 2]:\n    print(i)\n", 2, 2, "did run: it was reached 2 times"),
        ] {
            let found = Diagnosis::of_run(trace_source(source, ""), 4).about_line(line).unwrap();
            let (told, start) =
                (found.explanation.join(" "), found.failure_span().map_or(0, |span| span.line));
            assert!(told.contains(words) && start == starts_on, "{source}\nfrom line {start}: {told}");
        }
    }

    #[test]
    fn every_statement_that_ran_is_known_to_have() {
        let source = "'doc'\nimport os\ndef f():\n    'doc'\n    global n\n    m: int\n    pass\nclass A:\n    'doc'\n    pass\nf()\ntry:\n    pass\nfinally:\n    ...\n";
        assert_eq!(trace_source(source, "").unreached(crate::syntax::FileId::SCRIPT), []);
    }
}
