//! `--tests`, in each format that courses hand out.

use serde_json::Value;

use crate::support::{Folder, make_environment};

const LARGER: &str = "def larger(a, b):\n    if a > b:\n        return a\n    return a\n";

fn report(folder: &Folder, tests: &str) -> Value {
    folder.json(&["--no-experiments", "--timeout", "20", "--tests", tests, "main.py"], "")
}

/// Each test as `name outcome`.
fn outcomes(report: &Value) -> Vec<String> {
    let describe =
        |test: &Value| format!("{} {}", test["name"].as_str().unwrap(), test["outcome"].as_str().unwrap());
    report["tests"].as_array().unwrap().iter().map(describe).collect()
}

/// What a test was given, what it expected and what it got.
fn story(report: &Value, test: usize) -> [&str; 3] {
    ["given", "expected", "actual"].map(|field| report["tests"][test][field].as_str().unwrap())
}

fn sliced_lines(report: &Value) -> Vec<u64> {
    let spans = report["slice"].as_array().unwrap().iter().filter(|span| span["file"] == "main.py");
    let mut lines: Vec<_> = spans.map(|span| span["line"].as_u64().unwrap()).collect();
    lines.dedup();
    lines
}

#[track_caller]
fn assert_blames_only_the_script(report: &Value) {
    let suspects = report["suspects"].as_array().unwrap();
    assert!(
        !suspects.is_empty() && suspects.iter().all(|suspect| suspect["span"]["file"] == "main.py"),
        "{report}"
    );
    assert!(sliced_lines(report).contains(&4), "{report}");
}

#[test]
fn pairs_pass_with_or_without_prompts_however_they_were_saved() {
    let folder = Folder::with_script("name = input('Name? ')\nprint('Hi', name + '!')\n")
        .with("t/1.in", "Ann\n")
        .with("t/1.out", "Name? Hi Ann!\n")
        .with("t/2.in", "\u{feff}Zoë\r\n")
        .with("t/2.ans", "Hi Zoë!  \r\n\r\n")
        .with("t/input10.txt", "Bo")
        .with("t/output10.txt", "Hi Bo!");
    let ran = folder.run(&["--format", "json", "--tests", "t", "main.py"], "");
    assert_eq!(outcomes(&ran.json()), ["1 passed", "2 passed", "input10 passed"]);
    assert_eq!((ran.status, &ran.json()["outcome"]), (Some(0), &"finished".into()));
}

#[test]
fn the_slice_starts_at_the_first_wrong_piece_of_output() {
    let source = "n = int(input())\ndouble = n * 2\nsquare = n ** 3\nhalf = n // 3\nprint(double, square)\nprint(half)\n";
    let report = report(&Folder::with_script(source).with("t/a.in", "4\n").with("t/a.out", "8 16\n2\n"), "t");
    assert_eq!(report["outcome"], "tests-failed");
    assert_eq!(sliced_lines(&report), [1, 3, 5]);
}

#[test]
fn output_that_never_came_is_traced_to_the_branch_that_skipped_it() {
    let source = "limit = 5\nother = 1\nprint('start')\nif int(input()) > limit:\n    print('big')\nif other:\n    other = 2\n";
    let report =
        report(&Folder::with_script(source).with("t/a.in", "5\n").with("t/a.out", "start\nbig\n"), "t");
    assert_eq!(sliced_lines(&report), [1, 4]);
}

#[test]
fn a_test_that_crashes_or_hangs_fails() {
    let mut folder = Folder::with_script("n = int(input())\nwhile n:\n    n -= 2\nprint('even')\n");
    for (name, input) in [("1", "4"), ("2", "x"), ("3", "3")] {
        folder = folder.with(&format!("t/{name}.in"), input).with(&format!("t/{name}.out"), "even");
    }
    let report = folder.json(&["--no-experiments", "--tests", "t", "main.py"], "");
    assert_eq!(outcomes(&report), ["1 passed", "2 crashed", "3 stopped"]);
    assert_eq!(report["exception"]["type"], "ValueError");
}

#[test]
fn tests_get_the_students_modules_and_data_but_change_nothing() {
    let source = "import tools\nprint(tools.first('da' + 'ta.txt'))\nopen('log.txt', 'a').write('ran')\n";
    let folder = Folder::with_script(source)
        .with("tools.py", "def first(name):\n    return open(name).readline()\n")
        .with("data.txt", "one\n")
        .with("t/1.in", "")
        .with("t/1.out", "one\n");
    assert_eq!(outcomes(&report(&folder, "t")), ["1 passed"]);
    assert_eq!(folder.names(), ["data.txt", "main.py", "t", "tools.py"]);
}

#[test]
fn a_data_file_one_folder_up_is_found() {
    let folder =
        Folder::with_script("print(open('../home/n.txt').read())").with("t/1.in", "").with("t/1.out", "7");
    std::fs::write(folder.home().join("n.txt"), "7").unwrap();
    assert_eq!(outcomes(&report(&folder, "t")), ["1 passed"]);
}

#[test]
fn doctests_start_with_the_scripts_globals_and_keep_their_own() {
    let tests = ">>> pair = [2, 1]\n>>> larger(*pair)\n2\n>>> pair.pop()\n1\n>>> larger(pair[0], 9)\n9\n\
                 >>> larger(1, 'a')\nTraceback (most recent call last):\nTypeError: '>' not ...\n\
                 >>> larger(1, 'a')  # doctest: +ELLIPSIS\nTraceback (most recent call last):\nTypeError: '>' not ...\n\
                 >>> pair\n[2]\n>>> 1 / 0  # doctest: +SKIP\n";
    let source = format!("{LARGER}print('loaded')\nif __name__ == '__main__':\n    input()\n");
    let report = report(&Folder::with_script(&source).with("t.txt", tests), "t.txt");
    let expected = ["2 passed", "4 passed", "6 wrong", "8 crashed", "11 passed", "14 passed", "16 skipped"];
    assert_eq!(outcomes(&report), expected.map(|test| format!("t.txt:{test}")));
    assert_eq!((&report["tests"][2]["expected"], &report["tests"][2]["actual"]), (&"9".into(), &"2".into()));
    assert_blames_only_the_script(&report);
}

#[test]
fn a_scripts_own_doctests_see_what_earlier_examples_left_in_it() {
    let source = "def add(item, items=[]):\n    '''\n    >>> add(1)\n    [1]\n    >>> add(2)\n    [2]\n    '''\n\
                  \x20   items.append(item)\n    return items\n";
    assert_eq!(
        outcomes(&report(&Folder::with_script(source), "main.py")),
        ["main.py:3 passed", "main.py:5 wrong"]
    );
}

#[test]
fn unittest_cases_each_get_a_verdict() {
    let tests = "import unittest\nfrom main import larger\nclass Larger(unittest.TestCase):\n\
                 \x20   def setUp(self): self.big = 9\n\
                 \x20   def test_first(self): self.assertEqual(larger(self.big, 1), 9)\n\
                 \x20   def test_second(self): self.assertEqual(self.big, larger(1, self.big))\n\
                 \x20   @unittest.skip('later')\n    def test_third(self): pass\nunittest.main()\n";
    let report = report(&Folder::with_script(LARGER).with("checks/test_it.py", tests), "checks/test_it.py");
    assert_eq!(
        outcomes(&report),
        ["Larger.test_first passed", "Larger.test_second wrong", "Larger.test_third skipped"]
    );
    assert_eq!((&report["tests"][1]["expected"], &report["tests"][1]["actual"]), (&"9".into(), &"1".into()));
    assert_blames_only_the_script(&report);
}

#[test]
fn plain_functions_need_no_pytest_and_may_call_the_script_by_another_name() {
    let tests = "from solution import larger\ndef test_a():\n    assert larger(2, 1) == 2\n\
                 class TestMore:\n    def test_b(self):\n        assert larger(1, 2) == 2\n";
    let folder = Folder::with_script(LARGER).with("test_it.py", tests);
    let report = report(&folder, "test_it.py");
    assert_eq!(outcomes(&report), ["test_a passed", "TestMore.test_b wrong"]);
    assert_eq!(report["tests"][1]["given"], "larger(1, 2)");
    assert_blames_only_the_script(&report);
    let shadowed = folder.with("solution.py", "larger = max\n");
    shadowed.run(&["--tests", "test_it.py", "main.py"], "").assert_refused("never ran main.py");
}

#[test]
#[ignore = "needs pytest"]
fn pytest_brings_its_fixtures_parameters_and_settings() {
    let tests = "import pytest\nfrom main import larger\n@pytest.mark.parametrize('a', [9, 1])\n\
                 def test_it(a, five, tmp_path):\n    assert larger(a, five) == max(a, five)\n\
                 def test_uncollected():\n    assert False\n";
    let folder = Folder::with_script(LARGER)
        .with("tests/test_it.py", tests)
        .with("pytest.ini", "[pytest]\npython_functions = test_it\n")
        .with("conftest.py", "import pytest\n@pytest.fixture\ndef five():\n    return 5\n");
    let report = report(&folder, "tests");
    assert_eq!(outcomes(&report), ["test_it[9] passed", "test_it[1] wrong"]);
    assert_eq!(story(&report, 1), ["larger(1, 5)", "5", "1"]);
    assert_blames_only_the_script(&report);
}

#[test]
#[ignore = "needs pytest"]
fn each_set_of_parameters_is_traced_with_its_own_values() {
    let tests = "import pytest\nfrom main import larger\n@pytest.mark.parametrize('a', [9, pytest.param(1, id='one')])\n\
                 @pytest.mark.parametrize('b,c', [(0, 0), (5, 1)])\n\
                 def test_it(a, b, c):\n    assert larger(a, b + c) == max(a, b + c)\n";
    let report = report(&Folder::with_script(LARGER).with("test_it.py", tests), "test_it.py");
    assert_eq!(outcomes(&report)[2..], ["test_it[5-1-9] passed", "test_it[5-1-one] wrong"]);
    assert_eq!(story(&report, 3), ["larger(1, 5 + 1)", "6", "1"]);
}

#[test]
fn a_subprocess_that_crashes_is_explained_by_its_crash() {
    let tests = "import subprocess\ndef run(n):\n    return subprocess.getstatusoutput(f'./main.py {n}')\n\
                 def test_it():\n    assert run('x')[0] == 1\n    assert run(0) == (0, '0')\n";
    let folder = Folder::with_script("import sys\nprint(6 // int(sys.argv[1]))\n").with("test_it.py", tests);
    assert_eq!(report(&folder, "test_it.py")["exception"]["type"], "ZeroDivisionError");
}

#[test]
fn a_subprocess_has_streams_of_its_own() {
    let script = "import sys\nprint(sys.stdin.name, input())\nsys.stdout.close()\n";
    let tests = "from subprocess import getoutput\ndef test_it():\n    for _ in 1, 2:\n        \
                 assert getoutput('./main.py < word.txt') == '<stdin> hi'\n";
    let folder = Folder::with_script(script).with("word.txt", "hi").with("test_it.py", tests);
    assert_eq!(outcomes(&report(&folder, "test_it.py")), ["test_it passed"]);
}

#[test]
fn a_script_that_cannot_load_fails_its_tests() {
    let tests = "import main\ndef test_a():\n    assert main.n\n";
    let crashed = report(&Folder::with_script("n = 1 / 0\n").with("test_it.py", tests), "test_it.py");
    assert_eq!(outcomes(&crashed), ["test_it.py crashed"]);
    let unparsed = report(&Folder::with_script("n = (\n").with("test_it.py", tests), "test_it.py");
    assert_eq!(unparsed["outcome"], "syntax-error");
}

#[test]
fn tests_that_cannot_be_used_are_refused_with_the_cause() {
    let folder = Folder::with_script(LARGER)
        .with("half/1.in", "")
        .with("other/output2.txt", "")
        .with("none/notes.md", "Nothing here.")
        .with("many.txt", ">>> 1\n1\n".repeat(1001));
    for (path, cause) in [
        ("half", "no file of expected output"),
        ("other", "no file of input"),
        ("none", "no tests found"),
        ("none/notes.md", "no >>> examples"),
        ("main.py", "no test_ functions"),
        ("many.txt", "at most 1000"),
        ("absent", "absent"),
    ] {
        folder.run(&["--tests", path, "main.py"], "").assert_refused(cause);
    }
}

#[test]
fn the_courses_faults_and_the_guards_blame_nobody() {
    let folder = Folder::with_script(LARGER)
        .with("test_package.py", "import not_installed\nimport main\ndef test_a(): pass\n")
        .with("test_syntax.py", "import main\ndef test_a()\n    pass\n")
        .with("test_fixture.py", "import main\ndef test_a(capsys): pass\n")
        .with("test_guard.py", "import main, os\ndef test_a():\n    os.system('true')\n")
        .with("latin/1.in", b"caf\xe9")
        .with("latin/1.out", "");
    let python = make_environment(&folder.home().join("bare"));
    for (path, cause) in [
        ("test_package.py", "needs not_installed"),
        ("test_syntax.py", "test_syntax.py has a syntax error on line 2"),
        ("test_fixture.py", "needs pytest"),
        ("test_guard.py", "start another program"),
        ("latin", "1.in is not UTF-8"),
    ] {
        folder
            .run(&["--python", python.to_str().unwrap(), "--tests", path, "main.py"], "")
            .assert_refused(cause);
    }
}

#[test]
fn tests_share_state_in_their_runners_order_and_a_hang_costs_only_its_own() {
    let script = "class Card:\n    credit = 0\n    def add(self, amount):\n        self.credit += abs(amount)\n\
                  def wait():\n    while True: pass\n";
    let tests = "import unittest\nfrom main import *\ncard = Card()\nclass T(unittest.TestCase):\n\
                 \x20   def test_4(self): self.assertEqual(card.credit, 23)\n\
                 \x20   def test_1(self): card.add(20)\n\
                 \x20   def test_2(self):\n        card.add(-3)\n        self.assertEqual(card.credit, 17)\n\
                 \x20   def test_3(self): wait()\n\
                 class U(unittest.TestCase):\n    @classmethod\n    def setUpClass(cls): Card(1)\n\
                 \x20   def test_5(self): pass\n    def test_6(self): pass\n";
    let folder = Folder::with_script(script).with("test_it.py", tests);
    let report = folder.json(&["--no-experiments", "--tests", "test_it.py", "main.py"], "");
    assert_eq!(
        outcomes(&report),
        [
            "T.test_1 passed",
            "T.test_2 wrong",
            "T.test_3 stopped",
            "T.test_4 passed",
            "U.test_5 crashed",
            "U.test_6 crashed"
        ]
    );
    assert_eq!(story(&report, 1), ["card.credit", "17", "23"]);
}

#[test]
fn doctest_keeps_its_state_its_options_and_its_last_value() {
    let script = "deck = [1, 2, 3]\ndef draw(cards):\n    '''\n    >>> draw(deck)\n    3\n    >>> _ + draw(deck)\n    5\n\
                  \x20   >>> list(range(9))\n    [0, ..., 8]\n    '''\n    return cards.pop()\n\
                  if __name__ == '__main__':\n    import doctest\n    doctest.testmod(optionflags=doctest.ELLIPSIS)\n";
    let report = report(&Folder::with_script(script), "main.py");
    assert_eq!(outcomes(&report), ["main.py:4 passed", "main.py:6 passed", "main.py:8 passed"]);
}

#[test]
fn given_expected_and_got_tell_of_the_one_call_that_failed_first() {
    let tests = "import unittest\nfrom main import larger\nfrom rows import ROWS\nclass T(unittest.TestCase):\n\
                 \x20   def test_rows(self):\n        for a, b, most in ROWS:\n            with self.subTest():\n\
                 \x20               answer = larger(a, b=b)\n                self.assertEqual(most, answer)\n";
    let rows = "ROWS = [(2, 1, 2), (3, 4, 4), (5, 6, 6)]\n";
    let report =
        report(&Folder::with_script(LARGER).with("test_it.py", tests).with("rows.py", rows), "test_it.py");
    assert_eq!(story(&report, 0), ["larger(3, b=4)", "4", "3"]);
    assert_eq!(report["exception"]["message"], "4 != 3");
    assert_blames_only_the_script(&report);
}

#[test]
fn a_script_is_traced_however_the_tests_start_it() {
    let script = "n = int(input())\nprint('Doubling')\nother = 1\ndouble = n + 2\nprint('It is', double)\n";
    let captured = |start: &str| {
        format!(
            "sys.stdin = io.StringIO(typed)\n    with contextlib.redirect_stdout(io.StringIO()) as out:\n        {start}\n    \
             return out.getvalue()"
        )
    };
    for body in [
        captured("runpy.run_path('main.py', run_name='__main__')"),
        captured("sys.modules.pop('main', None); importlib.import_module('main')"),
        captured("exec(open('main.py').read(), {})"),
        "return subprocess.run([sys.executable, 'main.py'], input=typed, capture_output=True, text=True).stdout".into(),
        "return subprocess.getoutput(f'echo {typed} | python3 main.py')".into(),
    ] {
        let tests = format!(
            "import contextlib, importlib, io, runpy, subprocess, sys\ndef shown(typed):\n    {body}\n\
             def test_two():\n    assert shown('2').split()[-1] == '4'\n\
             def test_five():\n    assert shown('5').split()[-1] == '10'\n"
        );
        let report = report(&Folder::with_script(script).with("test_it.py", tests), "test_it.py");
        assert_eq!(outcomes(&report), ["test_two passed", "test_five wrong"], "{body}");
        assert_eq!(sliced_lines(&report), [1, 4, 5], "{body}");
    }
}

#[test]
fn packages_with_relative_imports_are_loaded_as_packages() {
    let tests = "from shop.basket import total\nfrom .orders import CUPS\ndef test_a():\n    assert total(CUPS) == 6\n";
    let folder = Folder::new()
        .with("shop/__init__.py", "")
        .with("shop/prices.py", "TEA = 3\n")
        .with("shop/basket.py", "from .prices import TEA\ndef total(cups):\n    return cups * TEA\n")
        .with("test/__init__.py", "")
        .with("test/orders.py", "CUPS = 2\n")
        .with("test/test_it.py", tests);
    assert_eq!(outcomes(&folder.json(&["--tests", "test", "shop/basket.py"], "")), ["test_a passed"]);
}

#[test]
fn bare_asserts_are_one_test() {
    let tests = "from main import larger\nassert larger(2, 1) == 2\nassert larger(1, 2) == 2, 'the second'\n";
    let report = report(&Folder::with_script(LARGER).with("checks.py", tests), "checks.py");
    assert_eq!(outcomes(&report), ["checks.py wrong"]);
    assert_eq!(story(&report, 0), ["larger(1, 2)", "2", "1"]);
}

#[test]
fn graders_commands_are_judged_by_their_own_rules() {
    let script =
        "import sys\nif sys.argv[1:]:\n    sys.exit('Usage')\nprint('Cost:', int(input('N? ')) * 2)\n";
    let check50 = "check50:\n  files:\n    - !require main.py\n  checks:\n\
                   \x20   part:\n      - {run: python3 main.py, stdin: 2, stdout: 'Cost: 4', exit: 0}\n\
                   \x20   usage:\n      - {run: python3 main.py x, stdout: Usage, exit: 1}\n\
                   \x20   status:\n      - {run: python3 main.py, stdin: [2], exit: 3}\n";
    let graded = |name, output| serde_json::json!({"name": name, "run": "python3 main.py", "input": "2", "output": output, "comparison": name});
    let tests = [graded("included", "st: 4"), graded("regex", "\\d$"), graded("exact", "Cost: 4")];
    let classroom = serde_json::json!({ "tests": tests }).to_string();
    let folder = Folder::with_script(script).with("c/.cs50.yml", check50).with("autograding.json", classroom);
    assert_eq!(outcomes(&report(&folder, "c")), ["part passed", "usage passed", "status wrong"]);
    assert_eq!(
        outcomes(&report(&folder, "autograding.json")),
        ["included passed", "regex passed", "exact wrong"]
    );
}

#[test]
fn compare_forgives_what_it_is_told_to() {
    let folder = Folder::with_script("print('third', '', int(input('N? ')) / 3)\n")
        .with("t/1.in", "1\n")
        .with("t/1.out", "N? 1\nThird 0.33\n");
    let status =
        |rules| folder.run(&["--no-experiments", "--compare", rules, "--tests", "t", "main.py"], "").status;
    assert_eq!(
        ["case,space,echo,float=0.01", "case,space,echo,float", "spelling"].map(status),
        [0, 1, 2].map(Some)
    );
}

#[test]
fn neither_the_guards_nor_the_copy_fail_a_correct_program() {
    let programs = [
        "import shelve\nwith shelve.open('s') as s:\n    s['a'] = 1\n    assert s['a']",
        "import getpass, mimetypes\nassert getpass.getuser() and mimetypes.guess_type('a.txt')[0]",
        "import glob\nassert [open(name).read() for name in glob.glob('*.csv')] == ['1']",
        "assert open('HERE/' + 'm' + 'on.csv').read() == '1'\nopen('HERE/made.txt', 'w').close()",
        "import time\nfrom datetime import datetime\na, b = time.time(), datetime.now()\ntime.sleep(600)\n\
         assert time.time() - a > 599 and (datetime.now() - b).seconds >= 599",
        "import threading\nall_here = threading.Barrier(81)\n\
         for _ in range(80):\n    threading.Thread(target=all_here.wait).start()\nall_here.wait()",
        "def down(n):\n    return n and down(n - 1)\ndown(990)",
        "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(27)",
    ];
    let endings = ["open('/dev/stdout', 'w').write('ok')", "import os\nprint('ok', flush=True)\nos._exit(0)"];
    for source in
        programs.map(|program| format!("{program}\nprint('ok')")).into_iter().chain(endings.map(String::from))
    {
        let folder = Folder::new().with("mon.csv", "1").with("t/1.in", "").with("t/1.out", "ok");
        let here = crate::support::literal(&folder.path().canonicalize().unwrap()).replace("//?/", "");
        let folder = folder.with("main.py", source.replace("HERE", &here));
        assert_eq!(outcomes(&report(&folder, "t")), ["1 passed"], "{source}");
        assert_eq!(folder.names(), ["main.py", "mon.csv", "t"]);
    }
}
