"""Prints an exception as Python would, and tells rootward about it."""

from __future__ import annotations

import builtins
import sys

from . import channel, loading, pictures, probes, versions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, TracebackType
    from typing import Any

MOST_VARIABLES = 200

has_failed = False


def hide_own_frames(error: BaseException | None, depth: int = 20) -> None:
    if error is None or depth == 0:
        return
    entries = _entries(error.__traceback__)
    last = entries[-1].tb_frame.f_code.co_filename if entries else ""
    # Python hides the import machinery itself, except when our loader is what failed.
    hidden = ("<rootward", "<frozen importlib") if last.startswith("<rootward") else ("<rootward",)
    kept = [entry for entry in entries if not entry.tb_frame.f_code.co_filename.startswith(hidden)]
    if type(error) is RecursionError and len(kept) > 1 and _had_not_begun(kept[-1]):
        del kept[-1]
    following = None
    for entry in reversed(kept):
        entry.tb_next = following
        following = entry
    BaseException.with_traceback(error, following)
    hide_own_frames(error.__cause__ or error.__context__, depth - 1)


def _entries(entry: TracebackType | None) -> list[TracebackType]:
    entries = []
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def _had_not_begun(entry: TracebackType) -> bool:
    """Whether this is the one frame too many that the room left for probes lets in."""
    code = entry.tb_frame.f_code
    return code.co_filename in loading.names and entry.tb_lineno == code.co_firstlineno


def fail(error: BaseException, ends_the_run: bool = False) -> None:
    """Runs the exception hook as Python would, and makes the exception the run's failure."""
    probes.flush()
    is_first = not has_failed and not probes.is_silent
    if ends_the_run:
        probes.silence()
    hide_own_frames(error)
    found, printed = variables_at(error), list[str]()
    try:
        _show(error, printed)
    finally:
        if is_first:
            _report(error, "".join(printed)[-20_000:], found)


def fail_aside(error: BaseException) -> None:
    """For an exception that a library has printed, after which the program carries on."""
    from traceback import format_exception

    hide_own_frames(error)
    printed, found = "".join(format_exception(type(error), error, error.__traceback__)), variables_at(error)
    with channel.lock:
        probes.flush()
        if not has_failed and not probes.is_silent:
            _report(error, printed, found)


def _show(error: BaseException, printed: list[str]) -> None:
    stream: Any = sys.__stderr__
    plain_write = stream.write

    def write(text: str) -> Any:
        printed.append(text)
        return plain_write(text)

    vars(sys).update(last_type=type(error), last_value=error, last_traceback=error.__traceback__)
    if versions.HAS_LAST_EXC:
        vars(sys)["last_exc"] = error
    stream.write = write
    try:
        sys.stdout.flush()
    except Exception:
        pass
    try:
        sys.excepthook(type(error), error, error.__traceback__)
    except Exception as fault:
        hide_own_frames(fault)
        for title, shown in ("Error in sys.excepthook:", fault), ("\nOriginal exception was:", error):
            print(title, file=sys.stderr)
            sys.__excepthook__(type(shown), shown, shown.__traceback__)
    finally:
        del stream.write


def _report(error: BaseException, printed: str, variables: list[Any]) -> None:
    global has_failed
    has_failed = True
    entries = _entries(error.__traceback__)
    own = [entry for entry in entries if entry.tb_frame.f_code.co_filename in loading.names]
    frames = [
        (
            loading.names[entry.tb_frame.f_code.co_filename],
            entry.tb_lineno or 0,
            entry.tb_frame.f_code.co_name,
        )
        for entry in (own if len(own) <= 100 else own[:50] + own[-50:])
    ]
    message, place = pictures.message_of(error), None
    if isinstance(error, SyntaxError) and error.filename in loading.names:
        ends = getattr(error, "end_lineno", None), getattr(error, "end_offset", None)
        message, place = error.msg, (loading.names[error.filename], error.lineno, error.offset, *ends)
    in_library = bool(own) and own[-1] is not entries[-1]
    known = _known_names(error, own[-1].tb_frame) if own else []
    if "pandas" in sys.modules and own:
        known += _examine_tables(error, entries[entries.index(own[-1]) :])
    name = pictures.name_of(type(error))
    channel.send(("variables", variables))
    channel.send(("exception", name, message, printed, frames, place, in_library, known))


def _examine_tables(error: BaseException, entries: list[TracebackType]) -> list[str]:
    """Reports the columns of text that were at hand, and gives the labels of a Series that lacked one."""
    from . import tables

    spaces = [*(entry.tb_frame.f_locals for entry in entries[2::-1]), entries[0].tb_frame.f_globals]
    values = [
        it for space in spaces for it in list(space.values()) if pictures.is_from_data_library(type(it))
    ]
    channel.send(("text columns", tables.columns_of_text(values[:30])))
    owner = entries[1].tb_frame.f_locals.get("self") if len(entries) > 1 else None
    return tables.labels_of(owner) if type(error) is KeyError and type(owner).__name__ == "Series" else []


def variables_at(error: BaseException) -> list[Any]:
    for entry in reversed(_entries(error.__traceback__)):
        if entry.tb_frame.f_code.co_filename in loading.names:
            return variables(entry.tb_frame.f_locals, entry.tb_frame.f_globals)
    return []


def variables(*spaces: Any) -> list[Any]:
    found: dict[str, object] = {}
    pictures.outlines_left = pictures.OUTLINES
    try:
        for space in spaces:
            for name, value in list(space.items()):
                if (
                    name.isidentifier()
                    and name[:2] != "__"
                    and name not in found
                    and len(found) < MOST_VARIABLES
                ):
                    found[name] = pictures.describe(value, True)
    except Exception:
        # A class body's namespace can be any mapping at all.
        pass
    return list(found.items())


def _known_names(error: BaseException, frame: FrameType) -> list[str]:
    names: list[Any] = []
    if isinstance(error, NameError):
        names = [*frame.f_code.co_varnames, *frame.f_code.co_freevars, *frame.f_globals, *vars(builtins)]
    elif type(error) is AttributeError:
        for owner in _owners(error, frame):
            names += pictures.attributes(owner)
            for cls in pictures.lineage(owner if issubclass(type(owner), type) else type(owner)):
                names += pictures.namespace(cls)
    return [name for name in dict.fromkeys(names) if type(name) is str and name[:2] != "__"][:1000]


def _owners(error: AttributeError, frame: FrameType) -> list[Any]:
    """The object that lacked the attribute. Before 3.10 only the message says what it was."""
    if getattr(error, "name", None) is not None:
        return [getattr(error, "obj", None)]
    quoted = (pictures.message_of(error) or "").split("'")[1:2]
    values = [*frame.f_locals.values(), *frame.f_globals.values()]
    owners = [value for value in values if [pictures.name_of(type(value))] == quoted][:1]
    return owners or [
        space[name] for space in (vars(builtins), sys.modules) for name in quoted if name in space
    ]
