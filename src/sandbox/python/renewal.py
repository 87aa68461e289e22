"""Ending a run as the interpreter would, and making its process as good as new for the next."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys
from operator import is_
from types import ModuleType
from typing import Any

from . import stand_ins, system


def shut_down(modules: list[str]) -> None:
    """Does what the interpreter would at its end, as far as a program can tell."""
    threading: Any = sys.modules.get("threading")
    if threading and threading.active_count() > 1:
        threading._shutdown()
    atexit._run_exitfuncs()
    stand_ins.flush_streams()
    for name in modules:
        sys.modules.pop(name, None)
    gc.collect()
    stand_ins.flush_streams()


class Snapshot:
    """The process before any run."""

    def __init__(self, folder: str, imports: list[str]) -> None:
        self.folder = folder
        # A program may close its streams, as `open(0).read()` does.
        self.streams = [os.dup(descriptor) for descriptor in range(3)]
        self.working_folder = os.getcwd()
        self.recursion_limit = sys.getrecursionlimit()
        sys.modules.pop("__main__", None)
        self.modules = set(sys.modules)
        self.lists: list[tuple[Any, Any]] = [(found, list(found)) for found in (sys.path, sys.meta_path)]
        self.restored = [(vars(module), dict(vars(module))) for module in (sys, builtins)]
        used = [vars(sys.modules[name]) for name in (sys.modules.keys() & imports) - {"sys", "builtins"}]
        self.watched = [(space, list(space.values())) for space in (*used, vars(os.environ)["_data"])]
        atexit._clear()

    def open_streams(self) -> None:
        for descriptor, stream in enumerate(self.streams):
            os.dup2(stream, descriptor)
        stand_ins.open_streams()

    def own_modules(self) -> list[str]:
        """Those that came from the scratch folder. New libraries are kept, to be imported once."""
        new = sys.modules.keys() - self.modules
        own = sorted(name for name in new if name == "__main__" or self.is_own(sys.modules[name]))
        self.modules.update(new.difference(own))
        return own

    def is_own(self, module: Any) -> bool:
        space = getattr(module, "__dict__", {})
        place = space.get("__file__") or getattr(space.get("__path__"), "_path", None)
        places = place if isinstance(place, list) else [place]
        # A test may put a mock in a module's place.
        return not isinstance(module, ModuleType) or any(self.folder in str(one) for one in places)

    def restore(self) -> bool:
        """Returns whether that made the process as good as a fresh one."""
        for space, before in self.restored:
            space.update(before)
            if len(space) > len(before):
                for name in space.keys() - before.keys():
                    del space[name]
        for found, items in self.lists:
            found[:] = items
        sys.setrecursionlimit(self.recursion_limit)
        if linecache := sys.modules.get("linecache"):
            linecache.clearcache()
        stand_ins.reset_clock()
        gc.freeze()
        is_alone = not system.has_threads()
        is_at_home = os.getcwd() == self.working_folder
        return is_alone and is_at_home and all(is_unchanged(*watched) for watched in self.watched)


def is_unchanged(space: dict[Any, Any], before: list[Any]) -> bool:
    """A package may have gained submodules."""
    now = list(space.values())
    added = now[len(before) :]
    return len(now) >= len(before) and all(map(is_, now, before)) and set(map(type, added)) <= {ModuleType}
