//! How likely one identifier is to be a slip for another, and plausible slips to inject.

use crate::language::is_typo;

/// From 0 to 1 for a typo, a half for a name that starts or ends with the other, and else `None`.
pub(crate) fn likeness(typed: &str, meant: &str) -> Option<f32> {
    let [first, second] = [typed, meant].map(|name| name.to_lowercase().replace(['_', ' '], ""));
    if is_typo(typed, meant) {
        return Some(
            1.0 - strsim::osa_distance(&first, &second) as f32 / first.len().max(second.len()) as f32,
        );
    }
    let extends =
        |long: &str, short: &str| short.len() >= 3 && (long.starts_with(short) || long.ends_with(short));
    (typed != meant && (extends(&first, &second) || extends(&second, &first))).then_some(0.5)
}

/// The candidate most like `typed`; of equals, the first.
pub(crate) fn closest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f32)> {
    let alike = candidates.into_iter().filter_map(|name| Some((name, likeness(typed, name)?)));
    alike.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// A slip of the fingers. `choice` picks among them, so that injections vary yet repeat.
pub(crate) fn misspelt(name: &str, choice: u32) -> Option<String> {
    let mut letters: Vec<char> = name.chars().collect();
    if letters.len() < 4 || !name.is_ascii() || name.starts_with('_') {
        return None;
    }
    let middle = letters.len() / 2;
    match choice % 4 {
        0 => letters.swap(middle, middle + 1),
        1 => drop(letters.remove(middle)),
        2 => letters[0] = letters[0].to_ascii_uppercase(),
        _ if name.ends_with('s') => drop(letters.pop()),
        _ => letters.push('s'),
    }
    Some(letters.into_iter().collect()).filter(|slip| slip != name)
}
