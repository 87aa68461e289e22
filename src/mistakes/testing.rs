//! Checks an entry against real runs: it fires, its fix works, and a near miss is left alone.

use super::{Finding, Scene, catalogue, sightings};
use crate::run::{Ending, EventId, Run};
use crate::slice::Slice;
use crate::syntax::{Edit, FileId, Program, apply_edits, parse};
use crate::tracer::trace_source;

#[derive(Clone, Copy)]
pub(super) struct Trial {
    name: &'static str,
    stdin: &'static str,
    expected: Option<&'static str>,
}

pub(super) fn entry(name: &'static str) -> Trial {
    assert!(catalogue().any(|mistake| mistake.name == name), "no entry is called {name}");
    Trial { name, stdin: "", expected: None }
}

impl Trial {
    pub(super) fn typing(self, stdin: &'static str) -> Self {
        Self { stdin, ..self }
    }

    /// Treats any other output as a failed test.
    pub(super) fn expecting(self, output: &'static str) -> Self {
        Self { expected: Some(output), ..self }
    }

    /// The entry's strongest finding is at code that starts with `term`. Its first fix mends the
    /// program, and the entry can put the mistake back.
    #[track_caller]
    pub(super) fn fires(self, source: &str, term: &str) -> Self {
        let fixed = self.mended(source, term);
        let mistake = catalogue().find(|mistake| mistake.name == self.name).unwrap();
        let injections = (mistake.inject)(&fixed);
        assert!(!injections.is_empty(), "nothing to inject into:\n{}", fixed.program.files[0].text);
        for edits in injections {
            let text = edited(&fixed, &edits);
            assert_ne!(text, fixed.program.files[0].text, "an injection changed nothing");
            assert!(parse(&mut Program::default(), "main.py", &text).is_ok(), "injected:\n{text}");
        }
        self
    }

    /// [`Trial::fires`], for a form of the mistake that the entry does not inject.
    #[track_caller]
    pub(super) fn mends(self, source: &str, term: &str) -> Self {
        self.mended(source, term);
        self
    }

    /// [`Trial::mends`], where no edit of the code is known.
    #[track_caller]
    pub(super) fn blames(self, source: &str, term: &str) -> Self {
        self.strongest(&trace_source(source, self.stdin), term);
        self
    }

    /// The program fails, but not by this mistake.
    #[track_caller]
    pub(super) fn spares(self, source: &str) -> Self {
        let run = trace_source(source, self.stdin);
        assert!(!self.passes(&run), "a near miss should fail:\n{source}");
        assert_eq!(self.findings(&run), [], "in:\n{source}");
        self
    }

    #[track_caller]
    fn mended(self, source: &str, term: &str) -> Run {
        let run = trace_source(source, self.stdin);
        let finding = self.strongest(&run, term);
        let text = edited(&run, finding.fixes.first().expect("the finding has no fix"));
        let fixed = trace_source(&text, self.stdin);
        assert!(self.passes(&fixed), "still fails:\n{text}\n{}{}", fixed.stdout.text, fixed.stderr.text);
        fixed
    }

    #[track_caller]
    fn strongest(self, run: &Run, term: &str) -> Finding {
        let source = &run.program.files[0].text;
        let Some(finding) = self.findings(run).into_iter().next() else {
            panic!("{} did not fire on:\n{source}\n{}", self.name, run.stderr.text)
        };
        let blamed = run.program.text(finding.term);
        let is_header = run.program[finding.term].kind.is_compound() && blamed.starts_with(term);
        assert!(blamed == term || is_header, "blamed `{blamed}`, not `{term}`, in:\n{source}");
        assert!(finding.question.ends_with('?'), "not a question: {}", finding.question);
        assert!(!finding.observation.is_empty() && !finding.explanation.is_empty());
        finding
    }

    fn passes(self, run: &Run) -> bool {
        run.ending == Ending::Finished && self.expected.is_none_or(|expected| expected == run.stdout.text)
    }

    fn findings(self, run: &Run) -> Vec<Finding> {
        let start = run.recording.failure.or_else(|| first_wrong_output(run, self.expected?));
        let slice = Slice::new(&run.program, &run.recording, start.as_slice());
        let mismatch = self.expected.map(|expected| (expected, run.stdout.text.as_str()));
        let mut findings = sightings(&Scene { run, start, slice: &slice, mismatch });
        findings.retain(|finding| finding.mistake == self.name);
        findings
    }
}

fn first_wrong_output(run: &Run, expected: &str) -> Option<EventId> {
    let agreed = run.stdout.text.chars().zip(expected.chars()).take_while(|(got, wanted)| got == wanted);
    let offset = agreed.count() as u64;
    run.recording.printed.iter().rfind(|piece| piece.offset <= offset).map(|piece| piece.event)
}

fn edited(run: &Run, edits: &[Edit]) -> String {
    apply_edits(&run.program, FileId::SCRIPT, edits).expect("the edits overlap")
}
