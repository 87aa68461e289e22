"""Spares a long run that will end well the rest of its tracing.

rootward runs a plain copy beside it. If that ends well, and began by printing just what this run has
printed, this run prints the rest of the copy's output and ends. What was shown is then one plain run.
"""

from __future__ import annotations

import os
import sys
from time import monotonic

from . import channel, loading, probes, watching

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import StringIO
    from typing import Any

# Asking waits for rootward to catch up, so it is not done at every flush.
SECONDS_BETWEEN_ASKS = 0.02
# A shorter run is traced to its end all the same: that takes under a second, and advice needs it.
LEAST_ENTRIES = 4_000_000
PIECE = 2048

_due = 0.0
_whole: str | None = None


def attend(printed: StringIO) -> bool:
    """Whether there is still something to wait for."""
    global _due, _whole
    if _whole is None and monotonic() >= _due:
        answer = channel.ask(("ahead", watching.prompt_mark))
        if not answer and answer != "":
            return False
        _due, _whole = monotonic() + SECONDS_BETWEEN_ASKS, None if answer is True else answer
    if _whole is None or probes.sent < LEAST_ENTRIES:
        return True
    _end_with(_whole, printed.getvalue())
    return False


def _end_with(whole: str, printed: str) -> None:
    rest, mark = whole[len(printed) :], watching.prompt_mark
    has_changed_files = any(watching.noted.values())
    if not whole.startswith(printed) or (mark and mark in rest) or has_changed_files or loading.was_edited():
        return
    stream: Any = sys.__stdout__
    try:
        rest.encode(stream.encoding, stream.errors)
        # A large write can be cut short in silence when its reader goes away.
        for start in range(0, len(rest), PIECE):
            type(stream).write(stream, rest[start : start + PIECE])
        stream.flush()
    except (OSError, ValueError):
        # The program will meet this error itself, at the line that is to blame.
        return
    probes.silence()
    channel.send(("overtaken",))
    os._exit(0)
