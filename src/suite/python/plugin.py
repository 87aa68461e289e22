"""Lets pytest run a file, with the course's configuration and the plugins that are installed."""

from __future__ import annotations

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .children import watch_launches
    from .course import Course

# The tracer explains an assertion, so pytest need not rewrite it.
OPTIONS = ["--assert=plain", "--capture=tee-sys", "--tb=no", "-pno:faulthandler", "-pno:cacheprovider"]


def drive(host: Any, argument: str) -> None:
    course = Course(host, argument)
    import unittest

    try:
        import pytest
    except ModuleNotFoundError:
        host.report("no pytest")
        return
    with course:
        watch_launches(course)
        course.patch(unittest, "main", lambda *_, **__: None)
        complaints = io.StringIO()
        course.patch(sys, "stderr", complaints)
        # Counting slows pytest's own start. It resumes when a file of the copy is loaded.
        sys.settrace(None)
        pytest.hookimpl(tryfirst=True)(Plugin.pytest_sessionstart)
        status = pytest.main([*OPTIONS, course.file], plugins=[Plugin(course)])
        if status in (2, 3, 4) and not (course.outcome or course.has_ruled):
            said = [line for line in complaints.getvalue().splitlines() if "error" in line.lower()]
            course.give_up(f"pytest could not run {os.path.basename(course.file)}: {' '.join(said[-1:])}")
        elif not course.outcome:
            # The course's configuration may have it stop at the first failure.
            for _ in list(course.queue):
                course.note("skipped")
                course.end_test()


class Plugin:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.has_passed = False

    def pytest_load_initial_conftests(self, early_config: Any) -> Any:
        """pytest only prints what goes wrong in a conftest.py, which may well import the script."""
        try:
            (yield).get_result()
        except Exception as error:
            self.course.fail(error.__cause__ or error)

    # As `pytest.hookimpl(hookwrapper=True)` would mark it, but pytest is not imported yet.
    vars(pytest_load_initial_conftests)["pytest_impl"] = {"hookwrapper": True}

    def pytest_sessionstart(self, session: Any) -> None:
        if reporter := session.config.pluginmanager.get_plugin("terminalreporter"):
            reporter._tw._file = io.StringIO()

    def pytest_collection_finish(self, session: Any) -> None:
        if not self.course.outcome:
            chosen = self.course.choose([(name_of(item), "", "") for item in session.items])
            session.items[:] = [session.items[index] for index in chosen]

    def pytest_runtest_setup(self, item: Any) -> None:
        # The first failure among a test's subtests is the one that is explained.
        item.failfast = self.course.is_watched and not self.course.is_survey
        # Describing a failure is slow.
        item.repr_failure = lambda *_, **__: ""

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.skipped and not hasattr(report, "context"):
            self.course.note("skipped")
        self.has_passed &= not report.failed

    def pytest_exception_interact(self, call: Any) -> None:
        error = call.excinfo.value
        kind = type(error).__name__
        if kind == "FixtureLookupError":
            self.course.give_up(f"no conftest.py or installed plugin provides the fixture {error.argname}")
        self.course.fail(kind == "CollectError" and error.__cause__ or error, kind == "Failed")

    def pytest_runtest_logstart(self) -> None:
        self.has_passed = True

    def pytest_runtest_logfinish(self) -> None:
        if not self.has_passed:
            self.course.note("wrong")
        self.course.end_test()


def name_of(item: Any) -> str:
    name, bracket, parameters = item.nodeid.partition("::")[2].partition("[")
    return str(name.replace("::", ".") + bracket + parameters)
