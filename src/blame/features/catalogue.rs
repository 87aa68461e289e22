//! What the catalogue found at or near each term. Entries are never told apart, so the catalogue can
//! grow without a new model.

use super::facts::Facts;
use super::sheet::{PerTerm, Sheet, View::*, count, share};
use crate::syntax::touched_by;

/// How many findings have their fixes compared with the program, and how many fixes of each.
const MOST_FINDINGS: usize = 6;
const MOST_FIXES: usize = 2;

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    let program = facts.program;
    let [mut strength, mut agreeing, mut touched, mut fixable] =
        std::array::from_fn(|_| PerTerm::<u8>::new(program));
    for (place, finding) in facts.findings.iter().enumerate() {
        let level = 1 + share(finding.strength);
        strength.raise(program, finding.term, level);
        agreeing.raise(program, finding.term, agreeing[finding.term].saturating_add(1));
        fixable.raise(program, finding.term, count(finding.fixes.len()));
        for fix in finding.fixes.iter().take(MOST_FIXES).filter(|_| place < MOST_FINDINGS) {
            for term in touched_by(program, fix) {
                touched.raise(program, term, level);
            }
        }
    }
    let strongest = facts.findings.first().map_or(0, |finding| 1 + share(finding.strength));
    sheet.amounts("finding", &[Parent, Within, Around, Rank, Program, Failure], &strength);
    sheet.amount("short of the strongest finding", &[], |id| match strength[id] {
        0 => 22,
        level => strongest.saturating_sub(level),
    });
    sheet.amounts("findings here", &[], &agreeing);
    sheet.amounts("fixes offered", &[], &fixable);
    sheet.amounts("touched by a finding's fix", &[Parent, Rank], &touched);
    sheet.overall("findings", count(facts.findings.len()));
}
