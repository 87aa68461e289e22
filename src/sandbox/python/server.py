"""The fork server: a warm interpreter that forks a guarded child for each run.

A request is a line of JSON that carries the child's channel and three streams as descriptors.
The answer is the child's process id and, when it has ended, its wait status.
"""

from __future__ import annotations

import _socket
import gc
import json
import os
import resource
import select
import signal
import sys
from typing import Any, NoReturn

from . import attempts, guard, renewal, session, stand_ins

DESCRIPTORS = 4
INT_BYTES = 4


def main(channel: int) -> None:
    control = _socket.socket(fileno=channel)
    folder = os.getcwd()
    child_ended, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(wakeup)
    # Before any library takes a clock for itself.
    stand_ins.move_clocks()
    try:
        while received := receive(control):
            request, descriptors = received
            preload(request["preload"])
            gc.freeze()
            pid = os.fork()
            if pid == 0:
                signal.set_wakeup_fd(-1)
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                close([control.detach(), child_ended, wakeup])
                become_child(folder, request, descriptors)
            close(descriptors)
            supervise(pid, control, child_ended)
    finally:
        clear(folder)
        os._exit(0)


def receive(control: _socket.socket) -> tuple[dict[str, Any], list[int]] | None:
    line, ancillary, _, _ = control.recvmsg(4096, _socket.CMSG_SPACE(DESCRIPTORS * INT_BYTES))
    while line and not line.endswith(b"\n") and (more := control.recv(4096)):
        line += more
    return (json.loads(line), list(memoryview(ancillary[0][2]).cast("i"))) if line else None


def preload(names: list[str]) -> None:
    for name in names:
        try:
            __import__(name)
        except Exception:  # The child will meet the same error, in its proper place.
            pass


def close(descriptors: list[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


def supervise(pid: int, control: _socket.socket, child_ended: int) -> None:
    """Reports the child's end, or brings it about if rootward has gone."""
    try:
        os.setpgid(pid, pid)
    except OSError:  # It has already ended.
        pass
    ended = 0
    try:
        control.sendall(pid.to_bytes(INT_BYTES, sys.byteorder))
        while not ended:
            if child_ended not in select.select([control.fileno(), child_ended], [], [])[0]:
                raise ConnectionError
            os.read(child_ended, 64)
            ended, status = os.waitpid(pid, os.WNOHANG)
        control.sendall(status.to_bytes(INT_BYTES, sys.byteorder))
    finally:
        if not ended:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def clear(folder: str) -> None:
    for parent, folders, files in os.walk(folder, topdown=False):
        for name in files:
            os.remove(os.path.join(parent, name))
        for name in folders:
            os.rmdir(os.path.join(parent, name))


def become_child(folder: str, request: dict[str, Any], descriptors: list[int]) -> NoReturn:
    status = 1
    try:
        channel, *streams = descriptors
        os.setpgid(0, 0)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        close(streams)
        os.chdir(os.path.join(folder, request["working_folder"]))
        script_folder = os.path.dirname(os.path.abspath(request["script"]))
        limit(request["limits"])
        stand_ins.install()
        unmask(script_folder, request["startup_modules"])
        if request["copies"] is not None:
            stand_ins.redirect(request["copies"], folder)
        guarded = guard.Guard(folder, request["readable"], request["is_confined"])
        guarded.install()
        if request["traced"]:
            status = trace(channel)
        else:
            sys.path.insert(0, script_folder)
            attempts.serve(channel, guarded, request["preload"])
            status = 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)


def limit(limits: dict[str, int]) -> None:
    for name, most in limits.items():
        try:
            resource.setrlimit(getattr(resource, name), (most, most))
        except (OSError, ValueError):  # A lower limit is already in force.
            pass


def unmask(script_folder: str, startup_modules: list[str]) -> None:
    """Forgets all preloaded modules if a student's file hides one, since they hold each other."""
    own = {name[:-3] for name in os.listdir(script_folder) if name.endswith(".py")}
    if any(name in sys.modules for name in own.difference(startup_modules)):
        for name in sys.modules.keys() - {*startup_modules, *sys.builtin_module_names}:
            del sys.modules[name]


def trace(channel: int) -> int:
    """Runs one traced job, and gives the exit status that plain Python would."""
    stand_ins.open_streams()
    status = 0
    # The server's own is frozen, so what the script left in it would never be finalised.
    script = sys.modules["__main__"] = type(sys)("__main__")
    vars(script).update(__builtins__=sys.modules["builtins"], __annotations__={})
    try:
        session.main(channel)
    except SystemExit as leaving:
        status = stand_ins.status_of(leaving)
    del script
    renewal.shut_down(["__main__"])
    return status
