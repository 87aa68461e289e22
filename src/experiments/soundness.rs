//! Edits that end a failure and still cannot be what anyone meant.

use super::places::EditedFile;
use crate::mistakes::{advice, catalogue};
use crate::run::Run;
use crate::sandbox::{Pool, Scratch, repeatable_job};
use crate::syntax::{Context, Edit, Kind, Literal, Operator, Program, Role, TermId, apply_edits, parse};
use crate::tracer::Job;

/// The steps of an edited program that are looked at, beyond those of the run that failed.
const SPARE_STEPS: u64 = 20_000;

/// Whether the edits add code that can do nothing, or can only switch other code off.
pub(super) fn makes_nonsense(program: &Program, edits: &[Edit]) -> bool {
    adds(program, edits, is_nonsense)
}

/// Whether the edits return a value from a function whose result nothing used, which only ends it.
pub(super) fn returns_in_vain(run: &Run, edits: &[Edit]) -> bool {
    let (program, [edit]) = (&run.program, edits) else { return false };
    let holds_it = |scope: TermId| {
        let function = &program[scope];
        function.kind.is_function()
            && function.span.file == edit.file
            && function.bytes.contains(&edit.bytes.start)
    };
    let mut calls = run.recording.calls.iter().filter(|call| holds_it(call.scope)).peekable();
    let gives_a_value =
        |program: &Program, id| program[id].kind == Kind::Return && !program[id].children.is_empty();
    calls.peek().is_some()
        && calls.all(|call| {
            call.site.is_some_and(|site| program.is_discarded(site) && !program.file_of(site).is_test)
        })
        && adds(program, edits, gives_a_value)
}

/// Whether the edits write a number into a message, where it was most likely to be worked out.
pub(super) fn spells_out_a_number(program: &Program, edits: &[Edit]) -> bool {
    adds(program, edits, |program, id| {
        let is_shown = program[id].parent.is_some_and(|it| {
            program[it].kind == Kind::Return || matches!(program.callee_name(it), Some("print" | "input"))
        });
        is_shown
            && matches!(&program[id].literal, Some(Literal::Str(text)) if text.contains(char::is_numeric))
    })
}

/// Whether the edited file has more of what is counted.
fn adds(program: &Program, edits: &[Edit], counted: fn(&Program, TermId) -> bool) -> bool {
    let Some(file) = edits.first().map(|edit| edit.file) else { return false };
    let count = |program: &Program, root| program.subtree(root).filter(|&id| counted(program, id)).count();
    let mut edited = Program::default();
    let is_parsed = apply_edits(program, file, edits).is_some_and(|it| parse(&mut edited, "", &it).is_ok());
    is_parsed && count(&edited, edited.files[0].root) > count(program, program.file(file).root)
}

fn is_nonsense(program: &Program, id: TermId) -> bool {
    let term = &program[id];
    let repeats = term.children.windows(2).any(|pair| program.text(pair[0]) == program.text(pair[1]));
    let is_truth = |&part: &TermId| matches!(program.text(part), "True" | "False");
    let value = program.child(id, Role::Value);
    match term.kind {
        Kind::BinOp => repeats && !matches!(term.operator(), Some(Operator::Add | Operator::Mult)),
        Kind::Compare => repeats || term.children.iter().all(|&side| program[side].kind == Kind::Constant),
        Kind::BoolOp => repeats || term.children.iter().any(is_truth),
        Kind::Expr | Kind::UnaryOp => term.children.iter().any(is_truth),
        Kind::Assign => repeats || program.child(id, Role::Targets).is_some_and(|it| is_lost(program, it)),
        Kind::AugAssign => value.is_some_and(|it| matches!(program.text(it), "0" | "''" | "\"\"" | "[]")),
        Kind::Call if matches!(program.callee_name(id), Some("int" | "float")) => {
            matches!(term.children[..], [_, only] if matches!(program[only].literal, Some(Literal::Int(_))))
        }
        // The text of a number passes every test of its characters in the same way.
        Kind::Attribute => {
            term.name().starts_with("is") && value.is_some_and(|it| program.callee_name(it) == Some("str"))
        }
        _ => false,
    }
}

/// Whether a `for` loop's own variable is given a value that the rest of the turn never reads.
fn is_lost(program: &Program, target: TermId) -> bool {
    let is_same = |id: TermId| program[id].kind == Kind::Name && program.text(id) == program.text(target);
    let sets_it = |&repeat: &TermId| {
        program[repeat].kind == Kind::For && program.child(repeat, Role::Target).is_some_and(is_same)
    };
    let (Some(repeat), Some(statement)) = (program.ancestors(target).find(sets_it), program[target].parent)
    else {
        return false;
    };
    let mut later = program.subtree(repeat).filter(|&id| id >= program[statement].end);
    !later.any(|id| is_same(id) && program[id].context == Context::Load)
}

/// Whether a traced run of the edited program shows a sure mistake on a line that the edits wrote.
pub(super) fn earns_advice(pool: &Pool, edited: &Scratch, run: &Run, edits: &[Edit]) -> bool {
    let seeded = Job { random_seed: Some(run.random_seed), ..repeatable_job(run.steps + SPARE_STEPS) };
    let Ok(after) = pool.trace(edited, &seeded, &run.surroundings.stdin) else { return false };
    advice(catalogue(), &after, true).iter().any(|remark| {
        EditedFile::new(&run.program, &after.program.file(remark.span.file).name, edits)
            .is_some_and(|file| file.wrote(remark.span.line))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::FileId;
    use crate::syntax::tests::program;

    fn is_refused(source: &str, old: &str, new: &str) -> bool {
        let start = source.find(old).unwrap();
        let edit = Edit { file: FileId::SCRIPT, bytes: start..start + old.len(), text: new.into() };
        makes_nonsense(&program(source), &[edit])
    }

    #[test]
    fn code_that_can_do_nothing_is_nonsense() {
        for new in [
            "n = n",
            "n = a / a",
            "n = a[0] and a[0]",
            "n += 0",
            "n = int(16)",
            "n = 'a' == ''",
            "str(a).isdigit()",
        ] {
            assert!(is_refused("n = a * b\n", "n = a * b", new), "{new}");
        }
        for new in ["n = a * a", "n = a / b", "n += 1", "a.isdigit()"] {
            assert!(!is_refused("n = a * b\n", "n = a * b", new), "{new}");
        }
    }

    #[test]
    fn a_number_may_be_corrected_in_a_message_but_not_put_into_one() {
        let spells = |source: &str, at: usize| {
            let edit = Edit { file: FileId::SCRIPT, bytes: at..at, text: "0".into() };
            spells_out_a_number(&program(source), &[edit])
        };
        assert!(spells("print('Score: ')\n", 14));
        assert!(!spells("print('Fare: 1')\n", 14));
    }

    #[test]
    fn a_value_is_returned_in_vain_if_no_call_used_the_result() {
        let is_in_vain = |call: &str| {
            let run = crate::tracer::trace_source(&format!("def f():\n    print(1)\n{call}\n"), "");
            returns_in_vain(&run, &[Edit { file: FileId::SCRIPT, bytes: 13..21, text: "return 1".into() }])
        };
        assert!(is_in_vain("f()"));
        assert!(!is_in_vain("x = f()"));
    }

    #[test]
    fn a_loops_variable_may_be_set_only_to_be_read() {
        let source = "for w in words:\n    words[w] = w.upper()\n";
        assert!(is_refused(source, "words[w]", "w"));
        assert!(!is_refused(&format!("{source}    print(w)\n"), "words[w]", "w"));
    }
}
