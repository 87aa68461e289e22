"""The fork server: a warm interpreter that forks a guarded child for each run.

A request is a line of JSON that carries the child's channel and three streams as descriptors.
The answer is the child's process id and, when it has ended, its wait status.
"""

from __future__ import annotations

import _socket
import gc
import json
import os
import resource  # noqa: F401
import select
import signal
import sys
from typing import Any

# Every child inherits what is loaded here.
from . import child, session, stand_ins, system  # noqa: F401

DESCRIPTORS = 4
INT_BYTES = 4


def main(channel: int) -> None:
    # macOS cannot make a pipe and close it on exec in one step, so another thread's may have come along.
    os.closerange(3, channel)
    os.closerange(channel + 1, 1024)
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
            child.preload([name for name in request["preload"] if name not in system.UNSAFE_TO_FORK])
            gc.freeze()
            pid = os.fork()
            if pid == 0:
                try:
                    signal.set_wakeup_fd(-1)
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    close([control.detach(), child_ended, wakeup])
                    take_over(descriptors[1:])
                    child.preload([name for name in request["preload"] if name in system.UNSAFE_TO_FORK])
                    child.become_child(folder, request, descriptors[0])
                finally:
                    os._exit(1)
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


def take_over(streams: list[int]) -> None:
    os.setpgid(0, 0)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    close(streams)
