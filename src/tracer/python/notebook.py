"""Runs a notebook's script as Jupyter would run its cells: see `syntax/notebook`."""

from __future__ import annotations

import _ast as ast
import builtins
import os
import sys

from . import instrument, tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

HEADING = "# rootward cell "
FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
IS_COROUTINE = 0x80
DRAWING_MODULES = ("matplotlib", "seaborn", "plotly", "PIL")


def compile_untraced(text: str, path: str) -> CodeType:
    parsed: Any = compile(text, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    end_cells(parsed, parsed.body[:], text)
    return runnable(compile(parsed, path, "exec", FLAGS, dont_inherit=True), text)


def end_cells(module: Any, statements: list[Any], text: str) -> None:
    """Shows each cell's last expression, and closes its figures. `statements` are the student's own."""
    lines = text.split("\n")
    headings = [number for number, line in enumerate(lines, 1) if line.startswith(HEADING)]
    blocks = [body for node in tree.walk(module) if type(body := getattr(node, "body", None)) is list]
    for statement, following in zip(statements, [*statements[1:], None]):
        heading = next((number for number in headings if number > statement.end_lineno), None)
        if following and not (heading and heading < following.lineno):
            continue
        rest = lines[statement.end_lineno - 1].encode()[statement.end_col_offset :]
        if type(statement) is ast.Expr and not rest.lstrip().startswith(b";"):
            statement.value = _call("__show_result__", [statement.value], statement.lineno)
        for block in blocks:
            if heading and following in block:
                closing = _call("__close_figures__", [], heading)
                block.insert(block.index(following), ast.Expr(closing, **_at(heading)))


def _at(line: int) -> dict[str, Any]:
    return {"lineno": line, "col_offset": 0, "end_lineno": line, "end_col_offset": 0}


def _call(name: str, arguments: list[Any], line: int) -> Any:
    return ast.Call(ast.Name(name, ast.Load(), **_at(line)), arguments, [], **_at(line))


def runnable(code: CodeType, text: str) -> CodeType:
    """Code that can be given to `exec` as a script's is."""

    def run(space: dict[str, Any]) -> None:
        _become_kernel(code.co_filename, text)
        running = eval(code, space)
        if code.co_flags & IS_COROUTINE:
            __import__("asyncio").run(running)

    return instrument.link(
        compile(f"{instrument.PLACEHOLDER!r}.__call__(globals())", "<rootward>", "exec"), run
    )


def _become_kernel(path: str, text: str) -> None:
    os.chdir(os.path.dirname(path))
    vars(builtins).update(display=display, __show_result__=_show_result, __close_figures__=_close_figures)
    if os.environ.get("MPLBACKEND") != "agg":
        os.environ["MPLBACKEND"] = "agg"
    if "IPython" in text and not __import__("importlib.util").util.find_spec("IPython"):
        shown = _add_module("IPython.display", display=display, __getattr__=_rich_output)
        _add_module("IPython", display=shown, __path__=[])


def _add_module(name: str, **members: Any) -> Any:
    module = sys.modules[name] = type(sys)(name)
    vars(module).update(members)
    return module


def _rich_output(name: str) -> Any:
    """Stands in for `HTML`, `Image`, `clear_output` and the like, which have nothing to show as text."""
    if name.startswith("_"):
        raise AttributeError(name)
    return type(name, (), {"__init__": lambda *_, **__: None, "__module__": "IPython.display"})


def display(*values: object, **_: object) -> None:
    for value in values:
        if not str(type(value).__module__).startswith((*DRAWING_MODULES, "IPython")):
            sys.stdout.write(repr(value) + "\n")


def _show_result(value: object) -> None:
    """What a plot gives back, or a list of such things, says nothing without the picture."""
    parts = value if type(value) is list or type(value) is tuple else ()
    is_drawing = any(str(type(part).__module__).startswith(DRAWING_MODULES) for part in parts[:3])
    if value is not None and not is_drawing:
        display(value)


def _close_figures(*_: object, **__: object) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def show_inline(pyplot: dict[str, Any]) -> None:
    pyplot["show"] = _close_figures


def place_in(text: str, line: int) -> tuple[str, int]:
    """The cell, and the line within it."""
    lines = enumerate(text.split("\n")[: max(line, 1)], 1)
    at, heading = [(at, written) for at, written in lines if written.startswith(HEADING)][-1]
    return heading.split()[3], max(line - at, 1)


def renumber(message: str, text: str) -> str:
    """For a syntax error's message, which can name a second line."""
    import re

    return re.sub(r"(?<=line )\d+", lambda it: "{1} of cell {0}".format(*place_in(text, int(it[0]))), message)


def tell_places_by_cell(path: str, text: str) -> None:
    """For tracebacks and warnings, which would otherwise quote the notebook's JSON."""
    import linecache
    import warnings

    lines, plain_format = text.split("\n"), warnings.formatwarning

    def place(line: int) -> str:
        return "Cell {}, line {}".format(*place_in(text, line))

    def excepthook(kind: Any, error: Any, entry: Any) -> None:
        import re
        import traceback

        while entry and entry.tb_frame.f_code.co_filename != path:
            entry = entry.tb_next
        told = "".join(traceback.format_exception(kind, error, entry))
        sys.stderr.write(re.sub(rf'File "{re.escape(path)}", line (\d+)', lambda it: place(int(it[1])), told))

    def formatwarning(message: Any, category: Any, filename: str, lineno: int, line: Any = None) -> str:
        told: str = plain_format(message, category, filename, lineno, line)
        return told.replace(f"{path}:{lineno}", place(lineno))

    vars(warnings)["formatwarning"] = formatwarning
    linecache.cache[path] = 0, None, [line + "\n" for line in lines], path
    vars(sys).update(excepthook=excepthook, __excepthook__=excepthook)
