//! A long run that ends well is finished by a plain copy, and nothing else about it changes.

use std::process::Command;

use crate::support::{Folder, finish, python};

/// `spin(n)` makes n turns where it has probes, which its constants show, and none in a plain copy.
const SPIN: &str = "def spin(turns):
    for _ in range(turns * any(type(it).__name__ == 'module' for it in spin.__code__.co_consts)):
        pass
";

fn with_spin(rest: &str) -> Folder {
    Folder::with_script(&format!("{SPIN}{rest}"))
}

#[test]
fn the_copy_finishes_the_output_with_the_same_input_modules_and_random_numbers() {
    let rest = "import random, sys, dice\nprint(input('Name? '), sys.argv[1], random.random())\nspin(10 ** 15)\n\
        print(dice.SIDES, input('Again? '), 'é')\n";
    let folder = with_spin(rest).with("dice.py", "SIDES = 6\n");
    let report = folder.json(&["--timeout", "100", "main.py", "x"], "Ann\nno\n");
    let printed = report["stdout"].as_str().unwrap().replace('\r', "");
    assert!(printed.starts_with("Name? Ann x 0.") && printed.ends_with("\nAgain? 6 no é\n"), "{report}");
    assert_eq!((report["outcome"].as_str(), printed.lines().count()), (Some("finished"), 2));
    assert!(report["notes"][0].as_str().unwrap().contains("not traced"));
    assert_eq!(folder.names(), ["dice.py", "main.py"]);
}

#[cfg(unix)]
#[test]
fn on_a_terminal_the_copy_hears_what_was_typed() {
    let folder = with_spin(
        "name = input('Name? ')\nspin(500_000)\nage = input('Age? ')\nspin(10 ** 15)\nprint(name, 'is', age)\n",
    );
    let mut terminal = crate::pty::Terminal::start(&folder, &["--format", "text", "main.py"], &[]);
    terminal.sees("Name?").types("Anx\x7fn\r").sees("Age?").types("19\r").sees("Ann is 19");
    assert_eq!(terminal.ends(), 0);
    assert_eq!(terminal.screen().matches("Age?").count(), 1);
}

#[test]
fn a_file_is_written_once() {
    let folder = with_spin("spin(4_000_000)\nwith open('log.txt', 'a') as log:\n    log.write('x')\n");
    assert_eq!(folder.json(&["main.py"], "")["outcome"], "finished");
    assert_eq!(std::fs::read_to_string(folder.path().join("log.txt")).unwrap(), "x");
}

#[test]
fn a_copy_that_began_otherwise_or_did_more_than_print_is_ignored() {
    for opening in [
        "import time\nprint(time.time_ns())\n",
        "import os\n",
        "import sys\nprint(1, file=sys.stderr)\n",
        "import time\ntime.sleep(0)\n",
        "import time\ninput()\n",
        "try:\n    pass\nexcept :\n    pass\n",
    ] {
        let folder = with_spin(&format!("{opening}spin(10 ** 15)\n"));
        let report = folder.json(&["--no-experiments", "--timeout", "2", "main.py"], "a\n");
        assert_eq!(report["outcome"], "stopped", "{opening}");
    }
}

#[test]
fn a_failure_and_a_question_are_traced_to_the_end() {
    let folder = with_spin("spin(4_000_000)\nprice = '4'\nprint(price)\nprint(price + int(input()))\n");
    let report = folder.json(&["--no-experiments", "main.py"], "1\n");
    assert!(report["slice"].as_array().unwrap().iter().any(|span| span["line"] == 5), "{report}");
    let folder = with_spin("spin(4_000_000)\nprice = 4\nprint(price)\n");
    let report = folder.json(&["--why-output", "1", "main.py"], "");
    assert!(report["trail"].as_array().unwrap().iter().any(|row| row["span"]["line"] == 5), "{report}");
}

#[test]
fn a_file_that_hides_a_library_still_hides_it() {
    let folder =
        with_spin("import random\nspin(4_000_000)\nprint(random.randint(1, 1))\n").with("random.py", "");
    // Some installations have loaded the library before any script starts.
    let plain = finish(Command::new(python()).arg("main.py").current_dir(folder.path()), "");
    assert_eq!(folder.run(&["--no-experiments", "main.py"], "").status, plain.status);
}
