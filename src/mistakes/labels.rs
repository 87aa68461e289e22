//! Moves a finding to the term that a tree diff of its fix labels.
//!
//! The model learns from such labels, and for some edits they are not the obvious node: turning
//! `input()` into `input().split()` labels `input`.

use super::kit::found::Finding;
use crate::syntax::{Program, TermId, touched_by};

/// Each check parses and compares the whole script, so only the leaders get it.
const MOST_FINDINGS: usize = 8;

pub(super) fn align(program: &Program, findings: &mut [Finding]) {
    for finding in findings.iter_mut().take(MOST_FINDINGS) {
        finding.term = labelled_term(program, finding).unwrap_or(finding.term);
    }
}

/// The changed term that is nearest inside the finding's, or else nearest around it.
fn labelled_term(program: &Program, finding: &Finding) -> Option<TermId> {
    let changed = touched_by(program, finding.fixes.first()?);
    let is_simple = |&term: &TermId| !program[term].kind.is_compound();
    let term = Some(finding.term).filter(is_simple)?;
    let mut near = program.subtree(term).chain(program.ancestors(term).take_while(is_simple));
    near.find(|term| changed.contains(term))
}

#[cfg(test)]
mod tests {
    use crate::mistakes::{Scene, recognise};
    use crate::slice::Slice;
    use crate::tracer::trace_source;

    #[test]
    fn a_call_that_gains_a_method_blames_its_function() {
        let run = trace_source("a, b = input()", "10 20\n");
        let start = run.recording.failure;
        let slice = Slice::new(&run.program, &run.recording, start.as_slice());
        let findings = recognise(&Scene { run: &run, start, slice: &slice, mismatch: None });
        assert_eq!(run.program.text(findings[0].term), "input");
    }
}
