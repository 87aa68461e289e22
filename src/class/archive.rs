//! Unpacking a stranger's zip: inside one folder, and within limits that are checked before anything is written.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::names::{is_clutter, portable};
use crate::error::{Doing, Error, Result};
use crate::text::words::grouped;

const LARGEST_FILE: u64 = 64 << 20;
const DEEPEST: usize = 32;

/// What may still be unpacked.
pub(super) struct Allowance {
    pub(super) megabytes: u64,
    pub(super) files: u64,
}

pub(super) const FOR_A_CLASS: Allowance = Allowance { megabytes: 2048, files: 100_000 };
pub(super) const FOR_A_STUDENT: Allowance = Allowance { megabytes: 256, files: 2000 };

#[derive(Default)]
pub(super) struct Unpacked {
    /// Files that were left empty, each with why.
    pub(super) faults: BTreeMap<PathBuf, String>,
    /// The names of entries that could be given no place.
    pub(super) strays: Vec<String>,
    bytes: u64,
    files: u64,
}

type Archive = ZipArchive<BufReader<File>>;

impl Unpacked {
    /// Adds one zip's files to `folder`. Errors call the zip `label`.
    pub(super) fn add(&mut self, zip: &Path, label: &str, folder: &Path, limit: &Allowance) -> Result<()> {
        let damaged = |error| Error::BadFile(format!("{label} is not a whole zip file ({error})"));
        let file = File::open(zip).doing(|| format!("read {label}"))?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        let (mut wanted, mut folders) = (Vec::new(), HashSet::new());
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            // A Mac writes UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).to_owned();
            match place_of(&name) {
                None => self.strays.push(name),
                Some((place, true)) if !entry.is_dir() => {
                    self.bytes += entry.size().min(LARGEST_FILE);
                    self.files += 1;
                    wanted.push((index, name, place));
                }
                Some((place, _)) => self.files += u64::from(folders.insert(place)),
            }
            if self.bytes > limit.megabytes << 20 || self.files + self.strays.len() as u64 > limit.files {
                let (size, files) = (grouped(limit.megabytes), grouped(limit.files));
                return Err(Error::TooLarge(format!(
                    "{label} unpacks to more than {size} MB or {files} files"
                )));
            }
        }
        // A folder that cannot be made shows as the strays in it.
        folders.iter().for_each(|place| drop(fs::create_dir_all(folder.join(place))));
        for (index, name, place) in wanted {
            let path = folder.join(place);
            let parent = fs::create_dir_all(path.parent().unwrap_or(folder));
            match parent.and_then(|()| File::create_new(&path)) {
                Ok(file) => self.faults.extend(fill(&mut archive, index, file).err().map(|why| (path, why))),
                Err(_) => self.strays.push(name),
            }
        }
        Ok(())
    }
}

/// The path as far as any clutter, and whether that is all of it. One that climbs has no place.
fn place_of(name: &str) -> Option<(PathBuf, bool)> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let kept = parts.iter().take_while(|part| !is_clutter(part)).count();
    let place = parts[..kept].iter().map(|part| portable(part)).collect();
    (!parts.contains(&"..") && kept <= DEEPEST).then_some((place, kept == parts.len() && kept > 0))
}

fn fill(archive: &mut Archive, index: usize, mut file: File) -> std::result::Result<(), String> {
    let unreadable = |error: &dyn std::error::Error| format!("cannot be unpacked ({error})");
    let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
    match entry.size() {
        _ if entry.is_symlink() => Err("is a link".into()),
        size if size > LARGEST_FILE => Err(format!("is larger than {} MB", LARGEST_FILE >> 20)),
        // One byte more, to reach the checksum, and to find out a size that is a lie.
        size => match io::copy(&mut entry.take(size + 1), &mut file) {
            Ok(copied) if copied == size => Ok(()),
            Ok(_) => Err("is not of the size that its zip states".into()),
            Err(error) => Err(unreadable(&error)),
        },
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn unpack(entries: &[(&str, usize)], limit: Allowance) -> (Result<Unpacked>, Vec<PathBuf>) {
        let folder = tempfile::tempdir().unwrap();
        let (path, into) = (folder.path().join("a.zip"), folder.path().join("into"));
        let mut zip = zip::ZipWriter::new(File::create(&path).unwrap());
        for &(name, size) in entries {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&vec![b'#'; size]).unwrap();
        }
        zip.finish().unwrap();
        let mut unpacked = Unpacked::default();
        let result = unpacked.add(&path, "a.zip", &into, &limit).map(|()| unpacked);
        let files = super::super::names::files_under(folder.path()).unwrap();
        (result, files[1..].iter().map(|file| file.strip_prefix(&into).unwrap().into()).collect())
    }

    #[test]
    fn entries_stay_inside_the_folder() {
        let names = ["../a.py", "b/../../c.py", "/d.py", "e\\f.py", "__MACOSX/e/._f.py"];
        let (unpacked, files) = unpack(&names.map(|name| (name, 1)), FOR_A_STUDENT);
        assert_eq!(unpacked.unwrap().strays, names[..2]);
        assert_eq!(files, ["d.py", "e/f.py"].map(PathBuf::from));
    }

    #[test]
    fn nothing_is_written_of_a_zip_that_is_past_a_limit() {
        for entries in [&[("a", 1), ("b", 1 << 20)][..], &[("a", 1), ("b", 1), ("c", 1)]] {
            let (unpacked, files) = unpack(entries, Allowance { megabytes: 1, files: 2 });
            assert_eq!(unpacked.err().unwrap().to_string(), "a.zip unpacks to more than 1 MB or 2 files");
            assert!(files.is_empty());
        }
    }
}
