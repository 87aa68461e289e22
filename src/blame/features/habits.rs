//! The shape of the code around each term, and the oddities that a reader would notice.

use rustc_hash::FxHashMap;

use super::Facts;
use super::sheet::{PerTerm, Sheet, View::*, count, outwards, ratio, scopes, sibling};
use super::vocabulary::{CALLEES, row_of};
use crate::syntax::{Context, Kind, Literal, Operator, Program, Role, TermId};

pub(super) fn describe(facts: &Facts, sheet: &mut Sheet) {
    describe_form(facts.program, sheet);
    describe_place(facts.program, sheet);
    describe_control(facts.program, sheet);
    describe_repeats(facts.program, sheet);
}

fn describe_form(program: &Program, sheet: &mut Sheet) {
    let defined: rustc_hash::FxHashSet<_> = (program.terms.iter())
        .filter(|term| matches!(term.kind, Kind::FunctionDef | Kind::ClassDef))
        .map(|term| term.name())
        .collect();
    let scope_of = scopes(program);
    let callee = |id: TermId| {
        let call = if program[id].role == Role::Func { program[id].parent? } else { id };
        let name = program.callee_name(call)?;
        Some(match row_of(CALLEES, |known| known == name) {
            _ if name == program[scope_of(id)].name() => 1,
            _ if defined.contains(name) => 2,
            row => 3 + row,
        })
    };
    sheet.category("form", &[Grandparent, Statement, Enclosing, Previous, Next], |id| program[id].kind as u8);
    sheet.category("role", &[Parent, Statement, Failure], |id| program[id].role as u8);
    sheet.category("operator", &[Parent, Failure], |id| program[id].operator().map_or(0, |op| op as u8 + 1));
    sheet.category("callee", &[Parent, Grandparent, SecondChild, Failure], |id| callee(id).unwrap_or(0));
    sheet.category("literal", &[FirstChild, SecondChild], |id| literal_code(program[id].literal.as_ref()));
    sheet.amount("goes on in a chain", &[], |id| {
        program[id].kind == Kind::Call
            && program[id].parent.is_some_and(|it| program[it].kind == Kind::Attribute)
    });
    sheet.amount("stored", &[], |id| program[id].context != Context::Load);
    sheet.amount("children", &[Parent], |id| count(program[id].children.len()));
    sheet.amount("position", &[Statement], |id| count(program[id].position));
    sheet.amount("last of its field", &[Statement, Enclosing], |id| sibling(program, id, 1).is_none());
    sheet.amount("characters", &[Statement], |id| count(program[id].bytes.len()));
    sheet.amount("orders two values", &[Parent], |id| {
        matches!(program[id].operator(), Some(Operator::Lt | Operator::LtE | Operator::Gt | Operator::GtE))
    });
    sheet.amount("mixes operators without brackets", &[Parent], |id| {
        let bare = |&child: &TermId| {
            let (inner, outer) = (&program[child].bytes, &program[id].bytes);
            program[child].kind == program[id].kind
                && program[child].operator() != program[id].operator()
                && (inner.start == outer.start || inner.end == outer.end)
        };
        program[id].operator().is_some() && program[id].children.iter().any(bare)
    });
}

fn literal_code(literal: Option<&Literal>) -> u8 {
    match literal {
        None => 0,
        Some(Literal::None) => 1,
        Some(Literal::Bool(_)) => 2,
        Some(Literal::Int(small @ 0..=2)) => 3 + *small as u8,
        Some(Literal::Int(_)) => 6,
        Some(Literal::Float(_)) => 7,
        Some(Literal::Str(text)) if text.is_empty() => 8,
        Some(Literal::Str(text)) if text.trim().parse::<f64>().is_ok() => 9,
        Some(Literal::Str(text)) if text.chars().count() == 1 => 10,
        Some(Literal::Str(text)) if !text.contains(' ') => 11,
        Some(_) => 12,
    }
}

fn describe_place(program: &Program, sheet: &mut Sheet) {
    let within_statement =
        |id| outwards(program, id).take_while(|&outer| !program[outer].kind.is_statement());
    let enclosing = |accept: fn(Kind) -> bool| {
        let is_under = |id: TermId| program[id].parent.is_some_and(|parent| accept(program[parent].kind));
        let counts = PerTerm::inherited(program, |id, above: u32| above + u32::from(is_under(id)));
        move |id| count(counts[id])
    };
    let own_terms = program.ids().filter(|&id| !program.file_of(id).is_test).count();
    sheet.overall("program size", count(own_terms));
    sheet.amount("depth in statement", &[], |id| count(within_statement(id).count()));
    sheet.category("part of statement", &[], |id| {
        within_statement(id).last().map_or(0, |outer| program[outer].role as u8 + 1)
    });
    sheet.amount("loops around", &[Failure], enclosing(Kind::is_loop));
    sheet.amount("branches around", &[], enclosing(|kind| kind == Kind::If));
    sheet.amount("functions around", &[Failure], enclosing(Kind::is_function));
    sheet.amount("classes around", &[], enclosing(|kind| kind == Kind::ClassDef));
    let scope_of = scopes(program);
    sheet.amount("place in its function", &[], |id| {
        let scope = scope_of(id);
        ratio(id.index() - scope.index(), program[scope].end.index() - scope.index())
    });
    let inside_call =
        |id, name| within_statement(id).skip(1).any(|outer| program.callee_name(outer) == Some(name));
    sheet.amount("printed", &[], |id| inside_call(id, "print"));
    sheet.amount("in a prompt", &[], |id| inside_call(id, "input"));
    sheet.amount("in a range", &[], |id| inside_call(id, "range"));
    sheet.amount("reads input", &[Within, Around], |id| program.callee_name(id) == Some("input"));
    sheet.amount("prints", &[Around], |id| program.callee_name(id) == Some("print"));
    sheet.amount("uses a variable", &[Within], |id| {
        program[id].kind == Kind::Name && program[id].role != Role::Func
    });
}

/// Whether control can never pass from the end of a statement to the next one, given that of those inside it.
fn always_leaves(program: &Program, statement: TermId, leaves: &PerTerm<bool>) -> bool {
    let ends = |role| program.children(statement, role).next_back().is_some_and(|last| leaves[last]);
    match program[statement].kind {
        Kind::Return | Kind::Raise | Kind::Break | Kind::Continue => true,
        Kind::If => ends(Role::Body) && ends(Role::Orelse),
        Kind::With | Kind::Try => ends(Role::Body),
        _ => false,
    }
}

fn describe_control(program: &Program, sheet: &mut Sheet) {
    let mut leaves = PerTerm::new(program);
    for id in program.ids().rev() {
        leaves[id] = always_leaves(program, id, &leaves);
    }
    let body_leaves = |id| program.children(id, Role::Body).next_back().is_some_and(|last| leaves[last]);
    let mut returns = PerTerm::<u8>::new(program);
    let scope_of = scopes(program);
    for id in program.ids().filter(|&id| program[id].kind == Kind::Return && !program[id].children.is_empty())
    {
        let scope = scope_of(id);
        returns[scope] = returns[scope].saturating_add(1);
    }
    sheet.amount("always leaves", &[Statement, Previous], |id| leaves[id]);
    sheet.amount("body always leaves", &[Statement, Enclosing], body_leaves);
    sheet.amount("has an else", &[Statement, Enclosing, Previous], |id| {
        program.child(id, Role::Orelse).is_some()
    });
    sheet.amount("returns in its function", &[], |id| count(returns[scope_of(id)]));
    sheet.amount("function can fall off its end", &[], |id| {
        let scope = scope_of(id);
        program[scope].kind.is_function() && !body_leaves(scope)
    });
    sheet.amount("ends its function", &[], |id| {
        let end = program[scope_of(id)].end;
        program.statement_of(id).is_some_and(|statement| program[statement].end == end)
    });
    sheet.amount("bare operand of and/or", &[Parent], |id| {
        program[id].parent.is_some_and(|parent| program[parent].kind == Kind::BoolOp)
            && !matches!(program[id].kind, Kind::Compare | Kind::BoolOp | Kind::UnaryOp | Kind::Call)
    });
}

/// Code that appears several times is seldom wrong in one place; its odd twin often is.
fn describe_repeats(program: &Program, sheet: &mut Sheet) {
    let is_short = |id: TermId| program[id].kind.is_term() && program[id].bytes.len() <= 120;
    let mut copies = FxHashMap::<_, Vec<TermId>>::default();
    for id in program.ids().filter(|&id| is_short(id) && program[id].kind != Kind::Expr) {
        copies.entry(program.text(id)).or_default().push(id);
    }
    let same =
        |id| is_short(id).then(|| copies.get(program.text(id))).flatten().map_or(&[][..], Vec::as_slice);
    sheet.amount("copies of its text", &[Parent, Statement], |id| count(same(id).len()));
    sheet
        .amount("earlier copies of its text", &[], |id| count(same(id).partition_point(|&other| other < id)));
    sheet.amount("same as its neighbour", &[Parent], |id| {
        let mut family =
            program[id].parent.iter().flat_map(|&parent| program[parent].children.iter().take(8));
        family.any(|&other| other != id && program.text(other) == program.text(id))
    });
}
