//! Hands the compiled recorder to `native.py`.

use std::io::Write;

use tempfile::TempPath;

use super::marshal::Data;

/// What `build.rs` made of `src/recorder`. It is empty if that could not be compiled.
const LIBRARY: &[u8] = include_bytes!(env!("RECORDER"));

#[derive(Default)]
pub(super) struct Recorder {
    /// It is kept until the run ends, since Windows cannot delete a library that is in use.
    file: Option<TempPath>,
}

impl Recorder {
    /// The library's bytes, or the path of a file that holds them.
    pub(super) fn offer(&mut self, as_file: bool) -> Data {
        // Windows may open a dialogue about a library that is no such thing.
        if LIBRARY.is_empty() {
            return None::<&str>.into();
        }
        if !as_file {
            return Data::Bytes(LIBRARY.to_vec());
        }
        let file =
            tempfile::Builder::new().prefix("rootward-").suffix(std::env::consts::DLL_SUFFIX).tempfile();
        self.file =
            file.ok().and_then(|mut file| file.write_all(LIBRARY).ok().map(|()| file.into_temp_path()));
        self.file.as_deref().and_then(|path| path.to_str()).into()
    }
}
