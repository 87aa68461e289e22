"""What stands in for signals and timers on Windows: a thread that watches, and calls on the main one.

Only `system` imports this, and importing it starts the thread.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import codecs
import os
import sys
import time
from _thread import start_new_thread
from types import MethodType

from . import keyboard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BELL = int(sys.argv[2]) + 1
BELL_HANDLE = keyboard.msvcrt.get_osfhandle(BELL)
TICK, LONGEST_SLEEP = 0.02, 0.1
STATUS_DISK_FULL = 0xC000007F - (1 << 32)
EFBIG = 27

# What to do for each byte that rootward sends on the bell.
rings: dict[bytes, Callable[[], None]] = {}
_timer: tuple[float, Callable[[], None]] | None = None
_checks: list[Callable[[], None]] = []
_due: list[Callable[[], None]] = []
_ticks = 0


def _watch() -> None:
    global _ticks
    worked = 0.0
    while True:
        keyboard.nap(TICK)
        _ticks += 1
        if keyboard.has_bytes(BELL, BELL_HANDLE) and (action := rings.get(os.read(BELL, 1))):
            _call_in_main_thread(action)
        if _timer and _is_late():
            _call_in_main_thread(_end_if_late)
        elif _timer and (now := time.process_time() - time.thread_time()) > worked + TICK:
            # Tells rootward that the run is getting on, and that its timer works.
            worked = now
            os.write(BELL, b".")
        for check in _checks:
            check()


def _call_in_main_thread(action: Callable[[], None]) -> None:
    if action not in _due:
        _due.append(action)
    _signal.raise_signal(_signal.SIGBREAK)


def _attend(*_: object) -> None:
    while _due:
        _due.pop(0)()


def allow_time(seconds: float, when_spent: Callable[[], None]) -> None:
    global _timer
    _timer = (time.process_time() + seconds, when_spent) if seconds else None


def _is_late() -> bool:
    timer = _timer
    return timer is not None and time.process_time() > timer[0]


def _end_if_late() -> None:
    """The next run may have begun since the thread looked."""
    if _timer and _is_late():
        _timer[1]()


def limit_files(most: int, written: Callable[[], list[str]]) -> None:
    """A program that writes too much gets the error that it would elsewhere, and is ended if it goes on."""
    warned_at = 0

    def refuse() -> None:
        raise OSError(EFBIG, os.strerror(EFBIG))

    def check() -> None:
        nonlocal warned_at
        files: list[Any] = [1, *written()]
        # Looking at many files is slow, so they take turns.
        largest = max(map(_size_of, files[_ticks % (len(files) // 20 + 1) :: len(files) // 20 + 1]))
        if warned_at and largest > warned_at + most:
            os._exit(STATUS_DISK_FULL)
        elif largest > most and not warned_at:
            warned_at = largest
            _call_in_main_thread(refuse)

    _checks.append(check)


def _size_of(file: int | str) -> int:
    try:
        return os.stat(file).st_size
    except OSError:
        return 0


def _sleep_lightly(plain_sleep: Callable[[float], None], seconds: Any, /) -> None:
    """Only a real Ctrl-C would wake the plain one."""
    if isinstance(seconds, (int, float)) and LONGEST_SLEEP < seconds < 1 << 31:
        end = time.perf_counter() + seconds
        while (seconds := end - time.perf_counter()) > LONGEST_SLEEP:
            plain_sleep(LONGEST_SLEEP)
        seconds = max(seconds, 0)
    plain_sleep(seconds)


def prepare_own_run() -> None:
    """Python would use the code page on a pipe, where at a console it takes any character."""
    time.sleep = MethodType(_sleep_lightly, time.sleep)
    streams: list[Any] = [sys.stdin, sys.stdout, sys.stderr]
    streams[0].reconfigure(encoding="utf-8", errors="rootward-ansi")
    streams[1].reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    streams[2].reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if size := os.environ.pop("ROOTWARD_TERMINAL", None):
        keyboard.become_terminal(*map(int, size.split()))


def _read_as_code_page(error: Any) -> tuple[str, int]:
    """Input that is not UTF-8 is read as plain Python would read it. A character may take two bytes."""
    first = error.object[error.start : error.start + 1]
    try:
        return first.decode("mbcs"), error.start + 1
    except UnicodeError:
        pair = error.object[error.start : error.start + 2]
        return pair.decode("mbcs", "replace"), error.start + len(pair)


def _start() -> None:
    os.set_inheritable(BELL, False)
    codecs.register_error("rootward-ansi", _read_as_code_page)
    keyboard.replace_console_functions()
    _signal.signal(_signal.SIGBREAK, _attend)
    start_new_thread(_watch, ())
    while not sys.modules["_thread"]._count():
        keyboard.nap(0.001)


_start()
