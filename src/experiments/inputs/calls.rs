//! First calls of a function: those that the programs spell out, and then guesses from its parameters.

use super::datum::{Datum, Form};
use crate::syntax::{Kind, Literal, Operator, Program, Role, TermId, parse};

const MOST_GUESSES: usize = 300;
/// A sample of each kind of argument, after the words that suggest it in a name or an annotation.
const SAMPLES: [(&str, &str); 10] = [
    ("int n num number k count", "3"),
    ("list lst seq nums numbers values items scores", "[3, 1, 2]"),
    ("str s text string word sentence name line phrase message letter char password", "'ab cae'"),
    ("words names strings lines", "['ab', 'c', 'bea']"),
    ("grid matrix rows table board", "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]"),
    ("pairs records", "[('a', 2), ('b', 1), ('c', 3)]"),
    ("dict d dictionary", "{'a': 2, 'b': 1, 'c': 3}"),
    ("tuple tup", "(3, 1, 2)"),
    ("float", "2.5"),
    ("bool flag is has", "True"),
];

/// For each function of the reference that is to be compared, calls that may suit it, the likeliest first.
/// Those that the student also wrote are compared, since the others may be helpers; or else all.
pub(in crate::experiments) fn calls_of(reference: &Program, student: &Program) -> Vec<Vec<Datum>> {
    let signature =
        |program: &Program, id: TermId| (program[id].name().to_owned(), parameters(program, id).len());
    let own: Vec<_> = functions(student).map(|id| signature(student, id)).collect();
    let (shared, others): (Vec<_>, Vec<_>) =
        functions(reference).partition(|&id| own.contains(&signature(reference, id)));
    let examples = [student, reference].map(with_examples);
    let calls = |function: TermId| {
        let name = reference[function].name();
        let written = examples.iter().flat_map(|program| {
            let calls = program.ids().filter(move |&id| program.callee_name(id) == Some(name));
            calls.filter_map(|call| {
                program.children(call, Role::Args).map(|it| literal(program, it)).collect()
            })
        });
        let arguments = written.chain(guesses(reference, function));
        arguments.map(|arguments| Datum::Group(Form::Call(name.into()), arguments)).collect()
    };
    let is_library =
        reference.files.iter().all(|file| !file.text.contains("print") && !file.text.contains("stdout"));
    (if shared.is_empty() && is_library { others } else { shared }).into_iter().map(calls).collect()
}

fn functions(program: &Program) -> impl Iterator<Item = TermId> {
    let top = program.files.iter().flat_map(|file| program.children(file.root, Role::Body));
    top.filter(|&id| program[id].kind == Kind::FunctionDef && !parameters(program, id).is_empty())
}

/// Those that have no default.
fn parameters(program: &Program, function: TermId) -> Vec<TermId> {
    let Some(all) = program.child(function, Role::Args) else { return Vec::new() };
    let mut named: Vec<_> =
        program.children(all, Role::Posonlyargs).chain(program.children(all, Role::Args)).collect();
    named.truncate(named.len().saturating_sub(program.children(all, Role::Defaults).count()));
    named
}

/// The program, with each of its `>>>` examples as a further file.
fn with_examples(program: &Program) -> Program {
    let mut whole = program.clone();
    for (_, example) in
        program.files.iter().flat_map(|file| file.text.lines()).filter_map(|line| line.split_once(">>> "))
    {
        // One that runs over several lines is left out.
        let _ = parse(&mut whole, "", example);
    }
    whole
}

fn guesses(program: &Program, function: TermId) -> Vec<Vec<Datum>> {
    let compares_text = program.subtree(function).any(|id| {
        let is_compared = || program.ancestors(id).take(2).any(|outer| program[outer].kind == Kind::Compare);
        matches!(program[id].literal, Some(Literal::Str(_))) && is_compared()
    });
    let mut guesses = vec![(0, Vec::new())];
    for parameter in parameters(program, function) {
        let words: Vec<_> = program
            .text(parameter)
            .split(|letter: char| !letter.is_alphabetic())
            .map(str::to_lowercase)
            .collect();
        let is_nested = words.iter().any(|word| ["list", "dict", "tuple"].contains(&word.as_str()));
        let samples = SAMPLES.iter().zip(2..).filter_map(|(&(signs, text), rank)| {
            let is_named = signs.split(' ').any(|sign| words.iter().any(|word| word == sign));
            let is_named = is_named && (!is_nested || text.starts_with(['[', '{', '(']));
            let mut sample = Program::default();
            parse(&mut sample, "", text).ok()?;
            let value = literal(&sample, sample.ids().find(|&id| sample[id].kind.is_expression())?)?;
            Some((
                if is_named {
                    0
                } else if compares_text && text.starts_with('\'') {
                    1
                } else {
                    rank
                },
                value,
            ))
        });
        let longer = samples.flat_map(|(rank, value): (u32, Datum)| {
            guesses.iter().map(move |(sum, earlier): &(u32, Vec<Datum>)| {
                (sum + rank, [&earlier[..], std::slice::from_ref(&value)].concat())
            })
        });
        guesses = longer.collect();
        guesses.sort_by_key(|&(sum, _)| sum);
        guesses.truncate(MOST_GUESSES);
    }
    guesses.into_iter().map(|(_, arguments)| arguments).collect()
}

fn literal(program: &Program, term: TermId) -> Option<Datum> {
    let all =
        |role| program.children(term, role).map(|item| literal(program, item)).collect::<Option<Vec<_>>>();
    Some(match (program[term].kind, &program[term].literal) {
        (_, &Some(Literal::Int(number))) => Datum::Whole(number),
        (_, &Some(Literal::Float(number))) => Datum::Fraction(number),
        (_, &Some(Literal::Bool(truth))) => Datum::Truth(truth),
        (_, Some(Literal::Str(text))) => Datum::Text(text.clone()),
        (Kind::UnaryOp, _) if program[term].operator() == Some(Operator::USub) => {
            match all(Role::Operand)?.pop()? {
                Datum::Whole(number) => Datum::Whole(-number),
                Datum::Fraction(number) => Datum::Fraction(-number),
                _ => return None,
            }
        }
        (Kind::List, _) => Datum::Group(Form::List, all(Role::Elts)?),
        (Kind::Tuple, _) => Datum::Group(Form::Tuple, all(Role::Elts)?),
        (Kind::Dict, _) => {
            let entries = all(Role::Keys)?.into_iter().zip(all(Role::Values)?);
            Datum::Group(
                Form::Dict,
                entries.map(|(key, value)| Datum::Group(Form::Entry, vec![key, value])).collect(),
            )
        }
        _ => return None,
    })
}
