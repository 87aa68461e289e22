//! Turns the graph into a `Recording` once the run is over.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fold::KEPT_WHOLE;
use super::graph::{Graph, Node};
use super::node::NodeId;
use super::secrets::Secrets;
use super::{Crash, Object, Observed, Replay, near_miss};
use crate::run::{
    Action, Call, CallId, Event, EventId, Link, ObjectId, Printed, Profile, Reason, Recording, Swallowed,
    Value, ValueKind,
};
use crate::syntax::Program;

/// How many of the last events may borrow the pictures that were taken when the run ended.
const NEAR_THE_END: usize = 2_000;

pub(crate) enum End<'a> {
    Finished,
    Crashed(Crash<'a>),
    /// Stopped or killed, wherever it was.
    CutShort,
}

pub(crate) struct Replayed {
    pub(crate) program: Program,
    pub(crate) recording: Recording,
    pub(crate) variables: Vec<(String, Value)>,
    pub(crate) secrets: Secrets,
}

fn event_id(node: NodeId) -> EventId {
    EventId(node.0.saturating_sub(1))
}

impl Replay {
    /// Notes that the running thread has just read a secret, at the instruction that it waits at.
    pub(crate) fn read_secret(&mut self, text: String, is_traced: bool) {
        self.secrets.texts.insert(text);
        if is_traced && !self.stack.callers.is_empty() {
            let code = Rc::clone(&self.code);
            self.catch_up(&code, super::Flow::Nested);
            self.secrets.sources.insert(self.frame.waiting_at(&code).term);
        }
    }

    /// `variables` are those that Python pictured at the end.
    pub(crate) fn finish(mut self, end: &End, mut variables: Vec<(String, Observed)>) -> Replayed {
        let code = Rc::clone(&self.code);
        let failure = match end {
            End::Finished => None,
            End::Crashed(_) => self.failure.some(),
            End::CutShort => self.stopped(&code),
        };
        self.stack.callers.clear();
        self.attribute_output(self.graph.last(), None);
        variables.iter_mut().for_each(|(_, value)| self.recognise(value));
        self.frame.result = failure.unwrap_or_default();
        if self.graph.nodes().len() > KEPT_WHOLE {
            self.fold();
        }
        self.graph.lend_final_pictures(&variables);

        let mut recording = self.recording();
        self.watch.is_over |= !self.is_young;
        let ending = variables.iter().filter_map(|(_, value)| value.object().map(|object| &**object));
        recording.sightings = self.watch.finish(ending, self.graph.folded, recording.events.len());
        recording.failure = self.frame.result.some().map(event_id);
        if let (End::Crashed(crash), Some(failure)) = (end, recording.failure) {
            near_miss::link(&self.program, &mut recording, failure, crash);
        }
        let variables = variables.into_iter().filter_map(|(name, value)| Some((name, picture(&value)?)));
        Replayed { variables: variables.collect(), program: self.program, recording, secrets: self.secrets }
    }

    fn recording(&mut self) -> Recording {
        self.tallies.resize(self.program.terms.len(), Default::default());
        let profiles = self.program.terms.iter().zip(&self.tallies).map(|(term, tally)| Profile {
            count: if term.kind.is_statement() || tally.begun > 0 { tally.begun } else { tally.evaluated },
            taken: tally.taken,
            events: Vec::new(),
        });
        let mut profiles: Vec<_> = profiles.collect();
        let graph = &self.graph;
        let events: Vec<_> = (1..graph.nodes().len() as u32).map(|id| graph.event(NodeId(id))).collect();
        // A guessed change that was disproved repeats its call's event, and is no second run of the call.
        let is_repeat = |event: &Event| {
            let first = event.linked(Reason::Operand).next().and_then(|id| events.get(id.0 as usize));
            event.action == Action::Evaluated
                && first.is_some_and(|it| it.term == event.term && it.action == Action::Evaluated)
        };
        for (event, id) in events.iter().zip(0..).filter(|(event, _)| !is_repeat(event)) {
            profiles[event.term.index()].events.push(EventId(id));
        }
        let calls = graph.calls[1..].iter().map(|call| Call {
            scope: call.scope,
            caller: call.caller.checked_sub(1).map(CallId),
            site: call.site,
            depth: call.depth,
        });
        let pieces =
            self.output.start.drain(..).chain(self.output.end.drain(..)).filter(|piece| piece.call.is_some());
        let printed = pieces.map(|piece| {
            let (event, call) = (event_id(piece.event), event_id(piece.call));
            Printed {
                text: piece.text,
                offset: piece.offset,
                line: piece.line,
                event,
                call,
                is_prompt: piece.is_prompt,
            }
        });
        let mut printed: Vec<_> = printed.collect();
        printed.sort_by_key(|piece| piece.offset);
        let swallowed = self.swallowed.iter().filter_map(|caught| {
            let error = graph[caught.caught].value.object()?;
            let (type_name, message) =
                (error.type_name.to_string(), error.text.as_deref().unwrap_or_default().into());
            Some(Swallowed {
                type_name,
                message,
                raised: event_id(caught.raised),
                caught: event_id(caught.caught),
            })
        });
        let (mut calls, swallowed): (Vec<_>, _) = (calls.collect(), swallowed.collect());
        // A script that ran without probes began no call, yet its failure must lie in one.
        if calls.is_empty() && !events.is_empty() {
            calls.push(Call { scope: self.program.files[0].root, caller: None, site: None, depth: 0 });
        }
        Recording {
            events,
            calls,
            profiles,
            printed,
            swallowed,
            dropped: graph.dropped,
            ..Recording::default()
        }
    }
}

impl Graph {
    fn event(&self, id: NodeId) -> Event {
        let Node { term, action, call, turn, control, ref value, .. } = self[id];
        let links = self.edges_of(id).iter().map(|edge| (edge.to(), edge.reason()));
        let links = links.chain(control.some().map(|control| (control, Reason::Control)));
        let links = links.map(|(to, reason)| Link { to: event_id(to), reason }).collect();
        Event { term, action, value: picture(value), call: CallId(call.saturating_sub(1)), turn, links }
    }

    /// An old run pictures no objects. Those that did not change again can be seen as they ended.
    fn lend_final_pictures(&mut self, variables: &[(String, Observed)]) {
        let finals = variables.iter().filter_map(|(_, value)| Some((value.object()?.serial.get(), value)));
        let mut finals: FxHashMap<_, _> = finals.filter(|&(serial, _)| serial != 0).collect();
        let folded = self.folded;
        for node in self.nodes_mut()[folded..].iter_mut().rev().take(NEAR_THE_END) {
            let Some(object) = node.value.object() else { continue };
            let (serial, lacks_picture) =
                (object.serial.get(), object.text.is_none() || is_stale(&node.value));
            if let Some(&value) = finals.get(&serial).filter(|_| lacks_picture) {
                node.value = value.clone();
            }
            if node.action == Action::Mutated {
                finals.remove(&serial);
            }
        }
    }
}

fn is_stale(value: &Observed) -> bool {
    matches!(value, Observed::Stale(object) if object.is_mutable())
}

fn picture(observed: &Observed) -> Option<Value> {
    let (kind, type_name, text) = match observed {
        Observed::Unknown => return None,
        Observed::None => (ValueKind::None, "NoneType", "None".into()),
        Observed::False => (ValueKind::Bool, "bool", "False".into()),
        Observed::True => (ValueKind::Bool, "bool", "True".into()),
        Observed::Int(number) => (ValueKind::Int, "int", number.to_string()),
        Observed::Float(bits) => (ValueKind::Float, "float", float_text(f64::from_bits(*bits))),
        Observed::Str(string) => (ValueKind::Str, "str", quoted(string, "")),
        Observed::Object(object) | Observed::Stale(object) => {
            return Some(object_picture(object, is_stale(observed)));
        }
    };
    let string = if let Observed::Str(string) = observed { Some(string.to_string()) } else { None };
    let length = string.as_ref().map(|string| string.chars().count() as u64);
    let number = observed.number().filter(|number| number.is_finite());
    Some(Value {
        kind,
        type_name: type_name.into(),
        text,
        number,
        string,
        length,
        item_type: None,
        object: None,
    })
}

fn object_picture(object: &Object, is_stale: bool) -> Value {
    let (kind, type_name) = (object.kind, object.type_name.to_string());
    let text = match (object.text.as_deref().filter(|_| !is_stale), kind) {
        (Some(start), ValueKind::Str) => quoted(start, "…"),
        // That of an exception which was caught.
        (Some(message), ValueKind::Other) if object.address == 0 && type_name.ends_with("Error") => {
            format!("{type_name}: {message}")
        }
        (Some(text), _) => text.into(),
        (None, ValueKind::List) => "[…]".into(),
        (None, ValueKind::Tuple) => "(…)".into(),
        (None, ValueKind::Dict | ValueKind::Set) => "{…}".into(),
        (None, _) => format!("<{type_name}>"),
    };
    Value {
        kind,
        type_name,
        text,
        number: None,
        string: object.text.as_deref().filter(|_| kind == ValueKind::Str).map(String::from),
        length: object.length.filter(|_| !is_stale && kind != ValueKind::Function),
        item_type: object.item_type.as_deref().filter(|_| !is_stale).map(String::from),
        object: Some(ObjectId(object.serial.get())).filter(|id| id.0 != 0),
    }
}

/// As Python's `repr` writes it.
fn float_text(number: f64) -> String {
    let text = format!("{number:?}").to_lowercase();
    match text.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => text,
    }
}

/// As Python's `repr` writes it, with `ending` before the closing quote.
fn quoted(string: &str, ending: &str) -> String {
    let quote = if string.contains('\'') && !string.contains('"') { '"' } else { '\'' };
    let mut text = String::from(quote);
    for character in string.chars() {
        match character {
            '\n' | '\r' | '\t' | '\\' => text.extend(character.escape_default()),
            _ if character == quote => text.extend(['\\', quote]),
            _ if character.is_control() || character == '\u{a0}' => {
                text += &format!("\\x{:02x}", character as u32);
            }
            '\u{feff}' | '\u{200b}' => text += &format!("\\u{:04x}", character as u32),
            _ => text.push(character),
        }
    }
    format!("{text}{ending}{quote}")
}
