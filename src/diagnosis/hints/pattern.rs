//! How far a regular expression got with a text that it did not match.

use regex_lite::Regex;

use crate::mistakes::kit::prelude::*;
use crate::text::cells::{clean, truncate};

const QUOTE_WIDTH: usize = 40;

/// A sentence on a search that found nothing, if it can be repeated here with the same result.
pub(super) fn shortfall(search: Seen) -> Option<String> {
    let call = Some(search.node()).filter(|call| call.calls(&["search", "match", "fullmatch"]))?;
    call.receiver()
        .filter(|it| it.is_name("re") && search.is(ValueKind::None) && search.value().is_some())?;
    let flags = call.argument(2).or(call.child(Role::Keywords).and_then(|it| it.child(Role::Value)));
    let flags = match flags.map(Node::name) {
        None | Some("ASCII" | "A") => "",
        Some("IGNORECASE" | "I") => "(?i)",
        _ => return None,
    };
    let whole =
        |it: Seen<'_>| it.string().filter(|text| it.length() == Some(text.len() as u64)).map(String::from);
    let pattern = search.argument(0)?;
    let pattern = pattern.origin().node().string().map(String::from).or(whole(pattern))?;
    told(call.callee(), flags, &pattern, &whole(search.argument(1)?)?)
}

fn told(method: &str, flags: &str, pattern: &str, text: &str) -> Option<String> {
    // Python's engine differs from this one on line ends, other alphabets and these signs.
    let differs =
        text.contains('\n') || !text.is_ascii() || ["\\<", "\\>", "[:"].iter().any(|it| pattern.contains(it));
    let ends = piece_ends(pattern).filter(|_| !differs)?;
    let start = if method == "search" { "" } else { "^" };
    let fit = |end: usize, rest: &str| {
        let regex = Regex::new(&format!("{flags}{start}{}{rest}", &pattern[..end])).ok()?;
        Some(regex.find(text).map(|found| truncate(found.as_str(), QUOTE_WIDTH)))
    };
    fit(pattern.len(), if method == "fullmatch" { "$" } else { "" })?.is_none().then_some(())?;
    let (mut reached, mut fitted) = (0, String::new());
    for end in ends {
        let Some(found) = fit(end, "")? else {
            let piece = truncate(&clean(&pattern[reached..end]), QUOTE_WIDTH);
            let before = if fitted.is_empty() { String::new() } else { format!(" fits '{fitted}', but") };
            return Some(format!(
                "The pattern{before} gets no further than `{piece}`, at character {} of the pattern.",
                reached + 1
            ));
        };
        (reached, fitted) = (end, found);
    }
    Some(format!("The pattern fits '{fitted}', but not the whole text."))
}

/// Where each sign, class or group ends, with its repetition. A choice at the top has no one place to fail.
fn piece_ends(pattern: &str) -> Option<Vec<usize>> {
    let token = Regex::new(r"(?s)(?:\\.|\[\^?\]?(?:\\.|[^\]])*\]|.)(?:[?*+]|\{[\d,]+\})*").ok()?;
    let (mut depth, mut ends) = (0, Vec::new());
    for found in token.find_iter(pattern) {
        match found.as_str().chars().next()? {
            '(' => depth += 1,
            ')' => depth -= 1,
            '|' if depth == 0 => return None,
            _ => {}
        }
        ends.extend((depth == 0).then_some(found.end()));
    }
    Some(ends)
}

#[cfg(test)]
mod tests {
    use super::told;

    #[test]
    fn the_first_piece_that_cannot_fit_is_named() {
        assert_eq!(
            told("search", "", r"^(\d+)(?::\d\d)? to (\d+)(?::\d{2})$", "9 to 5").unwrap(),
            r"The pattern fits '9 to 5', but gets no further than `(?::\d{2})`, at character 26 of the pattern."
        );
        assert_eq!(
            told("fullmatch", "", r"\d+\.", "1.2").unwrap(),
            "The pattern fits '1.', but not the whole text."
        );
    }

    #[test]
    fn nothing_is_said_of_a_pattern_that_is_read_otherwise_here() {
        for pattern in [r"a(?=b)c", "x|y", "a", r"\<a"] {
            assert_eq!(told("search", "", pattern, "ab"), None, "{pattern}");
        }
    }
}
