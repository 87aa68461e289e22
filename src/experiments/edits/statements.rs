//! Edits of statements: deleting, moving and inserting them, checks, and handling errors.

use super::conditions::{rest_of_block, under};
use super::pantry::few;
use super::site::{Site, is_number, is_worked_out, literal_for, other_prints, prints};
use super::symptoms;
use crate::experiments::proposal::{Idea, TAILORED};
use crate::mistakes::kit::prelude::*;

const MOST_VARIABLES: usize = 5;

pub(super) fn offer(site: &mut Site) {
    let node = site.node;
    if node.is_elif() || matches!(node.kind, Kind::Import | Kind::ImportFrom | Kind::ClassDef) {
        return;
    }
    rearrange(site);
    if node.is(Kind::FunctionDef) {
        return define(site);
    }
    transform(site);
    insert(site);
    guard(site);
    handle(site);
}

fn reads_input(statement: Node) -> bool {
    statement.is(Kind::Assign) && statement.subtree().any(|node| node.calls(&["input"]))
}

/// Whether a statement adds to a variable, which must then have had a start.
fn is_built_up(name: Node) -> bool {
    let statement = name.statement();
    let target = statement.child(Role::Target).or(statement.child(Role::Targets));
    let receiver =
        statement.child(Role::Value).filter(|call| changes_in_place(call.callee())).and_then(Node::receiver);
    target.or(receiver).is_some_and(|changed| changed.mentions(name.name()))
}

fn rearrange(site: &mut Site) {
    let node = site.node;
    let traits = [
        ("prints", prints(node)),
        ("last", node.next().is_none()),
        ("only", node.next().or(node.previous()).is_none()),
    ];
    let mut offer = |idea, kind, fix| site.offer_with(idea, kind, fix, &traits);
    if !node.is(Kind::FunctionDef) {
        offer(Idea::ExtraStep, "delete", node.delete());
    }
    if let Some(above) = node.previous() {
        offer(Idea::Placement, "move up", node.move_before(above));
        offer(Idea::Placement, "indent", node.indent());
        let handled = || above.children(Role::Handlers).next_back()?.children(Role::Body).next_back();
        let last = above.children(Role::Orelse).next_back().filter(|last| !last.is_elif()).or_else(handled);
        offer(
            Idea::Placement,
            "indent under else",
            last.map(|last| node.move_after(last)).unwrap_or_default(),
        );
    }
    let last = node.parent().and_then(|parent| parent.children(node.role).next_back());
    if let Some(last) = last.filter(|&last| last != node && Some(last) != node.next()) {
        offer(Idea::Placement, "move to the end", node.move_after(last));
    }
    if let Some(first) = node.next().filter(|it| it.kind.is_loop()).and_then(|it| it.child(Role::Body)) {
        offer(Idea::Placement, "into the loop", both(node.delete(), first.insert_before(node.block())));
    }
    for (holder, kind) in node.enclosing().filter(|it| !it.is_elif()).zip(["dedent", "dedent twice"]) {
        offer(Idea::Placement, kind, node.move_after(holder));
    }
    if let Some(holder) = node.enclosing().next() {
        offer(Idea::Placement, "hoist", node.move_before(holder));
        let (rest, lines) = rest_of_block(node);
        let removed = rest.iter().flat_map(|it| it.delete()).collect();
        offer(Idea::Placement, "dedent the rest", both(removed, holder.insert_after(lines)));
    }
}

fn define(site: &mut Site) {
    let (node, name) = (site.node, site.node.name());
    let is_called = nodes(node.run).any(|call| call.calls(&[name]) && !node.contains(call));
    if let Some(last) =
        node.module().children(Role::Body).next_back().filter(|_| !is_called && node.parameters().is_empty())
    {
        site.offer(Idea::MissingStep, "call it", last.insert_after(format!("{name}()")));
    }
    let missing =
        site.pantry.scene.run.exception.as_ref().filter(|it| matches!(it.kind(), NameError | ImportError));
    // Only a test's name for it outranks the student's own.
    let is_of_a_test = |term| node.run.program.file_of(term).is_test;
    if let Some(wanted) = missing
        .filter(|it| it.term.is_none_or(is_of_a_test))
        .and_then(|exception| exception.message.split('\'').nth(1))
    {
        let traits = [("typo", is_typo(name, wanted)), ("called", is_called)];
        site.offer_with(Idea::Callee, "rename function", node.rename(wanted), &traits);
    }
    for pair in node.parameters().windows(2).take(3) {
        site.offer(Idea::Order, "swap parameters", pair[0].swap(pair[1]));
    }
}

/// A statement of another kind, made of the same parts.
fn transform(site: &mut Site) {
    let node = site.node;
    let (in_loop, in_function) = (node.loops().next().is_some(), node.function().is_some());
    let value = node.child(Role::Value);
    match (node.kind, value, node.assignment()) {
        (Kind::Break | Kind::Continue | Kind::Pass, ..) => {
            for (jump, _) in
                [("break", in_loop), ("continue", in_loop), ("return", in_function)].iter().filter(|it| it.1)
            {
                site.offer(Idea::Exit, format!("{:?} to {jump}", node.kind), node.replace(jump));
            }
        }
        (Kind::Return, Some(value), _) => {
            site.offer(Idea::Result, "return to print", node.replace(format!("print({value})")));
            site.offer(Idea::Exit, "do not return", node.replace(value));
        }
        (Kind::Expr, Some(value), _) => {
            if in_function && !prints(node) {
                site.offer(Idea::Result, "return it", node.replace(format!("return {value}")));
            }
            match value.sides() {
                Some((left, Operator::Eq, right)) => {
                    site.offer(Idea::Result, "== to =", node.replace(format!("{left} = {right}")))
                }
                Some((left, ..)) => {
                    site.offer(Idea::Result, "assign it", node.replace(format!("{left} = {value}")))
                }
                None if value.held(ValueKind::Function) => {
                    site.offer(Idea::Result, "call", value.append("()"))
                }
                None => {}
            }
        }
        (_, _, Some((target, value))) => {
            for form in
                ["@ += $", "@ -= $", "@ *= $", "@.append($)"].into_iter().filter(|_| !target.is(Kind::Tuple))
            {
                let text = form.replace('@', target.text()).replacen('$', value.text(), 1);
                site.offer_with(Idea::Arithmetic, form, node.replace(text), &[("in a loop", in_loop)]);
            }
            if value.held(ValueKind::None) && value.is(Kind::Call) {
                site.offer(Idea::Result, "do not assign", node.replace(value));
            }
            if value.is_variable() || value.is(Kind::Subscript) {
                site.offer(Idea::Order, "swap assignment", target.swap(value));
            }
            if in_function {
                site.offer(Idea::Result, "assignment to return", node.replace(format!("return {value}")));
            }
        }
        _ => {}
    }
}

fn insert(site: &mut Site) {
    let (node, pantry) = (site.node, site.pantry);
    let (repeat, function, is_last) = (node.loops().next(), node.function(), node.next().is_none());
    let is_jump = matches!(node.kind, Kind::Return | Kind::Break | Kind::Continue | Kind::Raise);
    let place = |lines: &str| if is_jump { node.insert_before(lines) } else { node.insert_after(lines) };
    let ends = is_last && !is_jump;
    let ends_scope = ends && node.enclosing().next().is_none();
    if ends && !ends_scope {
        let jumps = [
            ("break", repeat.is_some()),
            ("continue", repeat.is_some()),
            ("return", function.is_some()),
            (
                "exit()",
                function.is_none() && repeat.is_none() && !node.enclosing().any(|it| it.mentions("__name__")),
            ),
        ];
        for (jump, _) in jumps.iter().filter(|it| it.1) {
            site.offer_with(
                Idea::Exit,
                format!("add {jump}"),
                place(jump),
                &[("after a print", prints(node))],
            );
        }
    }
    let shown = if function.is_some() && ends { &["print(@)", "return @"][..] } else { &["print(@)"] };
    for form in shown {
        for word in pantry.wanted.iter().take(3).chain([&""]) {
            let literal = if word.is_empty() { String::new() } else { literal_for(word, node) };
            let traits = [
                ("ends the scope", ends_scope),
                ("blank", word.is_empty()),
                (TAILORED, is_worked_out(word)),
                ("number", word.parse::<f64>().is_ok()),
            ];
            site.offer_with(
                Idea::MissingStep,
                format!("{form} wanted"),
                place(&form.replace('@', &literal)),
                &traits,
            );
        }
    }
    for (again, is_wanted) in other_prints(site) {
        let traits = [("wanted", is_wanted), ("in a loop", repeat.is_some())];
        site.offer_with(Idea::MissingStep, "print again after", place(again.text()), &traits);
        if node.previous().is_none() {
            site.offer_with(Idea::MissingStep, "print again first", node.insert_before(again), &traits);
        }
    }
    for variable in site.variables().into_iter().take(MOST_VARIABLES) {
        let (name, kind) = (variable.name, variable.kind());
        let is_wanted =
            variable.values.last().is_some_and(|it| pantry.wanted.contains(&it.text.trim_matches('\'')));
        let in_test = repeat.and_then(|it| it.child(Role::Test)).is_some_and(|test| test.mentions(name));
        let traits = [
            ("wanted", is_wanted),
            ("used here", node.mentions(name)),
            ("ends the scope", ends_scope),
            ("ends the loop", in_test),
        ];
        let mut forms = if is_last || is_wanted { shown.to_vec() } else { Vec::new() };
        if is_number(kind) && repeat.is_some() && is_last {
            forms.extend(["@ += 1", "@ -= 1"]);
        }
        if kind == Some(ValueKind::List) && node.mentions(name) {
            forms.extend(["@.sort()", "@.reverse()"]);
        }
        for form in forms {
            let idea = if form.starts_with("return") { Idea::Result } else { Idea::MissingStep };
            site.offer_with(idea, form, place(&form.replace('@', name)), &traits);
        }
        // Starting a value afresh, or reading it again, on each turn.
        let first = variable.binding.statement();
        if first.is(Kind::Assign)
            && repeat.is_some_and(|it| !it.contains(first) && it.mentions(name))
            && (is_last || node.previous().is_none())
        {
            let fix = if is_last { place(first.text()) } else { node.insert_before(first) };
            site.offer_with(
                Idea::MissingStep,
                format!("set again {is_last}"),
                fix,
                &[traits[3], ("input", reads_input(first))],
            );
        }
        if let Some(opening) = function
            .and_then(Node::opening)
            .filter(|_| first == node && !node.module().bindings(name).is_empty())
        {
            site.offer(Idea::Variable, "global", opening.insert_before(format!("global {name}")));
        }
    }
    let missing =
        pantry.scene.crash().filter(|_| pantry.scene.exception_kind().is_some_and(|it| it.is_missing_name()));
    if let Some(name) =
        missing.map(Seen::node).filter(|it| it.id > node.id && it.scope() == node.scope() && is_built_up(*it))
    {
        for start in ["0", "[]", "\"\""].into_iter().filter(|_| node.kind.is_compound()) {
            site.offer(
                Idea::MissingStep,
                format!("start at {start}"),
                node.insert_before(format!("{} = {start}", name.name())),
            );
        }
    }
}

/// A check that was never written.
fn guard(site: &mut Site) {
    let node = site.node;
    let (in_loop, in_function) = (node.loops().next().is_some(), node.function().is_some());
    let is_tried = node.enclosing().any(|it| it.is(Kind::Try))
        || (in_function && nodes(node.run).any(|it| it.is(Kind::Try)));
    let mut actions = Vec::new();
    if in_loop {
        actions.extend([("continue", "continue".to_owned()), ("break", "break".into())]);
    }
    if is_tried {
        actions.push(("raise", "raise ValueError".into()));
    }
    if let Some(function) = node.function() {
        let returned =
            function.own_nodes().filter(|it| it.is(Kind::Return)).filter_map(|it| it.child(Role::Value));
        let own = returned
            .filter(|it| it.is(Kind::Constant))
            .map(|it| ("return as elsewhere", format!("return {it}")));
        let wanted = site
            .pantry
            .wanted
            .first()
            .map(|it| ("return wanted", format!("return {}", literal_for(it, node))));
        actions.extend(few(own.chain(wanted).chain([("return", "return None".into())])).into_iter().take(3));
    } else if !in_loop {
        actions.push(("exit", "exit()".into()));
    }
    let is_first = node.previous().is_none_or(|it| matches!(it.kind, Kind::Assign | Kind::Try | Kind::If));
    for symptom in symptoms::at(site) {
        let kind = symptom.kind;
        let traits = [("used", symptom.is_used), ("fresh", symptom.is_fresh), ("in a function", in_function)];
        let check = format!("if {}:", symptom.holds);
        for (name, action) in actions.iter().filter(|_| is_first) {
            site.offer_with(
                Idea::Check,
                format!("if {kind} {name}"),
                node.insert_before(under(node, &check, action)),
                &traits,
            );
        }
        if symptom.is_used || matches!(node.kind, Kind::Break | Kind::Return) {
            site.offer_with(
                Idea::Check,
                format!("unless {kind}"),
                node.nest(format!("if {}:", symptom.fails), ""),
                &traits,
            );
        }
        if reads_input(node) && symptom.is_used {
            let again = under(node, &format!("while {}:", symptom.holds), node.text());
            site.offer(Idea::Asking, format!("again while {kind}"), node.insert_after(again));
        }
    }
}

/// Catching the exception that ended the run.
fn handle(site: &mut Site) {
    let (node, scene) = (site.node, site.pantry.scene);
    let is_from_input =
        |it: &ExceptionKind| matches!(it, ValueError | ZeroDivisionError | EOFError | FileNotFoundError);
    let key = scene.raised(&[KeyError]).and_then(Seen::indexing).and_then(|(_, key)| key.string());
    let is_typed_key =
        key.is_some() && node.loops().chain([node]).any(|it| it.subtree().any(|it| it.calls(&["input"])));
    if !scene.exception_kind().is_some_and(|it| is_from_input(&it)) && !is_typed_key {
        return;
    }
    let (error, in_loop) = (scene.exception_name(), node.loops().next().is_some());
    let retries = in_loop && !scene.has_raised(EOFError);
    let (idea, jump) = if retries {
        (Idea::Asking, "continue")
    } else {
        (Idea::Handling, if in_loop { "break" } else { "pass" })
    };
    let handler = |action: &str| under(node, &format!("except {error}:"), action);
    // The end of the input calls for other handling than a bad answer does.
    let caught = node.children(Role::Handlers).filter_map(|it| it.child(Role::Type));
    for caught in caught.filter(|it| !it.mentions(EOFError.name()) && !scene.has_raised(EOFError)) {
        let names = caught.subtree().filter(|it| it.is(Kind::Name)).map(Node::name).chain([error]);
        site.offer(idea, "catch too", caught.replace(format!("({})", few(names).join(", "))));
    }
    if let Some(first) = node.child(Role::Handlers) {
        site.offer(idea, "add a handler", first.insert_before(handler(jump)));
    }
    let fails = scene.crash().is_some_and(|crash| crash.node().statement() == node);
    if fails && in_loop {
        site.offer(idea, "try", node.nest("try:", &handler(jump)));
    }
    if reads_input(node) && !in_loop && scene.has_raised(ValueError) {
        let attempt = under(node, "try:", &format!("{node}\nbreak"));
        site.offer(
            Idea::Asking,
            "ask until it works",
            node.replace_block(under(node, "while True:", &format!("{attempt}\n{}", handler("pass")))),
        );
    }
}
