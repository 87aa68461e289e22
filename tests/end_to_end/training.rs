//! `train`, `eval` and `--model`, on a course's own pairs.

use serde_json::json;

use crate::support::Folder;

/// The course always mends a crash at its first line, where no built-in model would look.
fn program(setting: u32, number: u32) -> String {
    format!("setting = {setting}\ntotal = {number}\nlabel = 'total: '\nprint(label + total)\n")
}

fn pairs() -> String {
    let pair = |number| json!({"buggy": program(0, number), "fixed": program(1, number)}).to_string() + "\n";
    (10..34).map(pair).collect()
}

fn first_line_blamed(folder: &Folder, options: &[&str]) -> u64 {
    let report = folder.json(&[options, &["main.py"]].concat(), "");
    report["suspects"][0]["span"]["line"].as_u64().unwrap()
}

#[test]
fn a_course_trains_a_repeatable_model_on_its_own_pairs() {
    let rewrite = json!({"buggy": program(0, 1), "fixed": "import os\n"});
    let corpus = format!("\u{feff}{}not json\r\n{{\"buggy\": \"x\"}}\n{rewrite}\n", pairs());
    let folder = Folder::with_script(&program(0, 7)).with("pairs.jsonl", corpus);
    let ran = folder.run(&["train", "pairs.jsonl"], "");
    assert_eq!(ran.status, Some(0), "{ran:#?}");
    for warning in ["line 25 of pairs.jsonl", "line 26 of pairs.jsonl: missing field `fixed`", "is a rewrite"]
    {
        assert!(ran.stderr.contains(warning), "{warning}: {ran:#?}");
    }
    assert_eq!(first_line_blamed(&folder, &["--model", "rootward.model"]), 1);
    assert_ne!(first_line_blamed(&folder, &[]), 1);

    assert!(folder.home().join(".cache/rootward").is_dir());
    folder.run(&["train", "--output", "again.model", "pairs.jsonl"], "");
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert!(read("rootward.model") == read("again.model"));
}

/// Many of these rankings are wrong, so the oracle's SVM has two classes, and fewer rows than features.
#[test]
fn a_course_of_thirty_pairs_trains_and_evaluates() {
    let pair = |number: usize| {
        let sum = format!("print(1 / (a + b + c + d + e + f + g + h - 8) + {number})\n");
        let buggy: String = ('a'..='h').map(|name| format!("{name} = 1\n")).chain([sum]).collect();
        let name = b"abcdefgh"[number * 3 % 8] as char;
        let fixed = buggy.replace(&format!("{name} = 1"), &format!("{name} = 2"));
        json!({"buggy": buggy, "fixed": fixed, "exercise": format!("e{}", number % 5)}).to_string() + "\n"
    };
    let folder = Folder::new().with("pairs.jsonl", (0..30).map(pair).collect::<String>());
    let trained = folder.run(&["train", "pairs.jsonl"], "");
    assert!(trained.stdout.contains("Wrote rootward.model"), "{trained:#?}");
    let evaluated = folder.run(&["eval", "--only", "oracle", "pairs.jsonl"], "");
    assert!(evaluated.status == Some(0) && evaluated.stdout.contains("SVM-Ext"), "{evaluated:#?}");
}

#[test]
fn eval_prints_the_parts_asked_for() {
    let folder = Folder::new().with("pairs.jsonl", pairs());
    let ran = folder.run(&["eval", "--only", "labels,diversity,importance", "--no-cache", "pairs.jsonl"], "");
    for heading in ["tree diff", "Clusters among 24 programs", "By ANOVA"] {
        assert!(ran.stdout.contains(heading), "{heading}: {ran:#?}");
    }
    assert!(!ran.stdout.contains("SVM") && !folder.home().join(".cache").exists());
}

#[test]
fn training_refuses_what_it_cannot_use_and_overwrites_only_a_model() {
    let folder = Folder::with_script("print(1)\n").with("empty.jsonl", "");
    folder.run(&["train", "missing.jsonl"], "").assert_refused("missing.jsonl");
    folder.run(&["train", "empty.jsonl"], "").assert_refused("too little to learn from");
    folder.run(&["train", "--output", "main.py", "empty.jsonl"], "").assert_refused("not a model");
    folder
        .run(&["train", "--output", "nowhere/a.model", "empty.jsonl"], "")
        .assert_refused("nowhere/a.model");
    assert_eq!(folder.names(), ["empty.jsonl", "main.py"]);
}

#[test]
fn a_bad_model_file_is_refused_with_its_fault() {
    let folder = Folder::with_script("1 / 0\n").with("torn.model", b"rootward model\n\x01abcdef");
    for (model, fault) in [("torn.model", "is damaged"), ("main.py", "not a model"), (".", "not a model")] {
        folder.run(&["--model", model, "main.py"], "").assert_refused(fault);
    }
}
