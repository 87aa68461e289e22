"""What every runner's driver shares: finding the code, choosing tests, and telling the host of each.

The text of a runner's own file follows this one's, so that the two make one driver.
"""

from __future__ import annotations

import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A sandbox makes its scratch folder the home folder.
SCRATCH = os.environ["HOME"] + os.sep
ORDERS: dict[str, dict[str, Any]] = {}
ABSENT = object()


class Course:
    """One run of a file of tests. A survey lists them all, then sends each verdict in a lap of its own.

    Any other run gives one verdict: that of the test `wanted`, or else of the file as a whole.
    """

    def __init__(self, host: Any, argument: str) -> None:
        self.host = host
        # A literal, because a student's file could hide `json`.
        self.orders = ORDERS.get(argument) or ORDERS.setdefault(argument, eval(argument))
        self.is_survey: bool = self.orders["survey"]
        self.is_traced = not hasattr(host, "lap")
        self.script_folder = sys.path.pop(0)
        self.script, self.file = self.place(self.orders["script"]), self.place(self.orders["file"])
        self.students = {self.place(name) for name in self.orders["students"]}
        self.aliases: list[str] = self.orders["aliases"]
        self.patches: list[tuple[dict[str, Any], str, Any]] = []
        self.queue: list[int] = []
        self.wanted: int | None = None
        self.outcome: str | None = None
        self.has_ruled = self.has_loaded_script = self.has_listed = False
        # How many subprocesses the running test has started.
        self.children = 0
        self.counting = sys.gettrace()

    def place(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.script_folder, name))

    def __enter__(self) -> Course:
        """Until now nothing of the student's could be imported, so a runner can be loaded safely."""
        roots = [package_root(self.script), package_root(self.file), os.getcwd()]
        sys.path[:0] = dict.fromkeys(roots)
        near = [self.script_folder, os.path.dirname(self.file), os.path.dirname(self.script_folder)]
        sys.path += [folder for folder in near if (folder + os.sep).startswith(SCRATCH)]
        sys.meta_path.append(self)
        self.plain_get_code = SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda loader, name: self.get_code(loader, name)  # type: ignore
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _entry: object) -> bool:
        self.queue = []
        if error and not self.has_ruled:
            self.fail(error)
        if not self.has_ruled and (self.outcome or self.wanted is None):
            self.host.report(self.outcome or "passed")
        SourceFileLoader.get_code = self.plain_get_code  # type: ignore[method-assign]
        sys.meta_path.remove(self)
        for space, name, before in reversed(self.patches):
            if before is ABSENT:
                del space[name]
            else:
                space[name] = before
        return True

    def patch(self, module: object, name: str, value: object) -> None:
        self.patches.append((vars(module), name, vars(module).get(name, ABSENT)))
        vars(module)[name] = value

    def get_code(self, loader: Any, name: str) -> Any:
        if loader.path.startswith(SCRATCH):
            path = os.path.normpath(loader.path)
            self.has_loaded_script |= path == self.script
            if path not in self.students:
                self.host.mark_test(path)
            if sys.gettrace() is None:
                sys.settrace(self.counting)
        return self.plain_get_code(loader, name)

    def code_at(self, path: str, name: str = "__main__") -> Any:
        return SourceFileLoader(name, os.path.abspath(path)).get_code(name)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Course sites rename what students hand in, so the script answers to a name that nothing has.

        Of several it takes the last, since libraries are imported first.
        """
        if name not in self.aliases or not all(
            map(self.is_found, self.aliases[self.aliases.index(name) + 1 :])
        ):
            return None
        self.aliases = []
        spec = ModuleSpec(name, SourceFileLoader(name, self.script), origin=self.script)
        spec.has_location = True
        return spec

    def is_found(self, name: str) -> bool:
        return any(finder.find_spec(name, None) for finder in sys.meta_path if finder is not self)

    def load(self, path: str, name: str = "") -> Any:
        """Imports a file, as a part of its package if it is in one."""
        dotted = os.path.splitext(path[len(package_root(path)) + 1 :])[0].replace(os.sep, ".")
        if not name and package_root(path) != os.path.dirname(path):
            return __import__(dotted, fromlist=["*"])
        module = sys.modules[name or dotted] = type(sys)(name or dotted)
        vars(module).update(__file__=path, __builtins__=sys.modules["builtins"])
        exec(self.code_at(path, module.__name__), vars(module))
        return module

    def text(self) -> str:
        with open(self.file, encoding="utf-8", errors="replace") as file:
            return file.read()

    def choose(self, tests: list[tuple[str, str, str]]) -> list[int]:
        """Takes each test's name, what it gives and what it expects, and says which to run."""
        self.has_listed, self.children = True, 0
        first, last, names = 0, len(tests) - 1, [test[0] for test in tests]
        if self.is_survey:
            for test in tests:
                self.host.report("\0".join(test))
            self.host.lap()
        elif (wanted := self.orders["wanted"]) != "":
            self.wanted = last = names.index(wanted) if isinstance(wanted, str) else wanted
            first = last if self.orders["alone"] else 0
        left_out = set(self.orders["left_out"]) - {self.wanted}
        self.queue = [index for index in range(first, min(last + 1, len(tests))) if index not in left_out]
        return list(self.queue)

    @property
    def is_watched(self) -> bool:
        """Whether the running test's verdict is asked for."""
        return self.is_survey or not self.queue or self.queue[0] == self.wanted

    def note(self, outcome: str) -> None:
        if self.is_watched and self.outcome in (None, "skipped"):
            self.outcome = outcome

    def fail(self, error: BaseException, is_assertion: bool = False) -> None:
        if not self.is_watched or self.outcome in ("wrong", "crashed"):
            return
        self.note("wrong" if is_assertion or isinstance(error, AssertionError) else "crashed")
        if self.is_survey and (fault := self.fault_in(error)):
            self.give_up(fault)
        entry = error.__traceback__
        while entry and not entry.tb_frame.f_code.co_filename.startswith((SCRATCH, "the example", "<test>")):
            entry = entry.tb_next
        # The traceback starts at the test, rather than deep in its runner.
        self.host.fail(error.with_traceback(entry or error.__traceback__))

    def end_test(self) -> None:
        if self.is_watched:
            self.host.report(self.outcome or "passed")
            self.has_ruled = not self.is_survey
        if self.is_survey:
            self.host.lap()
        self.outcome, self.children = None, 0
        del self.queue[:1]

    def give_up(self, reason: str) -> None:
        """Says why the tests cannot be run."""
        self.host.report(f"fault: {reason}")

    def fault_in(self, error: BaseException) -> str | None:
        """Why an error is not the student's doing, if it is not."""
        files, entry = {os.path.normpath(str(getattr(error, "filename", "")))}, error.__traceback__
        while entry:
            files.add(os.path.normpath(entry.tb_frame.f_code.co_filename))
            entry = entry.tb_next
        name, script = os.path.basename(self.file), os.path.basename(self.script)
        if not self.students.isdisjoint(files):
            return None
        if isinstance(error, ModuleNotFoundError):
            return f"{name} needs {error.name}, which this Python lacks and no file here provides"
        if isinstance(error, SyntaxError) and str(error.filename).startswith(SCRATCH):
            name = os.path.basename(str(error.filename))
            return f"{name} has a syntax error on line {error.lineno}: {error.msg}"
        said = f"{type(error).__name__}: {error}".replace(SCRATCH, "")
        if not self.has_listed and not self.has_loaded_script:
            return f"{name} failed before it ran {script}, with {said}"
        if not self.has_listed and not any(file.startswith(SCRATCH) for file in files):
            return f"the tests in {name} could not be read, because of {said}"
        return None


def package_root(path: str) -> str:
    folder = os.path.dirname(path)
    while folder.startswith(SCRATCH) and os.path.exists(os.path.join(folder, "__init__.py")):
        folder = os.path.dirname(folder)
    return folder
