"""Runs the script as a grader's command would: with arguments, and perhaps on one stream."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def drive(host: "Any", argument: str) -> None:
    sys.argv[1:], joins_streams = eval(argument)
    if joins_streams:
        sys.stderr = sys.stdout
    host.load("__main__")
