//! Reads the JSON of a notebook, as Jupyter, Colab and VS Code save it.

use encoding_rs::UTF_8;
use serde::Deserialize;
use serde_json::Value;

use super::cells::is_notebook;
use super::magics::as_python;

#[derive(Deserialize)]
struct Notebook {
    cells: Option<Vec<Cell>>,
    #[serde(default)]
    metadata: Value,
    #[serde(default)]
    nbformat: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    /// One text, or a list of its lines.
    #[serde(default)]
    source: Value,
}

/// The script that a notebook's file stands for. An error follows the file's name in a sentence.
pub(crate) fn script_of(bytes: &[u8]) -> Result<String, String> {
    let text = UTF_8.decode(bytes).0;
    // A guarded run's copy is the script already.
    if is_notebook(&text) {
        return Ok(text.into());
    }
    let notebook: Notebook = serde_json::from_str(&text).map_err(|error| match text.trim_start() {
        "" => "is empty; save the notebook again".into(),
        page if page.starts_with('<') => "is a web page, not a notebook; download the raw file".into(),
        json if !json.starts_with(['{', '[']) => {
            "is not a notebook, since it is not JSON; if it is a script, end its name in .py".into()
        }
        _ if error.is_data() => format!("is JSON, but not a notebook ({error})"),
        _ => format!("is a damaged notebook: it is not valid JSON ({error}); save or download it again"),
    })?;
    if let Some(language) = other_language(&notebook.metadata) {
        return Err(format!("is a notebook in {language}, and rootward runs only Python"));
    }
    let cells = notebook.cells.ok_or(match notebook.nbformat.as_u64() {
        Some(..4) => "is a notebook in an old format; open it in Jupyter and save it again",
        _ => "is JSON, but not a notebook: it has no cells",
    })?;
    let mut script = String::new();
    for (cell, number) in cells.iter().zip(1..).filter(|(cell, _)| cell.cell_type == "code") {
        let lines = cell.source.as_array().map_or(std::slice::from_ref(&cell.source), Vec::as_slice);
        let source: Option<String> = lines.iter().map(Value::as_str).collect();
        let source = source.ok_or(format!("is a damaged notebook: the code of cell {number} is not text"))?;
        script += &as_python(number, &source.replace("\r\n", "\n").replace('\r', "\n"));
    }
    match script.is_empty() {
        true => Err("is a notebook with no code cells, so there is nothing to run".into()),
        false => Ok(script),
    }
}

fn other_language(metadata: &Value) -> Option<&str> {
    let kernel = &metadata["kernelspec"];
    let stated = kernel["language"].as_str().or(metadata["language_info"]["name"].as_str());
    // Colab may name only the kernel.
    let language = stated.or((kernel["name"] == "ir").then_some("R"))?;
    (!language.is_empty() && !language.to_lowercase().contains("python")).then_some(language)
}
