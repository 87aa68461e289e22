//! The text format on a terminal, as someone with a screen reader uses it.

use crate::pty::Terminal;
use crate::support::Folder;

fn start(folder: &Folder) -> Terminal {
    Terminal::start(folder, &["--format", "text", "--no-experiments", "main.py"], &[])
}

#[test]
fn typing_can_be_corrected_and_a_password_stays_hidden() {
    let source = "import getpass\nname = input('Name? ')\nword = getpass.getpass('Secret: ')\nprint('Hello', name, len(word))\n";
    let folder = Folder::with_script(source);
    let mut terminal = start(&folder);
    terminal.sees("Name?").types("Anx\x7fn\r").sees("Secret:").types("zqxjv\r").sees("Hello Ann 5");
    assert_eq!(terminal.ends(), 0);
    assert!(!String::from_utf8_lossy(&terminal.written).contains("zqx"));
}

#[test]
fn the_program_follows_a_resize() {
    let source =
        "import os, time\nprint('going')\nwhile os.get_terminal_size() != (100, 30):\n    time.sleep(0.01)\n";
    assert_eq!(start(&Folder::with_script(source)).sees("going").resize(100, 30).ends(), 0);
}

#[test]
fn ctrl_z_pauses_the_program_and_gives_the_shell_its_terminal() {
    let source = "import signal\nheard = []\nsignal.signal(signal.SIGCONT, lambda *_: heard.append(1))\n\
        print(input('Name? '), 'was resumed', len(heard))\n";
    for format in ["text", "tui"] {
        let folder = Folder::with_script(source);
        let mut terminal = Terminal::shell(&folder);
        terminal.types(&format!("$ROOTWARD --format {format} main.py\r")).sees("Name?").types("\x1a");
        terminal.sees("Stopped").types("echo shell$((6 * 7))\r").sees("shell42");
        terminal.types("fg\r").types("Ana\r").sees("Ana was resumed 1");
    }
}

#[test]
fn output_shows_at_once_and_ctrl_c_gives_a_diagnosis() {
    let folder = Folder::with_script("import time\nprint('going')\nwhile True:\n    time.sleep(0.01)\n");
    let mut terminal = start(&folder);
    terminal.sees("going").types("\x03");
    assert_eq!(terminal.ends(), 1);
    assert!(String::from_utf8_lossy(&terminal.written).contains("Stopped on line"));
}
