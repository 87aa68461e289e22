//! Arguments, exit statuses and refusals.

use serde_json::json;

use crate::support::Folder;

pub const AGES: &str = include_str!("../../samples/ages.py");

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
fn completions_and_the_manual_know_the_options() {
    for arguments in
        [&["completions", "bash"][..], &["completions", "zsh"], &["completions", "fish"], &["man"]]
    {
        let ran = Folder::new().run(arguments, "");
        assert_eq!(ran.status, Some(0));
        assert!(ran.stdout.replace('\\', "").contains("why-output"), "{arguments:?}");
    }
}
