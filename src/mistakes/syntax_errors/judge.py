"""Compiles drafts of a student's code without running them, and says how odd each one reads.

A request is one line of JSON, and so is its answer: see judge.rs.
"""

from __future__ import annotations

import ast
import builtins
import json
import re
import sys
import warnings
from collections.abc import Iterator

# A statement that does nothing compiles, but is no repair.
POINTLESS = 100
ALWAYS_KNOWN = {*dir(builtins), "__file__", "_"}
METHODS = {name for kind in (str, list, dict, set, float) for name in dir(kind)}
MOST_ARGUMENTS = {"len": 1, "int": 1, "float": 1, "str": 1, "input": 1, "abs": 1, "round": 2, "range": 3}
MOST_ARGUMENTS |= dict.fromkeys(("lower", "upper", "title", "isdigit", "isalpha", "items", "keys"), 0)
PRINT_OPTIONS = {"sep", "end", "file", "flush", None}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
TOKEN_FAULT = re.compile("literal( \\(|$)|never closed|unmatched|match opening|invalid char|EOF")
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)
LITERALS = (ast.Constant, ast.JoinedStr, ast.List, ast.Dict, ast.Set, ast.Tuple)


def callee(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", "")


def is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def odd_expression(node: ast.AST, known: set[str]) -> Iterator[float]:
    """What Python accepts, but a beginner hardly means."""
    if isinstance(node, ast.Expr) and not isinstance(node.value, (ast.Call, ast.Await, ast.Yield)):
        yield 1 if is_text(node.value) else POINTLESS
    elif isinstance(node, ast.AnnAssign):
        yield 2 if node.value else POINTLESS
    elif isinstance(node, ast.Call):
        name = callee(node)
        yield 4 * (not name) + 2 * (len(node.args) > MOST_ARGUMENTS.get(name, 99))
        yield 2 * (
            name in MOST_ARGUMENTS and any(isinstance(it, (ast.Compare, ast.BoolOp)) for it in node.args)
        )
        yield 3 * (name == "print" and any(it.arg not in PRINT_OPTIONS for it in node.keywords))
    elif isinstance(node, ast.Compare):
        yield 3 * (isinstance(node.ops[0], ast.Is) and isinstance(node.comparators[0], ast.Name))
    elif isinstance(node, ast.Attribute):
        yield 1.5 * (node.attr not in METHODS and f".{node.attr}" not in known)
        yield 1.5 * (isinstance(node.value, LITERALS) and node.attr not in ("join", "format"))
        yield 2 * (callee(node.value) in ("print", "int", "float", "len"))
    elif isinstance(node, ast.Subscript):
        yield 3 * (getattr(node.value, "id", "") in ("print", "range", "input", "len", "int"))
        yield 3 * isinstance(node.value, LITERALS) + 1.5 * isinstance(node.slice, ast.Tuple)
    elif isinstance(node, (ast.If, ast.While)):
        yield 3 * (isinstance(node.test, LITERALS) and not isinstance(getattr(node.test, "value", 0), bool))
    elif isinstance(node, ast.BinOp):
        yield 2 * (is_text(node.left) != is_text(node.right) and isinstance(node.op, (ast.Sub, ast.Div)))
        yield 2 * ("print" in (callee(node.left), callee(node.right)))
    elif isinstance(node, ast.Assign):
        given, wanted = (
            len(it.elts) if isinstance(it, ast.Tuple) else 1 for it in (node.value, node.targets[0])
        )
        yield 1.5 * (len(node.targets) - 1 + (1 < given != wanted)) + 3 * isinstance(
            node.targets[0], ast.List
        )
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value.count('"') % 2
        yield sum(node.value.count(left) != node.value.count(right) for left, right in ("()", "[]", "{}"))
    elif isinstance(node, ast.ExceptHandler):
        yield 3 * (node.name or "").endswith("Error")
        yield 3 * any(getattr(kind, "id", "").islower() for kind in getattr(node.type, "elts", ()))
    elif isinstance(node, (ast.UAdd, ast.Set, ast.Starred)):
        yield 1.5


def bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.split(".")[0]
    return node.arg if isinstance(node, ast.arg) else getattr(node, "name", None)


def odd_statement(tree: ast.AST, known: set[str]) -> Iterator[float]:
    """`known` holds the words of the file's other statements."""
    bound = {bound_by(node) for node in ast.walk(tree)}
    for node in ast.walk(tree):
        yield from odd_expression(node, known)
        if isinstance(node, ast.Name) and node.id not in known and node.id not in ALWAYS_KNOWN:
            yield 0.5 if node.id in bound else 2.5
        elif isinstance(node, ast.Name) and node.id in bound and node.id in ALWAYS_KNOWN - {"_"}:
            yield 1


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, FUNCTIONS):
            yield from own_nodes(child)


def odd_scope(scope: ast.AST, outer: set[str | None]) -> Iterator[float]:
    """Names that indentation has put out of reach, and functions that it has swallowed."""
    nodes = list(own_nodes(scope))
    visible = outer | {bound_by(node) for node in nodes}
    yield 2 * len({node.id for node in nodes if isinstance(node, ast.Name)} - visible)
    for node in nodes:
        if isinstance(node, FUNCTIONS):
            yield from odd_scope(node, visible)
        if isinstance(scope, ast.FunctionDef):
            yield 1.5 * isinstance(node, ast.FunctionDef) + 3 * (getattr(node, "id", "") == "__name__")
            yield 1.5 * (isinstance(node, ast.Expr) and callee(node.value) == scope.name)


def is_left_out(loop: ast.stmt, after: ast.stmt) -> bool:
    """Whether the statement after a `for` reads that loop's variable."""
    name = getattr(loop.target, "id", None) if isinstance(loop, ast.For) else None
    uses = [it for it in ast.walk(after) if isinstance(it, ast.Name) and it.id == name] if name else []
    return bool(uses) and isinstance(uses[0].ctx, ast.Load)


def odd_layout(tree: ast.AST) -> Iterator[float]:
    yield from odd_scope(tree, {*ALWAYS_KNOWN})
    for node in ast.walk(tree):
        for block in (getattr(node, field, None) for field in ("body", "orelse")):
            if isinstance(block, list) and block:
                yield sum(0.5 * is_left_out(*pair) for pair in zip(block, block[1:]))
                yield 2.5 * any(isinstance(statement, JUMPS) for statement in block[:-1])
                yield 0.4 * ((block[0].col_offset - getattr(node, "col_offset", 0)) not in (0, 1, 4))
        if isinstance(node, ast.If):
            yield 2 * (isinstance(node.body[0], ast.Pass) and "__main__" in ast.dump(node.test))
        if isinstance(node, (ast.For, ast.While)):
            yield 1.5 * bool(node.orelse) + 1 * isinstance(node.body[-1], (ast.Return, ast.Break))
        if isinstance(node, ast.While) and isinstance(node.test, ast.Constant):
            exits = (ast.Break, ast.Return, ast.Raise)
            yield 1.5 * (not any(isinstance(it, exits) or callee(it) == "exit" for it in ast.walk(node)))


def scaffold(text: str, indent: str) -> tuple[str, str, str]:
    """What a statement needs in order to stand alone: lines above, a body if it opens one, lines below."""
    word = re.split(r"\b(?<=\w)", text, maxsplit=1)[0]
    above = "if _:\n" + indent if indent else ""
    if word in ("elif", "else", "except", "finally"):
        above += ("if _: pass\n" if word.startswith("el") else "try: pass\n") + indent
    elif re.match(r"case\b(?! *[=.]).*:", text, re.DOTALL):
        above = "match _:\n" + (indent or " ")
    below = "finally: pass" if word == "try" else "def _(): pass" if text.startswith("@") else ""
    return above, f"\n{indent}  " + ("case _: pass" if word == "match" else "pass"), f"\n{indent}{below}\n"


def refusal(error: SyntaxError, source: str, skipped: int, is_parsed: bool) -> dict[str, object]:
    lines = source.split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    line, column = lines[number - 1], max((error.offset or 1) - 1, 0)
    # The parser counts characters, and the compiler counts bytes.
    within = len(line.encode()[:column] if is_parsed else line[:column].encode())
    at = sum(len(above.encode()) + 1 for above in lines[: number - 1]) + within - skipped
    stage = "Meaning" if is_parsed else "Tokens" if TOKEN_FAULT.search(error.msg) else "Grammar"
    return {"Err": {"message": error.msg, "at": max(at, 0), "stage": stage}}


def judge_statement(text: str, indent: str, known: set[str]) -> dict[str, object]:
    above, body, below = scaffold(text, indent)
    try:
        try:
            tree = ast.parse(above + text + below)
        except IndentationError:
            tree = ast.parse(above + text + body + below)
    except SyntaxError as error:
        return refusal(error, above + text + below, len(above), False)
    return {"Ok": sum(odd_statement(tree, known))}


def judge_file(text: str) -> dict[str, object]:
    tree = None
    try:
        tree = ast.parse(text)
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if text.startswith("# rootward cell ") else 0
        compile(tree, "<draft>", "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return refusal(error, text, 0, tree is not None)
    return {"Ok": sum(odd_layout(tree))}


def main() -> None:
    warnings.simplefilter("ignore")
    for request in sys.stdin.buffer:
        texts, indent, names = json.loads(request)
        known = set(names)
        answers = [judge_file(it) if indent is None else judge_statement(it, indent, known) for it in texts]
        print(json.dumps(answers), flush=True)


if __name__ == "__main__":
    main()
