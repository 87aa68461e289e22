//! Slips of indentation, which every supported Python reports in the same words.

use super::{Refusal, Remedy, Slip};

pub(super) fn slip(refusal: &Refusal) -> Option<Slip> {
    let says = |words: &str| refusal.message.contains(words);
    let (line, own) = (refusal.line, refusal.indentation(refusal.line));
    let above = refusal.statements_above(line).next();
    let has_tab = |line: u32| refusal.indentation(line).contains('\t');
    let is_misaligned = says("unindent does not match") || says("unexpected indent");
    if says("tabs and spaces")
        || is_misaligned
            && !own.is_empty()
            && above.is_some_and(|it| !refusal.indentation(it).is_empty() && has_tab(it) != has_tab(line))
    {
        let tabbed = [Some(line), above].into_iter().flatten().find(|&it| has_tab(it)).unwrap_or(line);
        return Slip::new(
            refusal.extent(line),
            format!("Line {tabbed} is indented with a tab, and a line near it with spaces."),
            "Can you see the difference? A tab can look like several spaces, but Python cannot tell how many it stands for.",
            Remedy::advice(
                "Indent every line with spaces only, four for each level. Most editors can convert tabs to spaces.",
            ),
        );
    }
    if says("expected an indented block") || says("unexpected EOF") {
        return empty_block(refusal);
    }
    if says("unexpected indent") {
        let level = above.map_or("the left edge".to_owned(), |above| format!("line {above}"));
        return Slip::new(
            refusal.extent(line),
            format!("Line {line} starts further right than {level}."),
            "Which block is it meant to be in? A line may be indented further only after one that ends in a colon.",
            Remedy::advice(format!("Move line {line} left until it is level with {level}.")),
        );
    }
    says("unindent does not match").then(|| between_levels(refusal))?
}

fn empty_block(refusal: &Refusal) -> Option<Slip> {
    let is_header = |&line: &u32| {
        let mut statements = refusal.scan.statements.iter();
        statements.any(|it| refusal.line_of(it.start) == line && refusal.scan.code[it.clone()].ends_with(':'))
    };
    let header = refusal.statements_above(refusal.line).take(1).chain([refusal.line]).find(|&line| {
        let is_followed =
            line < refusal.line && refusal.indentation(refusal.line).len() > refusal.indentation(line).len();
        is_header(&line) && !is_followed
    })?;
    let has_body = header < refusal.line && !refusal.code(refusal.line).trim().is_empty();
    let (place, advice) = match has_body {
        true => (
            refusal.line,
            format!(
                "Indent line {} four spaces further than line {header}, or put an indented pass between them.",
                refusal.line
            ),
        ),
        false => (header, format!("Add an indented line under line {header}. pass will do for now.")),
    };
    Slip::new(
        refusal.extent(place),
        format!("Line {header} ends in a colon, but nothing is indented under it."),
        format!(
            "Which lines belong to line {header}? Python knows only by their indentation, and needs at least one."
        ),
        Remedy::advice(advice),
    )
}

fn between_levels(refusal: &Refusal) -> Option<Slip> {
    let (line, width) = (refusal.line, |line: u32| refusal.indentation(line).len());
    let mut narrowest = usize::MAX;
    let open_levels = refusal.statements_above(line).filter(|&above| {
        let is_open = width(above) < narrowest;
        narrowest = narrowest.min(width(above));
        is_open
    });
    let nearest = open_levels.min_by_key(|&above| width(above).abs_diff(width(line)))?;
    Slip::new(
        refusal.extent(line),
        format!("Line {line} is indented by {}, which matches no block that is open there.", width(line)),
        "Which line above should it be level with? The lines of one block all start in exactly the same column.",
        Remedy::advice(format!("Indent line {line} by {}, like line {nearest}.", width(nearest))),
    )
}
