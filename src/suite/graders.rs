//! Tests that are commands: check50's simple checks, and GitHub Classroom's `autograding.json`.

use std::path::Path;

use regex_lite::Regex;
use serde::Deserialize;
use serde_json::json;
use yaml_rust2::{Yaml, YamlLoader};

use super::test::{Exit, Rule, Test};
use crate::error::{Error, Result};
use crate::tracer::Driver;

/// What a grader's command starts.
pub(super) enum Command {
    Script(Box<Test>),
    /// pytest or unittest, with the words that follow it.
    Runner(Vec<String>),
}

pub(super) fn check50(path: &Path, text: &str) -> Result<Vec<Command>> {
    let documents = YamlLoader::load_from_str(text).map_err(|error| unreadable(path, error))?;
    let checks = documents.first().and_then(|document| document["check50"]["checks"].as_hash());
    let checks = checks.ok_or_else(|| {
        Error::Untestable(format!(
            "{} has no simple checks, and those in Python need check50 itself",
            path.display()
        ))
    })?;
    let mut commands = Vec::new();
    for (name, runs) in checks {
        let runs = runs.as_vec().ok_or_else(|| unreadable(path, "a check is a list of runs"))?;
        for (run, number) in runs.iter().zip(1..) {
            let name = if number == 1 { as_text(name) } else { format!("{} ({number})", as_text(name)) };
            let stdin =
                if run["stdin"].is_badvalue() { String::new() } else { as_text(&run["stdin"]) + "\n" };
            let exit = as_text(&run["exit"]).parse().map_or(Exit::Anyhow, Exit::With);
            let test = Test {
                name,
                stdin,
                expected: as_text(&run["stdout"]),
                rule: Rule::Part,
                exit,
                ..Test::default()
            };
            // check50 reads a terminal, where errors are shown too.
            commands.push(command(path, &as_text(&run["run"]), test, true)?);
        }
    }
    Ok(commands)
}

/// As check50 reads it: a list is lines.
fn as_text(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.replace("\\n", "\n").replace("\\t", "\t"),
        Yaml::Integer(number) => number.to_string(),
        Yaml::Boolean(truth) => if *truth { "True" } else { "False" }.into(),
        Yaml::Array(lines) => lines.iter().map(as_text).collect::<Vec<_>>().join("\n"),
        _ => String::new(),
    }
}

#[derive(Deserialize)]
struct Autograding {
    tests: Vec<Graded>,
}

#[derive(Deserialize)]
struct Graded {
    name: String,
    run: String,
    input: Option<String>,
    output: Option<String>,
    comparison: Option<String>,
}

pub(super) fn autograding(path: &Path, text: &str) -> Result<Vec<Command>> {
    let file: Autograding = serde_json::from_str(text).map_err(|error| unreadable(path, error))?;
    let read = |graded: Graded| {
        let (stdin, output) = (graded.input.unwrap_or_default(), graded.output.unwrap_or_default());
        let rule = match graded.comparison.as_deref() {
            _ if stdin.is_empty() && output.is_empty() => Rule::Part,
            Some("exact") => Rule::Exact,
            Some("regex") => Rule::Pattern(Regex::new(&output).map_err(|error| unreadable(path, error))?),
            _ => Rule::Part,
        };
        let expected = output.replace("\r\n", "\n").trim().into();
        let test = Test { name: graded.name, stdin, expected, rule, exit: Exit::With(0), ..Test::default() };
        command(path, &graded.run, test, false)
    };
    file.tests.into_iter().map(read).collect()
}

fn command(path: &Path, line: &str, test: Test, joins_streams: bool) -> Result<Command> {
    let words = shlex::split(line).unwrap_or_default();
    let is_launcher =
        |word: &&String| word.starts_with("python") || ["py", "-u", "-m"].contains(&word.as_str());
    let is_shell = |word: &String| word.contains(['|', '<', '>', ';', '&']) && !line.contains(['"', '\'']);
    match &words[words.iter().take_while(is_launcher).count()..] {
        [runner, rest @ ..] if ["pytest", "unittest"].contains(&runner.as_str()) => {
            Ok(Command::Runner(rest.into()))
        }
        [script, arguments @ ..] if script.ends_with(".py") && !arguments.iter().any(is_shell) => {
            if script.starts_with("test") || script.ends_with("_test.py") {
                return Ok(Command::Runner(vec![script.clone()]));
            }
            let argument = json!([arguments, u8::from(joins_streams)]).to_string();
            let driver = Some(Driver { source: include_str!("python/command.py"), argument });
            let given =
                if arguments.is_empty() { test.stdin.clone() } else { format!("{line}\n{}", test.stdin) };
            Ok(Command::Script(Box::new(Test { given, driver, ..test })))
        }
        _ => Err(Error::Untestable(format!(
            "the test {:?} in {} runs `{line}`, and rootward can only run Python on a script",
            test.name,
            path.display()
        ))),
    }
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Untestable(format!("{} cannot be read as tests: {cause}", path.display()))
}
