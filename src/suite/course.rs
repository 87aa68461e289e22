//! A file of tests that a runner drives: putting it in a scratch copy, and the orders for each run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::names::{file_name, folder_of, stem};
use crate::os;
use crate::sandbox::{Scratch, imported_by, is_imported, is_known_library};
use crate::tracer::Driver;

const SETTINGS: &[&str] =
    &["conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"];
/// The ways other than `import` in which tests can start the script.
const LAUNCHES: &[&str] = &["runpy", "exec(", "subprocess", "popen"];

pub(super) struct TestFile {
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) form: Form,
}

/// What a file's tests look like, and so which runner they are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Examples,
    Cases,
    Pytest,
    /// What is for pytest, run by unittest.
    Functions,
    /// The file is one test, and passes if it runs to its end.
    Asserts,
}

impl Form {
    pub(super) fn has_examples(text: &str) -> bool {
        text.lines().any(|line| line.trim_start().trim_start_matches(['"', '\'']).starts_with(">>>"))
    }

    /// The text is scanned, since Python has the last word on whether it parses.
    pub(super) fn all_in(text: &str) -> Vec<Self> {
        let has_examples = Self::has_examples(text);
        let starts = |opening: &str| text.lines().any(|line| line.starts_with(opening));
        let mut tests = text
            .lines()
            .filter_map(|line| line.trim_start().trim_start_matches("async ").strip_prefix("def test"));
        let imports_pytest = imported_by(text).any(|module| module == "pytest");
        // A `test_score(marks)` with examples in its docstring is a function under test.
        let has_functions = tests
            .any(|rest| !has_examples || imports_pytest || (rest.contains("()") && text.contains("assert")));
        let is_unittest = !imports_pytest && !starts("def test");
        let tests = match () {
            _ if is_unittest && (text.contains("TestCase") || starts("def load_tests")) => Some(Self::Cases),
            _ if has_functions || text.contains("TestCase") => Some(Self::Pytest),
            _ if !has_examples && text.lines().any(|line| line.trim_start().starts_with("assert")) => {
                Some(Self::Asserts)
            }
            _ => None,
        };
        has_examples.then_some(Self::Examples).into_iter().chain(tests).collect()
    }

    fn driver(self) -> &'static str {
        macro_rules! joined {
            ($($name:literal),*) => {{
                static SOURCE: LazyLock<String> = LazyLock::new(|| {
                    const FUTURE: &str = "from __future__ import annotations\n";
                    FUTURE.to_owned() + &concat!($(include_str!(concat!("python/", $name, ".py"))),*).replace(FUTURE, "")
                });
                &SOURCE
            }};
        }
        match self {
            Self::Examples => joined!("course", "examples"),
            Self::Pytest => joined!("course", "children", "plugin"),
            Self::Cases | Self::Functions | Self::Asserts => joined!("course", "children", "cases"),
        }
    }
}

/// A file of tests, once it is in a scratch copy.
#[derive(Clone)]
pub(super) struct Placed {
    /// From the script's folder.
    pub(super) name: PathBuf,
    pub(super) form: Form,
    /// Whether it, or a module of the course's, spells out the name of the script's file.
    pub(super) names_script: bool,
    /// The tests that never ended, or were slow to, by their places, which later ones do not wait for.
    pub(super) left_out: Vec<usize>,
    orders: Value,
}

/// Which of a file's tests a run is about.
#[derive(Clone, Copy)]
pub(super) enum Selection<'a> {
    Survey,
    /// The file as a whole: loading it, and what follows its last test.
    Whole,
    /// The test at this place, after those before it.
    InTurn(usize),
    Alone(usize),
    Named(&'a str),
}

impl TestFile {
    /// `folder` is the one that `--tests` named, or that holds what it named.
    pub(super) fn place(&self, folder: Option<&Path>, scratch: &mut Scratch) -> Placed {
        let script = scratch.script_name();
        let own_place = folder.and_then(|_| scratch.name_of(&self.path));
        let name =
            own_place.clone().unwrap_or_else(|| scratch.working_place().join(self.place_from_afar(folder)));
        let is_script = name == Path::new(&script);
        if !is_script {
            scratch.put_source(&name.to_string_lossy(), &self.text);
        }
        let mut code = self.text.clone();
        let mut form = self.form;
        if folder.is_some() {
            let settings = self.borrow_surroundings(&name, own_place.is_some(), scratch);
            if form == Form::Cases && settings.contains("pytest") && !self.text.contains("load_tests") {
                form = Form::Pytest;
            }
            code += &settings;
        }
        let students = scratch.students_modules(&name);
        code += &scratch.code_apart_from(&students);
        let names_script = is_script || code.contains(&script);
        let uses: Vec<_> = LAUNCHES.iter().filter(|launch| code.contains(**launch)).collect();
        let orders = json!({
            "script": script,
            "file": name.to_string_lossy(),
            "students": students.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>(),
            "aliases": self.aliases(&stem(script.as_ref())),
            "is_renamed": u8::from(!names_script),
            "uses": uses,
        });
        Placed { name, form, names_script, left_out: Vec::new(), orders }
    }

    /// The names under which the tests may be importing the script, if they do not use its own.
    fn aliases(&self, module: &str) -> Vec<String> {
        let examples = self.text.lines().filter_map(|line| Some(line.split_once(">>>")?.1));
        let code = if self.form == Form::Examples {
            examples.collect::<Vec<_>>().join("\n")
        } else {
            self.text.clone()
        };
        let is_quoted = code.split(['"', '\'']).any(|text| text.rsplit('.').next() == Some(module));
        let is_named = is_imported(&code, module) || (is_quoted && self.form != Form::Examples);
        imported_by(&code).filter(|name| !is_named && !is_known_library(name)).map(String::from).collect()
    }

    /// Tests that lie apart from the program keep a folder only if it is named for them.
    fn place_from_afar(&self, folder: Option<&Path>) -> PathBuf {
        let within = folder.and_then(|folder| self.path.strip_prefix(folder).ok());
        let within = within.map_or_else(|| file_name(&self.path).into(), Path::to_path_buf);
        let own = folder.and_then(|folder| os::real_path(folder).ok()).map(|folder| file_name(&folder));
        let own = own.filter(|name| self.form != Form::Examples && name.to_lowercase().starts_with("test"));
        own.map_or(within.clone(), |name| Path::new(&name).join(&within))
    }

    /// Brings in what the tests name and what their runner looks for, and gives the text of its settings.
    fn borrow_surroundings(&self, name: &Path, is_in_place: bool, scratch: &mut Scratch) -> String {
        let real = os::real_path(&self.path).unwrap_or_else(|_| self.path.clone());
        let place = name.parent().unwrap_or(Path::new(""));
        if self.form == Form::Examples {
            // Imports are left out, or a model solution beside the tests would answer for the script.
            let code = self
                .text
                .lines()
                .filter_map(|line| Some(line.split_once(">>>").or(line.split_once("..."))?.1));
            let (imports, rest): (Vec<_>, Vec<_>) = code.partition(|line| imported_by(line).next().is_some());
            scratch.add_named(&[imports.join("\n"), rest.join("\n")].join("\n"));
            scratch.borrow_named(folder_of(&real), &scratch.working_place(), &rest.join("\n"));
            return String::new();
        }
        let mut settings = String::new();
        let levels = if is_in_place { usize::MAX } else { place.iter().count() + 1 };
        let places = std::iter::successors(Some(place.to_path_buf()), |place| Some(place.join("..")));
        for (folder, place) in real.ancestors().skip(1).zip(places).take(levels) {
            for &name in SETTINGS.iter().chain(&["__init__.py"]) {
                let Ok(bytes) = fs::read(folder.join(name)) else { continue };
                if scratch.put(place.join(name), &bytes) && name != "__init__.py" {
                    settings = settings
                        + if name.contains("test") { "\n# pytest\n" } else { "\n" }
                        + &String::from_utf8_lossy(&bytes);
                }
            }
        }
        // Or pytest would look for its settings above the copy.
        if !["[pytest]", "tool.pytest", "tool:pytest"].iter().any(|section| settings.contains(section)) {
            scratch.put(scratch.top_place().join("pytest.ini"), &[]);
        }
        let text = format!("{}\n{settings}", self.text);
        scratch.add_named(&text);
        scratch.borrow_named(folder_of(&real), place, &text);
        if !is_in_place {
            scratch.borrow_named(folder_of(&real), &scratch.working_place(), &text);
        }
        settings
    }
}

impl Placed {
    pub(super) fn with_form(&self, form: Form) -> Self {
        Self { form, ..self.clone() }
    }

    pub(super) fn driver(&self, selection: Selection, crashed_child: u32) -> Driver {
        let mut orders = self.orders.clone();
        orders["runner"] = format!("{:?}", self.form).to_lowercase().into();
        orders["survey"] = u8::from(matches!(selection, Selection::Survey)).into();
        orders["alone"] = u8::from(matches!(selection, Selection::Alone(_) | Selection::Named(_))).into();
        orders["crashed_child"] = crashed_child.into();
        orders["left_out"] = self.left_out.clone().into();
        orders["wanted"] = match selection {
            Selection::Survey | Selection::Whole => "".into(),
            Selection::InTurn(place) | Selection::Alone(place) => place.into(),
            Selection::Named(name) => name.into(),
        };
        Driver { source: self.form.driver(), argument: orders.to_string() }
    }
}
