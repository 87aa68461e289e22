//! What edits are made of: the program's names and constants, the run's values, and the expected output.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::mistakes::kit::difference::Difference;
use crate::mistakes::kit::prelude::*;
use crate::run::Value;
use crate::suite::TestResult;
use crate::syntax::Literal;

/// How many of each kind of ingredient are kept, and how many values at each end of a node's life.
const MOST_OF_EACH: usize = 10;
const VALUES_AT_EACH_END: usize = 5;
const LONGEST_TEXT: usize = 80;
const LONGEST_PHRASE: usize = 30;

pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    /// Where it first gets a value.
    pub(super) binding: Node<'a>,
    /// The function, comprehension or module that it belongs to.
    home: Node<'a>,
    pub(super) values: Vec<&'a Value>,
    pub(super) is_read: bool,
}

impl Variable<'_> {
    pub(super) fn kind(&self) -> Option<ValueKind> {
        self.values.last().map(|value| value.kind)
    }
}

pub(in crate::experiments) struct Pantry<'a> {
    pub(in crate::experiments) scene: Scene<'a>,
    pub(in crate::experiments) difference: Option<Difference<'a>>,
    /// Whether the failing test typed more than the program read, as after an answer that it should have refused.
    pub(in crate::experiments) has_unread_input: bool,
    /// The runs of the other failing tests.
    other_runs: Vec<&'a Run>,
    variables: Vec<Variable<'a>>,
    /// Short expressions that the student wrote, such as `len(marks)`.
    phrases: Vec<Node<'a>>,
    literals: FxHashSet<&'a str>,
    pub(super) numbers: Vec<f64>,
    pub(super) strings: Vec<&'a str>,
    /// The lines and words that failing tests expected and did not get.
    pub(super) wanted: Vec<&'a str>,
    /// The lines and words that the run read, and any key that it looked for.
    pub(super) typed: Vec<&'a str>,
}

/// A few of the values that a node had, each once, with the latest last.
pub(super) fn values_of<'a>(node: Node<'a>) -> Vec<&'a Value> {
    let gives = |seen: &Seen| matches!(seen.action, Action::Evaluated | Action::Bound);
    let values = || node.events().filter(gives).filter_map(Seen::value);
    let mut kept: Vec<&Value> = Vec::new();
    for value in values().rev().take(VALUES_AT_EACH_END).chain(values().take(VALUES_AT_EACH_END)) {
        if kept.iter().all(|known| known.text != value.text) {
            kept.insert(0, value);
        }
    }
    kept
}

pub(super) fn number_in(node: Node) -> Option<f64> {
    match node.literal {
        Some(Literal::Float(number)) => Some(number),
        _ => node.integer().map(|number| number as f64),
    }
}

/// The first few that differ.
pub(super) fn few<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() == MOST_OF_EACH {
            break;
        } else if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn lines_and_words<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> impl Iterator<Item = &'a str> {
    let words = lines.clone().flat_map(|line| line.split([' ', ',', ':', '\'', '[', ']']));
    lines.chain(words).filter(|text| !text.is_empty() && text.len() <= LONGEST_TEXT)
}

impl<'a> Pantry<'a> {
    pub(in crate::experiments) fn new(scene: Scene<'a>, tests: &'a [TestResult]) -> Self {
        let (run, difference) = (scene.run, Difference::of(&scene));
        let failing = tests.iter().filter(|test| test.outcome.is_failure()).take(3);
        let missing = failing.clone().flat_map(|test| {
            let lines = test.expected.lines().take(100).map(str::trim_end);
            let missing = lines.filter(|&line| test.actual.lines().all(|got| got.trim_end() != line));
            missing
                .take(2)
                .map(|line| without_prompts(run, line))
                .filter(|line| !repeats_input(line, &test.given))
        });
        let is_literal =
            |word: &&str| !word.is_empty() && tests.iter().all(|test| !repeats_input(word, &test.given));
        let first = difference.map(|difference| difference.wanted).filter(is_literal);
        // The recording has secrets hidden, where the raw input has not.
        let read = reached(run, Kind::Call).filter(|call| call.calls(&["input"])).flat_map(values_of);
        let key = scene.raised(&[KeyError]).and_then(Seen::indexing).and_then(|(_, key)| key.value());
        let sought = reached(run, Kind::Compare)
            .filter(|it| it.tests_membership())
            .filter_map(|it| it.child(Role::Left)?.value());
        let read: Vec<_> =
            key.into_iter().chain(read).chain(sought).filter_map(|value| value.string.as_deref()).collect();
        let mut texts = FxHashSet::default();
        let is_phrase = |node: &Node| {
            matches!(node.kind, Kind::Subscript | Kind::BinOp | Kind::Attribute) || node.calls(&["len"])
        };
        Self {
            scene,
            difference,
            other_runs: failing.skip(1).filter_map(|test| test.run.as_ref()).collect(),
            has_unread_input: TestResult::left_input_unread(tests),
            variables: variables(run),
            phrases: (nodes(run).filter(is_phrase))
                .filter(|node| node.is_read() && node.call().is_none() && node.bytes.len() <= LONGEST_PHRASE)
                .filter(|node| texts.insert((node.scope().id, node.text())))
                .collect(),
            literals: nodes(run).filter_map(Node::string).collect(),
            numbers: few(nodes(run).filter_map(number_in).filter(|number| number.abs() > 2.0)),
            strings: few(nodes(run).filter(|node| is_data(*node)).filter_map(Node::string)),
            wanted: few(first.into_iter().chain(lines_and_words(missing))),
            typed: few(lines_and_words(read.into_iter())),
        }
    }

    /// The variables that hold data and could be read at a node, the last to be bound first.
    pub(super) fn variables_at(&self, node: Node<'a>) -> Vec<&Variable<'a>> {
        let statement = node.statement();
        let is_set = |variable: &Variable| match variable.home {
            home if home.kind.is_comprehension() || home != node.scope() => true,
            _ if variable.binding.statement() == statement => node.kind.is_statement(),
            _ => variable.binding.id < node.id,
        };
        let visible = self.variables.iter().filter(|it| it.home.contains(node) && is_set(it));
        let mut visible: Vec<_> = visible.collect();
        visible.sort_by_key(|it| std::cmp::Reverse((it.home.id, it.binding.id)));
        visible.truncate(MOST_OF_EACH);
        visible
    }

    /// The last text that a node gave in each of the other failing tests.
    pub(super) fn texts_elsewhere(&self, node: Node) -> Vec<&'a str> {
        let is_shared = |run: &&&Run| run.program.shares(&node.run.program, node.id);
        let last = |run: &&'a Run| nodes(run).next()?.at(node.id).value()?.string.as_deref();
        self.other_runs.iter().filter(is_shared).filter_map(last).collect()
    }

    /// Whether the program has this text as a literal.
    pub(super) fn is_literal(&self, text: &str) -> bool {
        self.literals.contains(text)
    }

    /// The nearest phrases of a node's own function.
    pub(super) fn phrases_at(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let own = self.phrases.iter().filter(|it| it.scope() == node.scope() && !it.reads_like(node));
        let mut own: Vec<_> = own.copied().filter(|it| !node.contains(*it)).collect();
        own.sort_by_key(|phrase| phrase.id.0.abs_diff(node.id.0));
        own.truncate(MOST_OF_EACH);
        own
    }

    /// What stands between the words of the expected line.
    pub(super) fn separators(&self) -> Vec<&'a str> {
        let line = self.difference.map_or("", |difference| difference.wanted_line);
        let gaps = line.split(char::is_alphanumeric).filter(|gap| (1..=3).contains(&gap.len()));
        few(gaps).into_iter().take(3).collect()
    }

    /// The number that the first wrong word should have been, then the one that it was.
    pub(super) fn aim(&self) -> Option<(f64, f64)> {
        self.difference?.numbers()
    }

    pub(super) fn is_wanted(&self, number: f64) -> bool {
        self.difference.is_some_and(|difference| difference.is_wanted(number))
    }

    /// Whether the wrong line lacks this text, and the expected one has it.
    pub(super) fn is_wanted_text(&self, text: &str) -> bool {
        self.difference.is_some_and(|it| it.wanted_line.contains(text) && !it.got_line.contains(text))
    }
}

/// The program asks its own questions, so an edit must not print them again.
fn without_prompts<'a>(run: &Run, line: &'a str) -> &'a str {
    let prompts = run.recording.printed.iter().filter(|piece| piece.is_prompt).take(MOST_OF_EACH);
    prompts.fold(line, |rest, prompt| rest.strip_prefix(&prompt.text).unwrap_or(rest))
}

/// A line that holds a long word of the input was worked out from it, and is no literal to write in.
fn repeats_input(line: &str, given: &str) -> bool {
    line.split(|mark: char| !mark.is_alphanumeric()).any(|word| word.len() > 5 && given.contains(word))
}

/// Whether a literal is neither a prompt nor a note.
fn is_data(node: Node) -> bool {
    !node.is_discarded() && !node.parent().is_some_and(|parent| parent.calls(&["input"]))
}

fn variables(run: &Run) -> Vec<Variable<'_>> {
    let mut variables: Vec<Variable> = Vec::new();
    let mut places = FxHashMap::default();
    for node in nodes(run).filter(|node| matches!(node.kind, Kind::Name | Kind::Arg)) {
        let Some(name) = node.bound_name() else { continue };
        let clause = node.ancestors().find(|outer| outer.is(Kind::Comprehension));
        let home = clause.and_then(Node::parent).unwrap_or(node.scope());
        let place = *places.entry((home.id, name)).or_insert_with(|| {
            variables.push(Variable { name, binding: node, home, values: Vec::new(), is_read: false });
            variables.len() - 1
        });
        variables[place].values.extend(values_of(node));
    }
    for node in nodes(run).filter(|node| node.is(Kind::Name) && node.is_read()) {
        if let Some(&place) = node.ancestors().find_map(|home| places.get(&(home.id, node.name()))) {
            variables[place].is_read = true;
            variables[place].values.extend(node.value());
        }
    }
    variables
        .retain(|it| !matches!(it.kind(), Some(ValueKind::Function | ValueKind::Class | ValueKind::Module)));
    variables.retain(|it| !it.home.is(Kind::ClassDef) && it.name != "_");
    variables
}
