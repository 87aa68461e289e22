//! Runs the real binary in a scratch folder, cut off from the developer's own settings.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// The binary, unless `ROOTWARD_TEST_BINARY` names a launcher for another system's.
pub static ROOTWARD: LazyLock<String> =
    LazyLock::new(|| std::env::var("ROOTWARD_TEST_BINARY").unwrap_or(env!("CARGO_BIN_EXE_rootward").into()));

/// The interpreter itself rather than a shim: `ROOTWARD_TEST_PYTHON`, or else the usual one.
pub fn python() -> &'static Path {
    static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
        let usual = if cfg!(windows) { "python" } else { "python3" };
        let name = std::env::var_os("ROOTWARD_TEST_PYTHON").unwrap_or(usual.into());
        let found = Command::new(name).args(["-c", "import sys; print(sys.executable)"]).output();
        String::from_utf8(found.expect("the tests need Python").stdout).unwrap().trim_end().into()
    });
    &PYTHON
}

/// Makes a virtual environment with no packages, and gives its Python.
pub fn make_environment(folder: &Path) -> PathBuf {
    let made = Command::new(python()).args(["-m", "venv", "--without-pip"]).arg(folder).status();
    assert!(made.unwrap().success());
    folder.join(if cfg!(windows) { r"Scripts\python.exe" } else { "bin/python" })
}

/// A path in the project. One that was compiled in on Linux still needs its drive under Wine.
pub fn project(path: &str) -> PathBuf {
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join(path)
}

/// A path as it can stand between quotes in a program.
pub fn literal(path: &Path) -> String {
    path.display().to_string().replace('\\', "/")
}

/// A student's folder, with a home and a `python3` of its own.
pub struct Folder {
    root: TempDir,
}

impl Folder {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        for name in ["work", "home", "bin"] {
            fs::create_dir(root.path().join(name)).unwrap();
        }
        // A link would take Python out of its virtual environment.
        let folder = Self { root };
        #[cfg(unix)]
        if python().ancestors().nth(2).is_none_or(|prefix| !prefix.join("pyvenv.cfg").exists()) {
            std::os::unix::fs::symlink(python(), folder.root.path().join("bin/python3")).unwrap();
        }
        folder
    }

    /// A folder that holds `source` as `main.py`.
    pub fn with_script(source: &str) -> Self {
        Self::new().with("main.py", source)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self) -> PathBuf {
        self.root.path().join("work")
    }

    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    /// `PATH` for a process in this folder, with the tests' Python first.
    pub fn search_path(&self) -> String {
        let (own, beside) = (self.root.path().join("bin"), python().parent().unwrap());
        let (rest, separator) =
            (std::env::var("PATH").unwrap_or_default(), if cfg!(windows) { ';' } else { ':' });
        format!("{}{separator}{}{separator}{rest}", own.display(), beside.display())
    }

    /// The names in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&*ROOTWARD);
        command
            .args(arguments)
            .current_dir(self.path())
            .envs(["HOME", "USERPROFILE"].map(|name| (name, self.home())))
            .env("PATH", self.search_path());
        command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_CACHE_HOME").env_remove("VIRTUAL_ENV");
        command.env_remove("CONDA_PREFIX").env("PYTHONUTF8", "1");
        command
    }

    pub fn run(&self, arguments: &[&str], stdin: &str) -> Ran {
        finish(&mut self.command(arguments), stdin)
    }

    /// The report of `rootward --format json ARGUMENTS`.
    pub fn json(&self, arguments: &[&str], stdin: &str) -> Value {
        self.run(&[&["--format", "json"], arguments].concat(), stdin).json()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("no report ({error}): {self:#?}"))
    }

    /// Asserts status 2, and a message that holds `cause`.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.status == Some(2) && self.stderr.contains(cause), "expected {cause:?}: {self:#?}");
        assert!(!self.stderr.contains("panicked"), "{}", self.stderr);
    }
}

/// Runs a command to its end with the given input.
pub fn finish(command: &mut Command, stdin: &str) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), stdin.to_owned());
    // The program may end without reading it all.
    std::thread::spawn(move || pipe.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}
