//! Linear functions of features, and logistic regression, which turns them into probabilities.

pub(crate) fn logit(probability: f64) -> f64 {
    let probability = probability.clamp(1e-4, 1.0 - 1e-3);
    (probability / (1.0 - probability)).ln()
}

pub(crate) fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Linear {
    pub(crate) weights: Vec<f64>,
    pub(crate) bias: f64,
}

impl Linear {
    pub(crate) fn at(&self, features: &[f64]) -> f64 {
        self.bias + dot(&self.weights, features)
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.weights.iter().chain([&self.bias]).all(|weight| weight.abs() < 1e12)
    }

    pub(super) fn mean(all: &[&Self]) -> Self {
        let mean =
            |part: &dyn Fn(&Self) -> f64| all.iter().map(|one| part(one)).sum::<f64>() / all.len() as f64;
        let weights = (0..all[0].weights.len()).map(|place| mean(&|one| one.weights[place])).collect();
        Self { weights, bias: mean(&|one| one.bias) }
    }
}

/// Features with what came of them.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) features: Vec<f64>,
    pub(crate) is_right: bool,
    pub(crate) weight: f64,
}

/// Each feature's mean and standard deviation, so that a learner sees them all on one scale.
pub(super) struct Scale(Vec<(f64, f64)>);

impl Scale {
    pub(super) fn of(samples: &[&Sample], width: usize) -> Self {
        let size = samples.len().max(1) as f64;
        let spread = |place: usize| {
            let values = || samples.iter().map(|sample| sample.features[place]);
            let mean = values().sum::<f64>() / size;
            let deviation = (values().map(|value| (value - mean).powi(2)).sum::<f64>() / size).sqrt();
            (mean, if deviation < 1e-6 { f64::INFINITY } else { deviation })
        };
        Self((0..width).map(spread).collect())
    }

    pub(super) fn standardise(&self, features: &[f64]) -> Vec<f64> {
        features.iter().zip(&self.0).map(|(value, (mean, deviation))| (value - mean) / deviation).collect()
    }

    /// The same function, but of features as they come.
    pub(super) fn undo(&self, standard: &Linear) -> Linear {
        let weights: Vec<_> =
            standard.weights.iter().zip(&self.0).map(|(weight, scale)| weight / scale.1).collect();
        let shift: f64 = weights.iter().zip(&self.0).map(|(weight, scale)| weight * scale.0).sum();
        Linear { weights, bias: standard.bias - shift }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Logistic(pub(crate) Linear);

impl Logistic {
    /// Fits by coordinate descent, with a ridge that keeps a few samples from giving certainty.
    pub(crate) fn fit(samples: &[&Sample], width: usize) -> Self {
        const RIDGE: f64 = 3.0;
        const BIAS_RIDGE: f64 = 0.5;
        let scale = Scale::of(samples, width);
        let rows: Vec<_> =
            samples.iter().map(|sample| [scale.standardise(&sample.features), vec![1.0]].concat()).collect();
        let (mut weights, mut logits) = (vec![0.0; width + 1], vec![0.0; rows.len()]);
        for place in (0..=width).rev().cycle().take(60 * (width + 1)) {
            let ridge = if place == width { BIAS_RIDGE } else { RIDGE };
            let (mut slope, mut curve) = (ridge * weights[place], ridge);
            for ((row, sample), &logit) in rows.iter().zip(samples).zip(&logits) {
                let probability = sigmoid(logit);
                slope += sample.weight * (probability - f64::from(sample.is_right)) * row[place];
                curve += sample.weight * probability * (1.0 - probability) * row[place].powi(2);
            }
            let step = (slope / curve).clamp(-1.0, 1.0);
            weights[place] -= step;
            logits.iter_mut().zip(&rows).for_each(|(logit, row)| *logit -= step * row[place]);
        }
        let bias = weights.pop().unwrap_or_default();
        Self(scale.undo(&Linear { weights, bias }))
    }

    pub(crate) fn probability(&self, features: &[f64]) -> f64 {
        sigmoid(self.0.at(features))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logistic_regression_recovers_the_odds_and_ignores_a_constant() {
        let mut random = fastrand::Rng::with_seed(1);
        let draw = |_| {
            let x = 10.0 * random.f64();
            Sample { features: vec![x, 7.0], is_right: random.f64() < sigmoid(x - 4.0), weight: 1.0 }
        };
        let samples: Vec<_> = (0..3000).map(draw).collect();
        let fitted = Logistic::fit(&samples.iter().collect::<Vec<_>>(), 2);
        for x in [1.0, 4.0, 6.0] {
            assert!((fitted.probability(&[x, 0.0]) - sigmoid(x - 4.0)).abs() < 0.04);
        }
    }
}
