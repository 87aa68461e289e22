//! Further cases: correct scripts with the mistakes that their authors wrote for them, and cases with fewer tests.

use super::cache::digest;
use super::corpus::{Case, Origin, Script, Setting};
use super::lab::Lab;
use super::progress;
use crate::diagnosis::Outcome;
use crate::error::Result;
use crate::mistakes::input_ran_out;
use crate::run::Ending;
use crate::suite::CorpusTest;

/// Every case keeps its script's exercise, and so its fold.
pub(super) fn derive(lab: &Lab, scripts: &[Script]) -> Result<Vec<Case>> {
    let cases = progress::each("Making the scripts' mistakes", scripts, |script| {
        let Some(tests) = tests_of(lab, script)? else { return Ok(Vec::new()) };
        script.mistaken.iter().map(|buggy| failing(lab, script, buggy, &tests)).collect()
    })?;
    Ok(cases.into_iter().flatten().collect())
}

/// Some of the scripts that fail their tests, each with only its first failing test.
pub(super) fn with_one_output(lab: &Lab, cases: &[&Case]) -> Result<Vec<Case>> {
    let is_chosen = |case: &&Case| {
        case.setting.tests.get(1).is_some_and(|test| test.stdin.is_some())
            && digest(&case.buggy).is_multiple_of(2)
    };
    let chosen: Vec<_> = cases.iter().copied().filter(is_chosen).collect();
    let singles = progress::each("Keeping one test of some", &chosen, |case| {
        let results = lab.observe(&case.buggy, &case.setting).map(|bare| bare.tests).unwrap_or_default();
        let failed = case.setting.tests.iter().zip(results).find(|(_, result)| result.outcome.is_failure());
        let setting = failed.map(|(test, _)| Setting { tests: vec![test.clone()], ..case.setting.clone() });
        Ok(setting.map(|setting| Case { setting, origin: Origin::OneOutput, ..(*case).clone() }))
    })?;
    Ok(singles.into_iter().flatten().collect())
}

fn with_input(script: &Script, stdin: &str) -> Setting {
    Setting { stdin: stdin.into(), ..script.case.setting.clone() }
}

/// Each input with what the correct script prints, if it always runs to its end.
fn tests_of(lab: &Lab, script: &Script) -> Result<Option<Vec<CorpusTest>>> {
    let test = |stdin: &String| {
        let run = lab.observe(&script.case.fixed, &with_input(script, stdin))?.run;
        let test = CorpusTest { call: None, stdin: Some(stdin.clone()), expected: run.stdout.text };
        Ok((run.ending == Ending::Finished).then_some(test))
    };
    script.inputs.iter().map(test).collect()
}

/// A crash on the first input that gives one, or else a script that is put to its tests.
fn failing(lab: &Lab, script: &Script, buggy: &str, tests: &[CorpusTest]) -> Result<Case> {
    let case =
        |setting| Case { buggy: buggy.into(), setting, origin: Origin::Written, ..script.case.clone() };
    for setting in script.inputs.iter().map(|stdin| with_input(script, stdin)) {
        let observed = lab.observe(buggy, &setting)?;
        // Input that ran out is a wrong answer's side effect; the student at a keyboard sees no crash.
        if observed.outcome == Outcome::Crashed && input_ran_out(&observed.run).is_none() {
            return Ok(case(setting));
        }
    }
    Ok(case(Setting { tests: tests.to_vec(), ..script.case.setting.clone() }))
}
