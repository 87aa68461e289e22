//! The program shares a process with the tracer, so nothing that arrives can be trusted to make sense.

use fastrand::Rng;

use crate::replay::{Crash, End, Key, Replay};
use crate::slice::Slice;
use crate::syntax::{FileId, parse};
use crate::tracer::Job;
use crate::tracer::conversation::Conversation;
use crate::tracer::marshal::{Data, Reader};
use crate::tracer::records::Decoder;

fn random_value(rng: &mut Rng) -> Data {
    let small = |rng: &mut Rng| Data::Int(rng.i64(-2..6));
    match rng.u8(..6) {
        0 => Data::None,
        1 => "a".into(),
        2 => small(rng),
        3 => Data::Int(rng.i64(..) / 2),
        _ => {
            let length = if rng.u8(..9) == 0 { Data::Int(i64::MAX) } else { small(rng) };
            Data::Items(vec![Data::Int(rng.i64(4..17)), "t".into(), small(rng), length, small(rng)])
        }
    }
}

#[test]
fn records_in_any_order_give_a_recording_that_can_be_sliced() {
    let programs = include_str!("../../../tests/fixtures/tracer/marked.txt").split("\n\n");
    for (seed, source) in (0..400).zip(programs.cycle()) {
        let (mut rng, mut replay) = (Rng::with_seed(seed), Replay::new(seed % 2 == 0));
        parse(&mut replay.program, "main.py", source).unwrap();
        replay.plan(FileId::SCRIPT, false);
        let (terms, mut term, mut log) = (replay.program.terms.len() as i64, 0, vec![Data::Int(6)]);
        for _ in 0..1500 {
            term = (term + rng.i64(-1..3)).rem_euclid(terms + 1);
            let key = term * 32 + if rng.bool() { 1 } else { rng.i64(..20).rem_euclid(20) };
            log.extend(
                [Data::Int(key)]
                    .into_iter()
                    .chain(Key(key as u32).has_value().then(|| random_value(&mut rng))),
            );
        }
        replay.follow(Decoder::default().records(Reader(&Data::Items(log).framed()[4..])));
        assert_eq!(replay.records(), 1501);
        let crash = Crash { type_name: "NameError", message: "unpack", line: Some((FileId::SCRIPT, 2)) };
        if seed % 3 != 0 {
            replay.fail(&crash);
        }
        let replayed =
            replay.finish(&if seed % 3 == 0 { End::CutShort } else { End::Crashed(crash) }, Vec::new());
        let (recording, starts) = (&replayed.recording, replayed.recording.failure);
        assert!(
            Slice::new(&replayed.program, recording, starts.as_slice()).events.len()
                <= recording.events.len()
        );
        assert!(recording.events.iter().all(|event| (event.call.0 as usize) < recording.calls.len()));
    }
}

#[test]
fn damaged_messages_are_ignored_or_refused() {
    let frame = Data::Items(vec!["main.py".into(), Data::Int(1), "f".into()]);
    let messages = [
        vec![
            "file".into(),
            "main.py".into(),
            "x = [1]".into(),
            Data::Bool(false),
            "Module".into(),
            Data::Bool(false),
        ],
        vec![
            "tree".into(),
            "0\tModule\troot\t0\t\t\t\t\tLoad\t\n1\tPass\tbody\t0\t1 0 1 4\t\t\t\tLoad\t".into(),
        ],
        vec!["variables".into(), Data::Items(vec![Data::Items(vec!["x".into(), Data::Int(1 << 40)])])],
        vec![
            "exception".into(),
            "E".into(),
            Data::None,
            "".into(),
            Data::Items(vec![frame]),
            Data::None,
            Data::None,
            Data::None,
        ],
    ];
    let (job, mut rng, mut replies) = (Job::default(), Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let mut conversation = Conversation::new(&job, true, false);
        for message in &messages {
            let mut bytes = Data::Items(message.clone()).framed().split_off(4);
            let place = rng.usize(..bytes.len());
            bytes[place] = if rng.bool() { bytes[place] } else { rng.u8(..) };
            replies += usize::from(matches!(conversation.hear(&bytes), Ok(Some(_))));
        }
    }
    assert!(replies > 1000);
}
