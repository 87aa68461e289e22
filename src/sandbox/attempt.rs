//! Untraced runs, which only count lines. One child serves many, until one leaves a mark on it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde::Deserialize;
use serde_json::json;

use super::BACKSTOP;
use super::confine::Guards;
use super::imports::{is_audited, is_stateless};
use super::pool::Loan;
use super::scratch::{Scratch, tidy};
use super::server::{LARGEST_FILE, Mode};
use crate::error::{Doing, Error, Result};
use crate::run::Run;
use crate::tracer::Driver;

/// The processor time allowed, for what takes no steps: a base, and a generous share for each step.
const BASE_CPU_SECONDS: f64 = 0.3;
const LIBRARY_CPU_SECONDS: f64 = 2.0;
const CPU_SECONDS_PER_STEP: f64 = 5e-6;

/// What things cost that take no steps, as the lines that would take about as long.
const START_COST: u64 = 2_000;
const PYTEST_COST: u64 = 250_000;
const BACKSTOP_COST: u64 = 1_500_000;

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

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) steps: u64,
    pub(crate) lines: Vec<LineCount>,
    failure: Option<Failure>,
    /// Where each prompt starts and ends in the output, in bytes.
    pub(crate) prompts: Vec<(usize, usize)>,
    pub(crate) reports: Vec<String>,
    refused: Option<String>,
    exhausted: bool,
    pub(crate) input_left: bool,
    reusable: bool,
    #[serde(skip)]
    pub(crate) stdout: String,
    #[serde(skip)]
    overhead: u64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct LineCount {
    /// Relative to the script's folder.
    pub(crate) file: String,
    pub(crate) line: u32,
    pub(crate) hits: u64,
    /// How often an exception passed through it.
    pub(crate) raises: u64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Failure {
    pub(crate) type_name: String,
    pub(crate) message: String,
    /// The innermost of the student's frames, outermost first.
    pub(crate) frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Frame {
    pub(crate) file: String,
    pub(crate) line: u32,
    /// The failing instruction's line, end line, byte column and end byte column.
    pub(crate) extent: Option<[usize; 4]>,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate<'a> {
    Finished,
    Crashed(&'a Failure),
    /// It ran out of steps or time.
    Exhausted,
    /// A guard stopped it from doing this, whatever it made of that.
    Refused(&'a str),
}

impl Failure {
    pub(crate) fn is_syntax_error(&self) -> bool {
        matches!(&*self.type_name, "SyntaxError" | "IndentationError" | "TabError")
    }
}

impl Attempt {
    /// In lines, with an allowance for the work that takes none.
    pub(crate) fn cost(&self) -> u64 {
        self.steps + self.overhead
    }

    pub(crate) fn fate(&self) -> Fate<'_> {
        match (&self.refused, &self.failure) {
            (Some(action), _) => Fate::Refused(action),
            _ if self.exhausted => Fate::Exhausted,
            (_, Some(failure)) => Fate::Crashed(failure),
            _ => Fate::Finished,
        }
    }
}

struct Worker {
    pid: i32,
    channel: BufReader<UnixStream>,
    /// The modules that were preloaded for it.
    imports: BTreeSet<String>,
}

/// A sandbox that is set up for untraced runs.
pub(crate) struct Bench<'a> {
    sandbox: Loan<'a>,
    guards: Guards,
    random_seed: u64,
    /// What the traced run imported, by whatever means.
    known_imports: Vec<String>,
    stdin: File,
    stdout: File,
    worker: Option<Worker>,
    /// What the folder holds, while no run has touched it.
    written: Option<Scratch>,
}

impl<'a> Bench<'a> {
    pub(super) fn new(sandbox: Loan<'a>, guards: Guards, run: &Run) -> Result<Self> {
        let stream = || nameless_file().doing(|| "make a temporary file");
        Ok(Self {
            sandbox,
            guards,
            random_seed: run.random_seed,
            known_imports: run.surroundings.imports.clone(),
            stdin: stream()?,
            stdout: stream()?,
            worker: None,
            written: None,
        })
    }

    pub(crate) fn attempt(&mut self, trial: Trial) -> Result<Attempt> {
        let mut imports = trial.scratch.imports();
        imports.extend(self.known_imports.iter().cloned());
        if self.guards.landlock.is_none()
            && let Some(module) = imports.iter().find(|module| !is_audited(module))
        {
            let reason = format!("the program imports {module}, which cannot be guarded without Landlock");
            return Err(Error::Internal(reason));
        }
        self.run(trial, imports).doing(|| "make a guarded run")
    }

    fn run(&mut self, trial: Trial, imports: BTreeSet<String>) -> io::Result<Attempt> {
        if self.worker.as_ref().is_some_and(|worker| !worker.imports.is_superset(&imports)) {
            self.dismiss()?;
        }
        self.sandbox.fill(trial.scratch, self.written.take().as_ref())?;
        refill(&mut self.stdin, trial.stdin)?;
        refill(&mut self.stdout, &[])?;
        let stateless = imports.iter().all(|module| is_stateless(module));
        let request = self.request(trial, &imports, stateless);
        let overhead = if imports.contains("pytest") { PYTEST_COST } else { START_COST };
        let worker = match self.worker.take() {
            Some(worker) => worker,
            None => self.hire(trial.scratch, imports)?,
        };
        // A child that says nothing was killed by a limit.
        let reply = exchange(&mut self.worker.insert(worker).channel, &request);
        let mut attempt = match reply {
            Some(attempt) => Attempt { overhead, ..attempt },
            None => Attempt { exhausted: true, overhead: BACKSTOP_COST, ..Attempt::default() },
        };
        if attempt.reusable && stateless {
            self.written = Some(trial.scratch.clone());
        } else {
            self.dismiss()?;
        }
        attempt.stdout = self.output()?;
        self.shorten_paths(&mut attempt, trial.scratch);
        Ok(attempt)
    }

    fn request(&self, trial: Trial, imports: &BTreeSet<String>, stateless: bool) -> String {
        let base = if stateless { BASE_CPU_SECONDS } else { LIBRARY_CPU_SECONDS };
        let arguments: Vec<_> =
            trial.scratch.arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        let request = json!({
            "script": trial.scratch.script_argument().to_string_lossy(),
            "arguments": arguments,
            "imports": imports,
            "seed": self.random_seed,
            "budget": trial.budget,
            "cpu_seconds": base + CPU_SECONDS_PER_STEP * trial.budget as f64,
            "wants_lines": trial.wants_lines,
            "driver": trial.driver.map(|driver| json!({"source": driver.source, "argument": driver.argument})),
        });
        format!("{request}\n")
    }

    fn hire(&mut self, scratch: &Scratch, imports: BTreeSet<String>) -> io::Result<Worker> {
        let stderr = File::options().write(true).open("/dev/null")?;
        let streams = [self.stdin.as_fd(), self.stdout.as_fd(), stderr.as_fd()];
        let (pid, channel) = self.sandbox.fork(Mode::Untraced, scratch, &imports, streams)?;
        channel.set_read_timeout(Some(BACKSTOP))?;
        Ok(Worker { pid, channel: BufReader::new(channel), imports })
    }

    fn dismiss(&mut self) -> io::Result<()> {
        let Some(worker) = self.worker.take() else { return Ok(()) };
        // It may have ended by itself.
        let _ = killpg(Pid::from_raw(worker.pid), Signal::SIGKILL);
        self.sandbox.end(worker.pid).map(drop)
    }

    fn output(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.stdout.rewind()?;
        self.stdout.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn shorten_paths(&self, attempt: &mut Attempt, scratch: &Scratch) {
        let folder = self.sandbox.folder.join(scratch.script_folder());
        let frames =
            attempt.failure.iter_mut().flat_map(|failure| &mut failure.frames).map(|frame| &mut frame.file);
        for file in frames.chain(attempt.lines.iter_mut().map(|count| &mut count.file)) {
            if let Ok(name) = tidy(file.as_ref()).strip_prefix(&folder) {
                *file = name.to_string_lossy().into_owned();
            }
        }
    }
}

impl Drop for Bench<'_> {
    fn drop(&mut self) {
        // If this fails the sandbox stays busy, and so is not lent again.
        let _ = self.dismiss();
    }
}

fn exchange(channel: &mut BufReader<UnixStream>, request: &str) -> Option<Attempt> {
    channel.get_mut().write_all(request.as_bytes()).ok()?;
    let mut reply = String::new();
    channel.take(LARGEST_FILE).read_line(&mut reply).ok()?;
    serde_json::from_str(&reply).ok()
}

/// The child shares the file's position, so it finds it at the start.
fn refill(file: &mut File, contents: &[u8]) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(contents)?;
    file.rewind()
}

/// Input can hold a password, so it stays in memory where the system allows.
fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(memory) = nix::sys::memfd::memfd_create("rootward", nix::sys::memfd::MFdFlags::MFD_CLOEXEC) {
        return Ok(memory.into());
    }
    tempfile::tempfile()
}
