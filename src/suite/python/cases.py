"""Lets unittest run a file's cases, and its plain test functions where pytest is not there to."""

from __future__ import annotations

import os
import re
import sys
from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .children import watch_launches
    from .course import Course

# The flags of a generator and a coroutine, which a call alone does not run.
RUNS_LATER = 0x20 | 0x80
PYTEST_HOOK = re.compile(r"(setup|teardown)_(module|function|class|method)")


def drive(host: Any, argument: str) -> None:
    course = Course(host, argument)
    import unittest

    with course:
        watch_launches(course)
        if course.orders["runner"] == "asserts":
            return run_asserts(course)
        course.patch(unittest, "main", lambda *_, **__: None)
        module = course.load(course.file)
        cases = flattened(unittest.TestLoader().loadTestsFromModule(module))
        tests = [(f"{type(case).__name__}.{case.id().rpartition('.')[2]}", case) for case in cases]
        tests += [(name, unittest.FunctionTestCase(test)) for name, test in functions_in(course, module)]
        chosen = [tests[index][1] for index in course.choose([(name, "", "") for name, _ in tests])]
        result = result_for(course, chosen)
        result.buffer = bool(re.search(r"\bbuffer *= *True", course.text()))
        unittest.TestSuite(chosen).run(result)


def run_asserts(course: Course) -> None:
    try:
        course.load(course.file, "__main__")
    except SystemExit as leaving:
        # Only the tests may decide that all is well.
        entry: Any = leaving.__traceback__
        while entry and entry.tb_frame.f_code.co_filename not in course.students - {course.file}:
            entry = entry.tb_next
        if leaving.code or entry:
            course.fail(leaving, is_assertion=not entry)


def flattened(suite: Any) -> Iterator[Any]:
    for test in suite:
        yield from [test] if hasattr(test, "id") else flattened(test)


def functions_in(course: Course, module: Any) -> Iterator[tuple[str, Any]]:
    """What pytest would collect. Fixtures and hooks need pytest itself."""
    case = sys.modules["unittest"].TestCase
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != module.__name__ or not getattr(value, "__test__", True):
            continue
        members = {}
        if isinstance(value, type) and name.startswith("Test") and not issubclass(value, case):
            keys = dict.fromkeys(key for base in reversed(value.__mro__) for key in vars(base))
            members = {f"{name}.{key}": getattr(value(), key) for key in keys if is_for_tests(key)}
        elif is_for_tests(name) and not isinstance(value, type):
            members = {name: value}
        for name, test in members.items():
            if not callable(test) or course.orders["runner"] != "functions":
                continue
            if rows := parameters_of(test):
                yield from ((f"{name}[{place}]", partial(test, **row)) for place, row in enumerate(rows))
            elif PYTEST_HOOK.search(name) or needs_more_than_a_call(test):
                course.give_up(f"{os.path.basename(course.file)} needs pytest, which this Python lacks")
            else:
                yield name, test


def parameters_of(test: Any) -> list[dict[str, Any]]:
    """Only for repeating a test more cheaply, once pytest has given its verdict."""
    rows: list[dict[str, Any]] = []
    for mark in getattr(test, "pytestmark", []):
        if mark.name == "parametrize":
            names, values = mark.args
            names = names.replace(",", " ").split() if isinstance(names, str) else names
            values = [row.values if hasattr(row, "marks") else row if names[1:] else [row] for row in values]
            rows = [{**known, **dict(zip(names, row))} for known in rows or [{}] for row in values]
    return rows


def is_for_tests(name: str) -> bool:
    return name.startswith("test") or bool(PYTEST_HOOK.fullmatch(name))


def needs_more_than_a_call(test: Any) -> bool:
    given = len(getattr(test, "__defaults__", None) or ()) + hasattr(test, "__self__")
    code = getattr(test, "__code__", None)
    return bool(code and (code.co_argcount > given or code.co_flags & RUNS_LATER))


def class_of(case: object) -> str:
    return f"{type(case).__module__}.{type(case).__qualname__}."


def result_for(course: Course, waiting: list[Any]) -> Any:
    result = sys.modules["unittest"].TestResult()
    waiting = list(waiting)

    def start(_test: object) -> None:
        # The first failure among a test's subtests is the one that is explained.
        result.failfast = course.is_watched and not course.is_survey
        type(result).startTest(result, _test)

    def stop(test: object) -> None:
        type(result).stopTest(result, test)
        del waiting[:1]
        course.end_test()

    def settle(test: Any, error: BaseException | None) -> None:
        """A class's or module's set-up is not a test, and settles all that were to follow it."""
        stage, _, owner = ("" if hasattr(test, "_testMethodName") else test.id()).rstrip(")").partition(" (")
        is_set_up = stage.startswith("setUp")
        settled = [case for case in waiting if is_set_up and class_of(case).startswith(f"{owner}.")]
        for case in settled or [None]:
            course.fail(error) if error else course.note("skipped")
            if case:
                waiting.remove(case)
                course.end_test()

    result.startTest, result.stopTest = start, stop
    result.addError = result.addFailure = lambda test, info: settle(test, info[1])
    result.addSubTest = lambda test, _, info: settle(test, info[1]) if info else None
    result.addSkip = lambda test, _: None if hasattr(test, "test_case") else settle(test, None)
    result.addExpectedFailure = lambda *_: None
    result.addUnexpectedSuccess = lambda test: settle(test, AssertionError("it was expected to fail"))
    return result
