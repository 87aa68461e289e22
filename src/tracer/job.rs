//! What to run, and how it is connected to the outside.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::Control;
use crate::os::Handle;
use crate::run::Answer;

#[derive(Clone, Debug, Default)]
pub(crate) struct Job {
    /// As the user typed it: absolute, or relative to the child's working folder.
    pub(crate) script: PathBuf,
    /// The script's name as a module, if it is run as one. That is `__main__` if its folder is run.
    pub(crate) module: Option<String>,
    pub(crate) arguments: Vec<OsString>,
    /// Time spent waiting for input does not count.
    pub(crate) timeout: Option<Duration>,
    /// From this long into the run, it is stopped if it can be shown that it will never end.
    pub(crate) proves_endless_after: Option<Duration>,
    /// Whether nothing will be asked of a run that ends well, so that its recording may stop short.
    pub(crate) looks_ahead: bool,
    /// Stops the run after this many records, at the same point on every machine.
    pub(crate) step_limit: Option<u64>,
    /// Seeds `random`. A fresh one is drawn if unset.
    pub(crate) random_seed: Option<u64>,
    /// `PYTHONHASHSEED` for a fresh interpreter: this, else the environment's, else a fresh one.
    pub(crate) hash_seed: Option<u32>,
    pub(crate) driver: Option<Driver>,
    pub(crate) control: Arc<Control>,
}

/// Python code that runs a test in place of the script's own start.
///
/// It defines `drive(host, argument)`. The host offers `load(name)`, which runs the traced script
/// as a module of that name and returns it; `compile(file_name, text, mode)`, which gives traced
/// test code; `mark_test(path)`, after which importing that file traces it as test code;
/// `fail(exception)`, which makes an exception that was caught the run's failure; and
/// `report(text)`, which adds to `Run::reports`. An exception that escapes is a crash.
#[derive(Clone, Debug)]
pub(crate) struct Driver {
    pub(crate) source: &'static str,
    pub(crate) argument: String,
}

/// Receives the program's output as it is written.
pub(crate) type Echo = Box<dyn FnMut(&[u8]) + Send>;

/// Where the program's input comes from and its output goes. Both are always recorded too.
pub(crate) enum Console {
    /// Fixed input through a pipe.
    Given(Vec<u8>),
    /// Pipes. `input` is relayed as it arrives, so it may be rootward's own standard input.
    Piped { input: Handle, stdout: Option<Echo>, stderr: Option<Echo> },
    /// A pseudo-terminal. Each of `replay` is typed when the program asks its question. Both streams of
    /// output go to the `screen`, unless they are `redirected` to pipes.
    Terminal {
        size: (u16, u16),
        replay: Vec<Answer>,
        keys: Receiver<Keys>,
        screen: Echo,
        redirected: Option<[Option<Echo>; 2]>,
    },
}

/// What the user does to a running program's terminal. Sizes are rows, then columns.
pub(crate) enum Keys {
    Typed(Vec<u8>),
    Resized(u16, u16),
}
