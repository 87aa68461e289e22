//! The one rule for whether a name is a slip of the keys for another.

/// How many keys apart two different names are, if few enough for a slip. Capitals, underscores and
/// spaces cost nothing; a name of three letters or more may have one slip, and one of seven, two.
fn slips(typed: &str, meant: &str) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "");
    let (first, second) = (plain(typed), plain(meant));
    let lengths = [&first, &second].map(|name| name.chars().count());
    let allowed = match lengths[0].max(lengths[1]) {
        0 => return None,
        1..=2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let is_numbered = |name: &str| name.contains(|mark: char| mark.is_ascii_digit());
    let is_sibling = is_numbered(typed) && is_numbered(meant) && !has_same_digits(typed, meant);
    let could_be = typed != meant && !is_sibling && lengths[0].abs_diff(lengths[1]) <= allowed;
    could_be.then(|| strsim::osa_distance(&first, &second)).filter(|&distance| distance <= allowed)
}

pub(crate) fn is_typo(typed: &str, meant: &str) -> bool {
    slips(typed, meant).is_some()
}

/// `week2.txt` is another name than `week1.txt`, not a slip for it.
pub(crate) fn has_same_digits(typed: &str, meant: &str) -> bool {
    typed.chars().filter(char::is_ascii_digit).eq(meant.chars().filter(char::is_ascii_digit))
}

/// The nearest of the candidates that `typed` is a typo for; of equals, the first.
pub(crate) fn meant_by<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = candidates.into_iter().filter_map(|name| Some((slips(typed, name)?, name)));
    near.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_typos_and_other_words_are_not() {
        assert_eq!(meant_by("totl", ["title", "total", "count"]), Some("total"));
        for (typed, meant) in [("userName", "user_name"), ("_init_", "__init__"), ("avarege", "average")] {
            assert!(is_typo(typed, meant), "{typed}");
        }
        for (typed, meant) in [
            ("x", "y"),
            ("score2", "score1"),
            ("count", "court_no"),
            ("total", "total"),
            ("name", "names_list"),
        ] {
            assert!(!is_typo(typed, meant), "{typed}");
        }
    }
}
