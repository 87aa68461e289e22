//! What must come out the same on every system, though each does it in its own way.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use crate::command_line::AGES;
use crate::support::{Folder, finish, literal, make_environment};

#[test]
fn a_full_path_with_spaces_and_accents_gets_a_fix_in_a_module_saved_with_crlf() {
    let module = "def total(path):\r\n    count = open(path).read()\r\n    return count + 1\r\n";
    let folder = Folder::new()
        .with("Zoë's work/café 2.py", "from parts import sums\r\nprint(sums.total('n.txt'))\r\n")
        .with("Zoë's work/parts/sums.py", module)
        .with("n.txt", "4\r\n");
    let script = folder.path().join("Zoë's work").join("café 2.py");
    let report = folder.json(&["--hints", "4", script.to_str().unwrap()], "");
    assert_eq!(report["exception"]["span"]["file"], "parts/sums.py", "{report}");
    assert_eq!(report["fix"]["edits"][0]["span"]["file"], "parts/sums.py", "{report}");
}

#[cfg(windows)]
#[test]
fn streams_take_any_character_whatever_the_code_page() {
    let folder = Folder::with_script("name = input()\nprint('→', ascii(name))\nprint(name + 1)\n");
    let mut command = folder.command(&["--format", "json", "--hints", "4", "main.py"]);
    let report = finish(command.env_remove("PYTHONUTF8"), "Łé\r\n").json();
    assert_eq!(report["stdout"], "→ '\\u0141\\xe9'\n", "{report}");
    assert!(!report["notes"].to_string().contains("skipped"), "{report}");
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_script_named_in_the_wrong_case_gets_its_fix() {
    let report = Folder::with_script(AGES).json(&["--hints", "4", "Main.py"], "19\n");
    assert_eq!(report["fix"]["edits"][0]["span"]["file"], "main.py", "{report}");
}

#[test]
fn the_active_environments_python_is_used_for_the_run_and_the_search() {
    let folder = Folder::with_script(&format!("import sys\nassert sys.prefix != sys.base_prefix\n{AGES}"));
    let environment = folder.home().join("my env");
    make_environment(&environment);
    let mut command = folder.command(&["--format", "json", "--hints", "4", "main.py"]);
    let report = finish(command.env("VIRTUAL_ENV", environment), "19\n").json();
    assert!(report["exception"]["type"] == "TypeError" && report["fix"].is_object(), "{report}");
}

#[cfg(windows)]
#[test]
fn the_stores_advertisement_is_passed_over_and_a_shim_is_followed() {
    let folder = Folder::with_script("print('hi')\n")
        .with("shims/python.bat", format!("@\"{}\" %*\r\n", crate::support::python().display()))
        .with("WindowsApps/python.exe", fs::read(&*crate::support::ROOTWARD).unwrap());
    let on_path = |folders: &[&str]| {
        let path = std::env::join_paths(folders.iter().map(|name| folder.path().join(name))).unwrap();
        finish(folder.command(&["main.py"]).env("PATH", path), "")
    };
    on_path(&["WindowsApps"]).assert_refused("no Python was found");
    assert!(on_path(&["WindowsApps", "shims"]).stdout.starts_with("hi\n"));
}

/// An environment's `python.exe` stands in for `py.exe`: each starts the interpreter as its own child.
#[cfg(windows)]
#[test]
fn a_launcher_named_py_is_enough() {
    let folder = Folder::with_script(AGES);
    let launcher = make_environment(&folder.home().join("launcher"));
    fs::rename(&launcher, launcher.with_file_name("py.exe")).unwrap();
    let mut command = folder.command(&["--format", "json", "--hints", "4", "main.py"]);
    let report = finish(command.env("PATH", launcher.parent().unwrap()), "19\n").json();
    assert!(report["fix"].is_object(), "{report}");
}

/// As Apple's Python does, which comes with none.
#[test]
fn a_test_may_read_the_bytecode_of_libraries_that_is_kept_in_the_home_folder() {
    let source = "import colorsys\nprint(len(open(colorsys.__cached__, 'rb').read(4)))\n";
    let folder = Folder::with_script(source).with("t/1.in", "").with("t/1.out", "4\n");
    for arguments in [&["main.py"][..], &["--tests", "t", "main.py"]] {
        let mut command = folder.command(arguments);
        command.env("PYTHONPYCACHEPREFIX", folder.home().join("cache")).env_remove("PYTHONDONTWRITEBYTECODE");
        let ran = finish(&mut command, "");
        assert_eq!(ran.status, Some(0), "{ran:?}");
    }
}

#[test]
fn the_home_folder_is_hidden_however_its_path_is_written() {
    let folder = Folder::with_script("import os\nhome = os.path.expanduser('~')\nopen(home + '/none.txt')\n");
    let report = folder.json(&["--no-experiments", "main.py"], "");
    assert!(report["exception"]["message"].as_str().unwrap().ends_with("'~/none.txt'"), "{report}");
}

#[test]
fn a_timeout_wakes_a_sleeping_program_and_lets_it_tidy_up() {
    let folder =
        Folder::with_script("import time\ntry:\n    time.sleep(900)\nfinally:\n    print('tidied')\n");
    let report = folder.json(&["--timeout", "3", "--no-experiments", "main.py"], "");
    assert!(report["outcome"] == "stopped" && report["stdout"] == "tidied\n", "{report}");
}

#[test]
fn the_program_ends_when_rootward_is_killed() {
    let folder = Folder::new();
    let beats = folder.home().join("beats");
    let source = format!(
        "import time\nprinted = False\nwhile True:\n    with open('{}', 'a') as f: f.write('.')\n    \
         if not printed: printed = not print(flush=True)\n    time.sleep(0.01)\n",
        literal(&beats)
    );
    let folder = folder.with("main.py", source);
    let mut command = folder.command(&["main.py"]);
    let mut rootward = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(rootward.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    rootward.kill().and_then(|()| rootward.wait()).unwrap();
    let is_still = || {
        let before = fs::read(&beats).unwrap();
        std::thread::sleep(Duration::from_secs(1));
        fs::read(&beats).unwrap() == before
    };
    assert!((0..30).any(|_| is_still()));
}

/// On Windows the temporary folder may well be on another drive than the checkout.
#[test]
fn a_script_far_from_the_current_folder_gets_a_fix_and_is_left_alone() {
    let folder = Folder::with_script(AGES);
    let script = folder.path().join("main.py");
    let written = || script.metadata().unwrap().modified().unwrap();
    let (before, mut command) = (written(), folder.command(&["--format", "json", "--hints", "4"]));
    let report = finish(command.arg(&script).current_dir(crate::support::project("")), "19\n").json();
    assert!(report["fix"].is_object() && written() == before, "{report}");
}
