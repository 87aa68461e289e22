//! The little that is used of CPython's stable ABI, which every supported version has.

use core::ffi::{c_char, c_int, c_ulong, c_void};

#[repr(C)]
pub(crate) struct Header {
    pub(crate) references: isize,
    pub(crate) class: Object,
}

pub(crate) type Object = *mut Header;

/// How a list or a tuple begins.
#[repr(C)]
pub(crate) struct Sequence {
    header: Header,
    pub(crate) length: isize,
}

pub(crate) const METH_NOARGS: c_int = 0x4;
pub(crate) const METH_O: c_int = 0x8;
pub(crate) const METH_FASTCALL: c_int = 0x80;

/// `PyMethodDef`
#[repr(C)]
pub(crate) struct Function {
    pub(crate) name: *const c_char,
    pub(crate) code: *const c_void,
    pub(crate) flags: c_int,
    pub(crate) doc: *const c_char,
}

/// `PyModuleDef`
#[repr(C)]
pub(crate) struct Module {
    pub(crate) header: Header,
    pub(crate) base: [usize; 3],
    pub(crate) name: *const c_char,
    pub(crate) doc: *const c_char,
    pub(crate) state_size: isize,
    pub(crate) functions: *const Function,
    pub(crate) hooks: [usize; 4],
}

// Elsewhere, the process that loads the library supplies these.
#[cfg_attr(windows, link(name = "python3", kind = "raw-dylib"))]
unsafe extern "C" {
    pub(crate) static mut PyLong_Type: Header;
    pub(crate) static mut PyFloat_Type: Header;
    pub(crate) static mut PyUnicode_Type: Header;
    pub(crate) static mut PyTuple_Type: Header;
    pub(crate) static mut _Py_NoneStruct: Header;
    pub(crate) static mut _Py_TrueStruct: Header;
    pub(crate) static mut _Py_FalseStruct: Header;
    pub(crate) static mut PyExc_RecursionError: Object;

    pub(crate) fn Py_IncRef(object: Object);
    pub(crate) fn Py_DecRef(object: Object);
    pub(crate) fn Py_FatalError(message: *const c_char) -> !;
    pub(crate) fn PyBytes_FromStringAndSize(bytes: *const u8, length: isize) -> Object;
    pub(crate) fn PyDict_Size(dict: Object) -> isize;
    pub(crate) fn PyErr_Clear();
    pub(crate) fn PyErr_ExceptionMatches(class: Object) -> c_int;
    pub(crate) fn PyEval_GetFrame() -> Object;
    pub(crate) fn PyFloat_AsDouble(number: Object) -> f64;
    pub(crate) fn PyList_GetItem(list: Object, index: isize) -> Object;
    pub(crate) fn PyList_SetSlice(list: Object, start: isize, end: isize, items: Object) -> c_int;
    pub(crate) fn PyLong_AsLongLongAndOverflow(number: Object, overflow: *mut c_int) -> i64;
    pub(crate) fn PyLong_AsUnsignedLongMask(number: Object) -> c_ulong;
    pub(crate) fn PyLong_FromSize_t(number: usize) -> Object;
    pub(crate) fn PyMem_Realloc(memory: *mut u8, size: usize) -> *mut u8;
    pub(crate) fn PyModuleDef_Init(definition: *mut Module) -> Object;
    pub(crate) fn PyObject_CallFunctionObjArgs(function: Object, ...) -> Object;
    pub(crate) fn PyObject_GetAttr(object: Object, name: Object) -> Object;
    pub(crate) fn PyObject_Size(object: Object) -> isize;
    pub(crate) fn PySet_Size(set: Object) -> isize;
    pub(crate) fn PyThread_get_thread_ident() -> c_ulong;
    pub(crate) fn PyTuple_GetItem(tuple: Object, index: isize) -> Object;
    pub(crate) fn PyUnicode_AsUCS4(text: Object, into: *mut u32, room: isize, ends: c_int) -> *mut u32;
    pub(crate) fn PyUnicode_GetLength(text: Object) -> isize;
    pub(crate) fn PyUnicode_Substring(text: Object, start: isize, end: isize) -> Object;
}

pub(crate) const NULL: Object = core::ptr::null_mut();

pub(crate) fn none() -> Object {
    &raw mut _Py_NoneStruct
}

pub(crate) fn truth() -> Object {
    &raw mut _Py_TrueStruct
}

/// As `object.__hash__` gives it.
pub(crate) fn address(object: Object) -> i64 {
    (object as usize).rotate_right(4) as isize as i64
}

/// The value of an `int`, if it fits.
#[inline]
pub(crate) unsafe fn number(object: Object) -> Option<i64> {
    let mut overflow = 0;
    let number = PyLong_AsLongLongAndOverflow(object, &mut overflow);
    (overflow == 0).then_some(number)
}

pub(crate) unsafe fn length(list_or_tuple: Object) -> isize {
    (*list_or_tuple.cast::<Sequence>()).length
}
