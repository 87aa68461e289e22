use std::collections::HashSet;

use serde_json::{Value, json};

use super::Model;
use super::file::{EMBEDDED, SIGNATURE, sealed};
use crate::blame::features::{self, Table};
use crate::blame::{Evidence, Ranked};
use crate::diagnosis::Diagnosis;
use crate::oracle::{Level, Verdict};
use crate::run::{Ending, Run, ValueKind};
use crate::syntax::Kind;
use crate::tracer::trace_source;

const AGES: &str = "year = 2026\nage = input('Your age? ')\nprint(year - age)\n";
/// Never remake this file: it stands for the models that courses keep.
const FIRST_FORMAT: &[u8] = include_bytes!("../../tests/fixtures/course.model");

fn examined<T>(run: &Run, read: impl FnOnce(&Evidence) -> T) -> T {
    crate::examine(Diagnosis::of_run(run.clone(), 4), |_, evidence| read(&evidence)).1.unwrap()
}

fn verdict_on(run: &Run, revise: impl FnOnce(&mut Vec<Ranked>)) -> Verdict {
    examined(run, |evidence| {
        let mut ranking = ranked(Model::embedded(), evidence);
        revise(&mut ranking);
        Model::embedded().judge(evidence, &ranking)
    })
}

fn mentions(verdict: &Verdict, words: &str) -> bool {
    verdict.reasons.iter().any(|reason| reason.contains(words))
}

fn body_of(model: &Model) -> Vec<u8> {
    model.to_bytes().split_off(SIGNATURE.len() + 5)
}

/// The embedded model, as if another version had written it.
fn rewritten(edit: impl FnOnce(&mut Value, &mut [[u8; 8]])) -> Model {
    let mut body = body_of(Model::embedded());
    let mut nodes = body.split_off(body.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let mut json = serde_json::from_slice(&body).unwrap();
    edit(&mut json, nodes.as_chunks_mut().0);
    Model::from_bytes(&sealed(&[format!("{json}\n").into_bytes(), nodes].concat())).unwrap()
}

fn ranked(model: &Model, evidence: &Evidence) -> Vec<crate::blame::Ranked> {
    model.rank(evidence, &model.first_look(evidence))
}

fn assert_ranks_as_the_embedded_model(model: &Model) {
    examined(&trace_source(AGES, "19\n"), |evidence| {
        let [ours, theirs] = [model, Model::embedded()].map(|model| {
            let ranking = ranked(model, evidence);
            let terms: Vec<_> = ranking.iter().map(|suspect| suspect.term).collect();
            (terms, format!("{:.9}", model.judge(evidence, &ranking).probability))
        });
        assert_eq!(ours, theirs);
    });
}

#[test]
fn the_embedded_model_is_small_and_survives_being_written() {
    assert!(EMBEDDED.len() < 5_000_000);
    assert_ranks_as_the_embedded_model(&rewritten(|_, _| {}));
}

#[test]
fn a_model_of_the_first_format_still_ranks() {
    let model = Model::from_bytes(FIRST_FORMAT).unwrap();
    let run = trace_source("setting = 0\ntotal = 7\nlabel = 'total: '\nprint(label + total)\n", "");
    examined(&run, |evidence| {
        let ranking = ranked(&model, evidence);
        assert_eq!(run.program.text(ranking[0].term), "0");
        assert_eq!(model.judge(evidence, &ranking).track_record, Some((1.0, 24)));
    });
}

#[test]
fn features_and_clues_are_found_by_name() {
    assert_ranks_as_the_embedded_model(&rewritten(|json, nodes| {
        json["features"].as_array_mut().unwrap().insert(0, json!("since removed"));
        for node in nodes {
            [node[2], node[3]] = (u16::from_le_bytes([node[2], node[3]]) + 1).to_le_bytes();
        }
        json["crashes"][0]["oracle"]["calibration"]["weights"]["a clue since removed"] = json!(3.0);
        json["a part added later"] = json!({});
    }));
}

#[test]
fn a_model_that_used_a_feature_since_removed_still_ranks() {
    let model = rewritten(|json, _| {
        let mut features = json["features"].as_array_mut().unwrap().iter_mut();
        *features.find(|name| *name == "size").unwrap() = json!("since removed");
        let clues = json["crashes"][0]["oracle"]["calibration"]["weights"].as_object_mut().unwrap();
        clues.remove("other cures").unwrap();
    });
    assert_ne!(model.crashes.first.ranker, Model::embedded().crashes.first.ranker);
    assert_eq!(
        Model::from_bytes(&model.to_bytes()).unwrap().crashes.first.ranker,
        model.crashes.first.ranker
    );
    let run = trace_source(AGES, "19\n");
    assert_eq!(run.program[examined(&run, |evidence| ranked(&model, evidence))[0].term].span.line, 2);
}

#[test]
fn names_are_unique_and_categories_keep_their_codes() {
    let mut names = HashSet::new();
    assert!(features::columns().iter().all(|column| names.insert(column.name())));
    let mut clues = HashSet::new();
    assert!(crate::oracle::clue_names().into_iter().all(|name| clues.insert(name)));
    // Trees hold these as numbers, so a new one goes at the end.
    assert_eq!([Kind::Continue as u8, Kind::Slice as u8, ValueKind::Other as u8], [27, 54, 16]);
}

#[test]
fn each_fault_of_a_file_is_named() {
    let fault = |bytes: &[u8]| Model::from_bytes(bytes).unwrap_err();
    let mut newer = EMBEDDED.to_vec();
    newer[SIGNATURE.len()] = 3;
    assert!(fault(&newer).contains("newer rootward"));
    assert!(fault(&EMBEDDED[..EMBEDDED.len() / 2]).contains("damaged"));
    assert!(fault(b"print('hello')").contains("not a model"));
}

#[test]
fn a_corrupt_model_with_a_valid_checksum_is_refused_or_usable() {
    let (mut random, whole) = (fastrand::Rng::with_seed(1), body_of(Model::embedded()));
    let table = Table { width: 1, cells: vec![1] };
    for _ in 0..12 {
        let mut body = whole.clone();
        body[random.usize(..whole.len())] = random.u8(..);
        let Ok(model) = Model::from_bytes(&sealed(&body)) else { continue };
        for stage in [model.crashes.first, model.crashes.second, model.tests.first, model.tests.second] {
            assert_eq!(stage.ranker.shares(&table, None), [1.0]);
        }
    }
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
    stopped.ending = Ending::Stopped;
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
