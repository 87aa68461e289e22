//! A report says only what is true of the run: its place, its values, its turn, and what was tried.

use serde_json::Value;

use crate::support::Folder;

fn with_pairs(source: &str, pairs: &[(&str, &str)]) -> Folder {
    pairs.iter().enumerate().fold(Folder::with_script(source), |folder, (number, (given, expected))| {
        folder.with(&format!("tests/{number}.in"), given).with(&format!("tests/{number}.out"), expected)
    })
}

fn tested(source: &str, pairs: &[(&str, &str)]) -> Value {
    with_pairs(source, pairs).json(&["--hints", "4", "--tests", "tests", "main.py"], "")
}

fn crashed(source: &str, stdin: &str) -> Value {
    Folder::with_script(source).json(&["--hints", "4", "main.py"], stdin)
}

fn told(report: &Value) -> String {
    report["suspects"].as_array().unwrap().iter().map(|suspect| suspect["hints"].to_string()).collect()
}

/// Each row as "code = value".
fn trail(report: &Value) -> Vec<String> {
    let row = |row: &Value| format!("{} = {}", row["text"].as_str().unwrap(), row["value"].as_str().unwrap());
    report["trail"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn the_trail_goes_through_the_turn_that_went_wrong() {
    let source =
        "kept = ''\nfor c in input():\n    if c != 'x' and c != 'o':\n        kept += c\nprint(kept)\n";
    let report = tested(source, &[("mOth\n", "mth\n"), ("box\n", "b\n"), ("Xray\n", "ray\n")]);
    let rows = trail(&report);
    assert!(rows.contains(&"c = 'O'".into()) && !rows.contains(&"c = 'h'".into()), "{rows:#?}");
}

#[test]
fn the_trail_of_a_question_asked_again_reaches_the_error_that_was_caught() {
    let source = "while True:\n    try:\n        a, b = input().split(',')\n        break\n    except ValueError:\n        pass\nprint(b)\n";
    let report = tested(source, &[("1/2\n", "2\n")]);
    assert!(trail(&report).iter().any(|row| row.starts_with("a, b = ValueError")), "{}", report["trail"]);
}

#[test]
fn a_loop_does_not_use_the_range_of_the_loop_inside_it() {
    let report = tested(
        "for a in range(4):\n    for b in range(2):\n        print(b)\n",
        &[("", &"0\n1\n".repeat(5))],
    );
    assert!(trail(&report).iter().all(|row| !row.starts_with("range(2)")), "{}", report["trail"]);
}

#[test]
fn a_value_is_not_traced_to_an_equal_one_elsewhere() {
    let entries: String = ('a'..='l').map(|key| format!("    '{key}': 5,\n")).collect();
    let report =
        crashed(&format!("sizes = {{\n{entries}}}\nfor key, size in sizes.items():\n    size[0]\n"), "");
    let lines = report["trail"].as_array().unwrap().iter().map(|row| row["span"]["line"].as_u64().unwrap());
    assert!(lines.into_iter().all(|line| !(3..=13).contains(&line)), "{}", report["trail"]);
}

#[test]
fn an_unset_variable_with_a_builtins_name_is_the_one_named() {
    let report = crashed("def add(text):\n    sum += int(text)\nadd('1')\n", "");
    assert!(told(&report).contains("the value of sum"), "{}", told(&report));
}

#[test]
fn a_name_that_is_there_is_not_said_to_belong_elsewhere() {
    let report = crashed("names = ['b', 'a'].sort()\nprint([name for name in names])\n", "");
    assert!(!report["trail"].to_string().contains("the same name"), "{}", report["trail"]);
}

#[test]
fn an_exit_that_now_works_is_a_cure() {
    let report = crashed("print('bye')\nsys.exit()\n", "");
    assert!(
        told(&report).contains("import sys") && told(&report).contains("ran to the end"),
        "{}",
        told(&report)
    );
}

#[test]
fn a_conversion_that_only_ends_a_crash_is_not_shown() {
    let report = crashed(
        "digits = input().replace('%', '')\nshare = float(digits) / 100\nprint(digits * 8.5)\n",
        "15%\n",
    );
    assert!(!told(&report).contains("int(digits)"), "{}", told(&report));
}

#[test]
fn input_is_printed_as_python_would_print_it() {
    let report = tested("input()\nprint(input)\n", &[("a\n", "a\n")]);
    assert_eq!(report["tests"][0]["actual"], "<built-in function input>");
}

#[test]
fn a_ranking_that_no_trial_bears_out_is_not_trusted() {
    let report = tested("print(int(input()) + 1)\n", &[("1\n", "417\n"), ("2\n", "-9263\n")]);
    let chance = report["verdict"]["probability"].as_f64().unwrap();
    assert!(report["verdict"]["level"] != "trust" && chance < 0.8, "{}", report["verdict"]);
    assert!(report["suspects"][0]["probability"].as_f64().unwrap() <= chance);
}

#[test]
fn a_long_edit_stays_on_one_line() {
    let source =
        "answer_to_the_question = input('What is the answer to the great question of life? ').lowre()\n";
    let ran = Folder::with_script(source).run(&["--format", "text", "--hints", "4", "main.py"], "A\n");
    assert!(ran.stdout.contains(&format!("+ 1 | {}", source.replace("lowre", "lower"))), "{}", ran.stdout);
}

#[test]
fn a_suspect_around_another_takes_one_line() {
    let ran =
        Folder::with_script("word = 'ab'\nprint(word.len())\n").run(&["--format", "text", "main.py"], "");
    assert!(ran.stdout.contains("`word.len()` on line 2, which holds suspect 1\n\n"), "{}", ran.stdout);
}
