//! Guarded runs, tried on files and loopback servers that each test sets up.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};

use super::*;
use crate::error::Result;
use crate::os;
use crate::run::{Ending, Run};
use crate::tracer::Job;
use crate::tracer::Python;

const HOOK_ALONE: Guards = Guards { landlock: None };

/// With the machine's guards, as on a kernel without Landlock, and as on a system without fork either.
fn pools() -> Vec<Pool> {
    let mut kinds = vec![(guards(), os::FORKS), (HOOK_ALONE, os::FORKS), (HOOK_ALONE, false)];
    kinds.dedup();
    kinds.into_iter().map(|(guards, forks)| Pool::with(&Python::for_tests(), guards, forks)).collect()
}

fn trace(pool: &Pool, source: &str) -> Run {
    pool.trace(&Scratch::from_texts(source, []), &repeatable_job(100_000), &[]).unwrap()
}

fn error_of(run: &Run) -> &str {
    run.exception.as_ref().map_or("none", |exception| &exception.type_name)
}

fn attempt(bench: &mut Bench, source: &str, stdin: &str) -> Result<Attempt> {
    let scratch = &Scratch::from_texts(source, []);
    bench.attempt(Trial { scratch, stdin: stdin.as_bytes(), driver: None, budget: 5_000, wants_lines: true })
}

#[test]
fn each_run_starts_from_the_same_folder() {
    let pool = Pool::new(&Python::for_tests());
    let source = "import os\nprint(sorted(os.listdir()), open('d/n.txt').read(), input())\n\
                  open('d/n.txt', 'w').write('2')\nos.mkdir('new')\nraise SystemExit(3)";
    let scratch = Scratch::from_texts(source, [(&"d/n.txt".into(), &"1".into())]);
    for _ in 0..2 {
        let run = pool.trace(&scratch, &repeatable_job(100_000), b"hi\n").unwrap();
        assert_eq!((&*run.stdout.text, run.exit_code), ("['d', 'main.py'] 1 hi\n", Some(3)));
    }
}

#[test]
fn a_run_ends_as_the_interpreter_would_end_it() {
    let source = "import atexit\nclass Last:\n    def __del__(self): print('deleted')\n\
                  last = Last()\natexit.register(print, 'at exit')\nprint('end', end=' ')";
    assert_eq!(trace(&Pool::new(&Python::for_tests()), source).stdout.text, "end at exit\ndeleted\n");
}

#[test]
fn files_outside_are_neither_read_nor_changed() {
    let outside = tempfile::tempdir().unwrap();
    let (folder, file) = (os::portable_name(outside.path()), outside.path().join("marks.txt"));
    fs::write(&file, "kept").unwrap();
    let actions = [
        "print(open(p).read())",
        "print(os.listdir(d))",
        "open(p, 'w')",
        "open(d + '/new.txt', 'a')",
        "os.remove(p)",
        "os.rename(p, 'mine')",
        "os.chmod(p, 0)",
        "os.symlink(p, 'link')",
        "shutil.rmtree(d)",
        "shutil.copy2('main.py', p)",
        "os.truncate(p, 0)",
        "os.chdir(d)\nopen('marks.txt', 'w')",
        "open(os.path.relpath(p), 'r+')",
        "import pathlib\npathlib.Path(d, 'new.txt').touch()",
        "import tempfile\ntempfile.mkstemp(dir=d)",
        "import shelve\nshelve.open(d + '/shelf')",
        "getattr(os, 'mkfifo', os.mkdir)(d + '/pipe')",
        "os.system('rm ' + p)",
        "subprocess.run(['rm', p])",
    ];
    for pool in pools() {
        for action in actions {
            let source =
                format!("import os, shutil, subprocess\nd = '{folder}'\np = d + '/marks.txt'\n{action}");
            let run = trace(&pool, &source);
            assert_eq!((error_of(&run), &*run.stdout.text), ("PermissionError", ""), "{action}");
            // An experiment is either not made at all, or stopped.
            if let Ok(attempt) = attempt(&mut pool.bench(&run).unwrap(), &source, "") {
                assert!(attempt.failure.is_some() && attempt.stdout.is_empty(), "{action}: {attempt:?}");
            }
        }
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "kept");
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn landlock_stops_a_write_that_the_hook_cannot_see() {
    let outside = tempfile::tempdir().unwrap();
    let pipe = outside.path().join("pipe");
    // Python raises no audit event for this call, and only the one in `os` has a stand-in.
    let run =
        trace(&Pool::new(&Python::for_tests()), &format!("import posix\nposix.mkfifo('{}')", pipe.display()));
    assert_eq!(error_of(&run) == "PermissionError" && !pipe.exists(), guards().landlock.is_some());
}

#[test]
fn no_server_hears_from_a_run() {
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    for pool in pools() {
        for action in [
            format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"),
            format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'hi', ('127.0.0.1', {udp_port}))"),
        ] {
            assert_eq!(error_of(&trace(&pool, &format!("import socket\n{action}"))), "PermissionError");
        }
    }
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0; 2]).unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn ordinary_libraries_work_within_the_copy() {
    let source = "import asyncio, logging, os, shutil, tempfile\nlogging.FileHandler(os.devnull)\n\
                  with tempfile.TemporaryDirectory() as d:\n    \
                  shutil.copy('main.py', d)\n    print(os.listdir(d))\nprint(asyncio.run(asyncio.sleep(0, 'done')))";
    for pool in pools() {
        let run = trace(&pool, source);
        assert_eq!(run.stdout.text, "['main.py']\ndone\n", "{}", run.stderr.text);
    }
}

#[test]
fn a_file_can_be_copied_with_its_times() {
    for pool in pools() {
        let run = trace(&pool, "import shutil\nprint(shutil.copy2('main.py', 'spare.py'))");
        assert_eq!(run.stdout.text, "spare.py\n", "{}", run.stderr.text);
    }
}

#[test]
fn sleeping_and_clearing_the_screen_do_nothing() {
    let source = "import os, subprocess, time\ntime.sleep(3600)\nos.system('cls||clear')\n\
                  subprocess.call(['clear'])\nprint('awake')\ntime.sleep('1')";
    let run = trace(&Pool::new(&Python::for_tests()), source);
    assert_eq!((&*run.stdout.text, error_of(&run)), ("awake\n", "TypeError"));
}

#[test]
fn a_runaway_costs_only_its_own_run() {
    let pool = Pool::new(&Python::for_tests());
    assert_eq!(trace(&pool, "n = 0\nwhile True:\n    n += 1").ending, Ending::Stopped);
    assert_eq!(trace(&pool, "print('fine')").stdout.text, "fine\n");
}

#[test]
fn memory_is_limited() {
    let run = trace(&Pool::new(&Python::for_tests()), "big = [b'x' * 2 ** 28 for _ in range(12)]");
    assert!(error_of(&run) == "MemoryError" || run.ending == Ending::Killed(9), "{:?}", run.ending);
}

#[test]
fn the_size_of_a_file_is_limited() {
    let pool = Pool::new(&Python::for_tests());
    assert_eq!(
        error_of(&trace(&pool, "f = open('big', 'w')\nwhile True: f.write('x' * 2 ** 20)")),
        "OSError"
    );
    assert_eq!(trace(&pool, "print('fine')").stdout.text, "fine\n");
}

#[test]
fn a_preloaded_module_does_not_mask_a_students_file() {
    // An installed package can make Python import `random` as it starts, and then no file hides it.
    let bare = tempfile::tempdir().unwrap();
    let mut venv = std::process::Command::new(Python::for_tests().path);
    assert!(venv.args(["-m", "venv", "--without-pip"]).arg(bare.path()).status().unwrap().success());
    let pool = Pool::new(&Python::find(Some(&bare.path().join(os::PYTHON_IN_ENVIRONMENT[0]))).unwrap());
    let source = "import random\nprint(random.random() < 1)";
    assert_eq!(trace(&pool, source).stdout.text, "True\n");
    let scratch = Scratch::from_texts(source, [(&"random.py".into(), &"own = 1".into())]);
    assert_eq!(error_of(&pool.trace(&scratch, &repeatable_job(100_000), &[]).unwrap()), "AttributeError");
    assert_eq!(trace(&pool, source).stdout.text, "True\n");
}

#[test]
fn an_attempt_replays_the_seeds_of_its_run() {
    let pool = Pool::new(&Python::for_tests());
    let source = "import random\nprint(random.random(), {'ant', 'bee', 'cat', 'dog'}, hash('eel'))";
    let job = Job { random_seed: Some(1 << 40), hash_seed: Some(77), ..Job::default() };
    let run = pool.trace(&Scratch::from_texts(source, []), &job, &[]).unwrap();
    assert_ne!(run.stdout.text, trace(&pool, source).stdout.text);
    let mut bench = pool.bench(&run).unwrap();
    for _ in 0..2 {
        assert_eq!(attempt(&mut bench, source, "").unwrap().stdout, run.stdout.text);
    }
}

#[test]
fn no_attempt_leaves_a_mark_on_the_next() {
    pools().into_iter().for_each(leaves_no_mark);
}

fn leaves_no_mark(pool: Pool) {
    let mut bench = pool.bench(&trace(&pool, "")).unwrap();
    let check = "import math, sys\nprint(math.pi > 3.1, sys.getrecursionlimit(), input('? '), 'x' in dir())\nopen('made')";
    let first = attempt(&mut bench, check, "a\n").unwrap();
    assert_eq!((&*first.stdout, &first.prompts[..]), ("? True 1000 a False\n", &[(0, 2)][..]));
    for mark in [
        "import math, sys\nmath.pi = 3",
        "import math, sys\nsys.setrecursionlimit(99)\nsys.stdout = None\nx = 1",
        "print(open(0).read())",
        "open('made', 'w')",
        "9 ** 9 ** 9",
        "while True:\n    try: x = 1\n    except: pass",
    ] {
        attempt(&mut bench, mark, "b\nc\n").unwrap();
        assert_eq!(attempt(&mut bench, check, "a\n").unwrap(), first, "after {mark}");
    }
}

#[test]
fn without_landlock_attempts_allow_only_listed_modules() {
    let pool = Pool::with(&Python::for_tests(), HOOK_ALONE, os::FORKS);
    let mut bench = pool.bench(&trace(&pool, "")).unwrap();
    assert_eq!(attempt(&mut bench, "import csv, random", "").unwrap().fate(), Fate::Finished);
    assert!(attempt(&mut bench, "import sqlite3", "").unwrap_err().to_string().contains("imports sqlite3"));
}

#[test]
fn a_dropped_pool_leaves_no_folder() {
    let pool = Pool::new(&Python::for_tests());
    let folder = trace(&pool, "import os\nprint(os.getcwd(), end='')").stdout.text;
    assert!(fs::exists(&folder).unwrap());
    drop(pool);
    assert!(!fs::exists(&folder).unwrap());
}
