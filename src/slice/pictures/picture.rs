//! A picture as rows of text, in which each value knows where it came from.

use crate::run::EventId;
use crate::text::cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum View {
    Memory,
    Calls,
    Table,
}

impl View {
    /// Completes "to see".
    pub(crate) fn subject(self) -> &'static str {
        match self {
            Self::Memory => "the objects in memory",
            Self::Calls => "the calls",
            Self::Table => "the loop turn by turn",
        }
    }
}

/// What a piece is for. No meaning rests on it alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Faint,
    Heading,
    Value,
    Changed,
    Warning,
}

/// Its text is one line, safe to put on a terminal.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) text: String,
    pub(crate) tone: Tone,
    /// Where its trail begins, if it is a value.
    pub(crate) cause: Option<EventId>,
}

impl Tone {
    pub(super) fn of(self, text: impl AsRef<str>) -> Piece {
        Piece { text: cells::clean(text.as_ref()), tone: self, cause: None }
    }
}

impl Piece {
    pub(super) fn caused_by(self, cause: impl Into<Option<EventId>>) -> Self {
        Self { cause: cause.into(), ..self }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Picture {
    pub(crate) title: String,
    pub(crate) rows: Vec<Vec<Piece>>,
    /// The row that is about the present step.
    pub(crate) present: usize,
    /// Whether the first row names columns, and so should stay in sight.
    pub(crate) has_headings: bool,
    pub(super) width: usize,
}

impl Picture {
    pub(super) fn new(title: String, width: usize) -> Self {
        Self { title: cells::truncate(&cells::clean(&title), width), width, ..Self::default() }
    }

    /// Adds a row, cut to the width.
    pub(super) fn add(&mut self, mut row: Vec<Piece>) {
        let mut room = self.width;
        for piece in &mut row {
            piece.text = cells::truncate(&piece.text, room);
            room = room.saturating_sub(cells::width(&piece.text));
        }
        row.retain(|piece| !piece.text.is_empty());
        self.rows.push(row);
    }

    pub(crate) fn note(&mut self, sentence: &str) {
        for line in wrapped(sentence, self.width) {
            self.add(vec![Tone::Warning.of(line)]);
        }
    }

    /// Each value that can be chosen, with its row and its place in the row.
    pub(crate) fn values(&self) -> Vec<(usize, usize, EventId)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, pieces)| {
            pieces.iter().enumerate().filter_map(move |(place, piece)| Some((row, place, piece.cause?)))
        })
        .collect()
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| String::from_iter(row.iter().map(|piece| &*piece.text)).trim_end().into())
    }
}

pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1))
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&cells::clean(text), options).into_iter().map(String::from).collect()
}

/// Clean text, cut in the middle, since a growing value changes at its end.
pub(super) fn squeezed(text: &str, room: usize) -> String {
    let text = cells::clean(text);
    let (whole, end) = (cells::width(&text), room / 2);
    if whole <= room {
        return text;
    }
    cells::truncate(&text, room - end) + &cells::window(&text, whole - end..whole)
}

/// Which of `count` things to show: the first and last few, and one that matters.
/// A gap of one is filled, since saying so would take as much room.
pub(super) fn ends(count: usize, first: usize, last: usize, also: Option<usize>) -> Vec<usize> {
    let is_wanted = |index| index < first || index + last >= count || Some(index) == also;
    let fills_a_gap = |index: usize| is_wanted(index.saturating_sub(1)) && is_wanted(index + 1);
    (0..count).filter(|&index| is_wanted(index) || fills_a_gap(index)).collect()
}
