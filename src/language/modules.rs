//! The standard library's modules.

/// Those that are files, and so can be hidden by a file of the student's.
const STANDARD: &str = "argparse array ast asyncio base64 bisect calendar cmd code collections contextlib copy csv \
    dataclasses datetime decimal dis email enum fractions functools glob hashlib heapq html http inspect json \
    keyword locale logging math numbers opcode operator pathlib pickle platform pprint profile queue random re \
    secrets select shutil signal socket sqlite3 statistics string struct subprocess tempfile textwrap threading \
    timeit tkinter token tokenize trace traceback turtle types typing unittest urllib uuid warnings weakref xml";

pub(crate) fn is_standard_module(name: &str) -> bool {
    STANDARD.split_whitespace().any(|module| module == name)
}
