//! `--view` and `--at`.

use insta::assert_snapshot;

use crate::support::{Folder, finish, project};

fn drawn(source: &str, options: &str) -> String {
    let arguments: Vec<_> = ["--view"].into_iter().chain(options.split(' ')).chain(["main.py"]).collect();
    let ran = finish(
        Folder::with_script(source).command(&arguments).env("LC_ALL", "C.UTF-8").env("TERM", "xterm"),
        "",
    );
    let start = ["Memory ", "Calls ", "Table "].iter().find_map(|title| ran.stdout.find(title));
    let picture = &ran.stdout[start.unwrap_or_else(|| panic!("{ran:#?}"))..];
    assert!(picture.lines().all(|line| line.chars().count() <= 80), "{picture}");
    picture.into()
}

const STRUCTURES: &str = "\
class Node:
    made = []
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right
tree = Node(2, Node(1), Node(4, Node(3)))
chain = None
for n in range(4):
    chain = {'n': n, 'next': chain}
grid = [[0] * 2] * 3
row = grid[0]
ring = [1]
ring.append(ring)
squares = [n * n for n in range(5000)]
row[1] = 7
";

#[test]
fn memory_draws_each_object_once_and_marks_the_change() {
    assert_snapshot!("structures", drawn(STRUCTURES, "memory"));
    let earlier = drawn(STRUCTURES, "memory --at 10");
    assert!(earlier.contains("[0, 0]") && !earlier.contains("ring"), "{earlier}");
}

#[test]
fn a_crash_shows_the_open_calls_and_the_way_to_them() {
    let source = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n\
        def share(total, people):\n    return total / len(people)\n\
        def party(guests):\n    return share(fib(6), guests)\nparty(['Ada'])\nparty([])\n";
    assert_snapshot!("crash", drawn(source, "memory") + &drawn(source, "calls"));
}

#[test]
fn a_runaway_recursion_shows_the_argument_that_misses_its_base_case() {
    let picture =
        drawn("def down(n):\n    if n == 0:\n        return 0\n    return down(n - 2)\ndown(5)\n", "calls");
    for words in
        ["down(n=-1)", "`n` went 5, 3, 1, -1, -3, …", "`n == 0` was False in each", "✗ RecursionError"]
    {
        assert!(picture.contains(words) && picture.lines().count() < 20, "{words}: {picture}");
    }
}

#[test]
fn a_table_has_variables_conditions_and_output() {
    let source = "n, odd = 27, []\nwhile n > 1:\n    if n % 2:\n        odd.append(n)\n        print('up')\n\
        \x20   n = 3 * n + 1 if n % 2 == 1 else n // 2\n";
    assert_snapshot!("table", drawn(source, "table --at 4"));
}

#[test]
fn a_long_run_keeps_its_last_turns_and_its_last_memory() {
    let source = "total, rows = 0, [[]] * 2\nfor n in range(50_000):\n    total += n\n    rows[0][:] = [n]\n";
    let table = drawn(source, "table");
    assert!(
        table.contains("… 49,991 more turns")
            && table.contains("1249975000")
            && table.matches("[[49999]").count() == 1,
        "{table}"
    );
    let memory = drawn(source, "memory");
    assert!(memory.contains("[#2, #2]") && memory.contains("#2 [49999]"), "{memory}");
}

#[test]
fn a_saved_run_draws_the_same_and_an_old_one_says_what_it_lacks() {
    let folder = Folder::with_script(STRUCTURES);
    let live = folder.run(&["--view", "memory", "--at", "12", "--save", "x.run", "main.py"], "");
    assert_eq!(folder.run(&["show", "--view", "memory", "--at", "12", "x.run"], "").stdout, live.stdout);

    let bytes = std::fs::read(folder.path().join("x.run")).unwrap();
    let (signature, packed) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let json = miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap();
    let older = String::from_utf8(json).unwrap().replace("\"sightings\"", "\"unknown\"");
    let folder = folder.with(
        "x.run",
        [signature, &miniz_oxide::deflate::compress_to_vec_zlib(older.as_bytes(), 1)].concat(),
    );
    let shown = folder.run(&["show", "--view", "memory", "x.run"], "").stdout;
    assert!(shown.contains("are shared was not recorded") && !shown.contains("3 places"), "{shown}");
    for view in ["memory", "calls", "table"] {
        let released = project("tests/fixtures/saved/stopped.run");
        assert_eq!(folder.run(&["show", "--view", view, released.to_str().unwrap()], "").status, Some(1));
    }
}

#[test]
fn ascii_is_kept_to_and_secrets_are_kept_out() {
    let folder = Folder::with_script(STRUCTURES);
    let ran = finish(folder.command(&["--view", "memory", "main.py"]).env("ROOTWARD_ASCII", "1"), "");
    assert!(ran.stdout.is_ascii() && ran.stdout.contains("row     > #"), "{ran:#?}");
    let source = "import getpass, sys\npin = getpass.fallback_getpass()\nkept = [[pin]]\n";
    let ran = Folder::with_script(source).run(&["--view", "memory", "main.py"], "swordfish\n");
    assert!(ran.stdout.contains("kept") && !ran.stdout.contains("swordfish"), "{ran:#?}");
}

#[test]
fn a_line_that_cannot_be_drawn_is_refused_with_the_reason() {
    let folder = Folder::with_script("n = 1\n\nif n > 1:\n    n = 2\n");
    for (options, cause) in [
        ("--view table --at 1", "not in a `for` or `while` loop"),
        ("--view memory --at 2", "holds no statement"),
        ("--view memory --at 4", "never ran"),
        ("--view calls --at 9", "ends at line 4"),
        ("--view calls --format json", "prints text"),
        ("--at 1", "--view"),
    ] {
        folder.run(&options.split(' ').chain(["main.py"]).collect::<Vec<_>>(), "").assert_refused(cause);
    }
}
