//! Edits of the student's code that keep its brackets and indentation sound.

use std::fmt::Display;
use std::ops::Range;

use super::node::Node;
use crate::syntax::{Edit, Kind, Operator, Role};

/// One change to a program. An empty one stands for "no edit is known".
pub(crate) type Fix = Vec<Edit>;

impl<'a> Node<'a> {
    fn source(self) -> &'a str {
        &self.run.program.file_of(self.id).text
    }

    /// Replaces a range of bytes in this node's file.
    pub(crate) fn splice(self, bytes: Range<usize>, text: impl Display) -> Fix {
        vec![Edit { file: self.span.file, bytes, text: text.to_string() }]
    }

    /// Replaces it with text that needs no brackets here: a name, a call, or a statement.
    pub(crate) fn replace(self, text: impl Display) -> Fix {
        self.splice(self.bytes.clone(), text)
    }

    /// Replaces it with an operation, in brackets if its surroundings could bind more tightly.
    pub(crate) fn replace_grouped(self, text: impl Display) -> Fix {
        let is_tight = self.parent().is_some_and(|parent| match parent.kind {
            Kind::BinOp | Kind::UnaryOp | Kind::Attribute | Kind::Starred | Kind::Await => true,
            Kind::Subscript => self.role == Role::Value,
            Kind::Call => self.role == Role::Func,
            _ => false,
        });
        if is_tight { self.replace(format!("({text})")) } else { self.replace(text) }
    }

    /// Replaces it with another expression, such as one of its own parts.
    pub(crate) fn replace_with(self, other: Self) -> Fix {
        if other.is_atom() { self.replace(other) } else { self.replace_grouped(other.item()) }
    }

    fn is_bare_tuple(self) -> bool {
        self.is(Kind::Tuple)
            && self.child(Role::Elts).is_some_and(|first| first.bytes.start == self.bytes.start)
    }

    fn is_atom(self) -> bool {
        use Kind::*;
        !self.is_bare_tuple()
            && !matches!(self.kind, BinOp | BoolOp | UnaryOp | Compare | IfExp | Lambda | NamedExpr | Await)
    }

    /// Its text, fit to stand beside any operator or before a dot.
    pub(crate) fn atom(self) -> String {
        if self.is_atom() { self.to_string() } else { format!("({self})") }
    }

    /// Its text, fit to stand between commas.
    pub(crate) fn item(self) -> String {
        if self.is_bare_tuple() { self.atom() } else { self.to_string() }
    }

    /// `x` becomes `function(x)`.
    pub(crate) fn wrap(self, function: &str) -> Fix {
        match self.kind {
            // As a call's only argument, a generator shares the call's brackets.
            Kind::GeneratorExp => self.replace(format!("({function}{self})")),
            _ => self.replace(format!("{function}({})", self.item())),
        }
    }

    /// `x` becomes `[x]`.
    pub(crate) fn enlist(self) -> Fix {
        self.replace(format!("[{}]", self.item()))
    }

    /// `x` becomes `x.strip()`, `x[0]` or `x()`.
    pub(crate) fn append(self, suffix: impl Display) -> Fix {
        self.replace(format!("{}{suffix}", self.atom()))
    }

    /// `f(x)` becomes `x`.
    pub(crate) fn unwrap_call(self) -> Fix {
        self.argument(0).map(|argument| self.replace_with(argument)).unwrap_or_default()
    }

    /// The term that [`Node::shift`] changes, as a tree diff sees it.
    pub(crate) fn shifted_term(self, amount: i64) -> Self {
        match self.offset() {
            Some((_, offset)) if offset + amount != 0 => self.child(Role::Right).unwrap_or(self),
            _ => self,
        }
    }

    /// `x + 2` as `x` and 2; `x - 1` as `x` and -1.
    pub(crate) fn offset(self) -> Option<(Self, i64)> {
        let (base, operator, amount) = self.of_kind(Kind::BinOp)?.sides()?;
        let amount = i64::from(i32::try_from(amount.integer()?).ok()?);
        match operator {
            Operator::Add => Some((base, amount)),
            Operator::Sub => Some((base, -amount)),
            _ => None,
        }
    }

    /// Adds to a number as a person would: `3` becomes `2`, `n + 1` becomes `n`, `n` becomes `n - 1`.
    pub(crate) fn shift(self, amount: i64) -> Fix {
        if let Some(number) = self.integer() {
            return self.replace(number.saturating_add(amount));
        }
        let (base, offset) = self.offset().unwrap_or((self, 0));
        let is_arithmetic = base.is(Kind::BinOp);
        let text = if is_arithmetic { base.to_string() } else { base.atom() };
        match offset.saturating_add(amount) {
            0 => self.replace_with(base),
            total if total > 0 => self.replace_grouped(format!("{text} + {total}")),
            total => self.replace_grouped(format!("{text} - {}", total.unsigned_abs())),
        }
    }

    /// Changes the operator between two sides.
    pub(crate) fn set_operator(self, operator: Operator) -> Fix {
        let edit = || {
            let (left, old, right) = self.sides()?;
            let gap = self.source().get(left.bytes.end..right.bytes.start)?;
            let start = left.bytes.end + gap.find(old.symbol())?;
            Some(self.splice(start..start + old.symbol().len(), operator.symbol()))
        };
        edit().unwrap_or_default()
    }

    /// Exchanges `<` and `<=`, or `>` and `>=`, in a comparison's last link.
    pub(crate) fn toggle_boundary(self) -> Fix {
        let edit = || {
            let old = *self.of_kind(Kind::Compare)?.operators.last()?;
            let new = match old {
                Operator::Lt => Operator::LtE,
                Operator::LtE => Operator::Lt,
                Operator::Gt => Operator::GtE,
                Operator::GtE => Operator::Gt,
                _ => return None,
            };
            let limit = self.children(Role::Comparators).next_back()?;
            let start = self.source()[..limit.bytes.start].rfind(old.symbol())?;
            Some(self.splice(start..start + old.symbol().len(), new.symbol()))
        };
        edit().unwrap_or_default()
    }

    /// Changes the identifier of a name, attribute, parameter, keyword, `def` or `class`.
    pub(crate) fn set_name(self, name: &str) -> Fix {
        let (text, old) = (self.text(), self.name());
        let offset = match self.kind {
            Kind::Attribute => text.rfind(old),
            Kind::FunctionDef | Kind::AsyncFunctionDef | Kind::ClassDef | Kind::ImportFrom => {
                text.find(&format!(" {old}")).map(|space| space + 1)
            }
            _ => text.find(old),
        };
        let start = offset.map(|offset| self.bytes.start + offset);
        start.map(|start| self.splice(start..start + old.len(), name)).unwrap_or_default()
    }

    /// Renames the variable that this node names, wherever it is used.
    pub(crate) fn rename(self, name: &str) -> Fix {
        self.namesakes().into_iter().flat_map(|node| node.set_name(name)).collect()
    }

    /// Exchanges two nodes' text.
    pub(crate) fn swap(self, other: Self) -> Fix {
        [self.replace(other), other.replace(self)].concat()
    }

    /// Rewrites a call with these positional arguments, keeping its keywords.
    pub(crate) fn set_arguments(self, arguments: impl IntoIterator<Item = impl Display>) -> Fix {
        let Some(callee) = self.child(Role::Func) else { return Fix::new() };
        let keywords = self.children(Role::Keywords).map(|keyword| keyword.to_string());
        let all: Vec<_> = arguments.into_iter().map(|text| text.to_string()).chain(keywords).collect();
        self.replace(format!("{}({})", callee.atom(), all.join(", ")))
    }

    pub(crate) fn insert_argument(self, position: usize, text: impl Display) -> Fix {
        let mut arguments: Vec<_> = self.arguments().iter().map(Node::to_string).collect();
        arguments.insert(position.min(arguments.len()), text.to_string());
        self.set_arguments(arguments)
    }

    /// Adds a parameter to a `def`.
    pub(crate) fn insert_parameter(self, position: usize, text: &str) -> Fix {
        let parameters = self.parameters();
        if let Some(following) = parameters.get(position) {
            return self.splice(following.bytes.start..following.bytes.start, format!("{text}, "));
        }
        let has_more = self.child(Role::Args).is_some_and(|list| list.children.len() > parameters.len());
        match (parameters.last(), self.text().find('(')) {
            (Some(last), _) if !has_more => self.splice(last.bytes.end..last.bytes.end, format!(", {text}")),
            (None, Some(bracket)) => {
                let start = self.bytes.start + bracket + 1;
                self.splice(start..start, if has_more { format!("{text}, ") } else { text.to_owned() })
            }
            _ => Fix::new(),
        }
    }

    /// Removes an argument, parameter or item, with its comma.
    pub(crate) fn remove_item(self) -> Fix {
        let only_comma = |gap: Range<usize>| self.source().get(gap).is_some_and(|gap| gap.trim() == ",");
        match (self.previous(), self.next()) {
            (_, Some(next)) if only_comma(self.bytes.end..next.bytes.start) => {
                self.splice(self.bytes.start..next.bytes.start, "")
            }
            (Some(previous), None) if only_comma(previous.bytes.end..self.bytes.start) => {
                self.splice(previous.bytes.end..self.bytes.end, "")
            }
            (None, None) if !self.source()[self.bytes.end..].starts_with([',', '=']) => self.replace(""),
            _ => Fix::new(),
        }
    }

    /// The whole lines that a statement lies on, with its decorators and the last line end.
    fn lines(self) -> Range<usize> {
        let source = self.source();
        let first = self.child(Role::DecoratorList).unwrap_or(self).bytes.start;
        let start = source[..first].rfind('\n').map_or(0, |end| end + 1);
        start..source[self.bytes.end..].find('\n').map_or(source.len(), |end| self.bytes.end + end + 1)
    }

    pub(crate) fn indentation(self) -> &'a str {
        let line = &self.source()[self.lines().start..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Whether no other statement shares its lines, so that they can be moved as they are.
    fn stands_alone(self) -> bool {
        let lines = self.lines();
        let rest = self.source()[self.bytes.end..lines.end].trim_start_matches([' ', '\t', ';']);
        let leads = self.child(Role::DecoratorList).is_some()
            || lines.start + self.indentation().len() == self.bytes.start;
        leads && (rest.trim().is_empty() || rest.starts_with('#'))
    }

    /// A statement's lines, without the indentation that they share.
    pub(crate) fn block(self) -> String {
        if !self.stands_alone() {
            return self.to_string();
        }
        let lines = self.source()[self.lines()].lines();
        lines.map(|line| line.strip_prefix(self.indentation()).unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }

    /// Puts unindented lines above a statement, or above the `if` that an `elif` belongs to.
    pub(crate) fn insert_before(self, code: impl Display) -> Fix {
        if let Some(head) = self.parent().filter(|_| self.is_elif()) {
            return head.insert_before(code);
        }
        let (code, start) = (code.to_string(), self.lines().start);
        match self.stands_alone() {
            true => self.splice(start..start, indented(&code, self.indentation())),
            false if code.contains('\n') => Fix::new(),
            false => self.splice(self.bytes.start..self.bytes.start, format!("{code}; ")),
        }
    }

    /// Puts unindented lines below a statement, at its own depth.
    pub(crate) fn insert_after(self, code: impl Display) -> Fix {
        let (code, end) = (code.to_string(), self.lines().end);
        let line_end = if self.source()[..end].ends_with('\n') { "" } else { "\n" };
        match self.stands_alone() {
            true => self.splice(end..end, format!("{line_end}{}", indented(&code, self.indentation()))),
            false if code.contains('\n') => Fix::new(),
            false => self.splice(self.bytes.end..self.bytes.end, format!("; {code}")),
        }
    }

    /// Replaces a statement with unindented lines.
    pub(crate) fn replace_block(self, code: impl Display) -> Fix {
        if !self.stands_alone() || self.is_elif() {
            return Fix::new();
        }
        self.splice(self.lines(), indented(&code.to_string(), self.indentation()))
    }

    /// Removes a statement, leaving `pass` if its block would be empty.
    pub(crate) fn delete(self) -> Fix {
        let has_company = self.previous().is_some() || self.next().is_some() || self.is_elif();
        if has_company && self.stands_alone() { self.splice(self.lines(), "") } else { self.replace("pass") }
    }

    /// Puts a statement under a header such as `if xs:`, with `footer` lines after it.
    pub(crate) fn nest(self, header: impl Display, footer: &str) -> Fix {
        self.replace_block(format!("{header}\n{}{footer}", indented(&self.block(), self.indent_step())))
    }

    /// One level of indentation, as the file writes it.
    pub(crate) fn indent_step(self) -> &'static str {
        if self.source().contains("\n\t") { "\t" } else { "    " }
    }

    pub(crate) fn move_before(self, other: Self) -> Fix {
        both(other.insert_before(self.block()), self.delete())
    }

    pub(crate) fn move_after(self, other: Self) -> Fix {
        both(self.delete(), other.insert_after(self.block()))
    }

    /// Moves a statement to the end of the body of the statement above it.
    pub(crate) fn indent(self) -> Fix {
        let last = self.previous().and_then(|above| above.children(Role::Body).next_back());
        last.filter(|last| last.kind.is_statement()).map(|last| self.move_after(last)).unwrap_or_default()
    }

    /// Moves a statement out of its block, to just below it.
    pub(crate) fn dedent(self) -> Fix {
        let holder = self.ancestors().find(|node| node.kind.is_statement());
        holder.map(|holder| self.move_after(holder)).unwrap_or_default()
    }
}

/// Two halves of one change, which is unknown if either is.
pub(crate) fn both(first: Fix, second: Fix) -> Fix {
    if first.is_empty() || second.is_empty() { Fix::new() } else { [first, second].concat() }
}

/// The edit where it would mend something, and else none.
pub(crate) fn only_if(is_sound: bool, fix: Fix) -> Fix {
    if is_sound { fix } else { Fix::new() }
}

fn indented(code: &str, indentation: &str) -> String {
    code.lines().map(|line| format!("{indentation}{line}\n")).collect()
}
