//! Seeded random programs: traced, each must behave as it does plain, and the replay must keep in step.

use fastrand::Rng;

use super::behaviour::assert_same;
use super::*;
use crate::run::{Action, Reason};
use crate::syntax::Kind;

const PRELUDE: &str = "\
class Box:
    def __init__(self, v): self.v = v
    def __bool__(self): print('bool'); return bool(self.v)
    def __enter__(self): return self.v
    def __exit__(self, kind, *rest): return kind is KeyError
def say(v, *more, k=1): print(v); return v
def gen(n):
    try:
        for i in range(3): yield n
    finally: print('closed')
";
const NAMES: [&str; 3] = ["a", "b", "c"];

/// `E` is an expression, `N` a name and `B` a block.
const EXPRESSIONS: [&str; 22] = [
    "(E + E) % 7",
    "E // E",
    "(E < E)",
    "(E < E <= E)",
    "(E and E)",
    "(E or E)",
    "(not E)",
    "(E if E else E)",
    "say(E)",
    "say(*[E, E], k=E)",
    "xs[E]",
    "d[E]",
    "d.get(E, E)",
    "box.v",
    "len([i for i in xs if i > E])",
    "sum(i + E for i in xs)",
    "(lambda p, q=E: p - E)(E)",
    "next(gen(E))",
    "len(f'{a + b:>3}{xs[c]}') + E",
    "max(xs[1:] + [E], key=lambda i: -i)",
    "(1 if Box(E) else 0)",
    "{E: 1, 2: E}[2]",
];
const STATEMENTS: [&str; 21] = [
    "N = E",
    "N = N = E",
    "N += E",
    "N, N = E, E",
    "N, *_ = xs",
    "xs[E] = E",
    "d[E] = E",
    "d[1] += E",
    "box.v = E",
    "xs.append(E)",
    "print(E, E)",
    "assert E, E",
    "if E:B",
    "if Box(E) and E:B\nelif E:B\nelse:B",
    "for N in gen(E):L",
    "for N, N in enumerate(xs[:3]):L\nelse:B",
    "while fuel.pop() and E:L",
    "try:B\nexcept (KeyError, ZeroDivisionError):B\nelse:B",
    "try:B\nfinally:B",
    "with Box(E) as N:B",
    "if E: return E",
];

struct Generator(Rng);

impl Generator {
    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.0.usize(..options.len())]
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 || self.0.u8(..3) == 0 {
            return self.pick(&["a", "b", "c", "0", "1", "2"]).into();
        }
        let form = self.pick(&EXPRESSIONS);
        form.chars().map(|part| if part == 'E' { self.expression(depth - 1) } else { part.into() }).collect()
    }

    fn block(&mut self, depth: u32, in_loop: bool) -> String {
        let statements: Vec<_> = (0..self.0.usize(1..4)).map(|_| self.statement(depth, in_loop)).collect();
        statements.join("\n").lines().map(|line| format!("\n    {line}")).collect()
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> String {
        let form = match self.0.u8(..8) {
            0 if in_loop => self.pick(&["if E: break", "if E: continue"]),
            _ => self.pick(&STATEMENTS[..if depth == 0 { 12 } else { STATEMENTS.len() }]),
        };
        let mut parts = form.chars().peekable();
        let mut text = String::new();
        while let Some(part) = parts.next() {
            let is_in_word = parts.peek().is_some_and(char::is_ascii_lowercase);
            text += &match part {
                'E' if !is_in_word => self.expression(2),
                'N' => self.pick(&NAMES).into(),
                'B' if !is_in_word => self.block(depth - 1, in_loop),
                'L' => self.block(depth - 1, true),
                _ => part.into(),
            };
        }
        text
    }

    /// Many small functions, each of which may fail without ending the program.
    fn program(&mut self) -> String {
        let function = |generator: &mut Self| {
            format!(
                "def f(a, b, c, xs, d, box, fuel):{}\n    return a, b, c, xs, d, box.v\n\
                 try: print(f(1, 2, 0, [2, 0, 1], {{0: 1, 1: 2}}, Box(1), [0, 1, 1]))\n\
                 except Exception as error: print(repr(error), error.__traceback__.tb_next.tb_lineno)\n",
                generator.block(3, false)
            )
        };
        (0..25).fold(PRELUDE.to_owned(), |program, _| program + &function(self))
    }
}

/// What each node did, which inference must get as right as logging does.
fn counts(run: &Run, skipped: usize) -> Vec<(Kind, u64, u64)> {
    let nodes = run.program.terms.iter().zip(&run.recording.profiles).skip(skipped);
    nodes.map(|(term, profile)| (term.kind, profile.count, profile.taken)).collect()
}

#[test]
fn traced_equals_plain_and_inferred_equals_logged() {
    let seeds = std::env::var("ROOTWARD_TEST_SEEDS").map_or(6, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let source = Generator(Rng::with_seed(seed)).program();
        let run = assert_same(&[("main.py", &source)], &[], "");
        assert!(run.exception.is_none(), "{source}\n{}", run.stderr.text);
        for event in run.recording.events.iter().filter(|event| event.action != Action::Mutated) {
            let number = |event: &crate::run::Event| event.value.as_ref()?.number;
            let copied = event.linked(Reason::Copy).next().map(|id| &run.recording[id]);
            let line = run.program[event.term].span.line;
            assert!(
                copied.is_none_or(|from| number(from) == number(event) || from.value.is_none()),
                "seed {seed}, line {line}\n{source}"
            );
            let is_name = run.program[event.term].kind == Kind::Name && number(event).is_some();
            assert!(!is_name || !event.links.is_empty(), "seed {seed}, line {line}\n{source}");
        }
        let old = assert_same(&[("main.py", &aged(&source))], &[], "");
        let added = old.program.terms.len() - run.program.terms.len();
        let differing =
            counts(&run, 1).into_iter().zip(counts(&old, 1 + added)).position(|(young, old)| young != old);
        assert_eq!(differing.map(|index| run.program.terms[index + 1].span), None, "seed {seed}\n{source}");
    }
}
