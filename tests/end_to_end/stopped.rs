//! Programs that never end.

use serde_json::Value;

#[cfg(unix)]
use crate::pty::{Terminal, read};
use crate::support::Folder;

fn stopped(source: &str) -> Value {
    let report = Folder::with_script(source).json(&["--timeout", "1", "--no-experiments", "main.py"], "");
    assert_eq!((&report["outcome"], &report["exit_code"]), (&"stopped".into(), &Value::Null));
    report
}

fn leader<'a>(report: &'a Value, text: &str) -> &'a str {
    let mut leaders = report["suspects"].as_array().unwrap().iter().take(3);
    let suspect = leaders.find(|suspect| suspect["text"] == text);
    suspect.unwrap_or_else(|| panic!("{text} does not lead: {:#}", report["suspects"]))["why"]
        .as_str()
        .unwrap()
}

#[test]
fn the_loop_and_the_update_that_got_stuck_lead() {
    let report =
        stopped("low, high = 0, 7\nspare = 1\nwhile low < high:\n    low = max(low, (low + high) // 2)\n");
    leader(&report, "low = max(low, (low + high) // 2)");
    let why = leader(&report, "low < high");
    assert!(
        why.contains("`low` began at 0 and got stuck at 6") && why.contains("`high` stayed at 7"),
        "{why}"
    );
    assert!(report["slice"].as_array().unwrap().iter().all(|span| span["line"] != 2));
}

#[test]
fn the_test_that_guards_the_only_exit_leads() {
    leader(&stopped("n = 1\nwhile True:\n    n = n * 2 % 7\n    if n == 3:\n        break\n"), "n == 3");
}

#[test]
fn an_endless_inner_loop_is_told_from_the_menu_around_it() {
    let source = "for attempt in range(3):\n    k = attempt\n    while k % 2:\n        k += 2\n";
    leader(&stopped(source), "k % 2");
}

/// Presses Ctrl-C once the program says "going".
#[cfg(unix)]
fn interrupted(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, &["--format", "text", "--no-experiments", "main.py"], &[]);
    terminal.sees("going").types("\x03");
    terminal
}

#[cfg(unix)]
#[test]
fn ctrl_c_lets_the_program_save_its_work() {
    let source = "import atexit\natexit.register(lambda: open('last', 'w').write('atexit'))\ntry:\n    \
        with open('rows', 'w') as file:\n        file.write('1 2 3')\n        print('going')\n        \
        while True:\n            pass\nexcept KeyboardInterrupt:\n    open('name', 'w').write(input('Save as? '))\n";
    let folder = Folder::with_script(source);
    let mut terminal = interrupted(&folder);
    assert_eq!(terminal.sees("Save as?").types("game\r").ends(), 1);
    assert_eq!(["rows", "name", "last"].map(|name| read(&folder, name)), ["1 2 3", "game", "atexit"]);
    assert!(String::from_utf8_lossy(&terminal.written).contains("Stopped on line"));
}

#[cfg(unix)]
#[test]
fn a_program_that_carries_on_is_ended_with_its_files_flushed() {
    let source = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nfile = open('rows', 'w')\n\
        file.write('1 2 3')\nprint('going')\nwhile True:\n    pass\n";
    let folder = Folder::with_script(source);
    assert_eq!((interrupted(&folder).ends(), read(&folder, "rows").as_str()), (1, "1 2 3"));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_an_error_that_the_program_can_handle() {
    let source = "try:\n    while True:\n        print('more')\nexcept BrokenPipeError:\n    open('done', 'w').write('saved')\n";
    let folder = Folder::with_script(source);
    let mut command = folder.command(&["--timeout", "600", "main.py"]);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.wait().unwrap();
    assert_eq!(read(&folder, "done"), "saved");
}

#[test]
fn with_nobody_watching_a_loop_that_cannot_end_is_stopped() {
    let report =
        Folder::with_script("n = 0\nwhile n < 5:\n    n -= 1\n").json(&["--no-experiments", "main.py"], "");
    assert_eq!(report["outcome"], "stopped");
    assert!(report["notes"][0].as_str().unwrap().contains("the loop on line 2 could never end"));
}
