//! Saved runs: a line that names the format and its version, then the types of `stored.rs` as
//! zlib-deflated JSON.

mod check;
mod mirror;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use stored::Diagnosis as Stored;

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::Diagnosis;
use crate::error::{Doing, Error, Result};

const SIGNATURE: &str = "rootward saved run ";
const VERSION: u32 = 1;
/// Of the JSON. The longest run that the tracer keeps is far smaller.
const LARGEST: usize = 512 << 20;
const FAST_COMPRESSION: u8 = 2;

impl Diagnosis {
    /// Refuses a place where saving would fail or destroy something, so a run is not wasted.
    pub(crate) fn check_save_path(path: &Path) -> Result<()> {
        let refuse = |cause: &str| Err(Error::BadFile(format!("cannot save to {}: {cause}", path.display())));
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => refuse("it is a folder, so give a file's name"),
            Ok(found) if found.is_file() && has_signature(path) => Ok(()),
            Ok(_) => refuse("it exists and is not a saved run, so choose another name"),
            Err(error) if error.kind() != ErrorKind::NotFound => refuse(&error.to_string()),
            Err(_) if !folder_of(path).is_dir() => refuse("its folder does not exist"),
            Err(_) => Ok(()),
        }
    }

    /// Writes the whole file or nothing, and replaces only another saved run.
    pub(crate) fn save(self, path: &Path) -> Result<()> {
        Self::check_save_path(path)?;
        let saving = || format!("save the run to {}", path.display());
        let bytes = self.encode().doing(saving)?;
        let mut file = crate::os::shareable_file(folder_of(path)).doing(saving)?;
        file.as_file_mut().write_all(&bytes).and_then(|()| file.as_file().sync_all()).doing(saving)?;
        file.persist(path).map(drop).doing(saving)
    }

    pub(crate) fn load(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let reading = || format!("read {}", path.display());
        File::open(path).and_then(|file| file.take(LARGEST as u64).read_to_end(&mut bytes)).doing(reading)?;
        Self::decode(&bytes).map_err(|fault| Error::BadFile(format!("{} {fault}", path.display())))
    }

    fn encode(&self) -> serde_json::Result<Vec<u8>> {
        Ok(packed(self.run.without_home(serde_json::to_string(&Stored::of(self))?).as_bytes()))
    }

    fn decode(bytes: &[u8]) -> std::result::Result<Self, String> {
        let rest = bytes.strip_prefix(SIGNATURE.as_bytes());
        let rest = rest.ok_or("is not a saved run; make one with `rootward --save FILE SCRIPT`")?;
        let line_end =
            rest.iter().position(|&byte| byte == b'\n').ok_or_else(|| damaged("it is cut short"))?;
        match String::from_utf8_lossy(&rest[..line_end]).parse::<u32>() {
            Ok(VERSION) => {}
            Ok(version) if version > VERSION => {
                return Err(format!(
                    "was saved by a newer rootward (format {version}); update rootward to see it"
                ));
            }
            _ => return Err(damaged("its version is unreadable")),
        }
        let json = decompress_to_vec_zlib_with_limit(&rest[line_end + 1..], LARGEST)
            .map_err(|_| damaged("it is cut short or altered"))?;
        Self::from_json(&json)
    }

    fn from_json(json: &[u8]) -> std::result::Result<Self, String> {
        let stored: Stored = serde_json::from_slice(json).map_err(|error| damaged(&error.to_string()))?;
        let diagnosis = stored.unchecked();
        check::diagnosis(&diagnosis).map_err(|part| damaged(&format!("{part} is out of place")))?;
        let cap = diagnosis.hint_cap;
        Ok(diagnosis.capped(cap))
    }
}

fn damaged(fault: &str) -> String {
    format!("is a damaged saved run ({fault}); save or copy it again")
}

fn packed(json: &[u8]) -> Vec<u8> {
    [format!("{SIGNATURE}{VERSION}\n").into_bytes(), compress_to_vec_zlib(json, FAST_COMPRESSION)].concat()
}

fn has_signature(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == SIGNATURE.as_bytes()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
