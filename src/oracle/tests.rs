use super::*;
use crate::blame::rank;
use crate::mistakes::{Scene, recognise};
use crate::run::Run;
use crate::slice::Slice;
use crate::tracer::trace_source;

const AGES: &str = "year = 2026\nage = input('Your age? ')\nprint(year - age)\n";

fn verdict_on(run: &Run, revise: impl FnOnce(&mut Vec<Ranked>)) -> Verdict {
    let start = run.recording.failure;
    let slice = Slice::new(&run.program, &run.recording, start.as_slice());
    let scene = Scene { run, start, slice: &slice, mismatch: None };
    let evidence = Evidence { scene, findings: &recognise(&scene), experiments: None, tests: None };
    let mut ranking = rank(Model::embedded(), &evidence);
    revise(&mut ranking);
    judge(Model::embedded(), &evidence, &ranking)
}

fn mentions(verdict: &Verdict, words: &str) -> bool {
    verdict.reasons.iter().any(|reason| reason.contains(words))
}

#[test]
fn a_plain_mistake_is_trusted_with_a_track_record() {
    let verdict = verdict_on(&trace_source(AGES, "19\n"), |_| {});
    assert_eq!((verdict.level, &verdict.advice), (Level::Trust, &None));
    assert!(verdict.track_record.is_some_and(|(right, of)| right > 0.9 && of > 100));
}

#[test]
fn a_flat_ranking_is_distrusted_with_advice() {
    let verdict = verdict_on(&trace_source(AGES, "19\n"), |ranking| {
        ranking.reverse();
        ranking.iter_mut().for_each(|suspect| suspect.probability = 0.04);
    });
    assert_eq!(verdict.level, Level::Distrust);
    assert!(mentions(&verdict, "No suspect stands out") && verdict.advice.is_some());
}

#[test]
fn a_cut_trace_or_a_stopped_run_lowers_the_verdict_and_says_so() {
    let whole = trace_source(AGES, "19\n");
    let (mut cut, mut stopped) = (whole.clone(), whole.clone());
    cut.recording.dropped = 1000;
    stopped.ending = crate::run::Ending::Stopped;
    for (run, reason) in [(&cut, "only part of it"), (&stopped, "was stopped")] {
        let verdict = verdict_on(run, |_| {});
        assert!(verdict.probability < verdict_on(&whole, |_| {}).probability && mentions(&verdict, reason));
    }
}

#[test]
fn an_unusual_program_is_named_as_one() {
    let unfamiliar = trace_source(&format!("async def wait(): await wait()\n{AGES}"), "19\n");
    let long = trace_source(&("step = [1, 2, 3]\n".repeat(600) + AGES), "19\n");
    assert!(mentions(&verdict_on(&unfamiliar, |_| {}), "seldom seen"));
    assert!(mentions(&verdict_on(&long, |_| {}), "longer than"));
}
