//! Signals, closed pipes, and awkward places to run on Unix.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};

use nix::sys::signal::{SIGINT, kill};
use nix::unistd::Pid;

use crate::support::{Folder, finish};

fn interrupt(child: &Child) {
    kill(Pid::from_raw(child.id() as i32), SIGINT).unwrap();
}

#[test]
fn a_killed_program_is_a_crash_with_a_plain_sentence() {
    let report = Folder::with_script("import os\nos.kill(os.getpid(), 9)\n").json(&["main.py"], "");
    assert_eq!(report["outcome"], "crashed");
    assert!(report["explanation"][0].as_str().unwrap().starts_with("The program was ended by SIGKILL."));
}

#[test]
fn it_needs_no_home_and_leaves_nothing_beside_the_script() {
    let folder =
        Folder::with_script("import helper\nprint(helper.age + 1)\n").with("helper.py", "age = '19'\n");
    let temporary = tempfile::tempdir().unwrap();
    let permit = |mode| fs::set_permissions(folder.path(), fs::Permissions::from_mode(mode)).unwrap();
    permit(0o555);
    let ran = finish(folder.command(&["main.py"]).env_remove("HOME").env("TMPDIR", temporary.path()), "");
    permit(0o755);
    assert!(ran.stdout.contains("Suspect 1"), "{ran:#?}");
    assert_eq!(folder.names(), ["helper.py", "main.py"]);
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::with_script("import os\nwhile True:\n    print(os.getpid())\n");
    let mut command = folder.command(&["--timeout", "600", "--no-experiments", "main.py"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let program = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("rootward"));
    assert!(kill(Pid::from_raw(program.parse().unwrap()), None).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    let folder = Folder::with_script("print('hi')\n");
    for format in ["text", "json"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(&["--format", format, "main.py"]).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}

#[test]
fn ctrl_c_stops_the_program_and_still_reports() {
    let folder = Folder::with_script("left = 3\nwhile left > 0:\n    print('tick', flush=True)\n");
    let mut child = folder.command(&["main.py"]).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    assert_eq!(output.by_ref().lines().nth(50).unwrap().unwrap(), "tick");
    interrupt(&child);
    assert!(std::io::read_to_string(output).unwrap().contains("rootward: main.py: Stopped on line"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn ctrl_c_at_a_prompt_blames_nothing() {
    let folder = Folder::with_script("name = input('Name?')\n");
    let mut child =
        folder.command(&["main.py"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0; "Name?".len()]).unwrap();
    interrupt(&child);
    let text = std::io::read_to_string(output).unwrap();
    assert!(text.contains("waiting for an answer on line 1") && !text.contains("Suspect"), "{text}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
