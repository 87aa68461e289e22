//! Decision trees as flat lists of nodes, whichever learner grew them.

use serde::{Deserialize, Serialize};

/// A question about one cell of a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub(crate) column: u16,
    pub(crate) value: u8,
    /// Whether it asks "equal to the value?" rather than "at most the value?".
    pub(crate) is_equality: bool,
}

impl Split {
    /// Stands for a feature that rootward no longer has. It reads as zero.
    pub(crate) const NO_COLUMN: u16 = u16::MAX;

    pub(crate) fn holds(self, row: &[u8]) -> bool {
        let cell = row.get(usize::from(self.column)).copied().unwrap_or(0);
        if self.is_equality { cell == self.value } else { cell <= self.value }
    }
}

/// Children are indices into the node's own tree, and come after it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Node {
    Leaf(f32),
    /// The child for "no" directly follows the one for "yes".
    Branch {
        split: Split,
        yes: u32,
    },
}

/// Follows a row from the root, node 0, to its leaf.
pub(crate) fn descend(tree: &[Node], row: &[u8]) -> f32 {
    let mut place = 0;
    loop {
        match tree[place] {
            Node::Leaf(output) => return output,
            Node::Branch { split, yes } => place = yes as usize + usize::from(!split.holds(row)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trees(pub(crate) Vec<Vec<Node>>);

impl Trees {
    /// The sum of all the trees' outputs, for each row.
    pub(crate) fn sums(&self, rows: &[&[u8]]) -> Vec<f64> {
        let mut sums = vec![0.0; rows.len()];
        for tree in &self.0 {
            for (sum, row) in sums.iter_mut().zip(rows) {
                *sum += f64::from(descend(tree, row));
            }
        }
        sums
    }

    /// Whether every descent ends at a leaf with a usable output.
    pub(crate) fn are_sound(&self) -> bool {
        let is_sound = |tree: &[Node]| {
            tree.iter().enumerate().all(|(place, node)| match *node {
                Node::Leaf(output) => output.is_finite(),
                Node::Branch { yes, .. } => (place + 1..tree.len() - 1).contains(&(yes as usize)),
            })
        };
        self.0.iter().all(|tree| !tree.is_empty() && is_sound(tree))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stump(column: u16, is_equality: bool, yes: u32) -> Trees {
        let split = Split { column, value: 3, is_equality };
        Trees(vec![vec![Node::Branch { split, yes }, Node::Leaf(1.0), Node::Leaf(-1.0)]])
    }

    #[test]
    fn amounts_split_by_order_and_categories_by_equality() {
        let rows: [&[u8]; 3] = [&[2], &[3], &[4]];
        assert_eq!(stump(0, false, 1).sums(&rows), [1.0, 1.0, -1.0]);
        assert_eq!(stump(0, true, 1).sums(&rows), [-1.0, 1.0, -1.0]);
    }

    #[test]
    fn a_missing_column_reads_as_zero() {
        assert_eq!(stump(Split::NO_COLUMN, false, 1).sums(&[&[9]]), [1.0]);
    }

    #[test]
    fn a_cycle_or_a_missing_child_is_unsound() {
        assert_eq!([0, 1, 2].map(|yes| stump(0, false, yes).are_sound()), [false, true, false]);
    }
}
