//! Le and Lo's classifier: a linear SVM, fitted after the rebalancing of their Figure 3.

use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::svm::Kernels;
use smartcore::svm::svc::{SVC, SVCParameters};

use super::linear::{Linear, Sample, Scale, dot};

const PENALTY: f64 = 0.05;

fn cosine(a: &[f64], b: &[f64]) -> f64 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f64::MIN_POSITIVE)
}

/// While right rankings are the fewer, repeats them, starting with those most like a wrong one.
pub(crate) fn rebalanced<'a>(samples: &[&'a Sample]) -> Vec<&'a Sample> {
    let (right, wrong): (Vec<&Sample>, Vec<&Sample>) = samples.iter().partition(|sample| sample.is_right);
    let likeness = |sample: &Sample| {
        wrong.iter().map(|other| cosine(&sample.features, &other.features)).fold(-1.0, f64::max)
    };
    let mut most_similar: Vec<_> = right.iter().map(|&sample| (likeness(sample), sample)).collect();
    most_similar.sort_by(|a, b| b.0.total_cmp(&a.0));
    let repeats = most_similar.iter().map(|&(_, sample)| sample).cycle();
    samples.iter().copied().chain(repeats.take(wrong.len().saturating_sub(right.len()))).collect()
}

/// A function that is positive where a ranking is predicted right. With one class, it is constant.
pub(crate) fn fit(samples: &[&Sample], width: usize, seed: u64) -> Linear {
    let scale = Scale::of(samples, width);
    let rows: Vec<_> = samples.iter().map(|sample| scale.standardise(&sample.features)).collect();
    let labels: Vec<i32> = samples.iter().map(|sample| if sample.is_right { 1 } else { -1 }).collect();
    let constant =
        || Linear { weights: vec![0.0; width], bias: labels.first().map_or(0.0, |&label| label.into()) };
    separate(&rows, &labels, seed).map_or_else(constant, |standard| scale.undo(&standard))
}

fn separate(rows: &[Vec<f64>], labels: &[i32], seed: u64) -> Option<Linear> {
    let width = rows.first()?.len();
    // smartcore cuts each row to as many features as there are rows. Copies of every row, which
    // share its penalty, pose the same problem with enough rows.
    let copies = width.div_ceil(rows.len());
    let parameters = SVCParameters::default().with_kernel(Kernels::linear()).with_seed(Some(seed));
    let (parameters, labels) = (parameters.with_c(PENALTY / copies as f64), &labels.repeat(copies));
    let matrix = DenseMatrix::from_2d_vec(&vec![rows; copies].concat()).ok()?;
    // smartcore keeps its weights private, but the origin and the unit vectors reveal them.
    let unit = |place| (1..=width).map(|axis| f64::from(axis == place)).collect();
    let probes = DenseMatrix::from_2d_vec(&(0..=width).map(unit).collect()).ok()?;
    let answers = SVC::fit(&matrix, labels, &parameters).ok()?.decision_function(&probes).ok()?;
    let linear =
        Linear { weights: answers[1..].iter().map(|answer| answer - answers[0]).collect(), bias: answers[0] };
    linear.is_sound().then_some(linear)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(x: f64, y: f64, is_right: bool) -> Sample {
        Sample { features: vec![x, y], is_right, weight: 1.0 }
    }

    #[test]
    fn only_right_rankings_are_repeated_from_the_most_borderline() {
        for (few, repeated) in [(true, &[1.0, 0.0, 1.0][..]), (false, &[])] {
            let mut samples = vec![sample(0.0, 1.0, few), sample(1.0, 1.0, few)];
            samples.resize(7, sample(1.0, 0.0, !few));
            let balanced = rebalanced(&samples.iter().collect::<Vec<_>>());
            let added: Vec<_> = balanced[7..].iter().map(|sample| sample.features[0]).collect();
            assert_eq!(added, repeated);
        }
    }

    #[test]
    fn fewer_samples_than_features_are_separated_by_the_last_feature() {
        let samples = [false, true, false, true].map(|is_right| {
            let features = [vec![1.0; 49], vec![is_right.into()]].concat();
            Sample { features, is_right, weight: 1.0 }
        });
        let margin = fit(&samples.each_ref(), 50, 0);
        assert!(samples.iter().all(|sample| (margin.at(&sample.features) > 0.0) == sample.is_right));
    }

    #[test]
    fn the_margin_separates_the_classes_on_their_own_scale() {
        let samples: Vec<_> = (0..60).map(|step| sample(1000.0 + f64::from(step), 5.0, step >= 30)).collect();
        let margin = fit(&samples.iter().collect::<Vec<_>>(), 2, 0);
        assert!(margin.at(&[1010.0, 5.0]) < 0.0 && margin.at(&[1050.0, 5.0]) > 0.0);
    }

    #[test]
    fn one_class_gives_a_constant() {
        let only = sample(1.0, 2.0, true);
        assert_eq!(fit(&rebalanced(&[&only, &only]), 2, 0).at(&[9.0, 9.0]), 1.0);
    }
}
