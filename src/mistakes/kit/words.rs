//! Plain words for code and values, shared by the entries' hints.

use super::node::Node;
use super::seen::Seen;
use crate::run::{Action, ValueKind};
use crate::syntax::{Kind, place};

const LONGEST_QUOTE: usize = 40;

/// "1 item", "3 items".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(0) {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// "a list", "an int".
pub(crate) fn one(noun: &str) -> String {
    let is_vowel = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o']);
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

fn shortened(text: &str) -> String {
    let start: String = text.lines().next().unwrap_or_default().chars().take(LONGEST_QUOTE).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

impl Node<'_> {
    /// Its code, short enough for a sentence.
    pub(crate) fn brief(self) -> String {
        shortened(self.text())
    }

    /// "line 5", with its file where that could be in doubt.
    pub(crate) fn place(self) -> String {
        place(&self.run.program, self.span)
    }
}

impl Seen<'_> {
    /// "the text '19'", "the number 3", "an empty list".
    pub(crate) fn described(self) -> String {
        let noun = match self.kind() {
            ValueKind::None | ValueKind::Bool => return self.shown().to_owned(),
            ValueKind::Function => return "a function".to_owned(),
            ValueKind::Class => return "a class".to_owned(),
            ValueKind::Module => return "a module".to_owned(),
            ValueKind::File => return "a file".to_owned(),
            ValueKind::Other if self.shown().starts_with("DataFrame(") => return "a table".to_owned(),
            ValueKind::Other if self.shown().starts_with("array(") => return "an array".to_owned(),
            ValueKind::Instance | ValueKind::Iterator | ValueKind::Other => {
                return format!("an object of type {}", self.type_name());
            }
            ValueKind::Int | ValueKind::Float => "number",
            ValueKind::Str => "text",
            ValueKind::List => "list",
            ValueKind::Tuple => "tuple",
            ValueKind::Dict => "dictionary",
            ValueKind::Set => "set",
            ValueKind::Range => return self.shown().to_owned(),
        };
        match self.length() {
            Some(0) => format!("an empty {noun}"),
            _ => format!("the {noun} {}", shortened(self.shown())),
        }
    }

    /// "age holds the text '19'".
    pub(crate) fn holding(self) -> String {
        let node = self.node();
        let node = node.sides().filter(|_| node.is(Kind::AugAssign)).map_or(node, |(target, ..)| target);
        match node.kind {
            Kind::Constant => format!("the code has {}", self.described()),
            Kind::Name | Kind::Arg | Kind::Attribute => {
                format!("{} holds {}", node.brief(), self.described())
            }
            _ => format!("{} gives {}", node.brief(), self.described()),
        }
    }

    /// "On line 5, age holds the text '19'. That value comes from line 3."
    pub(crate) fn story(self) -> String {
        format!("On {}, {}.{}", self.node().place(), self.holding(), self.whence())
    }

    /// " The value of xs comes from line 3.", for a sentence that has spoken of several values.
    pub(crate) fn named_whence(self) -> String {
        self.whence().replacen("That value", &format!("The value of {}", self.node().brief()), 1)
    }

    /// " That value comes from line 3.", or nothing if it was made where it is used.
    pub(crate) fn whence(self) -> String {
        let origin = self.origin();
        let (here, there) = (self.node(), origin.node());
        let file = match here.span.file == there.span.file || there.line().cell.is_some() {
            true => String::new(),
            false => format!(" of {}", there.run.program.file_of(there.id).name),
        };
        match origin.action {
            Action::Returned if there.is(Kind::FunctionDef) => {
                let is_the_call = here.calls(&[there.name()]);
                if is_the_call {
                    String::new()
                } else {
                    format!(" That value is what {}() gave back.", there.name())
                }
            }
            _ if here.line() == there.line() && file.is_empty() => String::new(),
            _ => format!(" That value comes from line {}{file}.", there.line()),
        }
    }
}
