//! Imports run one way: down the layers, and never both ways between two files.
//!
//! An import is any path that leads into another file, followed through re-exports to the file that
//! defines the item. Test code is exempt.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// From the top down. A module imports only from the rows below its own.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["tui", "report", "class", "training"],
    &["lib"],
    &["diagnosis"],
    &["model"],
    &["oracle"],
    &["blame"],
    &["experiments"],
    &["mistakes"],
    &["suite", "spectrum"],
    &["sandbox"],
    &["slice"],
    &["tracer"],
    &["replay"],
    &["run"],
    &["syntax"],
    &["language"],
    &["text", "os"],
    &["error"],
];

type Segments = Vec<String>;

#[derive(Default)]
struct Crate {
    /// Each module's file, relative to `src`.
    files: BTreeMap<Segments, String>,
    /// What each `use` brings into a module, under the module's path and the new name.
    aliases: BTreeMap<Segments, Segments>,
    /// Each path as it is written, with the module that writes it.
    mentions: Vec<(Segments, Segments)>,
}

fn joined(path: &[String], last: impl ToString) -> Segments {
    [path, &[last.to_string()]].concat()
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == word)
}

fn braced(token: Option<&TokenTree>) -> Option<TokenStream> {
    match token? {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    }
}

/// Takes `a::{b, c::d as e}` from the front of `tokens`, and gives each path with the name that it binds.
fn take_paths(tokens: &mut &[TokenTree], mut path: Segments) -> Vec<(Segments, String)> {
    loop {
        if let Some(branches) = braced(tokens.first()) {
            *tokens = &tokens[1..];
            let branches: Vec<_> = branches.into_iter().collect();
            let branches = branches.split(|token| is_word(Some(token), ",")).filter(|one| !one.is_empty());
            return branches.flat_map(|mut branch| take_paths(&mut branch, path.clone())).collect();
        }
        let Some((segment, rest)) = tokens.split_first() else { return Vec::new() };
        path.push(segment.to_string());
        let continues = is_word(rest.first(), ":") && is_word(rest.get(1), ":");
        *tokens = if continues { &rest[2..] } else { rest };
        if !continues {
            let own = path.iter().rfind(|segment| *segment != "self").cloned().unwrap_or_default();
            return vec![(path, if is_word(rest.first(), "as") { rest[1].to_string() } else { own })];
        }
    }
}

impl Crate {
    fn read(source: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut whole = Self::default();
        whole.read_module(&[], source);
        whole
    }

    fn read_module(&mut self, module: &[String], source: &dyn Fn(&str) -> Option<String>) {
        let stem = if module.is_empty() { "lib".into() } else { module.join("/") };
        let found = [".rs", "/mod.rs"].map(|end| stem.clone() + end).map(|file| Some((source(&file)?, file)));
        let (text, file) = found.into_iter().flatten().next().unwrap_or_else(|| panic!("no file for {stem}"));
        self.files.insert(module.to_vec(), file);
        self.scan(module, text.parse().unwrap(), source);
    }

    fn scan(&mut self, module: &[String], code: TokenStream, source: &dyn Fn(&str) -> Option<String>) {
        let all: Vec<_> = code.into_iter().collect();
        let mut tokens = &all[..];
        while let Some((first, rest)) = tokens.split_first() {
            let second = rest.first();
            tokens = match first {
                _ if is_word(Some(first), "#") && second.is_some_and(is_test_attribute) => {
                    let ends = |token| is_word(Some(token), ";") || braced(Some(token)).is_some();
                    &rest[rest.iter().position(ends).unwrap_or(0) + 1..]
                }
                TokenTree::Ident(word) if word == "mod" => {
                    let child = joined(module, &rest[0]);
                    if let Some(body) = braced(rest.get(1)) {
                        self.files.insert(child.clone(), self.files[module].clone());
                        self.scan(&child, body, source);
                    } else {
                        self.read_module(&child, source);
                    }
                    &rest[2..]
                }
                TokenTree::Ident(word) if word == "use" => {
                    let mut rest = rest;
                    for (path, name) in take_paths(&mut rest, Vec::new()) {
                        self.aliases.insert(joined(module, name), path.clone());
                        self.mentions.push((module.to_vec(), path));
                    }
                    rest
                }
                TokenTree::Ident(_) if is_word(second, ":") && is_word(rest.get(1), ":") => {
                    let paths = take_paths(&mut tokens, Vec::new());
                    self.mentions.extend(paths.into_iter().map(|(path, _)| (module.to_vec(), path)));
                    tokens
                }
                TokenTree::Group(group) => {
                    self.scan(module, group.stream(), source);
                    rest
                }
                _ => rest,
            };
        }
    }

    /// The module that defines what `path` names, and whether it names that module itself.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<(Segments, bool)> {
        let mut module = from.to_vec();
        for (place, segment) in path.iter().enumerate() {
            let child = joined(&module, segment);
            let alias = self.aliases.get(&child).filter(|alias| alias[0] != *segment);
            module = match (segment.as_str(), alias) {
                ("crate", _) => Vec::new(),
                ("super", _) => module[..module.len() - 1].to_vec(),
                ("self", _) => module,
                _ if self.files.contains_key(&child) => child,
                (_, Some(alias)) => match self.resolve(&module, alias)? {
                    (target, true) => target,
                    item => return Some(item),
                },
                _ => return (place > 0).then_some((module, false)),
            };
        }
        Some((module, true))
    }

    /// For each file that imports from another, the first path that does so.
    fn imports(&self) -> BTreeMap<(&str, &str), String> {
        let mut imports = BTreeMap::new();
        for (module, path) in &self.mentions {
            let Some((target, false)) = self.resolve(module, path) else { continue };
            imports.entry((&*self.files[module], &*self.files[&target])).or_insert_with(|| path.join("::"));
        }
        // The library's one public item is the command itself.
        imports.retain(|&(from, to), path| from != to && (from, &**path) != ("lib.rs", "cli::main"));
        imports
    }

    fn violations(&self) -> BTreeSet<String> {
        let imports = self.imports();
        let mut violations = BTreeSet::new();
        for (&(from, to), path) in &imports {
            let [(upper, upper_row), (lower, lower_row)] = [from, to].map(layer);
            if upper != lower && upper_row >= lower_row {
                violations.insert(format!("{from} imports {path}, but {lower} is not below {upper}"));
            } else if let Some(back) = imports.get(&(to, from)).filter(|_| upper == lower && from < to) {
                violations.insert(format!("{from} ({path}) and {to} ({back}) import each other"));
            }
        }
        violations
    }
}

fn is_test_attribute(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.stream().to_string().replace(' ', "") == "cfg(test)")
}

fn layer(file: &str) -> (&str, usize) {
    let name = file.split(['/', '.']).next().unwrap();
    let row = LAYERS.iter().position(|row| row.contains(&name));
    (name, row.unwrap_or_else(|| panic!("{name} has no row in LAYERS")))
}

#[test]
fn imports_run_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let violations = Crate::read(&|file| std::fs::read_to_string(src.join(file)).ok()).violations();
    assert!(violations.is_empty(), "\n{}", Vec::from_iter(violations).join("\n"));
}

#[test]
fn each_kind_of_violation_is_found() {
    let files = BTreeMap::from([
        ("lib.rs", "mod tui; mod report; mod run; pub struct Request;"),
        ("tui.rs", "use crate::{report::text, run::{self, A}}; fn f() { crate::Request; } // crate::cli"),
        ("report.rs", "pub fn text() {} #[cfg(test)] mod tests { use crate::tui::*; }"),
        ("run/mod.rs", "mod a; mod b; pub use a::A; pub use b::Bee as B;"),
        ("run/a.rs", "use super::B; fn f() { println!(\"{}\", crate::report::text()); }"),
        ("run/b.rs", "fn f(a: super::A) {}"),
    ]);
    let violations = Crate::read(&|file| files.get(file).map(|&text| text.into())).violations();
    let expected = [
        "run/a.rs (super::B) and run/b.rs (super::A) import each other",
        "run/a.rs imports crate::report::text, but report is not below run",
        "tui.rs imports crate::report::text, but report is not below tui",
    ];
    assert_eq!(Vec::from_iter(violations), expected);
}
