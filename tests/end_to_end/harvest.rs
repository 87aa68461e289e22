//! `rootward harvest`, on numbered attempts and on a repository.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::Folder;

fn harvest(folder: &Folder, options: &[&str]) -> Vec<Value> {
    let ran =
        folder.run(&[&["harvest", "work", "-o", "pairs.jsonl", "--without-landlock"], options].concat(), "");
    assert_eq!(ran.status, Some(0), "{ran:?}");
    let text = fs::read_to_string(folder.path().join("pairs.jsonl")).unwrap();
    assert!(!text.to_lowercase().contains("zelda"), "{text}");
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_failing_attempt_is_paired_with_the_same_students_next_that_passes() {
    let double = |body: &str| format!("# by Zelda\ndef double(n):\n    return {body}\n");
    let folder = Folder::new()
        .with("lab.txt", ">>> double(3)\n6\n")
        .with("work/zelda/9.py", double("n * n"))
        .with("work/zelda/10.py", double("n + n"))
        .with("work/yann/1.py", double("n * 3"))
        .with("mine.jsonl", "{\"buggy\": \"\"}\n");
    let pairs = harvest(&folder, &["--tests", "lab.txt"]);
    assert_eq!(pairs.len(), 1);
    assert_eq!(pairs[0]["buggy"], "\ndef double(n):\n    return n * n\n");
    assert_eq!(pairs[0]["tests"], json!([{"call": "double(3)", "stdin": null, "expected": "6"}]));
    assert_eq!(harvest(&folder, &["--tests", "lab.txt"]), pairs);
    folder
        .run(&["harvest", "work", "-o", "mine.jsonl", "--without-landlock"], "")
        .assert_refused("left alone");
}

#[test]
#[ignore = "needs git"]
fn crashes_are_found_in_a_repository_without_tests() {
    let mut folder = Folder::new();
    for source in ["print(input() + 1)\n", "print(int(input() + 1\n", "print(int(input()) + 1)\n"] {
        folder = folder.with("work/zelda/week 1/año.py", source);
        for step in ["init", "add .", "-c user.name=Zelda -c user.email=z@example.org commit -m save"] {
            let mut git = Command::new("git");
            git.args(step.split(' '))
                .current_dir(folder.path().join("work/zelda"))
                .env("HOME", folder.home());
            assert!(git.output().unwrap().status.success());
        }
    }
    let pairs = harvest(&folder, &[]);
    assert_eq!(pairs.len(), 1);
    assert_eq!([&pairs[0]["buggy"], &pairs[0]["exercise"]], ["print(input() + 1)\n", "año"]);
}
