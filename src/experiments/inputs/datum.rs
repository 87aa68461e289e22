//! An input as a tree, so that lines of words and the arguments of a call are varied alike.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::experiments) enum Datum {
    Whole(i64),
    Fraction(f64),
    Text(String),
    Truth(bool),
    /// A number on the first line that says how much follows, and so changes with it.
    Size(Measure),
    Group(Form, Vec<Datum>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::experiments) enum Measure {
    /// All the lines but so many.
    Lines(usize),
    /// Of the line with this index.
    Words(usize),
    Letters(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::experiments) enum Form {
    Lines,
    Words,
    Call(String),
    List,
    Tuple,
    Dict,
    Entry,
}

/// The way from the top to a part.
pub(super) type Path = Vec<usize>;

impl Measure {
    fn of(self, lines: &[Datum]) -> usize {
        let words = |index: usize| lines.get(index).map_or(&[][..], Datum::items);
        match self {
            Self::Lines(others) => lines.len().saturating_sub(others),
            Self::Words(index) => words(index).len(),
            Self::Letters(index) => {
                words(index).first().map_or(0, |word| word.spelt(&[], false).chars().count())
            }
        }
    }
}

impl Datum {
    pub(in crate::experiments) fn of_lines(text: &str) -> Self {
        let word = |word: &str| match (word.parse::<i64>(), word.parse::<f64>()) {
            (Ok(number), _) if number.to_string() == word => Self::Whole(number),
            (_, Ok(number)) if number.is_finite() && format!("{number:?}") == word => Self::Fraction(number),
            _ => Self::Text(word.into()),
        };
        let line = |line: &str| Self::Group(Form::Words, line.trim_end().split(' ').map(word).collect());
        Self::Group(Form::Lines, text.lines().map(line).collect())
    }

    /// Takes each number on the first line that equals a size of what follows for that size.
    pub(in crate::experiments) fn with_sizes(mut self) -> Self {
        let Self::Group(Form::Lines, lines) = &mut self else { return self };
        let near = || 1..lines.len().min(3);
        let mut measures: Vec<_> = near().map(Measure::Words).filter(|words| words.of(lines) > 1).collect();
        measures.extend([1, 2].map(Measure::Lines));
        measures
            .extend(near().filter(|&at| matches!(lines[at].items(), [Self::Text(_)])).map(Measure::Letters));
        let mut sizes: Vec<_> =
            measures.into_iter().map(|measure| (measure, measure.of(lines) as i64)).collect();
        for word in lines.iter_mut().take(1).flat_map(Self::items_mut) {
            if let Some(place) = sizes.iter().position(|&(_, size)| size > 0 && *word == Self::Whole(size)) {
                *word = Self::Size(sizes.remove(place).0);
            }
        }
        self
    }

    pub(in crate::experiments) fn is_call(&self) -> bool {
        matches!(self, Self::Group(Form::Call(_), _))
    }

    /// What is typed, or the call in Python.
    pub(in crate::experiments) fn text(&self) -> String {
        self.spelt(self.items(), self.is_call())
    }

    fn spelt(&self, lines: &[Datum], is_code: bool) -> String {
        let parts = || self.items().iter().map(|item| item.spelt(lines, is_code)).collect::<Vec<_>>();
        match self {
            Self::Whole(number) => number.to_string(),
            Self::Fraction(number) => format!("{number:?}"),
            Self::Text(text) if is_code => serde_json::Value::from(text.as_str()).to_string(),
            Self::Text(text) => text.clone(),
            Self::Truth(truth) => if *truth { "True" } else { "False" }.into(),
            Self::Size(measure) => measure.of(lines).to_string(),
            Self::Group(Form::Lines, _) => parts().into_iter().map(|line| line + "\n").collect(),
            Self::Group(Form::Words, _) => parts().join(" "),
            Self::Group(Form::Call(name), _) => format!("{name}({})", parts().join(", ")),
            Self::Group(Form::List, _) => format!("[{}]", parts().join(", ")),
            Self::Group(Form::Tuple, items) => {
                format!("({}{})", parts().join(", "), if items.len() == 1 { "," } else { "" })
            }
            Self::Group(Form::Dict, _) => format!("{{{}}}", parts().join(", ")),
            Self::Group(Form::Entry, _) => parts().join(": "),
        }
    }

    pub(super) fn items(&self) -> &[Datum] {
        if let Self::Group(_, items) = self { items } else { &[] }
    }

    pub(super) fn items_mut(&mut self) -> &mut [Datum] {
        if let Self::Group(_, items) = self { items } else { &mut [] }
    }

    pub(super) fn at(&self, path: &[usize]) -> &Datum {
        path.iter().fold(self, |group, &index| &group.items()[index])
    }

    pub(super) fn at_mut(&mut self, path: &[usize]) -> &mut Datum {
        path.iter().fold(self, |group, &index| &mut group.items_mut()[index])
    }

    /// To itself and to every part, the outer first.
    pub(super) fn paths(&self) -> Vec<Path> {
        let below =
            self.items().iter().enumerate().flat_map(|(index, item)| {
                item.paths().into_iter().map(move |path| [vec![index], path].concat())
            });
        [Path::new()].into_iter().chain(below).collect()
    }

    pub(super) fn values(&self) -> Vec<&Datum> {
        match self {
            Self::Group(_, items) => items.iter().flat_map(Self::values).collect(),
            _ => vec![self],
        }
    }

    pub(in crate::experiments) fn numbers(&self) -> impl Iterator<Item = i64> {
        self.values()
            .into_iter()
            .filter_map(|value| if let Self::Whole(number) = value { Some(*number) } else { None })
    }

    fn has_size(&self) -> bool {
        self.items().iter().any(|item| matches!(item, Self::Size(_)))
    }

    /// The items that may come, go or change places. A call, a record and a line of sizes keep their shape.
    pub(super) fn loose(&self) -> Range<usize> {
        match self {
            Self::Group(Form::Call(_) | Form::Entry, _) => 0..0,
            Self::Group(Form::Tuple, items) if items.len() == 2 => 0..0,
            _ if self.has_size() => 0..0,
            _ => usize::from(self.items().first().is_some_and(Self::has_size))..self.items().len(),
        }
    }

    /// Changes a group's items. Where the first line gives a length, all the lines of that length change alike.
    pub(super) fn reshape(&mut self, path: &[usize], change: impl Fn(&mut Vec<Datum>)) {
        let length = self.at(path).items().len();
        let is_measured = |word: &Datum| matches!(word, Self::Size(size @ Measure::Words(_)) if size.of(self.items()) == length);
        let mut paths = vec![path.to_vec()];
        if path.len() == 1 && self.at(&[0]).items().iter().any(is_measured) {
            paths = (1..self.items().len()).map(|line| vec![line]).collect();
        }
        for path in paths {
            if let Self::Group(_, items) = self.at_mut(&path)
                && items.len() == length
            {
                change(items);
            }
        }
    }

    /// Inputs that are one step smaller. Nothing becomes empty, zero or of another sign, which is another case.
    pub(in crate::experiments) fn smaller(&self) -> impl Iterator<Item = Datum> {
        self.paths().into_iter().flat_map(move |path| {
            let (part, other_path) = (self.at(&path), path.clone());
            let shorter = cuts(part.loose()).map(move |cut| {
                let mut input = self.clone();
                input.reshape(&path, |items| drop(items.drain(cut.clone())));
                input
            });
            shorter.chain(part.lesser_values().into_iter().map(move |value| {
                let mut input = self.clone();
                *input.at_mut(&other_path) = value;
                input
            }))
        })
    }

    fn lesser_values(&self) -> Vec<Datum> {
        match self {
            &Self::Whole(number) => {
                let size = number.saturating_abs();
                let sizes = [1, 2, 3, size / 100, size / 10, size / 2, size - size / 8, size - 1].into_iter();
                sizes
                    .filter(|less| (1..size).contains(less))
                    .map(|less| Self::Whole(less * number.signum()))
                    .collect()
            }
            &Self::Fraction(number) => {
                let rounder = [number.trunc(), (number * 10.0).trunc() / 10.0].into_iter();
                rounder.filter(|less| *less != 0.0 && less.abs() < number.abs()).map(Self::Fraction).collect()
            }
            Self::Text(text) => {
                let without =
                    |cut: Range<usize>| text.chars().take(cut.start).chain(text.chars().skip(cut.end));
                cuts(0..text.chars().count()).map(|cut| Self::Text(without(cut).collect())).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Each half, and then single items, but never all.
fn cuts(items: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    const MOST_SINGLE: usize = 40;
    let (middle, length) = (items.start + items.len() / 2, items.len());
    let halves = [items.start..middle, middle..items.end].into_iter().filter(move |_| length > 3);
    halves.chain(items.rev().take(MOST_SINGLE).filter(move |_| length > 1).map(|index| index..index + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_on_the_first_line_follows_what_it_measures() {
        let first = |text: &str, lines: usize| {
            let smaller: Vec<_> = Datum::of_lines(text).with_sizes().smaller().map(|it| it.text()).collect();
            smaller.into_iter().find(|less| less.lines().count() == lines && less.len() < text.len()).unwrap()
        };
        assert_eq!(first("3 9\n4 5 6\n7 8 9\n", 3), "2 9\n4 5\n7 8\n");
        assert_eq!(first("2\n40\n50\n", 2), "1\n40\n");
        assert_eq!(first("3\nabc\n", 2), "2\nab\n");
    }
}
