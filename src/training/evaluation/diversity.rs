//! PABLO's measure of diversity (section 3.6): how many clusters a sample of programs falls into.
//!
//! Programs are strings of node kinds, compared by edit distance and joined by single linkage. The
//! tree is cut by SciPy's inconsistency coefficient, over each link and the links just below it.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::training::example::parsed;
use crate::training::study::Study;
use crate::training::{figures, progress};

const MOST_PROGRAMS: usize = 200;
const MOST_TOKENS: usize = 600;
const THRESHOLDS: [f64; 3] = [0.5, 0.9, 1.1];

/// Two clusters joined. Clusters are numbered after the programs, in the order they were made.
struct Link {
    parts: [usize; 2],
    height: f64,
}

fn single_linkage(programs: &[Vec<u8>]) -> Vec<Link> {
    let pairs = (0..programs.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut edges: Vec<_> =
        pairs.map(|(a, b)| (strsim::generic_levenshtein(&programs[a], &programs[b]), a, b)).collect();
    edges.sort_unstable();
    let (mut cluster_of, mut links): (Vec<_>, _) = ((0..programs.len()).collect(), Vec::new());
    for (distance, a, b) in edges {
        let parts = [cluster_of[a], cluster_of[b]];
        if parts[0] != parts[1] {
            let members = cluster_of.iter_mut().filter(|cluster| parts.contains(cluster));
            members.for_each(|cluster| *cluster = programs.len() + links.len());
            links.push(Link { parts, height: distance as f64 });
        }
    }
    links
}

/// A link holds if neither it nor any link beneath it is more inconsistent than `threshold`.
fn clusters(links: &[Link], threshold: f64) -> usize {
    let programs = links.len() + 1;
    let mut holds: Vec<bool> = Vec::new();
    for link in links {
        let below = || link.parts.iter().filter_map(|part| part.checked_sub(programs));
        let heights: Vec<_> = below().map(|part| links[part].height).chain([link.height]).collect();
        let mean = heights.iter().sum::<f64>() / heights.len() as f64;
        let variance =
            heights.iter().map(|height| (height - mean).powi(2)).sum::<f64>() / (heights.len() - 1) as f64;
        let inconsistency = if variance > 0.0 { (link.height - mean) / variance.sqrt() } else { 0.0 };
        holds.push(inconsistency <= threshold && below().all(|part| holds[part]));
    }
    programs - holds.iter().filter(|&&holds| holds).count()
}

pub(super) fn table(study: &Study) -> Result<String> {
    let mut sources = BTreeMap::<_, Vec<_>>::new();
    for example in &study.examples {
        sources.entry(&example.case.source).or_default().push(&example.case.buggy);
    }
    let size = sources.values().map(Vec::len).fold(MOST_PROGRAMS, usize::min);
    let sources: Vec<_> = sources.into_iter().collect();
    let rows = progress::each("Clustering each source", &sources, |(source, texts)| {
        let sample = fastrand::Rng::with_seed(study.options.seed).choose_multiple(texts, size);
        let tokens = |text: &&String| {
            Ok(parsed(&study.lab, text)?.terms.iter().take(MOST_TOKENS).map(|term| term.kind as u8).collect())
        };
        let links = single_linkage(&sample.into_iter().map(tokens).collect::<Result<Vec<_>>>()?);
        let median = links.get(links.len() / 2).map_or(0.0, |link| link.height);
        let counts = THRESHOLDS.map(|threshold| clusters(&links, threshold).to_string());
        Ok(figures::row(*source, counts.into_iter().chain([median.to_string()])))
    })?;
    let thresholds = THRESHOLDS.map(|threshold| format!("At {threshold}"));
    let header = ["Source", &thresholds[0], &thresholds[1], &thresholds[2], "Median link"];
    let title = format!("Clusters among {size} programs of each source, by threshold of inconsistency");
    Ok(figures::table(&title, &header, &rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_families_of_programs_make_two_clusters() {
        let links = single_linkage(
            &["aaaaaaaa", "aaaaaaab", "zzzzzzzz", "zzzzzzzy"].map(|text| text.as_bytes().to_vec()),
        );
        assert_eq!([clusters(&links, 0.9), clusters(&links, 1.2)], [2, 1]);
    }
}
