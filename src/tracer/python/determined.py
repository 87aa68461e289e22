"""All that the next turns of a loop depend on, if that can be known.

The lines that a loop runs can reach only what their names lead to. If all of that is plain data, the
student's own code, or a builtin with no source of news, then it decides what those lines do next.
Counters and the like, which nothing depends on, are left out.
"""

from __future__ import annotations

import _ast as ast
from _ast import AST

from . import loading, pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

MOST_VALUES = 50_000
# `input` is here because a proof is given up as soon as it returns anything.
PURE_BUILTINS = """abs all any bin bool chr dict divmod enumerate filter float format frozenset hex input int
    isinstance len list map max min object ord pow print range repr reversed round set sorted str sum super
    tuple zip""".split()
SCALARS = (int, float, complex, bool, str, bytes, range, type(None))
OWN_LINES = (ast.stmt, ast.excepthandler)


class Undetermined(Exception):
    """Something could change that cannot be seen from here."""


def parts_of(node: Any) -> Iterator[Any]:
    """A statement's own nodes, without those of the statements in it."""
    yield node
    for field in node._fields:
        held = getattr(node, field, None)
        for child in held if type(held) is list else [held]:
            if isinstance(child, AST) and not isinstance(child, OWN_LINES):
                yield from parts_of(child)


class Turn:
    """The moment at which `frame` begins a turn of `loop`."""

    def __init__(self, frame: FrameType, loop: Any, ran: dict[Any, dict[str, Any]]) -> None:
        """`ran` holds each statement that has run lately, with its file's globals."""
        self.loop, self.ran = loop, ran
        self.file = set(loading.nodes_of(frame.f_code.co_filename))
        self.spaces = [frame.f_locals, frame.f_globals, frame.f_builtins]
        self.parts = {statement: list(parts_of(statement)) for statement in ran}
        self.stores: dict[str, list[Any]] = {}
        for statement, parts in self.parts.items():
            for part in parts:
                for name in _names_bound_by(part):
                    self.stores.setdefault(name, []).append(statement)
        self.seen: dict[int, int] = {}
        self.room = MOST_VALUES

    def value(self, name: str) -> Any:
        return next((space[name] for space in self.spaces if name in space), None)

    def state(self) -> str:
        """Equal at two turns only if the run from each is the same, but for the idle variables."""
        idle = self.idle_names()
        found: list[Any] = [(name, type(self.value(name))) for name in sorted(idle)]
        for statement, parts in self.parts.items():
            spaces = [self.spaces[0], self.ran[statement], self.spaces[2]]
            owners = {part.value: part.attr for part in parts if type(part) is ast.Attribute}
            if type(statement) in (ast.Import, ast.ImportFrom) or any(map(_is_back_door, owners.values())):
                raise Undetermined
            for part in parts:
                if type(part) is ast.Name and part.id not in idle:
                    found += [self.picture(s[part.id], owners.get(part)) for s in spaces if part.id in s]
        return repr(found)

    def picture(self, value: Any, attribute: str | None = None) -> Any:
        cls = type(value)
        self.room -= 1
        if self.room < 0:
            raise Undetermined
        if cls in SCALARS:
            return value
        if cls is type(ast) and attribute in vars(value):
            return self.picture(vars(value)[attribute])
        if id(value) in self.seen:
            return [self.seen[id(value)]]
        self.seen[id(value)] = len(self.seen)
        return cls, [self.picture(part) for part in _contents(value)]

    def idle_names(self) -> set[str]:
        """Variables that feed only each other and the output, in ways that cannot fail."""
        names = [part for parts in self.parts.values() for part in parts if type(part) is ast.Name]
        idle = {name.id for name in names if type(self.value(name.id)) in (int, float, str, list)}
        while True:
            harmless = {name for statement in self.ran for name in self.harmless_in(statement, idle)}
            mattering = idle & {name.id for name in names if name not in harmless}
            if not mattering:
                return idle
            idle -= mattering

    def harmless_in(self, statement: Any, idle: set[str]) -> list[Any]:
        """The names whose values this statement lets decide nothing."""
        found = [name for part in self.parts[statement] for name in self.settled_in(part, statement)]
        value = getattr(statement, "value", None)
        if type(statement) is ast.Assign and all(getattr(to, "id", "") in idle for to in statement.targets):
            found += [*statement.targets, *self.passed_on(value)]
        elif type(statement) is ast.AugAssign and getattr(statement.target, "id", "") in idle:
            found += self.passed_on(ast.BinOp(statement.target, statement.op, statement.value))
        elif type(statement) is ast.Expr and type(value) is ast.Call:
            owner: Any = getattr(value.func, "value", None)
            is_append = getattr(value.func, "attr", "") == "append" and getattr(owner, "id", "") in idle
            found += self.passed_on(ast.Tuple([owner, *value.args], ast.Load()) if is_append else value)
        return found

    def passed_on(self, node: Any) -> list[Any]:
        """The names that go into a result, without any say in whether it can be had."""
        inner: list[Any] = []
        if type(node) is ast.Name:
            return [node]
        if type(node) is ast.BinOp and type(node.op) in (ast.Add, ast.Sub, ast.Mult):
            inner = [node.left, node.right]
        elif type(node) is ast.BinOp and type(node.op) in (ast.Div, ast.FloorDiv, ast.Mod):
            inner = [node.left] if type(node.right) is ast.Constant and node.right.value else []
        elif type(node) is ast.JoinedStr:
            inner = [part.value for part in node.values if type(part) is ast.FormattedValue]
        elif type(node) is ast.Tuple:
            inner = node.elts
        elif type(node) is ast.Call and type(node.func) is ast.Name and node.func.id not in self.stores:
            is_safe = any(self.value(node.func.id) is safe for safe in (print, str, abs))
            inner = (
                node.args if is_safe and all(k.arg in ("sep", "end", "flush") for k in node.keywords) else []
            )
        return [name for part in inner for name in self.passed_on(part)]

    def settled_in(self, node: Any, statement: Any) -> list[Any]:
        """A counter that has passed what it is compared with, and only ever moves further away."""
        if type(node) is ast.Compare and len(node.ops) == 1 and self.is_own(statement):
            for counter, bound in (node.left, node.comparators[0]), (node.comparators[0], node.left):
                name = getattr(counter, "id", "")
                step, limit = self.step_of(name), self.steady(bound)
                if step and limit is not None and (self.value(name) - limit) * step > 0:
                    return [counter]
        return []

    def is_own(self, statement: Any) -> bool:
        """Whether its names mean what they do in the loop's own frame."""
        return statement in self.file and loading.is_in_loop(statement.lineno, self.loop)

    def step_of(self, name: str) -> float | None:
        updates = self.stores.get(name, [])
        if len(updates) != 1 or not self.is_own(updates[0]) or type(self.value(name)) not in (int, float):
            return None
        update = updates[0]
        left: Any
        if type(update) is ast.AugAssign:
            left, operator, right = update.target, update.op, update.value
        elif type(update) is ast.Assign and type(update.value) is ast.BinOp:
            left, operator, right = update.value.left, update.value.op, update.value.right
        else:
            return None
        sign = {ast.Add: 1, ast.Sub: -1}.get(type(operator), 0)
        return sign * (self.steady(right) or 0) if getattr(left, "id", "") == name else None

    def steady(self, node: Any) -> float | None:
        """The number that this is, if nothing that ran could change it."""
        is_steady_name = type(node) is ast.Name and node.id not in self.stores
        value = self.value(node.id) if is_steady_name else getattr(node, "value", None)
        return value if type(value) in (int, float) else None


def _names_bound_by(node: Any) -> list[str]:
    """Errs towards too many: an attribute may be a module's variable."""
    if type(getattr(node, "ctx", None)) is ast.Load:
        return []
    names = [getattr(node, field, None) for field in ("id", "attr", "arg", "name", "rest")]
    return [name for name in names if type(name) is str]


def _is_back_door(attribute: str) -> bool:
    return attribute.endswith("__") and attribute != "__init__"


def _contents(value: Any) -> list[Any]:
    cls = type(value)
    if cls in (list, tuple, set, frozenset):
        return list(value)
    if cls is dict:
        return [*value, *value.values()]
    if cls is pictures.Function and value.__code__.co_filename in loading.names:
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [id(value.__code__), value.__defaults__, value.__kwdefaults__, vars(value), *cells]
    if cls is property:
        return [value.fget, value.fset, value.fdel]
    if cls is staticmethod or cls is classmethod:
        return [value.__func__]
    if (cls is pictures.Builtin or cls is type) and _is_pure(value):
        return [value.__name__]
    if cls is type and value.__module__ in pictures.student_modules:
        members = {
            name: held for name, held in vars(value).items() if name not in ("__dict__", "__weakref__")
        }
        # Through these an idle variable could matter after all.
        if not any(name.endswith(("add__", "sub__", "mul__")) for name in members):
            return [*value.__bases__, *members, *members.values()]
    elif pictures.module_of(cls) in pictures.student_modules and _has_only_attributes(cls):
        return [cls, pictures.attributes(value)]
    raise Undetermined


def _is_pure(builtin: Any) -> bool:
    module, name = builtin.__module__, builtin.__name__
    is_error = type(builtin) is type and issubclass(builtin, BaseException)
    is_listed = module == "builtins" and (is_error or name in PURE_BUILTINS)
    return is_listed or module == "math" or (module, name) == ("time", "sleep")


def _has_only_attributes(cls: type) -> bool:
    return all(base.__module__ in pictures.student_modules for base in pictures.lineage(cls)[:-1])
