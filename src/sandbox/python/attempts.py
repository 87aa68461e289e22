"""Untraced runs that only count lines, one after another for as long as none leaves a mark."""

from __future__ import annotations

import builtins
import json
import os
import sys
from _frozen_importlib_external import SourceFileLoader
from collections import defaultdict
from functools import cache, lru_cache
from itertools import islice
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any, Callable, NoReturn

from . import guard, renewal, stand_ins, system

Trace = Callable[[FrameType, str, Any], Any]
MANY_TURNS = 100
TEST_CODE = "<test>"
real_input = builtins.input


@lru_cache(maxsize=2048)
def compiled(source: str | bytes, file_name: str, mode: str) -> CodeType:
    if isinstance(source, bytes) and file_name.lower().endswith(".ipynb"):
        from . import notebook

        return notebook.compile_untraced(source.decode(), file_name)
    return compile(source, file_name, mode, dont_inherit=True)


@cache
def driver_of(source: str) -> Callable[[Attempt, str], None]:
    namespace: dict[str, Any] = {"__name__": "driver"}
    exec(compile(source, "<rootward driver>", "exec"), namespace)
    drive: Callable[[Attempt, str], None] = namespace["drive"]
    return drive


class NotedInput:
    """Notes where in the output each prompt lies."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    def __call__(self, prompt: object = "", /) -> str:
        stand_ins.flush_streams()
        start = os.lseek(1, 0, os.SEEK_CUR)
        try:
            return real_input(prompt)
        finally:
            self.attempt.prompts.append((start, os.lseek(1, 0, os.SEEK_CUR)))

    def __repr__(self) -> str:
        # A program that forgets the brackets prints this.
        return repr(real_input)


class Attempt:
    """One run. It is also the host that a test's driver expects."""

    def __init__(self, request: dict[str, Any], guarded: guard.Guard, channel: int) -> None:
        self.request = request
        self.guarded = guarded
        self.channel = channel
        self.path = os.path.abspath(request["script"])
        self.hits: dict[str, dict[int, int]] = {}
        self.raises: dict[str, dict[int, int]] = {}
        self.counters: dict[str, Trace | None] = {}
        self.budget: int = request["budget"]
        self.status = 0
        self.failure: dict[str, Any] | None = None

    @property
    def script(self) -> CodeType:
        with open(self.path, "rb", buffering=0) as file:
            return compiled(file.read(), self.path, "exec")

    def load(self, name: str) -> ModuleType:
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__file__=self.path, __builtins__=builtins)
        exec(self.script, vars(module))
        return module

    def compile(self, _file_name: str, text: str, mode: str) -> CodeType:
        return compiled(text, TEST_CODE, mode)

    def mark_test(self, path: str) -> None:
        """Nothing is blamed here, so test code needs no mark."""

    def report(self, text: str) -> None:
        self.reports.append(text)

    def fail(self, exception: BaseException) -> None:
        frames, entry = [], exception.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename.startswith(self.guarded.folder):
                frames.append(entry)
            entry = entry.tb_next
        try:
            message = str(exception)[:2000].encode(errors="replace").decode()
        except Exception:  # The student's own __str__ failed.
            message = ""
        name, places = type(exception).__name__, [place_of(entry) for entry in frames[-20:]]
        self.failure = self.failure or {"type_name": name, "message": message, "frames": places}
        self.guarded.consider(exception)

    def lap(self) -> None:
        """Sends what has happened so far, and starts afresh: a runner does this between its tests."""
        stand_ins.flush_streams()
        self.send(is_last=False)
        self.start(self.request["seconds"])

    def counter(self, file: str) -> Trace:
        hits = self.hits[file] = defaultdict(int)
        raises = self.raises[file] = defaultdict(int)
        budget = self.budget

        def count(_frame: FrameType, event: str, _: object) -> None:
            if event == "line":
                self.steps += 1
                if self.steps > budget:
                    self.overrun()

        def count_by_line(frame: FrameType, event: str, _: object) -> None:
            if event == "line":
                hits[frame.f_lineno] += 1
                self.steps += 1
                if self.steps > budget:
                    self.overrun()
            elif event == "exception":
                raises[frame.f_lineno] += 1

        return count_by_line if self.request["wants_lines"] else count

    def on_call(self, frame: FrameType, _event: str, _: object) -> Trace | None:
        try:
            return self.counters[frame.f_code.co_filename]
        except KeyError:
            file = frame.f_code.co_filename
            is_own = file.startswith(self.guarded.folder) or file == TEST_CODE
            return self.counters.setdefault(file, self.counter(file) if is_own else None)

    def overrun(self) -> None:
        if not self.request["outlives_budget"]:
            self.abandon()
        sys.settrace(None)

    def start(self, seconds: float) -> None:
        self.steps = 0
        self.prompts: list[tuple[int, int]] = []
        self.reports: list[str] = []
        self.failure = None
        self.guarded.refused = None
        for counts in (*self.hits.values(), *self.raises.values()):
            counts.clear()
        system.allow_time(seconds, self.abandon)
        sys.settrace(self.on_call)

    def run(self) -> None:
        sys.argv = [self.request["script"], *self.request["arguments"]]
        builtins.input = NotedInput(self)
        if seed := getattr(sys.modules.get("random"), "seed", None):
            seed(self.request["seed"])
        drive = self.request["driver"] and driver_of(self.request["driver"])
        self.start(self.request["seconds"] + self.request["seconds_to_load"])
        try:
            if drive:
                sys.modules["__main__"] = ModuleType("__main__")
                drive(self, self.request["argument"])
            else:
                self.load("__main__")
        except SystemExit as leaving:
            self.status = stand_ins.status_of(leaving)
        except BaseException as exception:
            self.status = 1
            self.fail(exception)

    def abandon(self, *_: object) -> NoReturn:
        """Ends the process, since a bare `except` would swallow any exception."""
        sys.settrace(None)
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)
        stand_ins.flush_streams()
        frame: Any = sys._getframe()
        while frame and frame.f_code.co_filename not in self.hits:
            frame = frame.f_back
        turns = self.hits[frame.f_code.co_filename].get(frame.f_lineno, 0) if frame else 0
        self.send(exhausted=True, input_left=True, looped_early=turns > MANY_TURNS)
        os._exit(0)

    def send(self, is_last: bool = True, **facts: bool) -> None:
        lines = [
            (file, line, count, self.raises[file].get(line, 0))
            for file, hits in self.hits.items()
            for line, count in hits.items()
            if line
        ]
        reply = {
            "steps": self.steps,
            "lines": lines,
            "failure": self.failure,
            "status": self.status,
            "prompts": self.prompts,
            "reports": self.reports,
            "refused": self.guarded.refused,
            "missed": self.guarded.missed,
            "printed": None if is_last else os.lseek(1, 0, os.SEEK_CUR),
            **facts,
        }
        data = json.dumps(reply).encode() + b"\n"
        while data:
            data = data[os.write(self.channel, data) :]


def place_of(entry: TracebackType) -> dict[str, Any]:
    """Python keeps the failing instruction's lines and byte columns from 3.11."""
    code = entry.tb_frame.f_code
    positions: Any = getattr(code, "co_positions", list)()
    found = next(islice(positions, max(entry.tb_lasti, 0) // 2, None), None)
    extent = found if found and None not in found else None
    return {"file": code.co_filename, "line": entry.tb_lineno or 0, "extent": extent}


def has_input_left() -> bool:
    try:
        return bool(sys.stdin.read().strip())
    except Exception:  # The program closed or replaced it.
        return False


def compile_modules_once(folder: str) -> None:
    plain_get_code = SourceFileLoader.get_code

    def get_code(loader: Any, name: str) -> CodeType | None:
        if not loader.path.startswith(folder):
            return plain_get_code(loader, name)
        return compiled(loader.get_data(loader.path), loader.path, "exec")

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def serve(channel: int, guarded: guard.Guard, imports: list[str]) -> None:
    compile_modules_once(guarded.folder)
    stand_ins.leave_room(frames_to_come=3)
    fresh = renewal.Snapshot(guarded.folder, imports)
    request: dict[str, Any] = {}
    with open(channel, "rb", closefd=False) as requests:
        for line in requests:
            # A request leaves out a driver that is the same as the last.
            request.update(json.loads(line))
            fresh.open_streams()
            attempt = Attempt(request, guarded, channel)
            attempt.run()
            renewal.shut_down(fresh.own_modules())
            sys.settrace(None)
            system.allow_time(0, attempt.abandon)
            input_left, untouched = has_input_left(), not guarded.changed
            reusable = fresh.restore() and not guarded.refused
            attempt.send(input_left=input_left, reusable=reusable, untouched=untouched)
            guarded.forget()
            if not reusable:
                return
