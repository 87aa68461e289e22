"""Stops a run as Ctrl-C would, so that it can save its work, and ends one that carries on."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import sys
from _io import _IOBase
from _thread import get_ident
from time import monotonic, process_time

from . import channel, loading, postmortem, probes, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# How long it may stay in a loop that it was stopped in, and how long it may work anywhere else.
SECONDS_IN_LOOP, SECONDS_OF_WORK = 2, 5

step_limit = 1 << 62
is_stopped = is_exiting = False
_pending: Callable[[], None] | None = None
_loops: list[Any] = []
_since = 0.0, 0.0


def listen() -> None:
    system.on_stop(lambda: _request(_pending or _interrupt), lambda: _request(_end))
    probes.after_flush.append(_attend)


def look_for_endless_loops(wait: float) -> None:
    """After this many seconds, and then at doubling intervals."""
    began = monotonic()

    def look_if_due() -> None:
        nonlocal wait
        if (waited := monotonic() - began) > wait:
            from . import endless

            wait = 2 * waited
            endless.look(waited)

    probes.after_flush.append(look_if_due)


def _request(action: Callable[[], None]) -> None:
    global _pending
    _pending = action
    with channel.lock:
        is_busy = channel.busy
    if not is_busy:
        _attend()


def _attend() -> None:
    global _pending
    if probes.sent > step_limit:
        _end()
    if _pending and get_ident() == probes.main_thread:
        action, _pending = _pending, None
        action()


def _interrupt() -> None:
    global _since
    if not is_stopped:
        _since = monotonic(), process_time()
        _note_state()
        _loops.extend(_running_loops())
        system.interrupt()
    elif _is_tidying_up():
        _since = monotonic(), process_time()
    elif process_time() - _since[1] > SECONDS_OF_WORK:
        _end()
    elif monotonic() - _since[0] > SECONDS_IN_LOOP and any(loop in _loops for loop in _running_loops()):
        _end()


def _running_loops() -> list[Any]:
    frames = sys._current_frames().values()
    return [loop for frame in frames for _, loop in loading.running_loops(frame)]


def _is_tidying_up() -> bool:
    """Whether it is in an `except`, a `finally` or a handler that the interrupt led to."""
    error = sys.exc_info()[1]
    while isinstance(error, Exception):
        error = error.__context__
    handler = getattr(_signal.getsignal(_signal.SIGINT), "__code__", None)
    is_handling = any(frame.f_code is handler for frame in loading.students_frames(sys._getframe()))
    return error is not None or is_handling or is_exiting


def _note_state() -> None:
    global is_stopped
    if is_stopped or channel.descriptor < 0:
        return
    is_stopped = True
    loading.plain_set_limit(min(loading.plain_get_limit() + 100, 2**31 - 1))
    probes.after_flush.clear()
    frame = next(loading.students_frames(sys._getframe()), None)
    with channel.lock:
        probes.flush()
        probes.silence()
        if frame and not postmortem.has_failed:
            channel.send(("variables", postmortem.variables(frame.f_locals, frame.f_globals)))
        channel.send(("stopped",))


def _end() -> None:
    """Ends the process where it is, since an exception could be caught."""
    try:
        _note_state()
        import gc

        files = [held for held in gc.get_objects() if issubclass(type(held), _IOBase)]
        for file in *files, sys.stdout:
            try:
                file.flush()
            except BaseException:
                pass
    finally:
        os._exit(1)
