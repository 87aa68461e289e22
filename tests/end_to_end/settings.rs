//! Settings files, and `rootward doctor`.

use std::fs;

use crate::support::Folder;

#[test]
fn flags_beat_the_course_and_the_course_beats_the_user() {
    let folder = Folder::new().with("week1/main.py", "pass\n");
    let is_json =
        |options: &[&str]| folder.run(&[options, &["week1/main.py"]].concat(), "").stdout.starts_with('{');
    fs::create_dir_all(folder.home().join(".config/rootward")).unwrap();
    fs::write(folder.home().join(".config/rootward/rootward.toml"), "format = 'json'").unwrap();
    assert!(is_json(&[]));
    fs::write(folder.path().join("rootward.toml"), "format = 'text'").unwrap();
    assert!(!is_json(&[]));
    assert!(is_json(&["--format", "json"]));
}

#[test]
fn a_course_cannot_choose_python_and_unknown_keys_are_named() {
    let folder = Folder::with_script("pass\n").with("rootward.toml", "python = '/no/python'\ncolour = 1\n");
    let ran = folder.run(&["main.py"], "");
    assert_eq!(ran.status, Some(0));
    assert!(ran.stderr.contains("ignoring `python`") && ran.stderr.contains("ignoring `colour`"));
}

#[test]
fn doctor_reports_what_it_will_use_and_diagnoses_a_sample() {
    let ran = Folder::new().with("rootward.toml", "hints = 3").run(&["doctor"], "");
    assert_eq!(ran.status, Some(0), "{ran:#?}");
    for part in ["Terminal", "Guards", "hints stop at 3", "first on PATH", "TypeError on line 5", "is ready"]
    {
        assert!(ran.stdout.contains(part), "no {part:?} in\n{}", ran.stdout);
    }
}

#[test]
fn doctor_names_every_problem() {
    let ran = Folder::new().with("rootward.toml", "hints = ").run(&["doctor", "--python", "/no/python"], "");
    assert_eq!(ran.status, Some(2));
    assert_eq!(ran.stdout.matches("PROBLEM").count(), 2, "{}", ran.stdout);
}
