//! How far a ranking can be trusted: trust features, the SVM and calibration.

mod clues;
mod doubt;
mod fitted;
mod linear;
pub(crate) mod paper;
mod reasons;
pub(crate) mod svm;
mod verdict;

pub(crate) use clues::Clues;
pub(crate) use doubt::Familiar;
pub(crate) use fitted::{Oracle, Trial, clue_names};
pub(crate) use linear::{Linear, Logistic, Sample, logit, sigmoid};
pub(crate) use verdict::{Level, Verdict};

use crate::blame::Ranked;

pub(crate) fn judge(oracle: &Oracle, clues: &Clues, ranking: &[Ranked]) -> Verdict {
    let doubts = oracle.familiar.doubts(clues);
    let (probability, level) = oracle.assess(clues, ranking);
    let is_held_back = level == Level::Unsure && probability >= oracle.least_trusted;
    Verdict {
        level,
        probability,
        reasons: reasons::reasons(clues, ranking, &doubts, level == Level::Trust, is_held_back),
        track_record: oracle.track_record(level).filter(|_| clues.is_measured()),
        advice: (level != Level::Trust && clues.believed.is_empty()).then(|| reasons::advice(clues, &doubts)),
    }
}
