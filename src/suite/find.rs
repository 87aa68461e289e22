//! Telling what kind of tests a path holds, and reading them.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::compare::Compare;
use super::course::{Form, TestFile};
use super::graders::{self, Command};
use super::names::{file_name, folder_of, natural_order};
use super::pairs;
use super::test::{Rule, Test};
use crate::error::{Doing, Error, Result};
use crate::os;
use crate::syntax::{read_source, read_text};

const DEEPEST: usize = 3;
const MOST_TESTS: usize = 1000;
const GRADERS: &[&str] =
    &[".cs50.yml", ".cs50.yaml", "autograding.json", ".github/classroom/autograding.json"];

/// A test as a corpus gives it: a call with the `repr` of its result, or input with its output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CorpusTest {
    pub(crate) call: Option<String>,
    pub(crate) stdin: Option<String>,
    pub(crate) expected: String,
}

/// A course's tests, which any number of scripts can be put to.
#[derive(Default)]
pub(crate) struct Suite {
    /// Those that each run the whole script.
    pub(super) runs: Vec<Test>,
    /// Those that a runner finds and runs.
    pub(super) files: Vec<TestFile>,
    /// Where the course keeps them, unless they came from no file.
    pub(super) folder: Option<PathBuf>,
    /// The files of pairs, which no program needs.
    pub(super) halves: Vec<PathBuf>,
}

impl Suite {
    /// Reads what `--tests` names, which may be the script itself.
    pub(crate) fn find(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).doing(|| format!("read the tests at {}", path.display()))?;
        let folder = if metadata.is_dir() { path } else { folder_of(path) };
        let mut suite = Self { folder: Some(folder.into()), ..Self::default() };
        if metadata.is_dir() {
            suite.add_folder(path)?
        } else {
            suite.add_file(path)?
        }
        Ok(suite)
    }

    /// Calls become one doctest file, and inputs become pairs.
    pub(crate) fn from_corpus(tests: &[CorpusTest]) -> Self {
        let example = |test: &CorpusTest| {
            Some(format!(">>> print(repr({}))\n{}\n\n", test.call.as_ref()?, test.expected))
        };
        let pair = |(test, number): (&CorpusTest, u32)| {
            let stdin = test.stdin.clone().unwrap_or_default().replace("\r\n", "\n");
            Test::of_pair(&format!("{number:02}"), &stdin, &test.expected)
        };
        match tests.iter().map(example).collect::<Option<String>>() {
            Some(text) => Self {
                files: vec![TestFile { path: "tests.txt".into(), text, form: Form::Examples }],
                ..Self::default()
            },
            None => Self { runs: tests.iter().zip(1..).map(pair).collect(), ..Self::default() },
        }
    }

    /// Sets what is forgiven in a whole output. Runners and graders keep their own rules.
    pub(crate) fn comparing(mut self, rules: Compare) -> Self {
        for test in self.runs.iter_mut().filter(|test| matches!(test.rule, Rule::Whole(_))) {
            test.rule = Rule::Whole(rules);
        }
        self
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let files = list(folder, 0)?;
        let (pairs, lone) = pairs::among(folder, &files);
        let is_certain = pairs
            .iter()
            .any(|pair| pairs::is_unmistakable(pair.input) && pairs::is_unmistakable(pair.output));
        if !is_certain && files.iter().any(|path| is_test_file(path)) {
            return self.add_test_files(&files);
        }
        if let Some(half) = lone.iter().find(|half| pairs::is_unmistakable(half)) {
            return Err(pairs::lone(half));
        }
        match GRADERS.iter().map(|name| folder.join(name)).find(|path| path.is_file()) {
            _ if !pairs.is_empty() => self.add_pairs(folder, &pairs),
            Some(grader) => self.add_file(&grader),
            None => Err(none_in(folder, "pairs such as 1.in with 1.out, and no test_*.py file")),
        }
    }

    fn add_pairs(&mut self, folder: &Path, pairs: &[pairs::Pair]) -> Result<()> {
        check_count(pairs.len())?;
        for pair in pairs {
            self.runs.push(pair.read(folder)?);
            self.halves.extend([pair.input, pair.output].iter().filter_map(|half| os::real_path(half).ok()));
        }
        Ok(())
    }

    fn add_test_files(&mut self, files: &[PathBuf]) -> Result<()> {
        for path in files.iter().filter(|path| is_test_file(path)) {
            self.add_python(path)?;
        }
        match files.iter().find(|path| is_test_file(path)) {
            Some(first) if self.files.is_empty() => Err(none_in(first, PYTHON_FORMS)),
            _ => Ok(()),
        }
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("py") => self.add_python(path)?,
            Some("yml" | "yaml") => self.add_commands(path, graders::check50(path, &read_text(path)?)?)?,
            Some("json") => self.add_commands(path, graders::autograding(path, &read_text(path)?)?)?,
            _ => return self.add_text(path),
        }
        if self.runs.is_empty() && self.files.is_empty() { Err(none_in(path, PYTHON_FORMS)) } else { Ok(()) }
    }

    /// Examples, or one half of a pair.
    fn add_text(&mut self, path: &Path) -> Result<()> {
        let (text, mut folder) = (read_text(path)?, folder_of(path));
        if Form::has_examples(&text) && !pairs::is_unmistakable(path) {
            self.files.push(TestFile { path: path.into(), text, form: Form::Examples });
            return Ok(());
        }
        let (half, mut depth) = (folder.join(file_name(path)), DEEPEST);
        if pairs::names_a_half(&file_name(folder)) {
            (folder, depth) = (folder_of(folder), DEEPEST - 1);
        }
        let files = list(folder, depth)?;
        let is_it = |other: &Path| os::real_path(other).ok() == os::real_path(&half).ok();
        match pairs::among(folder, &files).0.into_iter().find(|pair| is_it(pair.input) || is_it(pair.output))
        {
            Some(pair) => self.add_pairs(folder, &[pair]),
            None if pairs::is_unmistakable(path) => Err(pairs::lone(path)),
            None => Err(none_in(path, ">>> examples")),
        }
    }

    fn add_python(&mut self, path: &Path) -> Result<()> {
        if self.files.iter().all(|file| file.path != path) {
            let text = read_source(path)?;
            let file = |form| TestFile { path: path.into(), text: text.clone(), form };
            self.files.extend(Form::all_in(&text).into_iter().map(file));
        }
        Ok(())
    }

    /// A runner's arguments name files from the top of the repository.
    fn add_commands(&mut self, grader: &Path, commands: Vec<Command>) -> Result<()> {
        let top = grader
            .ancestors()
            .find(|folder| folder.ends_with(".github"))
            .map_or(folder_of(grader), folder_of);
        for command in commands {
            let words = match command {
                Command::Script(test) => {
                    self.runs.push(*test);
                    continue;
                }
                Command::Runner(words) => words,
            };
            let names = words.iter().filter_map(|word| word.split("::").next());
            let paths = names.flat_map(|name| [top.join(name), top.join(name.replace('.', "/") + ".py")]);
            match paths.into_iter().find(|path| path.exists()).unwrap_or(top.into()) {
                file if file.is_file() => self.add_python(&file)?,
                folder => self.add_test_files(&list(&folder, 0)?)?,
            }
        }
        check_count(self.runs.len())
    }
}

const PYTHON_FORMS: &str = ">>> examples, no test_ functions, no unittest cases and no asserts";

pub(super) fn none_in(path: &Path, forms: &str) -> Error {
    Error::Untestable(format!("no tests found in {}: it has no {forms}", path.display()))
}

pub(super) fn check_count(count: usize) -> Result<()> {
    match count {
        ..=MOST_TESTS => Ok(()),
        _ => Err(Error::TooLarge(format!("there are {count} tests, and rootward runs at most {MOST_TESTS}"))),
    }
}

fn is_test_file(path: &Path) -> bool {
    let name = file_name(path);
    name.ends_with("_test.py") || (name.starts_with("test") && name.ends_with(".py"))
}

fn list(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).doing(|| format!("read {}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !file_name(path).starts_with('.') && !file_name(path).starts_with("__"));
    paths.sort_by_cached_key(|path| natural_order(&file_name(path)));
    let mut files = Vec::new();
    for path in paths {
        match path.is_dir() {
            true if depth < DEEPEST && !path.join("pyvenv.cfg").exists() => {
                files.extend(list(&path, depth + 1)?)
            }
            true => {}
            false => files.push(path),
        }
    }
    Ok(files)
}
