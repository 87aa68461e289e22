"""Loads the compiled probes of `src/recorder`, which are several times quicker than those in Python."""

from __future__ import annotations

import _imp
import os
from _frozen_importlib import ModuleSpec
from _weakref import ref

from . import channel, pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# How the recorder measures a class's objects: see `Way`. Those that go `SLOWLY` come here each time.
SLOWLY, PLAIN, NAMELESS, LIST_OR_TUPLE, DICT, SET, SIZED = range(-1, 6)
WAYS = (((list, tuple), LIST_OR_TUPLE), (dict, DICT), ((set, frozenset), SET))

_recorder: Any = None
_classes: dict[int, object] = {}


def load(log: list[object], flush: Callable[[], None]) -> Any:
    """The recorder, or None where it cannot be loaded."""
    global _recorder
    # Objects are laid out otherwise in an interpreter without the global lock.
    if object.__basicsize__ == 2 * tuple.__itemsize__:
        for loader in _from_memory, _from_file:
            try:
                _recorder = loader()
                _recorder.begin(log, flush, _learn)
                break
            except Exception:  # Whatever the system or an audit hook says, the program must not hear it.
                _recorder = None
    return _recorder


def _from_memory() -> Any:
    """This works in a sandbox too, and where the temporary folder may hold no programs."""
    descriptor = vars(os)["memfd_create"]("rootward")
    try:
        library = channel.ask(("recorder", False))
        # Mapping a library that is cut short would end the process.
        if os.write(descriptor, library) < len(library):
            raise OSError
        return _create(f"/proc/self/fd/{descriptor}")
    finally:
        os.close(descriptor)


def _from_file() -> Any:
    return _create(channel.ask(("recorder", True)))


def _create(path: str) -> Any:
    return _imp.create_dynamic(ModuleSpec("_rootward_recorder", None, origin=path))


def _learn(value: Any) -> tuple[object, object]:
    try:
        described: Any = pictures.describe(value, False)
        if len(described) > 5:
            return described, SLOWLY
        cls = type(value)
        _classes[pictures.address(cls)] = ref(cls, _recorder.forget)
        # This is how rootward comes to know the class.
        return (*described[:4], pictures.address(cls)), _way(cls, *described[:4])
    except Exception:
        return ..., SLOWLY


def _way(cls: type, kind: int, name: str, where: int, length: int) -> object:
    if cls is pictures.Method:
        return "__func__", 1
    if name in pictures.FRAME_ATTRIBUTES and pictures.module_of(cls) == "builtins":
        return pictures.FRAME_ATTRIBUTES[name], -1
    if length < 0:
        return PLAIN if where else NAMELESS
    for bases, way in WAYS:
        if issubclass(cls, bases):
            return way
    return SIZED if kind in (pictures.LIST, pictures.RANGE) else SLOWLY
