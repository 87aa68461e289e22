//! Holds the two builders equal, and checks what they build.

use std::path::PathBuf;
use std::process::Command;

use super::build::MAX_DEPTH;
use super::*;

pub(crate) fn program(text: &str) -> Program {
    let mut program = Program::default();
    parse(&mut program, "main.py", text).unwrap_or_else(|_| panic!("refused:\n{text}"));
    program
}

/// What the interpreter prints for a script that is given `tree.py`'s functions and `texts`.
pub(crate) fn python(script: &str, texts: &[&str]) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, serde_json::to_vec(texts).unwrap()).unwrap();
    let tree = include_str!("../tracer/python/tree.py");
    let code = format!(
        "{tree}\nimport ast, json, sys\n{script}\n\
         print(json.dumps([answer(text) for text in json.load(open(sys.argv[1], 'rb'))]))"
    );
    let output =
        Command::new("python3").args(["-W", "ignore", "-c", &code]).arg(file.path()).output().unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

/// Each text's dump, or nothing if this interpreter refuses it or is too old to place it well.
fn dumps(texts: &[&str]) -> Vec<String> {
    let script = "
def answer(text):
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return ''
    names = shape(walk(tree))
    misplaced = 'JoinedStr' in names and sys.version_info < (3, 12) or 'alias' in names and sys.version_info < (3, 10)
    return '' if misplaced else dump(tree)";
    python(script, texts)
}

/// The first term on which the builders disagree.
fn difference(text: &str, dump: &str) -> Option<String> {
    let (mut ours, mut theirs) = (Program::default(), Program::default());
    parse(&mut ours, "main.py", text).ok()?;
    from_dump(&mut theirs, "main.py", text, dump).unwrap();
    let id = ours.ids().rfind(|&id| ours.terms.get(id.index()) != theirs.terms.get(id.index()))?;
    Some(format!("{:?}\n{:?}\n{:.200}", ours[id], theirs.terms.get(id.index()), ours.text(id)))
}

const AWKWARD: &[&str] = &[
    "",
    "# only a comment",
    "@first\n@second(1)\ndef f(a, b=(2), /, c: int = 3, *d: str, e, g=4, **h) -> None:\n    pass\n",
    "@wrap\nclass A(B, metaclass=M):\n    async def f(self):\n        await x\n        async for a in b: pass\n",
    "a = (1, 2)\nb = 1, 2,\nc = ((1), (2))\nd = (1), (2)\ne = ()\nfor (i, j), k in x: pass\n[p, *q] = r\n",
    "f(x for x in y)\nf((x for x in y))\nf( (x) for x in (y) )\n(f)(x for x in y # (\n)\nf((x for x in y), 1)\n",
    "if a:\n    pass\nelif b:\n    pass\nelif (c):\n    (d)\nelse:\n    if e: f; g;\n",
    "print((n:=(a+1)), (m := ( # (\n(2))), [y := 1], (k := (1, 2)), (j := (a) + (b)))\n",
    "f'{a} é {b!r:>{width}.{p}} {c = } {d,e} { g , } {(h, i)} {{}}' 'x' f'''\n{j +\n k}\\n{f\"{l}\"}'''\n",
    "f'{sum(x for x in y)} {{1}} { {1}, 2} {(z := (1))}'\n",
    "s = ('a'\n     \"b\" '\\N{DASH SIGN}'[0:0] if 0 else 'c')\n",
    "s = 'a' 'b\\x00\\ud800\\t', b'c' b'd', 1e400, 0x10, 99999999999999999999, 2j, ..., None, True, 0.1\n",
    "ﬁle = 'é😀'; ｘ.ª = ﬁle\n",
    "\x0ca = 1\n\x0c\nb = 2 \x0c+ 3\n",
    "a = 1\r\nb = f'''\r\n{a}'''\rc = 3",
    "import a.b as c, d\nfrom .. import (e as f,)\nfrom .g import *\nglobal h, i\ndel j, k[0]\n",
    "try:\n    pass\nexcept (A, B) as e:\n    raise C from e;\nelse:\n    pass\nfinally:\n    assert a, b\n",
    "with a as b, (c): pass\nwith (a, b): pass\nwith (a as b, c as (d, e)): pass\nwith (a, b) as c: pass\n",
    "x[1:2, ::3], x[:], x[(1):(2)], x[a,], {**a, 1: 2}, {1}, lambda: 0, lambda *, a=1: (a), not -(a) ** (b)\n",
    "{k: v for k, v in d if k if v for z in k}; a < b is not c; a and b or (c); x: int = 1; y += (yield)\n",
    "match a:\n    case 1 | -2 | 'x': pass\n    case [b, *_] | (b, *_) if b: pass\n    case {1: c, **d}: pass\n    case P(e, f=None) as g: pass\n    case (h), i: pass\n    case _: pass\n",
    "type A[T: int, *U, **V] = list[T]\ndef f[T](a: T): pass\n",
];

#[test]
fn the_two_builders_agree() {
    let dumps = dumps(AWKWARD);
    assert!(dumps.iter().filter(|dump| !dump.is_empty()).count() > AWKWARD.len() / 2);
    for (text, dump) in AWKWARD.iter().zip(dumps).filter(|(_, dump)| !dump.is_empty()) {
        program(text);
        if let Some(difference) = difference(text, &dump) {
            panic!("{text}\n{difference}");
        }
    }
}

#[test]
#[ignore = "compares the builders on every .py file in the folder that SCRIPTS names"]
fn the_two_builders_agree_on_a_folder() {
    let folder = PathBuf::from(std::env::var_os("SCRIPTS").unwrap());
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter_map(|path| Some((read_source(&path).ok()?, path))).collect();
    let texts: Vec<_> = files.iter().map(|(text, _)| text.as_str()).collect();
    let mut differing = 0;
    for ((text, path), dump) in files.iter().zip(dumps(&texts)).filter(|(_, dump)| !dump.is_empty()) {
        if parse(&mut Program::default(), "", text).is_err() {
            println!("left to the interpreter: {}", path.display());
        } else if let Some(difference) = difference(text, &dump) {
            println!("{}\n{difference}", path.display());
            differing += 1;
        }
    }
    assert_eq!(differing, 0, "of {}", files.len());
}

#[test]
fn what_the_parser_refuses_is_built_from_the_dump() {
    let text = "if a:\n \tb = 'é' + c\n";
    let mut program = program("first = 1\n");
    let before = program.clone();
    assert!(parse(&mut program, "other.py", text).is_err());
    assert_eq!(program, before);
    let file = from_dump(&mut program, "other.py", text, &dumps(&[text])[0]).unwrap();
    let last = program.ids().next_back().unwrap();
    assert_eq!(program[last].span, Span { file, line: 2, column: 13, end_line: 2, end_column: 14 });
    assert_eq!(program.ancestors(last).last(), Some(program.file(file).root));
}

#[test]
fn forms_that_the_parser_misshapes_are_left_to_the_interpreter() {
    for text in ["x[*a]", "match a, b:\n    case _: pass", "match a,:\n    case _: pass"] {
        assert!(parse(&mut Program::default(), "main.py", text).is_err(), "{text}");
    }
}

#[test]
fn a_header_ends_at_its_colon() {
    let program =
        program("@d\ndef f(a={1: 2}, # b:\n  é=1) :\n  while x[1:]: pass\n  try: y\n  finally: z\n");
    let compounds: Vec<_> = program.ids().filter(|&id| program[id].kind.is_compound()).collect();
    let ends: Vec<_> =
        compounds.iter().map(|&id| program.header(id)).map(|s| (s.end_line, s.end_column)).collect();
    assert_eq!(ends, [(3, 9), (4, 15), (5, 7)]);
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    let deep = 20_000;
    for text in [
        format!("{}1", "-".repeat(deep)),
        format!("1{}", "+1".repeat(deep)),
        format!("{}a{} = 1", "[".repeat(deep), "]".repeat(deep)),
        format!("f'{{{}1}}' )", "~".repeat(deep)),
    ] {
        assert!(parse(&mut Program::default(), "main.py", &text).is_err());
    }
    assert_eq!(program(&format!("1{}", "+1".repeat(MAX_DEPTH - 2))).terms.len(), 2 * MAX_DEPTH - 1);
    // Few interpreters can build a tree that deep, so the last node of a small one is moved down.
    let dump = dumps(&["\n1"]).remove(0);
    let (above, last) = dump.trim_end_matches('\n').rsplit_once("\n2\t").unwrap();
    let dump = format!("{above}\n{}\t{last}", MAX_DEPTH + 1);
    let error = from_dump(&mut Program::default(), "main.py", "\n1", &dump).unwrap_err();
    assert!(error.to_string().starts_with("main.py is nested more than 6000 levels deep near line 2"));
}
