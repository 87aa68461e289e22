//! What the oracle says of a ranking.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Trust,
    Unsure,
    Distrust,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub(crate) level: Level,
    /// That one of the first three suspects is a term that the fix will change.
    pub(crate) probability: f64,
    pub(crate) reasons: Vec<String>,
    /// The share of such verdicts that were right in cross-validation, and how many there were.
    pub(crate) track_record: Option<(f64, u32)>,
    /// What would help, when the level is not trust.
    pub(crate) advice: Option<String>,
}
