"""Every way in which the operating systems differ, as far as the embedded Python can tell."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import sys
from _thread import _count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

IS_WINDOWS, IS_MAC = sys.platform == "win32", sys.platform == "darwin"

# How standard input is decoded. On Windows plain Python also turns CRLF into a newline.
INPUT_ERRORS, INPUT_NEWLINE = ("rootward-ansi", None) if IS_WINDOWS else ("surrogateescape", "\n")
# The functions of `getpass` through which a password comes.
PASSWORD_READERS = ("_raw_input", "getpass") if IS_WINDOWS else ("_raw_input",)
# They load Apple's frameworks, which a forked child may not use.
UNSAFE_TO_FORK = ("matplotlib", "matplotlib.pyplot", "numpy", "pandas") if IS_MAC else ()
# On Windows a folder has many names: short ones, and one for each drive that is mapped to it.
full_path = os.path.realpath if IS_WINDOWS else os.path.abspath

OUR_SIGNALS: tuple[int, ...]
if IS_WINDOWS:
    from . import windows

    OUR_SIGNALS = (_signal.SIGINT, _signal.SIGBREAK)
else:
    OUR_SIGNALS = (_signal.SIGINT, _signal.SIGURG, _signal.SIGUSR2)


def prepare_own_run() -> None:
    if IS_WINDOWS:
        windows.prepare_own_run()


def on_stop(when_asked: Callable[[], None], when_ordered: Callable[[], None]) -> None:
    """rootward repeats SIGURG until the process ends. It is harmless once Python has reset it."""
    if IS_WINDOWS:
        windows.rings.update({b"?": when_asked, b"!": when_ordered})
    else:
        _signal.signal(_signal.SIGURG, lambda *_: when_asked())
        _signal.signal(_signal.SIGUSR2, lambda *_: when_ordered())


def interrupt() -> None:
    """Does what Ctrl-C would."""
    if IS_WINDOWS:
        _signal.raise_signal(_signal.SIGINT)
    else:
        os.killpg(0, _signal.SIGINT)


def after_fork(in_child: Callable[[], None]) -> None:
    if not IS_WINDOWS:
        os.register_at_fork(after_in_child=in_child)


def has_threads() -> bool:
    """Other than the main one, and any of ours."""
    return _count() > IS_WINDOWS


def has_timer() -> bool:
    timers = () if IS_WINDOWS else (_signal.ITIMER_REAL, _signal.ITIMER_VIRTUAL, _signal.ITIMER_PROF)
    return any(_signal.getitimer(timer)[0] for timer in timers)


def allow_time(seconds: float, when_spent: Callable[..., None]) -> None:
    """Processor time, or none to lift the limit. A process too deep in C to hear of it is ended."""
    if IS_WINDOWS:
        return windows.allow_time(seconds, when_spent)
    if seconds:
        _signal.signal(_signal.SIGPROF, when_spent)
    _signal.setitimer(_signal.ITIMER_PROF, seconds)
    _signal.setitimer(_signal.ITIMER_VIRTUAL, seconds and seconds + 0.1)


def limit(limits: dict[str, int], written: Callable[[], list[str]]) -> None:
    """Sets those limits that a process can set for itself. rootward sees to the rest."""
    if IS_WINDOWS:
        return windows.limit_files(limits["file_size"], written)
    resource = __import__("resource")
    wanted = {"FSIZE": limits["file_size"], "CPU": limits["processor_seconds"], "CORE": 0}
    for name, most in (wanted if IS_MAC else {**wanted, "DATA": limits["memory"]}).items():
        try:
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
        except (OSError, ValueError):  # A lower limit is already in force.
            pass


def path_of(descriptor: int) -> str | None:
    """None on Windows, where a descriptor can change only a file that was opened for writing."""
    if IS_MAC:
        fcntl = __import__("fcntl")
        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).partition(b"\0")[0])
    return None if IS_WINDOWS else f"/proc/self/fd/{descriptor}"
