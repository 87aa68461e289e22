//! Reads a table's columns and an array's shape from the words that `tracer/python/tables.py` gave it.

use crate::mistakes::kit::prelude::*;
use crate::syntax::{TokenKind, tokens};

/// The texts in a picture, without their quotes.
fn texts(picture: &str) -> Vec<&str> {
    let quoted = tokens(picture, 0).filter(|token| token.kind == TokenKind::Text);
    quoted.filter_map(|token| token.text.get(1..token.text.len() - 1)).collect()
}

impl<'a> Seen<'a> {
    pub(super) fn is_table(self) -> bool {
        self.is(ValueKind::Other) && matches!(self.type_name(), "DataFrame" | "Series" | "ndarray")
    }

    /// What a picture says before its colon, and after it.
    fn halves(self, opening: &str) -> Option<(&'a str, &'a str)> {
        let inside = self.shown().strip_prefix(opening).filter(|_| self.is_table())?.strip_suffix(')')?;
        let title = tokens(inside, 0).next().filter(|it| it.kind == TokenKind::Text).map_or(0, |it| it.end());
        let colon = inside[title..].find(": ").map_or(inside.len(), |at| title + at);
        Some((&inside[..colon], inside.get(colon + 2..).unwrap_or_default()))
    }

    /// A table's columns and the names of its index, if the picture has them all.
    pub(super) fn columns(self) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
        let listed = self.halves("DataFrame(")?.1;
        let (columns, index) = listed.rsplit_once("; index ").unwrap_or((listed, ""));
        (!columns.ends_with('…')).then(|| (texts(columns), texts(index)))
    }

    /// The name and the first items of a column of text.
    pub(super) fn column_of_text(self) -> Option<(&'a str, Vec<&'a str>)> {
        let (head, items) = self.halves("Series(").filter(|(head, _)| head.ends_with(" of text"))?;
        Some((texts(head).first().copied().unwrap_or_default(), texts(items)))
    }

    /// As numpy would give it. That of a list is known only if its items are not lists.
    pub(super) fn shape(self) -> Option<Vec<u64>> {
        let sizes = match self.type_name() {
            "ndarray" => self.halves("array(shape (")?.0.split(')').next()?,
            "DataFrame" => self.halves("DataFrame(")?.0,
            "Series" => self.halves("Series(")?.0.rsplit(", ").next()?,
            "list" | "tuple" | "range" if !matches!(self.item_type(), "list" | "tuple" | "ndarray") => {
                return Some(vec![self.length()?]);
            }
            _ => return None,
        };
        Some(sizes.split([' ', ',']).filter_map(|word| word.parse().ok()).collect())
    }

    /// "marks has shape (2, 4)", "years has 6 items".
    pub(super) fn sized(self) -> Option<String> {
        let size = match (self.type_name(), &self.shape()?[..]) {
            ("ndarray", [length]) => format!("shape ({length},)"),
            ("ndarray", shape) => format!("shape {shape:?}").replace('[', "(").replace(']', ")"),
            (_, &[length, ..]) => counted(length, if self.is_table() { "row" } else { "item" }),
            _ => return None,
        };
        Some(format!("{} has {size}", self.node().brief()))
    }
}

/// The values that a failed operation was given, and then those that it got them from on the same line.
pub(super) fn values_at(failure: Seen) -> Vec<Seen> {
    let mut values: Vec<_> = failure.linked(Reason::Operand).collect();
    let parts = failure.node().subtree().skip(1).filter(|part| part.is_read());
    values.extend(parts.filter_map(|part| failure.part(part)));
    values
}
