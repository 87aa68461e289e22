//! Calls into code that is not traced: summaries of the containers' methods and of common builtins,
//! and a safe guess for the rest.

use super::containers::MOST_SEARCHED;
use super::heap::Items;
use super::node::NodeId;
use super::{Observed, Replay};
use crate::replay::plan::{Builtin, CallSite, Method};
use crate::run::{Reason, ValueKind};
use crate::syntax::TermId;

impl Replay {
    /// Adds the call's evaluation, and the mutations that it made.
    pub(super) fn library_call(&mut self, term: TermId, site: &CallSite, value: Observed) {
        let receiver = site.receiver.map(|receiver| self.frame[receiver]).unwrap_or_default();
        let mut operands = std::mem::take(&mut self.stack.scratch);
        operands.clear();
        operands.extend([self.frame[site.callee], receiver]);
        operands.extend(site.arguments.iter().map(|&argument| self.frame[argument]));
        let kind = self.graph[receiver].value.kind();
        let is_container = self.graph[receiver].value.object().is_some_and(|object| object.is_container());
        if is_container && site.method != Method::Unknown && !site.is_starred {
            self.method_call(term, site.method, &operands, value);
        } else {
            // The methods of strings, numbers, matches and dates change nothing.
            let is_plain = receiver.is_some()
                && (matches!(kind, None | Some(ValueKind::Str | ValueKind::Tuple))
                    || ["Match", "Pattern", "date", "datetime"]
                        .iter()
                        .any(|name| self.is_of_type(receiver, name)));
            // A few of numpy's functions fill the array that they are given.
            let fills = matches!(value, Observed::None) && kind == Some(ValueKind::Module);
            let builtin = match operands.get(2) {
                Some(&first) if fills && self.holds_table(first) => Builtin::Unknown,
                _ if is_plain => Builtin::Pure,
                _ => site.builtin,
            };
            self.function_call(term, builtin, &operands, value);
        }
        self.stack.scratch = operands;
    }

    fn link_operands(&mut self, operands: &[NodeId]) {
        operands.iter().for_each(|&operand| self.graph.link(operand, Reason::Operand));
    }

    /// `operands` are the callee, the receiver if there is one, then the arguments.
    fn function_call(&mut self, term: TermId, builtin: Builtin, operands: &[NodeId], value: Observed) {
        let (inputs, arguments) = (&operands[1..], &operands[2..]);
        let first = arguments.first().copied().unwrap_or_default();
        self.link_operands(operands);
        let is_returned = self.link_returns(&value);
        let items = match builtin {
            Builtin::Copy if self.collects_results(first) => Some(self.collected()),
            Builtin::Copy | Builtin::Sort if !self.graph[first].value.is_same(&value) => {
                Some(self.items_of(first))
            }
            Builtin::Enumerate => Some(Items::Zipped(vec![NodeId::NONE, first])),
            Builtin::Zip => Some(Items::Zipped(arguments.to_vec())),
            _ => None,
        };
        match builtin {
            Builtin::Shallow => {}
            Builtin::Length => self.link_size(first),
            Builtin::Copy | Builtin::Enumerate | Builtin::Zip => {
                inputs.iter().for_each(|&input| self.link_contents(input, Reason::Element, 0));
            }
            _ => inputs.iter().for_each(|&input| self.read_whole(input)),
        }
        if let Some(items) = items.filter(|_| value.object().is_some()) {
            return self.made_with(term, items, value);
        }
        let picked = self.picked(builtin, inputs, &value).filter(|_| !is_returned);
        let is_unknown = builtin == Builtin::Unknown;
        let picked = picked.or_else(|| is_unknown.then(|| self.delivered(term, inputs[0], &value))?);
        self.graph.link(picked.unwrap_or_default(), Reason::Copy);
        let is_new = !is_returned && picked.is_none() && self.is_surely_new(operands[0], &value);
        let result = self.made(term, value, is_new);
        if is_unknown {
            self.hand_over(term, inputs);
        }
        if is_unknown || (builtin == Builtin::Pick && self.is_iterator(first)) {
            self.guess_mutations(term, inputs, result);
        }
    }

    pub(super) fn link_size(&mut self, container: NodeId) {
        // A loop does not keep its range alive, so another may have that address by now.
        let is_range = self.graph[container].value.kind() == Some(ValueKind::Range);
        let resized = self.shadow(container).filter(|_| !is_range).map(|shadow| shadow.resized);
        self.graph.link(resized.unwrap_or_default(), Reason::Contents);
    }

    fn is_iterator(&self, node: NodeId) -> bool {
        matches!(self.graph[node].value.kind(), Some(ValueKind::Iterator | ValueKind::File))
    }

    /// The input, or the item of one, that the call gave back.
    fn picked(&self, builtin: Builtin, inputs: &[NodeId], value: &Observed) -> Option<NodeId> {
        // Equal numbers or strings prove nothing, unless the function is known to pick one.
        if builtin != Builtin::Pick && value.object().is_none_or(|object| object.address == 0) {
            return None;
        }
        let itself = inputs.iter().copied().find(|&input| self.graph[input].value.is_same(value));
        itself.or_else(|| inputs.iter().find_map(|&input| self.locate(input, value, -1)))
    }

    /// A library may hand back one of the student's objects that it was keeping.
    fn is_surely_new(&self, callee: NodeId, value: &Observed) -> bool {
        match value.kind() {
            Some(ValueKind::Instance) => self.graph[callee].value.kind() == Some(ValueKind::Class),
            Some(ValueKind::Function | ValueKind::Class | ValueKind::Module) => false,
            _ => true,
        }
    }

    /// Any mutable input may have changed, and may now hold any of the others.
    fn guess_mutations(&mut self, term: TermId, inputs: &[NodeId], call: NodeId) {
        for &input in inputs {
            let is_mutable = self.graph[input].value.object().is_some_and(|object| object.is_mutable())
                && !self.is_only_read(input, call);
            let others = inputs.iter().copied().filter(|&other| other != input && other.is_some());
            let others: Vec<_> =
                if is_mutable { others.filter(|&other| self.is_data(other)).collect() } else { continue };
            let is_list = self.graph[input].value.kind() == Some(ValueKind::List);
            let is_queue = self.is_of_type(input, "Queue");
            let guess = self.guess(input, call);
            if let Some(shadow) = self.mutate(term, input, &[call], NodeId::NONE, true).filter(|_| !is_queue)
            {
                (shadow.shifted, shadow.guess) = (shadow.contents, guess);
                if let Some(items) = shadow.sequence().filter(|_| is_list) {
                    items.extend(others);
                    shadow.length = None;
                }
            }
        }
    }

    fn is_data(&self, node: NodeId) -> bool {
        !matches!(self.graph[node].value.kind(), Some(ValueKind::Module | ValueKind::Function))
    }

    fn method_call(&mut self, term: TermId, method: Method, operands: &[NodeId], value: Observed) {
        let (receiver, arguments) = (operands[1], &operands[2..]);
        let [first, second] = [0, 1].map(|index| arguments.get(index).copied().unwrap_or_default());
        let is_dict = self.graph[receiver].value.kind() == Some(ValueKind::Dict);
        let index = self.graph[first].value.index();
        let taken = match method {
            Method::Get | Method::SetDefault | Method::Pop if is_dict || first.is_some() => {
                self.entry(receiver, first)
            }
            Method::Pop | Method::PopFirst => {
                self.locate(receiver, &value, if method == Method::Pop { -1 } else { 0 })
            }
            _ => None,
        };
        let taken = taken.filter(|&item| self.graph.could_hold(item, &value));
        self.method_result(term, method, operands, taken, value);

        let (place, item) = match method {
            Method::Append | Method::Add => (None, first),
            Method::Prepend => (Some(0), first),
            Method::Insert => (index, second),
            Method::Extend | Method::Update => return self.extend(term, receiver, first, operands),
            Method::SetDefault if taken.is_some() => return,
            Method::SetDefault => (None, second),
            Method::Pop => (Some(index.unwrap_or(-1)), NodeId::NONE),
            Method::PopFirst => (Some(0), NodeId::NONE),
            Method::Remove => (self.position_of(receiver, first), NodeId::NONE),
            Method::Clear | Method::Reorder | Method::Changes => (None, NodeId::NONE),
            _ => return,
        };
        let key = if is_dict { self.key(first) } else { None };
        // An item that is put in matters only to what reads it.
        let causes = if item.is_some() { &operands[..operands.len() - 1] } else { operands };
        self.graph.link(self.frame[term], Reason::Element);
        let Some(shadow) = self.mutate(term, receiver, causes, item, method != Method::Reorder) else {
            return;
        };
        let place = place.map(|place| shadow.place(place).unwrap_or(0));
        match (method, key) {
            (Method::Clear, _) => (shadow.items, shadow.length) = (Items::Unknown, Some(0)),
            (Method::Reorder, _) => shadow.shifted = shadow.contents,
            (Method::SetDefault, Some(key)) => shadow.set_entry(key, Some([first, item])),
            (_, Some(key)) => shadow.set_entry(key, None),
            _ if is_dict => {}
            _ if item.is_some() => shadow.insert(place.unwrap_or(usize::MAX), item),
            _ => match place {
                Some(place) => shadow.remove(place),
                None => (shadow.shifted, shadow.length) = (shadow.contents, None),
            },
        }
    }

    fn method_result(
        &mut self,
        term: TermId,
        method: Method,
        operands: &[NodeId],
        taken: Option<NodeId>,
        value: Observed,
    ) {
        let receiver = operands[1];
        self.link_operands(operands);
        self.link_callbacks();
        let items = match method {
            Method::Copy => self.items_of(receiver),
            Method::View => Items::View(receiver),
            Method::Items => Items::Zipped(vec![receiver, receiver]),
            _ => {
                let default =
                    operands.get(3).copied().filter(|&default| self.graph[default].value.is_same(&value));
                let gives_item = !matches!(value, Observed::None) || method == Method::Get;
                match taken {
                    Some(_) => self.link_shift(receiver),
                    None if gives_item => operands[1..].iter().for_each(|&input| self.read_whole(input)),
                    None => {}
                }
                self.graph.link(taken.or(default).unwrap_or_default(), Reason::Copy);
                self.made(term, value, method == Method::Reads);
                return;
            }
        };
        self.link_contents(receiver, Reason::Element, 0);
        self.made_with(term, items, value);
    }

    fn position_of(&self, container: NodeId, item: NodeId) -> Option<i64> {
        let Items::Sequence(items) = &self.shadow(container)?.items else { return None };
        let value = &self.graph[item].value;
        // Python searches a list as this does, but finds a set's item at once.
        let is_set = self.graph[container].value.kind() == Some(ValueKind::Set);
        let mut searched = items.iter().take(if is_set { MOST_SEARCHED } else { usize::MAX });
        searched.position(|&held| self.graph[held].value.is_same(value)).map(|place| place as i64)
    }

    /// Records that all the items of `more` were added to the container.
    pub(super) fn extend(&mut self, term: TermId, container: NodeId, more: NodeId, operands: &[NodeId]) {
        let (added, length) = (self.items_of(more), self.shadow(more).and_then(|shadow| shadow.length));
        if self.shadow(container).is_some() {
            self.link_contents(more, Reason::Element, 1);
        }
        let Some(shadow) = self.mutate(term, container, operands, more, true) else { return };
        match added {
            Items::Mapping(added) => {
                added.into_iter().for_each(|(key, entry)| shadow.set_entry(key, Some(entry)))
            }
            _ if matches!(shadow.items, Items::Mapping(_)) => shadow.items = Items::Unknown,
            Items::Sequence(added) => shadow.sequence().into_iter().for_each(|items| items.extend(&added)),
            _ => {}
        }
        shadow.length = shadow.length.zip(length).map(|(old, added)| old + added);
    }
}
