//! Seeded fuzzing: whatever loads must be safe to show.

use serde_json::{Value, json};

use super::Stored;
use crate::diagnosis::Diagnosis;
use crate::report;
use crate::run::EventId;
use crate::slice::{Trail, View};
use crate::tracer::{Job, Python, trace_source};

const SOURCE: &str = "\
def half(n):
    try:
        return int(n) / 2
    except ValueError:
        pass
total, texts = 0, [['4', 'é']]
for text in texts[0]:
    if text:
        print('adding', text)
        total += half(text)
";

fn diagnosis() -> Diagnosis {
    let python = Python::for_tests();
    let pool = crate::sandbox::Pool::new(&python);
    let request = crate::Request { experiments: false, ..crate::Request::new(python, Job::default()) };
    crate::explain_run(&request, &pool, trace_source(SOURCE, ""), &|_| unreachable!(), &|_| {}).unwrap()
}

fn show_every_view(diagnosis: Diagnosis) {
    assert!(report::text(&diagnosis, 4).starts_with("rootward: "));
    assert!(report::json(&diagnosis, 4).starts_with('{'));
    for view in [View::Memory, View::Calls, View::Table] {
        assert!(report::picture(&diagnosis.run, view, None).is_ok());
    }
    let trail = Trail::new(&diagnosis.run);
    for event in (0..diagnosis.run.recording.events.len() as u32).map(EventId) {
        assert!(trail.sources(event).iter().all(|row| row.depth == 1));
    }
    if let Ok(explained) = diagnosis.about_output(1) {
        assert!(report::text(&explained, 4).starts_with("rootward: "));
    }
}

/// A JSON pointer to every number and string.
fn leaves(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, at)| leaves(item, &format!("{path}/{at}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, item)| leaves(item, &format!("{path}/{name}"))).collect()
        }
        Value::Number(_) | Value::String(_) => vec![path.into()],
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}

#[test]
fn altered_contents_are_refused_or_shown_safely() {
    let original = serde_json::to_value(Stored::of(&diagnosis())).unwrap();
    let (paths, mut random) = (leaves(&original, ""), fastrand::Rng::with_seed(1));
    let (mut shown, mut refused) = (0, 0);
    for _ in 0..fuzz_rounds() {
        let mut altered = original.clone();
        for _ in 0..random.usize(1..4) {
            let leaf = altered.pointer_mut(random.choice(&paths).unwrap()).unwrap();
            *leaf = match (&*leaf, random.u8(..6)) {
                (Value::String(_), 0..3) => json!(""),
                (Value::String(_), _) => json!("\x1b[2J名\n"),
                (_, 0) => json!(u32::MAX),
                (_, 1) => json!(0),
                _ => json!(random.u32(..60)),
            };
        }
        match Diagnosis::from_json(altered.to_string().as_bytes()) {
            Ok(diagnosis) => {
                show_every_view(diagnosis);
                shown += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(shown > 20 && refused > 20, "{shown} shown, {refused} refused");
}

#[test]
fn a_file_that_is_cut_or_has_a_flipped_bit_is_never_misread() {
    let original = diagnosis();
    let bytes = original.encode().unwrap();
    let intact = Diagnosis::decode(&bytes).unwrap();
    assert_eq!(report::text(&intact, 4), report::text(&original, 4));
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..fuzz_rounds() {
        assert!(Diagnosis::decode(&bytes[..random.usize(..bytes.len())]).is_err());
        let mut flipped = bytes.clone();
        flipped[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
        assert!(Diagnosis::decode(&flipped).ok().is_none_or(|loaded| loaded == intact));
    }
}

/// Set `ROOTWARD_FUZZ_ROUNDS` for a longer search.
fn fuzz_rounds() -> usize {
    std::env::var("ROOTWARD_FUZZ_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap())
}
