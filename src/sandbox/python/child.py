"""One guarded child: forked by the server, or a fresh interpreter where there is no fork."""

from __future__ import annotations

import gc
import json
import os
import sys
from typing import Any, NoReturn

from . import attempts, guard, renewal, stand_ins, system


def main(channel: int) -> NoReturn:
    """A fresh interpreter has its streams already. It answers the request, so that no more is sent before."""
    with open(channel, "rb", closefd=False) as requests:
        request = json.loads(requests.readline())
    os.write(channel, b"\n")
    stand_ins.move_clocks()
    # On Windows pytest imports colorama, which looks up C functions, and so cannot load under the guards.
    preload(request["preload"] + ["colorama"] * ("pytest" in request["preload"]))
    gc.freeze()
    become_child(os.getcwd(), request, channel)


def preload(names: list[str]) -> None:
    for name in names:
        try:
            __import__(name)
        except Exception:  # The run will meet the same error, in its proper place.
            pass


def become_child(folder: str, request: dict[str, Any], channel: int) -> NoReturn:
    status = 1
    try:
        os.chdir(os.path.join(folder, request["working_folder"]))
        script_folder = os.path.dirname(os.path.abspath(request["script"]))
        guarded = guard.Guard(folder, request["readable"], request["is_confined"])
        system.limit(request["limits"], lambda: list(guarded.changed))
        stand_ins.install()
        unmask(script_folder, request["startup_modules"])
        if request["copies"] is not None:
            stand_ins.redirect(request["copies"], folder)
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


def unmask(script_folder: str, startup_modules: list[str]) -> None:
    """Forgets all preloaded modules if a student's file hides one, since they hold each other."""
    own = {name[:-3] for name in os.listdir(script_folder) if name.endswith(".py")}
    if any(name in sys.modules for name in own.difference(startup_modules)):
        for name in sys.modules.keys() - {*startup_modules, *sys.builtin_module_names}:
            del sys.modules[name]


def trace(channel: int) -> int:
    """Runs one traced job, and gives the exit status that plain Python would."""
    from . import session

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
