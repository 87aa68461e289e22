//! What courses set beyond the standard exercise: windows, colour, packages and virtual environments.

use serde_json::Value;

use crate::support::{Folder, finish, make_environment};

fn leading_lines(report: &Value) -> Vec<u64> {
    let suspects = report["suspects"].as_array().unwrap().iter().take(3);
    suspects.map(|suspect| suspect["span"]["line"].as_u64().unwrap()).collect()
}

#[test]
#[ignore = "needs a display"]
fn a_turtle_program_is_diagnosed_and_opens_its_window_once() {
    let source = "import turtle\nsides = input()\npen = turtle.Turtle()\npen.left(360 / sides)\n";
    let report = Folder::with_script(source).json(&["main.py"], "5\n");
    assert!(leading_lines(&report).contains(&2), "{report:#}");
    assert!(report["notes"][0].as_str().unwrap().starts_with("Experiments were skipped"));
}

#[test]
#[ignore = "needs a display"]
fn an_error_in_a_tkinter_callback_is_the_failure() {
    let source = "\
import tkinter
window = tkinter.Tk()
entry = tkinter.Entry(window).pack()
def add():
    print(entry.get())
window.after(1, add)
window.after(50, window.destroy)
window.mainloop()
print('closed')
";
    let ran = Folder::with_script(source).run(&["--format", "json", "main.py"], "");
    let report = ran.json();
    assert_eq!((ran.status, &report["exit_code"]), (Some(1), &0.into()));
    assert_eq!(report["summary"], "AttributeError on line 5");
    assert_eq!(report["stdout"], "closed\n");
    assert!(leading_lines(&report).contains(&3), "{report:#}");
}

#[test]
#[ignore = "needs tkinter"]
fn a_window_with_no_display_blames_no_term() {
    let folder = Folder::with_script("import turtle\nturtle.forward(5)\n");
    let report = finish(folder.command(&["--format", "json", "main.py"]).env_remove("DISPLAY"), "").json();
    assert!(leading_lines(&report).is_empty());
    assert!(report["explanation"][0].as_str().unwrap().contains("could not open a window"));
}

#[test]
fn colour_and_clearing_reach_the_output_and_do_not_stop_experiments() {
    let source =
        "import os\nos.system('clear')\nprint('\\033[31mScore\\033[0m')\nn = input()\nprint(n + 1)\n";
    let report = Folder::with_script(source).json(&["--hints", "4", "main.py"], "4\n");
    assert!(report["stdout"].as_str().unwrap().ends_with("\x1b[31mScore\x1b[0m\n"));
    assert!(report["suspects"][0]["hints"][3].as_str().unwrap().contains("ran to the end"), "{report:#}");
}

#[test]
fn a_virtual_environments_package_is_used_and_not_traced() {
    let folder = Folder::with_script("import shop\ncount = input()\nprint(shop.cost(count))\n");
    let environment = folder.path().join(".venv");
    make_environment(&environment);
    let mut library = environment.join("lib");
    if cfg!(unix) {
        library = library.read_dir().unwrap().next().unwrap().unwrap().path();
    }
    std::fs::write(library.join("site-packages/shop.py"), "def cost(n):\n    return n * 1.5\n").unwrap();
    let mut command = folder.command(&["--format", "json", "main.py"]);
    let report = finish(command.env("VIRTUAL_ENV", &environment), "4\n").json();
    assert_eq!(report["summary"], "TypeError on line 3");
    assert!(report["slice"].as_array().unwrap().iter().all(|span| span["file"] == "main.py"));
    assert!(leading_lines(&report).contains(&2), "{report:#}");
}

#[test]
#[ignore = "needs numpy"]
fn a_crash_in_numpy_is_placed_at_the_call_with_the_arrays_shown() {
    let source = "import numpy\na = numpy.array([1, 2, 3])\nunused = 4\nprint(numpy.reshape(a, (2, 2)))\n";
    let report = Folder::with_script(source).json(&["--no-experiments", "main.py"], "");
    assert_eq!(report["summary"], "ValueError on line 4");
    assert!(report["slice"].as_array().unwrap().iter().all(|span| span["line"] != 3));
    assert!(
        report["trail"]
            .as_array()
            .unwrap()
            .iter()
            .any(|row| row["value"] == "array(shape (3,), int64: [1, 2, 3])")
    );
}
