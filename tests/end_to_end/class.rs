//! `rootward class`, on a folder such as a course site exports.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::{Folder, Ran, literal};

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
    let (top, marks) = (literal(&folder.path()), folder.path().join("marks.txt"));
    let folder = folder
        .with("work/deletes.py", format!("import shutil\nshutil.rmtree('{top}')\n"))
        .with("work/floods.py", "while True:\n    print('x' * 1000)\n")
        .with("work/good.py", RIGHT)
        .with("work/hoards.py", "big = bytearray(2 ** 30)\n")
        .with("work/linked/main.py", "raise ValueError(open('marks.txt').read())\n")
        .with("work/reads.py", format!("raise ValueError(open('{top}/marks.txt').read())\n"))
        .with("work/wants_answers.py", "raise ValueError(open('1.out').read())\n");
    #[cfg(unix)]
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
    let for_excel = class(&folder, &["--excel"]).stdout;
    assert!(
        for_excel.starts_with("\u{feff}\"submission\",") && for_excel.contains("\r\n\"'=1+1.py\""),
        "{for_excel}"
    );
    assert!(lines[0].starts_with("submission,outcome,succeeded,cause,"), "{table}");
    assert!(
        lines[1].starts_with("'007,finished,true,") && lines[2].starts_with("'=1+1.py,crashed,false,"),
        "{table}"
    );
}

const REPLACES: &str = "total = 0\nfor word in input().split():\n    total = int(word)\nprint(total)\n";

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each student of a zip, with `+` if they passed, `-` if they failed, or else why they were not run.
fn marks(entries: &[(&str, &[u8])]) -> Vec<String> {
    let folder = with_tests().with("export.zip", zipped(entries));
    let options = ["--tests", "work/tests", "--format", "json", "--no-experiments", "--without-landlock"];
    let report = folder.run(&[&["class", "export.zip"][..], &options].concat(), "").json();
    let marks = report["submissions"].as_array().unwrap().iter().map(|row| {
        let text = |name: &str| row[name].as_str().unwrap();
        let mark = match text("outcome") {
            "finished" => "+",
            "not-run" => text("cause"),
            _ => "-",
        };
        format!("{} {mark}{}", text("student"), if row["late"] == true { " late" } else { "" })
    });
    marks.collect()
}

#[test]
fn each_sites_export_gives_one_row_for_each_student() {
    let (right, wrong) = (RIGHT.as_bytes(), &b"print(0)\n"[..]);
    let canvas = [
        ("ann_1_10_main-2.py", &b"import step\n"[..]),
        ("ann_1_11_step-1.py", right),
        ("bo_LATE_2_12_a.py", wrong),
        ("cy_3_text.html", b""),
    ];
    assert_eq!(marks(&canvas), ["ann +", "bo - late", "cy not run: no file was handed in"]);
    let nested = zipped(&[("lab/main.py", right), ("__MACOSX/lab/._main.py", b"")]);
    let moodle = [
        ("lab/Zoe\u{308} Li_7_assignsubmission_file/lab.zip", &nested[..]),
        ("lab/Zoe\u{308} Li_7_assignsubmission_onlinetext/onlinetext.html", b""),
        ("lab/Zoë Li_8_assignsubmission_file/lab.zip", b"PK"),
    ];
    let moodle = marks(&moodle);
    assert!(
        moodle.len() == 2 && moodle[0] == "Zoë Li (7) +" && moodle[1].contains("not a whole zip"),
        "{moodle:?}"
    );
    let blackboard = [
        ("Lab_al_attempt_2025-03-04-09-00-00_a.py", wrong),
        ("Lab_al_attempt_2025-03-04-10-00-00_b.py", right),
        ("Lab_al_attempt_2025-03-04-10-00-00.txt", b"Name: Ann Lee (al)\r\n"),
    ];
    assert_eq!(marks(&blackboard), ["Ann Lee (al) +"]);
    let list = "submission_1:\n  :submitters:\n  - :name: Ann\n  - :name: Bo\n...\nsubmission_2:\n  :submitters:\n  - :name: Cy\n";
    let gradescope = [("e/submission_metadata.yml", list.as_bytes()), ("e/submission_1/a.py", right)];
    assert_eq!(marks(&gradescope), ["Ann and Bo +", "Cy not run: no file was handed in"]);
    let classroom = [("lab-submissions/lab-ann/a.py", right), ("lab-submissions/lab-bo/.git/HEAD", b"")];
    assert_eq!(marks(&classroom), ["ann +", "bo not run: it holds no .py file"]);
    assert_eq!(
        marks(&[("hw_1_20_a.py", right), ("hw_1_21_b.py", wrong)]),
        ["hw_1_20_a.py +", "hw_1_21_b.py -"]
    );
}

#[test]
fn zips_nested_too_deep_cost_only_their_own_row() {
    let deep = (0..3).fold(zipped(&[("main.py", RIGHT.as_bytes())]), |inner, _| zipped(&[("a.zip", &inner)]));
    let marks = marks(&[("ann.zip", &deep), ("bo.py", RIGHT.as_bytes())]);
    assert_eq!(marks, ["ann.zip not run: its zips are nested more than 3 deep", "bo.py +"]);
}

fn adding_class() -> Folder {
    Folder::new()
        .with("tests/1.in", "4\n")
        .with("tests/1.out", "4\n")
        .with("tests/2.in", "1 2 4\n")
        .with("tests/2.out", "7\n")
        .with("work/ann.py", format!("# by Ann\n{REPLACES}"))
        .with("work/bo.py", REPLACES.replace("total", "so_far"))
}

#[test]
fn a_saved_class_opens_as_it_was_and_can_hide_its_names() {
    let folder = adding_class();
    let first = class(&folder, &["--tests", "tests", "--save", "lab.class", "--format", "json"]).json();
    assert_eq!(
        first["failures_by_test"][1],
        serde_json::json!({"name": "2", "failed": 2, "run": 2, "given": "1 2 4"})
    );
    assert_eq!(first["groups"][0]["example"]["fix"][1], "+ 4 | total += int(word)");
    assert_eq!(folder.run(&["class", "lab.class", "--format", "json"], "").json(), first);
    let hidden = folder.run(&["class", "lab.class", "--hide-names", "--format", "csv"], "").stdout;
    assert!(hidden.contains("student 2") && !hidden.contains("ann") && !hidden.contains("bo.py"), "{hidden}");
    class(&folder, &["--save", "work/ann.py"]).assert_refused("not a saved class");
    let bytes = fs::read(folder.path().join("lab.class")).unwrap();
    let folder =
        folder.with("cut.class", &bytes[..bytes.len() / 2]).with("new.class", "rootward saved class 2\n");
    folder.run(&["class", "cut.class"], "").assert_refused("damaged");
    folder.run(&["class", "new.class"], "").assert_refused("newer rootward");
}

#[test]
fn feedback_holds_a_students_own_code_within_the_cap_and_replaces_only_itself() {
    let folder = adding_class().with("rootward.toml", "hints = 2\n");
    let options = ["--tests", "tests", "--feedback", "notes", "--hints", "4"];
    assert!(!class(&folder, &options).stdout.contains("+="));
    let path = folder.path().join("notes/bo.md");
    let page = fs::read_to_string(&path).unwrap();
    assert!(
        page.contains("so_far = int(word)") && !page.contains("Ann") && !page.contains("total"),
        "{page}"
    );
    assert!(!page.contains("Hint 3") && !page.contains("+="), "{page}");
    assert_eq!(class(&folder, &options).status, Some(1));
    fs::write(&path, format!("Well done!\n{page}")).unwrap();
    class(&folder, &options).assert_refused("bo.md is not as rootward wrote it");
    class(&folder, &["--feedback", "work"]).assert_refused("among the students' files");
}

#[test]
fn a_notebook_is_a_submission_whose_lines_count_within_cells() {
    let cells = ["n = input()", "print(n + 1)"]
        .map(|source| serde_json::json!({"cell_type": "code", "source": source}));
    let folder =
        with_tests().with("work/ann.ipynb", serde_json::json!({"nbformat": 4, "cells": cells}).to_string());
    let text = class(&folder, &["--tests", "work/tests", "--feedback", "notes"]).stdout;
    assert!(text.contains("line 1 of cell 1: n = input()"), "{text}");
    let page = fs::read_to_string(folder.path().join("notes/ann.md")).unwrap();
    assert!(page.contains("cell 2 ──\n  1 | print(n + 1)"), "{page}");
}

#[test]
fn gradescope_gets_a_point_for_each_test_and_the_report() {
    let folder = adding_class();
    let results = folder.run(&["--format", "gradescope", "--tests", "tests", "work/bo.py"], "").json();
    assert_eq!([&results["tests"][0]["score"], &results["tests"][1]["score"]], [1, 0]);
    assert!(results["tests"][1]["output"].as_str().unwrap().contains("so_far = int(word)"), "{results}");
    folder.run(&["--format", "gradescope", "work/bo.py"], "").assert_refused("--tests");
}

#[test]
fn a_folder_without_submissions_is_refused() {
    class(&Folder::new(), &[]).assert_refused("work");
    class(&Folder::new().with("work/notes.txt", ""), &[]).assert_refused("no .py files");
}

#[test]
fn a_starter_file_or_a_name_like_canvass_hides_no_student() {
    let crashes = &b"1 / 0\n"[..];
    let with_starter = [("lab/main.py", crashes), ("lab/ann/main.py", crashes), ("lab/bo/main.py", crashes)];
    assert_eq!(marks(&with_starter)[..2], ["ann -", "bo -"]);
    let own = zipped(&[("main.py", crashes)]);
    assert_eq!(marks(&[("hw_1_1001_ann.zip", &own), ("hw_1_1002_bo.zip", &own)]).len(), 2);
    assert_eq!(
        marks(&[("ann/main.py", crashes), ("ann/pyvenv.cfg", b""), ("bo/main.py", crashes)])[0],
        "ann -"
    );
}

#[test]
fn a_saved_class_gives_no_edit_away_under_a_lower_cap() {
    let folder = Folder::new()
        .with("tests/1.in", "4\n")
        .with("tests/1.out", "8\n")
        .with("tests/2.in", "7\n")
        .with("tests/2.out", "14\n")
        .with("work/ann.py", "print(int(input()) * 3)\n");
    let title = |ran: Ran| ran.json()["submissions"][0]["cause"].as_str().unwrap().to_owned();
    assert!(
        title(class(&folder, &["--tests", "tests", "--save", "lab.class", "--format", "json"])).contains('2')
    );
    let folder = folder.with("rootward.toml", "version = 1\nhints = 1\n");
    assert!(!title(folder.run(&["class", "lab.class", "--format", "json"], "")).contains('2'));
}

#[test]
fn feedback_is_not_written_among_a_students_notes() {
    let folder = adding_class().with("work/cy/README.md", "Mine");
    class(&folder, &["--feedback", "work/cy"]).assert_refused("among the students' files");
}
