//! Untraced runs, which only count lines. One child serves many, until one leaves a mark on it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde_json::json;

use super::attempt::{Attempt, Failure};
use super::imports::{is_audited, is_stateless, runners_of};
use super::pool::{Loan, Pool, default_hash_seed};
use super::scratch::{Scratch, relative};
use super::server::{LARGEST_FILE, Mode};
use crate::error::{Doing, Error, Result};
use crate::os::{self, Cause, Channel, Process, Pulse};
use crate::run::Run;
use crate::tracer::{Driver, Job};

/// The processor time allowed, for what takes no steps: a base, and a generous share for each step.
const BASE_SECONDS: f64 = 0.3;
const SECONDS_PER_STEP: f64 = 5e-6;
const SECONDS_TO_LOAD_LIBRARIES: f64 = 2.0;
/// A run may wait this much longer than it may compute.
const SPARE_WAIT: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(50);

/// What things cost that take no steps, as the lines that would take about as long.
const START_COST: u64 = 2_000;
const FORK_COST: u64 = 20_000;
const PYTEST_COST: u64 = 50_000;
const BACKSTOP_COST: u64 = 1_500_000;

/// What is kept of the output of a run that did not end.
const LONGEST_ENDLESS_OUTPUT: u64 = 1 << 20;
/// Libraries leak a little in each run.
const MOST_RUNS_IN_A_CHILD: u32 = 500;

/// One untraced run to make.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub(crate) scratch: &'a Scratch,
    pub(crate) stdin: &'a [u8],
    pub(crate) driver: Option<&'a Driver>,
    /// How many lines of the student's code it may run.
    pub(crate) budget: u64,
    pub(crate) wants_lines: bool,
}

struct Worker {
    process: Process,
    channel: BufReader<Channel>,
    /// The modules that were preloaded for it.
    imports: BTreeSet<String>,
    /// The source of the driver that it was last sent.
    driver: Option<&'static str>,
    runs: u32,
}

/// A sandbox that is set up for untraced runs.
pub(crate) struct Bench<'a> {
    sandbox: Loan<'a>,
    random_seed: u64,
    /// What the traced run imported, by whatever means.
    known_imports: Vec<String>,
    stdin: File,
    stdout: File,
    worker: Option<Worker>,
}

impl Pool {
    /// A sandbox for untraced repeats of `run`, with its seeds.
    pub(crate) fn bench(&self, run: &Run) -> Result<Bench<'_>> {
        Bench::new(self.lend(run.hash_seed)?, run.random_seed, run.surroundings.imports.clone())
    }

    /// The same for a program that has not run yet.
    pub(crate) fn bench_for(&self, job: &Job) -> Result<Bench<'_>> {
        let sandbox = self.lend(job.hash_seed.unwrap_or_else(default_hash_seed))?;
        Bench::new(sandbox, job.random_seed.unwrap_or(0), Vec::new())
    }
}

impl<'a> Bench<'a> {
    fn new(sandbox: Loan<'a>, random_seed: u64, known_imports: Vec<String>) -> Result<Self> {
        let stream = || os::nameless_file().doing(|| "make a temporary file");
        Ok(Self { sandbox, random_seed, known_imports, stdin: stream()?, stdout: stream()?, worker: None })
    }

    /// A run of code that the student never wrote, which is only made where all of it can be guarded.
    pub(crate) fn attempt(&mut self, trial: Trial) -> Result<Attempt> {
        let imports = self.imports(trial);
        if self.sandbox.guards.landlock.is_none()
            && let Some(module) = imports.iter().find(|module| !is_audited(module))
        {
            let reason = format!("the program imports {module}, which cannot be guarded without Landlock");
            return Err(Error::Unrepeatable(reason));
        }
        let laps = self.run(trial, imports, None, &AtomicBool::new(false));
        Ok(laps.doing(|| "make a guarded run")?.pop().unwrap_or_default())
    }

    /// A run that gives an attempt for each `host.lap()` of its driver, and one for its end.
    ///
    /// With a `limit`, a lap that has spent its budget goes on uncounted, at the speed of plain Python,
    /// until it has had that much processor time.
    pub(crate) fn laps(
        &mut self,
        trial: Trial,
        limit: Option<Duration>,
        stop: &AtomicBool,
    ) -> Result<Vec<Attempt>> {
        self.run(trial, self.imports(trial), limit, stop).doing(|| "make a guarded run")
    }

    fn imports(&self, trial: Trial) -> BTreeSet<String> {
        let mut imports = trial.scratch.imports();
        imports.extend(self.known_imports.iter().filter(|name| !trial.scratch.holds_module(name)).cloned());
        imports.extend(trial.driver.into_iter().flat_map(runners_of));
        imports
    }

    fn run(
        &mut self,
        trial: Trial,
        imports: BTreeSet<String>,
        limit: Option<Duration>,
        stop: &AtomicBool,
    ) -> io::Result<Vec<Attempt>> {
        let suits =
            |worker: &Worker| worker.imports.is_superset(&imports) && worker.runs < MOST_RUNS_IN_A_CHILD;
        if !self.worker.as_ref().is_some_and(suits) || !self.sandbox.folder.has_shape_of(trial.scratch) {
            self.dismiss()?;
        }
        self.sandbox.fill(trial.scratch)?;
        refill(&mut self.stdin, trial.stdin)?;
        refill(&mut self.stdout, &[])?;
        let is_stateless = imports.iter().all(|module| is_stateless(module));
        let uses_pytest = trial.driver.is_some_and(|driver| runners_of(driver).any(|name| name == "pytest"));
        let seconds =
            limit.map_or(BASE_SECONDS + SECONDS_PER_STEP * trial.budget as f64, |limit| limit.as_secs_f64());
        let seconds_to_load =
            if is_stateless && !imports.contains("pytest") { 0.0 } else { SECONDS_TO_LOAD_LIBRARIES };
        let arguments: Vec<_> = trial.scratch.arguments.iter().map(|word| word.to_string_lossy()).collect();
        let request = json!({
            "script": trial.scratch.script_argument().to_string_lossy(),
            "arguments": arguments,
            "seed": self.random_seed,
            "budget": trial.budget,
            "outlives_budget": limit.is_some(),
            "seconds": seconds,
            "seconds_to_load": seconds_to_load,
            "wants_lines": trial.wants_lines,
            "argument": trial.driver.map(|driver| &driver.argument),
        });
        let worker = match self.worker.take() {
            Some(worker) => worker,
            None => self.hire(trial.scratch, imports)?,
        };
        let wait = Duration::from_secs_f64(seconds + seconds_to_load) + SPARE_WAIT;
        let mut laps = self.worker.insert(worker).exchange(request, trial.driver, wait, stop);
        let last = laps.last_mut().expect("an exchange ends with an attempt");
        let is_reusable = last.reusable && is_stateless;
        last.overhead += if uses_pytest {
            PYTEST_COST
        } else if is_reusable {
            START_COST
        } else {
            FORK_COST
        };
        self.sandbox.folder.is_untouched = last.untouched && is_stateless;
        if !is_reusable
            && let Some(status) = self.dismiss()?
            && last.is_cut_short
        {
            note_end(last, status);
        }
        self.stdout.rewind()?;
        laps.iter_mut().try_for_each(|lap| self.complete(lap, trial.scratch))?;
        Ok(laps)
    }

    fn hire(&mut self, scratch: &Scratch, imports: BTreeSet<String>) -> io::Result<Worker> {
        let streams = [self.stdin.try_clone()?, self.stdout.try_clone()?, os::nowhere()?].map(Into::into);
        let (process, channel) = self.sandbox.child(Mode::Untraced, scratch, &imports, streams)?;
        // macOS refuses if the child has ended already, and then no read will wait.
        let _ = channel.set_read_timeout(Some(TICK));
        Ok(Worker { process, channel: BufReader::new(channel), imports, driver: None, runs: 0 })
    }

    fn dismiss(&mut self) -> io::Result<Option<ExitStatus>> {
        let Some(worker) = self.worker.take() else { return Ok(None) };
        worker.process.kill();
        self.sandbox.end(&worker.process).map(Some)
    }

    /// Gives a lap its share of the output, and takes the scratch folder's name out of its paths.
    fn complete(&mut self, lap: &mut Attempt, scratch: &Scratch) -> io::Result<()> {
        let length = match lap.printed {
            Some(end) => (end as u64).saturating_sub(self.stdout.stream_position()?),
            None if lap.exhausted || lap.refusal().is_some() => LONGEST_ENDLESS_OUTPUT,
            None => LARGEST_FILE,
        };
        let mut bytes = Vec::new();
        (&mut self.stdout).take(length).read_to_end(&mut bytes)?;
        lap.stdout = String::from_utf8_lossy(&bytes).into_owned();
        let folder = self.sandbox.folder.path.join(scratch.script_folder());
        let frames =
            lap.failure.iter_mut().flat_map(|failure| &mut failure.frames).map(|frame| &mut frame.file);
        for file in frames.chain(lap.lines.iter_mut().map(|count| &mut count.file)) {
            if !file.starts_with('<') {
                *file = os::portable_name(&relative(file.as_ref(), &folder));
            }
        }
        Ok(())
    }
}

impl Drop for Bench<'_> {
    fn drop(&mut self) {
        // If this fails the sandbox stays busy, and so is not lent again.
        let _ = self.dismiss();
    }
}

impl Worker {
    fn exchange(
        &mut self,
        mut request: serde_json::Value,
        driver: Option<&Driver>,
        wait: Duration,
        stop: &AtomicBool,
    ) -> Vec<Attempt> {
        let source = driver.map(|driver| driver.source);
        if std::mem::replace(&mut self.driver, source) != source || self.runs == 0 {
            request["driver"] = source.into();
        }
        self.runs += 1;
        // If it has died, the read says so.
        let _ = self.channel.get_mut().write_all(format!("{request}\n").as_bytes());
        let mut laps: Vec<Attempt> = Vec::new();
        while laps.last().is_none_or(|lap| lap.printed.is_some()) {
            let mut lap = self.reply(wait, stop).unwrap_or_else(Attempt::cut_short);
            if lap.exhausted && lap.steps <= request["budget"].as_u64().unwrap_or(0) {
                lap.overhead = BACKSTOP_COST;
            }
            laps.push(lap);
        }
        laps
    }

    /// Unset if the child was ended by a limit, or has been idle for too long. Waiting for a core is not idling.
    fn reply(&mut self, wait: Duration, stop: &AtomicBool) -> Option<Attempt> {
        let (mut line, mut idle) = (Vec::new(), Duration::ZERO);
        let mut pulse = self.process.pulse(wait);
        while idle < wait && !stop.load(Relaxed) {
            match (&mut self.channel).take(LARGEST_FILE).read_until(b'\n', &mut line) {
                Ok(_) => return serde_json::from_slice(&line).ok(),
                Err(error) if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => break,
                Err(_) => match pulse() {
                    Pulse::Busy => {}
                    Pulse::Idle => idle += TICK,
                    Pulse::Spent => break,
                },
            }
        }
        None
    }
}

/// A child that ends without a word has met a limit, unless the program itself ended it.
fn note_end(attempt: &mut Attempt, status: ExitStatus) {
    let signal = os::ending_signal(status);
    let fault = signal.filter(|&signal| os::cause_of(signal) == Cause::BrokeDown);
    if signal.is_none() || fault.is_some() {
        let failure = |signal| Failure {
            type_name: os::signal_name(signal),
            message: String::new(),
            frames: Vec::new(),
        };
        (attempt.exhausted, attempt.overhead) = (false, FORK_COST);
        (attempt.status, attempt.failure) =
            (status.code().filter(|_| signal.is_none()).unwrap_or(1), fault.map(failure));
    }
}

/// The child shares the file's position, so it finds it at the start.
fn refill(file: &mut File, contents: &[u8]) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(contents)?;
    file.rewind()
}
