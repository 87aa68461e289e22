//! Numbers and lists as they read in a sentence.

/// "12,000".
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// "1 turn", "12,000 turns".
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// "once", "twice", "3 times".
pub(crate) fn times(number: u64) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => count(number, "time"),
    }
}

/// "a", "a and b", "a, b and c".
pub(crate) fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// "72%". A chance is never rounded to certainty.
pub(crate) fn percent(probability: f64) -> String {
    format!("{:.0}%", (probability * 100.0).clamp(1.0, 99.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(count(1, "turn"), "1 turn");
        assert_eq!(count(1_234_567, "turn"), "1,234,567 turns");
        assert_eq!(list(&["a".into(), "b".into(), "c".into()]), "a, b and c");
        assert_eq!(percent(0.999), "99%");
    }
}
