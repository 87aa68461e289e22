//! Telling what kind of tests a path holds, and reading them.

use std::fs;
use std::path::{Path, PathBuf};

use super::pairs::{self, Pair};
use super::{CorpusTest, Format, MOST_TESTS, Suite, doctest};
use crate::error::{Doing, Error, Result};
use crate::syntax::read_text;

const DEEPEST: usize = 3;

pub(super) struct TestFile {
    pub(super) path: PathBuf,
    pub(super) text: String,
    /// The `conftest.py` beside it.
    pub(super) fixtures: Option<String>,
}

impl Suite {
    /// Reads what `--tests` names, which may be the script itself.
    pub(crate) fn find(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).doing(|| format!("read the tests at {}", path.display()))?;
        let format = if metadata.is_dir() { in_folder(path)? } else { in_file(path)? };
        Ok(Self { format, path: Some(path.into()) })
    }

    /// One test: given `stdin`, the whole output should be `expected`.
    #[allow(dead_code)]
    pub(crate) fn of_pair(name: &str, stdin: &str, expected: &str) -> Self {
        let pair = Pair { name: name.into(), input: stdin.into(), output: expected.into() };
        Self { format: Format::Pairs(vec![pair]), path: None }
    }

    /// Calls become one doctest file, and inputs become pairs.
    pub(crate) fn from_corpus(tests: &[CorpusTest]) -> Self {
        let example = |test: &CorpusTest| {
            Some(format!(">>> print(repr({}))\n{}\n\n", test.call.as_ref()?, test.expected))
        };
        let pair = |(index, test): (usize, &CorpusTest)| Pair {
            name: format!("{:02}", index + 1),
            input: test.stdin.clone().unwrap_or_default().replace("\r\n", "\n"),
            output: test.expected.clone(),
        };
        let format = match tests.iter().map(example).collect::<Option<String>>() {
            Some(text) => Format::Doctests(vec![doctest::examples("tests.txt", &text, 1)]),
            None => Format::Pairs(tests.iter().enumerate().map(pair).collect()),
        };
        Self { format, path: None }
    }
}

pub(super) fn check_count(count: usize) -> Result<()> {
    match count {
        ..=MOST_TESTS => Ok(()),
        _ => Err(Error::TooLarge(format!("there are {count} tests, and rootward runs at most {MOST_TESTS}"))),
    }
}

fn in_folder(folder: &Path) -> Result<Format> {
    let mut files = Vec::new();
    list(folder, 0, &mut files)?;
    let pairs = pairs::among(folder, &files)?;
    if !pairs.is_empty() {
        return Ok(Format::Pairs(pairs));
    }
    let is_test_file = |path: &&PathBuf| {
        let name = file_name(path);
        name.ends_with("_test.py") || (name.starts_with("test") && name.ends_with(".py"))
    };
    let test_files = files.iter().filter(is_test_file).map(|path| test_file(path, read_text(path)?));
    match test_files.collect::<Result<Vec<_>>>()? {
        none if none.is_empty() => Err(Error::Untestable(format!(
            "no tests found in {}: it has no pairs such as 1.in with 1.out or input1.txt with output1.txt, \
             and no test_*.py file",
            folder.display()
        ))),
        found => Ok(Format::Functions(found)),
    }
}

fn list(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<()> {
    let entries = fs::read_dir(folder).doing(|| format!("read {}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !file_name(path).starts_with('.') && !file_name(path).starts_with("__"));
    paths.sort_by_cached_key(|path| natural_order(&file_name(path)));
    for path in paths {
        match path.is_dir() {
            true if depth < DEEPEST && !path.join("pyvenv.cfg").exists() => list(&path, depth + 1, files)?,
            true => {}
            false => files.push(path),
        }
    }
    Ok(())
}

fn in_file(path: &Path) -> Result<Format> {
    let (name, text) = (file_name(path), read_text(path)?);
    if let Some(pair) = pairs::with_partner(path)? {
        return Ok(Format::Pairs(vec![pair]));
    }
    let is_python = name.ends_with(".py");
    if is_python && has_test_functions(&text) {
        return Ok(Format::Functions(vec![test_file(path, text)?]));
    }
    let groups = if is_python {
        doctest::in_docstrings(&name, &text)
    } else {
        vec![doctest::examples(&name, &text, 1)]
    };
    if groups.iter().all(Vec::is_empty) {
        let functions = if is_python { ", no test_ functions and no unittest cases" } else { "" };
        return Err(Error::Untestable(format!(
            "no tests found in {}: it has no >>> examples{functions}",
            path.display()
        )));
    }
    Ok(Format::Doctests(groups))
}

/// A `test_score(marks)` with examples in its docstring is a function under test, not a test.
fn has_test_functions(text: &str) -> bool {
    let mut definitions = text.lines().filter_map(|line| line.trim_start().strip_prefix("def test"));
    let has_examples = text.contains(">>> ");
    text.contains("TestCase")
        || definitions.any(|rest| !has_examples || rest.contains("()") && text.contains("assert"))
}

fn test_file(path: &Path, text: String) -> Result<TestFile> {
    let conftest = path.with_file_name("conftest.py");
    let fixtures = conftest.is_file().then(|| read_text(&conftest)).transpose()?;
    Ok(TestFile { path: path.into(), text, fixtures })
}

impl TestFile {
    /// Whether it uses anything that only pytest provides.
    pub(super) fn needs_pytest(&self) -> bool {
        let wants_fixture = |line: &str| {
            let parameters = line.strip_prefix("def test")?.split_once('(')?.1.split(')').next()?;
            parameters.split(',').find(|name| !["", "self"].contains(&name.trim()) && !name.contains('='))?;
            Some(())
        };
        let is_hook = |line: &str| line.starts_with("def setup_") || line.starts_with("def teardown_");
        let mut lines = self.text.lines().map(str::trim_start);
        crate::sandbox::imported_by(&self.text).any(|module| module == "pytest")
            || self.fixtures.as_ref().is_some_and(|text| text.contains("pytest"))
            || (!self.text.contains("TestCase")
                && lines.any(|line| is_hook(line) || wants_fixture(line).is_some()))
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A sort key that puts `2` before `10`.
pub(crate) fn natural_order(name: &str) -> String {
    let letters: Vec<_> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let padded = runs.map(|run| match (run[0].is_ascii_digit(), String::from_iter(run)) {
        (true, digits) => format!("{digits:0>20}"),
        (false, text) => text,
    });
    padded.collect::<String>() + "\0" + name
}
