//! How a class did, and its saved form: a line that names the format and its version, then a zip of
//! `class.json` and a saved run for each row that has one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::archive::{FOR_A_CLASS, Unpacked};
use super::groups::Group;
use super::names::{entries, name_of};
use super::row::Row;
use crate::diagnosis::{Diagnosis, RUNGS};
use crate::error::{Doing, Error, Result};
use crate::sandbox::private_folder;

const SIGNATURE: &str = "rootward saved class ";
const VERSION: u32 = 1;
const INDEX: &str = "class.json";

/// Every name here is in users' files. A new field needs `#[serde(default)]`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Class {
    pub(crate) rows: Vec<Row>,
    pub(crate) groups: Vec<Group>,
    pub(crate) tests: Vec<Tally>,
}

/// How many submissions failed one test, of those that met it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) name: String,
    pub(crate) failed: usize,
    pub(crate) run: usize,
    /// Its input or call, where known.
    #[serde(default)]
    pub(crate) given: String,
}

/// Diagnoses by their rows. They wait on disk, so that a large class takes no more memory.
pub(crate) struct Runs(TempDir);

impl Runs {
    pub(crate) fn new() -> Result<Self> {
        private_folder().map(Self)
    }

    fn path(&self, row: usize) -> PathBuf {
        self.0.path().join(format!("{row}.run"))
    }

    pub(super) fn keep(&self, row: usize, diagnosis: Diagnosis) -> Result<()> {
        diagnosis.save(&self.path(row))
    }

    pub(crate) fn open(&self, row: usize) -> Result<Option<Diagnosis>> {
        Some(self.path(row)).filter(|path| path.exists()).map(|path| Diagnosis::load(&path)).transpose()
    }
}

impl Class {
    /// Without the edits that the course keeps back.
    pub(crate) fn capped(mut self, cap: u8) -> Self {
        for group in self.groups.iter_mut().filter(|_| cap < RUNGS) {
            group.example.iter_mut().for_each(|example| example.fix.clear());
            if let Some(veiled) = group.veiled.take() {
                group.members.iter().for_each(|&row| self.rows[row].cause = veiled.clone());
                group.cause = veiled;
            }
        }
        self
    }

    pub(crate) fn is_saved_at(path: &Path) -> bool {
        version_of(path).is_some()
    }

    /// Refuses a place where saving would fail or destroy something, so that a run is not wasted.
    pub(crate) fn check_save_path(path: &Path) -> Result<()> {
        if path.exists() && !Self::is_saved_at(path) {
            let cause = "it exists and is not a saved class, so choose another name";
            return Err(Error::BadFile(format!("cannot save to {}: {cause}", path.display())));
        }
        tempfile::tempfile_in(folder_of(path)).map(drop).doing(|| format!("save to {}", path.display()))
    }

    /// Writes the whole file or nothing.
    pub(crate) fn save(&self, runs: &Runs, path: &Path) -> Result<()> {
        Self::check_save_path(path)?;
        let saved_runs = entries(runs.0.path())?;
        let write = || -> io::Result<()> {
            let file = crate::os::shareable_file(folder_of(path))?;
            writeln!(file.as_file(), "{SIGNATURE}{VERSION}")?;
            let mut zip = ZipWriter::new(BufWriter::new(file.as_file()));
            zip.start_file(INDEX, SimpleFileOptions::default())?;
            zip.write_all(&serde_json::to_vec(self)?)?;
            let as_it_is = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            for run in &saved_runs {
                zip.start_file(name_of(run), as_it_is)?;
                io::copy(&mut File::open(run)?, &mut zip)?;
            }
            zip.finish()?.flush()?;
            file.as_file().sync_all()?;
            Ok(file.persist(path).map(drop)?)
        };
        write().doing(|| format!("save the class to {}", path.display()))
    }

    pub(crate) fn load(path: &Path) -> Result<(Self, Runs)> {
        let shown = path.display();
        let damaged = || Error::BadFile(format!("{shown} is a damaged saved class; save or copy it again"));
        match version_of(path).ok_or_else(damaged)?.parse::<u32>() {
            Ok(VERSION) => {}
            Ok(version) if version > VERSION => {
                return Err(Error::BadFile(format!(
                    "{shown} was saved by a newer rootward (format {version}); update rootward to see it"
                )));
            }
            _ => return Err(damaged()),
        }
        let (runs, mut unpacked) = (Runs::new()?, Unpacked::default());
        match unpacked.add(path, &shown.to_string(), runs.0.path(), &FOR_A_CLASS) {
            Err(Error::BadFile(_)) => return Err(damaged()),
            outcome => outcome?,
        }
        let index = runs.0.path().join(INDEX);
        let class = fs::read(&index).ok().and_then(|json| serde_json::from_slice::<Self>(&json).ok());
        let class =
            class.filter(|class| unpacked.faults.is_empty() && class.is_whole()).ok_or_else(damaged)?;
        fs::remove_file(index).doing(|| format!("read {shown}"))?;
        Ok((class, runs))
    }

    fn is_whole(&self) -> bool {
        let mut members: Vec<_> = self.groups.iter().flat_map(|group| group.members.clone()).collect();
        members.sort_unstable();
        members.into_iter().eq(0..self.rows.len())
    }
}

fn version_of(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    file.take(SIGNATURE.len() as u64 + 10).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).strip_prefix(SIGNATURE)?.lines().next().unwrap_or_default().into())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
