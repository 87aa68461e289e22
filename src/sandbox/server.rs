//! One sandbox: a scratch folder, and the guarded children that run in it.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;

use serde_json::json;

use super::folder::Folder;
use super::imports::{is_preloaded, runners_of};
use super::installation::Installation;
use super::scratch::{Scratch, tidy};
use super::starter::Starter;
use crate::error::{Doing, Result};
use crate::os::{self, Channel, Guards, Handle, Limits, Process};
use crate::run::Run;
use crate::tracer::{self, Job};

/// More than any expected output can be.
pub(super) const LARGEST_FILE: u64 = 80 << 20;
/// The processor time only matters if rootward itself is suspended, since it stops a run long before.
const LIMITS: Limits = Limits { memory: 1 << 30, file_size: LARGEST_FILE, processor_seconds: 600 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Traced,
    Untraced,
}

pub(super) struct Sandbox {
    pub(super) hash_seed: u32,
    /// Set while a child is unaccounted for, and after any failure to start one.
    pub(super) busy: bool,
    starter: Starter,
    installation: Arc<Installation>,
    pub(super) guards: Guards,
    pub(super) folder: Folder,
}

impl Sandbox {
    pub(super) fn start(
        installation: Arc<Installation>,
        guards: Guards,
        forks: bool,
        hash_seed: u32,
    ) -> Result<Self> {
        let folder = Folder::new()?;
        let (python, home) = (Arc::clone(&installation), folder.path.clone());
        let recipe = move || {
            let mut command = python.command(&home, hash_seed);
            if guards.landlock.is_some() {
                os::confine(&mut command, &home, &python.readable).doing(|| "set up Landlock")?;
            }
            Ok(command)
        };
        let starter = Starter::new(Box::new(recipe), forks)?;
        Ok(Self { hash_seed, busy: false, starter, installation, guards, folder })
    }

    pub(super) fn trace(&mut self, scratch: &Scratch, job: &Job, stdin: &[u8]) -> Result<Run> {
        let job = Job {
            script: scratch.script_argument(),
            arguments: scratch.arguments.clone(),
            hash_seed: Some(self.hash_seed),
            ..job.clone()
        };
        let child = self.traced_child(scratch, &job).doing(|| "start a guarded run")?;
        let mut run = tracer::trace_child(child, &job, stdin)?;
        hide_folder(&mut run, &self.folder.path, scratch.script_folder());
        for file in &mut run.program.files {
            file.is_test |= scratch.handouts.contains(&scratch.script_folder().join(&file.name));
        }
        Ok(run)
    }

    fn traced_child(&mut self, scratch: &Scratch, job: &Job) -> io::Result<tracer::Child<'_>> {
        self.fill(scratch)?;
        let ((its_stdin, stdin), (stdout, its_stdout), (stderr, its_stderr)) =
            (os::pipe()?, os::pipe()?, os::pipe()?);
        let streams = [its_stdin.into(), its_stdout.into(), its_stderr.into()];
        let mut imports = scratch.imports();
        imports.extend(job.driver.iter().flat_map(runners_of));
        let (process, channel) = self.child(Mode::Traced, scratch, &imports, streams)?;
        let (stdin, stdout, stderr) = (stdin.into(), stdout.into(), stderr.into());
        Ok(tracer::Child {
            process: process.clone(),
            channel,
            stdin,
            stdout,
            stderr,
            wait: Box::new(move || self.end(&process)),
        })
    }

    /// A folder that a run has made unusable retires the sandbox.
    pub(super) fn fill(&mut self, scratch: &Scratch) -> io::Result<()> {
        self.folder.fill(scratch).inspect_err(|_| self.busy = true)
    }

    /// Starts a child. [`Self::end`] must follow.
    pub(super) fn child(
        &mut self,
        mode: Mode,
        scratch: &Scratch,
        imports: &BTreeSet<String>,
        streams: [Handle; 3],
    ) -> io::Result<(Process, Channel)> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let readable = self.installation.readable.iter().map(|path| text(path)).collect::<Vec<_>>();
        let request = json!({
            "traced": mode == Mode::Traced,
            "working_folder": text(&scratch.working_folder),
            "script": text(&scratch.script_argument()),
            "preload": imports.iter().filter(|module| is_preloaded(module)).collect::<Vec<_>>(),
            "startup_modules": self.installation.startup_modules,
            "readable": readable,
            "is_confined": self.guards.landlock.is_some(),
            "copies": scratch.copies_in(&self.folder.path),
            "limits": {
                "memory": LIMITS.memory,
                "file_size": LIMITS.file_size,
                "processor_seconds": LIMITS.processor_seconds,
            },
        });
        self.busy = true;
        let (process, channel) = self.starter.start(format!("{request}\n").as_bytes(), streams)?;
        process.limit(&LIMITS)?;
        Ok((process, channel))
    }

    /// Waits for a child that should be ending, and kills it if it lingers.
    pub(super) fn end(&mut self, process: &Process) -> io::Result<ExitStatus> {
        self.starter.end(process).inspect(|_| self.busy = false)
    }
}

/// Takes the scratch folder's random name out of a run, leaving paths from the top of the copy.
fn hide_folder(run: &mut Run, folder: &Path, script_folder: &Path) {
    let prefixes = [folder.join(script_folder).join(""), folder.join("")];
    let exception =
        run.exception.iter_mut().flat_map(|exception| [&mut exception.traceback, &mut exception.message]);
    for text in exception.chain([&mut run.stderr.text]) {
        for prefix in &prefixes {
            *text = text.replace(&*prefix.to_string_lossy(), "");
        }
    }
    for opened in &mut run.surroundings.files {
        if let Ok(path) = tidy(&opened.path).strip_prefix(folder) {
            opened.path = path.into();
        }
    }
}
