//! Taking out what tells whose work it is: names, the names of files, comments and the opening docstring.

use super::results::Class;
use crate::diagnosis::Diagnosis;
use crate::syntax::{TokenKind, tokens};

const SCRIPT: &str = "main.py";

/// The source with spaces for its comments and for the text of its opening docstring. Every term keeps its bytes.
pub(super) fn unsigned(source: &str) -> String {
    let blank =
        |text: &str| String::from_iter(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    // A notebook's script marks its cells with comments.
    let unless_ours =
        |comment: &str| if comment.starts_with("# rootward ") { comment.into() } else { blank(comment) };
    let without_comments = |gap: &str| {
        let lines = gap.split_inclusive('\n').map(|line| line.split_at(line.find('#').unwrap_or(line.len())));
        lines.map(|(layout, comment)| layout.to_owned() + &unless_ours(comment)).collect::<String>()
    };
    let mut text = String::new();
    for (index, token) in tokens(source, 0).enumerate() {
        text += &without_comments(&source[text.len()..token.start]);
        let ends_line = || {
            source[token.end()..].trim_start_matches(' ').starts_with(['\n', '#'])
                || token.end() == source.len()
        };
        let is_docstring = index == 0 && token.kind == TokenKind::Text && ends_line();
        let prefix = token.text.len() - token.text.trim_start_matches(['r', 'R', 'u', 'U']).len();
        let is_opening = |quotes: &&str| is_docstring && token.text[prefix..].starts_with(quotes);
        text += &match ["'''", "\"\"\"", "'", "\""].into_iter().find(is_opening) {
            Some(quotes) => {
                let (opening, rest) = token.text.split_at(prefix + quotes.len());
                format!("{opening}{}{quotes}", blank(rest.strip_suffix(quotes).unwrap_or(rest)))
            }
            None => token.text.into(),
        };
    }
    let end = without_comments(&source[text.len()..]);
    text + &end
}

/// For the projector.
pub(crate) fn without_names(mut diagnosis: Diagnosis) -> Diagnosis {
    let own = diagnosis.script_name().to_owned();
    let rename = |text: &mut String| *text = text.replace(&own, SCRIPT);
    let ladders = diagnosis.suspects.iter_mut().flat_map(|suspect| &mut suspect.hints);
    ladders.chain(&mut diagnosis.explanation).chain(&mut diagnosis.notes).for_each(rename);
    for run in diagnosis.tests.iter_mut().filter_map(|test| test.run.as_mut()).chain([&mut diagnosis.run]) {
        for file in &mut run.program.files {
            file.text = unsigned(&file.text);
            rename(&mut file.name);
        }
        run.exception.iter_mut().for_each(|error| rename(&mut error.traceback));
        rename(&mut run.stderr.text);
    }
    diagnosis
}

impl Class {
    /// Students are numbered group by group, since a place in the alphabet would tell.
    pub(crate) fn anonymous(&self) -> Self {
        let mut class = self.clone();
        let comment_free = |code: &mut String| *code = unsigned(code).trim_end().into();
        let mut numbers = 1..;
        for group in &mut class.groups {
            group.members.sort_by_key(|&index| &self.rows[index].code);
            for (&index, number) in group.members.iter().zip(&mut numbers) {
                let row = &mut class.rows[index];
                (row.student, row.late, row.note) = (format!("student {number}"), false, None);
                row.submission = row.student.clone();
                row.code.iter_mut().for_each(comment_free);
                if let Some(file) = row.file.take() {
                    let texts = [&mut row.summary].into_iter().chain(&mut row.exception);
                    texts.for_each(|text| *text = text.replace(&file, SCRIPT));
                }
            }
            if let Some(example) = &mut group.example {
                example.fix.iter_mut().chain([&mut example.code]).for_each(comment_free);
            }
        }
        class
    }

    /// With its rows in the order of its groups.
    pub(crate) fn by_group(mut self) -> Self {
        let members = self.groups.iter_mut().flat_map(|group| &mut group.members);
        let moved =
            |(member, place): (&mut usize, usize)| self.rows[std::mem::replace(member, place)].clone();
        Self { rows: members.zip(0..).map(moved).collect(), ..self }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_the_opening_docstring_are_blanked_in_place() {
        let source = "# Zoë\n'''Ann\nLee'''\nx = '# 1'  # mine\ny = '''kept'''\n# end";
        assert_eq!(
            super::unsigned(source),
            "      \n'''   \n   '''\nx = '# 1'        \ny = '''kept'''\n     "
        );
        assert_eq!(
            ["r'''Ann'''\n", "\"Bo\"\n", "'a'.upper()\n"].map(super::unsigned),
            ["r'''   '''\n", "\"  \"\n", "'a'.upper()\n"]
        );
    }
}
