"""What instrumented code calls. It holds this module as a constant, so no name is added to it.

The log is flat: a key, then a value if the key is odd. While the run is young every name is logged
and objects are pictured; after that rootward infers names, and compiled probes take over if they can.
A probe may be one frame past the program's recursion limit, so none lets a RecursionError out.
"""

from __future__ import annotations

import sys
from _thread import _local, get_ident

from . import channel, pictures, versions
from .pictures import address, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Keys that belong to no term: see `Signal`.
WROTE, AGED, THREAD = 13, 14, 19
YOUNG_ENTRIES = 40_000
BATCH = 8192
COMPILED = ("value", "young_only", "item", "mark", "turn", "leave", "frame")
# Their functions can end the process, and with it whatever has not been sent.
ABRUPT_MODULES = ("posix", "nt", "_signal", "faulthandler", "ctypes")

log: list[object] = []
mark: Callable[[int], None] = log.append
young = True
sent = 0
room = 0
eager_until = 0
after_flush: list[Callable[[], None]] = []
main_thread = get_ident()
is_relayed = is_silent = False
recorder: Any = None


def lean_value(key: int, value: Any) -> Any:
    global log
    try:
        cls = type(value)
        if (cls is int and -1073741823 < value < 1073741823) or value is None or cls is float or cls is bool:
            log.append(key)
            log.append(value)
        else:
            log += key, describe(value, False)
    except Exception:
        log += key, ...
    return value


def young_value(key: int, value: Any) -> Any:
    global log, eager_until, room
    try:
        described = describe(value, True)
        is_function = type(value) is pictures.Builtin or type(value) is pictures.Function
        if is_function and value.__module__ in ABRUPT_MODULES:
            eager_until, room = sent + len(log) + 50, 0
    except Exception:
        described = ...
    log += key, described
    try:
        if len(log) > room:
            flush()
    except RecursionError:
        pass
    return value


value = young_only = young_value
# `dict.get` gives back its second argument, at a fraction of a Python call's cost.
UNLOGGED: Any = {}.get


def item(key: int, bound: Any) -> bool:
    """Logs what a name was just bound to. True, so that it can stand among conditions."""
    global log
    try:
        if type(bound) is int and -1073741823 < bound < 1073741823:
            log.append(key)
            log.append(bound)
        else:
            log += key, describe(bound, young)
    except Exception:
        log += key, ...
    try:
        if len(log) > room:
            flush()
    except RecursionError:
        pass
    return True


def turn(key: int) -> bool:
    """Every loop and call passes here or through `item`, which keeps the log short."""
    global log
    log += (key,)
    try:
        if len(log) > room:
            flush()
    except RecursionError:
        pass
    return True


enter = plain_turn = turn


def _enter(key: int) -> bool:
    """Uses up a level of the recursion limit, so that a frame past it fails as it begins."""
    return turn(key)


def leave(key: int, result: Any) -> Any:
    global log
    log += (key,)
    return result


def frame(key: int, result: Any = True) -> Any:
    """Says which of a generator's or coroutine's runs this is."""
    global log
    try:
        running = sys._getframe(1)
        log += key, address(running.f_back if running.f_code is _relay.__code__ else running)
    except RecursionError:
        log += key, 0
    return result


wake = frame


def caught(key: int) -> None:
    global log
    try:
        error = sys.exc_info()[1]
        assert error is not None
        log += key, (pictures.OTHER, pictures.name_of(type(error)), 0, -1, 0, pictures.message_of(error))
    except Exception:
        log += key, ...


def wrote(text: str) -> None:
    global log
    log += (
        WROTE,
        text if len(text) <= 500 else (pictures.STR, "str", 0, len(text), text.count("\n"), text[:500]),
    )


def flush() -> None:
    """Sends the log. The next message is then known to come from this thread."""
    global sent, room
    if is_silent:
        return
    need_depth(8)
    with channel.lock:
        if channel.busy:
            return
        if recorder:
            count = recorder.count()
            channel.send_bytes(b"[\0\0\0\0" + recorder.take())
        else:
            batch = log[:]
            count = len(batch)
            del log[:count]
            channel.send([*batch, THREAD, _thread_number()] if is_relayed else batch)
        sent += count
        if young and sent > YOUNG_ENTRIES:
            _age()
    # Each write lets another thread run, which would change the order in which they do.
    room = 8 * BATCH if is_relayed else 0 if sent < eager_until else 256 if young else BATCH
    for task in after_flush:
        task()


def _age() -> None:
    global young, young_only, value, recorder, enter
    young, young_only, value = False, UNLOGGED, lean_value
    log.append(AGED)
    from . import native

    if recorder := native.load(log, flush):
        if is_relayed:
            recorder.expect_threads(main_thread)
        globals().update({name: getattr(recorder, name) for name in COMPILED})
        enter = turn if versions.C_CALLS_COUNT_AS_DEPTH else _enter


def need_depth(frames: int) -> None:
    """Fails before anything is changed, rather than half way through."""
    if frames:
        need_depth(frames - 1)


def silence() -> None:
    """Whatever runs from here on is not traced."""
    global is_silent
    is_silent = True
    if recorder:
        recorder.silence()
    relay()


def relay() -> None:
    """Sends every probe through `_relay`. Each is changed in place, as calls under way hold it."""
    global is_relayed, mark, room
    if not is_relayed:
        is_relayed, room = True, 8 * BATCH
        if recorder:
            recorder.expect_threads(main_thread)
        else:
            mark = _mark
        for probe, answer in _SILENT_ANSWERS.items():
            probe.__kwdefaults__ = {"code": probe.__code__, "defaults": probe.__defaults__, "answer": answer}
            probe.__code__, probe.__defaults__ = _relay.__code__, None


def _mark(key: int) -> None:
    log.append(key)


def _relay(*arguments: Any, code: Any, defaults: Any, answer: Any) -> Any:
    """Runs a probe on the thread's own log, which then joins the shared one in a single step.

    A lock would do too, but threads would then take turns at every probe.
    """
    if is_silent:
        return arguments[-1] if answer is ... else answer
    own = _threads.__dict__
    if not own:
        own.update(globals(), log=[THREAD, _thread_number()], room=1 << 62)
    own["young"] = young
    result = pictures.Function(code, own, None, defaults)(*arguments)
    log.extend(own["log"])
    del own["log"][2:]
    try:
        if len(log) > room:
            flush()
    except RecursionError:
        pass
    return result


def _thread_number() -> int:
    return get_ident() ^ main_thread


_threads = _local()
# What each probe gives when it is silent. `...` stands for its last argument.
_SILENT_ANSWERS: dict[Any, Any] = {
    **dict.fromkeys([lean_value, young_value, leave, frame], ...),
    **dict.fromkeys([item, turn], True),
    **dict.fromkeys([_mark, caught, wrote]),
}
