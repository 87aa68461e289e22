//! Turning a suite into runs of one script: what each is given, and how it is driven.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::doctest::Example;
use super::find::{TestFile, file_name};
use super::matching::{Expectation, Observed, closest};
use super::pairs::Pair;
use super::{TestOutcome, state};

use crate::error::Result;
use crate::sandbox::{Attempt, Bench, Scratch, Trial, imported_by, is_known_library};
use crate::tracer::Driver;

/// One run, and what it must do to pass.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(super) name: String,
    pub(super) given: String,
    pub(crate) stdin: String,
    pub(crate) driver: Option<Driver>,
    pub(super) expectation: Expectation,
    pub(super) skipped: bool,
}

/// How one test went on an edited copy.
#[allow(dead_code)]
pub(crate) struct Tried {
    pub(crate) outcome: TestOutcome,
    /// The output or value as it was compared, when there is one.
    pub(crate) actual: String,
    pub(crate) attempt: Attempt,
}

impl Test {
    /// Runs it untraced, after whatever must run before it. `budget` is in lines.
    #[allow(dead_code)]
    pub(crate) fn attempt(&self, bench: &mut Bench, scratch: &Scratch, budget: u64) -> Result<Tried> {
        let (stdin, driver) = (self.stdin.as_bytes(), self.driver.as_ref());
        let attempt = bench.attempt(Trial { scratch, stdin, driver, budget, wants_lines: false })?;
        let seen = Observed::from(&attempt);
        let (outcome, actual) = (self.judge(&seen), closest(self.expected(), &seen).actual);
        Ok(Tried { outcome, actual, attempt })
    }

    /// Empty for a test that makes its own assertions.
    pub(crate) fn expected(&self) -> &str {
        self.expectation.text()
    }

    pub(crate) fn judge(&self, seen: &Observed) -> TestOutcome {
        self.expectation.judge(seen)
    }

    pub(super) fn of_pair(pair: &Pair) -> Self {
        Self {
            name: pair.name.clone(),
            given: pair.input.clone(),
            stdin: pair.input.clone(),
            driver: None,
            expectation: Expectation::Output(pair.output.clone()),
            skipped: false,
        }
    }

    /// An example that shows something is a test, with the silent ones that lead up to it.
    pub(super) fn of_examples(examples: &[Example], scratch: &Scratch, remembers: bool) -> Vec<Self> {
        let (skipped, examples): (Vec<_>, Vec<_>) =
            examples.iter().cloned().partition(|example| example.directives().skip);
        let mut marks = state::leave_marks(&examples).into_iter();
        let (mut tests, mut history) = (Vec::new(), Vec::new());
        for group in examples.split_inclusive(|example| !example.want.is_empty()) {
            tests.push(Self::of_group(group, &history, scratch));
            history.extend(group.iter().filter(|_| marks.next() == Some(true) || remembers));
        }
        tests.extend(
            skipped.chunks(1).map(|group| Self { skipped: true, ..Self::of_group(group, &[], scratch) }),
        );
        tests
    }

    fn of_group(group: &[Example], history: &[&Example], scratch: &Scratch) -> Self {
        let named = |example: &Example| json!([format!("the example at {}", example.name), example.source]);
        let code: String = history.iter().copied().chain(group).map(|example| &*example.source).collect();
        let script = scratch.script_name();
        let history: Vec<_> = history.iter().copied().map(named).collect();
        let examples: Vec<_> = group.iter().map(named).collect();
        let argument = json!([stem(&script), aliases_in(&code, &script), history, examples]);
        let last = &group[group.len() - 1];
        let expectation = match last.exception() {
            Some(exception) => Expectation::Raises(exception, last.directives()),
            None => Expectation::Shown(last.want.clone(), last.directives()),
        };
        Self {
            name: last.name.clone(),
            given: group.iter().map(|example| &*example.source).collect::<String>().trim_end().into(),
            stdin: String::new(),
            driver: Some(Driver {
                source: include_str!("python/examples.py"),
                argument: argument.to_string(),
            }),
            expectation,
            skipped: false,
        }
    }
}

/// A file of test functions, once it is in a scratch copy. Paths are from the script's folder.
pub(super) struct PlacedFile {
    name: PathBuf,
    script: String,
    runner: &'static str,
    test_code: Vec<PathBuf>,
    /// What the tests may be calling the script, if not by its name.
    aliases: Vec<String>,
}

impl PlacedFile {
    pub(super) fn new(file: &TestFile, scratch: &mut Scratch) -> Self {
        let script = scratch.script_name();
        let name = scratch.name_of(&file.path).unwrap_or_else(|| file_name(&file.path).into());
        let mut test_code = Vec::new();
        let fixtures = file.fixtures.as_ref().map(|text| (name.with_file_name("conftest.py"), text));
        for (name, text) in fixtures.into_iter().chain([(name.clone(), &file.text)]) {
            if name != Path::new(&script) {
                scratch.put_source(&name.to_string_lossy(), text);
                test_code.push(name);
            }
        }
        scratch.add_named("");
        let text = format!("{}\n{}", file.text, file.fixtures.as_deref().unwrap_or_default());
        let place = name.parent().unwrap_or(Path::new(""));
        test_code.extend(scratch.borrow_named(folder_of(&file.path), place, &text));
        let aliases = if name == Path::new(&script) { Vec::new() } else { aliases_in(&file.text, &script) };
        let runner = if file.needs_pytest() { "pytest" } else { "plain" };
        if runner == "pytest" {
            scratch.expect_import(runner);
        }
        Self { name, script, runner, test_code, aliases }
    }

    /// A run that only loads the file, and reports the name of each test.
    pub(super) fn listing(&self) -> Test {
        let name = self.name.display().to_string();
        Test { given: format!("loading {name}"), name, ..self.test("") }
    }

    pub(super) fn test(&self, name: &str) -> Test {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let test_code: Vec<_> = self.test_code.iter().map(text).collect();
        let argument = json!([self.runner, self.script, text(&self.name), test_code, self.aliases, name]);
        Test {
            name: name.into(),
            given: format!("{name} in {}", self.name.display()),
            stdin: String::new(),
            driver: Some(Driver {
                source: include_str!("python/functions.py"),
                argument: argument.to_string(),
            }),
            expectation: Expectation::Holds,
            skipped: false,
        }
    }
}

/// The names under which test code may be importing the script, if it does not use its own.
fn aliases_in(code: &str, script: &str) -> Vec<String> {
    let modules: Vec<_> =
        imported_by(code).filter(|module| !is_known_library(module)).map(String::from).collect();
    if modules.iter().any(|module| module == stem(script)) { Vec::new() } else { modules }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn stem(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}
