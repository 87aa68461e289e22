"""Runs one script as `python script.py` would, with the tracer attached."""

from __future__ import annotations

import builtins
import os
import sys
from _frozen_importlib_external import SourceFileLoader, spec_from_file_location
from _thread import get_ident

from . import (
    channel,
    libraries,
    loading,
    pictures,
    postmortem,
    probes,
    secrets,
    stopping,
    system,
    versions,
    watching,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

# A short run sends each record at once, so that even a segmentation fault loses nothing.
EAGER_ENTRIES = 1500
# A shorter run is over before a second interpreter could overtake it.
LONG_RUN_ENTRIES = 400_000


class Host:
    """What a test driver may ask of the tracer: see `Driver`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.script: CodeType | None = None

    def load(self, name: str) -> ModuleType:
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(__file__=self.path, __builtins__=builtins)
        pictures.student_modules.add(name)
        assert self.script is not None
        exec(self.script, vars(module))
        return module

    def compile(self, file_name: str, text: str, mode: str) -> CodeType:
        return loading.compile_traced(text, file_name, mode, is_test=True)

    def mark_test(self, path: str) -> None:
        loading.test_files.add(os.path.realpath(path))

    def fail(self, error: BaseException) -> None:
        postmortem.fail(error)

    def report(self, text: str) -> None:
        channel.send(("report", text))


def main(descriptor: int) -> None:
    channel.descriptor, probes.main_thread = descriptor, get_ident()
    stopping.listen()
    hello = "hello", sys.version_info[0], sys.version_info[1], os.environ.get("PYTHONHASHSEED")
    arguments, module, driver, driver_argument, looks_ahead, *orders = channel.ask(hello)
    path = _become_script([os.fsdecode(argument) for argument in arguments], module)
    _attach(*orders)
    if looks_ahead and not loading.is_notebook(path):
        watching.keep_output()
        probes.after_flush.append(_look_ahead)
    space = vars(sys.modules["__main__"])
    try:
        try:
            code = loading.compile_file(path)
            if driver is None:
                _leave_room_for_probes()
                if module and module != "__main__":
                    _import_package(module, path, space)
                exec(code, space)
            else:
                _drive(driver, driver_argument, path, code)
        except SystemExit:
            _finish(space)
            raise
        return _finish(space)
    except SystemExit:
        raise
    except BaseException as caught:
        error = caught
    _crash(error)


def _attach(seed: int, step_limit: int | None, is_own_run: bool, wait: float | None, asks: bool) -> None:
    if step_limit is None:
        probes.eager_until = EAGER_ENTRIES
    else:
        stopping.step_limit = step_limit
    # A known seed lets the run be repeated.
    adjustments = {**libraries.ADJUSTMENTS, "random": lambda space: space["seed"](seed)}
    # In any other run, what is typed is a test's input.
    if is_own_run:
        adjustments["getpass"] = secrets.watch_getpass
        system.prepare_own_run()
    loading.watch_imports(adjustments)
    secrets.watch_environment()
    watching.asks_before_changes = asks
    watching.watch()
    if is_own_run and wait is not None:
        stopping.look_for_endless_loops(wait)


def _look_ahead() -> None:
    if probes.sent > LONG_RUN_ENTRIES and watching.printed:
        # Unlike a flush, this must not fail half way, however deep the program is.
        probes.need_depth(30)
        from . import lookahead

        if not lookahead.attend(watching.printed):
            watching.printed = None


def _become_script(arguments: list[str], module: str | None) -> str:
    """`module` is the name given to `-m`, or `__main__` if the script's folder was named instead."""
    path = os.path.join(os.getcwd(), arguments[0])
    loading.folder = os.path.dirname(os.path.realpath(path))
    if versions.HAS_ORIGINAL_ARGV:
        vars(sys)["orig_argv"][1:] = arguments
    if module == "__main__":
        arguments[0] = os.path.dirname(arguments[0])
    elif module:
        arguments[0], loading.folder = path, os.path.realpath(os.getcwd())
    sys.argv[:] = arguments
    if module == "__main__" or not getattr(sys.flags, "safe_path", False):
        sys.path.insert(0, loading.folder)
    space = vars(sys.modules["__main__"])
    space.update(__loader__=SourceFileLoader("__main__", path), __file__=path, __cached__=None)
    return path


def _import_package(module: str, path: str, space: dict[str, Any]) -> None:
    spec: Any = spec_from_file_location(module, path)
    space.update(__spec__=spec, __package__=spec.parent)
    if spec.parent:
        __import__(spec.parent)


def _leave_room_for_probes() -> None:
    """Raises the real recursion limit by our own frames, and by one for a probe."""
    plain_get_limit, plain_set_limit = loading.plain_get_limit, loading.plain_set_limit
    frame: Any = sys._getframe(1)
    extra = 1
    while frame is not None:
        is_run_by_builtin = frame.f_code.co_name == "<module>"
        extra += 1 + (is_run_by_builtin and versions.C_CALLS_COUNT_AS_DEPTH)
        frame = frame.f_back

    def getrecursionlimit() -> int:
        return plain_get_limit() - extra

    def setrecursionlimit(limit: int, /) -> None:
        plain_set_limit(min(limit + extra, 2**31 - 1) if type(limit) is int and 1 < limit < 2**31 else limit)

    setrecursionlimit(plain_get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


def _drive(source: str, argument: str, path: str, script: CodeType) -> None:
    host = Host(path)
    host.script = script
    space: dict[str, Any] = {"__name__": "driver"}
    exec(compile(source, "<rootward driver>", "exec"), space)
    space["drive"](host, argument)


def _finish(space: dict[str, Any]) -> None:
    _wait_for_threads()
    probes.flush()
    if not postmortem.has_failed and not stopping.is_stopped:
        channel.send(("variables", postmortem.variables(space)))
    probes.silence()
    channel.send(("finished",))
    stopping.is_exiting = True


def _wait_for_threads() -> None:
    """As the interpreter is about to, but while they are still traced."""
    shut_down = getattr(sys.modules.get("threading"), "_shutdown", None)
    if shut_down and system.has_threads():
        shut_down()


def _crash(error: BaseException) -> None:
    is_interrupt = isinstance(error, KeyboardInterrupt)
    # The report says where a run was stopped, so Python's traceback would add nothing.
    if not (is_interrupt and stopping.is_stopped and sys.excepthook is sys.__excepthook__):
        postmortem.fail(error, ends_the_run=True)
    _finish({})
    if is_interrupt:
        # Only the interpreter can end the way it does after one: by the signal, once it has shut down.
        sys.excepthook = lambda *_: None
        raise error
    raise SystemExit(1)
