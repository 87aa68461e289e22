//! The search for a fix, through the real command: a program for each kind of edit, and edits that must not be shown.

use serde_json::Value;

use crate::support::Folder;

fn diagnosed(source: &str, pairs: &[(&str, &str)], stdin: &str) -> Value {
    let mut folder = Folder::with_script(source);
    for (number, (given, expected)) in pairs.iter().enumerate() {
        folder =
            folder.with(&format!("tests/{number}.in"), given).with(&format!("tests/{number}.out"), expected);
    }
    let tests = if pairs.is_empty() { &[][..] } else { &["--tests", "tests"] };
    folder.json(&[tests, &["--hints", "4", "main.py"]].concat(), stdin)
}

/// The script with the report's fix applied, from its spans alone.
#[track_caller]
fn mended(source: &str, report: &Value) -> String {
    let edits = report["fix"]["edits"].as_array().unwrap_or_else(|| panic!("no fix: {}", report["suspects"]));
    let offset = |span: &Value, line: &str, column: &str| {
        let above = source.split_inclusive('\n').take(span[line].as_u64().unwrap() as usize - 1);
        above.map(str::len).sum::<usize>() + span[column].as_u64().unwrap() as usize - 1
    };
    edits.iter().rev().fold(source.to_owned(), |mut text, edit| {
        let bytes = offset(&edit["span"], "line", "column")..offset(&edit["span"], "end_line", "end_column");
        text.replace_range(bytes, edit["text"].as_str().unwrap());
        text
    })
}

/// The fix must also pass the last pair, which the search never saw.
#[track_caller]
fn assert_mends(source: &str, pairs: &[(&str, &str)]) {
    let ((given, expected), shown) = pairs.split_last().unwrap();
    let report = diagnosed(source, shown, "");
    let fixed = mended(source, &report);
    assert_eq!(Folder::with_script(&fixed).json(&["main.py"], given)["stdout"], *expected, "{fixed}");
    assert_ne!(report["verdict"]["level"], "distrust");
}

fn told(report: &Value) -> String {
    report["suspects"].as_array().unwrap().iter().map(|suspect| suspect["hints"].to_string()).collect()
}

#[test]
fn tidies_input() {
    let source = "reply = input()\nif reply == 'tide':\n    print('wet')\nelse:\n    print('dry')\n";
    assert_mends(
        source,
        &[("TIDE\n", "wet\n"), ("tide\n", "wet\n"), ("sand\n", "dry\n"), ("Tide\n", "wet\n")],
    );
}

#[test]
fn adds_a_check_that_was_never_written() {
    let source =
        "total = 0\nfor word in input().split():\n    depth = int(word)\n    total += depth\nprint(total)\n";
    assert_mends(
        source,
        &[("4 -9 2\n", "6\n"), ("3 5\n", "8\n"), ("-1 7 -4\n", "7\n"), ("8 -30 1\n", "9\n")],
    );
}

#[test]
fn mends_an_entry_of_a_table() {
    let source = "oars = {'skiff': 2, 'gig': 5, 'barge': 12}\nprint(oars[input()] * 3)\n";
    assert_mends(source, &[("gig\n", "18\n"), ("skiff\n", "6\n"), ("barge\n", "36\n"), ("gig\n", "18\n")]);
}

#[test]
fn mends_a_regular_expression() {
    let source =
        "import re\nif re.fullmatch(r'[a-z]+-\\d', input()):\n    print('berth')\nelse:\n    print('no')\n";
    let pairs = [
        ("quay-12\n", "berth\n"),
        ("dock-3\n", "berth\n"),
        ("7-up\n", "no\n"),
        ("pier-\n", "no\n"),
        ("slip-405\n", "berth\n"),
    ];
    assert_mends(source, &pairs);
}

#[test]
fn combines_two_edits() {
    let source = "n = int(input())\nif n > 10:\n    print('Gale')\nelif n > 4:\n    print('Breeze')\nelse:\n    print('Calm')\n";
    let pairs =
        [("10\n", "Gale\n"), ("4\n", "Breeze\n"), ("9\n", "Breeze\n"), ("3\n", "Calm\n"), ("11\n", "Gale\n")];
    assert_mends(source, &pairs);
}

#[test]
fn without_tests_says_how_little_a_cure_shows() {
    let source = "knots = input()\nprint(knots * 1.85)\n";
    let report = diagnosed(source, &[], "10\n");
    assert_eq!(Folder::with_script(&mended(source, &report)).json(&["main.py"], "10\n")["stdout"], "18.5\n");
    assert!(told(&report).contains("only that the error went away"));
}

#[test]
fn offers_no_edit_that_only_ends_the_crash() {
    let report = diagnosed("nets = 0\nfish = 12\nprint(fish / nets)\nprint(fish / crew)\n", &[], "");
    assert!(report["fix"].is_null() && !told(&report).contains("fish / fish"), "{}", told(&report));
}

#[test]
fn the_fix_waits_for_the_fourth_hint() {
    let report = Folder::with_script("print(input() + 1)\n").json(&["--hints", "3", "main.py"], "2\n");
    assert!(report["fix"].is_null() && !told(&report).contains("int(input())"));
}

#[test]
fn input_that_ran_out_has_suspects_only_if_a_mistake_explains_it() {
    let menu = |stop: &str| {
        format!("while True:\n    pick = input()\n    if pick == {stop}:\n        break\nprint('bye')\n")
    };
    assert_eq!(diagnosed(&menu("9"), &[], "1\n9\n9\n")["suspects"][0]["span"]["line"], 3);
    let innocent = diagnosed("boat = input()\nport = input()\nprint(boat, port)\n", &[], "Tern\n");
    assert!(told(&innocent).is_empty() && innocent["explanation"][0].as_str().unwrap().contains("ran out"));
}

#[test]
fn names_a_function_that_is_not_written_yet() {
    let folder = Folder::with_script("def sail(n):\n    return n\n")
        .with("tests.txt", ">>> sail(1)\n1\n>>> moor(2, 3)\n'tied'\n");
    let report = folder.json(&["--tests", "tests.txt", "main.py"], "");
    assert!(report["explanation"][0].as_str().unwrap().contains("`moor`, which is missing"), "{report}");
}

#[test]
fn notes_and_prompts_are_no_suspects() {
    let source = "'''Tide table.'''\nhour = input('Hour? ')\nprint('Checking')\nprint([1, 2][int(hour)])\n";
    let report = diagnosed(source, &[], "5\n");
    let texts: Vec<_> =
        report["suspects"].as_array().unwrap().iter().map(|suspect| &suspect["text"]).collect();
    assert!(
        !texts.is_empty()
            && ["'''Tide table.'''", "'Hour? '", "'Checking'"]
                .iter()
                .all(|it| !texts.contains(&&Value::from(*it)))
    );
}

#[test]
fn no_edit_writes_a_tests_answer_into_the_program() {
    let source = "def tag(boat):\n    boat.split()\n\nprint(tag(input('Boat: ')))\n";
    let pairs = [("the Albatross\n", "Boat: <Albatross>\n"), ("an Albatross\n", "Boat: <Albatross>\n")];
    assert!(diagnosed(source, &pairs, "")["fix"].is_null());
}

#[test]
fn a_crash_in_blocks_too_deep_to_trace_is_still_reported() {
    let loops: String = (0..20).map(|depth| format!("{}for _ in [0]:\n", " ".repeat(depth))).collect();
    let report = diagnosed(&format!("{loops}{}{{}}[1]\n", " ".repeat(20)), &[], "");
    assert_eq!(report["exception"]["type"], "KeyError");
}

#[test]
fn tidies_for_every_failing_test_at_once() {
    let source = "reply = input()\nif reply == 'tide':\n    print('wet')\nelse:\n    print('dry')\n";
    let pairs = [("TIDE\n", "wet\n"), (" tide \n", "wet\n"), ("sand\n", "dry\n"), (" Tide\n", "wet\n")];
    assert_mends(source, &pairs);
}

#[test]
fn points_at_the_piece_of_an_f_string_that_is_wrong() {
    let source = "fare = int(input()) / 4\nprint(f'The fare is {fare} crowns')\n";
    let pairs = [("6\n", "The fare is 1.50 crowns\n"), ("8\n", "The fare is 2.00 crowns\n")];
    assert_eq!(diagnosed(source, &pairs, "")["suspects"][0]["text"], "{fare}");
}

#[test]
fn says_when_a_question_was_expected_again() {
    let source = "while True:\n    crew = int(input('Crew: '))\n    break\nprint(crew * 2)\n";
    let report = diagnosed(source, &[("-3\n4\n", "Crew: Crew: 8\n"), ("5\n", "Crew: 10\n")], "");
    let note = "The program left 1 line of input unread, and the test expects to see \"Crew:\" again.";
    assert_eq!(report["notes"][0], note);
}

#[test]
fn offers_no_edit_that_makes_a_check_pointless() {
    let source = "depth = input()\ndepth = int(depth)\nif depth.isdigit():\n    print(depth + 1)\n";
    assert!(!told(&diagnosed(source, &[], "7\n")).contains("str(depth)"));
}

#[test]
fn offers_no_edit_that_brings_in_another_mistake() {
    let source = "flags = input().split()\nfor flag in flags:\n    if flag == 'red':\n        flags[flag] = 'stop'\nprint(flags)\n";
    assert!(diagnosed(source, &[], "red blue\n")["fix"].is_null());
}

#[test]
fn an_edit_is_a_hint_only_if_the_tests_single_it_out() {
    let source = "hours, minutes = input().split(':')\ntime = int(hours) + int(minutes) / 60 * 100\n\
        print('open' if 9 <= time <= 17 else 'shut')\n";
    let report = diagnosed(source, &[("9:30\n", "open\n"), ("12:45\n", "open\n"), ("7:00\n", "shut\n")], "");
    assert!(!told(&report).contains("edit") && report["fix"]["sure"] != true, "{report}");
    let source = "print('wet' if input() == 'tide' else 'dry')\n";
    let report = diagnosed(source, &[("TIDE\n", "wet\n"), ("tide\n", "wet\n"), ("sand\n", "dry\n")], "");
    assert!(told(&report).contains(".lower()") && report["fix"]["sure"] == true, "{report}");
}

#[test]
fn puts_a_sign_beside_a_number() {
    assert_mends("print(int(input()) * 2)\n", &[("4\n", "8%\n"), ("21\n", "42%\n"), ("3\n", "6%\n")]);
    let pairs = [("4\n", "Due: $2.00\n"), ("21\n", "Due: $10.50\n"), ("3\n", "Due: $1.50\n")];
    assert_mends("due = int(input()) / 2\nprint('Due:', due)\n", &pairs);
}

#[test]
fn takes_braces_off_a_printed_value() {
    let report = diagnosed("word = input()\nprint({word})\n", &[("a\n", "a\n"), ("bc\n", "bc\n")], "");
    assert_eq!(mended("word = input()\nprint({word})\n", &report), "word = input()\nprint(word)\n");
}
