//! Reads files as text, and says what is wrong with one that is not a Python script.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::notebook::script_of;
use crate::error::{Doing, Error, Result};

/// The largest script or module that is accepted: some 50,000 lines.
pub(crate) const MAX_SOURCE_BYTES: usize = 2 << 20;
/// The largest file of test data or settings.
const MAX_TEXT_BYTES: usize = 64 << 20;

/// Reads a script, with `\n` line ends and no BOM. Only Python knows its encoding, and the tracer has
/// it decode the text that is diagnosed; here, what is not UTF-8 is replaced.
pub(crate) fn read_source(path: &Path) -> Result<String> {
    if has_notebook_name(path) {
        return notebook_script(path, &read_bytes(path, MAX_TEXT_BYTES)?);
    }
    let bytes = read_bytes(path, MAX_SOURCE_BYTES)?;
    match other_format(&bytes) {
        Some(problem) => Err(Error::BadFile(format!("{} {problem}", path.display()))),
        None if bytes.len() > MAX_SOURCE_BYTES => Err(too_large(path, MAX_SOURCE_BYTES)),
        None => Ok(normalise(&String::from_utf8_lossy(&bytes))),
    }
}

pub(crate) fn has_notebook_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ipynb"))
}

/// A notebook's file may be large with pictures, so the limit on a script is for its code alone.
pub(crate) fn notebook_script(path: &Path, bytes: &[u8]) -> Result<String> {
    match script_of(bytes) {
        _ if bytes.len() > MAX_TEXT_BYTES => Err(too_large(path, MAX_TEXT_BYTES)),
        Ok(script) if script.len() > MAX_SOURCE_BYTES => Err(too_large(path, MAX_SOURCE_BYTES)),
        script => script.map_err(|problem| Error::BadFile(format!("{} {problem}", path.display()))),
    }
}

/// Reads test data or settings, with `\n` line ends: as UTF-8, or as the UTF-16 that a BOM announces.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, MAX_TEXT_BYTES)?;
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(too_large(path, MAX_TEXT_BYTES));
    }
    let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
    let text = normalise(&text);
    match text.find(|mark| mark == '\0' || is_malformed && mark == char::REPLACEMENT_CHARACTER) {
        None => Ok(text),
        Some(at) => Err(Error::BadFile(format!(
            "{} is not {} text at line {}; save it again with the encoding UTF-8",
            path.display(),
            encoding.name(),
            text[..at].matches('\n').count() + 1
        ))),
    }
}

/// Text with `\n` line ends and no BOM.
pub(super) fn normalise(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n")
}

/// Stops one byte past the limit, so an endless device is refused like any large file.
fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let name = path.display();
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::BadFile(match similar_file(path) {
            Some(similar) => format!("there is no file named {name}; did you mean {similar}?"),
            None => format!("there is no file named {name}; check the spelling, and which folder you are in"),
        })),
        // Windows reports this as a lack of permission.
        Err(_) if path.is_dir() => {
            Err(Error::BadFile(format!("{name} is a folder; name one of the files in it")))
        }
        outcome => outcome.map(|_| bytes).doing(|| format!("read {name}")),
    }
}

/// A neighbour whose name differs by a slip of the keys, by case, or by an extension.
fn similar_file(path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?.to_lowercase();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let distance = |name: &str| match name.to_lowercase() {
        name if name.strip_prefix(&wanted).is_some_and(|rest| rest.starts_with('.')) => 0,
        name => strsim::osa_distance(&name, &wanted),
    };
    let names = folder.read_dir().ok()?.flatten().filter(|entry| entry.path().is_file());
    let names = names.filter_map(|entry| entry.file_name().into_string().ok());
    let (distance, name) = names.map(|name| (distance(&name), name)).min()?;
    (distance <= (wanted.len() / 4).min(2)).then(|| path.with_file_name(name).display().to_string())
}

fn too_large(path: &Path, limit: usize) -> Error {
    Error::TooLarge(format!(
        "{} is larger than {} MB, the most that rootward reads",
        path.display(),
        limit >> 20
    ))
}

fn other_format(bytes: &[u8]) -> Option<&'static str> {
    let opens = |signature: &[u8]| bytes.starts_with(signature);
    let holds = |text: &[u8]| bytes.windows(text.len()).any(|window| window == text);
    Some(if opens(b"%PDF-") {
        "is a PDF document, not a script; copy the code into a code editor and save it from there"
    } else if opens(b"{\\rtf") {
        "is a rich text (RTF) document, not a script; save it as plain text, or from a code editor"
    } else if opens(b"\xd0\xcf\x11\xe0") || (opens(b"PK\x03\x04") && holds(b"word/")) {
        "is a Word document, not a script; copy the code into a code editor and save it from there"
    } else if opens(b"PK\x03\x04") {
        "is a zip archive, not a script; unpack it and name the .py file inside"
    } else if Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        "is saved as UTF-16, which Python cannot read; save it again with the encoding UTF-8"
    } else if bytes.contains(&0) {
        "is a binary file, not a script; name the .py file that holds your code"
    } else if is_notebook(bytes) {
        "is a Jupyter notebook, not a script; end its name in .ipynb"
    } else {
        return None;
    })
}

/// A notebook is a valid Python expression, so it would run and do nothing.
fn is_notebook(bytes: &[u8]) -> bool {
    let json = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    let opens_with_cells = |rest: &[u8]| rest.trim_ascii_start().starts_with(b"\"cells\"");
    json.strip_prefix(b"{").is_some_and(opens_with_cells)
        || serde_json::from_slice::<serde_json::Value>(json).is_ok_and(|json| json.get("nbformat").is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    fn read(bytes: &[u8], reader: fn(&Path) -> Result<String>) -> std::result::Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        reader(file.path()).map_err(|error| error.to_string())
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        for (bytes, cause) in [
            (wide("\u{feff}print(1)", u16::to_le_bytes), "UTF-16"),
            (b"{\n \"cells\": [], \"nbformat\": 4}".to_vec(), "notebook"),
            (b"PK\x03\x04\0word/document.xml".to_vec(), "Word"),
            (b"{\\rtf1 print}".to_vec(), "RTF"),
            (b"%PDF-1.7".to_vec(), "PDF"),
            (b"\x7fELF\x02\0\0\0".to_vec(), "binary"),
            (vec![b'\n'; MAX_SOURCE_BYTES + 1], "larger than 2 MB"),
        ] {
            let error = read(&bytes, read_source).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_wrong_path_gets_its_remedy() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("ages.py"), "").unwrap();
        let error = |name: &str| read_source(&folder.path().join(name)).unwrap_err().to_string();
        assert!(error("").contains("is a folder"));
        assert!(error("ages").ends_with("ages.py?") && error("Aegs.py").ends_with("ages.py?"));
        assert!(error("menu.py").contains("check the spelling"));
    }

    #[test]
    fn data_is_read_without_guessing() {
        for bytes in ["\u{feff}café\r\n".into(), wide("\u{feff}café\r", u16::to_be_bytes)] {
            assert_eq!(read(&bytes, read_text).unwrap(), "café\n");
        }
        assert!(read(b"tea\r\ncaf\xe9", read_text).unwrap_err().contains("is not UTF-8 text at line 2"));
    }
}
