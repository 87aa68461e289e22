"""The ways other than `import` in which tests start a script: runpy, exec and a subprocess.

Each runs the script in the tests' own process, where it is guarded, counted and traced.
"""

from __future__ import annotations

import builtins
import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .course import SCRATCH, Course

PIPE, STDOUT, DEVNULL = -1, -2, -3
PYTHON = re.compile(r"py(thon[\d.]*)?(\.exe)?")


def watch_launches(course: Course) -> None:
    uses = course.orders["uses"]
    if "runpy" in uses:
        course.patch(__import__("runpy"), "compile", lambda _source, path, _mode: course.code_at(path))
    if "exec(" in uses:
        watch_exec(course)
    if "subprocess" in uses or "popen" in uses:
        subprocess = __import__("subprocess")
        plain = subprocess.Popen

        class Popen(plain):  # type: ignore[valid-type, misc]
            def __new__(cls, args: Any, *rest: Any, **options: Any) -> Any:
                child = Child(course, args, **options)
                return child if child.script else plain(args, *rest, **options)

        course.patch(subprocess, "Popen", Popen)


def watch_exec(course: Course) -> None:
    plain_exec, plain_compile = builtins.exec, builtins.compile
    with open(course.script, encoding="utf-8-sig", errors="replace") as file:
        text = file.read()

    def is_script(source: object) -> bool:
        return (
            isinstance(source, str)
            and source == text
            and sys._getframe(2).f_code.co_filename.startswith(SCRATCH)
        )

    def execute(source: Any, *spaces: Any, **options: Any) -> None:
        caller = sys._getframe(1)
        code = course.code_at(course.script) if is_script(source) else source
        plain_exec(code, *(spaces or (caller.f_globals, caller.f_locals)), **options)

    def compile_text(source: Any, *rest: Any, **options: Any) -> Any:
        if is_script(source):
            return course.code_at(course.script)
        return plain_compile(
            source, *rest, **(options if len(rest) > 3 else {**options, "dont_inherit": True})
        )

    course.patch(builtins, "exec", execute)
    course.patch(builtins, "compile", compile_text)


class Child:
    """Stands for a `Popen` of Python on a script in the copy. It runs once its result is asked for."""

    def __init__(self, course: Course, args: Any, shell: bool = False, **options: Any) -> None:
        self.course, self.args, self.options = course, args, options
        self.folder = os.path.abspath(options.get("cwd") or ".")
        self.returncode: int | None = None
        self.pid = os.getpid()
        self.typed, self.redirected = "", dict[str, str]()
        words = [args] if isinstance(args, (str, os.PathLike)) else args
        self.words = self.split(os.fsdecode(words[0])) if shell else [os.fsdecode(word) for word in words]
        self.script = self.find_script()
        if self.script:
            self.files = [__import__("tempfile").TemporaryFile() for _ in range(3)]
            self.stdin = self.opened(0, "w") if options.get("stdin") == PIPE else None

    def split(self, command: str) -> list[str]:
        """Of the shell it knows quotes, `<`, `>`, `2>&1` and `echo ... |`. Anything else gives no words."""
        if command.endswith("2>&1"):
            command, self.options["stderr"] = command[:-4], STDOUT
        reader = __import__("shlex").shlex(command, posix=True, punctuation_chars=True)
        reader.whitespace_split, reader.commenters = True, ""
        reader.escape = reader.escape.replace(os.sep, "")
        words: list[str] = list(reader)
        if words[:1] == ["echo"] and "|" in words:
            end = words.index("|")
            self.typed, words = " ".join(words[1:end]).replace("\\n", "\n") + "\n", words[end + 1 :]
        while len(words) > 2 and words[-2] in ("<", ">"):
            self.redirected[words[-2]], words = os.path.join(self.folder, words[-1]), words[:-2]
        return [] if {"|", "||", "&&", ";", "&", "<", ">", ">>"}.intersection(words) else words

    def find_script(self) -> str | None:
        if self.words and PYTHON.fullmatch(os.path.basename(self.words[0])):
            del self.words[0]
            while self.words[:1] in (["-u"], ["-B"], ["-3"]):
                del self.words[0]
            if self.words[:1] == ["-m"] and len(self.words) > 1:
                self.words[:2] = [self.words[1].replace(".", os.sep) + ".py"]
        path = os.path.normpath(os.path.join(self.folder, *self.words[:1]))
        if path.endswith(".py") and path.startswith(SCRATCH):
            return (
                path
                if os.path.isfile(path)
                else self.course.script
                if self.course.orders["is_renamed"]
                else None
            )
        return None

    def opened(self, number: int, mode: str) -> Any:
        is_text = any(self.options.get(name) for name in ("text", "universal_newlines", "encoding", "errors"))
        codec: Any = {name: self.options.get(name) for name in ("encoding", "errors") if is_text}
        return open(os.dup(self.files[number].fileno()), mode if is_text else mode + "b", **codec)

    def __getattr__(self, name: str) -> Any:
        if name not in ("stdout", "stderr"):
            raise AttributeError(name)
        self.wait()
        stream = self.opened(1 + (name == "stderr"), "r") if self.options.get(name) == PIPE else None
        return vars(self).setdefault(name, stream)

    def communicate(self, input: Any = None, timeout: object = None) -> tuple[Any, Any]:
        if self.stdin and not self.stdin.closed:
            with self.stdin:
                input and self.stdin.write(input)
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def wait(self, timeout: object = None) -> int:
        if self.returncode is None:
            self.returncode = self.run()
        return self.returncode

    poll = wait

    def kill(self, *_: object) -> None:
        """It has either ended or not begun."""

    terminate = send_signal = kill

    def __enter__(self) -> Child:
        return self

    def __exit__(self, *_: object) -> None:
        for stream in (self.stdin, vars(self).get("stdout"), vars(self).get("stderr"), *self.files):
            stream and stream.close()

    def connect(self) -> None:
        if self.stdin and not self.stdin.closed:
            self.stdin.flush()
        os.write(self.files[0].fileno(), self.typed.encode())
        self.files[0].seek(0)
        for number, (name, sign) in enumerate([("stdin", "<"), ("stdout", ">"), ("stderr", "")]):
            given = self.options.get(name)
            if sign in self.redirected:
                with open(self.redirected[sign], "w" if number else "r") as file:
                    os.dup2(file.fileno(), number)
            elif given in (PIPE, DEVNULL) or (given is None and number == 0):
                os.dup2(self.files[number].fileno(), number)
            elif given is not None:
                os.dup2(1 if given == STDOUT else given if isinstance(given, int) else given.fileno(), number)

    def run(self) -> int:
        """Gives the script streams, modules, a folder and chance of its own, then takes them back."""
        chance = __import__("random")
        seed, state = chance.getrandbits(64), chance.getstate()
        kept = {name: getattr(sys, name) for name in ("stdin", "stdout", "stderr", "argv", "path")}
        folder, environment, modules = os.getcwd(), dict(os.environ), take_own_modules()
        streams: list[Any] = []
        descriptors = [os.dup(number) for number in range(3)]
        try:
            flush([sys.__stdout__])
            self.connect()
            sys.stdin, sys.stdout, sys.stderr = streams = [standard_stream(number) for number in range(3)]
            sys.argv, sys.path = list(self.words), [os.path.dirname(self.script or ""), *sys.path]
            os.chdir(self.folder)
            os.environ.update(self.options.get("env") or {})
            chance.seed(seed)
            return self.execute()
        finally:
            take_own_modules()
            __import__("gc").collect()
            flush(streams)
            for number, descriptor in enumerate(descriptors):
                os.dup2(descriptor, number)
                os.close(descriptor)
            for file in self.files:
                file.seek(0)
            vars(sys).update(kept)
            sys.modules.update(modules)
            os.chdir(folder)
            if os.environ != environment:
                os.environ.clear()
                os.environ.update(environment)
            chance.setstate(state)

    def execute(self) -> int:
        self.course.children += 1
        self.course.host.report("child: 0")
        try:
            self.course.load(self.script or "", "__main__")
        except SystemExit as leaving:
            if leaving.code is None or isinstance(leaving.code, int):
                return (leaving.code or 0) & 0xFF
            print(leaving.code, file=sys.stderr)
            return 1
        except Exception as error:
            if isinstance(error, EOFError) and self.stdin and not self.stdin.closed:
                self.course.give_up("the tests talk to the script turn by turn, which rootward cannot follow")
            self.course.host.report(f"child: {self.course.children}")
            is_to_blame = (
                self.course.is_watched and self.course.orders["crashed_child"] == self.course.children
            )
            if self.course.is_traced and is_to_blame:
                # The crash says more than the assertion that it leads to.
                self.course.fail(error)
                raise KeyboardInterrupt from None
            sys.__excepthook__(type(error), error, error.__traceback__)
            return 1
        return 0


def standard_stream(number: int) -> Any:
    buffering = 1 if number == 2 else -1
    newline = "\n" if number or os.linesep == "\n" else None
    stream: Any = open(number, "w" if number else "r", buffering, "utf-8", newline=newline, closefd=False)
    stream.buffer.raw.name = ["<stdin>", "<stdout>", "<stderr>"][number]
    return stream


def flush(streams: list[Any]) -> None:
    for stream in streams:
        if not stream.closed:
            stream.flush()


def take_own_modules() -> dict[str, Any]:
    def is_own(module: object) -> bool:
        return str(getattr(module, "__dict__", {}).get("__file__")).startswith(SCRATCH)

    own = [name for name, module in sys.modules.items() if name == "__main__" or is_own(module)]
    return {name: sys.modules.pop(name) for name in own}
