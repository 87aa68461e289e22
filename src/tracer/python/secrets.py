"""Tells rootward where a secret comes in: typed to `getpass`, or read from the environment."""

from __future__ import annotations

import os
import sys

from . import channel, loading, probes, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECRET_WORDS = ("KEY", "TOKEN", "SECRET", "PASS", "_PWD", "AUTH", "CREDENTIAL", "COOKIE", "PIN")
PUBLIC_NAMES = (
    "HOME",
    "USER",
    "USERNAME",
    "LOGNAME",
    "HOSTNAME",
    "LANG",
    "LANGUAGE",
    "TERM",
    "COLORTERM",
    "TZ",
)
# A read through these is still the student's own.
GO_BETWEENS = ("os", "collections.abc", "_collections_abc", "posixpath", "ntpath")


def watch_getpass(getpass: dict[str, Any]) -> None:
    for name in system.PASSWORD_READERS:
        getpass[name] = _announcing(getpass[name])


def _announcing(plain_read: Any) -> Any:
    def read(*arguments: Any, **options: Any) -> Any:
        typed = plain_read(*arguments, **options)
        _announce(typed)
        return typed

    return read


def watch_environment() -> None:
    """Every way of reading `os.environ` decodes the value."""
    environment: Any = os.environ
    plain_decode = environment.decodevalue
    announced: set[tuple[Any, ...]] = set()

    def decode(held: Any) -> Any:
        value, reader = plain_decode(held), sys._getframe(1)
        while reader.f_back and reader.f_globals.get("__name__") in GO_BETWEENS:
            reader = reader.f_back
        place = reader.f_code.co_filename, reader.f_lineno, reader.f_lasti, value
        if place[0] in loading.names and place not in announced:
            names = [os.fsdecode(name) for name, other in environment._data.items() if other is held]
            if any(_is_secret(name.upper(), value) for name in names):
                announced.add(place)
                _announce(value)
        return value

    environment.decodevalue = decode


def _is_secret(name: str, value: str) -> bool:
    """By its name, or because it is no word, number, sentence or path, as a setting would be."""
    is_path = os.path.isabs(value) and os.path.exists(value.split(os.pathsep)[0])
    if is_path or name in PUBLIC_NAMES or name.startswith(("LC_", "PYTHON")):
        return False
    is_setting = len(value) < 8 or " " in value or (len(value) < 16 and not any(map(str.isdigit, value)))
    return not is_setting or any(word in name for word in SECRET_WORDS)


def _announce(secret: str) -> None:
    if secret and channel.descriptor >= 0:
        with channel.lock:
            probes.flush()
            channel.send(("secret", secret))
