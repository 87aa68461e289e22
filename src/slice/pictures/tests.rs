//! Holds the pictures of generated programs to what plain Python does.

use std::collections::HashMap;
use std::process::Command;

use super::*;
use crate::run::Run;
use crate::slice::{Timeline, Variables};
use crate::tracer::{Python, trace_source};

/// So wide that nothing is cut.
const WIDTH: usize = 2000;

/// The picture after each step that no call made, by line.
fn pictures(run: &Run, view: View) -> HashMap<u32, Picture> {
    let (timeline, variables, heap) = (&Timeline::new(run), &Variables::new(run), &Heap::new(&run.recording));
    let draw = |&step| Moment { run, timeline, variables, heap, step }.draw(view, WIDTH);
    let steps = timeline.siblings(timeline.first().unwrap()).iter();
    steps.map(|step| (run.program[timeline[*step].statement].span.line, draw(step))).collect()
}

/// Each name with its value, as `plain_python.py` spells it; or nothing if the picture admits a doubt.
fn read_memory(picture: &Picture) -> Option<Vec<String>> {
    let (mut names, mut objects) = (Vec::new(), HashMap::new());
    for line in picture.lines().skip(1) {
        if line.contains(['…']) || line.contains("not recorded") {
            return None;
        }
        let line = line.split("  (").next()?.trim_start_matches(['*', ' ', '│', '├', '└', '↓']);
        let named = line.split_once(" → ").or(line.split_once(" = "));
        let drawn = named.map_or(line, |(_, value)| value);
        let object = drawn.split_once(' ').filter(|_| drawn.starts_with('#'));
        names.extend(
            named.map(|(name, _)| (name.trim().to_owned(), object.map_or(drawn, |one| one.0).to_owned())),
        );
        if let Some((label, text)) = object {
            objects.entry(label[1..].to_owned()).or_insert(text.to_owned());
        }
    }
    names.sort();
    let mut seen = Vec::new();
    Some(names.iter().map(|(name, text)| format!("{name} {}", spelt(text, &objects, &mut seen))).collect())
}

fn spelt(text: &str, objects: &HashMap<String, String>, seen: &mut Vec<String>) -> String {
    let mut parts = text.split('#');
    let mut whole = parts.next().unwrap().to_owned();
    for part in parts {
        let (label, rest) = part.split_at(part.find(|one: char| !one.is_ascii_digit()).unwrap_or(part.len()));
        let known = seen.iter().position(|other| other == label);
        whole += &format!("@{}", known.unwrap_or(seen.len()));
        if known.is_none() {
            seen.push(label.into());
            whole += &spelt(&objects[label], objects, seen);
        }
        whole += rest;
    }
    whole
}

/// Set `ROOTWARD_TEST_SEEDS` for a longer search.
#[test]
fn generated_programs_are_drawn_as_plain_python_holds_them() {
    let (mut sure, mut all) = (0, 0);
    for seed in 0..std::env::var("ROOTWARD_TEST_SEEDS").map_or(12, |count| count.parse().unwrap()) {
        let mut python = Command::new(Python::for_tests().path);
        let plain = python.args(["-c", include_str!("plain_python.py"), &seed.to_string()]).output().unwrap();
        let [memory, table, calls]: [(String, Vec<Vec<String>>); 3] = serde_json::from_slice(&plain.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&plain.stderr)));

        let drawn = pictures(&trace_source(&memory.0, ""), View::Memory);
        let first_line = memory.0.lines().count() - memory.1.len() + 1;
        for (state, line) in memory.1.iter().zip(first_line as u32..) {
            let read = read_memory(&drawn[&line]);
            assert!(
                read.iter().all(|read| read == state),
                "seed {seed}, line {line} of\n{}\n{read:#?}\n{state:#?}",
                memory.0
            );
            (sure, all) = (sure + usize::from(read.is_some()), all + 1);
        }

        let drawn = &pictures(&trace_source(&table.0, ""), View::Table)[&2];
        let rows: Vec<Vec<_>> = drawn
            .lines()
            .skip(2)
            .map(|line| line.split('│').skip(1).map(|cell| cell.trim().to_owned()).collect())
            .collect();
        assert_eq!(rows.len(), table.1.len(), "{}", table.0);
        assert!(
            rows.iter().zip(&table.1).all(|(row, plain)| row.len() >= 3 && plain.starts_with(row)),
            "{rows:?}\n{table:?}"
        );

        let drawn = &pictures(&trace_source(&calls.0, ""), View::Calls)[&3];
        let rows: Vec<_> = drawn
            .lines()
            .skip(1)
            .map(|line| line.trim_start_matches([' ', '│', '├', '└']).to_owned())
            .collect();
        assert_eq!(rows, calls.1.concat());
    }
    println!("{sure} of {all} pictures of memory admitted no doubt");
    assert!(sure * 10 >= all * 8);
}

#[test]
fn a_suspect_is_offered_the_picture_that_fits() {
    for (source, suspect, view) in [
        ("a = [1]\nb = a\nb.pop()\na[0]", "a", Some(View::Memory)),
        ("grid = [[0]] * 2\ngrid[0].pop()\ngrid[1][0]", "[[0]] * 2", Some(View::Memory)),
        ("def add(seen=[]):\n    seen.append(1)\nadd()\nadd()", "[]", Some(View::Memory)),
        ("def f(n):\n    return f(n - 2)\nf(1)", "n - 2", Some(View::Calls)),
        ("for n in range(3):\n    1 / (n - 2)", "range(3)", Some(View::Table)),
        ("a = [1]\na.pop()\na[0]", "[1]", None),
    ] {
        let run = trace_source(source, "");
        let term = run.program.ids().rfind(|&term| run.program.text(term) == suspect).unwrap();
        assert_eq!(offered_view(&run, term), view, "{source}");
    }
}
