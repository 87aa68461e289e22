//! `rootward show`: a saved run, in any view. It needs no Python and runs nothing.

use std::path::PathBuf;
use std::process::ExitCode;

use super::settings::Settings;
use super::view::{self, Format};
use crate::diagnosis::Diagnosis;
use crate::error::{Error, Result};
use crate::text::cells::clean_lines;
use crate::tui;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    view: view::Arguments,
    /// A file made with --save
    file: PathBuf,
}

pub(super) fn main(arguments: Arguments) -> Result<ExitCode> {
    if crate::class::Class::is_saved_at(&arguments.file) {
        let file = arguments.file.display();
        return Err(Error::Usage(format!("{file} is a saved class; open it with `rootward class {file}`")));
    }
    let view = arguments.view.resolve(&Settings::for_file(&arguments.file)?)?;
    let diagnosis = Diagnosis::load(&arguments.file)?.capped(view.hint_cap);
    let status = view::status(&diagnosis);
    let output = &diagnosis.run.stdout.text;
    if view.format == Format::Text && diagnosis.tests.is_empty() && !output.is_empty() {
        super::print(clean_lines(output) + "\n\n")?;
    }
    match view.format {
        Format::Tui => tui::show(diagnosis, &view.tui_options(None)?)?,
        _ => view.print(&diagnosis)?,
    }
    Ok(status)
}
