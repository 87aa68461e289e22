//! Tests that are a file of input and a file of the output expected.
//!
//! Two files are a pair if their paths are the same but for the words that say which half each is.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::names::{file_name, stem};
use super::test::Test;
use crate::error::{Error, Result};
use crate::syntax::read_text;

const INPUT_WORDS: &[&str] = &["in", "inp", "input", "inputs", "stdin"];
const OUTPUT_WORDS: &[&str] =
    &["out", "output", "outputs", "stdout", "ans", "answer", "answers", "exp", "expect", "expected", "sol"];
const TEXT_EXTENSIONS: &[&str] = &["txt", "dat", "text"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Half {
    Input,
    Output,
    /// An input, if some output has no other: `01` beside `01.a`.
    Unmarked,
}

pub(super) struct Pair<'a> {
    pub(super) input: &'a Path,
    pub(super) output: &'a Path,
}

/// The pairs among `files`, in order, and the halves that have no other.
pub(super) fn among<'a>(folder: &Path, files: &'a [PathBuf]) -> (Vec<Pair<'a>>, Vec<&'a Path>) {
    let read = |path: &'a PathBuf| Some((path.as_path(), marks(path.strip_prefix(folder).ok()?)?));
    let halves: Vec<_> = files.iter().filter_map(read).collect();
    let by_marks: HashMap<_, _> = halves.iter().rev().map(|(path, marks)| (marks.clone(), *path)).collect();
    let (mut pairs, mut lone) = (Vec::new(), Vec::new());
    for (path, (half, shared)) in &halves {
        let other = |half| by_marks.get(&(half, shared.clone())).copied();
        match (half, other(Half::Input).or(other(Half::Unmarked)), other(Half::Output)) {
            (_, Some(input), Some(output)) if input == *path => pairs.push(Pair { input, output }),
            (Half::Input, _, None) | (Half::Output, None, _) => lone.push(*path),
            _ => {}
        }
    }
    (pairs, lone)
}

/// Which half a path is, and the words that it shares with the other. Case does not matter.
fn marks(path: &Path) -> Option<(Half, Vec<String>)> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let by_extension = if extension == "a" { Some(Half::Output) } else { half_of(&extension) };
    let is_plain = TEXT_EXTENSIONS.contains(&&*extension);
    if by_extension.is_none() && !is_plain && !extension.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let name = if by_extension.is_some() || is_plain { stem(path) } else { file_name(path) };
    let (folders, name) = (words(&path.parent()?.to_string_lossy()), words(&name));
    let half = by_extension.or(folders.iter().chain(&name).rev().find_map(|word| half_of(word)));
    let own = name.into_iter().filter(|word| by_extension.is_some() || half_of(word).is_none());
    let shared = folders.into_iter().filter(|word| half_of(word).is_none()).chain(own);
    Some((half.unwrap_or(Half::Unmarked), shared.collect()))
}

pub(super) fn names_a_half(word: &str) -> bool {
    half_of(&word.to_lowercase()).is_some()
}

fn half_of(word: &str) -> Option<Half> {
    INPUT_WORDS
        .contains(&word)
        .then_some(Half::Input)
        .or(OUTPUT_WORDS.contains(&word).then_some(Half::Output))
}

/// Runs of letters, and runs of digits.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<_> = text.to_lowercase().replace("expectedoutput", "expected").chars().collect();
    let kind = |letter: &char| (letter.is_alphabetic(), letter.is_numeric());
    let runs = letters.chunk_by(|one, other| kind(one) == kind(other));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// Whether a name can only be that of half a test, and not that of a program's own data.
pub(super) fn is_unmistakable(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let numbered = |word| {
        name.strip_prefix(word)
            .and_then(|rest| rest.strip_suffix(".txt"))
            .is_some_and(|rest| !rest.is_empty())
    };
    [".in", ".out", ".ans"].iter().any(|end| name.ends_with(end)) || numbered("input") || numbered("output")
}

pub(super) fn lone(path: &Path) -> Error {
    let is_input = marks(file_name(path).as_ref()).is_some_and(|(half, _)| half == Half::Input);
    let other = if is_input { "expected output" } else { "input" };
    Error::Untestable(format!("{} is half of a test: no file of {other} is named like it", path.display()))
}

impl Pair<'_> {
    pub(super) fn read(&self, folder: &Path) -> Result<Test> {
        let name = self.input.strip_prefix(folder).unwrap_or(self.input).with_extension("");
        Ok(Test::of_pair(&crate::os::portable_name(&name), &read_text(self.input)?, &read_text(self.output)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_the_usual_namings() {
        for (input, output) in [
            ("1.in", "1.OUT"),
            ("in_range.in", "in_range.ans"),
            ("in1.txt", "out1.txt"),
            ("input/1.txt", "output/1.txt"),
            ("input/input00.txt", "output/output00.txt"),
            ("test1.input", "test1.expected"),
            ("01", "01.a"),
            ("case1/input.txt", "case1/expected_output.txt"),
            ("sum_in.txt", "sum_out.txt"),
            ("input.1", "output.1"),
            ("1.in.txt", "1.out.txt"),
        ] {
            let files = [output, "9.txt", "README.md", "output.py", input].map(PathBuf::from);
            let (pairs, lone) = among(Path::new(""), &files);
            let found: Vec<_> = pairs.iter().map(|pair| (pair.input, pair.output)).collect();
            assert_eq!((found, lone.len()), (vec![(Path::new(input), Path::new(output))], 0));
        }
    }
}
