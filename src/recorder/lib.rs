//! The probes of a long run, as an extension module. `build.rs` compiles this as a crate of its own,
//! and `tracer/python/native.py` loads it into the student's interpreter.
//!
//! Each probe does what its namesake in `probes.py` does. Only instrumented code and `native.py`
//! call them, with the interpreter's lock held and the right arguments: all that is unsafe rests on that.

#![no_std]
#![allow(unsafe_op_in_unsafe_fn)]

mod batch;
mod classes;
mod log;
mod python;

use core::ffi::{CStr, c_int, c_void};
use core::ptr::null;

use log::{Log, Partner, Raised};
use python::*;

// This links what a library needs of the system. On Linux that is nothing, so any C library will do.
#[cfg(not(target_os = "linux"))]
extern crate std;

#[cfg(target_os = "linux")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { Py_FatalError(c"rootward's recorder failed".as_ptr()) }
}

static LOG: Log = Log::new();

#[inline(always)]
unsafe fn give(result: Object, unless: Result<(), Raised>) -> Object {
    if unless.is_err() {
        return NULL;
    }
    Py_IncRef(result);
    result
}

unsafe extern "C" fn value(_: Object, &[key, value]: &[Object; 2], _: isize) -> Object {
    give(value, LOG.value(key, value))
}

unsafe extern "C" fn item(_: Object, &[key, bound]: &[Object; 2], _: isize) -> Object {
    give(truth(), LOG.value(key, bound))
}

unsafe extern "C" fn unlogged(_: Object, &[_, value]: &[Object; 2], _: isize) -> Object {
    give(value, Ok(()))
}

unsafe extern "C" fn mark(_: Object, key: Object) -> Object {
    give(none(), LOG.record(key, |_| {}))
}

unsafe extern "C" fn turn(_: Object, key: Object) -> Object {
    give(truth(), LOG.record(key, |_| {}))
}

unsafe extern "C" fn leave(_: Object, &[key, result]: &[Object; 2], _: isize) -> Object {
    give(result, LOG.record(key, |_| {}))
}

unsafe extern "C" fn frame(_: Object, arguments: *const Object, count: isize) -> Object {
    let running = address(PyEval_GetFrame());
    let result = if count > 1 { *arguments.add(1) } else { truth() };
    give(result, LOG.record(*arguments, |batch| batch.number(running)))
}

unsafe extern "C" fn begin(_: Object, &[list, flush, learn]: &[Object; 3], _: isize) -> Object {
    LOG.partner.set(Partner { list, flush, learn });
    give(none(), Ok(()))
}

/// From now on each record says its thread, by how that differs from this one.
unsafe extern "C" fn expect_threads(_: Object, main: Object) -> Object {
    LOG.main_thread.set(Some(PyLong_AsUnsignedLongMask(main)));
    give(none(), Ok(()))
}

unsafe extern "C" fn silence(_: Object, _: Object) -> Object {
    LOG.is_silent.set(true);
    give(none(), Ok(()))
}

/// A class has died, and another may get its address.
unsafe extern "C" fn forget(_: Object, _reference: Object) -> Object {
    LOG.classes.clear();
    give(none(), Ok(()))
}

/// How many entries a list would have had, since the last call.
unsafe extern "C" fn count(_: Object, _: Object) -> Object {
    LOG.absorb();
    PyLong_FromSize_t(LOG.entries.replace(0))
}

/// All the records so far. The last names the calling thread, if there are others.
unsafe extern "C" fn take(_: Object, _: Object) -> Object {
    LOG.absorb();
    if let Some(main) = LOG.main_thread.get() {
        LOG.name_thread(main);
    }
    LOG.batch.take()
}

const fn function(name: &'static CStr, code: *const c_void, flags: c_int) -> Function {
    Function { name: name.as_ptr(), code, flags, doc: null() }
}

static mut FUNCTIONS: [Function; 14] = [
    function(c"value", value as _, METH_FASTCALL),
    function(c"item", item as _, METH_FASTCALL),
    function(c"young_only", unlogged as _, METH_FASTCALL),
    function(c"mark", mark as _, METH_O),
    function(c"turn", turn as _, METH_O),
    function(c"leave", leave as _, METH_FASTCALL),
    function(c"frame", frame as _, METH_FASTCALL),
    function(c"begin", begin as _, METH_FASTCALL),
    function(c"expect_threads", expect_threads as _, METH_O),
    function(c"silence", silence as _, METH_NOARGS),
    function(c"forget", forget as _, METH_O),
    function(c"count", count as _, METH_NOARGS),
    function(c"take", take as _, METH_NOARGS),
    Function { name: null(), code: null(), flags: 0, doc: null() },
];

static mut MODULE: Module = Module {
    header: Header { references: 1, class: NULL },
    base: [0; 3],
    name: c"_rootward_recorder".as_ptr(),
    doc: null(),
    state_size: 0,
    functions: (&raw const FUNCTIONS).cast(),
    hooks: [0; 4],
};

#[unsafe(export_name = "PyInit__rootward_recorder")]
unsafe extern "C" fn init() -> Object {
    PyModuleDef_Init(&raw mut MODULE)
}
