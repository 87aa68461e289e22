"""Adjusts the standard modules that would see the tracer's frames, or would swallow a failure."""

from __future__ import annotations

import _ast as ast
import sys

from . import loading, postmortem, probes, versions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any


def _is_own(frame: FrameType) -> bool:
    name = frame.f_code.co_filename
    return name.startswith("<rootward") or (name == "<string>" and frame.f_back is None)


def _traceback(traceback: dict[str, Any]) -> None:
    plain_walk = traceback["walk_stack"]

    def walk_stack(f: FrameType | None) -> Any:
        return (entry for entry in plain_walk(f or sys._getframe(1)) if not _is_own(entry[0]))

    traceback["walk_stack"] = walk_stack


def _inspect(inspect: dict[str, Any]) -> None:
    plain_frames = inspect["getouterframes"]

    def getouterframes(frame: FrameType, context: int = 1) -> list[Any]:
        return [info for info in plain_frames(frame, context) if not _is_own(info.frame)]

    inspect["getouterframes"] = getouterframes


def _bdb(bdb: dict[str, Any]) -> None:
    """Keeps pdb in the student's code."""
    debugger = bdb["Bdb"]
    plain_dispatch, plain_get_stack = debugger.trace_dispatch, debugger.get_stack
    last_lines: dict[Any, int] = {}

    def trace_dispatch(self: Any, frame: FrameType, event: str, argument: Any) -> Any:
        is_students = frame.f_code.co_filename in loading.names
        if _is_own(frame) or (not is_students and _is_own(frame.f_back or frame)):
            return None
        if is_students and event == "line" and _is_at_header(frame):
            return self.trace_dispatch
        if event != "return":
            last_lines[frame.f_code] = frame.f_lineno
        return plain_dispatch(self, frame, event, argument)

    def get_stack(self: Any, *arguments: Any) -> tuple[list[Any], int]:
        stack, index = plain_get_stack(self, *arguments)
        frame = stack[-1][0] if stack else None
        if frame and frame.f_code.co_filename in loading.names and _is_at_header(frame):
            stack[-1] = frame, last_lines.get(frame.f_code, frame.f_lineno)
        hidden = sum(_is_own(entry[0]) for entry in stack[: index + 1])
        return [entry for entry in stack if not _is_own(entry[0])], max(index - hidden, 0)

    debugger.trace_dispatch, debugger.get_stack = trace_dispatch, get_stack


def _is_at_header(frame: FrameType) -> bool:
    """Inside a function, only probes stand on the line of its own `def`."""
    return any(
        type(node) in (ast.FunctionDef, ast.AsyncFunctionDef)
        and node.name == frame.f_code.co_name
        and node.lineno == frame.f_lineno < node.body[0].lineno
        for node in loading.nodes_of(frame.f_code.co_filename)
    )


def _announce_threads(space: dict[str, Any], name: str = "start_new_thread") -> None:
    if not versions.HAS_THREAD_EVENTS:
        plain_start = space[name]

        def start(*arguments: Any) -> Any:
            probes.relay()
            return plain_start(*arguments)

        space[name] = start


def _threading(threading: dict[str, Any]) -> None:
    _announce_threads(threading, "_start_new_thread")
    plain_make = threading["_make_invoke_excepthook"]

    def make_invoke_excepthook() -> Callable[[Any], None]:
        plain_invoke = plain_make()

        def invoke(thread: Any) -> None:
            error = sys.exc_info()[1]
            postmortem.hide_own_frames(error)
            plain_invoke(thread)
            if error is not None and not isinstance(error, SystemExit):
                postmortem.fail_aside(error)

        return invoke

    threading["_make_invoke_excepthook"] = make_invoke_excepthook


def _tkinter(tkinter: dict[str, Any]) -> None:
    plain_report = tkinter["Tk"].report_callback_exception

    def report_callback_exception(window: Any, kind: Any, error: BaseException, entry: Any) -> None:
        plain_report(window, kind, error, entry)
        postmortem.fail_aside(error)

    tkinter["Tk"].report_callback_exception = report_callback_exception


def _event_loop(events: dict[str, Any]) -> None:
    plain_handle = events["BaseEventLoop"].default_exception_handler

    def default_exception_handler(loop: Any, context: dict[str, Any]) -> None:
        """A task that nothing waits for ends here."""
        plain_handle(loop, context)
        if "future" in context and isinstance(context.get("exception"), Exception):
            postmortem.fail_aside(context["exception"])

    events["BaseEventLoop"].default_exception_handler = default_exception_handler


ADJUSTMENTS: dict[str, Callable[[dict[str, Any]], None]] = {
    "traceback": _traceback,
    "inspect": _inspect,
    "bdb": _bdb,
    "_thread": _announce_threads,
    "threading": _threading,
    "asyncio.base_events": _event_loop,
    "tkinter": _tkinter,
}
