//! Where a sandbox's children come from: a fork server, or a fresh interpreter each.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::error::{Doing, Result};
use crate::os::{Channel, ForkServer, Handle, Process};
use crate::tracer::{self, EmbeddedModule};

const MODULES: &[EmbeddedModule] = &[
    ("guard", include_str!("python/guard.py")),
    ("stand_ins", include_str!("python/stand_ins.py")),
    ("renewal", include_str!("python/renewal.py")),
    ("attempts", include_str!("python/attempts.py")),
    ("child", include_str!("python/child.py")),
];
const SERVER: EmbeddedModule = ("server", include_str!("python/server.py"));

/// How long a child that should be ending may linger.
const GRACE: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(2);

/// Makes the command for a confined interpreter.
pub(super) type Recipe = Box<dyn Fn() -> Result<Command> + Send>;

pub(super) enum Starter {
    Forking(ForkServer),
    Fresh(Recipe, Option<Child>),
}

impl Starter {
    pub(super) fn new(recipe: Recipe, forks: bool) -> Result<Self> {
        if !forks {
            return Ok(Self::Fresh(recipe, None));
        }
        let mut command = recipe()?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let (server, _, control) = tracer::start(command, &[tracer::MODULES, MODULES, &[SERVER]].concat())?;
        ForkServer::new(server, control).map(Self::Forking).doing(|| "start a guarded interpreter")
    }

    /// [`Self::end`] must follow.
    pub(super) fn start(&mut self, request: &[u8], streams: [Handle; 3]) -> io::Result<(Process, Channel)> {
        match self {
            Self::Forking(server) => server.fork(request, streams),
            Self::Fresh(recipe, running) => {
                let (mut command, [stdin, stdout, stderr]) = (recipe().map_err(io::Error::other)?, streams);
                command.stdin(stdin).stdout(stdout).stderr(stderr);
                let (child, process, mut channel) =
                    tracer::start(command, &[tracer::MODULES, MODULES].concat()).map_err(io::Error::other)?;
                *running = Some(child);
                channel.write_all(request)?;
                channel.read_exact(&mut [0])?;
                Ok((process, channel))
            }
        }
    }

    /// Waits for a child that should be ending, and kills it if it lingers.
    pub(super) fn end(&mut self, process: &Process) -> io::Result<ExitStatus> {
        match self {
            Self::Forking(server) => server.wait(process, GRACE),
            Self::Fresh(_, running) => {
                let began = Instant::now();
                while process.has_ended() == Some(false) && began.elapsed() < GRACE {
                    std::thread::sleep(TICK);
                }
                process.kill();
                running.take().ok_or(io::ErrorKind::NotFound)?.wait()
            }
        }
    }
}

impl Drop for Starter {
    fn drop(&mut self) {
        if let Self::Fresh(_, Some(child)) = self {
            let _ = (child.kill(), child.wait());
        }
    }
}
