"""Messages to and from rootward: a length, then a marshalled value."""

from __future__ import annotations

from _thread import RLock
from marshal import dumps, loads
from os import read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# This version of the format has no back-references, so it is quick to write and to read.
FORMAT = 2

descriptor = -1
lock = RLock()
# Whether the lock's holder is half way through a message, which a signal handler must not break into.
busy = False


def send(message: Any, wants_reply: bool = False) -> Any:
    return send_bytes(dumps(message, FORMAT), wants_reply)


def send_bytes(data: bytes, wants_reply: bool = False) -> Any:
    global descriptor, busy
    if descriptor < 0:
        return None
    data = len(data).to_bytes(4, "little") + data
    with lock:
        busy = True
        try:
            while data:
                data = data[write(descriptor, data) :]
            return loads(_exactly(int.from_bytes(_exactly(4), "little"))) if wants_reply else None
        except OSError:
            # The program closed descriptors that it did not open. Let it go on untraced.
            descriptor = -1
        finally:
            busy = False


def ask(message: Any) -> Any:
    return send(message, True)


def _exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = read(descriptor, size - len(data))
        if not more:
            raise SystemExit(2)
        data += more
    return data
