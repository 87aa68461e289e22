//! Text as terminal cells. Whatever came from a student's file or run passes through here, so
//! escape sequences stay text, and tabs and wide characters keep underlines in place.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

const TAB_STOP: usize = 4;

/// One line with nothing that a terminal would act on: tabs become spaces, and control
/// characters are spelt as Python spells them.
pub(crate) fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let (mut measured, mut cells) = (0, 0);
    for character in text.chars() {
        match character {
            '\t' => {
                cells += width(&cleaned[measured..]);
                measured = cleaned.len();
                cleaned += &" ".repeat(TAB_STOP - cells % TAB_STOP);
            }
            '\n' => cleaned += "\\n",
            '\r' => cleaned += "\\r",
            _ if character.is_control() => cleaned += &format!("\\x{:02x}", character as u32),
            // These reorder or break the line around them.
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                cleaned += &format!("\\u{:04x}", character as u32);
            }
            _ => cleaned.push(character),
        }
    }
    cleaned
}

/// Like [`clean`], but line ends stay.
pub(crate) fn clean_lines(text: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}

/// How many cells clean text takes.
pub(crate) fn width(text: &str) -> usize {
    text.width()
}

/// The cells, from 0, that a span's columns (from 1, end exclusive) cover in `clean(line)`.
pub(crate) fn covered(line: &str, columns: Range<u32>) -> Range<usize> {
    let before = |column: u32| {
        width(&clean(&line.chars().take(column.saturating_sub(1) as usize).collect::<String>()))
    };
    before(columns.start)..before(columns.end.max(columns.start))
}

/// Clean text in at most `cells`, ending in `…` if it was cut.
pub(crate) fn truncate(text: &str, cells: usize) -> String {
    match cells {
        _ if width(text) <= cells => text.into(),
        0 => String::new(),
        _ => window(text, 0..cells - 1).trim_end().to_owned() + "…",
    }
}

/// The part of clean text in a range of cells. Half of a wide character becomes a space.
pub(crate) fn window(text: &str, cells: Range<usize>) -> String {
    let (mut shown, mut start) = (String::new(), 0);
    for character in text.chars() {
        let end = start + width(character.encode_utf8(&mut [0; 4]));
        if start >= cells.start && end <= cells.end {
            shown.push(character);
        } else if end > cells.end {
            shown += &" ".repeat(cells.end.saturating_sub(start.max(cells.start)));
            break;
        } else if end > cells.start {
            shown.push(' ');
        }
        start = end;
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_stay_text() {
        assert_eq!(clean("\x1b[2Ja\u{9b}\u{202e}\n"), "\\x1b[2Ja\\x9b\\u202e\\n");
    }

    #[test]
    fn columns_follow_tabs_and_wide_characters() {
        let line = "\t名前 =\tx";
        assert_eq!(clean(line), "    名前 =  x");
        assert_eq!(covered(line, 2..4), 4..8);
        assert_eq!(covered(line, 7..8), 12..13);
    }

    #[test]
    fn cutting_never_splits_a_wide_character() {
        assert_eq!(truncate("名前名前", 6), "名前…");
        assert_eq!(window("名前名前", 1..5), " 前 ");
        assert_eq!(truncate("short", 5), "short");
    }
}
