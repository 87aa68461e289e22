"""Runs the script with no probes, beside the traced run: see `lookahead.py`.

Both run at once, so this one may do nothing but work and print. It gives up at anything else.
"""

from __future__ import annotations

import builtins
import os
import sys
from _frozen_importlib_external import SourceFileLoader

from . import channel, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

QUIET_MODULES = frozenset(
    """__future__ abc array bisect calendar cmath collections copy csv dataclasses datetime decimal enum
    fractions functools hashlib heapq itertools json math numbers operator pprint random re statistics string
    sys textwrap time timeit typing unicodedata""".split()
)
# With these a program paces its output, prints past `sys.stdout.write`, could tell the two runs apart,
# or would catch an error that only this one's limits raise.
TELLING_NAMES = frozenset(
    """sleep buffer detach fileno isatty reconfigure encoding errors __stdout__ modules getrecursionlimit
    MemoryError RecursionError RuntimeError Exception BaseException""".split()
)
# This run gets its answers at once, so it must not time them.
CLOCKS, READERS = {"time", "datetime", "timeit"}, {"input", "stdin"}
QUIET_EVENTS = (
    *("array.", "builtins.id", "builtins.input", "code.", "compile", "cpython.", "function.", "import"),
    *("marshal.", "object.", "os.listdir", "sys._getframe"),
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def main(descriptor: int) -> None:
    channel.descriptor = descriptor
    arguments, seed, prompt_mark, limits = channel.ask(())
    sys.argv[:] = map(os.fsdecode, arguments)
    path = os.path.join(os.getcwd(), sys.argv[0])
    __import__("random").seed(seed)
    system.limit(dict(limits), list)
    _connect(prompt_mark)
    folder = os.path.dirname(os.path.realpath(path))
    # The script would get a file of that name, where this run has the library already.
    if any(name.partition(".")[0] in sys.modules for name in os.listdir(folder) if name != "__main__.py"):
        _give_up()
    if not getattr(sys.flags, "safe_path", False):
        sys.path.insert(0, folder)
    _guard(path, folder)
    space = vars(sys.modules["__main__"])
    space.update(__loader__=SourceFileLoader("__main__", path), __file__=path, __cached__=None)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    exec(code, space)


def _give_up(*_: object) -> Any:
    os._exit(1)


def _connect(prompt_mark: str) -> None:
    stdout: Any = sys.stdout
    stdout.reconfigure(encoding="utf-8", errors="strict", newline="\n", write_through=False)
    vars(sys.stderr)["write"] = _give_up
    if prompt_mark:
        plain_input = input
        vars(builtins)["input"] = lambda _="", /: plain_input(prompt_mark)


def _guard(script: str, folder: str) -> None:
    plain_import = builtins.__import__
    sys.dont_write_bytecode = True
    names: set[str] = set()

    def is_telling(code: CodeType) -> bool:
        names.update(_names_in(code))
        with open(code.co_filename, "rb") as file:
            catches_all = b"except:" in b"".join(file.read().split())
        return catches_all or bool(names & TELLING_NAMES or (names & CLOCKS and names & READERS))

    def is_students(path: str) -> bool:
        return path == script or os.path.dirname(path) == folder

    def guarded_import(name: str, *arguments: Any, **options: Any) -> Any:
        is_quiet = name.partition(".")[0] in QUIET_MODULES or os.path.isfile(f"{folder}/{name}.py")
        if not is_quiet and is_students(sys._getframe(1).f_code.co_filename):
            _give_up()
        return plain_import(name, *arguments, **options)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec":
            is_quiet = not is_students(arguments[0].co_filename) or not is_telling(arguments[0])
        elif event == "open":
            path, _, flags = arguments
            is_file = type(path) is not int and (os.path.isfile(path) or not os.path.exists(path))
            is_quiet = is_file and not flags & WRITING
        else:
            is_quiet = event.startswith(QUIET_EVENTS)
        if not is_quiet:
            _give_up()

    vars(builtins)["__import__"] = guarded_import
    sys.addaudithook(audit)


def _names_in(code: CodeType) -> set[str]:
    inner = (constant for constant in code.co_consts if type(constant) is type(code))
    return set(code.co_names).union(*map(_names_in, inner))
