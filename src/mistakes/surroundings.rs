//! Crashes that come from where the program was run: input that ran out, no display.

use super::kit::words::counted;
use crate::run::{Ending, Exception, Run};
use crate::syntax::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Explained {
    /// Where to look, which can be lines before the place that Python names.
    pub(crate) span: Option<Span>,
    /// Four rungs: where, what, why, the edit.
    pub(crate) hints: Vec<String>,
}

pub(crate) fn explain_without_blame(run: &Run) -> Option<Explained> {
    let exception = run.exception.as_ref()?;
    match run.ending {
        Ending::Crashed if exception.type_name == "EOFError" => input_ran_out(run, exception),
        Ending::Crashed if exception.type_name == "TclError" && exception.message.contains("display") => {
            Some(no_display(exception))
        }
        _ => None,
    }
}

fn no_display(exception: &Exception) -> Explained {
    let hints = [
        "The program could not open a window. The code may well be right.",
        "turtle and tkinter need a desktop to draw on, and this terminal is not connected to one.",
        "Is this terminal on another computer? A window opens only where the DISPLAY variable names a screen.",
        "Run it from a terminal on the desktop, or connect with ssh -X.",
    ];
    Explained { span: exception.span, hints: hints.map(String::from).into() }
}

fn input_ran_out(run: &Run, exception: &Exception) -> Option<Explained> {
    let call =
        exception.term.filter(|&call| matches!(run.program.callee_name(call), Some("input" | "getpass")))?;
    let span = run.program[call].span;
    let given = String::from_utf8_lossy(&run.surroundings.stdin).lines().count();
    Some(Explained {
        span: Some(span),
        hints: vec![
            format!("The input ran out while line {} was waiting for more. The code may well be right.", span.line),
            format!("The program was given {} of input, and then asked for another.", counted(given, "line")),
            "How many answers does the program ask for? Each input() takes one line, and fails if none is left.".into(),
            "Give it one line for each question, or type the answers yourself. If it asks too often, check what ends the loop that asks.".into(),
        ],
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tracer::trace_source;

    #[test]
    fn input_that_ran_out_is_said_so() {
        let explained = explain_without_blame(&trace_source("a = input()\nb = input()\n", "1\n")).unwrap();
        assert_eq!(explained.span.unwrap().line, 2);
        assert!(explained.hints[1].contains("given 1 line of input"));
        assert_eq!(explain_without_blame(&trace_source("raise EOFError\n", "")), None);
    }
}
