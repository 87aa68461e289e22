//! A model's file: a line that names the format, a version, a checksum, and the stored model.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use super::{Model, first_format, stored};
use crate::error::{Doing, Error, Result};

pub(super) const SIGNATURE: &[u8] = b"rootward model\n";
const VERSION: u8 = 2;
const MOST_BYTES: u64 = 200 << 20;
pub(super) const EMBEDDED: &[u8] = include_bytes!("embedded.model");

const NOT_A_MODEL: &str = "is not a model; `rootward train` makes one";
const DAMAGED: &str = "is damaged; copy it again, or make it again with `rootward train`";
const NEWER: &str = "was made by a newer rootward; update rootward, or make it again with `rootward train`";

impl Model {
    pub(crate) fn embedded() -> &'static Self {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(EMBEDDED).expect("the embedded model is sound"));
        &MODEL
    }

    pub(crate) fn load(path: &Path) -> Result<Self> {
        let reading = || format!("read the model {}", path.display());
        let refuse = |fault| Error::BadFile(format!("{} {fault}", path.display()));
        let metadata = fs::metadata(path).doing(reading)?;
        if !metadata.is_file() || metadata.len() > MOST_BYTES {
            return Err(refuse(NOT_A_MODEL));
        }
        Self::from_bytes(&fs::read(path).doing(reading)?).map_err(refuse)
    }

    /// Whether a file may be replaced by a model without losing anything else.
    pub(crate) fn is_model_file(path: &Path) -> bool {
        let mut start = [0; SIGNATURE.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == SIGNATURE
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut nodes = Vec::new();
        let stored = stored::Model::of(self, &mut nodes);
        sealed(&[serde_json::to_vec(&stored).expect("a model is plain data"), vec![b'\n'], nodes].concat())
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> std::result::Result<Self, &'static str> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(NOT_A_MODEL)?;
        let (&[version, ref sum @ ..], body) = rest.split_first_chunk::<5>().ok_or(DAMAGED)?;
        let parts = match version {
            _ if *sum != checksum(body) => None,
            0 => None,
            1 => first_format::read(body),
            VERSION => read(body),
            _ => return Err(NEWER),
        };
        parts.and_then(|(stored, nodes)| stored.restore(&nodes)).ok_or(DAMAGED)
    }
}

/// A line of JSON, then the nodes of all the trees, which would be slow to read as text.
fn read(body: &[u8]) -> Option<(stored::Model, Vec<u8>)> {
    let (json, nodes) = body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
    Some((serde_json::from_slice(json).ok()?, nodes.to_vec()))
}

pub(super) fn sealed(body: &[u8]) -> Vec<u8> {
    [SIGNATURE, &[VERSION], &checksum(body), body].concat()
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    miniz_oxide::mz_adler32_oxide(1, bytes).to_le_bytes()
}
