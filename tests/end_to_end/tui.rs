//! The full-screen interface, through a real terminal.

use nix::sys::signal::{Signal, kill};

use crate::pty::Terminal;
use crate::support::Folder;

const AGES: &str = "age = input('Your age? ')\nprint('Soon:', 2026 + age)\n";
const CTRL_C: &str = "\x03";

fn start(folder: &Folder) -> Terminal {
    Terminal::start(folder, &["main.py"], &[])
}

#[test]
fn a_live_crash_is_explained_and_left_in_the_scrollback() {
    let folder = Folder::with_script(AGES);
    let mut terminal = start(&folder);
    terminal
        .sees("Your age?")
        .sees("Waiting for you")
        .types("18\x7f9\r")
        .sees("TypeError on line 2")
        .sees("Suspects");
    terminal.types("c").sees("> Your age? 19").types("p").sees("Traceback (most recent call last)");
    terminal.resize(50, 10).sees("This window is 50x10").resize(100, 30).sees("Suspects").types("q");
    assert_eq!(terminal.ends(), 1);
    terminal.sees("Your age? 19").sees("TypeError: unsupported").sees("Suspect 1");
}

/// A Windows console also reports each key's release.
#[test]
fn each_key_acts_once() {
    let folder = Folder::with_script(AGES);
    let mut terminal = start(&folder);
    terminal.sees("Your age?").types("18\x7f9\r").sees("Hint 1 of 4").types("h").sees("Hint 2 of 4");
    terminal.types("c").sees("> Your age? 19 ").types("q");
    assert_eq!(terminal.ends(), 1);
}

#[test]
fn a_success_leaves_its_output_and_the_way_to_ask_why() {
    let folder = Folder::with_script("print('\\x1b[2J\\x1b[H\\x1b[31mred\\x1b[0m', 6 * 7)\n");
    let mut terminal = start(&folder);
    assert_eq!(terminal.ends(), 0);
    assert_eq!(
        terminal.screen(),
        "red 42\nrootward: no errors. Wrong output? Ask with: rootward --why main.py"
    );

    let mut terminal = Terminal::start(&folder, &["--why", "main.py"], &[]);
    terminal
        .sees("Why this line?")
        .sees("> red 42")
        .types("\r")
        .sees("The trail starts at `6 * 7`")
        .types("q");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn an_endless_program_shows_life_and_stops_on_ctrl_c() {
    let folder = Folder::with_script("n = 0\nwhile n < 5:\n    n = n - 1\n");
    let mut terminal = start(&folder);
    terminal
        .sees("Ctrl-C")
        .sees("Running for")
        .types(CTRL_C)
        .sees("Stopped on line")
        .types("s")
        .sees("Variables after")
        .types("q");
    assert_eq!(terminal.ends(), 1);
}

#[test]
fn an_edit_is_run_again_with_the_same_input_and_luck() {
    let source = format!("import random\nopen('luck', 'a').write(f'{{random.random()}} ')\n{AGES}");
    let editor = "echo \"$1\" > place; sed 's/+ age/+ int(age)/' \"$2\" > edited; mv edited \"$2\"";
    let folder = Folder::with_script(&source).with("editor.sh", editor);
    let mut terminal = Terminal::start(&folder, &["main.py"], &[("EDITOR", "sh editor.sh")]);
    terminal.sees("Your age?").types("19\r").sees("Suspects").types("r").sees("The same");
    terminal.types("e").sees("main.py was saved").types("r").sees("Fixed").sees("Soon: 2045");
    terminal.types("R").sees("Waiting for you").types("20\r").sees("> Soon: 2046").types("q");
    assert_eq!(terminal.ends(), 0);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(["+3\n", "+4\n"].contains(&read("place").as_str()));
    let luck: Vec<_> = read("luck").split_whitespace().map(String::from).collect();
    assert!(luck.len() == 4 && luck[0] == luck[1] && luck[0] == luck[2] && luck[0] != luck[3], "{luck:?}");
}

#[test]
fn a_save_from_elsewhere_is_noticed_and_a_missing_editor_is_named() {
    let folder = Folder::with_script("print(1 / 0)\n");
    let mut terminal = Terminal::start(&folder, &["main.py"], &[("EDITOR", "no-such-editor")]);
    terminal.sees("Suspects").types("e").sees("no-such-editor was not found");
    std::fs::write(folder.path().join("main.py"), "print(1 / 1)\nprint([][0])\n").unwrap();
    terminal.sees("was saved").types("r").sees("Further").types("q");
    assert_eq!(terminal.ends(), 1);
}

#[test]
fn a_password_is_never_shown() {
    let folder =
        Folder::with_script("import getpass\nword = getpass.getpass('Secret: ')\nprint(len(word) + word)\n");
    let mut terminal = start(&folder);
    terminal
        .sees("Secret:")
        .types("zqxjv\r")
        .sees("TypeError on line 3")
        .types("hhh")
        .types("s")
        .sees("Variables after");
    terminal.types("r").sees("The same").types("q");
    assert_eq!(terminal.ends(), 1);
    assert!(!String::from_utf8_lossy(&terminal.written).contains("zqx"));
}

#[test]
fn input_from_a_file_ends_where_the_file_does() {
    let folder = Folder::with_script("print(input())\ninput()\n").with("in.txt", "one\n");
    let mut terminal = Terminal::start(&folder, &["--stdin", "in.txt", "main.py"], &[]);
    terminal.sees("EOFError on line 2").types("q");
    assert_eq!(terminal.ends(), 1);
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP, Signal::SIGINT] {
        let folder = Folder::with_script(AGES);
        let mut terminal = start(&folder);
        kill(terminal.sees("Your age?").process(), signal).unwrap();
        assert_ne!(terminal.ends(), 0);
    }
}

#[test]
fn plain_terminals_get_only_what_they_can_show() {
    let folder = Folder::with_script("print(1 / 0)\n");
    let written = |variables| {
        let mut terminal = Terminal::start(&folder, &["main.py"], variables);
        terminal.sees("Suspects").types("q").ends();
        String::from_utf8_lossy(&terminal.written).into_owned()
    };
    let basic = written(&[("TERM", "xterm"), ("LANG", "C")]);
    assert!(basic.is_ascii() && !basic.contains("[38;") && basic.contains("\x1b[91"));
    let colourless = written(&[("NO_COLOR", "1")]);
    assert!(!colourless.contains("[38;") && !colourless.contains("\x1b[91"));
}

#[test]
fn a_saved_run_is_walked_without_python_and_follows_the_trail_across_files() {
    let folder = Folder::with_script("import shapes\nprint(shapes.side() + 1)\n")
        .with("shapes.py", "def side():\n    return '4'\n");
    folder.run(&["--save", "saved.rootward", "main.py"], "");
    let mut terminal = Terminal::start(&folder, &["show", "saved.rootward"], &[("PATH", "")]);
    terminal.sees("Suspects").types("llll").sees("Source: main.py").types("bbb").sees("Source: shapes.py");
    terminal.types("r").sees("This is a recording").types("q");
    assert_eq!(terminal.ends(), 1);
}

#[test]
fn the_tour_can_be_followed_to_its_end_in_an_empty_folder() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["demo"], &[]);
    terminal
        .sees("Tour 1/4")
        .sees("Your age?")
        .types("19\r")
        .sees("Press h for")
        .types("hhv")
        .sees("Fix it if you like")
        .types("n");
    terminal.sees("Tour 2/4: The trail").types("lbsj").sees("Press n").types("n");
    terminal.sees("Tour 3/4").sees("Running for").types(CTRL_C).sees("Stopped on").types("hn");
    terminal.sees("Ben never asked").types("\rsG").sees("That is the tour").sees("same").types("q");
    assert_eq!(terminal.ends(), 0);
    assert!(folder.names().is_empty());
}
