"""Lets unittest run a file's cases, and its plain test functions where pytest is not there to."""

from __future__ import annotations

import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .children import watch_launches
    from .course import Course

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
            if callable(test) and (PYTEST_HOOK.search(name) or wants_arguments(test)):
                if course.orders["runner"] == "functions":
                    course.give_up(f"{os.path.basename(course.file)} needs pytest, which this Python lacks")
            elif callable(test) and course.orders["runner"] == "functions":
                yield name, test


def is_for_tests(name: str) -> bool:
    return name.startswith("test") or bool(PYTEST_HOOK.fullmatch(name))


def wants_arguments(test: Any) -> bool:
    given = len(getattr(test, "__defaults__", None) or ()) + hasattr(test, "__self__")
    return hasattr(test, "__code__") and test.__code__.co_argcount > given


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
        stage, _, owner = test.id().rstrip(")").partition(" (")
        is_set_up = not hasattr(test, "_testMethodName") and stage.startswith("setUp")
        settled = [case for case in waiting if is_set_up and case.id().startswith(f"{owner}.")]
        for case in settled or [None]:
            course.fail(error) if error else course.note("skipped")
            if case:
                waiting.remove(case)
                course.end_test()

    result.startTest, result.stopTest = start, stop
    result.addError = result.addFailure = lambda test, info: settle(test, info[1])
    result.addSubTest = lambda test, _, info: info and settle(test, info[1])
    result.addSkip = lambda test, _: hasattr(test, "test_case") or settle(test, None)
    result.addExpectedFailure = lambda *_: None
    result.addUnexpectedSuccess = lambda test: settle(test, AssertionError("it was expected to fail"))
    return result
