//! Failing programs made from correct ones: by their authors' own mistakes.

use super::corpus::{Case, Corpus, Origin, Parent, Setting};
use super::lab::Lab;
use super::progress;
use crate::diagnosis::Outcome;
use crate::error::Result;
use crate::run::{Ending, Run};
use crate::suite::CorpusTest;

/// A parent that ran to its end.
struct Host<'a> {
    parent: &'a Parent,
    /// A script's inputs with what it printed.
    tests: Vec<CorpusTest>,
}

/// Every case keeps its parent's exercise and author, and so its fold.
pub(super) fn derive(lab: &Lab, corpus: &Corpus, _seed: u64) -> Result<Vec<Case>> {
    let parents: Vec<_> = corpus.scripts.iter().collect();
    let hosts = progress::each("Running the correct programs", &parents, |parent| host(lab, parent))?;
    let variants: Vec<_> = (hosts.iter().flatten())
        .flat_map(|host| host.parent.mistaken.iter().map(move |buggy| (host, buggy)))
        .collect();
    let cases =
        progress::each("Making mistakes in them", &variants, |(host, buggy)| failing(lab, host, buggy))?;
    Ok(cases.into_iter().flatten().collect())
}

fn settings(parent: &Parent) -> Vec<Setting> {
    let setting = &parent.case.setting;
    let with_input = |stdin: &String| Setting { stdin: stdin.clone(), ..setting.clone() };
    if parent.inputs.is_empty() {
        vec![setting.clone()]
    } else {
        parent.inputs.iter().map(with_input).collect()
    }
}

fn host<'a>(lab: &Lab, parent: &'a Parent) -> Result<Option<Host<'a>>> {
    let mut runs = Vec::new();
    for setting in settings(parent) {
        match lab.observe(&parent.case.fixed, &setting)?.run {
            run if run.ending == Ending::Finished => runs.push(run),
            _ => return Ok(None),
        }
    }
    let test = |(stdin, run): (&String, &Run)| CorpusTest {
        call: None,
        stdin: Some(stdin.clone()),
        expected: run.stdout.text.clone(),
    };
    let tests = parent.inputs.iter().zip(&runs).map(test).collect();
    Ok(Some(Host { parent, tests }))
}

/// A crash on the first input that gives one, or else a script that is put to its tests.
fn failing(lab: &Lab, host: &Host, buggy: &str) -> Result<Option<Case>> {
    let case = |setting| Case {
        buggy: buggy.into(),
        changed: None,
        setting,
        origin: Origin::Written,
        ..host.parent.case.clone()
    };
    for setting in settings(host.parent) {
        let observed = lab.observe(buggy, &setting)?;
        // Input that ran out is a wrong answer's side effect; the student at a keyboard sees no crash.
        if observed.outcome == Outcome::Crashed && observed.blameless_failure().is_none() {
            return Ok(Some(case(setting)));
        }
    }
    let tested = Setting { tests: host.tests.clone(), ..host.parent.case.setting.clone() };
    Ok((!host.tests.is_empty()).then(|| case(tested)))
}
