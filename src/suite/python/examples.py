"""Lets doctest run examples. A test is one that shows something, with the silent ones before it."""

from __future__ import annotations

import io
import os
import re
import sys
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .course import Course


def drive(host: Any, argument: str) -> None:
    course = Course(host, argument)
    import doctest

    with course:
        text = course.text()
        written = [] if course.file == course.script else parsed(course.file, text)
        shown, sys.stdout = sys.stdout, io.StringIO()
        try:
            script = course.load(course.script)
        finally:
            sys.stdout = shown
        if course.file == course.script:
            found = doctest.DocTestFinder().find(script)
        else:
            found = [doctest.DocTest(examples, vars(script), "", "", line, "") for line, examples in written]
        Examples(course, flags_in(text)).run(found)


@cache
def parsed(path: str, text: str) -> list[tuple[int, list[Any]]]:
    """Each docstring's first line, from 0, and its examples. A text file is one docstring."""
    import ast
    import doctest

    docstrings = [(0, re.sub(r"(?m)^ *```$", "", text))]
    if path.endswith(".py"):
        nodes: list[Any] = [node.value for node in ast.walk(ast.parse(text, path)) if type(node) is ast.Expr]
        strings = [node for node in nodes if type(node) is ast.Constant and type(node.value) is str]
        docstrings = sorted((node.lineno - 1, str(node.value)) for node in strings)
    return [(line, doctest.DocTestParser().get_examples(docstring)) for line, docstring in docstrings]


def flags_in(text: str) -> int:
    """The options that the file gives doctest when it runs its own examples."""
    known = sys.modules["doctest"].OPTIONFLAGS_BY_NAME
    given = set(re.findall(r"[A-Z_]+", text.partition("optionflags")[2].partition(")")[0]))
    return int(sum(known[name] for name in given & known.keys() if not name.startswith(("REPORT", "FAIL"))))


class Examples:
    def __init__(self, course: Course, flags: int) -> None:
        self.course = course
        self.doctest: Any = sys.modules["doctest"]
        self.runner = self.doctest.DocTestRunner(verbose=False, optionflags=flags)
        self.runner.report_start = self.begin
        self.runner.report_failure = self.runner.report_unexpected_exception = self.fail
        self.output = sys.stdout
        self.error: BaseException | None = None
        self.name = ""
        course.patch(self.doctest, "compile", self.compile)
        course.patch(self.doctest, "exec", self.execute)

    def run(self, found: list[Any]) -> None:
        tests = [(test, group) for test in found for group in self.groups(test.examples)]
        chosen = self.course.choose([self.describe(*test) for test in tests])
        for index in chosen:
            test, group = tests[index]
            if self.course.orders["alone"]:
                earlier = [shown for other, before in tests[:index] if other is test for shown in before]
                self.course.queue.insert(0, -1)
                self.run_group(test, [example for example in earlier if not example.want])
            if group[-1].options.get(self.doctest.SKIP):
                self.course.note("skipped")
            self.run_group(test, group)

    def groups(self, examples: list[Any]) -> list[list[Any]]:
        groups: list[list[Any]] = [[]]
        for example in examples:
            if example.options.get(self.doctest.SKIP):
                groups += [example], []
            else:
                groups[-1].append(example)
                groups += [[]] if example.want else []
        return [group for group in groups if group]

    def describe(self, test: Any, group: list[Any]) -> tuple[str, str, str]:
        given = "".join(example.source for example in group).rstrip()
        expected = group[-1].exc_msg or group[-1].want.replace("<BLANKLINE>", "")
        return self.name_of(test, group[-1]), given, expected

    def name_of(self, test: Any, example: Any) -> str:
        if test.lineno is None:
            return f"{test.name}:{example.lineno + 1}"
        return f"{os.path.basename(self.course.file)}:{test.lineno + example.lineno + 1}"

    def run_group(self, test: Any, group: list[Any]) -> None:
        if group:
            test.examples = group
            if self.course.is_watched and not self.course.is_survey:
                self.runner.optionflags |= self.doctest.FAIL_FAST
            self.runner.run(test, compileflags=0, out=len, clear_globs=False)
        self.course.end_test()

    def begin(self, _out: object, test: Any, example: Any) -> None:
        self.name = f"the example at {self.name_of(test, example)}"

    def compile(self, source: str, _name: str, mode: str, *_: object) -> Any:
        self.error = None
        try:
            return self.course.host.compile(self.name, source, mode)
        except SyntaxError as error:
            self.error = error
            raise

    def execute(self, code: Any, space: dict[str, Any]) -> None:
        """What the example under test shows also reaches the real output, where it can be traced."""
        captured: Any = sys.stdout
        if self.course.is_watched:
            captured.write = lambda text: type(captured).write(captured, text) and self.output.write(text)
        try:
            exec(code, space)
        except BaseException as error:
            self.error = error
            raise
        finally:
            vars(captured).pop("write", None)

    def fail(self, *_: object) -> None:
        if self.error:
            self.course.fail(self.error)
        else:
            self.course.note("wrong")
