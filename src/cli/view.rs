//! The options that choose a view, shared by every command that shows a diagnosis.

use std::io::{IsTerminal, stdout};
use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

pub(super) use super::settings::Format;
use super::settings::Settings;
use crate::diagnosis::{Diagnosis, RUNGS};
use crate::error::{Error, Result};
use crate::{report, slice, syntax, tui};

/// A report cannot wait to be asked, so it stops short of the answer.
const REPORTED_RUNGS: u8 = 2;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// How to show the result [default: tui on a terminal, otherwise text]
    #[arg(long)]
    format: Option<Format>,
    /// How far hints go: 1 where, 2 the value, 3 why, 4 an edit [default for text and json: 2]
    #[arg(long, value_name = "1..4", value_parser = clap::value_parser!(u8).range(1..=RUNGS as i64))]
    hints: Option<u8>,
    /// A built-in theme or a theme file
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<String>,
    /// Print a picture of the run in place of the report
    #[arg(long, value_parser = PossibleValuesParser::new(slice::View::VARIANTS).try_map(|name| name.parse::<slice::View>()))]
    view: Option<slice::View>,
    /// Draw it after the last run of this line; a table is of this line's loop [default: the end]
    #[arg(long, value_name = "LINE", requires = "view")]
    at: Option<syntax::LineNumber>,
}

/// The view, with flags and settings resolved.
pub(super) struct View {
    pub(super) format: Format,
    pub(super) hint_cap: u8,
    reported_rungs: u8,
    theme: Option<String>,
    /// With the line that it is drawn at.
    pub(super) picture: Option<(slice::View, Option<syntax::LineNumber>)>,
}

impl Arguments {
    pub(super) fn resolve(self, settings: &Settings) -> Result<View> {
        let can_draw =
            crate::os::can_be_drawn_on() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let has_screen = can_draw && stdout().is_terminal();
        let preferred = settings.format.filter(|&format| has_screen || format != Format::Tui);
        let picture = self.view.map(|view| (view, self.at));
        if picture.is_some() && self.format.is_some_and(|format| format != Format::Text) {
            return Err(Error::Usage("--view prints text, so leave out --format".into()));
        }
        let format = picture.map(|_| Format::Text).or(self.format).or(preferred).unwrap_or(if has_screen {
            Format::Tui
        } else {
            Format::Text
        });
        if format == Format::Tui && !can_draw {
            return Err(Error::Usage("--format tui needs a terminal; use --format text or json".into()));
        }
        let course_cap = settings.hint_cap.unwrap_or(RUNGS);
        if self.hints.is_some_and(|asked| asked > course_cap) {
            super::warn(&format!("this course's settings stop at hint {course_cap}"));
        }
        let asked = self.hints.or(settings.hints);
        let hint_cap = asked.unwrap_or(RUNGS).min(course_cap);
        let reported_rungs = asked.unwrap_or(REPORTED_RUNGS).min(hint_cap);
        Ok(View { format, hint_cap, reported_rungs, picture, theme: self.theme.or(settings.theme.clone()) })
    }
}

impl View {
    pub(super) fn tui_options(&self, input: Option<Vec<u8>>) -> Result<tui::Options> {
        let theme = self.theme.as_deref().map(tui::Theme::load).transpose()?.unwrap_or_default();
        Ok(tui::Options { theme, input, asks_why: false })
    }

    /// Refuses a line that cannot be drawn before the student has sat through the run.
    pub(super) fn check_line(&self, script: &Path) -> Result<()> {
        let Some((view, Some(line))) = self.picture else { return Ok(()) };
        let source = Some(script).filter(|path| {
            path.is_file() && path.extension().is_some_and(|end| end == "py" || end == "ipynb")
        });
        let mut program = syntax::Program::default();
        match source.and_then(|path| syntax::read_source(path).ok()) {
            Some(text) if syntax::parse(&mut program, "", &text).is_ok() => {
                report::statements_at(&program, line, view).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn print(&self, diagnosis: &Diagnosis) -> Result<()> {
        let report = match (self.picture, self.format) {
            (Some((view, line)), _) => tui::drawable(&report::picture(&diagnosis.run, view, line)?),
            (_, Format::Json) => report::json(diagnosis, self.reported_rungs),
            (_, Format::Gradescope) if diagnosis.tests.is_empty() => {
                return Err(Error::Usage("--format gradescope is for a run with --tests".into()));
            }
            (_, Format::Gradescope) => report::gradescope(diagnosis, self.reported_rungs),
            (_, Format::Text | Format::Tui) => report::text(diagnosis, self.reported_rungs),
        };
        super::print(diagnosis.run.without_home(report))
    }
}

pub(super) fn status(diagnosis: &Diagnosis) -> ExitCode {
    if diagnosis.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
