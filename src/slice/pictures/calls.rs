//! Calls: the tree of those begun so far, with the way to the present step open.

use std::collections::VecDeque;
use std::iter::successors;

use super::moment::Moment;
use super::picture::{Picture, Piece, Tone, ends, squeezed};
use crate::run::{Action, EventId, Run};
use crate::slice::trail::label;
use crate::syntax::{Kind, Role, TermId};
use crate::text::words::count;

/// Calls off the way to the step are opened while the tree stays this short.
const MOST_ROWS: usize = 18;
/// Of a deep way, how many calls are shown at its start and at its end.
const DEEP: (usize, usize) = (6, 2);
/// The same for the calls that one call made.
const WIDE: (usize, usize) = (6, 4);

#[derive(Clone, Default)]
struct Node {
    has_begun: bool,
    /// The nearest caller that is a function, or else the root.
    parent: Option<usize>,
    children: Vec<usize>,
    /// How many calls lie beneath it.
    size: u64,
    arguments: Vec<EventId>,
    /// What it yielded or returned.
    results: Vec<EventId>,
    is_open: bool,
}

struct Tree<'a> {
    moment: &'a Moment<'a>,
    /// One for each of the recording's calls, then the root.
    nodes: Vec<Node>,
    /// From the root to the step's call.
    way: Vec<usize>,
}

impl Moment<'_> {
    pub(super) fn calls(&self, width: usize) -> Picture {
        let (tree, mut picture) = (Tree::new(self), Picture::new(format!("Calls {}", self.when()), width));
        picture.add(vec![Tone::Heading.of(&self.run.program.files[0].name)]);
        tree.draw_children(&mut picture, tree.way[0], "");
        if picture.rows.len() == 1 {
            picture.note("None of your functions has been called.");
        }
        tree.runaway().iter().for_each(|sentence| picture.note(sentence));
        if self.run.recording.may_have_gap(EventId(0), self.step().last) {
            picture.note("The run was long: calls in its middle were not recorded, and are not counted.");
        }
        picture
    }
}

impl<'a> Tree<'a> {
    fn new(moment: &'a Moment) -> Self {
        let Run { program, recording, .. } = moment.run;
        let root = recording.calls.len();
        let mut nodes = vec![Node::default(); root + 1];
        for (event, id) in recording.events.iter().zip((0..=moment.step().last.0).map(EventId)) {
            let (node, scope) =
                (&mut nodes[event.call.0 as usize], recording.calls[event.call.0 as usize].scope);
            node.has_begun |= event.action != Action::Folded && program[scope].kind.is_function();
            match event.action {
                Action::Bound if program[event.term].kind == Kind::Arg => node.arguments.push(id),
                Action::Returned => node.results.push(id),
                _ => {}
            }
        }
        let shown = |nodes: &[Node], call: usize| {
            if nodes[call].has_begun { call } else { nodes[call].parent.unwrap_or(root) }
        };
        for (index, call) in recording.calls.iter().enumerate() {
            let parent = call.caller.map_or(root, |caller| shown(&nodes, caller.0 as usize));
            nodes[index].parent = Some(parent);
            if nodes[index].has_begun {
                nodes[parent].children.push(index);
            }
        }
        for index in (0..root).rev().chain([root]) {
            nodes[index].size = nodes[index].children.iter().map(|&child| 1 + nodes[child].size).sum();
        }
        let present = shown(&nodes, moment.step().call.0 as usize);
        let mut way: Vec<_> = successors(Some(present), |&call| nodes[call].parent).collect();
        way.reverse();
        way.iter().for_each(|&call| nodes[call].is_open = true);
        let mut tree = Self { moment, nodes, way };
        if !moment.has_failed() {
            tree.open_beneath(present);
        }
        tree
    }

    /// Level by level, and the latest first.
    fn open_beneath(&mut self, call: usize) {
        let (mut rows, mut waiting) = (self.way.len(), VecDeque::from([call]));
        while let Some(call) = waiting.pop_front() {
            let children = &self.nodes[call].children;
            let shown = ends(children.len(), WIDE.0, WIDE.1, None);
            if rows + shown.len() <= MOST_ROWS {
                rows += shown.len();
                waiting.extend(shown.iter().rev().map(|&index| children[index]));
                self.nodes[call].is_open = true;
            }
        }
    }

    fn draw_children(&self, picture: &mut Picture, call: usize, margin: &str) {
        let depth = self.way.iter().position(|&open| open == call);
        let next = depth.and_then(|depth| self.way.get(depth + 1));
        if depth == Some(DEEP.0) && self.way.len() > DEEP.0 + DEEP.1 + 2 {
            let resumed = self.way[self.way.len() - DEEP.1];
            let depth = |call: usize| u64::from(self.moment.run.recording.calls[call].depth);
            let skipped = count(depth(resumed).saturating_sub(depth(call) + 1), "more call");
            picture.add(vec![Tone::Faint.of(format!("{margin}└ … {skipped}, each inside the last"))]);
            return self.draw(picture, resumed, &format!("{margin}  "), true);
        }
        let (children, mut drawn) = (&self.nodes[call].children, 0);
        for index in
            ends(children.len(), WIDE.0, WIDE.1, children.iter().position(|child| Some(child) == next))
        {
            if index > drawn {
                picture.add(vec![
                    Tone::Faint.of(format!("{margin}├ … {}", count((index - drawn) as u64, "more call"))),
                ]);
            }
            drawn = index + 1;
            self.draw(picture, children[index], margin, drawn == children.len());
        }
    }

    fn draw(&self, picture: &mut Picture, call: usize, margin: &str, is_last: bool) {
        let (node, program) = (&self.nodes[call], &self.moment.run.program);
        let function = self.scope(call);
        let class = program[function].parent.filter(|&parent| program[parent].kind == Kind::ClassDef);
        let name =
            class.into_iter().chain([function]).map(|term| program[term].name.as_deref().unwrap_or("lambda"));
        let name = name.collect::<Vec<_>>().join(".");
        let parameters = self.parameters(call);
        let used = margin.chars().count()
            + name.len()
            + parameters.iter().map(|&one| program[one].name().len() + 3).sum::<usize>();
        let room = (picture.width.saturating_sub(used + 18) / (parameters.len() + 1)).max(8);
        let mut row = vec![Tone::Faint.of(format!("{margin}{} ", if is_last { '└' } else { '├' }))];
        row.push(if self.way.contains(&call) { Tone::Heading } else { Tone::Plain }.of(name + "("));
        for (index, &parameter) in parameters.iter().enumerate() {
            row.push(Tone::Faint.of(format!(
                "{}{}=",
                if index > 0 { ", " } else { "" },
                program[parameter].name()
            )));
            row.push(self.value(self.argument(call, parameter), room));
        }
        row.push(Tone::Plain.of(")"));
        row.extend(self.outcome(call, room));
        if !node.is_open && node.size > 0 {
            row.push(Tone::Faint.of(format!("  + {}", count(node.size, "call"))));
        }
        if self.way.last() == Some(&call) {
            picture.present = picture.rows.len();
        }
        picture.add(row);
        if node.is_open {
            self.draw_children(picture, call, &format!("{margin}{} ", if is_last { ' ' } else { '│' }));
        }
    }

    fn outcome(&self, call: usize, room: usize) -> Vec<Piece> {
        let Run { program, recording, exception, .. } = self.moment.run;
        let results = &self.nodes[call].results;
        let yields = |term| matches!(program[term].kind, Kind::Yield | Kind::YieldFrom | Kind::Await);
        let yielded: Vec<_> =
            results.iter().filter(|&&id| program[recording[id].term].kind == Kind::Yield).collect();
        let failure =
            recording.failure.filter(|_| self.moment.has_failed() && self.way.last() == Some(&call));
        match (failure, yielded.last(), results.last()) {
            (Some(failure), ..) => {
                let name = exception.as_ref().map_or("stopped here", |exception| &exception.type_name);
                vec![Tone::Plain.of("  "), Tone::Warning.of(format!("✗ {name}")).caused_by(failure)]
            }
            (_, Some(&&last), _) => {
                let times = if yielded.len() > 1 {
                    format!("{}, lastly ", count(yielded.len() as u64, "value"))
                } else {
                    String::new()
                };
                vec![Tone::Faint.of(format!(" yielded {times}")), self.value(Some(last), room)]
            }
            (.., Some(&result)) => vec![Tone::Faint.of(" → "), self.value(Some(result), room)],
            _ if self.way.contains(&call) || program.subtree(self.scope(call)).any(yields) => Vec::new(),
            _ if recording.dropped > 0 => vec![Tone::Warning.of(" → not recorded")],
            _ => vec![Tone::Warning.of(" ended in an error")],
        }
    }

    fn value(&self, event: Option<EventId>, room: usize) -> Piece {
        match event.and_then(|id| self.moment.run.recording[id].value.as_ref()) {
            Some(value) => Tone::Value.of(squeezed(&value.text, room)).caused_by(event),
            None => Tone::Warning.of("?"),
        }
    }

    fn scope(&self, call: usize) -> TermId {
        self.moment.run.recording.calls[call].scope
    }

    /// A method's `self` would only crowd the others.
    fn parameters(&self, call: usize) -> Vec<TermId> {
        let program = &self.moment.run.program;
        let all =
            program.children(self.scope(call), Role::Args).flat_map(|list| program[list].children.clone());
        all.filter(|&term| program[term].kind == Kind::Arg && program[term].name() != "self").collect()
    }

    fn argument(&self, call: usize, parameter: TermId) -> Option<EventId> {
        self.nodes[call].arguments.iter().copied().find(|&id| self.moment.run.recording[id].term == parameter)
    }

    /// For a recursion that never came back: the test that always went one way, and how its arguments moved.
    fn runaway(&self) -> Vec<String> {
        let Run { program, recording, .. } = self.moment.run;
        if !self.moment.has_failed() || self.way.len() < 50 {
            return Vec::new();
        }
        // The last call may be of a helper, or have had no time to test anything.
        let function = self.scope(self.way[self.way.len() / 2]);
        let calls: Vec<_> = self.way[1..self.way.len() - 1]
            .iter()
            .copied()
            .filter(|&call| self.scope(call) == function)
            .collect();
        let constant_test = program.subtree(function).find_map(|term| {
            let (test, outcomes) = self.moment.outcomes(term)?;
            let is_on_the_way =
                |&(id, _): &(EventId, bool)| calls.binary_search(&(recording[id].call.0 as usize)).is_ok();
            let truths: Vec<_> = outcomes.filter(is_on_the_way).map(|(_, truth)| truth).collect();
            (truths.len() >= calls.len() && truths.iter().all(|&truth| truth == truths[0]))
                .then(|| (test, truths[0]))
        });
        let mut parameters = self.parameters(calls[0]);
        let is_tested = |&parameter: &TermId| {
            constant_test.is_some_and(|(test, _)| {
                program.subtree(test).any(|term| program[term].name() == program[parameter].name())
            })
        };
        if parameters.iter().any(is_tested) {
            parameters.retain(is_tested);
        }
        let moves = parameters.into_iter().take(2).map(|parameter| {
            let values: Vec<_> =
                calls.iter().map(|&call| self.value(self.argument(call, parameter), 16).text).collect();
            let (name, last) = (program[parameter].name(), &values[values.len() - 1]);
            match values.iter().all(|value| value == last && !value.contains(['…', '?'])) {
                true => format!("`{name}` was {last} every time."),
                false => format!("`{name}` went {}, … {last}.", values[..values.len().min(5)].join(", ")),
            }
        });
        let test = constant_test.map(|(test, truth)| {
            format!(
                "`{}` was {} in each of these calls.",
                label(program, test),
                if truth { "True" } else { "False" }
            )
        });
        moves.chain(test).collect()
    }
}
