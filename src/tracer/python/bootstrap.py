"""Loads the embedded modules from the channel, where the student's program cannot reach them."""

import builtins
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKAGE = "_rootward"


def receive(descriptor: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += os.read(descriptor, size - len(data)) or sys.exit(2)
    return data


def boot(descriptor: int) -> None:
    os.set_inheritable(descriptor, False)
    if sys.path[0] == "":
        del sys.path[0]
    sources = dict(marshal.loads(receive(descriptor, int.from_bytes(receive(descriptor, 4), "little"))))
    package, plain_import = type(sys)(PACKAGE), builtins.__import__

    def load(name: str) -> "Any":
        """Compiles a module when it is first wanted, since most runs need only some."""
        if name not in vars(package):
            module = type(sys)(f"{PACKAGE}.{name}")
            vars(module).update(__package__=PACKAGE, __builtins__=private_builtins)
            sys.modules[module.__name__] = module
            try:
                exec(compile(sources[name], f"<rootward {name}>", "exec"), vars(module))
            finally:
                del sys.modules[module.__name__]
            setattr(package, name, module)
        return getattr(package, name)

    def private_import(
        name: str, globals: "Any" = None, locals: "Any" = None, fromlist: "Any" = (), level: int = 0
    ) -> "Any":
        if level == 0 or globals.get("__package__") != PACKAGE:
            return plain_import(name, globals, locals, fromlist, level)
        for wanted in () if name else fromlist:
            load(wanted)
        return load(name) if name else package

    # A private copy, because programs do rebind `len` or `builtins.isinstance`.
    private_builtins = {**vars(builtins), "__import__": private_import}
    load(list(sources)[-1]).main(descriptor)


if __name__ == "bootstrap":
    boot(int(sys.argv[2]))
