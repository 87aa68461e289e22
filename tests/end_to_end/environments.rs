//! Failures whose cause lies around the program.

use crate::support::Folder;

#[test]
fn what_lies_around_the_program_is_named() {
    let package: &[&str] = &["week/.venv/pyvenv.cfg", "week/.venv/lib/python3.9/site-packages/course.py"];
    for (source, files, told) in [
        ("import speech_recognition", &[][..], "the package SpeechRecognition"),
        ("import course", package, "the virtual environment week/.venv"),
        ("import helper", &["week/helpers.py"], "There is a file helpers.py"),
        ("import statistics", &["week/fractions.py"], "gets your own file fractions.py"),
        ("open('words.txt')", &["week/words.txt"], "beside the script: 'week/words.txt'"),
        ("open('words.txt')", &["words.txt.txt"], "one named 'words.txt.txt'"),
        ("open('week1.txt')", &["week2.txt"], "there is no such file.\""),
    ] {
        let folder =
            files.iter().fold(Folder::new().with("week/main.py", source), |it, file| it.with(file, ""));
        let hints = folder.json(&["week/main.py"], "")["suspects"][0]["hints"].to_string();
        assert!(hints.contains(told), "{source}: {hints}");
    }
}
