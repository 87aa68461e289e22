//! Results that are slow to get, kept on disk under a hash of all that they depend on.

use std::io::Write;
use std::path::{Path, PathBuf};

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Doing, Result};

/// A hash that is the same on every machine: FNV-1a, with its low bits stirred.
pub(super) fn digest(key: &impl Serialize) -> u64 {
    let bytes = postcard::to_stdvec(key).expect("keys are plain data");
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}

pub(super) struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// `maker` is a digest of what makes the results, so that a change to it starts a new shelf.
    pub(super) fn open(root: &Path, shelf: &str, maker: u64) -> Result<Self> {
        let folder = root.join(format!("{shelf}-{maker:016x}"));
        std::fs::create_dir_all(&folder).doing(|| format!("make the cache {}", folder.display()))?;
        Ok(Self { folder })
    }

    /// The entry, or else what `make` gives. An error is not kept, and a damaged entry is as good as none.
    pub(super) fn remember<T>(&self, key: u64, make: impl FnOnce() -> Result<T>) -> Result<T>
    where
        T: Serialize + DeserializeOwned,
    {
        let path = self.folder.join(format!("{key:016x}"));
        let read = || postcard::from_bytes(&decompress_to_vec_zlib(&std::fs::read(&path).ok()?).ok()?).ok();
        if let Some(known) = read() {
            return Ok(known);
        }
        let made = make()?;
        let write = || {
            let bytes = postcard::to_stdvec(&made).map_err(std::io::Error::other)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&compress_to_vec_zlib(&bytes, 1))?;
            file.persist(&path).map_err(std::io::Error::from)
        };
        write().doing(|| format!("write to the cache {}", self.folder.display()))?;
        Ok(made)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    #[test]
    fn only_a_whole_success_is_found_again_and_only_by_its_maker() {
        let root = tempfile::tempdir().unwrap();
        let open = |maker| Cache::open(root.path(), "traces", maker).unwrap();
        let recall = |maker, otherwise: u8| open(maker).remember(7, || Ok(otherwise)).unwrap();
        assert!(open(1).remember::<u8>(7, || Err(Error::Cancelled("stopped"))).is_err());
        assert_eq!([recall(1, 10), recall(1, 20), recall(2, 30)], [10, 10, 30]);
        std::fs::write(open(1).folder.join("0000000000000007"), "torn").unwrap();
        assert_eq!(recall(1, 40), 40);
    }
}
