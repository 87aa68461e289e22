//! The text report, the ladder of hints and its cap, and `--why-output`.

use crate::command_line::AGES;
use crate::support::Folder;

fn hints(folder: &Folder, options: &[&str]) -> Vec<String> {
    let report = folder.json(&[options, &["main.py"]].concat(), "19\n");
    serde_json::from_value(report["suspects"][0]["hints"].clone()).unwrap()
}

#[test]
fn the_text_report_shows_the_failure_the_suspect_the_trail_and_the_verdict() {
    let text = Folder::with_script(AGES).run(&["main.py"], "19\n").stdout;
    for part in [
        "Your age? Twice as old in:\n\nrootward: main.py: TypeError on line 5.\n",
        "    5 | print(year + age)\n      |       ^^^^^^^^^^\n",
        "    3 | age = input(\"Your age? \")\n      |       ^^^^^^^^^^^^^^^^^^^ '19'\n",
        "got its value from `input(\"Your age? \")` on line 3: '19' (made here)\n",
        "Verdict: ",
    ] {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
    assert!(text.is_ascii() && text.lines().all(|line| line.len() < 80), "{text}");
}

#[test]
fn carets_follow_tabs_and_wide_characters() {
    let text = Folder::with_script("if True:\n\t名前 = '猫' + 1\n").run(&["main.py"], "").stdout;
    assert!(text.contains("    2 |     名前 = '猫' + 1\n      |            ^^^^^^^^\n"), "{text}");
}

#[cfg(unix)]
#[test]
fn escape_sequences_stay_text() {
    let name = "a\x1b[31m.py";
    let folder = Folder::new().with(name, "word = '\x1b[2J'  # \x1b]0;title\x07\nraise ValueError(word)\n");
    let text = folder.run(&["--hints", "4", name], "").stdout;
    assert!(text.contains("a\\x1b[31m.py") && text.contains("ValueError: \\x1b[2J"), "{text}");
    assert!(!text.contains(['\x1b', '\x07']));
}

#[test]
fn the_ladder_climbs_from_the_place_to_a_tried_edit() {
    let ladder = hints(&Folder::with_script(AGES), &["--hints", "4"]);
    assert_eq!(ladder[0], "Look at `input(\"Your age? \")` on line 3.");
    assert!(ladder[1].contains("'19'") && ladder[2].contains('?'), "{ladder:#?}");
    assert!(
        ladder[3].contains("+ 3 | age = int(input(\"Your age? \"))") && ladder[3].contains("tried on a copy")
    );
    assert!(!ladder[..2].concat().contains("int("));
}

#[test]
fn reports_stop_at_the_second_hint_unless_asked() {
    let folder = Folder::with_script(AGES);
    assert_eq!(hints(&folder, &["--no-experiments"]).len(), 2);
    assert_eq!(hints(&folder, &["--no-experiments", "--hints", "1"]).len(), 1);
}

#[test]
fn a_courses_cap_holds_in_every_report_and_in_a_saved_run() {
    let folder = Folder::with_script(AGES).with("rootward.toml", "\u{feff}hints = 1\r\n");
    let saved = folder.home().join("ages.run");
    assert_eq!(hints(&folder, &["--hints", "4", "--save", saved.to_str().unwrap()]).len(), 1);
    let ran = folder.run(&["--hints", "4", "main.py"], "19\n");
    assert!(ran.stderr.contains("stop at hint 1") && !ran.stdout.contains("int(input"));
    let shown = Folder::new().run(&["show", "--format", "json", "--hints", "4", saved.to_str().unwrap()], "");
    assert_eq!(shown.json()["suspects"][0]["hints"].as_array().unwrap().len(), 1);
}

#[test]
fn a_line_of_output_is_explained() {
    let folder = Folder::with_script(
        "price = 4\ncount = 3\nprint('Bill')\ntotal = price * 2\nprint('Total:', total)\n",
    );
    let ran = folder.run(&["--format", "json", "--why-output", "2", "main.py"], "");
    let report = ran.json();
    assert_eq!(ran.status, Some(0));
    assert_eq!(report["explanation"][0], "\"Total: 8\" was printed on line 5.");
    assert_eq!(
        report["explanation"][1],
        "`total` held the number 8. That value was made on line 4, by `price * 2`."
    );
    let mut lines: Vec<_> =
        report["slice"].as_array().unwrap().iter().map(|span| span["line"].as_u64().unwrap()).collect();
    lines.dedup();
    assert_eq!(lines, [1, 4, 5]);
    assert!(folder.run(&["--why-output", "2", "main.py"], "").stdout.contains("`price * 2` on line 4: 8"));
    folder.run(&["--why-output", "3", "main.py"], "").assert_refused("the program printed 2 lines");
}
