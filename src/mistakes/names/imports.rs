//! Modules that are not imported, not installed, hidden, or used by the wrong name.

use crate::language::is_standard_module;
use crate::mistakes::environment::{WELL_KNOWN, environment_with, module_near, package_of};
use crate::mistakes::kit::prelude::*;

pub(super) const ENTRIES: &[Mistake] = &[
    MISSING_IMPORT,
    IMPORT_STYLE,
    FILE_HIDES_MODULE,
    MODULE_NOT_FOUND,
    NOT_IN_MODULE,
    NAME_IN_SUBMODULE,
    IMPORT_CIRCLE,
    RUN_OUTSIDE_PACKAGE,
    IMPORTED_VALUE_STALE,
];

/// The library modules that beginners meet, with the names that they take from each.
#[rustfmt::skip]
const LIBRARY: &[(&str, &str)] = &[
    ("math", "sqrt pi floor ceil sin cos tan log log10 exp factorial gcd radians degrees hypot inf"),
    ("random", "randint choice shuffle randrange sample uniform seed choices"), ("time", "sleep"),
    ("sys", "argv stdin stdout"), ("os", "listdir getcwd"), ("re", "findall"), ("datetime", "date timedelta"),
    ("collections", "Counter defaultdict deque namedtuple OrderedDict"),
    ("itertools", "permutations combinations product accumulate groupby"), ("functools", "reduce lru_cache"),
    ("statistics", "mean median mode stdev"),
    ("string", "ascii_lowercase ascii_uppercase ascii_letters punctuation"), ("copy", "deepcopy"),
    ("heapq", "heappush heappop heapify"), ("operator", "itemgetter"), ("pathlib", "Path"),
    ("decimal", "Decimal"), ("fractions", "Fraction"), ("dataclasses", "dataclass"),
    ("bisect", "bisect_left"), ("json", ""), ("csv", ""), ("turtle", ""), ("tkinter", ""), ("calendar", ""),
    ("pickle", ""), ("pprint", ""),
];

fn is_library(module: &str) -> bool {
    LIBRARY.iter().any(|(name, _)| *name == module)
}

fn module_with(member: &str) -> Option<&'static str> {
    LIBRARY
        .iter()
        .find(|(_, members)| members.split(' ').any(|name| name == member))
        .map(|(module, _)| *module)
}

/// The statement of this file that imports `module`, or from it.
fn import_of<'a>(node: Node<'a>, module: &str) -> Option<Node<'a>> {
    let mut names = node.module().subtree().filter(|it| matches!(it.kind, Kind::Alias | Kind::ImportFrom));
    names.find(|it| it.name() == module).map(Node::statement)
}

const MISSING_IMPORT: Mistake = Mistake {
    name: "missing-import",
    summary: "used a module without importing it",
    recognise: |scene| {
        let name = unknown(scene)?;
        let has_dot = name.held_by(Kind::Attribute, Role::Value).is_some();
        if let Some((_, module)) = SHORT_NAMES.iter().find(|(short, _)| has_dot && *short == name.name()) {
            return short_name_not_given(name, module);
        }
        let is_module = has_dot && (is_library(name.name()) || name.is_name("asyncio"));
        let module = if is_module { name.name() } else { module_with(name.name())? };
        let imported = import_of(name, module);
        imported.is_none_or(|statement| statement.is(Kind::ImportFrom) && !is_module).then_some(())?;
        let line =
            if is_module { format!("import {module}") } else { format!("from {module} import {name}") };
        let mut found = Found::new(
            not_defined(name),
            format!("Where does {name} come from?"),
            "Python's library has something of that name, but a program can use only what it has imported.",
        );
        let first = imported.or_else(|| name.module().opening())?;
        let is_sure = is_module || name.call().is_some();
        // A variable such as `mode` or `product` is more likely the student's own.
        (is_sure || ["math", "string", "sys"].contains(&module)).then_some(())?;
        found.at(first, if is_sure { 0.8 } else { 0.3 }, first.insert_before(line));
        Some(found)
    },
};

const SHORT_NAMES: &[(&str, &str)] =
    &[("np", "numpy"), ("pd", "pandas"), ("plt", "matplotlib.pyplot"), ("sns", "seaborn"), ("tk", "tkinter")];

fn short_name_not_given(name: Node, module: &str) -> Option<Found> {
    let first = import_of(name, module).or_else(|| name.module().opening())?;
    Found::new(
        not_defined(name),
        format!("Where does {name} come from?"),
        "It is the usual short name of a package, but only an import can give the package that name.",
    )
    .ending_at(first, 0.85, first.insert_before(format!("import {module} as {name}")))
}

const IMPORT_STYLE: Mistake = Mistake {
    name: "import-style-mixed",
    summary: "mixed up import m and from m import name",
    recognise: |scene| {
        let (place, import, fix) = match unknown(scene) {
            Some(name) => match (name.held_by(Kind::Attribute, Role::Value), module_with(name.name())) {
                (_, Some(module)) => (
                    name,
                    import_of(name, module)?.of_kind(Kind::Import)?,
                    name.replace(format!("{module}.{name}")),
                ),
                (Some(member), _) => (member, import_of(name, name.name())?, member.replace(member.name())),
                _ => return None,
            },
            None => {
                let misfit =
                    scene.misfit(|misfit| matches!(misfit.need, Need::Callable | Need::Attribute))?;
                let (name, failure) = (misfit.value.node(), misfit.failure.node());
                let import = import_of(name, name.name())?;
                let has_namesake = ["datetime", "time", "random", "pprint", "copy"].contains(&name.name());
                match (misfit.value.is(ValueKind::Module), misfit.need) {
                    (true, Need::Callable) => (name, import, name.append(format!(".{name}"))),
                    (false, Need::Attribute) if has_namesake && import.is(Kind::ImportFrom) => {
                        (failure, import, failure.replace(failure.name()))
                    }
                    _ => return None,
                }
            }
        };
        let mut found = Found::new(
            format!(
                "Line {} uses {}, and line {} says {}.",
                place.line(),
                place.brief(),
                import.line(),
                import.brief()
            ),
            format!("Which names does line {} make available?", import.line()),
            "import m gives only the name m, not the names inside it. from m import x gives only x, and not m.",
        );
        found.at(import, 0.45, Fix::new());
        found.ending_at(place, 0.65, fix)
    },
};

const FILE_HIDES_MODULE: Mistake = Mistake {
    name: "file-hides-module",
    summary: "named a file after a library module",
    recognise: |scene| {
        let failure = scene.crash()?.node();
        let mut stems = scene.run.program.files.iter().filter_map(|file| file.name.strip_suffix(".py"));
        let is_named =
            |stem: &str| !scene.has_raised(NameError) && scene.message().contains(&format!("'{stem}'"));
        let is_starred = |it: Node| it.children(Role::Names).any(|alias| alias.name() == "*");
        let is_used = |stem: &str| match scene.has_raised(NameError) {
            true => import_of(failure, stem).is_some_and(is_starred),
            false => failure.mentions(stem) || failure.statement().name() == stem,
        };
        let is_lack =
            scene.raised(&[AttributeError, ImportError, ModuleNotFoundError, NameError, TypeError]).is_some();
        let has_namesake = |stem: &str| is_standard_module(stem) || package_of(stem).is_some();
        // A module of the student's that lacks one of their own names hides nothing that they wanted.
        let is_wanted =
            |stem: &str| is_library(stem) || package_of(stem).is_some() || !imports(scene.run, stem);
        let module = stems.find(|stem| {
            is_lack && has_namesake(stem) && is_wanted(stem) && (is_used(stem) || is_named(stem))
        })?;
        let import = import_of(failure, module);
        let observation = match import {
            Some(_) => format!("On line {}, {module} is your own file {module}.py.", failure.line()),
            None => format!(
                "Line {} uses a library that needs {module}, and gets your own file {module}.py.",
                failure.line()
            ),
        };
        Found::new(
            observation,
            format!("Which file does Python load for import {module}?"),
            "Python looks in the script's folder first, so a file there hides the library module of the \
             same name. Your file needs another name.",
        )
        .ending_at(import.unwrap_or(failure), 0.9, Fix::new())
    },
};

fn imports(run: &Run, module: &str) -> bool {
    nodes(run).any(|it| matches!(it.kind, Kind::Alias | Kind::ImportFrom) && it.name() == module)
}

const MODULE_NOT_FOUND: Mistake = Mistake {
    name: "module-not-found",
    summary: "imported a module that is misspelt or not installed",
    recognise: |scene| {
        let import = scene.raised(&[ModuleNotFoundError])?.node().statement();
        let module = scene.message().split('\'').nth(1)?;
        (module.ends_with(".py") || !scene.message().contains("not a package")).then_some(())?;
        let (clue, explanation, meant) = why_missing(scene.run, module);
        let fix = meant.map(|meant| {
            let uses = import.module().subtree().filter(|it| it.name() == module && !it.is(Kind::Attribute));
            uses.flat_map(|it| it.set_name(&meant)).collect()
        });
        Found::new(
            format!(
                "Line {} asks for a module called {module}, and this Python has none.{clue}",
                import.line()
            ),
            format!("Is {module} part of Python, a package to install, or a file of yours?"),
            explanation,
        )
        .ending_at(import, 0.95, fix.unwrap_or_default())
    },
};

/// What was found of a missing module, what that means, and the name that was probably meant.
fn why_missing(run: &Run, module: &str) -> (String, String, Option<String>) {
    if let Some(stem) = module.strip_suffix(".py") {
        (String::new(), "An import names a module without its file's ending.".into(), Some(stem.into()))
    } else if let Some((environment, command)) = environment_with(run, module) {
        let why = format!("An environment is used only once it is active in this terminal: {command}");
        (format!(" It is installed in {environment}, which this run did not use."), why, None)
    } else if let Some(package) = package_of(module) {
        let why = format!(
            "It is a package, which has to be installed for this Python: python -m pip install {package}"
        );
        (format!(" It comes with the package {package}, which pip can install."), why, None)
    } else if matches!(module, "google" | "google.colab") && imports(run, "google.colab") {
        let why = "On your own computer there is no Drive to mount: a file is opened by its path.";
        (" google.colab exists only on Colab's own computers.".into(), why.into(), None)
    } else if let Some(file) = module_near(run, module) {
        let why =
            "A module of yours is found only beside the script, under exactly its name with .py at the end.";
        let stem =
            file.strip_suffix(".py").filter(|stem| stem.chars().all(|it| it.is_alphanumeric() || it == '_'));
        (format!(" There is a file {file}."), why.into(), stem.map(String::from))
    } else if let Some(meant) = meant_by(module, LIBRARY.iter().map(|(name, _)| *name)) {
        (
            String::new(),
            "Python's library has a module that is spelt nearly the same.".into(),
            Some(meant.into()),
        )
    } else if let Some(meant) = meant_by(module, WELL_KNOWN.split_whitespace()) {
        // It may not be installed either, so no edit could be shown to work.
        (String::new(), format!("There is a well-known package called {meant}."), None)
    } else {
        let why =
            "A module is found only if it is installed for this Python, or is a file beside the script.";
        (String::new(), why.into(), None)
    }
}

const NOT_IN_MODULE: Mistake = Mistake {
    name: "not-in-module",
    summary: "imported a name that the module does not have",
    recognise: |scene| {
        let import = scene.raised(&[ImportError])?.node().statement().of_kind(Kind::ImportFrom)?;
        let wanted = scene.message().split('\'').nth(1).filter(|_| half_loaded(scene).is_none())?;
        let listed = LIBRARY
            .iter()
            .filter(|(module, _)| *module == import.name())
            .flat_map(|(_, members)| members.split(' '));
        let known =
            scene.run.exception.iter().flat_map(|exception| &exception.known_names).map(String::as_str);
        let alias = import.children(Role::Names).find(|alias| alias.name() == wanted)?;
        let fix = meant_by(wanted, listed.chain(known).filter(|name| !name.starts_with('_')))
            .map(|meant| alias.rename(meant));
        Found::new(
            format!("Line {} asks {} for {wanted}, which it does not have.", import.line(), import.name()),
            format!("What exactly does {} call it?", import.name()),
            "The name after import must be spelt just as the module defines it.",
        )
        .ending_at(import, 0.9, fix.unwrap_or_default())
    },
};

/// A module, a part of it, and the names that beginners look for in the module itself.
const PARTS: &[(&str, &str, &str)] = &[
    ("os", "path", "exists isfile isdir join basename dirname splitext abspath getsize expanduser"),
    ("datetime", "datetime", "now today strptime fromisoformat fromtimestamp"),
    ("sys", "stdin", "readline readlines"),
];

const NAME_IN_SUBMODULE: Mistake = Mistake {
    name: "name-in-part-of-module",
    summary: "looked in a module for what one of its parts has",
    recognise: |scene| {
        let (attribute, owner) = missing_attribute(scene).filter(|(_, owner)| owner.is(ValueKind::Module))?;
        let (module, name) = (owner.node(), attribute.name());
        let (_, part, _) =
            PARTS.iter().find(|it| module.is_name(it.0) && it.2.split(' ').any(|has| has == name))?;
        Found::new(
            has_no(attribute, owner),
            format!("Where in {module} is {name} kept?"),
            format!("{name} belongs to something inside {module}, and each dot goes just one level in."),
        )
        .ending_at(attribute, 0.92, module.append(format!(".{part}")))
    },
};

/// The module that lacked a name while it was waiting for an import of its own, and that import's line.
fn half_loaded<'a>(scene: &Scene<'a>) -> Option<(&'a str, u32)> {
    let failure = scene.raised(&[AttributeError, ImportError])?.node();
    let module = failure.statement().of_kind(Kind::ImportFrom).or(failure.child(Role::Value))?.name();
    let (_, waiting) = scene.run.exception.as_ref()?.frames.split_last()?;
    let frame =
        waiting.iter().find(|it| it.function == "<module>" && it.file.strip_suffix(".py") == Some(module))?;
    (scene.run.program.file_of(failure.id).name != format!("{module}.py")).then_some((module, frame.line))
}

const IMPORT_CIRCLE: Mistake = Mistake {
    name: "modules-import-each-other",
    summary: "wrote two modules that need each other while they load",
    recognise: |scene| {
        let ((module, line), failure) = (half_loaded(scene)?, scene.crash()?.node());
        let mut found = Found::new(
            format!(
                "When line {} needs {module}, {module}.py has run only as far as its line {line}.",
                failure.line()
            ),
            format!("What has {module}.py defined by then?"),
            "When modules import each other, one of them gets the other half-loaded, without what is defined \
             further down.",
        );
        found.at(import_of(failure, module)?, 0.6, Fix::new());
        found.ending_at(failure, 0.9, Fix::new())
    },
};

const RUN_OUTSIDE_PACKAGE: Mistake = Mistake {
    name: "module-run-as-script",
    summary: "ran a package's module as a script, so that a relative import failed",
    recognise: |scene| {
        let import =
            scene.raised(&[ImportError]).filter(|_| scene.message().contains("no known parent"))?.node();
        Found::new(
            format!("Line {} imports from this file's package, but Python knows of none.", import.line()),
            "Was the file started by its path, or by its name in a package?",
            "A dot works only in a module that has a package: one that is started with -m, from the folder above.",
        )
        .ending_at(import.statement(), 0.9, Fix::new())
    },
};

const IMPORTED_VALUE_STALE: Mistake = Mistake {
    name: "imported-value-stale",
    summary: "expected a name from another module to follow that module's changes",
    recognise: |scene| {
        scene.causes().take(MOST_MOMENTS).filter(|it| it.node().is_variable()).find_map(|value| {
            let name = value.node();
            let [alias] = bindings(name)[..] else { return None };
            let import = alias.statement().of_kind(Kind::ImportFrom)?;
            let is_change = |it: &Node| {
                it.bound_name() == Some(name.name())
                    && scene.run.program.file_of(it.id).name == format!("{}.py", import.name())
                    && it.scope().declares(name.name())
                    && it.events().any(|set| set.id < value.id && set.shown() != value.shown())
            };
            let change = reached(scene.run, Kind::Name).find(is_change)?;
            let mut found = Found::new(
                format!("On line {}, {}, though line {} of {}.py has set its own {name} anew.", name.line(), value.holding(), change.line(), import.name()),
                format!("When did this file's {name} get its value?"),
                "An imported name gets the value of that moment. A later assignment in the other module does not reach it.",
            );
            found.at(import, 0.6, Fix::new());
            let whole = import.insert_before(format!("import {}", import.name()));
            found.ending_at(name, 0.85, both(whole, name.replace(format!("{}.{name}", import.name()))))
        })
    },
};
