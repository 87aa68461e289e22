//! Looks around a student's own run for what it failed to find: a file, or a package.

use std::path::{Path, PathBuf};

use crate::language::{has_same_digits, is_typo};
use crate::run::Run;

/// How much of a folder is read, and how many of its folders are looked into.
const MOST_ENTRIES: usize = 500;
const MOST_FOLDERS: usize = 40;

/// The modules that pip knows by another name.
#[rustfmt::skip]
const PACKAGES: &[(&str, &str)] = &[
    ("cv2", "opencv-python"), ("PIL", "pillow"), ("sklearn", "scikit-learn"), ("skimage", "scikit-image"),
    ("bs4", "beautifulsoup4"), ("yaml", "pyyaml"), ("dotenv", "python-dotenv"), ("dateutil", "python-dateutil"),
    ("docx", "python-docx"), ("pptx", "python-pptx"), ("serial", "pyserial"), ("Crypto", "pycryptodome"),
    ("jwt", "pyjwt"), ("fitz", "pymupdf"), ("discord", "discord.py"), ("telegram", "python-telegram-bot"),
    ("speech_recognition", "SpeechRecognition"), ("OpenGL", "PyOpenGL"), ("wx", "wxPython"), ("Bio", "biopython"),
    ("mysql", "mysql-connector-python"), ("MySQLdb", "mysqlclient"), ("psycopg2", "psycopg2-binary"),
    ("win32com", "pywin32"), ("win32api", "pywin32"), ("git", "GitPython"), ("mpl_toolkits", "matplotlib"),
    ("pylab", "matplotlib"), ("attr", "attrs"), ("graphics", "graphics.py"), ("IPython", "ipython"),
];
/// Those that it knows by their own. No other name is offered for installing, since a typo may be anyone's.
pub(super) const WELL_KNOWN: &str = "numpy pandas matplotlib seaborn scipy requests pygame flask django pytest sympy \
    plotly statsmodels nltk torch tensorflow keras openpyxl tabulate colorama networkx tqdm rich emoji pyfiglet \
    cowsay cs50 streamlit fastapi sqlalchemy selenium pyperclip termcolor folium geopandas xlrd lxml aiohttp";

pub(super) fn package_of(module: &str) -> Option<&'static str> {
    let renamed = PACKAGES.iter().find(|(name, _)| *name == module).map(|(_, package)| *package);
    renamed.or_else(|| WELL_KNOWN.split_whitespace().find(|name| *name == module))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES);
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// The way from one folder to a path, with the `/` that Python takes on every system.
fn way(from: &Path, to: &Path) -> String {
    let shared = from.iter().zip(to).take_while(|(left, right)| left == right).count();
    let down = to.iter().skip(shared).map(|part| part.to_string_lossy());
    from.iter().skip(shared).map(|_| "..".into()).chain(down).collect::<Vec<_>>().join("/")
}

/// The script's folder and the working one, the folders in them, and the one above the script's.
fn folders_around(script: &Path, working: &Path) -> Vec<PathBuf> {
    let own = [script, working].map(Path::to_path_buf);
    let is_open = |path: &PathBuf| path.is_dir() && !name_of(path).starts_with(['.', '_']);
    let inner = own.iter().flat_map(|folder| entries(folder)).filter(is_open).take(MOST_FOLDERS);
    own.iter().cloned().chain(inner).chain(script.parent().map(Path::to_path_buf)).collect()
}

/// A file that may be the one that a run did not find, by its path from the working folder.
pub(super) enum Nearby {
    NamedAlike(String),
    Elsewhere { path: String, is_beside_script: bool },
}

pub(super) fn file_near(run: &Run, wanted: &str) -> Option<Nearby> {
    let place = run.surroundings.place.as_ref()?;
    let (name, sought) = (wanted.rsplit(['/', '\\']).next()?, place.working.join(wanted));
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
    let is_alike = |other: &str| {
        let is_copy = other.replace(" (1)", "") == name;
        let is_same_stem = stem(other) == name.to_lowercase() || stem(other) == stem(name);
        let is_code = other.ends_with(".py") || other.ends_with(".ipynb");
        !is_code && (is_copy || is_same_stem || is_typo(name, other) && has_same_digits(name, other))
    };
    let folders = folders_around(&place.script_folder, &place.working);
    let paths = folders.iter().flat_map(|folder| [folder.join(wanted), folder.join(name)]);
    let elsewhere =
        paths.into_iter().find(|path| path.is_file() && *path != sought).map(|path| Nearby::Elsewhere {
            is_beside_script: place.script_folder != place.working
                && path == place.script_folder.join(wanted),
            path: way(&place.working, &path),
        });
    elsewhere.or_else(|| {
        let alike = entries(sought.parent()?)
            .into_iter()
            .find(|it| it.is_file() && name_of(it) != name && is_alike(name_of(it)))?;
        Some(Nearby::NamedAlike(format!("{}{}", &wanted[..wanted.len() - name.len()], name_of(&alike))))
    })
}

/// The student's own file that an import may have meant, by its path from the script's folder.
pub(super) fn module_near(run: &Run, module: &str) -> Option<String> {
    let place = run.surroundings.place.as_ref()?;
    let (folder, file) = (&place.script_folder, format!("{module}.py"));
    let is_alike = |path: &PathBuf| {
        let name = name_of(path);
        let is_running = run.program.files.iter().any(|it| it.name == name);
        let is_misnamed = name.strip_prefix(&file).is_some_and(|rest| rest.starts_with('.'));
        !is_running && (is_misnamed || name.strip_suffix(".py").is_some_and(|stem| is_typo(module, stem)))
    };
    let others = || folders_around(folder, &place.working).into_iter().filter(|other| other != folder);
    let found = entries(folder).into_iter().find(is_alike);
    Some(way(folder, &found.or_else(|| others().map(|other| other.join(&file)).find(|path| path.is_file()))?))
}

/// An environment that has the module, in words, and the command that activates it.
pub(super) fn environment_with(run: &Run, module: &str) -> Option<(String, String)> {
    let place = run.surroundings.place.as_ref()?;
    let has_module = |root: &PathBuf| {
        let libraries = entries(&root.join("lib")).into_iter().filter(|it| name_of(it).starts_with("python"));
        let mut folders = libraries.chain([root.join("Lib")]).map(|library| library.join("site-packages"));
        let is_other = !place.python.starts_with(root);
        is_other && folders.any(|it| it.join(module).is_dir() || it.join(format!("{module}.py")).is_file())
    };
    let near = place.script_folder.ancestors().take(3).chain([place.working.as_path()]).flat_map(entries);
    let is_environment =
        |root: &PathBuf| root.join("pyvenv.cfg").is_file() || root.join("conda-meta").is_dir();
    // conda lists every environment that it has made.
    let listed = std::env::home_dir().map(|home| home.join(".conda/environments.txt"));
    let listed = listed.and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
    let root = near.chain(listed.lines().map(PathBuf::from)).filter(is_environment).find(has_module)?;
    let path = way(&place.working, &root);
    Some(match root.parent().map(name_of) {
        _ if root.join("Scripts/activate").is_file() && root.join("pyvenv.cfg").is_file() => {
            (format!("the virtual environment {path}"), format!("{path}/Scripts/activate").replace('/', "\\"))
        }
        _ if root.join("pyvenv.cfg").is_file() => {
            (format!("the virtual environment {path}"), format!("source {path}/bin/activate"))
        }
        Some("envs") => (
            format!("the conda environment {}", name_of(&root)),
            format!("conda activate {}", name_of(&root)),
        ),
        _ => (
            format!("the conda environment in {}", name_of(&root)),
            format!("conda activate {}", root.display()),
        ),
    })
}
