//! Putting students who made the same mistake together.
//!
//! A title is enough where it fits only one mistake. Beyond that, programs that gave the same wrong
//! answers join the best explained among them, unless that could be chance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::cause::{Basis, Cause, Example};
use super::row::Row;

/// The names are in saved classes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Group {
    pub(crate) cause: String,
    /// By their places among the rows.
    pub(crate) members: Vec<usize>,
    pub(crate) example: Option<Example>,
    /// The title for a course that keeps edits back, if `cause` gives one away.
    #[serde(default)]
    pub(super) veiled: Option<String>,
}

/// The largest first, and those that succeeded last. It gives each row its cause.
pub(super) fn groups(rows: &mut [Row], causes: &[Cause], may_show_fixes: bool) -> Vec<Group> {
    let leaders = leaders(causes);
    let mut keyed = BTreeMap::<_, Vec<usize>>::new();
    for (index, &leader) in leaders.iter().enumerate() {
        let Cause { title, basis, behaviour, .. } = &causes[leader];
        let behaviour = matches!(basis, Basis::VagueFix | Basis::Answers).then_some(behaviour);
        keyed.entry((title, behaviour)).or_default().push(index);
    }
    let group = |((key, _), members): ((&String, _), Vec<usize>)| {
        let own = members.iter().map(|&index| &causes[index]).filter(|cause| cause.title == *key);
        let own: Vec<_> = own.collect();
        let (typical, mistake) = (typical(&own), commonest(own.iter().filter_map(|cause| cause.mistake)));
        for &index in &members {
            rows[index].by_answers = causes[index].title != *key;
            rows[index].mistake = causes[index].mistake.or(mistake).map(|(name, _)| name.into());
        }
        let title = |may_show_fixes: bool| match (mistake, typical.field) {
            (Some((name, words)), _)
                if name != "boundary-case" && own.iter().all(|it| it.mistake == mistake) =>
            {
                words.into()
            }
            (None, Some(_)) if !may_show_fixes && typical.basis == Basis::Ending => typical.symptom.clone(),
            (None, Some(field)) if !may_show_fixes => format!("made a mistake in {field}"),
            _ => key.clone(),
        };
        let cause = title(may_show_fixes);
        let veiled = Some(title(false)).filter(|veiled| *veiled != cause);
        (Group { cause, members, example: typical.example.clone(), veiled }, &*typical.symptom)
    };
    let mut groups: Vec<_> = keyed.into_iter().map(group).collect();
    groups.sort_by_key(|(group, _)| (rows[group.members[0]].succeeded, Reverse(group.members.len())));
    tell_apart(&mut groups);
    for (group, _) in &groups {
        group.members.iter().for_each(|&index| rows[index].cause = group.cause.clone());
    }
    groups.into_iter().map(|(group, _)| group).collect()
}

/// For each submission, the one whose title it takes, which is often its own.
fn leaders(causes: &[Cause]) -> Vec<usize> {
    let mut alike = HashMap::<_, BTreeMap<_, Vec<usize>>>::new();
    for (index, cause) in causes.iter().enumerate().filter(|(_, cause)| cause.basis != Basis::Ending) {
        alike.entry(cause.behaviour).or_default().entry((cause.basis, &cause.title)).or_default().push(index);
    }
    let mut leaders = Vec::from_iter(0..causes.len());
    for titled in alike.into_values() {
        let mut parties: Vec<_> = titled.into_values().collect();
        parties.sort_by_key(|party| (causes[party[0]].basis, Reverse(party.len())));
        let mut standing: Vec<usize> = Vec::new();
        for party in parties {
            let cause = &causes[party[0]];
            let mut fitting = standing.clone();
            fitting.retain(|&leader| may_join(cause, &causes[leader]));
            if fitting.len() > 1 {
                fitting.retain(|&leader| cause.field.is_some() && causes[leader].field == cause.field);
            }
            match fitting[..] {
                [leader] => party.iter().for_each(|&index| leaders[index] = leader),
                _ => standing.push(party[0]),
            }
        }
    }
    leaders
}

/// Of two that behave alike. Two known mistakes can do that on every input, and are still two lessons.
fn may_join(cause: &Cause, leader: &Cause) -> bool {
    match cause.basis {
        Basis::Catalogue | Basis::Ending => false,
        Basis::Fix | Basis::VagueFix => cause.field == leader.field || cause.telling_answers > 1,
        Basis::Answers => cause.telling_answers > 0,
    }
}

/// One with a fix, the commonest symptom and a short line.
fn typical<'a>(causes: &[&'a Cause]) -> &'a Cause {
    let behaviour = commonest(causes.iter().map(|cause| cause.behaviour));
    let rank = |cause: &&&Cause| {
        let length = cause.example.as_ref().map(|it| (it.fix.is_empty(), it.lines().concat().len()));
        let (lacks_fix, length) = length.unwrap_or((true, usize::MAX));
        (lacks_fix, Some(cause.behaviour) != behaviour, length)
    };
    causes.iter().min_by_key(rank).expect("a group holds its leader")
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::<T, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}

/// A title stands for its group in a table, so no two may be equal.
fn tell_apart(groups: &mut [(Group, &str)]) {
    let mut uses = HashMap::<_, usize>::new();
    groups.iter().for_each(|(group, _)| *uses.entry(group.cause.clone()).or_default() += 1);
    let mut seen = HashMap::<_, usize>::new();
    for (Group { cause, .. }, symptom) in groups {
        if uses[&*cause] > 1 && cause != symptom && !symptom.is_empty() {
            *cause += &format!(": {symptom}");
        }
        let times = seen.entry(cause.clone()).or_default();
        *times += 1;
        if *times > 1 {
            *cause += &format!(" ({times})");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::change::Field::{self, Calculation, Steps};
    use super::*;

    fn cause(
        basis: Basis,
        title: &str,
        field: Option<Field>,
        behaviour: u64,
        telling_answers: usize,
    ) -> Cause {
        let symptom = format!("gave {behaviour}");
        Cause { basis, title: title.into(), field, symptom, behaviour, telling_answers, ..Cause::default() }
    }

    fn titles(causes: &[Cause]) -> Vec<String> {
        let mut rows = vec![Row::default(); causes.len()];
        groups(&mut rows, causes, true);
        rows.into_iter().map(|row| row.cause).collect()
    }

    #[test]
    fn the_same_wrong_answers_join_the_best_explained_unless_they_could_be_chance() {
        let class = |telling| {
            titles(&[
                cause(Basis::Answers, "unexplained", None, 1, telling),
                cause(Basis::Fix, "mended", Some(Calculation), 1, telling),
                cause(Basis::Catalogue, "known", Some(Steps), 1, telling),
            ])
        };
        assert_eq!(class(2), ["known"; 3]);
        assert_eq!(class(0), ["unexplained", "mended", "known"]);
    }

    #[test]
    fn known_mistakes_stay_apart_and_vague_ones_are_split_by_their_answers() {
        let causes = [
            cause(Basis::Catalogue, "reset", Some(Steps), 1, 3),
            cause(Basis::Catalogue, "replaced", Some(Calculation), 1, 3),
            cause(Basis::VagueFix, "a step", Some(Steps), 2, 3),
            cause(Basis::VagueFix, "a step", Some(Steps), 3, 3),
        ];
        assert_eq!(titles(&causes), ["reset", "replaced", "a step: gave 2", "a step: gave 3"]);
    }
}
