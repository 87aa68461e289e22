"""Calls one of the script's functions and prints the result. One that equals the expected is spelt alike."""

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def drive(host: "Any", argument: str) -> None:
    call, _, expected = argument.partition("\n")

    def spelt(result: "Any") -> str:
        try:
            wanted = eval(expected, {"__builtins__": {"set": set}})
            is_near = isinstance(result, float) and abs(result - wanted) <= 1e-9 * max(1, abs(wanted))
            return expected if is_near or result == wanted else repr(result)
        except Exception:  # What was expected is no literal, or cannot be compared.
            return repr(result)

    shown, sys.stdout = sys.stdout, io.StringIO()
    try:
        script = host.load("script")
    finally:
        sys.stdout = shown
    code = host.compile("the call", f"print(repr({call}))\n", "exec")
    exec(code, {**vars(script), "print": print, "repr": spelt})
