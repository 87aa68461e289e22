//! `r` in the full-screen view: old answers go only to their own questions, and change nothing unasked.

use crate::pty::{Terminal, read};
use crate::support::Folder;

const TODO: &str = "tasks = open('todo.txt').read().split()
del tasks[int(input('Delete which? '))]
with open('todo.txt', 'w') as file:
    file.write(' '.join(tasks))
print('Left: ' + len(tasks))
";
const AGES: &str = "age = input('Your age? ')\nprint('Soon:', 2026 + age)\n";

fn start(folder: &Folder, options: &[&str]) -> Terminal {
    Terminal::start(folder, &[options, &["--no-experiments", "main.py"]].concat(), &[])
}

fn rewrite(folder: &Folder, source: &str) {
    std::fs::write(folder.path().join("main.py"), source).unwrap();
}

#[test]
fn old_answers_change_a_file_only_if_the_student_says_so() {
    let folder = Folder::with_script(TODO).with("todo.txt", "a b c d e");
    let mut terminal = start(&folder, &[]);
    terminal.sees("Delete which?").types("0\r").sees("Suspects");
    terminal.types("r").sees("about to change todo.txt").types("n").sees("ended before it could");
    assert_eq!(read(&folder, "todo.txt"), "b c d e");
    terminal.types("r").sees("Paused").types("y").sees("The same");
    assert_eq!(read(&folder, "todo.txt"), "c d e");
    rewrite(&folder, &TODO.replace("' + len", "', len"));
    terminal.types("r").sees("Paused").types("a").sees("> Left:  2").types("r").sees("> Left:  1").types("q");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn answers_from_a_file_are_old_answers_too() {
    let folder = Folder::with_script(TODO).with("todo.txt", "a b c").with("in.txt", "0\n");
    let mut terminal = start(&folder, &["--stdin", "in.txt"]);
    terminal
        .sees("Suspects")
        .types("r")
        .sees("Paused")
        .types("\x03")
        .sees("ended before it could")
        .types("q");
    assert_eq!((terminal.ends(), read(&folder, "todo.txt").as_str()), (1, "b c"));
}

#[test]
fn a_file_that_is_open_already_is_asked_about_before_any_answer() {
    let source = "log = open('log.txt', 'a')\nlog.write(input('Note? '))\nlog.close()\n1 / 0\n";
    let folder = Folder::with_script(source);
    let mut terminal = start(&folder, &[]);
    terminal.sees("Note?").types("old\r").sees("Suspects");
    terminal.types("r").sees("could make the program change log.txt").types("n").sees("Waiting for you");
    terminal.types("new\r").sees("The same").types("q");
    assert_eq!((terminal.ends(), read(&folder, "log.txt").as_str()), (1, "oldnew"));
}

#[test]
fn replay_stops_at_the_first_question_that_differs() {
    let folder = Folder::with_script("name = input('Name? ')\nmore = input('More? ')\n1 / 0\n");
    let mut terminal = start(&folder, &[]);
    terminal.sees("Name?").types("Ana\r").sees("More?").types("y\r").sees("Suspects");
    rewrite(
        &folder,
        "name = input('Name? ')\nerase = input('Erase all? ')\nprint([name, erase, input('More? ')])\n",
    );
    terminal.types("r").sees("Name? Ana").sees("not the one you answered").types("n\r").sees("More?");
    terminal.types("no\r").sees("> ['Ana', 'n', 'no']").types("q");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn a_syntax_error_keeps_the_answers_and_the_first_run_is_the_one_saved() {
    let folder = Folder::with_script(AGES);
    let mut terminal = start(&folder, &["--save", "first.run"]);
    terminal.sees("Your age?").types("19\r").sees("Suspects");
    rewrite(&folder, &AGES.replace("+ age", "+ int(age"));
    terminal.types("r").sees("SyntaxError on line 2");
    rewrite(&folder, &AGES.replace("+ age", "+ int(age)"));
    terminal.types("r").sees("> Soon: 2045").types("q");
    assert_eq!(terminal.ends(), 0);
    assert_eq!(
        folder.run(&["show", "--format", "json", "first.run"], "").json()["exception"]["type"],
        "TypeError"
    );
}
