//! Builds terms in-process, and mends the places where the parser's spans differ from CPython's.

use std::ops::Range;

use rustpython_parser::{Parse, ast};

use super::build::{Draft, MAX_DEPTH, append};
use super::decode::normalise;
use super::nodes::{Node, describe};
use super::tokens::tokens;
use super::{FileId, Kind, Program, Role};

/// The in-process parser refused the text. The interpreter may still accept it.
#[derive(Debug)]
pub(crate) struct Unparsed;

/// The parser recurses to drop its tree, where any byte can add a level, and to mark the targets of
/// an assignment, where each bracket can. A file that could need more than this is left to Python.
const MAX_STACK: usize = 512 << 20;

fn stack_needed(text: &str) -> usize {
    (256 << 10) + 256 * text.len() + (8 << 10) * text.matches(['(', '[']).count()
}

/// Builds a file's terms in-process and appends them. A refusal leaves the program unchanged.
pub(crate) fn parse(program: &mut Program, name: &str, text: &str) -> Result<FileId, Unparsed> {
    let stack = stack_needed(text);
    if stack > MAX_STACK {
        return Err(Unparsed);
    }
    let text = normalise(text);
    let mut drafts = stacker::maybe_grow(stack, stack, || flatten(&text))?;
    mend_spans(&mut drafts, &text).ok_or(Unparsed)?;
    Ok(append(program, name, text, drafts))
}

fn flatten(text: &str) -> Result<Vec<Draft>, Unparsed> {
    let body = ast::Suite::parse(text, "").map_err(|_| Unparsed)?;
    let mut drafts = Vec::new();
    let mut pending = vec![(Node::Module(&body), Draft::new(0, Role::Root, 0))];
    while let Some((node, mut draft)) = pending.pop() {
        if draft.depth > MAX_DEPTH {
            return Err(Unparsed);
        }
        pending.extend(describe(node, &mut draft).into_iter().rev());
        drafts.push(draft);
    }
    Ok(drafts)
}

/// Gives up on the rare forms whose very shape the parser gets wrong; the interpreter builds those.
fn mend_spans(drafts: &mut [Draft], text: &str) -> Option<()> {
    // For each depth, where the last statement below the node that comes next at that depth ends.
    let mut last_ends = vec![None::<usize>; MAX_DEPTH + 1];
    // Children come first, since a parent's end can depend on theirs.
    for index in (0..drafts.len()).rev() {
        let (draft, rest) = drafts[index..].split_first_mut()?;
        let depth = draft.depth;
        let last_end = last_ends[depth].take();
        let Some(bytes) = draft.bytes.clone() else {
            last_ends[depth.saturating_sub(1)] = last_ends[depth.saturating_sub(1)].max(last_end);
            continue;
        };
        let below = || rest.iter().take_while(|below| below.depth > depth);
        let children = || below().filter(|child| child.depth == depth + 1);
        let source = text.get(bytes.clone())?;
        draft.bytes = Some(match draft.kind {
            Kind::Starred if draft.role == Role::Slice => return None,
            Kind::Tuple if draft.role == Role::Subject && source.starts_with("match") => return None,
            Kind::NamedExpr => {
                let value = children().last()?.bytes.clone()?;
                let target = children().next()?.bytes.clone()?;
                bytes.start..close_brackets(text, target.end..value.start, value.end)?
            }
            // The parser reads an f-string's field as if its braces were parentheses.
            Kind::Tuple if source.starts_with('{') && !is_within(children().next()?, bytes.start) => {
                let inner = text.get(bytes.start + 1..bytes.end - 1)?;
                bytes.end - 1 - inner.trim_start().len()..bytes.start + 1 + inner.trim_end().len()
            }
            Kind::Match if is_one_tuple(children().next()?, text) => return None,
            kind if kind.is_compound() || kind == Kind::ExceptHandler => {
                bytes.start..past_semicolon(text, last_end?)
            }
            Kind::Call => {
                widen_lone_generator(rest, depth, &bytes, text)?;
                bytes
            }
            _ => bytes,
        });
        let own_end = draft.bytes.as_ref().filter(|_| draft.kind.is_statement()).map(|bytes| bytes.end);
        last_ends[depth.saturating_sub(1)] = last_ends[depth.saturating_sub(1)].max(last_end).max(own_end);
    }
    Some(())
}

fn is_within(draft: &Draft, offset: usize) -> bool {
    draft.bytes.as_ref().is_some_and(|bytes| bytes.contains(&offset))
}

/// Whether a subject is that of `match x,:`, where the parser loses the tuple.
fn is_one_tuple(subject: &Draft, text: &str) -> bool {
    let end = subject.bytes.as_ref().map_or(0, |bytes| bytes.end);
    tokens(text, end).find(|token| token.text != ")").is_some_and(|token| token.text == ",")
}

/// In `f(x for x in xs)`, CPython gives the call's parentheses to the generator.
fn widen_lone_generator(rest: &mut [Draft], depth: usize, call: &Range<usize>, text: &str) -> Option<()> {
    let below = rest.iter_mut().take_while(|below| below.depth > depth);
    let mut children = below.filter(|child| child.depth == depth + 1);
    let callee = children.next()?.bytes.clone()?;
    if let (Some(argument), None) = (children.next(), children.next())
        && argument.kind == Kind::GeneratorExp
    {
        let bytes = argument.bytes.clone()?;
        let opening = tokens(text, callee.end).find(|token| token.text == "(")?.start;
        if !has_own_parentheses(text.get(bytes)?) {
            argument.bytes = Some(opening..call.end);
        }
    }
    Some(())
}

/// Only with them is a generator an expression by itself.
fn has_own_parentheses(generator: &str) -> bool {
    generator.starts_with('(') && generator.ends_with(')') && ast::Expr::parse(generator, "").is_ok()
}

/// Moves `end` past the parentheses that close those opened in `gap`.
fn close_brackets(text: &str, gap: Range<usize>, end: usize) -> Option<usize> {
    let opened = tokens(text, gap.start).take_while(|it| it.start < gap.end).filter(|it| it.text == "(");
    match opened.count() {
        0 => Some(end),
        count => tokens(text, end).nth(count - 1).map(|token| token.end()),
    }
}

/// A block's last semicolon belongs to the statement that holds the block.
fn past_semicolon(text: &str, end: usize) -> usize {
    let rest = text.get(end..).unwrap_or_default().trim_start_matches([' ', '\t']);
    if rest.starts_with(';') { text.len() - rest.len() + 1 } else { end }
}
