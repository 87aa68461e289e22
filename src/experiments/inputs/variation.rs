//! Random changes to an input. The seed is fixed, so every search goes the same way.

use fastrand::Rng;

use super::datum::{Datum, Path};
use crate::syntax::{Kind, Literal, Program};

/// A larger constant is a modulus or an infinity, and no boundary of the input.
const LARGEST_CONSTANT: f64 = 1e7;
const LONGEST_WORD: usize = 20;
const CEILINGS: [i64; 7] = [2, 3, 5, 10, 20, 100, 1000];

pub(in crate::experiments) struct Variation {
    /// Whether it may leave the kind of input that was given: zero, negatives, nothing, capitals, signs.
    pub(in crate::experiments) is_bold: bool,
    random: Rng,
    numbers: Vec<f64>,
    words: Vec<String>,
    letters: Vec<char>,
    /// The least number that is not bold.
    floor: i64,
}

impl Variation {
    pub(in crate::experiments) fn new(programs: &[Program], seeds: &[Datum]) -> Self {
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        for (program, id) in programs.iter().flat_map(|it| it.ids().map(move |id| (it, id))) {
            let parent = program[id].parent.unwrap_or(id);
            let is_prose = program[parent].kind == Kind::Expr
                || matches!(program.callee_name(parent), Some("print" | "input"));
            match &program[id].literal {
                Some(Literal::Int(number)) => numbers.push(*number as f64),
                Some(Literal::Float(number)) => numbers.push(*number),
                Some(Literal::Str(text)) if !is_prose && text.chars().count() <= LONGEST_WORD => {
                    words.extend(
                        (!text.trim().is_empty() && !text.contains(char::is_control)).then(|| text.clone()),
                    );
                }
                _ => {}
            }
        }
        numbers.retain(|number| number.abs() <= LARGEST_CONSTANT);
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        let given = seeds.iter().flat_map(Datum::values).filter_map(text_of);
        let letters = given.chain(words.iter().map(String::as_str)).flat_map(str::chars).collect();
        let floor = seeds.iter().flat_map(Datum::numbers).fold(1, i64::min);
        Self { is_bold: false, random: Rng::with_seed(0), numbers, words, letters, floor }
    }

    /// One of the inputs, after a few changes. The earliest are chosen most.
    pub(in crate::experiments) fn next(&mut self, inputs: &[Datum]) -> Datum {
        let reach = self.random.usize(1..=inputs.len());
        let mut input = inputs[self.random.usize(..reach)].clone();
        for _ in 0..[1, 1, 2, 4][self.random.usize(..4)] {
            self.change(&mut input);
        }
        input
    }

    fn change(&mut self, input: &mut Datum) {
        let (before, wants_group) = (input.clone(), self.random.bool());
        let is_wanted = |path: &Path| matches!(before.at(path), Datum::Group(..)) == wants_group;
        let Some(path) = self.random.choice(before.paths().into_iter().filter(is_wanted).collect::<Vec<_>>())
        else {
            return;
        };
        let (others, loose) = (before.values(), before.at(&path).loose());
        if !wants_group {
            return self.revalue(input.at_mut(&path), &others);
        }
        let (place, ceiling) =
            (self.random.choice(loose.clone()), CEILINGS[self.random.usize(..CEILINGS.len())]);
        match (self.random.u8(..10), place) {
            (0 | 1, Some(place)) => {
                input.reshape(&path, |items| items.insert(place, items[place].clone()));
                if self.random.bool() {
                    self.redraw(&mut input.at_mut(&path).items_mut()[place], ceiling, &others);
                }
            }
            (2, Some(place)) if loose.len() > 1 || self.is_bold => {
                input.reshape(&path, |items| drop(items.remove(place)))
            }
            (3, Some(_)) => self.random.shuffle(&mut input.at_mut(&path).items_mut()[loose]),
            (4, Some(_)) => input.at_mut(&path).items_mut()[loose].sort_by_key(|item| item.numbers().next()),
            (5, Some(_)) if self.is_bold => input.reshape(&path, |items| items.truncate(loose.start)),
            (6, _) if self.is_bold => self.redraw(input.at_mut(&path), -ceiling, &others),
            _ => self.redraw(input.at_mut(&path), ceiling, &others),
        }
    }

    /// Gives every value a new one, with whole numbers between 1 and `limit`.
    fn redraw(&mut self, part: &mut Datum, limit: i64, others: &[&Datum]) {
        match part {
            Datum::Group(_, items) => items.iter_mut().for_each(|item| self.redraw(item, limit, others)),
            Datum::Whole(number) => {
                let least = if self.is_bold { 0 } else { self.floor.max(0) };
                *number = self.random.i64(least..=limit.abs()) * limit.signum();
            }
            _ if self.random.bool() => self.revalue(part, others),
            _ => {}
        }
    }

    fn revalue(&mut self, value: &mut Datum, others: &[&Datum]) {
        match value {
            Datum::Whole(number) => *number = self.whole(*number, others),
            Datum::Fraction(number) => {
                let whole = self.whole(*number as i64, others) as f64;
                let cents = (whole * 100.0 + f64::from(self.random.u8(..100))) / 100.0;
                let constant = self.random.choice(&self.numbers).copied().unwrap_or(whole);
                *number = [whole, whole + 0.5, cents, constant][self.random.usize(..4)];
            }
            Datum::Text(text) => *text = self.text(text, others),
            Datum::Truth(truth) => *truth = !*truth,
            Datum::Size(_) | Datum::Group(..) => {}
        }
    }

    fn whole(&mut self, old: i64, others: &[&Datum]) -> i64 {
        let [one, another] =
            [(); 2].map(|()| self.random.choice(others).and_then(|it| it.numbers().next()).unwrap_or(old));
        let constant = self.random.choice(&self.numbers).map_or(old, |&number| number as i64);
        let (nudge, small) = ([0, 0, -1, 1][self.random.usize(..4)], self.random.i64(1..=10));
        let new = match self.random.u8(..12) {
            0..=2 => constant.saturating_add(nudge),
            3 => one.saturating_add(nudge),
            4 => one.saturating_add(another.saturating_mul(if self.random.bool() { 1 } else { -1 })),
            5 => [constant, one][self.random.usize(..2)].saturating_mul(small),
            6 => 10_i64.pow(self.random.u32(1..=old.unsigned_abs().max(100).ilog10())) + nudge,
            7 => old.saturating_add(small - 5),
            8 => self.random.i64(0..=old.saturating_abs().max(50).saturating_mul(2)),
            9 if self.is_bold => {
                [0, old.saturating_neg(), -small, constant.saturating_neg()][self.random.usize(..4)]
            }
            _ => small,
        };
        if self.is_bold || new >= self.floor { new } else { old }
    }

    fn text(&mut self, old: &str, others: &[&Datum]) -> String {
        let mut letters: Vec<_> = old.chars().collect();
        let (place, gap) = (self.random.choice(0..letters.len()), self.random.usize(..=letters.len()));
        let known = self.random.choice(&self.letters).copied().unwrap_or('a');
        let word = self.random.choice(&self.words).map_or(old, String::as_str);
        match (self.random.u8(..if self.is_bold { 15 } else { 11 }), place) {
            (0, _) => return word.into(),
            (1, _) => {
                return self.random.choice(others).and_then(|other| text_of(other)).unwrap_or(word).into();
            }
            (2, _) => drop(letters.splice(gap..gap, word.chars())),
            (3, Some(place)) if letters[place].is_ascii_digit() => letters[place] = self.random.digit(10),
            (3, Some(place)) if letters[place].is_ascii_uppercase() => {
                letters[place] = self.random.uppercase()
            }
            (3, Some(place)) if letters[place].is_ascii_lowercase() => {
                letters[place] = self.random.lowercase()
            }
            (3 | 4, Some(place)) => letters[place] = known,
            (5, Some(place)) if letters.len() > 1 => drop(letters.remove(place)),
            (6, Some(place)) => letters.insert(gap, letters[place]),
            (7, _) => self.random.shuffle(&mut letters),
            (8, Some(place)) => {
                let pair = [letters[place], known];
                letters.fill_with(|| pair[self.random.usize(..2)]);
            }
            (9, Some(place)) => letters.truncate(place + 1),
            (11, Some(place)) => letters[place] = letters[place].to_uppercase().next().unwrap_or(known),
            (12, _) => return if self.random.bool() { old.to_uppercase() } else { old.to_lowercase() },
            (13, _) => letters.insert(gap, [' ', ' ', '.', ',', '-', '0', '7'][self.random.usize(..7)]),
            (14, _) => letters.clear(),
            _ => letters.insert(gap, known),
        }
        letters.into_iter().collect()
    }
}

fn text_of(value: &Datum) -> Option<&str> {
    if let Datum::Text(text) = value { Some(text) } else { None }
}
