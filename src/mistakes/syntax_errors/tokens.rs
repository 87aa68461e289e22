//! Slips that come before grammar: quotes, brackets and characters that Python does not know.

use std::collections::HashSet;
use std::ops::Range;

use super::scan::{Fault, closer};
use super::{Refusal, Remedy, Slip};
use crate::syntax::{Kind, Program, Role, Term, parse};

const LONGEST_SEARCHED_LINE: usize = 300;
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '´', '′'];

pub(super) fn slip(refusal: &Refusal) -> Option<Slip> {
    let slip = match refusal.scan.fault? {
        Fault::Foreign(at, mark) => foreign(refusal, at, mark),
        Fault::OpenString(at) => open_string(refusal, at),
        Fault::OpenBracket(at) => open_bracket(refusal, at),
        Fault::WrongBracket { opening, closing } => wrong_bracket(refusal, opening, closing),
        Fault::StrayBracket(at) => Slip::new(
            at..at + 1,
            format!("This {} has no opening bracket to match it.", &refusal.text[at..=at]),
            "How many brackets does the line open, and how many does it close? They always come in pairs.",
            Remedy::advice("Add the opening bracket where it is missing, or remove this one."),
        ),
    }?;
    // A fault further down is not the one that Python met.
    (refusal.line_of(slip.place.start) <= refusal.line).then_some(slip)
}

fn keyboard_form(mark: char) -> Option<String> {
    let plain = match mark {
        '“' | '”' | '„' | '«' | '»' => "\"",
        '‘' | '’' | '´' | '′' => "'",
        '‐'..='―' | '−' => "-",
        '×' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '\u{200b}' | '\u{feff}' => "",
        '！'..='～' => return char::from_u32(mark as u32 - 0xfee0).map(String::from),
        _ if mark.is_whitespace() && !mark.is_ascii() => " ",
        _ => return None,
    };
    Some(plain.to_owned())
}

fn foreign(refusal: &Refusal, at: usize, mark: char) -> Option<Slip> {
    let (place, rest) = (at..at + mark.len_utf8(), at..refusal.lines.bytes(refusal.line_of(at)).end);
    let Some(plain) = keyboard_form(mark) else {
        let why =
            "Is it meant to be text? Outside quotes, Python knows only names, numbers and its own symbols.";
        let what = format!("The character {mark} stands outside any quotes.");
        return Slip::new(place, what, why, Remedy::advice("Remove it, or put it inside quotes."));
    };
    let what = match plain.trim() {
        "" => {
            format!("There is an invisible character here (U+{:04X}) that is not a plain space.", mark as u32)
        }
        _ if CURLY_QUOTES.contains(&mark) => {
            format!("{mark} is a curly quote, not the straight {plain} that Python knows.")
        }
        _ => format!("{mark} looks like {plain}, but it is a different character."),
    };
    let retyped = refusal.text[rest.clone()].chars().map(|mark| keyboard_form(mark).unwrap_or(mark.into()));
    let remedy = match plain.trim() {
        "" => Remedy::advice("Delete the spaces around the marked place and type them again."),
        _ => Remedy::edit(rest, retyped.collect::<String>()),
    };
    let why =
        "Was this copied from a document or a web page? They swap in characters that Python cannot read.";
    Slip::new(place, what, why, remedy)
}

fn open_string(refusal: &Refusal, at: usize) -> Option<Slip> {
    let line = refusal.lines.bytes(refusal.line_of(at));
    let (rest, quote) = (refusal.text[at..line.end].trim_end(), &refusal.text[at..=at]);
    if rest.starts_with(&quote.repeat(3)) {
        return Slip::new(
            at..at + 3,
            "These three quotes begin a long string that never ends.",
            "Where should it stop? It takes in every line until the same three quotes come again.",
            Remedy::advice(format!("Put {} at the end of the text.", quote.repeat(3))),
        );
    }
    if let Some((offset, mark)) = rest.char_indices().rfind(|(_, mark)| CURLY_QUOTES.contains(mark)) {
        return foreign(refusal, at + offset, mark);
    }
    let before = &refusal.scan.code[line.start..at];
    let is_letter = |offset: usize| refusal.text.as_bytes().get(offset).is_some_and(u8::is_ascii_alphabetic);
    let closings = before.match_indices('"').map(|(offset, _)| line.start + offset);
    let mut apostrophes = closings.filter(|&end| {
        refusal.text.as_bytes()[end] == b'\'' && refusal.scan.code.as_bytes()[end + 1] != b'"'
    });
    if let Some(end) = apostrophes.find(|&end| is_letter(end - 1) && is_letter(end + 1)) {
        return Slip::new(
            end..end + 1,
            "This apostrophe ends the text early.",
            "How can Python tell an apostrophe from a closing quote? It needs a \\ before it, or double quotes around the text.",
            Remedy::edit(end..end, "\\"),
        );
    }
    let remedy = match missing_quote(refusal, line, quote) {
        Some(bytes) => Remedy::edit(bytes, quote),
        None => {
            Remedy::advice(format!("Check that each piece of text on the line has a {quote} at both ends."))
        }
    };
    Slip::new(
        at..at + rest.len(),
        format!("One {quote} on this line has no partner."),
        "Where does the text begin, and where does it end? It needs the same kind of quote at both ends.",
        remedy,
    )
}

/// Where a quote makes the line valid while leaving the fewest unknown names, then the least text.
fn missing_quote(refusal: &Refusal, line: Range<usize>, quote: &str) -> Option<Range<usize>> {
    let text = Some(&refusal.text[line.clone()]).filter(|text| text.len() <= LONGEST_SEARCHED_LINE)?;
    let others = [&refusal.scan.code[..line.start], &refusal.scan.code[line.end..]];
    let words =
        others.iter().flat_map(|code| code.split(|mark: char| !mark.is_alphanumeric() && mark != '_'));
    let known: HashSet<_> = words.collect();
    let replacements = text.match_indices(['"', '\'']).map(|(at, _)| at..at + 1);
    let insertions = (0..=text.len()).filter(|&at| text.is_char_boundary(at)).map(|at| at..at);
    let cost = |bytes: &Range<usize>| {
        let program = parse_line(&format!("{}{quote}{}", &text[..bytes.start], &text[bytes.end..]))?;
        let is_unknown =
            |term: &&Term| term.kind == Kind::Name && term.role != Role::Func && !known.contains(term.name());
        let strings =
            program.terms.iter().filter(|term| matches!(term.kind, Kind::Constant | Kind::JoinedStr));
        Some((
            program.terms.iter().filter(is_unknown).count(),
            strings.map(|term| term.bytes.len()).sum::<usize>(),
        ))
    };
    let (_, best) = replacements
        .chain(insertions)
        .filter_map(|bytes| Some((cost(&bytes)?, bytes)))
        .min_by_key(|it| it.0)?;
    Some(line.start + best.start..line.start + best.end)
}

/// Parses one line by itself, even if it is a header.
fn parse_line(line: &str) -> Option<Program> {
    let code = line.trim_start();
    let code = if code.starts_with("elif") { &code["el".len()..] } else { code };
    let mut program = Program::default();
    [code.to_owned(), format!("{code}\n pass")].iter().find_map(|text| parse(&mut program, "", text).ok())?;
    Some(program)
}

fn open_bracket(refusal: &Refusal, at: usize) -> Option<Slip> {
    let (first, opening) = (refusal.line_of(at), refusal.text.as_bytes()[at]);
    // What the bracket holds goes on for as long as lines end in a comma or are indented further.
    let goes_on = |&line: &u32| {
        let (code, next) = (refusal.code(line).trim_end(), refusal.code(line + 1).trim());
        let is_deeper = refusal.indentation(line + 1).len() > refusal.indentation(first).len();
        !next.is_empty() && !code.ends_with(':') && (code.ends_with(',') || is_deeper)
    };
    let last = (first..).find(|line| !goes_on(line))?;
    let end = refusal.extent(last).end - usize::from(refusal.code(last).trim_end().ends_with(':'));
    Slip::new(
        at..at + 1,
        format!("The {} on line {first} is never closed.", opening as char),
        "How many brackets does that line open, and how many does it close? Python reads on into the next lines, looking for the last one.",
        Remedy::edit(end..end, closer(opening)),
    )
}

fn wrong_bracket(refusal: &Refusal, opening: usize, closing: usize) -> Option<Slip> {
    let code = &refusal.scan.code;
    let (wanted, found) = (closer(code.as_bytes()[opening]), &code[closing..=closing]);
    let is_missing = code.matches(&code[opening..=opening]).count() > code.matches(wanted).count()
        && code.matches(['(', '[', '{']).count() > code.matches([')', ']', '}']).count();
    Slip::new(
        closing..closing + 1,
        format!(
            "This {found} meets the {} from line {}, which is still open.",
            &code[opening..=opening],
            refusal.line_of(opening)
        ),
        "Which bracket was opened last? That one has to be closed first, by one of its own kind.",
        Remedy::edit(closing..closing + usize::from(!is_missing), wanted),
    )
}
