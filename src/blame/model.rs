//! The rankers and their oracles, and the file that holds them.

use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::features::{self, Group, Table};
use super::trees::Trees;
use crate::error::{Doing, Error, Result};
use crate::oracle::{Logistic, Oracle, logit};

const MAGIC: &[u8] = b"rootward model\n";
const VERSION: u8 = 1;
const MOST_BYTES: u64 = 200 << 20;
const EMBEDDED: &[u8] = include_bytes!("embedded.model");

/// How a ranker's trees were grown, and so what their sum means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Learner {
    /// Each tree votes for the share of such terms that were changed.
    Forest,
    /// The trees add up to a correction of the term's log-probability.
    Boosted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ranker<'a> {
    pub(crate) learner: Learner,
    #[serde(borrow)]
    pub(crate) trees: Trees<'a>,
}

impl Ranker<'_> {
    /// Shares one unit of blame among the rows. `before` is an earlier stage's shares, if any.
    pub(crate) fn shares(&self, table: &Table, before: Option<&[f64]>) -> Vec<f64> {
        let mut shares = self.trees.sums(&table.rows().collect::<Vec<_>>());
        let greatest = shares.iter().copied().fold(f64::MIN, f64::max);
        for (row, share) in shares.iter_mut().enumerate() {
            *share = match self.learner {
                Learner::Forest => *share,
                Learner::Boosted => (*share - greatest).exp() * before.map_or(1.0, |before| before[row]),
            }
            .max(1e-30);
        }
        let total: f64 = shares.iter().sum();
        shares.into_iter().map(|share| share / total).collect()
    }
}

/// A ranker, with what its out-of-fold rankings taught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stage<'a> {
    #[serde(borrow)]
    pub(crate) ranker: Ranker<'a>,
    /// From the logit of a suspect's share of the blame to the chance that the fix changes it.
    pub(crate) calibration: Logistic,
    pub(crate) oracle: Oracle,
}

/// The chance that the fix changes a suspect with this share of the blame.
pub(crate) fn chance(calibration: &Logistic, share: f64) -> f64 {
    calibration.probability(&[logit(share)])
}

/// The two stages for one kind of failure. The second refines the first with experiments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stages<'a> {
    #[serde(borrow)]
    pub(crate) first: Stage<'a>,
    #[serde(borrow)]
    pub(crate) second: Stage<'a>,
}

/// It holds numbers and the names of features, and no text from any program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Model {
    /// One name to a line.
    columns: std::borrow::Cow<'static, str>,
    pub(crate) crashes: Stages<'static>,
    pub(crate) tests: Stages<'static>,
}

fn column_names() -> String {
    features::columns().iter().map(|column| column.name() + "\n").collect()
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    miniz_oxide::mz_adler32_oxide(1, bytes).to_le_bytes()
}

impl Model {
    pub(crate) fn new(crashes: Stages<'static>, tests: Stages<'static>) -> Self {
        Self { columns: column_names().into(), crashes, tests }
    }

    /// A test checks it as thoroughly as [`Model::load`] would, so that no run has to.
    pub(crate) fn embedded() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            postcard::from_bytes(&EMBEDDED[MAGIC.len() + 5..]).expect("the embedded model is sound")
        });
        &MODEL
    }

    pub(crate) fn load(path: &Path) -> Result<Self> {
        let reading = || format!("read the model {}", path.display());
        let refuse = |fault| Error::BadFile(format!("{} {fault}", path.display()));
        let metadata = std::fs::metadata(path).doing(reading)?;
        if !metadata.is_file() || metadata.len() > MOST_BYTES {
            return Err(refuse(NOT_A_MODEL));
        }
        // The trees are read in place for as long as the process lives.
        Self::from_bytes(std::fs::read(path).doing(reading)?.leak()).map_err(refuse)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("a model is plain data");
        [MAGIC, &[VERSION], &checksum(&body), &body].concat()
    }

    /// Whether a file may be replaced by a model without losing anything else.
    pub(crate) fn is_model_file(path: &Path) -> bool {
        let mut start = [0; MAGIC.len()];
        let read =
            std::fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start));
        read.is_ok() && start == MAGIC
    }

    fn from_bytes(bytes: &'static [u8]) -> std::result::Result<Self, &'static str> {
        const DAMAGED: &str = "is damaged; copy it again, or make it again with `rootward train`";
        const FOREIGN: &str = "was made by another version of rootward; make it again with `rootward train`";
        let rest = bytes.strip_prefix(MAGIC).ok_or(NOT_A_MODEL)?;
        let (&[version, ref sum @ ..], body) = rest.split_first_chunk::<5>().ok_or(DAMAGED)?;
        if version != VERSION {
            return Err(FOREIGN);
        }
        let model: Self =
            postcard::from_bytes(body).ok().filter(|_| *sum == checksum(body)).ok_or(DAMAGED)?;
        if model.columns != column_names() {
            return Err(FOREIGN);
        }
        if model.is_sound() { Ok(model) } else { Err(DAMAGED) }
    }

    fn is_sound(&self) -> bool {
        let columns = features::columns();
        let first_width = columns.iter().filter(|column| column.group != Group::Experiments).count();
        let is_sound = |stage: &Stage, width| {
            stage.ranker.trees.are_sound(width) && stage.calibration.is_sound(1) && stage.oracle.is_sound()
        };
        [&self.crashes, &self.tests]
            .iter()
            .all(|stages| is_sound(&stages.first, first_width) && is_sound(&stages.second, columns.len()))
    }
}

const NOT_A_MODEL: &str = "is not a model; `rootward train` makes one";

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(bytes: Vec<u8>) -> &'static str {
        Model::from_bytes(bytes.leak()).err().unwrap_or_default()
    }

    #[test]
    fn the_embedded_model_agrees_with_the_features_and_is_small() {
        assert_eq!(fault(EMBEDDED.to_vec()), "", "rebuild it as docs/training.md says");
        assert!(Model::embedded().to_bytes() == EMBEDDED);
        assert!(EMBEDDED.len() < 5_000_000);
    }

    #[test]
    fn column_names_are_unique() {
        let names = column_names();
        assert_eq!(names.lines().collect::<std::collections::HashSet<_>>().len(), names.lines().count());
    }

    #[test]
    fn each_fault_of_a_file_is_named() {
        let renamed = Model { columns: "kind\n".into(), ..Model::embedded().clone() };
        let mut newer = EMBEDDED.to_vec();
        newer[MAGIC.len()] += 1;
        assert!(fault(renamed.to_bytes()).contains("another version"));
        assert!(fault(newer).contains("another version"));
        assert!(fault(EMBEDDED[..EMBEDDED.len() / 2].to_vec()).contains("damaged"));
        assert!(fault(b"print('hello')".to_vec()).contains("not a model"));
    }

    #[test]
    fn a_corrupt_model_with_a_valid_checksum_is_refused_or_usable() {
        let mut random = fastrand::Rng::with_seed(1);
        let table = Table { width: features::columns().len(), cells: vec![1; features::columns().len()] };
        for _ in 0..12 {
            let mut body = EMBEDDED[MAGIC.len() + 5..].to_vec();
            let place = random.usize(..body.len());
            body[place] = random.u8(..);
            let bytes = [MAGIC, &[VERSION], &checksum(&body), &body].concat();
            let Ok(model) = Model::from_bytes(bytes.leak()) else { continue };
            for stage in [model.crashes.first, model.crashes.second, model.tests.first, model.tests.second] {
                assert_eq!(stage.ranker.shares(&table, None), [1.0]);
            }
        }
    }
}
