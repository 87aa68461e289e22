//! A long run must be recorded alike by the compiled probes, however they are loaded, and by those in Python.

use super::behaviour::assert_same;
use super::*;

/// Each of these rules out one more way of loading the recorder, and has the same terms.
const SETUPS: [&str; 3] = [
    "import os, _imp; vars(os).pop('', 0); vars(_imp).pop('', 0)",
    "import os, _imp; vars(os).pop('memfd_create', 0); vars(_imp).pop('', 0)",
    "import os, _imp; vars(os).pop('', 0); vars(_imp).pop('create_dynamic', 0)",
];

const VALUES: &str = "
class Plain:
    def method(self): pass
class Loud(list):
    def __len__(self): print('asked'); return 9
def numbers(): yield 1
def late(): return [0 for _ in range(20300)]
def made(number): return type(f'Made{number}', (list, dict)[number % 2:][:1], {})()
def same(value): return value
held = [same(late()), Plain(), Plain, Plain().method, Loud([1]), numbers(), os, len, same, iter([]), b'x', ...,
    -1, 2 ** 31, -2 ** 62 + 1, 2 ** 62, 10 ** 80, 0.5, float('nan'), True, None, '', 'é𝄞', 'ab' * 60, 'é' * 500,
    (1, 2), {1: 2}, {1}, frozenset(), range(5), range(10 ** 30), collections.deque([1]), collections.Counter('aab')]
for value in held * 2:
    same(value)
for number in range(6):
    held.append(len(made(number)))
    gc.collect()
try: print('x' * 600, [next(held[5]), next(held[5])])
except StopIteration: pass
";

fn traced(setup: &str, source: &str) -> Run {
    assert_same(&[("main.py", &format!("import collections, gc\n{setup}{source}"))], &[], "")
}

#[test]
fn the_compiled_recorder_is_loaded_from_memory_or_from_a_file() {
    let asks = "\n[0 for _ in range(20300)]\nimport sys\n\
        print([type(it.mark.__self__).__name__ for it in sys._getframe().f_code.co_consts if hasattr(it, 'mark')])";
    let owners = SETUPS.map(|setup| trace_source(&format!("{setup}{asks}"), "").stdout.text);
    assert_eq!(owners, ["['module']\n", "['module']\n", "['list']\n"]);
}

#[test]
fn the_program_never_hears_why_the_recorder_was_refused() {
    let source = "import _imp\ndef refuse(spec): raise SystemError\n_imp.create_dynamic = refuse\n\
        [0 for _ in range(20300)]\nword = 'a'\nword + 1\n";
    assert_eq!(sliced_lines(&traced("", source)), [6, 7].into());
}

#[test]
fn every_recorder_sees_the_same_values() {
    let [compiled, from_file, in_python] = SETUPS.map(|setup| {
        let run = traced(setup, VALUES);
        let events = run.recording.events.iter().filter(|event| run.program[event.term].span.line > 9);
        // Which objects share an address is the allocator's choice.
        let seen = events.map(|event| {
            let value =
                event.value.clone().map(|value| (value.kind, value.type_name, value.text, value.length));
            (run.program[event.term].span.line, event.action, value)
        });
        seen.collect::<Vec<_>>()
    });
    assert!(compiled.len() > 500);
    for other in [from_file, in_python] {
        assert_eq!(compiled.iter().zip(&other).find(|(ours, theirs)| ours != theirs), None);
        assert_eq!(compiled.len(), other.len());
    }
}

#[test]
fn a_long_run_reaches_the_same_depth_and_follows_its_threads() {
    let source = "
import threading
[0 for _ in range(20300)]
def down(depth):
    try: return down(depth + 1)
    except RecursionError: return depth
for _ in range(3): print(down(0))
def work(results, word):
    for _ in range(30000): pass
    results.append(word)
results = []
threads = [threading.Thread(target=work, args=(results, 'a')) for _ in range(2)]
for thread in threads: thread.start()
for thread in threads: thread.join()
results[0] + 1
";
    for setup in [SETUPS[0], SETUPS[2]] {
        let setup = format!("import threading; {setup}");
        let lines = sliced_lines(&traced(&setup, source));
        assert!(lines.is_superset(&[11, 12, 13, 16].into()) && !lines.contains(&8), "{lines:?}");
    }
}

#[test]
fn objects_that_have_one_address_in_turn_are_told_apart() {
    let run = trace_source(&aged("for turn in range(6):\n    row = [turn]\n    del row\n"), "");
    let display = run.program.ids().find(|&id| run.program.text(id) == "[turn]").unwrap();
    let events = run.recording.profile(display).events.iter();
    let objects = events.map(|&id| run.recording[id].value.as_ref().unwrap().object.unwrap().0);
    assert_eq!(objects.collect::<BTreeSet<_>>().len(), 6);
}
