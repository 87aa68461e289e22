//! Each lesson's examples, as the interpreter that the tests use judges them.

use super::lessons::LESSONS;
use super::passes::find_slips;
use super::*;
use crate::syntax::{FileId, apply_edits};
use crate::tracer::{Python, trace_source};

#[test]
fn each_example_is_named_and_mended() {
    let (python, mut wrong) = (Python::for_tests().path, Vec::new());
    for (name, lesson) in LESSONS.iter() {
        for (broken, mended) in &lesson.examples {
            let found =
                find_slips(&format!("{broken}\n"), &python, (3, 9), Box::new(|| false)).expect(broken);
            if found.mended != Some(format!("{mended}\n")) || found.all[0].lesson != name {
                wrong.push(format!("{name}: {broken:?} gave {:?} by {}", found.mended, found.all[0].lesson));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn any_text_gives_an_answer_whose_fix_compiles() {
    let (python, mut random) = (Python::for_tests().path, fastrand::Rng::with_seed(1));
    let pieces = "'|\"|'''|f'{|\\|\n|\n| | |\t|#|(|)|[|}|:|=|é|“|\u{a0}|if |else|try|def |print|x|02|!|++";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut run = trace_source("(", "");
    for _ in 0..40 {
        run.program.files[0].text =
            (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let found = syntax_errors(&run, &python, Box::new(|| false)).unwrap();
        assert_eq!(found.hints.len(), 4);
        if let Some(fix) = found.fix {
            let mended = apply_edits(&run.program, FileId::SCRIPT, &fix).unwrap();
            assert!(find_slips(&mended, &python, (3, 9), Box::new(|| false)).is_none(), "{mended:?}");
        }
    }
}

#[test]
fn a_halted_search_still_gives_pythons_own_place() {
    let run = trace_source("n = 1\nif n\n    pass\n", "");
    let found = syntax_errors(&run, &Python::for_tests().path, Box::new(|| true)).unwrap();
    assert!(found.fix.is_none() && found.span.line == 2);
}
