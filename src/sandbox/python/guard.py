"""The audit hook that keeps a run's side effects inside its scratch folder.

It stops accidents, and says what it stopped. Landlock, where the kernel has it, stops the rest.
"""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator
from types import MethodType
from typing import Any, NoReturn

from . import system

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
MOST_FILES = 2000
NOWHERE = (os.devnull, os.devnull.upper(), os.path.abspath(os.devnull))
OWN_STREAMS = (*NOWHERE, "/dev/stdin", "/dev/stdout", "/dev/stderr")
REFUSAL = "a guarded run may not "
OPTIONAL = ("make a link", "start another program", "call C code directly")
READ_OUTSIDE = "read {}, which is outside its own folder"

FORBIDDEN = {
    event: action
    for action, events in {
        "start another program": "os.system os.exec os.spawn os.posix_spawn os.fork os.forkpty "
        "subprocess.Popen _posixsubprocess.fork_exec pty.spawn os.startfile _winapi.CreateProcess",
        "signal another program": "os.kill os.killpg _winapi.OpenProcess _winapi.TerminateProcess",
        "use the network": "socket.connect socket.bind socket.sendto socket.sendmsg "
        "socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr socket.getnameinfo "
        "socket.sethostname syslog.syslog",
        "open a window": "webbrowser.open",
        "make a link": "os.link os.symlink _winapi.CreateJunction",
        "change the registry": "winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SetValue "
        "winreg.LoadKey winreg.SaveKey",
        "change its limits": "resource.setrlimit resource.prlimit",
        "call C code directly": "ctypes.dlsym ctypes.dlsym/handle ctypes.call_function",
    }.items()
    for event in events.split()
}
WINDOW_MODULES = frozenset({"_tkinter", "pygame", "pyglet", "PyQt5", "PyQt6", "PySide6", "wx"})

# For each event, where its arguments hold a path and the folder descriptor that it is relative to.
CHANGES: dict[str, list[tuple[int, int | None]]] = {
    "os.remove": [(0, 1)],
    "os.rmdir": [(0, 1)],
    "os.mkdir": [(0, 2)],
    "os.rename": [(0, 2), (1, 3)],
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.utime": [(0, 3)],
    "os.chflags": [(0, None)],
    "os.truncate": [(0, None)],
    "os.setxattr": [(0, None)],
    "os.removexattr": [(0, None)],
    "shutil.rmtree": [(0, None)],
    "_winapi.CreateFile": [(0, None)],
    # On Windows these would take a refusal to open for a name that is in use, and try for ever.
    "tempfile.mkstemp": [(0, None)],
    "tempfile.mkdtemp": [(0, None)],
}
# These change the file at one of their arguments without any event, and only Landlock would notice.
SILENT = {"os.mkfifo": 0, "os.mknod": 0, "_winapi.CopyFile2": 1}
SILENT_DATABASES = {"_dbm.open": 0, "_gdbm.open": 0}
WATCHED = frozenset({*FORBIDDEN, *CHANGES, "open", "import", "os.listdir", "os.scandir", "sqlite3.connect"})


class Guard:
    """What a run may touch, and what it tried."""

    def __init__(self, folder: str, readable: list[str], is_confined: bool) -> None:
        self.folder = folder + os.sep
        self.readable = (self.folder, *(root + os.sep for root in readable))
        self.is_confined = is_confined
        self.forget()

    def forget(self) -> None:
        self.changed: set[str] = set()
        # What it tried to read in its folder, and did not find.
        self.missed: list[str] = []
        self.refused: str | None = None

    def install(self) -> None:
        check = self.check

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in WATCHED:
                check(event, arguments)

        if not self.is_confined:
            self.watch(SILENT)
        sys.addaudithook(hook)

    def watch(self, functions: dict[str, int]) -> None:
        def checked(function: tuple[Any, int], *arguments: Any, **options: Any) -> Any:
            real, place = function
            path = arguments[place] if len(arguments) > place else options.get("path", "")
            self.check_change(path, options.get("dir_fd") or -1)
            return real(*arguments, **options)

        for full_name, place in functions.items():
            module, name = full_name.split(".")
            try:
                space = vars(__import__(module) if functions is SILENT_DATABASES else sys.modules[module])
                space[name] = MethodType(checked, (space[name], place))
            except (ImportError, KeyError):  # This Python lacks it.
                pass

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.check_open(arguments[0], arguments[2])
        elif event == "import":
            if arguments[0] in WINDOW_MODULES:
                self.refuse("open a window")
            elif arguments[0] == "dbm" and not self.is_confined:
                self.watch(SILENT_DATABASES)
        elif event in FORBIDDEN:
            if not is_routine(event, arguments):
                self.refuse(FORBIDDEN[event])
        elif event in CHANGES:
            for path, base in CHANGES[event]:
                self.check_change(arguments[path], -1 if base is None else arguments[base])
        elif event == "sqlite3.connect":
            self.check_database(os.fsdecode(arguments[0]))
        else:
            self.check_read(arguments[0] or ".", is_listing=True)

    def check_open(self, path: Any, flags: int) -> None:
        if isinstance(path, int) or path in OWN_STREAMS:
            return
        if path == "/dev/tty":
            # getpass then falls back on standard input, where the recorded answer is.
            raise OSError(errno.ENXIO, os.strerror(errno.ENXIO), path)
        if flags & WRITE_FLAGS:
            self.check_change(path)
        else:
            self.check_read(path)

    def check_database(self, name: str) -> None:
        if name.startswith("file:"):
            address: Any = __import__("urllib.parse").parse
            name = address.unquote(address.urlsplit(name).path)
        self.check_change(name)

    def check_read(self, path: Any, is_listing: bool = False) -> None:
        if isinstance(path, int):
            return
        # Where the kernel checks too, links need not be followed, which is slow.
        full = os.path.abspath(os.fsdecode(path)) if self.is_confined else resolve(path, -1)
        if (full + os.sep).startswith(self.folder):
            is_search = is_listing and any(part in next(callers(), "") for part in ("importlib", "_pytest"))
            if (
                not is_search
                and (is_listing or not os.access(full, os.F_OK))
                and len(self.missed) < MOST_FILES
            ):
                self.missed.append(full[len(self.folder) :])
        elif not self.may_read(full) and not self.may_read(resolve(full, -1)) and os.access(full, os.R_OK):
            # Libraries look for settings in many places, and do without.
            if next(callers(), "").startswith(self.folder):
                self.refused = self.refused or READ_OUTSIDE.format(os.path.basename(full))
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    def may_read(self, path: str) -> bool:
        return (path + os.sep).startswith(self.readable)

    def consider(self, error: BaseException) -> None:
        """Notes an error that came of a guard or a limit, and would not have come without."""
        number, path = (error.errno, error.filename) if isinstance(error, OSError) else (None, None)
        if type(error) is PermissionError and str(error).startswith(REFUSAL):
            self.refused = self.refused or str(error)[len(REFUSAL) :]
        elif isinstance(error, MemoryError) or (type(error) is RuntimeError and "new thread" in str(error)):
            self.refused = self.refused or "use more memory than the limit"
        elif number == errno.EFBIG:
            self.refused = self.refused or "write more than the limit"
        elif number == errno.EACCES and path and not resolve(path, -1).startswith(self.folder):
            self.refused = self.refused or READ_OUTSIDE.format(os.path.basename(os.fsdecode(path)))

    def check_change(self, path: Any, base: int = -1) -> None:
        resolved = resolve(path, base)
        if not (resolved + os.sep).startswith(self.folder):
            self.refuse("change a file outside its own folder")
        self.changed.add(resolved)
        if len(self.changed) > MOST_FILES:
            self.refuse(f"change more than {MOST_FILES} files")

    def refuse(self, action: str) -> NoReturn:
        # A package may try something, and do as well without: pytest links to its newest folder.
        nearest = next(
            (file for file in callers() if file.startswith(self.folder) or "-packages" in file), ""
        )
        if "-packages" not in nearest or action not in OPTIONAL:
            self.refused = self.refused or action
        raise PermissionError(REFUSAL + action)


def is_routine(event: str, arguments: tuple[Any, ...]) -> bool:
    """On Windows, importing ctypes looks up a function, and asyncio joins two sockets through loopback."""
    if event == "ctypes.dlsym":
        return bool(arguments[1] == "GetLastError")
    caller = sys._getframe(3)
    return caller.f_globals.get("__name__") == "socket" and caller.f_code.co_name.endswith("socketpair")


def callers() -> Iterator[str]:
    """The files of the running code, innermost first, less our own."""
    frame: Any = sys._getframe()
    while frame := frame.f_back:
        if not frame.f_code.co_filename.startswith("<rootward"):
            yield frame.f_code.co_filename


def resolve(path: Any, base: int) -> str:
    """Where a path or descriptor leads."""
    if isinstance(path, int):
        path = system.path_of(path) or os.curdir
    elif base >= 0:
        path = os.path.join(system.path_of(base) or "", os.fsdecode(path))
    return os.path.realpath(os.fsdecode(path))
