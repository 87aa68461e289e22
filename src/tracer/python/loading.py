"""Compiles the student's files with probes. Nothing is cached, so no bytecode reaches the disk."""

from __future__ import annotations

import _ast as ast
import _warnings
import os
import sys
from _frozen_importlib_external import SourceFileLoader, decode_source

from . import channel, instrument, pictures, probes, tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType, FrameType
    from typing import Any

STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

plain_get_limit, plain_set_limit = sys.getrecursionlimit, sys.setrecursionlimit
folder = ""
test_files: set[str] = set()
_compiled: dict[tuple[str, bytes], CodeType] = {}
# The name that rootward knows each traced file by, under the name that its code carries.
names: dict[str, str] = {}
_sources: dict[str, bytes | str] = {}
_adjustments: dict[str, Callable[[dict[str, Any]], None]] = {}
_nodes: dict[str, list[Any]] = {}


def compile_traced(source: bytes | str, path: str, mode: str = "exec", is_test: bool = False) -> CodeType:
    name = os.path.relpath(os.path.realpath(path), folder) if os.path.isabs(path) else path
    name = names[path] = name.replace(os.sep, "/")
    _sources[path] = source
    probes.flush()
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if is_notebook(path) else 0
    try:
        parsed: Any = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        # This gives the errors and warnings that plain Python would.
        plain: CodeType = _compile(parsed if mode == "exec" else source, path, mode, flags)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        channel.send(("unparsed", name, _decoded(source), is_test))
        raise
    nodes = tree.walk(parsed)
    with channel.lock:
        plan = channel.ask(("file", name, _decoded(source), is_test, tree.shape(nodes), mode == "eval"))
        if plan is None:
            plan = channel.ask(("tree", tree.dump(parsed))) or []
    try:
        statements = parsed.body[:]
        instrument.instrument(parsed, nodes, plan)
        if is_notebook(path):
            from . import notebook

            notebook.end_cells(parsed, statements, str(source))
        if mode == "single":
            instrument.hide_probe_results(tree.walk(parsed), nodes)
        if mode != "exec":
            parsed = ast.Expression(parsed.body[0].value) if mode == "eval" else ast.Interactive(parsed.body)
        return instrument.link(_compile_quietly(parsed, path, mode, flags))
    except (SyntaxError, RecursionError):
        # The probes took it past one of the compiler's limits on nesting.
        channel.send(("untraced", name))
        return plain


def _compile(source: Any, path: str, mode: str, flags: int) -> Any:
    """Before 3.12, a tree may nest only a third as deeply as text may."""
    limit = plain_get_limit()
    plain_set_limit(min(3 * limit, 2**31 - 1))
    try:
        return compile(source, path, mode, flags, dont_inherit=True)
    finally:
        plain_set_limit(limit)


def _compile_quietly(source: Any, path: str, mode: str, flags: int = 0) -> Any:
    """For source whose warnings have been given already."""
    filters = getattr(sys.modules.get("warnings"), "filters", _warnings.filters)
    filters.insert(0, ("ignore", None, Warning, None, 0))
    try:
        return _compile(source, path, mode, flags)
    finally:
        del filters[0]


def _decoded(source: bytes | str) -> bytes | str:
    """Only Python knows all the encodings that a coding line may name."""
    if isinstance(source, bytes) and not source.isascii() and b"coding" in b"".join(source.splitlines()[:2]):
        try:
            return decode_source(source)
        except (SyntaxError, ValueError, LookupError):
            pass
    return source


def nodes_of(path: str) -> list[Any]:
    """A traced file's nodes, as they were written."""
    if path not in _nodes:
        _nodes[path] = tree.walk(_compile_quietly(_sources[path], path, "exec", ast.PyCF_ONLY_AST))
    return _nodes[path]


def was_edited() -> bool:
    """Whether a traced file is no longer what was compiled."""
    try:
        for path, source in _sources.items():
            with open(path, "rb") as file:
                if file.read() != source:
                    return True
    except OSError:
        return True
    return False


def students_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """From this one outwards."""
    while frame is not None:
        if frame.f_code.co_filename in names:
            yield frame
        frame = frame.f_back


def running_loops(frame: FrameType | None) -> Iterator[tuple[FrameType, Any]]:
    for running in students_frames(frame):
        for node in nodes_of(running.f_code.co_filename):
            if type(node) in (ast.While, ast.For, ast.AsyncFor) and is_in_loop(running.f_lineno or 0, node):
                yield running, node


def is_in_loop(line: int, loop: Any) -> bool:
    return bool(loop.lineno <= line <= loop.body[-1].end_lineno)


def compile_file(path: str) -> CodeType:
    with open(path, "rb") as file:
        source = file.read()
    if is_notebook(path):
        return _compile_notebook(channel.ask(("notebook", source)), path)
    # A file that is loaded twice must not have its terms twice.
    key = os.path.realpath(path), source
    if key not in _compiled:
        _compiled[key] = compile_traced(source, path, is_test=key[0] in test_files)
    return _compiled[key]


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def _compile_notebook(text: str, path: str) -> CodeType:
    from . import notebook

    notebook.tell_places_by_cell(path, text)
    _adjustments["matplotlib.pyplot"] = notebook.show_inline
    try:
        return notebook.runnable(compile_traced(text, path), text)
    except SyntaxError as error:
        error.msg = notebook.renumber(error.msg, text)
        raise


def is_students(path: str) -> bool:
    real = os.path.realpath(path)
    is_library = path.startswith(STANDARD_LIBRARY) or "site-packages" in real or "dist-packages" in real
    return real in test_files or (not is_library and real.startswith(os.path.join(folder, "")))


def watch_imports(afterwards: dict[str, Callable[[dict[str, Any]], None]]) -> None:
    """Traces the student's modules, and gives each library named in `afterwards` to its function."""
    plain_get_code = SourceFileLoader.get_code
    _adjustments.update(afterwards)

    def get_code(loader: Any, name: str) -> CodeType | None:
        if not probes.is_silent and is_students(loader.path):
            pictures.student_modules.add(name)
            return compile_file(loader.path)
        code = plain_get_code(loader, name)
        if name not in _adjustments or code is None:
            return code

        def run_and_adjust(space: dict[str, Any]) -> None:
            exec(code, space)
            _adjustments[name](space)

        stub = compile(f"{instrument.PLACEHOLDER!r}.__call__(globals())", "<rootward import>", "exec")
        return instrument.link(stub, run_and_adjust)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    for name in afterwards.keys() & sys.modules.keys():
        afterwards[name](vars(sys.modules[name]))
