//! Programs that end well and are wrong: an expected output, a line that never ran, a reference solution.

use serde_json::Value;

#[cfg(unix)]
use crate::pty::Terminal;
use crate::support::Folder;

const MEAN: &str = "total = int(input('First? ')) + int(input('Second? '))\nprint('Total', total)\nprint('Mean', total // 2)\n";
const TICKET: &str =
    "age = int(input('Age? '))\nif age > 65:\n    print('cheap')\nelse:\n    print('full')\n";
const SOLUTION: &str = "hidden_years = int(input('How old? '))\nassert hidden_years > 0\nprint('full' if hidden_years < 65 else 'cheap')\n";

fn blames(report: &Value, line: u64) -> bool {
    report["suspects"].as_array().unwrap().iter().take(3).any(|suspect| suspect["span"]["line"] == line)
}

#[test]
fn an_expected_output_is_judged_on_the_one_real_run() {
    let source = format!("open('log', 'a').write('x')\n{MEAN}");
    let folder =
        Folder::with_script(&source).with("want", "Total 5\nMean 2.5\n").with("loud", "TOTAL 6\nMEAN 3\n");
    let report = folder.json(&["--hints", "4", "--expect", "want", "main.py"], "2\n3\nunread\n");
    assert!(
        report["outcome"] == "tests-failed" && blames(&report, 4) && report["fix"].is_object(),
        "{report}"
    );
    assert!(
        report["explanation"][0].as_str().unwrap().ends_with("Expected: \"Mean 2.5\"\nGot:      \"Mean 2\"")
    );
    assert_eq!(report["tests"][0]["given"], "2\n3\n");
    assert_eq!(std::fs::read_to_string(folder.path().join("log")).unwrap(), "x");

    assert_eq!(folder.run(&["--no-experiments", "--expect", "loud", "main.py"], "2\n4\n").status, Some(1));
    assert_eq!(folder.run(&["--compare", "case", "--expect", "loud", "main.py"], "2\n4\n").status, Some(0));
    folder.run(&["--expect", "absent", "main.py"], "").assert_refused("no file named absent");
}

#[test]
fn one_line_can_be_corrected_with_or_without_its_prompts() {
    let folder = Folder::with_script(MEAN);
    let outcome = |line, text| {
        folder.json(&["--no-experiments", "--why-output", line, "--should-be", text, "main.py"], "2\n3\n")["outcome"].clone()
    };
    assert_eq!([outcome("1", "Total 5"), outcome("1", "First? Second? Total 5")], ["finished"; 2]);
    assert_eq!([outcome("2", "Mean 2.5"), outcome("3", "Bye")], ["tests-failed"; 2]);
    folder.run(&["--should-be", "5", "main.py"], "").assert_refused("--why-output");
}

#[cfg(unix)]
#[test]
fn what_was_typed_at_a_terminal_is_no_part_of_the_output() {
    let folder = Folder::with_script(MEAN).with("want", "First? Second? Total 6\nMean 3\n");
    let mut terminal = Terminal::start(&folder, &["--expect", "want", "main.py"], &[]);
    terminal.sees("First?").types("2\r").sees("Second?").types("4\r");
    assert_eq!(terminal.ends(), 0);
    terminal.sees("The output is as expected");
}

#[cfg(unix)]
#[test]
fn the_student_corrects_a_line_and_asks_about_one_that_never_ran() {
    let folder = Folder::with_script(TICKET);
    let mut terminal = Terminal::start(&folder, &["--why", "main.py"], &[]);
    terminal.sees("Age?").types("65\r").sees("> full").sees("- 3");
    terminal.types("y").sees("Why not line 3?").sees("`age > 65` was False");
    terminal.types("x").sees("press x again").types("x").sees("This line should be: full_");
    terminal
        .types("\t")
        .sees("Missing before")
        .types("\t\t\t\x15cheap\r")
        .sees("Expected: \"cheap\"")
        .sees("Suspects");
    assert_eq!(terminal.types("q").ends(), 1);
}

#[test]
fn why_not_starts_at_the_deciding_condition_and_can_be_saved() {
    let folder = Folder::with_script(TICKET);
    let report = folder.json(&["--why-not", "3", "--save", "run", "main.py"], "65\n");
    assert_eq!(report["trail"][0]["span"]["line"], 2);
    assert_eq!(report["explanation"][1], "`age > 65` was False when `age` was 65.");
    assert!(folder.run(&["show", "run"], "").stdout.contains("Line 3 never ran."));
    folder.run(&["--why-not", "9", "main.py"], "1\n").assert_refused("no statement on line 9");
}

#[test]
fn a_reference_gives_a_small_input_and_none_of_its_source() {
    let folder = Folder::with_script(TICKET).with("solution.py", SOLUTION);
    let report = folder.json(&["--hints", "4", "--reference", "solution.py", "main.py"], "30\n");
    assert_eq!(
        report["counterexample"],
        serde_json::json!({"stdin": "65\n", "expected": "cheap", "actual": "full"})
    );
    assert!(
        blames(&report, 2)
            && !report.to_string().contains("hidden_years")
            && !report.to_string().contains("How old")
    );

    let folder = folder.with("main.py", "import solution\n").with("broken.py", "print(hidden_years)\n");
    folder.run(&["--reference", "solution.py", "main.py"], "30\n").assert_refused("reads the reference");
    let refusal = folder.run(&["--reference", "broken.py", "main.py"], "30\n");
    refusal.assert_refused("the reference fails with NameError");
    assert!(!refusal.stderr.contains("hidden_years"));
}

#[test]
fn functions_are_compared_by_their_results() {
    let folder = Folder::with_script(
        "def top(values):\n    best = 0.0\n    for value in values:\n        if value > best:\n            best = value\n    return best\n",
    );
    let folder = folder.with("solution.py", "def top(values):\n    return max(values)\n");
    let report = folder.json(&["--no-experiments", "--reference", "solution.py", "main.py"], "");
    assert_eq!(
        report["counterexample"],
        serde_json::json!({"call": "top([-1])", "expected": "-1", "actual": "0.0"})
    );
}

#[test]
fn a_class_is_compared_with_a_reference_that_lies_among_it() {
    let folder = Folder::new()
        .with("in/ana.py", TICKET)
        .with("in/bo.py", TICKET.replace('>', ">="))
        .with("in/solution.py", SOLUTION);
    let arguments = ["class", "in", "--format", "csv", "--no-experiments", "--reference", "in/solution.py"];
    let table = folder.run(&[&arguments[..], &["--without-landlock"]].concat(), "").stdout;
    assert!(
        table.contains("ana.py,tests-failed")
            && table.contains("given 65")
            && table.contains("bo.py,finished"),
        "{table}"
    );
    assert!(!table.contains("solution.py"));
}
