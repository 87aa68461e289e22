//! Builds terms from the interpreter's own tree, for files that the in-process parser refuses.

use std::str::FromStr;

use super::build::{Draft, MAX_DEPTH, append};
use super::decode::normalise;
use super::{FileId, Lines, Literal, Program};
use crate::error::{Error, Result};

/// Builds the same terms from what `dump` in the tracer's `tree.py` made of the interpreter's tree.
pub(crate) fn from_dump(program: &mut Program, name: &str, text: &str, dump: &str) -> Result<FileId> {
    let text = normalise(text);
    let lines = Lines::new(&text);
    let drafts: Option<Vec<_>> = dump.lines().map(|row| draft(row, &lines)).collect();
    let drafts = drafts.filter(|drafts| !drafts.is_empty()).ok_or_else(|| {
        Error::BadFile(format!("{name} uses Python syntax that this version of rootward does not know"))
    })?;
    if let Some(deepest) = drafts.iter().find(|draft| draft.depth > MAX_DEPTH) {
        let line = lines.span(FileId::SCRIPT, &deepest.bytes.clone().unwrap_or_default()).line;
        return Err(Error::TooLarge(format!(
            "{name} is nested more than {MAX_DEPTH} levels deep near line {line}; \
             split that expression or chain of elifs into smaller parts"
        )));
    }
    Ok(append(program, name, text, drafts))
}

fn draft(row: &str, lines: &Lines) -> Option<Draft> {
    let columns: Vec<_> = row.split('\t').collect();
    let [depth, kind, role, position, extent, name, names, operators, context, value] = columns[..] else {
        return None;
    };
    let bytes = match words::<u32>(extent)?[..] {
        [line, column, end_line, end_column] => {
            let start = lines.offset(line, column as usize);
            Some(start..lines.offset(end_line, end_column as usize).max(start))
        }
        _ => None,
    };
    Some(Draft {
        depth: depth.parse().ok()?,
        kind: kind.parse().ok()?,
        role: role.parse().ok()?,
        position: position.parse().ok()?,
        bytes,
        name: (!name.is_empty()).then(|| name.to_owned()),
        names: words(names)?,
        operators: words(operators)?,
        literal: literal(value),
        context: context.parse().ok()?,
    })
}

fn words<T: FromStr>(column: &str) -> Option<Vec<T>> {
    column.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}

fn literal(column: &str) -> Option<Literal> {
    Some(match column.split_once(' ')? {
        ("NoneType", _) => Literal::None,
        ("bool", value) => Literal::Bool(value == "True"),
        ("int", value) if !value.is_empty() => Literal::Int(value.parse().ok()?),
        ("float", value) => Literal::Float(value.parse().ok()?),
        ("str", hex) => Literal::Str((0..hex.len()).step_by(8).map(|at| character(hex, at)).collect()),
        (type_name, _) => Literal::Other(type_name.to_owned()),
    })
}

/// A Python string may hold a lone surrogate, which a Rust string cannot.
fn character(hex: &str, at: usize) -> char {
    let code = hex.get(at..at + 8).and_then(|digits| u32::from_str_radix(digits, 16).ok());
    code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}
