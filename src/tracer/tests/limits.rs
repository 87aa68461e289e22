//! Runs that are long, endless, loud or killed.

use super::*;
use crate::run::{Action, Ending};

#[test]
fn a_stopped_run_is_sliced_from_the_loop_that_kept_turning() {
    for case in cases(include_str!("../../../tests/fixtures/tracer/endless.jsonl")) {
        let source = case["buggy"].as_str().unwrap();
        // An inner loop can be told from an endless one only once it has ended a few times.
        let step_limit = Some(if source.contains("100000") { 1_500_000 } else { 20_000 });
        let run = trace_in(
            &folder_with(&[("main.py", source)]),
            &Job { step_limit, ..job() },
            case["stdin"].as_str().unwrap(),
        );
        let stop = &run.recording[run.recording.failure.unwrap()];
        assert_eq!(
            (run.ending, run.exit_code, stop.action),
            (Ending::Stopped, None, Action::Stopped),
            "{source}"
        );
        assert_eq!(run.program[stop.term].span.line, case["loop_line"], "{source}");
    }
}

#[test]
fn the_timeout_stops_a_program_that_catches_everything_or_never_returns_from_a_builtin() {
    let job = Job { timeout: Some(Duration::from_millis(300)), ..job() };
    let stubborn = "import time\nprint('up')\nwhile True:\n    try:\n        time.sleep(0.01)\n    except BaseException:\n        pass\n";
    for source in [stubborn, "print('up', flush=True)\nsum(range(10 ** 15))\n"] {
        let folder = folder_with(&[("main.py", source)]);
        let run = trace_in(&folder, &job, "");
        assert_eq!((run.ending, run.stdout.text.as_str()), (Ending::Stopped, "up\n"));
        assert!(run.recording.failure.is_some());
    }
}

#[test]
fn waiting_for_input_is_not_running() {
    let (input, mut typist) = std::io::pipe().unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(3));
        std::io::Write::write_all(&mut typist, b"late\n")
    });
    let folder = folder_with(&[("main.py", "print(input())\n")]);
    let job = Job { timeout: Some(Duration::from_secs(2)), ..job() };
    let console = Console::Piped { input: input.into(), stdout: None, stderr: None };
    let run = trace_command(python_in(&folder), &job, console).unwrap();
    assert_eq!(
        (run.ending, run.stdout.text.as_str(), &run.surroundings.stdin[..]),
        (Ending::Finished, "late\n", &b"late\n"[..])
    );
}

#[test]
fn a_long_run_keeps_its_start_its_end_and_the_origins_of_live_values() {
    let source = "total = 0\nfor i in range(150000):\n    total += i\n    if i == 70000:\n        \
        word = str(i)\n    spare = i\nprint(word + total)\n";
    let run = trace_in(&folder_with(&[("main.py", source)]), &job(), "");
    let recording = &run.recording;
    assert!(recording.dropped > 1_000_000 && recording.events.len() < 100_000);
    assert_eq!(sliced_lines(&run), [1, 2, 3, 4, 5, 7].into());
    let word = recording[recording.failure.unwrap()].links[0].to;
    let origin = &recording[recording.origin(word)];
    assert_eq!(
        (run.program.text(origin.term), &origin.value.as_ref().unwrap().text[..]),
        ("str(i)", "'70000'")
    );
    let repeat = run.program.ids().find(|&id| run.program[id].kind.is_loop()).unwrap();
    assert_eq!(recording.profile(repeat).taken, 150_000);
}

#[test]
fn a_flood_of_output_keeps_its_start_and_end() {
    let run =
        trace_source("print('first')\nfor _ in range(300):\n    print('*' * 10000)\nprint('last')\n", "");
    let text = &run.stdout.text;
    assert!(
        run.stdout.truncated
            && text.starts_with("first\n")
            && text.ends_with("last\n")
            && text.len() < 2 << 20
    );
}

#[test]
fn a_killed_run_reports_what_was_traced() {
    let source = "import os, signal\nfor i in range(3000): pass\nnumber = signal.SIGKILL\nos.kill(os.getpid(), number)\n";
    let run = trace_in(&folder_with(&[("main.py", source)]), &job(), "");
    assert_eq!((run.ending, run.exit_code), (Ending::Killed(9), Some(-9)));
    assert_eq!(sliced_lines(&run), [1, 3, 4].into());
}

#[test]
fn runaway_recursion_is_placed_at_the_call() {
    let run =
        trace_source("def down(n):\n    if n == 0:\n        return 0\n    return down(n - 2)\ndown(7)\n", "");
    assert_eq!(run.program.text(run.exception.as_ref().unwrap().term.unwrap()), "down(n - 2)");
    assert_eq!(sliced_lines(&run), [1, 2, 4, 5].into());
}

#[test]
fn an_old_python_and_a_program_that_is_no_python_are_refused() {
    let refusal =
        |command| trace_command(command, &job(), Console::Given(Vec::new())).unwrap_err().to_string();
    assert!(refusal(Command::new("true")).contains("did not start as Python"));
    let folder = folder_with(&[("sitecustomize.py", "import sys\nsys.version_info = (3, 8, 18)\n")]);
    let mut old = python_in(&folder);
    old.env("PYTHONPATH", folder.path());
    assert!(refusal(old).contains("is Python 3.8, and rootward needs 3.9 or newer"));
}

#[test]
fn the_timeout_lets_finally_run_and_files_close() {
    let source = "try:\n    with open('rows', 'w') as file:\n        file.write('1 2')\n        print('going')\n        \
        while True:\n            pass\nfinally:\n    print('tidied')\n";
    let folder = folder_with(&[("main.py", source)]);
    let run = trace_in(&folder, &Job { timeout: Some(Duration::from_secs(2)), ..job() }, "");
    assert_eq!((run.ending, &*run.stdout.text, &*run.stderr.text), (Ending::Stopped, "going\ntidied\n", ""));
    assert_eq!(fs::read_to_string(folder.path().join("rows")).unwrap(), "1 2");
}

#[test]
fn looking_for_a_key_in_a_long_run_depends_on_no_value() {
    let source =
        "rows = {'a': []}\nrow = rows['a']\nrow.append(1)\nrows['b'] = 2\nfound = 'c' in rows\n1 / found\n";
    assert_eq!(sliced_lines(&trace_source(&aged(source), "")), [2, 5, 6, 7].into());
}
