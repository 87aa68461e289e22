//! Which modules a program names, and what the sandbox knows about each.
//!
//! The text is scanned rather than parsed, so that it works on any Python, broken or not.

use crate::tracer::Driver;

/// Those whose every side effect passes through the audit hook, so that they need no Landlock.
const AUDITED: &str = "__future__ abc argparse array ast base64 bisect calendar cmath collections \
    contextlib copy csv dataclasses datetime decimal difflib doctest enum fractions functools getpass \
    glob hashlib heapq io itertools json keyword math numbers operator os pathlib pickle pprint queue \
    random re shutil statistics string struct sys tempfile textwrap time traceback types typing \
    unicodedata unittest unittest.mock uuid warnings";

/// Those that keep no state beyond their own names, so that one process can serve many runs.
const STATELESS: &str = "__future__ abc array ast bisect builtins calendar cmath collections contextlib copy \
    csv dataclasses datetime doctest enum fractions functools glob heapq importlib inspect io itertools json \
    math numbers operator os pathlib pprint pytest random re runpy statistics string subprocess sys \
    textwrap time types typing unicodedata unittest unittest.mock";

/// Others that are worth importing once in the fork server, and are safe to fork.
const PRELOADED: &str = "argparse asyncio colorama decimal getpass matplotlib matplotlib.pyplot numpy pandas";

fn listed(list: &str, module: &str) -> bool {
    list.split(' ').any(|name| name == module)
}

pub(super) fn is_audited(module: &str) -> bool {
    listed(AUDITED, module)
}

pub(super) fn is_stateless(module: &str) -> bool {
    listed(STATELESS, module)
}

pub(super) fn is_preloaded(module: &str) -> bool {
    is_stateless(module) || listed(PRELOADED, module)
}

pub(crate) fn is_known_library(module: &str) -> bool {
    is_audited(module) || is_preloaded(module)
}

/// The test runners that a driver imports.
pub(super) fn runners_of(driver: &Driver) -> impl Iterator<Item = String> {
    let is_used = |runner: &&str| driver.source.contains(&format!("    import {runner}\n"));
    ["doctest", "unittest", "pytest"].into_iter().filter(is_used).map(String::from)
}

/// The top-level module of each import statement.
pub(crate) fn imported_by(source: &str) -> impl Iterator<Item = &str> {
    let lines =
        source.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| line.contains("import"));
    let statements = lines.flat_map(|line| line.split('#').take(1)).flat_map(|code| code.split([';', ':']));
    let lists = statements.filter_map(|statement| match statement.trim().split_once([' ', '\t'])? {
        ("import", modules) => Some(modules),
        ("from", rest) => Some(rest.split_once(" import")?.0),
        _ => None,
    });
    let modules =
        lists.flat_map(|list| list.split(',')).flat_map(|item| item.trim().split(['.', ' ']).take(1));
    modules.filter(|module| !module.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_modules_in_every_form_of_import() {
        let source = "import os.path, numpy as np  # import this\nif x: from a.b import c, d; import e\n\
                      from . import f\nprint('important')\nimports = 3\n";
        assert_eq!(imported_by(source).collect::<Vec<_>>(), ["os", "numpy", "a", "e"]);
    }
}
