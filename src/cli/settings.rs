//! Settings files. Flags win over a course's `rootward.toml`, which wins over the user's own.

use std::env::var_os;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::diagnosis::RUNGS;
use crate::error::{Error, Result};
use crate::os;
use crate::syntax::read_text;

const FILE_NAME: &str = "rootward.toml";
const VERSION: u32 = 1;
const KEYS: [&str; 9] =
    ["version", "hints", "format", "theme", "timeout", "experiments", "advice", "model", "python"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    Tui,
    Text,
    Json,
    #[serde(skip)]
    Gradescope,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    User,
    Course,
}

#[derive(Debug, Default)]
pub(super) struct Settings {
    /// The user's own choice, which a flag replaces.
    pub(super) hints: Option<u8>,
    /// The lowest that any course file allows. Nothing raises it.
    pub(super) hint_cap: Option<u8>,
    pub(super) format: Option<Format>,
    pub(super) theme: Option<String>,
    pub(super) timeout: Option<Duration>,
    pub(super) experiments: Option<bool>,
    pub(super) advice: Option<bool>,
    pub(super) model: Option<PathBuf>,
    pub(super) python: Option<PathBuf>,
    /// Each setting that was read, as `key = value (file)`, the weakest first.
    pub(super) sources: Vec<String>,
    /// What was ignored, and why.
    warnings: Vec<String>,
}

impl Settings {
    /// The settings that hold where a script or saved run lies.
    pub(super) fn for_file(file: &Path) -> Result<Self> {
        Self::for_folder(file.parent().unwrap_or(file))
    }

    /// Reads the user's file, then every `rootward.toml` from the root down to `folder`.
    pub(super) fn for_folder(folder: &Path) -> Result<Self> {
        let folder = os::real_path(Path::new(".").join(folder)).unwrap_or_default();
        let mut files: Vec<_> =
            folder.ancestors().map(|folder| (folder.join(FILE_NAME), Owner::Course)).collect();
        files.extend(user_file().map(|file| (file, Owner::User)));
        let mut settings = Self::default();
        for (file, owner) in files.iter().rev().filter(|(file, _)| file.is_absolute() && file.is_file()) {
            let refuse =
                |fault| Error::BadFile(format!("cannot use the settings in {}: {fault}", file.display()));
            settings.add(&read_text(file)?, file, *owner).map_err(refuse)?;
        }
        settings.warnings.iter().for_each(|warning| super::warn(warning));
        Ok(settings)
    }

    fn add(&mut self, text: &str, file: &Path, owner: Owner) -> std::result::Result<(), String> {
        let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
            format!("line {line}: {}", error.message())
        })?;
        if table.get("version").is_some_and(|version| version.as_integer() != Some(VERSION.into())) {
            return Err(format!("this rootward reads only `version = {VERSION}`"));
        }
        for (key, value) in &table {
            match self
                .set(key, value, file, owner)
                .map_err(|wanted| format!("`{key}` must be {wanted}, not {value}"))?
            {
                None => self.sources.push(format!("{key} = {value} ({})", file.display())),
                Some(cause) => self.warnings.push(format!("ignoring `{key}` in {}: {cause}", file.display())),
            }
        }
        Ok(())
    }

    /// Gives why the key was ignored, if it was. The error says what the value should be.
    fn set(
        &mut self,
        key: &str,
        value: &toml::Value,
        file: &Path,
        owner: Owner,
    ) -> std::result::Result<Option<String>, String> {
        let text = || typed::<String>(value, "text in quotes");
        let beside = |name: &str| file.with_file_name("").join(name);
        let is_path = |name: &str| name.contains(std::path::is_separator) || name.ends_with(".toml");
        match (key, owner) {
            ("version", _) => {}
            ("hints", _) => {
                let rung =
                    typed(value, "").ok().filter(|rung| (1..=RUNGS).contains(rung)).ok_or("1, 2, 3 or 4")?;
                match owner {
                    Owner::User => self.hints = Some(rung),
                    Owner::Course => self.hint_cap = Some(self.hint_cap.unwrap_or(RUNGS).min(rung)),
                }
            }
            ("format", _) => self.format = Some(typed(value, "\"tui\", \"text\" or \"json\"")?),
            ("theme", _) => {
                let name = text()?;
                self.theme = Some(if is_path(&name) { beside(&name).to_string_lossy().into() } else { name });
            }
            ("timeout", _) => self.timeout = Some(seconds(typed(value, "a number of seconds")?)?),
            ("experiments", _) => self.experiments = Some(typed(value, "true or false")?),
            ("advice", _) => self.advice = Some(typed(value, "true or false")?),
            ("model", _) => self.model = Some(beside(&text()?)),
            ("python", Owner::User) => {
                let name = text()?;
                self.python = Some(if is_path(&name) { beside(&name) } else { name.into() });
            }
            ("python", Owner::Course) => {
                return Ok(Some("a course's file cannot choose what program is run".into()));
            }
            _ => return Ok(Some(unknown(key))),
        }
        Ok(None)
    }
}

pub(super) fn seconds(number: f64) -> std::result::Result<Duration, String> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let duration = (number > 0.0).then(|| Duration::from_secs_f64(number.min(YEAR)));
    duration.ok_or_else(|| "a number of seconds above 0".into())
}

pub(super) fn user_file() -> Option<PathBuf> {
    let folder = |name| var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let config = folder("XDG_CONFIG_HOME").or_else(|| Some(folder(os::HOME_VARIABLE)?.join(".config")))?;
    Some(config.join("rootward").join(FILE_NAME))
}

fn typed<T: DeserializeOwned>(value: &toml::Value, wanted: &str) -> std::result::Result<T, String> {
    // `"2"` and `"JSON"` can each mean only one thing.
    let lenient = || {
        let text = value.as_str()?.trim().to_lowercase();
        text.parse().unwrap_or(toml::Value::String(text)).try_into().ok()
    };
    value.clone().try_into().ok().or_else(lenient).ok_or_else(|| wanted.into())
}

fn unknown(key: &str) -> String {
    match KEYS.iter().find(|known| strsim::damerau_levenshtein(&key.to_lowercase(), known) <= 2) {
        Some(known) => format!("there is no such setting; did you mean `{known}`?"),
        None => format!("there is no such setting; the settings are {}", KEYS.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(files: &[(&str, Owner)]) -> std::result::Result<Settings, String> {
        let mut settings = Settings::default();
        for &(text, owner) in files {
            settings.add(text, Path::new("/course/rootward.toml"), owner)?;
        }
        Ok(settings)
    }

    #[test]
    fn a_nearer_file_wins_but_cannot_raise_the_cap() {
        let files = [("hints = 2\ntimeout = 5", Owner::Course), ("hints = 4\ntimeout = 0.5", Owner::Course)];
        let settings = read(&files).unwrap();
        assert_eq!((settings.hint_cap, settings.timeout), (Some(2), Some(Duration::from_millis(500))));
    }

    #[test]
    fn only_the_user_chooses_python() {
        let settings =
            read(&[("python = 'python3.12'", Owner::User), ("python = './x'", Owner::Course)]).unwrap();
        assert_eq!(settings.python, Some("python3.12".into()));
        assert!(settings.warnings[0].contains("cannot choose what program is run"));
    }

    #[test]
    fn files_are_found_beside_the_settings() {
        let settings = read(&[("model = 'week3.model'\ntheme = 'ours.toml'", Owner::Course)]).unwrap();
        assert_eq!(settings.model, Some("/course/week3.model".into()));
        assert_eq!(settings.theme.as_deref(), Some("/course/ours.toml"));
    }

    #[test]
    fn needless_quotes_and_capitals_are_forgiven() {
        let settings = read(&[("hints = '2'\nformat = 'JSON'", Owner::Course)]).unwrap();
        assert_eq!((settings.hint_cap, settings.format), (Some(2), Some(Format::Json)));
    }

    #[test]
    fn faults_are_named() {
        let fault = |text| read(&[(text, Owner::Course)]).unwrap_err();
        assert_eq!(fault("hints = 9"), "`hints` must be 1, 2, 3 or 4, not 9");
        assert_eq!(fault("timeout = -1"), "`timeout` must be a number of seconds above 0, not -1");
        assert!(fault("hints = 2\ntheme = dark").starts_with("line 2:"));
        assert!(fault("version = 2").contains("version = 1"));
        assert!(read(&[("hint = 2", Owner::Course)]).unwrap().warnings[0].ends_with("did you mean `hints`?"));
    }
}
