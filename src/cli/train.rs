//! `rootward train`: fits a model to a corpus, for `--model` or for embedding.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::blame::Learner;
use crate::error::{Doing, Error, Result};
use crate::model::Model;
use crate::tracer::Python;
use crate::training;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
    /// Where to write the model
    #[arg(long, short, value_name = "FILE", default_value = "rootward.model")]
    output: PathBuf,
}

/// What `train` and `eval` both take.
#[derive(clap::Args)]
pub(super) struct CorpusArguments {
    /// JSON Lines files of failing and fixed programs, or folders of correct scripts
    #[arg(required = true)]
    corpus: Vec<PathBuf>,
    /// The interpreter that runs them [default: the one that a run would use]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// Where traces and experiments are kept [default: rootward in the user's cache folder]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// Keep no traces or experiments
    #[arg(long, conflicts_with = "cache")]
    no_cache: bool,
    /// Rank with a random forest instead of boosted trees
    #[arg(long)]
    forest: bool,
    /// The same corpus and seed give the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl CorpusArguments {
    pub(super) fn resolve(self) -> Result<training::Options> {
        let folder =
            |variable| std::env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
        let users =
            folder("XDG_CACHE_HOME").or_else(|| Some(folder(crate::os::HOME_VARIABLE)?.join(".cache")));
        Ok(training::Options {
            corpus: self.corpus,
            python: Python::find(self.python.as_deref())?,
            cache: self.cache.or(users.map(|folder| folder.join("rootward"))).filter(|_| !self.no_cache),
            learner: if self.forest { Learner::Forest } else { Learner::Boosted },
            seed: self.seed,
            warn: super::warn,
        })
    }
}

pub(super) fn main(Arguments { corpus, output }: Arguments) -> Result<ExitCode> {
    let writing = || format!("write the model {}", output.display());
    if output.exists() && !Model::is_model_file(&output) {
        return Err(Error::BadFile(format!(
            "{} exists and is not a model, so it was left alone",
            output.display()
        )));
    }
    let folder = output.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Training takes minutes, so a folder that cannot be written is found out first.
    tempfile::tempfile_in(folder).doing(writing)?;

    let bytes = training::train(&corpus.resolve()?, &|table| super::print(table))?.to_bytes();
    let mut file = crate::os::shareable_file(folder).doing(writing)?;
    file.write_all(&bytes).doing(writing)?;
    file.persist(&output).doing(writing)?;
    super::print(format!("Wrote {} ({} kB). Use it with --model.\n", output.display(), bytes.len() / 1000))?;
    Ok(ExitCode::SUCCESS)
}
