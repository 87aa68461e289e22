//! Files that Python cannot read.

use serde_json::{Value, json};

use crate::support::Folder;

const THREE_SLIPS: &str =
    "print(\"Packing list)\nitems = ['é']\nfor item in items\n    print(item)\ncount = 1\n  print(count)\n";

fn lines(report: &Value) -> Vec<u64> {
    let errors = report["syntax_errors"].as_array().unwrap();
    errors.iter().map(|error| error["span"]["line"].as_u64().unwrap()).collect()
}

#[test]
fn every_slip_is_reported_and_the_fix_waits_for_the_last_hint() {
    let folder = Folder::with_script(THREE_SLIPS);
    let [third, fourth] = ["3", "4"].map(|rung| folder.json(&["--hints", rung, "main.py"], ""));
    assert_eq!(lines(&third), [1, 3, 6]);
    assert!(third["fix"].is_null() && !third.to_string().contains("colon"), "{third}");
    let edits = fourth["fix"]["edits"].as_array().unwrap();
    assert_eq!(edits.iter().map(|edit| &edit["text"]).collect::<Vec<_>>(), ["\"", ":", ""]);
    let text = folder.run(&["--format", "text", "main.py"], "").stdout;
    assert!(text.contains("Another syntax error, on line 3:") && text.contains("on line 6:"), "{text}");
}

#[test]
fn the_place_is_the_mistake_and_not_where_python_gave_up() {
    let report = Folder::with_script("if 1:\n    pass\nx = 1\nelse:\n    pass\n").json(&["main.py"], "");
    assert_eq!(report["exception"]["span"]["line"], 3);
    assert_eq!(report["explanation"][0], "Python gave up at line 4, but look at line 3 first.");
}

#[test]
fn without_a_repair_pythons_own_place_stands_in_characters() {
    let folder = Folder::with_script("print('名前', sep='', sep=' ')\n");
    let report = folder.json(&["--hints", "4", "main.py"], "");
    assert_eq!((&report["exception"]["span"]["column"], &report["fix"]), (&json!(21), &Value::Null));
}

#[test]
fn a_slip_in_a_module_is_mended_there_and_nothing_is_run_to_find_it() {
    let folder = Folder::with_script("import shapes\n")
        .with("shapes.py", "open('ran', 'w')\ndef area()\n    pass\n")
        .with("json.py", "open('ran', 'w')\n");
    let report = folder.json(&["--hints", "4", "main.py"], "");
    assert_eq!(report["fix"]["edits"][0]["span"]["file"], "shapes.py");
    assert_eq!(folder.names(), ["json.py", "main.py", "shapes.py"]);
}

#[test]
fn a_cap_of_one_says_only_where() {
    let report = Folder::with_script(THREE_SLIPS).with("rootward.toml", "hints = 1").json(&["main.py"], "");
    assert_eq!(lines(&report), [1, 3, 6]);
    assert!(!report["syntax_errors"].to_string().contains("partner"));
}

#[test]
fn a_script_is_decoded_by_pythons_own_rule() {
    let run = |bytes: &[u8]| Folder::new().with("main.py", bytes).json(&["main.py"], "");
    assert_eq!(run(b"# coding: cp850\r\nprint('caf\x82')\r\n")["stdout"], "café\n");
    let slip = run(b"# coding: shift_jis\nprint('\x82\xa0' 1)\n");
    assert_eq!((lines(&slip), &slip["exception"]["span"]["end_column"]), (vec![2], &json!(10)));
    let undeclared = run(b"x = 1\nprint('caf\xe9')\n");
    assert_eq!(lines(&undeclared), [2]);
    assert!(undeclared["syntax_errors"].to_string().contains("encoding"), "{undeclared}");
}
