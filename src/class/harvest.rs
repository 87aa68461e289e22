//! Pairs for `train`: an attempt that failed, and the same student's next one that worked.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use serde::Serialize;

use super::anonymous::unsigned;
use super::history::{History, Learner};
use super::names::{entries, is_folder, name_of};
use crate::error::{Error, Result};
use crate::sandbox::{Bench, Fate, Pool, Scratch, Trial, repeatable_job};
use crate::suite::{Compare, CorpusTest, Suite, TestOutcome, TestResult};
use crate::syntax::{Program, changed_terms, parse, tokens};
use crate::tracer::{Control, Job, Python};

/// As in training, so that what ends here ends there.
const STEP_LIMIT: u64 = 100_000;
/// How many attempts before one that works are looked at, and how many of those are kept.
const LOOK_BACK: usize = 12;
const MOST_FOR_A_FIX: usize = 2;
/// A fix may touch, and add, this many terms or a quarter of the program. More is a rewrite, or unfinished work.
const FEW_TERMS: usize = 10;
/// What is typed, over and over, for programs that have no input and no tests.
const ANSWERS: [&str; 4] = ["3", "1 2 3", "Some words", "2.5"];
const ANSWERS_TYPED: usize = 12;

pub(crate) struct Harvest {
    pub(crate) python: Python,
    pub(crate) control: Arc<Control>,
    /// A course's tests, or a folder that has a folder of them for each program.
    pub(crate) tests: Option<PathBuf>,
    pub(crate) compare: Compare,
    pub(crate) inputs: Vec<String>,
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) script: Option<String>,
}

/// A line of a corpus file.
#[derive(Default, Serialize)]
struct Pair {
    exercise: String,
    author: String,
    buggy: String,
    fixed: String,
    stdin: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tests: Vec<CorpusTest>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
}

#[derive(Default)]
pub(crate) struct Crop {
    pairs: Vec<Pair>,
    pub(crate) attempts: usize,
    /// Why some students or programs were passed over.
    pub(crate) troubles: Vec<String>,
    /// Of all that was read. It goes into each author's hash, which a class list alone then cannot undo.
    salt: DefaultHasher,
}

impl Crop {
    /// How many pairs crash, and how many fail tests.
    pub(crate) fn counts(&self) -> (usize, usize) {
        let crashes = self.pairs.iter().filter(|pair| pair.tests.is_empty()).count();
        (crashes, self.pairs.len() - crashes)
    }

    pub(crate) fn lines(&self) -> String {
        self.pairs
            .iter()
            .map(|pair| serde_json::to_string(pair).expect("a pair is plain data") + "\n")
            .collect()
    }
}

struct Version {
    text: String,
    program: Program,
    /// One for each test or input.
    results: Vec<TestResult>,
}

impl Harvest {
    /// After Ctrl-C it gives what it has. `finished` hears of each student.
    pub(crate) fn reap(&self, learners: &[Learner], finished: &(dyn Fn() + Sync)) -> Result<Crop> {
        let pool = Pool::new(&self.python);
        pool.check()?;
        let threads = rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_SIZE).build();
        let threads =
            threads.map_err(|error| Error::Internal(format!("could not start threads: {error}")))?;
        let of_learner = |learner: &Learner| {
            let mut crop = Crop::default();
            let read = learner.each_history(self.script.as_deref(), &mut |history| {
                self.add(&pool, learner, history, &mut crop)
            });
            crop.troubles
                .extend(read.err().filter(|_| !self.control.stop.load(Relaxed)).map(|it| it.to_string()));
            finished();
            crop
        };
        let crops: Vec<_> = threads.install(|| learners.par_iter().with_max_len(1).map(of_learner).collect());
        let mut all = Crop::default();
        crops.iter().for_each(|crop| crop.salt.finish().hash(&mut all.salt));
        for (crop, learner) in crops.into_iter().zip(learners) {
            let mut hasher = all.salt.clone();
            learner.name.hash(&mut hasher);
            let author = format!("{:016x}", hasher.finish());
            all.pairs.extend(crop.pairs.into_iter().map(|pair| Pair { author: author.clone(), ..pair }));
            all.attempts += crop.attempts;
            all.troubles.extend(crop.troubles);
        }
        all.troubles.dedup();
        Ok(all)
    }

    fn add(&self, pool: &Pool, learner: &Learner, history: History, crop: &mut Crop) -> Result<()> {
        let exercise = exercise_of(&history.program, &learner.name);
        let suite = match &self.tests {
            Some(tests) => match self.suite_for(tests, &history.program) {
                Some(path) => Some(Suite::find(&path)?.comparing(self.compare)),
                None => return Ok(()),
            },
            None => None,
        };
        history.attempts.hash(&mut crop.salt);
        crop.attempts += history.attempts.len();
        let mut earlier: Vec<Version> = Vec::new();
        for (text, program) in distinct(&history.attempts) {
            if self.control.stop.load(Relaxed) {
                return Err(Error::Cancelled("stopped"));
            }
            // One that a guard refuses, or that the tests cannot load, is no example.
            let Ok(results) = self.results(pool, suite.as_ref(), &text) else { continue };
            let version = Version { text, program, results };
            let mends = |buggy: &Version| is_mended(buggy, &version, suite.is_some());
            let (mut kept, mut failures) = (0, HashSet::new());
            for buggy in earlier.iter().rev().filter(|buggy| mends(buggy)) {
                let failure = buggy.results.iter().find(|result| result.outcome.is_failure());
                let is_new = failures.insert(failure.map(|failure| &failure.actual));
                if is_new && kept < MOST_FOR_A_FIX && is_small(&buggy.program, &version.program) {
                    let pair = self.pair(pool, buggy, &version);
                    kept += usize::from(pair.is_some());
                    crop.pairs.extend(pair.map(|pair| Pair { exercise: exercise.clone(), ..pair }));
                }
            }
            earlier.retain(|buggy| !mends(buggy));
            earlier.drain(..earlier.len().saturating_sub(LOOK_BACK - 1));
            earlier.push(version);
        }
        Ok(())
    }

    /// The folder that is named for the program or for its folder. Tests that all lie in folders are taken
    /// to be for several programs, unless `--script` names one.
    fn suite_for(&self, tests: &Path, program: &Path) -> Option<PathBuf> {
        let names = program.file_stem().into_iter().chain(program.parent().and_then(Path::file_name));
        let own = names.map(|name| tests.join(name)).find(|path| is_folder(path));
        let is_divided = entries(tests).is_ok_and(|inside| inside.iter().all(|path| is_folder(path)));
        own.or((self.script.is_some() || !is_divided).then(|| tests.into()))
    }

    fn results(&self, pool: &Pool, suite: Option<&Suite>, text: &str) -> Result<Vec<TestResult>> {
        let scratch = Scratch::from_texts(text, &self.files);
        if let Some(suite) = suite {
            let tests = suite.run(pool, &scratch, &self.job(), &|_, _| {})?.tests;
            return Ok(tests.into_iter().map(|test| TestResult { run: None, ..test }).collect());
        }
        let typed = ANSWERS.map(|answer| format!("{answer}\n").repeat(ANSWERS_TYPED));
        let inputs = match &self.inputs[..] {
            [] if text.contains("input") || text.contains("stdin") => &typed[..],
            [] => &[String::new()],
            given => given,
        };
        let mut bench = pool.bench_for(&self.job())?;
        inputs.iter().map(|input| Self::attempt(&mut bench, &scratch, input)).collect()
    }

    /// Running out of input or of steps says nothing either way.
    fn attempt(bench: &mut Bench, scratch: &Scratch, input: &str) -> Result<TestResult> {
        let trial =
            Trial { scratch, stdin: input.as_bytes(), driver: None, budget: STEP_LIMIT, wants_lines: false };
        let attempt = bench.attempt(trial)?;
        let (outcome, actual) = match attempt.fate() {
            Fate::Finished if attempt.status == 0 && !attempt.stdout.is_empty() => {
                (TestOutcome::Passed, String::new())
            }
            Fate::Crashed(error) if !matches!(&*error.type_name, "EOFError" | "ModuleNotFoundError") => {
                (TestOutcome::Crashed, format!("{}: {}", error.type_name, error.message))
            }
            _ => (TestOutcome::Skipped, String::new()),
        };
        let (name, expected) = Default::default();
        Ok(TestResult { name, outcome, given: input.into(), expected, actual, run: None, start: None })
    }

    fn job(&self) -> Job {
        Job { control: self.control.clone(), ..repeatable_job(STEP_LIMIT) }
    }

    /// Whatever form the course's tests have, a pair holds inputs or calls, which are run again to make
    /// sure that they show the failure.
    fn pair(&self, pool: &Pool, buggy: &Version, fixed: &Version) -> Option<Pair> {
        let (buggy_text, fixed_text, files) = (buggy.text.clone(), fixed.text.clone(), self.files.clone());
        let pair = Pair { buggy: buggy_text, fixed: fixed_text, files, ..Pair::default() };
        let scratches = [buggy, fixed].map(|version| Scratch::from_texts(&version.text, &self.files));
        for crash in buggy.results.iter().filter(|result| result.outcome == TestOutcome::Crashed) {
            let mut bench = pool.bench_for(&self.job()).ok()?;
            let outcomes = scratches
                .each_ref()
                .map(|it| Some(Self::attempt(&mut bench, it, &crash.given).ok()?.outcome));
            if outcomes == [Some(TestOutcome::Crashed), Some(TestOutcome::Passed)] {
                return Some(Pair { stdin: crash.given.clone(), ..pair });
            }
        }
        let results = |tests: &[CorpusTest], version: &Version| {
            self.results(pool, Some(&Suite::from_corpus(tests)), &version.text)
                .ok()
                .filter(|it| it.len() == tests.len())
        };
        let as_tests = |are_calls: bool| {
            // A test that asserts tells its call only where it failed. An output may have been only a pattern.
            let call = |test: &TestResult| {
                let call = Some(test.given.trim()).filter(|call| call.lines().count() == 1)?;
                Some(CorpusTest {
                    call: Some(call.into()),
                    stdin: None,
                    expected: test.expected.trim().into(),
                })
            };
            let input = |test: &TestResult| {
                Some(CorpusTest {
                    call: None,
                    stdin: Some(test.given.clone()),
                    expected: test.actual.clone(),
                })
            };
            let mut tests: Vec<_> = match are_calls {
                true => buggy.results.iter().filter_map(call).collect(),
                false => fixed.results.iter().filter_map(input).collect(),
            };
            tests.retain(|test| !test.expected.is_empty());
            let passed =
                results(&tests, fixed)?.into_iter().map(|result| result.outcome == TestOutcome::Passed);
            let tests: Vec<_> =
                tests.into_iter().zip(passed).filter_map(|(test, ok)| ok.then_some(test)).collect();
            results(&tests, buggy)?.iter().any(|result| result.outcome.is_failure()).then_some(tests)
        };
        Some(Pair { tests: as_tests(false).or_else(|| as_tests(true))?, ..pair })
    }
}

/// Those that parse, without comments, and without those that change only the layout.
fn distinct(attempts: &[String]) -> impl Iterator<Item = (String, Program)> {
    let mut last = Vec::new();
    attempts.iter().filter_map(move |source| {
        let (blanked, mut program) = (unsigned(source), Program::default());
        let lines = blanked
            .lines()
            .zip(source.lines())
            .map(|(new, old)| if new == old { new } else { new.trim_end() });
        let text: String = lines.map(|line| format!("{line}\n")).collect();
        parse(&mut program, "main.py", &text).ok()?;
        let words = tokens(&text, 0).map(|token| token.text.to_owned());
        let shape = Vec::from_iter(words.chain(program.terms.iter().map(|term| term.end.0.to_string())));
        (std::mem::replace(&mut last, shape) != last).then_some((text, program))
    })
}

/// Under tests the later one must pass them all. Without, it must get through an input that crashed.
fn is_mended(buggy: &Version, fixed: &Version, has_tests: bool) -> bool {
    let has_failed = |version: &Version| version.results.iter().any(|result| result.outcome.is_failure());
    let is_cured = |(before, after): (&TestResult, &TestResult)| {
        before.outcome.is_failure() && after.outcome == TestOutcome::Passed
    };
    if has_tests {
        has_failed(buggy) && !has_failed(fixed)
    } else {
        buggy.results.iter().zip(&fixed.results).any(is_cured)
    }
}

fn is_small(buggy: &Program, fixed: &Program) -> bool {
    let [before, after] = [buggy, fixed].map(|it| it.terms.iter().filter(|term| term.kind.is_term()).count());
    let most = FEW_TERMS.max(before / 4);
    after <= before + most && (1..=most).contains(&changed_terms(buggy, fixed).len())
}

/// The program's name, or its folder's where that says more, without the student's own.
fn exercise_of(program: &Path, student: &str) -> String {
    let parts = program.iter().rev().map(|part| part.to_string_lossy().to_lowercase());
    let mut names = parts.map(|name| name.trim_end_matches(".py").to_owned());
    let name = names.find(|name| !matches!(&**name, "" | "main" | "src")).unwrap_or("main".into());
    let student = name_of(student.as_ref()).to_lowercase();
    let is_gap = |mark: char| !mark.is_alphanumeric();
    let own: Vec<_> = student.split(is_gap).collect();
    let name = name.replace(&student, "");
    let kept =
        name.split(is_gap).filter(|word| !word.is_empty() && !own.contains(word) && *word != own.concat());
    kept.collect::<Vec<_>>().join("_")
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_exercise_is_not_named_after_its_student() {
        for file in ["ann_lee_lab.py", "Lab-AnnLee.py", "lee lab/main.py"] {
            assert_eq!(super::exercise_of(file.as_ref(), "Ann Lee"), "lab");
        }
    }
}
