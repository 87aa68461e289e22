//! A report says only what is true of the run: its place, its values, its turn, and what was tried.

use serde_json::Value;

use crate::support::Folder;

fn with_pairs(source: &str, pairs: &[(&str, &str)]) -> Folder {
    pairs.iter().enumerate().fold(Folder::with_script(source), |folder, (number, (given, expected))| {
        folder.with(&format!("tests/{number}.in"), given).with(&format!("tests/{number}.out"), expected)
    })
}

fn tested(source: &str, pairs: &[(&str, &str)]) -> Value {
    with_pairs(source, pairs).json(&["--hints", "4", "--tests", "tests", "main.py"], "")
}

fn crashed(source: &str, stdin: &str) -> Value {
    Folder::with_script(source).json(&["--hints", "4", "main.py"], stdin)
}

fn told(report: &Value) -> String {
    report["suspects"].as_array().unwrap().iter().map(|suspect| suspect["hints"].to_string()).collect()
}

/// Each row as "code = value".
fn trail(report: &Value) -> Vec<String> {
    let row = |row: &Value| format!("{} = {}", row["text"].as_str().unwrap(), row["value"].as_str().unwrap());
    report["trail"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn the_trail_goes_through_the_turn_that_went_wrong() {
    let source =
        "kept = ''\nfor c in input():\n    if c != 'x' and c != 'o':\n        kept += c\nprint(kept)\n";
    let report = tested(source, &[("mOth\n", "mth\n"), ("box\n", "b\n"), ("Xray\n", "ray\n")]);
    let rows = trail(&report);
    assert!(rows.contains(&"c = 'O'".into()) && !rows.contains(&"c = 'h'".into()), "{rows:#?}");
}

#[test]
fn a_value_is_not_traced_to_an_equal_one_elsewhere() {
    let entries: String = ('a'..='l').map(|key| format!("    '{key}': 5,\n")).collect();
    let report =
        crashed(&format!("sizes = {{\n{entries}}}\nfor key, size in sizes.items():\n    size[0]\n"), "");
    let lines = report["trail"].as_array().unwrap().iter().map(|row| row["span"]["line"].as_u64().unwrap());
    assert!(lines.into_iter().all(|line| !(3..=13).contains(&line)), "{}", report["trail"]);
}

#[test]
fn an_unset_variable_with_a_builtins_name_is_the_one_named() {
    let report = crashed("def add(text):\n    sum += int(text)\nadd('1')\n", "");
    assert!(told(&report).contains("the value of sum"), "{}", told(&report));
}

#[test]
fn a_name_that_is_there_is_not_said_to_belong_elsewhere() {
    let report = crashed("names = ['b', 'a'].sort()\nprint([name for name in names])\n", "");
    assert!(!report["trail"].to_string().contains("the same name"), "{}", report["trail"]);
}

#[test]
fn an_exit_that_now_works_is_a_cure() {
    let report = crashed("print('bye')\nsys.exit()\n", "");
    assert!(
        told(&report).contains("import sys") && told(&report).contains("ran to the end"),
        "{}",
        told(&report)
    );
}

#[test]
fn a_conversion_that_only_ends_a_crash_is_not_shown() {
    let source = "def share(text):\n    digits = text.replace('%', '')\n    part = float(digits) / 100\n    return digits\nprint(8.5 * share(input()))\n";
    let report = crashed(source, "15%\n");
    assert!(told(&report).contains("'15'") && !told(&report).contains("int(digits)"), "{}", told(&report));
}

#[test]
fn a_lesson_is_not_told_when_its_own_edit_passed_no_test() {
    let source = "text = input()\nif '!' in text:\n    print(text.replace('!', '.'))\nif '?' in text:\n    print(text.replace('?', ':'))\nelse:\n    print(text)\n";
    let report = tested(source, &[("a!\n", "a.\n"), ("b\n", "b\n"), ("c!?\n", "c.:\n")]);
    assert!(!told(&report).contains("have a place for"), "{}", told(&report));
}

#[test]
fn one_test_does_not_move_a_limit_of_length_or_put_its_input_into_the_code() {
    let source = "code = input()\nif len(code) < 2:\n    print('bad')\nelse:\n    print('good')\n";
    let report = tested(source, &[("50\n", "bad\n"), ("ABC\n", "good\n"), ("A\n", "bad\n")]);
    assert!(!told(&report).contains("<= 2"), "{}", told(&report));
    let report = tested(
        "print(f'the ticket of today is: {input()[-1]}')\n",
        &[("wxyzab\n", "the ticket of today is: wxyzab\n")],
    );
    assert!(!told(&report).contains("wxyza{"), "{}", told(&report));
}

#[test]
fn input_is_printed_as_python_would_print_it() {
    let report = tested("input()\nprint(input)\n", &[("a\n", "a\n")]);
    assert_eq!(report["tests"][0]["actual"], "<built-in function input>");
}

#[test]
fn a_ranking_that_no_trial_bears_out_is_not_trusted() {
    let report = tested("print(int(input()) + 1)\n", &[("1\n", "417\n"), ("2\n", "-9263\n")]);
    let chance = report["verdict"]["probability"].as_f64().unwrap();
    assert!(report["verdict"]["level"] != "trust" && chance < 0.8, "{}", report["verdict"]);
    assert!(report["suspects"][0]["probability"].as_f64().unwrap() <= chance);
}

#[test]
fn a_long_edit_stays_on_one_line() {
    let source =
        "answer_to_the_question = input('What is the answer to the great question of life? ').lowre()\n";
    let ran = Folder::with_script(source).run(&["--format", "text", "--hints", "4", "main.py"], "A\n");
    assert!(ran.stdout.contains(&format!("+ 1 | {}", source.replace("lowre", "lower"))), "{}", ran.stdout);
}

#[test]
fn a_suspect_around_another_takes_one_line() {
    let ran =
        Folder::with_script("word = 'ab'\nprint(word.len())\n").run(&["--format", "text", "main.py"], "");
    assert!(ran.stdout.contains("`word.len()` on line 2, which contains suspect 1\n\n"), "{}", ran.stdout);
}

#[test]
fn a_condition_that_failed_is_not_called_false() {
    let source = "def is_long(text):\n    return text[5] != ''\nif is_long(input()):\n    print('yes')\n";
    let said = told(&crashed(source, "ab\n"));
    assert!(said.contains("`if is_long(input())` never got to the end of its condition"), "{said}");
}

#[test]
fn of_two_variables_that_a_function_could_return_neither_is_guessed() {
    let source = "def convert(text):\n    hours = int(text[0])\n    minutes = int(text[2])\nprint(convert(input()) + 1)\n";
    for source in
        [source, &source.replace("print(convert(input()) + 1)", "print(convert(input()) > 99 or '')")]
    {
        let said = told(&crashed(source, "7:3\n"));
        assert!(said.contains("gives back None") && !said.contains("return minutes"), "{said}");
    }
}

#[test]
fn a_call_is_not_exchanged_if_the_tests_pass_without_it() {
    let source = "text = input().capitalize()\nprint(text.replace('&', 'And'))\n";
    let said = told(&tested(source, &[("Tom & Ann\n", "Tom And Ann\n"), ("Bo &\n", "Bo And\n")]));
    assert!(said.contains("capitalize") && !said.contains("title()"), "{said}");
}

#[test]
fn a_loop_does_not_turn_because_of_a_choice_inside_it() {
    let source = "while True:\n    word = input()\n    if word == '':\n        continue\n    print(word)\n";
    let rows = tested(source, &[("a\n", "a\n")])["trail"].clone();
    let choice = rows.as_array().unwrap().iter().find(|row| row["text"] == "if word == ''").unwrap();
    assert_eq!(choice["relation"], "went on after");
}

#[test]
fn a_filled_table_did_not_get_its_value_from_an_empty_one() {
    let ran = Folder::with_script("sizes = {}\nsizes['a'] = 1\nprint(sizes + 1)\n").run(&["main.py"], "");
    assert!(ran.stdout.contains("started out as `{}` on line 1"), "{}", ran.stdout);
}

#[test]
fn output_that_never_came_is_not_laid_at_the_prompt() {
    let source = "age = int(input('Age?'))\nif age > 18:\n    print('adult')\n";
    assert_eq!(trail(&tested(source, &[("18\n", "Age?adult\n")]))[0], "if age > 18 = False");
}

#[test]
fn a_return_of_a_fixed_answer_says_why_it_ran() {
    let source = "def is_code(text):\n    if not text[2:].isdigit():\n        return False\n    return True\nprint(is_code(input()))\n";
    let said = told(&tested(source, &[("AB\n", "True\n"), ("AB1\n", "True\n"), ("ABC\n", "False\n")]));
    assert!(said.contains("`return False` ran because `if not text[2:].isdigit()`"), "{said}");
}

#[test]
fn two_texts_that_may_each_have_capitals_are_both_tidied() {
    let source =
        "typed = input()\nfor name in ['Ann', 'bob', 'McKay']:\n    if typed == name:\n        print(name)\n";
    let said = told(&tested(source, &[("ann\n", "Ann\n"), ("BOB\n", "bob\n"), ("McKay\n", "McKay\n")]));
    assert!(
        said.contains("compared 'ann' with 'Ann'") && said.contains("typed.lower() == name.lower()"),
        "{said}"
    );
}

#[test]
fn a_line_does_not_break_at_the_spaces_around_a_text() {
    for length in (12..36).step_by(3) {
        let name = "n".repeat(length);
        let source = format!("{name} = input()\nprint({{}}[{name}])\n");
        let said = Folder::with_script(&source).run(&["--no-experiments", "main.py"], " x q \n").stdout;
        assert_eq!(said.matches('q').count(), said.matches("' x q '").count(), "{said}");
    }
}

#[test]
fn a_variable_does_not_start_from_a_tests_answer() {
    let source = "def largest(xs):\n    best = 0\n    for x in xs:\n        if x > best:\n            best = x\n    return best\n";
    let tests = "from main import largest\ndef test_all():\n    for xs, want in [([1, 2], 2), ([-4, -2], -2)]:\n        assert largest(xs) == want\n";
    let folder = Folder::with_script(source).with("test_all.py", tests);
    let said = told(&folder.json(&["--hints", "4", "--tests", "test_all.py", "main.py"], ""));
    assert!(said.contains("line 2") && !said.contains("best = -2"), "{said}");
}

#[test]
fn a_plain_edit_is_shown_though_a_second_mistake_follows() {
    let said = told(&crashed("done = false\nprint(sqrt(16))\n", ""));
    assert!(said.contains("done = False") && said.contains("NameError on line 2"), "{said}");
}

#[test]
fn what_was_only_shown_or_never_read_is_no_suspect_for_a_crash() {
    let report = crashed("low = 1\nhigh = 9\nsize = 2\nprint('Size:', size)\nprint(size * density)\n", "");
    let texts: Vec<_> =
        report["suspects"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert!(["low", "high", "2", "print('Size:', size)"].iter().all(|it| !texts.contains(it)), "{texts:?}");
}

#[test]
fn no_row_of_a_tests_trail_is_its_own_source_or_the_test_itself() {
    let source = "class Bank:\n    money = 10\n    def take(self, n):\n        self.money += n\n";
    let tests = "import unittest\nfrom main import Bank\nclass T(unittest.TestCase):\n    def test_take(self):\n        bank = Bank()\n        bank.take(3)\n        self.assertEqual(bank.money, 7)\n";
    let folder = Folder::with_script(source).with("test_bank.py", tests);
    let rows = trail(&folder.json(&["--tests", "test_bank.py", "main.py"], ""));
    assert!(
        rows.windows(2).all(|pair| pair[0] != pair[1] && !pair[1].contains("_testMethodName")),
        "{rows:#?}"
    );
}

#[test]
fn the_trail_reaches_a_later_suspect_that_made_an_operand() {
    let source = "total = 0\ncount = 0\nfor mark in [4, 8]:\n    total += mark\nprint(total / count)\n";
    let said = Folder::with_script(source).run(&["main.py"], "").stdout;
    assert!(said.contains("got its value from `0` on line 2"), "{said}");
}

fn written(source: &str) -> String {
    let said = Folder::with_script(source).run(&["--hints", "4", "main.py"], "").stdout;
    said.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_trail_shows_what_changed_an_object_through_another_name() {
    let said = written("queue = ['Ann']\neveryone = queue\nqueue.pop(0)\nprint(30 / len(everyone))\n");
    assert!(said.contains("saw a change made by `queue.pop(0)`"), "{said}");
}

#[test]
fn the_trail_leaves_out_what_had_no_part() {
    let said = written("grid = [[0, 1], [2, 3]]\nrow = 2\nprint(grid[row])\n");
    assert!(said.contains("used `row`") && !said.contains("used `[2, 3]`"), "{said}");
    let said = written("def f(n):\n    if n:\n        x = 1\n    return x\nf(1)\nf(0)\n");
    assert!(said.contains("skipped by `if n`") && !said.contains("only elsewhere"), "{said}");
}

#[test]
fn a_loop_is_told_of_with_the_values_of_its_own_call() {
    let said = written("def wait(n):\n    while n > 5:\n        pass\nwait(1)\nwait(9)\n");
    assert!(said.contains("line 2") && !said.contains("began at 1"), "{said}");
}

#[test]
fn an_exception_of_the_students_own_shows_its_arguments() {
    let rows = trail(&crashed("class Empty(Exception):\n    pass\nitem = 'pen'\nraise Empty(item)\n", ""));
    assert!(rows.contains(&"Empty(item) = Empty('pen')".into()), "{rows:#?}");
}

#[test]
fn a_docstring_is_no_suspect_for_a_line_that_is_missing_below_it() {
    let source = "def add(x, seen=[]):\n    \"Keeps x.\"\n    seen.append(x)\n    return seen\nadd(1)\nprint(add(2))\n";
    let said = told(&tested(source, &[("", "[2]\n")]));
    assert!(said.contains("seen=None") && !said.contains("Keeps x"), "{said}");
}

#[test]
fn a_write_is_not_blamed_for_closing_its_file() {
    let said =
        written("with open('a.txt', 'w') as out:\n    out.write('a')\nfor n in 'bc':\n    out.write(n)\n");
    assert!(said.contains("which has been closed") && !said.contains("%): `out.write('a')`"), "{said}");
    assert!(!said.contains("on line 2: <closed"), "{said}");
}
