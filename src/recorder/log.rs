//! Adds records to the batch, in order with those that the probes written in Python still make.

use core::cell::Cell;
use core::ffi::c_ulong;

use crate::batch::{Batch, WIDTH, singleton};
use crate::classes::{Classes, Way};
use crate::python::*;

/// These are as in `probes.py` and `pictures.py`.
const THREAD: i64 = 19;
const HUGE: u64 = 1 << 62;
/// The batch is sent once it has this many bytes. Each write lets another thread run, which would
/// change the order in which they do.
const ROOM: usize = 48 << 10;
const ROOM_WITH_THREADS: usize = 8 * ROOM;

/// A Python exception is set.
pub(crate) struct Raised;

/// What `native.py` provides. It keeps each alive.
#[derive(Clone, Copy)]
pub(crate) struct Partner {
    /// `probes.log`
    pub(crate) list: Object,
    pub(crate) flush: Object,
    /// Gives a value's description, and the `Way` of its class.
    pub(crate) learn: Object,
}

/// Any call into Python may come back here, so none is made in the middle of a record.
pub(crate) struct Log {
    pub(crate) partner: Cell<Partner>,
    pub(crate) batch: Batch,
    pub(crate) classes: Classes,
    pub(crate) entries: Cell<usize>,
    pub(crate) is_silent: Cell<bool>,
    /// Set once there are other threads.
    pub(crate) main_thread: Cell<Option<c_ulong>>,
    /// The thread that the batch last named.
    writer: Cell<Option<c_ulong>>,
}

// SAFETY: it is only used under the interpreter's lock. `native.py` loads it nowhere else.
unsafe impl Sync for Log {}

impl Log {
    pub(crate) const fn new() -> Self {
        Self {
            partner: Cell::new(Partner { list: NULL, flush: NULL, learn: NULL }),
            batch: Batch::new(),
            classes: Classes::new(),
            entries: Cell::new(0),
            is_silent: Cell::new(false),
            main_thread: Cell::new(None),
            writer: Cell::new(None),
        }
    }

    /// Adds the key, and then whatever `write` does.
    #[inline(always)]
    pub(crate) unsafe fn record(&self, key: Object, write: impl FnOnce(&Batch)) -> Result<(), Raised> {
        if self.is_silent.get() {
            return Ok(());
        }
        if length(self.partner.get().list) > 0 {
            self.absorb();
        }
        if let Some(main) = self.main_thread.get() {
            self.name_thread(main);
        }
        let key = number(key).unwrap_or_default();
        self.entries.set(self.entries.get() + 1 + key as usize % 2);
        self.batch.number(key);
        write(&self.batch);
        if self.batch.len() > ROOM { self.flush() } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) unsafe fn value(&self, key: Object, value: Object) -> Result<(), Raised> {
        let class = (*value).class;
        if class == &raw mut PyLong_Type {
            if let Some(number) = number(value).filter(|number| number.unsigned_abs() < HUGE) {
                return self.record(key, |batch| batch.number(number));
            }
        } else if let Some(tag) = singleton(value) {
            return self.record(key, |batch| batch.token(tag, []));
        } else if class == &raw mut PyFloat_Type {
            return self.record(key, |batch| batch.token(b'g', PyFloat_AsDouble(value).to_le_bytes()));
        } else if class == &raw mut PyUnicode_Type {
            return self.record(key, |batch| string(batch, value));
        } else if let Some(way) = self.classes.get(class) {
            match way.measure(value) {
                Some((own, length)) => {
                    return self.record(key, |batch| batch.glimpse(address(class), own, length));
                }
                // Only a range can be too long to measure.
                None if matches!(way, Way::Sized) => PyErr_Clear(),
                None => forgive()?,
            }
        }
        self.unfamiliar(key, value)
    }

    #[cold]
    unsafe fn unfamiliar(&self, key: Object, value: Object) -> Result<(), Raised> {
        if self.is_silent.get() {
            return Ok(());
        }
        let answer = PyObject_CallFunctionObjArgs(self.partner.get().learn, value, NULL);
        if answer.is_null() {
            forgive()?;
            return self.record(key, |batch| batch.token(b'.', []));
        }
        if let Some(way) = Way::from_python(PyTuple_GetItem(answer, 1)) {
            self.classes.insert((*value).class, way);
        }
        let recorded = self.record(key, |batch| batch.described(PyTuple_GetItem(answer, 0)));
        Py_DecRef(answer);
        recorded
    }

    /// Moves Python's entries into the batch.
    #[cold]
    pub(crate) unsafe fn absorb(&self) {
        let list = self.partner.get().list;
        (0..length(list)).for_each(|index| self.batch.described(PyList_GetItem(list, index)));
        self.entries.set(self.entries.get() + length(list) as usize);
        PyList_SetSlice(list, 0, length(list), NULL);
        self.writer.set(None);
    }

    pub(crate) unsafe fn name_thread(&self, main: c_ulong) {
        let thread = PyThread_get_thread_ident();
        if self.writer.replace(Some(thread)) != Some(thread) {
            self.batch.number(THREAD);
            self.batch.number((thread ^ main) as i64);
        }
    }

    #[cold]
    unsafe fn flush(&self) -> Result<(), Raised> {
        if self.main_thread.get().is_some() && self.batch.len() < ROOM_WITH_THREADS {
            return Ok(());
        }
        let result = PyObject_CallFunctionObjArgs(self.partner.get().flush, NULL);
        Py_DecRef(result);
        if result.is_null() { forgive() } else { Ok(()) }
    }
}

/// A probe may be past the program's recursion limit. Any other exception is a signal handler's.
unsafe fn forgive() -> Result<(), Raised> {
    if PyErr_ExceptionMatches(PyExc_RecursionError) == 0 {
        return Err(Raised);
    }
    PyErr_Clear();
    Ok(())
}

unsafe fn string(batch: &Batch, text: Object) {
    let length = PyUnicode_GetLength(text);
    if length > WIDTH {
        batch.token(b'U', (length as u64).to_le_bytes());
    }
    batch.text(text, length, length.min(WIDTH));
}
