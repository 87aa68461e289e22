//! One sandbox: a scratch folder, and the fork server that lives in it.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::folder::Folder;
use super::imports::{is_preloaded, runners_of};
use super::installation::Installation;
use super::scratch::{Scratch, tidy};
use crate::error::{Doing, Result};
use crate::os::{self, Channel, Guards, Handle, Process, Wanted};
use crate::run::Run;
use crate::tracer::{self, EmbeddedModule, Job};

const MODULES: &[EmbeddedModule] = &[
    ("guard", include_str!("python/guard.py")),
    ("stand_ins", include_str!("python/stand_ins.py")),
    ("renewal", include_str!("python/renewal.py")),
    ("attempts", include_str!("python/attempts.py")),
    ("server", include_str!("python/server.py")),
];

const MOST_MEMORY: u64 = 1 << 30;
/// More than any expected output can be.
pub(super) const LARGEST_FILE: u64 = 80 << 20;
/// Only matters if rootward itself is suspended, since it stops a run long before.
const MOST_CPU_SECONDS: u64 = 600;
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Traced,
    Untraced,
}

pub(super) struct Sandbox {
    pub(super) hash_seed: u32,
    /// Set while a child is unaccounted for, and after any failure to talk to the server.
    pub(super) busy: bool,
    server: Child,
    control: Channel,
    installation: Arc<Installation>,
    pub(super) guards: Guards,
    pub(super) folder: Folder,
}

impl Sandbox {
    pub(super) fn start(installation: Arc<Installation>, guards: Guards, hash_seed: u32) -> Result<Self> {
        let folder = Folder::new()?;
        let mut command = installation.command(&folder.path, hash_seed);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if guards.landlock.is_some() {
            os::confine(&mut command, &folder.path, &installation.readable).doing(|| "set up Landlock")?;
        }
        let (server, control) = tracer::start(command, &[tracer::MODULES, MODULES].concat())?;
        Ok(Self { hash_seed, busy: false, server, control, installation, guards, folder })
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
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let streams = [its_stdin.into(), its_stdout.into(), its_stderr.into()];
        let mut imports = scratch.imports();
        imports.extend(job.driver.iter().flat_map(runners_of));
        let (pid, channel) = self.fork(Mode::Traced, scratch, &imports, streams)?;
        let (stdin, stdout, stderr) = (stdin.into(), stdout.into(), stderr.into());
        Ok(tracer::Child { pid, channel, stdin, stdout, stderr, wait: Box::new(move || self.end(pid)) })
    }

    /// A folder that a run has made unusable retires the sandbox.
    pub(super) fn fill(&mut self, scratch: &Scratch) -> io::Result<()> {
        self.folder.fill(scratch).inspect_err(|_| self.busy = true)
    }

    /// Starts a child, and gives its process id and channel. [`Self::end`] must follow.
    pub(super) fn fork(
        &mut self,
        mode: Mode,
        scratch: &Scratch,
        imports: &BTreeSet<String>,
        streams: [Handle; 3],
    ) -> io::Result<(i32, Channel)> {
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
                "RLIMIT_DATA": MOST_MEMORY,
                "RLIMIT_FSIZE": LARGEST_FILE,
                "RLIMIT_CPU": MOST_CPU_SECONDS,
                "RLIMIT_CORE": 0,
            },
        });
        let (channel, its_channel) = Channel::pair()?;
        let handles: Vec<_> = [its_channel.into()].into_iter().chain(streams).collect();
        self.busy = true;
        os::send_with_handles(&mut self.control, format!("{request}\n").as_bytes(), &handles)?;
        Ok((self.answer()?, channel))
    }

    /// Waits for a child that should be ending, and kills it if it lingers.
    pub(super) fn end(&mut self, pid: i32) -> io::Result<ExitStatus> {
        if os::wait_for([Some(Wanted::readable(&self.control))], GRACE) != [true] {
            Process::new(pid).kill();
        }
        let status = self.answer()?;
        self.busy = false;
        Ok(os::exit_status(status))
    }

    fn answer(&mut self) -> io::Result<i32> {
        let mut bytes = [0; 4];
        self.control
            .read_exact(&mut bytes)
            .map_err(|_| io::Error::other("the guarded interpreter has ended"))?;
        Ok(i32::from_ne_bytes(bytes))
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // A server that loses its channel kills its child first, so only an idle one is killed.
        let _ = if self.busy { self.control.shutdown(std::net::Shutdown::Both) } else { self.server.kill() };
        let _ = self.server.wait();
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
