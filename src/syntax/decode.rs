//! Reads files as text, and says what is wrong with one that is not a Python script.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Doing, Error, Result};

/// The largest script or module that is accepted: some 50,000 lines.
pub(crate) const MAX_SOURCE_BYTES: usize = 2 << 20;
/// The largest file of test data or settings.
const MAX_TEXT_BYTES: usize = 64 << 20;

/// Reads a script as Python would decode it, with `\n` line ends and no BOM.
pub(crate) fn read_source(path: &Path) -> Result<String> {
    decode(&read_bytes(path, MAX_SOURCE_BYTES)?, &path.display().to_string())
}

/// Reads test data or settings as UTF-8, or as UTF-16 if a BOM says so, with `\n` line ends.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, MAX_TEXT_BYTES)?;
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(too_large(&path.display().to_string(), MAX_TEXT_BYTES));
    }
    match UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(normalise(&text)),
        _ => Err(Error::BadFile(format!(
            "{} is not UTF-8 text; save it again with the encoding UTF-8",
            path.display()
        ))),
    }
}

/// Decodes a script's bytes as Python would. `name` is for the error.
pub(crate) fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let refuse = |problem: &str| Error::BadFile(format!("{name} {problem}"));
    if let Some(problem) = other_format(bytes) {
        return Err(refuse(problem));
    }
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(too_large(name, MAX_SOURCE_BYTES));
    }
    let unmarked = bytes.strip_prefix(b"\xef\xbb\xbf");
    let body = unmarked.unwrap_or(bytes);
    let text = match declared_encoding(body).filter(|label| !is_utf8(label)) {
        None => decode_utf8(body),
        Some(label) if unmarked.is_some() => {
            Err(format!("is saved as UTF-8, but its coding line says {label}; remove that line"))
        }
        Some(label) => decode_declared(body, &label),
    };
    Ok(normalise(&text.map_err(|problem| refuse(&problem))?))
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
        Err(error) if error.kind() == ErrorKind::IsADirectory => {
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

fn too_large(name: &str, limit: usize) -> Error {
    Error::TooLarge(format!("{name} is larger than {} MB, the most that rootward reads", limit >> 20))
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
    } else if utf16(bytes).is_some() {
        "is saved as UTF-16, which Python cannot read; save it again with the encoding UTF-8"
    } else if bytes.contains(&0) {
        "is a binary file, not a script; name the .py file that holds your code"
    } else if is_notebook(bytes) {
        "is a Jupyter notebook, not a script; export it with `jupyter nbconvert --to script` and run that"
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

/// Recognises UTF-16 by its BOM, or by opening characters that each have one zero byte.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zero_at = |half: usize| {
        bytes.len() >= 4 && bytes.chunks_exact(2).take(8).all(|pair| pair[half] == 0 && pair[1 - half] != 0)
    };
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => (encoding != UTF_8).then_some(encoding),
        None => zero_at(1).then_some(UTF_16LE).or(zero_at(0).then_some(UTF_16BE)),
    }
}

/// The encoding that a comment on one of the first two lines names, as in PEP 263.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let opening = normalise(&String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]));
    let lines = opening.lines().take(2).map(str::trim_start);
    lines.take_while(|line| line.is_empty() || line.starts_with('#')).find_map(|line| {
        let value = line.split("coding").skip(1).find_map(|rest| rest.strip_prefix([':', '=']))?;
        let label =
            value.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next()?;
        (!label.is_empty()).then(|| label.to_lowercase().replace('_', "-"))
    })
}

fn is_utf8(label: &str) -> bool {
    matches!(label, "utf8" | "utf-8" | "utf" | "u8") || label.starts_with("utf-8-")
}

fn decode_utf8(bytes: &[u8]) -> std::result::Result<String, String> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let line = normalise(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])).split('\n').count();
        format!(
            "has a character on line {line} that is not UTF-8 (perhaps Latin-1), so Python cannot read it; \
             save it again with the encoding UTF-8"
        )
    })
}

fn decode_declared(bytes: &[u8], label: &str) -> std::result::Result<String, String> {
    // The crate follows the web, where these two names both stand for Windows-1252.
    let decoded = match label.replace('-', "").as_str() {
        "latin1" | "latin" | "l1" | "iso88591" | "isolatin1" => {
            Some(bytes.iter().copied().map(char::from).collect())
        }
        "ascii" | "usascii" => bytes.is_ascii().then(|| String::from_utf8_lossy(bytes).into_owned()),
        compact => {
            let alias = match compact {
                "cp932" => "sjis",
                "cp936" => "gbk",
                "cp949" => "euc-kr",
                "cp950" => "big5",
                "cp874" => "windows-874",
                "macroman" => "macintosh",
                "latin9" => "l9",
                other => other,
            };
            match [label, alias].iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
            {
                Some(encoding) if encoding.is_ascii_compatible() => {
                    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
                }
                // Whether Python knows the name is for Python to say.
                None if bytes.is_ascii() => Some(String::from_utf8_lossy(bytes).into_owned()),
                _ => None,
            }
        }
    };
    decoded.ok_or_else(|| {
        format!(
            "cannot be read as {label}, which its coding line names; remove that line and save it as UTF-8"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn scripts_decode_as_python_decodes_them() {
        for (bytes, text) in [
            (&b"\xef\xbb\xbfa\r\nb\rc"[..], "a\nb\nc"),
            (
                b"#!python\r# -*- coding: Latin_1 -*-\r'\xe9\x80'",
                "#!python\n# -*- coding: Latin_1 -*-\n'é\u{80}'",
            ),
            (b"# coding=cp1252\n'\x80'", "# coding=cp1252\n'€'"),
            (b"# coding: shift_jis\n'\x82\xa0'", "# coding: shift_jis\n'あ'"),
            (b"a\n# coding: latin-1\n'\xc3\xa9'", "a\n# coding: latin-1\n'é'"),
            (b"", ""),
        ] {
            assert_eq!(decode(bytes, "a.py").unwrap(), text);
        }
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        for (bytes, cause) in [
            (wide("\u{feff}print(1)", u16::to_le_bytes), "UTF-16"),
            (wide("print(1)", u16::to_be_bytes), "UTF-16"),
            (b"a\r\n'\xe9'".to_vec(), "on line 2 that is not UTF-8"),
            (b"# coding: ascii\n'\xe9'".to_vec(), "cannot be read as ascii"),
            (b"\xef\xbb\xbf# coding: latin-1".to_vec(), "coding line says latin-1"),
            (b"{\n \"cells\": [], \"nbformat\": 4}".to_vec(), "notebook"),
            (b"PK\x03\x04\0word/document.xml".to_vec(), "Word"),
            (b"{\\rtf1 print}".to_vec(), "RTF"),
            (b"%PDF-1.7".to_vec(), "PDF"),
            (b"\x7fELF\x02\0\0\0".to_vec(), "binary"),
            (vec![b'\n'; MAX_SOURCE_BYTES + 1], "larger than 2 MB"),
        ] {
            let error = decode(&bytes, "a.py").unwrap_err().to_string();
            assert!(error.starts_with("a.py ") && error.contains(cause), "{error}");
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
        let file = tempfile::NamedTempFile::new().unwrap();
        let read = |bytes: &[u8]| std::fs::write(&file, bytes).map(|()| read_text(file.path())).unwrap();
        for bytes in ["\u{feff}café\r\n".into(), wide("\u{feff}café\r\n", u16::to_be_bytes)] {
            assert_eq!(read(&bytes).unwrap(), "café\n");
        }
        for bytes in [b"caf\xe9\r".to_vec(), wide("cafe\n", u16::to_le_bytes)] {
            assert!(read(&bytes).unwrap_err().to_string().contains("is not UTF-8"));
        }
    }
}
