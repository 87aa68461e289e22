//! Themes: the built-in ones, a user's own file, and fitting them to the terminal's colours.

use std::collections::BTreeMap;
use std::ops::Index;
use std::path::Path;

use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;
use strum::{EnumCount, EnumString, VariantNames};

use super::abilities::Colours;
use crate::error::{Doing, Error, Result};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 64 * 1024;
const BUILT_IN: [(&str, &str); 5] = [
    ("dark", include_str!("../../themes/dark.toml")),
    ("light", include_str!("../../themes/light.toml")),
    ("high-contrast", include_str!("../../themes/high-contrast.toml")),
    ("colour-blind", include_str!("../../themes/colour-blind.toml")),
    ("projector", include_str!("../../themes/projector.toml")),
];

/// What a piece of the screen is for. A theme gives each a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Ink {
    Text,
    Dim,
    Border,
    Focus,
    Selected,
    Highlight,
    Suspect,
    Failure,
    Success,
    Warning,
    Value,
    Key,
    Keyword,
    String,
    Number,
    Comment,
    Function,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Theme([Style; Ink::COUNT]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThemeFile {
    #[serde(rename = "version")]
    _version: u32,
    base: Option<String>,
    #[serde(default)]
    styles: BTreeMap<String, String>,
}

impl Default for Theme {
    fn default() -> Self {
        Self::built_in("dark").expect("a test loads every built-in theme")
    }
}

impl Index<Ink> for Theme {
    type Output = Style;

    fn index(&self, ink: Ink) -> &Style {
        &self.0[ink as usize]
    }
}

impl Theme {
    /// A built-in theme by name, or a theme file by path.
    pub(crate) fn load(name_or_path: &str) -> Result<Self> {
        if let Some(theme) = Self::built_in(name_or_path) {
            return Ok(theme);
        }
        let Some(file) = Path::new(name_or_path).metadata().ok().filter(|file| file.is_file()) else {
            let names = built_in_names();
            return Err(Error::BadFile(format!(
                "there is no theme or theme file called {name_or_path}; choose from {names}"
            )));
        };
        let refused = |why| Error::BadFile(format!("the theme {name_or_path} cannot be used: {why}"));
        if file.len() > LARGEST_FILE {
            return Err(refused("it is too large to be a theme".into()));
        }
        let bytes = std::fs::read(name_or_path).doing(|| format!("read the theme {name_or_path}"))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Self::parse(&text, Self::default()).map_err(refused)
    }

    fn built_in(name: &str) -> Option<Self> {
        let name = name.trim_end_matches("-safe").replace("color", "colour");
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Self::parse(text, Self([Style::new(); Ink::COUNT])).ok()
    }

    fn parse(text: &str, mut theme: Self) -> std::result::Result<Self, String> {
        let explain = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
        };
        // The version is read first, since a newer format may not have this one's shape.
        match text.parse::<toml::Table>().map_err(explain)?.get("version").and_then(toml::Value::as_integer) {
            Some(version) if version == i64::from(VERSION) => {}
            Some(version) => {
                return Err(format!("it has version {version}, and this rootward reads {VERSION}"));
            }
            None => return Err(format!("it needs the line `version = {VERSION}`")),
        }
        let file: ThemeFile = toml::from_str(text).map_err(explain)?;
        if let Some(base) = file.base {
            theme = Self::built_in(&base)
                .ok_or_else(|| format!("its base, {base}, is not one of {}", built_in_names()))?;
        }
        for (name, words) in file.styles {
            let ink: Ink = name
                .parse()
                .map_err(|_| format!("{name} is not one of the styles: {}", Ink::VARIANTS.join(", ")))?;
            theme.0[ink as usize] = parse_style(&words)
                .map_err(|word| format!("in {name}, `{word}` is not a colour or an effect"))?;
        }
        Ok(theme)
    }

    /// With few colours a tinted ground would vanish, so effects carry the same meaning.
    pub(super) fn fitted(&self, colours: Colours) -> Self {
        let mut theme = self.clone();
        if colours <= Colours::Sixteen {
            theme.0[Ink::Selected as usize] = Style { bg: None, ..self[Ink::Text] }.reversed();
            theme.0[Ink::Highlight as usize] = self[Ink::Suspect].reversed();
        }
        if colours == Colours::None {
            theme.0[Ink::Dim as usize] = Style::new().dim();
            theme.0[Ink::Border as usize] = Style::new().dim();
        }
        theme
    }
}

fn built_in_names() -> String {
    BUILT_IN.map(|(name, _)| name).join(", ")
}

/// Reads "bold #ffcc00 on black". The error is the word that was not understood.
fn parse_style(text: &str) -> std::result::Result<Style, String> {
    let colour = |word: &str| match word {
        "default" => Ok(Color::Reset),
        _ if word.is_ascii() => word.parse().map_err(|_| word.to_owned()),
        _ => Err(word.to_owned()),
    };
    let (mut style, mut words) = (Style::new(), text.split_whitespace());
    while let Some(word) = words.next() {
        style = match word {
            "on" => style.bg(colour(words.next().unwrap_or(word))?),
            "bold" => style.add_modifier(Modifier::BOLD),
            "faint" => style.add_modifier(Modifier::DIM),
            "italic" => style.add_modifier(Modifier::ITALIC),
            "underline" => style.add_modifier(Modifier::UNDERLINED),
            "reverse" => style.add_modifier(Modifier::REVERSED),
            _ => style.fg(colour(word)?),
        };
    }
    Ok(style)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(bytes: &[u8]) -> Result<Theme> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Theme::load(file.path().to_str().unwrap())
    }

    /// The ratio that WCAG defines.
    fn contrast(one: Color, other: Color) -> f64 {
        let luminance = |colour| {
            let Color::Rgb(red, green, blue) = colour else { panic!("{colour} is not RGB") };
            let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
        };
        (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
    }

    #[test]
    fn all_text_in_every_built_in_theme_is_legible() {
        for (name, _) in BUILT_IN {
            let theme = Theme::load(name).unwrap();
            for ink in Ink::VARIANTS.iter().filter(|&&ink| ink != "border") {
                let style = theme[ink.parse::<Ink>().unwrap()];
                assert_ne!(style, Style::new(), "{name} lacks {ink}");
                let style = theme[Ink::Text].patch(style);
                assert!(contrast(style.fg.unwrap(), style.bg.unwrap()) >= 4.5, "{ink} in {name}");
            }
        }
    }

    #[test]
    fn a_file_changes_its_base_however_it_was_saved() {
        let text = "\u{feff}version = 1\r\nbase = \"light\"\r\n[styles]\r\nfailure = \"underline red on 17\"";
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            let theme = load(bytes).unwrap();
            assert_eq!(theme[Ink::Failure], Style::new().underlined().red().bg(Color::Indexed(17)));
            assert_eq!(theme[Ink::Text], Theme::load("light").unwrap()[Ink::Text]);
        }
    }

    #[test]
    fn a_bad_theme_is_refused_with_the_cause() {
        for (text, cause) in [
            ("", "`version = 1`"),
            ("version = 2\nnew = 1", "version 2"),
            ("version = 1\n[styles", "line 2"),
            ("version = 1\ncolours = 1", "colours"),
            ("version = 1\nbase = \"pink\"", "pink"),
            ("version = 1\n[styles]\ntxt = \"red\"", "txt is not"),
            ("version = 1\n[styles]\ntext = \"#ééé\"", "`#ééé`"),
        ] {
            let message = load(text.as_bytes()).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        assert!(Theme::load("drak").unwrap_err().to_string().contains("dark, light"));
    }
}
