//! Advice on mistakes that no failure points at.

use crate::support::Folder;

const ALWAYS_TRUE: &str = "day = 2\nif day == 6 or 7:\n    print('Sleep in')\n";

fn lines_advised(folder: &Folder, stdin: &str) -> Vec<u64> {
    let report = folder.json(&["main.py"], stdin);
    report["advice"].as_array().unwrap().iter().map(|it| it["span"]["line"].as_u64().unwrap()).collect()
}

#[test]
fn a_clean_run_gets_advice_at_the_mistake() {
    for (source, line) in [
        (ALWAYS_TRUE, 2),
        ("name = 'ana'\nname.upper()\nprint(name)\n", 2),
        ("guess = input()\nprint(guess == 7)\n", 2),
        ("marks = [1, 2, 9]\nfor mark in marks:\n    if mark < 5:\n        marks.remove(mark)\n", 2),
        ("def greet():\n    print('Hi')\n\ndef main():\n    greet()\n", 4),
        ("def greet():\n    print('Hi')\n\nprint(greet())\n", 4),
    ] {
        assert_eq!(lines_advised(&Folder::with_script(source), "7\n"), [line], "{source}");
    }
}

#[test]
fn idioms_get_none() {
    let source = "\
def ask():
    while True:
        try:
            number = int(input())
        except ValueError:
            continue
        return number

def unused():
    print('Help')

int(input())
name = input() or 'friend'
print(name, ask())
";
    assert_eq!(lines_advised(&Folder::with_script(source), "1\n\n2\n"), [0; 0]);
}

#[test]
fn advice_stands_beside_a_crash_and_never_repeats_it() {
    let source = format!("{ALWAYS_TRUE}nights = input()\nnights.strip()\nprint('Hi')\nprint(len(day))\n");
    assert_eq!(lines_advised(&Folder::with_script(&source), "3\n"), [2, 5]);
    let cause = Folder::with_script("count = input()\nint(count)\nprint(count + 1)\n");
    assert_eq!(lines_advised(&cause, "3\n"), [0; 0]);
}

#[test]
fn a_course_can_cap_advice_or_turn_it_off() {
    let report = |settings| {
        let folder = Folder::with_script(ALWAYS_TRUE).with("rootward.toml", settings);
        folder.run(&["--format", "text", "main.py"], "").stdout
    };
    assert!(report("").contains("Advice, on line 2:") && report("").contains("whole condition"));
    assert!(report("hints = 2").contains("Advice") && !report("hints = 2").contains("whole condition"));
    assert!(!report("advice = false").contains("Advice"));
}
