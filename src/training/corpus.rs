//! Reading what is learnt from: pairs of a failing and a fixed program, and folders of correct scripts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Doing, Result};
use crate::suite::CorpusTest;
use crate::syntax::read_text;

/// Who made a case's mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Origin {
    /// A learner.
    #[default]
    Real,
    /// The author of a training script.
    Written,
    /// Either, where the case is cut down to one expected output, as `--expect` gives.
    OneOutput,
}

/// What a program is run with.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Setting {
    pub(super) stdin: String,
    pub(super) files: BTreeMap<String, String>,
    /// If there are any, the program fails these rather than crashes.
    pub(super) tests: Vec<CorpusTest>,
}

/// A failing program and its fix: one line of a corpus file.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Case {
    #[serde(default)]
    pub(super) source: String,
    /// Unset, it is taken to be unlike any other.
    pub(super) exercise: Option<String>,
    pub(super) author: Option<String>,
    pub(super) buggy: String,
    pub(super) fixed: String,
    /// Spans, or the starts of compound statements. Unset, the tree diff finds them.
    pub(super) changed: Option<Vec<Vec<u32>>>,
    #[serde(flatten)]
    pub(super) setting: Setting,
    #[serde(skip)]
    pub(super) origin: Origin,
}

/// A correct program, with mistakes to put into it.
pub(super) struct Script {
    /// Its `fixed` is the program. Its other fields are inherited.
    pub(super) case: Case,
    /// Each is an input to try, and together they are its tests.
    pub(super) inputs: Vec<String>,
    /// The program with each of its author's own mistakes.
    pub(super) mistaken: Vec<String>,
}

#[derive(Default)]
pub(super) struct Corpus {
    pub(super) pairs: Vec<Case>,
    pub(super) scripts: Vec<Script>,
}

/// The JSON file beside a training script.
#[derive(Deserialize)]
struct Sidecar {
    inputs: Vec<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    mistakes: Vec<WrittenMistake>,
}

#[derive(Deserialize)]
struct WrittenMistake {
    /// Text that occurs once in the script, and what replaces it.
    edits: Vec<(String, String)>,
}

impl Corpus {
    /// Reads JSON Lines files and folders of scripts. What is bad is told to `warn`, and skipped.
    pub(super) fn read(paths: &[PathBuf], warn: &dyn Fn(&str)) -> Result<Self> {
        let mut corpus = Self::default();
        for path in paths {
            if path.is_dir() { corpus.read_folder(path, warn)? } else { corpus.read_pairs(path, warn)? }
        }
        Ok(corpus)
    }

    fn read_pairs(&mut self, path: &Path, warn: &dyn Fn(&str)) -> Result<()> {
        let bytes = std::fs::read(path).doing(|| format!("read {}", path.display()))?;
        let lines = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).split(|&byte| byte == b'\n');
        for (line, number) in lines.zip(1..).filter(|(line, _)| !line.trim_ascii().is_empty()) {
            match serde_json::from_slice::<Case>(line) {
                Ok(mut case) => {
                    if case.source.is_empty() {
                        case.source = path.file_stem().unwrap_or_default().to_string_lossy().into();
                    }
                    case.exercise.get_or_insert_with(|| format!("{} {number}", case.source));
                    self.pairs.push(case);
                }
                Err(error) => {
                    let fault = error.to_string().replace(" at line 1 column ", " at column ");
                    warn(&format!("skipped line {number} of {}: {fault}", path.display()));
                }
            }
        }
        Ok(())
    }

    fn read_folder(&mut self, folder: &Path, warn: &dyn Fn(&str)) -> Result<()> {
        let listing = || format!("list {}", folder.display());
        let mut entries = std::fs::read_dir(folder)
            .and_then(Iterator::collect::<std::io::Result<Vec<_>>>)
            .doing(listing)?;
        entries.sort_by_key(|entry| entry.file_name());
        for entry in entries {
            let path = entry.path();
            if entry.file_type().doing(listing)?.is_dir() {
                self.read_folder(&path, warn)?;
            } else if path.extension().is_some_and(|extension| extension == "py") {
                match read_script(&path) {
                    Ok(script) => self.scripts.push(script),
                    Err(fault) => warn(&format!("skipped {}: {fault}", path.display())),
                }
            }
        }
        Ok(())
    }
}

fn read_script(path: &Path) -> std::result::Result<Script, Box<dyn std::error::Error>> {
    let fixed = read_text(path)?;
    let Sidecar { mut inputs, files, mistakes } =
        serde_json::from_str(&read_text(&path.with_extension("json"))?)?;
    let apply = |mistake: &WrittenMistake| {
        mistake.edits.iter().try_fold(fixed.clone(), |text, (old, new)| match text.matches(old).count() {
            1 => Ok(text.replace(old, new)),
            times => Err(format!("a mistake edits {old:?}, which occurs {times} times rather than once")),
        })
    };
    let mistaken = mistakes.iter().map(apply).collect::<std::result::Result<_, _>>()?;
    inputs.resize(inputs.len().max(1), String::new());
    let case = Case {
        source: "scripts".into(),
        exercise: Some(format!("scripts/{}", path.file_stem().unwrap_or_default().display())),
        fixed,
        setting: Setting { files, ..Setting::default() },
        ..Case::default()
    };
    Ok(Script { case, inputs, mistaken })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_training_script_is_read_with_its_mistakes() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/training");
        let corpus = Corpus::read(&[folder], &|warning| panic!("{warning}")).unwrap();
        assert!(corpus.scripts.len() >= 300);
        assert!(corpus.scripts.iter().all(|script| !script.mistaken.contains(&script.case.fixed)));
    }
}
