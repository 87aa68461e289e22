//! What the terminal can show, and bringing a drawn screen down to that.

use std::fmt;

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use crate::text::cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Colours {
    None,
    Sixteen,
    Palette,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Abilities {
    pub(super) colours: Colours,
    pub(super) unicode: bool,
}

impl Abilities {
    pub(super) fn detect() -> Self {
        Self::from_environment(|name| std::env::var(name).ok())
    }

    fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set =
            |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let terminal = set("TERM").unwrap_or(crate::os::USUAL_TERMINAL.into());
        let is_old = terminal.starts_with("vt") || terminal == "dumb";
        let colours = match set("COLORTERM").as_deref() {
            _ if set("NO_COLOR").is_some() || is_old => Colours::None,
            Some("truecolor" | "24bit") => Colours::Full,
            _ if terminal.contains("direct") => Colours::Full,
            _ if terminal.contains("256") => Colours::Palette,
            _ => Colours::Sixteen,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let is_utf8 = locale.is_none_or(|locale| locale.replace('-', "").contains("utf8"));
        Self { colours, unicode: is_utf8 && !is_old && set("ROOTWARD_ASCII").is_none() }
    }

    /// Panes draw for the best terminal, and this alone knows about the others.
    pub(super) fn fit(self, buffer: &mut Buffer) {
        let mut is_second_half = false;
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (self.colour(cell.fg, false), self.colour(cell.bg, true));
            if std::mem::take(&mut is_second_half) {
                cell.set_char('?');
            } else if !self.unicode && !cell.symbol().is_ascii() {
                is_second_half = cells::width(cell.symbol()) > 1;
                cell.set_char(cell.symbol().chars().next().map_or('?', ascii));
            }
        }
    }

    fn colour(self, colour: Color, is_ground: bool) -> Color {
        match (self.colours, colour) {
            (Colours::None, _) => Color::Reset,
            (Colours::Sixteen, Color::Rgb(red, green, blue)) => basic([red, green, blue], is_ground),
            (Colours::Sixteen, Color::Indexed(index @ 16..)) => basic(palette_colour(index), is_ground),
            (Colours::Palette, Color::Rgb(red, green, blue)) => {
                Color::Indexed(nearest_in_palette([red, green, blue]))
            }
            _ => colour,
        }
    }
}

impl fmt::Display for Abilities {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let colours = ["no colour", "16 colours", "256 colours", "full colour"][self.colours as usize];
        write!(formatter, "{colours}, {}", if self.unicode { "Unicode" } else { "ASCII only" })
    }
}

/// Text with only the lines and arrows that the terminal can draw. Other letters stay as they are.
pub(crate) fn drawable(text: &str) -> String {
    let is_plain = !Abilities::detect().unicode;
    text.chars()
        .map(|one| Some(ascii(one)).filter(|&plain| is_plain && plain != '?').unwrap_or(one))
        .collect()
}

fn ascii(character: char) -> char {
    match character {
        '─' | '╌' | '–' | '—' | '░' => '-',
        '│' | '├' => '|',
        '┌' | '┐' | '┘' | '╭' | '╮' | '╰' | '╯' | '✓' | '▆' => '+',
        '└' => '`',
        '↑' => '^',
        '↓' => 'v',
        '←' => '<',
        '→' | '▸' => '>',
        '✗' => 'X',
        '·' | '▂' => '.',
        '▄' => ':',
        '█' => '#',
        '…' => '~',
        '≠' => '!',
        _ => '?',
    }
}

const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Entries from 16 on: a cube of colours, then a ramp of greys.
fn palette_colour(index: u8) -> [u8; 3] {
    match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [36, 6, 1].map(|place| CUBE_LEVELS[usize::from((index - 16) / place % 6)]),
    }
}

fn nearest_in_palette(colour: [u8; 3]) -> u8 {
    let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
    let in_cube = 16 + 36 * level(colour[0]) + 6 * level(colour[1]) + level(colour[2]);
    let mean = colour.iter().map(|&channel| u32::from(channel)).sum::<u32>() / 3;
    let grey = 232 + (mean.saturating_sub(3) / 10).min(23) as u8;
    let distance = |index| -> u32 {
        palette_colour(index).iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    if distance(grey) < distance(in_cube) { grey } else { in_cube }
}

/// Chooses by hue, since the nearest of sixteen colours to a soft one is usually grey.
fn basic(colour: [u8; 3], is_ground: bool) -> Color {
    let (least, most) = (colour[0].min(colour[1]).min(colour[2]), colour[0].max(colour[1]).max(colour[2]));
    if most - least < 48 {
        return Color::Indexed(match most {
            0..=70 => 0,
            71..=130 if !is_ground => 8,
            71..=130 => 0,
            131..=200 => 7,
            _ => 15,
        });
    }
    let middle = least + (most - least) / 5 * 2;
    let hue: u8 = (0..3).map(|place| u8::from(colour[place] > middle) << place).sum();
    Color::Indexed(if most > 200 && !is_ground { hue + 8 } else { hue })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(variables: &[(&str, &str)]) -> String {
        let find = |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
        Abilities::from_environment(find).to_string()
    }

    #[test]
    fn the_environment_says_what_the_terminal_can_do() {
        assert_eq!(detect(&[("TERM", "xterm-256color"), ("LANG", "en_GB.UTF-8")]), "256 colours, Unicode");
        assert_eq!(
            detect(&[("TERM", "xterm"), ("LC_ALL", "C"), ("LANG", "C.utf8")]),
            "16 colours, ASCII only"
        );
        assert_eq!(detect(&[("COLORTERM", "truecolor"), ("NO_COLOR", "")]), "full colour, Unicode");
        assert_eq!(detect(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]), "no colour, Unicode");
    }

    #[test]
    fn palette_colours_map_to_themselves() {
        assert!((16..=255).all(|index| nearest_in_palette(palette_colour(index)) == index));
    }

    #[test]
    fn soft_colours_keep_their_hue_in_sixteen() {
        assert_eq!(basic([0xff, 0x85, 0x85], false), Color::Indexed(9));
        assert_eq!(basic([0x17, 0x75, 0x2f], false), Color::Indexed(2));
        assert_eq!(basic([0x1c, 0x1f, 0x26], true), Color::Indexed(0));
    }
}
