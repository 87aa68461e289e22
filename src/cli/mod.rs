//! The command line: arguments in, exit status out. Nothing below this module sees clap.

mod class;
mod completions;
mod console;
mod demo;
mod doctor;
mod eval;
mod harvest;
mod keyboard;
mod run;
mod settings;
mod show;
mod streams;
mod train;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Doing, Result};
use streams::{print, warn};

const EXAMPLES: &str = "\
Examples:
  rootward ages.py                   run it, and explore why it failed
  rootward --tests tests/ ages.py    find out why it fails its tests
  rootward --why-output 3 ages.py    explain the third line that it printed

Exit status: 0 if the program (and its tests) succeeded, 1 if not, 2 if rootward could not do its job.";

/// Runs a Python program and, when it fails, shows where it really went wrong.
#[derive(Parser)]
#[command(name = "rootward", version, after_help = EXAMPLES)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Run a script and explain its failure (the default)
    Run(run::Arguments),
    /// Show a saved run, without running anything
    Show(show::Arguments),
    /// Run a folder or a zip of submissions, and group them by cause
    Class(class::Arguments),
    /// Take a guided tour through some sample programs
    Demo(demo::Arguments),
    /// Turn students' histories of attempts into pairs for train
    Harvest(harvest::Arguments),
    /// Fit a model to failing and fixed programs
    Train(train::Arguments),
    /// Measure accuracy and verdicts on such programs, by cross-validation
    Eval(eval::Arguments),
    /// Check Python, the terminal, the guards and the settings
    Doctor(doctor::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
    /// Print the manual page, as roff
    Man,
}

/// Runs rootward with the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, run } = Arguments::parse();
    let command = command.unwrap_or(Command::Run(run));
    let thread = std::thread::Builder::new().stack_size(crate::STACK_SIZE).spawn(|| dispatch(command));
    match thread.doing(|| "start a thread").map(|thread| thread.join()) {
        Ok(Ok(Ok(status))) => status,
        Ok(Ok(Err(error))) | Err(error) => {
            warn(&error.to_string());
            ExitCode::from(2)
        }
        // The panic has already said what went wrong.
        Ok(Err(_)) => ExitCode::from(2),
    }
}

fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run(arguments) => run::main(arguments),
        Command::Show(arguments) => show::main(arguments),
        Command::Class(arguments) => class::main(arguments),
        Command::Demo(arguments) => demo::main(arguments),
        Command::Harvest(arguments) => harvest::main(arguments),
        Command::Train(arguments) => train::main(arguments),
        Command::Eval(arguments) => eval::main(arguments),
        Command::Doctor(arguments) => doctor::main(arguments),
        Command::Completions(arguments) => completions::main(arguments, Arguments::command()),
        Command::Man => completions::manual(Arguments::command()),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_command_line_is_consistent() {
        super::Arguments::command().debug_assert();
    }
}
