//! Grows one boosted tree, best leaf first, from histograms of the loss's slope and curvature.

use std::ops::Range;

use fastrand::Rng;

use super::lesson::{Input, Lesson};
use crate::blame::trees::{Node, Split};

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) rounds: usize,
    pub(super) rate: f32,
    pub(super) leaves: usize,
    /// The share of the columns that each tree sees.
    pub(super) column_share: f64,
    pub(super) ridge: f32,
    /// The least curvature, roughly a number of undecided programs, that a leaf must rest on.
    pub(super) least_support: f32,
    /// How much of the target is spread evenly over the changed terms, and how much over their lines.
    pub(super) evenness: f32,
    pub(super) line_share: f32,
}

/// How one row would like its score to move.
#[derive(Clone, Copy)]
pub(super) struct Pull<'a> {
    pub(super) cells: &'a [u8],
    pub(super) slope: f32,
    pub(super) curve: f32,
}

/// A sum of slopes and a sum of curvatures.
type Sums = [f32; 2];

fn minus(a: Sums, b: Sums) -> Sums {
    [a[0] - b[0], a[1] - b[1]]
}

/// A column, and where its values lie in a histogram.
#[derive(Clone)]
struct Slot {
    input: Input,
    bins: Range<usize>,
}

struct Leaf {
    node: usize,
    pulls: Range<usize>,
    histogram: Vec<Sums>,
    total: Sums,
    best: Option<(f32, Split)>,
}

pub(super) struct Grower<'a> {
    /// The columns that vary, each with one more than its greatest value.
    inputs: Vec<(Input, usize)>,
    /// The columns that the current tree sees.
    slots: Vec<Slot>,
    settings: &'a Settings,
    pub(super) gains: Vec<f64>,
}

impl<'a> Grower<'a> {
    pub(super) fn new(lessons: &[Lesson], inputs: &[Input], settings: &'a Settings) -> Self {
        let width = lessons.first().map_or(0, |lesson| lesson.table.width);
        let (mut least, mut greatest) = (vec![u8::MAX; width], vec![0; width]);
        for row in lessons.iter().flat_map(|lesson| lesson.table.rows()) {
            for ((least, greatest), &cell) in least.iter_mut().zip(&mut greatest).zip(row) {
                (*least, *greatest) = (cell.min(*least), cell.max(*greatest));
            }
        }
        let levels = |&input: &Input| {
            let column = usize::from(input.column);
            (least.get(column)? < &greatest[column]).then(|| (input, usize::from(greatest[column]) + 1))
        };
        Self {
            inputs: inputs.iter().filter_map(levels).collect(),
            slots: Vec::new(),
            settings,
            gains: vec![0.0; width],
        }
    }

    pub(super) fn grow(&mut self, pulls: &mut [Pull], random: &mut Rng) -> Vec<Node> {
        self.choose_columns(random);
        let mut nodes = vec![Node::Leaf(0.0)];
        let mut leaves = vec![self.leaf(0, 0..pulls.len(), self.histogram(pulls))];
        while leaves.len() < self.settings.leaves {
            let splits = leaves.iter().enumerate().filter_map(|(place, leaf)| Some((place, leaf.best?)));
            let Some((place, (gain, split))) = splits.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { break };
            let leaf = leaves.swap_remove(place);
            self.gains[usize::from(split.column)] += f64::from(gain);
            nodes[leaf.node] = Node::Branch { split, yes: nodes.len() as u32 };
            leaves.extend(self.divide(leaf, split, pulls, nodes.len()));
            nodes.extend([Node::Leaf(0.0); 2]);
        }
        for Leaf { node, total: [slope, curve], .. } in leaves {
            nodes[node] =
                Node::Leaf(self.settings.rate * (-slope / (curve + self.settings.ridge)).clamp(-3.0, 3.0));
        }
        nodes
    }

    fn choose_columns(&mut self, random: &mut Rng) {
        let mut end = 0;
        let chosen = self.inputs.iter().filter(|_| random.f64() < self.settings.column_share);
        let slot = |&(input, levels)| {
            end += levels;
            Slot { input, bins: end - levels..end }
        };
        self.slots = chosen.map(slot).collect();
    }

    fn histogram(&self, pulls: &[Pull]) -> Vec<Sums> {
        let mut histogram = vec![[0.0; 2]; self.slots.last().map_or(0, |slot| slot.bins.end)];
        for pull in pulls {
            for slot in &self.slots {
                let bin =
                    &mut histogram[slot.bins.start + usize::from(pull.cells[usize::from(slot.input.column)])];
                *bin = [bin[0] + pull.slope, bin[1] + pull.curve];
            }
        }
        histogram
    }

    /// Splits a leaf in two. Only the smaller side is counted: the other is what remains.
    fn divide(&self, leaf: Leaf, split: Split, pulls: &mut [Pull], yes_node: usize) -> [Leaf; 2] {
        let mut middle = leaf.pulls.start;
        for place in leaf.pulls.clone() {
            if split.holds(pulls[place].cells) {
                pulls.swap(middle, place);
                middle += 1;
            }
        }
        let mut sides = [(yes_node, leaf.pulls.start..middle), (yes_node + 1, middle..leaf.pulls.end)];
        sides.sort_by_key(|(_, range)| range.len());
        let [(small_node, small), (large_node, large)] = sides;
        let counted = self.histogram(&pulls[small.clone()]);
        let rest = leaf.histogram.iter().zip(&counted).map(|(&all, &part)| minus(all, part)).collect();
        [self.leaf(small_node, small, counted), self.leaf(large_node, large, rest)]
    }

    fn leaf(&self, node: usize, pulls: Range<usize>, histogram: Vec<Sums>) -> Leaf {
        let any_column = self.slots.first().map_or(&[][..], |slot| &histogram[slot.bins.clone()]);
        let total = any_column.iter().fold([0.0; 2], |sum, bin| [sum[0] + bin[0], sum[1] + bin[1]]);
        Leaf { node, pulls, best: self.best_split(&histogram, total), histogram, total }
    }

    fn best_split(&self, histogram: &[Sums], total: Sums) -> Option<(f32, Split)> {
        let Settings { ridge, least_support, .. } = *self.settings;
        let worth = |[slope, curve]: Sums| slope * slope / (curve + ridge);
        let mut best = None;
        let mut to_beat = worth(total) + 1e-4;
        for Slot { input, bins } in &self.slots {
            let mut yes = [0.0; 2];
            for (value, &bin) in histogram[bins.clone()].iter().enumerate() {
                yes = if input.is_category { bin } else { [yes[0] + bin[0], yes[1] + bin[1]] };
                let no = minus(total, yes);
                if yes[1].min(no[1]) >= least_support && worth(yes) + worth(no) > to_beat {
                    to_beat = worth(yes) + worth(no);
                    best = Some(Split {
                        column: input.column,
                        value: value as u8,
                        is_equality: input.is_category,
                    });
                }
            }
        }
        best.map(|split| (to_beat - worth(total), split))
    }
}
