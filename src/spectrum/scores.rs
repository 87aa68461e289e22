//! A spectrum, and the formulas of suspiciousness.

use serde::{Deserialize, Serialize};

use crate::syntax::TermId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
pub(crate) enum Formula {
    Tarantula,
    Ochiai,
    InformationGain,
}

/// Statements that run together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    pub(crate) statements: Vec<TermId>,
    /// For each test, whether it reached the block.
    pub(crate) reached: Vec<bool>,
}

/// Its ids are those of the first failing test's program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spectrum {
    pub(crate) blocks: Vec<Block>,
    /// For each test that was not skipped, whether it failed.
    pub(crate) failed: Vec<bool>,
}

impl Spectrum {
    /// From 0 to 1.
    pub(crate) fn score(&self, block: &Block, formula: Formula) -> f64 {
        let count = |reached: bool, failed: bool| {
            block.reached.iter().zip(&self.failed).filter(|&test| test == (&reached, &failed)).count() as f64
        };
        let (failed_in, passed_in) = (count(true, true), count(true, false));
        let (failed_out, passed_out) = (count(false, true), count(false, false));
        let (failed, passed) = (failed_in + failed_out, passed_in + passed_out);
        let (failing_share, passing_share) = (ratio(failed_in, failed), ratio(passed_in, passed));
        match formula {
            Formula::Tarantula => ratio(failing_share, failing_share + passing_share),
            Formula::Ochiai => ratio(failed_in, (failed * (failed_in + passed_in)).sqrt()),
            // Reaching a block that predicts passing is informative too, but not suspicious.
            Formula::InformationGain if failing_share <= passing_share => 0.0,
            Formula::InformationGain => {
                let left = entropy(failed_in, passed_in) + entropy(failed_out, passed_out);
                ratio(entropy(failed, passed) - left, failed + passed).max(0.0)
            }
        }
    }

    pub(crate) fn block_of(&self, statement: TermId) -> Option<&Block> {
        self.blocks.iter().find(|block| block.statements.contains(&statement))
    }
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { part / whole }
}

/// The bits needed to tell the outcomes of so many tests, all together.
fn entropy(failed: f64, passed: f64) -> f64 {
    let bits = |count: f64| if count == 0.0 { 0.0 } else { -count * (count / (failed + passed)).log2() };
    bits(failed) + bits(passed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(reached: &[&str], failed: &str, formula: Formula) -> Vec<f64> {
        let flags = |marks: &str| marks.chars().map(|mark| mark == 'x').collect::<Vec<_>>();
        let blocks = reached.iter().map(|marks| Block { statements: Vec::new(), reached: flags(marks) });
        let spectrum = Spectrum { blocks: blocks.collect(), failed: flags(failed) };
        spectrum
            .blocks
            .iter()
            .map(|block| (spectrum.score(block, formula) * 1000.0).round() / 1000.0)
            .collect()
    }

    #[test]
    fn scores_figure_one_of_le_and_lo() {
        let figure = |formula| scores(&["xxxx", "x...", ".xxx", ".xx.", ".xx."], "...x", formula);
        assert_eq!(figure(Formula::Tarantula), [0.5, 0.0, 0.6, 0.0, 0.0]);
        assert_eq!(figure(Formula::Ochiai), [0.5, 0.0, 0.577, 0.0, 0.0]);
        assert_eq!(figure(Formula::InformationGain), [0.0, 0.0, 0.123, 0.0, 0.0]);
    }

    #[test]
    fn scores_a_suite_with_no_passing_test() {
        let all_fail = |formula| scores(&["xx", "x.", ".."], "xx", formula);
        assert_eq!(all_fail(Formula::Tarantula), [1.0, 1.0, 0.0]);
        assert_eq!(all_fail(Formula::Ochiai), [1.0, 0.707, 0.0]);
        assert_eq!(all_fail(Formula::InformationGain), [0.0; 3]);
    }
}
