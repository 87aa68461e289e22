//! The scratch folder on disk, and putting a copy into it with as few writes as will do.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::scratch::{Scratch, is_inside};
use crate::error::{Doing, Result};
use crate::os;

type Contents = Option<Arc<[u8]>>;

pub(crate) fn private_folder() -> Result<TempDir> {
    os::private_folder().doing(|| "make a temporary folder")
}

pub(super) struct Folder {
    pub(super) path: PathBuf,
    written: Scratch,
    /// Set by whoever knows that the last run changed nothing.
    pub(super) is_untouched: bool,
    /// Every file is written with this time, so one with any other has been changed.
    stamp: SystemTime,
    _removed_when_dropped: TempDir,
}

impl Folder {
    pub(super) fn new() -> Result<Self> {
        let temporary = private_folder()?;
        let path = os::real_path(&temporary).doing(|| "find the scratch folder")?;
        let stamp = SystemTime::now() - Duration::from_secs(60);
        Ok(Self {
            path,
            written: Scratch::default(),
            is_untouched: false,
            stamp,
            _removed_when_dropped: temporary,
        })
    }

    /// Whether `scratch` differs from what was last written only in what its files hold.
    pub(super) fn has_shape_of(&self, scratch: &Scratch) -> bool {
        let written = &self.written;
        Arc::ptr_eq(&written.bystanders, &scratch.bystanders)
            && written.entries.keys().eq(scratch.entries.keys())
            && (&written.script, &written.working_folder) == (&scratch.script, &scratch.working_folder)
    }

    pub(super) fn fill(&mut self, scratch: &Scratch) -> io::Result<()> {
        if std::mem::take(&mut self.is_untouched) && self.has_shape_of(scratch) {
            let both = scratch.entries.iter().zip(self.written.entries.values());
            for ((name, contents), _) in both.filter(|((_, now), before)| !is_same(now, before)) {
                // Some file systems flush a file that is truncated and rewritten, which is slow.
                fs::remove_file(self.path.join(name))?;
                self.write(name, contents)?;
            }
        } else {
            let mut wanted = scratch.bystanders.iter().chain(&scratch.entries).collect();
            self.sweep(Path::new(""), &mut wanted)?;
            if let Some(name) = wanted.keys().find(|name| !is_inside(name)) {
                return Err(io::Error::other(format!("{} leads out of the copy", name.display())));
            }
            for (name, contents) in wanted {
                fs::create_dir_all(self.path.join(name.parent().unwrap_or(name)))?;
                self.write(name, contents)?;
            }
        }
        self.written = scratch.clone();
        Ok(())
    }

    /// Removes all but the files that are still as they should be, which are then no longer wanted.
    fn sweep(&self, within: &Path, wanted: &mut BTreeMap<&PathBuf, &Contents>) -> io::Result<()> {
        for entry in fs::read_dir(self.path.join(within))? {
            let entry = entry?;
            let (name, found) = (within.join(entry.file_name()), entry.metadata()?);
            let written = self.written.entries.get(&name).or(self.written.bystanders.get(&name));
            let is_intact =
                found.is_file() && found.modified()? == self.stamp && !found.permissions().readonly();
            if found.is_dir() {
                self.sweep(&name, wanted)?;
                // A child that waits for its next run may be working in it.
                let is_wanted = wanted.get(&name).is_some_and(|contents| contents.is_none());
                if !is_wanted && fs::read_dir(entry.path())?.next().is_none() {
                    fs::remove_dir(entry.path())?;
                }
            } else if is_intact
                && written.zip(wanted.get(&name)).is_some_and(|(before, now)| is_same(before, now))
            {
                wanted.remove(&name);
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    fn write(&self, name: &Path, contents: &Contents) -> io::Result<()> {
        let Some(contents) = contents else { return fs::create_dir_all(self.path.join(name)) };
        let mut file = File::create(self.path.join(name))?;
        file.write_all(contents)?;
        file.set_modified(self.stamp)
    }
}

/// By identity, so that one submission's files never stand for another's.
fn is_same(one: &Contents, other: &Contents) -> bool {
    one.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr)
}
