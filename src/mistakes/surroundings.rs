//! Crashes that need be no mistake: input that ran out, no display, a function that is not written yet.

use super::kit::prelude::*;
use crate::syntax::notebook::lines_not_run;
use crate::syntax::{LineNumber, Span};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Explained {
    /// Where to look, which can be lines before the place that Python names.
    pub(crate) span: Option<Span>,
    /// Up to four rungs: where, what, why, the edit.
    pub(crate) hints: Vec<String>,
}

pub(crate) fn no_display(run: &Run) -> Option<Explained> {
    let exception =
        run.exception.as_ref().filter(|it| it.kind() == TclError && it.message.contains("display"))?;
    let hints = [
        "The program could not open a window. The code may well be right.",
        "turtle and tkinter need a desktop to draw on, and this terminal is not connected to one.",
        "Is this terminal on another computer? A window opens only where the DISPLAY variable names a screen.",
        "Run it from a terminal on the desktop, or connect with ssh -X.",
    ];
    Some(Explained { span: exception.span, hints: hints.map(String::from).into() })
}

pub(crate) fn input_ran_out(run: &Run) -> Option<Explained> {
    let id = run.exception.as_ref().filter(|exception| exception.kind() == EOFError)?.term?;
    let call = Some(Node { run, id }).filter(|call| call.calls(&["input", "getpass"]))?;
    let given = counted(String::from_utf8_lossy(&run.surroundings.stdin).lines().count(), "line");
    let (line, asked) = (call.line(), counted(call.statement().count() as usize, "time"));
    let (question, step) = match call.statement().count() {
        0 | 1 => (
            "How many answers does the program ask for? Each input() takes one line, and fails if none is left.".into(),
            "Give it one line for each question, or type the answers yourself.",
        ),
        _ => (
            format!("Line {line} asked {asked}. Should one of those answers have made it stop asking?"),
            "If so, check what ends the asking. If not, give it the answer that does, or type the answers yourself.",
        ),
    };
    let hints = vec![
        format!("The input ran out while line {line} was waiting for more."),
        format!("The program was given {given} of input, and then asked for another."),
        question,
        step.into(),
    ];
    Some(Explained { span: Some(call.span), hints })
}

/// A line of a notebook that is not Python, and may have been meant to supply what the run lacked.
pub(crate) fn command_not_run(run: &Run) -> Option<String> {
    let (exception, script) = (run.exception.as_ref()?, &run.program.files.first()?.text);
    let starts: &[&str] = match exception.kind() {
        ModuleNotFoundError => &["!pip", "%pip", "pip", "!conda", "%conda", "conda", "%%writefile"],
        FileNotFoundError => {
            &["!wget", "!curl", "!unzip", "!git", "!gdown", "!mkdir", "!cp", "%cd", "cd", "%%writefile"]
        }
        NameError => &["%run", "%store", "%pylab"],
        _ => return None,
    };
    let failed_on = exception.frames.first()?.line;
    let (line, command) = lines_not_run(script)
        .find(|(line, command)| *line < failed_on && starts.iter().any(|start| command.starts_with(start)))?;
    let line = LineNumber::of(script, line);
    Some(format!("rootward runs only the Python in a notebook, so it left out `{command}` on line {line}."))
}

/// The tests use a name that the student's code does not define anywhere.
pub(crate) fn not_written_yet(run: &Run) -> Option<Explained> {
    let exception = run.exception.as_ref()?;
    let mut quotes = exception.message.split('\'');
    let name = match exception.kind() {
        NameError | ImportError => quotes.nth(1)?,
        AttributeError if exception.message.starts_with("module ") => quotes.nth(3)?,
        _ => return None,
    };
    let is_in_tests = exception.term.is_none_or(|term| run.program.file_of(term).is_test);
    let script = &run.program.files.first()?.name;
    (is_in_tests && nodes(run).all(|node| node.bound_name() != Some(name))).then(|| Explained {
        span: None,
        hints: vec![
            format!("The tests use `{name}`, which is missing: {script} does not define it."),
            format!("Is `{name}` still to be written? If you wrote it under another name, it needs exactly this one."),
        ],
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tracer::trace_source;

    #[test]
    fn input_that_ran_out_is_said_so() {
        let explained = input_ran_out(&trace_source("a = input()\nb = input()\n", "1\n")).unwrap();
        assert_eq!(explained.span.unwrap().line, 2);
        assert!(explained.hints[1].contains("given 1 line of input"));
        assert_eq!(input_ran_out(&trace_source("raise EOFError\n", "")), None);
    }

    #[test]
    fn a_loop_that_kept_asking_is_not_excused() {
        let explained = input_ran_out(&trace_source("while True:\n    input()\n", "q\nq\n")).unwrap();
        assert!(explained.hints[2].starts_with("Line 2 asked 3 times."));
    }
}
