"""What a guarded run gets in place of a terminal: plain streams, no waiting, no screen."""

from __future__ import annotations

import _thread
import builtins
import gc
import io
import operator
import os
import sys
import time
from types import MethodType
from typing import Any, Callable

from . import system

SCREEN_COMMANDS = frozenset({"", "clear", "cls", "color", "mode", "pause", "reset", "title"})
STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
# Threads' stacks count towards the limit on memory.
THREAD_STACK = 2 << 20

real_sleep = time.sleep
slept = 0.0


def open_streams() -> None:
    """Makes sys.stdin, sys.stdout and sys.stderr afresh on descriptors 0, 1 and 2."""
    for descriptor, name in enumerate(["stdin", "stdout", "stderr"]):
        stream: Any = open(
            descriptor,
            "w" if descriptor else "r",
            buffering=1 if name == "stderr" else -1,
            encoding="utf-8",
            errors=[system.INPUT_ERRORS, "surrogateescape", "backslashreplace"][descriptor],
            newline="\n" if descriptor else system.INPUT_NEWLINE,
            closefd=False,
        )
        stream.buffer.raw.name = f"<{name}>"
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def flush_streams() -> None:
    for name in ["stdout", "stderr", "__stdout__", "__stderr__"]:
        try:
            getattr(sys, name).flush()
        except Exception:  # The program may have closed or replaced it.
            pass


def status_of(leaving: SystemExit) -> int:
    if isinstance(leaving.code, int):
        return leaving.code & 0xFF
    if leaving.code is not None:
        print(leaving.code, file=sys.stderr)
    return int(leaving.code is not None)


def leave_room(frames_to_come: int) -> None:
    """Keeps our own frames from counting towards the program's recursion limit."""
    frame: Any = sys._getframe()
    extra = frames_to_come
    while frame := frame.f_back:
        extra += 1 + (frame.f_code.co_name == "<module>")
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(min(limit + extra, 2**31 - 1) if type(limit) is int and 1 < limit < 2**31 else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=lambda: get_limit() - extra, setrecursionlimit=setrecursionlimit)


def sleep(seconds: Any, /) -> None:
    """Moves the clocks on. It fails where the real one would, since that may be the student's mistake."""
    global slept
    if not (seconds if isinstance(seconds, float) else operator.index(seconds)) >= 0:
        raise ValueError("sleep length must be non-negative")
    if system.has_threads():  # Threads take turns by sleeping.
        return real_sleep(seconds)
    slept += seconds
    if datetime := sys.modules.get("datetime"):
        move_calendar(datetime.datetime)


def reset_clock() -> None:
    global slept
    slept = 0.0


def move_clocks() -> None:
    time.sleep = sleep
    for name in ["time", "monotonic", "perf_counter"]:
        # As methods, since a function that is kept in a class would be given `self`.
        setattr(time, name, MethodType(lambda real: real() + slept, getattr(time, name)))
        name += "_ns"
        setattr(time, name, MethodType(lambda real: real() + int(slept * 1e9), getattr(time, name)))


def move_calendar(datetime: Any) -> None:
    """`datetime.now` reads the clock from C, and its class takes no new attributes in the usual way."""
    attributes = gc.get_referents(vars(datetime))[0]
    if "_real_now" not in attributes:
        attributes["_real_now"] = attributes["now"]
        attributes["now"] = classmethod(lambda cls, tz=None: cls.fromtimestamp(time.time(), tz))
        sys._clear_type_cache()


def redirect(copies: dict[str, str], scratch: str) -> None:
    """Leads full paths in the real folders to their copies, and `/dev/stdout` to the run's own stream."""

    def moved(path: Any) -> Any:
        text = os.fspath(path) if isinstance(path, (str, os.PathLike)) else None
        if isinstance(text, str) and not text.startswith(scratch):
            for real, copy in copies.items():
                if os.path.normcase(text + os.sep).startswith(os.path.normcase(real + os.sep)):
                    place = copy + text[len(real) :]
                    return place if os.path.isdir(os.path.dirname(place)) else path
        return path

    def wrap(module: object, name: str, paths: int = 1) -> None:
        def stand_in(real: Any, *arguments: Any, **options: Any) -> Any:
            if real is plain_open and arguments and str(arguments[0]) in STREAMS:
                return real(os.dup(STREAMS[str(arguments[0])]), *arguments[1:], **options)
            return real(*map(moved, arguments[:paths]), *arguments[paths:], **options)

        setattr(module, name, MethodType(stand_in, getattr(module, name)))

    plain_open = io.open
    wrap(builtins, "open")
    wrap(io, "open")
    for name in "open stat listdir scandir chdir mkdir rmdir remove unlink rename replace".split():
        wrap(os, name, 2 if name in ("rename", "replace") else 1)


def only_touches_screen(command: object) -> bool:
    if isinstance(command, (list, tuple)):
        command = " ".join(map(str, command))
    if not isinstance(command, str):
        return False
    parts = command.lower().replace("|", ";").replace("&", ";").split(";")
    return all(part.strip().partition(" ")[0] in SCREEN_COMMANDS for part in parts)


def skip_screen_commands(module: object, name: str, result: Callable[[object], object]) -> None:
    real = getattr(module, name)

    def stand_in(*arguments: object, **options: object) -> object:
        if arguments and only_touches_screen(arguments[0]):
            return result(arguments[0])
        return real(*arguments, **options)

    setattr(module, name, stand_in)


def install() -> None:
    _thread.stack_size(THREAD_STACK)
    skip_screen_commands(os, "system", lambda _: 0)
    if subprocess := sys.modules.get("subprocess"):
        skip_screen_commands(subprocess, "call", lambda _: 0)
        skip_screen_commands(subprocess, "run", lambda line: subprocess.CompletedProcess(line, 0))
