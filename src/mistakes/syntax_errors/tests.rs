//! Each slip, as the interpreter on `PATH` reports it.

use super::*;
use crate::tracer::trace_source;

/// A program, the line to look at, and a piece of the last hint.
const SLIPS: &[(&str, u32, &str)] = &[
    ("if 1 > 0  # a:\n    pass\n", 1, "as: if 1 > 0:  # a:"),
    ("for c in 'a:b'[1:]\n    pass\n", 1, "[1:]:"),
    ("def main:\n    pass\n", 1, "def main():"),
    ("n = int(input('(')\n\nm = 2\nprint(m)\n", 1, "as: n = int(input('('))"),
    ("xs = [1,\n      2\nprint(xs)\n", 1, "line 2 as: 2]"),
    ("if (1 > 0:\n    pass\n", 1, "if (1 > 0):"),
    ("print(1))\n", 1, "or remove this one"),
    ("print(\"Hello, world)\n", 1, "print(\"Hello, world\")"),
    ("n = 1\nprint(Total is\", n)\n", 2, "print(\"Total is\", n)"),
    ("xs = [('red, 3), ('blue', 4)]\n", 1, "[('red', 3), ('blue', 4)]"),
    ("print(\"hi')\n", 1, "print(\"hi\")"),
    ("name input()\n", 1, "name = input()"),
    ("x = 'a'.upper(\ny = 2\n", 1, "upper()"),
    ("print([1, 2)\n", 1, "print([1, 2])"),
    ("print(1]\n", 1, "as: print(1)"),
    ("if max(1, 2, key=abs) = 2:\n    pass\n", 1, "key=abs) == 2:"),
    ("x = 1\nwhile (x = 1):\n    pass\n", 2, "(x == 1)"),
    ("print(“é”)\n", 1, "print(\"é\")"),
    ("print(\"hi”)\n", 1, "print(\"hi\")"),
    ("x = 3 – 1\n", 1, "3 - 1"),
    ("x =\u{a0}1\n", 1, "type them again"),
    ("print('hi)\nprint('ho')\n", 1, "print('hi')"),
    ("print('it's')\n", 1, "print('it\\'s')"),
    ("x = '''a\nb\nc\n", 1, "Put '''"),
    ("if 1:\n        x = 1\n\ty = 2\n", 3, "spaces only"),
    ("if 1:\n    x = 1\n\ty = 2\n", 3, "spaces only"),
    ("if 1:\nx = 1\n", 2, "Indent line 2 four spaces further than line 1"),
    ("x = 1\nif x:\n", 2, "under line 2"),
    ("x = 1\n  y = 2\n", 2, "level with line 1"),
    ("if 1:\n    x = 1\n   y = 2\n", 3, "by 4, like line 2"),
    ("print 'hi', 2\n", 1, "print('hi', 2)"),
    ("if 1:\n    pass\nelse if 2:\n    pass\n", 3, "elif 2:"),
    ("if 1:\n    pass\nelse 2 > 1:\n    pass\n", 3, "elif 2 > 1:"),
    ("if 1:\n    pass\nx = 1\nelse:\n    pass\n", 4, "with its if"),
    ("try:\n    pass\nx = 1\n", 1, "except block"),
    ("While True:\n    pass\n", 1, "while True:"),
    ("improt math\n", 1, "import math"),
    ("class = 3\n", 1, "class_ = 3"),
    ("first name = 'A'\n", 1, "first_name"),
    ("if 1 =< 2:\n    pass\n", 1, "1 <= 2"),
    ("if 1&&2:\n    pass\n", 1, "1 and 2"),
    ("i = 0\ni++\n", 2, "i += 1"),
    ("print('Hi' name)\n", 1, "print('Hi', name)"),
    ("y = 2x\n", 1, "2 * x"),
    ("pip install numpy\n", 1, "terminal"),
    ("return 1\n", 1, "under its def"),
    ("open('C:\\Users')\n", 1, "an r before"),
    ("x = 1 +\n", 1, "the one above it"),
    ("if 1\n    pass\nprint((1)\n", 1, "if 1:"),
];

#[test]
fn each_slip_is_placed_and_mended() {
    let mut wrong = Vec::new();
    for &(source, line, remedy) in SLIPS {
        let explained = explain_syntax_error(&trace_source(source, "")).expect(source);
        if explained.span.unwrap().line != line || !explained.hints[3].contains(remedy) {
            wrong.push(format!("{source}{explained:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn no_text_or_position_gives_a_panic() {
    let mut run = trace_source("(", "");
    let mut random = fastrand::Rng::with_seed(1);
    let pieces: Vec<_> =
        "'|\"|'''|\\|\n|\n| | |\t|#|(|)|[|}|:|=|é|“|\u{a0}|if |else|def |print|x|2|!|++".split('|').collect();
    for _ in 0..20_000 {
        run.program.files[0].text =
            (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let exception = run.exception.as_mut().unwrap();
        exception.span.as_mut().unwrap().line = random.u32(..4);
        let messages = ["invalid syntax", "expected an indented block", "unindent does not match"];
        exception.message = messages[random.usize(..3)].into();
        assert_eq!(explain_syntax_error(&run).unwrap().hints.len(), 4);
    }
}
