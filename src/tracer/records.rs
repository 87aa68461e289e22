//! Decodes the probes' log, and encodes the plan of probes.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use strum::IntoEnumIterator;

use super::marshal::{Data, Reader, Token};
use crate::replay::{Key, Object, Observed, Probe, Template};
use crate::run::ValueKind;

/// Shares the names of types, of which a run uses few.
#[derive(Default)]
pub(super) struct Decoder {
    type_names: FxHashSet<Rc<str>>,
}

impl Decoder {
    const MOST_TYPE_NAMES: usize = 10_000;

    /// The records of one batch, up to the first that is damaged.
    pub(super) fn records<'a>(&'a mut self, mut reader: Reader<'a>) -> impl Iterator<Item = (Key, Observed)> {
        reader.token();
        std::iter::from_fn(move || {
            let Token::Int(key) = reader.token()? else { return None };
            let key = Key(u32::try_from(key).ok()?);
            Some((key, if key.has_value() { self.value(&mut reader)? } else { Observed::Unknown }))
        })
    }

    /// What `pictures.describe` made.
    #[inline]
    pub(super) fn value(&mut self, reader: &mut Reader) -> Option<Observed> {
        Some(match reader.token()? {
            Token::Int(number) => Observed::Int(number),
            Token::None => Observed::None,
            Token::Bool(truth) => Observed::Bool(truth),
            Token::Float(number) => Observed::Float(number),
            Token::Str(text) => Observed::Str(Rc::new(text.into_owned())),
            Token::Items(count @ 4..=8) => Observed::Object(Rc::new(self.object(reader, count)?)),
            Token::Unknown => Observed::Unknown,
            Token::Bytes(_) | Token::Items(_) => return None,
        })
    }

    fn object(&mut self, reader: &mut Reader, count: usize) -> Option<Object> {
        let mut fields = (0..8).map(|index| if index < count { reader.token() } else { Some(Token::None) });
        let mut next = || fields.next().flatten();
        let number = |token| if let Token::Int(number) = token { number } else { 0 };
        let text = |token| if let Token::Str(text) = token { Some(text) } else { None };
        Some(Object {
            kind: ValueKind::iter().nth(usize::try_from(number(next()?)).ok()?)?,
            type_name: self.type_name(&text(next()?)?),
            address: number(next()?) as u64,
            length: u64::try_from(number(next()?)).ok(),
            class: number(next()?) as u64,
            text: text(next()?).map(Into::into),
            item_type: text(next()?).map(|name| self.type_name(&name)),
            outline: text(next()?).map(Into::into),
            serial: Cell::new(0),
        })
    }

    fn type_name(&mut self, name: &str) -> Rc<str> {
        if let Some(known) = self.type_names.get(name) {
            return Rc::clone(known);
        }
        let name: Rc<str> = name.into();
        if self.type_names.len() < Self::MOST_TYPE_NAMES {
            self.type_names.insert(Rc::clone(&name));
        }
        name
    }

    /// The names and values of `postmortem.variables`, which follow a message's first word.
    pub(super) fn variables(&mut self, mut reader: Reader) -> Vec<(String, Observed)> {
        let variable = |decoder: &mut Self, reader: &mut Reader| {
            let (Token::Items(2), Token::Str(name)) = (reader.token()?, reader.token()?) else { return None };
            Some((name.into_owned(), decoder.value(reader)?))
        };
        (0..3).for_each(|_| drop(reader.token()));
        std::iter::from_fn(|| variable(self, &mut reader)).collect()
    }
}

/// As `instrument.py` reads it.
pub(super) fn encode_plan(probes: &[Probe]) -> Data {
    let probe = |probe: &Probe| {
        let templates = Data::Items(probe.templates.iter().map(encode_template).collect());
        Data::Items(vec![
            Data::Int(probe.change as i64),
            Data::Int(probe.node.into()),
            probe.field.into(),
            templates,
        ])
    };
    Data::Items(probes.iter().map(probe).collect())
}

fn encode_template(template: &Template) -> Data {
    let (form, details, parts): (_, Vec<Data>, &[Template]) = match template {
        Template::Hole => (0, vec![], &[]),
        Template::Call(function, key, argument) => (
            1,
            vec![(*function).into(), Data::Int(key.0.into())],
            argument.as_deref().map_or(&[], std::slice::from_ref),
        ),
        Template::Name(name) => (2, vec![name.as_str().into()], &[]),
        Template::Young => (3, vec![], &[]),
        Template::Not(inner) => (4, vec![], std::slice::from_ref(inner)),
        Template::Or(parts) => (5, vec![], parts),
        Template::And(parts) => (6, vec![], parts),
        Template::If(parts) => (7, vec![], &parts[..]),
    };
    Data::Items(
        [Data::Int(form)].into_iter().chain(details).chain(parts.iter().map(encode_template)).collect(),
    )
}
