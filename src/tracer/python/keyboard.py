"""A terminal's echo and line editing, for Windows, where rootward passes on bare keys through a pipe.

The pipe is standard input, and what is written to it is shown.
"""

from __future__ import annotations

import io
import os
import sys
from _thread import allocate_lock

from . import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ERASE, ERASE_LINE, ERASE_WORD, END = "\x7f", "\x15", "\x17", "\x04"
CLEAR_SCREEN = b"\x1b[H\x1b[2J"
KEY_TICK = 0.01

winapi, msvcrt = __import__("_winapi"), __import__("msvcrt")
is_terminal = False
_never = allocate_lock()
_never.acquire()


def nap(seconds: float) -> None:
    """Unlike `time.sleep`, it is neither audited nor replaced."""
    _never.acquire(timeout=seconds)


def has_bytes(descriptor: int, handle: int = 0) -> bool:
    """Also true at the end, since reading will not wait then either. Finding the handle is audited."""
    try:
        return bool(winapi.PeekNamedPipe(handle or msvcrt.get_osfhandle(descriptor))[0])
    except OSError:
        return True


def show(text: str) -> None:
    # An empty write to a pipe would look like its end.
    if shown := text if is_terminal else text.replace("\r", ""):
        os.write(0 if is_terminal else 2, shown.encode())


def next_key(is_hidden: bool) -> str:
    """It waits in short naps, between which the run can be stopped."""
    if not has_bytes(0):
        channel.send(("asking", is_hidden))
        while not has_bytes(0):
            nap(KEY_TICK)
    key = os.read(0, 1) or END.encode()
    more = sum(key[0] >= first for first in (0xC0, 0xE0, 0xF0))
    return (key + os.read(0, more) if more else key).decode(errors="replace")


def read_line() -> str:
    """Erases as `as_lines` in feed.rs expects."""
    line = ""
    while (key := next_key(False)) not in ("\r", "\n", END):
        last_word = line.rstrip().rfind(" ") + 1
        kept = {ERASE: line[:-1], ERASE_LINE: "", ERASE_WORD: line[:last_word]}.get(key)
        show(_as_shown(key) if kept is None else "\b \b" * _width(_as_shown(line[len(kept) :])))
        line = line + key if kept is None else kept
    if key == END:
        return line
    show("\r\n")
    return line + "\n"


def _as_shown(text: str) -> str:
    return "".join(key if key >= " " or key == "\t" else "^" + chr(ord(key) + 64) for key in text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text) + sum(__import__("unicodedata").east_asian_width(key) in "WF" for key in text)


class Lines(io.RawIOBase):
    name, mode, unread = "<stdin>", "rb", b""

    def readable(self) -> bool:
        return True

    isatty = readable

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        line = self.unread or read_line().encode()
        given, self.unread = line[: len(buffer)], line[len(buffer) :]
        buffer[: len(given)] = given
        return len(given)


def _is_terminal(descriptor: int) -> bool:
    """Of the pipes that it writes to, only that one can also be read."""
    try:
        return bool(winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor)))
    except OSError:
        return False


def become_terminal(columns: int, rows: int) -> None:
    global is_terminal
    is_terminal = True
    vars(sys)["__stdin__"] = sys.stdin = io.TextIOWrapper(io.BufferedReader(Lines()), "utf-8")
    stream: Any
    for stream in sys.stdout, sys.stderr:
        if _is_terminal(stream.fileno()):
            stream.reconfigure(newline="\r\n", line_buffering=True)
            stream.isatty = lambda: True
    plain_system = os.system

    def system(command: Any) -> int:
        if isinstance(command, str) and command.lower().partition("|")[0].strip() == "cls":
            return os.write(0, CLEAR_SCREEN) and 0
        return plain_system(command)

    vars(os).update(system=system, get_terminal_size=lambda *_: os.terminal_size((columns, rows)))


def replace_console_functions() -> None:
    """They would use a console that nobody can see. `getpass` is built on them."""

    def getwch(is_hidden: bool = True) -> str:
        key = next_key(is_hidden) if is_terminal else sys.stdin.read(1)
        if not key:
            raise EOFError
        if not is_hidden and is_terminal:
            show(key)
        return {ERASE: "\b", "\n": "\r"}.get(key, key)

    vars(msvcrt).update(
        getwch=getwch,
        getwche=lambda: getwch(False),
        getch=lambda: getwch().encode("oem", "replace"),
        getche=lambda: getwch(False).encode("oem", "replace"),
        kbhit=lambda: is_terminal and has_bytes(0),
        putwch=show,
        putch=lambda key: show(key.decode("oem")),
    )
