//! `rootward completions` and `rootward man`: what a shell and `man` need, made from the command line itself.

use std::process::ExitCode;

use clap::Command;
use clap_complete::Shell;

use crate::error::{Doing, Result};

#[derive(clap::Args)]
pub(super) struct Arguments {
    shell: Shell,
}

pub(super) fn main(arguments: Arguments, mut command: Command) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "rootward", &mut script);
    super::print(script).map(|()| ExitCode::SUCCESS)
}

pub(super) fn manual(command: Command) -> Result<ExitCode> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command).render(&mut page).doing(|| "write the manual page")?;
    super::print(page).map(|()| ExitCode::SUCCESS)
}
