//! Repairs that reach inside a token, or that count brackets, and so are no pattern of tokens.

use std::ops::Range;

use super::draft::Repair;
use super::patterns::Code;
use crate::language::is_typo;
use crate::syntax::{Token, TokenKind, keywords, tokens};

const LONGEST_LINE: usize = 400;
const QUOTES: [char; 2] = ['"', '\''];

pub(super) fn repairs(code: &Code, known: &[&str]) -> Vec<Repair> {
    let mut repairs = [closing_brackets(code), other_brackets(code), keyboard_forms(code.text)].concat();
    repairs.extend(block_comment(code.text).into_iter().chain(text_over_lines(code)));
    let mut lines_with_text = Vec::new();
    for token in &code.tokens {
        let swap = |lesson, new, cost| Repair::new(lesson, token.bytes(), new, cost).about(&[&token.text]);
        match token.kind {
            TokenKind::Name => repairs.extend(keyword_spellings(token, known)),
            TokenKind::Number if token.text.starts_with('0') && token.text.len() > 1 => {
                repairs.push(swap("leading-zero", token.text.trim_start_matches('0'), 1.2));
            }
            TokenKind::Text if code.tokens[0].text == "def" => {
                repairs.push(swap("value-as-parameter", token.text.trim_matches(QUOTES), 1.4));
            }
            TokenKind::Text | TokenKind::OpenText => match long_string_ends(token) {
                Some(ends) => repairs.extend(ends),
                None => lines_with_text.push(line_around(code.text, token.start)),
            },
            _ => {}
        }
    }
    lines_with_text.dedup();
    for line in lines_with_text.into_iter().filter(|line| line.len() <= LONGEST_LINE) {
        repairs.extend(inner_quotes(code.text, line.clone()));
        repairs.extend(fields(code, line.clone()));
        let is_open = |token: &&Token| token.kind == TokenKind::OpenText && line.contains(&token.start);
        if let Some(open) = code.tokens.iter().find(is_open) {
            repairs.extend(lone_quote(code, line, open));
        }
    }
    repairs
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    text[..at].rfind('\n').map_or(0, |end| end + 1)..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// The offsets in a line that are not in the middle of a word.
fn joints(text: &str, line: Range<usize>) -> impl Iterator<Item = usize> {
    let is_letter = |mark: char| mark.is_alphanumeric() || mark == '_';
    let joints = (line.start..=line.end).filter(|&at| text.is_char_boundary(at));
    joints.filter(move |&at| !(text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter)))
}

fn closers<'a>(open: impl Iterator<Item = &'a Token<'a>>) -> String {
    open.filter_map(|token| "([{".find(token.text)).map(|kind| &")]}"[kind..=kind]).collect()
}

/// Closes the innermost bracket, or all, after some token: most likely the last.
fn closing_brackets(code: &Code) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let is_short = code.tokens.iter().map(Token::nesting).sum::<i32>() > 0;
    for (index, token) in code.tokens.iter().enumerate().filter(|_| is_short) {
        let Some(opener) = code.open_before(index + 1).next() else { continue };
        let rest = &code.tokens[index + 1..];
        let cost = if rest.iter().all(|it| it.text == ":" || it.nesting() < 0) { 1.0 } else { 1.4 };
        let is_near = !code.text[opener.start..token.end()].contains('\n');
        for closers in [closers([opener].into_iter()), closers(code.open_before(index + 1))] {
            let repair = Repair::new("unclosed-bracket", token.end()..token.end(), &closers, cost);
            repairs.push(
                repair.at(if is_near { opener } else { token }.bytes()).about(&[&opener.text, &closers]),
            );
        }
    }
    repairs
}

/// Gives both brackets of a pair another shape.
fn other_brackets(code: &Code) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (index, closer) in code.tokens.iter().enumerate().filter(|(_, token)| token.nesting() < 0) {
        let Some(opener) = code.open_before(index).next() else { continue };
        for (left, right) in [("(", ")"), ("[", "]"), ("{", "}")] {
            let mut repair = Repair::new("wrong-brackets", opener.bytes(), left, 1.55);
            repair.changes.push((closer.bytes(), right.into()));
            repairs.push(repair);
        }
    }
    repairs
}

fn block_comment(text: &str) -> Option<Repair> {
    let inside = text.strip_prefix("/*")?.trim_end().strip_suffix("*/")?;
    let comment = format!("#{}", inside.trim_end().replace('\n', "\n# "));
    Some(Repair::new("foreign-comment", 0..text.len(), comment, 0.8).at(0..2).about(&[&"/*"]))
}

fn keyword_spellings(name: &Token, known: &[&str]) -> Vec<Repair> {
    let doubt = if name.start == 0 { 0.0 } else { 1.0 } + if known.contains(&name.text) { 1.0 } else { 0.0 };
    let spelling = |keyword: &str| {
        let (new, cost) = match name.text.strip_prefix(keyword) {
            _ if name.text.eq_ignore_ascii_case(keyword) => (keyword.to_owned(), 0.8),
            Some(rest) if known.contains(&rest) => (format!("{keyword} {rest}"), 1.0 + doubt),
            _ => (is_typo(name.text, keyword).then(|| keyword.to_owned())?, 1.2 + doubt),
        };
        Some(Repair::new("misspelt-keyword", name.bytes(), &new, cost).about(&[&name.text, &new]))
    };
    keywords().filter_map(spelling).collect()
}

/// What word processors, web pages and other keyboards put in place of Python's characters.
fn keyboard_form(mark: char) -> Option<String> {
    let plain = match mark {
        '“' | '”' | '„' | '«' | '»' => "\"",
        '‘' | '’' | '´' | '′' | '`' => "'",
        '‐'..='―' | '−' => "-",
        '×' | '·' => "*",
        '÷' => "/",
        '²' => "**2",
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

/// Retypes the first few of them, since the rest may be meant as text.
fn keyboard_forms(text: &str) -> Vec<Repair> {
    let (mut repairs, mut changes) = (Vec::<Repair>::new(), Vec::new());
    let forms = text.char_indices().filter_map(|(at, mark)| Some((at, mark, keyboard_form(mark)?)));
    for (at, mark, plain) in forms.take(LONGEST_LINE) {
        let shown =
            if plain.trim().is_empty() { format!("U+{:04X}", mark as u32) } else { format!("`{mark}`") };
        let alone = Repair::new("look-alike", at..at + mark.len_utf8(), &plain, 0.8).about(&[&shown]);
        changes.extend_from_slice(&alone.changes);
        repairs.push(Repair { changes: changes.clone(), ..repairs.first().unwrap_or(&alone).clone() });
        repairs.push(alone);
    }
    repairs
}

/// Ends a string that three quotes begin, on one of its first lines.
fn long_string_ends<'a>(open: &'a Token) -> Option<impl Iterator<Item = Repair> + 'a> {
    let text = open.text.trim_start_matches(char::is_alphabetic);
    let quotes =
        text.get(..3).filter(|it| open.kind == TokenKind::OpenText && ["\"\"\"", "'''"].contains(it))?;
    let start = open.end() - text.len();
    let ends = text.match_indices('\n').map(|(at, _)| at).chain([text.len()]).zip(0..40u8);
    Some(ends.map(move |(end, line)| {
        let bytes = start + text[..end].trim_end_matches(QUOTES).len().max(3)..start + end;
        Repair::new("unclosed-long-string", bytes, quotes, 1.0 + f32::from(line) / 100.0).at(start..start + 3)
    }))
}

/// Triples a quote that has its partner on a later line, and that partner.
fn text_over_lines(code: &Code) -> Option<Repair> {
    let open = code
        .tokens
        .iter()
        .find(|it| it.kind == TokenKind::OpenText && line_around(code.text, it.start).start == 0)?;
    let (offset, quote) = open.text.match_indices(QUOTES).next()?;
    let (first, rest) = (open.start + offset, &code.text[open.end()..]);
    let last = open.end() + rest.find(quote).filter(|_| rest.matches(quote).count() == 1)?;
    let mut repair = Repair::new("text-over-lines", first..first, quote.repeat(2), 0.8);
    repair.changes.push((last..last, quote.repeat(2)));
    Some(repair.at(open.bytes()))
}

/// Gives a quote its partner. Of two ways that read equally well, the one with less text wins.
fn lone_quote(code: &Code, line: Range<usize>, open: &Token) -> Vec<Repair> {
    let (text, mut repairs) = (code.text, Vec::new());
    let Some(quote) = open.text.matches(QUOTES).next() else { return repairs };
    let mut add = |bytes: Range<usize>, new: &str, cost: f32| {
        let mended = [&text[..bytes.start], new, &text[bytes.end..]].concat();
        let strings = tokens(&mended, 0).filter(|token| token.kind == TokenKind::Text);
        let cost = cost + strings.map(|string| string.text.len() as f32 / 500.0).sum::<f32>();
        repairs.push(Repair::new("lone-quote", bytes, new, cost).at(open.bytes()).about(&[&quote]));
    };
    for at in joints(text, line.clone()) {
        let is_loose = text[at..].starts_with(' ') && !text[..at].ends_with(['(', '[', ',', '=']);
        let is_doubled =
            text[..at].ends_with(QUOTES) && !text[at..].starts_with(')') || text[at..].starts_with(QUOTES);
        add(at..at, quote, if is_loose || is_doubled { 1.3 } else { 1.0 });
    }
    for (at, _) in text[line.clone()].match_indices(QUOTES).map(|(at, mark)| (line.start + at, mark)) {
        let is_paired = code.tokens.iter().any(|it| it != open && (it.start == at || it.end() == at + 1));
        let cost = if is_paired { 1.4 } else { 0.9 + 0.05 * f32::from(at == open.start) };
        ["\"", "'"].iter().for_each(|other| add(at..at + 1, other, cost));
        add(at..at + 1, "", if text[at + 1..].starts_with(QUOTES) { 0.9 } else { 1.2 });
    }
    let index = code.tokens.iter().take_while(|token| token.start < open.start).count();
    add(line.end..line.end, &(quote.to_owned() + &closers(code.open_before(index))), 1.6);
    repairs
}

/// Treats the quotes between two others as part of the text, or of an f-string's field.
fn inner_quotes(text: &str, line: Range<usize>) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (quote, other) in [('"', "'"), ('\'', "\"")] {
        let places: Vec<_> = text[line.clone()].match_indices(quote).map(|(at, _)| line.start + at).collect();
        for inner in (3..=6).flat_map(|count| places.windows(count)).map(|all| &all[1..all.len() - 1]) {
            let (before, after) = (&text[..inner[0]], &text[inner[0] + 1..]);
            let is_in_field = before.rfind('{') > before.rfind('}') && before.contains(&format!("f{quote}"));
            let is_apostrophe =
                before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
            let (lesson, new, cost) = match is_in_field {
                true => ("quote-in-field", other.to_owned(), 1.5),
                false => ("inner-quote", format!("\\{quote}"), if is_apostrophe { 0.7 } else { 2.8 }),
            };
            let changes = inner.iter().map(|&at| (at..at + 1, new.clone())).collect();
            let repair = Repair::new(lesson, inner[0]..inner[0] + 1, "", cost + 0.1 * inner.len() as f32);
            repairs.push(Repair { changes, ..repair.about(&[&quote]) });
        }
    }
    repairs
}

/// Adds, drops or changes one mark within an f-string.
fn fields(code: &Code, line: Range<usize>) -> Vec<Repair> {
    let is_formatted = |token: &&Token| {
        line.contains(&token.start)
            && token.text.get(..2).is_some_and(|it| ["f\"", "f'"].contains(&&*it.to_lowercase()))
    };
    let Some(string) = code.tokens.iter().find(is_formatted) else { return Vec::new() };
    let (text, mut repairs) = (code.text, Vec::new());
    let end = text[..line.end].rfind(QUOTES).unwrap_or_default();
    let mut add = |bytes: Range<usize>, new: &str, cost| {
        repairs.push(Repair::new("broken-field", bytes, new, cost).at(string.bytes()));
    };
    for at in joints(text, string.start + 2..end) {
        let (before, after) = (&text[..at], &text[at..]);
        let unless = |is_unlikely: bool| if is_unlikely { 1.6 } else { 1.3 };
        add(at..at, "}", unless(before.ends_with(' ') || after.starts_with([':', '.', '['])));
        add(at..at, "{", unless(after.starts_with([' ', '{']) || before.ends_with('{')));
        [")", "]", ":"].iter().for_each(|mark| add(at..at, mark, unless(!after.starts_with('}'))));
        if at < end && after.starts_with(|mark: char| mark.is_ascii_punctuation()) {
            add(at..at + 1 + usize::from(after.starts_with("{}")), "", 1.55);
            let alike = [("([", "{"), (")]", "}"), (";,", ":")].into_iter();
            alike.filter(|it| it.0.contains(&after[..1])).for_each(|it| add(at..at + 1, it.1, 1.2));
        }
    }
    repairs
}
