//! `rootward class`, on a folder such as a course site exports.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, Ran};

const RIGHT: &str = "print(int(input()) + 1)\n";

fn class(folder: &Folder, options: &[&str]) -> Ran {
    // The flag does nothing on a kernel that has Landlock.
    folder.run(&[&["class", "work", "--without-landlock"], options].concat(), "")
}

fn with_tests() -> Folder {
    Folder::new().with("work/tests/1.in", "4\n").with("work/tests/1.out", "5\n")
}

fn column<'a>(report: &'a Value, name: &str) -> Vec<&'a str> {
    report["submissions"].as_array().unwrap().iter().map(|row| row[name].as_str().unwrap_or("")).collect()
}

#[test]
fn groups_submissions_by_cause() {
    let folder = with_tests()
        .with("work/ann_12_sum.py", "age = input()\nprint(age + 1)\n")
        .with("work/Bo Li_7_assignsubmission_file/sum.py", "import extra\nn = input()\nprint(n + 1)\n")
        .with("work/Bo Li_7_assignsubmission_file/extra.py", "STEP = 1\n")
        .with("work/cy.py", RIGHT)
        .with("work/di.docx", "PK")
        .with("work/.DS_Store", "");
    let ran = class(&folder, &["--tests", "work/tests", "--format", "json"]);
    let report = ran.json();
    assert_eq!(column(&report, "outcome"), ["tests-failed", "tests-failed", "finished", "not-run"]);
    assert_eq!(
        report["groups"][0]["submissions"],
        serde_json::json!(["ann_12_sum.py", "Bo Li_7_assignsubmission_file"])
    );
    assert_eq!(ran.status, Some(1));
    let text = class(&folder, &["--tests", "work/tests"]).stdout;
    assert!(text.starts_with("4 submissions: 1 succeeded, 3 did not.\n\n2 students: "), "{text}");
    assert!(text.contains("1 student: not run: it is not a .py file\n  di.docx"), "{text}");
}

#[test]
fn a_submission_that_misbehaves_costs_only_its_own_row() {
    let folder = with_tests().with("marks.txt", "secret");
    let (top, marks) = (folder.path().display().to_string(), folder.path().join("marks.txt"));
    let folder = folder
        .with("work/deletes.py", format!("import shutil\nshutil.rmtree('{top}')\n"))
        .with("work/floods.py", "while True:\n    print('x' * 1000)\n")
        .with("work/good.py", RIGHT)
        .with("work/hoards.py", "big = bytearray(2 ** 30)\n")
        .with("work/linked/main.py", "raise ValueError(open('marks.txt').read())\n")
        .with("work/reads.py", format!("raise ValueError(open('{top}/marks.txt').read())\n"))
        .with("work/wants_answers.py", "raise ValueError(open('1.out').read())\n");
    std::os::unix::fs::symlink(&marks, folder.path().join("work/linked/marks.txt")).unwrap();
    let report = class(&folder, &["--tests", "work/tests", "--format", "json", "--no-experiments"]).json();
    let errors: Vec<_> =
        column(&report, "exception").iter().map(|error| error.split(':').next().unwrap()).collect();
    assert_eq!(errors, ["", "", "", "", "FileNotFoundError", "", "FileNotFoundError"]);
    let (refused, failed) = ("not-run", "tests-failed");
    assert_eq!(column(&report, "outcome"), [refused, failed, "finished", refused, failed, refused, failed]);
    assert!(column(&report, "cause")[3].contains("memory"), "{report}");
    assert_eq!(fs::read_to_string(marks).unwrap(), "secret");
}

#[test]
fn every_script_gets_the_input_and_the_handouts() {
    let source = "assert open('prices.txt').read() == input()\n";
    let folder = Folder::new()
        .with("work/a.py", source)
        .with("work/b/first.py", "1 / 0\n")
        .with("work/b/shop.py", source)
        .with("prices.txt", "3")
        .with("in.txt", "3\n");
    let options = ["--stdin", "in.txt", "--with", "prices.txt"];
    assert!(class(&folder, &options).stdout.contains("choose one with --script"));
    assert_eq!(class(&folder, &[&options[..], &["--script", "shop.py"]].concat()).status, Some(0));
}

#[test]
fn doctests_import_a_renamed_submission_and_not_the_model_solution() {
    let folder = Folder::new()
        .with("lab.txt", ">>> from lab import double\n>>> double(3)\n6\n")
        .with("lab.py", "def double(n):\n    return n * 2\n")
        .with("work/ann_1_lab.py", "def double(n):\n    return n + n\n")
        .with("work/bo_2_lab-1.py", "def double(n):\n    return n * n\n");
    let report = class(&folder, &["--tests", "lab.txt", "--format", "json"]).json();
    assert_eq!(column(&report, "outcome"), ["finished", "tests-failed"]);
    assert_eq!(column(&report, "exception"), ["", ""]);
}

#[test]
fn a_large_file_matters_only_if_the_code_names_it() {
    let folder = with_tests().with("work/a/main.py", RIGHT).with("work/b/main.py", "open('demo.mp4')");
    for student in ["a", "b"] {
        let video = fs::File::create(folder.path().join(format!("work/{student}/demo.mp4"))).unwrap();
        video.set_len(70 << 20).unwrap();
    }
    let report = class(&folder, &["--tests", "work/tests", "--format", "json"]).json();
    assert_eq!(column(&report, "outcome"), ["finished", "not-run"]);
}

#[test]
fn tests_reach_a_script_in_src_and_a_handout_is_never_blamed() {
    let script = "from rates import rate\ndef cost(n):\n    return n + rate()\n";
    let folder = Folder::new()
        .with("tests/test_cost.py", "from src.main import cost\ndef test_two():\n    assert cost(2) == 6\n")
        .with("rates.py", "def rate():\n    base = 1\n    return base + 2\n")
        .with("work/a/src/main.py", script)
        .with("work/b/src/main.py", script.replace('+', "*"));
    let report = class(&folder, &["--tests", "tests", "--with", "rates.py", "--format", "json"]).json();
    assert_eq!(column(&report, "outcome"), ["tests-failed", "finished"]);
    assert_eq!(column(&report, "file"), ["main.py", ""]);
}

#[test]
fn cells_stay_text_in_a_spreadsheet() {
    let folder =
        Folder::new().with("work/=1+1.py", "raise ValueError('a,\"b\"\\nc')\n").with("work/007/main.py", "");
    let table = class(&folder, &["--format", "csv"]).stdout;
    let lines: Vec<_> = table.lines().collect();
    assert_eq!(lines.len(), 3, "{table}");
    assert!(lines[0].starts_with("submission,outcome,succeeded,cause,"), "{table}");
    assert!(
        lines[1].starts_with("'007,finished,true,") && lines[2].starts_with("'=1+1.py,crashed,false,"),
        "{table}"
    );
}

#[test]
fn a_folder_without_submissions_is_refused() {
    class(&Folder::new(), &[]).assert_refused("work");
    class(&Folder::new().with("work/notes.txt", ""), &[]).assert_refused("no .py files");
}
