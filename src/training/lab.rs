//! Runs a corpus's programs and experiments under the guards, and remembers what happened.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cache::{Cache, digest};
use super::corpus::{Case, Setting};
use crate::blame::Evidence;
use crate::error::Result;
use crate::experiments::{self, Experiment, Proposal, UNWATCHED};
use crate::mistakes::{self, Scene};
use crate::run::{Ending, Run};
use crate::sandbox::{self, Pool, Scratch};
use crate::slice::Slice;
use crate::spectrum::Spectrum;
use crate::suite::{Results, Suite, TestResult};
use crate::syntax::Edit;
use crate::tracer::{self, Python};

/// Enough for any exercise's tests, and few enough that an endless loop costs little.
const STEP_LIMIT: u64 = 100_000;

/// Its trace stands for the tracer's behaviour in the cache's key.
const WITNESS: &str = "\
class Box:
    def __init__(self, items):
        self.items = items
def fill(box, limit):
    for n in range(limit):
        if n % 2:
            box.items.append({'n': str(n)})
box = Box([])
result = fill(box, int(input('limit? ')))
print(f'{[item[\"n\"] for item in box.items]}')
print(len(box.items) + result)
";

/// What happened when a program was run, or put to its tests.
#[derive(Serialize, Deserialize)]
pub(super) enum Observed {
    Ran(Box<Run>),
    Tested { tests: Vec<TestResult>, spectrum: Spectrum },
}

impl Observed {
    /// The run that a diagnosis would be about, if it failed in a way that is ranked by a model.
    pub(super) fn failing_run(&self) -> Option<&Run> {
        match self {
            Self::Ran(run) => Some(&**run).filter(|run| run.ending == Ending::Crashed),
            Self::Tested { .. } => {
                let run = self.first_failure()?.run.as_ref();
                run.filter(|run| !matches!(run.ending, Ending::SyntaxError | Ending::Killed(_)))
            }
        }
    }

    fn first_failure(&self) -> Option<&TestResult> {
        match self {
            Self::Ran(_) => None,
            Self::Tested { tests, .. } => tests.iter().find(|test| test.outcome.is_failure()),
        }
    }

    /// Gathers the evidence as a diagnosis does, less the findings of the entry `withheld`.
    pub(super) fn examine<T>(&self, withheld: Option<&str>, read: impl FnOnce(Evidence) -> T) -> Option<T> {
        let (run, test) = (self.failing_run()?, self.first_failure());
        let start = test.and_then(|test| test.start).or(run.recording.failure);
        let slice = Slice::new(&run.program, &run.recording, start.as_slice());
        let scene = Scene { run, start, slice: &slice, mismatch: test.and_then(TestResult::mismatch) };
        let mut findings = mistakes::recognise(&scene);
        findings.retain(|finding| Some(finding.mistake.as_str()) != withheld);
        let tests = match self {
            Self::Ran(_) => None,
            Self::Tested { tests, spectrum } => Some((&tests[..], spectrum)),
        };
        Some(read(Evidence { scene, findings: &findings, experiments: None, tests }))
    }
}

pub(super) struct Lab {
    pool: Pool,
    traces: Cache,
    experiments: Cache,
}

impl Lab {
    pub(super) fn open(python: &Python, cache: Option<&Path>) -> Result<Self> {
        let mut lab = Self {
            pool: Pool::new(python),
            traces: Cache::open(None, "", 0)?,
            experiments: Cache::open(None, "", 0)?,
        };
        let witness = lab.run(WITNESS, &Setting { stdin: "4\n".into(), ..Setting::default() })?;
        let version = (env!("CARGO_PKG_VERSION"), witness.python_version, STEP_LIMIT);
        let maker = digest(&(version, tracer::MODULES, &witness.program, &witness.recording));
        lab.traces = Cache::open(cache, "traces", maker)?;
        lab.experiments = Cache::open(cache, "experiments", maker)?;
        Ok(lab)
    }

    fn run(&self, source: &str, setting: &Setting) -> Result<Run> {
        let scratch = Scratch::from_texts(source, &setting.files);
        self.pool.trace(&scratch, &sandbox::repeatable_job(STEP_LIMIT), setting.stdin.as_bytes())
    }

    fn test(&self, source: &str, setting: &Setting) -> Result<Results> {
        let scratch = Scratch::from_texts(source, &setting.files);
        Suite::from_corpus(&setting.tests).run(
            &self.pool,
            &scratch,
            &sandbox::repeatable_job(STEP_LIMIT),
            &|_, _| {},
        )
    }

    pub(super) fn observe(&self, source: &str, setting: &Setting) -> Result<Observed> {
        let key = digest(&(source, setting));
        if let Some(observed) = self.traces.get(key) {
            return Ok(observed);
        }
        let observed = if setting.tests.is_empty() {
            Observed::Ran(Box::new(self.run(source, setting)?))
        } else {
            let Results { tests, spectrum, .. } = self.test(source, setting)?;
            Observed::Tested { tests, spectrum }
        };
        self.traces.put(key, &observed)?;
        Ok(observed)
    }

    /// Runs only the proposals that were never tried on this case. Some may be skipped, as in a diagnosis.
    pub(super) fn experiment(&self, case: &Case, proposals: &[Proposal]) -> Result<Vec<Experiment>> {
        let key = digest(&(&case.buggy, &case.setting));
        let mut known: Vec<(Vec<Edit>, Option<Experiment>)> = self.experiments.get(key).unwrap_or_default();
        let is_new = |proposal: &&Proposal| known.iter().all(|(edits, _)| *edits != proposal.edits);
        let new: Vec<_> = proposals.iter().filter(is_new).cloned().collect();
        if !new.is_empty() {
            let results = self.try_all(case, &new).unwrap_or_default();
            let result = |edits: &[Edit]| results.iter().find(|tried| tried.proposal.edits == edits).cloned();
            known.extend(new.iter().map(|proposal| (proposal.edits.clone(), result(&proposal.edits))));
            self.experiments.put(key, &known)?;
        }
        let recalled = |proposal: &Proposal| {
            let (_, result) = known.iter().find(|(edits, _)| *edits == proposal.edits)?;
            Some(Experiment { proposal: proposal.clone(), ..result.clone()? })
        };
        Ok(proposals.iter().filter_map(recalled).collect())
    }

    /// A cached run lacks what a repeat needs, so the case is first run again.
    fn try_all(&self, Case { buggy, setting, .. }: &Case, proposals: &[Proposal]) -> Result<Vec<Experiment>> {
        if setting.tests.is_empty() {
            let scratch = Scratch::from_texts(buggy, &setting.files);
            experiments::on_run(&self.pool, &scratch, &self.run(buggy, setting)?, proposals, UNWATCHED)
        } else {
            experiments::on_tests(&self.pool, &self.test(buggy, setting)?, proposals, UNWATCHED)
        }
    }
}
