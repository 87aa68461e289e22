//! The terminal interface. It shows a diagnosis and analyses nothing.
//!
//! `keys` turns the keyboard into actions, `state` applies them, and `panes` draws the result on a
//! `canvas`. `session` joins those to the `screen` and to a running program.

mod abilities;
mod attempt;
mod canvas;
mod change;
mod classroom;
mod colouring;
mod editor;
mod expect;
mod keys;
mod live;
mod panes;
mod screen;
mod session;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod tour;
mod transcript;

pub(crate) use abilities::drawable;
pub(crate) use classroom::{Group, Member, Roll};
pub(crate) use session::Options;
pub(crate) use theme::Theme;
pub(crate) use tour::Lesson;

use std::io::Write;

use self::screen::Screen;
use self::session::{Ending, Session};
use self::state::{App, Command};
use crate::Request;
use crate::diagnosis::{Diagnosis, Outcome};
use crate::error::Result;
use crate::slice::label;
use crate::syntax::place;
use crate::text::cells::clean;
use crate::text::words::percent;

/// Runs the program live, then explains it, as often as the student asks. It leaves the output
/// and a summary in the scrollback, and returns the last diagnosis, then the first if there were several.
pub(crate) fn run(request: Request, options: &Options) -> Result<(Diagnosis, Option<Diagnosis>)> {
    let ending =
        Session { screen: &mut Screen::open(&options.theme)?, guide: None }.run(&request, options)?;
    // The terminal may have been closed, and the run can still be saved.
    let _ = write!(std::io::stdout(), "{}{}", ending.output, summary(&request, &ending));
    Ok((ending.diagnosis, ending.first))
}

/// Explains a finished run without running anything.
pub(crate) fn show(diagnosis: Diagnosis, options: &Options) -> Result<()> {
    let mut screen = Screen::open(&options.theme)?;
    Session { screen: &mut screen, guide: None }.explore(&mut App::new(diagnosis, false), None).map(drop)
}

/// Runs each program in turn, with its lesson's advice on the screen.
pub(crate) fn tour(stops: &[(Request, Lesson)], options: &Options) -> Result<()> {
    let mut screen = Screen::open(&options.theme)?;
    for (index, (request, lesson)) in stops.iter().enumerate() {
        let guide = Some(tour::Guide::new(*lesson, index, stops.len()));
        if (Session { screen: &mut screen, guide }).run(request, options)?.command == Command::Quit {
            break;
        }
    }
    Ok(())
}

/// Lists a class's groups, and shows the diagnosis that `open` gives for a chosen member.
/// It says whether names were hidden at the end.
pub(crate) fn browse(roll: &Roll, open: classroom::Open, options: &Options) -> Result<bool> {
    classroom::Classroom::new(roll).browse(&mut Screen::open(&options.theme)?, open)
}

/// What the terminal can do, in words: "80x24, 256 colours, Unicode".
pub(crate) fn describe_terminal() -> String {
    let size = crossterm::terminal::size()
        .map_or("size unknown".into(), |(width, height)| format!("{width}x{height}"));
    format!("{size}, {}", abilities::Abilities::detect())
}

/// What stays under the program's output. It gives away no more than the first screen did.
fn summary(request: &Request, Ending { diagnosis, was_explored, .. }: &Ending) -> String {
    let (program, headline) = (&diagnosis.run.program, diagnosis.headline());
    if diagnosis.succeeded() && diagnosis.tests.is_empty() && diagnosis.advice.is_empty() && !was_explored {
        let script = clean(&request.job.script.to_string_lossy());
        let script = if script.contains(' ') { format!("\"{script}\"") } else { script };
        return format!("rootward: no errors. Wrong output? Ask with: rootward --why {script}\n");
    }
    let mut lines = vec![format!("rootward: {}: {headline}.", diagnosis.script_name())];
    lines.extend(diagnosis.suspects.iter().take(3).zip(1..).map(|(suspect, rank)| {
        let (text, at) = (label(program, suspect.term), place(program, program[suspect.term].span));
        format!("  Suspect {rank} ({}): `{text}` on {at}", percent(suspect.probability))
    }));
    lines.extend(diagnosis.verdict.iter().map(|verdict| format!("  {}", panes::trust(verdict).1)));
    lines.extend(
        diagnosis
            .explanation
            .first()
            .filter(|_| diagnosis.outcome != Outcome::Finished)
            .map(|hint| format!("  {}", hint.lines().next().unwrap_or_default())),
    );
    let advice = diagnosis.advice.iter().map(|advice| advice.text.replace('\n', " "));
    lines.extend(advice.map(|advice| format!("  Advice: {advice}")));
    lines.iter().map(|line| clean(line) + "\n").collect()
}
