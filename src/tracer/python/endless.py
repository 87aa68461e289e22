"""Watches the running `while` loops for a while, to show that one of them cannot end.

It cannot if it begins two turns in the same state, with no input between them and nothing that
could break in: no other thread, timer or signal handler.
"""

from __future__ import annotations

import _ast as ast
import _signal  # type: ignore[import-not-found]
import sys
from time import monotonic

from . import channel, determined, loading, probes, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

# A look lasts for this share of the time that the program has run.
SHARE = 0.125
SHORTEST_LOOK = 0.2
MOST_TURNS = 500
# Whether one of these comes again does not depend on the program alone.
ACCIDENTS = (OSError, UnicodeError, MemoryError, RecursionError, OverflowError)


def look(waited: float) -> None:
    if not (sys.gettrace() or sys.getprofile() or _can_be_disturbed()):
        Watch(monotonic() + max(waited * SHARE, SHORTEST_LOOK)).start()


def _can_be_disturbed() -> bool:
    handlers = map(_signal.getsignal, _signal.valid_signals().difference(system.OUR_SIGNALS))
    has_own_streams = sys.stdin is not sys.__stdin__ or sys.stdout is not sys.__stdout__
    return system.has_timer() or has_own_streams or system.has_threads() or any(map(callable, handlers))


class Watch:
    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        loops = loading.running_loops(sys._getframe())
        # The states in which each loop has begun a turn, since a line last ran for the first time.
        self.loops = {(frame, loop): set[str]() for frame, loop in loops if _has_plain_head(loop)}
        self.lines: set[tuple[str, int]] = set()
        self.ran: dict[Any, dict[str, Any]] = {}

    def start(self) -> None:
        if self.loops:
            for frame in loading.students_frames(sys._getframe()):
                frame.f_trace = self.trace
            # A compiled probe would pass unseen.
            vars(probes)["turn"] = probes.plain_turn
            sys.settrace(self.trace)
            sys.setprofile(self.profile)

    def stop(self) -> None:
        self.loops.clear()
        vars(probes)["turn"] = getattr(probes.recorder, "turn", probes.plain_turn)
        sys.setprofile(None)
        if sys.gettrace() == self.trace:
            sys.settrace(None)

    def profile(self, _frame: FrameType, event: str, function: Any) -> None:
        if event == "c_return" and function is input:
            self.stop()

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        is_students = frame.f_code.co_filename in loading.names
        try:
            if is_students:
                self.follow(frame, event, argument)
            elif frame.f_code is probes.plain_turn.__code__:
                self.begin_turn(frame.f_back)
        except Exception:
            self.loops.clear()
        if not self.loops or monotonic() > self.deadline:
            self.stop()
        return self.trace if is_students and self.loops else None

    def follow(self, frame: FrameType, event: str, argument: Any) -> None:
        path, line = frame.f_code.co_filename, frame.f_lineno or 0
        if event == "call":
            # Near the recursion limit, watching could itself take the program past it.
            probes.need_depth(30)
        elif event == "exception" and isinstance(argument[1], ACCIDENTS):
            raise determined.Undetermined
        for running, loop in list(self.loops):
            if running is frame and (event == "return" or not loading.is_in_loop(line, loop)):
                del self.loops[running, loop]
        if (path, line) not in self.lines:
            self.lines.add((path, line))
            for node in loading.nodes_of(path):
                if isinstance(node, determined.OWN_LINES) and _stands_on(node, line):
                    self.ran[node] = frame.f_globals
            for states in self.loops.values():
                states.clear()

    def begin_turn(self, frame: FrameType | None) -> None:
        for (running, loop), states in self.loops.items():
            if running is frame and running.f_lineno == loop.lineno:
                state = determined.Turn(running, loop, self.ran).state()
                if state in states:
                    channel.send(("endless", loading.names[running.f_code.co_filename], loop.lineno))
                if state in states or len(states) == MOST_TURNS:
                    return self.stop()
                states.add(state)


def _has_plain_head(loop: Any) -> bool:
    """Whether a turn on its first line must be its own. A `for` keeps its place out of sight."""
    heads = [loop, *(inner for inner in getattr(loop, "body", ()) if inner.lineno == loop.lineno)]
    parts = [type(part) for head in heads for part in determined.parts_of(head)]
    return type(loop) is ast.While and ast.comprehension not in parts


def _stands_on(statement: Any, line: int) -> bool:
    if not statement.lineno <= line <= statement.end_lineno:
        return False
    return any(getattr(part, "lineno", 0) == line for part in determined.parts_of(statement))
