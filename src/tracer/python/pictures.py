"""Bounded descriptions of values. Nothing here runs the student's code or keeps a reference."""

from __future__ import annotations

import sys
from _io import _IOBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# The order of `ValueKind`.
INT, FLOAT, STR, LIST, TUPLE, DICT, SET, RANGE, ITERATOR, FILE = range(2, 12)
FUNCTION, CLASS, MODULE, INSTANCE, OTHER = range(12, 17)
WIDTH = 120
HUGE = 1 << 62
# How many objects are outlined in a run or at its end, how many at a time, and how many items of each.
OUTLINES, MOST_OUTLINED, MOST_ITEMS = 5000, 40, 16
outlines_left = OUTLINES
# Modules whose `repr` is short and calls no one else's.
PLAIN_MODULES = ("datetime", "decimal", "fractions", "pathlib", "pathlib._local", "re")

# Unlike `id`, this raises no audit event.
address = object.__hash__
name_of = vars(type)["__name__"].__get__
module_of = vars(type)["__module__"].__get__
lineage = vars(type)["__mro__"].__get__
namespace = vars(type)["__dict__"].__get__
arguments_of = vars(BaseException)["args"].__get__
student_modules = {"__main__"}


Function: Any = type(lambda: 0)
Builtin, Method, Unbound = type(len), type((lambda: 0).__get__(0)), type(str.join)
FRAME_ATTRIBUTES = {"generator": "gi_frame", "coroutine": "cr_frame", "async_generator": "ag_frame"}
CONTAINERS: dict[Any, int] = {list: LIST, tuple: TUPLE, dict: DICT, set: SET, frozenset: SET}
BASES: list[tuple[Any, int]] = [*CONTAINERS.items(), (type, CLASS), (type(sys), MODULE), (_IOBase, FILE)]


def describe(value: Any, in_full: bool) -> object:
    """A small value itself, or (kind, type, address, length, class address, text, item type, outline)."""
    cls = type(value)
    if cls is list and not in_full:
        return LIST, "list", address(value), len(value)
    if cls is Builtin and not in_full:
        return FUNCTION, "builtin_function_or_method", 0, -1
    if value is None or cls is bool or cls is float:
        return value
    if cls is int:
        return value if -HUGE < value < HUGE else (INT, "int", 0, -1, 0, picture(value))
    if cls is str:
        return value if len(value) <= WIDTH else (STR, "str", 0, len(value), 0, value[:WIDTH])
    kind, base = _classify(cls)
    where, length, item_type = address(value), -1, None
    if LIST <= kind <= SET:
        length = base.__len__(value)
        if in_full and length:
            item_type = name_of(type(next(base.__iter__(value))))
    elif cls is range:
        length = len(value[:HUGE])
    elif cls is Method:
        # A length of 1 says that one argument is already given.
        where, length = address(value.__func__), 1
    elif cls is Builtin:
        where = 0
    elif kind >= ITERATOR and name_of(cls) in FRAME_ATTRIBUTES and _module(cls) == "builtins":
        # Its code can name its frame, but not the generator itself.
        where = address(getattr(value, FRAME_ATTRIBUTES[name_of(cls)]) or value)
    if not in_full and kind != MODULE:
        return kind, name_of(cls), where, length, address(cls)
    inside = outline(value) if LIST <= kind <= SET or kind == INSTANCE else None
    if kind == OTHER and is_from_data_library(cls):
        from . import tables

        inside = tables.fingerprint(value, name_of(cls))
    return kind, name_of(cls), where, length, address(cls), picture(value), item_type, inside


def _classify(cls: Any) -> tuple[int, Any]:
    if cls is Function or cls is Builtin or cls is Method or cls is Unbound:
        return FUNCTION, cls
    if cls is range:
        return RANGE, cls
    for base, kind in BASES:
        if issubclass(cls, base):
            return kind, base
    module = _module(cls)
    if module in student_modules:
        return INSTANCE, cls
    if module == "collections" and name_of(cls) == "deque":
        return LIST, cls
    if module.startswith("numpy") and name_of(cls) in ("ufunc", "_ArrayFunctionDispatcher"):
        return FUNCTION, cls
    is_lazy = "__next__" in namespace(cls) or name_of(cls).startswith("dict_")
    return ITERATOR if is_lazy else OTHER, cls


def _module(cls: type) -> str:
    try:
        module = module_of(cls)
    except AttributeError:
        return ""
    return module if type(module) is str else ""


def is_from_data_library(cls: type) -> bool:
    return _module(cls).partition(".")[0] in ("numpy", "pandas")


def picture(value: Any, room: int = WIDTH, depth: int = 3) -> str:
    cls = type(value)
    if cls is str or cls is bytes:
        text = repr(value[:room])
        return text if len(value) <= room else text[:-1] + "…" + text[-1]
    if cls is int and not -HUGE < value < HUGE:
        bits = value.bit_length()
        return repr(value) if bits < 200 else f"<about {int(bits * 0.30103) + 1} digits>"
    if cls is int or cls is float or cls is bool or value is None or cls is complex:
        return repr(value)
    kind, base = _classify(cls)
    name = name_of(cls)
    if LIST <= kind <= SET:
        text = _container(value, kind, base, room, depth)
        return text if cls is base and name in ("list", "tuple", "dict", "set") else f"{name}({text})"
    if kind == INSTANCE:
        fields = attributes(value).items()
        parts = (f"{key}={picture(item, 30, depth - 1)}" for key, item in fields if type(key) is str)
        if not fields and issubclass(cls, BaseException):
            parts = (picture(item, 30, depth - 1) for item in arguments_of(value))
        return f"{name}({_joined(parts, room, depth)})"
    if kind == FUNCTION:
        function = value.__func__ if cls is Method else value
        named = any(type(function) is it for it in (Function, Builtin, Unbound)) or is_from_data_library(cls)
        return f"<function {function.__name__}>" if named else "<function>"
    if kind == CLASS:
        return f"<class {name_of(value)}>"
    if kind == MODULE:
        return f"<module {attributes(value).get('__name__')}>"
    if name in ("dict_keys", "dict_values", "dict_items") and _module(cls) == "builtins":
        return f"{name}([{_joined((picture(item, 30, depth - 1) for item in value), room, depth)}])"
    if name == "TextIOWrapper" and _module(cls) == "_io":
        return f"<{'closed ' * value.closed}file {picture(getattr(value, 'name', None))}>"
    if name == "Match" and _module(cls) == "re":
        return f"<match {picture(value.group(), room - 10)}>"
    is_numpy_scalar = _module(cls) == "numpy" and name.startswith(("int", "float", "bool", "uint"))
    if cls is range or is_numpy_scalar or (_module(cls) in PLAIN_MODULES and name != "datetime"):
        return repr(value)[:room]
    if is_from_data_library(cls) and depth:
        from . import tables

        text = tables.picture(value, name, lambda item, width: picture(item, width, 1 if depth > 1 else 0))
        return text if room == WIDTH or len(text) <= room else text.partition(": ")[0] + ")"
    return f"<{name}>"


def _container(value: Any, kind: int, base: Any, room: int, depth: int) -> str:
    inner = room // 2 + 10
    if kind == DICT:
        pairs = dict.items(value)
        parts = (f"{picture(key, 30, depth - 1)}: {picture(item, inner, depth - 1)}" for key, item in pairs)
    else:
        parts = (picture(item, inner, depth - 1) for item in base.__iter__(value))
    text = _joined(parts, room, depth)
    if kind == LIST:
        return f"[{text}]"
    if kind == TUPLE:
        return f"({text},)" if base.__len__(value) == 1 else f"({text})"
    return f"{{{text}}}" if text or kind == DICT else "set()"


def _joined(parts: Iterable[str], room: int, depth: int) -> str:
    if depth == 0:
        return "…"
    kept = []
    for part in parts:
        if room < 0:
            kept.append("…")
            break
        kept.append(part)
        room -= len(part) + 2
    return ", ".join(kept)


def attributes(value: object) -> dict[str, Any]:
    """An object's own attributes, read without its `__getattribute__`."""
    for cls in lineage(type(value)):
        slot = namespace(cls).get("__dict__")
        if name_of(type(slot)) in ("getset_descriptor", "member_descriptor"):
            found = slot.__get__(value)
            return found if type(found) is dict else {}
    return {}


def message_of(error: BaseException) -> str | None:
    """`str(error)`, unless that could run the student's code."""
    for cls in lineage(type(error)):
        if type(namespace(cls).get("__str__")) is Function and _module(cls) in student_modules:
            return None
    if any(_classify(type(part))[0] == INSTANCE for part in error.args):
        return None
    return str(error)[:2000]


def outline(root: Any) -> str | None:
    """A line for the object, then for the nearest that it leads to: see `Sighting`."""
    global outlines_left
    if outlines_left <= 0:
        return None
    found = {address(root): root}
    lines: list[str] = []
    try:
        while len(lines) < len(found):
            where, value = [*found.items()][len(lines)]
            kind, base = _classify(type(value))
            length = 0 if kind == INSTANCE else base.__len__(value)
            lines.append(f"{where} {length} {_shallow(value, kind, base, found, 2)}")
    except Exception:
        return None
    outlines_left -= len(lines)
    return "\n".join(lines)


def _shallow(value: Any, kind: int, base: Any, found: dict[int, Any], depth: int) -> str:
    name = name_of(type(value))
    items: Any = (
        _fields(value) if kind == INSTANCE else dict.items(value) if kind == DICT else base.__iter__(value)
    )
    parts: list[str] = []
    for item in items:
        if len(parts) == MOST_ITEMS:
            # A list grows at its end.
            last = range(max(MOST_ITEMS - base.__len__(value), -2), 0) if kind in (LIST, TUPLE) else ()
            parts += ["…"] * (not last or base.__len__(value) > MOST_ITEMS + 2)
            for index in last:
                parts.append(_part(base.__getitem__(value, index), found, depth))
            break
        if kind == INSTANCE:
            parts.append(f"{item[0]}={_part(item[1], found, depth)}")
        elif kind == DICT:
            parts.append(f"{_part(item[0], found, depth)}: {_part(item[1], found, depth)}")
        else:
            parts.append(_part(item, found, depth))
    text = ", ".join(parts) + "," * (kind == TUPLE and len(parts) == 1)
    if kind == INSTANCE or (kind == SET and not parts):
        return f"{name}({text})"
    text = f"[{text}]" if kind == LIST else f"({text})" if kind == TUPLE else f"{{{text}}}"
    return text if name in ("list", "tuple", "dict", "set") else f"{name}({text})"


def _part(value: Any, found: dict[int, Any], depth: int) -> str:
    cls = type(value)
    if cls is not int and cls is not str and cls is not float and value is not None:
        kind, base = _classify(cls)
        if kind == TUPLE:
            return _shallow(value, kind, base, found, depth - 1) if depth else "(…)"
        if LIST <= kind <= SET or kind == INSTANCE:
            if len(found) < MOST_OUTLINED:
                found[address(value)] = value
            return f"\0{address(value)}\0"
    return picture(value, 40)


def _fields(value: object) -> list[tuple[str, Any]]:
    """Its attributes, those in slots too."""
    fields = [(key, item) for key, item in attributes(value).items() if type(key) is str]
    for cls in lineage(type(value)):
        for key, slot in namespace(cls).items() if "__slots__" in namespace(cls) else ():
            try:
                fields += [(key, slot.__get__(value))] if name_of(type(slot)) == "member_descriptor" else []
            except AttributeError:
                pass
    return fields
