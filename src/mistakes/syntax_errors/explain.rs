//! Puts the slips that were found into words, and their repairs into edits.

use std::path::Path;

use similar::{DiffTag, TextDiff};

use super::draft::Slip;
use super::judge::Halt;
use super::passes::{Slips, find_slips};
use super::statements::unknown_slip;
use crate::run::Run;
use crate::syntax::{Edit, FileId, LineNumber, Lines, Remark, Span, as_diff, place};
use crate::text::words::list;

/// Of a file with more slips than this, the first hint names only so many lines.
const MOST_LINES_NAMED: usize = 8;

pub(crate) struct SyntaxErrors {
    /// Of the mistake behind Python's own message.
    pub(crate) span: Span,
    pub(crate) errors: Vec<Remark>,
    /// Four rungs: where, what, why, the edit.
    pub(crate) hints: Vec<String>,
    /// Edits with which the file compiled.
    pub(crate) fix: Option<Vec<Edit>>,
}

/// Explains a run that ended because a file did not compile.
pub(crate) fn syntax_errors(run: &Run, python: &Path, halt: Halt) -> Option<SyntaxErrors> {
    let exception = run.exception.as_ref()?;
    let reported = exception.span?;
    let file = run.program.files.get(reported.file.0 as usize)?;
    let lines = Lines::new(&file.text);
    let Slips { all, met, mended } =
        find_slips(&file.text, python, run.python_version, halt).unwrap_or_else(|| {
            let mut slip = unknown_slip(&file.text, lines.bytes(reported.line), 0, &exception.message);
            if let Some((at, mark)) = file.text.match_indices(char::REPLACEMENT_CHARACTER).next() {
                slip = Slip { place: at..at + mark.len(), lesson: "wrong-encoding", ..slip };
            }
            Slips { all: vec![slip], met: 0, mended: None }
        });
    let remark =
        |slip: &Slip| Remark { span: lines.span(reported.file, &slip.place), text: slip.says(|it| &it.what) };
    let errors: Vec<_> = all.iter().map(remark).collect();
    let fix = mended.filter(|_| !file.is_test).map(|mended| edits(reported.file, &file.text, &mended));
    let edit = match &fix {
        Some(edits) => format!(
            "{} Try this edit:\n{}\nWith that, Python could read the file. Check that it says what you meant.",
            each(run, &all, &errors, |slip| slip.says(|it| &it.mend)),
            as_diff(&run.program, edits)
        ),
        None => each(run, &all, &errors, |slip| slip.says(|it| &it.mend)),
    };
    let Remark { span, text } = errors[met].clone();
    let why = each(run, &all, &errors, |slip| slip.says(|it| &it.why));
    let hints = vec![whereabouts(run, reported, span, &errors), text, why, edit];
    Some(SyntaxErrors { span, errors, hints, fix })
}

fn whereabouts(run: &Run, reported: Span, met: Span, errors: &[Remark]) -> String {
    let stop = place(&run.program, reported);
    let mut words = match met.line == reported.line {
        true => format!("Python could not read {stop}, so none of that file has run."),
        false => format!("Python gave up at {stop}, but look at line {} first.", run.program.line(met)),
    };
    let others = errors.iter().filter(|error| error.span.line != met.line);
    let mut others: Vec<_> = others.map(|error| run.program.line(error.span)).collect();
    others.dedup();
    let mut named: Vec<_> = others.iter().take(MOST_LINES_NAMED).map(LineNumber::to_string).collect();
    named.extend((others.len() > named.len()).then(|| "more".to_owned()));
    if !named.is_empty() {
        words += &format!(
            " It would also stop at line{} {}.",
            if named.len() > 1 { "s" } else { "" },
            list(&named)
        );
    }
    words
}

/// What there is to say of the slips, each thing once, with its first line if there are several.
fn each(run: &Run, slips: &[Slip], errors: &[Remark], words: fn(&Slip) -> String) -> String {
    let mut said: Vec<(LineNumber, String)> = Vec::new();
    for (words, error) in slips.iter().map(words).zip(errors) {
        if said.iter().all(|(_, earlier)| *earlier != words) {
            said.push((run.program.line(error.span), words));
        }
    }
    match &said[..] {
        [(_, only)] => only.clone(),
        _ => said.iter().map(|(line, words)| format!("Line {line}: {words}")).collect::<Vec<_>>().join("\n"),
    }
}

/// An edit for each run of lines that differs, without the text that its two ends keep.
fn edits(file: FileId, old: &str, new: &str) -> Vec<Edit> {
    let (old, new): (Vec<_>, Vec<_>) =
        (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
    let diff = TextDiff::from_slices(&old, &new);
    let changed = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal);
    let edit = |change: &similar::DiffOp| {
        let (gone, come) = (old[change.old_range()].concat(), new[change.new_range()].concat());
        let start: usize = old[..change.old_range().start].iter().map(|line| line.len()).sum();
        Edit::between(file, start, &gone, &come)
    };
    changed.map(edit).collect()
}
