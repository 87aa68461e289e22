//! Arguments, exit statuses, refusals, and awkward places to run.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};

use nix::sys::signal::{SIGINT, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::support::{Folder, finish};

pub const AGES: &str = include_str!("../../samples/ages.py");

fn interrupt(child: &Child) {
    kill(Pid::from_raw(child.id() as i32), SIGINT).unwrap();
}

#[test]
fn a_program_that_succeeds_gets_its_output_and_one_line() {
    let ran = Folder::with_script("print('hi', input())\n").run(&["main.py"], "Ada\n");
    assert_eq!(ran.stdout, "hi Ada\n\nrootward: main.py: Finished with no errors.\n");
    assert_eq!((ran.status, &ran.stderr[..]), (Some(0), ""));
}

#[test]
fn a_crash_is_reported_by_the_contract() {
    let ran = Folder::with_script(AGES).run(&["run", "--format", "json", "main.py"], "19\n");
    let report = ran.json();
    assert_eq!((ran.status, &report["schema"], &report["exit_code"]), (Some(1), &json!(1), &json!(1)));
    assert_eq!(report["stdout"], "Your age? Twice as old in:\n");
    let span = json!({"file": "main.py", "line": 5, "column": 7, "end_line": 5, "end_column": 17});
    assert_eq!(report["exception"]["span"], span);
    assert!(report["slice"].as_array().unwrap().contains(&span));
    assert!(report["verdict"]["probability"].is_f64() && report["suspects"][0]["why"].is_string());
}

#[test]
fn an_exit_code_of_the_programs_own_is_status_one() {
    let ran = Folder::with_script("import sys\nsys.exit(3)\n").run(&["--format", "json", "main.py"], "");
    assert_eq!(
        (ran.status, &ran.json()["outcome"], &ran.json()["exit_code"]),
        (Some(1), &json!("finished"), &json!(3))
    );
}

#[test]
fn a_killed_program_is_a_crash_with_a_plain_sentence() {
    let report = Folder::with_script("import os\nos.kill(os.getpid(), 9)\n").json(&["main.py"], "");
    assert_eq!(report["outcome"], "crashed");
    assert!(report["explanation"][0].as_str().unwrap().starts_with("The program was ended by SIGKILL."));
}

#[test]
fn everything_after_the_script_is_the_scripts() {
    let folder = Folder::with_script("import sys\nprint(sys.argv[1:])\n");
    let ran = folder.run(&["--format", "json", "main.py", "--", "show", "-h", "--hints", "4"], "");
    assert_eq!(ran.json()["stdout"], "['--', 'show', '-h', '--hints', '4']\n");
    assert_eq!(
        ran.stderr,
        "rootward: --hints goes to main.py; if it is meant for rootward, put it before main.py\n"
    );
}

#[test]
fn an_input_file_is_read_however_it_was_saved() {
    let wide: Vec<u8> = "\u{feff}Zoë\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&wide[..], "\u{feff}Zoë\r\n".as_bytes()] {
        let folder = Folder::with_script("print(repr(input()))\n").with("in.txt", bytes);
        assert_eq!(folder.json(&["--stdin", "in.txt", "main.py"], "ignored\n")["stdout"], "'Zoë'\n");
    }
    let folder = Folder::with_script("input()\n").with("in.txt", b"Zo\xeb\n");
    folder.run(&["--stdin", "in.txt", "main.py"], "").assert_refused("not UTF-8");
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let folder = Folder::with_script(AGES).with("work/photo.py", b"\x89PNG\r\n\x1a\n\0\0");
    for (arguments, cause) in [
        (&["missing.py"][..], "missing.py"),
        (&["work"], "folder"),
        (&["work/photo.py"], "photo.py"),
        (&["--python", "/no/python", "main.py"], "/no/python"),
        (&["--stdin", "none.txt", "main.py"], "none.txt"),
        (&["--timeout", "0", "main.py"], "above 0"),
        (&["--hints", "5", "main.py"], "1..=4"),
        (&["--format", "tui", "main.py"], "needs a terminal"),
    ] {
        folder.run(arguments, "").assert_refused(cause);
    }
}

#[test]
fn files_as_students_save_them_get_the_same_diagnosis() {
    let source = "for mark in ['7']:\n    print('é', mark + 1)\n";
    let diagnosis = |name: &str, bytes: &[u8]| {
        let report = Folder::new().with(name, bytes).json(&["--no-experiments", name], "");
        (report["summary"].clone(), report["suspects"][0]["text"].clone(), report["verdict"]["level"].clone())
    };
    let clean = diagnosis("main.py", source.as_bytes());
    assert_eq!(clean.0, "TypeError on line 2");
    let windows = format!("\u{feff}{}", source.trim_end().replace('\n', "\r\n").replace("    ", "\t"));
    assert_eq!(diagnosis("week 1/café 2.py", windows.as_bytes()), clean);
}

#[test]
fn it_needs_no_home_and_leaves_nothing_beside_the_script() {
    let folder =
        Folder::with_script("import helper\nprint(helper.age + 1)\n").with("helper.py", "age = '19'\n");
    let temporary = tempfile::tempdir().unwrap();
    let permit = |mode| fs::set_permissions(folder.path(), fs::Permissions::from_mode(mode)).unwrap();
    permit(0o555);
    let ran = finish(folder.command(&["main.py"]).env_remove("HOME").env("TMPDIR", temporary.path()), "");
    permit(0o755);
    assert!(ran.stdout.contains("Suspect 1"), "{ran:#?}");
    assert_eq!(folder.names(), ["helper.py", "main.py"]);
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::with_script("import os\nwhile True:\n    print(os.getpid())\n");
    let mut command = folder.command(&["--timeout", "600", "--no-experiments", "main.py"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let program = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("rootward"));
    assert!(kill(Pid::from_raw(program.parse().unwrap()), None).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    let folder = Folder::with_script("print('hi')\n");
    for format in ["text", "json"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(&["--format", format, "main.py"]).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}

#[test]
fn ctrl_c_stops_the_program_and_still_reports() {
    let folder = Folder::with_script("left = 3\nwhile left > 0:\n    print('tick', flush=True)\n");
    let mut child = folder.command(&["main.py"]).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    assert_eq!(output.by_ref().lines().nth(50).unwrap().unwrap(), "tick");
    interrupt(&child);
    assert!(std::io::read_to_string(output).unwrap().contains("rootward: main.py: Stopped on line"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn ctrl_c_at_a_prompt_blames_nothing() {
    let folder = Folder::with_script("name = input('Name?')\n");
    let mut child =
        folder.command(&["main.py"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0; "Name?".len()]).unwrap();
    interrupt(&child);
    let text = std::io::read_to_string(output).unwrap();
    assert!(text.contains("waiting for an answer on line 1") && !text.contains("Suspect"), "{text}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn completions_and_the_manual_know_the_options() {
    for arguments in
        [&["completions", "bash"][..], &["completions", "zsh"], &["completions", "fish"], &["man"]]
    {
        let ran = Folder::new().run(arguments, "");
        assert_eq!(ran.status, Some(0));
        assert!(ran.stdout.replace('\\', "").contains("why-output"), "{arguments:?}");
    }
}
