//! Python's `marshal` format, version 2, in which the two halves of the tracer talk. The compiled
//! recorder adds three tags of its own: `I`, `U` and `o`.

/// Nothing that the tracer sends is nested nearly so deeply.
const DEEPEST: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Data {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
    /// A tuple or a list.
    Items(Vec<Data>),
    /// `...`, which stands for a value that could not be described.
    Unknown,
}

impl<T: Into<Data>> From<Option<T>> for Data {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Str(text.to_owned())
    }
}

impl From<u64> for Data {
    fn from(number: u64) -> Self {
        Self::Int(number.min(i64::MAX as u64) as i64)
    }
}

impl Data {
    pub(crate) fn items(&self) -> &[Self] {
        if let Self::Items(items) = self { items } else { &[] }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Str(text) = self { Some(text) } else { None }
    }

    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { self.text().map(str::as_bytes) }
    }

    pub(crate) fn number<T: TryFrom<i64>>(&self) -> Option<T> {
        if let Self::Int(number) = *self { number.try_into().ok() } else { None }
    }

    /// With its length in front, as the channel carries it.
    pub(crate) fn framed(&self) -> Vec<u8> {
        let mut bytes = vec![0; 4];
        self.write(&mut bytes);
        let length = bytes.len() as u32 - 4;
        bytes[..4].copy_from_slice(&length.to_le_bytes());
        bytes
    }

    fn write(&self, out: &mut Vec<u8>) {
        let mut start = |tag: u8, size: i32| out.extend([tag].into_iter().chain(size.to_le_bytes()));
        match self {
            Self::None | Self::Unknown => out.push(b'N'),
            Self::Bool(truth) => out.push(if *truth { b'T' } else { b'F' }),
            Self::Int(number) if i32::try_from(*number).is_ok() => start(b'i', *number as i32),
            Self::Int(number) => {
                let count = (64 - number.unsigned_abs().leading_zeros()).div_ceil(15);
                start(b'l', count as i32 * number.signum() as i32);
                out.extend((0..count).flat_map(|digit| {
                    ((number.unsigned_abs() >> (15 * digit)) as u16 & 0x7fff).to_le_bytes()
                }));
            }
            Self::Float(number) => out.extend([b'g'].into_iter().chain(number.to_le_bytes())),
            Self::Str(text) => {
                start(b'u', text.len() as i32);
                out.extend(text.bytes());
            }
            Self::Bytes(bytes) => {
                start(b's', bytes.len() as i32);
                out.extend(bytes);
            }
            Self::Items(items) => {
                start(b'(', items.len() as i32);
                items.iter().for_each(|item| item.write(out));
            }
        }
    }
}

/// One value, or the start of a sequence, without copying.
pub(super) enum Token<'a> {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// UTF-8, unless it is damaged or holds a surrogate.
    Str(&'a [u8]),
    /// The length of the string whose start follows.
    Long(u64),
    /// An object of a class that has been described: the class's address, its own, and its length.
    Glimpse([u64; 3]),
    Bytes(&'a [u8]),
    Items(usize),
    Unknown,
}

/// Gives `None` from the first byte that makes no sense.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    #[inline]
    fn word(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    #[inline]
    fn sized(&mut self) -> Option<&'a [u8]> {
        let size = u32::from_le_bytes(self.take()?);
        self.0.split_off(..size as usize)
    }

    /// The next token, if it is a small number.
    #[inline(always)]
    pub(super) fn small(&mut self) -> Option<i32> {
        let (&[b'i', ref number @ ..], rest) = self.0.split_first_chunk::<5>()? else { return None };
        self.0 = rest;
        Some(i32::from_le_bytes(*number))
    }

    #[inline(always)]
    pub(super) fn token(&mut self) -> Option<Token<'a>> {
        Some(match self.take::<1>()?[0] {
            b'i' => Token::Int(i32::from_le_bytes(self.take()?).into()),
            b'N' => Token::None,
            b'T' => Token::Bool(true),
            b'F' => Token::Bool(false),
            b'.' => Token::Unknown,
            b'g' => Token::Float(f64::from_le_bytes(self.take()?)),
            b'u' => Token::Str(self.sized()?),
            b'I' => Token::Int(self.word()? as i64),
            b'U' => Token::Long(self.word()?),
            b'o' => Token::Glimpse([self.word()?, self.word()?, self.word()?]),
            b's' => Token::Bytes(self.sized()?),
            b'(' | b'[' => Token::Items(u32::from_le_bytes(self.take()?) as usize),
            b'l' => Token::Int(self.long()?),
            _ => return None,
        })
    }

    fn long(&mut self) -> Option<i64> {
        let count = i32::from_le_bytes(self.take()?);
        let mut size = 0u64;
        for digit in 0..count.unsigned_abs() {
            size |= u64::from(u16::from_le_bytes(self.take()?))
                .checked_shl(digit.saturating_mul(15))
                .unwrap_or(0);
        }
        Some((size as i64).wrapping_mul(count.signum().into()))
    }

    pub(super) fn data(&mut self) -> Option<Data> {
        self.nested(DEEPEST)
    }

    fn nested(&mut self, depth: u32) -> Option<Data> {
        Some(match self.token()? {
            Token::None => Data::None,
            Token::Bool(truth) => Data::Bool(truth),
            Token::Int(number) => Data::Int(number),
            Token::Float(number) => Data::Float(number),
            Token::Str(text) => Data::Str(String::from_utf8_lossy(text).into_owned()),
            Token::Bytes(bytes) => Data::Bytes(bytes.to_vec()),
            Token::Items(count) => {
                Data::Items((0..count).map(|_| self.nested(depth.checked_sub(1)?)).collect::<Option<_>>()?)
            }
            Token::Unknown | Token::Long(_) | Token::Glimpse(_) => Data::Unknown,
        })
    }
}
