//! Experiments never repeat what a program did to the world.

use std::fs;
use std::net::TcpListener;

use serde_json::Value;

use crate::support::{Folder, literal};

const CRASH: &str = "age = input()\nprint(age + 1)\n";

fn report(folder: &Folder) -> Value {
    let report = folder.json(&["--hints", "4", "main.py"], "19\n");
    assert_eq!(report["exception"]["type"], "TypeError", "{report}");
    report
}

#[test]
fn experiments_see_files_as_they_were_and_leave_the_real_ones_alone() {
    let source = "assert open('log.txt').read() == 'old '\nwith open('log.txt', 'a') as log:\n    log.write('new')\n\
                  open('made.txt', 'x').close()\n";
    let folder = Folder::with_script(&format!("{source}{CRASH}")).with("log.txt", "old ");
    let report = report(&folder);
    assert!(report["suspects"].to_string().contains("ran to the end"), "{report}");
    assert_eq!(fs::read_to_string(folder.path().join("log.txt")).unwrap(), "old new");
    assert_eq!(folder.names(), ["log.txt", "made.txt", "main.py"]);
}

#[test]
fn a_write_elsewhere_happens_once_and_experiments_are_skipped() {
    let folder = Folder::new();
    let diary = folder.home().join("diary.txt");
    let folder = folder.with("main.py", format!("open('{}', 'a').write('once')\n{CRASH}", literal(&diary)));
    assert!(report(&folder)["notes"].to_string().contains("Experiments were skipped"));
    assert_eq!(fs::read_to_string(diary).unwrap(), "once");
}

#[test]
fn a_server_is_called_once() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let source = format!("import socket\nsocket.socket().connect(('127.0.0.1', {port}))\n{CRASH}");
    assert!(report(&Folder::with_script(&source))["notes"].to_string().contains("Experiments were skipped"));
    server.set_nonblocking(true).unwrap();
    assert_eq!(server.incoming().map_while(Result::ok).count(), 1);
}

#[test]
fn a_process_is_started_once() {
    let folder = Folder::new();
    let log = folder.path().join("log.txt");
    let folder =
        folder.with("main.py", format!("import os\nos.system('echo once >> {}')\n{CRASH}", literal(&log)));
    assert!(report(&folder)["notes"].to_string().contains("start another program"));
    assert_eq!(fs::read_to_string(log).unwrap().trim_end(), "once");
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_rootward_leaves_no_process_and_no_copy() {
    use std::thread::sleep;
    use std::time::Duration;

    let source = "open('started', 'w').close()\nimport select\nselect.select([], [], [])\n";
    let folder = Folder::with_script(source).with("t/1.in", "").with("t/1.out", "");
    let temporary = folder.home().canonicalize().unwrap();
    let mut command = folder.command(&["--timeout", "100", "--tests", "t", "main.py"]);
    let mut rootward = command.env("TMPDIR", &temporary).spawn().unwrap();
    let eventually =
        |holds: &dyn Fn() -> bool| (0..3000).any(|_| holds() || (sleep(Duration::from_millis(10)), false).1);
    let any_copy_has =
        |name: &str| fs::read_dir(&temporary).unwrap().any(|copy| copy.unwrap().path().join(name).exists());
    let has_started = eventually(&|| any_copy_has("work/started"));
    rootward.kill().and_then(|()| rootward.wait()).unwrap();
    let works_there = |process: fs::DirEntry| {
        fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd.starts_with(&temporary))
    };
    assert!(has_started && eventually(&|| !fs::read_dir("/proc").unwrap().flatten().any(works_there)));
    assert!(!any_copy_has("work"));
}
