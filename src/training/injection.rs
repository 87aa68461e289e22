//! Failing programs made from correct ones: by their authors' own mistakes, and by the catalogue's.

use std::collections::BTreeMap;

use super::cache::digest;
use super::corpus::{Case, Corpus, Origin, Parent, Setting};
use super::lab::Lab;
use super::progress;
use crate::diagnosis::Outcome;
use crate::error::Result;
use crate::mistakes;
use crate::run::{Ending, Run};
use crate::suite::CorpusTest;
use crate::syntax::{FileId, apply_edits};

/// How often each entry is injected, at most. Equal shares keep the easy ones from crowding out the rest.
const INTO_SCRIPTS: usize = 24;
const INTO_PAIRS: usize = 8;

/// One in this many injected mistakes is hidden from its own entry, for the catalogue is not complete.
const WITHHOLD_ONE_IN: u64 = 4;

/// A parent that ran to its end.
struct Host<'a> {
    parent: &'a Parent,
    /// A script's inputs with what it printed.
    tests: Vec<CorpusTest>,
    /// For each entry that applies, its name and the program with its mistake at one place.
    injections: Vec<(&'static str, String)>,
}

struct Variant<'a> {
    host: &'a Host<'a>,
    buggy: &'a str,
    /// The entry that injected it, if any did.
    entry: Option<&'static str>,
}

/// Every case keeps its parent's exercise and author, and so its fold.
pub(super) fn derive(lab: &Lab, corpus: &Corpus, seed: u64) -> Result<Vec<Case>> {
    let fixed = fixed_programs(&corpus.pairs);
    let parents: Vec<_> = corpus.scripts.iter().chain(&fixed).collect();
    let hosts = progress::each("Running the correct programs", &parents, |parent| host(lab, parent, seed))?;
    let hosts: Vec<_> = hosts.into_iter().flatten().collect();
    let mut variants = Vec::new();
    let mut by_entry = BTreeMap::<_, Vec<_>>::new();
    for host in &hosts {
        variants.extend(host.parent.mistaken.iter().map(|buggy| Variant { host, buggy, entry: None }));
        for (name, buggy) in &host.injections {
            let quota = if host.tests.is_empty() { INTO_PAIRS } else { INTO_SCRIPTS };
            by_entry.entry((*name, quota)).or_default().push(Variant { host, buggy, entry: Some(name) });
        }
    }
    for ((_, quota), mut injected) in by_entry {
        injected.sort_by_cached_key(|variant| digest(&(seed, variant.buggy)));
        variants.extend(injected.into_iter().take(quota));
    }
    let cases = progress::each("Making mistakes in them", &variants, |variant| failing(lab, variant, seed))?;
    Ok(cases.into_iter().flatten().collect())
}

/// One fixed program for each exercise that has a crash, since those come with a way to run them.
fn fixed_programs(pairs: &[Case]) -> Vec<Parent> {
    let crashes = pairs.iter().filter(|pair| pair.setting.tests.is_empty());
    let by_exercise: BTreeMap<_, _> = crashes.map(|pair| (&pair.exercise, pair)).collect();
    let parent = |pair: &Case| Parent { case: pair.clone(), inputs: Vec::new(), mistaken: Vec::new() };
    by_exercise.into_values().map(parent).collect()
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

fn host<'a>(lab: &Lab, parent: &'a Parent, seed: u64) -> Result<Option<Host<'a>>> {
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
    let inject = |mistake: &mistakes::Mistake| {
        let texts = (mistake.inject)(&runs[0]).into_iter();
        let texts = texts.filter_map(|edits| apply_edits(&runs[0].program, FileId::SCRIPT, &edits));
        Some((mistake.name, texts.min_by_key(|text| digest(&(text, seed)))?))
    };
    let tests = parent.inputs.iter().zip(&runs).map(test).collect();
    Ok(Some(Host { parent, tests, injections: mistakes::catalogue().filter_map(inject).collect() }))
}

/// A crash on the first input that gives one, or else a script that is put to its tests.
fn failing(lab: &Lab, &Variant { host, buggy, entry }: &Variant, seed: u64) -> Result<Option<Case>> {
    let case = |setting| Case {
        buggy: buggy.into(),
        changed: None,
        setting,
        origin: if entry.is_some() { Origin::Injected } else { Origin::Written },
        withheld: entry.filter(|_| digest(&(buggy, seed, "withhold")).is_multiple_of(WITHHOLD_ONE_IN)),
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
