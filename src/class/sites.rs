//! How course sites name what they export.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use yaml_rust2::YamlLoader;

use crate::syntax::read_text;

pub(super) const GRADESCOPE_LIST: &str = "submission_metadata.yml";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Site {
    Moodle,
    Blackboard,
    Canvas,
}

/// What the name of a file or folder in an export says.
#[derive(Debug, PartialEq)]
pub(super) struct Label {
    pub(super) site: Site,
    pub(super) student: String,
    /// With `student`, tells one student from another.
    pub(super) id: String,
    /// Sorts by time. Only Blackboard exports more than the latest.
    pub(super) attempt: String,
    pub(super) is_late: bool,
    /// The name that the student gave the file. Empty for a folder, a receipt or typed text.
    pub(super) file: String,
}

static NAMINGS: LazyLock<[(Site, Regex); 4]> = LazyLock::new(|| {
    [
        (Site::Moodle, r"^(?<student>.+?)(_(?<id>\d+))?_assignsubmission_[a-z]+(_(?<file>.*))?$"),
        // The word before the time is "attempt", in the course's language.
        (
            Site::Blackboard,
            r"^(?<id>.+)_(?<student>[^_]+)_[^_]+_(?<attempt>\d{4}(-\d\d){5})(\.\w+|_(?<file>.+))$",
        ),
        (Site::Canvas, r"^(?<late>LATE_)?(?<student>anon_[[:alnum:]]+)_(\d+_(?<file>.+)|(text|link)\.html)$"),
        (
            Site::Canvas,
            r"^(?<student>[^ .]*?)(?<late>_LATE|_late)?_(?<id>\d+)_(\d+_(?<file>.+)|(text|link)\.html)$",
        ),
    ]
    .map(|(site, pattern)| (site, Regex::new(pattern).expect("the patterns are fixed")))
});

pub(super) fn label(name: &str) -> Option<Label> {
    let (site, found) = NAMINGS.iter().find_map(|(site, pattern)| Some((*site, pattern.captures(name)?)))?;
    let part = |name| found.name(name).map_or(String::new(), |part| part.as_str().into());
    let (student, id, attempt, file) = (part("student"), part("id"), part("attempt"), part("file"));
    Some(Label { site, student, id, attempt, is_late: found.name("late").is_some(), file })
}

/// Without what Canvas (`main-2.py`) or a browser (`main (2).py`) adds to a name that it has seen before.
pub(super) fn without_copy_number(name: &str) -> String {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(-\d\d?| ?\(\d+\))+(\.\w+)$").expect("the pattern is fixed"));
    NUMBER.replace(name, "$2").into_owned()
}

/// Blackboard's receipt opens with `Name: Ann Lee (alee)`.
pub(super) fn name_in_receipt(receipt: &Path) -> Option<String> {
    let text = read_text(receipt).ok()?;
    let name = text.lines().next()?.split_once(':')?.1.trim();
    name.ends_with(')').then(|| name.into())
}

/// Who handed in each of Gradescope's folders. The list also holds every result of every attempt,
/// and is not always valid YAML as a whole, so only the submitters are parsed.
pub(super) fn gradescope_submitters(list: &Path) -> HashMap<String, String> {
    let lines = File::open(list).into_iter().flat_map(|file| BufReader::new(file).split(b'\n'));
    let (mut blocks, mut is_inside) = (Vec::<(String, String)>::new(), false);
    for line in lines.map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim_end();
        if let Some(folder) = line.strip_suffix(':').filter(|key| key.starts_with("submission_")) {
            blocks.push((folder.into(), String::new()));
        }
        is_inside =
            line == "  :submitters:" || is_inside && (line.starts_with("  -") || line.starts_with("   "));
        if let (true, Some((_, block))) = (is_inside, blocks.last_mut()) {
            *block += &format!("{line}\n");
        }
    }
    let names = |block: &str| {
        let parsed = YamlLoader::load_from_str(block).ok()?;
        let people = parsed.first()?[":submitters"].as_vec()?.iter();
        let names: Vec<_> =
            people.filter_map(|one| one[":name"].as_str().or(one[":email"].as_str())).collect();
        (!names.is_empty()).then(|| names.join(" and "))
    };
    blocks.into_iter().filter_map(|(folder, block)| Some((folder, names(&block)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_names_give_the_student_and_the_file() {
        for (name, student, file, is_late) in [
            ("leeann_12_345_lab_3_4_b.py", "leeann", "lab_3_4_b.py", false),
            ("müllerzoë_LATE_12_345_my sums-1.py", "müllerzoë", "my sums-1.py", true),
            ("team_red_12_text.html", "team_red", "", false),
            ("LATE_anon_4Xk2p_345_a.py", "anon_4Xk2p", "a.py", true),
            ("Ann Lee_7_assignsubmission_file_", "Ann Lee", "", false),
            ("李 明_7_assignsubmission_file_lab_1.py", "李 明", "lab_1.py", false),
            ("Default group_assignsubmission_onlinetext", "Default group", "", false),
            ("Lab_3_a.lee_attempt_2025-03-04-10-15-00_my_attempt_2.py", "a.lee", "my_attempt_2.py", false),
            ("Lab_3_1042_poging_2025-03-04-10-15-00.txt", "1042", "", false),
        ] {
            let found = label(name).unwrap();
            assert_eq!((&*found.student, &*found.file, found.is_late), (student, file, is_late), "{name}");
        }
        assert_eq!(["ann_12_sum.py", "lab_3.py", "ann"].map(label), [None, None, None]);
    }

    #[test]
    fn only_a_copy_number_is_taken_off() {
        let names = ["main-2.py", "main (1)-1.py", "sales-2024.csv", "lab3.py"];
        assert_eq!(names.map(without_copy_number), ["main.py", "main.py", "sales-2024.csv", "lab3.py"]);
    }
}
