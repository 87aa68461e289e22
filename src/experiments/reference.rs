//! The search for a small input on which a program and a correct solution differ.
//!
//! The reference runs untraced, in a sandbox of its own. Only its output leaves this file, as tests.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;

use super::inputs::{Datum, Variation, calls_of};
use super::search::{LONGEST_ORIGINAL, budget_after};
use crate::error::{Error, Result};
use crate::run::Run;
use crate::sandbox::{Attempt, Bench, Fate, Pool, Scratch};
use crate::suite::{Compare, Suite, Test, TestOutcome};
use crate::syntax::{Kind, Program, Role, parse};
use crate::tracer::Job;

/// The inputs that are made, and the lines that running them may cost. The first third stay like the given one.
const MOST_TRIES: u64 = 3_000;
const BUDGET: u64 = 15_000_000;
/// After a difference: the tries for making it smaller, and for tests around it.
const SHRINKING_TRIES: usize = 500;
const NEARBY_TRIES: usize = 60;
const SPARE_LINES: u64 = 20_000;
/// A program may be this much slower than the reference before it seems not to end.
const SLOWER: u64 = 10;
const MOST_FAILING: usize = 3;
const MOST_PASSING: usize = 8;
/// What is typed for a reference that wants more than was given, and how often.
const ANSWERS: [&str; 7] = ["3", "1 2 3", "1 2", "abc", "1 2 3 4", "0", ""];
const MOST_ANSWERS: usize = 12;

pub(crate) struct Reference(pub(crate) Scratch);

/// Tests that the reference passes. If the program fails any, the first is the smallest.
pub(crate) struct Comparison {
    pub(crate) suite: Suite,
    pub(crate) is_of_calls: bool,
    pub(crate) inputs_tried: u64,
}

/// One input, on which the reference ended well.
#[derive(Clone)]
struct Round {
    input: Datum,
    test: Test,
    outcome: TestOutcome,
    error: Option<String>,
}

struct Contest<'a> {
    reference: (Bench<'a>, &'a Scratch),
    student: (Bench<'a>, &'a Scratch),
    rules: Compare,
    job: &'a Job,
    progress: &'a dyn Fn(usize, usize),
    /// The lines that the reference may run.
    lines: u64,
    /// An input that the reference does not read to its end has lost its shape, unless the given one was so.
    may_leave_input: bool,
    seen: FxHashSet<String>,
    /// The rounds that each showed a new behaviour, to be varied further.
    rounds: Vec<Round>,
    behaviours: FxHashSet<(String, u64)>,
    spent: u64,
    compared: u64,
    /// Why the first input could not be used.
    trouble: Option<String>,
}

impl Reference {
    /// Reads it, and the files that it names, before the student's run can change any.
    pub(crate) fn at(path: &Path, job: &Job) -> Result<Self> {
        Scratch::around(&Job { script: path.into(), ..job.clone() }).map(Self)
    }

    /// The student's files, if nothing that must stay hidden could come out of a search from this run.
    pub(crate) fn rival(&self, path: &Path, job: &Job, run: &Run) -> Result<Scratch> {
        let text = self.0.script_text();
        let is_it = |other: &Path| other.canonicalize().ok() == path.canonicalize().ok();
        let has_read = run.surroundings.files.iter().any(|opened| is_it(&opened.path));
        let has_imported = run.program.files.iter().skip(1).any(|file| file.text == text);
        match &run.surroundings.unrepeatable {
            _ if has_imported || (has_read && !is_it(&job.script)) => {
                Err(untestable("the program reads the reference itself"))
            }
            _ if run.surroundings.has_secrets => Err(untestable("the program read a password")),
            Some(reason) => Err(untestable(reason)),
            None => Ok(Scratch::of_run(job, run)?.closed_to(path)),
        }
    }

    pub(crate) fn compare(
        &self,
        pool: &Pool,
        (job, student, given): (&Job, &Scratch, &[u8]),
        rules: Compare,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Comparison> {
        let programs = [&self.0, student].map(|scratch| {
            let mut program = Program::default();
            // Without its terms a program still runs, and only gives no constants.
            let _ = parse(&mut program, "", &scratch.script_text());
            program
        });
        let mut contest = Contest {
            reference: (pool.bench_for(job)?, &self.0),
            student: (pool.bench_for(job)?, student),
            rules,
            job,
            progress,
            lines: LONGEST_ORIGINAL,
            may_leave_input: true,
            seen: FxHashSet::default(),
            rounds: Vec::new(),
            behaviours: FxHashSet::default(),
            spent: 0,
            compared: 0,
            trouble: None,
        };
        let mut tests = Vec::new();
        if !programs.iter().all(reads_input) {
            let calls =
                calls_of(&programs[0], &programs[1]).into_iter().map(|calls| contest.first_call(calls));
            let seeds: Vec<_> = calls.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
            tests = contest.search(&programs, seeds)?;
        }
        if tests.first().is_none_or(|first| !first.differs() && acts_when_loaded(&programs[0])) {
            let typed = contest.completed(String::from_utf8_lossy(given).into_owned())?;
            let given = Datum::of_lines(&typed);
            let rounds = contest.search(&programs, vec![given.clone().with_sizes(), given])?;
            tests = if rounds.is_empty() { tests } else { rounds };
        }
        let Some(first) = tests.first() else {
            return Err(untestable(contest.trouble.as_deref().unwrap_or("no input suits the reference")));
        };
        if first.differs() {
            contest.reference.0 = pool.bench_for(&Job { random_seed: Some(1), ..job.clone() })?;
            if without_prompts(&contest.ask(&first.input)?) != first.test.expected() {
                return Err(untestable("the reference's output changes from one run to the next"));
            }
        }
        let (is_of_calls, inputs_tried) = (first.input.is_call(), contest.compared);
        Ok(Comparison {
            suite: Suite::numbered(tests.into_iter().map(|round| round.test)),
            is_of_calls,
            inputs_tried,
        })
    }
}

impl Round {
    fn differs(&self) -> bool {
        self.outcome != TestOutcome::Passed
    }

    fn fails_like(&self, other: &Self) -> bool {
        (self.outcome, &self.error) == (other.outcome, &other.error)
    }
}

impl Contest<'_> {
    fn test(&self, input: &Datum, expected: &str) -> Test {
        let make = if input.is_call() { Test::of_call } else { Test::of_input };
        make(&input.text(), expected, self.rules)
    }

    /// What the reference does.
    fn ask(&mut self, input: &Datum) -> Result<Attempt> {
        (self.progress)(self.seen.len().min(MOST_TRIES as usize), MOST_TRIES as usize);
        if self.job.control.stop.load(Relaxed) {
            return Err(Error::Cancelled("stopped before the program had been compared with the reference"));
        }
        let attempt =
            self.test(input, "").attempt(&mut self.reference.0, self.reference.1, self.lines)?.attempt;
        self.spent += attempt.cost();
        Ok(attempt)
    }

    /// Nothing for an input that was tried before, or that says nothing of the program.
    fn play(&mut self, input: Datum) -> Result<Option<Round>> {
        let text = input.text();
        self.spent += 20 * text.len() as u64;
        if !self.seen.insert(text) {
            return Ok(None);
        }
        let right = self.ask(&input)?;
        if let Some(trouble) = trouble_with(&right, self.may_leave_input) {
            self.trouble.get_or_insert(format!("the reference {trouble}"));
            return Ok(None);
        }
        // The wording of prompts is the student's own.
        let test = self.test(&input, &without_prompts(&right));
        let tried = test.attempt(&mut self.student.0, self.student.1, SLOWER * right.steps + SPARE_LINES)?;
        self.spent += tried.attempt.cost();
        if let Fate::Refused(action) = tried.attempt.fate() {
            self.trouble
                .get_or_insert(format!("the program tries to {action}, which the guards do not allow"));
            return Ok(None);
        }
        let is_verbatim = tried.outcome == TestOutcome::Wrong && tried.attempt.stdout == right.stdout;
        let round = match is_verbatim {
            true => Round {
                test: self.test(&input, &right.stdout),
                input,
                outcome: TestOutcome::Passed,
                error: None,
            },
            false => Round {
                input,
                test,
                outcome: tried.outcome,
                error: tried.attempt.failure.map(|it| it.type_name),
            },
        };
        self.compared += 1;
        if self.behaviours.insert((right.stdout, tried.attempt.steps)) {
            self.rounds.push(round.clone());
        }
        Ok(Some(round))
    }

    /// The first call that suits both programs, or else the reference.
    fn first_call(&mut self, calls: Vec<Datum>) -> Result<Option<Datum>> {
        let mut suiting = None;
        for call in calls {
            if self.spent < BUDGET / 3 && trouble_with(&self.ask(&call)?, true).is_none() {
                let tried = self.test(&call, "").attempt(&mut self.student.0, self.student.1, SPARE_LINES)?;
                if !tried
                    .attempt
                    .failure
                    .is_some_and(|it| matches!(&*it.type_name, "TypeError" | "AttributeError"))
                {
                    return Ok(Some(call));
                }
                suiting.get_or_insert(call);
            }
        }
        Ok(suiting)
    }

    /// Adds lines for as long as the reference asks for more.
    fn completed(&mut self, mut typed: String) -> Result<String> {
        let wants_more =
            |attempt: &Attempt| attempt.failure.as_ref().is_some_and(|it| it.type_name == "EOFError");
        if !wants_more(&self.ask(&Datum::of_lines(&typed))?) {
            return Ok(typed);
        }
        for _ in 0..MOST_ANSWERS {
            let mut accepted = None;
            for longer in ANSWERS.map(|answer| format!("{}{answer}\n", Datum::of_lines(&typed).text())) {
                match self.ask(&Datum::of_lines(&longer))? {
                    attempt if attempt.fate() == Fate::Finished => return Ok(longer),
                    attempt if wants_more(&attempt) => accepted = accepted.or(Some(longer)),
                    _ => {}
                }
            }
            let Some(longer) = accepted else { break };
            typed = longer;
        }
        Ok(typed)
    }

    /// The rounds to keep as tests: a few that differ, if any does, and then a few that agree.
    fn search(&mut self, programs: &[Program], seeds: Vec<Datum>) -> Result<Vec<Round>> {
        let Some(first) = seeds.first() else { return Ok(Vec::new()) };
        (self.rounds, self.spent, self.lines) = (Vec::new(), 0, LONGEST_ORIGINAL);
        let given = self.ask(first)?;
        (self.lines, self.may_leave_input) = (budget_after(given.steps, SPARE_LINES), given.input_left);
        let mut variation = Variation::new(programs, &seeds);
        let Some(found) = self.find(&seeds, &mut variation)? else {
            // One that seemed not to end is left to the tests' own clock, unless its input is simply large.
            let is_modest = |round: &Round| {
                seeds.contains(&round.input) || round.input.numbers().all(|it| it.unsigned_abs() <= 20)
            };
            let endless = self.rounds.iter().filter(|round| round.differs() && is_modest(round));
            return Ok(
                self.with_passing(Vec::from_iter(endless.min_by_key(|it| it.input.text().len()).cloned()))
            );
        };
        let mut failing = vec![self.shrink(found)?];
        for _ in 0..NEARBY_TRIES {
            let input = variation.next(&[failing[0].input.clone(), seeds[0].clone()]);
            let round = if self.spent < 2 * BUDGET { self.play(input)? } else { None };
            failing
                .extend(round.filter(|round| round.fails_like(&failing[0]) && failing.len() < MOST_FAILING));
        }
        Ok(self.with_passing(failing))
    }

    fn find(&mut self, seeds: &[Datum], variation: &mut Variation) -> Result<Option<Round>> {
        // The last of a script's seeds has no sizes, and varying that can break the input's shape.
        let mut parents = seeds[..if seeds[0].is_call() { seeds.len() } else { 1 }].to_vec();
        for turn in 0..MOST_TRIES {
            if self.spent > BUDGET {
                break;
            } else if !variation.is_bold && (turn > MOST_TRIES / 3 || self.spent > BUDGET / 3) {
                variation.is_bold = true;
                parents.splice(1..1, seeds.last().cloned());
            }
            let (input, known) = (
                seeds.get(turn as usize).cloned().unwrap_or_else(|| variation.next(&parents)),
                self.rounds.len(),
            );
            match self.play(input)? {
                Some(round) if round.differs() && round.outcome != TestOutcome::Stopped => {
                    return Ok(Some(round));
                }
                Some(round) if !round.differs() && self.rounds.len() > known => parents.push(round.input),
                _ => {}
            }
        }
        Ok(None)
    }

    fn shrink(&mut self, mut smallest: Round) -> Result<Round> {
        let limit = self.seen.len() + SHRINKING_TRIES;
        'smaller: loop {
            let current = smallest.input.clone();
            for input in current.smaller() {
                if self.seen.len() >= limit || self.spent > 2 * BUDGET {
                    break;
                } else if let Some(round) = self.play(input)?.filter(|round| round.fails_like(&smallest)) {
                    smallest = round;
                    continue 'smaller;
                }
            }
            return Ok(smallest);
        }
    }

    /// The earliest that agree are like the given input, and the latest lie close to the difference.
    fn with_passing(&self, failing: Vec<Round>) -> Vec<Round> {
        let mut passing: Vec<_> = self.rounds.iter().filter(|round| !round.differs()).collect();
        if passing.len() > MOST_PASSING {
            passing.drain(MOST_PASSING / 2..passing.len() - MOST_PASSING / 2);
        }
        failing.into_iter().chain(passing.into_iter().cloned()).collect()
    }
}

fn untestable(cause: &str) -> Error {
    Error::Untestable(format!("the program cannot be compared with the reference: {cause}"))
}

/// An error is given by its type alone, since its message may quote the reference.
fn trouble_with(attempt: &Attempt, may_leave_input: bool) -> Option<String> {
    Some(match attempt.fate() {
        Fate::Crashed(failure) => format!("fails with {} on the given input", failure.type_name),
        Fate::Exhausted => "runs too long on the given input".into(),
        Fate::Refused(_) => "does what the guards do not allow".into(),
        Fate::Finished if attempt.status != 0 => format!("exits with status {}", attempt.status),
        Fate::Finished if attempt.stdout.contains(" at 0x") => {
            "gives an object that has no text of its own".into()
        }
        Fate::Finished if attempt.input_left && !may_leave_input => "does not read all its input".into(),
        Fate::Finished => return None,
    })
}

fn without_prompts(attempt: &Attempt) -> String {
    let starts = [0].into_iter().chain(attempt.prompts.iter().map(|&(_, end)| end));
    let ends = attempt.prompts.iter().map(|&(start, _)| start).chain([attempt.stdout.len()]);
    starts.zip(ends).filter_map(|(start, end)| attempt.stdout.get(start..end)).collect()
}

fn reads_input(program: &Program) -> bool {
    program.terms.iter().any(|term| matches!(term.name(), "input" | "stdin" | "fileinput"))
        || program.files.iter().any(|file| file.text.contains("open(0"))
}

/// Whether it does more than define things, outside any `if __name__ == "__main__"`.
fn acts_when_loaded(program: &Program) -> bool {
    let mut top = program.files.iter().flat_map(|file| program.children(file.root, Role::Body));
    top.any(|id| {
        program[id].kind.is_loop()
            || program
                .child(id, Role::Value)
                .is_some_and(|value| program[id].kind == Kind::Expr && program[value].kind == Kind::Call)
    })
}
