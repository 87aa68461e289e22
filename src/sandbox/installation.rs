//! Where an interpreter's own files lie, which is all that a guarded run may read.

use std::env;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Doing, Error, Result};
use crate::os::{self, SYSTEM_FILES};
use crate::tracer::Python;

/// Imports nothing that a file in the current folder could hide.
const PROBE: &str = "import sys
site = sys.modules.get('site')
facts = [sys.executable, ' '.join(sys.modules), getattr(site, 'USER_BASE', '') or '', sys.prefix, sys.base_prefix]
facts.append(getattr(sys, 'pycache_prefix', '') or '')
sys.stdout.buffer.write('\\0'.join(facts + sys.path).encode('utf-8', 'replace'))";

/// Variables that the interpreter may need to start. No other of the user's reaches a guarded run.
const INHERITED: &[&str] = &["PYTHONHOME", "PYTHONNOUSERSITE", "TZ"];

#[derive(Debug)]
pub(super) struct Installation {
    /// The interpreter itself, behind any launcher script.
    pub(super) executable: PathBuf,
    user_base: OsString,
    python_path: OsString,
    /// Where it keeps bytecode, if not beside the source. Apple's has all of its own in the user's home.
    bytecode: PathBuf,
    /// Those that plain Python has loaded before a script starts, so that no file can hide them.
    pub(super) startup_modules: Vec<String>,
    pub(super) readable: Vec<PathBuf>,
}

impl Installation {
    pub(super) fn probe(python: &Python) -> Result<Self> {
        let name = python.path.display();
        let mut command = Command::new(&python.path);
        let output =
            command.args(["-c", PROBE]).stdin(Stdio::null()).output().doing(|| format!("start {name}"))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let facts: Vec<&str> = text.split('\0').collect();
        let [executable, modules, user_base, prefix, base_prefix, bytecode, search_path @ ..] = &facts[..]
        else {
            return Err(Error::Python(format!("{name} does not answer as Python 3 would")));
        };
        let mut readable: Vec<PathBuf> = SYSTEM_FILES.iter().map(PathBuf::from).collect();
        for prefix in [prefix, base_prefix] {
            readable.extend(
                os::PYTHON_FOLDERS.iter().chain(&["pyvenv.cfg"]).map(|part| Path::new(prefix).join(part)),
            );
        }
        let bytecode = std::path::absolute(bytecode).unwrap_or_default();
        for library in search_path.iter().map(PathBuf::from).filter(|path| is_library(path)) {
            let parts = library.components().filter(|part| matches!(part, Component::Normal(_)));
            readable.extend(bytecode.is_absolute().then(|| bytecode.components().chain(parts).collect()));
            readable.push(library);
        }
        readable.extend(libraries_in("LD_LIBRARY_PATH"));
        Ok(Self {
            executable: executable.into(),
            user_base: user_base.into(),
            python_path: env::join_paths(libraries_in("PYTHONPATH")).unwrap_or_default(),
            bytecode,
            startup_modules: modules.split(' ').map(String::from).collect(),
            readable: readable.iter().filter_map(|path| os::real_path(path).ok()).collect(),
        })
    }

    /// The interpreter, at home in `folder`.
    pub(super) fn command(&self, folder: &Path, hash_seed: u32) -> Command {
        let mut command = Command::new(&self.executable);
        command.current_dir(folder).env_clear();
        command
            .envs(INHERITED.iter().chain(os::INHERITED).filter_map(|name| Some((name, env::var_os(name)?))));
        command.envs(["HOME", os::HOME_VARIABLE, "TMPDIR"].map(|name| (name, folder)));
        command.envs([("PYTHONUSERBASE", &self.user_base), ("PYTHONPATH", &self.python_path)]);
        command.env("PYTHONPYCACHEPREFIX", &self.bytecode);
        // `getpass.getuser` would otherwise need the system's list of users.
        command.env(
            "USER",
            ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(env::var_os).unwrap_or("student".into()),
        );
        command.env("PYTHONHASHSEED", hash_seed.to_string());
        let switches = ["PYTHONDONTWRITEBYTECODE", "OPENBLAS_NUM_THREADS"];
        command.envs(switches.map(|name| (name, "1"))).env("MPLBACKEND", "agg");
        command.envs(os::SETTINGS.iter().copied());
        command
    }
}

fn libraries_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).filter(|path| is_library(path)).collect()
}

/// A search path may name the user's home or the current folder, and those stay closed.
fn is_library(path: &Path) -> bool {
    let private = [env::home_dir(), env::current_dir().ok()];
    path.is_absolute() && !private.iter().flatten().any(|folder| folder.starts_with(path))
}
