//! `rootward demo`: a guided tour through embedded samples, run in a temporary folder.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::settings::Settings;
use crate::Request;
use crate::error::{Doing, Error, Result};
use crate::tracer::{Job, Python};
use crate::tui::{self, Lesson, Theme};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A built-in theme or a theme file
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<String>,
    /// The interpreter [default: the active virtual environment's, then python3 or python]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

macro_rules! sample {
    ($name:literal) => {
        ($name, include_str!(concat!("../../samples/", $name)))
    };
}

#[rustfmt::skip]
const TOUR: [((&str, &str), Lesson); 4] = [
    (sample!("ages.py"), Lesson {
        while_running: "This program has a mistake. Type an age, such as 19, and press Enter.",
        cues: &[
            ("It crashed at ✗, but the cause is often earlier. The suspects are ranked on the right. Press h for a hint.", "h"),
            ("Each hint says a little more. Press h again.", "h"),
            ("A ranking can be wrong. Press v to see how far to trust this one.", "v"),
            ("Fix it if you like: e edits a copy, and r runs it again. Press n for the next program.", "n"),
        ],
    }),
    (sample!("average.py"), Lesson {
        while_running: "Running the next program.",
        cues: &[
            ("The trail links the crash to a suspect. Press → to walk up it, towards the crash.", "→"),
            ("Press ← to walk back to where the value came from.", "←"),
            ("You can also replay the run. Press s.", "s"),
            ("↑ and ↓ move through time, and the variables follow. ← leaves a call and → enters one. Press ↓.", "↓"),
            ("Press n for the next program.", "n"),
        ],
    }),
    (sample!("savings.py"), Lesson {
        while_running: "This program never ends. Press Ctrl-C to stop it.",
        cues: &[
            ("rootward found the loop that it was stuck in. Press h to see why it never ended.", "h"),
            ("Press n for the last program.", "n"),
        ],
    }),
    (sample!("basket.py"), Lesson {
        while_running: "Running the last program.",
        cues: &[
            ("No crash, but Ben never asked for cake. For a program like this, use rootward --why. Press Enter to ask about the last line.", "enter"),
            ("The trail shows what changed his list. Press s to see the variables.", "s"),
            ("Press End. Two names share one list, so a change to one changes both.", "end"),
            ("That is the tour. ? lists every key. Press q, then try: rootward your_program.py", "q"),
        ],
    }),
];

pub(super) fn main(arguments: Arguments) -> Result<ExitCode> {
    if !stdout().is_terminal() {
        return Err(Error::Usage("the demo needs a terminal".into()));
    }
    let settings = Settings::for_folder(Path::new("."))?;
    let theme =
        arguments.theme.or(settings.theme).as_deref().map(Theme::load).transpose()?.unwrap_or_default();
    let python = Python::find(arguments.python.or(settings.python).as_deref())?;
    let folder =
        tempfile::Builder::new().prefix("rootward-demo-").tempdir().doing(|| "make a folder for the demo")?;
    let mut stops = Vec::new();
    for ((name, source), lesson) in TOUR {
        let script = folder.path().join(name);
        std::fs::write(&script, source).doing(|| format!("write the sample {name}"))?;
        stops.push((Request::new(python.clone(), Job { script, ..Job::default() }), lesson));
    }
    tui::tour(&stops, &tui::Options { theme, ..tui::Options::default() })?;
    Ok(ExitCode::SUCCESS)
}
