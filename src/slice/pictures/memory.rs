//! Memory: each open call's names, and the objects that they lead to. An object has a number, and
//! is drawn once, under the first name that leads to it.

use rustc_hash::FxHashMap;

use super::heap::{Address, When};
use super::moment::{Held, Moment, can_change, is_nested};
use super::picture::{Picture, Piece, Tone, ends, wrapped};
use crate::run::{Action, CallId, EventId, ObjectId, Run, ValueKind};
use crate::slice::timeline::Binding;
use crate::syntax::{Kind, place};
use crate::text::cells;
use crate::text::words::{count, list};

/// Under one name. The tracer outlines more than this at a time, so none of these is left unseen.
const MOST_OBJECTS: usize = 20;
const MOST_LINES: usize = 3;
const LONGEST_NAME: usize = 16;
/// From this length, it is quicker to read a count than to make one.
const LONG: u64 = 9;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Address(Address),
    Object(ObjectId),
}

/// A value as it is drawn.
#[derive(Clone, Default)]
struct Drawn {
    text: String,
    remarks: Vec<String>,
    cause: Option<EventId>,
    is_changed: bool,
    /// The objects that are drawn beneath it.
    beneath: Vec<usize>,
    /// The names and objects that refer to it.
    holders: Vec<String>,
    /// Whether it is drawn beside a name.
    is_named: bool,
}

enum Slot {
    Value(Drawn),
    /// An object's number, and whether it is drawn here.
    Object(usize, bool),
}

struct Memory<'a> {
    moment: &'a Moment<'a>,
    numbers: FxHashMap<Identity, usize>,
    objects: Vec<Drawn>,
    /// Whether some object's insides are known only as text.
    hides_sharing: bool,
}

impl Moment<'_> {
    pub(super) fn memory(&self, width: usize) -> Picture {
        let mut memory =
            Memory { moment: self, numbers: <_>::default(), objects: Vec::new(), hides_sharing: false };
        let mut frames = Vec::new();
        for (heading, bindings) in self.frames() {
            let slots = bindings.into_iter().map(|binding| (memory.slot(&binding), binding));
            frames.push((heading, slots.collect::<Vec<_>>()));
        }
        let names = frames.iter().flat_map(|frame| &frame.1).map(|(_, binding)| cells::width(&binding.name));
        let name_width = names.max().unwrap_or(0).min(LONGEST_NAME);
        let mut picture = Picture::new(format!("Memory {}", self.when()), width);
        for (heading, slots) in &frames {
            picture.add(vec![Tone::Heading.of(heading)]);
            slots
                .iter()
                .for_each(|(slot, binding)| memory.draw_name(&mut picture, binding, slot, name_width));
        }
        let last_frame =
            picture.rows.iter().rposition(|row| row.first().is_some_and(|it| it.tone == Tone::Heading));
        let changed = picture.rows.iter().rposition(|row| row.first().is_some_and(|it| it.text == "* "));
        picture.present = changed.or(last_frame).unwrap_or(0);
        if memory.hides_sharing {
            picture.note("Which inner objects are shared was not recorded at this step.");
        }
        picture
    }

    /// The module, each class that keeps objects of its own, then the open calls, outermost first.
    fn frames(&self) -> Vec<(String, Vec<Binding>)> {
        let Run { program, recording, .. } = self.run;
        let names = |call| self.variables.of_call(self.run, call, self.step(), self.step().last);
        let scope = |call: CallId| &program[recording.calls[call.0 as usize].scope];
        let mut open: Vec<_> = self.stack().map(|step| &self.timeline[step]).collect();
        open.reverse();
        let is_open = |call| open.iter().any(|step| step.call == call);
        let module = self.variables.module_of(self.run, self.step()).filter(|&module| !is_open(module));
        let file_name = |call| program.file(scope(call).span.file).name.clone();
        let mut frames = Vec::from_iter(module.map(|module| (file_name(module), names(module).collect())));
        let mut drawn = 0;
        for index in ends(open.len(), 3, 2, None) {
            if index > drawn {
                frames.push((format!("… {}", count((index - drawn) as u64, "more call")), Vec::new()));
            }
            let (call, place) = (open[index].call, place(program, program[open[index].statement].span));
            let heading = match scope(call).kind {
                Kind::Module => file_name(call),
                Kind::ClassDef => format!("class {}", scope(call).name()),
                Kind::Lambda => format!("lambda, at {place}"),
                _ => format!("{}(), at {place}", scope(call).name()),
            };
            frames.push((heading, names(call).collect()));
            drawn = index + 1;
        }
        // A store to an attribute is not a binding, so a name that has one may be out of date.
        let is_stored = |name: &str| {
            recording
                .events
                .iter()
                .any(|event| event.action == Action::Stored && program[event.term].name() == name)
        };
        let classes =
            (0..recording.calls.len() as u32).map(CallId).filter(|&call| scope(call).kind == Kind::ClassDef);
        for call in classes.filter(|&call| !is_open(call)) {
            let is_object =
                |binding: &Binding| recording[binding.bound].value.as_ref().is_some_and(can_change);
            let kept: Vec<_> = names(call).filter(|one| is_object(one) && !is_stored(&one.name)).collect();
            if !kept.is_empty() {
                frames.insert(1, (format!("class {}", scope(call).name()), kept));
            }
        }
        frames
    }
}

impl Memory<'_> {
    fn slot(&mut self, binding: &Binding) -> Slot {
        let (step, cause) = (self.moment.step(), Some(binding.cause));
        let value = self.moment.run.recording[binding.picture].value.as_ref();
        let known = self.objects.len();
        let number = match self.moment.held(binding, step.last) {
            Held::Unknown => {
                return Slot::Value(Drawn { remarks: vec!["not recorded".into()], ..<_>::default() });
            }
            Held::Outlined(address, when) if value.is_some_and(|value| value.kind == ValueKind::Tuple) => {
                let drawn = self.outlined(address, when, &binding.name, known + MOST_OBJECTS);
                self.explore(known, when);
                return Slot::Value(Drawn { cause, is_changed: false, ..drawn });
            }
            Held::Outlined(address, when) => {
                let number = self.number(Identity::Address(address));
                self.explore(known, when);
                self.objects[number].cause.get_or_insert(binding.cause);
                number
            }
            Held::Pictured { value, is_stale } => {
                self.hides_sharing |= is_nested(value);
                let remarks = remarks(value.length.filter(|_| can_change(value)).unwrap_or(0), is_stale);
                let drawn = Drawn { text: value.text.clone(), remarks, cause, ..Drawn::default() };
                let Some(object) = value.object.filter(|_| can_change(value)) else {
                    return Slot::Value(drawn);
                };
                let number = self.number(Identity::Object(object));
                if number == known {
                    let is_changed = binding.cause >= step.first && binding.cause != binding.bound;
                    self.objects[number] = Drawn { is_changed, ..drawn };
                }
                number
            }
        };
        let Drawn { holders, is_named, .. } = &mut self.objects[number];
        holders.insert(if number == known { 0 } else { holders.len() }, binding.name.clone());
        *is_named |= number == known;
        Slot::Object(number, number == known)
    }

    fn number(&mut self, identity: Identity) -> usize {
        let number = *self.numbers.entry(identity).or_insert(self.objects.len());
        self.objects.resize_with(self.numbers.len(), Drawn::default);
        number
    }

    /// Fills in the objects from `first` on, and those that they lead to, nearest first.
    fn explore(&mut self, first: usize, when: When) {
        for number in first..first + MOST_OBJECTS {
            let found = self.numbers.iter().find(|(_, known)| **known == number);
            let Some((&Identity::Address(address), _)) = found else { return };
            let drawn = self.outlined(address, when, &label(number), first + MOST_OBJECTS);
            self.objects[number] =
                Drawn { holders: std::mem::take(&mut self.objects[number].holders), ..drawn };
        }
    }

    /// Numbers the objects inside it, until there are `most` in all.
    fn outlined(&mut self, address: Address, when: When, holder: &str, most: usize) -> Drawn {
        let (heap, first) = (self.moment.heap, self.moment.step().first);
        let Some(contents) = heap.contents(address, when) else {
            return Drawn { remarks: vec!["not recorded".into()], ..Drawn::default() };
        };
        let (known, mut text) = (self.objects.len(), String::new());
        for (part, inner) in contents.parts() {
            text += part;
            match inner.map(Identity::Address) {
                Some(inner) if self.objects.len() < most || self.numbers.contains_key(&inner) => {
                    let number = self.number(inner);
                    self.objects[number].holders.push(holder.into());
                    text += &label(number);
                }
                Some(_) => text += "…",
                None => {}
            }
        }
        let before = heap.contents(address, When::After(EventId(first.0.saturating_sub(1))));
        let is_as_before = before.is_some_and(|before| before.text == contents.text);
        Drawn {
            text,
            remarks: remarks(contents.length, contents.is_stale),
            cause: contents.cause,
            is_changed: contents.cause.is_some_and(|cause| cause >= first) && !is_as_before,
            beneath: (known..self.objects.len()).collect(),
            ..Drawn::default()
        }
    }

    fn draw_name(&self, picture: &mut Picture, binding: &Binding, slot: &Slot, name_width: usize) {
        let is_bound = binding.bound >= self.moment.step().first;
        let name = cells::truncate(&binding.name, name_width);
        let gap = " ".repeat(name_width - cells::width(&name));
        let is_object = matches!(slot, Slot::Object(..));
        let lead = vec![
            Tone::Changed.of(if is_bound { "* " } else { "  " }),
            Tone::Plain.of(name).caused_by(is_object.then_some(binding.bound)),
            Tone::Faint.of(gap + if is_object { " → " } else { " = " }),
        ];
        let margin = " ".repeat(name_width + 3);
        match *slot {
            Slot::Value(ref drawn) => self.draw(picture, lead, drawn, None, &margin),
            Slot::Object(number, true) => {
                self.draw(picture, lead, &self.objects[number], Some(number), &margin)
            }
            Slot::Object(number, false) => {
                let first = &self.objects[number].holders[0];
                let remark = if *first == binding.name || !self.objects[number].is_named {
                    "drawn above".into()
                } else {
                    format!("the same object as {first}")
                };
                picture.add(
                    [lead, vec![Tone::Heading.of(label(number)), Tone::Faint.of(format!(" {remark}"))]]
                        .concat(),
                );
            }
        }
    }

    /// A chain of objects goes straight down, so that a linked list does not run off the side.
    fn draw(
        &self,
        picture: &mut Picture,
        mut row: Vec<Piece>,
        drawn: &Drawn,
        number: Option<usize>,
        margin: &str,
    ) {
        if drawn.is_changed {
            row[0] = Tone::Changed.of("* ");
        }
        row.extend(number.map(|number| Tone::Heading.of(label(number) + " ")));
        let used: usize = row.iter().map(|piece| cells::width(&piece.text)).sum();
        let room = picture.width.saturating_sub(used);
        let stem = format!("  {margin}{}", if drawn.beneath.is_empty() { "" } else { "│" });
        let hanging = || vec![Tone::Faint.of(format!("{stem:used$}"))];
        let mut lines = wrapped(&drawn.text, room);
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1] += " …";
        }
        let tone = if row[0].text == "* " { Tone::Changed } else { Tone::Value };
        for (index, line) in lines.iter().enumerate() {
            if index > 0 {
                picture.add(std::mem::replace(&mut row, hanging()));
            }
            row.push(tone.of(line).caused_by(drawn.cause.filter(|_| index == 0)));
        }
        let remark =
            drawn.remarks.iter().cloned().chain(sharing(&drawn.holders)).collect::<Vec<_>>().join("; ");
        if !remark.is_empty() {
            if lines.last().map_or(0, |line| cells::width(line)) + cells::width(&remark) + 4 > room {
                picture.add(std::mem::replace(&mut row, hanging()));
            }
            row.push(Tone::Warning.of(format!("  ({remark})")));
        }
        picture.add(row);
        for (index, &inner) in drawn.beneath.iter().enumerate() {
            let is_last = index + 1 == drawn.beneath.len();
            let goes_on = drawn.beneath.len() == 1 && self.objects[inner].beneath.len() == 1;
            let (branch, below) = match is_last {
                _ if goes_on => ("↓ ", ""),
                true => ("└ ", "  "),
                false => ("├ ", "│ "),
            };
            let lead = vec![Tone::Changed.of("  "), Tone::Faint.of(format!("{margin}{branch}"))];
            self.draw(picture, lead, &self.objects[inner], Some(inner), &format!("{margin}{below}"));
        }
    }
}

fn label(number: usize) -> String {
    format!("#{}", number + 1)
}

fn remarks(length: u64, is_stale: bool) -> Vec<String> {
    let doubt = is_stale.then(|| "may have changed: not recorded".into());
    (length >= LONG).then(|| count(length, "item")).into_iter().chain(doubt).collect()
}

/// "shared by first and second", "shared by row and 3 places in #1".
fn sharing(holders: &[String]) -> Option<String> {
    let mut named: Vec<_> = holders.chunk_by(|one, next| one == next).collect();
    named.sort_by_key(|same| same[0].starts_with('#'));
    let named = named.into_iter().map(|same| match same.len() {
        times @ 2.. if same[0].starts_with('#') => format!("{times} places in {}", same[0]),
        times @ 2.. => format!("{} ({times} times)", same[0]),
        _ => same[0].clone(),
    });
    (holders.len() > 1).then(|| format!("shared by {}", list(&named.collect::<Vec<_>>())))
}
