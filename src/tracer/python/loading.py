"""Compiles the student's files with probes. Nothing is cached, so no bytecode reaches the disk."""

from __future__ import annotations

import _ast as ast
import _warnings
import os
import sys
from _frozen_importlib_external import SourceFileLoader
from _thread import get_ident

from . import channel, instrument, pictures, probes, tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

folder = ""
test_files: set[str] = set()
_compiled: dict[tuple[str, bytes], CodeType] = {}
# The name that rootward knows each traced file by, under the name that its code carries.
names: dict[str, str] = {}


def compile_traced(source: bytes | str, path: str, mode: str = "exec", is_test: bool = False) -> CodeType:
    name = names[path] = os.path.relpath(os.path.realpath(path), folder) if os.path.isabs(path) else path
    probes.flush()
    try:
        parsed: Any = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        # This gives the errors and warnings that plain Python would.
        plain: CodeType = compile(parsed if mode == "exec" else source, path, mode, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        channel.send(("unparsed", name, source, is_test))
        raise
    nodes = tree.walk(parsed)
    channel.send(("file", name, source, is_test, tree.shape(nodes), mode == "eval"))
    plan = channel.receive() if channel.descriptor >= 0 else []
    if plan is None:
        channel.send(("tree", tree.dump(parsed)))
        plan = channel.receive()
    filters = getattr(sys.modules.get("warnings"), "filters", _warnings.filters)
    filters.insert(0, ("ignore", None, Warning, None, 0))
    try:
        instrument.instrument(parsed, nodes, plan)
        if mode == "single":
            instrument.hide_probe_results(tree.walk(parsed), nodes)
        if mode != "exec":
            parsed = ast.Expression(parsed.body[0].value) if mode == "eval" else ast.Interactive(parsed.body)
        return instrument.link(compile(parsed, path, mode, dont_inherit=True))
    except (SyntaxError, RecursionError):
        # The probes took it past one of the compiler's limits on nesting.
        channel.send(("untraced", name))
        return plain
    finally:
        del filters[0]


def compile_file(path: str) -> CodeType:
    with open(path, "rb") as file:
        source = file.read()
    # A file that is loaded twice must not have its terms twice.
    key = os.path.realpath(path), source
    if key not in _compiled:
        _compiled[key] = compile_traced(source, path, is_test=key[0] in test_files)
    return _compiled[key]


def is_students(path: str) -> bool:
    real = os.path.realpath(path)
    is_library = path.startswith(STANDARD_LIBRARY) or "site-packages" in real or "dist-packages" in real
    return real in test_files or (not is_library and real.startswith(os.path.join(folder, "")))


def watch_imports(afterwards: dict[str, Callable[[dict[str, Any]], None]]) -> None:
    """Traces the student's modules, and gives each library named in `afterwards` to its function."""
    plain_get_code = SourceFileLoader.get_code
    main_thread = get_ident()

    def get_code(loader: Any, name: str) -> CodeType | None:
        if get_ident() == main_thread and channel.descriptor >= 0 and is_students(loader.path):
            pictures.student_modules.add(name)
            return compile_file(loader.path)
        code = plain_get_code(loader, name)
        if name not in afterwards or code is None:
            return code

        def run_and_adjust(space: dict[str, Any]) -> None:
            exec(code, space)
            afterwards[name](space)

        stub = compile(f"{instrument.PLACEHOLDER!r}.__call__(globals())", "<rootward import>", "exec")
        return instrument.link(stub, run_and_adjust)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    for name in afterwards.keys() & sys.modules.keys():
        afterwards[name](vars(sys.modules[name]))
