//! Which lines a failure depends on, both while names are logged and once they are inferred.

use super::*;
use crate::run::{Action, Reason};

fn faults(files: &[(&str, &str)], must: &[u32], must_not: &[u32]) -> String {
    let mut faults = String::new();
    let main = files.iter().position(|file| file.0 == "main.py").unwrap();
    for (source, shift) in [(files[main].1.to_owned(), 0), (aged(files[main].1), 1)] {
        let mut files = files.to_vec();
        files[main].1 = &source;
        let run = trace_in(&folder_with(&files), &job(), "");
        let lines = sliced_lines(&run);
        let wrong: Vec<_> = must.iter().filter(|&line| !lines.contains(&(line + shift))).collect();
        let extra: Vec<_> = must_not.iter().filter(|&line| lines.contains(&(line + shift))).collect();
        if !wrong.is_empty() || !extra.is_empty() {
            faults += &format!("lacks {wrong:?}, holds {extra:?}:\n{source}\n\n");
        }
    }
    faults
}

/// Lines that end in `#+` must be in the slice, and those in `#-` must not.
fn marked(source: &str) -> String {
    let lines = |mark| {
        (1..).zip(source.lines()).filter(|(_, line)| line.ends_with(mark)).map(|(n, _)| n).collect::<Vec<_>>()
    };
    assert!(!lines("#+").is_empty());
    faults(&[("main.py", source)], &lines("#+"), &lines("#-"))
}

#[test]
fn the_cases_with_known_slices() {
    for case in cases(include_str!("../../../tests/fixtures/tracer/slices.jsonl")) {
        let lines = |key: &str| serde_json::from_value::<Vec<u32>>(case[key].clone()).unwrap();
        assert_eq!(faults(&files_of(&case), &lines("must"), &lines("must_not")), "");
    }
}

#[test]
fn the_marked_programs() {
    let faults: String =
        include_str!("../../../tests/fixtures/tracer/marked.txt").split("\n\n").map(marked).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn own_modules_are_traced_and_libraries_are_not() {
    let main = "import json\nfrom helper import make\nimport helper\nprint(json.dumps([1]))\nprint(make() + helper.RATE)\n";
    let run = trace_in(
        &folder_with(&[
            ("main.py", main),
            ("helper.py", "RATE = 2\nSPARE = 3\ndef make():\n    return 'x'\n"),
        ]),
        &job(),
        "",
    );
    let slice = Slice::new(&run.program, &run.recording, run.recording.failure.as_slice());
    let spans =
        slice.terms.keys().map(|&term| run.program[term].span).filter(|span| span.file != FileId::SCRIPT);
    assert_eq!(spans.map(|span| span.line).collect::<BTreeSet<_>>(), [1, 3, 4].into());
    assert_eq!(run.program.files.len(), 2);
}

#[test]
fn a_failure_is_placed_at_its_term() {
    for (source, failing) in [
        ("import json\nx = 1 + json.loads('{')\n", "json.loads('{')"),
        ("d = {}\nd['a'] += 1\n", "d['a']"),
        ("d = {'a': 'b'}\nd['a'] += 1\n", "d['a'] += 1"),
        ("x = 'a'\nx += 1\n", "x += 1"),
        ("s = 'a'\nif len(s) > 0 and s < 1: pass\n", "s < 1"),
        ("w = '1'\nprint(1 <= w <= len([1]))\n", "1 <= w <= len([1])"),
        ("a, b = 1.5, 'x'\nf'{a:d} {b}'\n", "f'{a:d} {b}'"),
        ("a = 5\nprint(*a, a)\n", "print(*a, a)"),
        ("x = None\nx.append(1)\n", "x.append"),
        ("x = (1,)\nx.append(1)\n", "x.append"),
        ("x = []\nx.pop()\n", "x.pop()"),
        ("n, s = 1, 's'\nprint(n * 2 + s + s)\n", "n * 2 + s"),
        ("n = 0\nprint(1 % n + 1 == 2)\n", "1 % n"),
        ("t = (1,)\nt[0] = 2\nu = 3\n", "t[0]"),
        ("for a, b in [1]: pass\n", "a, b"),
        ("a, b = [1]\n", "a, b"),
        ("print(1, missing, 2)\n", "missing"),
        ("print(sum(1 / n for n in [1, 0]))\n", "1 / n"),
        ("print(sorted([1, 'a'], key=lambda v: v + 1))\n", "v + 1"),
        ("print([n for n in 5])\n", "5"),
        ("try:\n    int('x')\nexcept ValueErorr:\n    pass\n", "ValueErorr"),
        ("try:\n    int('x')\nexcept ValueError:\n    raise\n", "int('x')"),
        ("def f():\n    try:\n        return [][0]\n    finally:\n        print(1)\nf()\n", "[][0]"),
        ("import os\nimport no_such_module\n", "import no_such_module"),
    ] {
        for source in [source.to_owned(), aged(source)] {
            let run = trace_source(&source, "");
            assert_eq!(run.program.text(run.exception.unwrap().term.unwrap()), failing, "{source}");
        }
    }
}

#[test]
fn a_swallowed_exception_is_kept_and_explains_the_missing_update() {
    let run =
        trace_source("n = None\ntry:\n    n = int('x')\nexcept ValueError:\n    pass\nprint(n + 1)\n", "");
    let swallowed = &run.recording.swallowed[0];
    assert_eq!(
        (swallowed.type_name.as_str(), run.program.text(run.recording[swallowed.raised].term)),
        ("ValueError", "int('x')")
    );
    assert_eq!(sliced_lines(&run), [1, 2, 3, 6].into());
}

#[test]
fn values_are_pictured_as_they_were_then() {
    let run = trace_source("xs = [1]\nys = xs\nys.append('a')\nprint(xs, 2.0, \"it's\")\nxs.clear()\n", "");
    let pictures = |action| {
        let events = run.recording.events.iter().filter(|event| event.action == action);
        events
            .map(|event| event.value.clone().unwrap())
            .map(|value| (value.text, value.object))
            .collect::<Vec<_>>()
    };
    let object = pictures(Action::Bound)[0].1;
    assert_eq!(pictures(Action::Bound), [("[1]".into(), object), ("[1]".into(), object)]);
    assert_eq!(pictures(Action::Mutated), [("[1, 'a']".into(), object), ("[]".into(), object)]);
    let call = &run.recording[run.recording.printed[0].call];
    let texts = call.linked(Reason::Operand).map(|id| run.recording[id].value.clone().unwrap().text);
    assert_eq!(texts.collect::<Vec<_>>(), ["<function print>", "[1, 'a']", "2.0", "\"it's\""]);
}

#[test]
fn each_piece_of_output_leads_to_its_argument() {
    let run = trace_source("a = input('Name? ')\nprint(a, 1 + len(a))\n", "Ann\n");
    let pieces = run.recording.printed.iter();
    let pieces = pieces
        .map(|piece| (&piece.text[..], run.program.text(run.recording[piece.event].term), piece.is_prompt));
    let print = "print(a, 1 + len(a))";
    assert_eq!(
        pieces.collect::<Vec<_>>(),
        [
            ("Name? ", "input('Name? ')", true),
            ("Ann", "a", false),
            (" ", print, false),
            ("4", "1 + len(a)", false),
            ("\n", print, false)
        ]
    );
}

#[test]
fn a_password_and_what_is_made_from_it_are_hidden() {
    let source = "from getpass import getpass as ask\nword = ask()\nloud = [word.upper()]\nfor letter in word: pass\nint(word)\n";
    let saved = serde_json::to_string(&trace_source(source, "sesame\n")).unwrap();
    assert!(
        saved.contains("ValueError") && !saved.to_lowercase().contains("sesame") && !saved.contains("'m'")
    );
}

#[test]
fn a_missing_attribute_is_linked_to_what_was_done_to_that_object_alone() {
    let near_values = |body: &str| {
        let source = format!(
            "class Item:\n    def __init__(self, count):\n        {body}\npen = Item(10)\nbag = Item(2)\npen.count\n"
        );
        let recording = trace_source(&source, "").recording;
        let near = recording[recording.failure.unwrap()].linked(crate::run::Reason::NearMiss);
        near.map(|event| recording[event].value.as_ref().unwrap().text.clone()).collect::<Vec<_>>()
    };
    assert_eq!(near_values("count = count"), ["10"]);
    assert_eq!(near_values("self.cuont = count"), ["10"]);
    assert!(near_values("if count == 2: self.count = count").is_empty());
}

#[test]
fn a_value_is_followed_between_threads_and_tasks() {
    let pool = "from concurrent.futures import ThreadPoolExecutor as Pool\ndef same(x):\n    return x\n";
    for source in [
        "import threading\ndef add(x):\n    x + 1\nthreading.Thread(target=add, args=('made',)).start()\n".into(),
        format!("{pool}futures = [Pool().submit(same, x) for x in ('made', 'other')]\nfutures[0].result() + 1\n"),
        format!("{pool}for x in Pool().map(same, ['made']):\n    x + 1\n"),
        "import asyncio\nasync def make():\n    return 'made'\nasync def main():\n    \
        (await asyncio.gather(make()))[0] + 1\nasyncio.run(main())\n".into(),
        "import queue, threading\nbox = queue.Queue()\ndef fill():\n    box.put('other')\n    box.put('made')\n\
        worker = threading.Thread(target=fill)\nworker.start()\nworker.join()\nbox.get()\nbox.get() + 1\n".into(),
        "import asyncio\nasync def take(box):\n    await box.get() + 1\nasync def main():\n    box = asyncio.Queue()\n    \
        task = asyncio.create_task(take(box))\n    await box.put('made')\n    await task\nasyncio.run(main())\n".into(),
    ] {
        let Run { program, recording, .. } = trace_source(&source, "");
        let operand = recording[recording.failure.unwrap()].links[0].to;
        assert_eq!(program.text(recording[recording.origin(operand)].term), "'made'", "{source}");
    }
}
