//! Decodes the probes' log, and encodes the plan of probes.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use strum::IntoEnumIterator;

use super::marshal::{Data, Reader, Token};
use crate::replay::{Key, Object, Observed, Probe, Template};
use crate::run::ValueKind;

/// The values that were seen last, by hash. A long run logs the same few again and again.
struct Recent<T>(Box<[Option<Rc<T>>; RECENT]>);

const RECENT: usize = 4096;

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Box::new([const { None }; RECENT]))
    }
}

impl<T> Recent<T> {
    #[inline]
    fn get_or_make(
        &mut self,
        key: impl Hash,
        is_it: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Option<T>,
    ) -> Option<Rc<T>> {
        let place = &mut self.0[FxBuildHasher.hash_one(key) as usize % RECENT];
        if !place.as_deref().is_some_and(is_it) {
            *place = make().map(Rc::new);
        }
        place.clone()
    }
}

#[derive(Default)]
pub(super) struct Decoder {
    /// A run uses few, so they are shared.
    type_names: FxHashSet<Rc<str>>,
    /// Each class's kind and name, by its address.
    classes: FxHashMap<u64, (ValueKind, Rc<str>)>,
    strings: Recent<String>,
    objects: Recent<Object>,
}

impl Decoder {
    const MOST_TYPE_NAMES: usize = 10_000;

    /// The records of one batch, up to the first that is damaged.
    pub(super) fn records<'a>(&'a mut self, mut reader: Reader<'a>) -> impl Iterator<Item = (Key, Observed)> {
        reader.token();
        std::iter::from_fn(move || {
            let key = Key(u32::try_from(reader.small()?).ok()?);
            if !key.has_value() {
                return Some((key, Observed::Unknown));
            }
            let small = reader.small().map(|number| Observed::Int(number.into()));
            Some((key, small.or_else(|| self.value(&mut reader))?))
        })
    }

    /// What `pictures.describe` or the compiled recorder made.
    fn value(&mut self, reader: &mut Reader) -> Option<Observed> {
        Some(match reader.token()? {
            Token::Int(number) => Observed::Int(number),
            Token::None => Observed::None,
            Token::Bool(truth) => Observed::truth(truth),
            Token::Float(number) => Observed::float(number),
            Token::Str(bytes) => Observed::Str(self.strings.get_or_make(
                bytes,
                |known| known.as_bytes() == bytes,
                || Some(lossy(bytes).into_owned()),
            )?),
            Token::Long(length) => {
                let Token::Str(start) = reader.token()? else { return None };
                let object = Object::new(ValueKind::Str, self.type_name("str"));
                let (length, text) = (Some(length), Some(lossy(start).into()));
                Observed::Object(Rc::new(Object { length, text, ..object }))
            }
            Token::Glimpse(glimpse) => self.glimpsed(glimpse).map(Observed::Object).unwrap_or_default(),
            Token::Items(count @ 4..=8) => Observed::Object(Rc::new(self.object(reader, count)?)),
            Token::Unknown => Observed::Unknown,
            Token::Bytes(_) | Token::Items(_) => return None,
        })
    }

    #[inline]
    fn glimpsed(&mut self, [class, address, length]: [u64; 3]) -> Option<Rc<Object>> {
        let length = u64::try_from(length as i64).ok();
        let is_it = |it: &Object| {
            (it.address, it.class, it.length) == (address, class, length) && !it.is_outlived.get()
        };
        self.objects.get_or_make((address, class), is_it, || {
            let (kind, name) = self.classes.get(&class)?;
            Some(Object { address, class, length, ..Object::new(*kind, Rc::clone(name)) })
        })
    }

    fn object(&mut self, reader: &mut Reader, count: usize) -> Option<Object> {
        let mut fields = (0..8).map(|index| if index < count { reader.token() } else { Some(Token::None) });
        let mut next = || fields.next().flatten();
        let number = |token| if let Token::Int(number) = token { number } else { 0 };
        let text = |token| if let Token::Str(text) = token { Some(lossy(text)) } else { None };
        let kind = ValueKind::iter().nth(usize::try_from(number(next()?)).ok()?)?;
        let bare = Object::new(kind, self.type_name(&text(next()?)?));
        let object = Object {
            address: number(next()?) as u64,
            length: u64::try_from(number(next()?)).ok(),
            class: number(next()?) as u64,
            text: text(next()?).map(Into::into),
            item_type: text(next()?).map(|name| self.type_name(&name)),
            outline: text(next()?).map(Into::into),
            ..bare
        };
        if count == 5 {
            self.learn_class(&object);
        }
        Some(object)
    }

    fn learn_class(&mut self, object: &Object) {
        let class = (object.kind, Rc::clone(&object.type_name));
        // One that has died may have left its address to this one.
        if self.classes.insert(object.class, class.clone()).is_some_and(|old| old != class) {
            self.objects = Recent::default();
        }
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
            Some((lossy(name).into_owned(), decoder.value(reader)?))
        };
        (0..3).for_each(|_| _ = reader.token());
        std::iter::from_fn(|| variable(self, &mut reader)).collect()
    }
}

fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    // This is the quicker check.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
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
