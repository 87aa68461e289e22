//! Orders the two passes, and settles which slip lies behind Python's own message.

use std::path::Path;

use super::draft::Slip;
use super::judge::{Halt, Judge, Refusal, Unit};
use super::layout;
use super::statements::{self, rows, unknown_slip};

pub(super) struct Slips {
    /// In order.
    pub(super) all: Vec<Slip>,
    /// The index of the one that Python met.
    pub(super) met: usize,
    pub(super) mended: Option<String>,
}

pub(super) fn find_slips(text: &str, python: &Path, version: (u8, u8), halt: Halt) -> Option<Slips> {
    let judge = &mut Judge::start(python, halt)?;
    let met = judge.rule_on(text, Unit::File)?.err()?;
    let alone = |slip| Some(Slips { all: vec![slip], met: 0, mended: None });
    if let Some(slip) = match_too_new(text, &met, version) {
        return alone(slip);
    }
    let (mut draft, unmended) = statements::mend(text, judge);
    let mut left = judge.rule_on(&draft.text, Unit::File).map(Result::err);
    if let (Some(Some(refusal)), []) = (&left, &unmended[..])
        && let Some(whole) = layout::mend(text, draft.clone(), refusal.clone(), judge)
    {
        (draft, left) = (whole, Some(None));
    }
    let Some(left) = left else { return alone(unknown_slip(text, 0..text.len(), met.at, &met.message)) };
    let mut all = [&draft.slips[..], &unmended].concat();
    let line_of = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    if let Some(refusal) = &left {
        // Where no edit has moved Python's error, Python's own place stands.
        let at = draft.origin(refusal.at);
        let is_told = unmended.iter().any(|slip| line_of(slip.place.start) == line_of(at));
        if unmended.is_empty() || line_of(at) == line_of(met.at) && !is_told {
            all.push(unknown_slip(text, 0..text.len(), at, &refusal.message));
        }
    }
    all.sort_by_key(|slip| slip.place.start);
    let met_line = line_of(met.at);
    let nearest = all.iter().map(|slip| line_of(slip.place.start)).rfind(|&line| line <= met_line);
    let met = all.iter().position(|slip| Some(line_of(slip.place.start)) == nearest).unwrap_or(0);
    (!all.is_empty()).then(|| Slips { all, met, mended: left.is_none().then_some(draft.text) })
}

/// No edit should be made to a statement that is right, and only too new.
fn match_too_new(text: &str, met: &Refusal, (major, minor): (u8, u8)) -> Option<Slip> {
    let row = rows(text).into_iter().find(|row| row.bytes.contains(&met.at))?;
    let is_match =
        row.tokens[0].text == "match" && row.tokens.last()?.text == ":" && (major, minor) < (3, 10);
    let details = vec![format!("{major}.{minor}")];
    is_match.then(|| Slip { place: row.tokens[0].bytes(), lesson: "match-too-new", details })
}
