//! The build script. It compiles the recorder, and fingerprints the code behind each shelf of the
//! training cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Each shelf depends on the files that start with its own prefixes, and on those of the shelves before.
/// The longest prefix decides, so a new folder counts for every shelf until it is listed.
#[rustfmt::skip]
const SHELVES: [(&str, &[&str]); 4] = [
    ("TRACES", &["", "src/training/lab", "src/training/cache", "src/diagnosis/build", "src/diagnosis/saved"]),
    ("EXPERIMENTS", &["src/lib", "src/mistakes", "src/experiments", "src/blame"]),
    ("FEATURES", &["src/blame/features", "src/oracle/clues", "src/oracle/paper", "src/training/example",
        "src/diagnosis/blameless"]),
    ("EVERYTHING", &["src/cli", "src/tui", "src/report", "src/class", "src/training", "src/diagnosis",
        "src/model", "src/oracle"]),
];

/// A ranker is kept under all that it learnt from, so only the learners count.
#[rustfmt::skip]
const LEARNERS: [&str; 6] = [
    "Cargo.lock", "src/blame/trees.rs", "src/training/boosting.rs", "src/training/forest.rs",
    "src/training/growth.rs", "src/training/lesson.rs",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src\ncargo::rerun-if-changed=Cargo.lock");
    let mut files = vec![PathBuf::from("Cargo.lock")];
    list(Path::new("src"), &mut files)?;
    files.sort();
    compile_recorder(fingerprint(files.iter().filter(|file| file.starts_with("src/recorder")))?)?;
    for (shelf, (name, _)) in SHELVES.iter().enumerate().take(SHELVES.len() - 1) {
        announce(name, files.iter().filter(|file| first_shelf(file) <= shelf))?;
    }
    announce("RANKERS", LEARNERS)
}

/// Where it cannot be built the library is left empty, and the probes in Python do its work.
fn compile_recorder(fingerprint: u64) -> io::Result<()> {
    let setting = |name| env::var(name).unwrap_or_default();
    // MinGW would add an ending to a name that has none.
    let library = Path::new(&setting("OUT_DIR")).join(format!("recorder-{fingerprint:016x}.library"));
    println!("cargo::rustc-env=RECORDER={}", library.display());
    if library.metadata().is_ok_and(|built| built.len() > 0) {
        return Ok(());
    }
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.args(["src/recorder/lib.rs", "--crate-name=recorder", "--crate-type=cdylib", "--edition=2024"]);
    rustc.args([
        "-Copt-level=3",
        "-Cpanic=abort",
        "-Clto",
        "-Cstrip=symbols",
        "--target",
        &setting("TARGET"),
    ]);
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}"))).arg("-o").arg(&library);
    rustc.args::<&[_], _>(match setting("CARGO_CFG_TARGET_OS").as_str() {
        "linux" => &["-Ctarget-feature=-crt-static", "-Clink-arg=-nostdlib"],
        "macos" => &["-Clink-arg=-undefined", "-Clink-arg=dynamic_lookup"],
        "windows" => &["-Ctarget-feature=+crt-static"],
        _ => &[],
    });
    if !rustc.status()?.success() {
        println!(
            "cargo::warning=the recorder could not be compiled, so long runs will be traced more slowly"
        );
        fs::write(library, [])?;
    }
    Ok(())
}

fn list(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        match path.extension() {
            _ if path.file_stem().is_some_and(|stem| stem == "tests") => {}
            _ if path.is_dir() => list(&path, files)?,
            Some(extension) if extension == "rs" || extension == "py" => files.push(path),
            _ => {}
        }
    }
    Ok(())
}

fn first_shelf(file: &Path) -> usize {
    let prefixes =
        SHELVES.iter().zip(0..).flat_map(|((_, own), shelf)| own.iter().map(move |&one| (one, shelf)));
    let fitting = prefixes.filter(|(prefix, _)| file.to_string_lossy().starts_with(prefix));
    fitting.max_by_key(|(prefix, _)| prefix.len()).map_or(0, |(_, shelf)| shelf)
}

fn announce(shelf: &str, files: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<()> {
    println!("cargo::rustc-env={shelf}_CODE={:016x}", fingerprint(files)?);
    Ok(())
}

fn fingerprint(files: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for file in files {
        fs::read(file)?.hash(&mut hasher);
    }
    Ok(hasher.finish())
}
