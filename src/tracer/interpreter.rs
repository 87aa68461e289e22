//! Finding the machine's Python, and starting it with the embedded modules.

use std::env;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use super::marshal::Data;
use crate::error::{Doing, Error, Result};
use crate::os::{self, CHANNEL_NUMBER, Channel, Process, is_program};

const OLDEST: [u8; 2] = [3, 9];
const LONGEST_START: Duration = Duration::from_secs(60);

/// Any Python at all can run this far, and so say which it is.
const FIRST_WORDS: &str = "os.write(int(sys.argv[2]), bytes(bytearray(sys.version_info[:2])))
if sys.version_info >= (3, 9): exec(compile(sys.argv[1], '<rootward bootstrap>', 'exec'))
else: os.read(int(sys.argv[2]), 1)";

/// A module of the embedded Python package, which imports the others as `from . import name`.
pub(crate) type EmbeddedModule = (&'static str, &'static str);

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("python/", $name, ".py")))),*] };
}

/// The tracer's own modules. `session.main(channel_descriptor)` runs one job.
pub(crate) const MODULES: &[EmbeddedModule] = embed!(
    "versions",
    "channel",
    "keyboard",
    "windows",
    "system",
    "tables",
    "pictures",
    "native",
    "probes",
    "tree",
    "instrument",
    "notebook",
    "loading",
    "watching",
    "secrets",
    "postmortem",
    "libraries",
    "stopping",
    "determined",
    "endless",
    "lookahead",
    "session"
);

/// The interpreter to run. Its version is checked when it starts, which saves a process.
#[derive(Clone, Debug)]
pub(crate) struct Python {
    pub(crate) path: PathBuf,
    /// Why this one, in words.
    pub(crate) reason: String,
}

impl Python {
    /// `chosen`, else the active virtual environment's, else the one that the usual names find on `PATH`.
    pub(crate) fn find(chosen: Option<&Path>) -> Result<Self> {
        let found = |path: PathBuf, reason: &str| {
            Ok(Self { path: std::path::absolute(&path).unwrap_or(path), reason: reason.to_owned() })
        };
        if let Some(chosen) = chosen {
            let is_bare_name = chosen.components().count() == 1;
            let mut with_ending = chosen.as_os_str().to_owned();
            with_ending.push(env::consts::EXE_SUFFIX);
            let named = os::on_path(chosen).filter(|_| is_bare_name);
            let mut runnable =
                named.chain([chosen.into(), with_ending.into()]).filter(|path| is_program(path));
            return match runnable.find_map(os::behind_launcher) {
                Some(path) => found(path, "it was chosen"),
                None => Err(Error::Python(format!("{} is not a Python that can be run", chosen.display()))),
            };
        }
        // Where an environment is on PATH, another may have been activated in front of it.
        let listed: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let is_listed = |python: &Path| listed.iter().any(|folder| Some(folder.as_path()) == python.parent());
        let environments = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(env::var_os);
        if let Some(path) = environments
            .flat_map(|root| os::PYTHON_IN_ENVIRONMENT.iter().map(move |place| Path::new(&root).join(place)))
            .find(|path| is_program(path))
            .filter(|python| !is_listed(python))
        {
            return found(path, "it belongs to the active virtual environment");
        }
        match os::PYTHON_NAMES
            .iter()
            .flat_map(|name| os::on_path(name.as_ref()))
            .find_map(os::behind_launcher)
        {
            Some(path) => found(path, "it is the first on PATH"),
            None => Err(Error::Python(
                "no Python was found on PATH; install Python 3.9 or newer, or name one with --python".into(),
            )),
        }
    }

    /// The one that `ROOTWARD_TEST_PYTHON` names, or else the usual one.
    #[cfg(test)]
    pub(crate) fn for_tests() -> Self {
        Self::find(env::var_os("ROOTWARD_TEST_PYTHON").as_deref().map(Path::new))
            .expect("the tests need Python")
    }
}

/// Starts `command`, a bare interpreter, in a session of its own. It loads `modules` and calls
/// `main(channel_descriptor)` of the last.
pub(crate) fn start(mut command: Command, modules: &[EmbeddedModule]) -> Result<(Child, Process, Channel)> {
    let name = command.get_program().to_string_lossy().into_owned();
    // Evaluated in a namespace of its own, so that `__main__` stays untouched for the script.
    let words = ["import os, sys\n", os::OPEN_CHANNEL, FIRST_WORDS].concat();
    let entry = format!("eval(compile({words:?}, '<rootward start>', 'exec'), {{'__name__': 'bootstrap'}})");
    command.args(["-c", &entry, include_str!("python/bootstrap.py"), &CHANNEL_NUMBER.to_string()]);
    let (mut child, process, mut channel) = match os::spawn_with_channel(command) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Err(not_python(&name)),
        spawned => spawned.doing(|| format!("start {name}"))?,
    };
    match greet(&mut channel, &name, modules) {
        Ok(()) => Ok((child, process, channel)),
        Err(error) => {
            // It has most likely ended already, so neither result tells us anything.
            let _ = (child.kill(), child.wait());
            Err(error)
        }
    }
}

fn not_python(name: &str) -> Error {
    Error::Python(format!("{name} did not start as Python does; name another with --python"))
}

fn greet(channel: &mut Channel, name: &str, modules: &[EmbeddedModule]) -> Result<()> {
    let not_python = |_| not_python(name);
    let mut version = [0; 2];
    channel.set_read_timeout(Some(LONGEST_START)).map_err(not_python)?;
    channel.read_exact(&mut version).map_err(not_python)?;
    if version < OLDEST {
        let ([major, minor], [oldest_major, oldest_minor]) = (version, OLDEST);
        return Err(Error::Python(format!(
            "{name} is Python {major}.{minor}, and rootward needs {oldest_major}.{oldest_minor} or newer; name one with --python"
        )));
    }
    channel.set_read_timeout(None).map_err(not_python)?;
    let modules = modules.iter().map(|&(name, source)| Data::Items(vec![name.into(), source.into()]));
    channel.write_all(&Data::Items(modules.collect()).framed()).map_err(not_python)
}
