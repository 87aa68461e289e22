//! A node's code, short enough for a row or a sentence.

use crate::syntax::{Kind, Literal, Program, Role, TermId};
use crate::text::cells;

const LABEL_WIDTH: usize = 48;
const END_WIDTH: usize = 14;
/// What is left of a quoted text in code that is too long.
const QUOTE_WIDTH: usize = 14;

/// One line: a compound statement's header. Long code loses the ends of its texts, then a table's
/// entries, a call's arguments or the start of its chain.
pub(crate) fn label(program: &Program, node: TermId) -> String {
    let fits = |line: &String| cells::width(line) <= LABEL_WIDTH;
    let whole = on_one_line(program, node, false);
    if fits(&whole) {
        return whole;
    }
    let line = on_one_line(program, node, true);
    let callee = program.child(node, Role::Func);
    match callee.unwrap_or(node) {
        _ if fits(&line) => line,
        table if matches!(program[table].kind, Kind::Dict | Kind::Set) && table == node => "{…}".into(),
        callee if callee != node && program.text(callee).len() < LABEL_WIDTH => {
            format!("{}(…)", label(program, callee))
        }
        // The links of a chain of methods differ only at their ends.
        method if program[method].kind == Kind::Attribute => {
            let owner = program.child(method, Role::Value).map(|owner| on_one_line(program, owner, true));
            let end = owner.and_then(|owner| line.strip_prefix(&owner).map(String::from));
            cells::truncate(&end.map_or(line, |end| format!("…{end}")), LABEL_WIDTH)
        }
        // So do the parts of a long sum or condition.
        _ => {
            let end = cells::window(&line, cells::width(&line) - END_WIDTH..cells::width(&line));
            cells::truncate(&line, LABEL_WIDTH - END_WIDTH) + &end
        }
    }
}

fn on_one_line(program: &Program, node: TermId, cuts_texts: bool) -> String {
    let (header, kind) = (program.header_bytes(node), program[node].kind);
    let mut text = program.file_of(node).text.get(header.clone()).unwrap_or_default().to_owned();
    let is_quote = |&id: &TermId| {
        let is_whole = program.ancestors(id).all(|outer| program[outer].kind != Kind::JoinedStr);
        let is_inside = header.start <= program[id].bytes.start && program[id].bytes.end <= header.end;
        id != node && matches!(program[id].literal, Some(Literal::Str(_))) && is_inside && is_whole
    };
    let mut quotes: Vec<_> = program.subtree(node).filter(|_| cuts_texts).filter(is_quote).collect();
    quotes.sort_by_key(|&id| program[id].bytes.start);
    for (quote, bytes) in quotes.into_iter().rev().map(|id| (program.text(id), &program[id].bytes)) {
        if let Some(mark) = quote.chars().next_back().filter(|_| cells::width(quote) > QUOTE_WIDTH + 1) {
            let start = cells::truncate(quote.lines().next().unwrap_or_default(), QUOTE_WIDTH);
            let start = start.trim_end_matches('…');
            text.replace_range(
                bytes.start - header.start..bytes.end - header.start,
                &format!("{start}…{mark}"),
            );
        }
    }
    let text = match kind {
        Kind::ExceptHandler | Kind::MatchCase => text.split(':').next().unwrap_or(&text),
        kind if kind.is_compound() => text.trim_end_matches(':'),
        _ => &text,
    };
    // A case's node begins at its pattern.
    let keyword = (kind == Kind::MatchCase).then_some("case");
    cells::clean(&keyword.into_iter().chain(text.lines().map(str::trim)).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tests::program;

    #[test]
    fn a_long_question_does_not_hide_what_is_done_with_its_answer() {
        let program = program("q = input('What is the answer to the great question of life? ').lower()\n");
        let statement = program.ids().find(|&id| program[id].kind == Kind::Assign).unwrap();
        assert_eq!(label(&program, statement), "q = input('What is the…').lower()");
    }

    #[test]
    fn a_long_chain_keeps_its_last_link() {
        let program = program("answer.replace(' ', '...').replace('!', '').strip().lower()\n");
        let call = program.ids().find(|&id| program[id].kind == Kind::Call).unwrap();
        assert_eq!(label(&program, call), "….lower()");
    }
}
