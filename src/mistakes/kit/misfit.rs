//! Which value a failed operation could not use, and what it needed instead.
//!
//! One mistake can surface in many operations. Entries therefore ask for the misfit and follow it
//! back, rather than match the form of the failing line.

use super::node::{Node, nodes};
use super::scene::Scene;
use super::seen::Seen;
use crate::language::ExceptionKind::*;
use crate::run::{Reason, ValueKind};
use crate::syntax::{Context, Kind, Operator, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Number,
    Integer,
    Text,
    /// Something to count, search or go through.
    Items,
    /// Something to index.
    Positions,
    /// Something whose items can be replaced.
    Changeable,
    Callable,
    Hashable,
    /// Something with the attribute that was asked for.
    Attribute,
    /// Something of the kind that is on the other side.
    Like(ValueKind),
    Unknown,
}

#[derive(Clone, Copy)]
pub(crate) struct Misfit<'a> {
    pub(crate) value: Seen<'a>,
    pub(crate) need: Need,
    pub(crate) failure: Seen<'a>,
}

impl Misfit<'_> {
    pub(crate) fn needs_number(self) -> bool {
        matches!(self.need, Need::Number | Need::Integer)
    }

    pub(crate) fn needs_container(self) -> bool {
        matches!(self.need, Need::Items | Need::Positions | Need::Changeable)
    }

    /// Whether a value of this kind would have done.
    pub(crate) fn would_fit(self, kind: ValueKind) -> bool {
        use ValueKind::*;
        match self.need {
            Need::Number => matches!(kind, Int | Float),
            Need::Integer => kind == Int,
            Need::Text => kind == Str,
            Need::Items | Need::Positions => matches!(kind, List | Tuple | Dict | Str),
            Need::Changeable => matches!(kind, List | Dict),
            Need::Hashable => matches!(kind, Int | Str | Tuple),
            Need::Callable => kind == Function,
            Need::Attribute => {
                has_method(kind, self.attribute()) || kind == Instance && self.wants_instance()
            }
            Need::Like(other) => kind == other,
            Need::Unknown => false,
        }
    }

    /// Whether one of the student's classes has the missing attribute.
    pub(crate) fn wants_instance(self) -> bool {
        let defines =
            |it: Node| it.class().is_some() || it.is(Kind::Attribute) && it.context == Context::Store;
        nodes(self.value.node().run).any(|it| it.name() == self.attribute() && defines(it))
    }

    /// The attribute that it lacked, or the empty string.
    pub(crate) fn attribute(&self) -> &str {
        if self.need == Need::Attribute { self.failure.node().name() } else { "" }
    }
}

const WANT_INTEGERS: &[&str] =
    &["range", "chr", "randint", "randrange", "factorial", "bin", "hex", "pop", "zfill"];

#[rustfmt::skip]
const WANT_NUMBERS: &[&str] = &[
    "abs", "round", "pow", "divmod", "sqrt", "floor", "ceil", "log", "sin", "cos", "tan", "exp", "radians",
    "sleep", "uniform", "int", "float",
];

#[rustfmt::skip]
const WANT_ITEMS: &[&str] = &[
    "len", "sum", "max", "min", "sorted", "reversed", "list", "set", "tuple", "dict", "enumerate", "zip",
    "map", "filter", "any", "all", "join", "extend", "update", "choice", "shuffle", "sample", "writerow",
    "writelines",
];

#[rustfmt::skip]
const WANT_TEXT: &[&str] = &[
    "write", "replace", "count", "find", "index", "split", "strip", "startswith", "endswith", "ord", "open",
    "loads", "search", "match", "findall", "sub", "strptime", "eval",
];

impl<'a> Scene<'a> {
    /// The first value that the failed operation could not use and that `accept` takes.
    pub(crate) fn misfit(&self, accept: impl Fn(Misfit<'a>) -> bool) -> Option<Misfit<'a>> {
        self.misfits().into_iter().find(|&misfit| accept(misfit))
    }

    pub(crate) fn misfits(&self) -> Vec<Misfit<'a>> {
        let Some(failure) = self.crash() else { return Vec::new() };
        let needs = match self.exception_kind() {
            Some(TypeError | AttributeError) => self.needs(failure),
            Some(ValueError) if self.message().contains("format code") => self.unformattable(failure),
            _ => None,
        };
        needs.into_iter().flatten().map(|(value, need)| Misfit { value, need, failure }).collect()
    }

    /// The failed call, if it was given the wrong number of arguments or an unknown keyword.
    pub(crate) fn refused_call(&self) -> Option<Seen<'a>> {
        let failure = self.raised(&[TypeError]).filter(|failure| failure.node().is(Kind::Call))?;
        let message = self.message();
        let words = ["missing", "takes", "expected", "keyword", "multiple values", "must have", "needs an"];
        let is_about_count = message.contains("argument") && words.iter().any(|word| message.contains(word));
        is_about_count.then_some(failure)
    }

    /// Whether the message has this type's name as a word.
    pub(crate) fn names_type(&self, type_name: &str) -> bool {
        let mut words = self.message().split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        !type_name.is_empty() && words.any(|word| word == type_name)
    }

    /// The values of one type that were put into containers on the way to the failure, nearest first.
    pub(crate) fn members(&self, type_name: &str) -> Vec<Seen<'a>> {
        let is_member = |node: Node| {
            node.parent().is_some_and(|parent| match node.role {
                Role::Elts | Role::Elt => true,
                Role::Values => parent.is(Kind::Dict),
                Role::Args => parent.calls(&["append", "add", "insert"]),
                Role::Value => parent.assignment().is_some_and(|(target, _)| target.is(Kind::Subscript)),
                _ => false,
            })
        };
        self.causes().filter(|event| event.type_name() == type_name && is_member(event.node())).collect()
    }

    fn needs(&self, failure: Seen<'a>) -> Option<Vec<(Seen<'a>, Need)>> {
        let node = failure.node();
        let only = |role, need| Some(vec![(failure.part(node.child(role)?)?, need)]);
        let message = self.message();
        match node.kind {
            _ if node.role == Role::Iter && failure.linked(Reason::Operand).any(|it| it.node() == node) => {
                Some(vec![(failure.part(node)?, Need::Items)])
            }
            Kind::AugAssign if message.contains("item assignment") || message.contains("subscriptable") => {
                subscript(failure, node.child(Role::Target)?)
            }
            Kind::Delete => subscript(failure, node.child(Role::Targets)?),
            Kind::BinOp | Kind::AugAssign | Kind::Compare => operands(failure.sides()?, node),
            // A chained comparison that fails half-way is reported at the operand that it never reached.
            _ if message.contains("not supported between")
                && !node.calls(&["sorted", "sort", "max", "min"]) =>
            {
                let later =
                    std::iter::once(node).chain(node.ancestors()).find(|it| it.role == Role::Comparators)?;
                let (middle, chain) = (later.previous()?, later.parent()?);
                let first = middle.previous().or(chain.child(Role::Left))?;
                operands((failure.part(first)?, Operator::Lt, failure.part(middle)?), chain)
            }
            Kind::UnaryOp => only(Role::Operand, Need::Number),
            Kind::Attribute => only(Role::Value, Need::Attribute),
            Kind::Subscript => subscript(failure, node),
            Kind::For | Kind::Comprehension => only(Role::Iter, Need::Items),
            Kind::Starred => only(Role::Value, Need::Items),
            Kind::Tuple | Kind::List => {
                let value = failure.linked(Reason::Operand).next()?;
                (value.node().role != Role::Iter).then(|| vec![(value, Need::Items)])
            }
            Kind::Call if self.refused_call().is_none() => self.call(failure),
            Kind::JoinedStr => self.unformattable(failure),
            Kind::Dict | Kind::Set | Kind::SetComp | Kind::DictComp => {
                Some(self.named(failure, Need::Hashable))
            }
            _ => Some(self.named(failure, Need::Unknown)),
        }
    }

    fn named(&self, failure: Seen<'a>, need: Need) -> Vec<(Seen<'a>, Need)> {
        let values = failure.linked(Reason::Operand).filter(|value| self.names_type(value.type_name()));
        values.map(|value| (value, need)).collect()
    }

    fn unformattable(&self, failure: Seen<'a>) -> Option<Vec<(Seen<'a>, Need)>> {
        let node = failure.node().held_by(Kind::JoinedStr, Role::Values).unwrap_or(failure.node());
        let given = node.children(Role::Values).chain(node.arguments()).filter_map(|part| failure.part(part));
        let mut values: Vec<_> = given.filter(|value| self.names_type(value.type_name())).collect();
        if node.is(Kind::JoinedStr) {
            values.retain(|value| value.node().following_text().starts_with(':'));
        }
        let value = values.pop()?;
        Some(vec![(value, if value.is(ValueKind::Float) { Need::Integer } else { Need::Number })])
    }

    fn call(&self, failure: Seen<'a>) -> Option<Vec<(Seen<'a>, Need)>> {
        let node = failure.node();
        let callee = failure.part(node.child(Role::Func)?);
        let is_callable = |value: &Seen| matches!(value.kind(), ValueKind::Function | ValueKind::Class);
        if self.message().contains("not callable") {
            let keywords = node.children(Role::Keywords).filter_map(|keyword| keyword.child(Role::Value));
            let given = keywords.chain(node.arguments()).filter_map(|part| failure.part(part));
            let mut values = callee.into_iter().chain(given).filter(|value| !is_callable(value));
            return Some(vec![(values.find(|value| self.names_type(value.type_name()))?, Need::Callable)]);
        }
        let arguments = node.arguments().into_iter().filter_map(|argument| failure.part(argument));
        let is_mapping = node.calls(&["map", "filter"]);
        let needs = arguments.skip(usize::from(is_mapping)).enumerate();
        Some(
            needs
                .filter_map(|(position, value)| Some((value, self.argument(node, position, value)?)))
                .collect(),
        )
    }

    /// What a library function needed in place of this argument, if it is to blame.
    fn argument(&self, call: Node, position: usize, value: Seen) -> Option<Need> {
        use ValueKind::*;
        let is_named = self.names_type(value.type_name());
        let is_integer = matches!(value.kind(), Int | Bool);
        if self.message().contains("unhashable") {
            is_named.then_some(Need::Hashable)
        } else if call.calls(WANT_INTEGERS)
            || call.calls(&["insert"]) && position == 0
            || call.calls(&["round", "sample"]) && position == 1
        {
            (!is_integer).then_some(Need::Integer)
        } else if call.calls(&["max", "min"]) && call.arguments().len() > 1 {
            (!value.is_number()).then_some(Need::Number)
        } else if call.calls(WANT_NUMBERS) {
            let converts_text = call.calls(&["int", "float"]) && value.is(Str);
            (!value.is_number() && !converts_text).then_some(Need::Number)
        } else if call.calls(WANT_ITEMS) {
            let is_plain = value.length().is_none() && !matches!(value.kind(), Iterator | File);
            let needs_more = call.calls(&["len", "reversed", "choice", "shuffle", "sample"]);
            let is_unfit = is_plain || needs_more && matches!(value.kind(), Iterator | File | Set | Dict);
            let is_fixed = call.calls(&["shuffle"]) && matches!(value.kind(), Str | Tuple | Range);
            (is_unfit || is_fixed).then_some(if is_fixed { Need::Changeable } else { Need::Items })
        } else if call.calls(WANT_TEXT) {
            (!value.is(Str)).then_some(Need::Text)
        } else if self.message().contains("integer") {
            (is_named && !is_integer).then_some(Need::Integer)
        } else {
            is_named.then_some(if value.is(Str) && conversion(value).is_some() {
                Need::Number
            } else {
                Need::Unknown
            })
        }
    }
}

fn operands<'a>(sides: (Seen<'a>, Operator, Seen<'a>), node: Node) -> Option<Vec<(Seen<'a>, Need)>> {
    use ValueKind::*;
    let (left, operator, right) = sides;
    if matches!(operator, Operator::In | Operator::NotIn) {
        return Some(vec![match right.kind() {
            Str => (left, Need::Text),
            Dict | Set => (left, Need::Hashable),
            _ => (right, Need::Items),
        }]);
    }
    if operator == Operator::Mod && left.string().is_some_and(|text| text.contains('%')) {
        return Some(if right.is_number() || right.is(Tuple) {
            Vec::new()
        } else {
            vec![(right, Need::Number)]
        });
    }
    let is_odd = |value: Seen| matches!(value.kind(), None | Function | Class | Module | Iterator | File);
    let joins = operator == Operator::Add;
    let compares = node.is(Kind::Compare);
    let need = |value: Seen, other: Seen| match (value.kind(), other.kind()) {
        _ if is_odd(other) && !is_odd(value) => Option::None,
        (Float, Str | List) if operator == Operator::Mult => Some(Need::Integer),
        (Int | Float | Bool, Str) => (joins || compares && conversion(other).is_some()).then_some(Need::Text),
        (Int | Float | Bool, List | Tuple) if joins => Some(Need::Like(other.kind())),
        (Int | Float | Bool, _) => Option::None,
        (_, Int | Float | Bool) => Some(Need::Number),
        (Str, _) if !joins && !compares => Some(Need::Number),
        (Str, Instance | Other | Dict) => Option::None,
        (_, Str) => Some(if joins || compares { Need::Text } else { Need::Number }),
        (_, kind) => Some(Need::Like(kind)),
    };
    let sides = [(left, need(left, right)), (right, need(right, left))];
    Some(sides.into_iter().filter_map(|(value, need)| Some((value, need?))).collect())
}

fn subscript<'a>(failure: Seen<'a>, node: Node<'a>) -> Option<Vec<(Seen<'a>, Need)>> {
    use ValueKind::*;
    let (container, index) = node.indexing()?;
    let is_change = node.context != Context::Load;
    let container = failure.part(container)?;
    let bounds = if index.is(Kind::Slice) { index.children.clone() } else { vec![index.id] };
    let bounds = bounds.into_iter().filter_map(|bound| failure.part(index.at(bound)));
    Some(match container.kind() {
        Str | Tuple | Range if is_change => vec![(container, Need::Changeable)],
        Str | Tuple | Range | List => bounds
            .filter(|bound| !matches!(bound.kind(), Int | Bool))
            .map(|bound| (bound, Need::Integer))
            .collect(),
        Dict if !index.is(Kind::Slice) => bounds.map(|key| (key, Need::Hashable)).collect(),
        _ => vec![(container, Need::Positions)],
    })
}

pub(crate) fn has_method(kind: ValueKind, method: &str) -> bool {
    let methods = match kind {
        ValueKind::Str => {
            "split strip rstrip lstrip lower upper title capitalize replace startswith \
            endswith isdigit isalpha isupper islower isnumeric isalnum isspace casefold find format splitlines count index"
        }
        ValueKind::List => "append extend insert remove pop sort reverse index count clear copy",
        ValueKind::Dict => "get keys values items update pop setdefault clear copy",
        ValueKind::Set => "add discard remove update union intersection difference",
        ValueKind::File => "read readline readlines write writelines close",
        _ => "",
    };
    methods.split_whitespace().any(|name| name == method)
}

/// `int` or `float`, if the value is text that spells a number.
pub(crate) fn conversion(text: Seen) -> Option<&'static str> {
    let text = text.string()?.trim();
    let is_decimal = text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.parse::<i64>().is_ok() { Some("int") } else { is_decimal.then_some("float") }
}
