//! The records that have not been sent yet, in the format that `tracer/marshal.rs` reads.

use core::cell::Cell;
use core::mem::MaybeUninit;
use core::{ptr, slice};

use crate::python::*;

/// The longest string that is logged whole: see `pictures.py`.
pub(crate) const WIDTH: isize = 120;

pub(crate) struct Batch {
    bytes: Cell<*mut u8>,
    length: Cell<usize>,
    capacity: Cell<usize>,
}

impl Batch {
    pub(crate) const fn new() -> Self {
        Self { bytes: Cell::new(ptr::null_mut()), length: Cell::new(0), capacity: Cell::new(0) }
    }

    pub(crate) fn len(&self) -> usize {
        self.length.get()
    }

    /// Empties it into a `bytes`.
    pub(crate) unsafe fn take(&self) -> Object {
        PyBytes_FromStringAndSize(self.bytes.get(), self.length.replace(0) as isize)
    }

    /// The place for the next `count` bytes, which must then be written.
    #[inline(always)]
    unsafe fn extend(&self, count: usize) -> *mut u8 {
        let start = self.length.replace(self.len() + count);
        if self.len() > self.capacity.get() {
            self.grow();
        }
        self.bytes.get().add(start)
    }

    #[cold]
    unsafe fn grow(&self) {
        self.capacity.set((2 * self.len()).max(1 << 17));
        self.bytes.set(PyMem_Realloc(self.bytes.get(), self.capacity.get()));
        if self.bytes.get().is_null() {
            Py_FatalError(c"out of memory".as_ptr());
        }
    }

    #[inline(always)]
    pub(crate) unsafe fn token<const N: usize>(&self, tag: u8, payload: [u8; N]) {
        let place = self.extend(1 + N);
        *place = tag;
        place.add(1).cast::<[u8; N]>().write(payload);
    }

    #[inline(always)]
    pub(crate) unsafe fn number(&self, number: i64) {
        match i32::try_from(number) {
            Ok(small) => self.token(b'i', small.to_le_bytes()),
            Err(_) => self.token(b'I', number.to_le_bytes()),
        }
    }

    /// An object whose class has been described before.
    #[inline(always)]
    pub(crate) unsafe fn glimpse(&self, class: i64, address: i64, length: i64) {
        let place = self.extend(25);
        *place = b'o';
        place.add(1).cast::<[[u8; 8]; 3]>().write([class, address, length].map(i64::to_le_bytes));
    }

    /// The first `count` characters of a string that has `length`.
    pub(crate) unsafe fn text(&self, text: Object, length: isize, count: isize) {
        self.token(b'u', [0; 4]);
        let (start, mut codes) = (self.len(), MaybeUninit::<[u32; WIDTH as usize]>::uninit());
        for first in (0..count).step_by(WIDTH as usize) {
            let size = (count - first).min(WIDTH);
            let piece = if size == length { text } else { PyUnicode_Substring(text, first, first + size) };
            if piece.is_null() {
                PyErr_Clear();
                break;
            }
            let codes = PyUnicode_AsUCS4(piece, codes.as_mut_ptr().cast(), WIDTH, 0);
            self.encode(slice::from_raw_parts(codes, size as usize));
            if size != length {
                Py_DecRef(piece);
            }
        }
        let size = (self.len() - start) as u32;
        self.bytes.get().add(start - 4).cast::<[u8; 4]>().write(size.to_le_bytes());
    }

    #[inline(always)]
    unsafe fn encode(&self, codes: &[u32]) {
        if codes.iter().fold(0, |all, code| all | code) < 0x80 {
            let place = self.extend(codes.len());
            return codes.iter().enumerate().for_each(|(index, &code)| *place.add(index) = code as u8);
        }
        for &code in codes {
            let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
            let (mut bytes, size) = ([0; 4], character.len_utf8());
            self.extend(size).copy_from(character.encode_utf8(&mut bytes).as_ptr(), size);
        }
    }

    /// Anything that `pictures.describe` can give.
    pub(crate) unsafe fn described(&self, value: Object) {
        let class = (*value).class;
        if class == &raw mut PyLong_Type {
            self.number(number(value).unwrap_or(i64::MAX));
        } else if class == &raw mut PyUnicode_Type {
            let length = PyUnicode_GetLength(value);
            self.text(value, length, length);
        } else if class == &raw mut PyTuple_Type {
            self.token(b'(', (length(value) as u32).to_le_bytes());
            (0..length(value)).for_each(|index| self.described(PyTuple_GetItem(value, index)));
        } else if class == &raw mut PyFloat_Type {
            self.token(b'g', PyFloat_AsDouble(value).to_le_bytes());
        } else {
            self.token(singleton(value).unwrap_or(b'.'), []);
        }
    }
}

/// The tag of `None`, `True` or `False`.
#[inline(always)]
pub(crate) fn singleton(value: Object) -> Option<u8> {
    let tags = [(none(), b'N'), (truth(), b'T'), (&raw mut _Py_FalseStruct, b'F')];
    tags.into_iter().find(|&(object, _)| object == value).map(|(_, tag)| tag)
}
