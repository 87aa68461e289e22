//! One term while its edits are being listed.

use std::fmt::Display;

use super::pantry::{Pantry, Variable, values_of};
use crate::experiments::proposal::{Idea, Proposal};
use crate::mistakes::kit::prelude::*;
use crate::run::Value;
use crate::syntax::Literal;

/// Named facts about an edit, each with whether it holds.
pub(super) type Traits<'t> = &'t [(&'static str, bool)];

pub(super) struct Site<'a, 's> {
    pub(super) pantry: &'s Pantry<'a>,
    pub(super) node: Node<'a>,
    pub(super) values: Vec<&'a Value>,
    proposals: &'s mut Vec<Proposal>,
}

impl<'a, 's> Site<'a, 's> {
    pub(super) fn new(pantry: &'s Pantry<'a>, node: Node<'a>, proposals: &'s mut Vec<Proposal>) -> Self {
        Self { pantry, node, values: values_of(node), proposals }
    }

    pub(super) fn offer(&mut self, idea: Idea, kind: impl Display, fix: Fix) {
        self.offer_with(idea, kind, fix, &[]);
    }

    pub(super) fn offer_with(&mut self, idea: Idea, kind: impl Display, fix: Fix, traits: Traits) {
        let source = &self.node.run.program.file_of(self.node.id).text;
        if fix.iter().any(|edit| source.get(edit.bytes.clone()) != Some(&edit.text)) {
            let traits = traits.iter().filter(|(_, holds)| *holds).map(|&(name, _)| name).collect();
            self.proposals
                .push(Proposal { traits, ..Proposal::new(self.node.id, fix, idea, kind.to_string()) });
        }
    }

    /// The node put into a template. `@` stands for it between brackets or commas, and `#` elsewhere.
    pub(super) fn filled(&self, template: &str) -> Fix {
        let piece = |mark| match mark {
            '@' => self.node.item(),
            '#' => self.node.atom(),
            _ => String::from(mark),
        };
        let text: String = template.chars().map(piece).collect();
        let is_operation = template.starts_with("# ") || template.ends_with('#');
        if is_operation { self.node.replace_grouped(text) } else { self.node.replace(text) }
    }

    pub(super) fn offer_templates(&mut self, idea: Idea, templates: &[&str]) {
        for template in templates {
            self.offer(idea, template, self.filled(template));
        }
    }

    pub(super) fn variables(&self) -> Vec<&'s Variable<'a>> {
        self.pantry.variables_at(self.node)
    }

    pub(super) fn number(&self) -> Option<f64> {
        self.values.last()?.number
    }

    pub(super) fn strings(&self) -> Vec<&'a str> {
        self.values.iter().filter_map(|value| value.string.as_deref()).collect()
    }
}

pub(super) fn prints(statement: Node) -> bool {
    statement.is(Kind::Expr) && statement.child(Role::Value).is_some_and(|value| value.calls(&["print"]))
}

/// If lines are missing, the function's own prints, each with whether it words the first missing line.
pub(super) fn other_prints<'a>(site: &Site<'a, '_>) -> Vec<(Node<'a>, bool)> {
    let Some(wanted) = site.pantry.difference.filter(|it| it.extra_lines < 0).map(|it| it.wanted_line) else {
        return Vec::new();
    };
    let words_it = |print: Node| {
        print
            .text()
            .split(['"', '\'', '{'])
            .skip(1)
            .any(|text| text.len() > 3 && wanted.contains(text.trim_end()))
    };
    let own = site.node.scope().own_nodes().filter(|&it| prints(it) && !it.text().contains('\n'));
    let mut own: Vec<_> = own.map(|print| (print, words_it(print))).collect();
    own.sort_by_key(|&(_, is_wanted)| !is_wanted);
    own.truncate(3);
    own
}

/// What kind of value a node gave, or is sure to give.
pub(super) fn kind_of(node: Node) -> Option<ValueKind> {
    match node.literal {
        Some(Literal::Int(_)) => Some(ValueKind::Int),
        Some(Literal::Float(_)) => Some(ValueKind::Float),
        Some(Literal::Str(_)) => Some(ValueKind::Str),
        Some(Literal::Bool(_)) => Some(ValueKind::Bool),
        Some(Literal::None) => Some(ValueKind::None),
        _ => node.value().map(|value| value.kind),
    }
}

pub(super) fn is_number(kind: Option<ValueKind>) -> bool {
    matches!(kind, Some(ValueKind::Int | ValueKind::Float))
}

pub(super) fn is_sized(kind: Option<ValueKind>) -> bool {
    use ValueKind::*;
    matches!(kind, Some(Str | List | Tuple | Dict | Set))
}

/// The operand across an operator from this one.
pub(super) fn opposite(node: Node) -> Option<Node> {
    let (left, _, right) = node.parent()?.sides()?;
    Some(if left == node { right } else { left })
}

/// A Python literal for the text, in the quotes that the file favours.
pub(super) fn quoted(text: &str, near: Node) -> String {
    let source = &near.run.program.file_of(near.id).text;
    let mut marks = near.text().chars().chain(source.chars());
    let quote = marks.find(|mark| matches!(mark, '"' | '\'')).unwrap_or('"');
    let escaped = text.replace('\\', "\\\\").replace('\n', "\\n").replace(quote, &format!("\\{quote}"));
    format!("{quote}{escaped}{quote}")
}

/// A word of the output or input as a literal: a number if it reads as one.
pub(super) fn literal_for(word: &str, near: Node) -> String {
    let is_number = word.parse::<f64>().is_ok_and(|number| written(number).is_some_and(|it| it == word));
    if is_number || matches!(word, "True" | "False" | "None") { word.into() } else { quoted(word, near) }
}

/// Whether a line of output holds a number among its words, and so was probably worked out.
pub(super) fn is_worked_out(line: &str) -> bool {
    line.contains(char::is_numeric) && line.contains(char::is_alphabetic)
}

/// A number as a person would write it, if one would.
pub(super) fn written(number: f64) -> Option<String> {
    let rounded = (number * 1e4).round() / 1e4 + 0.0;
    (number.abs() < 1e15 && (rounded - number).abs() < 1e-9).then(|| rounded.to_string())
}
