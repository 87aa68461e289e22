//! Which features matter: by a forest's decrease in impurity, and by analysis of variance.

use super::ablation::{QUICK_FOREST, quick};
use crate::blame::features::{self, Column};
use crate::error::Result;
use crate::training::example::{Example, Task};
use crate::training::folds::Together;
use crate::training::recipe::{Method, Recipe};
use crate::training::study::Study;
use crate::training::{figures, fitting};

const SHOWN: usize = 12;

/// For each value of a column, how many unchanged and how many changed terms have it.
type Counts = [[f64; 2]; 256];

/// The F statistic between changed and unchanged terms, for a function of the column's value.
fn f_statistic(counts: &Counts, of: impl Fn(usize) -> f64) -> f64 {
    let moment =
        |class: usize, power| (0..256).map(|value| counts[value][class] * of(value).powi(power)).sum::<f64>();
    let [sizes, sums, squares] = [0, 1, 2].map(|power| [moment(0, power), moment(1, power)]);
    let explained = sums[0].powi(2) / sizes[0] + sums[1].powi(2) / sizes[1];
    let between = explained - (sums[0] + sums[1]).powi(2) / (sizes[0] + sizes[1]);
    let within = (squares[0] + squares[1] - explained) / (sizes[0] + sizes[1] - 2.0);
    if within > 1e-9 { between / within } else { 0.0 }
}

/// A category scores as its best one-hot column.
fn anova(column: &Column, counts: &Counts) -> f64 {
    if column.is_category {
        (0..256).map(|hot| f_statistic(counts, |value| f64::from(value == hot))).fold(0.0, f64::max)
    } else {
        f_statistic(counts, |value| value as f64)
    }
}

pub(super) fn table(study: &Study) -> Result<String> {
    let is_counted = |example: &Example| example.task == Task::Crashes && !example.is_undefined_name();
    let recipe = Recipe {
        method: Method::Forest(QUICK_FOREST),
        learns_from: &is_counted,
        ..quick(study, Task::Crashes)
    };
    let (_, impurity) = fitting::fit(&recipe, &study.items(Together::Exercise), None)?;
    let columns = features::columns();
    let mut counts = vec![[[0.0; 2]; 256]; impurity.len()];
    for example in study.examples.iter().filter(|example| is_counted(example)) {
        for (row, &is_changed) in example.first.candidates.table.rows().zip(&example.changed) {
            counts
                .iter_mut()
                .zip(row)
                .for_each(|(counts, &cell)| counts[usize::from(cell)][usize::from(is_changed)] += 1.0);
        }
    }
    let ordered = |scores: Vec<f64>| {
        let mut named: Vec<_> = columns.iter().zip(scores).collect();
        named.sort_by(|a, b| b.1.total_cmp(&a.1));
        named
            .into_iter()
            .take(SHOWN)
            .map(|(column, score)| (format!("{}: {}", <&str>::from(column.group), column.name()), score))
    };
    let total = impurity.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let variance =
        ordered(columns.iter().zip(&counts).map(|(column, counts)| anova(column, counts)).collect());
    let rows: Vec<_> = (ordered(impurity).zip(variance))
        .map(|((first, gain), (second, f))| {
            vec![first, format!("{:.1}", 100.0 * gain / total), second, format!("{f:.0}")]
        })
        .collect();
    Ok(figures::table(
        "The most important features for crashes",
        &["By impurity", "%", "By ANOVA", "F"],
        &rows,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_f_statistic_of_1_2_3_against_5_6_7_is_24() {
        let mut counts = [[0.0; 2]; 256];
        [1, 2, 3].into_iter().for_each(|value| (counts[value][0], counts[value + 4][1]) = (1.0, 1.0));
        assert!((f_statistic(&counts, |value| value as f64) - 24.0).abs() < 1e-9);
    }
}
