//! Tests that are a file of input and a file of the output expected.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::find::{check_count, file_name};
use crate::error::{Error, Result};
use crate::syntax::read_text;

pub(super) struct Pair {
    pub(super) name: String,
    pub(super) input: String,
    pub(super) output: String,
}

/// How the halves are named: what comes before and after the part that they share.
type Pattern = (&'static str, &'static str);

const NAMINGS: &[(Pattern, &[Pattern])] =
    &[(("", ".in"), &[("", ".out"), ("", ".ans")]), (("input", ".txt"), &[("output", ".txt")])];

fn shared_part(name: &str, (before, after): Pattern) -> Option<&str> {
    name.strip_prefix(before)?.strip_suffix(after)
}

/// The names that the other half of a file could have, and whether this one is the input.
fn partners(path: &Path) -> Option<(Vec<String>, bool)> {
    let name = file_name(path).to_lowercase();
    let spelt = |shared: &str, (before, after): Pattern| format!("{before}{shared}{after}");
    NAMINGS.iter().find_map(|&(input, outputs)| match shared_part(&name, input) {
        Some(shared) => Some((outputs.iter().map(|&output| spelt(shared, output)).collect(), true)),
        None => {
            Some((vec![spelt(outputs.iter().find_map(|&output| shared_part(&name, output))?, input)], false))
        }
    })
}

/// The pairs among `files`, in order. Names match in any case, as they do where many are made.
pub(super) fn among(folder: &Path, files: &[PathBuf]) -> Result<Vec<Pair>> {
    let key = |path: &Path| path.with_file_name(file_name(path).to_lowercase());
    let by_name: HashMap<_, _> = files.iter().map(|path| (key(path), path)).collect();
    let mut halves = Vec::new();
    for path in files {
        let Some((names, is_input)) = partners(path) else { continue };
        match names.iter().find_map(|name| by_name.get(&path.with_file_name(name))) {
            Some(output) if is_input => halves.push((path, *output)),
            // Alone, these two are more likely a program's own data than half of a test.
            None if !["input.txt", "output.txt"].contains(&&*file_name(path)) => {
                return Err(lone(path, &names));
            }
            _ => {}
        }
    }
    check_count(halves.len())?;
    halves
        .into_iter()
        .map(|(input, output)| read(input.strip_prefix(folder).unwrap_or(input), input, output))
        .collect()
}

/// The one pair that `path` is half of, if it is named like a half.
pub(super) fn with_partner(path: &Path) -> Result<Option<Pair>> {
    let Some((names, is_input)) = partners(path) else { return Ok(None) };
    let partner = names.iter().map(|name| path.with_file_name(name)).find(|partner| partner.is_file());
    let partner = partner.ok_or_else(|| lone(path, &names))?;
    let (input, output) = if is_input { (path, &*partner) } else { (&*partner, path) };
    read(file_name(input).as_ref(), input, output).map(Some)
}

fn read(name: &Path, input: &Path, output: &Path) -> Result<Pair> {
    let name = name.with_extension("").display().to_string();
    Ok(Pair { name, input: read_text(input)?, output: read_text(output)? })
}

fn lone(path: &Path, partners: &[String]) -> Error {
    Error::Untestable(format!(
        "{} is half of a test: there is no {} beside it",
        path.display(),
        partners.join(" or ")
    ))
}
