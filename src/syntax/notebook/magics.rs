//! Turns a cell of IPython into Python with the same lines and columns, in which no command is run.

use std::fmt::Write;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::cells::{HEADING, ORIGINAL};
use crate::syntax::tokens::{TokenKind, tokens};

/// The cell magics whose body is Python.
const AROUND_PYTHON: [&str; 5] = ["time", "timeit", "capture", "prun", "memit"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are fixed")
}

/// The indentation, any `names =`, and a magic that only measures the statement after it.
static MEASURED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(\s*)([\w, ]+=\s*)?(%(?:time|timeit|prun|memit)(?:\s+-[nrp]\s*\d+|\s+-[qoc]\b)*\s+)\S")
});
/// The indentation and any `name =` before a command, or else a request for help.
static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(\s*)(?:([\w.]+\s*=)\s*(?:!|%\w)|[!%?]|[\w.*]+\?\??\s*$)"));
/// IPython takes these for magics without their `%`.
static BARE_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"^()(?:(?:pip3?|conda) +[a-z]|(?:cd|ls|cat|mkdir|matplotlib|load_ext|run) +[\w.~/"']|ls +-[a-z])"#,
    )
});

/// The cell under its heading, ending in a line end.
pub(super) fn as_python(number: usize, source: &str) -> String {
    let first = source.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    // IPython takes the first line's indentation off every line that has it.
    let indent = &first[..first.len() - first.trim_start_matches([' ', '\t']).len()];
    let cell_magic = first.trim_start().strip_prefix("%%").and_then(|rest| rest.split_whitespace().next());
    let is_foreign = cell_magic.is_some_and(|name| !AROUND_PYTHON.contains(&name));
    let is_foreign = is_foreign || matches!(source.trim(), "ls" | "pwd" | "who" | "whos");
    let (mut heading, mut code, mut is_continued) = (format!("{HEADING}{number}"), String::new(), false);
    for written in source.split('\n') {
        let line = written.strip_prefix(indent).unwrap_or(written);
        if !indent.is_empty() {
            let _ = write!(heading, " {}", written.len() - line.len());
        }
        let translated = match is_foreign || is_continued {
            true => Some(format!("{ORIGINAL}{line}")),
            false => translate(line).filter(|_| is_complete(&code)),
        };
        is_continued = translated.is_some() && line.ends_with('\\');
        code += translated.as_deref().unwrap_or(line);
        code.push('\n');
    }
    format!("{heading}\n{code}")
}

fn translate(line: &str) -> Option<String> {
    let part = |found: &regex_lite::Captures, at| found.get(at).map_or("", |it| it.as_str()).to_owned();
    // A block cannot be kept in its columns behind a magic, so it is left out like any command.
    let opens_block = |found: &regex_lite::Captures| {
        let after = &line[found.get(3).map_or(0, |magic| magic.end())..];
        ["for ", "while ", "if ", "with "].iter().any(|word| after.starts_with(word))
    };
    if let Some(found) = MEASURED.captures(line).filter(|found| !opens_block(found)) {
        let (magic, filler) = (found.get(3)?, if found.get(2).is_some() { "" } else { "pass;" });
        let (before, width, after) = (&line[..magic.start()], magic.len(), &line[magic.end()..]);
        return Some(format!("{before}{filler:width$}{after}{ORIGINAL}{}", &line[..magic.end()]));
    }
    let is_bare = || BARE_COMMAND.captures(line).filter(|_| !line.contains(" if ") && !line.contains('('));
    let found = COMMAND.captures(line).or_else(is_bare)?;
    let stand_in = match (part(&found, 1), part(&found, 2)) {
        (indent, target) if !target.is_empty() => format!("{indent}{target}[]"),
        (indent, _) if !indent.is_empty() => indent + "pass",
        _ => String::new(),
    };
    Some(format!("{stand_in}{ORIGINAL}{line:width$}", width = stand_in.chars().count()))
}

/// Whether a new statement starts after this code. Inside brackets or quotes, `%` and `!` are Python's.
fn is_complete(code: &str) -> bool {
    let (mut depth, mut is_in_text) = (0, false);
    for token in tokens(code, 0) {
        depth += token.nesting();
        is_in_text = token.kind == TokenKind::OpenText
            && (token.text.contains("'''") || token.text.contains("\"\"\""));
    }
    let last_line = code.lines().next_back().unwrap_or_default();
    depth <= 0 && !is_in_text && (!last_line.ends_with('\\') || last_line.contains('#'))
}

#[cfg(test)]
mod tests {
    use super::super::cells::cells_of;
    use super::*;

    #[test]
    fn only_python_is_left_and_the_cell_can_be_told_back() {
        for (written, python) in [
            ("!pip install x\n%matplotlib inline\nlen?\npip install pandas\nx = 1", "\n\n\n\nx = 1"),
            ("%time x = f()\ny = %timeit -n 10 f()", "pass; x = f()\ny =               f()"),
            ("if x:\n    !ls\nfiles = !ls\n", "if x:\n    pass\nfiles =[]\n"),
            (
                "x = (7\n% 2\n!= 1)\n'''\n!a\n'''\ny = 7 \\\n% 2",
                "x = (7\n% 2\n!= 1)\n'''\n!a\n'''\ny = 7 \\\n% 2",
            ),
            ("!wget \\\n  address\nls = 1", "\n\nls = 1"),
            ("%%bash\necho it's", "\n"),
            ("%time for x in y: f(x)", ""),
            ("%%time\nx = 1", "\nx = 1"),
            ("  if x:\n    y = 1\nz = 2", "if x:\n  y = 1\nz = 2"),
        ] {
            let script = as_python(3, written);
            let code: Vec<_> = script.lines().skip(1).flat_map(|line| line.split(ORIGINAL).next()).collect();
            assert_eq!(code.join("\n"), python);
            let told = cells_of(&script);
            assert_eq!((told[0].0, told[0].1.replace("!ls \n", "!ls\n").as_str()), (3, written));
        }
    }
}
