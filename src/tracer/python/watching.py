"""Notices what a run does to its surroundings: output, input, files, threads and forks."""

from __future__ import annotations

import os
import sys
from _io import StringIO

from . import channel, loading, probes, system, versions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_FILES = 1000
MOST_BYTES_KEPT = 16 << 20
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# For each event: how many of its arguments are paths, and whether it changes them.
PATH_EVENTS = {
    "open": (1, False),
    "os.listdir": (1, False),
    "os.scandir": (1, False),
    "os.chdir": (1, False),
    "os.remove": (1, True),
    "os.rmdir": (1, True),
    "os.mkdir": (1, True),
    "os.truncate": (1, True),
    "os.rename": (2, True),
    "sqlite3.connect": (1, True),
    "_winapi.CopyFile2": (2, True),
}
ABRUPT_EVENTS = ("os.kill", "os.killpg", "os.exec", "os.system", "time.sleep", "ctypes.string_at")
# After these, anything may change unseen.
OUTWARD_EVENTS = {
    **dict.fromkeys(["os.system", "os.exec", "os.posix_spawn", "subprocess.Popen"], "run another program"),
    "os.startfile": "run another program",
    **dict.fromkeys(["os.fork", "os.forkpty"], "start another process"),
    **dict.fromkeys(["socket.connect", "socket.sendto"], "use the network"),
    **dict.fromkeys(["os.chmod", "os.chown", "os.link", "os.symlink"], "change a file"),
}
# These open their files without any event.
DATABASE_MODULES = ("_dbm", "_gdbm")
SCREEN_COMMANDS = ("clear", "cls", "pause")
EVENTS = frozenset(
    [*PATH_EVENTS, *ABRUPT_EVENTS, *OUTWARD_EVENTS, *versions.THREAD_EVENTS, "builtins.input", "import"]
)

noted: dict[str, bool] = {}
bytes_kept = 0
asks_before_changes = False
# All the output so far, for as long as `lookahead.py` may need it.
printed: StringIO | None = None
# Stands for each prompt that goes straight to a terminal, and not through `sys.stdout`.
prompt_mark = ""


def watch() -> None:
    sys.addaudithook(_audit)
    system.after_fork(_fall_silent)
    stream: Any = sys.stdout
    plain_write = stream.write

    def write(*arguments: Any, **options: Any) -> int:
        global printed
        count: int = plain_write(*arguments, **options)
        if printed and printed.write(arguments[0]) and printed.tell() > MOST_BYTES_KEPT:
            printed = None
        try:
            if type(arguments[0]) is str:
                probes.wrote(arguments[0])
        except RecursionError:
            pass
        return count

    stream.write = write


def keep_output() -> None:
    global printed, prompt_mark
    printed, prompt_mark = StringIO(), "\0" * (os.isatty(0) and os.isatty(1))


def _fall_silent() -> None:
    channel.descriptor = -1
    probes.silence()


def _audit(event: str, arguments: tuple[Any, ...], events: frozenset[str] = EVENTS) -> None:
    if event not in events or channel.descriptor < 0:
        return
    try:
        if event in PATH_EVENTS:
            count, changes = PATH_EVENTS[event]
            for path in arguments[:count]:
                _note(path, changes or (event == "open" and bool(arguments[2] & WRITING)))
        elif event in versions.THREAD_EVENTS:
            probes.relay()
        elif event == "import":
            if arguments[0] in DATABASE_MODULES:
                _ask_leave("change a database")
        else:
            probes.flush()
            if event == "builtins.input":
                if printed:
                    printed.write(prompt_mark)
                channel.send(("asking",))
            elif event in OUTWARD_EVENTS and not _only_clears_screen(arguments[0] if arguments else ""):
                _ask_leave(OUTWARD_EVENTS[event])
    except (OSError, ValueError, TypeError, RecursionError):
        # The call is about to fail, and should do so in its own words.
        pass


def _only_clears_screen(command: object) -> bool:
    return isinstance(command, (str, bytes)) and os.fsdecode(command).strip() in SCREEN_COMMANDS


def _ask_leave(action: str, path: str = "") -> None:
    """Waits until rootward lets the change go ahead."""
    global asks_before_changes
    if asks_before_changes:
        asks_before_changes = channel.ask(("changing", action, os.fsencode(path)))


def _is_bytecode(path: str) -> bool:
    """Apple's Python keeps it in a tree of its own."""
    tree = sys.pycache_prefix
    return "__pycache__" in path or bool(
        tree and path.startswith(tree) and not loading.folder.startswith(tree)
    )


def _note(given: Any, changes: bool) -> None:
    global bytes_kept
    if type(given) is int:
        return
    path = system.full_path(os.fsdecode("." if given is None else given))
    is_library = path.startswith(loading.STANDARD_LIBRARY) or "site-packages" in path or _is_bytecode(path)
    if is_library or path.startswith(("/dev/", "/proc/", "\\\\.\\")):
        return
    if changes:
        _ask_leave(f"change {os.path.basename(path)}", path)
    if noted.get(path, -1) >= changes:
        return
    if len(noted) >= MOST_FILES:
        channel.send(("unrepeatable", f"it used more than {MOST_FILES} files"))
        return
    noted[path] = changes
    before = None
    if changes and os.path.isfile(path):
        bytes_kept += os.path.getsize(path)
        if bytes_kept > MOST_BYTES_KEPT:
            channel.send(("unrepeatable", "it changed files that are too large to copy"))
        else:
            with open(path, "rb") as file:
                before = file.read()
    channel.send(("opened", os.fsencode(path), changes, before))
