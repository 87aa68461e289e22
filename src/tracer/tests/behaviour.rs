//! A traced run must do just what a plain one does.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::*;
use crate::run::Ending;

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = PathBuf::from(path.file_name().unwrap());
        match fs::read(&path) {
            Ok(contents) => files.extend([(name, contents)]),
            Err(_) => files.extend(files_in(&path).into_iter().map(|(inner, text)| (name.join(inner), text))),
        }
    }
    files
}

/// Compares output, status, traceback and files, and returns the traced run.
#[track_caller]
pub(super) fn assert_same(files: &[(&str, &str)], arguments: &[&str], stdin: &str) -> Run {
    let (plain_folder, traced_folder) = (folder_with(files), folder_with(files));
    let mut command = python_in(&plain_folder);
    command
        .arg("main.py")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let plain = child.wait_with_output().unwrap();
    let job = Job { arguments: arguments.iter().map(Into::into).collect(), ..job() };
    let run = trace_in(&traced_folder, &job, stdin);

    let source = files[0].1;
    let relative = |text: &str, folder: &TempDir| text.replace(folder.path().to_str().unwrap(), "");
    let newline = if cfg!(windows) { "\r\n" } else { "\n" };
    let text = |bytes| String::from_utf8_lossy(bytes).replace(newline, "\n");
    assert_eq!(run.stdout.text, text(&plain.stdout), "{source}\n{}", run.stderr.text);
    assert_eq!(
        run.exit_code,
        crate::os::ending_signal(plain.status).map(|signal| -signal).or(plain.status.code()),
        "{source}"
    );
    assert_eq!(files_in(traced_folder.path()), files_in(plain_folder.path()), "{source}");
    // A RecursionError's wording depends on which instruction met the limit.
    if !run.stderr.text.contains("RecursionError") {
        let expected = relative(&text(&plain.stderr), &plain_folder);
        assert_eq!(relative(&run.stderr.text, &traced_folder), expected, "{source}");
    }
    assert!(run.steps > 0 || run.ending == Ending::SyntaxError, "not traced: {source}");
    assert!(run.ending != Ending::Crashed || run.recording.failure.is_some(), "no failure: {source}");
    run
}

#[track_caller]
fn same(source: &str) -> Run {
    assert_same(&[("main.py", source)], &[], "")
}

#[test]
fn programs_that_a_careless_tracer_would_disturb() {
    for case in cases(include_str!("../../../tests/fixtures/tracer/fidelity.jsonl")) {
        let arguments: Vec<_> = case["args"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        assert_same(&files_of(&case), &arguments, case["stdin"].as_str().unwrap());
    }
}

#[test]
fn recursion_goes_exactly_as_deep() {
    let dive = "import sys\ndef dive(n):\n    try:\n        return dive(n + 1)\n    except RecursionError:\n        return n\n";
    same(&format!(
        "{dive}print(dive(0))\nsys.setrecursionlimit(3000)\nprint(dive(0), sys.getrecursionlimit())\n"
    ));
}

#[test]
fn objects_die_at_the_same_moment() {
    let source = "class Loud:\n    def __init__(self, n): self.n = n\n    def __del__(self): print('gone', self.n)\n\
        Loud(1)\nprint('a')\nx = [Loud(2)]\nx = None\nprint('b')\nfor y in (Loud(i) for i in (3, 4)): print('c')\n\
        def f(z): print('d')\nf(Loud(5))\nprint(Loud(6) and 'e')\nlast = Loud(7)\n";
    same(source);
    same(&aged(source));
}

#[test]
fn no_name_is_added_and_no_special_method_is_called() {
    same(
        "class Spy:\n    def __repr__(self): print('repr'); return 'S'\n    def __len__(self): print('len'); return 1\n\
        \x20   def __eq__(self, other): print('eq')\n    def __hash__(self): print('hash'); return 1\n\
        class Sub(list):\n    def __iter__(self): print('iter')\n    def __len__(self): print('len')\n\
        s = [Spy(), Sub([1])]\nt = s[0], s[1]\ndef f(a):\n    'doc'\n    return locals().keys()\n\
        print(list(globals()), f(s), f.__doc__)\n",
    );
}

#[test]
fn warnings_chained_exceptions_and_own_messages_print_once() {
    same("x = 1\nprint(x is 1)\n");
    same("try:\n    1 / 0\nexcept ZeroDivisionError as error:\n    raise ValueError('no') from error\n");
    same("words = (' a '\n    .strip()\n    .split(1))\n");
    let run = same(
        "class Odd(Exception):\n    def __str__(self):\n        print('str')\n        return 'odd'\nraise Odd()\n",
    );
    assert_eq!(run.exception.unwrap().message, "odd");
}

#[test]
fn threads_do_not_disturb_one_anothers_slices() {
    let run = same(
        "import threading\nout = []\ndef work(n):\n    out.append(sum(i for i in range(n) if i % 2))\n\
        ts = [threading.Thread(target=work, args=(5000,)) for _ in range(3)]\nfor t in ts: t.start()\n\
        word = 'x'\nfor t in ts: t.join()\nprint(out)\nprint(word + 1)\n",
    );
    assert_eq!(sliced_lines(&run), [7, 10].into());
}

#[test]
fn an_uncaught_interrupt_ends_by_its_signal() {
    assert_eq!(same("raise KeyboardInterrupt\n").exit_code, Some(-2));
}

#[test]
fn syntax_errors_are_placed_in_the_file_that_has_them() {
    let run =
        assert_same(&[("main.py", "import helper\n"), ("helper.py", "x = 1\nif x = 2: pass\n")], &[], "");
    let span = run.exception.unwrap().span.unwrap();
    assert_eq!(
        (run.ending, run.program.file(span.file).name.as_str(), span.line),
        (Ending::SyntaxError, "helper.py", 2)
    );
    assert_eq!(same("eval('1 +')\n").ending, Ending::Crashed);
}

#[test]
fn no_bytecode_is_cached() {
    let folder = folder_with(&[("main.py", "import helper\n"), ("helper.py", "x = 1\n")]);
    let mut command = python_in(&folder);
    command.env_remove("PYTHONDONTWRITEBYTECODE");
    assert_eq!(trace_command(command, &job(), Console::Given(Vec::new())).unwrap().program.files.len(), 2);
    assert_eq!(files_in(folder.path()).len(), 2);
}

#[test]
fn the_same_seed_gives_the_same_random_numbers() {
    let folder = folder_with(&[("main.py", "from random import random\nprint(random())\n")]);
    let [first, again, other] =
        [1, 1, 2].map(|seed| trace_in(&folder, &Job { random_seed: Some(seed), ..job() }, ""));
    assert_eq!(first.stdout, again.stdout);
    assert_ne!(first.stdout, other.stdout);
}

#[test]
fn a_changed_file_is_remembered_as_it_was() {
    let folder = folder_with(&[("main.py", "open('a.txt').read()\nopen('a.txt', 'w')\n"), ("a.txt", "old")]);
    let files = trace_in(&folder, &job(), "").surroundings.files;
    let file = files.iter().find(|file| file.path.ends_with("a.txt")).unwrap();
    assert_eq!((file.changed, file.before.as_deref()), (true, Some(&b"old"[..])));
}

#[test]
fn bytecode_that_is_kept_elsewhere_is_not_the_programs_doing() {
    let source = "import os, sys\nsys.dont_write_bytecode = False\n\
        sys.pycache_prefix = os.path.abspath('cache')\nimport colorsys\nprint(os.path.isdir('cache'))\n";
    let run = trace_source(source, "");
    assert_eq!(run.stdout.text, "True\n");
    assert!(!run.surroundings.files.iter().any(|file| file.changed));
}

#[test]
fn an_exception_that_ends_a_thread_is_the_failure() {
    let source = "import threading\nprices = [5, '6']\ndef add():\n    total = 0\n    for price in prices:\n        \
        total += price\nthreading.Thread(target=add).start()\nother = 1\n";
    let run = same(source);
    assert_eq!((run.ending, run.exit_code), (Ending::Crashed, Some(0)));
    assert_eq!(run.program.text(run.exception.as_ref().unwrap().term.unwrap()), "total += price");
    assert!(sliced_lines(&run).is_superset(&[2, 4, 5, 6].into()) && !sliced_lines(&run).contains(&8));
}

#[test]
fn the_tracers_frames_and_wrappers_do_not_show() {
    same(
        "import inspect, traceback\ndef f():\n    traceback.print_stack()\n    print(len(inspect.stack()))\nf()\n",
    );
    same("import sys\nsys.stdout.write('a', 'b')\n");
    same("import os\nos.environ['NO_SUCH_NAME']\n");
}

#[test]
fn the_programs_own_exception_hook_has_the_last_word() {
    let run = same("import sys\nsys.excepthook = lambda *_: sys.exit(3)\n1 / 0\n");
    assert_eq!((run.ending, run.exit_code), (Ending::Crashed, Some(3)));
    same("import sys\ndef hook(*_):\n    [][0]\nsys.excepthook = hook\n1 / 0\n");
}

#[test]
fn pdb_steps_through_the_same_lines() {
    let source = "def double(n):\n    twice = n * 2\n    return twice\nprice = 20\nbreakpoint()\n\
        total = double(price)\nfor i in range(2):\n    if i:\n        total += i\nprint(total)\n";
    let folder = folder_with(&[("main.py", source), ("keys", &format!("{}p price\nc\n", "s\n".repeat(11)))]);
    let plain =
        python_in(&folder).arg("main.py").stdin(fs::File::open(folder.path().join("keys")).unwrap()).output();
    let run = trace_in(&folder, &job(), &fs::read_to_string(folder.path().join("keys")).unwrap());
    assert!(!run.stdout.text.contains("<rootward") && run.stdout.text.contains("(Pdb) 20"));
    if python_minor() > 9 {
        assert_eq!(run.stdout.text, String::from_utf8(plain.unwrap().stdout).unwrap());
    }
}

#[test]
fn source_is_read_in_any_encoding_that_python_knows() {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("main.py"), b"# coding: cp850\nprint('caf\x82' + 1)\n").unwrap();
    let run = trace_in(&folder, &job(), "");
    assert_eq!(run.program.text(run.exception.unwrap().term.unwrap()), "'café' + 1");
}

#[test]
fn an_error_in_an_annotation_is_placed_there() {
    let run = same("def find(items: list, default: 1 | 'a') -> int:\n    return 1\n");
    let placed = run.exception.and_then(|exception| exception.term).map(|term| run.program.text(term));
    // From 3.14 annotations are not evaluated.
    assert_eq!(placed, (python_minor() < 14).then_some("1 | 'a'"));
}
