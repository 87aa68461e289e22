//! Runs the programs in the `.cases` file beside each file of entries, and holds their exact words in
//! the `.snap` file there. `docs/mistakes.md` describes both.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use super::kit::entry::Mistake;
use super::kit::found::Finding;
use super::kit::scene::Scene;
use super::topics::{TOPICS, catalogue, sightings};
use crate::run::{Ending, EventId, Run};
use crate::slice::Slice;
use crate::syntax::{Edit, FileId, Program, apply_edits, as_diff};
use crate::tracer::trace_source;

/// A failing program, on which an entry has to fire or to stay silent.
struct Case {
    fires: bool,
    entry: &'static Mistake,
    typed: String,
    /// If it is given, any other output is a failure.
    wanted: Option<String>,
    source: String,
}

impl Case {
    fn all_in(file: &Path) -> Vec<Self> {
        let mut cases: Vec<Self> = Vec::new();
        for line in fs::read_to_string(file).unwrap().lines().filter(|line| !line.is_empty()) {
            let text = |quoted| serde_json::from_str::<String>(quoted).unwrap();
            match (line.split_once(' ').unwrap(), cases.last_mut()) {
                ((verb @ ("fires" | "spares"), name), _) => {
                    let entry = catalogue().find(|entry| entry.name == name).expect(line);
                    let (typed, source) = Default::default();
                    cases.push(Self { fires: verb == "fires", entry, typed, wanted: None, source });
                }
                (("typed", quoted), Some(case)) => case.typed = text(quoted),
                (("wanted", quoted), Some(case)) => case.wanted = Some(text(quoted)),
                (_, case) => {
                    writeln!(case.unwrap().source, "{}", line.strip_prefix("    ").expect(line)).unwrap()
                }
            }
        }
        cases
    }

    fn passes(&self, run: &Run) -> bool {
        run.ending == Ending::Finished && self.wanted.as_ref().is_none_or(|it| *it == run.stdout.text)
    }

    fn findings(&self, run: &Run) -> Vec<Finding> {
        let wanted = self.wanted.as_deref();
        let start = run.recording.failure.or_else(|| first_wrong_output(run, wanted?));
        let slice = Slice::new(&run.program, &run.recording, start.as_slice());
        let mismatch = wanted.map(|wanted| (wanted, run.stdout.text.as_str()));
        let mut findings = sightings(&Scene { run, start, slice: &slice, mismatch });
        findings.retain(|finding| finding.mistake == self.entry.name);
        findings
    }

    /// What the student is told, or else what is wrong with the entry.
    fn told(&self) -> Result<String, String> {
        let run = trace_source(&self.source, &self.typed);
        ensure(!self.passes(&run), "the program does not fail")?;
        let findings = self.findings(&run);
        ensure(findings.is_empty() != self.fires, "the entry does not do as the case says")?;
        let Some(finding) = findings.first() else { return Ok(String::new()) };
        findings.iter().try_for_each(|finding| check_words(&run.program, finding))?;
        let Finding { mistake, observation, question, explanation, .. } = finding;
        let (line, blamed) = (run.program[finding.term].span.line, run.program.text(finding.term));
        let blamed = blamed.lines().next().unwrap_or_default();
        let mut told =
            format!("{mistake}, on line {line}: {blamed}\n{observation}\n{question} {explanation}\n");
        if let Some(fix) = finding.fixes.first() {
            let diff = as_diff(&run.program, fix);
            let fixed = trace_source(&edited(&run.program, fix), &self.typed);
            ensure(self.passes(&fixed), &format!("it still fails after\n{diff}"))?;
            writeln!(told, "{diff}").unwrap();
        }
        // How far an endless loop got depends on the tracer's budget.
        let digits = told.split(|mark: char| !mark.is_ascii_digit()).filter(|number| number.len() > 3);
        let counts = digits.filter(|_| run.ending == Ending::Stopped);
        Ok(counts.fold(told.clone(), |told, count| told.replacen(count, "N", 1)) + "\n")
    }
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| fault.to_owned())
}

fn first_wrong_output(run: &Run, expected: &str) -> Option<EventId> {
    let agreed = run.stdout.text.chars().zip(expected.chars()).take_while(|(got, wanted)| got == wanted);
    let offset = agreed.count() as u64;
    run.recording.printed.iter().rfind(|piece| piece.offset <= offset).map(|piece| piece.event)
}

fn edited(program: &Program, edits: &[Edit]) -> String {
    apply_edits(program, FileId::SCRIPT, edits).expect("the edits overlap")
}

/// Python's words that are also plain English. They count as code only before a bracket.
const PLAIN_WORDS: &str = "a and as copy dict for from if import in is item key list not open or range read return set \
    the tuple type 0 1 None True False";

/// The names, numbers and operators of two signs in a text.
fn tokens(text: &str) -> Vec<&str> {
    let names = text.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    let operators = text.split(|mark| !"+-*/<>=!".contains(mark)).filter(|signs| signs.len() == 2);
    names.chain(operators).filter(|token| !token.is_empty()).collect()
}

/// Courses rely on the third hint to ask and explain, and to leave the edit to the student.
fn check_words(program: &Program, finding: &Finding) -> Result<(), String> {
    ensure(finding.question.ends_with('?'), "the question is not one")?;
    let hint = format!("{} {}", finding.question, finding.explanation);
    let orders = ["Add ", "Change ", "Move ", "Put ", "Remove ", "Replace ", "Try ", "Use ", "Write "];
    ensure(!orders.iter().any(|order| hint.contains(order)), &format!("it gives an order: {hint}"))?;
    let source = &program.files[0].text;
    let seen = format!("{source} {}", finding.observation);
    for fix in &finding.fixes {
        let text = edited(program, fix);
        ensure(text != *source, "an edit changes nothing")?;
        let is_told = |token: &&str| match tokens(PLAIN_WORDS).contains(token) {
            true => hint.contains(&format!("{token}(")),
            false => tokens(&hint).contains(token),
        };
        let brought = tokens(&text).into_iter().filter(|token| !tokens(&seen).contains(token));
        let pieces = fix.iter().map(|edit| edit.text.trim()).filter(|piece| tokens(piece).len() > 1);
        let spelt_out = pieces.filter(|piece| !source.contains(piece) && hint.contains(piece));
        if let Some(code) = brought.filter(is_told).chain(spelt_out).next() {
            return Err(format!("it gives away `{code}`: {hint}"));
        }
    }
    Ok(())
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn case_files(topic: &str) -> Vec<PathBuf> {
    let files =
        fs::read_dir(in_project("src/mistakes").join(topic)).unwrap().map(|file| file.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|ending| ending == "cases")).collect()
}

fn check_topic(topic: &str) {
    let mut faults = String::new();
    for file in case_files(topic) {
        let mut told = String::new();
        for case in Case::all_in(&file) {
            match case.told() {
                Ok(words) => told += &words,
                Err(fault) => writeln!(faults, "{}: {fault}\n{}", case.entry.name, case.source).unwrap(),
            }
        }
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(file.parent().unwrap());
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        if faults.is_empty() {
            settings.bind(|| insta::assert_snapshot!(file.file_stem().unwrap().to_str().unwrap(), told));
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

macro_rules! a_test_for_each {
    ($($topic:ident)*) => {
        const TESTED: &[&str] = &[$(stringify!($topic)),*];
        $(#[test] fn $topic() { check_topic(stringify!($topic)) })*
    };
}

a_test_for_each!(names values conditions loops positions containers functions classes files errors punctuation output);

#[test]
#[ignore = "needs pandas and numpy"]
fn tables() {
    check_topic("tables");
}

#[test]
fn every_entry_has_a_program_and_a_near_miss() {
    for (topic, files) in TOPICS {
        assert!(TESTED.contains(topic) || *topic == "tables", "{topic} has no test");
        let cases: Vec<_> = case_files(topic).iter().flat_map(|file| Case::all_in(file)).collect();
        for Mistake { name, .. } in files.iter().copied().flatten() {
            assert_eq!(catalogue().filter(|entry| entry.name == *name).count(), 1, "{name} is taken");
            let has = |fires| cases.iter().any(|case| case.entry.name == *name && case.fires == fires);
            assert!(has(true) && has(false), "{name} lacks a case");
        }
    }
}

#[test]
fn the_docs_list_every_entry() {
    let (path, heading) = (in_project("docs/mistakes.md"), "## The entries\n");
    let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut fresh = format!("{}{heading}", page.split_once(heading).unwrap().0);
    for (topic, files) in TOPICS {
        writeln!(fresh, "\n### {topic}\n\n| Name | The student |\n|---|---|").unwrap();
        for Mistake { name, summary, .. } in files.iter().copied().flatten() {
            let summary = summary.replace('_', "\\_").replace('|', "\\|");
            writeln!(fresh, "| `{name}` | {summary} |").unwrap();
        }
    }
    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        return fs::write(path, fresh).unwrap();
    }
    assert!(page == fresh, "docs/mistakes.md is stale: run this test with INSTA_UPDATE=always");
}
