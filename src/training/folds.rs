//! Splitting examples into folds that keep an exercise, or an author, together.

use std::collections::BTreeMap;

use super::cache::digest;
use super::corpus::Case;

/// Each fold in turn is the 20% of an 80/20 split.
pub(super) const FOLDS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Together {
    Exercise,
    /// A case with no author stays with its exercise.
    Author,
}

/// Each case's fold. With fewer groups than folds, only the cases of one fixed program stay together.
pub(super) fn assign(cases: &[&Case], together: Together, folds: usize, seed: u64) -> Vec<usize> {
    let group = |case: &&Case| {
        let author = case.author.as_ref().filter(|_| together == Together::Author);
        digest(&(seed, author.or(case.exercise.as_ref())))
    };
    let mut groups: Vec<_> = cases.iter().map(group).collect();
    if groups.iter().collect::<std::collections::BTreeSet<_>>().len() < folds {
        groups = cases.iter().map(|case| digest(&(seed, &case.fixed))).collect();
    }
    let mut sizes = BTreeMap::<_, usize>::new();
    for &group in &groups {
        *sizes.entry(group).or_default() += 1;
    }
    let mut loads = vec![0; folds];
    let mut place = |(group, size): (u64, usize)| {
        let lightest = (0..folds).min_by_key(|&fold| loads[fold]).unwrap_or(0);
        loads[lightest] += size;
        (group, lightest)
    };
    let fold_of: BTreeMap<_, _> = sizes.into_iter().map(&mut place).collect();
    groups.iter().map(|group| fold_of[group]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folds_of(exercises: usize, together: Together) -> Vec<usize> {
        let case = |number: usize| Case {
            exercise: Some((number % exercises).to_string()),
            author: Some((number / 10).to_string()),
            fixed: number.to_string(),
            ..Case::default()
        };
        let cases: Vec<_> = (0..100).map(case).collect();
        assign(&cases.iter().collect::<Vec<_>>(), together, FOLDS, 0)
    }

    #[test]
    fn a_group_is_never_split_and_the_folds_are_even() {
        let (by_exercise, by_author) = (folds_of(10, Together::Exercise), folds_of(10, Together::Author));
        assert!((0..100).all(|case| by_exercise[case] == by_exercise[case % 10]));
        assert!((0..100).all(|case| by_author[case] == by_author[case / 10 * 10]));
        assert!((0..FOLDS).all(|fold| by_exercise.iter().filter(|&&own| own == fold).count() == 20));
    }

    #[test]
    fn a_course_with_one_exercise_still_fills_every_fold() {
        assert!((0..FOLDS).all(|fold| folds_of(1, Together::Exercise).contains(&fold)));
    }
}
