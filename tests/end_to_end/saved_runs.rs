//! `--save` and `rootward show`.

use std::fs;

use serde_json::Value;

use crate::command_line::AGES;
use crate::support::{Folder, finish, project};

#[test]
fn a_saved_run_shows_the_same_report_without_python_or_the_script() {
    let folder = Folder::with_script(&format!("{AGES}far = 1e999\n"));
    let report = folder.json(&["--hints", "4", "--save", "ages.run", "main.py"], "19\n");
    fs::remove_file(folder.path().join("main.py")).unwrap();
    let shown =
        finish(folder.command(&["show", "--format", "json", "--hints", "4", "ages.run"]).env("PATH", ""), "");
    assert_eq!((shown.status, shown.json()), (Some(1), report));
    assert_eq!(folder.names(), ["ages.run"]);
}

/// Never remake this file once the format has been released: it stands for runs that users keep.
#[test]
fn a_run_saved_in_the_first_format_still_shows() {
    let ran = Folder::new().run(&["show", project("tests/fixtures/ages.run").to_str().unwrap()], "");
    assert!(
        ran.stdout.starts_with("Your age? Twice as old in:\n\nrootward: ages.py: TypeError on line 5."),
        "{ran:#?}"
    );
    assert!(ran.stdout.contains("got its value from `input(\"Your age? \")` on line 3: '19'"));
}

/// Whether `new` says all that `old` did. It may have more fields.
fn holds_all(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(name, old)| holds_all(old, &new[name])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| holds_all(old, new))
        }
        _ => old == new,
    }
}

/// Version 0.1.0 wrote these runs, and printed the reports beside them. Never remake either.
#[test]
fn every_kind_of_released_run_opens_whole() {
    for name in ["crash", "finished", "stopped", "syntax", "tests", "why"] {
        let run = project("tests/fixtures/saved").join(name).with_extension("run");
        let old = serde_json::from_slice(&fs::read(run.with_extension("json")).unwrap()).unwrap();
        let new = Folder::new().run(&["show", "--format", "json", "--hints", "4", run.to_str().unwrap()], "");
        assert!(holds_all(&old, &new.json()), "{name}: {}", new.stdout);
    }
}

#[test]
fn only_another_saved_run_is_replaced() {
    let folder = Folder::with_script("print('ran')\n");
    for _ in 0..2 {
        assert_eq!(folder.run(&["--save", "out.run", "main.py"], "").status, Some(0));
    }
    let ran = folder.run(&["--save", "main.py", "main.py"], "");
    ran.assert_refused("is not a saved run");
    assert_eq!(ran.stdout, "");
    assert_eq!(fs::read_to_string(folder.path().join("main.py")).unwrap(), "print('ran')\n");
    folder.run(&["--save", "none/out.run", "main.py"], "").assert_refused("its folder does not exist");
}

#[test]
fn a_damaged_newer_or_foreign_file_is_named() {
    let whole = fs::read(project("tests/fixtures/ages.run")).unwrap();
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "is a damaged saved run"),
        (b"rootward saved run 2\n", "newer rootward"),
        (AGES.as_bytes(), "is not a saved run"),
    ] {
        Folder::new().with("x.run", bytes).run(&["show", "x.run"], "").assert_refused(cause);
    }
}

#[test]
fn what_was_typed_to_getpass_is_never_shown_or_saved() {
    let source = "import getpass\npin = getpass.getpass()\nentered = [pin]\nprint(entered[0] + 1)\n";
    let folder = Folder::with_script(source);
    let mut command = folder.command(&["--format", "json", "--hints", "4", "--save", "out.run", "main.py"]);
    // With no terminal to ask, getpass reads standard input.
    #[cfg(unix)]
    // SAFETY: `setsid` may be called between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || Ok(nix::unistd::setsid().map(drop)?))
    };
    let ran = finish(&mut command, "swordfish\n");
    assert_eq!(ran.json()["exception"]["type"], "TypeError");
    let bytes = fs::read(folder.path().join("out.run")).unwrap();
    let packed = bytes.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    let saved = String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap()).unwrap();
    assert!(saved.contains("entered") && !saved.contains("swordfish") && !ran.stdout.contains("swordfish"));
}
